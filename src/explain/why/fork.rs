//! Where the causes of two steps part.

use super::lineage::{self, cause, is_task, owner, rejection_before};
use crate::trace::{FrameId, JobId, JobKind, StepId, Trace};

/// Index 0 is the earlier step's side, and 1 the later's.
pub struct Fork {
    pub printed: [StepId; 2],
    /// The last job that both go back to.
    pub origin: Option<JobId>,
    /// The jobs after `origin`, each caused by the one before, up to the one that prints.
    pub paths: [Vec<JobId>; 2],
}

impl Fork {
    pub fn new(trace: &Trace, first: StepId, second: StepId) -> Self {
        let printed = [first, second];
        let mut paths = printed.map(|step| ancestry(trace, step));
        let shared = paths[0].iter().zip(&paths[1]).take_while(|(a, b)| a == b).count();
        let origin = paths[0][..shared].last().copied();
        for path in &mut paths {
            path.drain(..shared);
        }
        Self { printed, origin, paths }
    }

    /// The jobs on one side that take a turn of the loop.
    pub fn tasks<'a>(
        &'a self,
        trace: &'a Trace,
        side: usize,
    ) -> impl DoubleEndedIterator<Item = JobId> {
        self.paths[side].iter().copied().filter(|&job| is_task(trace, job))
    }

    /// The step of the origin's at which one side prints, or sets off what will.
    pub fn departure(&self, trace: &Trace, side: usize) -> StepId {
        let first = self.paths[side].first();
        first.and_then(|&job| cause(trace, job)).unwrap_or(self.printed[side])
    }

    /// The frames under each side's departure that the other's does not have, outermost first.
    pub fn own_frames(&self, trace: &Trace) -> [Vec<FrameId>; 2] {
        let mut stacks = [0, 1].map(|side| {
            trace.stack(self.departure(trace, side)).map(|entry| entry.frame).collect::<Vec<_>>()
        });
        while stacks[0].last().is_some() && stacks[0].last() == stacks[1].last() {
            stacks.iter_mut().for_each(|stack| _ = stack.pop());
        }
        stacks.iter_mut().for_each(|stack| stack.reverse());
        stacks
    }
}

/// The job that runs at a step and all that led to it, the oldest first. Where Node dies of a
/// rejection, no job runs, and the one that rejected stands in.
fn ancestry(trace: &Trace, step: StepId) -> Vec<JobId> {
    let last = trace[step].job.or_else(|| owner(trace, rejection_before(trace, step)?));
    let mut jobs: Vec<_> = last.into_iter().flat_map(|job| lineage::ancestry(trace, job)).collect();
    // A fake timer is a part of the job that advances its clock.
    jobs.retain(|&job| trace[job].kind != JobKind::FakeTimer);
    jobs.reverse();
    jobs
}
