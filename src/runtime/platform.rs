//! Chooses the runtime and the module system where the user has not.

use super::sources::Entry;
use crate::ir::{ApiUse, Evidence};
use crate::options::Model;
use crate::snippet::{Language, Snippet};
use crate::trace::{ModuleKind, Platform, PlatformReason, Runtime};

pub fn choose(snippet: &Snippet, entry: &Entry, model: &Model) -> Platform {
    let (runtime, reason) = choose_runtime(snippet, entry, model);
    let has_module_syntax = entry.program.as_ref().is_some_and(|it| it.has_module_syntax);
    let by_syntax = if has_module_syntax { ModuleKind::Esm } else { ModuleKind::Cjs };
    Platform { runtime, module: model.module.or(snippet.module).unwrap_or(by_syntax), reason }
}

fn choose_runtime(snippet: &Snippet, entry: &Entry, model: &Model) -> (Runtime, PlatformReason) {
    if let Some(runtime) = model.runtime {
        return (runtime, PlatformReason::Asked);
    }
    if snippet.language == Language::Html {
        return (Runtime::Browser, PlatformReason::FileType);
    }
    let because = |ApiUse { name, line }| PlatformReason::Api { name, line };
    match entry.program.as_ref().map(|program| program.evidence()) {
        Some(Evidence { node: Some(used), .. }) => (Runtime::Node, because(used)),
        Some(Evidence { browser: Some(used), .. }) => (Runtime::Browser, because(used)),
        _ => (Runtime::Node, PlatformReason::Default),
    }
}
