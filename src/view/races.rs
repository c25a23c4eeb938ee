//! The other outcomes of a run, as they bear on the one on show.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::answers::{Answer, Choice, Entry};
use super::index::IndexedRun;
use super::role::Role;
use crate::control::Control;
use crate::explain::{Outcome, Races, Results};
use crate::lang::Lang;
use crate::tr;
use crate::trace::{self, StepId, Stream};

const LINES_LISTED: usize = 12;

/// What a search found.
pub struct Outcomes {
    pub races: Arc<Races>,
    /// For each outcome but the one on show, the step at which it parts from that.
    forks: Vec<Option<StepId>>,
    /// The lines of output on show that another outcome has elsewhere, or not at all.
    pub moved_lines: BTreeSet<usize>,
}

impl Outcomes {
    /// `choices` are those of the run on show.
    pub fn new(races: Arc<Races>, run: &IndexedRun, choices: &[trace::Choice]) -> Self {
        let fork = |outcome| (!is_shown(run, outcome)).then(|| fork(choices, outcome));
        let forks = races.outcomes.iter().map(fork).collect();
        let mut found = Self { races, forks, moved_lines: BTreeSet::new() };
        found.moved_lines = found.others().flat_map(|(it, _)| moved_lines(run, it)).collect();
        found
    }

    /// The outcomes that are not on show, each with the step at which it parts from this one.
    pub fn others(&self) -> impl Iterator<Item = (&Outcome, StepId)> {
        let all = self.races.outcomes.iter().zip(&self.forks);
        all.filter_map(|(outcome, &fork)| Some((outcome, fork?)))
    }
}

impl IndexedRun {
    /// Whether a search could find a race. This never waits, so of a recording it may say yes wrongly.
    pub fn may_race(&self) -> bool {
        match self.trace.repeat {
            Some(_) => self.experiments(&Control::default()).is_ok_and(|it| it.can_vary()),
            None => self.unavailable().is_none(),
        }
    }
}

/// Every outcome, to choose from.
pub fn list(Outcomes { races, forks, .. }: &Outcomes, lang: Lang) -> Answer {
    let mut entries = Vec::new();
    for (index, outcome) in races.outcomes.iter().enumerate() {
        let schedule = &outcome.schedule;
        let tags = [
            (index == 0).then(|| tr!(lang, "the likeliest", "最可能")),
            forks[index].is_none().then(|| tr!(lang, "on show", "当前显示")),
            Some(format!("--schedule {schedule}")),
        ];
        let heading = tags.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        let choice = Choice::Schedule(schedule.clone(), forks[index].unwrap_or(StepId::FIRST));
        entries.push(
            Entry::new(Role::Title, heading).led_by(format!("{}. ", index + 1)).choosing(choice),
        );
        let lines: Vec<_> = outcome.stdout.lines().take(LINES_LISTED * 4).collect();
        let text = match lines.len() {
            0 => tr!(lang, "(prints nothing)", "（没有输出）"),
            1..=LINES_LISTED => lines.join(" → "),
            _ => lines[..LINES_LISTED].join(" → ") + " → …",
        };
        entries.push(Entry::text(text).led_by("   "));
        let causes = outcome.causes(lang).into_iter();
        entries.extend(causes.map(|cause| Entry::new(Role::Muted, cause).led_by("   ")));
        entries.push(Entry::gap());
    }
    entries.pop();
    if !races.complete {
        let words = lang.pick(
            "The search was cut short: there may be more.",
            "搜索被提前终止，可能还有别的结果。",
        );
        entries.extend([Entry::gap(), Entry::new(Role::Warning, words)]);
    }
    Answer::new(lang.pick("Every output that can happen", "所有可能的输出"), entries)
}

fn is_shown(run: &IndexedRun, outcome: &Outcome) -> bool {
    outcome.exit == run.trace.ending.exit_code
        && outcome.results() == Results::of(&run.trace)
        && outcome.stdout == run.trace.printed(Stream::Stdout)
}

/// The step at which another outcome first chooses otherwise.
fn fork(choices: &[trace::Choice], other: &Outcome) -> StepId {
    let mut choices = choices.iter().enumerate();
    let first = choices.find(|&(index, choice)| other.schedule.delay_at(index) != choice.delay);
    first.map_or(StepId::FIRST, |(_, choice)| choice.step)
}

fn moved_lines(run: &IndexedRun, other: &Outcome) -> Vec<usize> {
    let mut theirs = other.stdout.lines();
    let is_moved = |&line: &usize| {
        let line = run.line(line);
        line.stream == Stream::Stdout && theirs.next() != Some(&line.text)
    };
    (0..run.lines.len()).filter(is_moved).collect()
}

pub fn no_race(races: &Races, lang: Lang) -> &'static str {
    match races.complete {
        true => lang.pick(
            "No race: no other timing changed the output. It can still be a bug.",
            "没有竞态：试过的其他时序都没有改变输出。但这不代表没有 bug。",
        ),
        false => lang.pick(
            "No race was found before the search was cut short.",
            "搜索提前终止，此前没有发现竞态。",
        ),
    }
}
