use super::{PlaceId, PromiseId};

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ending {
    pub reason: EndReason,
    pub exit_code: i32,
    /// The code that ended it, or was running when it was stopped.
    pub at: Option<PlaceId>,
}

impl Ending {
    /// The exit code of a program that would not have ended by itself, as `timeout(1)` has it.
    pub const EXIT_STOPPED: i32 = 124;

    /// Whether we ended the run, where a real runtime would have gone on.
    pub fn was_stopped(&self) -> bool {
        matches!(self.reason, EndReason::Limit(_) | EndReason::Unsupported { .. })
    }

    /// Whether the program itself ran into a limit, and was not just cancelled or cut for a recording.
    pub fn is_runaway(&self) -> bool {
        matches!(self.reason, EndReason::Limit(limit) if !matches!(limit, Limit::Cancelled | Limit::Recording))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum EndReason {
    /// Nothing was left that keeps the loop alive.
    #[default]
    Drained,
    /// `process.exit()`.
    Exit,
    /// A signal, such as `SIGTERM`, that nobody listened for.
    Signal {
        name: String,
    },
    /// A real loop's record stops without an exit. Only the command's own process tells by which signal.
    Killed {
        signal: Option<String>,
    },
    Uncaught {
        message: String,
    },
    UnhandledRejection {
        promise: Option<PromiseId>,
        message: String,
    },
    UnsettledTopLevelAwait,
    /// vitest ends the process after the last test.
    TestsOver,
    /// The page has listeners, and only a click could make anything more happen.
    WaitingForClick,
    /// A server or port keeps Node alive, but nothing in the snippet will ever reach it.
    WaitingForever,
    /// The program called an API that is not modelled, or not allowed.
    Unsupported {
        api: String,
    },
    Limit(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// `--max-steps`
    Steps,
    /// `--max-seconds`
    Seconds,
    /// Callbacks went on bringing about callbacks for seconds, and `--max-seconds` was not given.
    Endless,
    /// `--max-memory`
    Memory,
    /// The user stopped the simulation.
    Cancelled,
    /// The run went on, but its recording keeps only the beginning.
    Recording,
}
