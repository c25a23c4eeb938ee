//! `loopscope replay`: a JSON recording, opened again.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow};

use super::record::Destination;
use super::trace::ProcessChoice;
use crate::engine;
use crate::explain::Narrator;
use crate::lang::Lang;
use crate::options::Limits;
use crate::session::{Recorded, Replay, ReplayError, Settings};
use crate::trace::NoteKind;
use crate::tui::{self, Display};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A recording in the json format, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    display: Display,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    process: ProcessChoice,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<ExitCode> {
        show(
            open(&self.file, self.limits, self.process, lang)?,
            &self.destination,
            &self.display,
            lang,
        )
    }
}

/// In the dashboard, unless another recording is asked for or there is no terminal.
pub fn show(
    Replay { run, visits }: Replay,
    destination: &Destination,
    display: &Display,
    lang: Lang,
) -> Result<ExitCode> {
    let Destination { output, settings } = destination;
    if output.is_some() || *settings != Settings::default() || !io::stdout().is_terminal() {
        return destination.write(&run, visits.as_deref(), display, lang);
    }
    tui::replay(run, visits.unwrap_or_default(), display, lang)
}

/// Whether a command's FILE is a recording. Looking takes nothing from stdin.
pub fn is_recording(file: &str) -> bool {
    let begins = |input: &mut dyn BufRead| input.fill_buf().is_ok_and(Recorded::begins);
    match file {
        "-" => begins(&mut io::stdin().lock()),
        _ => {
            Path::new(file).is_file()
                && File::open(file).is_ok_and(|file| begins(&mut BufReader::new(file)))
        }
    }
}

pub fn open(file: &Path, limits: Limits, process: ProcessChoice, lang: Lang) -> Result<Replay> {
    let recorded = match file.as_os_str() == "-" {
        true => Recorded::read(io::stdin().lock(), limits),
        false => File::open(file)
            .map_err(ReplayError::Unreadable)
            .and_then(|it| Recorded::read(it, limits)),
    };
    let recorded =
        recorded.map_err(|error| anyhow!(error.render(&file.to_string_lossy(), lang)))?;
    engine::use_time_zone(recorded.time_zone());
    let mut replay = recorded.open();
    if process.process.is_some() {
        replay = Replay { run: process.choose(&replay.run, lang)?, visits: None };
    }
    // What is being read is as precious as a snippet.
    replay.run.snippet.path = file.canonicalize().ok();

    let trace = &replay.run.trace;
    let is_on_format = |kind: &NoteKind| {
        matches!(kind, NoteKind::SimulatedAgain { .. } | NoteKind::Outlined { .. })
    };
    for note in trace.notes.iter().filter(|note| is_on_format(&note.kind)) {
        super::tell(&Narrator::new(trace, lang).note(note));
    }
    Ok(replay)
}
