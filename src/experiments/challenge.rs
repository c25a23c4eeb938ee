//! Tries to turn an order round.
//!
//! The proof of an order follows callbacks and promises, but not values: it does not see a flag, a
//! counter or a `resolve` that two callbacks share, nor a delay that was worked out from the clock.

use super::{Bounds, Experiments};
use crate::explain::{Narrator, Why};
use crate::model::Stopwatch;
use crate::runtime::SimulateError;
use crate::trace::{Schedule, StepId, Time};

const SEEDS: u64 = 16;

/// How far a program that has no known end is followed beyond the two lines.
const STEPS_BEYOND: u32 = 10_000;

/// A short run is stalled at this many places, and a long one at fewer.
const MOST_STALLS: usize = 128;
const FEWEST_STALLS: usize = 4;
const STEPS_OF_STALLED_RUNS: usize = 100_000;

impl Experiments<'_> {
    pub fn challenge(&self, why: &mut Why, narrator: &Narrator) -> Result<(), SimulateError> {
        if self.can_vary() {
            why.consult(narrator, &self.races(&Bounds::in_passing(), |_| ())?);
        }
        self.challenge_guarantee(why, narrator)
    }

    /// A guarantee must also survive what a search for races leaves out: stalls of any length, and
    /// random numbers that move no callback.
    pub fn challenge_guarantee(
        &self,
        why: &mut Why,
        narrator: &Narrator,
    ) -> Result<(), SimulateError> {
        let seconds = self.options.limits.max_seconds.unwrap_or(Bounds::in_passing().seconds);
        let seeds = (1..=SEEDS).filter(|_| self.trace.random_from().is_some());
        let stopwatch = Stopwatch::start();
        for schedule in seeds.map(Schedule::with_seed).chain(self.stalls(why.printed[1])) {
            let is_spent =
                stopwatch.cpu_time().as_secs_f64() > seconds || self.control.is_cancelled();
            if is_spent || !why.is_guaranteed() {
                break;
            }
            let run = self.vary(|options| {
                options.model.schedule = Some(schedule.clone());
                if !self.is_whole {
                    let enough = why.printed[1].number().saturating_add(STEPS_BEYOND);
                    options.limits.max_steps = options.limits.max_steps.min(enough);
                    options.limits.shorten_to(1.0);
                }
            })?;
            why.consult_run(narrator, &run.trace, &schedule);
        }
        Ok(())
    }

    /// One stall each, at the last choices before a step, and so long that all else falls due.
    fn stalls(&self, before: StepId) -> impl Iterator<Item = Schedule> {
        let (trace, taken) = (self.trace, self.options.model.schedule.clone().unwrap_or_default());
        let dues = trace.timings.iter().map(|timing| timing.due());
        let stall = dues.max().unwrap_or_default().floor_ms() + Time::ms(2);
        let most = (STEPS_OF_STALLED_RUNS / trace.steps.len()).clamp(FEWEST_STALLS, MOST_STALLS);
        let choices = self.choices().iter().enumerate().rev();
        choices
            .filter(move |(_, choice)| choice.step <= before)
            .take(most)
            .map(move |(number, _)| taken.branch(number, stall))
    }
}
