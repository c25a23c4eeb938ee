//! Node: libuv's loop, and the queues that Node adds to it.

mod crypto;
mod drain;
mod errors;
mod event_loop;
mod fs;
mod globals;
mod io;
mod modules;
mod node10;
mod perf_hooks;
mod process;
mod start_up;
mod timers;
mod version;
mod worker_threads;
mod zlib;

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::{Ctx, Function, Object, Result};

pub use drain::throw_in_tick;
pub use errors::expect_callback;
pub use modules::{location, set_loader};
pub use start_up::before_first_write;
pub use timers::background_timer;

use super::web::globals::define;
use crate::runtime::host::{self, Host};
use crate::runtime::sources::Entry;
use version::Version;

/// The loop's view of one run. Natives reach the same queues through [`host::state`].
struct Node<'js> {
    ctx: Ctx<'js>,
    host: Rc<Host>,
    version: Version,
    ticks: Rc<RefCell<drain::Ticks<'js>>>,
    timers: Rc<RefCell<timers::lists::TimerLists<'js>>>,
    immediates: Rc<RefCell<timers::immediates::Immediates<'js>>>,
    pool: Rc<RefCell<io::pool::Pool<'js>>>,
    io: Rc<RefCell<io::Io<'js>>>,
}

impl<'js> Node<'js> {
    fn of(ctx: &Ctx<'js>) -> Self {
        Self {
            ctx: ctx.clone(),
            host: host::get(ctx),
            version: Version::of(host::runtime(ctx)),
            ticks: host::state(ctx),
            timers: host::state(ctx),
            immediates: host::state(ctx),
            pool: host::state(ctx),
            io: host::state(ctx),
        }
    }
}

pub fn run(ctx: &Ctx, entry: Entry) -> Result<()> {
    globals::install(ctx)?;
    timers::install(ctx)?;
    timers::immediates::install(ctx)?;
    crate::runtime::library::keep_originals(ctx, &["setTimeout", "setInterval", "setImmediate"])?;
    crate::runtime::library::keep_originals(
        ctx,
        &["clearTimeout", "clearInterval", "clearImmediate"],
    )?;
    process::install(ctx)?;
    Node::of(ctx).run(entry)
}

/// Node's own `host:` bindings.
pub fn binding<'js>(ctx: &Ctx<'js>, name: &str) -> Option<Result<Object<'js>>> {
    Some(match name {
        "activity" => perf_hooks::binding(ctx),
        "codecs" => crypto::binding(ctx),
        "disk" => fs::disk::binding(ctx),
        "io" => io::binding(ctx),
        "modules" => modules::binding(ctx),
        "pool" => io::pool::binding(ctx),
        "ports" => worker_threads::binding(ctx),
        "process" => process::binding(ctx),
        _ => return None,
    })
}

/// A prototype whose instances print under `name`.
fn class_prototype<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Object<'js>> {
    let prototype = Object::new(ctx.clone())?;
    let constructor = Function::new(ctx.clone(), || ())?.with_name(name)?;
    define(&constructor, "prototype", prototype.clone())?;
    define(&prototype, "constructor", constructor)?;
    Ok(prototype)
}

fn define_dispose<'js>(prototype: &Object<'js>, dispose: impl rquickjs::IntoJs<'js>) -> Result<()> {
    let symbols: Object = prototype.ctx().globals().get("Symbol")?;
    prototype.set(symbols.get::<_, rquickjs::Symbol>("dispose")?, dispose)
}
