//! Runs a snippet on a model of Node's or the browser's event loop, and leaves a [`Trace`].

mod audit;
mod platform;
mod replay;
pub(crate) mod run;
mod stopwatch;
mod supervisor;

pub use audit::{Wanted, audit};
pub use replay::{inspect, pages};
pub use stopwatch::Stopwatch;

use crate::control::Control;
use crate::instrument::Goal;
use crate::options::Options;
use crate::runtime::modules::mapped;
use crate::runtime::{SimulateError, outside, sources};
use crate::snippet::Snippet;
use crate::syntax::{self, Language, Mapping, Site};
use crate::trace::{ModuleKind, Platform, Trace};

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
    let (trace, ..) = supervisor::supervise(request, control)?;
    // A text that cannot run is not "still running", however soon it was cancelled.
    if control.is_cancelled() && trace.frames.is_empty() {
        check(snippet, options)?;
    }
    Ok(trace)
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
