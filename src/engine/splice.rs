//! Keeps `splice` from slowing an array down for good.
//!
//! The engine shortens an array by deleting its last items, and an array from which anything has
//! been deleted becomes a hash table. Setting its length has no such effect, so what is to go is
//! rotated to the end.

use std::ffi::CStr;

use rquickjs::function::This;
use rquickjs::object::Property;
use rquickjs::qjs::{self, JSValue};
use rquickjs::{Array, Ctx, Function, Object, Result, Value};

use super::internals;
use super::raw::{self, Call, Native};

pub(super) fn install(ctx: &Ctx) -> Result<()> {
    let prototype: Object = ctx.globals().get::<_, Object>("Array")?.get("prototype")?;
    let originals: [Value; 2] = [prototype.get("splice")?, prototype.get("slice")?];
    // SAFETY: the originals are live, and the closure takes its own references.
    let mended = unsafe {
        let mut bound = originals.each_ref().map(Value::as_raw);
        Value::from_raw(ctx.clone(), raw::closure::<Splice>(ctx.as_raw().as_ptr(), 0, &mut bound))
    };
    let mended = Function::from_value(mended)?.with_length(2)?;
    prototype.prop("splice", Property::from(mended).writable().configurable())
}

struct Splice;

impl Native for Splice {
    const NAME: &'static CStr = c"splice";
    const ARITY: usize = 0;

    unsafe fn call(call: Call) -> Option<JSValue> {
        // SAFETY: every value is the call's own or bound to it, and is given a reference of its own.
        unsafe {
            let ctx = Ctx::from_raw(std::ptr::NonNull::new_unchecked(call.context));
            let own = |value| Value::from_raw(ctx.clone(), qjs::JS_DupValue(call.context, value));
            let arguments: Vec<_> =
                (0..call.count as usize).map(|it| own(call.argument(it))).collect();
            let is_plain =
                qjs::JS_IsArray(call.this) && qjs::JS_IsExtensible(call.context, call.this) == 1;
            let array = own(call.this).into_array().filter(|_| is_plain);
            let Some((array, cut)) =
                array.and_then(|it| Cut::of(&it, &arguments).map(|cut| (it, cut)))
            else {
                return Some(call.forward(call.bound(0)));
            };
            Some(match cut.make(&array, &own(call.bound(1)).into_function()?) {
                Ok(removed) => qjs::JS_DupValue(call.context, removed.as_raw()),
                Err(_) => qjs::JS_EXCEPTION,
            })
        }
    }
}

/// A call that removes more than it adds.
struct Cut<'a, 'js> {
    start: usize,
    end: usize,
    length: usize,
    added: &'a [Value<'js>],
}

impl<'a, 'js> Cut<'a, 'js> {
    fn of(array: &Array, arguments: &'a [Value<'js>]) -> Option<Self> {
        // SAFETY: only their number is kept.
        let length = unsafe { internals::items(array) }?.len() as i32;
        let start = arguments.first()?.as_int()?;
        let start = if start < 0 { (length + start).max(0) } else { start.min(length) };
        let count = arguments.get(1).map_or(Some(length), Value::as_int)?.clamp(0, length - start);
        let added = arguments.get(2..).unwrap_or_default();
        let (start, end) = (start as usize, (start + count) as usize);
        (end - start > added.len()).then_some(Self { start, end, length: length as usize, added })
    }

    fn make(&self, array: &Array<'js>, slice: &Function<'js>) -> Result<Value<'js>> {
        let Self { start, end, length, added } = *self;
        let removed = slice.call((This(array.clone()), start, end))?;
        // SAFETY: a rotation runs no JavaScript, and the array keeps every item.
        if let Some(items) = unsafe { internals::items(array) }.filter(|it| it.len() == length) {
            items[start + added.len()..].rotate_left(end - start - added.len());
        }
        array.as_object().set("length", length - (end - start) + added.len())?;
        for (index, item) in (start..).zip(added) {
            array.set(index, item)?;
        }
        Ok(removed)
    }
}
