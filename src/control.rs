//! Following and cancelling work that another thread does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Lets another thread follow and cancel the runs that it is passed to.
#[derive(Clone, Debug, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    pub(crate) steps: Arc<AtomicUsize>,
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
