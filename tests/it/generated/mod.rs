//! Random scheduling programs: against real Node, and against the trace's own invariants.

mod against_node;
mod certainty;
mod invariants;
pub mod program;
