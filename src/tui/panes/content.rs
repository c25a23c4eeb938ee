//! What a pane has to show: rows that are made on demand, each standing for something.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Scene;
use crate::trace::{FileId, JobId, Phase, Queue, StepId};
use crate::tui::text::wrap;

/// The room that a pane has for its rows.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub width: usize,
    pub height: usize,
    pub pan: usize,
    pub focused: bool,
}

pub struct Content<'a> {
    /// Shown opposite the title.
    pub caption: Line<'static>,
    pub total: usize,
    /// The row that matters at this step: it is kept in sight, and a selection starts from it.
    pub anchor: usize,
    /// The first row in sight, until the user scrolls.
    pub top: usize,
    pub row: Box<dyn Fn(usize) -> Row + 'a>,
}

#[derive(Clone, Default)]
pub struct Row {
    pub left: Line<'static>,
    pub right: Line<'static>,
    /// Laid under the whole row.
    pub style: Style,
    pub subject: Option<Subject>,
}

/// What a row stands for, when it is clicked, opened or asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Line(FileId, u32),
    Step(StepId),
    Job(JobId),
    Queue(Queue),
    Phase(Phase),
    Printed(usize),
    Variable(String),
}

impl<'a> Content<'a> {
    pub(super) fn of(rows: Vec<Row>) -> Self {
        let total = rows.len();
        Self::lazy(total, move |index| rows[index].clone())
    }

    /// A pane with nothing in it but a muted word on that.
    pub(super) fn empty(scene: Scene, words: &'static str) -> Self {
        Self::of(vec![Row::new([scene.muted(words)])])
    }

    pub(super) fn lazy(total: usize, row: impl Fn(usize) -> Row + 'a) -> Self {
        Self { caption: Line::default(), total, anchor: 0, top: 0, row: Box::new(row) }
    }

    /// Scrolls no further than it takes to show `anchor`.
    pub(super) fn showing(self, anchor: usize, window: Window) -> Self {
        Self { anchor, top: (anchor + 1).saturating_sub(window.height), ..self }
    }

    pub(super) fn captioned(self, caption: impl Into<Line<'static>>) -> Self {
        Self { caption: caption.into(), ..self }
    }
}

impl Row {
    pub fn new(spans: impl IntoIterator<Item = Span<'static>>) -> Self {
        Self { left: spans.into_iter().collect(), ..Self::default() }
    }

    /// Goes on in a second row if its last span, a job's label, is too wide and a row is `spare`.
    pub(super) fn wrapped(mut self, width: usize, spare: &mut usize) -> Vec<Self> {
        const HANGING: usize = 2;
        let whole = self.left.width();
        let label = self.left.spans.last_mut().filter(|_| whole > width && *spare > 0);
        let Some(label) = label else { return vec![self] };
        let indent = whole - label.width();
        let lines = wrap(&label.content, width.saturating_sub(indent));
        let [first, _, ..] = &lines[..] else { return vec![self] };
        let rest = label.content.strip_prefix(first).unwrap_or(&lines[1]).trim_start().to_owned();
        let rest = [" ".repeat(indent + HANGING).into(), Span::styled(rest, label.style)];
        label.content = first.clone().into();
        *spare -= 1;
        let second = Self { left: rest.into_iter().collect(), ..self.clone() };
        vec![self.with_right(""), second]
    }

    pub(super) fn with_right(self, right: impl Into<Line<'static>>) -> Self {
        Self { right: right.into(), ..self }
    }

    pub(super) fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }
}
