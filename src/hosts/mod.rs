//! The runtimes that we model. Each API is one folder, with its Rust, JavaScript and types.
//!
//! Start with `node/event_loop.rs` and `browser/event_loop.rs`.

pub(crate) mod browser;
pub(crate) mod node;
pub(crate) mod stand_ins;
pub(crate) mod web;
