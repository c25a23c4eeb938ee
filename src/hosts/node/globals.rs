//! The globals that only Node has.

use rquickjs::function::{IntoJsFunc, Rest};
use rquickjs::object::{Accessor, Property};
use rquickjs::{Ctx, Function, Result, Value};

use crate::engine::inspect::own_value;
use crate::instrument;
use crate::runtime::host;
use crate::runtime::library::{self, Lazy};
use crate::trace::Runtime;

static BUFFER: Lazy = Lazy::named("Buffer", "hosts/node/buffer/index.js");
static IMPORT: Lazy = Lazy::whole(instrument::IMPORT, "hosts/node/modules/import.js");

const AFTER_NODE10: &[Lazy] = &[
    Lazy::named("BroadcastChannel", "hosts/web/ports/index.js"),
    Lazy::named("MessageChannel", "hosts/web/ports/index.js"),
    Lazy::named("MessagePort", "hosts/web/ports/index.js"),
    Lazy::whole("WebAssembly", "hosts/node/wasm/index.js"),
    Lazy::named("WebSocket", "hosts/node/modules/lacking.js"),
];

/// The first of the globals that `Object.keys` lists, in its order.
const LISTED: &str = "global clearImmediate setImmediate clearInterval clearTimeout setInterval setTimeout queueMicrotask";
const LISTED_BY_NODE10: &str = "global process Buffer clearImmediate clearInterval clearTimeout setImmediate setInterval setTimeout";

/// The rest of them: functions, which load their file when they are called, and getters.
static CLONE_AND_BASE64: [Lazy; 3] = [
    Lazy::named("structuredClone", "hosts/web/clone/index.js"),
    Lazy::named("atob", "hosts/web/encoding/index.js"),
    Lazy::named("btoa", "hosts/web/encoding/index.js"),
];
static PERFORMANCE: Lazy = Lazy::whole("performance", "host:performance");
static FETCH: Lazy = Lazy::whole("fetch", "hosts/node/fetch/index.js");
static CRYPTO: Lazy =
    Lazy { name: "crypto", file: "hosts/node/crypto/index.js", export: "webcrypto" };
static NAVIGATOR: Lazy = Lazy::named("navigator", "hosts/node/modules/lacking.js");
static SESSION_STORAGE: Lazy = Lazy::named("sessionStorage", "hosts/node/modules/lacking.js");

static CONSOLE: Lazy = Lazy::named("Console", "hosts/node/console/index.js");

/// The engine's own would wait on the real clock.
static WAIT: [Lazy; 2] = [
    Lazy::named("wait", "hosts/node/atomics/index.js"),
    Lazy::named("notify", "hosts/node/atomics/index.js"),
];
static WAIT_ASYNC: Lazy = Lazy::named("waitAsync", "hosts/node/atomics/index.js");

pub fn install(ctx: &Ctx) -> Result<()> {
    let globals = ctx.globals();
    list_in_order(ctx)?;
    globals.set("global", globals.clone())?;
    library::define_lazily(&globals, [&IMPORT])?;
    library::define_lazily(&globals.get("console")?, [&CONSOLE])?;
    library::define_lazily(&globals.get("Atomics")?, &WAIT)?;
    if host::runtime(ctx) != Runtime::Node10 {
        library::define_lazily(&globals.get("Atomics")?, [&WAIT_ASYNC])?;
        return library::define_lazily(&globals, AFTER_NODE10.iter().chain([&BUFFER]));
    }
    list_getter(ctx, &BUFFER, Assignable::Yes)?;
    super::node10::hide_what_is_newer(ctx)
}

/// Logging `this` or the global object is a favourite of quizzes. The timers fill their places later.
fn list_in_order(ctx: &Ctx) -> Result<()> {
    let (globals, runtime) = (ctx.globals(), host::runtime(ctx));
    for name in if runtime == Runtime::Node10 { LISTED_BY_NODE10 } else { LISTED }.split(' ') {
        // A getter here is a stand-in's, which the real global replaces.
        let value = own_value(&globals, name)?;
        list(ctx, name, value.unwrap_or_else(|| Value::new_undefined(ctx.clone())))?;
    }
    if runtime == Runtime::Node10 {
        return Ok(());
    }
    globals.get::<_, Function>("queueMicrotask")?.set_constructor(true);
    CLONE_AND_BASE64.iter().try_for_each(|row| list_function(ctx, row))?;
    globals.remove(PERFORMANCE.name)?;
    list_getter(ctx, &PERFORMANCE, Assignable::Yes)?;
    list_function(ctx, &FETCH)?;
    list_getter(ctx, &CRYPTO, Assignable::No)?;
    list_getter(ctx, &NAVIGATOR, Assignable::No)?;
    if runtime == Runtime::Node26 {
        list_getter(ctx, &SESSION_STORAGE, Assignable::Yes)?;
    }
    Ok(())
}

/// Puts a global at the end of the list.
fn list<'js>(ctx: &Ctx<'js>, name: &str, value: Value<'js>) -> Result<()> {
    ctx.globals().remove(name)?;
    ctx.globals().set(name, value)
}

fn list_function<'js>(ctx: &Ctx<'js>, row: &'static Lazy) -> Result<()> {
    let call = move |ctx: Ctx<'js>, arguments: Rest<Value<'js>>| {
        Function::from_value(row.load(&ctx)?)?.call::<_, Value>((arguments,))
    };
    list(ctx, row.name, function(ctx, row.name, call)?.with_length(1)?.into_value())
}

enum Assignable {
    Yes,
    No,
}

fn list_getter<'js>(ctx: &Ctx<'js>, row: &'static Lazy, assignable: Assignable) -> Result<()> {
    let getter = Accessor::new_get(move |ctx: Ctx<'js>| row.load(&ctx)).enumerable().configurable();
    let set = move |ctx: Ctx<'js>, value: Value<'js>| {
        ctx.globals().prop(row.name, Property::from(value).writable().enumerable().configurable())
    };
    match assignable {
        Assignable::Yes => ctx.globals().prop(row.name, getter.set(set)),
        Assignable::No => ctx.globals().prop(row.name, getter),
    }
}

/// One that Node writes in JavaScript, so that a stray `new` before it does no harm.
pub fn function<'js, P>(
    ctx: &Ctx<'js>,
    name: &str,
    body: impl IntoJsFunc<'js, P> + 'js,
) -> Result<Function<'js>> {
    Ok(Function::new(ctx.clone(), body)?.with_name(name)?.with_constructor(true))
}
