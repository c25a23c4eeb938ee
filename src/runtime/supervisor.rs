//! Gives a run a thread of its own, and watches it from the caller's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::SimulateError;
use super::run::{self, Finished, Request};
use crate::engine::{self, Stop, StopReason};
use crate::trace::Limit;

const WATCH_INTERVAL: Duration = Duration::from_millis(10);

/// Lets another thread follow and cancel the runs that it is passed to.
#[derive(Clone, Debug, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    pub(super) steps: Arc<AtomicUsize>,
}

impl Control {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// About how many steps the current run has recorded.
    pub fn steps(&self) -> usize {
        self.steps.load(Relaxed)
    }
}

pub(super) fn supervise(request: Request, control: &Control) -> Finished {
    let started = Instant::now();
    let max_seconds = request.options.limits.max_seconds;
    let (stop, (sender, receiver)) = (Stop::default(), mpsc::sync_channel(1));
    let work = {
        let (stop, control) = (stop.clone(), control.clone());
        move || run::run(request, &stop, &control, |finished| drop(sender.send(finished)))
    };
    let thread = thread::Builder::new().name("simulation".into()).stack_size(engine::THREAD_STACK);
    thread.spawn(work).map_err(SimulateError::internal)?;
    loop {
        match receiver.recv_timeout(WATCH_INTERVAL) {
            Ok(finished) => return finished,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(SimulateError::internal("the simulation stopped without a result"));
            }
            Err(RecvTimeoutError::Timeout) if control.is_cancelled() => {
                stop.set(StopReason::Limit(Limit::Cancelled));
            }
            Err(RecvTimeoutError::Timeout) if started.elapsed().as_secs_f64() > max_seconds => {
                stop.set(StopReason::Limit(Limit::Seconds));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
