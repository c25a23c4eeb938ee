//! What it takes to run the model again, and to find a step in that run.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Choice, StepId, Time, Trace};

#[derive(Clone, Debug, Default)]
pub struct Repeat {
    pub inputs: Inputs,
    pub choices: Vec<Choice>,
    pub charges: Arc<[Charge]>,
    /// For each step, how far a run must go to stand at it.
    pub moments: Vec<u32>,
    /// The `--max-steps` at which the same run would stop where this one did.
    pub counted_steps: u32,
}

/// Metered work that was put on the clock. Probes disturb the meters, so a run with other probes
/// keeps the same times only if it is given these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charge {
    /// The clock, and the number of moments, just before it.
    pub time: Time,
    pub moment: u32,
    pub cost: Time,
}

impl Trace {
    /// Where the run could have gone another way. None are known of a trace without a [`Repeat`].
    pub fn choices(&self) -> &[Choice] {
        self.repeat.as_ref().map_or(&[], |repeat| &repeat.choices)
    }

    pub fn inputs(&self) -> Option<&Inputs> {
        self.repeat.as_ref().map(|repeat| &repeat.inputs)
    }

    /// The date at which the clock started, for another run to start at too.
    pub fn epoch_ms(&self) -> Option<u64> {
        self.inputs().map(|inputs| inputs.epoch_ms)
    }

    /// A position that stays the same when a run is repeated with more of its steps shown.
    pub fn moment_of(&self, step: StepId) -> Option<u32> {
        self.repeat.as_ref()?.moments.get(step.index()).copied()
    }

    pub fn step_at_moment(&self, moment: u32) -> Option<StepId> {
        let moments = &self.repeat.as_ref()?.moments;
        Some(StepId::new(moments.partition_point(|&earlier| earlier < moment)))
    }
}

/// All that a run learned from the world outside. With these, it can be repeated on any machine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    /// The real date at which the virtual clock started, in milliseconds since 1970.
    pub epoch_ms: u64,
    /// The `TZ` name of the zone that local dates were in.
    pub time_zone: String,
    /// Each question put to the disk, such as `read data/a.txt`, with its answer.
    pub answers: BTreeMap<String, Answer>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Text(String),
    /// Bytes that are not UTF-8.
    Base64(String),
    /// An error code, such as `ENOENT`.
    Error(String),
}
