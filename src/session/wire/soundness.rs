//! What a trace from a file must hold to, so that no reader of it can panic or go round in circles.

use super::form::Coder;
use crate::trace::{Event, Frame, JobId, Place, Step, StepId, Trace};

pub fn check(trace: &Trace, texts: usize, coder: &Coder) -> Result<(), String> {
    let tables = [
        ("facts", &coder.facts, trace.facts.len()),
        ("files", &coder.files, trace.files.len()),
        ("frames", &coder.frames, trace.frames.len()),
        ("jobs", &coder.jobs, trace.jobs.len()),
        ("places", &coder.places, trace.places.len()),
        ("promises", &coder.promises, trace.promises.len()),
        ("steps", &coder.steps, trace.steps.len()),
        ("texts", &coder.texts, texts),
        ("timings", &coder.timings, trace.timings.len()),
    ];
    for (table, column, rows) in tables {
        require(column.rows_named <= rows as u64, table)?;
    }
    require(!trace.files.is_empty(), "files")?;
    require(trace.steps.last().is_some_and(|last| last.event == Event::End), "steps")?;
    require(trace.step_ids().all(|step| follows_its_causes(trace, step)), "steps")?;
    require(trace.output.is_sorted_by_key(|write| write.step), "writes")?;

    let is_in_its_file = |place: &Place| trace[place.file].text.get(place.span.range()).is_some();
    require(trace.places.iter().all(is_in_its_file), "places")?;
    let is_on_its_parent = |frame: &Frame| {
        frame.depth.checked_sub(1) == Some(frame.parent.map_or(0, |parent| trace[parent].depth))
    };
    require(trace.frames.iter().all(is_on_its_parent), "frames")
}

fn follows_its_causes(trace: &Trace, step: StepId) -> bool {
    let Step { event, job, .. } = trace[step];
    let has_come = |job: JobId| trace[job].created <= step && trace[job].queued <= Some(step);
    let has_its_write =
        !matches!(event, Event::Output(write) if write as usize >= trace.output.len());
    has_its_write && job.is_none_or(has_come)
}

fn require(holds: bool, table: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("the {table} of its trace do not fit the rest")) }
}
