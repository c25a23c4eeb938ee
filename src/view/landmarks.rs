//! A summary of each stretch of steps, so that a search can pass over most of a long trace.

use super::moves::Direction;
use crate::trace::{Event, Phase, Queue, StepId, Trace};

const STRETCH: usize = 1024;

pub struct Landmarks(Vec<Summary>);

/// What a stretch may hold. It can say yes wrongly, but never no.
#[derive(Clone, Copy)]
pub struct Summary {
    pub shallowest: u32,
    pub has_debugger: bool,
    pub has_fold: bool,
    lines: u128,
    phases: u16,
    queues: u16,
}

impl Landmarks {
    pub fn of(trace: &Trace) -> Self {
        let summaries = trace.steps.chunks(STRETCH).map(|steps| {
            let mut summary = Summary::EMPTY;
            for step in steps {
                let depth = step.frame.map_or(0, |frame| trace[frame].depth);
                summary.shallowest = summary.shallowest.min(depth);
                summary.lines |= step.at.map_or(0, |at| line_bit(trace[at].span.line));
                summary.phases |= 1 << step.phase as u16;
                match step.event {
                    Event::Debugger => summary.has_debugger = true,
                    Event::Folded(_) => summary.has_fold = true,
                    Event::Dequeue(job) => summary.queues |= 1 << trace[job].queue as u16,
                    _ => {}
                }
            }
            summary
        });
        Self(summaries.collect())
    }

    pub fn has_fold(&self) -> bool {
        self.0.iter().any(|summary| summary.has_fold)
    }

    /// The nearest step past `from` that `is_it`, among the stretches that `may_hold` one.
    pub fn find(
        &self,
        trace: &Trace,
        (from, direction): (StepId, Direction),
        may_hold: impl Fn(&Summary) -> bool,
        is_it: impl Fn(StepId) -> bool,
    ) -> Option<StepId> {
        let range = match direction {
            Direction::Forward => from.index() + 1..trace.steps.len(),
            Direction::Back => 0..from.index(),
        };
        let mut found = (range.start / STRETCH..range.end.div_ceil(STRETCH))
            .filter(|&stretch| may_hold(&self.0[stretch]))
            .flat_map(|at| (at * STRETCH).max(range.start)..((at + 1) * STRETCH).min(range.end))
            .map(StepId::new)
            .filter(|&step| is_it(step));
        match direction {
            Direction::Forward => found.next(),
            Direction::Back => found.next_back(),
        }
    }
}

impl Summary {
    const EMPTY: Self = Self {
        shallowest: u32::MAX,
        has_debugger: false,
        has_fold: false,
        lines: 0,
        phases: 0,
        queues: 0,
    };

    pub fn has_line(&self, line: u32) -> bool {
        self.lines & line_bit(line) != 0
    }

    pub fn has_phase(&self, phase: Phase) -> bool {
        self.phases & 1 << phase as u16 != 0
    }

    pub fn has_queue(&self, queue: Queue) -> bool {
        self.queues & 1 << queue as u16 != 0
    }
}

fn line_bit(line: u32) -> u128 {
    1 << (line % u128::BITS)
}
