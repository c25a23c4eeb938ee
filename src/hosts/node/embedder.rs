//! How the shared code reaches Node. `embedder.js` does the same for the shared JavaScript.

use rquickjs::function::{Func, Opt, Rest, This};
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::{
    Node, crypto, drain, errors, fs, globals, http, io, modules, perf_hooks, process, start_up,
    timers, worker_threads, zlib,
};
use crate::hosts::web;
use crate::instrument::Goal;
use crate::runtime::embedder::Embedder;
use crate::runtime::sources::Entry;
use crate::runtime::{host, library};
use crate::trace::NoteKind;

pub struct InNode;

impl Embedder for InNode {
    fn set_loader(&self, runtime: &rquickjs::Runtime) {
        modules::set_loader(runtime);
    }

    fn run(&self, ctx: &Ctx, entry: Entry) -> Result<()> {
        globals::install(ctx)?;
        timers::install(ctx)?;
        timers::immediates::install(ctx)?;
        library::keep_originals(ctx, &["setTimeout", "setInterval", "setImmediate"])?;
        library::keep_originals(ctx, &["clearTimeout", "clearInterval", "clearImmediate"])?;
        process::install(ctx)?;
        super::testing::install(ctx)?;
        Node::of(ctx).run(entry)
    }

    fn binding<'js>(&self, ctx: &Ctx<'js>, name: &str) -> Result<Object<'js>> {
        match name {
            "activity" => perf_hooks::binding(ctx),
            "core" => core(ctx),
            "crypto" => crypto::binding(ctx),
            "disk" => fs::disk::binding(ctx),
            "embedder" => library::require(ctx, "hosts/node/embedder.js")?.get(),
            "http" => http::binding(ctx),
            "input" => process::input::binding(ctx),
            "io" => io::binding(ctx),
            "modules" => modules::binding(ctx),
            "performance" => perf_hooks::performance(ctx),
            "pool" => io::pool::binding(ctx),
            "ports" => worker_threads::binding(ctx),
            "process" => process::binding(ctx),
            "testing" => super::testing::binding(ctx),
            "zlib" => zlib::binding(ctx),
            _ => web::binding(ctx, name),
        }
    }

    fn location(&self, ctx: &Ctx, name: &str, goal: Goal) -> String {
        modules::location(ctx, name, goal)
    }

    fn expect_callback<'js>(
        &self,
        api: &str,
        this: &This<Value<'js>>,
        argument: Opt<Value<'js>>,
    ) -> Result<Function<'js>> {
        errors::expect_callback(this.ctx(), api, argument.0)
    }

    fn warn(&self, ctx: &Ctx, message: &str, _: &dyn Fn() -> Result<()>) -> Result<()> {
        let process: Object = library::require(ctx, "hosts/node/process/index.js")?.get()?;
        process.get::<_, Function>("emitWarning")?.call((This(process.clone()), message))
    }

    fn before_write(&self, ctx: &Ctx, text: &str) {
        let host = host::get(ctx);
        if host.tracer().so_far().output.is_empty() {
            start_up::before_first_write(ctx);
        }
        // With none of the user's code on the stack, it is Node's report of an uncaught error.
        if host.depth() > 0 && text.contains("\n    at ") {
            host.tracer().note(NoteKind::NodesFramesLeftOut);
        }
        if super::outside::take_fatal_signals(ctx, &host).is_err() {
            // The run has ended, and the caller finds that out.
            ctx.catch();
        }
    }
}

fn core<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let core = web::core::binding(ctx)?;
    core.set("reportError", Func::from(drain::throw_in_tick))?;
    core.set("callListener", Func::from(call_listener))?;
    core.set("backgroundTimer", Func::from(timers::background_timer))?;
    Ok(core)
}

fn call_listener<'js>(
    ctx: Ctx<'js>,
    listener: Function<'js>,
    this: Value<'js>,
    arguments: Rest<Value<'js>>,
) -> Result<Value<'js>> {
    let outcome = listener.call::<_, Value>((This(this), arguments));
    let result = outcome.as_ref().ok().cloned();
    if let Some(error) = host::get(&ctx).thrown(&ctx, outcome)? {
        drain::throw_in_tick(ctx.clone(), error)?;
    }
    Ok(result.unwrap_or_else(|| Value::new_undefined(ctx)))
}
