//! Where a run is worth a question, and the answers to choose from.

use crate::control::Control;
use crate::experiments::Run;
use crate::explain::{self, Line, Misconception};
use crate::trace::{JobId, StepId, Trace};

/// More would not fit, and nobody would read them.
const MOST_CHOICES: usize = 6;
const MOST_LINES: usize = 60;
/// Of the lines that the program has, but never prints.
const MOST_UNPRINTED: usize = 2;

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
    /// The beliefs that would lead someone to it.
    pub(super) beliefs: Vec<Misconception>,
    source_line: Option<u32>,
}

/// One way for the program to run, with the lines that can be asked for.
pub(super) struct Outcome {
    pub run: Run,
    pub lines: Vec<Line<'static>>,
    /// Each line as it would read if every round of a loop had its own `var`.
    if_copied: Vec<String>,
    /// What a call would print that the run never reaches.
    unprinted: Vec<Choice>,
}

impl Outcome {
    pub fn new(run: Run) -> Self {
        Self { lines: lines_of(&run.trace), unprinted: unprinted(&run), run, if_copied: Vec::new() }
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
        let pair =
            |index: usize| (index.checked_sub(1).and_then(|it| self.text(it)), self.text(index));
        if !self.opens_write(next) || (0..next).any(|earlier| pair(earlier) == pair(next)) {
            return None;
        }
        let mut choices = self.candidates(next);
        let traps = choices.partition_point(|choice| !choice.beliefs.is_empty());
        let begins = next.checked_sub(1).is_none_or(|before| self.job(before) != self.job(next));
        choices.truncate(MOST_CHOICES.max(traps + 1));
        choices.sort_by(|a, b| (a.source_line, &a.text).cmp(&(b.source_line, &b.text)));
        (choices.len() > 1 && (begins || traps > 0)).then_some(choices)
    }

    /// All that someone might give as this line, each text once: what the wrong beliefs expect, the
    /// line itself, those that never print, and the later ones.
    pub fn candidates(&self, next: usize) -> Vec<Choice> {
        let later = (next + 1..self.lines.len()).filter(|&index| self.opens_write(index));
        let others = ([self.printed(next)].into_iter())
            .chain(self.unprinted.iter().cloned())
            .chain(later.map(|index| self.printed(index)));
        let mut candidates: Vec<Choice> = Vec::new();
        for choice in self.traps(next).chain(others) {
            match candidates.iter_mut().find(|it| it.text == choice.text) {
                Some(same) => same.beliefs.extend(choice.beliefs),
                None => candidates.push(choice),
            }
        }
        candidates
    }

    /// What the wrong beliefs expect in place of a line.
    fn traps(&self, next: usize) -> impl Iterator<Item = Choice> {
        let copied = self.if_copied.get(next).map(|text| Choice {
            text: text.clone(),
            index: None,
            beliefs: vec![Misconception::VarIsCopied],
            ..self.printed(next)
        });
        let predicted = explain::predictions(&self.run.trace, &self.lines, next).into_iter();
        let predicted = predicted
            .map(|(belief, index)| Choice { beliefs: vec![belief], ..self.printed(index) });
        copied.into_iter().chain(predicted).filter(move |it| Some(&*it.text) != self.text(next))
    }

    fn printed(&self, index: usize) -> Choice {
        let line = &self.lines[index];
        Choice {
            text: line.text.to_string(),
            index: Some(index),
            beliefs: Vec::new(),
            source_line: source_line(&self.run.trace, line),
        }
    }

    /// Of the lines that one call prints, the first that is not blank stands for them all.
    fn opens_write(&self, index: usize) -> bool {
        let is_blank = |line: &Line| line.text.trim().is_empty();
        let line = &self.lines[index];
        let mut same_write = self.lines[..index].iter().rev().take_while(|it| it.step == line.step);
        !is_blank(line) && same_write.all(is_blank)
    }
}

fn unprinted(run: &Run) -> Vec<Choice> {
    if run.trace.ending.was_stopped() {
        return Vec::new();
    }
    // A `log` of the program's own may add to the text.
    let lines = explain::lines_to_predict(&run.trace);
    let is_printed = |text: &str| lines.iter().any(|line| line.text.contains(text.trim()));
    let never = run.snippet.plain_logs().into_iter().filter(|(text, _)| !is_printed(text));
    let choice = |(text, line): (&str, u32)| Choice {
        text: text.to_owned(),
        index: None,
        beliefs: Vec::new(),
        source_line: Some(line),
    };
    never.take(MOST_UNPRINTED).map(choice).collect()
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
