//! From a file's text to compiled code with probes in it.

use std::ops::Range;
use std::sync::Arc;

use rquickjs::{Ctx, Module, Result, Value};

use super::{SimulateError, host, library, variables};
use crate::engine::v8::Origin;
use crate::engine::{self, SyntaxError};
use crate::instrument::{self, Depth, Goal, Plan};
use crate::snippet::Snippet;
use crate::syntax::{self, Language, Program};
use crate::trace::{FileId, NoteKind, PlaceId, PlaceKind, Runtime};

/// How deep brackets may nest. Node itself gives up sooner on most kinds.
pub const MAX_NESTING: u32 = 3000;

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
        let program = is_script.then(|| Program::parse(&code, 0..code.len()));
        let too_deep = match &program {
            Some(program) => program.line_nested_past(MAX_NESTING),
            None => syntax::line_of_page_nested_past(&code, MAX_NESTING),
        };
        if let Some(line) = too_deep {
            return Err(SimulateError::TooDeep { line });
        }
        if let Some(line) = program.as_ref().and_then(Program::line_past_last_scope) {
            return Err(SimulateError::TooLong { line });
        }
        Ok(Self { program, code })
    }

    pub fn into_source(self, name: &str, goal: Goal) -> Source {
        Source { program: self.program, ..Source::new(name, self.code, Some(FileId::FIRST), goal) }
    }
}

pub fn strip_types(text: &str) -> std::result::Result<String, SyntaxError> {
    syntax::strip_types(text).map_err(|error| {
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
        let goal = self.goal;
        self.with_probes(ctx, |name, code, first_line| {
            engine::compile(ctx, name, code, goal, first_line)
        })
    }

    /// Declares an ES module, which loads what it imports.
    pub fn declare<'js>(self, ctx: &Ctx<'js>) -> Result<Module<'js>> {
        Ok(self
            .with_probes(ctx, |name, code, first_line| {
                engine::declare(ctx, name, code, first_line)
            })?
            .code)
    }

    /// The text with its probes, as the body of a function called `name` that the caller makes.
    pub fn probed_as_function(self, ctx: &Ctx, name: &str) -> String {
        let mut program = Program::parse(&self.code, self.range.clone());
        program.points[0].name = Some(name.to_owned());
        let plan = self.plan(ctx, &program);
        host::get(ctx).tracer().show_as_function(PlaceId::new(plan.first_place as usize));
        instrument::insert(&program, &self.code, &plan).text
    }

    /// If the probed text does not compile, the user's own text decides whether it is valid.
    fn with_probes<T>(
        mut self,
        ctx: &Ctx,
        compile: impl Fn(&str, &str, u32) -> Result<T>,
    ) -> Result<Compiled<T>> {
        // The probes make up much of a user's file.
        let compile = |name: &str, code: &str, first_line| match self.file {
            Some(_) => engine::meter::unmetered(|| compile(name, code, first_line)),
            None => compile(name, code, first_line),
        };
        let original = &self.code[self.range.clone()];
        let first_line = self.code[..self.range.start].matches('\n').count() as u32 + 1;
        if ["RegExp.$", "RegExp.lastMatch"].iter().any(|name| original.contains(name)) {
            library::require(ctx, "engine/v8/last-match.js")?;
        }
        let file = host::get(ctx).embedder.location(ctx, &self.name, self.goal);
        let mut origin = Origin::new(&file, self.goal, &self.code, self.range.clone());
        if self.file.is_none() && !original.lines().any(syntax::may_suspend) {
            let code = compile(&self.name, original, first_line)?;
            register(ctx, &self.name, origin);
            return Ok(Compiled { code, top_level: None });
        }
        let program =
            self.program.take().unwrap_or_else(|| Program::parse(&self.code, self.range.clone()));
        let plan = self.plan(ctx, &program);
        if program.points.iter().any(|point| point.kind == PlaceKind::AsyncGenerator) {
            engine::v8::generator_queue::install(ctx, plan.slow_await)?;
        }
        let probed = instrument::insert(&program, &self.code, &plan);
        // The scripts of one page share its name, and the engine must tell them apart.
        let name = match self.goal {
            Goal::Script => format!("{}#{}", self.name, plan.first_place),
            _ => self.name.clone(),
        };
        // A probe next to a mistake could hide it from the engine.
        let is_invalid =
            program.is_doubtful() && engine::check_syntax(original, self.goal).is_err();
        if !is_invalid && let Ok(code) = compile(&name, &probed.text, 1) {
            origin.probe(program, probed, plan.first_place);
            register(ctx, &name, origin);
            let top_level = self.file.map(|_| PlaceId::new(plan.first_place as usize));
            return Ok(Compiled { code, top_level });
        }
        ctx.catch();
        let host = host::get(ctx);
        host.check(ctx)?;
        let code = compile(&self.name, original, first_line)?;
        host.tracer().note(NoteKind::Unprobed { file: self.name.clone() });
        register(ctx, &self.name, origin);
        Ok(Compiled { code, top_level: None })
    }

    fn plan(&self, ctx: &Ctx, program: &Program) -> Plan {
        let host = host::get(ctx);
        let breakpoints = host.options.unfolded_lines.iter();
        Plan {
            goal: self.goal,
            depth: if self.file.is_some() { Depth::Full } else { Depth::AwaitsOnly },
            first_place: host.tracer().add_places(self.file, &program.points),
            unfolded_lines: breakpoints
                .filter(|it| Some(it.0) == self.file)
                .map(|it| it.1)
                .collect(),
            watched: variables::watched(ctx),
            slow_await: host.platform.runtime == Runtime::Node10,
        }
    }
}

/// Lets stack traces show this code, unless it is our own.
fn register(ctx: &Ctx, name: &str, origin: Origin) {
    if !name.starts_with(library::PREFIX) {
        engine::v8::register(ctx, name, origin);
    }
}
