//! A stepping debugger for the JavaScript event loop. `docs/architecture.md` is the map.

pub mod cli;
pub mod control;
pub mod engine;
pub mod experiments;
pub mod explain;
mod hosts;
pub mod instrument;
pub mod lang;
pub mod model;
pub mod options;
pub mod real;
pub mod runtime;
pub mod session;
pub mod snippet;
pub mod syntax;
pub mod trace;
pub mod tui;
pub mod view;
