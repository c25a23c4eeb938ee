use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// All that a run learned from the world outside. With these, it can be repeated on any machine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    /// The real date at which the virtual clock started, in milliseconds since 1970.
    pub epoch_ms: u64,
    /// The `TZ` name of the zone that local dates were in.
    pub time_zone: String,
    /// Each question put to the disk, such as `read data/a.txt`, with its answer.
    pub answers: BTreeMap<String, Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Text(String),
    /// Bytes that are not UTF-8.
    Base64(String),
    /// An error code, such as `ENOENT`.
    Error(String),
}
