//! What a recording is to look like. The flags and the data are one struct.

use std::path::Path;

use anyhow::ensure;
use clap::{Args, ValueEnum, value_parser};

use crate::lang::Lang;
use crate::tr;

#[derive(Clone, Debug, Default, PartialEq, Eq, Args)]
#[command(next_help_heading = "Recording")]
pub struct Settings {
    /// The kind of recording [default: by the file's extension, else text]
    #[arg(long)]
    pub format: Option<Format>,
    /// How much to write [default: callbacks for a whole run as text or Markdown, else steps]
    #[arg(long)]
    pub detail: Option<Detail>,
    /// The first step to write, counting from 1
    #[arg(long, value_name = "STEP", value_parser = value_parser!(u32).range(1..))]
    pub from: Option<u32>,
    /// The last step to write
    #[arg(long, value_name = "STEP", value_parser = value_parser!(u32).range(1..))]
    pub to: Option<u32>,
    /// Leave the output blank for students, with the answers at the end
    #[arg(long)]
    pub worksheet: bool,
    /// Whether the jobs that run none of the user's code are listed one by one.
    #[arg(skip)]
    pub all_jobs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// An aligned handout
    #[value(alias = "txt")]
    Text,
    /// The same handout in Markdown
    #[value(alias = "md")]
    Markdown,
    /// JSON Lines, which `loopscope replay` opens
    #[value(alias = "jsonl", alias = "ndjson")]
    Json,
    /// An asciicast of the dashboard
    Cast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Detail {
    /// What each callback did
    Callbacks,
    /// Every step, with its sentence
    Steps,
    /// The dashboard at every step
    Frames,
}

impl Settings {
    pub fn format_for(&self, path: Option<&Path>) -> Format {
        self.format.or_else(|| Format::named_by(path?)).unwrap_or(Format::Text)
    }

    /// Refuses flags that contradict each other.
    pub fn validate(&self, format: Format, lang: Lang) -> anyhow::Result<()> {
        if let (Some(from), Some(to)) = (self.from, self.to) {
            ensure!(
                from <= to,
                tr!(lang, "--from {from} is after --to {to}", "--from {from} 在 --to {to} 之后")
            );
        }
        ensure!(
            !self.worksheet || matches!(format, Format::Text | Format::Markdown),
            tr!(
                lang,
                "--worksheet needs the text or the markdown format",
                "--worksheet 只适用于 text 或 markdown 格式"
            )
        );
        Ok(())
    }
}

impl Format {
    pub fn named_by(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Json => "json",
            Self::Cast => "cast",
        }
    }
}
