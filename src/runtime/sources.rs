//! From a file's text to compiled code with probes in it.

use std::ops::Range;
use std::sync::Arc;

use rquickjs::{Ctx, Module, Result, Value};

use super::{SimulateError, host};
use crate::engine::{self, SyntaxError};
use crate::ir::{self, Depth, Goal, Plan, Program};
use crate::snippet::{Language, Snippet};
use crate::trace::{FileId, NoteKind, PlaceId};

/// The snippet, parsed ahead of the run so that it can choose the runtime.
pub struct Entry {
    /// Its text as JavaScript: types are blanked out, and every offset is the user's own.
    pub code: Arc<str>,
    /// `None` for HTML, whose scripts are parsed as the page reaches them.
    pub program: Option<Program>,
}

impl Entry {
    pub fn read(snippet: &Snippet) -> std::result::Result<Self, SimulateError> {
        let code = match snippet.language {
            Language::TypeScript => strip_types(&snippet.text)
                .map_err(|error| SimulateError::syntax(&snippet.name, &snippet.text, error))?
                .into(),
            _ => snippet.text.clone(),
        };
        let is_script = snippet.language != Language::Html;
        Ok(Self { program: is_script.then(|| Program::parse(&code, 0..code.len())), code })
    }

    pub fn into_source(self, name: &str, goal: Goal) -> Source {
        Source { program: self.program, ..Source::new(name, self.code, Some(FileId::FIRST), goal) }
    }
}

pub fn strip_types(text: &str) -> std::result::Result<String, SyntaxError> {
    ir::strip_types(text).map_err(|error| {
        let start = error.span.start as usize;
        let column = start - text[..start].rfind('\n').map_or(0, |newline| newline + 1) + 1;
        let message = format!("TypeScript {} is not supported in strip-only mode", error.construct);
        SyntaxError { message, line: error.span.line, column: column as u32 }
    })
}

/// A script or module, ready to compile.
pub struct Source {
    /// As stack traces show it; for a module, also its identity.
    pub name: String,
    /// The whole file, as JavaScript.
    pub code: Arc<str>,
    /// The part of it to run.
    pub range: Range<usize>,
    /// The user's own files have one (`Tracer::add_file`), and can be stepped through. Packages
    /// and our library do not.
    pub file: Option<FileId>,
    pub goal: Goal,
    pub program: Option<Program>,
}

/// Compiled code, and the place of its top level if it has probes.
pub struct Compiled<T> {
    pub code: T,
    pub top_level: Option<PlaceId>,
}

impl Source {
    pub fn new(name: &str, code: Arc<str>, file: Option<FileId>, goal: Goal) -> Self {
        Self { name: name.to_owned(), range: 0..code.len(), code, file, goal, program: None }
    }

    /// Compiles a classic script or a CommonJS file, for [`engine::evaluate`]. A classic script
    /// cannot push its own frame: wrap it in `enter(top_level)` and `leave()` on the tracer.
    pub fn compile<'js>(self, ctx: &Ctx<'js>) -> Result<Compiled<Value<'js>>> {
        let (name, goal) = (self.name.clone(), self.goal);
        let first_line = self.lines_before() as u32 + 1;
        self.with_probes(ctx, |code| engine::compile(ctx, &name, code, goal, first_line))
    }

    /// Declares an ES module, which loads what it imports.
    pub fn declare<'js>(self, ctx: &Ctx<'js>) -> Result<Module<'js>> {
        let (name, padding) = (self.name.clone(), "\n".repeat(self.lines_before()));
        let declare =
            |code: &str| Module::declare(ctx.clone(), name.as_str(), [&padding, code].concat());
        Ok(self.with_probes(ctx, declare)?.code)
    }

    fn lines_before(&self) -> usize {
        self.code[..self.range.start].matches('\n').count()
    }

    /// If the probed text does not compile, the user's own text decides whether it is valid.
    fn with_probes<T>(self, ctx: &Ctx, compile: impl Fn(&str) -> Result<T>) -> Result<Compiled<T>> {
        let Self { name, code, range, file, goal, program } = self;
        let original = &code[range.clone()];
        if file.is_none() && !original.contains("async") && !original.contains("import") {
            return Ok(Compiled { code: compile(original)?, top_level: None });
        }
        let host = host::get(ctx);
        let program = program.unwrap_or_else(|| Program::parse(&code, range.clone()));
        let first_place = host.tracer().add_places(file, &program.points);
        let depth = if file.is_some() { Depth::Full } else { Depth::AwaitsOnly };
        let probed = program.instrument(&code, &Plan { goal, depth, first_place });
        if let Ok(code) = compile(&probed.text) {
            return Ok(Compiled {
                code,
                top_level: file.map(|_| PlaceId::new(first_place as usize)),
            });
        }
        ctx.catch();
        host.check(ctx)?;
        let code = compile(original)?;
        host.tracer().note(NoteKind::Unprobed { file: name });
        Ok(Compiled { code, top_level: None })
    }
}
