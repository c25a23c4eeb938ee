//! `setTimeout` and `setInterval`.

use rquickjs::function::{Opt, Rest, This};
use rquickjs::{Coerced, Ctx, FromJs, Function, JsLifetime, Result, Value};

use super::Browser;
use super::tasks::{Priority, TaskId, Work};
use super::window::{add_function, expect_argument, failure};
use crate::engine::Table;
use crate::hosts::web::encoding::Text;
use crate::runtime::callback::Callback;
use crate::runtime::tracer::NewJob;
use crate::trace::{ChoiceKind, JobKind, NoteKind, Queue, Time, Timing};

/// A timer that is nested deeper than this waits at least [`CLAMP_MS`].
const UNCLAMPED_LEVELS: u16 = 6;
const CLAMP_MS: u32 = 4;

#[derive(Default, JsLifetime)]
pub struct Timers<'js> {
    active: Table<u32, Timer<'js>>,
    last_id: u32,
    /// The level of the timer whose task is running, its microtasks included; else 0.
    pub nesting: u16,
}

#[derive(Clone, JsLifetime)]
struct Timer<'js> {
    callback: Callback<'js>,
    asked_ms: f64,
    repeats: bool,
    nesting: u16,
    /// Of the round to come.
    due: Time,
    task: TaskId,
}

impl Timer<'_> {
    fn delay_ms(&self) -> u32 {
        let least = if self.nesting > UNCLAMPED_LEVELS { CLAMP_MS } else { 0 };
        (to_int32(self.asked_ms).max(0) as u32).max(least)
    }
}

pub fn install<'js>(ctx: &Ctx<'js>) -> Result<()> {
    for (name, kind) in [("setTimeout", JobKind::Timeout), ("setInterval", JobKind::Interval)] {
        let set = move |ctx: Ctx<'js>,
                        this: This<Value<'js>>,
                        handler,
                        delay: Opt<Value<'js>>,
                        arguments: Rest<_>| {
            let handler = expect_argument(name, &this, handler)?;
            let browser = Browser::of(&ctx);
            let function = browser.timer_handler(name, handler)?;
            let delay = delay.0.filter(|delay| !delay.is_undefined());
            if let Some(kind) = delay.as_ref().and_then(name_if_no_number) {
                return Err(failure(
                    &ctx,
                    name,
                    &format!("Cannot convert a {kind} value to a number"),
                ));
            }
            let asked_ms = delay.map_or(Ok(0.0), |it| Coerced::from_js(&ctx, it).map(|it| it.0))?;
            let id = browser.set_timer(kind, function, asked_ms, arguments.0);
            browser.host.check(&ctx).map(|()| id)
        };
        add_function(ctx, name, set)?;
    }
    add_function(ctx, "clearTimeout", clear)?;
    add_function(ctx, "clearInterval", clear)
}

fn clear(ctx: Ctx, id: Opt<Coerced<i32>>) {
    let browser = Browser::of(&ctx);
    let timer = id.0.and_then(|id| browser.timers.borrow_mut().active.remove(&(id.0 as u32)));
    if let Some(timer) = timer {
        browser.cancel_task(timer.task);
    }
}

fn name_if_no_number(value: &Value) -> Option<&'static str> {
    value.is_symbol().then_some("Symbol").or(value.is_big_int().then_some("BigInt"))
}

/// JavaScript's `number | 0`.
fn to_int32(number: f64) -> i32 {
    number.trunc().rem_euclid(2_f64.powi(32)) as u32 as i32
}

impl<'js> Browser<'js> {
    /// An interval is set again before its callback runs. It keeps to its grid, and drops the
    /// rounds that it has missed.
    pub(super) fn fire_timer(&self, id: u32) -> Result<()> {
        let Some(mut timer) = self.timers.borrow_mut().active.remove(&id) else { return Ok(()) };
        let callback = timer.callback.clone();
        self.timers.borrow_mut().nesting = timer.nesting;
        if timer.repeats {
            timer.nesting = timer.nesting.saturating_add(1);
            timer.callback.job = self.host.tracer().repeat_job(callback.job);
            let period = Time::ms(timer.delay_ms().into());
            let into_period = (self.now() - timer.due).0.checked_rem(period.0).unwrap_or(0);
            self.arm(id, timer, self.now() - Time(into_period));
        }
        self.call_page(|| callback.call())
    }

    fn set_timer(
        &self,
        kind: JobKind,
        function: Function<'js>,
        asked_ms: f64,
        arguments: Vec<Value<'js>>,
    ) -> u32 {
        let job = NewJob::new(kind, Queue::Task);
        let this = Some(self.ctx.globals().into_value());
        let callback = Callback { this, ..Callback::new(&self.host, job, function, arguments) };
        let (id, nesting) = {
            let mut timers = self.timers.borrow_mut();
            timers.last_id += 1;
            (timers.last_id, timers.nesting.saturating_add(1))
        };
        let repeats = kind == JobKind::Interval;
        let timer = Timer { callback, asked_ms, repeats, nesting, due: Time::ZERO, task: 0 };
        if self.tasks.borrow().could_be_overtaken(timer.delay_ms() > 0) {
            self.host.tracer().hold_up(ChoiceKind::TimerSetLate, timer.callback.job);
        }
        self.arm(id, timer, self.now());
        id
    }

    /// A timer with no delay is a task from the start.
    fn arm(&self, id: u32, timer: Timer<'js>, start: Time) {
        let (job, delay_ms) = (timer.callback.job, timer.delay_ms());
        let due = start + Time::ms(delay_ms.into());
        let (asked_ms, nesting) = (timer.asked_ms as f32, timer.nesting);
        let timing = Timing::Timer { due, asked_ms, delay_ms, nesting };
        let task = if delay_ms == 0 {
            self.host.tracer().set_timing(job, timing);
            self.post(Some(job), Priority::Normal, Work::Timer(id))
        } else {
            self.post_at(timing, Some(job), Priority::Normal, Work::Timer(id))
        };
        self.timers.borrow_mut().active.insert(id, Timer { due, task, ..timer });
    }

    /// Anything but a function is taken as the text of a script.
    fn timer_handler(&self, api: &str, handler: Value<'js>) -> Result<Function<'js>> {
        if let Some(function) = handler.as_function() {
            return Ok(function.clone());
        }
        if !handler.is_string() {
            self.host.tracer().note(NoteKind::NotACallback { api: api.to_owned() });
        }
        let code = Text::from_js(&self.ctx, handler)?.0;
        let run = move |ctx: Ctx<'js>| Browser::of(&ctx).evaluate_text(&code);
        Function::new(self.ctx.clone(), run)
    }
}
