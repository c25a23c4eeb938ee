//! Random scheduling programs: against real Node, and against the trace's own invariants.

mod against_node;
mod certainty;
mod fuzzed;
mod invariants;
pub mod program;

pub use certainty::seeds;
