//! Simulating in the background, a budget of steps at a time, and where to stand in the new run.

use std::sync::Arc;
use std::thread;

use crate::control::Control;
use crate::experiments::{Run, Unavailable};
use crate::explain::grouped;
use crate::lang::Lang;
use crate::options::Options;
use crate::runtime::SimulateError;
use crate::snippet::Snippet;
use crate::tr;
use crate::trace::{EndReason, JobId, JobKind, Limit, StepId, Time};
use crate::tui::keys::Action;
use crate::tui::task::{Patience, Task, Waker};
use crate::view::cursor::Cursor;
use crate::view::index::{Extent, IndexedRun};
use crate::view::listing::Listing;
use crate::view::moves::{Move, Stride};

/// The steps that are simulated before the first is shown.
const FIRST_BUDGET: u32 = 10_000;
const BUDGET_GROWTH: u32 = 16;
/// The findings of a longer run are looked for ahead of time, so that its last frame is not slow.
const FINDINGS_AT_ONCE: usize = 500;

pub struct Simulator {
    waker: Waker,
    under_way: Option<Simulation>,
    errands: Vec<Errand>,
}

/// What waits for the simulation.
#[derive(Clone, Copy)]
pub enum Errand {
    Go(Move),
    /// A question on the whole run.
    Ask(Action),
}

struct Simulation {
    task: Task<Result<IndexedRun, Failure>>,
    budget: u32,
    arrival: Arrival,
}

/// What is to be simulated.
pub struct Order {
    pub snippet: Snippet,
    pub options: Options,
    pub arrival: Arrival,
    /// A run from elsewhere that this one varies, and what to call the variation if the model
    /// turns out not to repeat that run.
    pub varies: Option<(Run, &'static str)>,
}

pub enum Failure {
    Simulation(SimulateError),
    Unavailable(Unavailable, &'static str),
}

/// Where to stand once a new run is ready.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    Start,
    /// It is the same run, only longer.
    Further,
    /// At the same step number, or at the end if that is where the user stood.
    Alike,
    Step(StepId),
    /// At the same point of a run that is folded differently.
    Moment(Option<u32>),
    /// At the outside event that comes at this time.
    Input(Time),
}

impl Simulator {
    pub fn new(waker: Waker) -> Self {
        Self { waker, under_way: None, errands: Vec::new() }
    }

    /// Simulates well past `step`. What it can of the run on show, it takes over.
    pub fn start(&mut self, order: Order, (shown, step): (&IndexedRun, StepId), lang: Lang) {
        self.spawn(order, FIRST_BUDGET.max(step.number().saturating_mul(2)), shown, lang);
    }

    /// Simulates beyond the end of the trace, for an errand that needs more of it.
    pub fn extend(&mut self, run: &IndexedRun, errand: Errand, lang: Lang) {
        let grown = run.trace.last_step().number().saturating_mul(BUDGET_GROWTH);
        let budget = match errand {
            Errand::Ask(_) | Errand::Go(Move::By(Stride::End, _)) => u32::MAX,
            Errand::Go(Move::To(step)) => grown.max(step.number().saturating_add(FIRST_BUDGET)),
            Errand::Go(Move::By(..)) => grown,
        };
        self.errands.push(errand);
        let suffices = |it: &Simulation| it.arrival != Arrival::Further || it.budget >= budget;
        if !self.under_way.as_ref().is_some_and(suffices) {
            let (snippet, options) = (run.snippet.clone(), run.repeating());
            let order = Order { snippet, options, arrival: Arrival::Further, varies: None };
            self.spawn(order, budget, run, lang);
        }
    }

    /// Keeps a move for the run that is coming, if one is.
    pub fn defer(&mut self, movement: Move) {
        self.errands.extend(self.under_way.is_some().then_some(Errand::Go(movement)));
    }

    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.errands)
    }

    pub fn collect(
        &mut self,
        patience: Patience,
    ) -> Option<(Result<IndexedRun, Failure>, Arrival)> {
        let result = self.under_way.as_ref()?.task.wait(patience)?;
        Some((result, self.under_way.take()?.arrival))
    }

    pub fn progress(&self, lang: Lang) -> Option<String> {
        let task = &self.under_way.as_ref()?.task;
        let (steps, seconds) = (grouped(task.control.steps()), task.began.elapsed().as_secs_f32());
        Some(tr!(
            lang,
            "Simulating… {steps} steps, {seconds:.1} s",
            "正在模拟…已有 {steps} 步，{seconds:.1} 秒"
        ))
    }

    /// Returns whether there was anything to stop. It still hands in what it has.
    pub fn stop(&mut self) -> bool {
        self.under_way.as_ref().map(|simulation| simulation.task.control.cancel()).is_some()
    }

    fn spawn(&mut self, order: Order, budget: u32, shown: &IndexedRun, lang: Lang) {
        let (Order { snippet, options, arrival, varies }, known) = (order, shown.listings.clone());
        let task = Task::spawn(&self.waker, move |control| {
            if let Some((original, what)) = varies {
                original.experiments(control).map_err(|why| Failure::Unavailable(why, what))?;
            }
            let run = simulate(snippet, options, (budget, &known), control);
            let run = run.map_err(Failure::Simulation)?;
            if run.trace.steps.len() > FINDINGS_AT_ONCE {
                run.findings(lang);
                run.remarks(lang);
            }
            Ok(run)
        });
        self.under_way = Some(Simulation { task, budget, arrival });
    }
}

impl Arrival {
    /// The step of the `new` run for someone who stood at `cursor` in the `old` one.
    pub fn step(self, new: &IndexedRun, (old, cursor): (&IndexedRun, &Cursor)) -> StepId {
        let trace = &new.trace;
        let step = match self {
            Self::Start => Some(StepId::FIRST),
            Self::Alike if cursor.is_at_end(old) => Some(new.last_step()),
            Self::Further | Self::Alike => None,
            Self::Step(step) => Some(step),
            Self::Moment(moment) => moment.and_then(|moment| trace.step_at_moment(moment)),
            Self::Input(at) => {
                let inputs = trace.job_ids().filter(|&job| trace[job].kind == JobKind::Input);
                let off_by =
                    |&job: &JobId| trace.due(job).map_or(u64::MAX, |due| due.0.abs_diff(at.0));
                inputs.min_by_key(off_by).and_then(|job| trace[job].queued)
            }
        };
        step.unwrap_or(cursor.step).min(new.last_step())
    }
}

fn simulate(
    snippet: Snippet,
    mut options: Options,
    (budget, known): (u32, &[Arc<Listing>]),
    control: &Control,
) -> Result<IndexedRun, SimulateError> {
    let limits = options.limits;
    options.limits.max_steps = limits.max_steps.min(budget);
    let same = known.iter().find(|listing| listing.text == snippet.text).cloned();
    let listing =
        same.unwrap_or_else(|| Listing::plain(snippet.text.clone(), snippet.language).into());
    let mut run = thread::scope(|scope| {
        if !listing.is_short() {
            scope.spawn(|| listing.colour());
        }
        Run::simulate(snippet, options, control)
    })?;
    run.options.limits = limits;
    let (known, trace) = ([known, &[listing]].concat(), run.trace.clone());
    let is_cut = budget < limits.max_steps && trace.ending.reason == EndReason::Limit(Limit::Steps);
    let run = thread::scope(|scope| {
        if trace.steps.len() > FIRST_BUDGET as usize {
            scope.spawn(|| trace.prepare_queues());
        }
        IndexedRun::reusing(&known, run)
    });
    Ok(run.covering(if is_cut { Extent::Beginning } else { Extent::Whole }))
}
