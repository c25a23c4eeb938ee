//! The runtimes that we model. Each API is one folder, with its Rust, JavaScript and types.
//!
//! Start with `node/event_loop.rs` and `browser/event_loop.rs`.

pub(crate) mod browser;
pub(crate) mod node;
pub(crate) mod stand_ins;
pub(crate) mod web;

use crate::runtime::embedder::Embedder;
use crate::trace::Runtime;

pub fn embedder_of(runtime: Runtime) -> &'static dyn Embedder {
    if runtime.is_browser() { &browser::InBrowser } else { &node::InNode }
}
