//! What a front end shows of a run, and how it moves through one. Nothing here knows a terminal.
//!
//! A [`cursor`] stands at a step of an [`index::IndexedRun`]. Together they make a [`scene`], and
//! each of the [`panes`] is a pure function from that to rows of [`text`].

pub mod answers;
pub mod async_stack;
pub mod cards;
pub mod closer;
pub mod cursor;
pub mod index;
mod landmarks;
pub mod lanes;
pub mod listing;
pub mod moves;
mod needs;
pub mod panes;
mod passages;
mod printed;
pub mod quiz;
pub mod races;
pub mod role;
pub mod scene;
pub mod text;
pub mod waterfall;

use serde::Deserialize;

use crate::lang::Lang;

/// The three ways of looking at a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Loop,
    Detail,
    Waterfall,
}

impl View {
    /// In the order of their keys.
    pub const ALL: [Self; 3] = [Self::Loop, Self::Detail, Self::Waterfall];

    /// The word that `--view` takes.
    pub fn key(self) -> &'static str {
        match self {
            Self::Loop => "loop",
            Self::Detail => "detail",
            Self::Waterfall => "waterfall",
        }
    }

    pub fn name(self, lang: Lang) -> &'static str {
        match self {
            Self::Loop => lang.pick("Loop", "循环"),
            Self::Detail => lang.pick("Detail", "详情"),
            Self::Waterfall => lang.pick("Waterfall", "瀑布图"),
        }
    }

    /// The pane that has the keys until the user chooses another.
    pub fn home(self) -> panes::Pane {
        if self == Self::Waterfall { panes::Pane::Waterfall } else { panes::Pane::Source }
    }
}
