//! What a trace of a real Node process says about itself, and about what could not be seen.

use super::{JobId, PromiseId};

/// One event loop: a process's main thread, or a worker.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Process {
    /// Node's, as in `24.16.0`.
    pub version: String,
    pub pid: u32,
    /// 0 for the main thread.
    pub thread: u32,
    /// The name of the file that Node was started on.
    pub entry: String,
    /// That file is the user's, and not a tool's.
    pub starts_in_own_code: bool,
    /// It ran with probes. Without them, a step has a call stack only where one was captured.
    pub has_statements: bool,
    /// In order: the microtasks whose place in the queue is known only from when they ran.
    pub inferred: Vec<JobId>,
    /// In order: the promises of which it is known whether they were fulfilled or rejected.
    pub outcomes_seen: Vec<PromiseId>,
}

impl Process {
    /// Stands for the [library](super::Job::library) of a job whose stack was not captured.
    pub const UNSEEN_LIBRARY: &str = "?";
}
