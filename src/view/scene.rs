//! What the panes look at, and the pieces of text that several of them show.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::cursor::Cursor;
use super::index::IndexedRun;
use super::moves::Breakpoint;
use super::panes::{Row, Subject};
use super::role::Role;
use super::text::{Ink, Span, muted};
use crate::explain::{Narrator, grouped, lateness};
use crate::lang::Lang;
use crate::runtime::SimulateError;
use crate::tr;
use crate::trace::{Event, FileId, Inspection, JobId, Place, PlaceId, PlaceKind, StepId, Trace};

/// All that a pane may look at.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub run: &'a IndexedRun,
    pub step: StepId,
    pub cursor: &'a Cursor,
    pub lang: Lang,
    pub marks: &'a Marks,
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
    pub insides: Option<Insides>,
    /// What the user wrote about this step.
    pub notes: Vec<String>,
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
}

impl<'a> Scene<'a> {
    pub fn new(run: &'a IndexedRun, cursor: &'a Cursor, marks: &'a Marks, lang: Lang) -> Self {
        Self { run, step: cursor.step, cursor, lang, marks }
    }

    pub fn stops_at(self, breakpoint: Breakpoint) -> bool {
        self.cursor.breakpoints.contains(&breakpoint)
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

    /// A job's glyph and name in the colour of its kind.
    pub fn job(self, job: JobId, changed: bool) -> Span {
        let role = Role::from(&self.trace()[job]);
        let label = format!("{} {}", role.glyph(), self.narrator().job_label(job));
        Span::new(Ink::lit(role, changed), label)
    }

    /// A job that this step has taken away.
    pub fn gone(self, job: JobId) -> Row {
        let how = match self.trace()[job].cancelled {
            true => self.lang.pick("cancelled", "已取消"),
            false => self.lang.pick("starts", "开始执行"),
        };
        let label = Span::new(Role::Gone, self.narrator().job_label(job));
        Row::new([muted("− "), label]).with_right(muted(how)).about(Subject::Job(job))
    }

    /// A job, and opposite it where it stands. A narrow pane gets the gist of that, or nothing:
    /// half a number would mislead.
    pub fn job_row(self, job: JobId, changed: bool, width: usize) -> Row {
        let (trace, narrator) = (self.trace(), self.narrator());
        let unref = trace[job].unref.then(|| muted(" unref"));
        let row = Row::new([self.job(job, changed)].into_iter().chain(unref));
        let status = narrator.status_in_parts(job, self.step);
        // Node's rounding of 0 up to 1 is too common to be worth the room.
        let is_waiting = trace[job].queued.is_none_or(|queued| queued > self.step);
        let clamp = narrator
            .clamp_in_parts(job)
            .filter(|_| is_waiting && trace.platform.runtime.is_browser());
        let is_late = lateness(trace, job, self.step).is_some();
        let role = if clamp.is_some() || is_late { Role::Warning } else { Role::Muted };
        let status = clamp.unwrap_or(status);
        let room = width.saturating_sub(row.left.width() + 1);
        let fitting = [status.whole, status.gist].into_iter().find(|words| words.width() <= room);
        let status = Span::new(role, fitting.unwrap_or_default());
        row.with_right(status).about(Subject::Job(job))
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
