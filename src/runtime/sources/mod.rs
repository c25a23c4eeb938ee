//! From a file's text to compiled code with probes in it.

mod entry;

use std::ops::Range;
use std::sync::Arc;

use rquickjs::{Ctx, Module, Result, Value};

pub use entry::Entry;

use super::modules::mapped::Mapped;
use super::modules::{self, compiling};
use super::{audit, host, library, variables};
use crate::engine::v8::Origin;
use crate::engine::{self, SyntaxError};
use crate::instrument::{self, Depth, Goal, Plan, Probed};
use crate::syntax::{self, Point, Program};
use crate::trace::{FileId, NoteKind, PlaceId, PlaceKind, Runtime};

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
    /// For generated code, what to show in its place.
    pub mapped: Option<Mapped>,
}

/// Compiled code, and the place of its top level if it has probes.
pub struct Compiled<T> {
    pub code: T,
    pub top_level: Option<PlaceId>,
}

impl Source {
    pub fn new(name: &str, code: Arc<str>, file: Option<FileId>, goal: Goal) -> Self {
        let (name, range) = (name.to_owned(), 0..code.len());
        Self { name, range, code, file, goal, program: None, mapped: None }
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
        let declare = |name: &str, code: &str, line| engine::declare(ctx, name, code, line);
        Ok(self.with_probes(ctx, declare)?.code)
    }

    /// The text with its probes, as the body of a function called `name` that the caller makes.
    pub fn probed_as_function(self, ctx: &Ctx, name: &str) -> String {
        let mut program = Program::parse(&self.code, self.range.clone());
        program.points[0].name = Some(name.to_owned());
        let plan = self.plan(ctx, &mut program);
        host::get(ctx).tracer().show_as_function(PlaceId::new(plan.first_place as usize));
        self.probe(ctx, &program, &plan).text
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
        if self.mapped.is_none() && self.file.is_some() && self.range.len() == self.code.len() {
            self.mapped = Mapped::bundle(&host::get(ctx), &self.name, &self.code);
        }
        let original = &self.code[self.range.clone()];
        let first_line = self.code[..self.range.start].matches('\n').count() as u32 + 1;
        if let Some(file) = engine::v8::library_for(original) {
            library::require(ctx, file)?;
        }
        if !self.name.starts_with(library::PREFIX) {
            engine::meter::prepare_for(ctx, original);
        }
        let mut origin = self.origin(ctx);
        if self.file.is_none() && !original.lines().any(syntax::may_suspend) {
            let code = compile(&self.name, original, first_line)?;
            register(ctx, &self.name, origin);
            return Ok(Compiled { code, top_level: None });
        }
        let mut program = self.program.take().unwrap_or_else(|| self.parse());
        let plan = self.plan(ctx, &mut program);
        if program.points.iter().any(|point| point.kind == PlaceKind::AsyncGenerator) {
            engine::v8::generator_queue::install(ctx, plan.slow_await)?;
        }
        let probed = self.probe(ctx, &program, &plan);
        // The scripts of one page share its name, and the engine must tell them apart.
        let name = match self.goal {
            Goal::Script => format!("{}#{}", self.name, plan.first_place),
            _ => self.name.clone(),
        };
        // A probe could hide a mistake from the engine: `!yield` is valid once it has brackets.
        let is_invalid = !program.is_outline() && !self.name.starts_with(library::PREFIX) && {
            let bare = instrument::without_probes(&program, &self.code, &plan);
            engine::meter::unmetered(|| SyntaxError::is_in(ctx, &bare, self.goal))
        };
        if !is_invalid && let Ok(code) = compile(&name, &probed.text, 1) {
            origin.probe(program, probed, plan.first_place);
            register(ctx, &name, origin);
            let top_level = self.file.map(|_| PlaceId::new(plan.first_place as usize));
            return Ok(Compiled { code, top_level });
        }
        ctx.catch();
        let host = host::get(ctx);
        host.check(ctx)?;
        if let Some(error) = self.mapped.as_ref().and_then(|_| self.syntax_error()) {
            return Err(compiling::throw_syntax(ctx, &self.name, error));
        }
        let code = compile(&self.name, original, first_line)?;
        host.tracer().note(NoteKind::Unprobed { file: self.name.clone() });
        register(ctx, &self.name, origin);
        Ok(Compiled { code, top_level: None })
    }

    fn parse(&self) -> Program {
        if self.file.is_none() && self.range.len() == self.code.len() {
            return Program::outline(&self.code);
        }
        Program::parse(&self.code, self.range.clone())
    }

    /// What the engine finds wrong with the code, at its place in the user's text.
    fn syntax_error(&self) -> Option<SyntaxError> {
        let error = engine::check_syntax(&self.code, self.goal).err()?;
        Some(self.mapped.as_ref()?.relocate(&self.code, error))
    }

    fn origin(&self, ctx: &Ctx) -> Origin {
        let host = host::get(ctx);
        let location = host.embedder.location(ctx, &self.name, self.goal);
        let mut origin = Origin::new(&location, self.goal, &self.code, self.range.clone());
        if let Some(Mapped { mapping, names, .. }) = &self.mapped {
            // A source is shown as the generated file is: by its whole path, or by its name.
            let is_by_name = location == self.name;
            let locate = |name: &String| match name {
                _ if *name == self.name => location.clone(),
                _ if is_by_name => name.clone(),
                _ => host
                    .outside
                    .snippet_path()
                    .map_or(name.clone(), |it| modules::path_of(&it, name).display().to_string()),
            };
            origin.map(mapping, names.iter().map(locate).collect());
        }
        origin
    }

    fn probe(&self, ctx: &Ctx, program: &Program, plan: &Plan) -> Probed {
        let mut probed = instrument::insert(program, &self.code, plan);
        audit::add_sites(ctx, std::mem::take(&mut probed.sites));
        probed
    }

    /// Numbers the program's points. Of generated code, it keeps only those that can be shown.
    fn plan(&self, ctx: &Ctx, program: &mut Program) -> Plan {
        let host = host::get(ctx);
        let has_breakpoint = |file, line| host.options.unfolded_lines.contains(&(file, line));
        let (first_place, unfolded_lines) = match self.mapped.as_ref().zip(self.file) {
            Some((mapped, file)) => {
                let length = host.tracer().so_far()[file].text.len();
                let shown = mapped.show(program, file, length);
                let first = host.tracer().so_far().places.len() as u32;
                let mut unfolded_lines = Vec::new();
                for (point, (file, span)) in program.points.iter().zip(shown) {
                    host.tracer().add_places(Some(file), &[Point { span, ..point.clone() }]);
                    unfolded_lines
                        .extend(has_breakpoint(file, span.line).then_some(point.span.line));
                }
                (first, unfolded_lines)
            }
            None => {
                let own = host.options.unfolded_lines.iter().filter(|it| Some(it.0) == self.file);
                (host.tracer().add_places(self.file, &program.points), own.map(|it| it.1).collect())
            }
        };
        Plan {
            goal: self.goal,
            depth: if self.file.is_some() { Depth::Full } else { Depth::AwaitsOnly },
            first_place,
            unfolded_lines,
            watched: variables::watched(ctx),
            audit: audit::plan(ctx),
            mend: Some(engine::v8::mend),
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
