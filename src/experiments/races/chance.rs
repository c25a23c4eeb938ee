//! What varies in a whole run, and not at one choice: `Math.random`, and the speed of the machine.

use std::time::Instant;

use super::Bounds;
use crate::experiments::Experiments;
use crate::explain::{Outcome, Races, Varied, estimated_work};
use crate::runtime::SimulateError;
use crate::trace::{Schedule, StepId, Stream, Time, Trace};

/// Real work takes from a third of our estimate to three times it.
const PACES: [f64; 4] = [0.5, 2.0, 0.33, 3.0];

/// Seeds are tried until this many in a row bring nothing new. That misses an outcome of one run in
/// ten about once in a thousand searches.
const FRUITLESS_SEEDS: u64 = 64;
const MOST_SEEDS: u64 = 512;

pub fn uses_random(trace: &Trace) -> bool {
    trace.jobs.len() > 1 && trace.random_from().is_some()
}

impl Experiments<'_> {
    /// A few runs with other random numbers. A search for races leaves out those in which no
    /// callback moves, though chance can also turn two lines round within one.
    pub(in crate::experiments) fn with_other_seeds(
        &self,
        bounds: &Bounds,
    ) -> Result<Races, SimulateError> {
        const SEEDS: u64 = 16;
        let (started, mut outcomes) = (Instant::now(), Vec::new());
        let seconds = self.options.limits.max_seconds.unwrap_or(bounds.seconds);
        let goes_on = |_: &u64| {
            self.is_whole
                && self.trace.random_from().is_some()
                && started.elapsed().as_secs_f64() < seconds
        };
        for schedule in (Seeds::FIRST..=SEEDS).take_while(goes_on).map(Schedule::with_seed) {
            let trace = self.vary(|options| options.model.schedule = Some(schedule.clone()))?.trace;
            let (stdout, exit) = (trace.printed(Stream::Stdout), trace.ending.exit_code);
            outcomes.push(Outcome { stdout, exit, schedule, trace });
        }
        let varied = Varied { seeds: outcomes.len(), ..Varied::default() };
        Ok(Races { complete: false, runs: outcomes.len(), outcomes, varied })
    }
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
