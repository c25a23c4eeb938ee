//! What the engine reports, and how its raw callbacks find the listener.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rquickjs::{Ctx, Value, qjs};

use super::Stop;
use super::microtasks::Marks;

/// Hears what the program does. No method may call back into JavaScript.
pub trait Observer: CallObserver + PromiseObserver {}

impl<T: CallObserver + PromiseObserver> Observer for T {}

/// `probe` is the number that the IR gave a place in the source.
pub trait CallObserver {
    fn statement(&mut self, probe: u32);
    /// The arguments of a scheduling call are ready.
    fn call_site(&mut self, probe: u32);
    /// An empty loop would have run this many rounds.
    fn spin(&mut self, probe: u32, rounds: f64);
    /// A loop that may only be waiting for the clock starts, or has done something else.
    fn wait_begins(&mut self);
    /// It begins a round. Returns how many were skipped, which is at most `spare`.
    fn wait_goes_on(&mut self, probe: u32, spare: Option<u64>) -> u64;

    /// Whether this place has run so often that the code around it may stop reporting.
    fn is_hot(&mut self, probe: u32) -> bool;
    /// Such code has run this many statements.
    fn ran_unseen(&mut self, statements: u64);
    /// It has made an error in this statement.
    fn failed_unseen(&mut self, probe: u32);

    /// A plain function starts.
    fn enter(&mut self, probe: u32);
    /// The innermost plain function returns or throws.
    fn leave(&mut self);

    /// An async function, generator or module starts.
    fn activate(&mut self, probe: u32) -> Activation;
    fn suspend(&mut self, probe: u32, activation: Activation, awaited: Awaited);
    /// It is running. This is also reported when it already was.
    fn resume(&mut self, activation: Activation);
    fn complete(&mut self, activation: Activation);
    /// The `await`s that wait, one for the other, for the function that this microtask resumed.
    fn awaiters(&self, most: usize) -> Vec<u32>;
}

/// `job` is a number of the observer's own choosing.
pub trait PromiseObserver {
    fn promise_created(&mut self, promise: PromiseKey);
    fn promise_fulfilled(&mut self, promise: PromiseKey);
    /// A promise has settled. `brief` puts its value or reason into a few characters.
    fn promise_holds(&mut self, promise: PromiseKey, brief: &dyn Fn() -> Option<String>);
    /// `then` is being called. Returns the job that the reaction will run as.
    fn reaction_added(&mut self, reaction: Reaction) -> u32;
    /// A built-in that calls `then` by itself starts; it lasts until `builtin_ends`.
    fn builtin_starts(&mut self, builtin: Builtin);
    fn builtin_ends(&mut self);

    /// A microtask is about to run that was queued just after the mark `after`.
    fn microtask_starts(&mut self, after: u32);
    /// The running microtask turns out to be `job`.
    fn microtask_is(&mut self, job: u32);
    /// The running microtask is the reaction `job`, on the side that has a handler or lacks one.
    fn microtask_reacts(&mut self, job: u32, rejected: bool, handler: Option<&str>);
    /// The running microtask only mends the engine, and runs none of the program.
    fn microtask_is_ours(&mut self);
    /// The running microtask makes `promise` follow a thenable.
    fn microtask_adopts(&mut self, promise: PromiseKey);
}

/// One call of a function that can be suspended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activation(pub u32);

/// Where a promise holds the observer's number for it.
#[derive(Clone, Copy, Debug)]
pub struct PromiseKey<'a>(&'a Cell<u32>);

impl<'a> PromiseKey<'a> {
    const NONE: u32 = u32::MAX;

    pub fn of(promise: &'a Value) -> Self {
        assert!(promise.is_promise());
        // SAFETY: a `Value` keeps it alive.
        unsafe { Self::of_raw(promise.as_raw()) }
    }

    /// This must be a promise that outlives the key.
    pub(super) unsafe fn of_raw(promise: qjs::JSValue) -> Self {
        Self(unsafe { &*super::internals::spare_word(promise).cast() })
    }

    pub fn number(self) -> Option<u32> {
        Some(self.0.get()).filter(|&number| number != Self::NONE)
    }

    pub fn set_number(self, number: Option<u32>) {
        self.0.set(number.unwrap_or(Self::NONE));
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Awaited<'a> {
    Promise { promise: PromiseKey<'a>, pending: bool },
    Other,
}

/// One call of `then`. A handler is given by its name, which may be empty.
#[derive(Clone, Copy, Debug)]
pub struct Reaction<'a> {
    pub promise: PromiseKey<'a>,
    pub pending: bool,
    pub on_fulfilled: Option<&'a str>,
    pub on_rejected: Option<&'a str>,
}

#[derive(Clone, Copy, Debug)]
pub enum Builtin<'a> {
    Finally {
        handler: &'a str,
    },
    /// `Promise.all` or one of its kin, by name.
    Combinator(&'static str),
}

/// What a raw callback needs to know of the run on its thread.
pub(super) struct Current {
    pub context: *mut qjs::JSContext,
    pub runtime: *mut qjs::JSRuntime,
    pub stop: Stop,
    pub marks: RefCell<Marks>,
    /// Roughly where the engine measures its stack from.
    pub stack_top: usize,
    /// While hot code counts its own statements, the function that ends the count.
    pub counting: Cell<Option<qjs::JSValue>>,
    pub observer: Rc<RefCell<dyn Observer>>,
}

thread_local! {
    static CURRENT: Cell<*const Current> = const { Cell::new(std::ptr::null()) };
}

/// Keeps a run current until it is dropped.
pub(super) struct Attached(Rc<Current>);

impl Drop for Attached {
    fn drop(&mut self) {
        debug_assert_eq!(CURRENT.get(), Rc::as_ptr(&self.0));
        self.0.abandon_count();
        CURRENT.set(std::ptr::null());
    }
}

pub(super) fn attach(ctx: &Ctx, observer: Rc<RefCell<dyn Observer>>, stop: Stop) -> Attached {
    let context = ctx.as_raw().as_ptr();
    // SAFETY: a `Ctx` holds a live context.
    let runtime = unsafe { qjs::JS_GetRuntime(context) };
    let stack_top = super::raw::stack_address();
    let (marks, counting) = (RefCell::new(Marks::of(ctx)), Cell::default());
    let current = Rc::new(Current { context, runtime, stop, marks, stack_top, counting, observer });
    CURRENT.set(Rc::as_ptr(&current));
    Attached(current)
}

/// Does nothing, and gives `None`, outside a run.
#[inline]
pub(super) fn with_current<T>(action: impl FnOnce(&Current) -> T) -> Option<T> {
    // SAFETY: the pointer is cleared before its `Attached` is dropped, and a run's callbacks
    // all return before that.
    unsafe { CURRENT.get().as_ref() }.map(action)
}

/// Tells the observer something. Gives `None` if the run has been stopped, even by this report.
#[inline]
pub(super) fn report<T>(event: impl FnOnce(&mut dyn Observer) -> T) -> Option<T> {
    with_current(|current| {
        current.settle();
        let answer = event(&mut *current.observer.borrow_mut());
        (!current.stop.is_set()).then_some(answer)
    })?
}
