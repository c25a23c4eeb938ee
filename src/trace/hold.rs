//! What is known of the stretches for which code held the thread.

use super::{StepId, TextId, Trace};

/// The details of one [`Event::Blocked`](super::Event::Blocked) step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub step: StepId,
    /// The call that took most of the time, such as `JSON.parse()`, if one did.
    pub call: Option<TextId>,
    /// The time comes from counting work, and a real run may take a third of it or three times as
    /// long. Otherwise the code waited for the clock.
    pub is_estimate: bool,
}

impl Trace {
    pub fn hold_at(&self, step: StepId) -> Option<&Hold> {
        let index = self.holds.binary_search_by_key(&step, |hold| hold.step).ok()?;
        Some(&self.holds[index])
    }

    /// Whether this step reports work whose length is an estimate.
    pub fn is_estimate(&self, step: StepId) -> bool {
        self.hold_at(step).is_some_and(|hold| hold.is_estimate)
    }
}
