//! What the user is told about an answer.

use super::questions::{Choice, Outcome};
use super::score::Miss;
use crate::explain::{self, Line, Narrator, Rule, Why};
use crate::lang::Lang;
use crate::tr;
use crate::trace::{JobKind, StepId, Trace};

pub struct Verdict {
    pub is_right: bool,
    pub misses: Vec<Miss>,
    pub headline: String,
    pub explanation: Vec<String>,
    /// After a wrong answer the step that decided the order, else the one that printed the line.
    pub step: StepId,
}

impl Verdict {
    pub(super) fn plain(is_right: bool, headline: String, step: StepId) -> Self {
        Self { is_right, misses: Vec::new(), headline, explanation: Vec::new(), step }
    }

    /// For `choice`, given in place of line `next`.
    pub(super) fn wrong(outcome: &Outcome, next: usize, choice: &Choice, lang: Lang) -> Self {
        let (trace, line) = (&outcome.run.trace, &outcome.lines[next]);
        let (right, chosen) = (quoted(&line.text, lang), quoted(&choice.text, lang));
        let mut verdict = match choice.index.map(|index| &outcome.lines[index]) {
            Some(later) => Self::too_early(trace, line, later, lang),
            None if choice.beliefs.is_empty() => {
                let headline = tr!(
                    lang,
                    "Not quite: {right} comes next, and this run never prints {chosen}.",
                    "不对：接下来是{right}，这次运行不会输出{chosen}。"
                );
                Self::plain(false, headline, line.step)
            }
            None => {
                let headline = tr!(
                    lang,
                    "Not quite: it prints {right}, not {chosen}.",
                    "不对：输出的是{right}，而不是{chosen}。"
                );
                Self::plain(false, headline, line.step)
            }
        };
        let named = choice.beliefs.iter().map(|belief| {
            let (name, truth) = (belief.name(lang), belief.truth(lang));
            tr!(
                lang,
                "That answer assumes that {name}. {truth}",
                "常见误区：以为{name}。其实{truth}"
            )
        });
        verdict.explanation.splice(0..0, named);
        if !choice.beliefs.is_empty() {
            verdict.misses = choice.beliefs.iter().copied().map(Miss::Belief).collect();
        }
        verdict
    }

    fn too_early(trace: &Trace, line: &Line, later: &Line, lang: Lang) -> Self {
        let (right, chosen) = (quoted(&line.text, lang), quoted(&later.text, lang));
        let Why { rule, sentences, deciding, .. } =
            explain::why(&Narrator::new(trace, lang), line, later);
        let is_effect = rule == Rule::SyncFirst && sets_off(trace, line, later);
        let miss = if is_effect { Miss::Cause } else { Miss::Rule(rule) };
        let headline =
            tr!(lang, "Not quite: {right} comes before {chosen}.", "不对：{right}在{chosen}之前。");
        Self {
            misses: vec![miss],
            explanation: sentences,
            ..Self::plain(false, headline, deciding.min(line.step))
        }
    }
}

/// Whether a callback prints `line` first, and only then does what leads to `later`.
fn sets_off(trace: &Trace, line: &Line, later: &Line) -> bool {
    let Some(callback) = trace[line.step].job.filter(|&it| trace[it].kind != JobKind::Script)
    else {
        return false;
    };
    let mut causes = std::iter::successors(trace[later.step].job, |&job| trace.caused_by(job));
    let first = causes.find(|&job| trace.caused_by(job) == Some(callback));
    first.is_some_and(|job| {
        trace[job].created > line.step || trace.registered_by(job) != Some(callback)
    })
}

pub(super) fn quoted(text: &str, lang: Lang) -> String {
    let text = explain::excerpt(text, 40);
    tr!(lang, "\"{text}\"", "“{text}”")
}
