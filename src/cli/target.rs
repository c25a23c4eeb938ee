//! The arguments of every command that runs a snippet.

use anyhow::{Result, ensure};

use super::replay::{self, is_recording};
use super::trace::ProcessChoice;
use crate::control::Control;
use crate::experiments::Run;
use crate::lang::Lang;
use crate::options::{Model, Options};
use crate::session::Replay;
use crate::snippet::{self, Snippet};
use crate::tr;

#[derive(Debug, clap::Args)]
pub struct Target {
    /// A JavaScript, TypeScript or HTML file, a sample's name, or - for stdin
    pub file: String,
    #[command(flatten)]
    pub choices: Choices,
}

// All of a `Target` but its file. A doc comment here would replace each command's description.
#[derive(Clone, Debug, clap::Args)]
pub struct Choices {
    /// Which code block of an article to run, from 1
    #[arg(long, value_name = "N")]
    pub block: Option<usize>,
    #[command(flatten)]
    pub process: ProcessChoice,
    #[command(flatten)]
    pub options: Options,
}

impl Target {
    pub fn load(&self, lang: Lang) -> Result<(Snippet, Options)> {
        self.choices.process.refuse(lang)?;
        let snippet = snippet::read(&self.file)?.in_language(lang).snippet(self.choices.block)?;
        let options = snippet.options(&self.choices.flags())?;
        snippet.notes(lang).iter().for_each(|note| super::tell(note));
        Ok((snippet, options))
    }

    /// Runs the snippet, or opens the recording that FILE is.
    pub fn open(&self, lang: Lang) -> Result<Replay> {
        if is_recording(&self.file) {
            return self.choices.open_recording(&self.file, lang);
        }
        let (snippet, options) = self.load(lang)?;
        Ok(Replay { run: Run::simulate(snippet, options, &Control::default())?, visits: None })
    }
}

impl Choices {
    /// The user's flags, with what their config adds.
    pub fn flags(&self) -> Options {
        Options { usual_runtime: super::CONFIG.runtime, ..self.options.clone() }
    }

    /// Refuses the flags that would change the run, since a recording's is over.
    pub fn open_recording(&self, file: &str, lang: Lang) -> Result<Replay> {
        let Options { model, access, limits, .. } = &self.options;
        let changes_nothing =
            *model == Model::default() && access.env.is_empty() && access.argv.is_empty();
        ensure!(
            changes_nothing && self.block.is_none(),
            tr!(
                lang,
                "{file} is a recording, and is shown as it was recorded. Options that change a run need the snippet itself",
                "{file} 是录制文件，只能按录制时的样子显示。要用会改变运行过程的选项，请直接指定代码文件"
            )
        );
        replay::open(file.as_ref(), *limits, self.process, lang)
    }
}
