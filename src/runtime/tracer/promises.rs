//! Promises, their reactions, and putting a name to each microtask as it starts to run.

use super::jobs::UNKNOWN;
use super::{Outer, Tracer};
use crate::engine::{self, Awaited, Builtin, PromiseKey, PromiseObserver, Reaction};
use crate::runtime::limits::bytes;
use crate::trace::{
    Event, Job, JobId, JobKind, PlaceId, PlaceKind, Promise, PromiseId, Queue, Step, StepId, TextId,
};

/// The mark behind the microtasks that were still queued when the run ended.
const END_OF_RUN: u32 = u32::MAX;

/// Once a run has made this many promises, their values are no longer kept.
const VALUES_KEPT: usize = 10_000;

#[derive(Default)]
pub(super) struct Promises {
    /// Microtasks in the order they were queued, each with the moment that it came just after.
    pub late: Vec<(StepId, JobId)>,
    /// A microtask is running that has not yet said who it is. It was queued after this mark.
    unidentified: Option<u32>,
    /// The `await` whose plain value is about to be wrapped in a promise, its frame already gone.
    wrapping_for: Option<JobId>,
    /// The built-ins that are calling `then` by themselves, innermost last.
    builtins: Vec<BuiltinCall>,
}

#[derive(Clone, Copy)]
struct BuiltinCall {
    kind: JobKind,
    name: Option<TextId>,
    api: Option<TextId>,
    /// A `then` from deeper in the stack is the user's own.
    depth: usize,
}

impl Promises {
    pub fn is_unidentified(&self) -> bool {
        self.unidentified.is_some()
    }
}

impl Tracer {
    pub fn promise_id(&mut self, promise: PromiseKey) -> PromiseId {
        promise.number().map_or_else(|| self.add_promise(promise), |it| PromiseId::new(it as usize))
    }

    /// The engine reports a rejection only while nobody handles it. The others come to light when
    /// a handler runs.
    pub fn promise_rejected(&mut self, promise: PromiseKey) -> PromiseId {
        let id = self.promise_id(promise);
        self.settle(id, self.moment(), true);
        id
    }

    /// Call before each microtask, and hand the result to [`Tracer::end_job`] after it.
    pub fn expect_microtask(&mut self) -> Outer {
        // What it queues must follow its own first step, which is the next one.
        engine::microtasks::mark(self.trace.next_step().index() as u32);
        self.outer()
    }

    /// No microtask came after all.
    pub fn microtasks_are_drained(&mut self) {
        self.promises.unidentified = None;
        engine::microtasks::mark(self.moment().index() as u32);
    }

    /// Ends the recording. Microtasks that run from now on are only noted as having been queued.
    pub fn freeze(&mut self) {
        self.repeat.counted_steps = self.step_count() as u32;
        self.identify_as_hidden();
        self.frozen = true;
        engine::microtasks::mark(END_OF_RUN);
    }

    /// After [`Tracer::freeze`], notes the microtask that just ran. False once they are all noted.
    pub fn note_leftover(&mut self) -> bool {
        let is_leftover = self.promises.unidentified != Some(END_OF_RUN);
        self.identify_as_hidden();
        is_leftover
    }

    pub(super) fn add_await(
        &mut self,
        function: Option<TextId>,
        at: Option<PlaceId>,
        awaited: Awaited,
    ) -> JobId {
        self.identify_as_hidden();
        let promise = match awaited {
            Awaited::Promise { promise, .. } => Some(self.promise_id(promise)),
            Awaited::Other => None,
        };
        let job = self.push_job(Job {
            name: function,
            promise,
            ..Job::new(JobKind::Await, Queue::Microtask, at, UNKNOWN)
        });
        self.promises.wrapping_for = promise.is_none().then_some(job);
        job
    }

    /// An async function's promise is made just before its body starts.
    pub(super) fn claim_newest_promise(&mut self, function: Option<PlaceId>) -> Option<PromiseId> {
        let newest = PromiseId::new(self.trace.promises.len().checked_sub(1)?);
        (self.trace[newest].at, self.trace[newest].library) = (function, None);
        Some(newest)
    }

    pub(super) fn identify(&mut self, job: JobId) {
        if let Some(after) = self.take_unidentified() {
            self.start_microtask(job, after);
        } else if self.trace[job].kind == JobKind::Await {
            self.correct_hidden(job);
        }
    }

    /// The user's code can run before a resumed function's first probe, as when a rejection closes
    /// the iterator of a `for...of`. The microtask was then taken for a hidden one.
    #[cold]
    fn correct_hidden(&mut self, job: JobId) {
        let Some(&(after, guessed)) = self.promises.late.last() else { return };
        let was_guessed =
            matches!(self.trace[guessed].kind, JobKind::Internal | JobKind::Iteration);
        if !was_guessed || self.trace.running != Some(guessed) || !self.is_recording() {
            return;
        }
        self.promises.late.pop();
        self.note_started(job, after);
        self.trace[job].left = self.trace[guessed].left.take();
        self.trace.running = Some(job);
        self.context.enter(job);
        for step in self.trace.steps.iter_mut().rev().take_while(|step| step.job == Some(guessed)) {
            step.job = Some(job);
            if step.event == Event::Dequeue(guessed) {
                step.event = Event::Dequeue(job);
            }
        }
    }

    /// Something happens in a microtask that has not said who it is, so nobody wrote it.
    #[inline]
    pub(super) fn identify_as_hidden(&mut self) {
        if self.promises.is_unidentified() {
            self.start_hidden();
        }
    }

    #[cold]
    fn start_hidden(&mut self) {
        let Some(after) = self.take_unidentified() else { return };
        let cause = self.trace[after];
        let is_iteration = |place: PlaceId| {
            use PlaceKind::*;
            matches!(self.trace[place].kind, ForAwait | Yield | AsyncGenerator)
        };
        let left = match cause.event {
            Event::Return(frame) | Event::Suspend(frame) => Some(self.trace[frame].function),
            _ => None,
        };
        // An iterator is asked for its item just before the frame leaves to wait for it.
        let next = self.trace.steps.get(after.index() + 1).filter(|next| next.job == cause.job);
        let waits_at =
            next.filter(|next| matches!(next.event, Event::Suspend(_))).and_then(|it| it.at);
        let at = waits_at.filter(|&place| is_iteration(place)).or(cause.at);
        let follows_iteration =
            cause.job.is_some_and(|job| self.trace[job].kind == JobKind::Iteration);
        let iterates = follows_iteration || at.into_iter().chain(left).any(is_iteration);
        let kind = if iterates { JobKind::Iteration } else { JobKind::Internal };
        let job = self.push_job(Job::new(kind, Queue::Microtask, at, UNKNOWN));
        let is_users = cause.frame.is_some() || left.is_some();
        if let Some(cause) = cause.job {
            self.trace[job].library = self.trace[cause].library.filter(|_| !is_users);
            self.context.inherit(job, cause);
        }
        self.start_microtask(job, after);
    }

    fn take_unidentified(&mut self) -> Option<StepId> {
        let mark = self.promises.unidentified.take().filter(|&mark| mark != END_OF_RUN)?;
        Some(StepId::new((mark as usize).min(self.trace.steps.len().checked_sub(1)?)))
    }

    fn start_microtask(&mut self, job: JobId, after: StepId) {
        self.note_started(job, after);
        if self.is_recording() {
            self.clock.start_callback();
            self.begin(job);
        }
    }

    fn note_started(&mut self, job: JobId, after: StepId) {
        self.promises.late.push((after, job));
        let Job { kind, promise, .. } = self.trace[job];
        // Every fulfilment is reported, so a promise that seems pending has been rejected.
        if let Some(promise) = promise.filter(|_| kind != JobKind::Adopt) {
            self.settle(promise, after, true);
        }
    }

    fn add_promise(&mut self, key: PromiseKey) -> PromiseId {
        let (at, library) = match self.promises.wrapping_for.take() {
            Some(job) => (self.trace[job].at, self.trace[job].library),
            None => (self.position(), self.calling_library()),
        };
        let promise = Promise { library, ..Promise::pending(at, self.moment()) };
        let id = PromiseId::push(&mut self.trace.promises, promise);
        self.limiter.budget.take(bytes::PROMISE);
        key.set_number(Some(id.index() as u32));
        self.context.promise_added();
        id
    }

    fn settle(&mut self, promise: PromiseId, moment: StepId, rejected: bool) {
        let promise = &mut self.trace[promise];
        if promise.settled.is_none() {
            (promise.settled, promise.rejected) = (Some(moment), rejected);
        }
    }

    /// Who is calling `then`, if it is not the user or a library.
    fn calling_builtin(&self) -> Option<BuiltinCall> {
        let depth = self.stack.depth();
        let explicit = self.promises.builtins.last().filter(|call| call.depth == depth);
        explicit.copied().or_else(|| {
            let kind = match self.trace[self.trace.running.filter(|_| depth == 0)?].kind {
                JobKind::Adopt => JobKind::Forward,
                JobKind::Finally => JobKind::Restore,
                _ => return None,
            };
            Some(BuiltinCall { kind, name: None, api: None, depth })
        })
    }

    /// Where the code stood that queued a microtask just after this step.
    pub(super) fn position_after(&self, step: &Step) -> Option<PlaceId> {
        match step.event {
            // An async function settles its own promise; after any other, its caller carries on.
            Event::Return(frame)
                if self.trace[self.trace[frame].function].kind != PlaceKind::AsyncFunction =>
            {
                self.trace[frame].called_from.or(step.at)
            }
            _ => step.at,
        }
    }
}

impl PromiseObserver for Tracer {
    fn promise_created(&mut self, promise: PromiseKey) {
        if self.is_recording() {
            self.add_promise(promise);
        }
    }

    fn promise_fulfilled(&mut self, promise: PromiseKey) {
        if self.is_recording() {
            let promise = self.promise_id(promise);
            self.settle(promise, self.moment(), false);
        }
    }

    fn promise_holds(&mut self, promise: PromiseKey, brief: &dyn Fn() -> Option<String>) {
        if self.trace.promises.len() > VALUES_KEPT || !self.is_recording() {
            return;
        }
        let promise = self.promise_id(promise);
        if self.trace[promise].value.is_none() && self.trace[promise].at.is_some() {
            self.trace[promise].value = brief().map(|value| self.trace.name(&value));
        }
    }

    fn reaction_added(&mut self, reaction: Reaction) -> u32 {
        self.identify_as_hidden();
        let at = self.position();
        let (kind, name, api) =
            match (self.calling_builtin(), reaction.on_fulfilled, reaction.on_rejected) {
                (Some(BuiltinCall { kind, name, api, .. }), ..) => (kind, name, api),
                (None, None, Some(name)) => (JobKind::Catch, self.callback_name(name, at), None),
                (None, name, _) => {
                    (JobKind::Then, name.and_then(|it| self.callback_name(it, at)), None)
                }
            };
        let promise = Some(self.promise_id(reaction.promise));
        let job = self.push_job(Job {
            name,
            api,
            promise,
            ..Job::new(kind, Queue::Microtask, at, UNKNOWN)
        });
        if reaction.pending {
            self.wait(job, None);
        }
        job.index() as u32
    }

    fn builtin_starts(&mut self, builtin: Builtin) {
        let (kind, name, api) = match builtin {
            Builtin::Finally { handler } => {
                (JobKind::Finally, self.callback_name(handler, self.position()), None)
            }
            Builtin::Combinator(api) => (JobKind::Combinator, None, Some(self.trace.name(api))),
        };
        self.promises.builtins.push(BuiltinCall { kind, name, api, depth: self.stack.depth() });
    }

    fn builtin_ends(&mut self) {
        self.promises.builtins.pop();
    }

    fn microtask_starts(&mut self, after: u32) {
        self.promises.unidentified = Some(after);
    }

    fn microtask_is(&mut self, job: u32) {
        self.identify(JobId::new(job as usize));
    }

    fn microtask_reacts(&mut self, job: u32, rejected: bool, handler: Option<&str>) {
        let id = JobId::new(job as usize);
        if matches!(self.trace[id].kind, JobKind::Then | JobKind::Catch) {
            match handler {
                None => self.trace[id].kind = JobKind::PassThrough,
                Some(name) if rejected && self.trace[id].kind == JobKind::Then => {
                    let name = (!name.is_empty()).then(|| self.trace.name(name));
                    (self.trace[id].kind, self.trace[id].name) = (JobKind::Catch, name);
                }
                Some(_) => {}
            }
        }
        self.identify(id);
    }

    fn microtask_is_ours(&mut self) {
        self.promises.unidentified.take_if(|&mut mark| mark != END_OF_RUN);
    }

    fn microtask_adopts(&mut self, promise: PromiseKey) {
        let Some(after) = self.take_unidentified() else { return };
        let (promise, at) = (self.promise_id(promise), self.position_after(&self.trace[after]));
        let job = self.push_job(Job {
            promise: Some(promise),
            ..Job::new(JobKind::Adopt, Queue::Microtask, at, UNKNOWN)
        });
        self.trace[job].library = self.trace[promise].library;
        self.context.inherit_from_promise(job, promise);
        self.start_microtask(job, after);
    }
}
