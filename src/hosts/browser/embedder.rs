//! How the shared code reaches the browser. `embedder.js` does the same for the shared JavaScript.

use rquickjs::function::{Func, Opt, This};
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::modules::{self, Modules};
use super::{Browser, binding, checkpoint, css, dom, errors, loading, network, tasks, window};
use crate::hosts::web;
use crate::instrument::Goal;
use crate::runtime::embedder::Embedder;
use crate::runtime::library;
use crate::runtime::sources::Entry;

pub struct InBrowser;

impl Embedder for InBrowser {
    fn set_loader(&self, runtime: &rquickjs::Runtime) {
        runtime.set_loader(Modules, Modules);
    }

    fn run(&self, ctx: &Ctx, entry: Entry) -> Result<()> {
        window::install(ctx)?;
        Browser::of(ctx).run(entry)
    }

    fn binding<'js>(&self, ctx: &Ctx<'js>, name: &str) -> Result<Object<'js>> {
        match name {
            "browser" => binding::make(ctx),
            "core" => core(ctx),
            "css" => css::binding(ctx),
            "dom" => dom::binding::make(ctx),
            "embedder" => library::require(ctx, "hosts/browser/embedder.js")?.get(),
            "imports" => modules::binding(ctx),
            "loading" => loading::binding::make(ctx),
            "network" => network::binding(ctx),
            _ => web::binding(ctx, name),
        }
    }

    fn location(&self, _: &Ctx, name: &str, _: Goal) -> String {
        name.to_owned()
    }

    fn expect_callback<'js>(
        &self,
        api: &str,
        this: &This<Value<'js>>,
        argument: Opt<Value<'js>>,
    ) -> Result<Function<'js>> {
        window::expect_function(api, this, argument)
    }

    fn warn(&self, _: &Ctx, _: &str, print: &dyn Fn() -> Result<()>) -> Result<()> {
        print()
    }
}

fn core<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let core = web::core::binding(ctx)?;
    core.set("reportError", Func::from(errors::report_error))?;
    core.set("callListener", Func::from(checkpoint::call_listener))?;
    core.set("backgroundTimer", Func::from(tasks::background_timer))?;
    Ok(core)
}
