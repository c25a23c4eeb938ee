//! The page's global object.

use rquickjs::function::{IntoJsFunc, Opt};
use rquickjs::{Coerced, Ctx, Exception, Function, Result, Value};

use super::{frames, idle, timers};
use crate::runtime::host;
use crate::trace::{NoteKind, Stream};

pub fn install(ctx: &Ctx) -> Result<()> {
    let window = ctx.globals();
    for name in ["window", "self", "top", "parent", "frames"] {
        window.set(name, window.clone())?;
    }
    timers::install(ctx)?;
    add_function(ctx, "requestAnimationFrame", frames::request_animation_frame)?;
    add_function(ctx, "cancelAnimationFrame", frames::cancel_animation_frame)?;
    add_function(ctx, "requestIdleCallback", idle::request_idle_callback)?;
    add_function(ctx, "cancelIdleCallback", idle::cancel_idle_callback)?;
    add_function(ctx, "alert", alert)
}

pub fn expect_function<'js>(
    ctx: &Ctx<'js>,
    api: &str,
    value: Option<Value<'js>>,
) -> Result<Function<'js>> {
    value.and_then(Value::into_function).ok_or_else(|| {
        host::get(ctx).tracer().note(NoteKind::NotACallback { api: api.to_owned() });
        let problem = "parameter 1 is not of type 'Function'.";
        Exception::throw_type(ctx, &format!("Failed to execute '{api}' on 'Window': {problem}"))
    })
}

fn add_function<'js, P>(
    ctx: &Ctx<'js>,
    name: &str,
    function: impl IntoJsFunc<'js, P> + 'js,
) -> Result<()> {
    ctx.globals().set(name, Function::new(ctx.clone(), function)?.with_name(name)?)
}

fn alert(ctx: Ctx, text: Opt<Coerced<String>>) -> Result<()> {
    let text = text.0.map(|text| text.0).unwrap_or_default();
    host::print(&ctx, Stream::Stdout, &format!("alert: {text}\n"));
    host::get(&ctx).check(&ctx)
}
