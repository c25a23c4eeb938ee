//! What a piece of the screen is, which decides its style and, for a kind of job, its glyph.

use serde::Deserialize;

use crate::syntax::Token;
use crate::trace::{Job, JobKind, Phase, Queue, StepId, Trace};

/// The keys of a theme's `[styles]` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Text,
    Muted,
    Border,
    Title,
    Focus,
    Key,
    Selected,
    Changed,
    Gone,
    Card,
    Running,
    RunningLine,
    Mentioned,
    Pointer,
    Good,
    Warning,
    Error,

    Script,
    Microtask,
    Tick,
    Timer,
    Io,
    Check,
    Close,
    Input,
    Render,
    Idle,

    Keyword,
    String,
    Number,
    Comment,
    Function,
    Type,
    Property,
    Punctuation,
}

impl Role {
    pub const COUNT: usize = Self::Punctuation as usize + 1;

    /// The sign that backs up the colour of a kind of job.
    pub fn glyph(self) -> &'static str {
        match self {
            Self::Script => "≡",
            Self::Microtask => "◆",
            Self::Tick => "»",
            Self::Timer => "◷",
            Self::Io => "⇄",
            Self::Check => "■",
            Self::Close => "×",
            Self::Input => "☛",
            Self::Render => "▣",
            Self::Idle => "~",
            _ => " ",
        }
    }

    /// The kind of work that a step belongs to.
    pub fn at(trace: &Trace, step: StepId) -> Self {
        match trace[step].job.map(|job| &trace[job]) {
            Some(job) if job.queue != Queue::Direct || job.kind == JobKind::Script => job.into(),
            _ => trace[step].phase.into(),
        }
    }
}

impl From<Queue> for Role {
    fn from(queue: Queue) -> Self {
        match queue {
            Queue::Direct => Self::Script,
            Queue::Microtask => Self::Microtask,
            Queue::NextTick => Self::Tick,
            Queue::Timers | Queue::Task | Queue::FakeTimers => Self::Timer,
            Queue::Pending | Queue::Poll | Queue::UserBlocking | Queue::Continuation => Self::Io,
            Queue::Check => Self::Check,
            Queue::Close => Self::Close,
            Queue::Input => Self::Input,
            Queue::AnimationFrame => Self::Render,
            Queue::Background | Queue::Idle => Self::Idle,
        }
    }
}

impl From<&Job> for Role {
    fn from(job: &Job) -> Self {
        match job.kind {
            JobKind::Script => Self::Script,
            JobKind::Timeout | JobKind::Interval => Self::Timer,
            _ if job.queue == Queue::Task => Self::Io,
            _ => job.queue.into(),
        }
    }
}

impl From<Phase> for Role {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Script | Phase::Exit => Self::Script,
            Phase::Timers | Phase::Task => Self::Timer,
            Phase::Pending | Phase::Poll => Self::Io,
            Phase::IdlePrepare | Phase::Idle => Self::Idle,
            Phase::Check => Self::Check,
            Phase::Close => Self::Close,
            Phase::Microtasks => Self::Microtask,
            Phase::Render => Self::Render,
        }
    }
}

impl From<Token> for Role {
    fn from(token: Token) -> Self {
        match token {
            Token::Keyword | Token::Tag => Self::Keyword,
            Token::String => Self::String,
            Token::Number | Token::Constant => Self::Number,
            Token::Comment => Self::Comment,
            Token::Function | Token::Attribute => Self::Function,
            Token::Type => Self::Type,
            Token::Operator | Token::Punctuation => Self::Punctuation,
            Token::Property => Self::Property,
        }
    }
}
