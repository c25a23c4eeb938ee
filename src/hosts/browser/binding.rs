//! `host:browser`: the loop as the library sees it. Its types are in `hosts/browser/binding.d.ts`.

use std::ops::Range;

use rquickjs::function::Func;
use rquickjs::{Ctx, Exception, Function, Module, Object, Promise, Result, TypedArray, Value};
use url::Url;

use super::frames::CHANCE;
use super::loading::Progress;
use super::modules::{self, Modules};
use super::tasks::{Priority, TaskId, Work};
use super::{Browser, Hooks, globals, network};
use crate::engine::{self, CallObserver};
use crate::instrument::Goal;
use crate::runtime::sources::Source;
use crate::runtime::tracer::NewJob;
use crate::runtime::{host, microtasks};
use crate::syntax;
use crate::trace::{ChoiceKind, FileId, JobId, JobKind, PlaceId, Queue, Time};

pub fn make<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let (binding, host) = (Object::new(ctx.clone())?, host::get(ctx));
    binding.set("pageAddress", network::address_of(&host.snippet.name).as_str())?;
    binding.set("netMs", host.options.model.net_time().as_ms_f64())?;
    binding.set("windowHandlers", globals::handlers())?;
    binding.set("hook", Func::from(hook))?;
    binding.set("here", Func::from(here))?;
    binding.set("post", Func::from(post))?;
    binding.set("cancel", Func::from(|ctx: Ctx, id| Browser::of(&ctx).cancel_task(id)))?;
    binding.set("reprioritize", Func::from(reprioritize))?;
    binding.set("runAs", Func::from(run_as))?;
    binding.set("queueObservers", Func::from(queue_observers))?;
    binding.set("isInputPending", Func::from(is_input_pending))?;
    binding.set("block", Func::from(block))?;
    binding.set("isParserPaused", Func::from(is_parser_paused))?;
    binding.set("observeFrames", Func::from(observe_frames))?;
    binding.set("requestFrame", Func::from(|ctx: Ctx| Browser::of(&ctx).want_frame()))?;
    binding.set("bookFrame", Func::from(book_frame))?;
    binding.set("milestone", Func::from(milestone))?;
    binding.set("isLoneScriptRunning", Func::from(is_lone_script_running))?;
    binding.set("reach", Func::from(|ctx: Ctx, it: String| Browser::of(&ctx).reach(&it)))?;
    binding.set("read", Func::from(read))?;
    binding.set("inlineScripts", Func::from(inline_scripts))?;
    binding.set("probeHandler", Func::from(probe_handler))?;
    binding.set("runScript", Func::from(run_script))?;
    binding.set("runModule", Func::from(run_module))?;
    binding.set("resolveModule", Func::from(resolve_module))?;
    binding.set("importModule", Func::from(import_module))?;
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

fn block(ctx: Ctx, ms: f64) {
    host::get(&ctx).tracer().clock.block(Time::from_ms_f64(ms));
}

fn is_parser_paused(ctx: Ctx) -> bool {
    host::get(&ctx).tracer().choose(ChoiceKind::ParserPause, None, CHANCE)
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

fn milestone(ctx: Ctx) -> Option<String> {
    host::state::<Progress>(&ctx).borrow().milestone.clone()
}

fn is_lone_script_running(ctx: Ctx) -> bool {
    host::state::<Progress>(&ctx).borrow().is_in_lone_script
}

fn read<'js>(ctx: Ctx<'js>, address: String) -> Result<Option<TypedArray<'js, u8>>> {
    let name = Url::parse(&address).ok().map(|url| network::name_of(&url));
    let bytes = name.and_then(|name| network::read(&ctx, &name));
    bytes.map(|bytes| TypedArray::new_copy(ctx, bytes)).transpose()
}

fn inline_scripts<'js>(ctx: Ctx<'js>) -> Result<Vec<Object<'js>>> {
    let page = host::get(&ctx).snippet.text.clone();
    let describe = |Range { start, end }| {
        let script = Object::new(ctx.clone())?;
        script.set("text", &page[start..end])?;
        script.set("range", vec![start, end])?;
        Ok(script)
    };
    syntax::html_scripts(&page).into_iter().map(|script| describe(script.body)).collect()
}

/// The code of an attribute such as `onclick` with probes, if it stands in the snippet as it is.
/// Of several that read alike, it is the `nth`.
fn probe_handler(ctx: Ctx, name: String, code: String, nth: usize) -> Option<String> {
    let page = &host::get(&ctx).snippet;
    let is_its_value = |&start: &usize| {
        let before = page.text[..start].trim_end_matches(['"', '\'']);
        before.strip_suffix('=').is_some_and(|it| it.ends_with(&name))
    };
    let starts = page.text.match_indices(&code).map(|(start, _)| start);
    let start = starts.filter(is_its_value).take(nth + 1).last()?;
    let whole = Source::new(&page.name, page.text.clone(), Some(FileId::FIRST), Goal::CommonJs);
    Some(Source { range: start..start + code.len(), ..whole }.probed_as_function(&ctx, &name))
}

fn run_script(ctx: Ctx, script: Object) -> Result<()> {
    Browser::of(&ctx).run_script(source_of(&script, Goal::Script)?)
}

fn run_module(ctx: Ctx, script: Object) -> Result<()> {
    Browser::of(&ctx).run_module(source_of(&script, Goal::Module)?)
}

/// Resolves the specifier of the `import()` that has the number `probe`.
fn resolve_module(ctx: Ctx, probe: u32, specifier: String) -> Result<String> {
    let host = host::get(&ctx);
    let importer = {
        let mut tracer = host.tracer();
        tracer.call_site(probe);
        let file = tracer.position().map_or(FileId::FIRST, |place| tracer.so_far()[place].file);
        tracer.so_far()[file].name.clone()
    };
    let name =
        rquickjs::loader::Resolver::resolve(&mut Modules, &ctx, &importer, &specifier, None)?;
    Ok(network::address_of(&name).into())
}

fn import_module<'js>(ctx: Ctx<'js>, address: String) -> Result<Promise<'js>> {
    Module::import(&ctx, address)
}

fn source_of(script: &Object, goal: Goal) -> Result<Source> {
    let (ctx, text) = (script.ctx(), script.get::<_, String>("text")?);
    let page = &host::get(ctx).snippet;
    if let Some(&[start, end]) = script.get::<_, Option<Vec<usize>>>("range")?.as_deref() {
        let whole = Source::new(&page.name, page.text.clone(), Some(FileId::FIRST), goal);
        return Ok(Source { range: start..end, ..whole });
    }
    Ok(match script.get::<_, Option<String>>("address")?.and_then(|it| Url::parse(&it).ok()) {
        Some(url) => modules::source_of(ctx, &network::name_of(&url), text.as_bytes(), goal)?,
        None => Source::new(&page.name, text.into(), None, goal),
    })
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
    let host = host::get(task.ctx());
    let mut tracer = host.tracer();
    let job = tracer.add_job(NewJob::new(kind, queue).named(&name).about(&api));
    tracer.job_mut(job).at = at.or(tracer.so_far()[job].at);
    Ok(Some(job))
}
