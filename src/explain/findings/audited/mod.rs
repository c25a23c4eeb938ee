//! The findings that take an audited run, one file a kind.

mod check_then_act;
mod hung_request;
mod late_event_use;
mod lingering_timer;
mod lost_context;
mod lost_update;
mod missing_await;
mod missing_return;
mod never_painted;
mod overlapping_writes;
mod stale_response;
mod stalled_stream;

use rustc_hash::FxHashSet;

pub use stale_response::Crossing;

use super::{Beat, Finding, FindingKind};
use crate::explain::flow::{Flow, Guards};
use crate::explain::text::capitalized;
use crate::lang::Lang;
use crate::trace::audit::Pretence;
use crate::trace::{JobKind, PlaceId, PromiseId};

pub struct Reviewed {
    pub found: Vec<Finding>,
    /// The responses that would be stale if they were slower.
    pub crossings: Vec<Crossing>,
}

/// `would_stop` runs the program again, to say whether a test would have gone the other way.
pub fn review(flow: &Flow, would_stop: &mut dyn FnMut(&Pretence) -> bool) -> Reviewed {
    let mut review = Review::of(flow);
    review.checks_then_acts(would_stop);
    review.lost_updates();
    let crossings = review.stale_responses();
    review.hung_requests();
    review.stalled_streams();
    review.lingering_timers();
    review.lost_contexts();
    review.late_event_uses();
    review.overlapping_writes();
    review.missing_awaits();
    review.missing_returns();
    review.unpainted_changes();
    Reviewed { found: review.found, crossings }
}

/// For a run in which a [`Crossing`] has been brought about.
pub fn stale_responses(flow: &Flow) -> Vec<Finding> {
    let mut review = Review::of(flow);
    review.stale_responses();
    review.found
}

struct Review<'a> {
    flow: &'a Flow<'a>,
    lang: Lang,
    guards: Guards,
    /// The promises that anything ever waited for.
    awaited: FxHashSet<PromiseId>,
    found: Vec<Finding>,
    seen: FxHashSet<(FindingKind, Option<PlaceId>)>,
}

impl<'a> Review<'a> {
    fn of(flow: &'a Flow<'a>) -> Self {
        let waiting = flow.trace.jobs.iter().filter(|job| job.kind != JobKind::Adopt);
        Self {
            flow,
            lang: flow.narrator.lang,
            guards: Guards::of(flow),
            awaited: waiting.filter_map(|job| job.promise).collect(),
            found: Vec::new(),
            seen: FxHashSet::default(),
        }
    }

    fn has(&self, kind: FindingKind, at: PlaceId) -> bool {
        self.seen.contains(&(kind, Some(at)))
    }

    /// The story must be in order. Its last step is the finding's own.
    fn add(
        &mut self,
        kind: FindingKind,
        at: Option<PlaceId>,
        message: String,
        mut story: Vec<Beat>,
    ) {
        let Some(step) = story.last().map(|beat| beat.step) else { return };
        if self.seen.insert((kind, at)) {
            story.iter_mut().for_each(|beat| beat.text = tidy(&beat.text));
            let message = tidy(&message);
            let starts_with_name = message.split(' ').next().is_some_and(|word| word.contains('('));
            // Whatever is Latin at the start of a Chinese sentence is code.
            let message = if starts_with_name || self.lang == Lang::Zh {
                message
            } else {
                capitalized(&message)
            };
            self.found.push(Finding { story, ..Finding::new(kind, step, at, message) });
        }
    }
}

/// Chinese sets code off with spaces, of which none belongs beside a stop or another space.
fn tidy(text: &str) -> String {
    let words: Vec<_> = text.split(' ').filter(|word| !word.is_empty()).collect();
    let stops = ["，", "。", "：", "；"];
    stops.iter().fold(words.join(" "), |text, stop| {
        text.replace(&format!(" {stop}"), stop).replace(&format!("{stop} "), stop)
    })
}
