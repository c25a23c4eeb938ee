//! Every output that a program can really give.
//!
//! A run is the likeliest one plus some delays (a [`Schedule`]). The search starts with none, and
//! tries the cheapest first. From each run that shows a new order, it branches on the delays that
//! could change the order again.

mod branches;
mod chance;
mod order;
mod responses;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::control::Control;
use crate::explain::{DEFAULT_JITTER, Outcome, Races, Results, Varied};
use crate::model::{self, Stopwatch};
use crate::options::{Limits, Options};
use crate::runtime::SimulateError;
use crate::snippet::Snippet;
use crate::trace::{EndReason, Schedule, Stream, Time, Trace};
use chance::Seeds;
pub(super) use chance::uses_random;
use order::Order;

/// Each outcome keeps its trace, so the search stops when they hold this many steps in all.
const STEPS_KEPT: usize = 6_000_000;

/// Against [`Bounds::max_runs`], a long run counts once for each so many of its steps.
const STEPS_PER_RUN: usize = 500;

/// Another pace ranks with a delay of this length.
const PACE_COST: Time = Time::ms(2);

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The most delay that one run may take in all.
    pub jitter: Time,
    pub max_runs: usize,
    /// The CPU time after which no more runs start, unless `--max-seconds` is given.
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
        false => search.queue(Time::ZERO, Schedule::default()),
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
        search.queue(Time::ZERO, Schedule::default());
    }
    while search.races.outcomes.is_empty() && search.run_next()? {}
    Ok(search.races)
}

struct Search<'a> {
    snippet: &'a Snippet,
    options: Options,
    bounds: &'a Bounds,
    control: &'a Control,
    stopwatch: Stopwatch,
    untried: BTreeSet<(Time, Schedule)>,
    outputs_seen: HashSet<u64>,
    /// For each order of tasks and output, the first choice from which it has been branched.
    branched_from: HashMap<(u64, u64), usize>,
    /// The orders of callbacks in the runs that have no delay.
    plain_orders: HashSet<u64>,
    seeds: Seeds,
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
            stopwatch: Stopwatch::start(),
            untried: BTreeSet::new(),
            outputs_seen: HashSet::new(),
            branched_from: HashMap::new(),
            plain_orders: HashSet::new(),
            seeds: Seeds::default(),
            runs_charged: 0,
            steps_kept: 0,
            races: Races {
                complete: true,
                runs: 0,
                outcomes: Vec::new(),
                varied: Varied::default(),
            },
        }
    }

    fn queue(&mut self, cost: Time, schedule: Schedule) {
        self.untried.insert((cost, schedule));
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
        let output = FxBuildHasher.hash_one((stdout, trace.ending.exit_code, Results::of(trace)));
        if *schedule == Schedule::default() {
            self.vary_whole_run(trace);
        } else if schedule.total() == Time::ZERO
            && !self.is_worth_following(trace, output, schedule)
        {
            return false;
        }
        if !trace.choices().is_empty() {
            self.branch(trace, output, schedule);
        }
        let is_new = self.outputs_seen.insert(output);
        // If the order within a crowd shows in the output, those that were left out have their own.
        self.races.complete &= !(self.races.varied.has_crowds && self.outputs_seen.len() > 1);
        is_new
    }

    fn vary_whole_run(&mut self, likeliest: &Trace) {
        let seeded = uses_random(likeliest).then(|| Schedule::with_seed(Seeds::FIRST));
        let paced: Vec<_> = chance::paces(likeliest, self.bounds.jitter).collect();
        if seeded.is_some() || !paced.is_empty() {
            self.plain_orders.insert(order::digest_of_callbacks(likeliest));
        }
        self.races.varied.pace = !paced.is_empty();
        seeded.into_iter().for_each(|schedule| self.queue(Time::ZERO, schedule));
        paced.into_iter().for_each(|schedule| self.queue(PACE_COST, schedule));
    }

    /// Another seed or pace changes the numbers that a program prints, and that alone is no race.
    fn is_worth_following(&mut self, trace: &Trace, output: u64, schedule: &Schedule) -> bool {
        let is_new = self.plain_orders.insert(order::digest_of_callbacks(trace))
            && !self.outputs_seen.contains(&output);
        if let Some(seed) = schedule.seed {
            self.races.varied.seeds += 1;
            // Each seed ranks a little lower, so that delays have their turn too.
            match self.seeds.after(seed, is_new) {
                Some(next) => self.queue(Time::micros(10) * next, Schedule::with_seed(next)),
                None => self.races.complete &= !self.seeds.were_too_few(),
            }
        }
        is_new
    }

    fn branch(&mut self, trace: &Trace, output: u64, schedule: &Schedule) {
        let order = Order::of(trace);
        self.races.varied.has_crowds |= !order.left_out.is_empty();
        self.races.varied.responses |= responses::can_cross(trace);
        if self.opens_more((order.digest(trace), output), schedule) {
            let found = branches::of(trace, &order, schedule, self.bounds);
            self.races.complete &= found.complete;
            found.schedules.into_iter().for_each(|(cost, schedule)| self.queue(cost, schedule));
        }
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
            || self.stopwatch.cpu_time().as_secs_f64() > seconds
    }
}
