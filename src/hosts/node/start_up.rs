//! What Node does only once, and what each of those things costs.

use rquickjs::{Ctx, JsLifetime};

use super::Node;
use super::perf_hooks::Activity;
use crate::runtime::clock::cost;
use crate::runtime::host;
use crate::runtime::tracer::StartUp;
use crate::trace::{ChoiceKind, Phase, Runtime, Time};

/// The first write sets up stdout. That was measured at 3 to 18 ms, by build and terminal.
const OUTPUT: &str = "output";
/// The first request starts the pool's threads, and the main thread waits for them.
pub const POOL: &str = "pool";
/// A script that has printed or started the pool leaves Node some cold code to run as it ends.
const AFTER_SCRIPT: &str = "after the script";

/// The least that each takes, in microseconds: today, and in Node 10.
const COSTS: [(&str, u64, u64); 11] = [
    (OUTPUT, 5000, 1000),
    (POOL, 400, 400),
    (AFTER_SCRIPT, 1000, 1000),
    ("fetch()", 20_000, 0),
    ("require('assert')", 2000, 0),
    ("require('crypto')", 4000, 2000),
    ("require('fs/promises')", 1000, 0),
    ("require('http')", 6000, 2000),
    ("require('https')", 8000, 5000),
    ("require('worker_threads')", 2000, 0),
    ("require('zlib')", 2000, 0),
];

/// From the end of the script to the first look at the timers.
const LOOP_START: Time = Time::micros(50);

/// Which rows of [`COSTS`] have been paid.
#[derive(Default, JsLifetime)]
struct Paid([bool; COSTS.len()]);

/// What `what` costs now: nothing, unless it is in the table and this is its first time.
pub fn cost_of(ctx: &Ctx, what: &str) -> Time {
    let Some(row) = COSTS.iter().position(|row| row.0 == what) else { return Time::ZERO };
    if std::mem::replace(&mut host::state::<Paid>(ctx).borrow_mut().0[row], true) {
        return Time::ZERO;
    }
    let (_, today, in_node10) = COSTS[row];
    Time::micros(if host::runtime(ctx) == Runtime::Node10 { in_node10 } else { today })
}

/// Charges for the first time that the program makes `call`.
pub fn before_call(ctx: &Ctx, call: &str) {
    let (host, cost) = (host::get(ctx), cost_of(ctx, call));
    if cost > Time::ZERO {
        let mut tracer = host.tracer();
        let took = tracer.start_up(cost);
        tracer.show_start_up(took, StartUp::Call(call));
    }
}

pub fn before_first_write(ctx: &Ctx) {
    let (node, cost) = (Node::of(ctx), cost_of(ctx, OUTPUT));
    let mut tracer = node.host.tracer();
    let waiting = tracer.next_alarm();
    // The script's 1 ms timers cannot tell: they are due by the first lap either way. In Node 10
    // even splitting them across two turns shows, since it lets microtasks in.
    let is_unseen = tracer.measurable(cost) <= Time::ms(1)
        && tracer.phase() == Phase::Script
        && node.version.drains_between_callbacks
        && !node.pool.borrow().is_busy();
    if !is_unseen
        && (waiting.is_none() || !tracer.choose(ChoiceKind::QuickWrite, None, cost::WRITE))
    {
        let took = tracer.start_up(cost);
        tracer.show_start_up(took, StartUp::Output);
    }
    if let Some(waiting) = waiting {
        tracer.hold_up(ChoiceKind::FirstWrite, waiting);
    }
}

impl Node<'_> {
    /// A script that prints usually finds its 1 ms timers due at once, and a silent one does not.
    pub(super) fn start_up(&self) {
        let (cost, mut tracer) = (cost_of(&self.ctx, AFTER_SCRIPT), self.host.tracer());
        host::state::<Activity>(&self.ctx).borrow_mut().loop_start = Some(tracer.now());
        let is_cold = !tracer.so_far().output.is_empty() || self.pool.borrow().delayed_a_timer;
        tracer.clock.spend(LOOP_START);
        let end = tracer.now() + cost;
        if let Some((due, timer)) = self.timers.borrow().first_due_after(tracer.now())
            && is_cold
            && due <= end
            && !tracer.choose(ChoiceKind::QuickStart, Some(timer), LOOP_START)
        {
            tracer.clock.advance_to(due);
        }
    }
}
