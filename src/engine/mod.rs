//! QuickJS-ng, made observable and stoppable. No other module of the crate has `unsafe` code.
//!
//! The engine supplies the language, promises included. It reports what the program does through
//! an [`Observer`], and knows nothing of event loops.
#![allow(unsafe_code)]

mod counting;
mod holders;
pub mod inspect;
mod internals;
mod lookup_hook;
mod memo;
mod memory;
pub mod meter;
pub mod microtasks;
mod observer;
mod probes;
mod promises;
mod raw;
mod script;
mod script_on_stack;
mod splice;
mod stop;
mod usage;
pub mod v8;

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::context::intrinsic::{
    Date, Eval, Json, MapSet, Promise, Proxy, RegExp, TypedArrays, WeakRef,
};
use rquickjs::{Context, Ctx, Runtime};

pub use counting::settle;
pub use holders::{Shared, Table};
pub use internals::release_finished_modules;
pub use lookup_hook::{LookupHook, lookup_hook};
pub use memory::Budget;
pub use observer::{
    Activation, Awaited, Builtin, CallObserver, Observer, PromiseKey, PromiseObserver, Reaction,
};
pub use raw::function_name;
pub use script::{
    Bytecode, SyntaxError, check_syntax, compile, declare, evaluate, is_valid_program,
};
pub use script_on_stack::Script;
pub use stop::{Stop, StopReason};
pub use usage::Usage;

/// The stack that a thread needs to run an engine.
pub const THREAD_STACK: usize = 64 << 20;

/// About as many frames as V8 allows. Any more, and `rquickjs` turns the check off.
const SCRIPT_STACK: usize = 16 << 20;

/// The built-ins of the language, without the few web APIs that QuickJS adds.
type Language = (Date, Eval, RegExp, Json, Proxy, MapSet, TypedArrays, Promise, WeakRef);

/// One engine for one run. A thread runs one at a time.
pub struct Engine {
    context: Context,
    stop: Stop,
}

impl Engine {
    pub fn new(stop: &Stop, budget: &Rc<Budget>) -> rquickjs::Result<Self> {
        let runtime = Runtime::new_with_alloc(memory::Counted::new(budget))?;
        runtime.set_max_stack_size(SCRIPT_STACK);
        // Most runs are over before they need their cycles collected.
        runtime.set_gc_threshold(budget.limit() / 3);
        let context = Context::custom::<Language>(&runtime)?;
        context.with(|ctx| {
            probes::install(&ctx)?;
            memo::install(&ctx)?;
            promises::install(&ctx)?;
            splice::install(&ctx)?;
            meter::install(&ctx)
        })?;
        // Only now, so that a run which is stopped at once still has an engine.
        let interrupt = stop.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || {
            meter::interrupted();
            interrupt.is_set()
        })));
        Ok(Self { context, stop: stop.clone() })
    }

    /// For hooks that must be set before [`Engine::run`]: module loaders, rejection tracking.
    pub fn runtime(&self) -> &Runtime {
        self.context.runtime()
    }

    /// Runs `host` with probes and promises reporting to `observer`.
    pub fn run<T>(
        &self,
        observer: Rc<RefCell<dyn Observer>>,
        host: impl for<'js> FnOnce(&Ctx<'js>) -> rquickjs::Result<T>,
    ) -> rquickjs::Result<T> {
        self.context.with(|ctx| {
            let _attached = observer::attach(&ctx, observer, self.stop.clone());
            host(&ctx)
        })
    }
}

/// Throws an error that no `catch` or `finally` sees, to unwind a run that has been stopped.
pub fn unwind(ctx: &Ctx) -> rquickjs::Error {
    // SAFETY: a `Ctx` holds a live context.
    unsafe { raw::throw_uncatchable(ctx.as_raw().as_ptr()) };
    rquickjs::Error::Exception
}

/// Makes local dates those of `zone`, a `TZ` value, for the whole process. Call this before any
/// other thread starts. A value that could name a file of its own is ignored.
pub fn use_time_zone(zone: &str) {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_+-/,:<>".contains(c);
    if zone.chars().all(is_plain) && zone.starts_with(|c| !matches!(c, '/' | ':')) {
        // SAFETY: with no other thread, nothing reads the environment meanwhile.
        unsafe { std::env::set_var("TZ", zone) };
    }
}
