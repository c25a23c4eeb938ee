//! A finished run, and whether the model can repeat it.

use std::sync::{Arc, OnceLock};

use super::Experiments;
use crate::control::Control;
use crate::lang::Lang;
use crate::model;
use crate::options::Options;
use crate::runtime::SimulateError;
use crate::snippet::Snippet;
use crate::tr;
use crate::trace::{EndReason, Step, Trace};

/// A trace, with what it is a run of. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Run {
    pub snippet: Snippet,
    pub options: Options,
    pub trace: Arc<Trace>,
    /// For a stored trace, the model's own run of it, once that has been tried.
    twin: Arc<OnceLock<Result<Arc<Trace>, Unavailable>>>,
}

/// Why a run has no [`Experiments`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the run cannot be repeated")]
pub enum Unavailable {
    /// The model takes other steps than the recording holds.
    ModelDiffers,
    /// Finding out was cancelled, and may be tried again.
    Cancelled,
}

impl Run {
    pub fn new(snippet: Snippet, options: Options, trace: impl Into<Arc<Trace>>) -> Self {
        Self { snippet, options, trace: trace.into(), twin: Arc::default() }
    }

    pub fn simulate(
        snippet: Snippet,
        options: Options,
        control: &Control,
    ) -> Result<Self, SimulateError> {
        let trace = model::simulate_with(&snippet, &options, control)?;
        Ok(Self::new(snippet, options, trace))
    }

    /// For a stored trace, the first call runs the program, to see whether it takes the same steps.
    pub fn experiments<'a>(&'a self, control: &'a Control) -> Result<Experiments<'a>, Unavailable> {
        let trace = if self.trace.repeat.is_some() { &self.trace } else { self.twin(control)? };
        let repeat = trace.repeat.as_ref().ok_or(Unavailable::ModelDiffers)?;
        Ok(Experiments { snippet: &self.snippet, options: &self.options, trace, repeat, control })
    }

    /// Why there are no experiments, if that is known already. This never waits.
    pub fn unavailable(&self) -> Option<Unavailable> {
        self.twin.get()?.as_ref().err().copied()
    }

    fn twin(&self, control: &Control) -> Result<&Arc<Trace>, Unavailable> {
        let twin = match self.twin.get() {
            Some(known) => known,
            None => {
                let again = model::simulate_with(&self.snippet, &self.options, control).ok();
                if control.is_cancelled() {
                    return Err(Unavailable::Cancelled);
                }
                let same = again.filter(|again| has_same_steps(&self.trace, again));
                self.twin.get_or_init(|| same.map(Arc::new).ok_or(Unavailable::ModelDiffers))
            }
        };
        twin.as_ref().map_err(|&reason| reason)
    }
}

impl Unavailable {
    /// Says why `what`, such as "Variables", cannot be had.
    pub fn explain(self, what: &str, lang: Lang) -> String {
        let reason = match self {
            Self::ModelDiffers => lang.pick(
                "this version does not run the program as it was recorded",
                "当前版本运行这段程序的过程与录制时不同",
            ),
            Self::Cancelled => lang.pick("the run was cancelled", "运行已取消"),
        };
        tr!(lang, "{what}: not available, since {reason}.", "{what}不可用：{reason}。")
    }
}

/// Whether two runs take the same steps at the same times, and print the same.
pub(super) fn has_same_steps(one: &Trace, other: &Trace) -> bool {
    let what = |trace: &Trace, step: &Step| {
        (step.event, step.at.map(|at| (trace[at].file, trace[at].span)), step.time, step.phase)
    };
    let steps = |trace| all_but_the_end(trace).iter().map(move |step| what(trace, step));
    // Which limit stopped a run may differ: a repeat is stopped by its number of steps.
    let ends_alike = one.ending.reason == other.ending.reason
        || [one, other].iter().all(|it| matches!(it.ending.reason, EndReason::Limit(_)));
    ends_alike && steps(one).eq(steps(other)) && one.writes().eq(other.writes())
}

fn all_but_the_end(trace: &Trace) -> &[Step] {
    &trace.steps[..trace.steps.len() - 1]
}
