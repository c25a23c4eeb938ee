//! What varies in a whole run, and not at one choice: `Math.random`, and the speed of the machine.

use crate::explain::estimated_work;
use crate::trace::{Schedule, StepId, Time, Trace};

/// Real work takes from a third of our estimate to three times it.
const PACES: [f64; 4] = [0.5, 2.0, 0.33, 3.0];

/// Seeds are tried until this many in a row bring nothing new. That misses an outcome of one run in
/// ten about once in a thousand searches.
const FRUITLESS_SEEDS: u64 = 64;
const MOST_SEEDS: u64 = 512;

pub fn uses_random(trace: &Trace) -> bool {
    trace.jobs.len() > 1 && trace.random_from().is_some()
}

/// None, if the work is so little that the jitter covers its range.
pub fn paces(trace: &Trace, jitter: Time) -> impl Iterator<Item = Schedule> + use<> {
    let matters = !trace.choices().is_empty()
        && estimated_work(trace, StepId::FIRST..trace.last_step()) * 2 > jitter.max(Time::ms(1));
    PACES.into_iter().filter(move |_| matters).map(Schedule::with_pace)
}

#[derive(Default)]
pub struct Seeds {
    last_fruitful: u64,
}

impl Seeds {
    pub const FIRST: u64 = 1;

    /// The seed to try after this one, if any.
    pub fn after(&mut self, seed: u64, was_fruitful: bool) -> Option<u64> {
        if was_fruitful {
            self.last_fruitful = seed;
        }
        (seed < MOST_SEEDS.min(self.last_fruitful + FRUITLESS_SEEDS)).then_some(seed + 1)
    }

    /// Whether the seeds ran out while they still brought new outcomes.
    pub fn were_too_few(&self) -> bool {
        self.last_fruitful + FRUITLESS_SEEDS > MOST_SEEDS
    }
}
