//! Where a run is worth a question, and the answers to choose from.

use rustc_hash::FxHashSet;

use crate::control::Control;
use crate::experiments::Run;
use crate::explain::{self, Line, Misconception};
use crate::trace::{JobId, StepId, Trace};

/// More would not fit, and nobody would read them.
const MOST_CHOICES: usize = 6;
const MOST_LINES: usize = 60;

pub struct Question {
    /// The last step that gives nothing away.
    pub step: StepId,
    /// In the order of the source, which says little about the order of the output.
    pub choices: Vec<Choice>,
}

#[derive(Clone)]
pub struct Choice {
    pub text: String,
    /// Which line of the output it is, unless it is never printed.
    pub(super) index: Option<usize>,
    /// The belief that would lead someone to it.
    pub(super) belief: Option<Misconception>,
}

/// One way for the program to run, with the lines that can be asked for.
pub(super) struct Outcome {
    pub run: Run,
    pub lines: Vec<Line<'static>>,
    /// Each line as it would read if every round of a loop had its own `var`.
    if_copied: Vec<String>,
}

impl Outcome {
    pub fn new(run: Run) -> Self {
        let mut outcome = Self { lines: lines_of(&run.trace), run, if_copied: Vec::new() };
        if outcome.run.trace.ending.was_stopped() {
            outcome.lines.truncate(outcome.end_of_first_cycle());
        }
        outcome
    }

    /// Runs the program as that belief has it. It counts only if the same lines do the printing.
    pub fn learn_about_var(&mut self, control: &Control) {
        let Some(snippet) = self.run.snippet.with_loop_variables_copied() else { return };
        let Ok(other) = Run::simulate(snippet, self.run.options.clone(), control) else { return };
        let theirs = lines_of(&other.trace);
        let is_alike = |(ours, theirs): &(&Line, Line)| {
            source_line(&self.run.trace, ours) == source_line(&other.trace, theirs)
        };
        let alike = self.lines.iter().zip(theirs).take_while(is_alike);
        self.if_copied = alike.map(|(_, line)| line.text.into_owned()).collect();
    }

    pub fn text(&self, index: usize) -> Option<&str> {
        self.lines.get(index).map(|line| &*line.text)
    }

    pub fn job(&self, index: usize) -> Option<JobId> {
        self.run.trace[self.lines[index].step].job
    }

    /// A line is asked for where a callback begins, or where a wrong belief expects another. It is
    /// not asked for again if it followed the same line before.
    pub fn choices(&self, next: usize) -> Option<Vec<Choice>> {
        let traps = self.traps(next);
        let begins = next.checked_sub(1).is_none_or(|before| self.job(before) != self.job(next));
        let pair =
            |index: usize| (index.checked_sub(1).and_then(|it| self.text(it)), self.text(index));
        if !begins && traps.is_empty() || (0..next).any(|earlier| pair(earlier) == pair(next)) {
            return None;
        }
        // The lines of one write come in the order in which they are written.
        let is_apart =
            |&index: &usize| index == next || self.lines[index].step != self.lines[next].step;
        let printed =
            (next..self.lines.len()).filter(is_apart).map(|index| self.choice(index, None));
        let mut seen = FxHashSet::default();
        let all =
            traps.into_iter().chain(printed).filter(|choice| seen.insert(choice.text.clone()));
        let mut choices: Vec<_> = all.collect();
        choices.truncate(MOST_CHOICES.max(choices.partition_point(|it| it.belief.is_some()) + 1));
        let line = |choice: &Choice| {
            source_line(&self.run.trace, &self.lines[choice.index.unwrap_or(next)])
        };
        choices.sort_by_cached_key(|choice| (line(choice), choice.text.clone()));
        (choices.len() > 1).then_some(choices)
    }

    /// What the wrong beliefs expect in place of a line.
    pub fn traps(&self, next: usize) -> Vec<Choice> {
        let belief = Some(Misconception::VarIsCopied);
        let copied =
            self.if_copied.get(next).map(|text| Choice { text: text.clone(), index: None, belief });
        let predicted = explain::predictions(&self.run.trace, &self.lines, next).into_iter();
        let traps = copied
            .into_iter()
            .chain(predicted.map(|(belief, index)| self.choice(index, Some(belief))));
        traps.filter(|trap| Some(&*trap.text) != self.text(next)).collect()
    }

    pub fn choice(&self, index: usize, belief: Option<Misconception>) -> Choice {
        Choice { text: self.lines[index].text.to_string(), index: Some(index), belief }
    }

    /// Where an endless program prints what it has printed before, but for a count.
    fn end_of_first_cycle(&self) -> usize {
        let mut seen = FxHashSet::default();
        let is_repeat = |line: &Line| {
            let words = line.text.replace(|c: char| c.is_ascii_digit(), "");
            !seen.insert((source_line(&self.run.trace, line), words))
        };
        self.lines.iter().position(is_repeat).map_or(self.lines.len(), |repeat| repeat + 1)
    }
}

fn lines_of(trace: &Trace) -> Vec<Line<'static>> {
    let owned = |line: Line| Line {
        text: line.text.into_owned().into(),
        step: line.step,
        stream: line.stream,
    };
    explain::lines_to_predict(trace).into_iter().take(MOST_LINES).map(owned).collect()
}

fn source_line(trace: &Trace, line: &Line) -> Option<u32> {
    trace[line.step].at.map(|at| trace[at].span.line)
}

impl Question {
    /// The choice that the user means by its letter, its text or its position.
    pub fn find(&self, typed: &str) -> Option<usize> {
        let indices = || 0..self.choices.len();
        let by_letter =
            indices().find(|&index| typed.eq_ignore_ascii_case(&letter(index).to_string()));
        let by_text = || indices().find(|&index| self.choices[index].text.trim() == typed);
        let by_position = || indices().find(|index| typed == (index + 1).to_string());
        by_letter.or_else(by_text).or_else(by_position)
    }
}

/// Choices go by letters, since so many puzzles print numbers.
pub fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}
