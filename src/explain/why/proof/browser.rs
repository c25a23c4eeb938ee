//! Which of two tasks a browser runs first, whatever the timing. The standards order the tasks of
//! one source, and leave the choice among sources open.

use super::{Grounds, Prover};
use crate::explain::why::lineage::{api, is_loading};
use crate::trace::{JobId, JobKind, Phase, Queue, Runtime, Trace};

impl Prover<'_> {
    pub(super) fn goes_first_in_browser(&mut self, first: JobId, second: JobId) -> bool {
        use JobKind::*;
        let trace = self.trace;
        let (one, other) = (&trace[first], &trace[second]);
        let shares_source = one.lane == other.lane && api(trace, first) == api(trace, second);
        let is_promised = match (one.kind, other.kind) {
            _ if is_loading(trace, first) && is_loading(trace, second) => true,
            (Input, Input) => true,
            (Timeout | Interval, Timeout | Interval) => self.fires_first_in_browser(first, second),
            (Message, Message) => shares_source && self.is_set_before(first, second),
            (Event, Event) => {
                shares_source && one.timing.is_none() && self.is_set_before(first, second)
            }
            (AnimationFrame, AnimationFrame) => self.is_set_before(first, second),
            // The trace does not say which change an observer reports, but none is older than this.
            (AnimationFrame, Observer) => {
                self.is_always_set_in(first, |it, setter| it.turns.first(trace) == Some(setter))
            }
            // A frame is one task, so what it sets waits for all of its callbacks.
            (AnimationFrame, _) => self.is_always_set_in(second, |prover, setter| {
                trace[setter].kind == AnimationFrame && prover.is_in_no_later_batch(first, setter)
            }),
            (IdleCallback, IdleCallback) => {
                other.lane.is_none() && self.is_set_before(first, second)
            }
            (PostTask | Yield, PostTask | Yield)
                if one.timing.is_none() && !inherits(trace, first) && !inherits(trace, second) =>
            {
                let (ahead, behind) = (rank(trace, first), rank(trace, second));
                (ahead == behind && self.is_set_before(first, second))
                    || (ahead < behind && self.is_set_in_time(first, second))
            }
            _ => false,
        };
        is_promised || (self.grounds == Grounds::Habits && self.is_habit_of_chromium(first, second))
    }

    /// Chromium keeps one list of the tasks that are ready, and frames alone come by chance.
    fn is_habit_of_chromium(&mut self, first: JobId, second: JobId) -> bool {
        let trace = self.trace;
        let is_in_frame =
            |job: JobId| trace[job].left.is_some_and(|it| trace[it].phase == Phase::Render);
        let is_ready_at_once = |job: JobId| {
            trace[job].queue != Queue::Idle
                && (trace[job].timing.is_none() || trace.delay_ms(job) == Some(0))
        };
        if is_in_frame(first) || is_in_frame(second) || !is_ready_at_once(first) {
            return false;
        }
        let is_set_by_page = |prover: &mut Self, job| {
            prover.is_always_set_in(job, |_, setter| is_loading(trace, setter))
        };
        match (is_loading(trace, first), is_loading(trace, second)) {
            (true, _) => is_ready_at_once(second) && is_set_by_page(self, second),
            (_, true) => is_set_by_page(self, first),
            _ => {
                self.is_set_in_time(first, second)
                    || (is_ready_at_once(second) && self.is_set_in_time(second, first))
            }
        }
    }
}

/// Whether a continuation has its priority from its task. Firefox loses that at an `await`.
fn inherits(trace: &Trace, job: JobId) -> bool {
    trace[job].kind == JobKind::Yield && trace[job].queue != Queue::Continuation
}

/// The more urgent a task of the `scheduler` is, the lower.
fn rank(trace: &Trace, job: JobId) -> (Option<usize>, bool) {
    let queue = Queue::of(Runtime::Browser).iter().position(|&queue| queue == trace[job].queue);
    (queue, trace[job].kind != JobKind::Yield)
}
