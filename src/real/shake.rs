//! Runs a command again and again, with other delays each time, until it does something else.

use std::time::Duration;

use super::{Ended, Launch, Streams, TraceError};

/// How often a seed that made a difference is tried again.
const CONFIRMATIONS: u32 = 3;
/// A run counts as hung after ten times as long as the first took, and this much more.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Plain,
    /// Two runs without delays print other things, as with random ids.
    IgnoringOutput,
    Seed(u32),
    /// This seed made a difference once, but not again.
    Unconfirmed(u32),
}

pub enum Shaken {
    /// So many seeds changed nothing.
    Steady {
        seeds: u32,
        exit_code: i32,
        was_interrupted: bool,
    },
    Differs(Box<Difference>),
}

pub struct Difference {
    /// The one that exits with 0 or, if the exit codes do not tell, the first.
    pub passing: Ended,
    pub failing: Ended,
    /// `None` if it took no delays.
    pub seed: Option<u32>,
    /// In how many of `tries` further runs the seed did the same.
    pub repeats: u32,
    pub tries: u32,
}

pub fn shake(
    launch: &Launch,
    seeds: u32,
    mut progress: impl FnMut(Progress),
) -> Result<Shaken, TraceError> {
    let run =
        |seed, patience| Launch { seed, ..launch.clone() }.run(Streams::Captured { patience });
    progress(Progress::Plain);
    let first = run(None, None)?;
    if !first.has_logs() {
        return Err(first.why_untraced());
    }
    let exit_code = first.status.code;
    let interrupted = |seeds| Ok(Shaken::Steady { seeds, exit_code, was_interrupted: true });
    if first.was_interrupted {
        return interrupted(0);
    }
    let patience = Some(first.took * 10 + PATIENCE);
    let second = run(None, patience)?;
    if second.was_interrupted {
        return interrupted(0);
    }
    let minds_output = sorted_lines(&first) == sorted_lines(&second);
    let differs = |one: &Ended, other: &Ended| {
        one.status.code != other.status.code || (minds_output && lines(one) != lines(other))
    };
    if differs(&first, &second) {
        return Ok(Difference::between(first, second, None, 0));
    }
    if !minds_output {
        progress(Progress::IgnoringOutput);
    }

    let mut unconfirmed = None;
    for seed in 1..=seeds {
        progress(Progress::Seed(seed));
        let shaken = run(Some(seed), patience)?;
        if shaken.was_interrupted {
            return interrupted(seed - 1);
        }
        if !differs(&first, &shaken) {
            continue;
        }
        let mut repeats = 0;
        for _ in 0..CONFIRMATIONS {
            let again = run(Some(seed), patience)?;
            if again.was_interrupted {
                return interrupted(seed - 1);
            }
            repeats += u32::from(!differs(&shaken, &again));
        }
        if repeats > 0 {
            return Ok(Difference::between(first, shaken, Some(seed), repeats));
        }
        progress(Progress::Unconfirmed(seed));
        unconfirmed.get_or_insert((shaken, seed));
    }
    Ok(match unconfirmed {
        Some((shaken, seed)) => Difference::between(first, shaken, Some(seed), 0),
        None => Shaken::Steady { seeds, exit_code, was_interrupted: false },
    })
}

impl Difference {
    /// The first line of stdout that differs, in the passing run and in the failing one.
    pub fn first_lines_apart(&self) -> [Option<&str>; 2] {
        let (passing, failing) = (lines(&self.passing), lines(&self.failing));
        let shared = passing.iter().zip(&failing).take_while(|(a, b)| a == b).count();
        [&self.passing, &self.failing].map(|ended| ended.stdout.lines().nth(shared))
    }

    fn between(plain: Ended, other: Ended, seed: Option<u32>, repeats: u32) -> Shaken {
        let is_cured = plain.status.code != 0 && other.status.code == 0;
        let (passing, failing) = if is_cured { (other, plain) } else { (plain, other) };
        Shaken::Differs(Box::new(Self { passing, failing, seed, repeats, tries: CONFIRMATIONS }))
    }
}

fn lines(ended: &Ended) -> Vec<String> {
    ended.stdout.lines().map(without_times).collect()
}

fn sorted_lines(ended: &Ended) -> Vec<String> {
    let mut lines = lines(ended);
    lines.sort();
    lines
}

/// Test runners print how long things took and when they began, which any delay changes.
fn without_times(line: &str) -> String {
    let mut kept = String::new();
    let mut rest = line;
    while let Some(start) = rest.find(|it: char| it.is_ascii_digit()) {
        let (before, from_number) = rest.split_at(start);
        let is_in_number = |it: char| it.is_ascii_digit() || it == '.' || it == ':';
        let after = from_number.trim_start_matches(is_in_number);
        let number = &from_number[..from_number.len() - after.len()];
        let word = after.strip_prefix(' ').unwrap_or(after);
        let past_word = word.trim_start_matches(char::is_alphabetic);
        let has_unit = matches!(&word[..word.len() - past_word.len()], "ns" | "µs" | "ms" | "s");
        let is_labelled = before.trim_end_matches([' ', ':']).ends_with("duration_ms");
        let is_time = has_unit || is_labelled || number.matches(':').count() == 2;
        kept.push_str(before);
        kept.push_str(if is_time { "" } else { number });
        rest = if has_unit { past_word } else { after };
    }
    kept + rest
}

#[cfg(test)]
mod tests {
    use super::without_times;

    #[test]
    fn durations_and_times_of_day_are_dropped_and_other_numbers_stay() {
        let alike = [
            ("Duration  412ms (transform 31ms)", "Duration  1.02s (transform 9ms)"),
            ("Start at  09:15:06", "Start at  09:15:07"),
            ("  duration_ms: 1.93", "  duration_ms: 20.5"),
            ("Time: 0.4 s", "Time: 11 s"),
        ];
        for (one, other) in alike {
            assert_eq!(without_times(one), without_times(other));
        }
        for line in ["balance 150", "2 suites, 3 steps", "at a.js:3", "10: done"] {
            assert_eq!(without_times(line), line);
        }
    }
}
