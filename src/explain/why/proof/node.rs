//! Which of two tasks Node runs first, whatever the timing.

use super::{Grounds, Prover};
use crate::explain::why::lineage::{ancestry, api};
use crate::trace::{JobId, JobKind, Phase, Queue, Runtime, StepId};

impl Prover<'_> {
    pub(super) fn goes_first_in_node(&mut self, first: JobId, second: JobId) -> bool {
        let trace = self.trace;
        let (one, other) = (&trace[first], &trace[second]);
        if other.left.is_some_and(|start| trace[start].phase == Phase::Exit) {
            // `beforeExit` does not wait for what is unref'd.
            return api(trace, second) == "exit"
                || ancestry(trace, first).all(|it| !trace[it].unref);
        }
        let shares_lane = one.kind == other.kind && one.lane.is_some() && one.lane == other.lane;
        let is_promised = match (one.queue, other.queue) {
            (Queue::Timers, Queue::Timers) => self.fires_first_in_node(first, second),
            (Queue::Check, Queue::Check) => self.is_set_before(first, second),
            (Queue::Check, _) => self.meets_check_first(first, second),
            _ if one.kind == JobKind::Message => shares_lane && self.is_set_before(first, second),
            // A socket is a stream: its events come in order, whoever caused them.
            _ => shares_lane,
        };
        is_promised || (self.grounds == Grounds::Habits && self.is_habit_of_node(first, second))
    }

    /// Whether the loop must pass the check phase that runs `immediate` to get to `task`.
    fn meets_check_first(&mut self, immediate: JobId, task: JobId) -> bool {
        let trace = self.trace;
        self.is_always_set_in(task, |prover, setter| {
            let is_past_check = match (trace[setter].queue, trace[task].queue) {
                (Queue::Check, _) => return prover.is_in_no_later_batch(immediate, setter),
                (_, Queue::Close) => true,
                (_, Queue::Timers) => prover.has_missed_timers(setter),
                _ => false,
            };
            is_past_check && prover.is_set_in_time(immediate, task)
        })
    }

    /// Whether a timer that this task sets has to wait until after the check phase.
    fn has_missed_timers(&self, setter: JobId) -> bool {
        match self.trace[setter].queue {
            Queue::Timers => self.trace.platform.runtime != Runtime::Node10,
            queue => matches!(queue, Queue::Pending | Queue::Poll),
        }
    }

    /// Node 10 drains once for a whole batch, so the turns of a batch are interleaved.
    pub(super) fn is_ordered_by_batch(&mut self, first: StepId, second: StepId) -> bool {
        let trace = self.trace;
        if trace.platform.runtime != Runtime::Node10 {
            return false;
        }
        let [Some(one), Some(other)] = [first, second].map(|step| self.only_turn(step)) else {
            return false;
        };
        let starts = trace[one].left.zip(trace[other].left);
        match (trace[one].queue, trace[other].queue, starts) {
            (Queue::Check, Queue::Check, _) => {
                self.is_in_no_later_batch(one, other)
                    && self.is_in_no_later_batch(other, one)
                    && (self.is_set_before(one, other) || self.is_set_before(other, one))
            }
            // The clock may split a list of timers, which helps only the one that was set first.
            (Queue::Timers, Queue::Timers, Some((early, late))) => {
                late < first && self.precedes(early, late)
            }
            _ => false,
        }
    }

    /// Whatever needs no clock and no thread comes round in a fixed order.
    fn is_habit_of_node(&mut self, first: JobId, second: JobId) -> bool {
        let trace = self.trace;
        if trace[first].timing.is_some() {
            return false;
        }
        if trace[second].timing.is_none() {
            return self.is_set_in_time(first, second) || self.is_set_in_time(second, first);
        }
        self.is_set_in_time(first, second)
            && self.is_always_set_in(second, |prover, setter| match trace[second].queue {
                Queue::Timers => prover.has_missed_timers(setter),
                // Poll takes one batch, so what it asks for comes back a lap later at the soonest.
                _ => trace[setter].queue == Queue::Poll,
            })
    }
}
