//! The little of QuickJS's C interface that the hot paths need.
//!
//! Probes and promise reactions run millions of times, and a raw function costs a third of a
//! wrapped one. Every function here that takes a raw context needs it to be live, and raw values
//! to belong to it.

use std::ffi::{CStr, CString, c_int};
use std::ptr::null_mut;

use rquickjs::atom::PredefinedAtom;
use rquickjs::object::Property;
use rquickjs::qjs::{self, JSContext, JSValue};
use rquickjs::{Atom, Ctx, Function, Object, Value};

/// A native function with values bound to it.
pub(super) trait Native {
    const NAME: &'static CStr;
    /// The function's `length`. At least this many arguments can be read.
    const ARITY: usize;

    /// Returns an owned value, or `None` if the run has been stopped.
    unsafe fn call(call: Call) -> Option<JSValue>;
}

pub(super) struct Call {
    pub context: *mut JSContext,
    pub this: JSValue,
    pub count: c_int,
    pub arguments: *mut JSValue,
    pub bound: *mut JSValue,
    pub magic: c_int,
}

impl Call {
    /// Borrowed; `undefined` past the last.
    pub fn argument(&self, index: usize) -> JSValue {
        // SAFETY: the engine passes `count` arguments.
        if index < self.count as usize {
            unsafe { *self.arguments.add(index) }
        } else {
            qjs::JS_UNDEFINED
        }
    }

    pub fn owned_argument(&self, index: usize) -> JSValue {
        // SAFETY: the arguments belong to the calling context.
        unsafe { qjs::JS_DupValue(self.context, self.argument(index)) }
    }

    pub fn integer(&self, index: usize) -> u32 {
        // SAFETY: reads only the value's own bits.
        unsafe { qjs::JS_VALUE_GET_INT(self.argument(index)) as u32 }
    }

    /// Borrowed. There must be that many bound values.
    pub unsafe fn bound(&self, index: usize) -> JSValue {
        unsafe { *self.bound.add(index) }
    }

    /// Calls `function` with this call's own receiver and arguments.
    pub unsafe fn forward(&self, function: JSValue) -> JSValue {
        unsafe { qjs::JS_Call(self.context, function, self.this, self.count, self.arguments) }
    }
}

/// Makes a function with nothing bound, which is the cheapest kind to call.
pub(super) fn function<'js, N: Native>(ctx: &Ctx<'js>) -> Value<'js> {
    unsafe extern "C" fn entry<N: Native>(
        context: *mut JSContext,
        this: JSValue,
        count: c_int,
        arguments: *mut JSValue,
    ) -> JSValue {
        unsafe { bound_entry::<N>(context, this, count, arguments, 0, null_mut()) }
    }
    let (context, kind) = (ctx.as_raw().as_ptr(), qjs::JSCFunctionEnum_JS_CFUNC_generic);
    // SAFETY: `entry` has the signature of a generic function.
    unsafe {
        let made = qjs::JS_NewCFunction2(
            context,
            Some(entry::<N>),
            N::NAME.as_ptr(),
            N::ARITY as _,
            kind,
            0,
        );
        Value::from_raw(ctx.clone(), made)
    }
}

/// Makes a function that keeps its own references to `bound`.
pub(super) unsafe fn closure<N: Native>(
    context: *mut JSContext,
    magic: c_int,
    bound: &mut [JSValue],
) -> JSValue {
    unsafe { closure_like::<N>(context, (N::NAME, N::ARITY), magic, bound) }
}

/// The same, with the name and the length of a function that it stands in for.
pub(super) unsafe fn closure_like<N: Native>(
    context: *mut JSContext,
    (name, length): (&CStr, usize),
    magic: c_int,
    bound: &mut [JSValue],
) -> JSValue {
    let (entry, count, bound) = (Some(bound_entry::<N> as _), bound.len() as _, bound.as_mut_ptr());
    unsafe {
        qjs::JS_NewCFunctionData2(context, entry, name.as_ptr(), length as _, magic, count, bound)
    }
}

/// Replaces a method by `N`, with the original bound to it.
pub(super) fn wrap<N: Native>(owner: &Object, name: &str, magic: usize) -> rquickjs::Result<()> {
    let (ctx, key) = (owner.ctx(), Atom::from_str(owner.ctx().clone(), name)?);
    let original: Function = owner.get(key.clone())?;
    let (name, length) = (CString::new(name)?, original.get(PredefinedAtom::Length)?);
    // SAFETY: `original` is live, and the closure takes its own reference.
    let wrapper = unsafe {
        let context = ctx.as_raw().as_ptr();
        let made =
            closure_like::<N>(context, (&name, length), magic as _, &mut [original.as_raw()]);
        Function::from_value(Value::from_raw(ctx.clone(), made))?
    };
    owner.prop(key, Property::from(wrapper).writable().configurable())
}

#[inline]
unsafe extern "C" fn bound_entry<N: Native>(
    context: *mut JSContext,
    this: JSValue,
    count: c_int,
    arguments: *mut JSValue,
    magic: c_int,
    bound: *mut JSValue,
) -> JSValue {
    let call = Call { context, this, count, arguments, bound, magic };
    unsafe { N::call(call).unwrap_or_else(|| throw_uncatchable(context)) }
}

pub(super) unsafe fn throw_uncatchable(context: *mut JSContext) -> JSValue {
    unsafe {
        let error = qjs::JS_NewError(context);
        qjs::JS_SetUncatchableError(context, error);
        qjs::JS_Throw(context, error)
    }
}

/// Where the stack stands. It grows downwards.
#[inline(always)]
pub(super) fn stack_address() -> usize {
    let local = 0u8;
    std::ptr::from_ref(&local).addr()
}

pub(super) fn integer(number: u32) -> JSValue {
    qjs::JS_MKVAL(qjs::JS_TAG_INT, number as i32)
}

pub(super) fn is_string(value: JSValue) -> bool {
    // SAFETY: reads only the value's own bits.
    matches!(unsafe { qjs::JS_VALUE_GET_TAG(value) }, qjs::JS_TAG_STRING | qjs::JS_TAG_STRING_ROPE)
}

/// A string's text, up to any NUL.
pub(super) unsafe fn text(context: *mut JSContext, string: JSValue) -> String {
    unsafe { with_bytes(context, string, |bytes| String::from_utf8_lossy(bytes).into_owned()) }
}

/// The same as UTF-8, which is not copied if it is ASCII.
pub(super) unsafe fn with_bytes<T>(
    context: *mut JSContext,
    string: JSValue,
    read: impl FnOnce(&[u8]) -> T,
) -> T {
    unsafe {
        let bytes = qjs::JS_ToCStringLen2(context, null_mut(), string, false);
        let outcome = read(if bytes.is_null() { &[] } else { CStr::from_ptr(bytes).to_bytes() });
        qjs::JS_FreeCString(context, bytes);
        outcome
    }
}

pub(super) unsafe fn is_pending(context: *mut JSContext, promise: JSValue) -> bool {
    unsafe { qjs::JS_PromiseState(context, promise) == qjs::JSPromiseStateEnum_JS_PROMISE_PENDING }
}

/// A function's own name, read without running any of the user's code; empty if it has none.
pub fn function_name(function: &Value) -> String {
    // SAFETY: a `Value` holds a live value of its context.
    unsafe { handler_name(function.ctx().as_raw().as_ptr(), function.as_raw()) }.unwrap_or_default()
}

/// `None` if `value` is not a function.
pub(super) unsafe fn handler_name(context: *mut JSContext, value: JSValue) -> Option<String> {
    const BOUND: &str = "bound ";
    unsafe {
        if !qjs::JS_IsFunction(context, value) {
            return None;
        }
        let mut name = String::new();
        let mut property = std::mem::zeroed::<qjs::JSPropertyDescriptor>();
        if qjs::JS_IsProxy(value)
            || qjs::JS_GetOwnProperty(context, &mut property, value, qjs::JS_ATOM_name as _) <= 0
        {
            return Some(name);
        }
        if qjs::JS_IsString(property.value) {
            name = text(context, property.value);
            while name.starts_with(BOUND) {
                name.drain(..BOUND.len());
            }
        }
        for part in [property.value, property.getter, property.setter] {
            qjs::JS_FreeValue(context, part);
        }
        Some(name)
    }
}
