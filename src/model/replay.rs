//! Runs a snippet again up to a step, for what the trace does not hold: variables and the page.

use std::sync::Arc;

use super::run::Request;
use super::supervisor;
use crate::control::Control;
use crate::hosts::browser::Filming;
use crate::options::Options;
use crate::runtime::limits::Pause;
use crate::runtime::variables::Watch;
use crate::snippet::Snippet;
use crate::trace::{Event, Inspection, Page, StepId, Trace};

/// Runs the snippet again, as `trace` did, up to `step`, and looks inside it.
pub fn inspect(
    snippet: &Snippet,
    options: &Options,
    trace: &Trace,
    step: StepId,
    control: &Control,
) -> Inspection {
    replay(snippet, options, trace, (step, None), control)
}

/// The page at each step from `first` to `last`, from one such run.
pub fn pages(
    snippet: &Snippet,
    options: &Options,
    trace: &Trace,
    (first, last): (StepId, StepId),
    control: &Control,
) -> Vec<Arc<Page>> {
    let found = replay(snippet, options, trace, (last, Some(first)), control);
    let changes: Vec<_> =
        found.earlier_pages.into_iter().map(|(moment, page)| (moment, Arc::new(page))).collect();
    let page_at = |step: usize| {
        let moment = trace.moment_of(StepId::new(step));
        let so_far = &changes[..changes.partition_point(|change| Some(change.0) <= moment)];
        so_far.last().map(|change| Arc::clone(&change.1)).unwrap_or_default()
    };
    let earlier = (first.index()..last.index()).map(page_at);
    earlier.chain([Arc::new(found.page.unwrap_or_default())]).collect()
}

fn replay(
    snippet: &Snippet,
    options: &Options,
    trace: &Trace,
    (step, pages_from): (StepId, Option<StepId>),
    control: &Control,
) -> Inspection {
    let Some(moment) = trace.moment_of(step) else { return Inspection::default() };
    let options = Options {
        inputs: trace.inputs().cloned().map(Into::into),
        charges: trace.repeat.as_ref().map(|repeat| repeat.charges.clone()),
        ..options.clone()
    };
    let in_callback = matches!(trace[step].event, Event::Dequeue(_))
        && trace[step].frame.is_some_and(|frame| trace[frame].depth == 1);
    let paints = trace.paints().partition_point(|paint| paint.0 <= pages_from.unwrap_or(step));
    let filming = Filming {
        paints_skipped: paints.saturating_sub(1),
        pages_from: pages_from.and_then(|first| trace.moment_of(first)),
    };
    let pause = Some((Pause { moment, in_callback }, (Watch::at(trace, step), filming)));
    let request = Request { snippet: snippet.clone(), options, pause, audit: None };
    supervisor::supervise(request, control).map(|(_, inspection, _)| inspection).unwrap_or_default()
}
