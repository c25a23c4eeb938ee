//! What the panes look at, and the pieces of text that several of them show.

use std::collections::BTreeSet;

use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{Row, Subject};
use crate::explain::{Narrator, grouped, lateness};
use crate::lang::Lang;
use crate::tr;
use crate::trace::{Event, FileId, Inspection, JobId, Place, PlaceId, PlaceKind, StepId, Trace};
use crate::tui::moves::Breakpoint;
use crate::tui::role::Role;
use crate::tui::run::Run;
use crate::tui::theme::Theme;

/// All that a pane may look at.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub run: &'a Run,
    pub step: StepId,
    pub theme: &'a Theme,
    pub lang: Lang,
    pub marks: &'a Marks,
}

/// What the user, or work in the background, has added to a run.
#[derive(Default)]
pub struct Marks {
    pub breakpoints: Vec<Breakpoint>,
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

/// The program's variables and page at a step, which may be an earlier one than is on show.
pub struct Insides {
    pub step: StepId,
    pub now: Inspection,
    /// One step before, if that was cheap to find out.
    pub before: Option<Inspection>,
}

impl<'a> Scene<'a> {
    pub fn trace(self) -> &'a Trace {
        &self.run.trace
    }

    pub fn narrator(self) -> Narrator<'a> {
        Narrator::new(self.trace(), self.lang)
    }

    pub(super) fn event(self) -> Event {
        self.trace()[self.step].event
    }

    pub(super) fn muted(self, text: impl Into<std::borrow::Cow<'static, str>>) -> Span<'static> {
        self.theme.span(Role::Muted, text)
    }

    /// A job's glyph and name in the colour of its kind.
    pub(super) fn job(self, job: JobId, changed: bool) -> Span<'static> {
        let role = Role::from(&self.trace()[job]);
        let label = format!("{} {}", role.glyph(), self.narrator().job_label(job));
        Span::styled(label, self.theme.lit(role, changed))
    }

    /// A job that this step has taken away.
    pub(super) fn gone(self, job: JobId) -> Row {
        let how = match self.trace()[job].cancelled {
            true => self.lang.pick("cancelled", "已取消"),
            false => self.lang.pick("starts", "开始执行"),
        };
        let label = self.theme.span(Role::Gone, self.narrator().job_label(job));
        Row::new([self.muted("− "), label]).with_right(self.muted(how)).about(Subject::Job(job))
    }

    /// A job, and opposite it where it stands. A narrow pane gets the gist of that, or nothing:
    /// half a number would mislead.
    pub(super) fn job_row(self, job: JobId, changed: bool, width: usize) -> Row {
        let (trace, narrator) = (self.trace(), self.narrator());
        let unref = trace[job].unref.then(|| self.muted(" unref"));
        let row = Row::new([self.job(job, changed)].into_iter().chain(unref));
        // Node's rounding of 0 up to 1 is too common to be worth the room.
        let is_waiting = trace[job].queued.is_none_or(|queued| queued > self.step);
        let clamp =
            narrator.clamp(job).filter(|_| is_waiting && trace.platform.runtime.is_browser());
        let is_late = lateness(trace, job, self.step).is_some();
        let role = if clamp.is_some() || is_late { Role::Warning } else { Role::Muted };
        let status = clamp.unwrap_or_else(|| narrator.job_status(job, self.step));
        let gist = match status.split_once([':', '：']) {
            Some((fact, _reason)) => fact,
            None => status.rsplit([',', '，']).next().unwrap_or_default().trim_start(),
        };
        let room = width.saturating_sub(row.left.width() + 1);
        let fitting = [&status, gist].into_iter().find(|words| words.width() <= room);
        let status = self.theme.span(role, fitting.unwrap_or_default().to_owned());
        row.with_right(status).about(Subject::Job(job))
    }

    /// A function's name in a list of frames.
    pub(super) fn frame_name(self, function: PlaceId) -> String {
        match self.trace()[function] {
            Place { kind: PlaceKind::TopLevel, file: FileId::FIRST, .. } => {
                self.lang.pick("(script)", "(脚本)").to_owned()
            }
            _ => self.narrator().function_name(function),
        }
    }

    pub(super) fn more(self, count: usize) -> Span<'static> {
        let count = grouped(count);
        self.muted(tr!(self.lang, "+{count} more", "还有 {count} 个"))
    }
}
