//! How long a stall it takes to change an order that the clock decides.

use super::fork::Fork;
use crate::trace::{JobId, Queue, Time, Timing, Trace};

/// Whatever waits for a frame may have to wait for the next one.
const FRAME: Time = Time::ms(17);

/// Real work may take this many times as long as our estimate, or as many times less.
const ESTIMATE_RANGE: u64 = 3;

/// From the latest that the first line may come, if nothing stalls, to the soonest that the second
/// may. In whole milliseconds, as timers count.
pub fn margin(trace: &Trace, fork: &Fork) -> Time {
    let waits_for_frame =
        |&job: &JobId| matches!(trace[job].queue, Queue::AnimationFrame | Queue::Idle);
    let frames = fork.tasks(trace, 0).filter(waits_for_frame).count() as u64;
    let leeway = fork.tasks(trace, 0).fold(Time::ZERO, |all, job| all + trace.leeway(job));
    let latest = trace[fork.printed[0]].time
        + estimated(trace, fork, 0) * (ESTIMATE_RANGE - 1)
        + FRAME * frames
        + leeway;

    let due = fork.tasks(trace, 1).filter_map(|job| trace.due(job)).max().unwrap_or_default();
    let estimated = estimated(trace, fork, 1);
    let soonest = due - estimated + Time(estimated.0 / ESTIMATE_RANGE);
    (soonest - latest).floor_ms()
}

/// The time on one side's way that is only our estimate.
fn estimated(trace: &Trace, fork: &Fork, side: usize) -> Time {
    let in_pool = fork.tasks(trace, side).filter_map(|job| match trace[trace[job].timing?] {
        Timing::Pool { due, .. } => Some(due - trace[trace[job].created].time),
        _ => None,
    });
    in_pool.fold(Time::ZERO, |all, time| all + time)
}
