//! The snippet, before the run.

use std::sync::Arc;

use rquickjs::Ctx;

use super::Source;
use crate::engine;
use crate::instrument::Goal;
use crate::runtime::modules::{compiling, mapped};
use crate::runtime::{SimulateError, host};
use crate::snippet::Snippet;
use crate::syntax::{self, ApiUse, Evidence, Generated, Language, MAX_NESTING, Program, Request};
use crate::trace::{FileId, ModuleKind, TestStyle};

/// The snippet, parsed ahead of the run so that it can choose the runtime.
pub struct Entry {
    /// Its text as JavaScript.
    pub code: Arc<str>,
    /// `None` for HTML, whose scripts are parsed as the page reaches them.
    pub program: Option<Program>,
    /// For TypeScript and JSX. The run compiles them again, once it knows their project.
    pub generated: Option<Generated>,
    /// A test file that may spy on another module's export, which only CommonJS allows.
    spies_on_module: bool,
}

impl Entry {
    pub fn read(snippet: &Snippet) -> Result<Self, SimulateError> {
        let Snippet { name, text, language, .. } = snippet;
        compiling::refuse_foreign(name)?;
        let is_compiled = *language == Language::TypeScript;
        let spies_on_module = *language != Language::Html
            && ["import * as", ".spyOn("].iter().all(|sign| text.contains(sign))
            && Program::parse(text, 0..text.len()).test_style().is_some();
        let generated = (is_compiled || spies_on_module).then(|| syntax::compile_alone(text));
        let generated =
            generated.transpose().map_err(|error| compiling::failure(name, text, error))?;
        let code = Arc::clone(generated.as_ref().map_or(text, |it| &it.code));
        let is_script = *language != Language::Html;
        let program = is_script.then(|| Program::parse(&code, 0..code.len()));
        let entry = Self { code, program, generated, spies_on_module };
        let too_deep = match &entry.program {
            Some(program) => program.line_nested_past(MAX_NESTING),
            None => syntax::line_of_page_nested_past(text, MAX_NESTING),
        };
        if let Some(line) = too_deep {
            return Err(SimulateError::TooDeep { line: entry.users_line(line) });
        }
        if let Some(line) = entry.program.as_ref().and_then(Program::line_past_last_scope) {
            return Err(SimulateError::TooLong { line: entry.users_line(line) });
        }
        Ok(entry)
    }

    pub fn evidence(&self) -> Evidence {
        let mut evidence = match &self.program {
            Some(program) => program.evidence(),
            None => Evidence::of_page(&self.code),
        };
        for used in evidence.node.iter_mut().chain(&mut evidence.browser) {
            used.line = self.users_line(used.line);
        }
        evidence
    }

    pub fn test_style(&self) -> Option<(TestStyle, ApiUse)> {
        let (style, used) = self.program.as_ref()?.test_style()?;
        Some((style, ApiUse { line: self.users_line(used.line), ..used }))
    }

    pub fn has_module_syntax(&self) -> bool {
        let is_module = self.generated.as_ref().is_some_and(|it| it.survey.is_module);
        is_module || self.program.as_ref().is_some_and(|it| it.has_module_syntax)
    }

    /// Whether it may take more than Node's own erasure of types, in a package of this type.
    pub fn is_for_tsx(&self, declared: Option<ModuleKind>) -> bool {
        let Some(Generated { survey, .. }) = &self.generated else { return false };
        let is_plain = |Request { specifier, .. }: &Request| {
            syntax::is_node_module(specifier) || compiling::is_compiled(specifier)
        };
        let is_commonjs = survey.commonjs.is_some() || declared == Some(ModuleKind::Cjs);
        survey.needs_compiling.is_some()
            || survey.is_module && (is_commonjs || !survey.requests.iter().all(is_plain))
    }

    /// Whether it is made CommonJS of, as by tsx or a test runner.
    pub fn is_lowered(&self, declared: Option<ModuleKind>) -> bool {
        let awaits = self.generated.as_ref().is_some_and(|it| it.survey.awaits_at_top);
        let by_tsx = self.is_for_tsx(declared) && declared != Some(ModuleKind::Esm);
        (by_tsx || self.spies_on_module) && !awaits
    }

    /// Finds a syntax error, without running anything.
    pub fn check(&self, snippet: &Snippet, goal: Goal) -> Result<(), SimulateError> {
        let goal = match self.generated.as_ref().map(|it| it.survey.own_format()) {
            Some(ModuleKind::Esm) => Goal::Module,
            Some(ModuleKind::Cjs) => Goal::CommonJs,
            None => goal,
        };
        let checked = engine::check_syntax(&self.code, goal);
        checked.map_err(|error| {
            let error = match &self.generated {
                Some(generated) => mapped::relocate(&generated.mapping, &self.code, error),
                None => error,
            };
            SimulateError::syntax(&snippet.name, &snippet.text, error)
        })
    }

    pub fn into_source(self, ctx: &Ctx, goal: Goal) -> rquickjs::Result<Source> {
        let host = host::get(ctx);
        let (Snippet { name, text, .. }, file) = (&host.snippet, Some(FileId::FIRST));
        if self.generated.is_none() {
            return Ok(Source {
                program: self.program,
                ..Source::new(name, self.code, file, goal)
            });
        }
        let format = if goal == Goal::CommonJs { ModuleKind::Cjs } else { ModuleKind::Esm };
        let compiled = compiling::compile(ctx, name, text, file, |_| format);
        let source = Source { goal, ..compiled.map_err(|failure| host.fail(ctx, failure))?.0 };
        match source.syntax_error() {
            Some(error) => Err(host.fail(ctx, SimulateError::syntax(name, text, error))),
            None => Ok(source),
        }
    }

    fn users_line(&self, line: u32) -> u32 {
        let Some(Generated { code, mapping, .. }) = &self.generated else { return line };
        mapping.position(mapped::offset_of(code, line, 1)).map_or(1, |(_, line, _)| line)
    }
}
