//! The dashboard. Only this module knows ratatui.
//!
//! `launch` owns the terminal and feeds the `app`, which holds all state. A frame is a pure
//! function of that state: `layout` places the `panes`, and each looks up its rows in a `run`.
//! [`Screen`] drives the same app without a terminal.

mod app;
mod borders;
mod headless;
mod keys;
mod landmarks;
mod launch;
mod layout;
mod listing;
mod look;
mod moves;
mod painter;
mod panes;
mod picker;
pub mod quiz;
mod role;
mod run;
mod sheet;
mod task;
mod terminal;
mod text;
mod theme;

pub use headless::{Screen, visits};
pub use keys::KeysError;
pub use launch::{Launch, open, replay};
pub use look::{Display, Look};
pub use theme::Theme;
