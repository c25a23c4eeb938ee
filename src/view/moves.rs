//! Where each way of moving through a run leads.

use super::cursor::Cursor;
use super::index::IndexedRun;
use super::landmarks::Summary;
use super::panes::Subject;
use crate::control::Control;
use crate::explain::{Narrator, phase_name};
use crate::lang::Lang;
use crate::trace::{Event, FileId, JobId, JobKind, Phase, Queue, StepId, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

impl Direction {
    pub fn sign(self) -> isize {
        if self == Self::Forward { 1 } else { -1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Step,
    /// A step that passes over calls.
    Over,
    /// One that also passes over an `await`, and so stays in the same async call.
    OverAwait,
    Callback,
    /// Out of the running function.
    Finish,
    Phase,
    Output,
    /// To a breakpoint or a `debugger` statement.
    Continue,
    /// To where this one breakpoint would stop.
    Until(Breakpoint),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    By(Stride, Direction),
    To(StepId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    Line(FileId, u32),
    /// Stops where the loop enters the phase.
    Phase(Phase),
    /// Stops where a job from the queue starts.
    Queue(Queue),
    /// Stops at one step, which writes a watched variable.
    Write(StepId),
}

impl Move {
    /// The step that this move finds, or `None` if it runs off the trace.
    pub fn find(self, run: &IndexedRun, cursor: &Cursor) -> Option<StepId> {
        let from = cursor.step;
        let (stride, direction) = match self {
            Self::To(step) => return (step <= run.last_step()).then_some(step),
            Self::By(stride, direction) => (stride, direction),
        };
        let (trace, start) = (&*run.trace, (from, direction));
        let up_to_depth = |depth: u32| {
            let may_hold = |summary: &Summary| summary.shallowest <= depth;
            run.landmarks.find(trace, start, may_hold, |step| trace.depth(step) <= depth)
        };
        let stopping = |breakpoints: &[Breakpoint], at_debugger: bool| {
            let may_hold = |summary: &Summary| {
                (at_debugger && summary.has_debugger)
                    || breakpoints.iter().any(|point| point.may_stop_in(summary))
            };
            run.landmarks.find(trace, start, may_hold, |step| {
                (at_debugger && trace[step].event == Event::Debugger)
                    || breakpoints.iter().any(|point| point.stops_at(trace, step))
            })
        };
        let passages = run.passages(cursor.all_jobs);
        let stop = |step: Option<StepId>| step.map(|step| passages.stop_from(step, direction));
        let over = match trace.depth(from) {
            // Between callbacks there is no call to pass over.
            0 => u32::MAX,
            depth => depth,
        };
        let found = match stride {
            Stride::Step => stop(up_to_depth(u32::MAX)),
            Stride::Over => stop(up_to_depth(over)),
            Stride::OverAwait => match direction {
                Direction::Forward => after_await(trace, from, stop(up_to_depth(over))),
                Direction::Back => before_await(run, from).or_else(|| stop(up_to_depth(over))),
            },
            Stride::Finish => up_to_depth(trace.depth(from).saturating_sub(1)),
            Stride::Callback => beyond(&passages.starts, start, |&step| step),
            Stride::Phase => beyond(trace.phase_starts(), start, |&step| step),
            Stride::Output => beyond(&trace.output, start, |write| write.step),
            Stride::Continue => {
                let (writes, others): (Vec<Breakpoint>, Vec<Breakpoint>) =
                    cursor.breakpoints.iter().partition(|point| point.written().is_some());
                let stops = writes
                    .into_iter()
                    .filter_map(Breakpoint::written)
                    .chain(stopping(&others, true));
                let mut stops: Vec<_> = stops.collect();
                stops.sort_unstable();
                beyond(&stops, start, |&step| step)
            }
            Stride::Until(breakpoint) => stopping(&[breakpoint], false),
            Stride::End => None,
        };
        found.filter(|&step| step <= run.last_step())
    }

    pub fn direction(self) -> Direction {
        match self {
            Self::By(_, direction) => direction,
            Self::To(_) => Direction::Forward,
        }
    }
}

impl Breakpoint {
    /// The one that a row stands for.
    pub fn on(subject: &Subject, trace: &Trace) -> Option<Self> {
        match *subject {
            Subject::Line(file, line) => Some(Self::Line(file, line)),
            Subject::Queue(queue) => Some(Self::Queue(queue)),
            Subject::Job(job) => Some(Self::Queue(trace[job].queue)),
            Subject::Phase(phase) => Some(Self::Phase(phase)),
            _ => None,
        }
    }

    pub fn written(self) -> Option<StepId> {
        if let Self::Write(step) = self { Some(step) } else { None }
    }

    fn may_stop_in(self, summary: &Summary) -> bool {
        match self {
            Self::Line(_, line) => summary.has_line(line),
            Self::Phase(phase) => summary.has_phase(phase),
            Self::Queue(queue) => summary.has_queue(queue),
            Self::Write(_) => true,
        }
    }

    pub fn stops_at(self, trace: &Trace, id: StepId) -> bool {
        let step = &trace[id];
        match self {
            Self::Write(written) => written == id,
            Self::Phase(phase) => {
                step.phase == phase && trace.phase_starts().binary_search(&id).is_ok()
            }
            Self::Queue(queue) => {
                matches!(step.event, Event::Dequeue(job) if trace[job].queue == queue)
            }
            Self::Line(file, line) => {
                let before = id.index().checked_sub(1).map(StepId::new);
                // A line stops once a visit, however many steps the visit takes.
                let goes_on = |before: StepId| {
                    running_line(trace, before) == Some((file, line))
                        && trace[before].frame == step.frame
                        && !(trace[before].at == step.at
                            && is_repeat(trace[before].event, step.event))
                };
                running_line(trace, id) == Some((file, line)) && !before.is_some_and(goes_on)
            }
        }
    }
}

/// The nearest step whose sentence, phase, line of source or output holds `text`, in any case, and
/// whether the search went round to the other end for it.
pub fn search(
    run: &IndexedRun,
    (text, lang): (&str, Lang),
    (from, direction): (StepId, Direction),
    control: &Control,
) -> Option<(StepId, bool)> {
    let (trace, text) = (&*run.trace, text.to_lowercase());
    let holds = |other: &str| other.to_lowercase().contains(&text);
    let narrator = Narrator::new(trace, lang);
    let on_line: Vec<Vec<bool>> =
        run.listings.iter().map(|listing| listing.text.lines().map(holds).collect()).collect();
    let matches = |step: StepId| {
        let in_source = running_line(trace, step).is_some_and(|(file, line)| {
            on_line[file.index()].get((line as usize).wrapping_sub(1)) == Some(&true)
        });
        let in_event = match trace[step].event {
            Event::Output(write) => holds(&trace[trace.output[write as usize].text]),
            Event::Phase { .. } => holds(phase_name(trace[step].phase, lang)),
            _ => false,
        };
        in_source || in_event || holds(&narrator.step(step))
    };
    let beyond = |from| {
        let is_it = |at| control.is_cancelled() || matches(at);
        let found = run.landmarks.find(trace, (from, direction), |_| true, is_it);
        found.filter(|&step| step <= run.last_step())
    };
    let other_end = if direction == Direction::Back { run.last_step() } else { StepId::FIRST };
    let round = || Some(other_end).filter(|&end| matches(end)).or_else(|| beyond(other_end));
    beyond(from).map(|step| (step, false)).or_else(|| Some((round()?, true)))
}

/// The job that goes on with a function which has just paused at an `await`.
pub fn paused_at(trace: &Trace, step: StepId) -> Option<JobId> {
    match trace[step].event {
        Event::Suspend(_) => trace.awaited_at(step),
        Event::Enqueue(job) if trace[job].kind == JobKind::Await && !trace[job].waited() => {
            Some(job)
        }
        _ => None,
    }
}

/// The `next` step or, if the function pauses at an `await` on the way, where it resumes.
fn after_await(trace: &Trace, from: StepId, next: Option<StepId>) -> Option<StepId> {
    if let Some(job) = paused_at(trace, from) {
        return trace[job].started();
    }
    let next = next?;
    let pauses = trace[from].frame.is_some_and(|frame| trace[next].event == Event::Suspend(frame));
    let resumed = trace.awaited_at(next).filter(|_| pauses).and_then(|job| trace[job].started());
    resumed.or(Some(next))
}

/// From where a function resumes after an `await`, its last step before that.
fn before_await(run: &IndexedRun, from: StepId) -> Option<StepId> {
    let trace = &run.trace;
    let Event::Dequeue(job) = trace[from].event else { return None };
    let paused = trace[job].created;
    let (JobKind::Await, Event::Suspend(frame)) = (trace[job].kind, trace[paused].event) else {
        return None;
    };
    let depth = trace[frame].depth;
    let may_hold = |summary: &Summary| summary.shallowest <= depth;
    run.landmarks.find(trace, (paused, Direction::Back), may_hold, |at| trace.depth(at) <= depth)
}

/// The line whose code runs at a step. Leaving a function runs none, and nor does the loop.
fn running_line(trace: &Trace, step: StepId) -> Option<(FileId, u32)> {
    let step = &trace[step];
    let runs_code = step.frame.is_some() || matches!(step.event, Event::Suspend(_));
    let at = step.at.filter(|_| runs_code && !matches!(step.event, Event::Return(_)))?;
    Some((trace[at].file, trace[at].span.line))
}

/// Whether two steps at one place are two rounds of a loop.
fn is_repeat(first: Event, second: Event) -> bool {
    std::mem::discriminant(&first) == std::mem::discriminant(&second)
}

fn beyond<T>(
    sorted: &[T],
    (from, direction): (StepId, Direction),
    step_of: impl Fn(&T) -> StepId,
) -> Option<StepId> {
    let found = match direction {
        Direction::Forward => sorted.get(sorted.partition_point(|item| step_of(item) <= from)),
        Direction::Back => sorted[..sorted.partition_point(|item| step_of(item) < from)].last(),
    };
    found.map(step_of)
}
