//! Which turn a step belongs to, and whether that turn is ever left unfinished.

use std::cell::OnceCell;

use super::{Grounds, Prover};
use crate::explain::why::lineage::{
    OtherInputs, ancestry, cause, is_task, other_inputs, owner, registration,
};
use crate::trace::{Fact, JobId, Queue, Runtime, StepId, Trace};

/// Each table is made when it is first needed.
#[derive(Default)]
pub struct Turns {
    starts: OnceCell<Vec<StepId>>,
    throws: OnceCell<Vec<StepId>>,
}

impl Turns {
    pub fn first(&self, trace: &Trace) -> Option<JobId> {
        trace[*self.starts(trace).first()?].job
    }

    pub fn begins_between(&self, trace: &Trace, from: StepId, to: StepId) -> bool {
        self.next_after(trace, from).is_some_and(|start| start <= to)
    }

    fn next_after(&self, trace: &Trace, step: StepId) -> Option<StepId> {
        let starts = self.starts(trace);
        starts.get(starts.partition_point(|&start| start <= step)).copied()
    }

    fn starts(&self, trace: &Trace) -> &[StepId] {
        self.starts.get_or_init(|| {
            let starts_task = |&step: &StepId| trace[step].job.is_some_and(|it| is_task(trace, it));
            trace.callback_starts().iter().copied().filter(starts_task).collect()
        })
    }

    /// Whether Node survives an exception in the rest of the turn that a step is in.
    fn throws_after(&self, trace: &Trace, step: StepId) -> bool {
        let throws = self.throws.get_or_init(|| {
            let is_throw = |&step: &StepId| {
                matches!(trace.fact_at(step), Some(Fact::Uncaught { fatal: false, .. }))
            };
            trace.step_ids().filter(is_throw).collect()
        });
        let next = throws.get(throws.partition_point(|&throw| throw < step));
        next.is_some_and(|&throw| !self.begins_between(trace, step, throw))
    }
}

impl Prover<'_> {
    /// Whether the ticks and microtasks that follow `job` are done before `later`, a task that
    /// comes after it.
    pub(super) fn is_drained_before(&mut self, job: JobId, later: JobId) -> bool {
        let trace = self.trace;
        let Some(start) = trace[job].left else { return false };
        if trace.platform.runtime.is_browser() {
            return true;
        }
        // After an exception Node may skip the drain.
        if self.grounds == Grounds::Promised && self.turns.throws_after(trace, start) {
            return false;
        }
        if trace.platform.runtime != Runtime::Node10 {
            return true;
        }
        let Some(task) = ancestry(trace, job).find(|&job| is_task(trace, job)) else {
            return false;
        };
        let may_share_a_batch = matches!(trace[task].queue, Queue::Timers | Queue::Check)
            && trace[task].queue == trace[later].queue
            && trace.delay_ms(task) == trace.delay_ms(later);
        !may_share_a_batch
            || trace[task]
                .left
                .zip(registration(trace, later))
                .is_some_and(|(start, set)| self.precedes(start, set))
    }

    /// Whether every task in whose turn `job` may be set passes a test.
    pub(super) fn is_always_set_in(
        &mut self,
        job: JobId,
        mut passes: impl FnMut(&mut Self, JobId) -> bool,
    ) -> bool {
        let turns = registration(self.trace, job).and_then(|step| self.possible_turns(step));
        turns.is_some_and(|turns| turns.into_iter().all(|turn| passes(self, turn)))
    }

    /// Immediates that are set in one turn, or in one batch, run in one batch. So do animation
    /// callbacks.
    pub(super) fn is_in_no_later_batch(&mut self, mut first: JobId, mut second: JobId) -> bool {
        while !self.is_set_in_time(first, second) {
            let setters = [first, second].map(|job| self.only_turn(registration(self.trace, job)?));
            let [Some(one), Some(other)] = setters else { return false };
            if [one, other]
                .iter()
                .any(|&setter| self.trace[setter].queue != self.trace[first].queue)
            {
                return false;
            }
            (first, second) = (one, other);
        }
        true
    }

    pub(super) fn only_turn(&mut self, step: StepId) -> Option<JobId> {
        match self.possible_turns(step)?[..] {
            [turn] => Some(turn),
            _ => None,
        }
    }

    fn possible_turns(&mut self, step: StepId) -> Option<Vec<JobId>> {
        let trace = self.trace;
        let (mut open, mut turns) = (vec![step], Vec::new());
        while let Some(step) = open.pop() {
            let job = owner(trace, step).filter(|_| self.may_go_on())?;
            if is_task(trace, job) {
                turns.push(job);
                continue;
            }
            if self.is_opaque(job) || self.may_take_turns(job) || self.may_be_settled_sooner(job) {
                return None;
            }
            open.push(cause(trace, job)?);
            open.extend(self.loose_ends(job));
            if let Some(OtherInputs::Rivals(rivals)) = other_inputs(trace, job) {
                for rival in rivals {
                    if !self.is_queued_before(job, rival) {
                        trace[rival].queued?;
                        open.push(cause(trace, rival)?);
                    }
                }
            }
        }
        Some(turns)
    }
}
