//! The loop: its phases and sleeps, and the start and end of each callback.

use super::{Pending, Reader};
use crate::real::log::{Callback, Id};
use crate::trace::{Event, Fact, Job, JobId, JobKind, Phase, PlaceId, Queue, Time};

/// Poll counts as asleep even while it only fetches what is ready.
const SHORTEST_SLEEP: Time = Time::micros(50);

/// The callback that is running.
#[derive(Clone, Copy)]
pub struct Running {
    /// The user's line that it goes back to, however indirectly.
    pub origin: Option<PlaceId>,
    resource: Option<Id>,
    started: Time,
}

impl Reader<'_> {
    /// The loop has gone round since the last callback. `index` is that of this event.
    pub(super) fn lap(&mut self, index: usize, polls: u32, slept: Time, now: Time) {
        self.end(index);
        self.last_lap = (polls > 0).then_some((index, polls));
        if slept < SHORTEST_SLEEP {
            return;
        }
        self.builder.time = self.builder.time.max(now - slept);
        let next =
            self.turns.get(self.turns_taken).filter(|turn| turn.begins == index + 1).copied();
        let uncounted = next.map_or(0, |turn| turn.lap - u32::from(turn.phase == Phase::Timers));
        self.enter_phase(Phase::Poll, if polls > 0 { polls } else { uncounted });
        self.builder.time = now;
        let job = next.and_then(|turn| self.next_job(turn.resource));
        // Something else may have woken it, with an immediate waiting that holds no loop.
        let job = job.filter(|&job| self.builder[job].queue != Queue::Check);
        self.builder.fact(Fact::Sleep { until: now, job }, None);
    }

    pub(super) fn begin(&mut self, index: usize, callback: Callback) {
        self.end(index);
        self.take_turn(index);
        let mut resource = None;
        let pending = match callback {
            Callback::Script => {
                let callback = self.script.take();
                Pending { callback, ..self.direct(JobKind::Script) }
            }
            Callback::Event(name) => {
                let name = self.log.name(name);
                if name == "beforeExit" {
                    self.enter_exit();
                }
                let pending = self.direct(JobKind::Event);
                self.builder[pending.job].api = Some(self.builder.name(name));
                pending
            }
            Callback::Resource { id, kind, is_close }
                if self.kinds.get(kind).queue != Queue::Microtask =>
            {
                resource = Some(id);
                self.take_job(id, kind, is_close)
            }
            Callback::Promise(_) | Callback::Resource { .. } => {
                let Some(pending) = self.next_microtask() else { return };
                pending
            }
        };
        self.start(pending, resource);
    }

    /// V8's own tasks, such as compiling WebAssembly, show only in the promise that they settle.
    pub(super) fn notice_engine_task(&mut self, index: usize) {
        if let Some((_, polls)) = self.last_lap.filter(|&(at, _)| at + 1 == index) {
            self.enter_phase(Phase::Poll, polls);
        }
    }

    /// No hook announces a finalizer, nor the rest of a callback in which microtasks have run.
    pub(super) fn begin_unannounced(&mut self) {
        let pending = self.direct(JobKind::Event);
        self.start(pending, None);
    }

    fn start(&mut self, Pending { job, callback, origin }: Pending, resource: Option<Id>) {
        self.running = Some(Running { origin, resource, started: self.builder.time });
        self.builder.running = Some(job);
        self.reset_stack(callback);
        let at = match self.builder[job] {
            Job { kind: JobKind::Await, at, .. } => at,
            Job { at, .. } => callback.or(at),
        };
        self.builder.step(Event::Dequeue(job), at);
    }

    pub(super) fn end(&mut self, index: usize) {
        let Some(Running { resource, started, .. }) = self.running else { return };
        let callback = self.stack.callback;
        self.reset_stack(None);
        self.position = None;
        if let Some(frame) = callback {
            self.builder.step(Event::Return(frame), Some(self.builder[frame].function));
        }
        self.queue_microtasks(index);
        if let Some(resource) = resource {
            self.repeat(resource, started);
        }
        (self.running, self.builder.running) = (None, None);
    }

    pub(super) fn enter_exit(&mut self) {
        if self.builder.phase != Phase::Exit {
            self.builder.phase = Phase::Exit;
            self.builder.step(Event::Phase { idle: false }, None);
        }
    }

    fn direct(&mut self, kind: JobKind) -> Pending {
        let job = Job::new(kind, Queue::Direct, None, self.builder.next_step());
        Pending { job: JobId::push(&mut self.builder.jobs, job), callback: None, origin: None }
    }

    fn take_turn(&mut self, index: usize) {
        let Some(&turn) = self.turns.get(self.turns_taken).filter(|it| it.begins == index) else {
            return;
        };
        if self.enter_phase(turn.phase, turn.lap) && turn.phase == Phase::Timers {
            let visit = self.turns[self.turns_taken..].iter();
            let visit =
                visit.take_while(|other| (other.phase, other.lap) == (turn.phase, turn.lap));
            for timer in visit.map(|turn| turn.resource).collect::<Vec<_>>() {
                self.queue_if_due(timer);
            }
        }
        self.turns_taken += 1;
    }

    /// Returns whether the loop was elsewhere.
    fn enter_phase(&mut self, phase: Phase, lap: u32) -> bool {
        let before = self.builder.laps.last().map_or(0, |&(_, lap)| lap);
        let lap = lap.max(before).max(1);
        if (self.builder.phase, before) == (phase, lap) {
            return false;
        }
        self.builder.phase = phase;
        self.builder.enter_lap(lap);
        self.builder.step(Event::Phase { idle: false }, None);
        true
    }
}
