//! Hot code that only computes calls no probes, and counts its statements in a variable instead.
//! The count is ended and reported before anything else is.

use rquickjs::qjs::{self, JSContext, JSValue};

use super::observer::{Current, with_current};
use super::raw::{self, Call};

/// [`crate::instrument::COUNT`], as the engine takes names.
const GLOBAL_COUNT: &std::ffi::CStr = c"$ls_q";

/// Reports the statements that have run unseen, so that the clock is right.
#[inline]
pub fn settle() {
    with_current(Current::settle);
}

/// An error is being made. If hot code is running, no probe has said where, so `statement` must.
pub(super) fn locate_error(statement: impl FnOnce() -> Option<u32>) {
    with_current(|current| {
        if let Some(probe) = current.counting.get().and_then(|_| statement()) {
            current.observer.borrow_mut().failed_unseen(probe);
        }
    });
}

/// Starts a count, and gives its first value. The probe's second argument will end it.
pub(super) fn start(call: &Call) -> Option<JSValue> {
    with_current(|current| {
        current.abandon_count();
        current.counting.set(Some(call.owned_argument(1)));
        raw::integer(1)
    })
}

impl Current {
    #[inline]
    pub(super) fn settle(&self) {
        let Some(take) = self.counting.take() else { return };
        // SAFETY: the context is live while its run is current, and `take` is one of its values.
        match unsafe { end_count(self.context, take) } {
            Some(count) => {
                unsafe { qjs::JS_FreeValue(self.context, take) };
                self.observer.borrow_mut().ran_unseen((count - 1.0) as u64);
            }
            // There was no room on the stack. The next report tries again.
            None => self.counting.set(Some(take)),
        }
    }

    pub(super) fn abandon_count(&self) {
        if let Some(take) = self.counting.take() {
            // SAFETY: as above, and the reference is ours.
            unsafe { qjs::JS_FreeValue(self.context, take) };
        }
    }
}

/// Calls `take`, or takes the global count if that is `undefined`.
unsafe fn end_count(context: *mut JSContext, take: JSValue) -> Option<f64> {
    unsafe {
        let pending = qjs::JS_GetException(context);
        let taken = if qjs::JS_IsUndefined(take) {
            let global = qjs::JS_GetGlobalObject(context);
            let taken = qjs::JS_GetPropertyStr(context, global, GLOBAL_COUNT.as_ptr());
            qjs::JS_SetPropertyStr(context, global, GLOBAL_COUNT.as_ptr(), qjs::JS_UNDEFINED);
            qjs::JS_FreeValue(context, global);
            taken
        } else {
            qjs::JS_Call(context, take, qjs::JS_UNDEFINED, 0, std::ptr::null_mut())
        };
        let mut count = 0.0;
        let is_number =
            !qjs::JS_IsException(taken) && qjs::JS_ToFloat64(context, &mut count, taken) == 0;
        qjs::JS_FreeValue(context, taken);
        qjs::JS_Throw(context, pending);
        is_number.then_some(count)
    }
}
