//! A stepping debugger for the JavaScript event loop. `docs/architecture.md` is the map.

pub mod cli;
pub mod engine;
pub mod explain;
pub mod ir;
pub mod lang;
pub mod options;
pub mod runtime;
pub mod schedule;
pub mod session;
pub mod snippet;
pub mod trace;
pub mod tui;
