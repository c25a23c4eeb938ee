//! The panes. Each is a pure function of a [`Scene`], and makes only the rows that are in sight.

mod content;
mod output;
mod page;
mod promises;
mod queues;
mod source;
mod stack;
mod story;
mod variables;
mod waiting;

use std::sync::Arc;

use super::listing::Listing;
use super::scene::{Insides, Problem, Scene};
use crate::lang::Lang;
pub use content::{Content, Row, Subject, Window};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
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
}
