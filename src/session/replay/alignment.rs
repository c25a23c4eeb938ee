//! Format 1 holds a run's causes and some of its steps, but no trace. Today's model may stand in
//! for one only if it prints what is listed, and starts the listed callbacks in their order.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Recorded;
use crate::control::Control;
use crate::experiments::{Bounds, Run};
use crate::session::wire::{Listed, event_key, line_of};
use crate::trace::{Event, JobId, Note, NoteKind, StepId, Trace};

/// A run that agrees with the recording, and the step in it of each of the recording's lines.
pub fn agreeing_run(recorded: &Recorded) -> Option<(Run, Vec<StepId>)> {
    let (listed, control) = (recorded.in_order(), Control::default());
    let align = |trace: &Trace| align(trace, &listed, recorded.is_tour);
    let mut run =
        Run::simulate(recorded.snippet.clone(), recorded.options.clone(), &control).ok()?;
    if align(&run.trace).is_none() {
        // The order may still be possible, under a schedule that is written otherwise today.
        let experiments = run.experiments(&control).ok().filter(|it| it.can_vary())?;
        let races = experiments.races(&Bounds::in_passing(), |_| ()).ok()?;
        let outcome = races.outcomes.into_iter().find(|it| align(&it.trace).is_some())?;
        run = experiments.vary(|options| options.model.schedule = Some(outcome.schedule)).ok()?;
    }
    let steps = align(&run.trace)?;
    if !is_listed_exactly(&run.trace, &listed) {
        let kind =
            NoteKind::SimulatedAgain { listed: listed.len() as u32, steps: recorded.steps as u32 };
        Arc::get_mut(&mut run.trace)?.notes.insert(0, Note { step: StepId::FIRST, at: None, kind });
    }
    Some((run, recorded.for_each_line(&listed, &steps)))
}

fn is_listed_exactly(trace: &Trace, listed: &[&Listed]) -> bool {
    let is_same = |(step, listed): (StepId, &&Listed)| {
        likeness(trace, step, listed) == (true, true)
            && (trace[step].time.as_ms_f64() - listed.ms).abs() < 0.5
    };
    trace.steps.len() == listed.len() && trace.step_ids().zip(listed).all(is_same)
}

/// Finds each listed step in `trace`. Writes, the starts of callbacks and the end must be there.
/// Another release may have more or fewer of the other steps, so each gets the likeliest one.
fn align(trace: &Trace, listed: &[&Listed], wants_all: bool) -> Option<Vec<StepId>> {
    let write_at =
        |count: usize| trace.output.get(count).map_or(trace.last_step(), |it| it.step).index();
    let mut steps = Vec::new();
    // The last step that had to be there: its index in `trace`, and as it was recorded.
    let mut anchor = None;
    for listed in listed {
        let (found, recorded) = anchor.unwrap_or((0, 0));
        let expected = found + (listed.step_id().index() - recorded);
        let from = listed.writes.checked_sub(1).map_or(0, write_at).max(found);
        let between_writes = from..write_at(listed.writes).max(from + 1);
        let step = match listed.event.as_str() {
            "end" => ends_alike(trace, listed).then(|| trace.last_step())?,
            "output" => {
                let (index, data) = listed.write()?;
                trace.output.get(index).filter(|write| trace[write.text] == *data)?.step
            }
            "start" | "dequeue" => {
                let is_new = |index: &usize| anchor.is_none() || *index > found;
                let by_number = listed
                    .job
                    .and_then(|job| trace.jobs.get(job.checked_sub(1)? as usize)?.started());
                let likely = by_number.map(StepId::index).filter(|it| between_writes.contains(it));
                let mut candidates =
                    likely.into_iter().chain(between_writes).filter(is_new).map(StepId::new);
                candidates.find(|&step| starts_alike(trace, step, listed))?
            }
            _ if wants_all => {
                let rank = |&index: &usize| {
                    (likeness(trace, StepId::new(index), listed), Reverse(index.abs_diff(expected)))
                };
                steps.push(StepId::new(between_writes.max_by_key(rank).unwrap_or(from)));
                continue;
            }
            _ => {
                steps.push(StepId::new(from));
                continue;
            }
        };
        if step.index() < found {
            return None;
        }
        anchor = Some((step.index(), listed.step_id().index()));
        steps.push(step);
    }
    Some(steps)
}

fn likeness(trace: &Trace, step: StepId, listed: &Listed) -> (bool, bool) {
    (line_of(trace, step) == listed.line, event_key(trace, step) == listed.event)
}

fn starts_alike(trace: &Trace, step: StepId, listed: &Listed) -> bool {
    let is_from_its_queue = |job: JobId| listed.queue.as_deref() == Some(trace[job].queue.key());
    matches!(trace[step].event, Event::Dequeue(job) if is_from_its_queue(job))
        && line_of(trace, step) == listed.line
        && trace.output_until(step).len() == listed.writes
}

/// Where a limit stopped the run is no part of the program's order.
fn ends_alike(trace: &Trace, listed: &Listed) -> bool {
    listed.exit == Some(trace.ending.exit_code)
        && (trace.ending.was_stopped() || trace.output.len() == listed.writes)
}
