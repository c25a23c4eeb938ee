//! Every output that a program can really give.
//!
//! A run is the likeliest one plus some delays (a [`Schedule`]). The search starts with none, and
//! tries the cheapest first. From each run that shows a new order, it branches on the delays that
//! could change the order again.

mod branches;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::control::Control;
use crate::explain::{DEFAULT_JITTER, Outcome, Races};
use crate::model;
use crate::options::{Limits, Options};
use crate::runtime::SimulateError;
use crate::snippet::Snippet;
use crate::trace::{EndReason, Job, Schedule, Stream, Time, Trace};

/// Each outcome keeps its trace, so the search stops when they hold this many steps in all.
const STEPS_KEPT: usize = 6_000_000;

/// Against [`Bounds::max_runs`], a long run counts once for each so many of its steps.
const STEPS_PER_RUN: usize = 500;

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The most delay that one run may take in all.
    pub jitter: Time,
    pub max_runs: usize,
    /// The real time after which no more runs start, unless `--max-seconds` is given.
    pub seconds: f64,
}

impl Bounds {
    /// For a search that only adds to an answer that someone is waiting for.
    pub fn in_passing() -> Self {
        Self { seconds: 5.0, ..Self::default() }
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self { jitter: DEFAULT_JITTER, max_runs: 5_000, seconds: Limits::DEFAULT.seconds() }
    }
}

/// `progress` sees what has been found after each run. `known` is the run that `options`
/// give, which saves the search its first if it is the likeliest.
pub(super) fn search(
    snippet: &Snippet,
    options: &Options,
    known: &Arc<Trace>,
    bounds: &Bounds,
    control: &Control,
    mut progress: impl FnMut(&Races),
) -> Result<Races, SimulateError> {
    let mut search = Search::new(snippet, options, bounds, control);
    let is_likeliest = options.model.schedule.as_ref().is_none_or(|it| *it == Schedule::default());
    match is_likeliest {
        true => search.take_in(Arc::clone(known), Schedule::default()),
        false => search.queue(Schedule::default()),
    }
    while search.run_next()? {
        progress(&search.races);
    }
    Ok(search.races)
}

/// Stops at the first output other than that of `trace`, which saves the search its first run and
/// is not among the outcomes.
pub(super) fn search_for_another(
    trace: &Trace,
    snippet: &Snippet,
    options: &Options,
    bounds: &Bounds,
    control: &Control,
) -> Result<Races, SimulateError> {
    let mut search = Search::new(snippet, options, bounds, control);
    let schedule = options.model.schedule.clone().unwrap_or_default();
    search.learn_from(trace, &trace.printed(Stream::Stdout), &schedule);
    if schedule != Schedule::default() {
        search.queue(Schedule::default());
    }
    while search.races.outcomes.is_empty() && search.run_next()? {}
    Ok(search.races)
}

struct Search<'a> {
    snippet: &'a Snippet,
    options: Options,
    bounds: &'a Bounds,
    control: &'a Control,
    started: Instant,
    untried: BTreeSet<(Time, Schedule)>,
    outputs_seen: HashSet<u64>,
    /// For each order of tasks and output, the first choice from which it has been branched.
    branched_from: HashMap<(u64, u64), usize>,
    runs_charged: usize,
    steps_kept: usize,
    races: Races,
}

impl<'a> Search<'a> {
    fn new(
        snippet: &'a Snippet,
        options: &Options,
        bounds: &'a Bounds,
        control: &'a Control,
    ) -> Self {
        Self {
            snippet,
            options: options.clone(),
            bounds,
            control,
            started: Instant::now(),
            untried: BTreeSet::new(),
            outputs_seen: HashSet::new(),
            branched_from: HashMap::new(),
            runs_charged: 0,
            steps_kept: 0,
            races: Races { complete: true, runs: 0, outcomes: Vec::new() },
        }
    }

    fn queue(&mut self, schedule: Schedule) {
        self.untried.insert((schedule.total(), schedule));
        // The dearest would never have its turn.
        if self.untried.len() > self.bounds.max_runs.max(1) {
            self.untried.pop_last();
            self.races.complete = false;
        }
    }

    /// Returns false when the search is over.
    fn run_next(&mut self) -> Result<bool, SimulateError> {
        let Some((_, schedule)) = self.untried.pop_first() else { return Ok(false) };
        if self.races.runs > 0 && self.is_spent() {
            self.races.complete = false;
            return Ok(false);
        }
        self.options.model.schedule = Some(schedule.clone());
        let trace = model::simulate_with(self.snippet, &self.options, self.control)?;
        self.take_in(trace.into(), schedule);
        Ok(true)
    }

    fn take_in(&mut self, trace: Arc<Trace>, schedule: Schedule) {
        self.races.runs += 1;
        self.runs_charged += (trace.steps.len() / STEPS_PER_RUN).max(1);
        let (stdout, exit) = (trace.printed(Stream::Stdout), trace.ending.exit_code);
        if self.learn_from(&trace, &stdout, &schedule) {
            self.steps_kept += trace.steps.len();
            self.races.outcomes.push(Outcome { stdout, exit, schedule, trace });
        }
    }

    /// Branches from a run if its order is new. Returns whether its output is.
    fn learn_from(&mut self, trace: &Trace, stdout: &str, schedule: &Schedule) -> bool {
        // Otherwise a program that prints the date would differ from itself.
        self.options.epoch_ms = trace.epoch_ms();
        if matches!(trace.ending.reason, EndReason::Limit(_)) {
            self.races.complete = false;
            self.untried.clear();
            return self.outputs_seen.is_empty();
        }
        let output = FxBuildHasher.hash_one((stdout, trace.ending.exit_code));
        if !trace.choices().is_empty() && self.opens_more((order_of(trace), output), schedule) {
            let found = branches::of(trace, schedule, self.bounds);
            self.races.complete &= found.complete;
            found.schedules.into_iter().for_each(|schedule| self.queue(schedule));
        }
        self.outputs_seen.insert(output)
    }

    /// A known order is worth another look only if this run leaves earlier choices open.
    fn opens_more(&mut self, order: (u64, u64), schedule: &Schedule) -> bool {
        let earliest = self.branched_from.entry(order).or_insert(usize::MAX);
        let opens_more = schedule.first_open() < *earliest;
        *earliest = schedule.first_open().min(*earliest);
        opens_more
    }

    fn is_spent(&self) -> bool {
        let seconds = self.options.limits.max_seconds.unwrap_or(self.bounds.seconds);
        self.runs_charged >= self.bounds.max_runs
            || self.steps_kept > STEPS_KEPT
            || self.control.is_cancelled()
            || self.started.elapsed().as_secs_f64() > seconds
    }
}

/// A digest of which tasks ran, in which order.
fn order_of(trace: &Trace) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    // A job's own number shifts with the order, but its rank among those of its place does not.
    let mut made_at = FxHashMap::default();
    let rank = |job: &Job| {
        let count = made_at.entry((job.kind, job.at)).or_insert(0_u32);
        *count += 1;
        *count
    };
    let ranks: Vec<_> = trace.jobs.iter().map(rank).collect();
    for task in branches::tasks(trace) {
        (trace[task].kind, trace[task].at, ranks[task.index()]).hash(&mut hasher);
    }
    hasher.finish()
}
