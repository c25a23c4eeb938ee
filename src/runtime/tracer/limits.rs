//! When a run has gone on for long enough.

use std::time::Instant;

use super::Tracer;
use crate::engine::StopReason;
use crate::options::Limits;
use crate::trace::{JobId, Limit};

/// A program can only be endless by way of its queues if callbacks go on registering callbacks.
/// It looks so from this generation on.
const ENDLESS_GENERATION: u32 = 200;

/// The real clock is read only in each generation that is a multiple of this.
const GENERATIONS_PER_LOOK: u32 = 8;

/// Stops a program that looks endless sooner than `--max-seconds` would by default.
#[derive(Default)]
pub(super) struct Patience {
    /// When callbacks began to breed. What was computed before that does not count.
    since: Option<Instant>,
}

impl Tracer {
    /// The steps so far, as `--max-steps` counts them.
    pub fn step_count(&self) -> usize {
        self.trace.steps.len() + self.promises.late.len()
    }

    pub fn stop_at_step_limit(&self) {
        if self.step_count() >= self.max_steps {
            self.stop.set(StopReason::Limit(Limit::Steps));
        }
    }

    pub(super) fn stop_if_endless(&mut self, starting: JobId) {
        let Some(Patience { since }) = &mut self.patience else { return };
        let generation = self.inherited[starting.index()].generation;
        if generation == 0 || !generation.is_multiple_of(GENERATIONS_PER_LOOK) {
            return;
        }
        let seconds = since.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
        if generation >= ENDLESS_GENERATION && seconds > Limits::ENDLESS_SECONDS {
            self.stop.set(StopReason::Limit(Limit::Endless));
        }
    }
}
