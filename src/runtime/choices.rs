//! What reality leaves to chance. Each choice is numbered, and the schedule says how it turns out.

use crate::trace::{Choice, Schedule, Time};

#[derive(Debug, Default)]
pub struct Choices {
    schedule: Schedule,
    count: usize,
    /// Only if they are wanted.
    made: Option<Vec<Choice>>,
}

impl Choices {
    pub fn new(schedule: Schedule, are_kept: bool) -> Self {
        Self { schedule, count: 0, made: are_kept.then(Vec::new) }
    }

    /// Gives `choice` the next number, and the delay that the schedule has for that number.
    pub fn make(&mut self, choice: Choice) -> Time {
        let delay = self.schedule.delay_at(self.count);
        self.count += 1;
        if let Some(made) = &mut self.made {
            made.push(Choice { delay, ..choice });
        }
        delay
    }

    pub fn take_made(&mut self) -> Vec<Choice> {
        self.made.take().unwrap_or_default()
    }
}
