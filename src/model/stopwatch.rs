//! Tells how long a run or a search has worked, however busy the machine is.

use std::time::{Duration, Instant};

use crate::engine::Usage;

pub struct Stopwatch {
    started: Instant,
    pub(super) before: Usage,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started: Instant::now(), before: Usage::now() }
    }

    /// The process may have other threads at work, but one thread cannot outrun the real clock.
    pub fn cpu_time(&self) -> Duration {
        (Usage::now().cpu_time - self.before.cpu_time).min(self.real_time())
    }

    pub(super) fn real_time(&self) -> Duration {
        self.started.elapsed()
    }
}
