use super::{JobId, StepId, Time};

/// A point at which a real run could have been slower, and something else have come first.
///
/// Choices are numbered by their position in the trace. A schedule names those that are delayed.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub step: StepId,
    /// The clock, before any delay.
    pub time: Time,
    pub kind: ChoiceKind,
    /// The job that the delay is about.
    pub job: Option<JobId>,
    /// The delay that this run took here; zero in the likeliest run.
    pub delay: Time,
    /// For a choice of yes or no, how much delay "yes" stands for. Others take any amount.
    pub cost: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoiceKind {
    /// The clock moves on just before the timer `job` is set, so it is due later than its elders.
    TimerSetLate,
    /// The timer `job` is already due when the loop looks at its timers.
    TimerAlreadyDue,
    /// Node sets up its output on the first write, while `job` waits on the clock.
    FirstWrite,
    /// That first write takes next to no time.
    QuickWrite,
    /// Node starts its loop sooner than usual, before the timer `job` is due.
    QuickStart,
    /// Node 26 is done with its own start-up work before the check phase.
    StartUpOver,
    /// The pool has already finished `job` when poll looks.
    PoolAlreadyDone,
    /// The pool takes longer over `job`.
    PoolSlow,
    /// The response `job` takes longer.
    ResponseSlow,
    /// A frame is due ahead of the task `job`.
    FrameFirst,
    /// The frame comes late, after `job`.
    FrameLate,
    /// The HTML parser takes a break before the next node.
    ParserPause,
}
