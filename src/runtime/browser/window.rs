//! The page's global object.

use std::sync::LazyLock;

use rquickjs::atom::PredefinedAtom;
use rquickjs::function::{IntoJsFunc, Opt};
use rquickjs::object::{Accessor, Property};
use rquickjs::{Coerced, Ctx, Exception, Function, JsLifetime, Object, Result, Value};
use rustc_hash::FxHashSet;

use super::{frames, idle, timers};
use crate::ir::probe;
use crate::runtime::host;
use crate::runtime::library::{self, Lazy};
use crate::trace::{NoteKind, Stream};

const WINDOW: &str = "browser/window.js";

const DOM: &str = "browser/dom/index.js";
const EVENT_KINDS: &str = "browser/event-kinds.js";
const DEVICE: &str = "browser/device.js";

/// The file that has each group of the window's properties. None is loaded until it is used.
const COMMON: &[(&str, &str)] = &[
    (WINDOW, "addEventListener removeEventListener dispatchEvent postMessage reportError"),
    (DOM, "document getComputedStyle Node Element HTMLElement FormData"),
    (DEVICE, "navigator confirm prompt"),
    ("browser/dom/mutations.js", "MutationObserver"),
    ("browser/dom/observers.js", "ResizeObserver IntersectionObserver"),
    ("browser/scheduler.js", "scheduler TaskController"),
    ("web/ports.js", "MessageChannel"),
    ("browser/fetch.js", "fetch"),
    ("browser/xhr.js", "XMLHttpRequest"),
    ("browser/storage.js", "localStorage sessionStorage"),
    ("browser/location.js", "location history"),
];

/// Even a lazy property costs start-up time, so these are defined only for a script that has the
/// name somewhere in its text.
const RARE: &[(&str, &str)] = &[
    (WINDOW, "Window"),
    (
        DOM,
        "Text Comment CharacterData DocumentFragment Document NodeList HTMLCollection SVGElement \
         HTMLAnchorElement HTMLButtonElement HTMLDivElement HTMLFormElement HTMLIFrameElement \
         HTMLImageElement HTMLInputElement HTMLScriptElement Image Option",
    ),
    (
        EVENT_KINDS,
        "UIEvent MouseEvent PointerEvent WheelEvent KeyboardEvent FocusEvent InputEvent \
         SubmitEvent ErrorEvent PromiseRejectionEvent ProgressEvent HashChangeEvent PopStateEvent",
    ),
    (
        DEVICE,
        "screen innerWidth innerHeight devicePixelRatio scrollX scrollY pageXOffset pageYOffset \
         crypto",
    ),
    ("browser/dom/mutations.js", "WebKitMutationObserver MutationRecord"),
    ("browser/dom/custom-elements.js", "customElements"),
    ("browser/scheduler.js", "TaskSignal"),
    ("browser/idle.js", "IdleDeadline"),
    ("web/ports.js", "MessagePort BroadcastChannel"),
    ("browser/file-reader.js", "FileReader"),
    ("browser/location.js", "origin"),
    (
        "browser/lacking.js",
        "Worker SharedWorker WebSocket WebTransport EventSource RTCPeerConnection Observable \
         DOMParser XMLSerializer Range NodeFilter DOMMatrix DOMRect DataTransfer DragEvent \
         TouchEvent AnimationEvent TransitionEvent StorageEvent Animation KeyframeEffect CSS \
         CSSStyleSheet FontFace OffscreenCanvas ImageData Path2D Audio AudioContext MediaRecorder \
         Notification ReportingObserver WebAssembly Temporal indexedDB caches cookieStore \
         navigation speechSynthesis matchMedia createImageBitmap fetchLater getSelection open \
         scroll scrollTo scrollBy",
    ),
];

/// Using one of these makes the window a target of events.
pub const HANDLERS: &str = "onerror onunhandledrejection onrejectionhandled onload onpageshow \
    onmessage onhashchange onpopstate onclick ondblclick onmousedown onmouseup onmousemove \
    onmouseover onmouseout onpointerdown onpointerup onpointermove onkeydown onkeyup onkeypress \
    onfocus onblur oninput onchange onsubmit onreset onscroll onresize";

/// The first few are defined for every script, which may put their names together.
const COMMON_HANDLERS: usize = 6;

static COMMON_ROWS: LazyLock<Vec<Lazy>> = LazyLock::new(|| rows(COMMON));
static RARE_ROWS: LazyLock<Vec<Lazy>> = LazyLock::new(|| rows(RARE));

const IMPORT: Lazy = Lazy::whole(probe::IMPORT, "browser/import.js");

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
    library::define_lazily(&window, COMMON_ROWS.iter().chain([&IMPORT]))?;
    HANDLERS.split(' ').take(COMMON_HANDLERS).try_for_each(|name| forward(&window, name))?;
    define_mentioned(ctx, &host::get(ctx).snippet.text)?;
    timers::install(ctx)?;
    add_function(ctx, "requestAnimationFrame", frames::request_animation_frame)?;
    add_function(ctx, "cancelAnimationFrame", frames::cancel_animation_frame)?;
    add_function(ctx, "requestIdleCallback", idle::request_idle_callback)?;
    add_function(ctx, "cancelIdleCallback", idle::cancel_idle_callback)?;
    add_function(ctx, "alert", alert)
}

/// Defines the rarer properties that `script` may use.
pub fn define_mentioned(ctx: &Ctx, script: &str) -> Result<()> {
    let words: FxHashSet<_> = script.split(|it: char| !it.is_ascii_alphanumeric()).collect();
    let window = ctx.globals();
    let is_wanted = |name: &str| words.contains(name) && !window.contains_key(name).unwrap_or(true);
    let handlers = HANDLERS.split(' ').chain(["event"]);
    handlers.filter(|name| is_wanted(name)).try_for_each(|name| forward(&window, name))?;
    library::define_lazily(&window, RARE_ROWS.iter().filter(|row| is_wanted(row.name)))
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

fn rows(groups: &[(&'static str, &'static str)]) -> Vec<Lazy> {
    let of_group = |&(file, names): &(_, &'static str)| {
        names.split(' ').map(move |name| Lazy::named(name, file))
    };
    groups.iter().flat_map(of_group).collect()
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
