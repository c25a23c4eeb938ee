//! The browser: Chromium's task queues, its frames, and one page.

mod binding;
mod checkpoint;
mod css;
mod dom;
mod embedder;
mod errors;
mod event_loop;
mod frames;
mod globals;
mod idle;
mod input;
mod loading;
mod modules;
mod network;
mod scripts;
mod tasks;
mod timers;
mod window;

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::function::IntoArgs;
use rquickjs::{Ctx, FromJs, Function, JsLifetime, Result};

pub use dom::view::{Filming, end_film, start_film};
pub use embedder::InBrowser;

use crate::engine::Table;
use crate::runtime::host::{self, Host};

/// The loop's view of one run. Natives reach the same queues through [`host::state`].
struct Browser<'js> {
    ctx: Ctx<'js>,
    host: Rc<Host>,
    stack: Rc<RefCell<checkpoint::Stack>>,
    tasks: Rc<RefCell<tasks::Tasks<'js>>>,
    timers: Rc<RefCell<timers::Timers<'js>>>,
    frames: Rc<RefCell<frames::Frames<'js>>>,
    idle: Rc<RefCell<idle::Idle<'js>>>,
}

/// What the library wants to hear of, by name. A page that never loads it is spared all of this.
#[derive(Default, JsLifetime)]
struct Hooks<'js>(Table<String, Function<'js>>);

impl<'js> Browser<'js> {
    fn of(ctx: &Ctx<'js>) -> Self {
        Self {
            ctx: ctx.clone(),
            host: host::get(ctx),
            stack: host::state(ctx),
            tasks: host::state(ctx),
            timers: host::state(ctx),
            frames: host::state(ctx),
            idle: host::state(ctx),
        }
    }

    /// Calls one of the library's hooks, if it has been set.
    fn tell<T: FromJs<'js>>(&self, hook: &str, arguments: impl IntoArgs<'js>) -> Result<Option<T>> {
        let hook = host::state::<Hooks>(&self.ctx).borrow().0.get(hook).cloned();
        hook.map_or(Ok(None), |hook| hook.call(arguments))
    }
}
