//! The microtask checkpoint, and the rejections that it leaves unhandled. Both loops use these.

use rquickjs::{Ctx, Function, JsLifetime, Result, Value};
use rustc_hash::FxHashMap;

use super::host::{self, Host};
use super::tracer::NewJob;
use crate::engine::inspect::brief;
use crate::engine::{self, PromiseKey, PromiseObserver};
use crate::trace::{JobId, JobKind, PromiseId, Queue};

/// Runs microtasks until none is left. `report` hears what a `queueMicrotask` callback throws.
///
/// The engine has no guard against running this from inside a microtask: the caller needs one.
pub fn run_all<'js>(
    ctx: &Ctx<'js>,
    host: &Host,
    mut report: impl FnMut(Value<'js>) -> Result<()>,
) -> Result<()> {
    while engine::microtasks::any_queued() {
        let outer = host.tracer().expect_microtask();
        let Some(outcome) = engine::microtasks::run_next(ctx) else { break };
        if let Some(error) = host.thrown(ctx, outcome)? {
            report(error)?;
        }
        host.tracer().end_job(outer);
    }
    host.tracer().microtasks_are_drained();
    host.check(ctx)
}

/// Queues `callback` as a microtask of this kind.
pub fn enqueue(callback: &Function, kind: JobKind) -> JobId {
    let name = engine::function_name(callback);
    let job = NewJob::new(kind, Queue::Microtask).named(&name);
    let job = host::get(callback.ctx()).tracer().add_job(job);
    engine::microtasks::enqueue(callback, job.index() as u32);
    job
}

/// Finds out what was still queued when the run ended. The probes keep it from doing anything.
pub fn note_leftovers(ctx: &Ctx, host: &Host) {
    host.stop.set_unwound();
    host.tracer().freeze();
    while engine::microtasks::run_next(ctx).is_some() && host.tracer().note_leftover() {
        ctx.catch();
    }
    host.tracer().microtasks_are_drained();
}

#[derive(Clone, JsLifetime)]
pub struct Rejection<'js> {
    pub id: PromiseId,
    pub promise: Value<'js>,
    pub reason: Value<'js>,
    /// Counts the promises that were rejected with no handler, from 1.
    pub number: u32,
}

/// Rejected promises that lack a handler, from the rejection to the runtime's verdict and beyond.
#[derive(Default, JsLifetime)]
pub struct Rejections<'js> {
    /// Without a verdict yet, oldest first.
    unhandled: Vec<Rejection<'js>>,
    /// Whether each promise that is still unhandled has had its verdict, and its number.
    reported: FxHashMap<PromiseId, (bool, u32)>,
    count: u32,
    handled_late: Vec<Rejection<'js>>,
    /// The `AsyncLocalStorage` frame in which each of those without a verdict was rejected.
    contexts: FxHashMap<PromiseId, u32>,
}

/// The engine's rejection tracker.
pub fn track_rejection<'js>(
    ctx: Ctx<'js>,
    promise: Value<'js>,
    reason: Value<'js>,
    is_handled: bool,
) {
    engine::v8::finish_reason(&reason);
    let id = host::get(&ctx).tracer().promise_rejected(PromiseKey::of(&promise));
    host::get(&ctx).tracer().promise_holds(PromiseKey::of(&promise), &|| brief(&reason));
    let state = host::state::<Rejections>(&ctx);
    let mut state = state.borrow_mut();
    if !is_handled {
        state.count += 1;
        let number = state.count;
        state.reported.insert(id, (false, number));
        state.unhandled.push(Rejection { id, promise, reason, number });
        let context = host::get(&ctx).tracer().context.current;
        state.contexts.extend((context != 0).then_some((id, context)));
    } else if let Some((true, number)) = state.reported.remove(&id) {
        state.handled_late.push(Rejection { id, promise, reason, number });
    }
}

impl<'js> Rejections<'js> {
    /// The rejections since the last call that still have no handler.
    pub fn take_unhandled(&mut self) -> Vec<Rejection<'js>> {
        let mut unhandled = std::mem::take(&mut self.unhandled);
        unhandled.retain(|rejection| self.reported.contains_key(&rejection.id));
        unhandled
    }

    /// Gives the verdict on one of those. False if a handler has arrived in the meantime.
    pub fn report(&mut self, rejection: &Rejection) -> bool {
        self.reported.get_mut(&rejection.id).map(|(reported, _)| *reported = true).is_some()
    }

    pub fn take_context(&mut self, promise: PromiseId) -> u32 {
        self.contexts.remove(&promise).unwrap_or(0)
    }

    /// The promises that got a handler after their verdict, since the last call.
    pub fn take_handled_late(&mut self) -> Vec<Rejection<'js>> {
        std::mem::take(&mut self.handled_late)
    }

    /// Drops a rejection that is the runtime's own business, such as that of a module's promise.
    pub fn forget(&mut self, promise: PromiseId) {
        self.reported.remove(&promise);
    }
}
