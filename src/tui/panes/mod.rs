//! The panes. Each is a pure function of a [`Scene`], and makes only the rows that are in sight.

mod output;
mod page;
mod promises;
mod queues;
pub mod ring;
mod source;
mod stack;
mod story;
pub mod timeline;
mod variables;
mod waiting;

use std::collections::BTreeSet;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::borders::{inside, scroll_bar, title};
use super::listing::Listing;
use super::moves::Breakpoint;
use super::role::Role;
use super::run::Run;
use super::text::{inset, put_ends, row_of, wrap};
use super::theme::Theme;
use crate::explain::{Narrator, lateness, ms};
use crate::lang::Lang;
use crate::trace::{Event, FileId, Inspection, JobId, Phase, Queue, StepId, Trace};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Source,
    Output,
    Queues,
    Waiting,
    Stack,
    Variables,
    Promises,
    Page,
    Story,
    Ring,
}

/// How far the user has moved within a pane. The default follows the step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    pub top: Option<usize>,
    pub selected: Option<usize>,
    /// Columns out of sight on the left.
    pub pan: usize,
}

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

/// What a pane came to show.
#[derive(Clone, Debug)]
pub struct Shown {
    pub pane: Pane,
    pub area: Rect,
    pub total: usize,
    pub top: usize,
    pub height: usize,
    pub selected: usize,
    /// For each row in sight, its place on the screen and its subject.
    pub rows: Vec<(Rect, Option<Subject>)>,
}

impl Pane {
    /// In the order of the Tab key.
    pub const ALL: [Self; 10] = {
        use Pane::*;
        [Source, Output, Queues, Waiting, Stack, Variables, Promises, Page, Story, Ring]
    };

    pub fn title(self, lang: Lang) -> &'static str {
        match self {
            Self::Source => lang.pick("Source", "源码"),
            Self::Output => lang.pick("Output", "输出"),
            Self::Queues => lang.pick("Queues", "队列"),
            Self::Waiting => lang.pick("Waiting", "等待中"),
            Self::Stack => lang.pick("Call stack", "调用栈"),
            Self::Variables => lang.pick("Variables", "变量"),
            Self::Promises => lang.pick("Promises", "Promise"),
            Self::Page => lang.pick("Page", "页面"),
            Self::Story => lang.pick("What happened", "发生了什么"),
            Self::Ring => lang.pick("Phases", "阶段"),
        }
    }

    pub fn content(self, scene: Scene<'_>, window: Window) -> Content<'_> {
        match self {
            Self::Source => source::content(scene, window),
            Self::Output => output::content(scene, window),
            Self::Queues => queues::content(scene, window),
            Self::Waiting => waiting::content(scene, window),
            Self::Stack => stack::content(scene),
            Self::Variables => variables::content(scene, window),
            Self::Promises => promises::content(scene, window),
            Self::Page => page::content(scene, window),
            Self::Story => story::content(scene, window),
            Self::Ring => Content::of(Vec::new()),
        }
    }

    /// How many rows the longest source needs in a pane of this width.
    pub fn source_height(scene: Scene, width: usize) -> usize {
        let rows =
            |listing: &Arc<Listing>| listing.rows(source::code_width(listing, width), true).count();
        scene.run.listings.iter().take(8).map(rows).max().unwrap_or(0)
    }

    /// How many rows the story needs at this step, without the steps before it.
    pub fn story_height(scene: Scene, width: usize) -> usize {
        story::present(scene, width).len()
    }

    /// Fills a box whose border is already drawn: title, rows and scroll bar.
    pub fn draw(
        self,
        scene: Scene,
        (scroll, focused): (Scroll, bool),
        area: Rect,
        buffer: &mut Buffer,
    ) -> Shown {
        let inside = inside(area);
        // The source's gutter is its margin.
        let text = inset(inside, u16::from(self != Self::Source));
        let (width, height) = (text.width.into(), text.height.into());
        let content = self.content(scene, Window { width, height, pan: scroll.pan, focused });
        title(scene.theme, (self.title(scene.lang), focused), content.caption, area, buffer);

        let top = scroll.top.unwrap_or(content.top).min(content.total.saturating_sub(height));
        let selected =
            scroll.selected.unwrap_or(content.anchor).min(content.total.saturating_sub(1));
        let shows_selection = focused && (self != Self::Source || scroll.selected.is_some());
        let rows = (top..content.total.min(top + height)).map(|index| {
            let row = (content.row)(index);
            let whole = row_of(inside, index - top).intersection(buffer.area);
            buffer.set_style(whole, row.style);
            put_ends(buffer, row_of(text, index - top), &row.left, &row.right);
            if shows_selection && index == selected {
                buffer.set_style(whole, scene.theme[Role::Selected]);
            }
            (whole, row.subject)
        });
        let rows = rows.collect();
        scroll_bar((top, content.total), inside, buffer);
        Shown { pane: self, area: inside, total: content.total, top, height, selected, rows }
    }
}

impl<'a> Scene<'a> {
    pub fn trace(self) -> &'a Trace {
        &self.run.trace
    }

    pub fn narrator(self) -> Narrator<'a> {
        Narrator::new(self.trace(), self.lang)
    }

    fn event(self) -> Event {
        self.trace()[self.step].event
    }

    fn muted(self, text: impl Into<std::borrow::Cow<'static, str>>) -> Span<'static> {
        self.theme.span(Role::Muted, text)
    }

    /// A job's glyph and name in the colour of its kind.
    fn job(self, job: JobId, changed: bool) -> Span<'static> {
        let role = Role::from(&self.trace()[job]);
        let label = format!("{} {}", role.glyph(), self.narrator().job_label(job));
        Span::styled(label, self.theme.lit(role, changed))
    }

    /// A job that this step has taken away.
    fn gone(self, job: JobId) -> Row {
        let how = match self.trace()[job].cancelled {
            true => self.lang.pick("cancelled", "已取消"),
            false => self.lang.pick("starts", "开始执行"),
        };
        let label = self.theme.span(Role::Gone, self.narrator().job_label(job));
        Row::new([self.muted("− "), label]).with_right(self.muted(how)).about(Subject::Job(job))
    }

    /// Where a job stands. Of a late timer, a narrow pane says only how late it is.
    fn status(self, job: JobId, window: Window) -> Span<'static> {
        const ROOMY: usize = 52;
        let status = || self.narrator().job_status(job, self.step);
        match lateness(self.trace(), job, self.step).map(|late| ms(late.by)) {
            Some(by) if window.width < ROOMY => {
                self.theme.span(Role::Warning, crate::tr!(self.lang, "{by} late", "已迟 {by}"))
            }
            Some(_) => self.theme.span(Role::Warning, status()),
            None => self.muted(status()),
        }
    }

    fn more(self, count: usize) -> Span<'static> {
        let count = crate::explain::grouped(count);
        self.muted(crate::tr!(self.lang, "+{count} more", "还有 {count} 个"))
    }
}

impl Content<'_> {
    fn of(rows: Vec<Row>) -> Self {
        let total = rows.len();
        Self::lazy(total, move |index| rows[index].clone())
    }

    /// A pane with nothing in it but a muted word on that.
    fn empty(scene: Scene, words: &'static str) -> Self {
        Self::of(vec![Row::new([scene.muted(words)])])
    }
}

impl<'a> Content<'a> {
    fn lazy(total: usize, row: impl Fn(usize) -> Row + 'a) -> Self {
        Self { caption: Line::default(), total, anchor: 0, top: 0, row: Box::new(row) }
    }

    /// Scrolls no further than it takes to show `anchor`.
    fn showing(self, anchor: usize, window: Window) -> Self {
        Self { anchor, top: (anchor + 1).saturating_sub(window.height), ..self }
    }

    fn captioned(self, caption: impl Into<Line<'static>>) -> Self {
        Self { caption: caption.into(), ..self }
    }
}

impl Row {
    pub fn new(spans: impl IntoIterator<Item = Span<'static>>) -> Self {
        Self { left: spans.into_iter().collect(), ..Self::default() }
    }

    /// Goes on in a second row if its last span, a job's label, is too wide and a row is `spare`.
    fn wrapped(mut self, width: usize, spare: &mut usize) -> Vec<Self> {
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

    fn with_right(self, right: impl Into<Line<'static>>) -> Self {
        Self { right: right.into(), ..self }
    }

    fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }
}
