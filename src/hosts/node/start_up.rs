//! What Node's start costs, where that changes the order. Most of it is setting up stdout, which
//! happens at the first write and takes several milliseconds.

use rquickjs::{Ctx, JsLifetime};

use super::Node;
use super::perf_hooks::Activity;
use super::version::FirstWrite;
use crate::runtime::clock::cost;
use crate::runtime::host;
use crate::trace::{ChoiceKind, Fact, JobId, Phase, Time};

/// From the end of the script to the first look at the timers.
const LOOP_START: Time = Time::micros(50);

const FIRST_TICK: Time = Time::ms(1);

/// A timer was counting during the first write.
#[derive(Default, JsLifetime)]
struct WriteDelayedATimer(bool);

/// The time is charged only where it usually changes the order: when a short
/// timer is counting. Elsewhere it would only blur the clock, and is left to the schedule.
pub fn before_first_write(ctx: &Ctx) {
    let node = Node::of(ctx);
    let mut tracer = node.host.tracer();
    let Some(waiting) = tracer.next_alarm() else { return };
    let FirstWrite { takes, mut upsets } = node.version.first_write();
    host::state::<WriteDelayedATimer>(ctx).borrow_mut().0 = !node.timers.borrow().is_empty();
    // The start of the loop makes up for it, for the script's own shortest timers.
    if tracer.phase() != Phase::Script {
        upsets = Time::ms(1)..=*upsets.end();
    }
    if node.timers.borrow().any_of_duration(upsets)
        && !tracer.choose(ChoiceKind::QuickWrite, None, cost::WRITE)
    {
        tracer.clock.spend(takes);
        tracer.fact(Fact::OutputSetUp { took: takes });
    }
    tracer.hold_up(ChoiceKind::FirstWrite, waiting);
}

impl Node<'_> {
    /// Setting up stdout takes Node so long that a script which prints usually finds its 1 ms
    /// timers due at once. One that prints nothing usually does not, nor one that sets them only
    /// in its ticks and microtasks, after printing.
    pub(super) fn start_up(&self) {
        let mut tracer = self.host.tracer();
        let has_printed = !tracer.so_far().output.is_empty();
        host::state::<Activity>(&self.ctx).borrow_mut().loop_start = Some(tracer.now());
        tracer.clock.spend(LOOP_START);
        let first_due = self
            .timers
            .borrow()
            .next_due()
            .filter(|&(due, _)| tracer.now() < due && due <= FIRST_TICK);
        let is_slowed = |timer: JobId| {
            let trace = tracer.so_far();
            let script_end = trace.jobs.first().and_then(|script| script.ended);
            let is_scripts = script_end.is_none_or(|end| trace[timer].created <= end);
            (has_printed && is_scripts)
                || host::state::<WriteDelayedATimer>(&self.ctx).borrow().0
                || self.pool.borrow().delayed_a_timer
        };
        if let Some((due, timer)) = first_due.filter(|&(_, timer)| is_slowed(timer))
            && !tracer.choose(ChoiceKind::QuickStart, Some(timer), LOOP_START)
        {
            tracer.clock.advance_to(due);
        }
    }
}
