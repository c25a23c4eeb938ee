//! Proves that one step comes before another in every run, whatever the timing.
//!
//! A *turn* is a task with all the ticks and microtasks that follow it. Within a turn the order is
//! fixed, and an effect follows its causes. All else rests on the rules in [`node`] and [`browser`]
//! on which of two tasks goes first, and those ask in turn which was set first.

mod browser;
mod node;
mod timers;
mod turns;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lineage::{self, OtherInputs, cause, is_task, owner, registration, settling};
use crate::trace::{JobId, JobKind, Queue, Source, StepId, Trace};
pub use timers::has_known_delay;

/// How many jobs a proof may look at. Beyond that, the order counts as not proved.
const EFFORT: usize = 2_000_000;

/// A deeper question is put off, and answered from the top, so that the stack stays small.
const DEEPEST: usize = 48;

/// What a proof may rest on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grounds {
    /// What a standard, or Node's documentation, promises.
    Promised,
    /// Also what this runtime always does, though nothing says that it must.
    Habits,
}

pub fn proves(trace: &Trace, grounds: Grounds, [first, second]: [StepId; 2]) -> bool {
    let mut prover = Prover::new(trace, grounds);
    let mut open = vec![Claim { first, second, gap: Gap::Any }];
    let mut holds = false;
    while let Some(&claim) = open.last() {
        holds = prover.holds(claim);
        match prover.put_off.take() {
            Some(deeper) => open.push(deeper),
            None => _ = open.pop(),
        }
    }
    holds
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Claim {
    first: StepId,
    second: StepId,
    gap: Gap,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gap {
    /// The first is in the second's turn, before or after it, or in an earlier turn.
    NoLaterTurn,
    /// The first comes first.
    Any,
    /// The first's whole turn is over before the second.
    WholeTurn,
}

struct Prover<'t> {
    trace: &'t Trace,
    grounds: Grounds,
    /// Only the model sees how promises depend on each other.
    sees_promises: bool,
    turns: turns::Turns,
    timers: timers::Lists,
    known: FxHashMap<Claim, bool>,
    put_off: Option<Claim>,
    depth: usize,
    effort: usize,
}

impl<'t> Prover<'t> {
    fn new(trace: &'t Trace, grounds: Grounds) -> Self {
        Self {
            trace,
            grounds,
            sees_promises: trace.source == Source::Model,
            turns: Default::default(),
            timers: Default::default(),
            known: FxHashMap::default(),
            put_off: None,
            depth: 0,
            effort: 0,
        }
    }

    fn precedes(&mut self, first: StepId, second: StepId) -> bool {
        first <= second && self.holds(Claim { first, second, gap: Gap::Any })
    }

    fn is_set_before(&mut self, first: JobId, second: JobId) -> bool {
        let steps = registration(self.trace, first).zip(registration(self.trace, second));
        steps.is_some_and(|(first, second)| self.precedes(first, second))
    }

    /// Whether `first` has been set by the end of the turn that sets `second`.
    fn is_set_in_time(&mut self, first: JobId, second: JobId) -> bool {
        let steps = registration(self.trace, first).zip(registration(self.trace, second));
        steps.is_some_and(|(first, second)| {
            self.holds(Claim { first, second, gap: Gap::NoLaterTurn })
        })
    }

    fn holds(&mut self, claim: Claim) -> bool {
        if let Some(&known) = self.known.get(&claim) {
            return known;
        }
        if self.depth == DEEPEST {
            self.put_off.get_or_insert(claim);
        }
        if !self.may_go_on() {
            return false;
        }
        // A claim is no ground for itself.
        self.known.insert(claim, false);
        self.depth += 1;
        let holds = self.weigh(claim).unwrap_or(false);
        self.depth -= 1;
        match self.put_off {
            Some(_) => self.known.remove(&claim),
            None => self.known.insert(claim, holds),
        };
        holds
    }

    fn may_go_on(&mut self) -> bool {
        self.effort += 1;
        self.put_off.is_none() && self.effort < EFFORT
    }

    /// Goes back from the first step to the task whose turn it is in. On the way, a job that also
    /// waited for something else could have been in that thing's turn instead.
    fn weigh(&mut self, claim: Claim) -> Option<bool> {
        let trace = self.trace;
        let own = owner(trace, claim.first)?;
        if claim.gap == Gap::Any && self.is_ordered_by_batch(claim.first, claim.second) {
            return Some(true);
        }
        if trace[claim.first].job.is_some() && self.is_behind(own, claim, false) {
            return Some(true);
        }
        for job in lineage::ancestry(trace, own) {
            if is_task(trace, job)
                || self.is_opaque(job)
                || self.may_take_turns(job)
                || cause(trace, job).is_none()
            {
                let is_own_code = trace[claim.first].job == Some(job);
                return Some(!is_own_code && self.is_behind(job, claim, true));
            }
            let loose_ends = self.loose_ends(job);
            let can_move = !loose_ends.is_empty() || trace[job].kind == JobKind::Combinator;
            if can_move && self.is_behind(job, claim, true) {
                return Some(true);
            }
            let gap = if claim.gap == Gap::Any { Gap::WholeTurn } else { claim.gap };
            let is_in_time = |first| self.holds(Claim { first, gap, ..claim });
            if !loose_ends.into_iter().all(is_in_time) || !self.may_go_on() {
                return Some(false);
            }
        }
        None
    }

    /// What a microtask needed besides its cause, and that could have come after it.
    fn loose_ends(&mut self, job: JobId) -> Vec<StepId> {
        let trace = self.trace;
        let Some(last) = cause(trace, job) else { return Vec::new() };
        let mut needs: Vec<_> =
            registration(trace, job).into_iter().chain(settling(trace, job)).collect();
        if let Some(OtherInputs::Needed(inputs)) = lineage::other_inputs(trace, job) {
            needs.extend(inputs.into_iter().filter_map(|input| cause(trace, input)));
        }
        needs.retain(|&need| trace[need].job != trace[last].job && !self.precedes(need, last));
        needs
    }

    /// Whether the claim's second step cannot come without `leader`, which runs the first step or,
    /// if `in_its_drain`, leads to it with no task between.
    fn is_behind(&mut self, leader: JobId, claim: Claim, in_its_drain: bool) -> bool {
        let chase = Chase { leader, claim, in_its_drain };
        self.leads_back(&chase, claim.second, false)
    }

    /// Searches all that a step needed. `is_past` says that the leader's turn, if it comes before
    /// this step, is over before the claim's second.
    fn leads_back(&mut self, chase: &Chase, from: StepId, is_past: bool) -> bool {
        let (trace, &Chase { leader, claim, in_its_drain }) = (self.trace, chase);
        // What the runtime does between jobs comes after the job before, but is no effect of it.
        let Some(start) = owner(trace, from) else { return false };
        let (mut open, mut seen) = (vec![(start, is_past)], FxHashSet::default());
        let mut later_tasks = Vec::new();
        while let Some((job, mut is_past)) = open.pop().filter(|_| self.may_go_on()) {
            if job == leader && (is_past || claim.gap != Gap::WholeTurn) {
                return true;
            }
            if trace[job].left <= trace[leader].left || !seen.insert((job, is_past)) {
                continue;
            }
            if is_task(trace, job) {
                let needs_drain = in_its_drain || claim.gap == Gap::WholeTurn;
                is_past = is_past || !needs_drain || self.is_drained_before(leader, job);
                if !is_past {
                    continue;
                }
                later_tasks.push(job);
            }
            // Within the leader's turn, only the order that this run had counts as fixed.
            let counts = |need: StepId| {
                is_past
                    || claim.gap != Gap::Any
                    || need >= claim.first
                    || trace[need].job == trace[claim.first].job
            };
            let was_seen =
                |step: StepId| !trace.is_inferred(job) || Some(step) != trace[job].queued;
            let set = registration(trace, job).filter(|&it| counts(it) && was_seen(it));
            let mut needs = Vec::from_iter(set);
            let may_be_sooner = self.is_opaque(job)
                || self.may_be_settled_sooner(job)
                || match lineage::other_inputs(trace, job) {
                    Some(OtherInputs::Needed(inputs)) => {
                        let starts = inputs.into_iter().filter_map(|input| trace[input].left);
                        needs.extend(starts.filter(|&it| counts(it)));
                        false
                    }
                    Some(OtherInputs::Rivals(rivals)) => !rivals.into_iter().all(|rival| {
                        self.is_queued_before(job, rival)
                            || settling(trace, rival).is_some_and(|settled| {
                                counts(settled) && self.leads_back(chase, settled, is_past)
                            })
                    }),
                    None => false,
                };
            if !may_be_sooner {
                needs.extend(settling(trace, job).filter(|&it| counts(it)));
                needs.extend(cause(trace, job));
            }
            open.extend(needs.into_iter().filter_map(|need| Some((trace[need].job?, is_past))));
        }
        // The rules of the loop come last, as they take more effort than a chain of causes.
        is_task(trace, leader) && later_tasks.into_iter().any(|task| self.goes_first(leader, task))
    }

    fn is_queued_before(&mut self, first: JobId, second: JobId) -> bool {
        let steps = cause(self.trace, first).zip(cause(self.trace, second));
        steps.is_some_and(|(first, second)| self.precedes(first, second))
    }

    /// Whether one task runs before another by a rule of the loop's.
    fn goes_first(&mut self, first: JobId, second: JobId) -> bool {
        let trace = self.trace;
        let opens_the_run = trace[first].kind == JobKind::Script
            && self.turns.first(trace) == Some(first)
            && (Some(trace[second].created) > trace[first].left
                || trace[second].queue == Queue::Input);
        opens_the_run
            || match trace.platform.runtime.is_browser() {
                true => self.goes_first_in_browser(first, second),
                false => self.goes_first_in_node(first, second),
            }
    }

    /// Whether another callback than in this run could settle the promise that a job waits for.
    fn may_be_settled_sooner(&mut self, job: JobId) -> bool {
        let trace = self.trace;
        let Some(settled) = settling(trace, job) else { return false };
        !lineage::other_settlers(trace, job).into_iter().all(|other| match trace[other].started() {
            Some(start) => self.precedes(settled, start),
            None => trace[settled]
                .job
                .is_some_and(|settler| is_task(trace, settler) && self.goes_first(settler, other)),
        })
    }

    /// Node loads a module within microtasks, but does not promise to, and Node 20 did not.
    fn may_take_turns(&self, job: JobId) -> bool {
        self.grounds == Grounds::Promised && lineage::api(self.trace, job) == "import()"
    }

    /// Whether a microtask may have waited for things that the trace does not show.
    fn is_opaque(&mut self, job: JobId) -> bool {
        let row = &self.trace[job];
        !self.sees_promises
            && row.queue == Queue::Microtask
            && (self.trace.is_inferred(job)
                || row
                    .left
                    .is_some_and(|it| self.turns.begins_between(self.trace, row.created, it)))
    }
}

/// A search for `leader` among all that the claim's second step needed.
struct Chase {
    leader: JobId,
    claim: Claim,
    in_its_drain: bool,
}
