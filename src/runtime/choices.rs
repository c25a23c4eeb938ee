//! What reality leaves to chance. Each choice is numbered, and the schedule says how it turns out.

use crate::trace::{Choice, Schedule, Time};

#[derive(Debug, Default)]
pub struct Choices {
    schedule: Schedule,
    made: Vec<Choice>,
}

impl Choices {
    pub fn new(schedule: Schedule) -> Self {
        Self { schedule, made: Vec::new() }
    }

    /// Gives `choice` the next number, and the delay that the schedule has for that number.
    pub fn make(&mut self, choice: Choice) -> Time {
        let delay = self.schedule.delay_at(self.made.len());
        self.made.push(Choice { delay, ..choice });
        delay
    }

    pub fn take_made(&mut self) -> Vec<Choice> {
        std::mem::take(&mut self.made)
    }
}
