//! Chooses the runtime and the module system where the user has not.

use crate::options::Model;
use crate::runtime::modules::{self, tsconfig};
use crate::runtime::outside::{CODE_EXTENSIONS, Outside};
use crate::runtime::sources::Entry;
use crate::snippet::Snippet;
use crate::syntax::{ApiUse, Evidence, Language, Request};
use crate::trace::{ModuleKind, NoteKind, Platform, PlatformReason, Runtime};

/// Also gives a note, if the snippet calls on both Node and the browser.
pub fn choose(
    snippet: &Snippet,
    entry: &Entry,
    model: &Model,
    outside: &Outside,
) -> (Platform, Option<NoteKind>) {
    let (tests, calls_for_tests) = entry.test_style().unzip();
    let mut evidence = entry.evidence();
    evidence.node = evidence.node.or(calls_for_tests);
    let mixture = evidence.node.clone().zip(evidence.browser.clone()).map(|(node, browser)| {
        NoteKind::MixedApis { node: (node.name, node.line), browser: (browser.name, browser.line) }
    });
    let (runtime, reason) = choose_runtime(snippet, evidence, model);
    let by_package = || match runtime {
        Runtime::Node | Runtime::Node26 => outside.snippet_type(),
        Runtime::Node10 | Runtime::Browser => None,
    };
    // A test runner takes `import` whatever the package's type.
    let has_imports = entry.program.as_ref().is_some_and(|it| it.has_module_syntax);
    let by_runner = tests.filter(|_| has_imports).map(|_| ModuleKind::Esm);
    let declared = model.module.or(by_runner).or(snippet.module).or_else(by_package);
    let module = declared.unwrap_or_else(|| choose_module(snippet, entry, runtime, outside));
    (Platform { runtime, module, reason, tests }, mixture)
}

/// By the syntax, as Node does. But tsx makes CommonJS of imports, and so do we for TypeScript that
/// is not written for plain Node.
fn choose_module(
    snippet: &Snippet,
    entry: &Entry,
    runtime: Runtime,
    outside: &Outside,
) -> ModuleKind {
    let has_config = || tsconfig::settings(outside, &snippet.name).is_ok_and(|it| it.is_configured);
    let lacks_extension = |Request { specifier, .. }: &Request| {
        modules::is_relative(specifier) && !CODE_EXTENSIONS.contains(&modules::extension(specifier))
    };
    let is_module = match entry.generated.as_ref().map(|it| &it.survey) {
        None => entry.program.as_ref().is_some_and(|it| it.has_module_syntax),
        Some(survey) if runtime.is_browser() || survey.awaits_at_top => survey.is_module,
        Some(survey) => {
            survey.own_format() == ModuleKind::Esm
                && survey.needs_compiling.is_none()
                && !survey.requests.iter().any(|it| lacks_extension(it) && !it.has_attributes)
                && !has_config()
        }
    };
    if is_module { ModuleKind::Esm } else { ModuleKind::Cjs }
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
