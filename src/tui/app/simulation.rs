//! Simulating in the background, a budget of steps at a time, and where to stand in the new run.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::insides::Inspector;
use super::races::RaceSearch;
use super::{App, Request};
use crate::control::Control;
use crate::model;
use crate::options::Options;
use crate::runtime::SimulateError;
use crate::snippet::Snippet;
use crate::trace::{EndReason, Event, JobId, JobKind, Limit, StepId, Time};
use crate::tui::listing::Listing;
use crate::tui::moves::{Breakpoint, Move, Stride};
use crate::tui::run::{Extent, Run};
use crate::tui::task::Task;

/// The steps that are simulated before the first is shown.
const FIRST_BUDGET: u32 = 10_000;
const BUDGET_GROWTH: u32 = 16;
/// The findings of a longer run are looked for ahead of time, so that its last frame is not slow.
const FINDINGS_AT_ONCE: usize = 500;

pub struct Simulation {
    pub task: Task<Result<Run, SimulateError>>,
    budget: u32,
    arrival: Arrival,
    pub began: Instant,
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
    /// At the click that was made at this time.
    Click(Time),
}

impl App {
    /// Shows a run that has been made already.
    pub fn adopt(&mut self, run: Arc<Run>) {
        self.arrive(run, Arrival::Start);
    }

    pub(super) fn simulate(&mut self, snippet: Snippet, options: Options, arrival: Arrival) {
        let budget = match arrival {
            Arrival::Start => FIRST_BUDGET,
            _ => FIRST_BUDGET.max(self.step.number().saturating_mul(2)),
        };
        if self.run.extent == Extent::Nothing || arrival == Arrival::Start {
            self.finish_recording_part();
            self.run = Arc::new(Run::awaited(snippet.clone(), options.clone()));
            self.step = StepId::FIRST;
            self.forget_details();
        }
        self.start_simulation(snippet, options, budget, arrival);
    }

    /// Runs the text on show again, with the same inputs.
    pub(super) fn simulate_again(&mut self, arrival: Arrival) {
        self.simulate(self.run.snippet.clone(), self.run.repeating(), arrival);
    }

    /// Simulates beyond the end of the trace, then makes the move that ran off it.
    pub(super) fn simulate_further(&mut self, movement: Move) {
        let grown = self.run.trace.last_step().number().saturating_mul(BUDGET_GROWTH);
        let budget = match movement {
            Move::By(Stride::End, _) => u32::MAX,
            Move::To(step) => grown.max(step.number().saturating_add(FIRST_BUDGET)),
            Move::By(..) => grown,
        };
        self.background.moves.push(movement);
        let suffices = |under_way: &Simulation| {
            under_way.arrival != Arrival::Further || under_way.budget >= budget
        };
        if !self.background.simulation.as_ref().is_some_and(suffices) {
            self.start_simulation(
                self.run.snippet.clone(),
                self.run.repeating(),
                budget,
                Arrival::Further,
            );
        }
    }

    pub(super) fn is_simulating(&self) -> bool {
        self.background.simulation.is_some()
    }

    pub(super) fn collect_simulation(&mut self, patience: Duration) -> bool {
        let Some(simulation) = &self.background.simulation else { return false };
        let Some(result) = simulation.task.wait(patience) else { return false };
        let arrival = simulation.arrival;
        self.background.simulation = None;
        match result {
            Ok(run)
                if arrival == Arrival::Further
                    && run.trace.steps.len() < self.run.trace.steps.len() =>
            {
                self.background.moves.clear();
            }
            Ok(run) => self.arrive(Arc::new(run), arrival),
            Err(error) if std::mem::take(&mut self.must_run) => {
                self.request = Some(Request::Fail(error.into()))
            }
            Err(error) => {
                self.background.moves.clear();
                self.show_failure(&error);
            }
        }
        true
    }

    fn start_simulation(
        &mut self,
        snippet: Snippet,
        mut options: Options,
        budget: u32,
        arrival: Arrival,
    ) {
        let line = |breakpoint: &Breakpoint| match *breakpoint {
            Breakpoint::Line(file, line) => Some((file, line)),
            _ => None,
        };
        if arrival != Arrival::Further && self.tour.is_none() {
            options.unfolded_lines = self.marks.breakpoints.iter().filter_map(line).collect();
        }
        let (known, lang) = (self.run.listings.clone(), self.lang);
        let task = Task::spawn(&self.background.waker, move |control| {
            let run = simulate(snippet, options, (budget, &known), control)?;
            if run.trace.steps.len() > FINDINGS_AT_ONCE {
                run.findings(lang);
                run.remarks(lang);
            }
            Ok(run)
        });
        self.background.simulation =
            Some(Simulation { task, budget, arrival, began: Instant::now() });
        self.background.has_new_work = true;
    }

    fn arrive(&mut self, run: Arc<Run>, arrival: Arrival) {
        let was_at_end =
            self.run.extent == Extent::Whole && self.run.trace[self.step].event == Event::End;
        let trace = &run.trace;
        let step = match arrival {
            Arrival::Start => StepId::FIRST,
            Arrival::Alike if was_at_end => run.last_step(),
            Arrival::Further | Arrival::Alike | Arrival::Moment(None) => self.step,
            Arrival::Step(step) => step,
            Arrival::Moment(Some(moment)) => trace.step_at_moment(moment).unwrap_or(self.step),
            Arrival::Click(at) => {
                let is_it = |&job: &JobId| {
                    trace[job].kind == JobKind::Input && trace.due(job).is_none_or(|due| due >= at)
                };
                trace.job_ids().find(is_it).and_then(|job| trace[job].queued).unwrap_or(self.step)
            }
        };
        let step = step.min(run.last_step());
        if arrival != Arrival::Further {
            self.finish_recording_part();
            self.forget_details();
        }
        (self.run, self.must_run) = (run, false);
        self.marks.error = None;
        if let Some(document) = &mut self.document {
            document.watch.add(self.run.neighbours());
        }
        self.show(step);
        for movement in std::mem::take(&mut self.background.moves) {
            self.go(movement);
        }
    }

    /// Drops all that was found out about a run which is being replaced.
    fn forget_details(&mut self) {
        (self.background.inspector, self.background.errand) = (Inspector::default(), None);
        (self.marks.insides, self.marks.asked_line) = (None, None);
        self.background.races = RaceSearch::default();
        self.marks.racy_steps.clear();
        self.marks.racy_lines.clear();
        self.shown.clear();
    }
}

fn simulate(
    snippet: Snippet,
    options: Options,
    (budget, known): (u32, &[Arc<Listing>]),
    control: &Control,
) -> Result<Run, SimulateError> {
    let mut within_budget = options.clone();
    within_budget.limits.max_steps = options.limits.max_steps.min(budget);
    let same = known.iter().find(|listing| listing.text == snippet.text).cloned();
    let listing =
        same.unwrap_or_else(|| Listing::plain(snippet.text.clone(), snippet.language).into());
    let trace = thread::scope(|scope| {
        if !listing.is_short() {
            scope.spawn(|| listing.colour());
        }
        model::simulate_with(&snippet, &within_budget, control)
    })?;
    let known = [known, &[listing]].concat();
    let is_cut =
        budget < options.limits.max_steps && trace.ending.reason == EndReason::Limit(Limit::Steps);
    let trace = Arc::new(trace);
    let run = thread::scope(|scope| {
        if trace.steps.len() > FIRST_BUDGET as usize {
            scope.spawn(|| trace.prepare_queues());
        }
        Run::reusing(&known, snippet, options, Arc::clone(&trace))
    });
    Ok(run.covering(if is_cut { Extent::Beginning } else { Extent::Whole }))
}
