//! Where the causes of two steps part.

use std::iter::successors;

use crate::trace::{JobId, StepId, Trace};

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
        self.paths[side].iter().copied().filter(|&job| !trace[job].queue.is_micro())
    }
}

/// The job that runs at a step and all that led to it, the oldest first.
fn ancestry(trace: &Trace, step: StepId) -> Vec<JobId> {
    let cause =
        |&job: &JobId| trace.caused_by(job).filter(|&cause| trace[cause].left < trace[job].left);
    let mut jobs: Vec<_> = successors(trace[step].job, cause).collect();
    jobs.reverse();
    jobs
}
