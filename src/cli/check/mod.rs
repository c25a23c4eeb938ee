//! `loopscope check`: how a run ends, and what went wrong in it.

mod layout;

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::{Value, json};

use super::target::Choices;
use super::{Target, json_text, report, tell, text_width};
use crate::control::Control;
use crate::experiments::Bounds;
use crate::explain::{
    Finding, FindingKind, Narrator, excerpt, misspelt_kinds, padded, paragraphs, wrapped,
};
use crate::lang::Lang;
use crate::session::WireFinding;
use crate::tr;
use crate::trace::EndReason;

const EXIT_FOUND: u8 = 1;
const EXIT_UNUSABLE: u8 = 2;
const NAME_WIDTH: usize = 200;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// JavaScript, TypeScript or HTML files, samples' names, recordings, or - for stdin
    #[arg(value_name = "FILE", required_unless_present = "kinds")]
    files: Vec<String>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    /// List the kinds of finding
    #[arg(long, conflicts_with = "files")]
    kinds: bool,
    #[command(flatten)]
    choices: Choices,
}

impl Args {
    pub fn run(self, lang: Lang) -> anyhow::Result<ExitCode> {
        if self.kinds {
            io::stdout().write_all(kinds(lang).as_bytes())?;
            return Ok(ExitCode::SUCCESS);
        }
        let (mut answers, mut codes) = (Vec::new(), Vec::new());
        for file in &self.files {
            match self.check(file, lang, &mut answers) {
                Ok(code) => codes.push(code),
                Err(error) if self.files.len() == 1 || error.is::<io::Error>() => {
                    return Err(error);
                }
                Err(error) => {
                    report(&error, lang);
                    answers.push(json!({ "file": file, "error": format!("{error:#}") }));
                    codes.push(EXIT_UNUSABLE);
                }
            }
        }
        if self.json {
            let answer = if self.files.len() == 1 { answers.remove(0) } else { answers.into() };
            io::stdout().write_all(json_text(&answer).as_bytes())?;
        }
        // A file that could not be checked comes first, then a finding, then a limit.
        let worst = [EXIT_UNUSABLE, EXIT_FOUND].into_iter().find(|code| codes.contains(code));
        Ok(ExitCode::from(worst.or(codes.into_iter().max()).unwrap_or(0)))
    }

    /// Gives the exit code that the file alone would. Text is written at once, and JSON gathered.
    fn check(&self, file: &str, lang: Lang, answers: &mut Vec<Value>) -> anyhow::Result<u8> {
        let run = Target { file: file.to_owned(), choices: self.choices.clone() }.open(lang)?.run;
        let (trace, narrator) = (&run.trace, Narrator::new(&run.trace, lang));
        let all = run.all_findings(lang, &Bounds::in_passing(), &Control::default());
        let name = if self.files.len() > 1 {
            format!("{}: ", excerpt(file, NAME_WIDTH))
        } else {
            String::new()
        };
        let gaps = all.gaps.sentences(lang);
        if self.json {
            let findings = all.found.iter().map(|it| WireFinding::new(&narrator, it.clone()));
            answers.push(json!({
                "file": file,
                "ending": narrator.ending(),
                "exit": trace.ending.exit_code,
                "findings": findings.collect::<Vec<_>>(),
                "gaps": gaps,
            }));
        } else {
            io::stdout().write_all(as_text(&narrator, &all.found, file, &name).as_bytes())?;
        }
        gaps.iter().for_each(|gap| tell(&format!("{name}{gap}")));
        for (file, line, word) in misspelt_kinds(trace) {
            tell(&tr!(
                lang,
                "{file}:{line}: loopscope-ignore names no kind of finding by \"{word}\". `loopscope check --kinds` lists them.",
                "{file}:{line}：loopscope-ignore 后面的“{word}”不是问题的类别。`loopscope check --kinds` 可以列出所有类别。"
            ));
        }
        Ok(match all.found[..] {
            [] if trace.ending.was_stopped() => trace.ending.exit_code as u8,
            [] => 0,
            _ => EXIT_FOUND,
        })
    }
}

/// `name` stands before what is said of the run, where there are several.
fn as_text(narrator: &Narrator, findings: &[Finding], file: &str, name: &str) -> String {
    let &Narrator { trace, lang } = narrator;
    let report: String =
        findings.iter().map(|it| layout::finding(narrator, it, file) + "\n\n").collect();
    let all_clear = if trace.ending.was_stopped() {
        tr!(lang, "No findings up to there.", "到此为止没有发现问题。")
    } else {
        tr!(lang, "No findings.", "没有发现问题。")
    };
    let all_clear = findings.is_empty().then_some(all_clear);
    // Among several, an ending is worth reading only if it is not the usual one.
    let is_worth_reading = name.is_empty() || trace.ending.reason != EndReason::Drained;
    let ending = is_worth_reading.then(|| narrator.ending());
    report
        + &paragraphs(
            ending.into_iter().chain(all_clear).map(|it| format!("{name}{it}")),
            text_width(),
        )
}

fn kinds(lang: Lang) -> String {
    let column = FindingKind::ALL.iter().map(|kind| kind.key().len()).max().unwrap_or(0) + 2;
    let row = |kind: &FindingKind| {
        let meaning = kind.meaning(lang).replace('`', "");
        let lines = wrapped(&meaning, text_width().saturating_sub(column).max(column));
        format!("{}{}\n", padded(kind.key(), column), lines.join(&format!("\n{:column$}", "")))
    };
    FindingKind::ALL.iter().map(row).collect()
}
