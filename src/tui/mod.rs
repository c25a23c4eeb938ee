//! The dashboard. Only this module knows ratatui.
//!
//! `launch` owns the terminal and feeds the `app`, which holds all state. A frame is a pure
//! function of that state: `layout` places the `panes`, whose rows come from `view`.
//! [`Screen`] drives the same app without a terminal.

mod app;
mod borders;
mod canvas;
mod cells;
mod config;
mod headless;
mod keys;
mod launch;
mod layout;
mod look;
mod motion;
mod painter;
mod panes;
mod picker;
pub mod quiz;
mod sheet;
mod task;
mod terminal;
mod theme;
mod typed_paste;

pub use config::Config;
pub use headless::{Screen, visits};
pub use keys::KeysError;
pub use launch::{Launch, open, replay};
pub use look::{Display, Look};
pub use theme::Theme;
