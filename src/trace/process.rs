//! What a trace of a real Node process says about itself, and about what could not be seen.

use super::{JobId, PromiseId, Source, Trace};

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

impl Trace {
    /// Whether a job may be anybody's.
    pub fn is_unseen(&self, job: JobId) -> bool {
        self[job].library.is_some_and(|library| &self[library] == Process::UNSEEN_LIBRARY)
    }

    pub fn process(&self) -> Option<&Process> {
        if let Source::Process(process) = &self.source { Some(process) } else { None }
    }

    /// How many steps are seen to be taken by the user's code.
    pub fn own_steps(&self) -> usize {
        self.steps.iter().filter(|step| step.own_frame().is_some()).count()
    }

    /// Whether nothing showed the moment at which a job was queued, nor always by whom.
    pub fn is_inferred(&self, job: JobId) -> bool {
        self.process().is_some_and(|process| process.inferred.binary_search(&job).is_ok())
    }

    /// Whether [`Promise::rejected`](super::Promise::rejected) can be relied on.
    pub fn knows_outcome(&self, promise: PromiseId) -> bool {
        self.process().is_none_or(|process| process.outcomes_seen.binary_search(&promise).is_ok())
    }
}
