//! `host:activity`: what the loop tells a program about itself.

use rquickjs::function::Func;
use rquickjs::{Ctx, JsLifetime, Object, Result};

use super::Node;
use crate::hosts::web;
use crate::runtime::host;
use crate::runtime::library::{self, Lazy};
use crate::trace::{Phase, Stream, Time};

/// What Node adds to `performance`.
const PERFORMANCE: &[Lazy] = &[
    Lazy::named("eventLoopUtilization", "hosts/node/perf_hooks/index.js"),
    Lazy::named("nodeTiming", "hosts/node/perf_hooks/loop.js"),
    Lazy::named("timerify", "hosts/node/perf_hooks/index.js"),
];

#[derive(Default, JsLifetime)]
pub struct Activity {
    pub loop_start: Option<Time>,
    /// How long poll has blocked in all.
    pub idle: Time,
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let loop_start =
        |ctx: Ctx| host::state::<Activity>(&ctx).borrow().loop_start.map(Time::as_ms_f64);
    let idle_time = |ctx: Ctx| host::state::<Activity>(&ctx).borrow().idle.as_ms_f64();
    let binding = Object::new(ctx.clone())?;
    binding.set("loopStart", Func::from(loop_start))?;
    binding.set("idleTime", Func::from(idle_time))?;
    binding.set("loopCount", Func::from(loop_count))?;
    binding.set("resources", Func::from(resources))?;
    Ok(binding)
}

pub fn performance<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let performance = web::performance::binding(ctx)?;
    library::define_lazily(&performance, PERFORMANCE)?;
    Ok(performance)
}

/// libuv counts a turn just before its poll, where a lap begins with the timers.
fn loop_count(ctx: Ctx) -> u32 {
    let host = host::get(&ctx);
    let tracer = host.tracer();
    tracer.lap().saturating_sub(matches!(tracer.phase(), Phase::Timers | Phase::Exit).into())
}

/// What keeps the loop alive, by Node's names and in its order.
fn resources(ctx: Ctx) -> Vec<&'static str> {
    let node = Node::of(&ctx);
    let tracer = node.host.tracer();
    let has_pipe = |stream| tracer.so_far().output.iter().any(|write| write.stream == stream);
    let pipes = [Stream::Stdout, Stream::Stderr].into_iter().filter(|&it| has_pipe(it)).count();
    [
        node.pool.borrow().resources().collect(),
        vec!["PipeWrap"; pipes],
        node.io.borrow().resources().collect(),
        vec!["Timeout"; node.timers.borrow().active()],
        vec!["Immediate"; node.immediates.borrow().holding],
    ]
    .concat()
}
