//! `host:performance`: the `performance` object, of which most snippets need only `now`.

use rquickjs::atom::PredefinedAtom;
use rquickjs::object::Property;
use rquickjs::{Ctx, Function, Object, Result};

use crate::hosts::web::globals::define;
use crate::runtime::host;
use crate::runtime::library::{self, Lazy};

const FILE: &str = "hosts/web/performance/index.js";

const TIMELINE: &[Lazy] = &[
    Lazy::named("mark", FILE),
    Lazy::named("measure", FILE),
    Lazy::named("getEntries", FILE),
    Lazy::named("getEntriesByName", FILE),
    Lazy::named("getEntriesByType", FILE),
    Lazy::named("clearMarks", FILE),
    Lazy::named("clearMeasures", FILE),
];

static MARK_RESOURCE: Lazy = Lazy::named("markResourceTiming", FILE);

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let performance = Object::new(ctx.clone())?;
    define(&performance, "now", Function::new(ctx.clone(), now)?.with_name("now")?)?;
    define(&performance, "timeOrigin", host::get(ctx).outside.epoch_ms() as f64)?;
    performance.prop(PredefinedAtom::SymbolToStringTag, Property::from("Performance"))?;
    library::define_lazily(&performance, TIMELINE)?;
    if !host::runtime(ctx).is_browser() {
        library::define_lazily(&performance, [&MARK_RESOURCE])?;
    }
    Ok(performance)
}

/// Reads the virtual clock, in milliseconds since the start.
pub fn now(ctx: Ctx) -> f64 {
    host::get(&ctx).tracer().read_clock().as_ms_f64()
}
