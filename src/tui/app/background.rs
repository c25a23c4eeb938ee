//! What runs off the UI thread: simulating, looking at variables, searching, and answering.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::insides::Inspector;
use super::questions::Choice;
use super::races::RaceSearch;
use super::{App, Overlay, Request};
use crate::explain::grouped;
use crate::options::Options;
use crate::runtime::{self, Control, SimulateError};
use crate::snippet::{Snippet, samples};
use crate::tr;
use crate::trace::{EndReason, Event, JobId, JobKind, Limit, StepId, Time};
use crate::tui::landmarks::Direction;
use crate::tui::listing::Listing;
use crate::tui::moves::{self, Breakpoint, Move, Stride};
use crate::tui::run::{Extent, Run};
use crate::tui::sheet::Sheet;
use crate::tui::task::{Task, Waker};

/// The steps that are simulated before the first is shown.
const FIRST_BUDGET: u32 = 20_000;
const BUDGET_GROWTH: u32 = 16;
/// Work that ends this soon is waited for, so that its progress does not flash by.
const GRACE: Duration = Duration::from_millis(15);
const PROGRESS_BEAT: Duration = Duration::from_millis(100);

pub struct Background {
    pub waker: Waker,
    /// Moves that wait for the simulation.
    pub moves: Vec<Move>,
    pub races: RaceSearch,
    simulation: Option<Simulation>,
    pub inspector: Inspector,
    errand: Option<(String, Task<Outcome>)>,
    progress_shown: Instant,
    has_new_work: bool,
}

struct Simulation {
    task: Task<Result<Run, SimulateError>>,
    budget: u32,
    arrival: Arrival,
    began: Instant,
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

/// What an errand comes back with.
pub enum Outcome {
    Match { step: Option<StepId>, wrapped: bool },
    Sheet(Sheet<Choice>),
    Failure(String),
}

impl Background {
    pub fn new(waker: Waker) -> Self {
        Self {
            waker,
            moves: Vec::new(),
            races: RaceSearch::default(),
            simulation: None,
            inspector: Inspector::default(),
            errand: None,
            progress_shown: Instant::now(),
            has_new_work: false,
        }
    }
}

impl App {
    /// Takes in what time has brought. Returns whether there is anything new to draw.
    pub fn tick(&mut self) -> bool {
        let changed = self.reload_if_saved()
            | self.collect(Duration::ZERO)
            | self.play()
            | self.save_if_idle();
        let is_due = self.background.progress_shown.elapsed() >= PROGRESS_BEAT;
        if is_due && self.progress().is_some() {
            self.background.progress_shown = Instant::now();
            return true;
        }
        changed
    }

    /// Gives work that has just been started a moment to finish. Returns whether it has.
    pub fn linger(&mut self) -> bool {
        if !std::mem::take(&mut self.background.has_new_work) {
            return false;
        }
        // The first frame needs the course, and this thread has nothing else to do.
        samples::of(&self.run.snippet);
        self.collect_simulation(GRACE) | self.collect_errand(GRACE)
    }

    /// How long the app may sleep before its next [`Self::tick`].
    pub fn patience(&self) -> Option<Duration> {
        let playing = self.playing.map(|due| due.saturating_duration_since(Instant::now()));
        let progress = self.progress().map(|_| PROGRESS_BEAT);
        [playing, progress, self.watch_interval(), self.background.inspector.patience()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Waits for all the work that is under way. Returns whether there was any.
    pub fn settle(&mut self) -> bool {
        let mut waited = false;
        self.hurry_inspection();
        while self.collect(Duration::from_secs(u32::MAX.into())) {
            waited = true;
        }
        waited
    }

    /// Starts the work that only adds detail. It is called after a frame, so that it delays none.
    pub fn look_closer(&mut self) {
        self.look_inside();
        self.look_for_races();
    }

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

    pub(super) fn start_search(&mut self, direction: Direction) {
        let (run, text, lang, from) = (self.run.clone(), self.search.clone(), self.lang, self.step);
        self.start_errand(tr!(lang, "Searching…", "正在搜索…"), move |control| {
            let search = |from| moves::search(&run, (&text, lang), (from, direction), control);
            let other_end =
                if direction == Direction::Back { run.trace.last_step() } else { StepId::FIRST };
            match search(from) {
                Some(step) => Outcome::Match { step: Some(step), wrapped: false },
                None => Outcome::Match { step: search(other_end), wrapped: true },
            }
        });
    }

    pub(super) fn start_errand(
        &mut self,
        label: String,
        work: impl FnOnce(&Control) -> Outcome + Send + 'static,
    ) {
        self.background.errand = Some((label, Task::spawn(&self.background.waker, work)));
        self.background.has_new_work = true;
    }

    pub(super) fn is_simulating(&self) -> bool {
        self.background.simulation.is_some()
    }

    /// What the user is waiting for, if anything.
    pub(super) fn progress(&self) -> Option<String> {
        let Some(simulation) = &self.background.simulation else {
            let errand = self.background.errand.as_ref().map(|errand| errand.0.clone());
            return errand.or_else(|| self.race_progress());
        };
        let steps = grouped(simulation.task.control.steps());
        let seconds = simulation.began.elapsed().as_secs_f32();
        Some(tr!(
            self.lang,
            "Simulating… {steps} steps, {seconds:.1} s",
            "正在模拟…已有 {steps} 步，{seconds:.1} 秒"
        ))
    }

    /// Stops what the user is waiting for. A simulation still hands in what it has.
    pub(super) fn stop_background(&mut self) -> bool {
        match &self.background.simulation {
            Some(simulation) => simulation.task.control.cancel(),
            None => return self.background.errand.take().is_some() || self.stop_race_search(),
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
        let known =
            if self.run.extent == Extent::Nothing { Vec::new() } else { self.run.listings.clone() };
        let lang = self.lang;
        let task = Task::spawn(&self.background.waker, move |control| {
            let run = simulate(snippet, options, (budget, &known), control)?;
            run.remarks(lang);
            Ok(run)
        });
        self.background.simulation =
            Some(Simulation { task, budget, arrival, began: Instant::now() });
        self.background.has_new_work = true;
    }

    fn collect(&mut self, patience: Duration) -> bool {
        self.collect_insides(patience)
            | self.collect_simulation(patience)
            | self.collect_errand(patience)
            | self.collect_races(patience)
    }

    fn collect_simulation(&mut self, patience: Duration) -> bool {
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

    fn collect_errand(&mut self, patience: Duration) -> bool {
        let errand = self.background.errand.as_ref();
        let Some(outcome) = errand.and_then(|errand| errand.1.wait(patience)) else { return false };
        self.background.errand = None;
        let (lang, text) = (self.lang, crate::explain::excerpt(&self.search, 40));
        match outcome {
            Outcome::Match { step: Some(step), wrapped } => {
                self.show(step);
                if wrapped {
                    self.say(
                        lang.pick("The search went round to the other end.", "搜索已绕回另一端。"),
                    );
                }
            }
            Outcome::Match { step: None, .. } => self.complain(match self.run.extent {
                Extent::Whole => {
                    tr!(lang, "No step matches \"{text}\".", "没有哪一步匹配“{text}”。")
                }
                _ => tr!(
                    lang,
                    "No step so far matches \"{text}\". G simulates the rest.",
                    "目前还没有哪一步匹配“{text}”。按 G 模拟剩余部分。"
                ),
            }),
            Outcome::Sheet(sheet) => self.overlay = Some(Overlay::Sheet(sheet)),
            Outcome::Failure(cause) => self.complain(cause),
        }
        true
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
            Arrival::Moment(Some(moment)) => {
                StepId::new(trace.moments.partition_point(|&at| at < moment))
            }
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
    let is_known = known.iter().any(|listing| listing.text == snippet.text);
    let (trace, listing) = thread::scope(|scope| {
        let colour = || Arc::new(Listing::coloured(snippet.text.clone(), snippet.language));
        let listing = (!is_known).then(|| scope.spawn(colour));
        let trace = runtime::simulate_with(&snippet, &within_budget, control);
        (trace, listing.and_then(|listing| listing.join().ok()))
    });
    let (trace, known) = (trace?, [known, listing.as_slice()].concat());
    let is_cut =
        budget < options.limits.max_steps && trace.ending.reason == EndReason::Limit(Limit::Steps);
    let run = Run::reusing(&known, snippet, options, Arc::new(trace));
    Ok(run.covering(if is_cut { Extent::Beginning } else { Extent::Whole }))
}
