//! Node's built-in modules, and the library file behind each.

use rquickjs::{Ctx, Function, Result, Value};

use crate::hosts::node::{start_up, testing};
use crate::runtime::host;
use crate::runtime::library::Lazy;
use crate::trace::Runtime;

pub const PREFIX: &str = "node:";

const MODELLED: &[Lazy] = &[
    Lazy::whole("assert", "hosts/node/assert/index.js"),
    Lazy { name: "assert/strict", file: "hosts/node/assert/index.js", export: "strict" },
    Lazy::whole("async_hooks", "hosts/node/async_hooks/index.js"),
    Lazy::whole("buffer", "hosts/node/buffer/index.js"),
    Lazy::named("console", "hosts/node/console/index.js"),
    Lazy::whole("constants", "hosts/node/fs/constants.js"),
    Lazy::whole("crypto", "hosts/node/crypto/index.js"),
    Lazy::whole("dns", "hosts/node/dns/index.js"),
    Lazy { name: "dns/promises", file: "hosts/node/dns/index.js", export: "promises" },
    Lazy::whole("domain", "hosts/node/domain/index.js"),
    Lazy::whole("events", "hosts/node/events/index.js"),
    Lazy::whole("fs", "hosts/node/fs/index.js"),
    Lazy::whole("fs/promises", "hosts/node/fs/promises.js"),
    Lazy::named("http", "hosts/node/http/index.js"),
    Lazy::named("https", "hosts/node/http/index.js"),
    Lazy::whole("module", "hosts/node/modules/module.js"),
    Lazy::whole("net", "hosts/node/net/index.js"),
    Lazy::whole("node:test", "hosts/node/testing/styles/node.js"),
    Lazy::whole("os", "hosts/node/os/index.js"),
    Lazy::whole("path", "hosts/node/path/index.js"),
    Lazy { name: "path/posix", file: "hosts/node/path/index.js", export: "posix" },
    Lazy { name: "path/win32", file: "hosts/node/path/index.js", export: "win32" },
    Lazy::whole("perf_hooks", "hosts/node/perf_hooks/index.js"),
    Lazy::whole("process", "hosts/node/process/index.js"),
    Lazy::whole("querystring", "hosts/node/querystring/index.js"),
    Lazy::whole("readline", "hosts/node/readline/index.js"),
    Lazy { name: "readline/promises", file: "hosts/node/readline/index.js", export: "promises" },
    Lazy::whole("stream", "hosts/node/stream/index.js"),
    Lazy::whole("stream/consumers", "hosts/node/stream/consumers.js"),
    Lazy::whole("stream/promises", "hosts/node/stream/promises.js"),
    Lazy::whole("stream/web", "hosts/web/streams/index.js"),
    Lazy::whole("string_decoder", "hosts/node/string_decoder/index.js"),
    Lazy::whole("sys", "hosts/node/util/index.js"),
    Lazy::whole("timers", "hosts/node/timers/index.js"),
    Lazy::whole("timers/promises", "hosts/node/timers/promises.js"),
    Lazy::whole("url", "hosts/node/url/index.js"),
    Lazy::whole("util", "hosts/node/util/index.js"),
    Lazy::whole("util/types", "hosts/node/util/types.js"),
    Lazy::whole("worker_threads", "hosts/node/worker_threads/index.js"),
    Lazy::whole("zlib", "hosts/node/zlib/index.js"),
];

/// These load, and name whichever member is called. Some exist only under the prefix.
const LACKING: &str = "child_process cluster dgram diagnostics_channel http2 inspector \
    inspector/promises punycode repl tls trace_events tty v8 vm wasi \
    node:sea node:sqlite node:test/reporters";

const AFTER_NODE10: [&str; 3] = ["diagnostics_channel", "wasi", "worker_threads"];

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
    let packages = testing::PACKAGES.iter().map(|row| row.name);
    names(ctx).chain(packages).find(|&name| name == specifier || Some(name) == bare)
}

pub fn load<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Value<'js>> {
    start_up::before_call(ctx, &format!("require('{name}')"));
    let bare = name.trim_start_matches(PREFIX);
    let call = |function: Lazy, module: Option<Value<'js>>| {
        Function::from_value(function.load(ctx)?)?.call::<_, Value>((bare, module))
    };
    let mut module = match MODELLED.iter().chain(testing::PACKAGES).find(|row| row.name == name) {
        Some(row) => row.load(ctx)?,
        None => call(Lazy::named("lackingModule", "hosts/node/modules/lacking.js"), None)?,
    };
    if host::runtime(ctx) == Runtime::Node10 {
        module = call(Lazy::named("asInNode10", "hosts/node/node10/index.js"), Some(module))?;
    }
    call(Lazy::named("complete", "hosts/node/modules/complete.js"), Some(module))
}
