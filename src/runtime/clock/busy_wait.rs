//! Skips rounds of a loop that does nothing but watch the clock and count, so that it ends at once,
//! and yet when it would have. [`crate::instrument`] decides which loops those are.

use super::Clock;
use crate::trace::{PlaceId, Time};

/// One skip covers at most this fraction of the wait so far. That is the most by which a wait for
/// a fraction of a millisecond can overshoot.
const STRIDE: u64 = 32;

#[derive(Debug, Default)]
pub(super) struct BusyWait {
    /// When the loop began, or last did something else.
    since: Time,
    /// The reading before that, from which it has most likely worked out its deadline.
    base: Time,
    last_round: Option<Round>,
}

#[derive(Clone, Copy, Debug)]
struct Round {
    place: PlaceId,
    began: Time,
    statements: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Skipped {
    pub rounds: u64,
    pub statements: u64,
}

impl Clock {
    pub fn begin_busy_wait(&mut self) {
        let base = self.last_read.unwrap_or(self.now);
        self.wait = BusyWait { since: self.now, base, last_round: None };
    }

    /// A round begins. As many as can pass unseen are skipped first, each as long as the last one.
    /// A loop that can also end by counting says how many it has to `spare`.
    pub fn skip_rounds(&mut self, place: PlaceId, spare: Option<u64>) -> Skipped {
        let is_watching = |last: &Round| last.place == place && self.last_read > Some(last.began);
        let mut skipped = Skipped::default();
        if let Some(last) = self.wait.last_round.filter(is_watching) {
            let round = self.now - last.began;
            let rounds = (self.unseen_stretch().0 / round.0).saturating_sub(1);
            let rounds = rounds.min(spare.unwrap_or(u64::MAX));
            self.hold(round * rounds);
            if spare.is_none() {
                self.held.certain += round * (rounds + 1);
            }
            skipped = Skipped { rounds, statements: rounds * (self.statements - last.statements) };
        }
        self.wait.last_round = Some(Round { place, began: self.now, statements: self.statements });
        skipped
    }

    /// Loops wait for whole milliseconds, of the date or since an earlier reading. None may be
    /// crossed unseen, so they are counted from the start of the round that has just looked.
    fn unseen_stretch(&self) -> Time {
        let BusyWait { since, base, last_round } = self.wait;
        let looked = last_round.map_or(self.now, |round| round.began);
        let next_ms = |base: Time| base + (looked - base + Time::ms(1)).floor_ms();
        let stride = Time((self.now - since).0 / STRIDE);
        stride.min(next_ms(base).min(next_ms(Time::ZERO)) - self.now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time at which a wait ends, the rounds that it counted, and those that really ran.
    fn wait(is_over: impl Fn(Time, Time) -> bool, start: Time, skips: bool) -> (Time, u64, u64) {
        let (mut clock, mut counted, mut ran) = (Clock::new(1.0), 0, 0);
        clock.spend(start);
        let began = clock.read();
        clock.begin_busy_wait();
        while !is_over(began, clock.read()) {
            if skips {
                counted += clock.skip_rounds(PlaceId::new(0), None).rounds;
            }
            clock.run_statements(1);
            (counted, ran) = (counted + 1, ran + 1);
        }
        (clock.now(), counted, ran)
    }

    #[test]
    fn skipping_changes_neither_the_end_of_a_wait_nor_its_count() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let (start, ms) = (Time(random.u64(..9_000_000)), random.u64(1..30));
            let by_date = |began: Time, now: Time| now.whole_ms() - began.whole_ms() >= ms;
            let finely = |began: Time, now: Time| now - began >= Time::ms(ms);
            for is_over in [&by_date as &dyn Fn(Time, Time) -> bool, &finely] {
                let (skipping, plain) = (wait(is_over, start, true), wait(is_over, start, false));
                assert_eq!((skipping.0, skipping.1), (plain.0, plain.1), "{start:?} {ms}");
                assert!(skipping.2 < 500);
            }
        }
    }
}
