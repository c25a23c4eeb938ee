//! What a front end shows of a run, and how it moves through one. Nothing here knows a terminal.
//!
//! A [`cursor`] stands at a step of an [`index::IndexedRun`]. Together they make a [`scene`], and
//! each of the [`panes`] is a pure function from that to rows of [`text`].

pub mod answers;
pub mod async_stack;
pub mod cursor;
pub mod index;
mod landmarks;
pub mod listing;
pub mod moves;
pub mod panes;
mod printed;
pub mod quiz;
pub mod races;
pub mod role;
pub mod scene;
pub mod text;
