//! The globals that both runtimes have.

use rquickjs::function::{Opt, This};
use rquickjs::object::Property;
use rquickjs::{Ctx, Function, IntoJs, JsLifetime, Object, Result, Value};

use super::library::{self, Lazy};
use super::{console, host, locale, microtasks};
use crate::ir::probe;
use crate::trace::{JobKind, NoteKind, Runtime};

const EVERYWHERE: &[Lazy] = &[
    Lazy::whole(probe::ITER, "probes/iterate.js"),
    Lazy::whole(probe::DISPOSE, "probes/dispose.js"),
    Lazy::whole("Date", "web/date.js"),
    Lazy::named("Intl", "web/locale.js"),
    Lazy::named("URL", "web/url.js"),
    Lazy::named("URLSearchParams", "web/url.js"),
];

const AFTER_NODE10: &[Lazy] = &[
    Lazy::named("AbortController", "web/abort.js"),
    Lazy::named("AbortSignal", "web/abort.js"),
    Lazy::named("Blob", "web/blob.js"),
    Lazy::named("File", "web/blob.js"),
    Lazy::named("structuredClone", "web/clone.js"),
    Lazy::named("DOMException", "web/dom-exception.js"),
    Lazy::named("TextDecoder", "web/encoding.js"),
    Lazy::named("TextEncoder", "web/encoding.js"),
    Lazy::named("atob", "web/encoding.js"),
    Lazy::named("btoa", "web/encoding.js"),
    Lazy::named("CustomEvent", "web/events.js"),
    Lazy::named("Event", "web/events.js"),
    Lazy::named("EventTarget", "web/events.js"),
    Lazy::named("MessageEvent", "web/events.js"),
    Lazy::named("Headers", "web/fetch.js"),
    Lazy::named("Request", "web/fetch.js"),
    Lazy::named("Response", "web/fetch.js"),
    Lazy::named("PerformanceEntry", "web/performance.js"),
    Lazy::named("PerformanceMark", "web/performance.js"),
    Lazy::named("PerformanceMeasure", "web/performance.js"),
    Lazy::named("PerformanceObserver", "web/performance.js"),
    Lazy::whole("performance", "host:performance"),
    Lazy::named("ByteLengthQueuingStrategy", "web/streams.js"),
    Lazy::named("CompressionStream", "web/streams.js"),
    Lazy::named("CountQueuingStrategy", "web/streams.js"),
    Lazy::named("DecompressionStream", "web/streams.js"),
    Lazy::named("FormData", "web/form-data.js"),
    Lazy::named("ReadableStream", "web/streams/readable.js"),
    Lazy::named("TextDecoderStream", "web/streams.js"),
    Lazy::named("TextEncoderStream", "web/streams.js"),
    Lazy::named("TransformStream", "web/streams.js"),
    Lazy::named("URLPattern", "web/lacking.js"),
    Lazy::named("WritableStream", "web/streams.js"),
];

static FROM_ASYNC: Lazy = Lazy::whole("fromAsync", "probes/from-async.js");

/// The engine's own `Date`, which reads the real clock.
#[derive(Default, JsLifetime)]
struct EngineDate<'js>(Option<Value<'js>>);

pub fn install(ctx: &Ctx) -> Result<()> {
    let globals = ctx.globals();
    host::state::<EngineDate>(ctx).borrow_mut().0 = Some(globals.get("Date")?);
    globals.remove("queueMicrotask")?;
    locale::install(ctx)?;
    library::define_lazily(&globals, EVERYWHERE)?;
    library::define_lazily(&globals.get("Array")?, [&FROM_ASYNC])?;
    console::install(ctx)?;
    define(
        &globals.get("Math")?,
        "random",
        Function::new(ctx.clone(), random)?.with_name("random")?,
    )?;
    if host::runtime(ctx) != Runtime::Node10 {
        library::define_lazily(&globals, AFTER_NODE10)?;
        let queue = Function::new(ctx.clone(), queue_microtask)?;
        globals.set("queueMicrotask", queue.with_name("queueMicrotask")?)?;
    }
    Ok(())
}

/// Defines a property as built-ins have them: changeable, but not enumerable.
pub fn define<'js>(object: &Object<'js>, name: &str, value: impl IntoJs<'js>) -> Result<()> {
    object.prop(name, Property::from(value).writable().configurable())
}

pub(super) fn engine_date<'js>(ctx: &Ctx<'js>) -> Option<Value<'js>> {
    host::state::<EngineDate>(ctx).borrow().0.clone()
}

fn random(ctx: Ctx) -> f64 {
    let host = host::get(&ctx);
    host.tracer().note(NoteKind::Random);
    host.random.borrow_mut().f64()
}

fn queue_microtask<'js>(
    ctx: Ctx<'js>,
    this: This<Value<'js>>,
    callback: Opt<Value<'js>>,
) -> Result<()> {
    let callback = match host::runtime(&ctx) {
        Runtime::Browser => super::browser::expect_function("queueMicrotask", &this, callback)?,
        _ => super::node::expect_callback(&ctx, "queueMicrotask", callback.0)?,
    };
    microtasks::enqueue(&callback, JobKind::QueueMicrotask);
    Ok(())
}
