//! Where the user stands in a run, and where each move leads from there.

use super::index::{Extent, IndexedRun};
use super::moves::{Breakpoint, Direction, Move, Stride};
use super::panes::Subject;
use crate::trace::{Event, JobId, StepId, Trace};

#[derive(Clone, Debug)]
pub struct Cursor {
    pub step: StepId,
    pub breakpoints: Vec<Breakpoint>,
    /// Jobs that run none of the user's code are shown, and stopped at, one by one.
    pub all_jobs: bool,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { step: StepId::FIRST, breakpoints: Vec::new(), all_jobs: false }
    }
}

impl Cursor {
    /// Where a move ends; `None` if that lies beyond what has been simulated so far.
    pub fn destination(&self, run: &IndexedRun, movement: Move) -> Option<StepId> {
        match (movement.find(run, self), movement.direction()) {
            (Some(step), _) => Some(step),
            (None, Direction::Back) => Some(StepId::FIRST),
            (None, Direction::Forward) => (run.extent == Extent::Whole).then(|| run.last_step()),
        }
    }

    /// The move to where a row next runs or, going back, to where it came from.
    pub fn move_to(&self, run: &IndexedRun, subject: &Subject, way: Direction) -> Option<Move> {
        let until = |breakpoint| Move::By(Stride::Until(breakpoint), way);
        Some(match *subject {
            Subject::Step(step) => Move::To(step),
            Subject::Printed(line) => Move::To(run.printed_at(line)),
            Subject::Job(job) => Move::To(self.moment_of(&run.trace, job, way)),
            Subject::Line(file, line) => until(Breakpoint::Line(file, line)),
            Subject::Queue(queue) => until(Breakpoint::Queue(queue)),
            Subject::Phase(phase) => until(Breakpoint::Phase(phase)),
            Subject::Variable(_) => return None,
        })
    }

    /// Returns whether it is set now.
    pub fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) -> bool {
        let known = self.breakpoints.iter().position(|&known| known == breakpoint);
        match known {
            Some(known) => _ = self.breakpoints.remove(known),
            None => self.breakpoints.push(breakpoint),
        }
        known.is_none()
    }

    pub fn is_at_end(&self, run: &IndexedRun) -> bool {
        run.extent == Extent::Whole && self.step == run.last_step()
    }

    /// Whether playing pauses here.
    pub fn is_at_stop(&self, run: &IndexedRun) -> bool {
        let trace = &run.trace;
        self.is_at_end(run)
            || trace[self.step].event == Event::Debugger
            || self.breakpoints.iter().any(|point| point.stops_at(trace, self.step))
    }

    /// The step at which a job runs. If it never does, or already has, where it came from.
    fn moment_of(&self, trace: &Trace, job: JobId, way: Direction) -> StepId {
        let job = &trace[job];
        let ahead = job.left.filter(|&left| left > self.step && way == Direction::Forward);
        ahead.or(job.queued.filter(|&queued| queued < self.step)).unwrap_or(job.created)
    }
}
