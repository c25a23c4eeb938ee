//! Node's built-in modules, and the library file behind each.

use rquickjs::{Ctx, Function, JsLifetime, Object, Result, Value};

use crate::runtime::host;
use crate::runtime::library::{self, Lazy};
use crate::runtime::node::Node;
use crate::trace::{Runtime, Time};

pub const PREFIX: &str = "node:";

const MODELLED: &[Lazy] = &[
    Lazy::whole("assert", "node/assert.js"),
    Lazy { name: "assert/strict", file: "node/assert.js", export: "strict" },
    Lazy::whole("async_hooks", "node/async_hooks.js"),
    Lazy::whole("buffer", "node/buffer.js"),
    Lazy::named("console", "node/console.js"),
    Lazy::whole("constants", "node/fs/constants.js"),
    Lazy::whole("crypto", "node/crypto.js"),
    Lazy::whole("dns", "node/dns.js"),
    Lazy { name: "dns/promises", file: "node/dns.js", export: "promises" },
    Lazy::whole("domain", "node/domain.js"),
    Lazy::whole("events", "node/events.js"),
    Lazy::whole("fs", "node/fs.js"),
    Lazy::whole("fs/promises", "node/fs/promises.js"),
    Lazy::named("http", "node/http.js"),
    Lazy::named("https", "node/http.js"),
    Lazy::whole("module", "node/module.js"),
    Lazy::whole("net", "node/net.js"),
    Lazy::whole("os", "node/os.js"),
    Lazy::whole("path", "node/path.js"),
    Lazy { name: "path/posix", file: "node/path.js", export: "posix" },
    Lazy { name: "path/win32", file: "node/path.js", export: "win32" },
    Lazy::whole("perf_hooks", "node/perf_hooks.js"),
    Lazy::whole("process", "node/process.js"),
    Lazy::whole("querystring", "node/querystring.js"),
    Lazy::whole("readline", "node/readline.js"),
    Lazy { name: "readline/promises", file: "node/readline.js", export: "promises" },
    Lazy::whole("stream", "node/stream.js"),
    Lazy::whole("stream/consumers", "node/stream/consumers.js"),
    Lazy::whole("stream/promises", "node/stream/promises.js"),
    Lazy::whole("stream/web", "web/streams.js"),
    Lazy::whole("string_decoder", "node/string_decoder.js"),
    Lazy::whole("sys", "node/util.js"),
    Lazy::whole("timers", "node/timers.js"),
    Lazy::whole("timers/promises", "node/timers/promises.js"),
    Lazy::whole("url", "node/url.js"),
    Lazy::whole("util", "node/util.js"),
    Lazy::whole("util/types", "node/util/types.js"),
    Lazy::whole("worker_threads", "node/worker_threads.js"),
    Lazy::whole("zlib", "node/zlib.js"),
];

/// These load, and name whichever member is called. Some exist only under the prefix.
const LACKING: &str = "child_process cluster dgram diagnostics_channel http2 inspector \
    inspector/promises punycode repl tls trace_events tty v8 vm wasi \
    node:sea node:sqlite node:test node:test/reporters";

const AFTER_NODE10: [&str; 3] = ["diagnostics_channel", "wasi", "worker_threads"];

/// The least that these take to load, in milliseconds: today, and in Node 10.
const LOADING_MS: [(&str, u64, u64); 7] = [
    ("assert", 2, 0),
    ("crypto", 4, 2),
    ("fs/promises", 1, 0),
    ("http", 6, 2),
    ("https", 8, 5),
    ("worker_threads", 2, 0),
    ("zlib", 2, 0),
];

/// Which rows of [`LOADING_MS`] have been loaded.
#[derive(Default, JsLifetime)]
struct Loaded([bool; LOADING_MS.len()]);

/// As `module.builtinModules` lists them.
pub fn names(ctx: &Ctx) -> impl Iterator<Item = &'static str> + use<> {
    let is_node10 = host::runtime(ctx) == Runtime::Node10;
    let is_new = |name: &str| name.contains(['/', ':']) || AFTER_NODE10.contains(&name);
    let all = MODELLED.iter().map(|row| row.name).chain(LACKING.split(' '));
    all.filter(move |name| !(is_node10 && is_new(name)))
}

/// The built-in that `specifier` names, as [`names`] has it.
pub fn find(ctx: &Ctx, specifier: &str) -> Option<&'static str> {
    let bare = specifier.strip_prefix(PREFIX).filter(|_| host::runtime(ctx) != Runtime::Node10);
    names(ctx).find(|&name| name == specifier || Some(name) == bare)
}

pub fn load<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Value<'js>> {
    spend_loading_time(ctx, name);
    if let Some(row) = MODELLED.iter().find(|row| row.name == name) {
        let module = row.load(ctx)?;
        if host::runtime(ctx) != Runtime::Node10 {
            return Ok(module);
        }
        let adjust = Lazy::named("asInNode10", "node/node10.js").load(ctx)?;
        return Function::from_value(adjust)?.call((name, module));
    }
    let lacking = Object::from_value(library::require(ctx, "node/lacking.js")?)?;
    lacking.get::<_, Function>("lackingModule")?.call((name.trim_start_matches(PREFIX),))
}

/// As with the first write, the time is charged only when a timer would fall due in it.
fn spend_loading_time(ctx: &Ctx, name: &str) {
    let Some(row) = LOADING_MS.iter().position(|row| row.0 == name) else { return };
    let was_loaded = std::mem::replace(&mut host::state::<Loaded>(ctx).borrow_mut().0[row], true);
    let (_, today, in_node10) = LOADING_MS[row];
    let takes = Time::ms(if host::runtime(ctx) == Runtime::Node10 { in_node10 } else { today });
    let node = Node::of(ctx);
    if !was_loaded && node.timers.borrow().any_of_duration(Time::ZERO..=takes) {
        node.host.tracer().clock.block(takes);
    }
}
