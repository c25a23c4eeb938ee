//! What every part of a runtime can reach from a [`Ctx`].

use std::any::Any;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use rquickjs::{Ctx, JsLifetime, Result, Value};

use super::SimulateError;
use super::embedder::Embedder;
pub use super::lacking::unsupported;
use super::outside::Outside;
use super::tracer::Tracer;
use crate::engine::{self, Budget, Stop, StopReason};
use crate::options::Options;
use crate::snippet::Snippet;
use crate::trace::{EndReason, Ending, JobId, Platform, Runtime, Stream};

pub struct Host {
    pub snippet: Snippet,
    pub options: Options,
    pub platform: Platform,
    pub embedder: &'static dyn Embedder,
    pub outside: Outside,
    pub budget: Rc<Budget>,
    pub random: RefCell<fastrand::Rng>,
    pub tracer: Rc<RefCell<Tracer>>,
    pub stop: Stop,
    pub ending: RefCell<Option<Ending>>,
    pub failure: RefCell<Option<SimulateError>>,
}

#[derive(JsLifetime)]
struct Installed(Rc<Host>);

impl Host {
    pub fn install(self: &Rc<Self>, ctx: &Ctx) {
        // Storing fails only while other data is borrowed, and none is yet.
        let _ = ctx.store_userdata(Installed(Rc::clone(self)));
    }

    /// Do not call into JavaScript while holding this: the probes need it.
    pub fn tracer(&self) -> RefMut<'_, Tracer> {
        engine::settle();
        self.tracer.borrow_mut()
    }

    /// How many of the user's functions are on the stack. Asking leaves hot code running.
    pub fn depth(&self) -> usize {
        self.tracer.borrow().depth()
    }

    /// Ends the run. Return the error, so that it unwinds the program and the loop.
    pub fn end(&self, ctx: &Ctx, reason: EndReason, exit_code: i32) -> rquickjs::Error {
        if !self.stop.is_set() {
            let at = match reason {
                EndReason::Exit | EndReason::Uncaught { .. } | EndReason::Unsupported { .. } => {
                    self.tracer().last_position()
                }
                _ => None,
            };
            self.end_with(Ending { reason, exit_code, at });
        }
        engine::unwind(ctx)
    }

    /// Like [`Host::end`], for a caller that knows the place better, and unwinds by itself.
    pub fn end_with(&self, ending: Ending) {
        if !self.stop.is_set() {
            self.ending.replace(Some(ending));
            self.stop.set(StopReason::Ended);
        }
    }

    /// Gives up on the run, which then has no trace.
    pub fn fail(&self, ctx: &Ctx, failure: SimulateError) -> rquickjs::Error {
        if !self.stop.is_set() {
            self.failure.replace(Some(failure));
            self.stop.set(StopReason::Ended);
        }
        engine::unwind(ctx)
    }

    /// Fails once the run has been stopped.
    pub fn check(&self, ctx: &Ctx) -> Result<()> {
        if self.stop.is_set() { Err(engine::unwind(ctx)) } else { Ok(()) }
    }

    /// Sorts out how a call into the program went: the value that it threw, if it did. The error
    /// is kept for a run that has been stopped.
    pub fn thrown<'js, T>(&self, ctx: &Ctx<'js>, outcome: Result<T>) -> Result<Option<Value<'js>>> {
        self.check(ctx)?;
        match outcome {
            Ok(_) => Ok(None),
            Err(rquickjs::Error::Exception) => Ok(Some(ctx.catch())),
            Err(other) => Err(other),
        }
    }

    /// Takes `job` from its queue and does its `work`.
    pub fn run_job<T>(&self, ctx: &Ctx, job: JobId, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outer = self.tracer().start_job(job);
        self.check(ctx)?;
        let outcome = work();
        self.tracer().end_job(outer);
        self.check(ctx)?;
        outcome
    }
}

pub fn get(ctx: &Ctx) -> Rc<Host> {
    let installed = ctx.userdata::<Installed>();
    Rc::clone(&installed.expect("the host is installed before any code runs").0)
}

pub fn runtime(ctx: &Ctx) -> Runtime {
    get(ctx).platform.runtime
}

pub fn print(ctx: &Ctx, stream: Stream, text: &str) {
    let host = get(ctx);
    host.embedder.before_write(ctx, text);
    host.tracer().print(stream, text);
}

/// This run's one `T`, made on first use. It may hold JavaScript values (derive `JsLifetime`).
pub fn state<'js, T>(ctx: &Ctx<'js>) -> Rc<RefCell<T>>
where
    T: Default + JsLifetime<'js>,
    T::Changed<'static>: Any + Sized,
{
    if let Some(state) = ctx.userdata::<engine::Shared<T>>() {
        return Rc::clone(&state.0);
    }
    let state = Rc::<RefCell<T>>::default();
    // Storing fails only while other data is borrowed, and no borrow outlives these functions.
    let _ = ctx.store_userdata(engine::Shared(Rc::clone(&state)));
    state
}
