//! How the user has done, and what to look at again.

use std::collections::BTreeMap;

use super::round::Verdict;
use crate::explain::Rule;
use crate::lang::Lang;
use crate::tr;

#[derive(Default)]
pub struct Score {
    pub right: usize,
    pub asked: usize,
    missed: BTreeMap<Rule, usize>,
}

impl Score {
    pub fn count(&mut self, verdict: &Verdict) {
        self.asked += 1;
        self.right += usize::from(verdict.is_right);
        if let Some(rule) = verdict.rule {
            *self.missed.entry(rule).or_default() += 1;
        }
    }

    /// The score, then the rules to revisit, the most missed first.
    pub fn report(&self, lang: Lang) -> Vec<String> {
        let Self { right, asked, .. } = self;
        let mut lines = vec![tr!(lang, "Score: {right}/{asked}", "得分：{right}/{asked}")];
        let mut missed: Vec<_> = self.missed.iter().collect();
        missed.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
        if !missed.is_empty() {
            lines.push(lang.pick("Rules to revisit:", "需要复习的规则：").to_owned());
        } else if *asked > 0 {
            lines.push(lang.pick("No rules to revisit.", "没有需要复习的规则。").to_owned());
        }
        for (rule, times) in missed {
            let rule = rule.name(lang);
            lines.push(tr!(lang, "  - {rule} (missed {times})", "  - {rule}（错了 {times} 次）"));
        }
        lines
    }
}
