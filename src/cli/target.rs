//! The arguments of every command that runs a snippet.

use anyhow::Result;

use crate::control::Control;
use crate::experiments::Run;
use crate::lang::Lang;
use crate::options::Options;
use crate::snippet::{self, LoadError, Snippet};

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
    pub options: Options,
}

impl Target {
    pub fn load(&self, lang: Lang) -> Result<(Snippet, Options)> {
        let snippet = snippet::load(&self.file, self.choices.block)?;
        let options = self.choices.options_for(&snippet)?;
        snippet.notes(lang).iter().for_each(|note| super::tell(note));
        Ok((snippet, options))
    }

    pub fn simulate(&self, lang: Lang) -> Result<Run> {
        let (snippet, options) = self.load(lang)?;
        Ok(Run::simulate(snippet, options, &Control::default())?)
    }
}

impl Choices {
    /// The user's flags, with the snippet's own comment filling in what they leave open.
    pub fn options_for(&self, snippet: &Snippet) -> Result<Options, LoadError> {
        let options = self.options.clone();
        Ok(Options { model: options.model.or(snippet.model()?), ..options })
    }
}
