//! One way for a run's races to turn out.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const LIKELIEST: &str = "default";

/// The [choices](crate::trace::Choice) that take their delay, by number. Written `2.5`, or
/// `default` for none, which is the likeliest run.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Schedule(BTreeSet<usize>);

impl Schedule {
    pub fn takes(&self, choice: usize) -> bool {
        self.0.contains(&choice)
    }

    /// The last choice that is taken.
    pub fn last(&self) -> Option<usize> {
        self.0.last().copied()
    }

    /// The same run up to `choice`, which goes the other way. Later choices are new ones, so they
    /// take their likeliest answer.
    pub fn flipped(&self, choice: usize) -> Self {
        let earlier = self.0.range(..choice).copied();
        Self(earlier.chain((!self.takes(choice)).then_some(choice)).collect())
    }
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == LIKELIEST {
            return Ok(Self::default());
        }
        let choices: Result<_, _> = text.split('.').map(str::parse).collect();
        choices.map(Self).map_err(|_| {
            format!(
                "expected a schedule that `loopscope races` printed, such as 0.3 or {LIKELIEST}"
            )
        })
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str(LIKELIEST);
        }
        let choices: Vec<_> = self.0.iter().map(usize::to_string).collect();
        f.write_str(&choices.join("."))
    }
}
