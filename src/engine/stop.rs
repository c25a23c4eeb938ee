use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use crate::trace::Limit;

/// One sticky flag that ends a run, from any thread.
///
/// The engine's interrupt alone is not enough: promise executors swallow it, and it is polled by
/// count. So every probe, every write and the job loop look at this flag too.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    reason: Arc<AtomicU8>,
    has_unwound: Arc<AtomicBool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// The program or its runtime ended the run, or a replay has arrived.
    Ended,
    Limit(Limit),
}

const REASONS: [Option<StopReason>; 6] = [
    None,
    Some(StopReason::Ended),
    Some(StopReason::Limit(Limit::Steps)),
    Some(StopReason::Limit(Limit::Seconds)),
    Some(StopReason::Limit(Limit::Memory)),
    Some(StopReason::Limit(Limit::Cancelled)),
];

impl Stop {
    /// The first reason given is the one that stands.
    pub fn set(&self, reason: StopReason) {
        let code = REASONS.iter().position(|&known| known == Some(reason)).unwrap_or(1);
        let _ = self.reason.compare_exchange(0, code as u8, Relaxed, Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.reason.load(Relaxed) != 0
    }

    pub fn reason(&self) -> Option<StopReason> {
        REASONS[usize::from(self.reason.load(Relaxed))]
    }

    /// The program's stack is empty: the stop has worked.
    pub fn set_unwound(&self) {
        self.has_unwound.store(true, Relaxed);
    }

    pub fn has_unwound(&self) -> bool {
        self.has_unwound.load(Relaxed)
    }

    /// Lets code run again, so that a stopped program can be looked at.
    pub fn clear(&self) {
        self.reason.store(0, Relaxed);
    }
}
