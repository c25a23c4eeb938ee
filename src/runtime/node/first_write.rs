//! Node sets up stdout only when it is first written to, which takes several milliseconds.

use rquickjs::Ctx;

use super::Node;
use crate::runtime::clock::cost;
use crate::trace::{ChoiceKind, Fact, Time};

/// Measured at 3 to 18 ms, by build and terminal; in Node 10, under 2.
const SET_UP: Time = Time::ms(5);

/// The time is charged only where it usually changes the order: when a timer of a few
/// milliseconds is counting. Elsewhere it would only blur the clock, and is left to the schedule.
pub fn before_first_write(ctx: &Ctx) {
    let node = Node::of(ctx);
    let mut tracer = node.host.tracer();
    let Some(waiting) = tracer.next_alarm() else { return };
    let outlasted = node.timers.borrow().any_of_duration(Time::ms(2)..=SET_UP);
    if outlasted
        && node.version.is_slow_to_print
        && !tracer.choose(ChoiceKind::QuickWrite, None, cost::WRITE)
    {
        tracer.clock.spend(SET_UP);
        tracer.fact(Fact::OutputSetUp { took: SET_UP });
    }
    tracer.hold_up(ChoiceKind::FirstWrite, waiting);
}
