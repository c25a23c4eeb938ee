//! From a recording's first line to the program that it is of.

use std::sync::Arc;

use clap::ValueEnum;
use serde::Deserialize;

use super::error::{ReplayError, damaged};
use crate::options::{Access, Limits, Model, Options, milliseconds};
use crate::session::wire::{self, Header};
use crate::snippet::{MAX_SOURCE_BYTES, Snippet};
use crate::syntax::Language;
use crate::trace::{Answer, FileId, Inputs, ModuleKind, Runtime};

/// How every recording that we write begins.
pub const OPENING: &str = r#"{"format":"loopscope""#;

pub fn read(line: &str) -> Result<Header, ReplayError> {
    #[derive(Deserialize)]
    struct Stamp {
        format: String,
        version: u32,
    }
    match serde_json::from_str::<Stamp>(line) {
        Ok(stamp) if stamp.format != wire::FORMAT => Err(ReplayError::NotARecording),
        Ok(Stamp { version, .. }) if version > wire::VERSION => {
            Err(ReplayError::TooNew { version })
        }
        Err(_) if !line.starts_with(OPENING) => Err(ReplayError::NotARecording),
        _ => serde_json::from_str(line).map_err(|error| damaged(1, error)),
    }
}

pub fn snippet(wire: &wire::Snippet) -> Result<Snippet, String> {
    if wire.text.len() > MAX_SOURCE_BYTES {
        return Err("the snippet is too large".to_owned());
    }
    let mut snippet = Snippet::from_text(&wire.name, &wire.text);
    snippet.module = module(wire.module.as_deref())?;
    snippet.language = match wire.language.as_str() {
        "javascript" => Language::JavaScript,
        "typescript" => Language::TypeScript,
        "html" => Language::Html,
        other => return Err(format!("unknown language: {other}")),
    };
    Ok(snippet)
}

pub fn options(
    Header { runtime, options, inputs, .. }: Header,
    limits: Limits,
) -> Result<Options, String> {
    let time = |ms: Option<f64>| ms.map(|ms| milliseconds(&ms.to_string())).transpose();
    let model = Model {
        runtime: Some(Runtime::from_str(&runtime, false)?),
        module: module(options.module.as_deref())?,
        io_ms: time(options.io_ms)?,
        net_ms: time(options.net_ms)?,
        events: options.outside_events()?,
        seed: options.seed,
        schedule: options.schedule.map(|schedule| schedule.parse()).transpose()?,
        stand_ins: options.stand_ins,
    };
    let answers = inputs.answers.into_iter().map(|(question, answer)| match answer {
        wire::Answer::Text(text) => (question, Answer::Text(text)),
        wire::Answer::Base64(text) => (question, Answer::Base64(text)),
        wire::Answer::Error(code) => (question, Answer::Error(code)),
    });
    let breakpoint =
        |(file, line): (u32, u32)| (FileId::new(file.saturating_sub(1) as usize), line);
    Ok(Options {
        model,
        access: Access { allow_read: Vec::new(), env: options.env, argv: options.argv },
        limits: Limits {
            max_steps: options.max_steps.unwrap_or(u32::MAX).clamp(1, limits.max_steps),
            max_seconds: Some(options.max_seconds.unwrap_or(f64::MAX).clamp(0.0, limits.seconds())),
            max_memory: options.max_memory.unwrap_or(u32::MAX).clamp(1, limits.max_memory),
        },
        unfolded_lines: options.breakpoints.into_iter().map(breakpoint).collect(),
        inputs: Some(Arc::new(Inputs {
            epoch_ms: inputs.epoch_ms,
            time_zone: inputs.time_zone,
            answers: answers.collect(),
        })),
        ..Options::default()
    })
}

fn module(key: Option<&str>) -> Result<Option<ModuleKind>, String> {
    key.map(|key| ModuleKind::from_str(key, false)).transpose()
}
