//! The `process` object, and the events that end a run.

pub mod environment;
pub mod input;

use rquickjs::function::{Constructor, Func, Opt, Rest, This};
use rquickjs::{Coerced, Ctx, Function, IntoJs, JsLifetime, Object, Result, Value};

use super::drain::{Outcome, next_tick};
use super::version::Version;
use super::{Node, modules};
use crate::hosts::web::globals::define;
use crate::runtime::tracer::NewJob;
use crate::runtime::{host, library};
use crate::trace::{EndReason, Ending, JobKind, Queue};

const INDEX: &str = "hosts/node/process/index.js";

#[derive(Default, JsLifetime)]
struct Process<'js> {
    object: Option<Object<'js>>,
    /// Until `index.js` has run, nobody can be listening.
    is_complete: bool,
    /// Gives the function, if any, that takes an uncaught error in place of the listeners.
    find_captor: Option<Function<'js>>,
}

/// Most snippets need only `nextTick`. So the prototype is a proxy that loads the rest on a miss.
pub fn install<'js>(ctx: &Ctx<'js>) -> Result<()> {
    let complete = |ctx: &Ctx<'js>| Object::from_value(library::require(ctx, INDEX)?);
    let handler = Object::new(ctx.clone())?;
    let get =
        move |ctx: Ctx<'js>, _: Value<'js>, key: Value<'js>| complete(&ctx)?.get::<_, Value>(key);
    let has =
        move |ctx: Ctx<'js>, _: Value<'js>, key: Value<'js>| complete(&ctx)?.contains_key(key);
    let set = move |ctx: Ctx<'js>, _: Value<'js>, key: Value<'js>, value: Value<'js>| {
        complete(&ctx)?.set(key, value).map(|()| true)
    };
    handler.set("get", Func::from(get))?;
    handler.set("has", Func::from(has))?;
    handler.set("set", Func::from(set))?;
    let loader: Object =
        ctx.globals().get::<_, Constructor>("Proxy")?.construct((handler.clone(), handler))?;

    let process = Object::new(ctx.clone())?;
    process.set("nextTick", super::globals::function(ctx, "nextTick", next_tick)?)?;
    process.set_prototype(Some(&loader))?;
    host::state::<Process>(ctx).borrow_mut().object = Some(process.clone());
    Node::of(ctx).name_ignored_options();
    define(&ctx.globals(), "process", process)
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let (binding, state) = (Object::new(ctx.clone())?, host::state::<Process>(ctx));
    state.borrow_mut().is_complete = true;
    binding.set("process", state.borrow().object.clone())?;
    binding.set("exit", Function::new(ctx.clone(), exit)?.with_name("exit")?)?;
    binding.set("dieOf", Func::from(die_of))?;
    let set_captor_finder = |ctx: Ctx<'js>, find: Option<Function<'js>>| {
        host::state::<Process>(&ctx).borrow_mut().find_captor = find;
    };
    binding.set("setCaptorFinder", Func::from(set_captor_finder))?;
    let host = host::get(ctx);
    environment::add_to(&binding)?;
    binding.set("args", host.options.access.argv.clone())?;
    binding.set("mainPath", modules::main_path(ctx))?;
    binding.set("version", Version::of(host.platform.runtime).number)?;
    Ok(binding)
}

fn exit<'js>(ctx: Ctx<'js>, code: Opt<Value<'js>>) -> Result<()> {
    let node = Node::of(&ctx);
    super::outside::take_fatal_signals(&ctx, &node.host)?;
    let at = node.host.tracer().last_position();
    if let Some((process, code)) = node.process().zip(code.0.filter(|code| !code.is_undefined())) {
        process.set("exitCode", code)?;
    }
    if node.begin_exiting()? {
        node.emit("exit", Rest(vec![node.exit_code()?.unwrap_or(0).into_js(&ctx)?]))?;
    }
    node.host.end_with(Ending {
        reason: EndReason::Exit,
        exit_code: node.exit_code()?.unwrap_or(0),
        at,
    });
    node.host.check(&ctx)
}

fn die_of(ctx: Ctx, name: String, exit_code: i32, is_own: bool) -> Result<()> {
    let host = host::get(&ctx);
    let at = host.tracer().last_position().filter(|_| is_own);
    host.end_with(Ending { reason: EndReason::Signal { name }, exit_code, at });
    host.check(&ctx)
}

impl<'js> Node<'js> {
    pub(super) fn emit_before_exit(&self) -> Result<()> {
        self.emit_as_job("beforeExit", vec![self.exit_code()?.unwrap_or(0).into_js(&self.ctx)?])?;
        self.drain().map(drop)
    }

    /// In `exit` listeners, ticks and timers no longer run, but microtasks and rejections do.
    pub(super) fn exit(&self) -> Result<()> {
        let (reason, default_code) = self.natural_ending();
        self.begin_exiting()?;
        self.emit_as_job(
            "exit",
            vec![self.exit_code()?.unwrap_or(default_code).into_js(&self.ctx)?],
        )?;
        self.run_microtasks()?;
        while self.report_rejections()? {
            self.run_microtasks()?;
        }
        self.host.end_with(Ending {
            reason,
            exit_code: self.exit_code()?.unwrap_or(default_code),
            at: None,
        });
        Ok(())
    }

    /// Returns the exit code, which the listeners may change. What they throw is lost.
    pub(super) fn emit_exit_after_error(&self, code: i32) -> Result<i32> {
        if self.begin_exiting()?
            && let Some(process) = self.process()
        {
            process.set("exitCode", code)?;
            self.host.thrown(&self.ctx, self.emit("exit", Rest(vec![code.into_js(&self.ctx)?])))?;
        }
        Ok(self.exit_code()?.unwrap_or(code))
    }

    pub(super) fn captor(&self) -> Result<Option<Function<'js>>> {
        let find = host::state::<Process>(&self.ctx).borrow().find_captor.clone();
        find.map_or(Ok(None), |find| find.call(()))
    }

    pub(super) fn has_listeners(&self, event: &str) -> Result<bool> {
        let Some(process) = self.process() else { return Ok(false) };
        let count: Function = process.get("listenerCount")?;
        Ok(count.call::<_, f64>((This(process), event))? > 0.0)
    }

    pub(super) fn emit(&self, event: &str, arguments: Rest<Value<'js>>) -> Result<()> {
        let Some(process) = self.process() else { return Ok(()) };
        let emit: Function = process.get("emit")?;
        emit.call::<_, Value>((This(process), event, arguments)).map(drop)
    }

    /// Emits an event on `process` from the loop itself, if anyone listens.
    pub(super) fn emit_as_job(&self, event: &str, arguments: Vec<Value<'js>>) -> Result<Outcome> {
        if !self.has_listeners(event)? {
            return Ok(Outcome::Returned);
        }
        let job =
            self.host.tracer().add_job(NewJob::new(JobKind::Event, Queue::Direct).about(event));
        self.run_job(job, || self.emit(event, Rest(arguments)))
    }

    pub(super) fn warn(&self, message: &str, name: &str) -> Result<()> {
        self.warnings("emitWarning")?.call((message, name))
    }

    pub(super) fn warnings(&self, export: &str) -> Result<Function<'js>> {
        library::require(&self.ctx, INDEX)?;
        Object::from_value(library::require(&self.ctx, "hosts/node/process/warnings.js")?)?
            .get(export)
    }

    pub(super) fn process(&self) -> Option<Object<'js>> {
        let state = host::state::<Process>(&self.ctx);
        let state = state.borrow();
        state.object.clone().filter(|_| state.is_complete)
    }

    /// True only the first time: `exit` is emitted once.
    fn begin_exiting(&self) -> Result<bool> {
        let Some(process) = self.process() else { return Ok(false) };
        let Coerced(was_exiting) = process.get::<_, Coerced<bool>>("_exiting")?;
        process.set("_exiting", true).map(|()| !was_exiting)
    }

    fn exit_code(&self) -> Result<Option<i32>> {
        let Some(process) = self.process() else { return Ok(None) };
        Ok(process.get::<_, Option<Coerced<i32>>>("exitCode")?.map(|code| code.0))
    }
}
