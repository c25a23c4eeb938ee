//! The rarer things that a run records: facts get a step of their own, notes do not.

use super::{FakeClockChange, TestEvent};
use super::{JobId, PlaceId, PromiseId, StepId, Time};

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// Nothing is ready, so the loop sleeps (in Node, poll blocks) until `job` can run.
    Sleep {
        until: Time,
        job: Option<JobId>,
    },
    /// Node sets up its output for the first write, while timers keep counting.
    OutputSetUp {
        took: Time,
    },
    /// In a real process, the recorder has just held the thread.
    RecorderAtWork {
        took: Time,
    },
    /// The browser paints. `frames_lost` counts the frames that long tasks cost before this one.
    Paint {
        frames_lost: u32,
    },
    RenderSkipped(RenderSkip),
    /// A real click lands on a disabled control, which gets no `click` event.
    ClickRefused {
        selector: String,
    },
    /// The caller of `--request` has its answer or, without a status, has lost its connection.
    Answered {
        request: String,
        status: Option<u16>,
        body: String,
    },
    /// The runtime decides that a rejection has no handler.
    Unhandled {
        promise: PromiseId,
        reason: String,
    },
    /// A handler arrived after that verdict.
    HandledLate {
        promise: PromiseId,
    },
    /// The runner's word on the test `name`, which is empty for the file itself.
    Test {
        name: String,
        event: TestEvent,
    },
    FakeClock {
        now: Time,
        change: FakeClockChange,
    },
    /// An exception reached the runtime.
    Uncaught {
        message: String,
        fatal: bool,
    },
    /// A step of an [`Outline`](super::Outline) of which only the name in JSON is known.
    Recorded {
        event: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RenderSkip {
    NothingToDraw,
    NoFrameDue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub step: StepId,
    pub at: Option<PlaceId>,
    pub kind: NoteKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum NoteKind {
    /// A request was answered with `{}`, since nothing reaches a network.
    SimulatedResponse { url: String },
    /// `--stand-ins` invented this name, file, element or package.
    StandIn { what: String },
    /// This name, file, element or package is missing, and `--stand-ins` would supply it.
    Missing { what: String },
    /// The snippet uses an API that only Node has and one that only the browser has, on these lines.
    MixedApis { node: (String, u32), browser: (String, u32) },
    /// `--click` was given, but Node has no page.
    ClicksIgnored,
    /// An outside event, given as its flag, came to nothing.
    EventUnused { event: String, why: Unused },
    /// A read outside the snippet's folder was refused; `--allow-read` would permit it.
    ReadRefused { path: String },
    /// The program read a variable that the shell has set, and that `--env` did not pass on.
    ShellVariable { name: String },
    /// The program listed `process.env`, which lacks the shell's variables.
    EnvironmentListed,
    /// `NODE_OPTIONS` has a flag that is not modelled.
    NodeOptionIgnored { flag: String },
    /// The program asked for a figure that the model does not have, such as `process.memoryUsage()`.
    MadeUp { what: String },
    /// The program read stdin, but nothing was piped in.
    NoInput,
    /// The file could not take probes, so it runs without steps inside it.
    Unprobed { file: String },
    /// Plain Node would refuse this code, which runs as tsx would run it.
    BeyondNode { file: String, line: u32, code: String },
    /// Node does not find the file by this specifier, though a compiler or a bundler would.
    NotNodesName { specifier: String, file: String },
    /// A page imports a style sheet or a picture, which only a bundler can make a module of.
    AssetLeftOut { file: String },
    /// A package used something that is not modelled, and was given an ordinary error.
    LackedByPackage { api: String },
    /// An event was emitted while nobody listened, though a listener was added later.
    NoListener { event: String },
    /// `api` was given `undefined` or some other result where a callback belongs.
    NotACallback { api: String },
    /// A recording in format 1 listed this many of its steps. The model ran it again, and agreed.
    SimulatedAgain { listed: u32, steps: u32 },
    /// The model disagreed, so those steps are all that there is.
    Outlined { listed: u32, steps: u32 },
    /// A real run was too long, and only its last part is kept.
    EarlierEventsDropped,
    /// No stack was captured for so many of a real run's events.
    LinesNotCaptured { events: u32 },
    /// A real Node ran this file in a compiled form, with no source map.
    Unmapped { file: String },
    /// A capturing listener on a target in no tree ran after an ordinary one, as only Chromium has it.
    CaptureInTurn { event: String },
    /// Chromium and Firefox do not call the same callbacks for this API here.
    BrowsersDiffer { api: String },
    /// The model is too plain to give what the real thing would.
    Simplified { what: String },
    /// The program printed a stack trace, in which Node would have listed frames of its own.
    NodesFramesLeftOut,
    /// The program used random numbers, so other runs may differ.
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unused {
    OtherRuntime,
    TooLate,
    NoMatch,
    NoServer,
    NoAnswer,
}

impl NoteKind {
    /// Whether someone who sees only the output needs this to understand it.
    pub fn concerns_the_output(&self) -> bool {
        !matches!(self, Self::NoListener { .. } | Self::NotACallback { .. } | Self::Random)
    }
}
