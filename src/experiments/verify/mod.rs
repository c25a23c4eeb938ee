//! Real runs of a snippet, held against what was predicted.

mod version;

use crate::explain::{Narrator, Outcome, Races, counted, excerpt, printable};
use crate::lang::Lang;
use crate::tr;
use crate::trace::EndReason;
pub use version::Version;

const LINE_WIDTH: usize = 60;
const ERROR_LINES_SHOWN: usize = 12;

/// A shell reports a death by signal as this plus the signal's number, and so does the model.
const EXIT_BY_SIGNAL: i32 = 128;

#[derive(Clone, Debug)]
pub struct RealRun {
    pub stdout: String,
    /// Shown, but not compared: it holds paths and process ids.
    pub stderr: String,
    pub ending: RealEnding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RealEnding {
    Exit(i32),
    Signal(i32),
    /// It took too long.
    Stopped,
}

impl RealRun {
    fn is_like(&self, other: &Self) -> bool {
        (&self.stdout, self.ending) == (&other.stdout, other.ending)
    }

    fn was_predicted_by(&self, outcome: &Outcome) -> bool {
        self.stdout == outcome.stdout && self.ending == RealEnding::of(outcome)
    }

    fn errors(&self, lang: Lang) -> Vec<String> {
        let lines: Vec<_> = self.stderr.lines().filter(|line| !line.trim().is_empty()).collect();
        if lines.is_empty() {
            return Vec::new();
        }
        let mut report = vec![tr!(lang, "  node wrote to stderr:", "  node 向 stderr 输出了：")];
        let shown = lines.iter().take(ERROR_LINES_SHOWN);
        report.extend(shown.map(|line| format!("  | {}", printable(line))));
        if let more @ 1.. = lines.len().saturating_sub(ERROR_LINES_SHOWN) {
            report.push(tr!(lang, "  and {more} more", "  还有 {more} 行"));
        }
        report
    }
}

impl RealEnding {
    /// How the system would report a predicted ending.
    fn of(outcome: &Outcome) -> Self {
        match outcome.trace.ending.reason {
            EndReason::Signal { .. } => Self::Signal(outcome.exit - EXIT_BY_SIGNAL),
            _ if cfg!(unix) => Self::Exit((outcome.exit as u8).into()),
            _ => Self::Exit(outcome.exit),
        }
    }

    fn phrase(self, lang: Lang) -> String {
        match self {
            Self::Exit(code) => tr!(lang, "exit code {code}", "退出码 {code}"),
            Self::Signal(number) => tr!(lang, "signal {number}", "信号 {number}"),
            Self::Stopped => tr!(lang, "did not end by itself", "没有自行结束"),
        }
    }
}

/// Whether every run was predicted, and a report on each different result.
pub fn verdict_on(runs: &[RealRun], races: &Races, lang: Lang) -> (bool, Vec<String>) {
    let (mut agrees, mut report) = (true, Vec::new());
    for (index, run) in runs.iter().enumerate() {
        if runs[..index].iter().any(|earlier| earlier.is_like(run)) {
            continue;
        }
        let (times, all) = (runs.iter().filter(|other| other.is_like(run)).count(), runs.len());
        let total = counted(all, "run");
        let share = tr!(lang, "{times} of {total}", "{all} 次中有 {times} 次");
        let predicted = races.outcomes.iter().find(|outcome| run.was_predicted_by(outcome));
        match predicted {
            Some(_) if races.outcomes.len() == 1 => report.push(tr!(
                lang,
                "{share} printed what was predicted.",
                "{share}的输出与预测一致。"
            )),
            Some(Outcome { schedule, .. }) => report.push(tr!(
                lang,
                "{share} printed a predicted outcome of a race (--schedule {schedule}).",
                "{share}的输出是预测到的竞态结果之一（--schedule {schedule}）。"
            )),
            None => {
                agrees = false;
                report.push(tr!(
                    lang,
                    "{share} gave a result that was not predicted.",
                    "{share}的结果不在预测之内。"
                ));
                report.extend(difference(run, races, lang));
            }
        }
        if predicted.is_none() || run.ending != RealEnding::Exit(0) {
            report.extend(run.errors(lang));
        }
    }
    if !agrees && !races.complete {
        report.push(tr!(
            lang,
            "The search for races was cut short, so the prediction may lack outcomes.",
            "竞态搜索没有完成，预测可能遗漏了一些结果。"
        ));
    }
    (agrees, report)
}

/// Where a run parts from the prediction that it follows furthest.
fn difference(run: &RealRun, races: &Races, lang: Lang) -> Vec<String> {
    let shared = |it: &Outcome| {
        it.stdout.lines().zip(run.stdout.lines()).take_while(|(a, b)| a == b).count()
    };
    let Some(nearest) = races.outcomes.iter().rev().max_by_key(|it| shared(it)) else {
        return Vec::new();
    };
    let index = shared(nearest);
    let texts = [&nearest.stdout, &run.stdout].map(|stdout| stdout.lines().nth(index));
    let [ours, theirs] = texts.map(|text| match text {
        Some(text) => excerpt(text, LINE_WIDTH),
        None => tr!(lang, "(no more output)", "（没有更多输出）"),
    });
    let number = index + 1;
    let mut report = Vec::new();
    if nearest.stdout != run.stdout {
        report.push(tr!(
            lang,
            "  line {number}, predicted: {ours}\n  line {number}, node:      {theirs}",
            "  第 {number} 行，预测：{ours}\n  第 {number} 行，node：{theirs}"
        ));
    }
    if RealEnding::of(nearest) != run.ending {
        let [ours, theirs] = [RealEnding::of(nearest), run.ending].map(|it| it.phrase(lang));
        report.push(tr!(
            lang,
            "  ending, predicted: {ours}\n  ending, node:      {theirs}",
            "  结束方式，预测：{ours}\n  结束方式，node：{theirs}"
        ));
    }
    let narrator = Narrator::new(&nearest.trace, lang);
    let made_up = nearest.trace.notes.iter().filter(|note| note.kind.concerns_the_output());
    report.extend(made_up.map(|note| format!("  {}", narrator.note(note))));
    let without_digits = |text: &str| text.replace(|c: char| c.is_ascii_digit() || c == '.', "");
    if nearest.trace.random_from().is_some() {
        report.push(tr!(
            lang,
            "  The program uses Math.random or random bytes, which cannot be predicted.",
            "  程序用到了 Math.random 或随机字节，其结果无法预测。"
        ));
    } else if texts[0] != texts[1] && without_digits(&ours) == without_digits(&theirs) {
        report.push(tr!(
            lang,
            "  If that number is a time, it is bound to differ a little.",
            "  如果这个数字是时间，那么有些出入是正常的。"
        ));
    }
    report
}
