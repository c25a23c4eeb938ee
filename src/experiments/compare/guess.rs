//! Marks an answer sheet, or a guess, against the runtimes' outputs.

use super::{Column, Comparison, Variant, names};
use crate::control::Control;
use crate::experiments::races;
use crate::explain::{Narrator, after, is_answer, quote, why, without_numbering, words};
use crate::snippet::Snippet;
use crate::tr;

pub struct Verdict {
    /// Where it is right, if only when a race goes its way.
    pub right_on: Vec<Variant>,
    pub sentences: Vec<String>,
}

impl Comparison {
    pub fn judge(&self, answer: &str, snippet: &Snippet, control: &Control) -> Verdict {
        let answer = without_numbering(answer, &self.columns[0].stdout);
        let answer = answer.as_str();
        let is_right = |stdout: &str| is_answer(answer, stdout);
        let (lang, answer): (_, Vec<_>) = (self.lang, words(answer).collect());
        let (mut right_on, mut sentences) = (Vec::new(), Vec::new());
        let mut wrong = Vec::new();
        for column in &self.columns {
            let name = column.name(lang);
            if is_right(&column.stdout) {
                right_on.extend(&column.variants);
                continue;
            }
            let races = races::search(
                snippet,
                &column.options,
                &column.trace,
                &races::Bounds::default(),
                control,
                |_| (),
            );
            let outcomes = races.map(|races| races.outcomes).unwrap_or_default();
            let Some(lucky) = outcomes.iter().find(|outcome| is_right(&outcome.stdout)) else {
                wrong.push(self.first_mistake(column, &answer, &name));
                continue;
            };
            let (name, schedule) = (column.variants[0].name(lang), &lucky.schedule);
            right_on.push(column.variants[0]);
            wrong.push(tr!(
                lang,
                "On {name} it is right only when a race goes its way: see --schedule {schedule}.",
                "在 {name} 上存在竞态，这个答案只是可能的结果之一：参见 --schedule {schedule}。"
            ));
        }
        let always = self.columns.iter().filter(|column| is_right(&column.stdout));
        let always = names(always.flat_map(|column| column.variants.iter().copied()), lang);
        if !always.is_empty() {
            sentences.push(tr!(
                lang,
                "The expected output is right on {always}.",
                "预期的输出在 {always} 上是正确的。"
            ));
        } else if right_on.is_empty() {
            sentences.push(tr!(
                lang,
                "The expected output is wrong on every runtime.",
                "预期的输出在所有运行时上都不对。"
            ));
        } else {
            sentences.push(tr!(
                lang,
                "The expected output is possible, but not the likeliest.",
                "预期的输出有可能出现，但不是最常见的结果。"
            ));
        }
        sentences.extend(wrong);
        Verdict { right_on, sentences }
    }

    fn first_mistake(&self, column: &Column, answer: &[&str], name: &str) -> String {
        let (lang, lines) = (self.lang, column.lines());
        let narrator = Narrator::new(&column.trace, lang);
        let (mut rest, mut right) = (answer, 0);
        while let Some(after) = lines.get(right).and_then(|line| after(&line.text, rest)) {
            (rest, right) = (after, right + 1);
        }
        // Of the later lines that the answer could mean, the longest.
        let later = lines
            .iter()
            .skip(right + 1)
            .filter_map(|line| Some((line, after(&line.text, rest)?.len())));
        let meant = later
            .filter(|&(_, left)| left < rest.len())
            .min_by_key(|&(_, left)| left)
            .map(|(line, _)| line);
        let expected = match meant {
            Some(line) => quote(&narrator, &line.text),
            None => quote(&narrator, &rest.join(" ")),
        };
        let number = right + 1;
        let Some(line) = lines.get(right) else {
            let stops = tr!(
                lang,
                "On {name} the output ends before {expected}.",
                "在 {name} 上，还没输出{expected}就结束了。"
            );
            return narrator.join([stops, narrator.ending()]);
        };
        let actual = quote(&narrator, &line.text);
        let mistake = match rest {
            [] => tr!(
                lang,
                "On {name} it stops short: line {number} is {actual}.",
                "在 {name} 上答案不完整：第 {number} 行还会输出{actual}。"
            ),
            _ => tr!(
                lang,
                "On {name} it first goes wrong at line {number}, which is {actual} and not {expected}.",
                "在 {name} 上，答案从第 {number} 行开始出错：实际是{actual}，而不是{expected}。"
            ),
        };
        let reason = meant.map(|meant| why(&narrator, line, meant).reason).unwrap_or_default();
        narrator.join([mistake, reason])
    }
}
