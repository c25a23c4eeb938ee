//! The state of a run just after any step. Each answer takes about logarithmic time.

use std::iter::successors;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::occupancy::{Members, Occupancy};
use super::roster::Roster;
use super::{
    Distinction, Event, Fact, Frame, FrameId, Handle, Job, JobId, JobKind, Output, PlaceId,
    PromiseId, Queue, StepId, Time, Timing, Trace,
};

/// Search structures, each built when it is first asked for.
#[derive(Debug, Default)]
pub struct Lookup {
    queues: [OnceLock<Occupancy<JobId>>; Queue::COUNT],
    waiting_on_clock: OnceLock<Occupancy<JobId>>,
    waiting_on_promises: OnceLock<Occupancy<JobId>>,
    pending_promises: OnceLock<Occupancy<PromiseId>>,
    holding_loop: OnceLock<Occupancy<JobId>>,
    handles: OnceLock<Occupancy<usize>>,
    pub fake_clock: OnceLock<Vec<(StepId, Option<Time>)>>,
    awaits: OnceLock<Vec<JobId>>,
    callback_starts: OnceLock<Vec<StepId>>,
    task_starts: OnceLock<Vec<StepId>>,
    phase_starts: OnceLock<Vec<StepId>>,
    paints: OnceLock<Vec<(StepId, u32)>>,
    pub(super) roster: OnceLock<Roster>,
    pub(super) distinctions: OnceLock<Vec<Distinction>>,
    pub(super) own_settled: OnceLock<Vec<(StepId, PromiseId)>>,
    /// The last answer of [`Trace::first_step_at`], which the next one usually follows closely.
    last_timed: AtomicUsize,
}

/// One line of the call stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackEntry {
    pub frame: FrameId,
    pub function: PlaceId,
    /// Where that function stands.
    pub at: Option<PlaceId>,
}

impl Trace {
    /// The jobs in a queue, the next to run first.
    pub fn queued(&self, queue: Queue, step: StepId, limit: usize) -> Members<JobId> {
        let build = || {
            let mut stays: Vec<_> = self
                .jobs_where(|job| job.queue == queue)
                .filter_map(|(id, job)| Some((id, job.queued?, job.left)))
                .collect();
            // These are not first in, first out, but the trace knows how they turned out.
            let by_outcome = matches!(queue, Queue::Timers | Queue::Poll | Queue::Close);
            stays.sort_by_key(|&(_, queued, left)| match left {
                Some(left) if by_outcome => (false, left),
                _ => (true, queued),
            });
            if queue == Queue::FakeTimers {
                let due = |job| self.fake_timer(job).map(|timer| timer.due);
                stays.sort_by_key(|&(job, ..)| {
                    (due(job), self[job].started().is_none(), self[job].left)
                });
            }
            Occupancy::new(stays.into_iter())
        };
        self.lookup.queues[queue as usize].get_or_init(build).at(step, limit)
    }

    /// Builds now what the first question about each queue would.
    pub fn prepare_queues(&self) {
        for &queue in Queue::of(self.platform.runtime) {
            self.queued(queue, StepId::FIRST, 0);
        }
        self.holding_loop(StepId::FIRST, 0);
    }

    /// Timers not yet due, pool work and requests under way: the soonest first.
    pub fn waiting_on_clock(&self, step: StepId, limit: usize) -> Members<JobId> {
        let build = || {
            let mut stays: Vec<_> = self.waits(|job| job.queue != Queue::Microtask).collect();
            stays.sort_by_cached_key(|&(id, ..)| self.due(id).unwrap_or(Time(u64::MAX)));
            Occupancy::new(stays.into_iter())
        };
        self.lookup.waiting_on_clock.get_or_init(build).at(step, limit)
    }

    /// Handlers and suspended functions whose promise has not settled: the oldest first.
    pub fn waiting_on_promises(&self, step: StepId, limit: usize) -> Members<JobId> {
        let build = || Occupancy::new(self.waits(|job| job.queue == Queue::Microtask));
        self.lookup.waiting_on_promises.get_or_init(build).at(step, limit)
    }

    pub fn pending_promises(&self, step: StepId, limit: usize) -> Members<PromiseId> {
        let build = || {
            let promises = self.promises.iter().enumerate();
            Occupancy::new(promises.map(|(i, it)| (PromiseId::new(i), it.created, it.settled)))
        };
        self.lookup.pending_promises.get_or_init(build).at(step, limit)
    }

    /// The jobs that keep the loop alive. Promises and ticks never do.
    pub fn holding_loop(&self, step: StepId, limit: usize) -> Members<JobId> {
        let build = || {
            let holding = self.jobs_where(|job| !job.queue.is_micro() && !job.unref);
            Occupancy::new(holding.map(|(id, job)| (id, job.created, job.left)))
        };
        self.lookup.holding_loop.get_or_init(build).at(step, limit)
    }

    /// The servers, sockets and ports that keep the loop alive.
    pub fn open_handles(&self, step: StepId, limit: usize) -> Members<&Handle> {
        let build = || {
            let handles = self.handles.iter().enumerate();
            Occupancy::new(handles.map(|(i, handle)| (i, handle.opened, handle.closed)))
        };
        let Members { head, total } = self.lookup.handles.get_or_init(build).at(step, limit);
        Members { head: head.into_iter().map(|i| &self.handles[i]).collect(), total }
    }

    /// The call stack, innermost first.
    pub fn stack(&self, step: StepId) -> impl Iterator<Item = StackEntry> {
        let entry = |frame: FrameId, at| StackEntry { frame, function: self[frame].function, at };
        let at = match self[step].event {
            Event::Return(left) | Event::Suspend(left) => self[left].called_from,
            _ => self[step].at,
        };
        successors(self[step].frame.map(|frame| entry(frame, at)), move |inner| {
            let Frame { parent, called_from, .. } = self[inner.frame];
            Some(entry(parent?, called_from))
        })
    }

    pub fn depth(&self, step: StepId) -> u32 {
        self[step].frame.map_or(0, |frame| self[frame].depth)
    }

    /// The writes so far.
    pub fn output_until(&self, step: StepId) -> &[Output] {
        &self.output[..self.output.partition_point(|write| write.step <= step)]
    }

    /// Which lap of Node's loop this is, from 1; `None` before the loop and in the browser.
    pub fn lap(&self, step: StepId) -> Option<u32> {
        let begun = self.laps.partition_point(|&(first, _)| first <= step);
        self.laps[..begun].last().map(|&(_, lap)| lap)
    }

    /// The steps at which a task, tick or microtask starts, in order.
    pub fn callback_starts(&self) -> &[StepId] {
        self.lookup.callback_starts.get_or_init(|| {
            self.step_ids().filter(|&id| matches!(self[id].event, Event::Dequeue(_))).collect()
        })
    }

    /// Those of the [starts](Self::callback_starts) that are not a tick's or a microtask's.
    pub fn task_starts(&self) -> &[StepId] {
        self.lookup.task_starts.get_or_init(|| {
            let is_task =
                |&step: &StepId| self[step].job.is_some_and(|it| !self[it].queue.is_micro());
            self.callback_starts().iter().copied().filter(is_task).collect()
        })
    }

    /// The steps at which the browser paints, each with the frames that were lost before it.
    pub fn paints(&self) -> &[(StepId, u32)] {
        let paint = |step: StepId| {
            let &Fact::Paint { frames_lost } = self.fact_at(step)? else { return None };
            Some((step, frames_lost))
        };
        let steps = self.step_ids().take_while(|_| self.platform.runtime.is_browser());
        self.lookup.paints.get_or_init(|| steps.filter_map(paint).collect())
    }

    /// The first step of each visit to a phase, in order.
    pub fn phase_starts(&self) -> &[StepId] {
        self.lookup.phase_starts.get_or_init(|| {
            let begins = |id: &StepId| match id.index().checked_sub(1) {
                None => true,
                Some(before) => {
                    let step = &self[*id];
                    matches!(step.event, Event::Phase { .. })
                        || step.phase != self.steps[before].phase
                }
            };
            self.step_ids().filter(begins).collect()
        })
    }

    /// The first step at which the clock has reached `time`; failing that, the last.
    pub fn first_step_at(&self, time: Time) -> StepId {
        const NEAR: usize = 16;
        let last = self.steps.len() - 1;
        let hint = self.lookup.last_timed.load(Relaxed);
        let (from, to) = (hint.saturating_sub(NEAR), last.min(hint + NEAR));
        let is_near = self.steps[from].time < time && time <= self.steps[to].time;
        let (from, to) = if is_near { (from, to) } else { (0, last) };
        let found = from + self.steps[from..to].partition_point(|step| step.time < time);
        self.lookup.last_timed.store(found, Relaxed);
        StepId::new(found)
    }

    /// The job that was running when this one was registered.
    pub fn registered_by(&self, job: JobId) -> Option<JobId> {
        self[self[job].created].job.filter(|&by| by != job)
    }

    /// The job whose work put this one in its queue. For a handler, whoever settled its promise;
    /// where only time had to pass, whoever registered it.
    pub fn caused_by(&self, job: JobId) -> Option<JobId> {
        match self[job].queued {
            Some(queued) if self[job].timing.is_none() && self[job].kind != JobKind::Script => {
                self[queued].job.filter(|&by| by != job).or_else(|| self.registered_by(job))
            }
            _ => self.registered_by(job),
        }
    }

    pub fn fact_at(&self, step: StepId) -> Option<&Fact> {
        if let Event::Fact(fact) = self[step].event { Some(&self[fact]) } else { None }
    }

    pub fn timing(&self, job: JobId) -> Option<Timing> {
        self[job].timing.map(|timing| self[timing])
    }

    pub fn due(&self, job: JobId) -> Option<Time> {
        self.timing(job).map(Timing::due)
    }

    /// Which round trip to the pool this is, and of how many, unless it is the one that calls back.
    pub fn early_trip(&self, job: JobId) -> Option<(u16, u16)> {
        match self.timing(job)? {
            Timing::Pool { trip, trips, .. } if trip < trips => Some((trip, trips)),
            _ => None,
        }
    }

    /// How long a timer waits, once the runtime has clamped its delay.
    pub fn delay_ms(&self, job: JobId) -> Option<u32> {
        match self.timing(job)? {
            Timing::Timer { delay_ms, .. } => Some(delay_ms),
            _ => None,
        }
    }

    /// How long after it is due a job may be made to wait; see [`Timing::leeway`].
    pub fn leeway(&self, job: JobId) -> Time {
        let timing = self[job].timing.filter(|_| self.platform.runtime.is_browser());
        timing.map_or(Time::ZERO, |timing| self[timing].leeway(self[job].kind))
    }

    /// The user's function that a job started with, once it has run.
    pub fn callback_of(&self, job: JobId) -> Option<PlaceId> {
        let first = &self[self[job].started()?];
        first.frame.map(|frame| self[frame].function)
    }

    /// The job that will resume the function which a [`Event::Suspend`] step paused at an `await`.
    pub fn awaited_at(&self, step: StepId) -> Option<JobId> {
        let awaits = self.lookup.awaits.get_or_init(|| {
            self.jobs_where(|job| job.kind == JobKind::Await).map(|(id, _)| id).collect()
        });
        let found = awaits.binary_search_by_key(&step, |&job| self[job].created);
        found.ok().map(|index| awaits[index])
    }

    fn jobs_where(&self, keep: impl Fn(&Job) -> bool) -> impl Iterator<Item = (JobId, &Job)> {
        self.job_ids().zip(&self.jobs).filter(move |(_, job)| keep(job))
    }

    fn waits(
        &self,
        keep: impl Fn(&Job) -> bool,
    ) -> impl Iterator<Item = (JobId, StepId, Option<StepId>)> {
        self.jobs_where(move |job| job.waited() && keep(job))
            .map(|(id, job)| (id, job.created, job.queued.or(job.left)))
    }
}
