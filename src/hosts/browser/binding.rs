//! `host:browser`: the loop as the library sees it.

use std::num::NonZeroU32;

use rquickjs::function::Func;
use rquickjs::{Ctx, Exception, Function, Object, Result, Value};

use super::tasks::{Priority, TaskId, Work};
use super::{Browser, Hooks, globals};
use crate::engine;
use crate::runtime::tracer::NewJob;
use crate::runtime::{host, microtasks};
use crate::trace::{JobId, JobKind, PlaceId, Queue, Time};

pub fn make<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    binding.set("windowHandlers", globals::handlers())?;
    binding.set("hook", Func::from(hook))?;
    binding.set("here", Func::from(here))?;
    binding.set("post", Func::from(post))?;
    binding.set("cancel", Func::from(|ctx: Ctx, id| Browser::of(&ctx).cancel_task(id)))?;
    binding.set("reprioritize", Func::from(reprioritize))?;
    binding.set("runAs", Func::from(run_as))?;
    binding.set("queueObservers", Func::from(queue_observers))?;
    binding.set("isInputPending", Func::from(is_input_pending))?;
    binding.set("observeFrames", Func::from(observe_frames))?;
    binding.set("requestFrame", Func::from(|ctx: Ctx| Browser::of(&ctx).want_frame()))?;
    binding.set("bookFrame", Func::from(book_frame))?;
    Ok(binding)
}

fn hook<'js>(ctx: Ctx<'js>, name: String, function: Function<'js>) {
    host::state::<Hooks>(&ctx).borrow_mut().0.insert(name, function);
}

fn here(ctx: Ctx) -> Option<usize> {
    host::get(&ctx).tracer().position().map(PlaceId::index)
}

fn post<'js>(ctx: Ctx<'js>, task: Object<'js>, steps: Function<'js>) -> Result<TaskId> {
    let priority = priority_of(&task)?;
    let delay = Time::from_ms_f64(task.get::<_, Option<f64>>("delay")?.unwrap_or(0.0));
    let job = add_job(&task, priority.queue())?;
    let browser = Browser::of(&ctx);
    let id = browser.post_after(delay, job, priority, Work::Library(steps));
    browser.host.check(&ctx).map(|()| id)
}

fn reprioritize(ctx: Ctx, id: TaskId, task: Object) -> Result<()> {
    priority_of(&task).map(|priority| Browser::of(&ctx).reprioritize(id, priority))
}

fn run_as<'js>(ctx: Ctx<'js>, task: Object<'js>, steps: Function<'js>) -> Result<()> {
    let browser = Browser::of(&ctx);
    browser.run_task(add_job(&task, Queue::Direct)?, || browser.call_library(&steps))
}

fn queue_observers<'js>(ctx: Ctx<'js>, steps: Function<'js>, first: Function<'js>) -> Result<()> {
    let named = steps.with_name(engine::function_name(&first))?;
    microtasks::enqueue(&named, JobKind::MutationObserver);
    host::get(&ctx).check(&ctx)
}

fn is_input_pending(ctx: Ctx) -> bool {
    let browser = Browser::of(&ctx);
    let now = browser.host.tracer().read_clock();
    browser.tasks.borrow().has_input(now)
}

fn observe_frames(ctx: Ctx, is_observed: bool) {
    let browser = Browser::of(&ctx);
    browser.frames.borrow_mut().is_observed = is_observed;
    if is_observed {
        browser.invalidate();
    }
}

fn book_frame(ctx: Ctx, at_ms: Option<f64>) {
    Browser::of(&ctx).frames.borrow_mut().booked = at_ms.map(Time::from_ms_f64);
}

fn priority_of(task: &Object) -> Result<Priority> {
    let name = task.get::<_, Option<String>>("priority")?.unwrap_or_default();
    Ok(Priority::named(&name, kind_of(task)? == Some(JobKind::Yield)))
}

fn kind_of(task: &Object) -> Result<Option<JobKind>> {
    let Some(kind) = task.get::<_, Option<String>>("kind")? else { return Ok(None) };
    Ok(Some(match kind.as_str() {
        "Event" => JobKind::Event,
        "Message" => JobKind::Message,
        "Network" => JobKind::Network,
        "Observer" => JobKind::Observer,
        "PostTask" => JobKind::PostTask,
        "Yield" => JobKind::Yield,
        _ => return Err(Exception::throw_range(task.ctx(), &format!("no kind of task {kind}"))),
    }))
}

/// A task without a kind is an errand of the browser's, and gets no job.
fn add_job(task: &Object, queue: Queue) -> Result<Option<JobId>> {
    let Some(kind) = kind_of(task)? else { return Ok(None) };
    let api = task.get::<_, Option<String>>("api")?.unwrap_or_default();
    let callback = task.get::<_, Value>("callback")?.into_function();
    let name = callback.map(|it| engine::function_name(&it)).unwrap_or_default();
    let at = task.get::<_, Option<usize>>("at")?.map(PlaceId::new);
    let lane = task.get::<_, Option<u32>>("lane")?.and_then(NonZeroU32::new);
    let host = host::get(task.ctx());
    let mut tracer = host.tracer();
    let job = tracer.add_job(NewJob::new(kind, queue).named(&name).about(&api));
    tracer.job_mut(job).at = at.or(tracer.so_far()[job].at);
    tracer.job_mut(job).lane = lane;
    Ok(Some(job))
}
