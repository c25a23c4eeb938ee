//! How long a stall it takes to change an order that the clock decides.

use super::fork::Fork;
use super::lineage::{OtherInputs, other_inputs, other_settlers};
use crate::explain::estimated_work;
use crate::trace::{JobId, Queue, StepId, Time, Timing, Trace};

/// Whatever waits for a frame may have to wait for the next one.
const FRAME: Time = Time::ms(17);

/// Real work may take this many times as long as our estimate, or as many times less.
const ESTIMATE_RANGE: u64 = 3;

/// From the latest that the first line may come, if nothing stalls, to the soonest that the second
/// may. In whole milliseconds, as timers count.
pub fn margin(trace: &Trace, fork: &Fork) -> Time {
    let has_rivals = |&job: &JobId| {
        matches!(other_inputs(trace, job), Some(OtherInputs::Rivals(it)) if !it.is_empty())
            || !other_settlers(trace, job).is_empty()
    };
    // The second may then come by another way than it did, of which the times say nothing.
    if fork.paths[1].iter().any(has_rivals) {
        return Time::ZERO;
    }
    let waits_for_frame =
        |&job: &JobId| matches!(trace[job].queue, Queue::AnimationFrame | Queue::Idle);
    let frames = fork.tasks(trace, 0).filter(waits_for_frame).count() as u64;
    let leeway = fork.tasks(trace, 0).fold(Time::ZERO, |all, job| all + trace.leeway(job));
    let latest = trace[turn_start(trace, fork)].time
        + estimated(trace, fork, 0) * (ESTIMATE_RANGE - 1)
        + FRAME * frames
        + leeway;

    let due = fork.tasks(trace, 1).filter_map(|job| trace.due(job)).max().unwrap_or_default();
    let estimated = estimated(trace, fork, 1);
    let soonest = due - estimated + Time(estimated.0 / ESTIMATE_RANGE);
    (soonest - latest).floor_ms()
}

/// Once the turn that prints the first line has begun, nothing can get ahead of it.
fn turn_start(trace: &Trace, fork: &Fork) -> StepId {
    fork.tasks(trace, 0).next_back().and_then(|job| trace[job].left).unwrap_or(fork.printed[0])
}

/// The time on one side's way that is only our estimate.
fn estimated(trace: &Trace, fork: &Fork, side: usize) -> Time {
    let in_pool = fork.tasks(trace, side).filter_map(|job| match trace.timing(job)? {
        Timing::Pool { due, .. } => Some(due - trace[trace[job].created].time),
        _ => None,
    });
    // Work delays the first line for as long as it is under way, and the second until it is set.
    let last_set = fork.tasks(trace, 1).next_back().map(|job| trace[job].created);
    let end = if side == 0 { turn_start(trace, fork) } else { last_set.unwrap_or(fork.printed[0]) };
    let start = fork.departure(trace, 0).min(fork.departure(trace, 1));
    in_pool.fold(estimated_work(trace, start..end), |all, time| all + time)
}
