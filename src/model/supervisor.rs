//! Gives a run a thread of its own, and watches it from the caller's.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::Stopwatch;
use super::run::{self, Finished, Request};
use crate::control::Control;
use crate::engine::{self, Stop, StopReason, Usage};
use crate::runtime::SimulateError;
use crate::runtime::sources::Entry;
use crate::trace::{EndReason, Limit};

const WATCH_INTERVAL: Duration = Duration::from_millis(10);

/// How long a stopped run gets to unwind.
const GRACE: Duration = Duration::from_millis(700);

/// How far the process may outgrow `--max-memory`, which counts only what the run asks for and
/// knows nothing of rounding or of growing tables.
const MEMORY_SLACK: usize = 64 << 20;

pub(super) fn supervise(request: Request, control: &Control) -> Finished {
    let (snippet, mut options) = (request.snippet.clone(), request.options.clone());
    let wants_trace = request.pause.is_none() && request.audit.is_none();
    let limit = match watch(request, control) {
        Ok(finished) => return finished,
        Err(_) if !wants_trace => return Ok(Default::default()),
        Err(Stuck(limit)) => limit,
    };
    // The trace is out of reach on that thread. But a run can be repeated, up to its last step.
    options.limits.max_steps = control.steps().try_into().unwrap_or(u32::MAX);
    let repeated =
        watch(Request { snippet, options, pause: None, audit: None }, &Control::default());
    let (mut trace, inspection, audit) =
        repeated.map_err(|_| SimulateError::internal("the program could not be stopped"))??;
    trace.ending.reason = EndReason::Limit(limit);
    Ok((trace, inspection, audit))
}

/// The run is inside one native call that never looks at the stop flag, such as sorting a huge
/// sparse array. Its thread is left behind.
struct Stuck(Limit);

fn watch(request: Request, control: &Control) -> Result<Finished, Stuck> {
    let (stopwatch, max_seconds) = (Stopwatch::start(), request.options.limits.seconds());
    let allowance = (request.options.limits.max_memory as usize) << 20;
    // What earlier runs took is free again, so it adds nothing to what this one may take.
    let ceiling = stopwatch.before.peak_memory.max(allowance) + MEMORY_SLACK;
    let (stop, (sender, receiver)) = (Stop::default(), mpsc::sync_channel(1));
    let (snippet, (hand_over, entry)) = (request.snippet.clone(), mpsc::sync_channel(1));
    let work = {
        let (stop, control) = (stop.clone(), control.clone());
        move || run::run(request, &entry, &stop, &control, |finished| drop(sender.send(finished)))
    };
    let thread = thread::Builder::new().name("simulation".into()).stack_size(engine::THREAD_STACK);
    if let Err(error) = thread.spawn(work) {
        return Ok(Err(SimulateError::internal(error)));
    }
    // A small snippet is parsed here in the time that the other thread takes to make an engine.
    match Entry::read(&snippet) {
        Ok(entry) => drop(hand_over.send(entry)),
        Err(error) => return Ok(Err(error)),
    }
    let mut stopped = None;
    loop {
        match receiver.recv_timeout(WATCH_INTERVAL) {
            Ok(finished) => return Ok(finished),
            Err(RecvTimeoutError::Disconnected) => {
                return Ok(Err(SimulateError::internal("it ended without a result")));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if control.is_cancelled() {
            stop.set(StopReason::Limit(Limit::Cancelled));
        } else if stopwatch.cpu_time().as_secs_f64() > max_seconds {
            stop.set(StopReason::Limit(Limit::Seconds));
        } else if Usage::now().peak_memory > ceiling {
            stop.set(StopReason::Limit(Limit::Memory));
        }
        let Some(reason) = stop.reason().filter(|_| !stop.has_unwound()) else { continue };
        let limit = if let StopReason::Limit(limit) = reason { limit } else { Limit::Seconds };
        let stopped = stopped.get_or_insert_with(Stopwatch::start);
        // Whoever has cancelled is waiting, and the run may be blocked on its input.
        let waited = if control.is_cancelled() { stopped.real_time() } else { stopped.cpu_time() };
        if waited > GRACE {
            return Err(Stuck(limit));
        }
    }
}
