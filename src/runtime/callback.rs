//! A function of the program's that a loop will call later.

use rquickjs::class::{Trace, Tracer};
use rquickjs::function::Args;
use rquickjs::{Function, JsLifetime, Result, Value};

use super::host::Host;
use super::tracer::NewJob;
use crate::engine;
use crate::trace::JobId;

#[derive(Clone, JsLifetime)]
pub struct Callback<'js> {
    pub job: JobId,
    pub function: Function<'js>,
    pub this: Option<Value<'js>>,
    pub arguments: Vec<Value<'js>>,
}

impl<'js> Callback<'js> {
    /// Registers a job for `function`, under its name. The caller makes it wait or queues it.
    pub fn new(
        host: &Host,
        job: NewJob,
        function: Function<'js>,
        arguments: Vec<Value<'js>>,
    ) -> Self {
        let name = engine::function_name(&function);
        let job = if job.name.is_empty() { job.named(&name) } else { job };
        Self { job: host.tracer().add_job(job), function, this: None, arguments }
    }

    pub fn call(&self) -> Result<()> {
        let mut arguments = Args::new(self.function.ctx().clone(), self.arguments.len());
        if let Some(this) = &self.this {
            arguments.this(this)?;
        }
        arguments.push_args(&self.arguments)?;
        self.function.call_arg::<Value>(arguments).map(drop)
    }
}

impl<'js> Trace<'js> for Callback<'js> {
    fn trace<'a>(&self, tracer: Tracer<'a, 'js>) {
        self.function.trace(tracer);
        self.this.trace(tracer);
        self.arguments.trace(tracer);
    }
}
