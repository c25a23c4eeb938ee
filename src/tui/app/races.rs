//! Races: marking them once a search has found the other outcomes, listing them and flipping one.

use std::time::Duration;

use super::App;
use super::questions::Choice;
use crate::experiments::Bounds;
use crate::explain::{Outcome, Races};
use crate::runtime::SimulateError;
use crate::tr;
use crate::trace::{StepId, Stream};
use crate::tui::role::Role;
use crate::tui::run::{Extent, Run};
use crate::tui::sheet::Entry;
use crate::tui::task::Task;

/// A longer run is searched only when the user asks.
const SEARCHED_UNASKED: usize = 2_000;
/// And until then, only this many schedules are tried, so that an idle dashboard is idle.
const RUNS_UNASKED: usize = 100;
const LINES_LISTED: usize = 12;

#[derive(Default)]
pub struct RaceSearch {
    task: Option<Task<Result<Races, SimulateError>>>,
    found: Option<Result<Races, SimulateError>>,
    /// The search is one that the user asked for.
    is_thorough: bool,
    /// What the user has asked for, and is waiting for.
    wish: Option<fn(&mut App)>,
}

impl App {
    pub(super) fn look_for_races(&mut self) {
        let trace = &self.run.trace;
        let is_short = self.run.extent == Extent::Whole && trace.steps.len() <= SEARCHED_UNASKED;
        let is_new = self.background.races.task.is_none() && self.background.races.found.is_none();
        if is_new && is_short && !trace.choices().is_empty() {
            self.start_race_search(Bounds { max_runs: RUNS_UNASKED, ..Bounds::default() });
        }
    }

    pub(super) fn collect_races(&mut self, patience: Duration) -> bool {
        let search = &mut self.background.races;
        let Some(found) = search.task.as_ref().and_then(|task| task.wait(patience)) else {
            return false;
        };
        for outcome in found.iter().flat_map(|races| others(&self.run, races)) {
            self.marks.racy_steps.insert(fork(&self.run, outcome));
            self.marks.racy_lines.extend(moved_lines(&self.run, outcome));
        }
        (search.task, search.found) = (None, Some(found));
        if let Some(wish) = search.wish.take() {
            wish(self);
        }
        true
    }

    pub(super) fn known_races(&self) -> Option<&Races> {
        self.background.races.found.as_ref()?.as_ref().ok()
    }

    pub(super) fn race_progress(&self) -> Option<String> {
        self.background.races.wish.map(|_| tr!(self.lang, "Looking for races…", "正在寻找竞态…"))
    }

    /// The search still hands in what it has.
    pub(super) fn stop_race_search(&mut self) -> bool {
        let search = &self.background.races;
        search.wish.and(search.task.as_ref()).map(|task| task.control.cancel()).is_some()
    }

    pub(super) fn flip_race(&mut self) {
        let (run, step, lang) = (self.run.clone(), self.step, self.lang);
        let Some(races) = self.races_for(Self::flip_race) else { return };
        let distance = |outcome: &&Outcome| fork(&run, outcome).index().abs_diff(step.index());
        let Some(other) = others(&run, races).min_by_key(distance) else {
            let words = no_race(races, lang);
            return self.say(words);
        };
        // From the end, the user wants to see the other output; from elsewhere, how it comes about.
        let at = if step == run.trace.last_step() {
            StepId::new(u32::MAX as usize)
        } else {
            fork(&run, other)
        };
        let choice = Choice::Schedule(other.schedule.clone(), at);
        self.choose(Some(choice));
        self.say(lang.pick(
            "Flipped: another run that can really happen.",
            "已翻转：这是另一种真实可能发生的运行。",
        ));
    }

    pub(super) fn list_races(&mut self) {
        let (run, lang) = (self.run.clone(), self.lang);
        let Some(races) = self.races_for(Self::list_races) else { return };
        if others(&run, races).next().is_none() {
            let words = no_race(races, lang);
            return self.say(words);
        }
        let mut entries = Vec::new();
        for (index, outcome) in races.outcomes.iter().enumerate() {
            let schedule = &outcome.schedule;
            let tags = [
                (index == 0).then(|| tr!(lang, "the likeliest", "最可能")),
                is_shown(&run, outcome).then(|| tr!(lang, "on show", "当前所见")),
                Some(format!("--schedule {schedule}")),
            ];
            let heading = tags.into_iter().flatten().collect::<Vec<_>>().join(" · ");
            let choice = Choice::Schedule(schedule.clone(), fork(&run, outcome));
            entries.push(
                Entry::new(Role::Title, heading)
                    .led_by(format!("{}. ", index + 1))
                    .choosing(choice),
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
        self.present(lang.pick("Every output that can happen", "所有可能的输出"), entries);
    }

    /// The races, if they are known. If not, `wish` is called when they are.
    fn races_for(&mut self, wish: fn(&mut App)) -> Option<&Races> {
        let search = &mut self.background.races;
        match &search.found {
            Some(Err(error)) => {
                let cause = error.render(self.lang);
                self.complain(cause);
            }
            Some(Ok(races)) if races.complete || search.is_thorough => {}
            _ => {
                search.wish = Some(wish);
                if !std::mem::replace(&mut search.is_thorough, true) {
                    search.found = None;
                    self.start_race_search(Bounds::default());
                }
            }
        }
        self.known_races()
    }

    fn start_race_search(&mut self, bounds: Bounds) {
        let (run, search) = (self.run.clone(), &mut self.background.races);

        search.task = Some(Task::spawn(&self.background.waker, move |control| {
            run.finished()
                .experiments(control)
                .map_err(SimulateError::internal)?
                .races(&bounds, |_| ())
        }));
    }
}

fn others<'r>(run: &Run, races: &'r Races) -> impl Iterator<Item = &'r Outcome> {
    races.outcomes.iter().filter(|outcome| !is_shown(run, outcome))
}

fn is_shown(run: &Run, outcome: &Outcome) -> bool {
    outcome.exit == run.trace.ending.exit_code
        && outcome.stdout == run.trace.printed(Stream::Stdout)
}

/// The step at which another outcome first chooses otherwise.
fn fork(run: &Run, other: &Outcome) -> StepId {
    let differs = |&(index, choice): &(usize, &crate::trace::Choice)| {
        other.schedule.delay_at(index) != choice.delay
    };
    run.trace
        .choices()
        .iter()
        .enumerate()
        .find(differs)
        .map_or(StepId::FIRST, |(_, choice)| choice.step)
}

/// The lines of output on show that another outcome has elsewhere, or not at all.
fn moved_lines(run: &Run, other: &Outcome) -> Vec<usize> {
    let mut theirs = other.stdout.lines();
    let is_moved = |&line: &usize| {
        let line = run.line(line);
        line.stream == Stream::Stdout && theirs.next() != Some(&line.text)
    };
    (0..run.lines.len()).filter(is_moved).collect()
}

fn no_race(races: &Races, lang: crate::lang::Lang) -> &'static str {
    match races.complete {
        true => lang.pick("No race: this output is the only one.", "没有竞态：输出只有这一种。"),
        false => lang.pick(
            "No race was found before the search was cut short.",
            "搜索提前终止，此前没有发现竞态。",
        ),
    }
}
