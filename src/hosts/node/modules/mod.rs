//! The main script, and the modules that it loads.

mod beyond;
mod builtins;
mod commonjs;
mod esm;
mod facade;
mod files;
mod resolve;

use rquickjs::function::Func;
use rquickjs::{Ctx, Function, Object, Result};

pub use esm::{pending_main, set_loader};

use super::Node;
use super::drain::Outcome;
use super::fs::disk::Disk;
use crate::engine::{self, SyntaxError};
use crate::instrument::Goal;
use crate::runtime::outside::paths;
use crate::runtime::sources::Entry;
use crate::runtime::tracer::NewJob;
use crate::runtime::{SimulateError, host};
use crate::trace::{JobId, JobKind, ModuleKind, Queue};

impl<'js> Node<'js> {
    pub(super) fn run_main(&self, entry: Entry) -> Result<()> {
        let (ctx, name) = (&self.ctx, &self.host.snippet.name);
        let path = Disk::of(ctx).place_snippet(&entry.code);
        let declared = || self.host.snippet.module.or_else(|| self.host.outside.snippet_type());
        let is_lowered = entry.generated.is_some() && entry.is_lowered(declared());
        let is_esm = self.host.platform.module == ModuleKind::Esm;
        files::set_main(ctx, name, &path, is_lowered);
        if let Some(generated) = &entry.generated {
            beyond::note(ctx, &path, &self.host.snippet.text, &generated.survey);
        }
        if is_esm && !is_lowered {
            return self.run_main_module(entry.into_source(ctx, Goal::Module)?);
        }
        let compiled = entry.into_source(ctx, Goal::CommonJs)?.compile(ctx);
        let compiled = compiled.map_err(|_| self.syntax_error(Goal::CommonJs))?;
        let body = || commonjs::run_main(ctx, &path, &compiled.code);
        let outcome = self.run_job(self.script_job(), body)?;
        if is_esm || self.host.platform.tests.is_some() {
            // tsx, like a test runner, loads the file from inside a microtask.
            self.run_microtasks()?;
        }
        if outcome == Outcome::Returned || self.version.drains_between_callbacks {
            self.drain()?;
        }
        Ok(())
    }

    fn script_job(&self) -> JobId {
        self.host.tracer().add_job(NewJob::new(JobKind::Script, Queue::Direct))
    }

    fn syntax_error(&self, goal: Goal) -> rquickjs::Error {
        let snippet = &self.host.snippet;
        let error = SyntaxError::catch(&self.ctx, &snippet.text, goal);
        self.host.fail(&self.ctx, SimulateError::syntax(&snippet.name, &snippet.text, error))
    }
}

pub fn main_path(ctx: &Ctx) -> String {
    paths::text(&files::path_of(ctx, &host::get(ctx).snippet.name))
}

/// How stack traces name the file of a script or module: as Node does, if its real path is known.
pub fn location(ctx: &Ctx, name: &str, goal: Goal) -> String {
    let path = files::path_of(ctx, name);
    match goal {
        _ if path.starts_with(super::fs::disk::NOWHERE) => name.to_owned(),
        Goal::Module => resolve::file_url(&path),
        _ => paths::text(&path),
    }
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    let require_from = |ctx: Ctx<'js>, path: String| commonjs::require_from(&ctx, path.as_ref());
    binding.set("builtinNames", builtins::names(ctx).collect::<Vec<_>>())?;
    binding.set("requireFrom", Func::from(require_from))?;
    binding.set("callerName", Func::from(caller_name))?;
    binding.set("prepareImport", Func::from(esm::prepare_import))?;
    binding.set("internalStep", Func::from(import_step))?;
    Ok(binding)
}

/// Queues one of the microtasks that `import()` takes.
fn import_step<'js>(ctx: Ctx<'js>, callback: Function<'js>) {
    let job = NewJob::new(JobKind::Internal, Queue::Microtask).about("import()");
    let job = host::get(&ctx).tracer().add_job(job);
    engine::microtasks::enqueue(&callback, job.index() as u32);
}

/// The file whose code called the function that calls this.
fn caller_name(ctx: Ctx) -> Result<String> {
    ctx.script_or_module_name(1).map_or(Ok(String::new()), |name| name.to_string())
}
