//! A timer that alone keeps Node alive, and changes nothing when it fires.

use std::ops::Range;

use super::{Beat, FindingKind, Review};
use crate::explain::flow::{AccessId, Cell, Flow, Key};
use crate::explain::text::duration;
use crate::tr;
use crate::trace::audit::{Datum, Operation};
use crate::trace::{
    EndReason, EntryId, Event, JobId, JobKind, Phase, PlaceKind, Queue, StepId, Time, Trace,
};

/// Someone who waits for a command to end notices about this much.
const NOTICEABLE: Time = Time::ms(250);

/// A task with the ticks and microtasks that follow it.
struct Turn {
    task: JobId,
    steps: Range<StepId>,
}

impl Review<'_> {
    pub(super) fn lingering_timers(&mut self) -> Option<()> {
        let (flow, lang, trace) = (self.flow, self.lang, self.flow.trace);
        let is_endless = trace.ending.is_runaway();
        if trace.platform.runtime.is_browser()
            || !is_endless && !matches!(trace.ending.reason, EndReason::Drained | EndReason::Exit)
        {
            return None;
        }
        let mut turns = turns(trace);
        let mut idle: Vec<Turn> = Vec::new();
        let last_work = loop {
            let turn = turns.pop()?;
            let is_timer = matches!(trace[turn.task].kind, JobKind::Timeout | JobKind::Interval);
            let next_use = idle.first().map_or(turn.steps.end, |last| last.steps.end);
            if is_timer && !trace[turn.task].unref && is_idle(flow, &turn, next_use, is_endless) {
                idle.push(turn);
            } else if !(is_timer && trace[turn.task].unref
                || trace[turn.steps.start].phase == Phase::Exit)
            {
                break turn;
            }
        };
        let done = StepId::new(last_work.steps.end.index() - 1);
        let done = trace[trace[done].job.unwrap_or(last_work.task)].ended.unwrap_or(done);
        for Turn { task, steps } in idle {
            let waited = trace[steps.start].time - trace[done].time;

            let is_users = trace[task].at.is_some_and(|at| trace[at].kind == PlaceKind::Call);
            if self.seen.contains(&(FindingKind::LingeringTimer, trace[task].at))
                || waited < NOTICEABLE
                || !is_users
                || trace.open_handles(steps.start, 0).total > 0
            {
                continue;
            }
            let first = std::iter::successors(Some(task), |&it| trace.registered_by(it))
                .find(|&it| trace[it].created <= done);
            let waited = duration(waited);
            let message = if is_endless {
                tr!(
                    lang,
                    "The program's work is done, but this timer keeps Node from ever exiting. It changes nothing when it fires.",
                    "程序的工作已经做完，这个定时器却让 Node 永远不能退出，而它触发时什么也没有改变。"
                )
            } else {
                tr!(
                    lang,
                    "The program's work is done, but this timer keeps Node alive for another {waited}. Nothing depends on what it then does.",
                    "程序的工作已经做完，这个定时器却让 Node 又多等了 {waited}，而它触发后做的事已经无关紧要。"
                )
            };
            let beat = |step, at, text| Beat { step, at, focus: String::new(), text };
            let story = vec![
                beat(
                    trace[first.unwrap_or(task)].created,
                    trace[task].at,
                    tr!(lang, "the timer is set", "设置定时器"),
                ),
                beat(
                    done,
                    None,
                    tr!(lang, "the last code that matters ends", "最后一段有用的代码执行完毕"),
                ),
                beat(
                    steps.start,
                    None,
                    tr!(
                        lang,
                        "{waited} later the timer fires, to no effect",
                        "{waited} 之后定时器触发，没有任何效果"
                    ),
                ),
            ];
            self.add(FindingKind::LingeringTimer, trace[task].at, message, story);
        }
        Some(())
    }
}

fn turns(trace: &Trace) -> Vec<Turn> {
    let starts = trace.task_starts();
    let ends = starts.iter().copied().skip(1).chain([trace.last_step()]);
    let turn = |(&start, end): (&StepId, StepId)| {
        Some(Turn { task: trace[start].job?, steps: start..end })
    };
    starts.iter().zip(ends).filter_map(turn).collect()
}

/// What it leaves behind counts only if something looks at that from `next_use` on.
fn is_idle(flow: &Flow, turn: &Turn, next_use: StepId, is_endless: bool) -> bool {
    let trace = flow.trace;
    let steps = &trace.steps[turn.steps.start.index()..turn.steps.end.index()];
    let acts = steps.iter().filter(|step| step.phase != Phase::Exit).any(|step| match step.event {
        Event::Output(_) | Event::Cancel(_) | Event::Blocked(_) => true,
        Event::Wait(job) | Event::Enqueue(job) => {
            !trace[job].queue.is_micro() && trace[job].queue != Queue::Timers
        }
        _ => false,
    });
    let entry_at = |step| flow.audit.entries.partition_point(|entry| entry.when.step < step);
    let mut entries = (entry_at(turn.steps.start)..entry_at(turn.steps.end)).map(EntryId::new);
    // An empty callback is there only to keep Node alive.
    let is_empty = trace.callback_of(turn.task).is_some() && entries.len() <= 1;
    let leaves_mark = |entry: EntryId| {
        let is_check = flow.invocation(entry).is_some()
            && ["assert", "expect", "process."]
                .iter()
                .any(|it| flow.site(entry).text.starts_with(it));
        let is_binding = matches!(flow.site(entry).operation, Operation::Bind(..));
        let mut writes = flow.writes_at(entry).filter(|_| !is_binding);
        is_check
            || flow.builtin(entry).is_some_and(|name| name.ends_with("Sync"))
            || writes.any(|it| {
                is_endless && changes(flow, it)
                    || is_seen(flow, it, EntryId::new(entry_at(next_use)))
            })
    };
    !acts && !is_empty && !entries.any(leaves_mark) && settles_only_deadline(trace, turn)
}

fn changes(flow: &Flow, write: AccessId) -> bool {
    flow[write].value.is_none()
        || flow[write].previous.is_some_and(|it| flow[it].value != flow[write].value)
}

fn is_seen(flow: &Flow, write: AccessId, from: EntryId) -> bool {
    let cell = flow[write].cell;
    let is_read = flow.reads(cell).last().is_some_and(|&it| flow[it].entry >= from);
    let Cell::Member(object, key) = &flow[cell] else { return is_read };
    let is_exit_code = *key == Key::Property(Datum::text("exitCode"));
    is_read || is_exit_code || flow.entries_from(from.index()).any(|it| flow.value(it) == object)
}

/// A timer that settles a promise is someone's work, unless that promise is the deadline of a race
/// that has been won.
fn settles_only_deadline(trace: &Trace, turn: &Turn) -> bool {
    let pending = |step: StepId| trace.pending_promises(step, 0).total;
    if pending(StepId::new(turn.steps.end.index() - 1)) >= pending(turn.steps.start) {
        return true;
    }
    let is_race = |job: &JobId| {
        trace[*job].kind == JobKind::Combinator
            && trace[*job].api.is_some_and(|api| &trace[api] == "Promise.race")
    };
    let jobs =
        (turn.steps.start.index()..turn.steps.end.index()).filter_map(|step| trace.steps[step].job);
    let Some(loser) = jobs.into_iter().find(is_race) else { return false };
    // The inputs of one race are registered one after the other.
    let earlier = (0..loser.index())
        .rev()
        .map(JobId::new)
        .take_while(|it| is_race(it) && trace[*it].at == trace[loser].at);
    let later = (loser.index() + 1..trace.jobs.len())
        .map(JobId::new)
        .take_while(|it| is_race(it) && trace[*it].at == trace[loser].at);
    let winner = earlier
        .chain(later)
        .filter(|&it| trace[it].started().is_some())
        .min_by_key(|&it| trace[it].started());
    let promise = |job: JobId| Some(trace[trace[job].promise?]);
    let Some((winner, won, lost)) = winner.and_then(|it| Some((it, promise(it)?, promise(loser)?)))
    else {
        return false;
    };
    // Where the deadline has won, the loser is the work, and its timer stands for real I/O.
    trace[winner].started() < trace[loser].started()
        && !won.rejected
        && (lost.rejected || winner < loser && won.at != lost.at)
}
