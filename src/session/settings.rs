//! What a recording is to look like. The flags and the data are one struct.

use std::path::Path;

use anyhow::ensure;
use clap::{Args, ValueEnum, value_parser};

use crate::lang::Lang;
use crate::tr;

/// Formats that someone may hope for, and would get plain text in.
const NOT_WRITTEN: &str = "apng avif bmp csv doc docx epub gif jpeg jpg mov mp4 odt pdf png ppt pptx rtf tif tiff webm webp xls xlsx xml yaml yml zip";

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
    /// One web page with the dashboard in it, for anyone with a browser
    #[value(alias = "htm")]
    Html,
    /// A picture of the dashboard at one step, or an animation of several
    Svg,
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

    pub fn shows_frames(&self, format: Format) -> bool {
        format.is_picture() || format == Format::Cast || self.detail == Some(Detail::Frames)
    }

    /// The format for a file. Refuses flags that contradict each other, and a name that would lie.
    pub fn validate(&self, path: Option<&Path>, lang: Lang) -> anyhow::Result<Format> {
        let format = self.format_for(path);
        let extension =
            path.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            !NOT_WRITTEN.split(' ').any(|other| other == extension),
            tr!(
                lang,
                "loopscope does not write .{extension} files. It writes .txt, .md, .json, .cast, .html and .svg",
                "loopscope 不能生成 .{extension} 文件。支持的格式有 .txt、.md、.json、.cast、.html 和 .svg"
            )
        );
        if let (Some(from), Some(to)) = (self.from, self.to) {
            ensure!(
                from <= to,
                tr!(lang, "--from {from} is after --to {to}", "--from {from} 在 --to {to} 之后")
            );
        }
        ensure!(
            !self.worksheet || format.is_handout(),
            tr!(
                lang,
                "--worksheet needs the text or the markdown format",
                "--worksheet 只适用于 text 或 markdown 格式"
            )
        );
        Ok(format)
    }
}

impl Format {
    pub fn is_handout(self) -> bool {
        matches!(self, Self::Text | Self::Markdown)
    }

    /// Whether it shows the dashboard in colours of its own, and not in a terminal's.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Html | Self::Svg)
    }

    pub fn named_by(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Json => "json",
            Self::Cast => "cast",
            Self::Html => "html",
            Self::Svg => "svg",
        }
    }
}
