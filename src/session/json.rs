//! Writes a recording as JSON Lines.

use std::io::{self, Write};
use std::iter;
use std::sync::Arc;

use serde::Serialize;

use super::wire::{self, About, Header, Record, StoredTrace};
use super::{Camera, Detail, Recording, Selection};
use crate::experiments::Run;
use crate::explain::printable_json;
use crate::options::Model;
use crate::options::events::Kind;
use crate::syntax::Language;
use crate::trace::{Answer, EndReason, Event, FileId, Limit, ModuleKind, Source, StepId};

/// A run of up to this many steps is stored whole, whichever of them are listed.
const ALWAYS_KEPT: usize = 2000;

pub fn write(
    recording: &Recording,
    selection: &Selection,
    camera: &mut dyn Camera,
    out: &mut dyn Write,
) -> io::Result<()> {
    let is_wanted = |&(step, notes): &(StepId, &[String])| {
        let is_landmark = matches!(
            recording.run.trace[step].event,
            Event::Dequeue(_) | Event::Output(_) | Event::End
        );
        selection.detail != Detail::Callbacks || is_landmark || !notes.is_empty()
    };
    let listed: Vec<_> = selection.stops().filter(is_wanted).map(|(step, _)| step).collect();
    write_line(&header(recording, &listed), out)?;
    for (step, notes) in selection.stops().filter(is_wanted) {
        let frame = (selection.detail == Detail::Frames).then(|| camera.plain(step));
        write_line(&Record { notes, frame, ..record(recording, step) }, out)?;
    }
    Ok(())
}

pub(super) fn write_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(printable_json(&serde_json::to_string(value)?).as_bytes())?;
    out.write_all(b"\n")
}

/// Of a long run, only as much is kept as the recording's own lines reach into.
fn stored(Run { snippet, trace, .. }: &Run, listed: &[StepId]) -> StoredTrace {
    let is_endless = matches!(trace.ending.reason, EndReason::Limit(_));
    let reached = listed.iter().copied().filter(|&step| !is_endless || step != trace.last_step());
    let until = reached.fold(StepId::new(ALWAYS_KEPT - 1), StepId::max);
    let can_cut = trace.source == Source::Model && until.index() + 1 < trace.last_step().index();
    let beginning = can_cut.then(|| trace.beginning(until));
    StoredTrace::new(beginning.as_ref().unwrap_or(trace), &snippet.text, listed.iter().copied())
}

fn other_loops(run: &Run) -> Vec<StoredTrace> {
    let others = run.loops.iter().filter(|other| !Arc::ptr_eq(other, &run.trace));
    others.map(|other| StoredTrace::new(other, &run.snippet.text, iter::empty())).collect()
}

fn header(recording: &Recording, listed: &[StepId]) -> Header {
    let &Recording { run: run @ Run { snippet, options, trace, .. }, visits, .. } = recording;
    let (env, argv) = (options.access.env.clone(), options.access.argv.clone());
    let inputs = run.inputs().cloned().unwrap_or_default();
    // No `..` here: a new option of the model must not be forgotten.
    let Model { runtime: _, module, io_ms, net_ms, events, seed, schedule, stand_ins } =
        &options.model;
    let module_key = |module: Option<ModuleKind>| Some(module?.key().to_owned());
    let met = |limit| trace.ending.reason == EndReason::Limit(limit);
    // Whatever stopped the run, a repeat of it must stop at the same step.
    let stopped =
        trace.repeat.as_ref().filter(|_| matches!(trace.ending.reason, EndReason::Limit(_)));
    let max_steps = stopped.map_or(options.limits.max_steps, |repeat| repeat.counted_steps);
    let language = match snippet.language {
        Language::JavaScript => "javascript",
        Language::TypeScript => "typescript",
        Language::Html => "html",
    };
    // A repeat gives that answer to whatever it has no answer for.
    let is_needed =
        |(_, answer): &(_, Answer)| !matches!(answer, Answer::Error(code) if code == "ENOENT");
    let answers = inputs.answers.into_iter().filter(is_needed).map(|(question, answer)| {
        let answer = match answer {
            Answer::Text(text) => wire::Answer::Text(text),
            Answer::Base64(text) => wire::Answer::Base64(text),
            Answer::Error(code) => wire::Answer::Error(code),
        };
        (question, answer)
    });
    Header {
        format: wire::FORMAT.to_owned(),
        version: wire::VERSION,
        loopscope: env!("CARGO_PKG_VERSION").to_owned(),
        runtime: trace.platform.runtime.key().to_owned(),
        steps: trace.steps.len(),
        records: listed.len(),
        trace: Some(stored(run, listed)),
        other_loops: other_loops(run),
        loops_before: run.loop_index(),
        visited: visits.is_some(),
        snippet: wire::Snippet {
            name: snippet.name.clone(),
            language: language.to_owned(),
            module: module_key(snippet.module),
            text: snippet.text.to_string(),
        },
        options: wire::Options {
            module: module_key(*module),
            io_ms: *io_ms,
            net_ms: *net_ms,
            clicks: events.of(Kind::Click).map(|click| click.value.clone()).collect(),
            events: events.0.iter().map(wire::StoredEvent::new).collect(),
            seed: *seed,
            schedule: schedule.as_ref().map(ToString::to_string),
            stand_ins: *stand_ins,
            env,
            argv,
            max_steps: Some(max_steps),
            max_seconds: met(Limit::Seconds).then_some(options.limits.seconds()),
            max_memory: met(Limit::Memory).then_some(options.limits.max_memory),
            breakpoints: options
                .unfolded_lines
                .iter()
                .map(|&(file, line)| (file.number(), line))
                .collect(),
        },
        inputs: wire::Inputs {
            epoch_ms: inputs.epoch_ms,
            time_zone: inputs.time_zone,
            answers: answers.collect(),
        },
    }
}

fn record<'a>(recording: &'a Recording, step: StepId) -> Record<'a> {
    let (narrator, trace) = (recording.narrator(), &recording.run.trace);
    let about = match trace[step].event {
        Event::Wait(job) | Event::Enqueue(job) | Event::Dequeue(job) | Event::Cancel(job) => {
            Some(About::Job {
                queue: trace[job].queue.key(),
                job: job.number(),
                number: trace.job_number(job),
                label: narrator.job_label(job),
            })
        }
        Event::Output(write) => {
            let write = trace.output[write as usize];
            Some(About::Output { stream: write.stream.key(), data: &trace[write.text] })
        }
        Event::End => {
            let findings = recording
                .findings()
                .into_iter()
                .map(|it| wire::Finding::new(&recording.narrator(), it));
            Some(About::End { exit: trace.ending.exit_code, findings: findings.collect() })
        }
        _ => None,
    };
    let file = trace[step].at.map(|at| trace[at].file).filter(|&file| file != FileId::FIRST);
    Record {
        step: step.number(),
        ms: (trace[step].time.0 / 1000) as f64 / 1000.0,
        phase: trace[step].phase.key(),
        event: wire::event_key(trace, step),
        line: wire::line_of(trace, step),
        text: narrator.step(step),
        writes: trace.output_until(step).len(),
        depth: trace.depth(step),
        lap: trace.lap(step),
        file: file.map(|file| trace[file].name.as_str()),
        about,
        ..Record::default()
    }
}
