//! What it costs V8 to copy an object's properties, which it finds hard once they are many.

use rquickjs::qjs::{self, JSContext, JSValue};

/// An object with more keys than this becomes a hash table.
const FEW: u32 = 128;
const ONE_OF_FEW: f64 = 4.0;
const ONE_OF_MANY: f64 = 180.0;

/// Zero for a proxy, whose keys only the program's own code could tell.
///
/// # Safety
/// `value` must be a live value of `context`.
pub unsafe fn cost_of_keys(context: *mut JSContext, value: JSValue) -> f64 {
    let (mut keys, mut count) = (std::ptr::null_mut(), 0);
    super::unmetered(|| unsafe {
        if !qjs::JS_IsObject(value) || qjs::JS_IsProxy(value) {
            return;
        }
        let strings = qjs::JS_GPN_STRING_MASK as _;
        if qjs::JS_GetOwnPropertyNames(context, &mut keys, &mut count, value, strings) < 0 {
            qjs::JS_FreeValue(context, qjs::JS_GetException(context));
        } else {
            qjs::JS_FreePropertyEnum(context, keys, count);
        }
    });
    f64::from(count) * if count > FEW { ONE_OF_MANY } else { ONE_OF_FEW }
}
