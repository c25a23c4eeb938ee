//! The queues of libuv's handles: what is pending, what poll will find ready, and what is closing.

pub(crate) mod pool;

use std::mem::take;
use std::num::NonZeroU32;

use rquickjs::function::Func;
use rquickjs::{Ctx, Function, JsLifetime, Object, Result};
use rustc_hash::FxHashMap;

use super::Node;
use super::worker_threads::Ports;
use crate::engine::Table;
use crate::runtime::callback::Callback;
use crate::runtime::host;
use crate::runtime::tracer::{HandleId, NewJob};
use crate::trace::{ChoiceKind, JobId, JobKind, PlaceId, Queue, Time, Timing};

#[derive(Default, JsLifetime)]
pub struct Io<'js> {
    /// Finished writes and shutdowns, and errors that the system reported at once.
    pending: Vec<Callback<'js>>,
    /// What sockets will report, by when. It is their handles that keep the loop alive.
    arriving: Table<(Time, JobId), Arrival<'js>>,
    /// The sockets that the last poll found ready, in order.
    last_reported: Vec<u32>,
    /// Handles are numbered as they are made. The last poll knew those up to `handles_polled`.
    handles_made: u32,
    handles_polled: u32,
    /// Arrivals that carry on with the one being handled, as soon as its drain is over.
    sequels: Vec<(Time, JobId)>,
    closing: Vec<Callback<'js>>,
    /// A handle is closing that will call nothing back.
    closes_quietly: bool,
    /// The servers, sockets and ports that are open and ref'd.
    open_handles: Table<u32, Held>,
    holds_given: u32,
    pub(super) ports: Ports<'js>,
    /// It may set a timer, for a wait that is too long to be worth showing sooner.
    pub(super) before_waiting_forever: Option<Function<'js>>,
}

#[derive(JsLifetime)]
struct Arrival<'js> {
    callback: Callback<'js>,
    socket: Option<u32>,
}

#[derive(JsLifetime)]
struct Held {
    handle: HandleId,
    /// What Node calls it among the active resources.
    resource: &'static str,
}

impl Io<'_> {
    pub fn holds_loop(&self) -> bool {
        !self.open_handles.is_empty() || self.has_pending() || self.is_closing()
    }

    pub fn resources(&self) -> impl Iterator<Item = &'static str> {
        self.open_handles.values().map(|held| held.resource)
    }

    /// Whether poll must not block.
    pub fn is_urgent(&self) -> bool {
        self.has_pending() || self.is_closing() || self.ports.any_flagged()
    }

    fn is_closing(&self) -> bool {
        self.closes_quietly || !self.closing.is_empty()
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn next_due(&self) -> Option<(Time, JobId)> {
        self.arriving.keys().next().copied()
    }

    /// epoll lists first what it reported last time, then what has become ready since, and last
    /// the sockets that it is only now told about.
    fn ready_batch(&mut self, now: Time) -> Vec<(Time, JobId)> {
        let places: FxHashMap<u32, usize> = self.last_reported.drain(..).zip(0..).collect();
        let mut ready: Vec<_> = self.arriving.iter().take_while(|(key, _)| key.0 <= now).collect();
        let known = std::mem::replace(&mut self.handles_polled, self.handles_made);
        ready.sort_by_key(|(_, Arrival { socket, .. })| {
            let place = socket.and_then(|socket| places.get(&socket).copied());
            (place.unwrap_or(usize::MAX), socket.filter(|&socket| socket > known))
        });
        self.last_reported.extend(ready.iter().filter_map(|(_, arrival)| arrival.socket));
        ready.into_iter().map(|(&key, _)| key).collect()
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
        let mut ready = self.io.borrow_mut().ready_batch(now);
        // The pool and the ports wake the loop through one descriptor, and are visited together.
        let pool_is_ready = self.pool.borrow().next_due().is_some_and(|(due, _)| due <= now);
        if pool_is_ready || self.io.borrow().ports.any_flagged() {
            self.io.borrow_mut().ports.begin_visits();
            self.deliver_pool_results(now)?;
            self.deliver_messages()?;
        }
        ready.reverse();
        while let Some(key) = ready.pop() {
            let Some(arrival) = self.io.borrow_mut().arriving.remove(&key) else { continue };
            self.call_and_drain(&arrival.callback)?;
            ready.append(&mut self.io.borrow_mut().sequels);
        }
        Ok(())
    }

    /// Newest first. A handle that is closed meanwhile waits for the next turn.
    pub(super) fn run_closing(&self) -> Result<()> {
        self.io.borrow_mut().closes_quietly = false;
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
    let place = |ctx: Ctx| host::get(&ctx).tracer().position().map(PlaceId::index);
    io.set("place", Func::from(place))?;
    io.set("newHandle", Func::from(new_handle))?;
    let close = |ctx: Ctx| host::state::<Io>(&ctx).borrow_mut().closes_quietly = true;
    io.set("closeHandle", Func::from(close))?;
    let before_waiting_forever = |ctx: Ctx<'js>, callback| {
        host::state::<Io>(&ctx).borrow_mut().before_waiting_forever = Some(callback);
    };
    io.set("beforeWaitingForever", Func::from(before_waiting_forever))?;
    io.set("hold", Func::from(hold))?;
    io.set("release", Func::from(release))?;
    Ok(io)
}

/// A job for a function of the library's, under the name of the user's callback behind it.
pub(super) fn on_behalf<'js>(job: NewJob, function: Function<'js>) -> Callback<'js> {
    let job = host::get(function.ctx()).tracer().add_job(job);
    Callback { job, function, this: None, arguments: Vec::new() }
}

/// Something from outside the process is ready for poll at `due`. It does not keep the loop alive.
pub(super) fn arrive_at(due: Time, job: NewJob, function: Function) {
    let ctx = function.ctx().clone();
    let (callback, host) = (on_behalf(job, function), host::get(&ctx));
    let job = callback.job;
    host.tracer().job_mut(job).unref = true;
    host.tracer().wait_until_due(job, Timing::Arrival { due });
    host::state::<Io>(&ctx)
        .borrow_mut()
        .arriving
        .insert((due, job), Arrival { callback, socket: None });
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

/// Returns a function that cancels the job. `hosts/node/io/binding.d.ts` describes `how`.
fn in_poll<'js>(
    ctx: Ctx<'js>,
    api: String,
    name: String,
    how: Object<'js>,
    function: Function<'js>,
) -> Result<Function<'js>> {
    let (ms, socket) = (how.get::<_, Option<f64>>("ms")?, how.get::<_, Option<u32>>("socket")?);
    let (place, is_sequel) = (how.get::<_, Option<usize>>("place")?, how.contains_key("isSequel")?);
    let job = NewJob::new(JobKind::Network, Queue::Poll).about(&api).named(&name);
    let (callback, host) = (on_behalf(job, function), host::get(&ctx));
    let (job, mut tracer) = (callback.job, host.tracer());
    if let Some(at) = place.filter(|&place| place < tracer.so_far().places.len()) {
        tracer.job_mut(job).at = Some(PlaceId::new(at));
    }
    tracer.job_mut(job).lane = socket.and_then(NonZeroU32::new);
    let mut due = tracer.now();
    if let Some(ms) = ms {
        due += Time::from_ms_f64(ms) + tracer.delay(ChoiceKind::ResponseSlow, job);
        tracer.wait_until_due(job, Timing::Arrival { due });
    } else {
        tracer.enqueue(job);
    }
    let io = host::state::<Io>(&ctx);
    io.borrow_mut().arriving.insert((due, job), Arrival { callback, socket });
    io.borrow_mut().sequels.extend(is_sequel.then_some((due, job)));
    Function::new(ctx, move |ctx: Ctx<'js>| {
        host::state::<Io>(&ctx).borrow_mut().arriving.remove(&(due, job));
        host::get(&ctx).tracer().cancel(job);
    })
}

fn new_handle(ctx: Ctx) -> u32 {
    let io = host::state::<Io>(&ctx);
    io.borrow_mut().handles_made += 1;
    io.borrow().handles_made
}

fn hold(ctx: Ctx, what: String) -> u32 {
    let io = host::state::<Io>(&ctx);
    let mut io = io.borrow_mut();
    io.holds_given += 1;
    let number = io.holds_given;
    let resource = match what.as_str() {
        "MessagePort" | "BroadcastChannel" => "MessagePort",
        "process.stdin" => "PipeWrap",
        "fs.watch" => "FSEventWrap",
        "socket.end" => "SimpleShutdownWrap",
        server if server.ends_with("Server") => "TCPServerWrap",
        _ => "TCPSocketWrap",
    };
    let handle = host::get(&ctx).tracer().open_handle(&what);
    io.open_handles.insert(number, Held { handle, resource });
    number
}

fn release(ctx: Ctx, number: u32) {
    if let Some(Held { handle, .. }) =
        host::state::<Io>(&ctx).borrow_mut().open_handles.remove(&number)
    {
        host::get(&ctx).tracer().close_handle(handle);
    }
}
