//! A run as rows of bars: one row for each async call, request or chain of callbacks.
//!
//! [`strands`] sorts the jobs into rows, and [`axis`] gives each step its place from left to right.

mod axis;
mod strands;

pub use axis::{Axis, Lens, Ruler};
pub use strands::Strand;

use crate::trace::{JobId, Queue, StepId, Trace};

pub struct Waterfall {
    /// From top to bottom: each comes after the one that it was started from.
    pub strands: Vec<Strand>,
    row_of_job: Vec<Option<u32>>,
    /// By row, layer and step. Those of one row and layer do not overlap.
    bars: Vec<Bar>,
    pub axis: Axis,
}

/// What a bar stands for. A later one is drawn over an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Waiting for a promise.
    Promise,
    /// Ready, and waiting for its turn.
    Turn,
    /// Waiting for a timer, the thread pool or the network.
    Clock,
    /// Holding the thread.
    Run,
}

#[derive(Clone, Copy, Debug)]
pub struct Bar {
    row: u32,
    pub layer: Layer,
    pub from: StepId,
    pub to: StepId,
    pub job: JobId,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Promise, Self::Turn, Self::Clock, Self::Run];
}

impl Waterfall {
    pub fn of(trace: &Trace, folds_jobs: bool) -> Self {
        let (strands, row_of_job) = strands::sort(trace, folds_jobs);
        let mut bars = Vec::new();
        for (job, row) in trace.job_ids().zip(&row_of_job) {
            let Some(row) = *row else { continue };
            let bar = |(layer, from, to)| Bar { row, layer, from, to, job };
            // What a library waits for, such as a socket's timeout, would hide the row's own waits.
            let is_folded = folds_jobs && trace.is_foreign(job);
            let stages = stages(trace, job).into_iter().flatten().map(bar);
            bars.extend(stages.filter(|bar| !is_folded || bar.layer == Layer::Run));
        }
        for (row, strand) in (0..).zip(&strands) {
            // An async call holds the thread from its start to its first `await`.
            if let (Some(_), job) = (strand.call, strand.first_job) {
                let at = trace[job].created;
                let is_own = row_of_job[job.index()] == Some(row);
                let job = trace[at].job.filter(|_| is_own);
                bars.extend(job.map(|job| Bar { row, layer: Layer::Run, from: at, to: at, job }));
            }
        }
        bars.sort_unstable_by_key(|bar| (bar.row, bar.layer, bar.from, bar.to));
        bars.dedup_by(|bar, earlier| {
            let is_same_lane = (bar.row, bar.layer) == (earlier.row, earlier.layer);
            if is_same_lane {
                bar.from = bar.from.max(earlier.to);
            }
            is_same_lane && bar.to <= earlier.to
        });
        Self { strands, row_of_job, bars, axis: Axis::of(trace) }
    }

    pub fn row_of(&self, job: JobId) -> Option<usize> {
        self.row_of_job[job.index()].map(|row| row as usize)
    }

    pub fn bars(&self, row: usize, layer: Layer) -> &[Bar] {
        let key = (row as u32, layer);
        let from = &self.bars[self.bars.partition_point(|bar| (bar.row, bar.layer) < key)..];
        &from[..from.partition_point(|bar| (bar.row, bar.layer) == key)]
    }
}

/// The steps between which a job waits, stands in line and runs.
fn stages(trace: &Trace, job: JobId) -> [Option<(Layer, StepId, StepId)>; 3] {
    let (job, end) = (&trace[job], trace.last_step());
    let wait = if job.queue == Queue::Microtask { Layer::Promise } else { Layer::Clock };
    let waits = job.waited() || job.timing.is_some();
    // A fake timer waits in its queue, for the fake clock.
    let queued = if job.queue == Queue::FakeTimers { Layer::Clock } else { Layer::Turn };
    [
        waits.then(|| (wait, job.created, job.queued.or(job.left).unwrap_or(end))),
        job.queued.map(|from| (queued, from, job.left.unwrap_or(end))),
        job.started().map(|started| (Layer::Run, started, job.ended.unwrap_or(end))),
    ]
}
