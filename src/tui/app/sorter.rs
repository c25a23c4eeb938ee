//! Sorting a long run's jobs into the waterfall's rows, which is too slow to do within a frame.

use std::sync::Arc;

use crate::tui::task::{Patience, Task, Waker};
use crate::view::index::IndexedRun;

pub struct Sorter {
    waker: Waker,
    task: Option<Task<()>>,
}

impl Sorter {
    pub fn new(waker: Waker) -> Self {
        Self { waker, task: None }
    }

    /// Sees to it that the run will have its waterfall.
    pub fn want(&mut self, run: &Arc<IndexedRun>, all_jobs: bool) {
        if self.task.is_none() && run.ready_waterfall(all_jobs).is_none() {
            let run = run.clone();
            self.task = Some(Task::spawn(&self.waker, move |_| _ = run.waterfall(all_jobs)));
        }
    }

    /// Returns whether one has just been finished.
    pub fn collect(&mut self, patience: Patience) -> bool {
        self.task.take_if(|task| task.wait(patience).is_some()).is_some()
    }
}
