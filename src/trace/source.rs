//! Where a trace comes from, which decides how much can be said about it.

use super::{PlaceId, Process, StepId, TextId};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Source {
    /// Our own model of a runtime, now or when it was recorded.
    #[default]
    Model,
    /// The steps that a recording in format 1 lists, where the model no longer takes them.
    Outline(Outline),
    /// One loop of a real Node.
    Process(Process),
}

/// Such a recording has words where a trace has causes, so its own words are shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// One for each step.
    pub sentences: Vec<TextId>,
    /// One for each job.
    pub labels: Vec<TextId>,
    pub findings: Vec<RecordedFinding>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RecordedFinding {
    /// Its name in JSON.
    pub kind: TextId,
    pub step: StepId,
    pub at: Option<PlaceId>,
    pub message: TextId,
}

impl Source {
    pub fn outline(&self) -> Option<&Outline> {
        if let Self::Outline(outline) = self { Some(outline) } else { None }
    }
}
