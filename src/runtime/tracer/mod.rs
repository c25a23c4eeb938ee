//! Writes down what the program and its loop do, as it happens.
//!
//! The tracer only appends. When a microtask was queued is known only once it runs, so those
//! steps are spliced in by [`Tracer::finish`], which also works out each job's own steps. Until
//! then a [`StepId`] is a *moment*: a position in the log as it was written.

mod alarms;
mod authors;
mod finish;
mod jobs;
mod places;
mod promises;
mod requests;
mod stack;
mod time;

use rustc_hash::FxHashSet;

pub use jobs::{NewJob, Outer};
pub use time::StartUp;

use super::choices::Choices;
use super::clock::{Clock, Metering, cost};
use super::context::AsyncContext;
use super::limits::{Limiter, bytes};
use crate::engine;
use crate::options::Options;
use crate::trace::{
    Builder, Choice, ChoiceKind, Event, Fact, FactId, Frame, Handle, JobId, Note, NoteKind, Phase,
    PlaceId, PlaceKind, Repeat, StepId, Stream, Time, Trace,
};

/// Even if only its output is wanted, a short run keeps every step.
const STEPS_KEPT_IN_FULL: usize = 10_000;

/// The probes reach only the tracer, so it carries the clock and the async context with it.
pub struct Tracer {
    pub clock: Clock,
    pub context: AsyncContext,
    metering: Metering,
    choices: Choices,
    limiter: Limiter,

    trace: Builder,
    repeat: Repeat,
    /// If only the output is wanted, how many steps have not been kept.
    left_out: Option<usize>,
    /// Set once the run is over, when code that still runs is no part of it.
    frozen: bool,
    /// The loop has entered a phase, but nothing has happened in it yet.
    phase_is_unseen: bool,
    lap: u32,
    /// Jobs that join their queue by themselves when their time comes.
    alarms: alarms::Alarms,
    start_ups: Vec<time::StartUpStep>,
    noted: FxHashSet<NoteKind>,
    authors: authors::Authors,
    places: places::Places,
    stack: stack::Stack,
    promises: promises::Promises,
}

/// An open [`Handle`], to close it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandleId(usize);

impl Tracer {
    pub fn new(options: &Options, limiter: Limiter) -> Self {
        let schedule = options.model.schedule.clone().unwrap_or_default();
        Self {
            clock: Clock::new(schedule.pace()),
            metering: Metering::new(options.charges.clone()),
            context: AsyncContext::default(),
            choices: Choices::new(schedule, !options.output_only),
            limiter,
            trace: Builder::default(),
            repeat: Repeat::default(),
            left_out: options.output_only.then_some(0),
            frozen: false,
            phase_is_unseen: false,
            lap: 0,
            alarms: Default::default(),
            start_ups: Vec::new(),
            noted: FxHashSet::default(),
            authors: Default::default(),
            places: places::Places::new(options.unfolded_lines.clone()),
            stack: stack::Stack::default(),
            promises: promises::Promises::default(),
        }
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
        self.clock.spend(cost::WRITE);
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
        self.fact_at(fact, at);
    }

    pub fn fact_at(&mut self, fact: Fact, at: Option<PlaceId>) {
        let fact = FactId::push(&mut self.trace.facts, fact);
        self.record(Event::Fact(fact), at);
    }

    pub fn fake_timers(&mut self) -> &mut Vec<crate::trace::FakeTimer> {
        &mut self.trace.fake_timers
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

    pub fn withdraw_note(&mut self, note: &Note) {
        if let Some(place) = self.trace.notes.iter().position(|made| made == note) {
            self.trace.notes.remove(place);
            self.noted.remove(&note.kind);
        }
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

    pub fn at_each_moment(&mut self, look: impl Fn(u32) + 'static) {
        self.limiter.onlooker = Some(Box::new(look));
    }

    pub fn stop_at_step_limit(&self) {
        self.limiter.count_steps(self.step_count());
    }

    /// The steps so far, as `--max-steps` counts them.
    fn step_count(&self) -> usize {
        self.trace.steps.len() + self.promises.late.len() + self.left_out.unwrap_or(0)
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

    fn show_phase(&mut self, idle: bool) {
        self.phase_is_unseen = false;
        if self.is_recording() && self.left_out.is_none() {
            self.trace.enter_lap(self.lap);
        }
        self.append(Event::Phase { idle }, None);
    }

    fn append(&mut self, event: Event, at: Option<PlaceId>) {
        if !self.is_recording() {
            return;
        }
        let is_wanted = self.left_out.is_none() || self.is_needed(event);
        match &mut self.left_out {
            Some(left_out) if !is_wanted => *left_out += 1,
            _ => self.push_step(event, at),
        }
        let moment = self.trace.steps.len().saturating_sub(1) as u32;
        engine::microtasks::mark(moment);
        self.limiter.reach(moment);
        self.stop_at_step_limit();
    }

    fn push_step(&mut self, event: Event, at: Option<PlaceId>) {
        let frames = self.trace.frames.len();
        self.trace.frame = self.stack.top_frame(&mut self.trace.frames);
        self.trace.time = self.now();
        self.trace.step(event, at);
        let new_frames = self.trace.frames.len() - frames;
        self.limiter.budget.take(bytes::STEP + new_frames * size_of::<Frame>());
    }

    /// Whether the output, the notes or the ending may rest on this step.
    fn is_needed(&self, event: Event) -> bool {
        use Event::*;
        let is_top_level = |function: PlaceId| self.trace[function].kind == PlaceKind::TopLevel;
        match event {
            _ if self.trace.steps.len() < STEPS_KEPT_IN_FULL => true,
            Statement => self.stack.function().is_some_and(is_top_level),
            Suspend(frame) => is_top_level(self.trace[frame].function),
            Call | Return(_) | Resume | Folded(_) | Phase { .. } => false,
            _ => true,
        }
    }
}
