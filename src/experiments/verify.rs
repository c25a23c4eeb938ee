//! Real runs of a snippet, held against what was predicted.

use crate::explain::counted;
use crate::explain::excerpt;
use crate::explain::{Outcome, Races};
use crate::lang::Lang;
use crate::tr;
use crate::trace::NoteKind;

const LINE_WIDTH: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RealRun {
    pub stdout: String,
    /// `None` if it had to be stopped, or a signal ended it.
    pub exit: Option<i32>,
}

/// Whether every run was predicted, and a report on each different result.
pub fn verdict_on(runs: &[RealRun], races: &Races, lang: Lang) -> (bool, Vec<String>) {
    let (mut agrees, mut report) = (true, Vec::new());
    for (index, run) in runs.iter().enumerate().filter(|&(index, run)| !runs[..index].contains(run))
    {
        let (times, all) = (runs[index..].iter().filter(|other| *other == run).count(), runs.len());
        let total = counted(all, "run");
        let share = tr!(lang, "{times} of {total}", "{all} 次中有 {times} 次");
        match races.outcomes.iter().find(|it| it.stdout == run.stdout && Some(it.exit) == run.exit)
        {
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
    let (index, exit) = (shared(nearest), nearest.exit);
    let texts = [&nearest.stdout, &run.stdout].map(|stdout| stdout.lines().nth(index));
    let [ours, theirs] = texts.map(|text| match text {
        Some(text) => excerpt(text, LINE_WIDTH),
        None => tr!(lang, "(no more output)", "（没有更多输出）"),
    });
    let number = index + 1;
    let mut report = vec![match run.exit {
        None => tr!(lang, "  node did not end by itself.", "  node 没有正常结束。"),
        Some(code) if nearest.stdout == run.stdout => tr!(
            lang,
            "  The output is the same, but node exits with {code}, not {exit}.",
            "  输出相同，但 node 的退出码是 {code}，而不是 {exit}。"
        ),
        Some(_) => tr!(
            lang,
            "  line {number}, predicted: {ours}\n  line {number}, node:      {theirs}",
            "  第 {number} 行，预测：{ours}\n  第 {number} 行，node：{theirs}"
        ),
    }];
    let without_digits = |text: &str| text.replace(|c: char| c.is_ascii_digit() || c == '.', "");
    if nearest.trace.notes.iter().any(|note| note.kind == NoteKind::Random) {
        report.push(tr!(
            lang,
            "  The program uses Math.random, which cannot be predicted.",
            "  程序用到了 Math.random，其结果无法预测。"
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
