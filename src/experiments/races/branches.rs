//! Which delays are worth trying next: those that would carry one task past another.

use std::collections::BTreeSet;
use std::iter::successors;

use super::Bounds;
use super::order::Order;
use super::responses::{self, Responses};
use crate::trace::{
    Choice, ChoiceKind, Fact, Job, JobId, JobKind, Queue, Runtime, Schedule, StepId, Time, Trace,
};

/// How many of the tasks that follow a choice are looked at.
const LOOK_AHEAD: usize = 64;

/// How many pairs of a choice and a waiting job are weighed, for each run that may be made.
const PAIRS_PER_RUN: usize = 16;

/// Enough to miss the poll in which another task ran.
pub const JUST_AFTER: Time = Time::micros(20);

/// About what Node 24 takes with its output piped. The likeliest run may take part of it already.
const USUAL_FIRST_WRITE: Time = Time::ms(10);

pub struct Branches {
    /// Each with what it costs: the less, the likelier.
    pub schedules: Vec<(Time, Schedule)>,
    /// False if there were too many to list.
    pub complete: bool,
}

/// Extends `schedule`, which gave `trace`, at its last choice or a later one. Earlier choices are
/// the business of the run that this one branched from.
pub fn of(trace: &Trace, order: &Order, schedule: &Schedule, bounds: &Bounds) -> Branches {
    let (run, responses) = (Run::new(trace, order), Responses::of(trace, order));
    let total = |part: fn(&Choice) -> Time| {
        trace.choices().iter().fold(Time::ZERO, |total, choice| total + part(choice))
    };
    let spare = bounds.jitter - total(|choice| choice.delay - allowance(choice));
    let so_far = total(|choice| cost(choice, choice.delay));
    let mut branches = Branches { schedules: Vec::new(), complete: true };
    // However few runs are wanted, they must be the cheapest.
    let (room, mut pairs) = (bounds.max_runs.max(Bounds::default().max_runs), 0);
    for (number, choice) in trace.choices().iter().enumerate().skip(schedule.first_open()) {
        let is_left_out = |job: JobId| match choice.kind {
            ChoiceKind::PoolAlreadyDone => order.is_of_a_crowd(trace, job),
            _ => order.left_out.contains(&job),
        };
        if choice.job.is_some_and(is_left_out) {
            continue;
        }
        let most = match choice.kind {
            // Only crossing another response is free, and it must not add up in small steps.
            ChoiceKind::ResponseSlow => spare,
            _ => choice.delay.max(allowance(choice)) + spare,
        };
        let within_jitter = run.delays_that_matter(choice).into_iter().map(rounded_up);
        let crossings = responses.crossings(choice).filter(|&(rival, _)| {
            choice.job.is_some_and(|response| !run.descends(rival, response))
        });
        let mut delays: BTreeSet<_> = within_jitter.filter(|&delay| delay <= most).collect();
        delays.extend(crossings.take(LOOK_AHEAD).map(|(_, delay)| rounded_up(delay)));
        for delay in delays.into_iter().filter(|&delay| delay > choice.delay) {
            let cost = so_far - cost(choice, choice.delay) + cost(choice, delay);
            branches.schedules.push((cost, schedule.branch(number, delay)));
        }
        pairs += trace.waiting_on_clock(choice.step, 0).total.min(LOOK_AHEAD);
        if branches.schedules.len() > room || pairs > room.saturating_mul(PAIRS_PER_RUN) {
            branches.complete = false;
            break;
        }
    }
    branches
}

/// To a hundredth of a millisecond, which keeps schedules short enough to type.
fn rounded_up(delay: Time) -> Time {
    Time(delay.0.next_multiple_of(Time::micros(10).0))
}

/// The delay that is to be expected at a choice, and so is no part of the jitter.
fn allowance(choice: &Choice) -> Time {
    match choice.kind {
        ChoiceKind::FirstWrite => USUAL_FIRST_WRITE,
        ChoiceKind::ResponseSlow => choice.delay,
        _ => Time::ZERO,
    }
}

/// How unlikely a delay is. A slow response is nothing unusual, however slow.
fn cost(choice: &Choice, delay: Time) -> Time {
    if choice.kind == ChoiceKind::ResponseSlow {
        delay.min(responses::CROSSING_COST)
    } else {
        delay
    }
}

struct Run<'t> {
    trace: &'t Trace,
    order: &'t Order,
    /// Even the turn in which a task runs can matter: unref'd work was dropped, a throw skipped a
    /// drain, or this is Node 10, where microtasks wait for the end of a batch.
    turns_matter: bool,
}

impl<'t> Run<'t> {
    fn new(trace: &'t Trace, order: &'t Order) -> Self {
        Self {
            trace,
            order,
            turns_matter: trace.platform.runtime == Runtime::Node10
                || trace.jobs.iter().any(|job| job.unref && job.left.is_none())
                || trace
                    .facts
                    .iter()
                    .any(|fact| matches!(fact, Fact::Uncaught { fatal: false, .. })),
        }
    }

    fn delays_that_matter(&self, choice: &Choice) -> BTreeSet<Time> {
        match (choice.cost, choice.job, choice.kind) {
            (_, Some(timer), ChoiceKind::QuickStart) if !self.can_be_overtaken(timer) => {
                BTreeSet::new()
            }
            (Some(cost), ..) => [cost.max(Time(1))].into(),
            (_, _, ChoiceKind::TimerAlreadyDue) => self.to_find_more_due(choice, is_timer),
            (_, _, ChoiceKind::PoolAlreadyDone) => {
                self.to_find_more_due(choice, |kind| !is_timer(kind))
            }
            (_, _, ChoiceKind::FirstWrite) => self.to_hold_up_script(choice),
            (_, Some(timer), ChoiceKind::TimerSetLate) => {
                let is_browser = self.trace.platform.runtime.is_browser();
                let is_rival = if is_browser { is_timer_or_response } else { is_timer };
                &self.to_set_later(choice, timer) | &self.to_find_more_due(choice, is_rival)
            }
            (_, Some(job), _) => self.to_finish_later(choice, job),
            (_, None, _) => BTreeSet::new(),
        }
    }

    /// Whether anything but timers could run in the turn that this timer would miss.
    fn can_be_overtaken(&self, timer: JobId) -> bool {
        let (trace, start) = (self.trace, self.trace[timer].left);
        let is_ready = |job: &Job| {
            !job.queue.is_micro()
                && job.queue != Queue::Direct
                && !is_timer(job.kind)
                && start.is_none_or(|start| job.created < start)
        };
        self.turns_matter || trace.jobs.iter().any(is_ready)
    }

    /// The loop is late, so jobs that were waiting are due, ahead of what would have run first.
    fn to_find_more_due(
        &self,
        choice: &Choice,
        is_looked_for: fn(JobKind) -> bool,
    ) -> BTreeSet<Time> {
        let trace = self.trace;
        let mut waiting = trace.waiting_on_clock(choice.step, LOOK_AHEAD).head;
        // A slow thread is enough to reorder a crowd.
        waiting.retain(|&job| !self.order.is_of_a_crowd(trace, job));
        let is_peer = |job: JobId| {
            trace[job].created <= choice.step
                && trace[job].timing.is_some()
                && is_looked_for(trace[job].kind)
        };
        let would_overtake = |job: JobId| {
            let turn = self.last_trip(job).and_then(|last| trace[last].left);
            let before = || {
                self.after(choice.step)
                    .take_while(move |&(start, _)| turn.is_none_or(|turn| start < turn))
            };
            // A list of timers runs all that are due, past the timers of other lists.
            let mut from_own_list = before()
                .map(|(_, other)| trace.delay_ms(other))
                .skip_while(|&ms| ms != trace.delay_ms(job));
            self.turns_matter
                || before().any(|(_, other)| !is_peer(other))
                || (is_timer(trace[job].kind) && from_own_list.any(|ms| ms != trace.delay_ms(job)))
        };
        let overtakers = waiting.into_iter().filter(|&job| is_peer(job) && would_overtake(job));
        overtakers.filter_map(|job| Some(trace.due(job)? - choice.time)).collect()
    }

    /// The clock moves on before `timer` is set, so it falls behind tasks that keep their time.
    fn to_set_later(&self, choice: &Choice, timer: JobId) -> BTreeSet<Time> {
        let trace = self.trace;
        let Some(due) = trace.due(timer) else { return BTreeSet::new() };
        let keeps_its_time = |job: JobId| {
            let mut ancestors = self.ancestors(job);
            let elder = ancestors.find(|&job| job == timer || trace[job].created <= choice.step);
            elder.is_some_and(|elder| {
                elder != timer
                    && trace[elder].timing.is_some()
                    && trace[elder].left > Some(choice.step)
            })
        };
        // Node's timers count in whole milliseconds, from the start of the current one.
        let is_node = !trace.platform.runtime.is_browser();
        let set_at = choice.time + choice.delay;
        let head_start = if is_node { set_at - set_at.floor_ms() } else { Time::ZERO };
        let mut delays = BTreeSet::new();
        for (start, rival) in self.rivals(timer, choice).filter(|&(_, job)| keeps_its_time(job)) {
            let gap = trace[start].time - due;
            let gaps = if is_node {
                [gap.floor_ms(), gap.floor_ms() + Time::ms(1)]
            } else {
                let latest = |job| trace.due(job).unwrap_or(due) + trace.leeway(job);
                [gap, latest(rival) - latest(timer)].map(|gap| gap + JUST_AFTER)
            };
            delays.extend(gaps.map(|gap| choice.delay + gap - head_start));
        }
        // One tick is enough to miss a pass that others make, and so to trail the rest of the turn.
        let is_unlike =
            |job| trace.delay_ms(job) != trace.delay_ms(timer) && !self.descends(job, timer);
        let is_followed = trace[timer].started().is_some_and(|own| {
            let same_turn = self
                .after(own)
                .take_while(|&(start, _)| trace[start].time - trace[own].time < Time::ms(1));
            same_turn.map(|(_, job)| job).any(is_unlike)
        });
        if is_node && (is_followed || self.turns_matter) {
            delays.insert(choice.delay + Time::ms(1) - head_start);
        }
        delays
    }

    /// The code itself is slow, so all that it goes on to schedule falls behind what is waiting.
    fn to_hold_up_script(&self, choice: &Choice) -> BTreeSet<Time> {
        let trace = self.trace;
        let is_set_next =
            |&job: &JobId| is_timer(trace[job].kind) && trace[job].created > choice.step;
        let timers = self.after(choice.step).map(|(_, job)| job).filter(is_set_next);
        let mut delays = self.to_find_more_due(choice, is_timer);
        delays.extend(self.to_find_more_due(choice, |kind| !is_timer(kind)));
        delays.extend(timers.flat_map(|timer| self.to_set_later(choice, timer)));
        delays
    }

    /// A pool thread or a server takes longer over `job`, which delays nothing else.
    fn to_finish_later(&self, choice: &Choice, job: JobId) -> BTreeSet<Time> {
        let Some(due) = self.trace.due(job).filter(|_| self.trace.early_trip(job).is_none()) else {
            return BTreeSet::new();
        };
        let independent = self.rivals(job, choice).filter(|&(_, rival)| !self.descends(rival, job));
        independent
            .map(|(start, _)| choice.delay + (self.trace[start].time - due) + JUST_AFTER)
            .collect()
    }

    /// The tasks that ran after `job` did. If it never ran, those that may have kept it from it.
    fn rivals(&self, job: JobId, choice: &Choice) -> impl Iterator<Item = (StepId, JobId)> {
        self.after(self.trace[job].started().unwrap_or(choice.step))
    }

    fn after(&self, step: StepId) -> impl Iterator<Item = (StepId, JobId)> {
        let first = self.order.tasks.partition_point(|&(start, _)| start <= step);
        self.order.tasks[first..].iter().copied().take(LOOK_AHEAD)
    }

    fn descends(&self, job: JobId, from: JobId) -> bool {
        // A cause is older than its effect, so there is no need to look further back.
        let born = self.trace[from].created;
        let mut ancestors = self
            .ancestors(job)
            .take_while(|&it| self.trace[it].left.is_none_or(|start| start >= born));
        ancestors.any(|ancestor| ancestor == from)
    }

    /// `job` and its causes, nearest first.
    fn ancestors(&self, job: JobId) -> impl Iterator<Item = JobId> {
        successors(Some(job), |&job| self.trace.caused_by(job)).take(LOOK_AHEAD * LOOK_AHEAD)
    }

    /// The job that calls back, for one round trip of a call that takes several.
    fn last_trip(&self, job: JobId) -> Option<JobId> {
        if self.trace.early_trip(job).is_none() {
            return Some(job);
        }
        let mut later = self.after(self.trace[job].left?).map(|(_, task)| task);
        later.find(|&task| self.descends(task, job))
    }
}

fn is_timer_or_response(kind: JobKind) -> bool {
    is_timer(kind) || kind == JobKind::Network
}

fn is_timer(kind: JobKind) -> bool {
    matches!(kind, JobKind::Timeout | JobKind::Interval)
}
