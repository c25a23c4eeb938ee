//! How the user has done, and what to look at again.

use std::collections::BTreeMap;

use super::round::Verdict;
use crate::explain::{Misconception, Rule, excerpt};
use crate::lang::Lang;
use crate::tr;

/// What a wrong answer came of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Miss {
    Belief(Misconception),
    Rule(Rule),
}

/// Of one exercise.
#[derive(Clone, Default)]
pub struct Tally {
    pub title: String,
    pub right: usize,
    pub asked: usize,
    misses: Vec<Miss>,
}

#[derive(Default)]
pub struct Score(pub Vec<Tally>);

impl Tally {
    pub fn of(title: String) -> Self {
        Self { title, ..Self::default() }
    }

    pub fn count(&mut self, verdict: &Verdict) {
        self.asked += 1;
        self.right += usize::from(verdict.is_right);
        self.misses.extend(verdict.miss);
    }
}

impl Score {
    /// How many answers were right, and how many were given.
    pub fn total(&self) -> (usize, usize) {
        self.0.iter().fold((0, 0), |(right, asked), it| (right + it.right, asked + it.asked))
    }

    /// The score, then what to revisit, the most missed first.
    pub fn summary(&self, lang: Lang) -> Vec<String> {
        let (right, asked) = self.total();
        let mut lines = vec![tr!(lang, "Score: {right}/{asked}", "得分：{right}/{asked}")];
        let mut counts = BTreeMap::new();
        self.0
            .iter()
            .flat_map(|it| &it.misses)
            .for_each(|&miss| *counts.entry(miss).or_insert(0) += 1);
        let mut missed: Vec<(Miss, usize)> = counts.into_iter().collect();
        missed.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
        if !missed.is_empty() {
            lines.push(lang.pick("Rules to revisit:", "需要复习的规则：").to_owned());
        } else if asked > 0 && right == asked {
            lines.push(lang.pick("No rules to revisit.", "没有需要复习的规则。").to_owned());
        }
        for (miss, times) in missed {
            let what = miss.name(lang);
            lines.push(tr!(lang, "  - {what} (missed {times})", "  - {what}（错了 {times} 次）"));
        }
        lines
    }

    /// To hand in: a line for each exercise, then the summary.
    pub fn report(&self, lang: Lang) -> String {
        let row = |tally: &Tally| {
            let mark = if tally.right == tally.asked { '✓' } else { '✗' };
            format!("{mark} {:>2}/{:<2} {}", tally.right, tally.asked, excerpt(&tally.title, 70))
        };
        let rows = self.0.iter().filter(|tally| tally.asked > 0).map(row);
        let heading = [tr!(lang, "loopscope quiz", "loopscope 测验成绩"), String::new()];
        let lines =
            heading.into_iter().chain(rows).chain([String::new()]).chain(self.summary(lang));
        lines.map(|line| line + "\n").collect()
    }
}

impl Miss {
    fn name(self, lang: Lang) -> String {
        match self {
            Self::Rule(rule) => rule.name(lang).to_owned(),
            Self::Belief(belief) => {
                let belief = belief.name(lang);
                tr!(lang, "it is not true that {belief}", "误区：以为{belief}")
            }
        }
    }
}
