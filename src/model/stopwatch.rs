//! Tells how long a run or a search has worked, however busy the machine is.

use std::time::{Duration, Instant};

use crate::engine::Usage;

pub struct Stopwatch {
    started: Instant,
    cpu_time_before: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started: Instant::now(), cpu_time_before: Usage::now().cpu_time }
    }

    /// The process may have other threads at work, but one thread cannot outrun the real clock.
    pub fn cpu_time(&self) -> Duration {
        (Usage::now().cpu_time - self.cpu_time_before).min(self.real_time())
    }

    pub(super) fn real_time(&self) -> Duration {
        self.started.elapsed()
    }
}
