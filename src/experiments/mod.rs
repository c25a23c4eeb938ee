//! All that is learned by running the model again: races, other runtimes, variables, and what a
//! recording may leave out.
//!
//! [`Run::experiments`] is the one way in, and a run may have none. Each call can take as long as
//! the program does, so none belongs on the UI thread.

mod audit;
mod challenge;
mod compare;
mod findings;
mod private;
mod races;
mod reads;
mod run;
mod verify;

pub use audit::Audited;
pub use compare::{Column, Comparison, Variant, Verdict};
pub use findings::{AllFindings, Gaps};
pub use private::LEFT_OUT;
pub use races::Bounds;
pub use reads::paths_read;
pub use run::{Run, Unavailable};
pub use verify::{RealEnding, RealRun, Version, verdict_on};

use std::sync::Arc;

use crate::control::Control;
use crate::explain::Races;
use crate::lang::Lang;
use crate::model;
use crate::options::Options;
use crate::runtime::SimulateError;
use crate::snippet::Snippet;
use crate::trace::{Choice, Inspection, Page, Repeat, StepId, Trace};

/// A program that the model is known to run as its trace says.
#[derive(Clone, Copy)]
pub struct Experiments<'a> {
    snippet: &'a Snippet,
    options: &'a Options,
    /// As the model made it. For a recording, this is its twin with the same steps.
    trace: &'a Arc<Trace>,
    repeat: &'a Repeat,
    /// Whether the run was followed to its own end.
    is_whole: bool,
    control: &'a Control,
}

impl Experiments<'_> {
    /// The variables and the page at a step.
    pub fn inspect(&self, step: StepId) -> Inspection {
        model::inspect(self.snippet, self.options, self.trace, step, self.control)
    }

    /// The page at each of these steps, from one run.
    pub fn pages(&self, first: StepId, last: StepId) -> Vec<Arc<Page>> {
        model::pages(self.snippet, self.options, self.trace, (first, last), self.control)
    }

    /// Whether a search for races has anything to vary.
    pub fn can_vary(&self) -> bool {
        self.is_whole && (!self.repeat.choices.is_empty() || races::uses_random(self.trace))
    }

    /// Where the run could have gone another way.
    pub fn choices(&self) -> &[Choice] {
        &self.repeat.choices
    }

    /// Every output that the program can give. `progress` sees what has been found after each run.
    pub fn races(
        &self,
        bounds: &Bounds,
        progress: impl FnMut(&Races),
    ) -> Result<Races, SimulateError> {
        races::search(self.snippet, &self.same_date(), self.trace, bounds, self.control, progress)
    }

    /// This run beside the likeliest on every other runtime that can run the program.
    pub fn compare(&self, lang: Lang) -> Comparison {
        compare::compare(self, lang)
    }

    /// The same program on the same date, with other options.
    pub fn vary(&self, change: impl FnOnce(&mut Options)) -> Result<Run, SimulateError> {
        let mut options = self.same_date();
        change(&mut options);
        Run::simulate(self.snippet.clone(), options, self.control)
    }

    /// Otherwise a program that prints the date would differ from itself.
    fn same_date(&self) -> Options {
        Options { epoch_ms: Some(self.repeat.inputs.epoch_ms), ..self.options.clone() }
    }
}
