//! What each job had to wait for, as far as the trace knows.

use std::iter::successors;

use crate::explain::causes::is_executor;
use crate::trace::{Event, Fact, JobId, JobKind, Queue, Step, StepId, Trace};

/// The events that a page passes, in this order among its scripts.
const MILESTONES: [&str; 4] = ["readystatechange", "DOMContentLoaded", "load", "pageshow"];

/// The job that runs at a step. What the runtime does between jobs goes with the one before.
pub fn owner(trace: &Trace, step: StepId) -> Option<JobId> {
    trace.steps[..=step.index()].iter().rev().find_map(|step| step.job)
}

/// The step itself or, in a fake timer, the last of the job that is advancing the fake clock.
pub fn advancing_step(trace: &Trace, step: StepId) -> Option<StepId> {
    let mut steps = (0..=step.index()).rev().map(StepId::new);
    steps.find(|&step| !is_in_fake_timer(trace, step))
}

pub fn is_in_fake_timer(trace: &Trace, step: StepId) -> bool {
    trace[step].job.is_some_and(|job| trace[job].kind == JobKind::FakeTimer)
}

/// Whether a job takes a turn of the loop, and is not just a part of another job's turn.
pub fn is_task(trace: &Trace, job: JobId) -> bool {
    match trace[job].queue {
        Queue::Direct => !is_rejection_report(trace, job) && arrival_of(trace, job).is_none(),
        Queue::FakeTimers => false,
        queue => !queue.is_micro(),
    }
}

pub fn is_rejection_report(trace: &Trace, job: JobId) -> bool {
    let is_named = |event| api(trace, job).eq_ignore_ascii_case(event);
    trace[job].kind == JobKind::Event
        && (is_named("unhandledRejection") || is_named("rejectionHandled"))
}

/// Whether a job is one of those by which a page loads, which have a fixed order.
pub fn is_loading(trace: &Trace, job: JobId) -> bool {
    let is_milestone =
        || trace[job].queue == Queue::Direct && MILESTONES.contains(&api(trace, job));
    trace[job].kind == JobKind::Script || is_milestone()
}

pub fn api(trace: &Trace, job: JobId) -> &str {
    trace[job].api.map_or("", |api| &trace[api])
}

/// The step at which another job asked for this one.
pub fn registration(trace: &Trace, job: JobId) -> Option<StepId> {
    let created = trace[job].created;
    if is_rejection_report(trace, job) {
        return rejection_before(trace, created).or_else(|| last_of_a_job(trace, created));
    }
    arrival_of(trace, job).or_else(|| in_another_job(trace, created, job))
}

/// The step at which another job did the last that was needed to bring this one about.
pub fn cause(trace: &Trace, job: JobId) -> Option<StepId> {
    let row = &trace[job];
    if row.kind == JobKind::FakeTimer {
        return last_of_a_job(trace, row.started()?).and_then(|step| advancing_step(trace, step));
    }
    let waits_for_code = row.queue.is_micro() || row.kind == JobKind::Message;
    let queued = row.queued.filter(|_| waits_for_code && row.timing.is_none());
    queued
        .and_then(|queued| in_another_job(trace, queued, job))
        .or_else(|| registration(trace, job))
}

/// A job and all that led to it, the nearest first.
pub fn ancestry(trace: &Trace, job: JobId) -> impl Iterator<Item = JobId> {
    successors(Some(job), |&job| {
        trace[cause(trace, job)?].job.filter(|&cause| trace[cause].left < trace[job].left)
    })
}

/// The step at which the promise that a job waited for was settled.
pub fn settling(trace: &Trace, job: JobId) -> Option<StepId> {
    let promise = trace[job].promise.filter(|_| trace[job].kind != JobKind::Adopt)?;
    in_another_job(trace, trace[promise].settled?, job)
}

/// The other inputs of the `Promise.all`, or one of its kin, whose outcome a job has decided.
pub enum OtherInputs {
    /// These had to come too.
    Needed(Vec<JobId>),
    /// Any of these would have decided it, by coming sooner.
    Rivals(Vec<JobId>),
}

pub fn other_inputs(trace: &Trace, job: JobId) -> Option<OtherInputs> {
    let row = &trace[job];
    if row.kind != JobKind::Combinator {
        return None;
    }
    let is_sibling = |&other: &JobId| {
        (trace[other].kind, trace[other].at, trace[other].api) == (row.kind, row.at, row.api)
    };
    let earlier = (0..job.index()).rev().map(JobId::new).take_while(is_sibling);
    let later = (job.index() + 1..trace.jobs.len()).map(JobId::new).take_while(is_sibling);
    let others = earlier.chain(later);
    let may_decide_alone = |&input: &JobId| {
        let promise = trace[input].promise.map(|it| trace[it]).filter(|it| it.settled.is_some());
        match (api(trace, job).trim_start_matches("Promise."), promise) {
            ("allSettled", _) => false,
            ("all", Some(promise)) => promise.rejected,
            ("any", Some(promise)) => !promise.rejected,
            _ => true,
        }
    };
    Some(if may_decide_alone(&job) {
        OtherInputs::Rivals(others.filter(may_decide_alone).collect())
    } else {
        let has_run = |&other: &JobId| trace[other].left.is_some_and(|it| Some(it) < row.left);
        OtherInputs::Needed(others.filter(has_run).collect())
    })
}

/// For a job that waits for a `new Promise`, the executor's jobs that were still to come when that
/// settled. The trace has only the first call of `resolve` or `reject`, and any might have made it.
pub fn other_settlers(trace: &Trace, job: JobId) -> Vec<JobId> {
    const STEPS_SEARCHED: usize = 256;
    let (Some(promise), Some(settled)) = (trace[job].promise, settling(trace, job)) else {
        return Vec::new();
    };
    let created = trace[promise].created;
    let steps = &trace.steps[created.index()..];
    let calls_executor = |step: &Step| {
        step.event == Event::Call
            && step.frame.is_some_and(|it| is_executor(trace, trace[it].function))
    };
    let call = steps.iter().take(2).position(calls_executor);
    let Some(call) = call.filter(|_| trace[settled].job != trace[created].job) else {
        return Vec::new();
    };
    let depth = |step: &Step| step.frame.map(|frame| trace[frame].depth);
    let inside = steps[call..].iter().take_while(|it| depth(it) >= depth(&steps[call]));
    let started = inside.take(STEPS_SEARCHED).filter_map(|step| match step.event {
        Event::Wait(job) | Event::Enqueue(job) => Some(job),
        _ => None,
    });
    started.filter(|&job| trace[job].started().is_none_or(|start| start > settled)).collect()
}

fn in_another_job(trace: &Trace, step: StepId, job: JobId) -> Option<StepId> {
    trace[step].job.is_some_and(|other| other != job).then_some(step)
}

fn last_of_a_job(trace: &Trace, before: StepId) -> Option<StepId> {
    trace.steps[..before.index()].iter().rposition(|step| step.job.is_some()).map(StepId::new)
}

/// Where the promise was rejected that Node has just found to be unhandled.
pub fn rejection_before(trace: &Trace, step: StepId) -> Option<StepId> {
    let between_jobs = trace.steps[..step.index()].iter().rev().take_while(|it| it.job.is_none());
    let mut facts = between_jobs.filter_map(|step| match step.event {
        Event::Fact(fact) => Some(&trace[fact]),
        _ => None,
    });
    facts.find_map(|fact| match fact {
        Fact::Unhandled { promise, .. } => trace[*promise].settled,
        _ => None,
    })
}

/// An `async` script runs within the task in which it arrives.
fn arrival_of(trace: &Trace, script: JobId) -> Option<StepId> {
    let start = trace[script].started().filter(|_| trace[script].kind == JobKind::Script)?;
    let before = StepId::new(start.index().checked_sub(1)?);
    api(trace, trace[before].job?).starts_with("<script async>").then_some(before)
}
