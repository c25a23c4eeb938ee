//! The main script, and the modules that it loads.

use rquickjs::function::This;
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::Node;
use super::drain::Outcome;
use crate::engine::{self, SyntaxError};
use crate::ir::Goal;
use crate::runtime::sources::Entry;
use crate::runtime::tracer::NewJob;
use crate::runtime::{SimulateError, host, library};
use crate::trace::{EndReason, JobKind, Queue};

impl<'js> Node<'js> {
    pub(super) fn run_main(&self, entry: Entry) -> Result<()> {
        let (ctx, snippet) = (&self.ctx, &self.host.snippet);
        let compiled =
            entry.into_source(&snippet.name, Goal::CommonJs).compile(ctx).map_err(|_| {
                let error = SyntaxError::catch(ctx, &snippet.text, Goal::CommonJs);
                self.host.fail(ctx, SimulateError::syntax(&snippet.name, &snippet.text, error))
            })?;
        let wrapper = Function::from_value(engine::evaluate(&compiled.code)?)?;
        let (module, exports) = (Object::new(ctx.clone())?, Object::new(ctx.clone())?);
        module.set("exports", exports.clone())?;
        let require = Function::new(ctx.clone(), require)?;

        let job = self.host.tracer().add_job(NewJob::new(JobKind::Script, Queue::Direct));
        let arguments =
            (This(exports.clone()), exports, require, module, snippet.name.as_str(), ".");
        let outcome = self.run_job(job, || wrapper.call::<_, Value>(arguments).map(drop))?;
        if outcome == Outcome::Returned || self.version.drains_between_callbacks {
            self.drain()?;
        }
        Ok(())
    }

    /// Why the loop has nothing left to do, and the exit code unless the program has set one.
    pub(super) fn natural_ending(&self) -> (EndReason, i32) {
        (EndReason::Drained, 0)
    }
}

fn require<'js>(ctx: Ctx<'js>, id: String) -> Result<Value<'js>> {
    library::require(&ctx, &format!("node/{}.js", id.trim_start_matches("node:")))
        .map_err(|_| host::unsupported(&ctx, &format!("require('{id}')")))
}
