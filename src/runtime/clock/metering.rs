//! Puts what the engine's meters have seen on the clock.

use std::sync::Arc;

use super::Clock;
use crate::engine::meter::{self, POLL, Reading};
use crate::trace::{Charge, Time};

/// Work is charged in amounts of at least this, so that a small program's clock stays round.
const SMALLEST_CHARGE: f64 = 100_000.0;

/// The polls that a statement and its probes are taken to make. Its own cost covers them.
const POLLS_PER_STATEMENT: f64 = 8.0;
/// The meter lags by up to 10,000 polls, so that many are excused in advance, twice over.
const MOST_EXCUSED: f64 = 20_000.0 * POLL;

#[derive(Debug, Default)]
pub struct Metering {
    /// Nanoseconds of work that are not on the clock yet.
    owed: f64,
    excused: f64,
    /// The clock's count of statements when the meters were last read.
    statements: u64,
    /// Those of an earlier run, which stand in for the meters.
    given: Option<Arc<[Charge]>>,
    made: Vec<Charge>,
}

impl Metering {
    pub fn new(given: Option<Arc<[Charge]>>) -> Self {
        Self { given, ..Self::default() }
    }

    /// `moment` is the number of steps so far. Before the first, the engine is only being set up.
    #[inline]
    pub fn charge(&mut self, clock: &mut Clock, moment: u32) {
        let (reading, time) = (meter::take(), clock.now());
        let cost = match &self.given {
            Some(given) => {
                let is_due = |next: &&Charge| (next.time, next.moment) <= (time, moment);
                given.get(self.made.len()).filter(is_due).map(|next| next.cost)
            }
            None if moment == 0 || reading == Reading::default() => None,
            None => self.add(reading, clock.statements),
        };
        if let Some(cost) = cost {
            self.made.push(Charge { time, moment, cost });
            clock.work(cost);
        }
    }

    /// The loop sleeps, which hides the little that is owed.
    pub fn forgive(&mut self) {
        self.owed = 0.0;
    }

    pub fn take_made(&mut self) -> Arc<[Charge]> {
        std::mem::take(&mut self.made).into()
    }

    #[inline]
    fn add(&mut self, reading: Reading, statements: u64) -> Option<Time> {
        let counted = statements - std::mem::replace(&mut self.statements, statements);
        let excused = self.excused + counted as f64 * POLLS_PER_STATEMENT * POLL;
        self.excused = (excused - reading.branching).clamp(0.0, MOST_EXCUSED);
        self.owed += (reading.branching - excused).max(0.0) + reading.other;
        (self.owed >= SMALLEST_CHARGE).then(|| Time(std::mem::take(&mut self.owed) as u64))
    }
}
