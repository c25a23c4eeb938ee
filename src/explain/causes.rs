//! Conclusions that more than one explanation draws from a trace. None has words of its own.

use std::iter::successors;

use crate::trace::{
    Event, Fact, JobId, JobKind, ModuleKind, PlaceId, Queue, StepId, Time, Timing, Trace,
};

/// Less than this is the ordinary cost of running code, and is not worth a word.
const NOTICEABLE: Time = Time::ms(3);

/// How many of the last callbacks are searched for one that repeats.
const RECENT: usize = 256;

/// A timer that could not run when it was due.
#[derive(Clone, Copy, Debug)]
pub struct Lateness {
    pub by: Time,
    /// The callback that held the thread for most of that time, if one did.
    pub blocker: Option<JobId>,
    /// Where its code stood meanwhile.
    pub held_at: Option<PlaceId>,
    /// Failing that, one of the ticks or microtasks that did so between them.
    pub starver: Option<JobId>,
    /// Most of the time went on Node's own preparing for the first write, not on anyone's code.
    pub is_from_output_set_up: bool,
    /// For most of the time no callback ran at all.
    pub is_from_idling: bool,
    /// That set-up, or the blocker, accounts for only a part of the wait.
    pub has_other_causes: bool,
    /// Most of the wait is our estimate of how long code takes.
    pub is_estimate: bool,
}

/// What a program was doing when a limit stopped it.
#[derive(Clone, Copy, Debug)]
pub struct Runaway {
    pub at: Option<PlaceId>,
    /// The latest of the jobs that keep coming; `None` if one piece of code never returned.
    pub repeating: Option<JobId>,
    /// The loop no longer gets from one task to the next.
    pub loop_is_stuck: bool,
    /// A job that can never have its turn.
    pub starved: Option<JobId>,
    /// It was getting through callbacks, none of which had brought about its own like.
    pub is_making_progress: bool,
}

/// Whether a promise job had no need to wait: its promise had settled before it was registered.
pub fn was_ready(trace: &Trace, job: JobId) -> bool {
    let job = &trace[job];
    let Some(queued) = job.queued else { return false };
    match job.promise {
        // Without statements between them, the steps of a real wait can stand side by side.
        _ if !job.waited() && trace.process().is_none() => true,
        Some(promise) => trace[promise].settled.is_some_and(|settled| settled <= job.created),
        None => job.kind == JobKind::Await && queued.index() == job.created.index() + 1,
    }
}

/// Whether a function is the one that `new Promise` is given.
pub fn is_executor(trace: &Trace, function: PlaceId) -> bool {
    is_argument_of(trace, function, "new Promise")
}

/// Whether a function is written as the first argument of a call whose callee ends so.
pub fn is_argument_of(trace: &Trace, function: PlaceId, callee: &str) -> bool {
    let place = &trace[function];
    let before = trace[place.file].text.get(..place.span.start as usize).unwrap_or("");
    let Some(call) = before.trim_end().strip_suffix('(').map(str::trim_end) else { return false };
    // In TypeScript, the arguments of a type may stand between.
    let typed = call.rsplit('\n').next().and_then(|line| line.rsplit_once(callee));
    call.ends_with(callee) || call.ends_with('>') && typed.is_some_and(|it| it.1.starts_with('<'))
}

/// Standard input and a `FileReader` have jobs of the network's kind too.
pub fn is_on_network(trace: &Trace, job: JobId) -> bool {
    let is_local = |api| ["stdin", "FileReader"].iter().any(|it| str::starts_with(&trace[api], it));
    trace[job].kind == JobKind::Network && !trace[job].api.is_some_and(is_local)
}

/// How late a timer is at a step.
pub fn lateness(trace: &Trace, timer: JobId, step: StepId) -> Option<Lateness> {
    let Timing::Timer { due, .. } = trace.timing(timer)? else { return None };
    let by = trace[step].time - due;
    if by < NOTICEABLE {
        return None;
    }
    // Whatever took up most of the wait was running in the middle of it.
    let middle = due + Time(by.0 / 2);
    let then = trace.first_step_at(middle);
    let running = trace[then].job.filter(|&job| job != timer);
    let blocker = running.filter(|&job| run_time(trace, job) * 2 >= by);
    let starver = running.filter(|&job| {
        blocker.is_none() && trace[job].queue.is_micro() && drain_time(trace, then, due) * 2 >= by
    });
    let gap = trace[then].time - trace.steps[then.index().saturating_sub(1)].time.max(due);
    let set_up = output_set_up(trace)
        .filter(|&(end, took)| (end - took..=end).contains(&middle) && took * 2 >= by);
    let held = blocker.and_then(|job| Some((trace[trace[job].ended?].time, run_time(trace, job))));
    let accounted = set_up.or(held).map_or(by, |(end, took)| took.min(end - due));
    let waited = trace.first_step_at(due)..step;
    Some(Lateness {
        by,
        blocker,
        held_at: trace[then].at,
        starver,
        is_from_output_set_up: set_up.is_some(),
        is_from_idling: blocker.is_none() && gap * 2 >= by,
        has_other_causes: accounted * 10 < by * 8,
        is_estimate: estimated_work(trace, waited) * 2 >= by,
    })
}

/// How long the ticks and microtasks around a step ran with no task between them, from `since` on.
fn drain_time(trace: &Trace, step: StepId, since: Time) -> Time {
    let starts = trace.task_starts();
    let (earlier, later) = starts.split_at(starts.partition_point(|&start| start <= step));
    let begun = earlier.last().and_then(|&start| trace[trace[start].job?].ended);
    let over = later.first().copied().unwrap_or(trace.last_step());
    trace[over].time - begun.map_or(since, |begun| trace[begun].time.max(since))
}

/// When Node had set up its output, and how long that took. It comes just before the first write.
fn output_set_up(trace: &Trace) -> Option<(Time, Time)> {
    let before = trace.steps[..trace.output.first()?.step.index()].iter().rev();
    before.take(4).find_map(|step| match step.event {
        Event::Fact(fact) => match trace[fact] {
            Fact::OutputSetUp { took } => Some((step.time, took)),
            _ => None,
        },
        _ => None,
    })
}

/// Whether a job's own code runs as a microtask.
pub fn runs_as_microtask(trace: &Trace, job: JobId) -> bool {
    let is_module = trace.platform.module == ModuleKind::Esm;
    trace[job].queue == Queue::Microtask || (is_module && trace[job].kind == JobKind::Script)
}

/// The time in these steps that is only an estimate of how long code takes to run.
pub fn estimated_work(trace: &Trace, steps: std::ops::Range<StepId>) -> Time {
    let holds = &trace.holds[trace.holds.partition_point(|hold| hold.step < steps.start)..];
    let holds = holds.iter().take_while(|hold| hold.step < steps.end).filter(|it| it.is_estimate);
    holds.fold(Time::ZERO, |all, hold| match trace[hold.step].event {
        Event::Blocked(micros) => all + Time::micros(micros.into()),
        _ => all,
    })
}

/// How long a job held the thread.
pub fn run_time(trace: &Trace, job: JobId) -> Time {
    let Some(started) = trace[job].started() else { return Time::ZERO };
    trace[trace[job].ended.unwrap_or(trace.last_step())].time - trace[started].time
}

pub fn runaway(trace: &Trace) -> Runaway {
    let starts = trace.callback_starts();
    let recent: Vec<JobId> =
        starts.iter().rev().take(RECENT).filter_map(|&step| trace[step].job).collect();
    let is_turning = is_like_the_rest(trace, &recent);
    let repeating = repeating(trace, &recent).filter(|_| is_turning);
    let is_making_progress = is_turning && repeating.is_none() && recent.len() == RECENT;
    let end = trace.last_step();
    let loop_is_stuck =
        repeating.is_none() || recent.iter().all(|&job| trace[job].queue.is_micro());
    let since = recent.last().and_then(|&job| trace[job].started()).filter(|_| repeating.is_some());
    let passed_over = |queue: Queue| {
        let oldest = trace.queued(queue, end, 1).head.first().copied();
        let is_old = |&job: &JobId| since.is_none_or(|since| trace[job].queued < Some(since));
        oldest.filter(|job| is_old(job) || (loop_is_stuck && !queue.is_micro()))
    };
    let queued = Queue::of(trace.platform.runtime).iter().find_map(|&queue| passed_over(queue));

    let waiting = || trace.waiting_on_clock(end, 1).head.first().copied().filter(|_| loop_is_stuck);
    let at = repeating.and_then(|job| trace[job].at).or(trace.ending.at);
    let starved = queued.or_else(waiting).filter(|_| !is_making_progress);
    Runaway { at, repeating, loop_is_stuck, starved, is_making_progress }
}

/// Takes the last callbacks, the newest first, and tells whether that one has been no slower.
fn is_like_the_rest(trace: &Trace, recent: &[JobId]) -> bool {
    let Some((&last, earlier)) = recent.split_first() else { return false };
    let longest = earlier.iter().map(|&job| run_time(trace, job)).max();
    longest.is_some_and(|longest| run_time(trace, last) <= (longest + NOTICEABLE) * 4)
}

/// Whether an earlier run of the same callback led to this one's being registered.
fn comes_back(trace: &Trace, job: JobId) -> bool {
    let elders = successors(trace.registered_by(job), |&elder| trace.registered_by(elder));
    elders
        .take(RECENT)
        .any(|elder| trace[elder].at == trace[job].at && trace[elder].kind == trace[job].kind)
}

fn repeating(trace: &Trace, recent: &[JobId]) -> Option<JobId> {
    const OFTEN: usize = 8;
    let rounds = |job: JobId| {
        let same = |other: &&JobId| trace[**other].at == trace[job].at;
        recent.iter().filter(same).count()
    };
    let frequent = recent
        .iter()
        .copied()
        .take(RECENT / OFTEN)
        .filter(|&job| rounds(job) >= OFTEN && comes_back(trace, job));
    // Best is a task that runs the user's own code.
    frequent.min_by_key(|&job| {
        let is_micro = trace[job].queue.is_micro();
        (trace[job].unref, trace[job].kind.is_hidden(), trace.callback_of(job).is_none(), is_micro)
    })
}
