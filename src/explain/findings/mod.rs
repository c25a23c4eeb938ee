//! What went wrong in a run, or is likely not what its author meant.

mod delays;
mod errors;
mod mistakes;

use rustc_hash::FxHashSet;

pub use errors::add_late_handler;

use super::{Narrator, printable};
use crate::trace::{PlaceId, RecordedFinding, StepId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: FindingKind,
    pub step: StepId,
    pub at: Option<PlaceId>,
    pub message: String,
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
    pub const ALL: [Self; 11] = [
        Self::StuckAwait,
        Self::UnhandledRejection,
        Self::HandledLate,
        Self::Uncaught,
        Self::NoListener,
        Self::DroppedPromise,
        Self::CalledNotPassed,
        Self::LateTimer,
        Self::Starvation,
        Self::NeverReturns,
        Self::Race,
    ];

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
    if let Some(outline) = narrator.trace.source.outline() {
        return outline.findings.iter().filter_map(|it| as_recorded(narrator, it)).collect();
    }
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

fn as_recorded(narrator: &Narrator, finding: &RecordedFinding) -> Option<Finding> {
    let (trace, &RecordedFinding { kind, step, at, message }) = (narrator.trace, finding);
    let kind = FindingKind::ALL.into_iter().find(|it| it.key() == &trace[kind])?;
    Some(Finding { kind, step, at, message: printable(&trace[message]).into_owned() })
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
