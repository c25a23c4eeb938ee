//! `console`.

use rquickjs::function::Rest;
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::{globals, host};
use crate::engine::inspect::{self, Dialect, Options};
use crate::trace::{Runtime, Stream};

const METHODS: [(&str, Stream); 5] = [
    ("log", Stream::Stdout),
    ("info", Stream::Stdout),
    ("debug", Stream::Stdout),
    ("warn", Stream::Stderr),
    ("error", Stream::Stderr),
];

pub fn install<'js>(ctx: &Ctx<'js>) -> Result<()> {
    let console = Object::new(ctx.clone())?;
    for (name, stream) in METHODS {
        let print = move |ctx: Ctx<'js>, values: Rest<Value<'js>>| {
            host::print(&ctx, stream, &(inspect::format(&ctx, &values, &options(&ctx))? + "\n"));
            host::get(&ctx).check(&ctx)
        };
        console.set(name, Function::new(ctx.clone(), print)?.with_name(name)?)?;
    }
    globals::define(&ctx.globals(), "console", console)
}

/// How this run's runtime formats values.
pub fn options(ctx: &Ctx) -> Options {
    Options::of(match host::runtime(ctx) {
        Runtime::Node10 => Dialect::Node10,
        Runtime::Node26 => Dialect::Node26,
        Runtime::Node | Runtime::Browser => Dialect::Node24,
    })
}
