//! Node sets up stdout only when it is first written to, which takes several milliseconds.

use rquickjs::Ctx;

use super::Node;
use super::activity::Activity;
use super::version::FirstWrite;
use crate::runtime::clock::cost;
use crate::runtime::host;
use crate::trace::{ChoiceKind, Fact, Phase, Time};

/// The time is charged only where it usually changes the order: when a short
/// timer is counting. Elsewhere it would only blur the clock, and is left to the schedule.
pub fn before_first_write(ctx: &Ctx) {
    let node = Node::of(ctx);
    let mut tracer = node.host.tracer();
    let Some(waiting) = tracer.next_alarm() else { return };
    let FirstWrite { takes, mut upsets } = node.version.first_write();
    host::state::<Activity>(ctx).borrow_mut().write_delayed_a_timer =
        !node.timers.borrow().is_empty();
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
