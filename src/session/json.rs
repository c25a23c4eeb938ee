//! Writes a recording as JSON Lines.

use std::io::{self, Write};

use clap::ValueEnum;
use serde::Serialize;

use super::wire::{self, About, Header, Record};
use super::{Camera, Detail, Recording, Selection};
use crate::control::Control;
use crate::experiments::{Given, Run};
use crate::options::Model;
use crate::syntax::Language;
use crate::trace::{Answer, EndReason, Event, FileId, Limit, ModuleKind, StepId};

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
    let mut line = Vec::new();
    let records = selection.stops().filter(is_wanted).count();
    write_line(&header(recording, records), &mut line, out)?;
    for (step, notes) in selection.stops().filter(is_wanted) {
        let frame = (selection.detail == Detail::Frames).then(|| camera.plain(step));
        write_line(&Record { notes, frame, ..record(recording, step) }, &mut line, out)?;
    }
    Ok(())
}

fn write_line(value: &impl Serialize, line: &mut Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    line.clear();
    serde_json::to_writer(&mut *line, value)?;
    line.push(b'\n');
    out.write_all(line)
}

fn header(recording: &Recording, records: usize) -> Header {
    let &Recording { run: run @ Run { snippet, options, trace, .. }, visits, .. } = recording;
    let Given { env, argv, inputs } =
        run.experiments(&Control::default()).expect("replay simulates").least_given();
    // No `..` here: a new option of the model must not be forgotten.
    let Model { runtime: _, module, io_ms, net_ms, clicks, seed, schedule, stand_ins } =
        &options.model;
    let module_key =
        |module: Option<ModuleKind>| Some(module?.to_possible_value()?.get_name().to_owned());
    let met = |limit| trace.ending.reason == EndReason::Limit(limit);
    // Where real time decided, a replay must still stop at the same step.
    let was_cut = met(Limit::Steps) || met(Limit::Endless) || met(Limit::Cancelled);
    let max_steps = if was_cut {
        trace.repeat.as_ref().map_or(0, |it| it.counted_steps)
    } else {
        options.limits.max_steps
    };
    let language = match snippet.language {
        Language::JavaScript => "javascript",
        Language::TypeScript => "typescript",
        Language::Html => "html",
    };
    let answers = inputs.answers.into_iter().map(|(question, answer)| {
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
        records,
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
            clicks: clicks.iter().map(ToString::to_string).collect(),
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
                label: narrator.job_label(job),
            })
        }
        Event::Output(write) => {
            let write = trace.output[write as usize];
            Some(About::Output { stream: write.stream.key(), data: &trace[write.text] })
        }
        Event::End => {
            let findings = recording.findings().into_iter().map(|it| wire::Finding::new(trace, it));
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
