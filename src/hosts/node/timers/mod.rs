//! `setTimeout`, `setInterval`, and the timers phase.

mod fields;
pub(crate) mod immediates;
pub(crate) mod lists;
pub(crate) mod timeout;

use std::collections::BTreeSet;

use rquickjs::function::{Opt, Rest, This};
use rquickjs::object::Accessor;
use rquickjs::{Class, Coerced, Ctx, FromJs, Function, JsLifetime, Object, Result, Symbol, Value};

use super::drain::Outcome;
use super::errors::expect_callback;
use super::{Node, globals::function};
use crate::engine::{Table, meter};
use crate::runtime::callback::Callback;
use crate::runtime::host;
use crate::runtime::library::Lazy;
use crate::runtime::tracer::NewJob;
use crate::trace::{ChoiceKind, JobKind, Queue, Time, Timing};
use lists::{ListKey, Waiting};
use timeout::{Handle, Timeout};

static TIMEOUT_PROMISE: Lazy = Lazy::named("setTimeout", "hosts/node/timers/promises.js");
static IMMEDIATE_PROMISE: Lazy = Lazy::named("setImmediate", "hosts/node/timers/promises.js");

const LONGEST_DELAY_MS: f64 = i32::MAX as f64;

#[derive(Default, JsLifetime)]
struct Registry<'js> {
    /// The timers whose id the program has asked for.
    by_id: Table<u32, Handle<'js>>,
    /// The warnings that come only once.
    warned: BTreeSet<&'static str>,
    /// libuv's idea of the time, which only looking at the clock refreshes.
    loop_time: Time,
}

pub fn install<'js>(ctx: &Ctx<'js>) -> Result<()> {
    let globals = ctx.globals();
    for (name, kind) in [("setTimeout", JobKind::Timeout), ("setInterval", JobKind::Interval)] {
        let set = move |ctx: Ctx<'js>,
                        callback: Opt<Value<'js>>,
                        delay: Opt<Value<'js>>,
                        arguments: Rest<Value<'js>>| {
            let function = expect_callback(&ctx, name, callback.0)?;
            let asked_ms = delay
                .0
                .filter(|delay| !delay.is_undefined())
                .map(|delay| Coerced::<f64>::from_js(&ctx, delay));
            Node::of(&ctx).set_timer(
                kind,
                function,
                asked_ms.transpose()?.map(|ms| ms.0),
                arguments.0,
            )
        };
        globals.set(name, function(ctx, name, set)?)?;
    }
    for name in ["clearTimeout", "clearInterval"] {
        globals.set(name, function(ctx, name, clear)?)?;
    }
    offer_promise(ctx, &TIMEOUT_PROMISE)
}

/// Tells `util.promisify` of the timer function's twin in `timers/promises`.
fn offer_promise<'js>(ctx: &Ctx<'js>, twin: &'static Lazy) -> Result<()> {
    let key = Symbol::new_global(ctx.clone(), "nodejs.util.promisify.custom")?;
    let get = Accessor::new_get(move |ctx: Ctx<'js>| twin.load(&ctx));
    ctx.globals().get::<_, Object>(twin.name)?.prop(key, get.enumerable())
}

pub fn background_timer<'js>(ctx: Ctx<'js>, callback: Function<'js>, ms: f64) -> Result<()> {
    let node = Node::of(&ctx);
    node.set_timer_ref(&node.set_timer(JobKind::Timeout, callback, Some(ms), Vec::new())?, false);
    Ok(())
}

/// `+timeout`, which `clearTimeout` accepts from then on.
pub(super) fn id_of<'js>(ctx: Ctx<'js>, timeout: This<Handle<'js>>) -> u32 {
    let id = timeout.borrow().id;
    host::state::<Registry>(&ctx).borrow_mut().by_id.insert(id, timeout.0);
    id
}

fn has_given_id(ctx: &Ctx, id: u32) -> bool {
    host::state::<Registry>(ctx).borrow().by_id.contains_key(&id)
}

fn clear<'js>(ctx: Ctx<'js>, timer: Opt<Value<'js>>) -> Result<()> {
    let Some(timer) = timer.0 else { return Ok(()) };
    let timeout = if timer.is_number() || timer.is_string() {
        // Node uses the id as a property's key, so only its exact text finds the timer.
        let key = Coerced::<String>::from_js(&ctx, timer)?.0;
        let id = key.parse::<u32>().ok().filter(|id| id.to_string() == key);
        id.and_then(|id| host::state::<Registry>(&ctx).borrow_mut().by_id.remove(&id))
    } else {
        Handle::from_value(&timer).ok()
    };
    if let Some(timeout) = timeout {
        Node::of(&ctx).clear_timer(&timeout);
    }
    Ok(())
}

impl<'js> Node<'js> {
    pub(super) fn run_due_timers(&self) -> Result<()> {
        if self.timers.borrow().is_empty() {
            return Ok(());
        }
        let now = self.read_loop_time();
        // A drain is owed after each callback that returns, but is put off until the lists have
        // been put in order.
        let mut last = None;
        while let Some(key) = self.first_expired_list(now) {
            self.drain_if_owed(&mut last)?;
            self.run_list(key, self.time_within_phase(now), &mut last)?;
            if !self.version.drains_between_callbacks {
                self.drain()?;
            }
        }
        if last.is_some() {
            self.drain()?;
        }
        Ok(())
    }

    /// Node reads the clock once for the whole phase. Node 10 looked again around each list.
    fn time_within_phase(&self, phase_began: Time) -> Time {
        if self.version.drains_between_callbacks { phase_began } else { self.read_loop_time() }
    }

    fn first_expired_list(&self, phase_began: Time) -> Option<ListKey> {
        let cached = || host::state::<Registry>(&self.ctx).borrow().loop_time;
        let now = if self.version.drains_between_callbacks { phase_began } else { cached() };
        self.timers.borrow().first_expired(now)
    }

    fn run_list(&self, key: ListKey, now: Time, last: &mut Option<Outcome>) -> Result<()> {
        loop {
            let Some(head) = self.timers.borrow().head(key) else { break };
            if head.due > now {
                let expiry = head.due.floor_ms().max(self.time_within_phase(now) + Time::ms(1));
                self.timers.borrow_mut().postpone(key, expiry);
                break;
            }
            self.drain_if_owed(last)?;
            if head.is_in(key) {
                *last = Some(self.fire(&head.timeout)?);
            }
        }
        // After a throw Node starts over. Finishing this list, if it is still there, earns a drain.
        if self.timers.borrow().contains(key) {
            *last = last.map(|_| Outcome::Returned);
        }
        self.timers.borrow_mut().remove_if_empty(key);
        Ok(())
    }

    fn drain_if_owed(&self, last: &mut Option<Outcome>) -> Result<()> {
        if self.version.drains_between_callbacks && *last == Some(Outcome::Returned) {
            // The phase's final drain is still to come, whatever this one does.
            *last = Some(Outcome::Threw);
            self.drain()?;
        }
        Ok(())
    }

    fn fire(&self, timeout: &Handle<'js>) -> Result<Outcome> {
        self.unlink(timeout);
        let callback = Callback {
            this: Some(timeout.clone().into_value()),
            ..timeout.borrow().callback.clone()
        };
        self.run_job(callback.job, || {
            // An interval's next round counts from just before this one, and joins its list after.
            let start = timeout.borrow().repeats.then(|| self.read_loop_time());
            timeout.borrow_mut().is_running = true;
            self.timers.borrow_mut().running = Some(timeout.clone());
            let outcome = callback.call();
            self.timers.borrow_mut().running = None;
            timeout.borrow_mut().is_running = false;
            let goes_on = !timeout.borrow().is_cleared
                && (outcome.is_ok() || self.version.drains_between_callbacks);
            if let Some(start) = start.filter(|_| goes_on) {
                self.restart(timeout, Some(start));
            }
            outcome
        })
    }

    fn set_timer(
        &self,
        kind: JobKind,
        function: Function<'js>,
        asked_ms: Option<f64>,
        arguments: Vec<Value<'js>>,
    ) -> Result<Handle<'js>> {
        let duration = self.duration_of(asked_ms)?;
        meter::charge(meter::TIMER);
        let callback =
            Callback::new(&self.host, NewJob::new(kind, Queue::Timers), function, arguments);
        let timeout = Timeout {
            id: callback.job.number(),
            callback,
            asked_ms: asked_ms.unwrap_or(0.0) as f32,
            duration,
            repeats: kind == JobKind::Interval,
            is_ref: true,
            is_cleared: false,
            is_running: false,
            list: None,
        };
        let timeout = Class::instance(self.ctx.clone(), timeout)?;
        self.link(&timeout, None);
        Ok(timeout)
    }

    /// Anything outside 1 to 2^31 - 1 becomes 1.
    fn duration_of(&self, asked_ms: Option<f64>) -> Result<Time> {
        let ms = asked_ms.unwrap_or(1.0);
        if (1.0..=LONGEST_DELAY_MS).contains(&ms) {
            return Ok(Time::from_ms_f64(if self.version.drains_between_callbacks {
                ms.trunc()
            } else {
                ms
            }));
        }
        let complaint = match ms {
            _ if ms > LONGEST_DELAY_MS => {
                Some(("TimeoutOverflowWarning", "does not fit into a 32-bit signed integer"))
            }
            _ if !self.version.drains_between_callbacks => None,
            _ if ms < 0.0 => Some(("TimeoutNegativeWarning", "is a negative number")),
            _ if ms.is_nan() => Some(("TimeoutNaNWarning", "is not a number")),
            _ => None,
        };
        let registry = host::state::<Registry>(&self.ctx);
        if let Some((name, complaint)) = complaint
            && (ms > LONGEST_DELAY_MS || registry.borrow_mut().warned.insert(name))
        {
            let Coerced::<String>(ms) = Value::new_float(self.ctx.clone(), ms).get()?;
            self.warn(&format!("{ms} {complaint}.\nTimeout duration was set to 1."), name)?;
        }
        Ok(Time::ms(1))
    }

    /// Puts the timer at the end of its list, counting from `start` or else from now.
    fn link(&self, handle: &Handle<'js>, start: Option<Time>) {
        let job = handle.borrow().callback.job;
        let on_time = self.read_loop_time();
        if !self.timers.borrow().is_empty() || self.pool.borrow().is_busy() {
            self.host.tracer().hold_up(ChoiceKind::TimerSetLate, job);
        }
        let start = start.unwrap_or(on_time) + (self.read_loop_time() - on_time);
        let mut timeout = handle.borrow_mut();
        let is_alone = !timeout.is_ref && !self.version.drains_between_callbacks;
        let key = if is_alone { ListKey::Alone(job) } else { ListKey::Duration(timeout.duration) };
        let (due, delay_ms) =
            (start + timeout.duration.floor_ms(), timeout.duration.whole_ms() as u32);
        timeout.list = Some(key);
        let mut timers = self.timers.borrow_mut();
        timers.holding += usize::from(timeout.is_ref);
        timers.append(key, Waiting { timeout: handle.clone(), job, due });
        let timing = Timing::Timer { due, asked_ms: timeout.asked_ms, delay_ms, nesting: 0 };
        self.host.tracer().wait_until_due(job, timing);
    }

    fn unlink(&self, handle: &Handle<'js>) -> Option<ListKey> {
        let key = handle.borrow_mut().list.take()?;
        let mut timers = self.timers.borrow_mut();
        timers.holding -= usize::from(handle.borrow().is_ref);
        timers.drop_leavers(key);
        Some(key)
    }

    pub(super) fn restart(&self, handle: &Handle<'js>, start: Option<Time>) {
        let earlier = handle.borrow().callback.job;
        if self.unlink(handle).is_some() {
            self.host.tracer().cancel(earlier);
        }
        handle.borrow_mut().callback.job = self.host.tracer().repeat_job(earlier);
        self.link(handle, start);
    }

    pub(super) fn clear_timer(&self, handle: &Handle<'js>) {
        handle.borrow_mut().is_cleared = true;
        let waited_in = self.unlink(handle);
        let timeout = handle.borrow();
        if waited_in.is_some() {
            self.host.tracer().cancel(timeout.callback.job);
        }
        let runs_from = timeout.is_running.then_some(ListKey::Duration(timeout.duration));
        if let Some(key) = waited_in.or(runs_from).filter(|_| timeout.is_ref) {
            self.timers.borrow_mut().remove_if_empty(key);
        }
    }

    pub(super) fn set_timer_ref(&self, handle: &Handle<'js>, is_ref: bool) {
        let mut timeout = handle.borrow_mut();
        if timeout.list.is_some() {
            let mut timers = self.timers.borrow_mut();
            timers.holding = timers.holding + usize::from(is_ref) - usize::from(timeout.is_ref);
        }
        timeout.is_ref = is_ref;
        let job = timeout.callback.job;
        self.host.tracer().job_mut(job).unref = !is_ref;
        let leaves_its_list = !is_ref && !self.version.drains_between_callbacks;
        if let Some(shared @ ListKey::Duration(_)) = timeout.list.filter(|_| leaves_its_list) {
            timeout.list = Some(ListKey::Alone(job));
            drop(timeout);
            let due = self.host.tracer().so_far().due(job).unwrap_or_default();
            let mut timers = self.timers.borrow_mut();
            timers.append(ListKey::Alone(job), Waiting { timeout: handle.clone(), job, due });
            timers.drop_leavers(shared);
            timers.remove_if_empty(shared);
        }
    }

    fn read_loop_time(&self) -> Time {
        let now = self.host.tracer().now().floor_ms();
        if !self.version.drains_between_callbacks {
            host::state::<Registry>(&self.ctx).borrow_mut().loop_time = now;
        }
        now
    }
}
