//! `loopscope compare`: the runtimes side by side, and an answer sheet against them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::anyhow;
use serde_json::{Value, json};

use super::{Target, json_text, text_width};
use crate::control::Control;
use crate::experiments::{Comparison, Run, Variant, Verdict};
use crate::explain::paragraphs;
use crate::lang::Lang;
use crate::tr;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// An answer sheet or a guess to check, or - for stdin [default: the one in the snippet's comments]
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub fn run(self, lang: Lang) -> anyhow::Result<ExitCode> {
        let (snippet, options) = self.target.load(lang)?;
        let sheet = self.expect.as_deref().map(|path| read_sheet(path, lang)).transpose()?;
        let control = Control::default();
        let run = Run::simulate(snippet, options, &control)?;
        let comparison = run.experiments(&control)?.compare(lang);

        let answer = sheet.or_else(|| Some(run.snippet.prediction()?.join("\n")));
        let mut verdict = answer.map(|answer| comparison.judge(&answer, &run.snippet, &control));
        if let Some(verdict) = verdict.as_mut().filter(|_| self.expect.is_none()) {
            let source = tr!(lang, "The snippet comes with a prediction.", "代码附有预期的输出。");
            verdict.sentences.insert(0, source);
        }
        let report = match &verdict {
            _ if self.json => json_text(&as_json(&comparison, verdict.as_ref())),
            Some(verdict) => {
                comparison.render(text_width())
                    + "\n"
                    + &paragraphs(&verdict.sentences, text_width())
            }
            None => comparison.render(text_width()),
        };
        io::stdout().write_all(report.as_bytes())?;
        let failed =
            self.expect.is_some() && verdict.is_some_and(|verdict| verdict.right_on.is_empty());
        Ok(ExitCode::from(u8::from(failed)))
    }
}

fn read_sheet(path: &Path, lang: Lang) -> anyhow::Result<String> {
    let bytes = if path.as_os_str() == "-" {
        io::read_to_string(io::stdin()).map(String::into_bytes)
    } else {
        std::fs::read(path)
    };
    let file = path.display();
    let bytes = bytes.map_err(|cause| {
        anyhow!(tr!(lang, "cannot read {file}: {cause}", "无法读取 {file}：{cause}"))
    })?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn as_json(comparison: &Comparison, verdict: Option<&Verdict>) -> Value {
    let variant = |it: &Variant| json!({ "runtime": it.runtime, "module": it.module });
    let variants = |all: &[Variant]| all.iter().map(variant).collect::<Value>();
    let columns = comparison.columns.iter().map(|column| {
        json!({ "runtimes": variants(&column.variants), "stdout": column.stdout, "exit": column.trace.ending.exit_code })
    });
    let unable = comparison.unable.iter().map(
        |(it, reason)| json!({ "runtime": it.runtime, "module": it.module, "reason": reason }),
    );
    json!({
        "columns": columns.collect::<Value>(),
        "differences": comparison.differences().iter().map(|it| it.join("\n")).collect::<Value>(),
        "unable": unable.collect::<Value>(),
        "expected": verdict.map(|it| json!({ "right_on": variants(&it.right_on), "explanation": it.sentences.join("\n") })),
    })
}
