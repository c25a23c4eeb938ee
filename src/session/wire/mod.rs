//! The JSON recording, as it is on disk. `docs/recordings.md` describes it.
//!
//! These types are apart from the trace's and the options', so that those may change while every
//! recording stays readable. Keys may be added; none may be removed or change its meaning.

mod events;
mod form;
mod rows;
mod soundness;
mod stored;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use events::StoredEvent;
pub use stored::{StoredTrace, compressed};

use crate::explain::{self, Narrator};
use crate::trace::{Event, Fact, PlaceId, Queue, StepId, Trace};

pub const FORMAT: &str = "loopscope";
pub const VERSION: u32 = 2;

/// The first line.
#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub version: u32,
    /// The release that wrote it.
    pub loopscope: String,
    pub runtime: String,
    /// How many steps the run has, and how many lines follow this one.
    pub steps: usize,
    pub records: usize,
    /// Whether those lines are the steps that someone visited, rather than a stretch of the run.
    pub visited: bool,
    pub snippet: Snippet,
    pub options: Options,
    pub inputs: Inputs,
    /// From version 2 on.
    pub trace: Option<StoredTrace>,
    /// The other loops of a traced command, and how many of them started before this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_loops: Vec<StoredTrace>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loops_before: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Snippet {
    pub name: String,
    pub language: String,
    pub module: Option<String>,
    pub text: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub module: Option<String>,
    pub io_ms: Option<f64>,
    pub net_ms: Option<f64>,
    pub clicks: Vec<String>,
    /// Every outside event, the clicks included.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<StoredEvent>,
    pub seed: Option<u64>,
    pub schedule: Option<String>,
    pub stand_ins: bool,
    pub env: Vec<(String, String)>,
    pub argv: Vec<String>,
    pub max_steps: Option<u32>,
    /// These two only if they stopped the run.
    pub max_seconds: Option<f64>,
    pub max_memory: Option<u32>,
    /// Files, from 1, and their lines with breakpoints, which keep their steps in a folded loop.
    pub breakpoints: Vec<(u32, u32)>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Inputs {
    pub epoch_ms: u64,
    pub time_zone: String,
    pub answers: BTreeMap<String, Answer>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Text(String),
    Base64(String),
    Error(String),
}

/// Each further line, as it is written.
#[derive(Default, Serialize)]
pub struct Record<'a> {
    pub step: u32,
    pub ms: f64,
    pub phase: &'a str,
    pub event: &'a str,
    pub line: Option<u32>,
    pub text: String,
    /// How many writes the program has made by now.
    pub writes: usize,
    pub depth: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lap: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    #[serde(flatten)]
    pub about: Option<About<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<String>,
}

/// The keys that only some events have.
#[derive(Serialize)]
#[serde(untagged)]
pub enum About<'a> {
    Job { queue: &'a str, job: u32, number: Option<u32>, label: String },
    Output { stream: &'a str, data: &'a str },
    End { exit: i32, findings: Vec<Finding<'a>> },
}

/// Also what `loopscope check --json` lists.
#[derive(Serialize)]
pub struct Finding<'a> {
    pub kind: &'a str,
    pub file: Option<&'a str>,
    pub line: Option<u32>,
    pub step: u32,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub story: Vec<Beat<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cure: Option<&'a str>,
    /// Of the run that the story's steps belong to, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<String>,
}

#[derive(Serialize)]
pub struct Beat<'a> {
    pub file: Option<&'a str>,
    pub line: Option<u32>,
    pub step: u32,
    pub text: String,
}

/// A [`Record`] as it is read.
#[derive(Debug, Deserialize)]
pub struct Listed {
    pub step: u32,
    pub ms: f64,
    pub phase: String,
    pub event: String,
    pub line: Option<u32>,
    pub text: String,
    pub writes: usize,
    pub depth: u32,
    pub lap: Option<u32>,
    pub file: Option<String>,
    pub queue: Option<String>,
    pub job: Option<u32>,
    pub label: Option<String>,
    pub stream: Option<String>,
    pub data: Option<String>,
    pub exit: Option<i32>,
    #[serde(default)]
    pub findings: Vec<ListedFinding>,
    #[serde(default)]
    pub notes: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct ListedFinding {
    pub kind: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub step: u32,
    pub message: String,
}

impl Listed {
    pub fn step_id(&self) -> StepId {
        StepId::new(self.step.saturating_sub(1) as usize)
    }

    /// The index and the text of the write that this step is, if it is one.
    pub fn write(&self) -> Option<(usize, &str)> {
        self.writes.checked_sub(1).zip(self.data.as_deref())
    }
}

impl<'a> Finding<'a> {
    pub fn new(narrator: &Narrator<'a>, finding: explain::Finding) -> Self {
        let trace = narrator.trace;
        let file = |at: Option<PlaceId>| at.map(|at| trace[trace[at].file].name.as_str());
        let line = |at: Option<PlaceId>| at.map(|at| trace[at].span.line);
        let beat = |explain::Beat { step, at, text, .. }| Beat {
            file: file(at),
            line: line(at),
            step: step.number(),
            text,
        };
        Self {
            kind: finding.kind.key(),
            file: file(finding.at),
            line: line(finding.at),
            step: finding.step.number(),
            message: finding.message,
            story: finding.story.into_iter().map(beat).collect(),
            cure: finding.kind.cure(narrator.lang),
            schedule: finding.schedule.map(|schedule| schedule.to_string()),
        }
    }
}

pub fn line_of(trace: &Trace, step: StepId) -> Option<u32> {
    trace[step].at.map(|at| trace[at].span.line)
}

pub fn event_key(trace: &Trace, step: StepId) -> &str {
    match trace[step].event {
        Event::Statement => "statement",
        Event::Debugger => "debugger",
        Event::Call => "call",
        Event::Return(_) => "return",
        Event::Suspend(_) => "suspend",
        Event::Resume => "resume",
        Event::Folded(_) => "folded",
        Event::Blocked(_) => "blocked",
        Event::Wait(_) => "wait",
        Event::Enqueue(_) => "enqueue",
        Event::Dequeue(job) if trace[job].queue == Queue::Direct => "start",
        Event::Dequeue(_) => "dequeue",
        Event::Cancel(_) => "cancel",
        Event::Output(_) => "output",
        Event::Phase { .. } => "phase",
        Event::Fact(fact) => match trace[fact] {
            Fact::Sleep { .. } => "sleep",
            Fact::RecorderAtWork { .. } => "recorder-at-work",
            Fact::Paint { .. } => "paint",
            Fact::OutputSetUp { .. } => "output-set-up",
            Fact::RenderSkipped(_) => "render-skipped",
            Fact::Answered { .. } => "answered",
            Fact::Test { .. } => "test",
            Fact::FakeClock { .. } => "fake-clock",
            Fact::ClickRefused { .. } => "click-refused",
            Fact::Unhandled { .. } => "unhandled-rejection",
            Fact::HandledLate { .. } => "handled-late",
            Fact::Uncaught { .. } => "uncaught-error",
            Fact::Recorded { ref event } => event,
        },
        Event::End => "end",
    }
}
