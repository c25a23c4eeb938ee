//! Chooses the runtime and the module system where the user has not.

use crate::options::{Model, Options};
use crate::runtime::outside::Outside;
use crate::runtime::sources::Entry;
use crate::snippet::Snippet;
use crate::syntax::{ApiUse, Evidence, Language};
use crate::trace::{ModuleKind, NoteKind, Platform, PlatformReason, Runtime};

/// Also gives a note, if the snippet calls on both Node and the browser.
pub fn choose(
    snippet: &Snippet,
    entry: &Entry,
    options: &Options,
    outside: &Outside,
) -> (Platform, Option<NoteKind>) {
    let (tests, calls_for_tests) = entry.test_style().unzip();
    let mut evidence = entry.evidence();
    evidence.node = evidence.node.or(calls_for_tests);
    let mixture = evidence.node.clone().zip(evidence.browser.clone()).map(|(node, browser)| {
        NoteKind::MixedApis { node: (node.name, node.line), browser: (browser.name, browser.line) }
    });
    let model = &options.model;
    let (runtime, reason) = match (choose_runtime(snippet, evidence, model), options.usual_runtime)
    {
        ((_, PlatformReason::Default), Some(usual)) => (usual, PlatformReason::Asked),
        ((Runtime::Node, reason @ PlatformReason::Api { .. }), Some(usual))
            if !usual.is_browser() =>
        {
            (usual, reason)
        }
        (chosen, _) => chosen,
    };
    let by_package = || match runtime {
        Runtime::Node | Runtime::Node26 => outside.snippet_type(),
        Runtime::Node10 | Runtime::Browser => None,
    };
    let declared = snippet.module.or_else(by_package);
    // A test runner takes `import` whatever the package's type.
    let by_runner = tests.filter(|_| entry.has_module_syntax()).map(|_| ModuleKind::Esm);
    // tsx starts a program through the loader of ES modules, even if it has made CommonJS of it.
    let by_tsx = (!runtime.is_browser() && entry.is_for_tsx(declared)).then_some(ModuleKind::Esm);
    let by_syntax = if entry.has_module_syntax() { ModuleKind::Esm } else { ModuleKind::Cjs };
    let module = model.module.or(by_runner).or(by_tsx).or(declared).unwrap_or(by_syntax);
    (Platform { runtime, module, reason, tests }, mixture)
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
