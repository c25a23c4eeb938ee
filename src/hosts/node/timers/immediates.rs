//! `setImmediate`, and the check phase.

use rquickjs::class::{JsClass, Trace, Tracer, Writable};
use rquickjs::function::{Constructor, Func, Opt, Rest, This};
use rquickjs::object::Accessor;
use rquickjs::{Class, Ctx, JsLifetime, Object, Result, Value};

use crate::hosts::node::drain::Outcome;
use crate::hosts::node::errors::expect_callback;
use crate::hosts::node::version::EarlyDrain;
use crate::hosts::node::{Node, globals::function};
use crate::hosts::web::globals::define;
use crate::runtime::callback::Callback;
use crate::runtime::clock::cost;
use crate::runtime::host;
use crate::runtime::tracer::NewJob;
use crate::trace::{ChoiceKind, JobKind, Queue};

type Handle<'js> = Class<'js, Immediate<'js>>;

#[derive(JsLifetime)]
struct Immediate<'js> {
    /// Gone once it has run or been cleared.
    callback: Option<Callback<'js>>,
    is_ref: bool,
}

#[derive(Default, JsLifetime)]
pub struct Immediates<'js> {
    queue: Vec<Handle<'js>>,
    /// How many are ref'd, and yet to run.
    pub holding: usize,
    needs_a_turn: bool,
}

impl Immediates<'_> {
    /// While this is so, poll does not block either.
    pub fn hold_loop(&self) -> bool {
        self.holding > 0 || self.needs_a_turn
    }

    /// After a handled exception Node queues an empty immediate, so that the skipped drain happens.
    pub fn force_a_turn(&mut self) {
        self.needs_a_turn = true;
    }
}

pub fn install(ctx: &Ctx) -> Result<()> {
    let globals = ctx.globals();
    globals.set("setImmediate", function(ctx, "setImmediate", set)?)?;
    globals.set("clearImmediate", function(ctx, "clearImmediate", clear)?)?;
    super::offer_promise(ctx, &super::IMMEDIATE_PROMISE)
}

fn set<'js>(
    ctx: Ctx<'js>,
    callback: Opt<Value<'js>>,
    arguments: Rest<Value<'js>>,
) -> Result<Handle<'js>> {
    let (host, function) = (host::get(&ctx), expect_callback(&ctx, "setImmediate", callback.0)?);
    let callback =
        Callback::new(&host, NewJob::new(JobKind::Immediate, Queue::Check), function, arguments.0);
    host.tracer().enqueue(callback.job);
    let immediate =
        Class::instance(ctx.clone(), Immediate { callback: Some(callback), is_ref: true })?;
    let immediates = host::state::<Immediates>(&ctx);
    immediates.borrow_mut().holding += 1;
    immediates.borrow_mut().queue.push(immediate.clone());
    Ok(immediate)
}

fn clear<'js>(ctx: Ctx<'js>, immediate: Opt<Value<'js>>) {
    let immediate = immediate.0.and_then(|value| Handle::from_value(&value).ok());
    if let Some(callback) = immediate.and_then(|it| take(&mut host::state(&ctx).borrow_mut(), &it))
    {
        host::get(&ctx).tracer().cancel(callback.job);
    }
}

fn take<'js>(immediates: &mut Immediates<'js>, handle: &Handle<'js>) -> Option<Callback<'js>> {
    let mut immediate = handle.borrow_mut();
    immediates.holding -= usize::from(std::mem::take(&mut immediate.is_ref));
    immediate.callback.take()
}

fn set_ref<'js>(ctx: &Ctx<'js>, handle: &Handle<'js>, is_ref: bool) {
    let mut immediate = handle.borrow_mut();
    let Some(job) = immediate.callback.as_ref().map(|callback| callback.job) else { return };
    let immediates = host::state::<Immediates>(ctx);
    let holding = &mut immediates.borrow_mut().holding;
    *holding = *holding + usize::from(is_ref) - usize::from(immediate.is_ref);
    immediate.is_ref = is_ref;
    host::get(ctx).tracer().job_mut(job).unref = !is_ref;
}

impl Node<'_> {
    /// Runs the immediates that were queued before this phase began. New ones wait for a turn.
    pub fn run_immediates(&self) -> Result<()> {
        let was_forced = std::mem::take(&mut self.immediates.borrow_mut().needs_a_turn);
        if was_forced && self.drains_before_immediates() {
            self.drain()?;
        }
        let mut last = self.run_batch()?;
        let any_ran = last.is_some();
        // After a throw Node starts the phase again, and if the batch is used up, takes the next.
        while last == Some(Outcome::Threw) && self.version.drains_between_callbacks {
            last = self.run_batch()?;
        }
        if (was_forced || any_ran) && last != Some(Outcome::Threw) {
            self.drain()?;
        }
        Ok(())
    }

    fn drains_before_immediates(&self) -> bool {
        let mut tracer = self.host.tracer();
        match self.version.drain_before_immediates {
            EarlyDrain::Never => false,
            EarlyDrain::Always => true,
            EarlyDrain::WhileStarting => {
                tracer.lap() == 1 && !tracer.choose(ChoiceKind::StartUpOver, None, cost::LAP)
            }
        }
    }

    /// Returns how the last callback ended.
    fn run_batch(&self) -> Result<Option<Outcome>> {
        let batch = std::mem::take(&mut self.immediates.borrow_mut().queue);
        let mut last = None;
        for handle in batch {
            if last == Some(Outcome::Returned) && self.version.drains_between_callbacks {
                self.drain()?;
            }
            let Some(callback) = take(&mut self.immediates.borrow_mut(), &handle) else { continue };
            last = Some(self.call(&Callback { this: Some(handle.into_value()), ..callback })?);
        }
        Ok(last)
    }
}

impl<'js> Trace<'js> for Immediate<'js> {
    fn trace<'a>(&self, tracer: Tracer<'a, 'js>) {
        self.callback.trace(tracer);
    }
}

impl<'js> JsClass<'js> for Immediate<'js> {
    const NAME: &'static str = "Immediate";
    type Mutable = Writable;

    fn prototype(ctx: &Ctx<'js>) -> Result<Option<Object<'js>>> {
        let prototype = crate::hosts::node::class_prototype(ctx, Self::NAME)?;
        for (name, is_ref) in [("ref", true), ("unref", false)] {
            let method = move |ctx: Ctx<'js>, this: This<Handle<'js>>| {
                set_ref(&ctx, &this, is_ref);
                this.0
            };
            define(&prototype, name, Func::from(method))?;
        }
        let is_spent = |this: This<Handle<'js>>| this.borrow().callback.is_none();
        let function =
            |this: This<Handle<'js>>| this.borrow().callback.as_ref().map(|it| it.function.clone());
        prototype.prop("_destroyed", Accessor::from(is_spent).configurable())?;
        prototype.prop("_onImmediate", Accessor::from(function).configurable())?;
        if Node::of(ctx).version.has_newer_timer_methods {
            let dispose = |ctx: Ctx<'js>, this: This<Value<'js>>| clear(ctx, Opt(Some(this.0)));
            crate::hosts::node::define_dispose(&prototype, Func::from(dispose))?;
            define(
                &prototype,
                "hasRef",
                Func::from(|this: This<Handle<'js>>| this.borrow().is_ref),
            )?;
        }
        Ok(Some(prototype))
    }

    fn constructor(_: &Ctx<'js>) -> Result<Option<Constructor<'js>>> {
        Ok(None)
    }
}
