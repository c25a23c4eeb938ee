//! The life of a job: registered, waiting, queued, and run or cancelled.

use super::Tracer;
use crate::runtime::limits::bytes;
use crate::trace::{
    Event, Job, JobId, JobKind, PlaceId, PlaceKind, Queue, StepId, TextId, Timing, TimingId,
};

/// Stands for a step that is not known yet.
pub(super) const UNKNOWN: StepId = StepId::new(u32::MAX as usize - 1);

/// A job to register. Its place is wherever the user's code stands.
#[derive(Clone, Copy, Debug)]
pub struct NewJob<'a> {
    pub kind: JobKind,
    pub queue: Queue,
    /// The callback's own name. If it has none, the name that the call site gives it is used.
    pub name: &'a str,
    pub api: &'a str,
}

impl<'a> NewJob<'a> {
    pub fn new(kind: JobKind, queue: Queue) -> Self {
        Self { kind, queue, name: "", api: "" }
    }

    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub fn about(self, api: &'a str) -> Self {
        Self { api, ..self }
    }
}

/// What was running before a job started. Hand it back to [`Tracer::end_job`].
#[must_use]
#[derive(Clone, Copy, Debug)]
pub struct Outer {
    job: Option<JobId>,
    context: u32,
    depth: usize,
}

impl Tracer {
    /// Registers a job. It shows from its first step: waiting, queued or started.
    pub fn add_job(&mut self, new: NewJob) -> JobId {
        self.identify_as_hidden();
        self.charge_work();
        let at = self.position();
        let name = self.callback_name(new.name, at);
        let api = (!new.api.is_empty()).then(|| self.trace.name(new.api));
        self.push_job(Job { name, api, ..Job::new(new.kind, new.queue, at, UNKNOWN) })
    }

    /// Registers one more run of the same callback: an interval's next round, the next round trip.
    pub fn repeat_job(&mut self, earlier: JobId) -> JobId {
        self.charge_work();
        let Job { kind, queue, unref, name, api, at, .. } = self.trace[earlier];
        let job = self.push_job(Job { unref, name, api, ..Job::new(kind, queue, at, UNKNOWN) });
        self.context.inherit(job, earlier);
        self.trace[job].library = self.trace[earlier].library;
        job
    }

    /// The kind of the job that is running.
    pub fn running(&self) -> Option<JobKind> {
        self.trace.running.map(|job| self.trace[job].kind)
    }

    /// For what a runtime learns after registering a job: its queue, its place, `unref`.
    pub fn job_mut(&mut self, job: JobId) -> &mut Job {
        &mut self.trace[job]
    }

    /// For a timer that is queued without having waited.
    pub fn set_timing(&mut self, job: JobId, timing: Timing) {
        self.trace[job].timing = Some(TimingId::push(&mut self.trace.timings, timing));
    }

    /// The job waits until the runtime queues it.
    pub fn wait(&mut self, job: JobId, timing: Option<Timing>) {
        self.trace[job].timing = timing.map(|it| TimingId::push(&mut self.trace.timings, it));
        self.record_about(Event::Wait(job), job);
        self.trace[job].created = self.moment();
    }

    /// The job waits, and joins its queue by itself as soon as it is due, even in mid-callback.
    pub fn wait_until_due(&mut self, job: JobId, timing: Timing) {
        self.wait(job, Some(timing));
        self.alarms.set(timing.due(), job);
    }

    /// The first of the jobs that join their queue by themselves.
    pub fn next_alarm(&self) -> Option<JobId> {
        self.alarms.next()
    }

    pub fn enqueue(&mut self, job: JobId) {
        self.catch_up();
        self.join_queue(job);
    }

    pub fn cancel(&mut self, job: JobId) {
        if self.trace[job].left.is_none() {
            self.record_about(Event::Cancel(job), job);
            self.trace[job].left = Some(UNKNOWN);
        }
    }

    pub fn start_job(&mut self, job: JobId) -> Outer {
        let outer = self.outer();
        self.catch_up();
        if self.trace[job].queue != Queue::Direct {
            self.join_queue(job);
        }
        self.clock.start_callback();
        self.begin(job);
        outer
    }

    pub fn end_job(&mut self, outer: Outer) {
        self.identify_as_hidden();
        self.report_folded();
        self.report_time_passed();
        if self.is_recording() {
            // An overflow can unwind frames without their probes.
            self.stack.unwind_to(outer.depth);
            (self.trace.running, self.context.current) = (outer.job, outer.context);
        }
    }

    pub(super) fn outer(&self) -> Outer {
        Outer { job: self.trace.running, context: self.context.current, depth: self.stack.depth() }
    }

    pub(super) fn begin(&mut self, job: JobId) {
        if !self.is_recording() {
            return;
        }
        self.trace[job].left = Some(UNKNOWN);
        self.trace.running = Some(job);
        self.context.enter(job);
        self.stack.last_position = None;
        self.places.forget_visits();
        self.append(Event::Dequeue(job), self.trace[job].at);
    }

    pub(super) fn push_job(&mut self, job: Job) -> JobId {
        self.limiter.budget.take(if job.queue == Queue::Microtask {
            bytes::MICROTASK + bytes::STEP
        } else {
            bytes::TASK
        });
        self.context.job_added();
        let library = if job.kind == JobKind::Script { None } else { self.calling_library() };
        JobId::push(&mut self.trace.jobs, Job { library, ..job })
    }

    pub(super) fn callback_name(&mut self, own: &str, at: Option<PlaceId>) -> Option<TextId> {
        if !own.is_empty() {
            return Some(self.trace.name(own));
        }
        // With no code of the user's on the stack, the place is only inherited.
        let place = self.trace[at.filter(|_| self.stack.depth() > 0)?];
        place.name.filter(|_| place.kind == PlaceKind::Call)
    }

    pub(super) fn ring_alarms(&mut self) {
        while let Some(job) = self.alarms.take_due(self.now()) {
            self.join_queue(job);
        }
    }

    fn join_queue(&mut self, job: JobId) {
        let Job { queued, left, at, .. } = self.trace[job];
        if queued.is_none() && left.is_none() {
            self.trace[job].queued = Some(UNKNOWN);
            self.append(Event::Enqueue(job), self.stack.position().or(at));
        }
    }

    fn record_about(&mut self, event: Event, job: JobId) {
        self.record(event, self.stack.position().or(self.trace[job].at));
    }
}
