//! The async context: which of `AsyncLocalStorage`'s frames code runs in. Frames are numbers of
//! the library's own choosing, and 0 is the empty one.

use crate::trace::{JobId, PromiseId};

/// A job runs in the frame that it was registered in.
#[derive(Debug, Default)]
pub struct AsyncContext {
    pub current: u32,
    of_jobs: Vec<u32>,
    of_promises: Vec<u32>,
}

impl AsyncContext {
    /// Call for each job, in the order of their ids.
    pub fn job_added(&mut self) {
        self.of_jobs.push(self.current);
    }

    /// Call for each promise, in the order of their ids.
    pub fn promise_added(&mut self) {
        self.of_promises.push(self.current);
    }

    pub fn enter(&mut self, job: JobId) {
        self.current = self.of_jobs[job.index()];
    }

    /// For a job that follows from `cause`, which is no longer running.
    pub fn inherit(&mut self, job: JobId, cause: JobId) {
        self.of_jobs[job.index()] = self.of_jobs[cause.index()];
    }

    /// For the job that makes `promise` follow a thenable.
    pub fn inherit_from_promise(&mut self, job: JobId, promise: PromiseId) {
        self.of_jobs[job.index()] = self.of_promises[promise.index()];
    }
}
