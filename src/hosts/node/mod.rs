//! Node: libuv's loop, and the queues that Node adds to it.

mod crypto;
mod drain;
mod embedder;
mod errors;
mod event_loop;
mod fs;
mod globals;
mod http;
mod io;
mod modules;
mod node10;
mod outside;
mod perf_hooks;
mod process;
mod start_up;
mod testing;
mod timers;
mod version;
mod worker_threads;
mod zlib;

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::{Ctx, Function, Object, Result};

pub use embedder::InNode;

use super::web::globals::define;
use crate::runtime::host::{self, Host};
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
