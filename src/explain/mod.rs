//! All that loopscope says about a run. Every sentence is made from the trace when it is asked for.

mod causes;
mod findings;
mod glossary;
mod narrator;
mod output;
pub mod races;
mod text;
mod why;

pub use findings::{Finding, FindingKind, findings};
pub use glossary::{
    Entry, module_name, phase_entry, phase_name, queue_entry, queue_name, runtime_name,
};
pub use narrator::Narrator;
pub use output::{Line, find_line, lines};
pub(crate) use text::grouped;
pub use text::{excerpt, ms, padded, printable, wrapped};
pub use why::{Rule, Why, why};
