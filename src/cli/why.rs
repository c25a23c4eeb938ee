//! `loopscope why`: why one line of output comes before another.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{anyhow, ensure};
use serde_json::json;

use super::{Choices, Target, json_text, tell, text_width};
use crate::control::Control;
use crate::experiments::Unavailable;
use crate::explain::{Narrator, find_line, paragraphs, why};
use crate::lang::Lang;
use crate::tr;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A JavaScript, TypeScript or HTML file, a sample's name, or - for stdin
    file: String,
    /// A line of the output: its text, a part of it, or @3 for the third line
    #[arg(allow_hyphen_values = true)]
    a: String,
    /// Another line, printed before or after it
    #[arg(allow_hyphen_values = true)]
    b: String,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    choices: Choices,
}

impl Args {
    pub fn run(self, lang: Lang) -> anyhow::Result<ExitCode> {
        let run = Target { file: self.file, choices: self.choices }.open(lang)?.run;
        let trace = &run.trace;
        ensure!(trace.source.outline().is_none(), Unavailable::ModelDiffers.explain("why", lang));
        let find =
            |wanted| find_line(trace, wanted, lang).map_err(|candidates| anyhow!(candidates));
        let (a, b) = (find(&self.a)?, find(&self.b)?);
        ensure!(
            a != b,
            tr!(lang, "both name the same line of the output", "两者指的是输出中的同一行")
        );

        let narrator = Narrator::new(trace, lang);
        let mut why = why(&narrator, &a, &b);
        let control = Control::default();
        match (!why.is_settled).then(|| run.experiments(&control)) {
            Some(Ok(experiments)) => experiments.challenge(&mut why, &narrator)?,
            None => {}
            Some(Err(reason)) => {
                tell(&reason.explain(lang.pick("A search for races", "竞态搜索"), lang))
            }
        }
        let answer = if self.json {
            json_text(&json!({
                "first": why.first,
                "second": why.second,
                "rule": why.rule.key(),
                "guaranteed": why.is_guaranteed(),
                "certainty": why.certainty.key(),
                "margin_ms": why.certainty.margin_ms(),
                "explanation": narrator.join(&why.sentences),
                "step": why.deciding.number(),
            }))
        } else {
            let (chains, verdict) = why.sentences.split_at(2);
            let blocks = [&[why.headline(&narrator)], chains, &verdict[..1], &verdict[1..]];
            blocks.map(|block| paragraphs(block, text_width())).join("\n")
        };
        io::stdout().write_all(answer.as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}
