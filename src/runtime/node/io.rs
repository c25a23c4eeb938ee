//! The queues of libuv's handles: what is pending, what poll will find ready, and what is closing.

use std::mem::take;

use rquickjs::function::Func;
use rquickjs::{Ctx, Function, JsLifetime, Object, Result};

use super::Node;
use super::ports::Ports;
use crate::engine::Table;
use crate::runtime::callback::Callback;
use crate::runtime::host;
use crate::runtime::tracer::{HandleId, NewJob};
use crate::trace::{ChoiceKind, JobId, JobKind, Queue, Time, Timing};

#[derive(Default, JsLifetime)]
pub struct Io<'js> {
    /// Finished writes and shutdowns, and errors that the system reported at once.
    pending: Vec<Callback<'js>>,
    /// What sockets will report, by when. It is their handles that keep the loop alive.
    arriving: Table<(Time, JobId), Callback<'js>>,
    closing: Vec<Callback<'js>>,
    /// The servers, sockets and ports that are open and ref'd.
    open_handles: Table<u32, Held>,
    handles_opened: u32,
    pub(super) ports: Ports<'js>,
}

#[derive(JsLifetime)]
struct Held(HandleId);

impl Io<'_> {
    pub fn holds_loop(&self) -> bool {
        !self.open_handles.is_empty() || self.has_pending() || !self.closing.is_empty()
    }

    /// Whether poll must not block.
    pub fn is_urgent(&self) -> bool {
        self.has_pending() || !self.closing.is_empty() || self.ports.any_flagged()
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn next_due(&self) -> Option<(Time, JobId)> {
        self.arriving.keys().next().copied()
    }
}

impl Node<'_> {
    pub(super) fn run_pending(&self) -> Result<()> {
        let pending = take(&mut self.io.borrow_mut().pending);
        pending.iter().try_for_each(|callback| self.call_and_drain(callback))
    }

    /// Poll handles one batch. What becomes ready during its callbacks waits for the next turn.
    pub(super) fn run_ready_io(&self) -> Result<()> {
        let now = self.host.tracer().now();
        let ready: Vec<_> =
            self.io.borrow().arriving.keys().take_while(|key| key.0 <= now).copied().collect();
        // The pool and the ports wake the loop through one descriptor, and are visited together.
        let pool_is_ready = self.pool.borrow().next_due().is_some_and(|(due, _)| due <= now);
        if pool_is_ready || self.io.borrow().ports.any_flagged() {
            self.deliver_pool_results(now)?;
            self.deliver_messages()?;
        }
        for key in ready {
            let uncancelled = self.io.borrow_mut().arriving.remove(&key);
            uncancelled.map_or(Ok(()), |callback| self.call_and_drain(&callback))?;
        }
        Ok(())
    }

    /// Newest first. A handle that is closed meanwhile waits for the next turn.
    pub(super) fn run_closing(&self) -> Result<()> {
        let closing = take(&mut self.io.borrow_mut().closing);
        closing.iter().rev().try_for_each(|callback| self.call_and_drain(callback))
    }
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let io = Object::new(ctx.clone())?;
    io.set("netMs", host::get(ctx).options.model.net_time().as_ms_f64())?;
    io.set("inPending", Func::from(in_pending))?;
    io.set("inPoll", Func::from(in_poll))?;
    io.set("inClosing", Func::from(in_closing))?;
    io.set("hold", Func::from(hold))?;
    io.set("release", Func::from(release))?;
    Ok(io)
}

/// A job for a function of the library's, under the name of the user's callback behind it.
pub(super) fn on_behalf<'js>(job: NewJob, function: Function<'js>) -> Callback<'js> {
    let job = host::get(function.ctx()).tracer().add_job(job);
    Callback { job, function, this: None, arguments: Vec::new() }
}

fn in_pending<'js>(ctx: Ctx<'js>, api: String, name: String, function: Function<'js>) {
    let job = NewJob::new(JobKind::Network, Queue::Pending).about(&api).named(&name);
    let callback = on_behalf(job, function);
    host::get(&ctx).tracer().enqueue(callback.job);
    host::state::<Io>(&ctx).borrow_mut().pending.push(callback);
}

fn in_closing<'js>(ctx: Ctx<'js>, api: String, name: String, function: Function<'js>) {
    let job = NewJob::new(JobKind::Close, Queue::Close).about(&api).named(&name);
    let callback = on_behalf(job, function);
    host::get(&ctx).tracer().enqueue(callback.job);
    host::state::<Io>(&ctx).borrow_mut().closing.push(callback);
}

/// Returns a function that cancels the job. Within one machine there is no `ms` to wait.
fn in_poll<'js>(
    ctx: Ctx<'js>,
    api: String,
    name: String,
    ms: Option<f64>,
    function: Function<'js>,
) -> Result<Function<'js>> {
    let job = NewJob::new(JobKind::Network, Queue::Poll).about(&api).named(&name);
    let (callback, host) = (on_behalf(job, function), host::get(&ctx));
    let (job, mut tracer) = (callback.job, host.tracer());
    let mut due = tracer.now();
    if let Some(ms) = ms {
        due += Time::from_ms_f64(ms) + tracer.delay(ChoiceKind::ResponseSlow, job);
        tracer.wait_until_due(job, Timing::Arrival { due });
    } else {
        tracer.enqueue(job);
    }
    host::state::<Io>(&ctx).borrow_mut().arriving.insert((due, job), callback);
    Function::new(ctx, move |ctx: Ctx<'js>| {
        host::state::<Io>(&ctx).borrow_mut().arriving.remove(&(due, job));
        host::get(&ctx).tracer().cancel(job);
    })
}

fn hold(ctx: Ctx, what: String) -> u32 {
    let io = host::state::<Io>(&ctx);
    let mut io = io.borrow_mut();
    io.handles_opened += 1;
    let number = io.handles_opened;
    io.open_handles.insert(number, Held(host::get(&ctx).tracer().open_handle(&what)));
    number
}

fn release(ctx: Ctx, number: u32) {
    if let Some(Held(handle)) = host::state::<Io>(&ctx).borrow_mut().open_handles.remove(&number) {
        host::get(&ctx).tracer().close_handle(handle);
    }
}
