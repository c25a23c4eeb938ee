//! What the panes look at, and the pieces of text that several of them show.

use std::collections::{BTreeMap, BTreeSet};

use super::View;
use super::cursor::Cursor;
use super::index::{Extent, IndexedRun};
use super::moves::Breakpoint;
use super::role::Role;
use super::text::{Span, muted};
use crate::explain::{Finding, Narrator, grouped};
use crate::lang::Lang;
use crate::runtime::SimulateError;
use crate::tr;
use crate::trace::{
    Event, FileId, Inspection, JobId, Phase, Place, PlaceId, PlaceKind, StepId, Time, Trace,
};

/// All that a pane may look at.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub run: &'a IndexedRun,
    pub step: StepId,
    pub cursor: &'a Cursor,
    pub lang: Lang,
    pub marks: &'a Marks,
    pub view: View,
    /// While cards are on their way from another step, the time that the clock is passing.
    pub passing: Option<Time>,
}

/// What the user, or work in the background, has added to a run.
#[derive(Default)]
pub struct Marks {
    /// The steps at which another outcome parts from this one.
    pub racy_steps: BTreeSet<StepId>,
    /// The lines of output that another outcome has elsewhere.
    pub racy_lines: BTreeSet<usize>,
    /// The first of the two lines of output that `w` asks about.
    pub asked_line: Option<usize>,
    /// The paths of the variables that are expanded.
    pub expanded: BTreeSet<String>,
    /// By path, the variables that have a watchpoint, with the steps that write them.
    pub watched: BTreeMap<String, Vec<StepId>>,
    /// A finding to walk through, once the run that it is of has been made.
    pub awaited_story: Option<Finding>,
    pub insides: Option<Insides>,
    /// What the user wrote about this step.
    pub notes: Vec<String>,
    /// Nothing may give away what a job will print.
    pub is_quiz: bool,
    /// Why the latest text does not run.
    pub error: Option<Problem>,
}

pub struct Problem {
    pub message: String,
    /// The offending line, before and from the point of the mistake.
    pub code: Option<(String, String)>,
}

impl Problem {
    pub fn new(message: String) -> Self {
        Self { message, code: None }
    }

    pub fn of(error: &SimulateError, lang: Lang) -> Self {
        const CONTEXT: usize = 200;
        let SimulateError::Syntax { file, line, column, text, message } = error else {
            return Self::new(error.render(lang));
        };
        let (before, after) =
            text.split_at(text.floor_char_boundary(column.saturating_sub(1) as usize));
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT))..];
        let code = Some((before.trim_start().to_owned(), after.chars().take(CONTEXT).collect()));
        Self { message: format!("{file}:{line}: SyntaxError: {message}"), code }
    }
}

/// The program's variables and page at a step, which may be an earlier one than is on show.
pub struct Insides {
    pub step: StepId,
    pub now: Inspection,
    /// One step before, if that was cheap to find out.
    pub before: Option<Inspection>,
    /// Otherwise only the page was looked at.
    pub has_variables: bool,
}

impl<'a> Scene<'a> {
    pub fn new(run: &'a IndexedRun, cursor: &'a Cursor, marks: &'a Marks, lang: Lang) -> Self {
        Self { run, step: cursor.step, cursor, lang, marks, view: View::Detail, passing: None }
    }

    pub fn now(self) -> Time {
        self.passing.unwrap_or(self.trace()[self.step].time)
    }

    pub fn is_folded(self, job: JobId) -> bool {
        !self.cursor.all_jobs && self.trace().is_foreign(job)
    }

    pub fn sentence(self, step: StepId) -> String {
        self.run.passages(self.cursor.all_jobs).sentence(self.narrator(), step)
    }

    pub fn stops_at(self, breakpoint: Breakpoint) -> bool {
        self.cursor.breakpoints.contains(&breakpoint)
    }

    /// The dot beside what has a breakpoint.
    pub fn stop_sign(self, breakpoint: Breakpoint) -> Option<Span> {
        self.stops_at(breakpoint).then(|| Span::new(Role::Error, "●"))
    }

    /// Before there is a trace, the loop is in no phase.
    pub fn is_in(self, phase: Phase) -> bool {
        self.trace()[self.step].phase == phase && self.run.extent != Extent::Nothing
    }

    pub fn trace(self) -> &'a Trace {
        &self.run.trace
    }

    pub fn narrator(self) -> Narrator<'a> {
        Narrator::new(self.trace(), self.lang)
    }

    pub fn event(self) -> Event {
        self.trace()[self.step].event
    }

    /// A function's name in a list of frames.
    pub fn frame_name(self, function: PlaceId) -> String {
        match self.trace()[function] {
            Place { kind: PlaceKind::TopLevel, file: FileId::FIRST, .. } => {
                self.lang.pick("(script)", "(脚本)").to_owned()
            }
            _ => self.narrator().function_name(function),
        }
    }

    pub fn more(self, count: usize) -> Span {
        let count = grouped(count);
        muted(tr!(self.lang, "+{count} more", "还有 {count} 个"))
    }
}
