//! Idle periods, and `requestIdleCallback`.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use rquickjs::function::{Opt, This};
use rquickjs::{Coerced, Ctx, Function, JsLifetime, Result, Value};

use super::Browser;
use super::frames::{CHANCE, PERIOD};
use super::tasks::{Priority, TaskId, Work};
use super::window::expect_function;
use crate::runtime::callback::Callback;
use crate::runtime::library::Lazy;
use crate::runtime::tracer::NewJob;
use crate::trace::{ChoiceKind, JobKind, Queue, Time};

const LONGEST_PERIOD: Time = Time::ms(50);

/// Less time than this is not worth an idle period.
const SHORTEST_PERIOD: Time = Time::ms(1);

/// `(deadline, didTimeout) => IdleDeadline`
const ENTER_IDLE_CALLBACK: Lazy = Lazy::named("enterIdleCallback", "hosts/browser/idle/index.js");

#[derive(Default, JsLifetime)]
pub struct Idle<'js> {
    requests: BTreeMap<u32, Request<'js>>,
    last_id: u32,
    /// The end of the current period, and the last request that it may serve.
    period: (Time, u32),
}

#[derive(JsLifetime)]
struct Request<'js> {
    callback: Callback<'js>,
    timeout: Option<TaskId>,
}

impl Idle<'_> {
    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }
}

pub fn request_idle_callback<'js>(
    ctx: Ctx<'js>,
    this: This<Value<'js>>,
    callback: Opt<Value<'js>>,
    options: Opt<Value<'js>>,
) -> Result<u32> {
    let function = expect_function("requestIdleCallback", &this, callback)?;
    let timeout_ms = match options.0.and_then(Value::into_object) {
        Some(options) => options.get::<_, Coerced<i32>>("timeout")?.0 as u32,
        None => 0,
    };
    let browser = Browser::of(&ctx);
    let job = NewJob::new(JobKind::IdleCallback, Queue::Idle);
    let callback = Callback::new(&browser.host, job, function, Vec::new());
    browser.host.tracer().enqueue(callback.job);
    let mut idle = browser.idle.borrow_mut();
    idle.last_id += 1;
    let (id, delay) = (idle.last_id, Time::ms(timeout_ms.into()));
    let timeout = (timeout_ms > 0)
        .then(|| browser.post_after(delay, None, Priority::Normal, Work::IdleTimeout(id)));
    if timeout.is_some() {
        // It may overtake older requests.
        browser.host.tracer().job_mut(callback.job).lane = NonZeroU32::new(id);
    }
    idle.requests.insert(id, Request { callback, timeout });
    browser.host.check(&ctx).map(|()| id)
}

pub fn cancel_idle_callback(ctx: Ctx, id: Opt<Coerced<i32>>) {
    let browser = Browser::of(&ctx);
    if let Some(callback) = id.0.and_then(|id| browser.take_idle_request(id.0 as u32)) {
        browser.host.tracer().cancel(callback.job);
    }
}

impl<'js> Browser<'js> {
    /// The request to serve now that no task is ready, and its deadline. One that was made during
    /// a period waits for the next.
    pub(super) fn next_in_idle_period(&self) -> Option<(u32, Time)> {
        let (now, mut idle) = (self.now(), self.idle.borrow_mut());
        let (&id, request) = idle.requests.first_key_value()?;
        let (job, (end, last_served)) = (request.callback.job, idle.period);
        let (timer, frame) = (self.tasks.borrow().next_due(), self.frames.borrow().due());
        let next_due = timer.map(|(due, _)| due).into_iter().chain(frame).min();
        let deadline = |end: Time| next_due.map_or(end, |due| due.min(end));
        if id <= last_served && now + SHORTEST_PERIOD <= end {
            return Some((id, deadline(end)));
        }
        let end = deadline(now + LONGEST_PERIOD);
        if end - now < SHORTEST_PERIOD {
            return None;
        }
        let mut tracer = self.host.tracer();
        let is_frame_first = self.frames.borrow().is_open_to_chance()
            && !tracer.choose(ChoiceKind::FrameLate, Some(job), CHANCE);
        // The period may also wait for the display's next tick, and a timer get in first.
        let mut is_timer_first = || match timer {
            Some((due, timer @ Some(_))) if due - now < PERIOD => {
                tracer.choose(ChoiceKind::TimerAlreadyDue, timer, CHANCE)
            }
            _ => false,
        };
        if is_frame_first || is_timer_first() {
            return None;
        }
        idle.period = (end, idle.last_id);
        Some((id, end))
    }

    /// With no `deadline`, the callback has waited for as long as its `timeout` allows.
    pub(super) fn run_idle_callback(&self, id: u32, deadline: Option<Time>) -> Result<()> {
        let Some(callback) = self.take_idle_request(id) else { return Ok(()) };
        let enter = Function::from_value(ENTER_IDLE_CALLBACK.load(&self.ctx)?)?;
        let details = (deadline.unwrap_or_else(|| self.now()).as_ms_f64(), deadline.is_none());
        self.run_task(Some(callback.job), || {
            let arguments = vec![enter.call(details)?];
            self.call_page(|| Callback { arguments, ..callback }.call())
        })?;
        self.microtask_checkpoint()
    }

    fn take_idle_request(&self, id: u32) -> Option<Callback<'js>> {
        let Request { callback, timeout } = self.idle.borrow_mut().requests.remove(&id)?;
        timeout.into_iter().for_each(|task| self.cancel_task(task));
        Some(callback)
    }
}
