//! `loopscope replay`: a JSON recording, opened again.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::anyhow;

use super::record::Destination;
use crate::engine;
use crate::lang::Lang;
use crate::model::simulate;
use crate::options::Limits;
use crate::session::{Replay, ReplayError, Settings, Visit};
use crate::trace::{EndReason, Limit};
use crate::tui::{self, Display};

const PATIENCE_SECONDS: f64 = 1.5;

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
}

impl Args {
    pub fn run(self, lang: Lang) -> anyhow::Result<ExitCode> {
        let replay = self
            .read()
            .map_err(|error| anyhow!(error.render(&self.file.to_string_lossy(), lang)))?;
        let Replay { snippet, options, .. } = &replay;
        if let Some(inputs) = &options.inputs {
            engine::use_time_zone(&inputs.time_zone);
        }
        let Destination { output, settings } = &self.destination;
        if output.is_some() || *settings != Settings::default() || !io::stdout().is_terminal() {
            let trace = Arc::new(simulate(snippet, options)?);
            // What is being read is as precious as a snippet.
            let mut snippet = snippet.clone();
            snippet.path = Some(self.file);
            let visits = replay.visits(&trace);
            return self.destination.write(
                &crate::experiments::Run::new(snippet, options.clone(), trace),
                visits.as_deref(),
                lang,
            );
        }
        let visits = visits_without_delay(&replay)?;
        tui::replay(replay.snippet, replay.options, visits, &self.display, lang)
    }

    fn read(&self) -> Result<Replay, ReplayError> {
        if self.file.as_os_str() == "-" {
            return Replay::read(io::stdin().lock(), self.limits);
        }
        Replay::read(
            BufReader::new(File::open(&self.file).map_err(ReplayError::Unreadable)?),
            self.limits,
        )
    }
}

/// The dashboard can show a slow run's progress, which we cannot, so that is left to it.
fn visits_without_delay(replay: &Replay) -> anyhow::Result<Vec<Visit>> {
    let as_numbered = replay.visits_as_numbered();
    if as_numbered.is_empty() {
        return Ok(as_numbered);
    }
    let mut options = replay.options.clone();
    options.limits.shorten_to(PATIENCE_SECONDS);
    let trace = simulate(&replay.snippet, &options)?;
    let is_whole = trace.ending.reason != EndReason::Limit(Limit::Seconds);
    Ok(replay.visits(&trace).filter(|_| is_whole).unwrap_or(as_numbered))
}
