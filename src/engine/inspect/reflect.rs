//! What the engine knows about an object and JavaScript cannot ask, or not without running the
//! program's own code.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use rquickjs::atom::PredefinedAtom;
use rquickjs::convert::Coerced;
use rquickjs::function::This;
use rquickjs::object::Filter;
use rquickjs::{Atom, Error, Function, Object, Result, Value, qjs};

/// `String(value)`. A lone surrogate becomes U+FFFD, as it does on its way to a terminal.
pub fn to_string(value: &Value) -> Result<String> {
    if let Some(string) = value.as_string() {
        return string.to_string().or_else(|_| Ok(String::from_utf16_lossy(&code_units(string)?)));
    }
    if let Some(symbol) = value.as_symbol() {
        let description = symbol.description()?;
        let text =
            if description.is_undefined() { String::new() } else { to_string(&description)? };
        return Ok(format!("Symbol({text})"));
    }
    to_string(&value.get::<Coerced<rquickjs::String>>()?.0)
}

/// Without joining the pieces that the string may be made of.
pub fn string_length(string: &Value) -> Option<usize> {
    let (context, mut length) = (string.ctx().as_raw().as_ptr(), 0);
    // SAFETY: the value is alive, and a string's length is no getter.
    let is_read = string.is_string()
        && unsafe { qjs::JS_GetLength(context, string.as_raw(), &mut length) } == 0;
    is_read.then_some(length as usize)
}

/// A string as JavaScript sees it, lone surrogates included.
pub fn code_units(string: &rquickjs::String) -> Result<Vec<u16>> {
    let (raw, mut length) = (string.ctx().as_raw().as_ptr(), 0);
    // SAFETY: the engine gives `length` units, which are copied before they are freed.
    unsafe {
        let units = qjs::JS_ToCStringLenUTF16(raw, &mut length, string.as_raw());
        if units.is_null() {
            return Err(Error::Exception);
        }
        let copy = std::slice::from_raw_parts(units, length as usize).to_vec();
        qjs::JS_FreeCStringUTF16(raw, units);
        Ok(copy)
    }
}

/// The bytes of a `Uint8Array`; none if its buffer is detached.
pub fn copy_bytes(array: &rquickjs::TypedArray<u8>) -> Vec<u8> {
    // SAFETY: no JavaScript runs while the bytes are borrowed.
    unsafe { array.as_bytes() }.unwrap_or_default().to_vec()
}

/// The engine's name for the kind of object, such as `Map` or `Array Iterator`, which no change of
/// prototype can alter.
pub fn class_name(object: &Object) -> Result<String> {
    if object.is_proxy() {
        return Ok("Proxy".to_owned());
    }
    let ctx = object.ctx();
    let raw = ctx.as_raw().as_ptr();
    // SAFETY: the object is alive; the atom is ours to free, and the string ours to keep.
    let name = unsafe {
        let atom =
            qjs::JS_GetClassName(qjs::JS_GetRuntime(raw), qjs::JS_GetClassID(object.as_raw()));
        let name = qjs::JS_AtomToString(raw, atom);
        qjs::JS_FreeAtom(raw, atom);
        Value::from_raw(ctx.clone(), name)
    };
    to_string(&name)
}

pub fn is_module_namespace(object: &Object) -> Result<bool> {
    let tag = tag_key(object)?;
    let Some(Property { slot: Slot::Value(tag), writable: false, .. }) = own(object, &tag)? else {
        return Ok(false);
    };
    Ok(tag.is_string() && to_string(&tag)? == "Module" && prototype(object)?.is_none())
}

pub struct Property<'js> {
    pub slot: Slot<'js>,
    pub enumerable: bool,
    pub writable: bool,
}

pub enum Slot<'js> {
    Value(Value<'js>),
    Accessor { getter: Option<Function<'js>>, has_setter: bool },
}

/// An own property, without calling its getter.
pub fn own<'js>(object: &Object<'js>, key: &Value<'js>) -> Result<Option<Property<'js>>> {
    let ctx = object.ctx();
    let raw = ctx.as_raw().as_ptr();
    let mut found = MaybeUninit::<qjs::JSPropertyDescriptor>::uninit();
    // SAFETY: a positive status means that the descriptor was filled with three values that we own.
    let (flags, [value, getter, setter]) = unsafe {
        let atom = qjs::JS_ValueToAtom(raw, key.as_raw());
        let status = qjs::JS_GetOwnProperty(raw, found.as_mut_ptr(), object.as_raw(), atom);
        qjs::JS_FreeAtom(raw, atom);
        match status {
            ..0 => return Err(Error::Exception),
            0 => return Ok(None),
            _ => {}
        }
        let found = found.assume_init();
        let values = [found.value, found.getter, found.setter];
        (found.flags as u32, values.map(|value| Value::from_raw(ctx.clone(), value)))
    };
    let slot = if flags & qjs::JS_PROP_GETSET == 0 {
        Slot::Value(value)
    } else {
        Slot::Accessor { getter: getter.into_function(), has_setter: setter.is_function() }
    };
    Ok(Some(Property {
        slot,
        enumerable: flags & qjs::JS_PROP_ENUMERABLE != 0,
        writable: flags & qjs::JS_PROP_WRITABLE != 0,
    }))
}

pub fn own_named<'js>(object: &Object<'js>, name: &str) -> Result<Option<Property<'js>>> {
    own(object, &key(object, name)?)
}

pub fn has_own(object: &Object, name: &str) -> Result<bool> {
    Ok(own_named(object, name)?.is_some())
}

/// The value of an own property that has no getter.
pub fn own_value<'js>(object: &Object<'js>, name: &str) -> Result<Option<Value<'js>>> {
    Ok(match own_named(object, name)? {
        Some(Property { slot: Slot::Value(value), .. }) => Some(value),
        _ => None,
    })
}

pub fn key<'js>(object: &Object<'js>, name: &str) -> Result<Value<'js>> {
    Ok(rquickjs::String::from_str(object.ctx().clone(), name)?.into_value())
}

/// `Symbol.toStringTag`.
pub fn tag_key<'js>(object: &Object<'js>) -> Result<Value<'js>> {
    Atom::from_predefined(object.ctx().clone(), PredefinedAtom::SymbolToStringTag).to_value()
}

/// Own keys in the language's order: indices, then names, then symbols.
pub fn own_keys<'js>(object: &Object<'js>, hidden_too: bool) -> Result<Vec<Atom<'js>>> {
    let all = Filter::new().string().symbol();
    object.own_keys(if hidden_too { all } else { all.enum_only() }).collect()
}

/// The function that a prototype names as its own `constructor`.
pub fn own_constructor<'js>(object: &Object<'js>) -> Result<Option<Function<'js>>> {
    Ok(own_value(object, "constructor")?.and_then(Value::into_function))
}

pub fn is_class_prototype(object: &Object) -> Result<bool> {
    let Some(constructor) = own_constructor(object)? else {
        return Ok(false);
    };
    Ok(constructor.get::<_, Value>("prototype")? == **object)
}

/// Unlike `Object::get_prototype`, this passes on what a proxy's trap throws.
pub fn prototype<'js>(object: &Object<'js>) -> Result<Option<Object<'js>>> {
    let ctx = object.ctx();
    // SAFETY: the object is alive, and the result is ours to keep.
    let found = unsafe {
        Value::from_raw(ctx.clone(), qjs::JS_GetPrototype(ctx.as_raw().as_ptr(), object.as_raw()))
    };
    if found.is_exception() {
        return Err(Error::Exception);
    }
    Ok(found.into_object())
}

/// The prototype that the engine gives to objects of this one's kind.
fn builtin_prototype<'js>(object: &Object<'js>) -> Result<Object<'js>> {
    let ctx = object.ctx();
    // SAFETY: a live object's class is registered, and the result is ours to keep.
    let found = unsafe {
        let class = qjs::JS_GetClassID(object.as_raw());
        Value::from_raw(ctx.clone(), qjs::JS_GetClassProto(ctx.as_raw().as_ptr(), class))
    };
    found.get()
}

/// Calls a method, or reads a getter, as the object's built-in kind has it, whatever a subclass
/// has put in its place.
pub fn builtin<'js>(object: &Object<'js>, name: &str) -> Result<Value<'js>> {
    let mut holder = Some(builtin_prototype(object)?);
    while let Some(current) = holder {
        let function = match own_named(&current, name)?.map(|property| property.slot) {
            Some(Slot::Value(method)) => method.into_function(),
            Some(Slot::Accessor { getter, .. }) => getter,
            None => None,
        };
        if let Some(function) = function {
            return function.call((This(object.clone()),));
        }
        holder = prototype(&current)?;
    }
    Ok(Value::new_undefined(object.ctx().clone()))
}

/// A proxy's target and handler, unless it has been revoked.
pub fn proxy_parts<'js>(proxy: &Object<'js>) -> Option<(Object<'js>, Object<'js>)> {
    let ctx = proxy.ctx();
    let [target, handler] = [qjs::JS_GetProxyTarget, qjs::JS_GetProxyHandler].map(|read| {
        // SAFETY: the object is alive, and the result is ours to keep.
        unsafe { Value::from_raw(ctx.clone(), read(ctx.as_raw().as_ptr(), proxy.as_raw())) }
    });
    if target.is_exception() {
        ctx.catch();
        return None;
    }
    target.into_object().zip(handler.into_object())
}

/// The object behind any proxies, on which no trap runs. There is none if one has been revoked.
pub fn past_proxies<'js>(object: &Object<'js>) -> Option<Object<'js>> {
    let mut target = object.clone();
    while target.is_proxy() {
        target = proxy_parts(&target)?.0;
    }
    Some(target)
}

/// What a settled promise holds.
pub fn promise_result<'js>(promise: &Object<'js>) -> Value<'js> {
    let ctx = promise.ctx();
    // SAFETY: the object is alive, and the result is ours to keep.
    unsafe {
        Value::from_raw(ctx.clone(), qjs::JS_PromiseResult(ctx.as_raw().as_ptr(), promise.as_raw()))
    }
}

/// The next value of a built-in iterator.
pub fn advance<'js>(iterator: &Object<'js>) -> Result<Option<Value<'js>>> {
    let step: Object = builtin(iterator, "next")?.get()?;
    if step.get("done")? { Ok(None) } else { step.get("value").map(Some) }
}

/// A second iterator at the same place as a Map or Set iterator, and whether it yields entries.
/// There is none if the first has finished.
pub fn fork_iterator<'js>(iterator: &Object<'js>) -> Result<(Option<Object<'js>>, bool)> {
    let CollectionIterator { collection, kind, record } = CollectionIterator::of(iterator);
    let method = ["keys", "values", "entries"][kind as usize];
    let ctx = iterator.ctx();
    // SAFETY: the iterator holds the collection, or `undefined`; the copy gets its own reference.
    let collection = unsafe {
        Value::from_raw(ctx.clone(), qjs::JS_DupValue(ctx.as_raw().as_ptr(), collection))
    };
    let Some(collection) = collection.as_object() else {
        return Ok((None, method == "entries"));
    };
    let fork: Object = builtin(collection, method)?.get()?;
    if class_name(&fork)? != class_name(iterator)? {
        return Ok((None, method == "entries"));
    }
    while CollectionIterator::of(&fork).record != record && advance(&fork)?.is_some() {}
    Ok((Some(fork), method == "entries"))
}

/// QuickJS's `JSMapIteratorData`, which it offers no call to read. A test pins the layout.
#[repr(C)]
#[derive(Clone, Copy)]
struct CollectionIterator {
    collection: qjs::JSValue,
    kind: u32,
    record: *const c_void,
}

impl CollectionIterator {
    fn of(iterator: &Object) -> Self {
        let mut class = 0;
        // SAFETY: both callers have checked by class name that this is a Map or Set iterator.
        unsafe { *qjs::JS_GetAnyOpaque(iterator.as_raw(), &mut class).cast() }
    }
}
