//! Every output that a program can really give.
//!
//! A run is the likeliest one plus some delays (a [`Schedule`]). The search starts with none, and
//! tries the cheapest first. From each run that shows a new order, it branches on the delays that
//! could change the order again.

mod branches;
mod causes;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::{BuildHasher, Hash, Hasher};
use std::time::Instant;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::options::Options;
use crate::runtime::{self, Control, SimulateError};
use crate::schedule::Schedule;
use crate::snippet::Snippet;
use crate::trace::{EndReason, Job, Stream, Time, Trace};

/// Just under 10 ms: people space timers by 10 ms when they mean them to keep their order.
pub const DEFAULT_JITTER: Time = Time::ms(8);

/// Each outcome keeps its trace, so the search stops when they hold this many steps in all.
const STEPS_KEPT: usize = 6_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The most delay that one run may take in all.
    pub jitter: Time,
    pub max_runs: usize,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { jitter: DEFAULT_JITTER, max_runs: 5_000 }
    }
}

#[derive(Debug)]
pub struct Races {
    /// False if the search was cut short, and there may be more.
    pub complete: bool,
    pub runs: usize,
    /// The likeliest first. Never empty.
    pub outcomes: Vec<Outcome>,
}

#[derive(Debug)]
pub struct Outcome {
    pub stdout: String,
    pub exit: i32,
    /// The least delay that gives it.
    pub schedule: Schedule,
    pub trace: Trace,
}

/// Whether a search could find any run but this one. That takes no further run to tell.
pub fn may_race(trace: &Trace, bounds: &Bounds) -> bool {
    trace.choices.iter().any(|choice| choice.delay > Time::ZERO)
        || !branches::of(trace, &Schedule::default(), &Bounds { max_runs: 0, ..*bounds })
            .schedules
            .is_empty()
}

pub fn search(
    snippet: &Snippet,
    options: &Options,
    bounds: &Bounds,
    control: &Control,
) -> Result<Races, SimulateError> {
    search_with_progress(snippet, options, bounds, control, |_| ())
}

/// `progress` sees what has been found after each run. The schedule in `options` is ignored.
pub fn search_with_progress(
    snippet: &Snippet,
    options: &Options,
    bounds: &Bounds,
    control: &Control,
    mut progress: impl FnMut(&Races),
) -> Result<Races, SimulateError> {
    let (started, mut options) = (Instant::now(), options.clone());
    let mut races = Races { complete: true, runs: 0, outcomes: Vec::new() };
    let mut untried = BinaryHeap::from([Reverse((Time::ZERO, Schedule::default()))]);
    let (mut orders_seen, mut outputs_seen, mut steps_kept) = (HashSet::new(), HashSet::new(), 0);

    while let Some(Reverse((_, schedule))) = untried.pop() {
        options.model.schedule = Some(schedule.clone());
        let trace = runtime::simulate_with(snippet, &options, control)?;
        races.runs += 1;
        // Otherwise a program that prints the date would differ from itself.
        options.epoch_ms = Some(trace.inputs.epoch_ms);
        let was_stopped = matches!(trace.ending.reason, EndReason::Limit(_));
        let (stdout, exit) = (trace.printed(Stream::Stdout), trace.ending.exit_code);
        let output = FxBuildHasher.hash_one((&stdout, exit));

        if !was_stopped && orders_seen.insert((order_of(&trace), output)) {
            let found = branches::of(&trace, &schedule, bounds);
            races.complete &= found.complete;
            untried.extend(found.schedules.into_iter().map(|it| Reverse((it.total(), it))));
        }
        if (races.outcomes.is_empty() || !was_stopped) && outputs_seen.insert(output) {
            steps_kept += trace.steps.len();
            races.outcomes.push(Outcome { stdout, exit, schedule, trace });
        }
        progress(&races);

        let is_spent = races.runs >= bounds.max_runs
            || steps_kept > STEPS_KEPT
            || control.is_cancelled()
            || started.elapsed().as_secs_f64() > options.limits.max_seconds;
        if was_stopped || (is_spent && !untried.is_empty()) {
            races.complete = false;
            break;
        }
    }
    Ok(races)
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
