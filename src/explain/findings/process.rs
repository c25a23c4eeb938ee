//! The findings of a real process, whose clock is noisy and whose end is often Ctrl-C.

use indexmap::IndexMap;

use super::{FindingKind, Search};
use crate::explain::causes::run_time;
use crate::explain::text::{capitalized, grouped};
use crate::explain::{Narrator, ms};
use crate::tr;
use crate::trace::{
    EndReason, Event, Fact, JobId, JobKind, PlaceId, PlaceKind, Step, StepId, Time, Trace,
};

/// What browsers call a long task.
const BLOCKING: Time = Time::ms(50);
/// An `await` that is younger than this as the process is ended was probably just under way.
const STUCK: Time = Time::ms(1000);

/// One callback that held the thread for long.
struct Block {
    job: JobId,
    took: Time,
    /// The longest stretch in it without an event, or its start.
    step: StepId,
    at: Option<PlaceId>,
}

impl Search<'_> {
    /// The longest for each line. Loading the program blocks nobody.
    pub(super) fn blocked_loop(&mut self) {
        let narrator @ &Narrator { trace, lang } = self.narrator;
        let mut by_line: IndexMap<_, (Block, usize)> = IndexMap::new();
        for block in trace.job_ids().filter_map(|job| block(trace, job)) {
            let (longest, count) = by_line.entry(block.at).or_insert((Block { ..block }, 0));
            *count += 1;
            if block.took > longest.took {
                *longest = block;
            }
        }
        for (Block { job, took, step, at }, count) in by_line.into_values() {
            self.add(FindingKind::BlockedLoop, step, at, || {
                let (job, took) = (capitalized(&narrator.job_phrase(job)), ms(took));
                let is_stretch = matches!(trace[step].event, Event::Blocked(_));
                let stretch = if is_stretch { narrator.stretch_of(step) } else { String::new() };
                let held = tr!(
                    lang,
                    "{job} held the thread for {took}{stretch}.",
                    "{job}占用线程 {took}{stretch}。"
                );
                let times = grouped(count);
                let often = tr!(
                    lang,
                    "That is the longest of {times} times.",
                    "这是 {times} 次阻塞中最长的一次。"
                );
                narrator.join([held, if count > 1 { often } else { String::new() }])
            });
        }
    }

    /// A loop that is ended from outside may have been about to resume them, so only facts are given.
    pub(super) fn long_awaits(&mut self) {
        let narrator @ &Narrator { trace, lang } = self.narrator;
        if !matches!(trace.ending.reason, EndReason::Killed { .. } | EndReason::Exit) {
            return;
        }
        let end = trace.last_step();
        let mut under_way: Vec<_> = trace.waiting_on_clock(end, usize::MAX).head;
        under_way.sort_by_key(|&job| trace[job].created);
        for id in trace.waiting_on_promises(end, usize::MAX).head {
            let job = &trace[id];
            let waited = trace[end].time - trace[job.created].time;
            let (JobKind::Await, Some(promise)) = (job.kind, job.promise) else { continue };
            // The promise of an async function or of `then` only passes on a wait further in.
            let made = trace[promise];
            let is_innermost = made.at.is_some_and(|at| {
                trace[at].kind != PlaceKind::AsyncFunction
                    && !trace.source_at(at).starts_with("then")
            });
            let since = under_way.partition_point(|&other| trace[other].created <= made.created);
            let has_prospect =
                under_way.get(since).is_some_and(|&it| trace[it].created <= job.created);
            if waited < STUCK || !is_innermost || has_prospect {
                continue;
            }
            self.add(FindingKind::StuckAwait, job.created, job.at, || {
                let (waited, promise) = (ms(waited), narrator.promise_phrase(job.promise));
                tr!(
                    lang,
                    "When the process ended, this await had been waiting {waited} for {promise}.",
                    "进程结束时，这个 await 已经等待{promise} {waited}，仍未恢复。"
                )
            });
        }
    }
}

fn block(trace: &Trace, job: JobId) -> Option<Block> {
    let (row, mut took) = (&trace[job], run_time(trace, job));
    if took < BLOCKING || matches!(row.kind, JobKind::Script | JobKind::Internal) {
        return None;
    }
    let (first, last) = (row.started()?, row.ended?);
    let steps = trace.steps.get(first.index()..=last.index())?;
    let (mut longest, mut step) = (0, first);
    for (other, index) in steps.iter().zip(first.index()..) {
        match other.event {
            Event::Blocked(micros) if micros > longest => {
                (longest, step) = (micros, StepId::new(index))
            }
            Event::Fact(fact) => {
                if let Fact::RecorderAtWork { took: ours } = trace[fact] {
                    took = took - ours;
                }
            }
            _ => {}
        }
    }
    let is_in_function = |step: &&Step| {
        step.own_frame()
            .is_some_and(|frame| trace[trace[frame].function].kind != PlaceKind::TopLevel)
    };
    let (before, after) = steps.split_at(step.index() - first.index());
    let nearest = after.iter().chain(before.iter().rev()).find(is_in_function);
    // Under a test runner, or before the loop turns, a job without the user's code is loading it.
    let is_serving = trace.process()?.starts_in_own_code
        && trace.lap(first).is_some()
        && steps.iter().all(|step| step.own_frame().is_none())
        && trace.steps[..first.index()].iter().any(|step| step.own_frame().is_some());
    let is_news = took >= BLOCKING && (nearest.is_some() || is_serving);
    is_news.then(|| Block { job, took, step, at: nearest.and_then(|it| it.at).or(row.at) })
}
