//! `loopscope replay`: a JSON recording, opened again.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;

use super::record::Destination;
use crate::control::Control;
use crate::engine;
use crate::experiments::Run;
use crate::lang::Lang;
use crate::options::Limits;
use crate::session::{Replay, ReplayError, Settings};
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
        let mut run = Run::simulate(snippet.clone(), options.clone(), &Control::default())?;
        let visits = replay.visits(&run.trace);
        if output.is_some() || *settings != Settings::default() || !io::stdout().is_terminal() {
            // What is being read is as precious as a snippet.
            run.snippet.path = Some(self.file);
            return self.destination.write(&run, visits.as_deref(), lang);
        }
        tui::replay(run, visits.unwrap_or_default(), &self.display, lang)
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
