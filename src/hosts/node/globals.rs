//! The globals that only Node has.

use rquickjs::{Ctx, Result};

use crate::hosts::web::globals::define;
use crate::instrument;
use crate::runtime::host;
use crate::runtime::library::{self, Lazy};
use crate::trace::Runtime;

const ALWAYS: &[Lazy] = &[
    Lazy::named("Buffer", "hosts/node/buffer/index.js"),
    Lazy::whole(instrument::IMPORT, "hosts/node/modules/import.js"),
];

const AFTER_NODE10: &[Lazy] = &[
    Lazy::named("BroadcastChannel", "hosts/web/ports/index.js"),
    Lazy::named("MessageChannel", "hosts/web/ports/index.js"),
    Lazy::named("MessagePort", "hosts/web/ports/index.js"),
    Lazy::whole("fetch", "hosts/node/fetch/index.js"),
    Lazy { name: "crypto", file: "hosts/node/crypto/index.js", export: "webcrypto" },
    Lazy::named("navigator", "hosts/node/modules/lacking.js"),
    Lazy::named("WebAssembly", "hosts/node/modules/lacking.js"),
    Lazy::named("WebSocket", "hosts/node/modules/lacking.js"),
];

static CONSOLE: Lazy = Lazy::named("Console", "hosts/node/console/index.js");

/// The engine's own would wait on the real clock.
static WAIT: [Lazy; 2] = [
    Lazy::named("wait", "hosts/node/atomics/index.js"),
    Lazy::named("notify", "hosts/node/atomics/index.js"),
];
static WAIT_ASYNC: Lazy = Lazy::named("waitAsync", "hosts/node/atomics/index.js");

pub fn install(ctx: &Ctx) -> Result<()> {
    let globals = ctx.globals();
    define(&globals, "global", globals.clone())?;
    library::define_lazily(&globals, ALWAYS)?;
    library::define_lazily(&globals.get("console")?, [&CONSOLE])?;
    library::define_lazily(&globals.get("Atomics")?, &WAIT)?;
    if host::runtime(ctx) != Runtime::Node10 {
        library::define_lazily(&globals.get("Atomics")?, [&WAIT_ASYNC])?;
        return library::define_lazily(&globals, AFTER_NODE10);
    }
    super::node10::hide_what_is_newer(ctx)
}
