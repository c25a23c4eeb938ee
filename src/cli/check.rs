//! `loopscope check`: how a run ends, and what went wrong in it.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::json;

use super::{Target, json_text, tell, text_width};
use crate::control::Control;
use crate::experiments::{AllFindings, Bounds};
use crate::explain::{Finding, Narrator, excerpt, paragraphs, wrapped};
use crate::lang::Lang;
use crate::session::WireFinding;
use crate::tr;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub fn run(self, lang: Lang) -> anyhow::Result<ExitCode> {
        let run = self.target.open(lang)?.run;
        let (trace, narrator) = (&run.trace, Narrator::new(&run.trace, lang));
        let AllFindings { found: findings, may_miss_race, unavailable } =
            run.all_findings(lang, &Bounds::in_passing(), &Control::default());
        let code = match findings[..] {
            [] if trace.ending.was_stopped() => trace.ending.exit_code as u8,
            [] => 0,
            _ => 1,
        };
        let report =
            if self.json { as_json(&narrator, findings) } else { as_text(&narrator, &findings) };
        io::stdout().write_all(report.as_bytes())?;
        if let Some(reason) = unavailable {
            tell(&reason.explain(lang.pick("A search for races", "竞态搜索"), lang));
        }
        if may_miss_race {
            tell(&tr!(
                lang,
                "The search for a race was cut short. `loopscope races` can take it further.",
                "竞态搜索提前结束。可用 `loopscope races` 继续搜索。"
            ));
        }
        Ok(ExitCode::from(code))
    }
}

fn as_json(narrator: &Narrator, findings: Vec<Finding>) -> String {
    let findings: Vec<_> =
        findings.into_iter().map(|it| WireFinding::new(narrator.trace, it)).collect();
    let exit = narrator.trace.ending.exit_code;
    json_text(&json!({ "ending": narrator.ending(), "exit": exit, "findings": findings }))
}

fn as_text(narrator: &Narrator, findings: &[Finding]) -> String {
    let &Narrator { trace, lang } = narrator;
    let mut report = String::new();
    for finding in findings {
        let place = finding.at.map(|at| trace[at]);
        let file = place.map(|place| &trace[place.file]).or(trace.files.first());
        let file = file.map(|file| excerpt(&file.name, 200)).unwrap_or_default();
        let line = place.map(|place| format!(":{}", place.span.line)).unwrap_or_default();
        report += &format!("{file}{line}: {}\n", finding.kind.key());
        report.extend(
            wrapped(&finding.message, text_width() - 2).iter().map(|line| format!("  {line}\n")),
        );
        report.push('\n');
    }
    let all_clear = if trace.ending.was_stopped() {
        tr!(lang, "No findings up to there.", "到此为止没有发现问题。")
    } else {
        tr!(lang, "No findings.", "没有发现问题。")
    };
    let all_clear = findings.is_empty().then_some(all_clear);
    report + &paragraphs([narrator.ending()].into_iter().chain(all_clear), text_width())
}
