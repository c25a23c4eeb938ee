//! The globals that both runtimes have.

pub mod random;

use rquickjs::function::{Opt, This};
use rquickjs::object::Property;
use rquickjs::{Ctx, Function, IntoJs, JsLifetime, Object, Result, Value};

use super::{console, locale};
use crate::instrument;
use crate::runtime::library::{self, Lazy};
use crate::runtime::{host, microtasks};
use crate::trace::{JobKind, Runtime};

const EVERYWHERE: &[Lazy] = &[
    Lazy::whole(instrument::ITER, "instrument/helpers/iterate.js"),
    Lazy::whole(instrument::DISPOSE, "instrument/helpers/dispose.js"),
    Lazy::whole("Date", "hosts/web/date/index.js"),
    Lazy::named("Intl", "hosts/web/locale/index.js"),
    Lazy::named("URL", "hosts/web/url/index.js"),
    Lazy::named("URLSearchParams", "hosts/web/url/index.js"),
];

const AFTER_NODE10: &[Lazy] = &[
    Lazy::named("AbortController", "hosts/web/abort/index.js"),
    Lazy::named("AbortSignal", "hosts/web/abort/index.js"),
    Lazy::named("Blob", "hosts/web/blob/index.js"),
    Lazy::named("File", "hosts/web/blob/index.js"),
    Lazy::named("structuredClone", "hosts/web/clone/index.js"),
    Lazy::named("DOMException", "hosts/web/dom_exception/index.js"),
    Lazy::named("TextDecoder", "hosts/web/encoding/index.js"),
    Lazy::named("TextEncoder", "hosts/web/encoding/index.js"),
    Lazy::named("atob", "hosts/web/encoding/index.js"),
    Lazy::named("btoa", "hosts/web/encoding/index.js"),
    Lazy::named("CustomEvent", "hosts/web/events/index.js"),
    Lazy::named("Event", "hosts/web/events/index.js"),
    Lazy::named("EventTarget", "hosts/web/events/index.js"),
    Lazy::named("MessageEvent", "hosts/web/events/index.js"),
    Lazy::named("Headers", "hosts/web/fetch/index.js"),
    Lazy::named("Request", "hosts/web/fetch/index.js"),
    Lazy::named("Response", "hosts/web/fetch/index.js"),
    Lazy::named("PerformanceEntry", "hosts/web/performance/index.js"),
    Lazy::named("PerformanceMark", "hosts/web/performance/index.js"),
    Lazy::named("PerformanceMeasure", "hosts/web/performance/index.js"),
    Lazy::named("PerformanceObserver", "hosts/web/performance/index.js"),
    Lazy::whole("performance", "host:performance"),
    Lazy::named("ByteLengthQueuingStrategy", "hosts/web/streams/index.js"),
    Lazy::named("CompressionStream", "hosts/web/streams/index.js"),
    Lazy::named("CountQueuingStrategy", "hosts/web/streams/index.js"),
    Lazy::named("DecompressionStream", "hosts/web/streams/index.js"),
    Lazy::named("FormData", "hosts/web/fetch/form-data.js"),
    Lazy::named("ReadableStream", "hosts/web/streams/readable.js"),
    Lazy::named("TextDecoderStream", "hosts/web/streams/index.js"),
    Lazy::named("TextEncoderStream", "hosts/web/streams/index.js"),
    Lazy::named("TransformStream", "hosts/web/streams/index.js"),
    Lazy::named("URLPattern", "hosts/web/globals/lacking.js"),
    Lazy::named("WritableStream", "hosts/web/streams/index.js"),
];

static FROM_ASYNC: Lazy = Lazy::whole("fromAsync", "engine/v8/from-async.js");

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
        Function::new(ctx.clone(), random::random)?.with_name("random")?,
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

fn queue_microtask<'js>(
    ctx: Ctx<'js>,
    this: This<Value<'js>>,
    callback: Opt<Value<'js>>,
) -> Result<()> {
    let callback = host::get(&ctx).embedder.expect_callback("queueMicrotask", &this, callback)?;
    microtasks::enqueue(&callback, JobKind::QueueMicrotask);
    Ok(())
}
