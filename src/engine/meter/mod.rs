//! Estimates how long V8 would take over the work that no probe sees: that of built-ins, packages
//! and our own library. It counts and never times, so every run gives the same figures.
//!
//! Costs are in nanoseconds, as measured on Node 24.

mod builtins;
mod cache;
mod operations;

use std::cell::Cell;

pub(super) use builtins::install;
pub use builtins::{forget_calls, prepare_for, sorting, take_costliest_call};
pub(super) use operations::charge_for;

/// The engine polls for an interrupt at each call, at each branch and as a regular expression
/// backtracks, and we hear of it once in this many times.
const POLLS_PER_INTERRUPT: f64 = 10_000.0;
pub const POLL: f64 = 1.5;

/// Making an error, most of which goes on its stack trace.
pub const ERROR: f64 = 2500.0;
/// Making one of Node's timers, and putting it in its list.
pub const TIMER: f64 = 200.0;
/// Getting zeroed memory for a buffer.
pub(super) const BLOCK_OUTSIDE_HEAP: f64 = 400.0;
/// A call of `util.format`.
pub const FORMATTING: f64 = 100.0;
/// Formatting one object, as `console.log` does.
pub const OBJECT_SHOWN: f64 = 1000.0;
/// Turning text into UTF-8, or back: the call, and each byte.
pub const TRANSCODING: f64 = 150.0;
pub const BYTE_OF_TEXT: f64 = 0.7;

/// The engine keeps its small objects in pages of up to this size.
const PAGE: usize = 4096;
/// Garbage that dies young costs V8 next to nothing. Only this much, alive at once, is charged.
const NURSERY: usize = 32 << 10;

const BYTE_OF_OBJECTS: f64 = 1.0;
/// A block that grows is being filled item by item. One that is made whole is a copy.
const BYTE_GROWN: f64 = 0.6;
const BYTE_COPIED: f64 = 0.15;

/// What the meters have seen since they were last read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// This includes the polls of code with probes, whose statements are counted anyway.
    pub branching: f64,
    pub other: f64,
}

thread_local! {
    static READING: Cell<Reading> = const { Cell::new(Reading { branching: 0.0, other: 0.0 }) };
    /// The bytes of small objects that have been neither charged nor freed.
    static YOUNG: Cell<usize> = const { Cell::new(0) };
}

#[inline]
pub fn take() -> Reading {
    READING.take()
}

/// For work of our own, which a real runtime would not do.
pub fn unmetered<T>(work: impl FnOnce() -> T) -> T {
    let before = (READING.take(), YOUNG.take());
    let outcome = work();
    READING.set(before.0);
    YOUNG.set(before.1);
    outcome
}

pub(super) fn interrupted() {
    let reading = READING.get();
    READING.set(Reading { branching: reading.branching + POLLS_PER_INTERRUPT * POLL, ..reading });
}

pub(super) fn allocated(bytes: usize) {
    if bytes > PAGE {
        return charge(bytes as f64 * BYTE_COPIED);
    }
    YOUNG.set(YOUNG.get() + bytes);
    if YOUNG.get() >= NURSERY {
        charge(YOUNG.take() as f64 * BYTE_OF_OBJECTS);
    }
}

pub(super) fn resized(from: usize, to: usize) {
    charge(to.saturating_sub(from) as f64 * BYTE_GROWN);
}

pub(super) fn freed(bytes: usize) {
    if bytes <= PAGE {
        YOUNG.set(YOUNG.get().saturating_sub(bytes));
    }
}

/// For work that no meter sees.
#[inline]
pub fn charge(cost: f64) {
    let reading = READING.get();
    READING.set(Reading { other: reading.other + cost, ..reading });
}

#[inline]
fn total() -> f64 {
    let reading = READING.get();
    reading.branching + reading.other
}
