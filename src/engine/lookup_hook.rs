//! An object that hears which properties are looked for.
//!
//! A `Proxy` behind the global object would hear that too, but every unknown variable would then
//! be `undefined`, and not a `ReferenceError`.

use std::ffi::c_int;
use std::ptr::NonNull;

use rquickjs::qjs::{self, JSAtom, JSContext, JSPropertyDescriptor, JSValue};
use rquickjs::{Ctx, Object, Result, Value};

pub trait LookupHook {
    /// The search for `name` goes on in `prototype` after this, so it finds what is defined there.
    fn sought(prototype: &Object, name: &str) -> Result<()>;
}

/// Makes an object with no properties, to stand in a prototype chain ahead of `prototype`.
pub fn lookup_hook<'js, L: LookupHook>(prototype: &Object<'js>) -> Result<Object<'js>> {
    let methods = const {
        &qjs::JSClassExoticMethods {
            get_own_property: Some(get_own_property::<L>),
            get_own_property_names: None,
            delete_property: None,
            define_own_property: None,
            has_property: None,
            get_property: None,
            set_property: None,
        }
    };
    let class = qjs::JSClassDef {
        class_name: c"Object".as_ptr(),
        finalizer: None,
        gc_mark: None,
        call: None,
        exotic: std::ptr::from_ref(methods).cast_mut(),
    };
    let (ctx, mut id) = (prototype.ctx(), 0);
    // SAFETY: the context is live, and the engine only reads `methods`, which is static.
    Object::from_value(unsafe {
        let context = ctx.as_raw().as_ptr();
        let runtime = qjs::JS_GetRuntime(context);
        qjs::JS_NewClassID(runtime, &mut id);
        qjs::JS_NewClass(runtime, id, &class);
        Value::from_raw(ctx.clone(), qjs::JS_NewObjectProtoClass(context, prototype.as_raw(), id))
    })
}

unsafe extern "C" fn get_own_property<L: LookupHook>(
    context: *mut JSContext,
    _descriptor: *mut JSPropertyDescriptor,
    object: JSValue,
    key: JSAtom,
) -> c_int {
    const ABSENT: c_int = 0;
    const THROWN: c_int = -1;
    // SAFETY: the engine passes its own context, and both calls return a value that is ours.
    let (key, prototype) = unsafe {
        let ctx = Ctx::from_raw(NonNull::new_unchecked(context));
        let key = Value::from_raw(ctx.clone(), qjs::JS_AtomToValue(context, key));
        (key, Value::from_raw(ctx, qjs::JS_GetPrototype(context, object)))
    };
    let (Some(name), Some(prototype)) = (key.as_string(), prototype.as_object()) else {
        return ABSENT;
    };
    match name.to_string().and_then(|name| L::sought(prototype, &name)) {
        Err(rquickjs::Error::Exception) => THROWN,
        _ => ABSENT,
    }
}
