//! Why one line of output comes before another: two chains of causes, one rule, and how sure it is.

mod certainty;
mod contests;
mod fork;
mod lineage;
mod margin;
mod proof;
mod reasons;
mod rule;
mod stacks;

use unicode_width::UnicodeWidthStr;

use super::outcomes::{Outcome, Races, counterparts};
use super::text::{capitalized, grouped};
use super::{Line, Narrator, excerpt, lines};
use crate::tr;
use crate::trace::{JobId, JobKind, Schedule, StepId, Trace};
pub use certainty::Certainty;
use certainty::Doubt;
use fork::Fork;
pub use rule::Rule;

const QUOTE_WIDTH: usize = 32;

/// The answer for one pair of lines.
#[derive(Clone, Debug)]
pub struct Why {
    /// The printed text, in the order printed.
    pub first: String,
    pub second: String,
    pub rule: Rule,
    pub certainty: Certainty,
    /// The two chains of causes, then [`Why::reason`], then whether the order is guaranteed.
    pub sentences: Vec<String>,
    /// How the rule applies here.
    pub reason: String,
    /// The step at which the rule decides.
    pub deciding: StepId,
    /// No search for races can add anything: the script prints the first, and nothing is random.
    pub is_settled: bool,
    /// The steps that print the two.
    pub printed: [StepId; 2],
}

/// Explains the order of two lines, given in either order.
pub fn why(narrator: &Narrator, a: &Line, b: &Line) -> Why {
    let place = |line: &Line| {
        let write = narrator.trace.output_until(line.step).last();
        (
            line.step,
            write.and_then(|write| {
                narrator.trace[write.text].lines().position(|it| it == line.text)
            }),
        )
    };
    let (first, second) = if place(b) < place(a) { (b, a) } else { (a, b) };
    let fork = Fork::new(narrator.trace, first.step, second.step);
    let decision = rule::decide(narrator.trace, &fork);
    let certainty = Certainty::of(narrator.trace, &fork);
    let quoted = quote_apart(narrator, [&first.text, &second.text]);
    let reason = reasons::Reasons { narrator, fork: &fork, quoted: &quoted }.of(&decision);

    let mut sentences = chains(narrator, &fork, &quoted);
    sentences.extend([reason.clone(), certainty.sentence(narrator.lang)]);
    let trace = narrator.trace;
    let is_script = trace[first.step].job.is_some_and(|job| trace[job].kind == JobKind::Script);
    let is_random = trace.random_from().is_some();
    Why {
        is_settled: certainty == Certainty::Guaranteed && is_script && !is_random,
        first: first.text.to_string(),
        second: second.text.to_string(),
        rule: decision.rule,
        sentences,
        reason,
        deciding: decision.step,
        certainty,
        printed: fork.printed,
    }
}

impl Why {
    pub fn is_guaranteed(&self) -> bool {
        self.certainty == Certainty::Guaranteed
    }

    /// Takes in the other ways in which the run can turn out. They can refute an order, or show that
    /// it has a margin, but never guarantee it.
    pub fn consult(&mut self, narrator: &Narrator, races: &Races) {
        let ours = lines(narrator.trace);
        let mut has_held = races.complete && self.certainty == Certainty::Race(Doubt::Close);
        for Outcome { trace, schedule, .. } in &races.outcomes {
            let steps = self.steps_in(trace, narrator, &ours);
            if is_swapped(steps) {
                return self.revise(Certainty::Race(Doubt::Swapped(schedule.clone())), narrator);
            }
            has_held &= !matches!(steps, [None, Some(_)]);
        }
        if has_held {
            self.revise(Certainty::Unshaken, narrator);
        }
    }

    /// The same for one other run, which can only refute it.
    pub fn consult_run(&mut self, narrator: &Narrator, other: &Trace, schedule: &Schedule) {
        if is_swapped(self.steps_in(other, narrator, &lines(narrator.trace))) {
            self.revise(Certainty::Race(Doubt::Swapped(schedule.clone())), narrator);
        }
    }

    fn steps_in(&self, other: &Trace, narrator: &Narrator, ours: &[Line]) -> [Option<StepId>; 2] {
        let pair = [(self.printed[0], &*self.first), (self.printed[1], &*self.second)];
        counterparts(narrator.trace, ours, pair, other)
    }

    fn revise(&mut self, certainty: Certainty, narrator: &Narrator) {
        self.sentences.pop();
        self.sentences.push(certainty.sentence(narrator.lang));
        self.certainty = certainty;
    }

    /// The order and its rule, in one line.
    pub fn headline(&self, narrator: &Narrator) -> String {
        let [a, b] = quote_apart(narrator, [&self.first, &self.second]);
        let rule = self.rule.name(narrator.lang);
        tr!(narrator.lang, "{a} comes before {b}: {rule}.", "{a}先于{b}：{rule}。")
    }
}

fn is_swapped(steps: [Option<StepId>; 2]) -> bool {
    matches!(steps, [Some(first), Some(second)] if second < first)
}

pub fn quote(narrator: &Narrator, text: &str) -> String {
    let text = excerpt(text, QUOTE_WIDTH);
    tr!(narrator.lang, "\"{text}\"", "“{text}”")
}

/// Two long lines that begin alike lose their middle, so that what tells them apart shows.
pub fn quote_apart(narrator: &Narrator, texts: [&str; 2]) -> [String; 2] {
    const OPENING: usize = 10;
    let [one, other] = texts;
    let parting = one.char_indices().zip(other.chars()).find(|((_, a), b)| a != b);
    let shared = &one[..parting.map_or(one.len().min(other.len()), |((at, _), _)| at)];
    let word = shared.rfind(' ').map_or(shared.len(), |space| space + 1);
    let is_cut = texts.iter().any(|text| text.width() > QUOTE_WIDTH);
    if one == other || !is_cut || shared[..word].width() < QUOTE_WIDTH - OPENING {
        return texts.map(|text| quote(narrator, text));
    }
    texts.map(|text| quote(narrator, &(excerpt(shared, OPENING) + &text[word..])))
}

fn chains(narrator: &Narrator, fork: &Fork, quoted: &[String; 2]) -> Vec<String> {
    let lang = narrator.lang;
    let origin = fork.origin.map(|job| narrator.job_phrase(job));
    let chain = |side: usize| {
        let what = &quoted[side];
        let printed = match narrator.trace[fork.printed[side]].at.map(|at| narrator.line_phrase(at))
        {
            Some(line) => tr!(lang, "{what} is printed on {line}", "{what}由{line}输出"),
            None => tr!(lang, "{what} is printed by the runtime", "{what}由运行时输出"),
        };
        let calls_back = |job: &JobId| narrator.trace.early_trip(*job).is_none();
        let route = route(
            narrator,
            &fork.paths[side].iter().copied().filter(calls_back).collect::<Vec<_>>(),
        );
        match (&origin, route.is_empty()) {
            (Some(origin), true) if narrator.trace[fork.printed[side]].job.is_none() => {
                tr!(lang, "{printed}, after {origin}.", "{printed}，在{origin}之后。")
            }
            (Some(origin), true)
                if stacks::is_in_later_callback(narrator.trace, fork.printed[side]) =>
            {
                tr!(
                    lang,
                    "{printed}, by another function, called later in the job that began with {origin}.",
                    "{printed}，它所在的函数稍后才被调用，与{origin}同属一个任务。"
                )
            }
            (Some(origin), true) => {
                tr!(lang, "{printed}, while {origin} runs.", "{printed}，就在{origin}执行期间。")
            }
            (Some(origin), false) => {
                tr!(
                    lang,
                    "{printed}, by way of {origin} → {route}.",
                    "{printed}，执行路径：{origin} → {route}。"
                )
            }
            (None, true) => tr!(lang, "{printed}.", "{printed}。"),
            (None, false) => {
                tr!(lang, "{printed}, by way of {route}.", "{printed}，执行路径：{route}。")
            }
        }
    };
    [0, 1].map(|side| capitalized(&chain(side))).into()
}

/// A chain of jobs by their labels, without the middle of a long one.
fn route(narrator: &Narrator, path: &[JobId]) -> String {
    const ENDS: usize = 4;
    let labels =
        |jobs: &[JobId]| jobs.iter().map(|&job| narrator.job_label(job)).collect::<Vec<_>>();
    if path.len() <= 2 * ENDS + 1 {
        return labels(path).join(" → ");
    }
    let more = grouped(path.len() - 2 * ENDS);
    let gap = vec![tr!(narrator.lang, "({more} more)", "（另有 {more} 个）")];
    [labels(&path[..ENDS]), gap, labels(&path[path.len() - ENDS..])].concat().join(" → ")
}
