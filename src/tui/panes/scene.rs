//! What the panes look at, and the pieces of text that several of them show.

use std::collections::BTreeSet;

use ratatui::text::Span;

use super::{Row, Subject, Window};
use crate::explain::{Narrator, grouped, lateness, ms};
use crate::lang::Lang;
use crate::tr;
use crate::trace::{Event, Inspection, JobId, StepId, Trace};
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

    /// Where a job stands. Of a late timer, a narrow pane says only how late it is.
    pub(super) fn status(self, job: JobId, window: Window) -> Span<'static> {
        const ROOMY: usize = 52;
        let status = || self.narrator().job_status(job, self.step);
        match lateness(self.trace(), job, self.step).map(|late| ms(late.by)) {
            Some(by) if window.width < ROOMY => {
                self.theme.span(Role::Warning, tr!(self.lang, "{by} late", "已迟 {by}"))
            }
            Some(_) => self.theme.span(Role::Warning, status()),
            None => self.muted(status()),
        }
    }

    pub(super) fn more(self, count: usize) -> Span<'static> {
        let count = grouped(count);
        self.muted(tr!(self.lang, "+{count} more", "还有 {count} 个"))
    }
}
