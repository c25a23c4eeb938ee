//! Where two runs of one command first go different ways.

use std::sync::Arc;

use crate::experiments::Run;
use crate::trace::{JobId, JobKind, Queue, Trace};

/// One side of a parting.
pub struct Side<'r> {
    /// The index of its loop.
    pub process: usize,
    pub trace: &'r Trace,
    /// The callback that comes next, if the run has any more.
    pub next: Option<JobId>,
}

/// A callback that is seen to run the user's code, by the first line of theirs that it reaches.
type Mark<'t> = (JobKind, &'t str, u32);

/// Compares each loop with the other run's that has the same main file.
pub fn parting<'r>(one: &'r Run, other: &'r Run) -> Option<[Side<'r>; 2]> {
    let mut unpaired: Vec<_> = other.loops.iter().enumerate().collect();
    one.loops.iter().enumerate().find_map(|(process, trace)| {
        let is_twin = |(_, twin): &(usize, &Arc<Trace>)| twin.files[0].name == trace.files[0].name;
        let (twin_process, twin) = unpaired.remove(unpaired.iter().position(is_twin)?);
        let (ours, theirs) = (callbacks(trace), callbacks(twin));
        let shared = ours.iter().zip(&theirs).take_while(|(a, b)| a.0 == b.0).count();
        let side = |process, trace, callbacks: &[(Mark, JobId)]| Side {
            process,
            trace,
            next: callbacks.get(shared).map(|&(_, job)| job),
        };
        let sides = || [side(process, trace, &ours), side(twin_process, twin, &theirs)];
        (shared < ours.len().max(theirs.len())).then(sides)
    })
}

fn callbacks(trace: &Trace) -> Vec<(Mark<'_>, JobId)> {
    let mut found: Vec<(Mark, JobId)> = Vec::new();
    for step in &trace.steps {
        let Some((job, at)) = step.job.zip(step.at) else { continue };
        let row = &trace[job];
        // A timer that resolves a promise has no frame of the user's, but is theirs all the same.
        let is_own_timer = row.timing.is_some() && trace[row.created].frame.is_some();
        // Likewise a handler that schedules and prints nothing. A delay adds trips to the pool.
        let is_own_handler = row.library.is_none() && row.queue != Queue::Poll;
        if (step.own_frame().is_some() || is_own_timer || is_own_handler)
            && found.last().is_none_or(|&(_, last)| last != job)
        {
            let place = &trace[at];
            found.push(((row.kind, &trace[place.file].name, place.span.line), job));
        }
    }
    found
}
