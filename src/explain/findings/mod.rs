//! What went wrong in a run, or is likely not what its author meant.

pub mod audited;
mod delays;
mod errors;
mod ignored;
mod kinds;
mod mistakes;
mod process;

use rustc_hash::FxHashSet;

pub use errors::add_late_handler;
pub use ignored::{drop_ignored, misspelt_kinds};
pub use kinds::FindingKind;

use super::{Narrator, printable};
use crate::tr;
use crate::trace::{PlaceId, RecordedFinding, Schedule, StepId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: FindingKind,
    pub step: StepId,
    pub at: Option<PlaceId>,
    pub message: String,
    /// The few steps that make the bug, in order. A finding of one step has none.
    pub story: Vec<Beat>,
    /// The run that the story is of, if it is another than this one.
    pub schedule: Option<Schedule>,
}

/// One step of a finding's story.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beat {
    pub step: StepId,
    pub at: Option<PlaceId>,
    /// The text within that place to point at; if it is not found there, the whole place is meant.
    pub focus: String,
    pub text: String,
}

impl Finding {
    pub fn new(kind: FindingKind, step: StepId, at: Option<PlaceId>, message: String) -> Self {
        Self { kind, step, at, message, story: Vec::new(), schedule: None }
    }

    /// A finding of the run with this schedule, for a run in which its line is at `step`.
    pub fn in_another_run(self, schedule: Schedule, step: StepId, narrator: Narrator) -> Self {
        let can = tr!(
            narrator.lang,
            "If the first response is slower (--schedule {schedule}):",
            "如果第一个响应更慢（--schedule {schedule}）："
        );
        Self { step, message: narrator.join([can, self.message]), schedule: Some(schedule), ..self }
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
    if narrator.trace.process().is_some() {
        search.blocked_loop();
        search.long_awaits();
    } else {
        search.late_timers();
    }
    search.long_streaks();
    search.endless_code();
    search.stuck_awaits();
    search.found.sort_by_key(|finding| finding.step);
    drop_ignored(narrator.trace, &mut search.found);
    search.found
}

fn as_recorded(narrator: &Narrator, finding: &RecordedFinding) -> Option<Finding> {
    let (trace, &RecordedFinding { kind, step, at, message }) = (narrator.trace, finding);
    let kind = *FindingKind::ALL.iter().find(|it| it.key() == &trace[kind])?;
    Some(Finding::new(kind, step, at, printable(&trace[message]).into_owned()))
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
            self.found.push(Finding::new(kind, step, at, message()));
        }
    }
}
