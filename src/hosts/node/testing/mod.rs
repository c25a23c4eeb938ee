//! Test files: node:test, jest and vitest on one runner, with fake timers.
//!
//! The runner is JavaScript. `runner/` runs tests, `styles/` has each tool's ways and its surface,
//! and `expect/`, `mocks/` and `timers/` are what tests call. This file tells the trace of it all.

use rquickjs::function::{Func, Opt};
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::errors::top_of_stack;
use super::modules;
use crate::engine;
use crate::hosts::stand_ins;
use crate::runtime::host;
use crate::runtime::library::{self, Lazy};
use crate::runtime::tracer::NewJob;
use crate::trace::{
    EndReason, Fact, FakeClockChange, FakeTimer, JobId, JobKind, PlaceId, Queue, TestEvent,
    TestStyle, Time,
};

const JEST: &str = "hosts/node/testing/styles/jest.js";
const VITEST: &str = "hosts/node/testing/styles/vitest.js";
const MOCHA: &str = "hosts/node/testing/styles/mocha.js";

/// These need not be installed, and one that is installed is not used.
pub const PACKAGES: &[Lazy] = &[Lazy::whole("@jest/globals", JEST), Lazy::whole("vitest", VITEST)];

macro_rules! exports_of {
    ($file:expr, $($name:ident)*) => { &[$(Lazy::named(stringify!($name), $file)),*] };
}

const JEST_GLOBALS: &[Lazy] = exports_of!(JEST,
    afterAll afterEach beforeAll beforeEach describe expect it test
    fdescribe fit jest xdescribe xit xtest);
const VITEST_GLOBALS: &[Lazy] = exports_of!(VITEST,
    afterAll afterEach beforeAll beforeEach describe expect it test
    onTestFailed onTestFinished suite vi vitest);
const MOCHA_GLOBALS: &[Lazy] = exports_of!(MOCHA, after before context specify);

/// Gives a test file its globals.
pub fn install(ctx: &Ctx) -> Result<()> {
    let host = host::get(ctx);
    let Some(style) = host.platform.tests else { return Ok(()) };
    let mut comments = host.snippet.text.split("-environment ").skip(1);
    if comments.any(|rest| rest.starts_with("jsdom") || rest.starts_with("happy-dom")) {
        return Err(host::unsupported(ctx, "a DOM in a test file"));
    }
    match style {
        TestStyle::Jest => {
            library::define_lazily(&ctx.globals(), JEST_GLOBALS.iter().chain(MOCHA_GLOBALS))
        }
        TestStyle::Vitest => library::define_lazily(&ctx.globals(), VITEST_GLOBALS),
    }
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    binding.set("isVitest", host::get(ctx).platform.tests == Some(TestStyle::Vitest))?;
    binding.set("firstInvention", Func::from(stand_ins::first_invention))?;
    binding.set("queueStep", Func::from(queue_step))?;
    binding.set("hasCompany", Func::from(engine::microtasks::any_queued))?;
    binding.set("pendingFile", Func::from(|ctx: Ctx<'js>| modules::pending_main(&ctx)))?;
    binding.set("endProcess", Func::from(end_process))?;
    binding.set("report", Func::from(report))?;
    binding.set("reportTimeout", Func::from(report_timeout))?;
    binding.set("reportError", Func::from(report_error))?;
    binding.set("queueFake", Func::from(queue_fake))?;
    binding.set("cancelFake", Func::from(cancel_fake))?;
    binding.set("runFake", Func::from(run_fake))?;
    binding.set("reportClock", Func::from(report_clock))?;
    binding.set("reportAdvance", Func::from(report_advance))?;
    Ok(binding)
}

fn queue_step<'js>(ctx: Ctx<'js>, step: Function<'js>, place: Option<usize>) {
    let host = host::get(&ctx);
    let job = host.tracer().add_job(NewJob::new(JobKind::TestRunner, Queue::Microtask));
    let mut tracer = host.tracer();
    let row = tracer.job_mut(job);
    (row.at, row.name) = (place.map(PlaceId::new), None);
    drop(tracer);
    engine::microtasks::enqueue(&step, job.index() as u32);
}

fn end_process(ctx: Ctx, exit_code: i32) -> Result<()> {
    Err(host::get(&ctx).end(&ctx, EndReason::TestsOver, exit_code))
}

fn report(ctx: Ctx, event: String, name: String, place: Option<usize>) {
    let event = match event.as_str() {
        "started" => TestEvent::Started,
        "passed" => TestEvent::Passed,
        "failed" => TestEvent::Failed,
        _ => TestEvent::Skipped,
    };
    host::get(&ctx).tracer().fact_at(Fact::Test { name, event }, place.map(PlaceId::new));
}

fn report_timeout(ctx: Ctx, name: String, ms: f64, place: Option<usize>) {
    let event = TestEvent::TimedOut { after: Time::from_ms_f64(ms) };
    host::get(&ctx).tracer().fact_at(Fact::Test { name, event }, place.map(PlaceId::new));
}

fn report_error<'js>(
    ctx: Ctx<'js>,
    name: String,
    message: Value<'js>,
    stack: Value<'js>,
    is_stray: bool,
    place: Option<usize>,
) -> Result<()> {
    let (message, stack) =
        (engine::inspect::to_string(&message)?, engine::inspect::to_string(&stack)?);
    let event =
        if is_stray { TestEvent::StrayError { message } } else { TestEvent::Error { message } };
    let host = host::get(&ctx);
    let mut tracer = host.tracer();
    let at = top_of_stack(tracer.so_far(), &stack).or(place.map(PlaceId::new));
    tracer.fact_at(Fact::Test { name, event }, at);
    Ok(())
}

fn queue_fake(
    ctx: Ctx,
    api: String,
    callback: Function,
    due: f64,
    earlier: Opt<Option<usize>>,
) -> usize {
    let (host, name) = (host::get(&ctx), engine::function_name(&callback));
    let mut tracer = host.tracer();
    let job = match earlier.0.flatten() {
        Some(earlier) => tracer.repeat_job(JobId::new(earlier)),
        None => tracer
            .add_job(NewJob::new(JobKind::FakeTimer, Queue::FakeTimers).about(&api).named(&name)),
    };
    tracer.job_mut(job).unref = true;
    tracer.fake_timers().push(FakeTimer { job, due: fake_time(due), ran_at: None });
    tracer.enqueue(job);
    job.index()
}

fn cancel_fake(ctx: Ctx, job: usize) {
    host::get(&ctx).tracer().cancel(JobId::new(job));
}

fn run_fake(ctx: Ctx, job: usize, now: f64, work: Function) -> Result<()> {
    let (host, job) = (host::get(&ctx), JobId::new(job));
    let mut tracer = host.tracer();
    let timers = tracer.fake_timers();
    if let Ok(index) = timers.binary_search_by_key(&job, |timer| timer.job) {
        timers[index].ran_at = Some(fake_time(now));
    }
    drop(tracer);
    host.run_job(&ctx, job, || work.call::<_, Value>(()).map(drop))
}

fn report_clock(ctx: Ctx, change: String, now: f64) {
    let change =
        if change == "installed" { FakeClockChange::Installed } else { FakeClockChange::Removed };
    clock_changed(&ctx, change, now);
}

fn report_advance(ctx: Ctx, api: String, from: f64, now: f64, ran: u32) {
    clock_changed(&ctx, FakeClockChange::Advanced { api, from: fake_time(from), ran }, now);
}

fn clock_changed(ctx: &Ctx, change: FakeClockChange, now: f64) {
    let host = host::get(ctx);
    let at = host.tracer().position();
    host.tracer().fact_at(Fact::FakeClock { now: fake_time(now), change }, at);
}

/// A test may set its clock back past the start.
fn fake_time(ms: f64) -> Time {
    Time::from_ms_f64(ms.max(0.0))
}
