//! The engine's own microtask queue, with marks that tell when each job joined it.
//!
//! QuickJS has no hook for "a job was queued". So the observer puts a numbered mark in the queue
//! at each step. A real job was queued just after the last mark that comes out before it.

use std::cell::Cell;
use std::ffi::c_int;
use std::ptr::null_mut;

use rquickjs::qjs::{self, JSContext, JSValue};
use rquickjs::{Ctx, Function};

use super::observer::{report, with_current};
use super::raw;

thread_local! {
    /// Whether the entry that the engine just ran was a mark.
    static WAS_MARK: Cell<bool> = const { Cell::new(false) };
}

/// Says that the jobs queued from now on come after `number`.
pub fn mark(number: u32) {
    with_current(|run| unsafe {
        // SAFETY: the current run's context is live, and the engine copies the argument.
        if qjs::JS_IsJobPending(run.runtime) {
            qjs::JS_EnqueueJob(run.context, Some(pass_mark), 1, &mut raw::integer(number));
        } else {
            run.mark.set(number);
        }
    });
}

/// Whether anything is queued. It may turn out to be marks only.
pub fn any_queued() -> bool {
    // SAFETY: the current run's runtime is live.
    with_current(|run| unsafe { qjs::JS_IsJobPending(run.runtime) }).unwrap_or(false)
}

/// Queues `callback`, which the observer knows as `job`.
pub fn enqueue(callback: &Function, job: u32) {
    let mut arguments = [callback.as_raw(), raw::integer(job)];
    let context = callback.ctx().as_raw().as_ptr();
    // SAFETY: the callback is live, and the engine takes its own reference.
    unsafe { qjs::JS_EnqueueJob(context, Some(call_back), 2, arguments.as_mut_ptr()) };
}

/// Runs the oldest microtask, if there is one. An error leaves its exception in `ctx`.
pub fn run_next(ctx: &Ctx) -> Option<rquickjs::Result<()>> {
    with_current(|run| {
        loop {
            report(|observer| observer.microtask_starts(run.mark.get()));
            // SAFETY: the current run's runtime is live.
            let outcome = unsafe { qjs::JS_ExecutePendingJob(run.runtime, &mut null_mut()) };
            match outcome {
                0 => return None,
                _ if WAS_MARK.replace(false) => {}
                1 => return Some(super::v8::generator_queue::push_along(ctx)),
                _ => return Some(Err(rquickjs::Error::Exception)),
            }
        }
    })?
}

unsafe extern "C" fn pass_mark(_: *mut JSContext, _: c_int, arguments: *mut JSValue) -> JSValue {
    with_current(|run| run.mark.set(unsafe { qjs::JS_VALUE_GET_INT(*arguments) } as u32));
    WAS_MARK.set(true);
    qjs::JS_UNDEFINED
}

unsafe extern "C" fn call_back(
    context: *mut JSContext,
    _: c_int,
    arguments: *mut JSValue,
) -> JSValue {
    unsafe {
        let job = qjs::JS_VALUE_GET_INT(*arguments.add(1)) as u32;
        match report(|observer| observer.microtask_is(job)) {
            Some(()) => qjs::JS_Call(context, *arguments, qjs::JS_UNDEFINED, 0, null_mut()),
            None => raw::throw_uncatchable(context),
        }
    }
}
