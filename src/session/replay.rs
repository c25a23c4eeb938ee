//! Opens a JSON recording. It holds a run's causes, not its trace: the run is simulated again.

use std::io::{self, BufRead};
use std::sync::Arc;

use clap::ValueEnum;
use serde::Deserialize;

use super::Visit;
use super::wire::{self, Header, Landmark};
use crate::explain::excerpt;
use crate::lang::Lang;
use crate::options::{Access, Limits, Model, Options, milliseconds};
use crate::snippet::{MAX_SOURCE_BYTES, Snippet};
use crate::syntax::Language;
use crate::tr;
use crate::trace::{Answer, FileId, Inputs, ModuleKind, Runtime, StepId, Trace};

/// All that it takes to run a recorded program again, with no other file.
#[derive(Debug)]
pub struct Replay {
    pub snippet: Snippet,
    pub options: Options,
    /// The steps that someone visited; `None` if the recording is of the run itself.
    landmarks: Option<Vec<Landmark>>,
    steps: usize,
}

#[derive(Debug)]
pub enum ReplayError {
    Unreadable(io::Error),
    NotARecording,
    TooNew { version: u32 },
    Damaged { line: usize, cause: String },
    CutShort { found: usize, expected: usize },
}

impl Replay {
    /// A recording may lower `limits`, but never raise them.
    pub fn read(input: impl BufRead, limits: Limits) -> Result<Self, ReplayError> {
        let lines = input
            .split(b'\n')
            .zip(1..)
            .map(|(line, number)| Ok((line.map_err(ReplayError::Unreadable)?, number)));
        let mut lines =
            lines.filter(|line| !matches!(line, Ok((text, _)) if text.trim_ascii().is_empty()));
        let (first, _) = lines.next().ok_or(ReplayError::NotARecording)??;
        let header = header(first.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&first))?;

        let (mut landmarks, mut found) = (Vec::new(), 0);
        for line in lines {
            let (text, line) = line?;
            let landmark: Landmark =
                serde_json::from_slice(&text).map_err(|error| damaged(line, error))?;
            found += 1;
            if header.visited {
                landmarks.push(landmark);
            }
        }
        if found < header.records {
            return Err(ReplayError::CutShort { found, expected: header.records });
        }
        Ok(Self {
            snippet: snippet(&header.snippet).map_err(|cause| damaged(1, cause))?,
            landmarks: header.visited.then_some(landmarks),
            steps: header.steps,
            options: options(header, limits).map_err(|cause| damaged(1, cause))?,
        })
    }

    /// The visited steps as `trace` numbers them. Another release may have more steps or fewer, so
    /// each is found by what happened there. None is dropped, and nor is any note.
    pub fn visits(&self, trace: &Trace) -> Option<Vec<Visit>> {
        let visit = |landmark: &Landmark| Visit {
            step: self.find(landmark, trace),
            notes: landmark.notes.clone(),
        };
        Some(self.landmarks.as_ref()?.iter().map(visit).collect())
    }

    /// The visited steps as the recording numbers them, for when there is no trace to go by.
    pub fn visits_as_numbered(&self) -> Vec<Visit> {
        let visit = |landmark: &Landmark| Visit {
            step: StepId::new(landmark.step.saturating_sub(1) as usize),
            notes: landmark.notes.clone(),
        };
        self.landmarks.iter().flatten().map(visit).collect()
    }

    fn find(&self, landmark: &Landmark, trace: &Trace) -> StepId {
        let last = trace.last_step();
        if landmark.event == "end" {
            return last;
        }
        let likeness = |index: usize| {
            let step = StepId::new(index);
            (
                wire::line_of(trace, step) == landmark.line,
                wire::event_key(trace, step) == landmark.event,
            )
        };
        // The output is what two releases agree on, so the step lies between the same two writes.
        let write_at =
            |count: usize| trace.output.get(count).map_or(last, |write| write.step).index();
        let start = landmark.writes.checked_sub(1).map_or(0, write_at);
        let window = start..write_at(landmark.writes).max(start + 1);
        let recorded = landmark.step.saturating_sub(1) as usize;
        if window.contains(&recorded) && likeness(recorded) == (true, true) {
            return StepId::new(recorded);
        }
        let expected =
            (recorded as f64 * trace.steps.len() as f64 / self.steps.max(1) as f64) as usize;
        let best = window
            .max_by_key(|&index| (likeness(index), std::cmp::Reverse(index.abs_diff(expected))));
        best.map_or(last, StepId::new)
    }
}

impl ReplayError {
    pub fn render(&self, file: &str, lang: Lang) -> String {
        let file = excerpt(file, 200);
        match self {
            Self::Unreadable(cause) => {
                tr!(lang, "cannot read {file}: {cause}", "无法读取 {file}：{cause}")
            }
            Self::NotARecording => tr!(
                lang,
                "{file} is not a JSON recording. `loopscope record FILE -o OUT.json` makes one",
                "{file} 不是 JSON 录制文件。可以用 `loopscope record FILE -o OUT.json` 生成"
            ),
            Self::TooNew { version } => tr!(
                lang,
                "{file} is in version {version} of the format, which needs a newer loopscope",
                "{file} 使用第 {version} 版格式，需要更新的 loopscope"
            ),
            Self::Damaged { line, cause } => {
                tr!(
                    lang,
                    "the recording {file} is damaged on line {line}: {cause}",
                    "录制文件 {file} 的第 {line} 行已损坏：{cause}"
                )
            }
            Self::CutShort { found, expected } => tr!(
                lang,
                "the recording {file} is damaged: it ends after {found} of its {expected} steps",
                "录制文件 {file} 已损坏：应有 {expected} 步，只找到 {found} 步"
            ),
        }
    }
}

fn damaged(line: usize, cause: impl ToString) -> ReplayError {
    let cause = cause.to_string();
    // Each line is parsed by itself, so the parser's own line number would mislead.
    ReplayError::Damaged {
        line,
        cause: excerpt(&cause.replace(" at line 1 column", " at column"), 200),
    }
}

fn header(line: &[u8]) -> Result<Header, ReplayError> {
    #[derive(Deserialize)]
    struct Stamp {
        format: String,
        version: u32,
    }
    let opening = format!("{{\"format\":\"{}\"", wire::FORMAT);
    match serde_json::from_slice::<Stamp>(line) {
        Ok(stamp) if stamp.format != wire::FORMAT => Err(ReplayError::NotARecording),
        Ok(Stamp { version, .. }) if version > wire::VERSION => {
            Err(ReplayError::TooNew { version })
        }
        Err(_) if !line.starts_with(opening.as_bytes()) => Err(ReplayError::NotARecording),
        _ => serde_json::from_slice(line).map_err(|error| damaged(1, error)),
    }
}

fn snippet(wire: &wire::Snippet) -> Result<Snippet, String> {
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

fn options(
    Header { runtime, options, inputs, .. }: Header,
    limits: Limits,
) -> Result<Options, String> {
    let time = |ms: Option<f64>| ms.map(|ms| milliseconds(&ms.to_string())).transpose();
    let model = Model {
        runtime: Some(Runtime::from_str(&runtime, false)?),
        module: module(options.module.as_deref())?,
        io_ms: time(options.io_ms)?,
        net_ms: time(options.net_ms)?,
        clicks: options.clicks.iter().map(|click| click.parse()).collect::<Result<_, _>>()?,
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
        epoch_ms: None,
        inputs: Some(Arc::new(Inputs {
            epoch_ms: inputs.epoch_ms,
            time_zone: inputs.time_zone,
            answers: answers.collect(),
        })),
    })
}

fn module(key: Option<&str>) -> Result<Option<ModuleKind>, String> {
    key.map(|key| ModuleKind::from_str(key, false)).transpose()
}
