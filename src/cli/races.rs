//! `loopscope races`: every output that the program can give, and what makes the difference.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;

use super::{Target, json_text, text_width};
use crate::control::Control;
use crate::experiments::Bounds;
use crate::explain::{
    DEFAULT_JITTER, Narrator, Outcome, Races, Varied, grouped, printable, wrapped,
};
use crate::lang::Lang;
use crate::options::milliseconds;
use crate::tr;
use crate::trace::{NoteKind, Time};

const OUTCOMES_SHOWN: usize = 30;
const LINES_SHOWN: usize = 40;
/// How many lines are shown of what an outcome shares with the likeliest.
const SHARED_LINES_SHOWN: usize = 12;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The most delay, in all, that a run may suffer
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_JITTER.as_ms_f64(), value_parser = milliseconds)]
    jitter: f64,
    /// Give up after this many runs; a long one counts once for each 500 steps
    #[arg(long, value_name = "N", default_value_t = Bounds::default().max_runs)]
    max_runs: usize,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<ExitCode> {
        let run = self.target.open(lang)?.run;
        let bounds = Bounds {
            jitter: Time::from_ms_f64(self.jitter),
            max_runs: self.max_runs,
            ..Bounds::default()
        };
        let mut progress = Progress { lang, last: Instant::now(), is_shown: false };
        let races =
            run.experiments(&Control::default())?.races(&bounds, |races| progress.show(races));
        progress.clear();
        let races = races?;
        let report =
            if self.json { as_json(&races, &bounds, lang) } else { as_text(&races, &bounds, lang) };
        io::stdout().write_all(report.as_bytes())?;

        let ending = &races.outcomes[0].trace.ending;
        Ok(if ending.was_stopped() { (ending.exit_code as u8).into() } else { ExitCode::SUCCESS })
    }
}

struct Progress {
    lang: Lang,
    last: Instant,
    is_shown: bool,
}

impl Progress {
    fn show(&mut self, races: &Races) {
        if self.last.elapsed() < PROGRESS_INTERVAL || !io::stderr().is_terminal() {
            return;
        }
        (self.last, self.is_shown) = (Instant::now(), true);
        let (runs, found) = (grouped(races.runs), races.outcomes.len());
        let line = tr!(
            self.lang,
            "searching: {runs} runs, {found} outputs so far",
            "搜索中：已运行 {runs} 次，找到 {found} 种输出"
        );
        let _ = write!(io::stderr(), "\r{line}");
    }

    fn clear(&self) {
        if self.is_shown {
            let _ = write!(io::stderr(), "\r{:60}\r", "");
        }
    }
}

fn as_json(races: &Races, bounds: &Bounds, lang: Lang) -> String {
    let outcome = |outcome: &Outcome| {
        json!({
            "stdout": outcome.stdout,
            "exit": outcome.exit,
            "schedule": outcome.schedule.to_string(),
            "delay_ms": outcome.schedule.total().as_ms_f64(),
            "causes": outcome.causes(lang),
            "failed_tests": outcome.results().failed_tests,
        })
    };
    let outcomes: Vec<_> = races.outcomes.iter().map(outcome).collect();
    let notes = remarks(races, lang);
    let summary = headline(races, bounds, lang);
    json_text(
        &json!({ "complete": races.complete, "runs": races.runs, "summary": summary, "outcomes": outcomes, "notes": notes }),
    )
}

fn as_text(races: &Races, bounds: &Bounds, lang: Lang) -> String {
    let mut report = String::new();
    paragraph(&mut report, "", &headline(races, bounds, lang));
    let tests = races.test_sentences(lang);
    report += if tests.is_empty() { "" } else { "\n" };
    tests.iter().for_each(|test| paragraph(&mut report, "", test));
    let likeliest = &races.outcomes[0];
    for (index, outcome) in races.outcomes.iter().enumerate().take(OUTCOMES_SHOWN) {
        let (number, schedule) = (index + 1, &outcome.schedule);
        let title = match index {
            0 => tr!(lang, "the likeliest", "最可能的输出"),
            _ => format!("--schedule {schedule}"),
        };
        let _ = writeln!(report, "\n{number}. {title}");
        outcome.causes(lang).iter().for_each(|cause| paragraph(&mut report, "   ", cause));
        write_output(&mut report, outcome, likeliest, lang);
    }
    if let more @ 1.. = races.outcomes.len().saturating_sub(OUTCOMES_SHOWN) {
        report += &tr!(
            lang,
            "\n{more} more are left out; --json has them all.\n",
            "\n另有 {more} 种未列出；--json 包含全部。\n"
        );
    }
    for remark in remarks(races, lang) {
        report.push('\n');
        paragraph(&mut report, "", &remark);
    }
    report
}

fn headline(races: &Races, bounds: &Bounds, lang: Lang) -> String {
    let count = races.outcomes.len();
    let narrator = Narrator::new(&races.outcomes[0].trace, lang);
    let platform = narrator.platform_name();
    let verdict = match (count, races.complete) {
        (1, true) => tr!(
            lang,
            "No race on {platform}: every run that was tried gives the same output.",
            "在 {platform} 上没有竞态：在尝试过的所有情况下，输出都相同。"
        ),
        (1, false) => {
            tr!(lang, "No race was found on {platform} so far.", "在 {platform} 上暂未发现竞态。")
        }
        _ => tr!(
            lang,
            "A race on {platform}: {count} outputs are possible.",
            "在 {platform} 上存在竞态：可能有 {count} 种输出。"
        ),
    };
    let is_node = !narrator.trace.platform.runtime.is_browser();
    let varied = races.varied.sentence(bounds.jitter, is_node, lang);
    let caution = if count == 1 { Varied::caution(lang) } else { "" };
    narrator.join([&verdict, &varied, caution])
}

/// Lines that differ from the likeliest output's are marked.
fn write_output(report: &mut String, outcome: &Outcome, likeliest: &Outcome, lang: Lang) {
    let usual = || likeliest.stdout.lines().map(Some).chain(std::iter::repeat(None));
    let lines: Vec<_> = outcome
        .stdout
        .lines()
        .zip(usual())
        .map(|(line, usual)| (line, Some(line) != usual))
        .collect();
    let skipped = lines
        .iter()
        .position(|&(_, differs)| differs)
        .unwrap_or(0)
        .saturating_sub(SHARED_LINES_SHOWN);
    let shown = &lines[skipped..lines.len().min(skipped + LINES_SHOWN)];
    let elide = |count: usize| {
        if count == 0 {
            String::new()
        } else {
            tr!(lang, "     … {count} lines\n", "     …… {count} 行\n")
        }
    };
    *report += &elide(skipped);
    for &(line, differs) in shown {
        let _ = writeln!(report, "   {} {}", if differs { '>' } else { '|' }, printable(line));
    }
    *report += &elide(lines.len() - skipped - shown.len());
    outcome.result_sentences(lang).iter().for_each(|result| paragraph(report, "   ", result));
    let exit = outcome.exit;
    if exit != 0 || likeliest.exit != 0 {
        *report += &tr!(lang, "   exit code {exit}\n", "   退出码 {exit}\n");
    } else if lines.is_empty() {
        *report += lang.pick("   (prints nothing)\n", "   （没有输出）\n");
    }
}

fn remarks(races: &Races, lang: Lang) -> Vec<String> {
    let trace = &races.outcomes[0].trace;
    let narrator = Narrator::new(trace, lang);
    let bears_on_it = |kind: &NoteKind| *kind == NoteKind::Random || kind.concerns_the_output();
    let mut remarks: Vec<_> = trace
        .notes
        .iter()
        .filter(|note| bears_on_it(&note.kind))
        .map(|note| narrator.note(note))
        .collect();
    if trace.ending.was_stopped() {
        remarks.push(narrator.ending());
    }
    if races.varied.has_crowds {
        remarks.push(tr!(
            lang,
            "Where many calls finish alike and print nothing, only the first two and the last were reordered.",
            "有许多调用的回调完全一样，而且没有输出，所以只调换了前两个和最后一个的顺序。"
        ));
    }
    if !races.complete {
        let runs = grouped(races.runs);
        remarks.push(tr!(
            lang,
            "The search was cut short after {runs} runs, so there may be more outputs. A smaller --jitter narrows it; --max-runs and --max-seconds extend it.",
            "搜索在运行 {runs} 次后提前结束，可能还有其他输出。减小 --jitter 可缩小范围，--max-runs 和 --max-seconds 可延长搜索。"
        ));
    }
    remarks
}

fn paragraph(report: &mut String, indent: &str, text: &str) {
    for line in wrapped(text, text_width().saturating_sub(indent.len())) {
        let _ = writeln!(report, "{indent}{line}");
    }
}
