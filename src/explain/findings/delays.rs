//! Jobs that other code kept from their turn.

use super::{FindingKind, Search};
use crate::explain::Narrator;
use crate::explain::causes::{Lateness, lateness, runaway};
use crate::explain::text::{capitalized, grouped};
use crate::tr;
use crate::trace::{JobId, Queue, StepId, Time};

/// Time slicing, done well, keeps a timer waiting for up to this long.
const TOLERABLE_LATENESS: Time = Time::ms(5);

/// So many ticks and microtasks in a row, each caused by another, amount to starvation.
const STARVING_STREAK: usize = 1000;

impl Search<'_> {
    pub(super) fn late_timers(&mut self) {
        let narrator @ &Narrator { trace, .. } = self.narrator;
        for &step in trace.callback_starts() {
            let Some(id) = trace[step].job else { continue };
            let Some(late) = harmful_lateness(narrator, id) else { continue };
            let (kind, at) = match (late.blocker, late.starver) {
                (Some(_), _) => (FindingKind::LateTimer, trace[id].at),
                (_, Some(starver)) => (FindingKind::Starvation, trace[starver].at),
                _ => continue,
            };
            self.add(kind, step, at, || narrator.step(step));
        }
    }

    /// Ticks or microtasks that bred for a long time, though not for ever, while a task stood ready.
    pub(super) fn long_streaks(&mut self) {
        let narrator @ &Narrator { trace, lang } = self.narrator;
        let job_at = |step: &StepId| trace[*step].job;
        let is_micro = |step: &StepId| job_at(step).is_some_and(|job| trace[job].queue.is_micro());
        let streaks = trace.callback_starts().chunk_by(|a, b| is_micro(a) && is_micro(b));
        for streak in streaks.filter(|streak| streak.len() >= STARVING_STREAK) {
            let (Some(&end), Some(last)) = (streak.last(), streak.last().and_then(job_at)) else {
                continue;
            };
            let in_streak = |&job: &JobId| trace[job].left >= Some(streak[0]);
            let lineage =
                std::iter::successors(Some(last), |&job| trace.caused_by(job).filter(in_streak));
            let lineage: Vec<_> = lineage.take(STARVING_STREAK / 2).collect();
            let breeder = lineage.iter().skip(1).find(|&&job| !trace[job].kind.is_hidden());
            let (Some(&breeder), Some(starved)) =
                (breeder, kept_waiting(narrator, streak[streak.len() / 2], end))
            else {
                continue;
            };
            let has_culprit = |late: Lateness| late.blocker.or(late.starver).is_some();
            let is_reported = trace[starved].started().is_none()
                || harmful_lateness(narrator, starved).is_some_and(has_culprit);
            if lineage.len() < STARVING_STREAK / 2 || is_reported {
                continue;
            }
            self.add(FindingKind::Starvation, end, trace[breeder].at, || {
                let (breeder, starved) = (capitalized(&narrator.job_phrase(breeder)), narrator.job_phrase(starved));
                let count = grouped(streak.len());
                tr!(
                    lang,
                    "{breeder} keeps coming back, and starves {starved}: {count} ticks and microtasks run before the loop can move on.",
                    "{breeder}反复执行，{starved}因此迟迟得不到执行（饥饿）：连续执行了 {count} 个 nextTick 和微任务之后，事件循环才得以继续。"
                )
            });
        }
    }

    /// A program that goes on for ever by way of the loop, as a clock does, is in order.
    pub(super) fn endless_code(&mut self) {
        let narrator @ &Narrator { trace, .. } = self.narrator;
        if !trace.ending.is_runaway() {
            return;
        }
        let runaway = runaway(trace);
        let kind = match (runaway.starved, runaway.repeating) {
            (Some(_), _) => FindingKind::Starvation,
            (None, None) if !runaway.is_making_progress => FindingKind::NeverReturns,
            (None, _) => return,
        };
        self.add(kind, trace.last_step(), runaway.at, || narrator.never_stops());
    }
}

fn harmful_lateness(narrator: &Narrator, timer: JobId) -> Option<Lateness> {
    let step = narrator.trace[timer].started()?;
    let is_harmful = |late: &Lateness| late.by.floor_ms() > TOLERABLE_LATENESS;
    // Node's own start-up is nobody's mistake.
    lateness(narrator.trace, timer, step)
        .filter(|late| is_harmful(late) && !late.is_from_output_set_up)
}

/// A task that was registered before `start`, and by `end` was ready or within a millisecond of it.
fn kept_waiting(narrator: &Narrator, start: StepId, end: StepId) -> Option<JobId> {
    let trace = narrator.trace;
    let queues = Queue::of(trace.platform.runtime).iter().filter(|queue| !queue.is_micro());
    let queued = queues.flat_map(|&queue| trace.queued(queue, end, 1).head);
    let is_due =
        |&job: &JobId| trace.due(job).is_some_and(|due| due <= trace[end].time + Time::ms(1));
    let due = trace.waiting_on_clock(end, 1).head.into_iter().filter(is_due);
    due.chain(queued).find(|&job| trace[job].created < start)
}
