//! `loopscope [FILE]`: the dashboard, or the text recording where there is no terminal to draw on.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::record::Destination;
use super::{Choices, replay};
use crate::control::Control;
use crate::experiments::Run;
use crate::lang::Lang;
use crate::session::{self, Settings};
use crate::snippet::{self, LoadError, Raw, Snippet};
use crate::tr;
use crate::trace::Trace;
use crate::tui::{self, Display, Launch};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A JavaScript, TypeScript or HTML file, a sample's name, or - for stdin [default: choose a sample]
    file: Option<String>,
    /// Record the steps that you visit into this file
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    display: Display,
    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<ExitCode> {
        if let Some(file) = self.file.as_deref().filter(|file| replay::is_recording(file)) {
            let destination = Destination { output: self.record, settings: self.settings };
            return replay::show(
                self.choices.open_recording(file, lang)?,
                &destination,
                &self.display,
                lang,
            );
        }
        self.choices.process.refuse(lang)?;
        let raw = self.read()?;
        self.settings.validate(self.settings.format_for(self.record.as_deref()), lang)?;
        if !io::stdout().is_terminal() {
            return self.print(raw, lang);
        }
        if let (Some(raw), Some(out)) = (&raw, &self.record) {
            refuse_source(out, raw, lang)?;
        }
        let Self { record, choices: Choices { block, options, .. }, display, settings, .. } = self;
        tui::open(Launch { raw, block, options, record, settings }, &display, lang)
    }

    /// The file or, without one, whatever is piped in.
    fn read(&self) -> Result<Option<Raw>, LoadError> {
        match &self.file {
            Some(file) => snippet::read(file).map(Some),
            None if io::stdin().is_terminal() => Ok(None),
            None => Ok(Some(snippet::read("-")?).filter(|raw| !raw.text.is_empty())),
        }
    }

    fn print(self, raw: Option<Raw>, lang: Lang) -> Result<ExitCode> {
        // A wrong theme is a mistake wherever the output goes.
        if self.display.theme.is_some() {
            self.display.look()?;
        }
        let Some(raw) = raw else {
            bail!(tr!(
                lang,
                "choosing a sample takes a terminal. Name a file or a sample; `loopscope samples` lists them.",
                "选择示例需要终端。请指定一个文件或示例；`loopscope samples` 可以列出所有示例。"
            ));
        };
        let snippet = raw.snippet(self.choices.block)?;
        snippet.notes(lang).iter().for_each(|note| super::tell(note));
        let options = self.choices.options_for(&snippet)?;
        let run = Run::simulate(snippet, options, &Control::default())?;
        Destination { output: None, settings: self.settings }.write(&run, None, lang)
    }
}

/// Refuses before the screen is taken over. The files that the run reads are checked at each save.
fn refuse_source(out: &Path, raw: &Raw, lang: Lang) -> Result<()> {
    let mut snippet = Snippet::from_text(&raw.name, "");
    snippet.path = raw.path.clone();
    session::refuse_source(out, &snippet, &Trace::default(), lang)
}
