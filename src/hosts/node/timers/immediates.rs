//! `setImmediate`, and the check phase.

use rquickjs::class::{JsClass, Trace, Tracer, Writable};
use rquickjs::function::{Constructor, Func, Opt, Rest, This};
use rquickjs::object::Accessor;
use rquickjs::{Class, Ctx, JsLifetime, Object, Result, Symbol, Undefined, Value};

use super::fields;
use crate::hosts::node::drain::Outcome;
use crate::hosts::node::errors::expect_callback;
use crate::hosts::node::version::EarlyDrain;
use crate::hosts::node::{Node, globals::function};
use crate::hosts::web::globals::define;
use crate::runtime::callback::Callback;
use crate::runtime::clock::cost;
use crate::runtime::host;
use crate::runtime::tracer::NewJob;
use crate::trace::{ChoiceKind, JobId, JobKind, Queue, Runtime};

type Handle<'js> = Class<'js, Immediate<'js>>;

#[derive(JsLifetime)]
struct Immediate<'js> {
    /// Gone once it has run or been cleared.
    callback: Option<Callback<'js>>,
    job: JobId,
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
    let immediate = Class::instance(
        ctx.clone(),
        Immediate { job: callback.job, callback: Some(callback), is_ref: true },
    )?;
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
    if immediate.callback.is_none() {
        return;
    }
    let immediates = host::state::<Immediates>(ctx);
    let holding = &mut immediates.borrow_mut().holding;
    *holding = *holding + usize::from(is_ref) - usize::from(immediate.is_ref);
    immediate.is_ref = is_ref;
    host::get(ctx).tracer().job_mut(immediate.job).unref = !is_ref;
}

/// A copy with Node's fields, linked to copies of as many neighbours as a log would open.
fn printable<'js>(ctx: Ctx<'js>, this: This<Handle<'js>>) -> Result<Object<'js>> {
    const REACH: usize = 3;
    let mut chain = host::state::<Immediates>(&ctx).borrow().queue.clone();
    chain.retain(|it| it.borrow().callback.is_some());
    let (chain, own) = match chain.iter().position(|it| *it == this.0) {
        Some(at) => {
            (&chain[at.saturating_sub(REACH)..chain.len().min(at + REACH + 1)], at.min(REACH))
        }
        None => (std::slice::from_ref(&this.0), 0),
    };
    let copies = chain.iter().map(|it| copy(&ctx, &it.borrow())).collect::<Result<Vec<_>>>()?;
    for pair in copies.windows(2) {
        pair[0].set("_idleNext", pair[1].clone())?;
        pair[1].set("_idlePrev", pair[0].clone())?;
    }
    Ok(copies[own].clone())
}

fn copy<'js>(ctx: &Ctx<'js>, immediate: &Immediate<'js>) -> Result<Object<'js>> {
    let (copy, null) = (fields::instance(ctx, Immediate::NAME)?, Value::new_null(ctx.clone()));
    for name in ["_idleNext", "_idlePrev", "_onImmediate"] {
        copy.set(name, null.clone())?;
    }
    let callback = immediate.callback.as_ref();
    match callback {
        Some(callback) => copy.set("_onImmediate", callback.function.clone())?,
        None if host::runtime(ctx) == Runtime::Node26 => copy.set("_onImmediate", Undefined)?,
        None => {}
    }
    copy.set("_argv", fields::arguments(ctx, callback.map_or(&[], |it| &it.arguments))?)?;
    copy.set("_destroyed", callback.is_none())?;
    let is_ref = Value::new_bool(ctx.clone(), immediate.is_ref);
    fields::set_hidden(&copy, "refed", if callback.is_some() { is_ref } else { null })?;
    fields::add_ids(&copy, immediate.job)?;
    Ok(copy)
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
        let custom = Symbol::new_global(ctx.clone(), "nodejs.util.inspect.custom")?;
        prototype.set(custom, Func::from(printable))?;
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
