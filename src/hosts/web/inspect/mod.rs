//! `host:inspect`: the formatter, and what else the library needs to describe a value or a call.

use rquickjs::function::{Func, Opt, Rest};
use rquickjs::{Ctx, JsLifetime, Object, Result, Value};

use crate::engine::inspect::{self, Options};
use crate::engine::meter;
use crate::hosts::web::console;
use crate::hosts::web::encoding::Text;
use crate::runtime::host;

/// `util.inspect.defaultOptions`, once the program has asked for it.
#[derive(Default, JsLifetime)]
struct Defaults<'js>(Option<Object<'js>>);

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let exports = Object::new(ctx.clone())?;
    exports.set("inspect", inspect::inspect_function(ctx, current_options)?)?;
    exports.set("format", Func::from(format))?;
    exports.set("defaultOptions", Func::from(default_options))?;
    exports.set("className", Func::from(|object: Object| inspect::class_name(&object)))?;
    exports.set("width", Func::from(|Text(text)| inspect::width(&text)))?;
    exports
        .set("stripEscapes", Func::from(|Text(text)| inspect::strip_escapes(&text).into_owned()))?;
    exports.set("runningSource", Func::from(running_source))?;
    Ok(exports)
}

/// How this run formats values: as its runtime does, unless the program has changed that.
pub fn current_options(ctx: &Ctx) -> Result<Options> {
    let standard = console::options(ctx);
    let changed = host::state::<Defaults>(ctx).borrow().0.clone();
    changed.map_or(Ok(standard), |changed| standard.overridden_by(&changed))
}

fn format<'js>(
    ctx: Ctx<'js>,
    given: Opt<Option<Object<'js>>>,
    values: Rest<Value<'js>>,
) -> Result<String> {
    let standard = current_options(&ctx)?;
    let options = given.0.flatten().map_or(Ok(standard), |given| standard.overridden_by(&given))?;
    meter::charge(meter::FORMATTING);
    inspect::format(&ctx, &values, &options)
}

fn default_options(ctx: Ctx) -> Result<Object> {
    let fresh = current_options(&ctx)?.to_object(&ctx, None)?;
    fresh.remove("stylize")?;
    Ok(host::state::<Defaults>(&ctx).borrow_mut().0.get_or_insert(fresh).clone())
}

fn running_source(ctx: Ctx) -> Option<String> {
    let host = host::get(&ctx);
    let tracer = host.tracer();
    tracer.position().map(|place| tracer.so_far().source_at(place).to_owned())
}
