//! Running one script, classic or module.

use rquickjs::{JsLifetime, Promise, Result, Value};

use super::Browser;
use crate::engine::{self, CallObserver};
use crate::instrument::Goal;
use crate::runtime::host;
use crate::runtime::microtasks::{Rejection, Rejections};
use crate::runtime::sources::{Compiled, Source};
use crate::runtime::tracer::NewJob;
use crate::trace::{JobKind, PlaceId, Queue};

/// What each module script has promised by starting. A rejection is an error of the script's.
#[derive(Default, JsLifetime)]
struct Started<'js>(Vec<Promise<'js>>);

impl<'js> Browser<'js> {
    /// A script that does not compile is an uncaught error like any other.
    pub(super) fn run_script(&self, source: Source) -> Result<()> {
        match source.compile(&self.ctx) {
            Ok(compiled) => self.run_classic(compiled),
            Err(error) => {
                let error = self.host.thrown::<()>(&self.ctx, Err(error))?;
                self.as_script(None, || error.map_or(Ok(()), |error| Err(self.ctx.throw(error))))
            }
        }
    }

    pub(super) fn run_classic(&self, script: Compiled<Value<'js>>) -> Result<()> {
        self.as_script(script.top_level, || {
            let Some(top_level) = script.top_level else {
                return engine::evaluate(&script.code).map(drop);
            };
            self.host.tracer().enter(top_level.index() as u32);
            let outcome = engine::evaluate(&script.code);
            self.host.tracer().leave();
            outcome.map(drop)
        })
    }

    /// Runs code that is in no file, such as a string given to `setTimeout`.
    pub(super) fn evaluate_text(&self, code: &str) -> Result<()> {
        let source = Source::new("<anonymous>", code.into(), None, Goal::Script);
        engine::evaluate(&source.compile(&self.ctx)?.code).map(drop)
    }

    pub(super) fn run_module(&self, source: Source) -> Result<()> {
        self.as_script(None, || {
            crate::engine::release_finished_modules(&self.ctx)?;
            let (_, promise) = super::modules::declare(&self.ctx, source)?.eval()?;
            host::state::<Started>(&self.ctx).borrow_mut().0.push(promise);
            Ok(())
        })
    }

    /// Reports the modules that have thrown, and returns the other rejections.
    pub(super) fn report_failed_modules(
        &self,
        rejections: Vec<Rejection<'js>>,
    ) -> Result<Vec<Rejection<'js>>> {
        let started = host::state::<Started>(&self.ctx).borrow().0.clone();
        let is_of_module =
            |it: &Rejection<'js>| started.iter().any(|promise| *promise.as_value() == it.promise);
        let (failed, mut others): (Vec<_>, Vec<_>) = rejections.into_iter().partition(is_of_module);
        for Rejection { id, reason, .. } in failed {
            // The engine runs a module's body as an async function, whose promise it leaves about.
            others.retain(|other| other.reason != reason);
            host::state::<Rejections>(&self.ctx).borrow_mut().forget(id);
            self.report_error(reason)?;
        }
        Ok(others)
    }

    /// A script is a job of its own, unless other code has inserted it and is still on the stack.
    fn as_script(&self, at: Option<PlaceId>, code: impl FnOnce() -> Result<()>) -> Result<()> {
        if !self.is_stack_empty() {
            return self.call_page(code);
        }
        self.microtask_checkpoint()?; // The parser's own changes may have queued observers.
        let job = self.host.tracer().add_job(NewJob::new(JobKind::Script, Queue::Direct));
        self.host.tracer().job_mut(job).at = at;
        self.run_task(Some(job), || self.call_page(code))?;
        self.microtask_checkpoint()
    }
}
