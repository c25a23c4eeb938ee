//! What a pane has to show: rows that are made on demand, each standing for something.

use crate::trace::{FileId, JobId, Phase, Queue, StepId};
use crate::view::role::Role;
use crate::view::text::{Line, Span, muted, wrap};
use crate::view::waterfall::Lens;

/// The room that a pane has for its rows.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub width: usize,
    pub height: usize,
    /// Columns out of sight on the left.
    pub pan: usize,
    pub lens: Lens,
    pub focused: bool,
}

pub struct Content<'a> {
    /// Shown opposite the title.
    pub caption: Line,
    /// Rows above the others, which do not scroll.
    pub pinned: Vec<Row>,
    pub total: usize,
    /// The row that matters at this step: it is kept in sight, and a selection starts from it.
    pub anchor: usize,
    /// The first row in sight, until the user scrolls.
    pub top: usize,
    pub row: Box<dyn Fn(usize) -> Row + 'a>,
}

#[derive(Clone, Default)]
pub struct Row {
    pub left: Line,
    pub right: Line,
    /// Laid under the whole row.
    pub ground: Option<Role>,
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
    pub(super) fn empty(words: &'static str) -> Self {
        Self::of(vec![Row::new([muted(words)])])
    }

    /// A pane with nothing in it but a muted paragraph on why.
    pub(super) fn excused(words: &str, window: Window) -> Self {
        Self::of(
            wrap(words, window.width).into_iter().map(|line| Row::new([muted(line)])).collect(),
        )
    }

    pub(super) fn lazy(total: usize, row: impl Fn(usize) -> Row + 'a) -> Self {
        Self {
            caption: Line::default(),
            pinned: Vec::new(),
            total,
            anchor: 0,
            top: 0,
            row: Box::new(row),
        }
    }

    /// Scrolls no further than it takes to show `anchor`.
    pub(super) fn showing(self, anchor: usize, window: Window) -> Self {
        Self { anchor, top: (anchor + 1).saturating_sub(window.height), ..self }
    }

    pub(super) fn captioned(self, caption: impl Into<Line>) -> Self {
        Self { caption: caption.into(), ..self }
    }
}

impl Row {
    pub fn new(spans: impl IntoIterator<Item = Span>) -> Self {
        Self { left: spans.into_iter().collect(), ..Self::default() }
    }

    pub fn with_right(self, right: impl Into<Line>) -> Self {
        Self { right: right.into(), ..self }
    }

    pub fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }
}
