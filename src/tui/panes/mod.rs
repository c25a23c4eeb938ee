//! The panes. Each is a pure function of a [`Scene`], and makes only the rows that are in sight.

mod content;
mod output;
mod page;
mod promises;
mod queues;
pub mod ring;
mod scene;
mod source;
mod stack;
mod story;
pub mod timeline;
mod variables;
mod waiting;

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::borders::{inside, scroll_bar, title};
use super::listing::Listing;
use super::role::Role;
use super::text::{inset, put_ends, row_of};
use crate::lang::Lang;
pub use content::Subject;
use content::{Content, Row, Window};
pub use scene::{Insides, Marks, Problem, Scene};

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

    fn content(self, scene: Scene<'_>, window: Window) -> Content<'_> {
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
        let rows = |listing: &Arc<Listing>| {
            let rows = listing.rows(source::code_width(listing, width), true);
            rows.count() - rows.leading_blanks()
        };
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
