use super::{PlaceId, StepId, TextId};

/// A promise that was made while the user's code ran, or that a job waits for.
#[derive(Clone, Copy, Debug)]
pub struct Promise {
    /// The `then`, `new Promise` or statement that made it; for an async function's own promise,
    /// the function.
    pub at: Option<PlaceId>,
    pub created: StepId,
    pub settled: Option<StepId>,
    pub rejected: bool,
    /// What it settled with, in a few characters, where that is known.
    pub value: Option<TextId>,
    /// Who made it, as in [`Job::library`](super::Job::library).
    pub library: Option<TextId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromiseState {
    Pending,
    Fulfilled,
    Rejected,
}

impl Promise {
    pub fn pending(at: Option<PlaceId>, created: StepId) -> Self {
        Self { at, created, settled: None, rejected: false, value: None, library: None }
    }

    pub fn state_at(&self, step: StepId) -> PromiseState {
        match self.settled {
            Some(settled) if settled <= step && self.rejected => PromiseState::Rejected,
            Some(settled) if settled <= step => PromiseState::Fulfilled,
            _ => PromiseState::Pending,
        }
    }
}
