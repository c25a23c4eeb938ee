//! How the user has done, and what to look at again.

use std::collections::BTreeMap;

use super::progress::{Progress, Standing};
use super::verdict::Verdict;
use crate::explain::{Misconception, Rule, excerpt};
use crate::lang::Lang;
use crate::snippet::course::Exercise;
use crate::tr;

/// What a wrong answer came of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Miss {
    Belief(Misconception),
    Rule(Rule),
    /// A line was put ahead of the one whose callback leads to it.
    Cause,
}

/// Of this sitting.
#[derive(Default)]
pub struct Score {
    pub right: usize,
    pub asked: usize,
    misses: BTreeMap<Miss, usize>,
}

impl Score {
    pub fn count(&mut self, verdict: &Verdict) {
        self.asked += 1;
        self.right += usize::from(verdict.is_right);
        verdict.misses.iter().for_each(|&miss| *self.misses.entry(miss).or_default() += 1);
    }

    /// The score, then what to revisit, the most missed first.
    pub fn summary(&self, lang: Lang) -> Vec<String> {
        let Self { right, asked, .. } = *self;
        let mut lines = vec![tr!(lang, "Score: {right}/{asked}", "得分：{right}/{asked}")];
        if asked > 0 && right == asked {
            lines.push(lang.pick("Nothing to revisit.", "没有需要复习的内容。").to_owned());
        }
        lines.extend(self.to_revisit(lang));
        lines
    }

    fn to_revisit(&self, lang: Lang) -> Vec<String> {
        let mut missed: Vec<_> = self.misses.iter().collect();
        missed.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
        let heading = missed.first().map(|_| tr!(lang, "To revisit:", "需要复习："));
        let mut lines = Vec::from_iter(heading);
        for (miss, times) in missed {
            let what = miss.name(lang);
            lines.push(tr!(lang, "  - {what} (missed {times})", "  - {what}（错了 {times} 次）"));
        }
        lines
    }

    /// To hand in: the last attempt at each exercise, in whichever sitting, and what to revisit.
    pub fn report(&self, exercises: &[Exercise], progress: &Progress, lang: Lang) -> String {
        let mut lines = vec![tr!(lang, "loopscope quiz", "loopscope 测验成绩"), String::new()];
        let mut total = Standing::default();
        for exercise in exercises {
            let Some(standing @ Standing { right, asked, done }) = progress.of(exercise) else {
                continue;
            };
            let mark = if standing.has_mistakes() || !done { '✗' } else { '✓' };
            let title = excerpt(&exercise.title(lang), 70);
            let state = if done { "" } else { lang.pick(" (not finished)", "（未完成）") };
            lines.push(format!("{mark} {right:>2}/{asked:<2} {title}{state}"));
            (total.right, total.asked) = (total.right + right, total.asked + asked);
        }
        let Standing { right, asked, .. } = total;
        lines.extend([String::new(), tr!(lang, "Score: {right}/{asked}", "得分：{right}/{asked}")]);
        lines.into_iter().chain(self.to_revisit(lang)).map(|line| line + "\n").collect()
    }
}

impl Miss {
    fn name(self, lang: Lang) -> String {
        match self {
            Self::Rule(rule) => rule.name(lang).to_owned(),
            Self::Cause => {
                tr!(
                    lang,
                    "a callback comes after the one that sets it off",
                    "回调总在触发它的回调之后执行"
                )
            }
            Self::Belief(belief) => {
                let belief = belief.name(lang);
                tr!(lang, "the misconception that {belief}", "误区：以为{belief}")
            }
        }
    }
}
