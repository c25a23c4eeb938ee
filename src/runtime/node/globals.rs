//! The globals that only Node has.

use rquickjs::{Ctx, Result};

use crate::ir::probe;
use crate::runtime::globals::define;
use crate::runtime::host;
use crate::runtime::library::{self, Lazy};
use crate::trace::Runtime;

const ALWAYS: &[Lazy] =
    &[Lazy::named("Buffer", "node/buffer.js"), Lazy::whole(probe::IMPORT, "node/dynamic.js")];

const AFTER_NODE10: &[Lazy] = &[
    Lazy::named("BroadcastChannel", "web/ports.js"),
    Lazy::named("MessageChannel", "web/ports.js"),
    Lazy::named("MessagePort", "web/ports.js"),
    Lazy::whole("fetch", "node/fetch.js"),
    Lazy { name: "crypto", file: "node/crypto.js", export: "webcrypto" },
    Lazy::named("navigator", "node/lacking.js"),
    Lazy::named("WebAssembly", "node/lacking.js"),
    Lazy::named("WebSocket", "node/lacking.js"),
];

/// The engine's own would wait on the real clock.
static WAIT: [Lazy; 2] =
    [Lazy::named("wait", "node/atomics.js"), Lazy::named("notify", "node/atomics.js")];
static WAIT_ASYNC: Lazy = Lazy::named("waitAsync", "node/atomics.js");

pub fn install(ctx: &Ctx) -> Result<()> {
    let globals = ctx.globals();
    define(&globals, "global", globals.clone())?;
    library::define_lazily(&globals, ALWAYS)?;
    library::define_lazily(&globals.get("Atomics")?, &WAIT)?;
    if host::runtime(ctx) != Runtime::Node10 {
        library::define_lazily(&globals.get("Atomics")?, [&WAIT_ASYNC])?;
        return library::define_lazily(&globals, AFTER_NODE10);
    }
    super::node10::hide_what_is_newer(ctx)
}
