//! The page's global object.

use std::sync::LazyLock;

use rquickjs::atom::PredefinedAtom;
use rquickjs::function::{IntoJsFunc, Opt};
use rquickjs::object::{Accessor, Property};
use rquickjs::{Coerced, Ctx, Exception, Function, JsLifetime, Object, Result, Value};

use super::{frames, idle, timers};
use crate::ir::probe;
use crate::runtime::host;
use crate::runtime::library::{self, Lazy};
use crate::trace::{NoteKind, Stream};

const WINDOW: &str = "browser/window.js";

/// The file that has each group of the window's properties. None is loaded until it is used.
const LIBRARY: [(&str, &str); 15] = [
    (WINDOW, "Window addEventListener removeEventListener dispatchEvent postMessage reportError"),
    (
        "browser/dom/index.js",
        "document getComputedStyle Node Element HTMLElement Text Comment DocumentFragment Document \
         NodeList HTMLCollection HTMLDivElement HTMLButtonElement HTMLInputElement \
         HTMLAnchorElement HTMLIFrameElement SVGElement Image Option FormData",
    ),
    (
        "browser/event-kinds.js",
        "UIEvent MouseEvent PointerEvent KeyboardEvent FocusEvent InputEvent SubmitEvent \
         ErrorEvent PromiseRejectionEvent ProgressEvent",
    ),
    ("browser/dom/mutations.js", "MutationObserver"),
    ("browser/dom/observers.js", "ResizeObserver IntersectionObserver"),
    ("browser/dom/custom-elements.js", "customElements"),
    ("browser/scheduler.js", "scheduler TaskController TaskSignal"),
    ("web/ports.js", "MessageChannel MessagePort BroadcastChannel"),
    ("browser/fetch.js", "fetch"),
    ("browser/xhr.js", "XMLHttpRequest"),
    ("browser/file-reader.js", "FileReader"),
    ("browser/storage.js", "localStorage sessionStorage"),
    ("browser/location.js", "location history origin"),
    ("browser/device.js", "navigator screen innerWidth innerHeight confirm prompt crypto"),
    (
        "browser/lacking.js",
        "Worker SharedWorker WebSocket EventSource ReadableStream WritableStream \
         TransformStream DOMParser Audio AudioContext Notification WebAssembly indexedDB caches \
         matchMedia open scrollTo scrollBy getSelection",
    ),
];

/// Setting one of these makes the window a target of events.
pub const HANDLERS: [&str; 18] = [
    "onerror",
    "onunhandledrejection",
    "onrejectionhandled",
    "onload",
    "onpageshow",
    "onmessage",
    "onhashchange",
    "onpopstate",
    "onclick",
    "onmousedown",
    "onmouseup",
    "onmousemove",
    "onpointerdown",
    "onpointerup",
    "onkeydown",
    "oninput",
    "onscroll",
    "onresize",
];

static LAZY: LazyLock<Vec<Lazy>> = LazyLock::new(|| {
    let rows =
        |(file, names): (_, &'static str)| names.split(' ').map(move |it| Lazy::named(it, file));
    let import = Lazy::whole(probe::IMPORT, "browser/import.js");
    LIBRARY.into_iter().flat_map(rows).chain([import]).collect()
});

/// The window's `name`, which is always a string. Many a quiz on `this` depends on it.
#[derive(Default, JsLifetime)]
struct Name(String);

pub fn install(ctx: &Ctx) -> Result<()> {
    let window = ctx.globals();
    for name in ["window", "self", "top", "parent", "frames"] {
        window.set(name, window.clone())?;
    }
    window.prop(PredefinedAtom::SymbolToStringTag, Property::from("Window").configurable())?;
    window.prop("length", Property::from(0).writable().configurable())?;
    define_name(&window)?;
    library::define_lazily(&window, LAZY.iter())?;
    HANDLERS.into_iter().chain(["event"]).try_for_each(|name| forward(&window, name))?;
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

fn define_name(window: &Object) -> Result<()> {
    let get = |ctx: Ctx| host::state::<Name>(&ctx).borrow().0.clone();
    let set = |ctx: Ctx, name: Coerced<String>| host::state::<Name>(&ctx).borrow_mut().0 = name.0;
    window.prop("name", Accessor::new(get, set).configurable())
}

/// Defines a property that the window's own file replaces when it is loaded.
fn forward<'js>(window: &Object<'js>, name: &'static str) -> Result<()> {
    let loaded = |ctx: &Ctx<'js>| library::require(ctx, WINDOW).map(|_| ctx.globals());
    let get = move |ctx: Ctx<'js>| loaded(&ctx)?.get::<_, Value>(name);
    let set = move |ctx: Ctx<'js>, value: Value<'js>| loaded(&ctx)?.set(name, value);
    window.prop(name, Accessor::new(get, set).configurable())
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
