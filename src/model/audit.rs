//! Runs a snippet again, with the probes that report every value.

use super::run::Request;
use super::supervisor;
use crate::control::Control;
use crate::options::Options;
pub use crate::runtime::audit::Wanted;
use crate::runtime::audit::renumber;
use crate::snippet::Snippet;
use crate::trace::Trace;
use crate::trace::audit::Audit;

/// The trace is the audited run's own, which may have been stopped sooner than an ordinary one.
pub fn audit(
    snippet: &Snippet,
    options: Options,
    wanted: Wanted,
    control: &Control,
) -> Option<(Trace, Audit)> {
    let request = Request { snippet: snippet.clone(), options, pause: None, audit: Some(wanted) };
    let (trace, _, mut audit) = supervisor::supervise(request, control).ok()?;
    renumber(&mut audit, &trace);
    (!trace.steps.is_empty()).then_some((trace, audit))
}
