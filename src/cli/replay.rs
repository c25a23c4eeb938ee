//! `loopscope replay`: a JSON recording, opened again.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::anyhow;

use super::record::Destination;
use crate::lang::Lang;
use crate::options::Limits;
use crate::runtime::simulate;
use crate::session::{Replay, ReplayError};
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
        let Destination { output, settings } = &self.destination;
        if output.is_some() || settings.format.is_some() || !io::stdout().is_terminal() {
            let trace = Arc::new(simulate(snippet, options)?);
            // What is being read is as precious as a snippet.
            let mut snippet = snippet.clone();
            snippet.path = Some(self.file);
            return self.destination.write(
                &snippet,
                options,
                &trace,
                replay.visits(&trace).as_deref(),
                lang,
            );
        }
        let trace = replay.has_visits().then(|| simulate(snippet, options)).transpose()?;
        let visits = trace.and_then(|trace| replay.visits(&trace));
        tui::replay(replay.snippet, replay.options, visits.unwrap_or_default(), &self.display, lang)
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
