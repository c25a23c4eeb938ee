//! What went wrong in a run, or is likely not what its author meant.

mod delays;
mod errors;
mod mistakes;

use rustc_hash::FxHashSet;

use super::Narrator;
use super::races::Bounds;
use super::racing::{first_race_of, race_finding};
use crate::options::Options;
use crate::snippet::Snippet;
use crate::trace::{PlaceId, StepId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: FindingKind,
    pub step: StepId,
    pub at: Option<PlaceId>,
    pub message: String,
}

pub struct AllFindings {
    pub found: Vec<Finding>,
    /// The search for a race was cut short before it found one.
    pub may_miss_race: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FindingKind {
    StuckAwait,
    UnhandledRejection,
    HandledLate,
    Uncaught,
    NoListener,
    DroppedPromise,
    CalledNotPassed,
    LateTimer,
    Starvation,
    NeverReturns,
    Race,
}

impl FindingKind {
    /// The kind's name in JSON and in listings.
    pub fn key(self) -> &'static str {
        match self {
            Self::StuckAwait => "stuck-await",
            Self::UnhandledRejection => "unhandled-rejection",
            Self::HandledLate => "handled-late",
            Self::Uncaught => "uncaught-error",
            Self::NoListener => "no-listener",
            Self::DroppedPromise => "dropped-promise",
            Self::CalledNotPassed => "called-not-passed",
            Self::LateTimer => "late-timer",
            Self::Starvation => "starvation",
            Self::NeverReturns => "never-returns",
            Self::Race => "race",
        }
    }
}

/// The findings of one run in the order of their steps, one of each kind for a place at most.
/// It reads the whole trace.
pub fn findings(narrator: &Narrator) -> Vec<Finding> {
    let mut search = Search { narrator, found: Vec::new(), seen: FxHashSet::default() };
    search.errors();
    search.notes();
    search.dropped_promises();
    search.results_given_to_then();
    search.late_timers();
    search.long_streaks();
    search.endless_code();
    search.stuck_awaits();
    search.found.sort_by_key(|finding| finding.step);
    search.found
}

/// [`findings`], with what only further runs can show: a race that a search within `bounds` finds,
/// and the handler that Node did not live to see.
pub fn all_findings(
    narrator: &Narrator,
    snippet: &Snippet,
    options: &Options,
    bounds: &Bounds,
) -> AllFindings {
    let mut found = findings(narrator);
    let fatal = found.iter_mut().rfind(|finding| finding.kind == FindingKind::UnhandledRejection);
    if let (Some(fatal), Some(handler)) =
        (fatal, errors::handler_never_reached(narrator, snippet, options))
    {
        fatal.message = narrator.join([&fatal.message, &handler]);
    }
    let races = first_race_of(narrator.trace, snippet, options, bounds);
    found.extend(races.as_ref().and_then(|races| race_finding(narrator, races)));
    let may_miss_race = races.is_some_and(|races| races.outcomes.is_empty() && !races.complete);
    AllFindings { found, may_miss_race }
}

struct Search<'a> {
    narrator: &'a Narrator<'a>,
    found: Vec<Finding>,
    seen: FxHashSet<(FindingKind, Option<PlaceId>)>,
}

impl Search<'_> {
    fn add(
        &mut self,
        kind: FindingKind,
        step: StepId,
        at: Option<PlaceId>,
        message: impl FnOnce() -> String,
    ) {
        if self.seen.insert((kind, at)) {
            self.found.push(Finding { kind, step, at, message: message() });
        }
    }
}
