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
use crate::snippet::{self, LoadError, Raw, Snippet, course};
use crate::tr;
use crate::trace::Trace;
use crate::tui::{self, Display, Launch};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A JavaScript, TypeScript or HTML file, a sample's name, or - for stdin. Several, or a folder, give a list [default: choose a sample]
    #[arg(value_name = "FILE")]
    files: Vec<String>,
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
        if let Some(file) = self.only_file().filter(|file| replay::is_recording(file)) {
            let destination =
                Destination { output: self.record.clone(), settings: self.settings.clone() };
            return replay::show(
                self.choices.open_recording(file, lang)?,
                &destination,
                &self.display,
                lang,
            );
        }
        self.choices.process.refuse(lang)?;
        let raw = self.read()?.map(|raw| raw.in_language(lang));
        self.settings.validate(self.record.as_deref(), lang)?;
        if !io::stdout().is_terminal() {
            return self.print(raw, lang);
        }
        if let (Some(raw), Some(out)) = (&raw, &self.record) {
            refuse_source(out, raw, lang)?;
        }
        let course = if raw.is_none() { course::load(&self.files, lang)? } else { Vec::new() };
        self.record.iter().try_for_each(|out| session::refuse_exercises(out, &course, lang))?;
        let (block, options) = (self.choices.block, self.choices.flags());
        let Self { record, display, settings, .. } = self;
        tui::open(Launch { raw, course, block, options, record, settings }, &display, lang)
    }

    fn only_file(&self) -> Option<&str> {
        let [file] = &self.files[..] else { return None };
        (!Path::new(file).is_dir()).then_some(file)
    }

    /// The file or, without one, whatever is piped in.
    fn read(&self) -> Result<Option<Raw>, LoadError> {
        match self.only_file() {
            Some(file) => snippet::read(file).map(Some),
            None if !self.files.is_empty() || io::stdin().is_terminal() => Ok(None),
            None => Ok(Some(snippet::read("-")?).filter(|raw| !raw.text.is_empty())),
        }
    }

    fn print(self, raw: Option<Raw>, lang: Lang) -> Result<ExitCode> {
        let Some(raw) = raw else {
            bail!(tr!(
                lang,
                "choosing from a list takes a terminal. Name one file or sample; `loopscope samples` lists them.",
                "只有在终端里才能从列表中选择。请指定一个文件或示例；`loopscope samples` 可以列出所有示例。"
            ));
        };
        let snippet = raw.snippet(self.choices.block)?;
        snippet.notes(lang).iter().for_each(|note| super::tell(note));
        let options = snippet.options(&self.choices.flags())?;
        let run = Run::simulate(snippet, options, &Control::default())?;
        Destination { output: None, settings: self.settings }.write(&run, None, &self.display, lang)
    }
}

/// Refuses before the screen is taken over. The files that the run reads are checked at each save.
fn refuse_source(out: &Path, raw: &Raw, lang: Lang) -> Result<()> {
    let mut snippet = Snippet::from_text(&raw.name, "");
    snippet.path = raw.path.clone();
    session::refuse_source(out, &snippet, &Trace::default(), lang)
}
