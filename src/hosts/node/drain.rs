//! What Node does whenever the stack empties: ticks, then microtasks, then rejections.

use std::collections::VecDeque;

use rquickjs::function::{Opt, Rest};
use rquickjs::{Ctx, Function, JsLifetime, Result, Value};

use super::Node;
use super::errors::{Origin, expect_callback};
use crate::runtime::callback::Callback;
use crate::runtime::tracer::NewJob;
use crate::runtime::{host, microtasks};
use crate::trace::{JobId, JobKind, Queue};

#[derive(Default, JsLifetime)]
pub struct Ticks<'js>(VecDeque<Callback<'js>>);

/// How a callback ended. `Threw` means that an `uncaughtException` listener dealt with it; Node
/// then skips the drain that would have followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Returned,
    Threw,
}

pub fn next_tick<'js>(
    ctx: Ctx<'js>,
    callback: Opt<Value<'js>>,
    arguments: Rest<Value<'js>>,
) -> Result<()> {
    let function = expect_callback(&ctx, "process.nextTick", callback.0)?;
    let host = host::get(&ctx);
    let tick = Callback::new(
        &host,
        NewJob::new(JobKind::NextTick, Queue::NextTick),
        function,
        arguments.0,
    );
    host.tracer().enqueue(tick.job);
    host::state::<Ticks>(&ctx).borrow_mut().0.push_back(tick);
    Ok(())
}

/// What becomes of an error in an `EventTarget`'s listener.
pub fn throw_in_tick<'js>(ctx: Ctx<'js>, error: Value<'js>) -> Result<()> {
    let rethrow = |ctx: Ctx<'js>, error: Value<'js>| Err::<(), _>(ctx.throw(error));
    let rethrow = Function::new(ctx.clone(), rethrow)?.with_name("rethrow")?;
    next_tick(ctx, Opt(Some(rethrow.into_value())), Rest(vec![error]))
}

impl<'js> Node<'js> {
    pub(super) fn drain(&self) -> Result<Outcome> {
        loop {
            while let Some(tick) = self.next_in_tick_queue() {
                if self.call(&tick)? == Outcome::Threw {
                    return Ok(Outcome::Threw);
                }
            }
            self.run_microtasks()?;
            if self.ticks.borrow().0.is_empty() && !self.report_rejections()? {
                return Ok(Outcome::Returned);
            }
        }
    }

    pub(super) fn run_microtasks(&self) -> Result<()> {
        microtasks::run_all(&self.ctx, &self.host, |error| {
            self.uncaught(error, Origin::Exception)
        })?;
        self.watch_main_module()
    }

    /// Runs a callback as libuv's call into JavaScript, which a drain follows.
    pub(super) fn call_and_drain(&self, callback: &Callback<'js>) -> Result<()> {
        self.drain_after(self.call(callback)?)
    }

    pub(super) fn drain_after(&self, outcome: Outcome) -> Result<()> {
        if outcome == Outcome::Returned {
            self.drain()?;
        }
        Ok(())
    }

    pub(super) fn call(&self, callback: &Callback<'js>) -> Result<Outcome> {
        self.run_job(callback.job, || callback.call())
    }

    pub(super) fn run_job(&self, job: JobId, work: impl FnOnce() -> Result<()>) -> Result<Outcome> {
        super::outside::take_fatal_signals(&self.ctx, &self.host)?;
        self.host.run_job(&self.ctx, job, || match self.host.thrown(&self.ctx, work())? {
            Some(error) => self.uncaught(error, Origin::Exception).map(|()| Outcome::Threw),
            None => Ok(Outcome::Returned),
        })
    }

    fn next_in_tick_queue(&self) -> Option<Callback<'js>> {
        self.ticks.borrow_mut().0.pop_front()
    }
}
