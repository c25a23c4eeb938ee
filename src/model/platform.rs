//! Chooses the runtime and the module system where the user has not.

use crate::options::Model;
use crate::runtime::outside::Outside;
use crate::runtime::sources::Entry;
use crate::snippet::Snippet;
use crate::syntax::{ApiUse, Evidence, Language};
use crate::trace::{ModuleKind, NoteKind, Platform, PlatformReason, Runtime};

/// Also gives a note, if the snippet calls on both Node and the browser.
pub fn choose(
    snippet: &Snippet,
    entry: &Entry,
    model: &Model,
    outside: &Outside,
) -> (Platform, Option<NoteKind>) {
    let evidence = match &entry.program {
        Some(program) => program.evidence(),
        None => Evidence::of_page(&entry.code),
    };
    let mixture = evidence.node.clone().zip(evidence.browser.clone()).map(|(node, browser)| {
        NoteKind::MixedApis { node: (node.name, node.line), browser: (browser.name, browser.line) }
    });
    let (runtime, reason) = choose_runtime(snippet, evidence, model);
    let has_module_syntax = entry.program.as_ref().is_some_and(|it| it.has_module_syntax);
    let by_syntax = if has_module_syntax { ModuleKind::Esm } else { ModuleKind::Cjs };
    let by_package = || match runtime {
        Runtime::Node | Runtime::Node26 => outside.snippet_type(),
        Runtime::Node10 | Runtime::Browser => None,
    };
    let module = model.module.or(snippet.module).or_else(by_package).unwrap_or(by_syntax);
    (Platform { runtime, module, reason }, mixture)
}

fn choose_runtime(
    snippet: &Snippet,
    evidence: Evidence,
    model: &Model,
) -> (Runtime, PlatformReason) {
    if let Some(runtime) = model.runtime {
        return (runtime, PlatformReason::Asked);
    }
    if snippet.language == Language::Html {
        return (Runtime::Browser, PlatformReason::FileType);
    }
    let because = |ApiUse { name, line }| PlatformReason::Api { name, line };
    match evidence {
        Evidence { node: Some(used), .. } => (Runtime::Node, because(used)),
        Evidence { browser: Some(used), .. } => (Runtime::Browser, because(used)),
        _ => (Runtime::Node, PlatformReason::Default),
    }
}
