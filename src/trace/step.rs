//! One step of a run, and the call stack under it.

use super::{FactId, FrameId, JobId, PlaceId, StepId, TextId, Time};

/// One thing that happened. The other fields describe the moment just after it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub time: Time,
    pub event: Event,
    /// The top of the call stack.
    pub frame: Option<FrameId>,
    /// The source to highlight.
    pub at: Option<PlaceId>,
    /// The callback that is running.
    pub job: Option<JobId>,
    pub phase: Phase,
}

impl Step {
    /// The user's function that takes this step. One that awaits has just left the stack.
    pub fn own_frame(&self) -> Option<FrameId> {
        if let Event::Suspend(left) = self.event { Some(left) } else { self.frame }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The statement at `at` runs. If it goes straight on to print, schedule or await, that step
    /// stands in its place.
    Statement,
    Debugger,
    /// `frame` has just been pushed by a call.
    Call,
    /// This frame has left the stack for good.
    Return(FrameId),
    /// This frame has left the stack at the `await` or `yield` at `at`.
    Suspend(FrameId),
    /// `frame` is back on the stack, other than at the start of a job: a generator's `next()`.
    Resume,
    /// A hot loop or recursion went on for this many more statements, which have no steps.
    Folded(u32),
    /// The thread was held for this many microseconds: a busy-wait, or a synchronous file call.
    Blocked(u32),
    /// A job was registered, but is in no queue yet. (An `await` has [`Event::Suspend`] instead.)
    Wait(JobId),
    Enqueue(JobId),
    /// A job leaves its queue and starts. `frame` is its callback, if the user wrote one.
    Dequeue(JobId),
    Cancel(JobId),
    /// A write, as an index into [`Trace::output`](super::Trace::output).
    Output(u32),
    /// Node's loop enters `phase`. `idle` phases, where nothing happens, get a step in the first
    /// lap only.
    Phase {
        idle: bool,
    },
    Fact(FactId),
    /// The last step; see [`Trace::ending`](super::Trace::ending).
    End,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    #[default]
    Script,
    Timers,
    Pending,
    IdlePrepare,
    Poll,
    Check,
    Close,
    Exit,
    Task,
    Microtasks,
    Render,
    Idle,
}

impl Phase {
    pub const NODE_RING: [Self; 6] =
        [Self::Timers, Self::Pending, Self::IdlePrepare, Self::Poll, Self::Check, Self::Close];
    pub const BROWSER_RING: [Self; 4] = [Self::Task, Self::Microtasks, Self::Render, Self::Idle];

    /// The phase's name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Script => "script",
            Self::Timers => "timers",
            Self::Pending => "pending",
            Self::IdlePrepare => "idle-prepare",
            Self::Poll => "poll",
            Self::Check => "check",
            Self::Close => "close",
            Self::Exit => "exit",
            Self::Task => "task",
            Self::Microtasks => "microtasks",
            Self::Render => "render",
            Self::Idle => "idle",
        }
    }
}

/// One stay of a function on the call stack. A resumed function gets a new frame.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub function: PlaceId,
    pub parent: Option<FrameId>,
    /// Where the parent stands meanwhile.
    pub called_from: Option<PlaceId>,
    /// 1 at the bottom of the stack.
    pub depth: u32,
}

/// One write by the program. It may hold several lines, or part of one.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub step: StepId,
    pub stream: Stream,
    pub text: TextId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    /// The stream's name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Stdout => "stdout",
            Self::Stderr => "stderr",
        }
    }
}
