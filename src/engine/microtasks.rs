//! The engine's own microtask queue, and when each job joined it.
//!
//! QuickJS has no hook for "a job was queued". So at each step the observer sets a numbered mark,
//! and the jobs that have appeared at the end of the queue since the last step get the old one.

use std::collections::VecDeque;
use std::ffi::c_int;
use std::ptr::null_mut;

use rquickjs::qjs::{self, JSContext, JSValue};
use rquickjs::{Ctx, Function};

use super::internals::{self, Link};
use super::observer::{report, with_current};
use super::raw;

/// For each job in the queue, the mark that it was queued after.
pub(super) struct Marks {
    of_jobs: VecDeque<u32>,
    current: u32,
    head: *const Link,
    /// The last job that has its mark, or the head if none has.
    marked: *const Link,
}

impl Marks {
    pub fn of(ctx: &Ctx) -> Self {
        let head = internals::jobs(ctx);
        Self { of_jobs: VecDeque::new(), current: 0, head, marked: head }
    }

    fn catch_up(&mut self) {
        // SAFETY: a job leaves the queue only after `take_oldest`, so `marked` is still in it.
        unsafe {
            while (*self.marked).next != self.head {
                self.marked = (*self.marked).next;
                self.of_jobs.push_back(self.current);
            }
        }
    }

    fn take_oldest(&mut self) -> Option<u32> {
        self.catch_up();
        let oldest = self.of_jobs.pop_front();
        if self.of_jobs.is_empty() {
            self.marked = self.head;
        }
        oldest
    }
}

/// Says that the jobs queued from now on come after `number`.
#[inline]
pub fn mark(number: u32) {
    with_current(|run| {
        let mut marks = run.marks.borrow_mut();
        marks.catch_up();
        marks.current = number;
    });
}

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
        run.settle();
        // No mark may be set from here until the engine has taken the job.
        let after = run.marks.borrow_mut().take_oldest()?;
        run.observer.borrow_mut().microtask_starts(after);
        // SAFETY: the current run's runtime is live.
        Some(match unsafe { qjs::JS_ExecutePendingJob(run.runtime, &mut null_mut()) } {
            1 => super::v8::generator_queue::push_along(ctx),
            _ => Err(rquickjs::Error::Exception),
        })
    })?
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
