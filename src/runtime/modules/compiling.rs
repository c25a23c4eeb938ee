//! Compiling a run's TypeScript and JSX, and saying why a file cannot be.

use std::sync::Arc;

use rquickjs::{Ctx, Exception};

use super::mapped::Mapped;
use super::{extension, tsconfig};
use crate::engine::SyntaxError;
use crate::instrument::Goal;
use crate::runtime::sources::Source;
use crate::runtime::{SimulateError, host};
use crate::syntax::{self, CompileError, Survey};
use crate::trace::{FileId, ModuleKind};

const COMPILED: [&str; 5] = ["ts", "mts", "cts", "tsx", "jsx"];

/// Each of these needs a compiler of its own.
const FOREIGN: [&str; 5] = ["vue", "svelte", "astro", "mdx", "coffee"];

pub fn is_compiled(name: &str) -> bool {
    COMPILED.contains(&extension(name))
}

pub fn refuse_foreign(name: &str) -> Result<(), SimulateError> {
    match FOREIGN.contains(&extension(name)) {
        true => Err(SimulateError::ForeignFile { file: name.to_owned() }),
        false => Ok(()),
    }
}

/// The file as JavaScript in the module system that `format` chooses, and what it was found to use.
pub fn compile(
    ctx: &Ctx,
    name: &str,
    text: &Arc<str>,
    file: Option<FileId>,
    format: impl Fn(&Survey) -> ModuleKind + Sync,
) -> Result<(Source, Survey), SimulateError> {
    let host = host::get(ctx);
    let mut settings = tsconfig::settings(&host.outside, name)?;
    settings.is_strict |= host.platform.tests.is_some();
    // In JavaScript an import that nothing uses cannot be a type's.
    settings.keeps_imports |= matches!(extension(name), "js" | "mjs" | "jsx");
    let generated =
        syntax::compile(text, &settings, &format).map_err(|error| failure(name, text, error))?;
    let goal = match format(&generated.survey) {
        ModuleKind::Esm => Goal::Module,
        ModuleKind::Cjs => Goal::CommonJs,
    };
    let mapped = Some(Mapped::compiled(generated.mapping, name, file));
    Ok((Source { mapped, ..Source::new(name, generated.code, file, goal) }, generated.survey))
}

pub fn failure(name: &str, text: &str, error: CompileError) -> SimulateError {
    let before = &text[..text.floor_char_boundary(error.offset())];
    let line = before.matches('\n').count() as u32 + 1;
    let column = before.rsplit('\n').next().unwrap_or_default().len() as u32 + 1;
    match error {
        CompileError::Syntax { message, .. } => {
            SimulateError::syntax(name, text, SyntaxError { message, line, column })
        }
        CompileError::TooDeep { .. } => SimulateError::TooDeep { line },
        CompileError::StandardDecorator { .. } => {
            SimulateError::StandardDecorator { file: name.to_owned(), line }
        }
    }
}

/// A mistake in an imported file is the program's to catch. Anything else ends the run.
pub fn throw(ctx: &Ctx, failure: SimulateError) -> rquickjs::Error {
    match failure {
        SimulateError::Syntax { file, line, column, message, .. } => {
            throw_syntax(ctx, &file, SyntaxError { message, line, column })
        }
        other => host::get(ctx).fail(ctx, other),
    }
}

/// As the engine's own parser would throw it.
pub fn throw_syntax(ctx: &Ctx, name: &str, error: SyntaxError) -> rquickjs::Error {
    let SyntaxError { message, line, column } = error;
    let _ = Exception::throw_syntax(ctx, &message);
    let thrown = ctx.catch();
    let stack = format!("SyntaxError: {message}\n    at {name}:{line}:{column}");
    match thrown.as_object().map(|error| error.set("stack", stack)) {
        Some(Err(error)) => error,
        _ => ctx.throw(thrown),
    }
}
