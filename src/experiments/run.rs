//! A finished run, and whether the model can repeat it.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use super::Experiments;
use crate::control::Control;
use crate::lang::Lang;
use crate::model;
use crate::options::Options;
use crate::runtime::SimulateError;
use crate::snippet::Snippet;
use crate::tr;
use crate::trace::{EndReason, Event, Inputs, Step, Time, Trace};

/// A trace, with what it is a run of. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Run {
    pub snippet: Snippet,
    pub options: Options,
    pub trace: Arc<Trace>,
    /// For a real command, each of its event loops, of which `trace` is one.
    pub loops: Arc<[Arc<Trace>]>,
    /// For a stored trace, the model's own run of it, once that has been tried.
    twin: Arc<OnceLock<Result<Arc<Trace>, Unavailable>>>,
}

/// Why a run has no [`Experiments`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the run cannot be repeated")]
pub enum Unavailable {
    /// The model takes other steps than the recording holds.
    ModelDiffers,
    /// It is a real process, which has been and gone.
    RealProcess,
    /// Finding out was cancelled, and may be tried again.
    Cancelled,
}

impl Run {
    pub fn new(snippet: Snippet, options: Options, trace: impl Into<Arc<Trace>>) -> Self {
        Self { snippet, options, trace: trace.into(), loops: Arc::default(), twin: Arc::default() }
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
        let Self { snippet, options, .. } = self;
        let is_whole = !self.trace.ending.was_stopped();
        Ok(Experiments { snippet, options, trace, repeat, is_whole, control })
    }

    /// What the run learned from outside.
    pub fn inputs(&self) -> Option<&Inputs> {
        self.trace.inputs().or(self.options.inputs.as_deref())
    }

    /// Why there are no experiments, if that is known already. This never waits.
    pub fn unavailable(&self) -> Option<Unavailable> {
        if self.trace.process().is_some() {
            return Some(Unavailable::RealProcess);
        }
        if self.trace.source.outline().is_some() {
            return Some(Unavailable::ModelDiffers);
        }
        self.twin.get()?.as_ref().err().copied()
    }

    fn twin(&self, control: &Control) -> Result<&Arc<Trace>, Unavailable> {
        if let Some(reason) = self.unavailable() {
            return Err(reason);
        }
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

/// The run of a real command has an event loop for each process and worker.
impl Run {
    /// Opens on the first loop that started in the user's code or, under a test runner, on the one
    /// that ran most of it.
    pub fn of_loops(loops: Arc<[Arc<Trace>]>) -> Option<Self> {
        let merit = |(index, trace): (usize, &Arc<Trace>)| {
            let is_started = trace.process().is_some_and(|it| it.starts_in_own_code);
            let own = if is_started { usize::MAX } else { trace.own_steps() };
            (own, Reverse(index))
        };
        let (_, Reverse(index)) = loops.iter().enumerate().map(merit).max()?;
        Self::on_loop(loops, index)
    }

    /// The same run, open on another of its [`loops`](Self::loops).
    pub fn with_loop(&self, index: usize) -> Option<Self> {
        let mut run = Self::on_loop(Arc::clone(&self.loops), index)?;
        run.snippet.path.clone_from(&self.snippet.path);
        Some(run)
    }

    /// Which of its [`loops`](Self::loops) the run is open on.
    pub fn loop_index(&self) -> Option<usize> {
        self.loops.iter().position(|trace| Arc::ptr_eq(trace, &self.trace))
    }

    fn on_loop(loops: Arc<[Arc<Trace>]>, index: usize) -> Option<Self> {
        let trace = Arc::clone(loops.get(index)?);
        let main = trace.files.first()?;
        let mut run =
            Self::new(Snippet::from_text(&main.name, &main.text), Options::default(), trace);
        run.loops = loops;
        Some(run)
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
            Self::RealProcess => lang.pick(
                "this is a real process, which cannot be run again step for step",
                "这是真实的进程，无法一步不差地重新运行",
            ),
            Self::Cancelled => lang.pick("the run was cancelled", "运行已取消"),
        };
        tr!(lang, "{what}: not available, since {reason}.", "{what}不可用：{reason}。")
    }
}

/// Whether `again` takes the steps of `trace`, and prints the same. The cost of code is an estimate
/// that a longer path can change, so the clocks need only agree as closely as a program can tell.
pub(super) fn has_same_steps(trace: &Trace, again: &Trace) -> bool {
    let place = |trace: &Trace, step: &Step| step.at.map(|at| (trace[at].file, trace[at].span));
    let is_same = |(one, other): (&Step, &Step)| {
        let is_blocked = |step: &Step| matches!(step.event, Event::Blocked(_));
        (one.event == other.event || is_blocked(one) && is_blocked(other))
            && place(trace, one) == place(again, other)
            && one.time.0.abs_diff(other.time.0) < Time::ms(1).0
    };
    // No two runs are stopped at the same step, so there the one need only begin as the other.
    let ends_alike = match trace.ending.reason {
        EndReason::Limit(_) => trace.steps.len() <= again.steps.len(),
        _ => trace.steps.len() == again.steps.len() && trace.ending.reason == again.ending.reason,
    };
    let before_the_end = &trace.steps[..trace.steps.len() - 1];
    ends_alike
        && before_the_end.iter().zip(&again.steps).all(is_same)
        && trace.writes().zip(again.writes()).all(|(one, other)| one == other)
}
