//! Runs a snippet on a model of Node's or the browser's event loop, and leaves a [`Trace`].

mod audit;
mod platform;
pub(crate) mod run;
mod supervisor;

use std::sync::Arc;

pub use audit::{Wanted, audit};

use crate::control::Control;
use crate::instrument::Goal;
use crate::options::Options;
use crate::runtime::limits::Pause;
use crate::runtime::modules::mapped;
use crate::runtime::{SimulateError, outside, sources, variables};
use crate::snippet::Snippet;
use crate::syntax::{self, Language, Mapping, Site};
use crate::trace::{Event, Inspection, ModuleKind, Page, Platform, StepId, Trace};

/// Runs the snippet to its end, or to a limit. The same arguments give the same steps.
pub fn simulate(snippet: &Snippet, options: &Options) -> Result<Trace, SimulateError> {
    simulate_with(snippet, options, &Control::default())
}

/// Like [`simulate`], for a caller on another thread to follow or cancel.
pub fn simulate_with(
    snippet: &Snippet,
    options: &Options,
    control: &Control,
) -> Result<Trace, SimulateError> {
    let request = run::Request {
        snippet: snippet.clone(),
        options: options.clone(),
        pause: None,
        audit: None,
    };
    supervisor::supervise(request, control).map(|(trace, ..)| trace)
}

/// Finds syntax errors, and chooses the runtime, without running anything.
pub fn check(snippet: &Snippet, options: &Options) -> Result<Platform, SimulateError> {
    let entry = sources::Entry::read(snippet)?;
    let outside = outside::Outside::new(snippet, options);
    let (platform, _) = platform::choose(snippet, &entry, options, &outside);
    if entry.program.is_some() {
        let goal = if platform.module == ModuleKind::Esm { Goal::Module } else { Goal::CommonJs };
        entry.check(snippet, goal)?;
    }
    Ok(platform)
}

/// The snippet's scheduling calls. Those of a bundle come with the file that each was written in.
pub fn sites(snippet: &Snippet, options: &Options) -> Vec<(Option<String>, Site)> {
    let sites = syntax::sites(&snippet.text, snippet.language).into_iter();
    let outside = outside::Outside::new(snippet, options);
    let map = (snippet.language == Language::JavaScript)
        .then(|| mapped::linked_map(&outside, &snippet.name, &snippet.text));
    let Some(map) = map.flatten() else {
        return sites.map(|site| (None, site)).collect();
    };
    let mapping = Mapping::new(&snippet.text, &map);
    let own = sites.filter_map(|site| mapping.site(site));
    own.map(|(source, site)| (Some(map.sources[source].name.clone()), site)).collect()
}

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
    let found = replay(snippet, options, trace, (last, trace.moment_of(first)), control);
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
    (step, pages_from): (StepId, Option<u32>),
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
    let mut watch = variables::Watch::at(trace, step);
    watch.pages_from = pages_from;
    let pause = Some((Pause { moment, in_callback }, watch));
    let request = run::Request { snippet: snippet.clone(), options, pause, audit: None };
    supervisor::supervise(request, control).map(|(_, inspection, _)| inspection).unwrap_or_default()
}
