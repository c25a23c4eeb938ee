//! Keeps the requests to a finished async generator from waiting for ever.
//!
//! Once a generator has finished, the engine answers only one queued request for each new one. So
//! its queue is mirrored here, and pushed along with requests of our own.

use std::collections::VecDeque;

use rquickjs::function::{Opt, This};
use rquickjs::promise::PromiseState;
use rquickjs::{Ctx, Function, JsLifetime, Object, Promise, Result, Value};
use rustc_hash::FxHashMap;

use crate::engine::inspect::{own_value, promise_result};

const METHODS: [&str; 3] = ["next", "return", "throw"];

struct Requests<'js> {
    originals: Vec<Function<'js>>,
    /// Hides a promise in a thenable, so that awaiting it takes Node 10's three ticks.
    slow_down: Option<Function<'js>>,
    queues: std::cell::RefCell<Queues<'js>>,
}

// SAFETY: `Changed` differs from `Self` only in the lifetime.
unsafe impl<'js> JsLifetime<'js> for Requests<'js> {
    type Changed<'to> = Requests<'to>;
}

#[derive(Default)]
struct Queues<'js> {
    by_generator: FxHashMap<Value<'js>, Queue<'js>>,
    /// The generators in whose queue a request waits behind another.
    crowded: Vec<Value<'js>>,
    /// The number of queues at which the idle ones are next dropped.
    sweep_at: usize,
}

#[derive(Default)]
struct Queue<'js> {
    /// Each request's promise, and whether the program made it.
    requests: VecDeque<(Promise<'js>, bool)>,
    is_crowded: bool,
    is_finished: bool,
    /// The first request is a `return` whose value is being awaited, so pushing is no use.
    is_held: bool,
}

pub fn install<'js>(ctx: &Ctx<'js>, slow_await: bool) -> Result<()> {
    if ctx.userdata::<Requests>().is_some() {
        return Ok(());
    }
    let prototype: Object = ctx.eval("(async function* () {}).constructor.prototype.prototype")?;
    let mut originals = Vec::new();
    for (index, name) in METHODS.into_iter().enumerate() {
        originals.push(prototype.get(name)?);
        let method = move |This(generator), Opt(value)| request(generator, index, value);
        prototype
            .set(name, Function::new(ctx.clone(), method)?.with_name(name)?.with_length(1)?)?;
    }
    let slow_down =
        slow_await.then(|| ctx.eval("(it) => ({ then: it.then.bind(it) })")).transpose()?;
    // Storing fails only while other data is borrowed, and none is.
    let _ = ctx.store_userdata(Requests { originals, slow_down, queues: Default::default() });
    Ok(())
}

/// Call after each microtask, since any may finish a generator.
pub(in crate::engine) fn push_along(ctx: &Ctx) -> Result<()> {
    for generator in
        with_queues(ctx, |queues| std::mem::take(&mut queues.crowded)).unwrap_or_default()
    {
        with_queue(&generator, |queue| queue.is_crowded = false);
        push(&generator)?;
    }
    Ok(())
}

fn request<'js>(
    generator: Value<'js>,
    method: usize,
    value: Option<Value<'js>>,
) -> Result<Promise<'js>> {
    let slow_down = generator.ctx().userdata::<Requests>().and_then(|it| it.slow_down.clone());
    let value = match (value, slow_down) {
        (Some(value), Some(slow_down)) if METHODS[method] == "return" && value.is_promise() => {
            Some(slow_down.call((value,))?)
        }
        (value, _) => value,
    };
    let promise = forward(&generator, method, value, true)?;
    push(&generator).map(|()| promise)
}

fn forward<'js>(
    generator: &Value<'js>,
    method: usize,
    value: Option<Value<'js>>,
    is_wanted: bool,
) -> Result<Promise<'js>> {
    let ctx = generator.ctx();
    let original = ctx.userdata::<Requests>().expect("it was installed").originals[method].clone();
    // The generator may make requests of itself before this one returns, and they come after it.
    let place = with_queue(generator, |queue| queue.requests.len());
    let promise: Promise = original.call((This(generator.clone()), value))?;
    with_queue(generator, |queue| {
        queue.requests.insert(place.min(queue.requests.len()), (promise.clone(), is_wanted));
    });
    Ok(promise)
}

fn push(generator: &Value) -> Result<()> {
    while with_queue(generator, Queue::needs_push) {
        forward(generator, 0, None, false)?;
    }
    let is_newly_crowded = with_queue(generator, |queue| {
        queue.requests.iter().skip(1).any(|it| it.1)
            && !std::mem::replace(&mut queue.is_crowded, true)
    });
    with_queues(generator.ctx(), |queues| {
        if is_newly_crowded {
            queues.crowded.push(generator.clone());
        }
        if queues.by_generator.len() > queues.sweep_at {
            queues
                .by_generator
                .retain(|_, queue| queue.requests.iter().any(|it| is_pending(&it.0)));
            queues.sweep_at = 2 * queues.by_generator.len() + 64;
        }
    });
    Ok(())
}

fn with_queues<'js, T>(ctx: &Ctx<'js>, action: impl FnOnce(&mut Queues<'js>) -> T) -> Option<T> {
    Some(action(&mut ctx.userdata::<Requests>()?.queues.borrow_mut()))
}

fn with_queue<'js, T: Default>(
    generator: &Value<'js>,
    action: impl FnOnce(&mut Queue<'js>) -> T,
) -> T {
    with_queues(generator.ctx(), |queues| {
        action(queues.by_generator.entry(generator.clone()).or_default())
    })
    .unwrap_or_default()
}

impl Queue<'_> {
    fn needs_push(&mut self) -> bool {
        while let Some((answered, _)) = self.requests.front().filter(|it| !is_pending(&it.0)) {
            self.is_finished |= is_last_answer(answered);
            self.requests.pop_front();
            self.is_held = false;
        }
        self.is_finished
            && self.requests.iter().any(|&(_, is_wanted)| is_wanted)
            && !std::mem::replace(&mut self.is_held, true)
    }
}

fn is_pending(promise: &Promise) -> bool {
    promise.state() == PromiseState::Pending
}

fn is_last_answer(promise: &Promise) -> bool {
    let result = promise_result(promise);
    let done = result.as_object().and_then(|result| own_value(result, "done").ok()?);
    promise.state() == PromiseState::Rejected || done.and_then(|it| it.as_bool()) == Some(true)
}
