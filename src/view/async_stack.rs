//! Who scheduled the running job, and who scheduled that one.

use std::iter::successors;

use crate::explain::Narrator;
use crate::trace::{JobId, JobKind, StackEntry, StepId};

const MOST_CAUSES: usize = 12;
const FRAMES_A_CAUSE: usize = 3;

/// A job, with the code that scheduled it. That code has long left the stack.
pub struct Cause {
    pub job: JobId,
    /// A job that only the runtime had a hand in says nothing.
    pub is_users: bool,
    /// The top of the stack at the moment of scheduling, innermost first.
    pub frames: Vec<StackEntry>,
}

/// The job that runs at a step, then each that led to it, short of the script.
pub fn async_stack(narrator: Narrator<'_>, step: StepId) -> impl Iterator<Item = Cause> {
    let trace = narrator.trace;
    let is_script = |job: JobId| trace[job].kind == JobKind::Script;
    let jobs = successors(trace[step].job, |&job| trace.registered_by(job));
    jobs.take_while(move |&job| !is_script(job)).take(MOST_CAUSES).map(move |job| {
        let mut frames: Vec<_> = trace.stack(trace[job].created).take(FRAMES_A_CAUSE).collect();
        let is_written = trace[job].kind == JobKind::Await || !frames.is_empty();
        // The outermost frame of a callback goes unsaid: its job comes next.
        if !trace.registered_by(job).is_none_or(is_script) {
            frames.retain(|entry| trace[entry.frame].depth > 1);
        }
        Cause { job, is_users: is_written && !narrator.is_inner_tick(job), frames }
    })
}
