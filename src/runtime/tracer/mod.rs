//! Writes down what the program and its loop do, as it happens.
//!
//! The tracer only appends. When a microtask was queued is known only once it runs, so those
//! steps are spliced in by [`Tracer::finish`], which also works out each job's own steps. Until
//! then a [`StepId`] is a *moment*: a position in the log as it was written.

mod alarms;
mod finish;
mod jobs;
mod places;
mod promises;
mod stack;

use rustc_hash::FxHashSet;

pub use jobs::{NewJob, Outer};

use super::choices::Choices;
use super::clock::{Clock, cost};
use super::context::AsyncContext;
use super::limits::{Limiter, bytes};
use crate::engine;
use crate::options::Options;
use crate::trace::{
    Builder, Choice, ChoiceKind, Event, Fact, FactId, Frame, Handle, JobId, Note, NoteKind, Phase,
    PlaceId, Repeat, StepId, Stream, Time, Trace,
};

/// The probes reach only the tracer, so it carries the clock and the async context with it.
pub struct Tracer {
    pub clock: Clock,
    pub context: AsyncContext,
    choices: Choices,
    limiter: Limiter,

    trace: Builder,
    repeat: Repeat,
    /// Set once the run is over, when code that still runs is no part of it.
    frozen: bool,
    /// The loop has entered a phase, but nothing has happened in it yet.
    phase_is_unseen: bool,
    lap: u32,
    /// Jobs that join their queue by themselves when their time comes.
    alarms: alarms::Alarms,
    noted: FxHashSet<NoteKind>,
    places: places::Places,
    stack: stack::Stack,
    promises: promises::Promises,
}

/// An open [`Handle`], to close it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandleId(usize);

impl Tracer {
    pub fn new(options: &Options, limiter: Limiter) -> Self {
        Self {
            clock: Clock::default(),
            context: AsyncContext::default(),
            choices: Choices::new(options.model.schedule.clone().unwrap_or_default()),
            limiter,
            trace: Builder::default(),
            repeat: Repeat::default(),
            frozen: false,
            phase_is_unseen: false,
            lap: 0,
            alarms: Default::default(),
            noted: FxHashSet::default(),
            places: places::Places::new(options.unfolded_lines.clone()),
            stack: stack::Stack::default(),
            promises: promises::Promises::default(),
        }
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// The trace so far. Its step numbers are not final.
    pub fn so_far(&self) -> &Trace {
        &self.trace
    }

    pub fn print(&mut self, stream: Stream, text: &str) {
        self.catch_up();
        // Twice its length, since the buffer is copied as it grows.
        if text.is_empty() || !self.is_recording() || !self.limiter.budget.take(text.len() * 2) {
            return;
        }
        self.clock.interrupt(cost::WRITE);
        let write = self.trace.add_write(stream, text);
        self.append(write, self.position());
    }

    pub fn fact(&mut self, fact: Fact) {
        let at = match fact {
            Fact::Unhandled { promise, .. } | Fact::HandledLate { promise } => {
                self.trace[promise].at
            }
            Fact::Uncaught { .. } => self.last_position(),
            _ => self.stack.position(),
        };
        let fact = FactId::push(&mut self.trace.facts, fact);
        self.record(Event::Fact(fact), at);
    }

    /// Notes something about the code that is running. The same note is made only once.
    pub fn note(&mut self, kind: NoteKind) {
        self.note_at(kind, self.last_position());
    }

    pub fn note_at(&mut self, kind: NoteKind, at: Option<PlaceId>) {
        self.add_note(Note { at, ..self.draft_note(kind) });
    }

    /// A note about what happens now, for when only later events can show that it is due.
    pub fn draft_note(&self, kind: NoteKind) -> Note {
        Note { step: self.moment(), at: self.last_position(), kind }
    }

    pub fn add_note(&mut self, note: Note) {
        if self.noted.insert(note.kind.clone()) {
            let place = self.trace.notes.partition_point(|earlier| earlier.step <= note.step);
            self.trace.notes.insert(place, note);
        }
    }

    /// The loop sleeps until `job` can run.
    pub fn sleep(&mut self, until: Time, job: Option<JobId>) {
        self.fact(Fact::Sleep { until, job });
        self.clock.advance_to(until);
        self.catch_up();
    }

    pub fn phase(&self) -> Phase {
        self.trace.phase
    }

    pub fn lap(&self) -> u32 {
        self.lap
    }

    /// Changes phase with no step of its own, as the browser does. Returns the phase before.
    pub fn set_phase(&mut self, phase: Phase) -> Phase {
        std::mem::replace(&mut self.trace.phase, phase)
    }

    /// Node's loop moves on. The phase gets a step if anything happens in it; in the first lap,
    /// which serves as a tour, it gets one anyway.
    pub fn enter_phase(&mut self, phase: Phase) {
        if self.phase_is_unseen && self.lap == 1 {
            self.show_phase(true);
        }
        if phase == Phase::Timers {
            self.lap = self.lap.saturating_add(1);
        }
        self.trace.phase = phase;
        self.phase_is_unseen = true;
    }

    /// How much longer than usual the schedule says that this takes.
    pub fn delay(&mut self, kind: ChoiceKind, job: JobId) -> Time {
        self.ask_schedule(kind, Some(job), None)
    }

    /// Lets the clock run on, for as long as the schedule says that the thread is held up here.
    pub fn hold_up(&mut self, kind: ChoiceKind, job: JobId) {
        let delay = self.delay(kind, job);
        self.clock.spend(delay);
    }

    /// Whether the schedule takes the less likely turn here, which needs `cost` of delay.
    pub fn choose(&mut self, kind: ChoiceKind, job: Option<JobId>, cost: Time) -> bool {
        self.ask_schedule(kind, job, Some(cost)) > Time::ZERO
    }

    pub fn start_pool(&mut self, threads: u8) {
        self.trace.pool_threads = threads;
    }

    pub fn open_handle(&mut self, what: &str) -> HandleId {
        let (what, at) = (self.trace.name(what), self.position());
        let opened = self.moment();
        self.trace.handles.push(Handle { what, at, opened, closed: None });
        HandleId(self.trace.handles.len() - 1)
    }

    pub fn close_handle(&mut self, HandleId(index): HandleId) {
        self.trace.handles[index].closed = Some(self.moment());
    }

    /// Where the user's code stands; with none on the stack, where the running job came from.
    pub fn position(&self) -> Option<PlaceId> {
        self.stack.position().or_else(|| self.trace[self.trace.running?].at)
    }

    /// Where the user's code stands, or stood last: after a throw, where it was thrown.
    pub fn last_position(&self) -> Option<PlaceId> {
        self.stack.last_position.or_else(|| self.position())
    }

    pub fn stop_at_step_limit(&self) {
        self.limiter.count_steps(self.step_count());
    }

    /// The steps so far, as `--max-steps` counts them.
    fn step_count(&self) -> usize {
        self.trace.steps.len() + self.promises.late.len()
    }

    fn ask_schedule(&mut self, kind: ChoiceKind, job: Option<JobId>, cost: Option<Time>) -> Time {
        let (step, time) = (self.moment(), self.now());
        self.choices.make(Choice { step, time, kind, job, delay: Time::ZERO, cost })
    }

    fn is_recording(&self) -> bool {
        !self.frozen && !self.limiter.stop.is_set()
    }

    /// The step that what happens now belongs to.
    fn moment(&self) -> StepId {
        let recorded = self.trace.steps.len();
        StepId::new(if self.promises.is_unidentified() {
            recorded
        } else {
            recorded.saturating_sub(1)
        })
    }

    fn record(&mut self, event: Event, at: Option<PlaceId>) {
        self.catch_up();
        self.append(event, at);
    }

    /// Records whatever has happened quietly since the last step.
    fn catch_up(&mut self) {
        self.identify_as_hidden();
        if self.phase_is_unseen {
            self.show_phase(false);
        }
        self.report_time_passed();
    }

    fn report_time_passed(&mut self) {
        if let Some(blocked) = self.clock.take_blocked() {
            let micros = u32::try_from(blocked.0 / 1000).unwrap_or(u32::MAX);
            self.append(Event::Blocked(micros), self.position());
        }
        self.ring_alarms();
    }

    fn show_phase(&mut self, idle: bool) {
        self.phase_is_unseen = false;
        if self.is_recording() {
            self.trace.enter_lap(self.lap);
        }
        self.append(Event::Phase { idle }, None);
    }

    fn append(&mut self, event: Event, at: Option<PlaceId>) {
        if !self.is_recording() {
            return;
        }
        let (moment, frames) = (self.trace.steps.len() as u32, self.trace.frames.len());
        self.push_step(event, at);
        self.limiter
            .budget
            .take(bytes::STEP + (self.trace.frames.len() - frames) * size_of::<Frame>());
        engine::microtasks::mark(moment);
        self.limiter.reach(moment);
        self.stop_at_step_limit();
    }

    fn push_step(&mut self, event: Event, at: Option<PlaceId>) {
        self.trace.frame = self.stack.top_frame(&mut self.trace.frames);
        self.trace.time = self.now();
        self.trace.step(event, at);
    }
}
