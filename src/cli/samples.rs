//! `loopscope samples`

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::json;

use crate::lang::Lang;
use crate::snippet::samples::{self, Sample};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print an array of objects with name, title, group, watch and lesson
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, lang: Lang) -> anyhow::Result<ExitCode> {
        let listing = if self.json { as_json(lang) } else { as_text(lang) };
        writeln!(io::stdout(), "{listing}")?;
        Ok(ExitCode::SUCCESS)
    }
}

fn as_text(lang: Lang) -> String {
    let width = samples::all().iter().map(|sample| sample.name().len()).max().unwrap_or(0);
    let mut text = String::new();
    for group in samples::all().chunk_by(|a, b| a.group == b.group) {
        text += group[0].group.get(lang);
        for sample in group {
            text += &format!("\n  {:width$}  {}", sample.name(), sample.title.get(lang));
        }
        text += "\n\n";
    }
    text + lang.pick(
        "Step through one with `loopscope NAME`, or predict it with `loopscope quiz NAME`.",
        "用 `loopscope 名称` 单步调试，或用 `loopscope quiz 名称` 先预测再验证。",
    )
}

fn as_json(lang: Lang) -> String {
    let describe = |sample: &Sample| {
        json!({
            "name": sample.name(),
            "title": sample.title.get(lang),
            "group": sample.group.get(lang),
            "watch": sample.watch.get(lang),
            "lesson": sample.lesson.get(lang),
        })
    };
    format!("{:#}", samples::all().iter().map(describe).collect::<serde_json::Value>())
}
