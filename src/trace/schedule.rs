//! One way for a run's races to turn out.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Time, parse_amount};

const LIKELIEST: &str = "default";
const SEED: &str = "seed";
const PACE: &str = "pace";

/// With no lower bound, a loop that watches the clock would never end.
const PACES: RangeInclusive<f64> = 0.01..=100.0;

/// The delay that some of a run's [choices](crate::trace::Choice) take. Written `2:1,5:0.25` for
/// 1 ms at choice 2 and a quarter at choice 5, or `default` for none, which is the likeliest run.
/// `seed:7` among them gives `Math.random` other values, and with `pace:3` all work takes three
/// times as long.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Schedule {
    pub seed: Option<u64>,
    /// What a millisecond of estimated work takes, if not a millisecond.
    pace: Option<Time>,
    delays: BTreeMap<usize, Time>,
}

impl Schedule {
    pub fn with_seed(seed: u64) -> Self {
        Self { seed: Some(seed), ..Self::default() }
    }

    pub fn with_pace(pace: f64) -> Self {
        Self { pace: Some(Time::from_ms_f64(pace)), ..Self::default() }
    }

    /// The factor on every cost that is only an estimate.
    pub fn pace(&self) -> f64 {
        self.pace.map_or(1.0, Time::as_ms_f64)
    }

    pub fn delay_at(&self, choice: usize) -> Time {
        self.delays.get(&choice).copied().unwrap_or_default()
    }

    pub fn delays(&self) -> impl DoubleEndedIterator<Item = (usize, Time)> {
        self.delays.iter().map(|(&choice, &delay)| (choice, delay))
    }

    /// The first choice that can change without undoing one of these delays.
    pub fn first_open(&self) -> usize {
        self.delays.keys().next_back().copied().unwrap_or(0)
    }

    pub fn total(&self) -> Time {
        self.delays.values().fold(Time::ZERO, |total, &delay| total + delay)
    }

    /// The same run up to `choice`, which takes `delay`. What follows is then a different run,
    /// whose choices take their likeliest answer.
    pub fn branch(&self, choice: usize, delay: Time) -> Self {
        let earlier = self.delays().take_while(|&(earlier, _)| earlier < choice);
        let delays = earlier.chain([(choice, delay)]).filter(|&(_, delay)| delay > Time::ZERO);
        Self { delays: delays.collect(), ..*self }
    }
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == LIKELIEST {
            return Ok(Self::default());
        }
        let add = |mut schedule: Self, entry: &str| {
            match entry.split_once(':')? {
                (SEED, seed) => schedule.seed = Some(seed.parse().ok()?),
                (PACE, pace) => {
                    let pace = parse_amount(pace).filter(|pace| PACES.contains(pace))?;
                    schedule.pace = Self::with_pace(pace).pace;
                }
                (choice, ms) => {
                    let delay = Time::from_ms_f64(parse_amount(ms)?);
                    schedule.delays.insert(choice.parse().ok()?, delay);
                }
            }
            Some(schedule)
        };
        text.split(',').try_fold(Self::default(), add).ok_or_else(|| {
            format!("expected a schedule from `loopscope races`, such as 2:1,5:0.25 or {LIKELIEST}")
        })
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::default() {
            return f.write_str(LIKELIEST);
        }
        let entry = |(choice, delay): (usize, Time)| format!("{choice}:{}", delay.as_ms_f64());
        let seed = self.seed.map(|seed| format!("{SEED}:{seed}"));
        let pace = self.pace.map(|_| format!("{PACE}:{}", self.pace()));
        let entries: Vec<_> =
            seed.into_iter().chain(pace).chain(self.delays().map(entry)).collect();
        f.write_str(&entries.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schedule_reads_back_as_it_was_written() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut schedule = Schedule::default();
        for _ in 0..500 {
            assert_eq!(schedule.to_string().parse(), Ok(schedule.clone()));
            schedule = schedule.branch(random.usize(..40), Time(random.u64(..20_000_000)));
            schedule.pace = random.bool().then(|| Time(random.u64(10_000..9_000_000)));
            schedule.seed = random.bool().then(|| random.u64(..));
        }
    }

    #[test]
    fn any_text_is_refused_or_read_back() {
        let mut random = fastrand::Rng::with_seed(2);
        let pieces = [
            "1",
            "99999999999999999999",
            ":",
            ",",
            ".",
            "-",
            "e",
            "NaN",
            "é",
            "default",
            "seed",
            "pace",
        ];
        for _ in 0..5000 {
            let text: String = (0..random.u8(..7)).filter_map(|_| random.choice(pieces)).collect();
            if let Ok(schedule) = text.parse::<Schedule>() {
                assert_eq!(schedule.to_string().parse(), Ok(schedule), "{text}");
            }
        }
    }
}
