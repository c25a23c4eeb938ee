//! Writes down what the program and its loop do, as it happens.
//!
//! The tracer only appends. When a microtask was queued is known only once it runs, so those
//! steps are spliced in by [`Tracer::finish`], which also works out each job's own steps. Until
//! then a [`StepId`] is a *moment*: a position in the log as it was written.

mod alarms;
mod finish;
mod jobs;
mod limits;
mod places;
mod promises;
mod stack;

use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::{FxHashMap, FxHashSet};

pub use jobs::{NewJob, Outer};

use super::clock::{Clock, cost};
use crate::control::Control;
use crate::engine::{self, Budget, Stop, StopReason};
use crate::model::run::Pause;
use crate::options::Options;
use crate::trace::Schedule;
use crate::trace::{
    Choice, ChoiceKind, Event, Fact, FactId, FileId, Frame, Handle, JobId, Note, NoteKind, Output,
    Phase, PlaceId, Repeat, Step, StepId, Stream, TextId, Time, Trace,
};

/// What the host keeps for each thing recorded, in bytes, as counted against the memory limit.
mod bytes {
    /// With its number in the log and in the trace, and its share of the lookups.
    pub const STEP: usize = 56;
    pub const MICROTASK: usize = 64;
    /// With its timing, its choices and its place in the loop's queues.
    pub const TASK: usize = 320;
    pub const PROMISE: usize = 48;
}

pub struct Tracer {
    pub clock: Clock,
    /// `AsyncLocalStorage`'s current frame. A job runs in the one that it was registered in.
    pub context: u32,

    trace: Trace,
    repeat: Repeat,
    stop: Stop,
    budget: Rc<Budget>,
    control: Control,
    max_steps: usize,
    /// None if the user has said how long to wait, or if the run is known to get further.
    patience: Option<limits::Patience>,
    /// A replay stops once it has recorded this moment.
    pause_at: Option<u32>,
    /// That moment is the start of a job, and the replay goes on until the callback is entered.
    pauses_in_callback: bool,
    /// Set once the run is over, when code that still runs is no part of it.
    frozen: bool,
    schedule: Schedule,
    unfolded_lines: Vec<(FileId, u32)>,

    phase: Phase,
    /// The loop has entered `phase`, but nothing has happened in it yet.
    phase_is_unseen: bool,
    lap: u32,
    running: Option<JobId>,
    inherited: Vec<jobs::Inherited>,
    /// Jobs that join their queue by themselves when their time comes.
    alarms: alarms::Alarms,
    names: FxHashMap<Box<str>, TextId>,
    noted: FxHashSet<NoteKind>,
    places: places::Places,
    stack: stack::Stack,
    promises: promises::Promises,
}

/// An open [`Handle`], to close it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandleId(usize);

impl Tracer {
    pub fn new(
        options: &Options,
        stop: &Stop,
        budget: &Rc<Budget>,
        control: &Control,
        pause: Option<&Pause>,
    ) -> Self {
        Self {
            clock: Clock::default(),
            context: 0,
            trace: Trace::default(),
            repeat: Repeat::default(),
            stop: stop.clone(),
            budget: Rc::clone(budget),
            control: control.clone(),
            max_steps: options.limits.max_steps as usize,
            patience: (options.limits.max_seconds.is_none() && pause.is_none())
                .then(Default::default),
            pause_at: pause.map(|pause| pause.moment),
            pauses_in_callback: pause.is_some_and(|pause| pause.in_callback),
            frozen: false,
            schedule: options.model.schedule.clone().unwrap_or_default(),
            unfolded_lines: options.unfolded_lines.clone(),
            phase: Phase::Script,
            phase_is_unseen: false,
            lap: 0,
            running: None,
            inherited: Vec::new(),
            alarms: Default::default(),
            names: FxHashMap::default(),
            noted: FxHashSet::default(),
            places: places::Places::default(),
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
        if text.is_empty() || !self.is_recording() || !self.budget.take(text.len() * 2) {
            return;
        }
        self.clock.interrupt(cost::WRITE);
        let (index, text) = (self.trace.output.len(), self.trace.texts.push(text));
        self.trace.output.push(Output { step: self.next_moment(), stream, text });
        self.append(Event::Output(index as u32), self.position());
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
        self.phase
    }

    pub fn lap(&self) -> u32 {
        self.lap
    }

    /// Changes phase with no step of its own, as the browser does. Returns the phase before.
    pub fn set_phase(&mut self, phase: Phase) -> Phase {
        std::mem::replace(&mut self.phase, phase)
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
        self.phase = phase;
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
        let (what, at) = (self.name(what), self.position());
        self.trace.handles.push(Handle { what, at, opened: self.moment(), closed: None });
        HandleId(self.trace.handles.len() - 1)
    }

    pub fn close_handle(&mut self, HandleId(index): HandleId) {
        self.trace.handles[index].closed = Some(self.moment());
    }

    /// Where the user's code stands; with none on the stack, where the running job came from.
    pub fn position(&self) -> Option<PlaceId> {
        self.stack.position().or_else(|| self.trace[self.running?].at)
    }

    /// Where the user's code stands, or stood last: after a throw, where it was thrown.
    pub fn last_position(&self) -> Option<PlaceId> {
        self.stack.last_position.or_else(|| self.position())
    }

    fn ask_schedule(&mut self, kind: ChoiceKind, job: Option<JobId>, cost: Option<Time>) -> Time {
        let delay = self.schedule.delay_at(self.repeat.choices.len());
        self.repeat.choices.push(Choice {
            step: self.moment(),
            time: self.now(),
            kind,
            job,
            delay,
            cost,
        });
        delay
    }

    fn name(&mut self, name: &str) -> TextId {
        if let Some(&known) = self.names.get(name) {
            return known;
        }
        let text = self.trace.texts.push(name);
        self.names.insert(name.into(), text);
        text
    }

    fn is_recording(&self) -> bool {
        !self.frozen && !self.stop.is_set()
    }

    fn next_moment(&self) -> StepId {
        StepId::new(self.trace.steps.len())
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
        let is_new_lap = self.trace.laps.last().map_or(0, |&(_, lap)| lap) != self.lap;
        if is_new_lap && self.is_recording() {
            self.trace.laps.push((self.next_moment(), self.lap));
        }
        self.append(Event::Phase { idle }, None);
    }

    fn append(&mut self, event: Event, at: Option<PlaceId>) {
        if !self.is_recording() {
            return;
        }
        let (moment, frames) = (self.trace.steps.len() as u32, self.trace.frames.len());
        self.push_step(event, at);
        self.budget.take(bytes::STEP + (self.trace.frames.len() - frames) * size_of::<Frame>());
        engine::microtasks::mark(moment);
        self.control.steps.store(self.step_count(), Relaxed);
        if self.pause_at.is_some_and(|pause| moment >= pause + u32::from(self.pauses_in_callback)) {
            self.stop.set(StopReason::Ended);
        }
        self.stop_at_step_limit();
    }

    fn push_step(&mut self, event: Event, at: Option<PlaceId>) {
        let frame = self.stack.top_frame(&mut self.trace.frames);
        let (time, job, phase) = (self.now(), self.running, self.phase);
        StepId::push(&mut self.trace.steps, Step { time, event, frame, at, job, phase });
    }
}
