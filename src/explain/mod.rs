//! All that loopscope says about a run. Every sentence is made from the trace when it is asked for.

mod causes;
mod glossary;
mod narrator;
mod text;

pub use glossary::{
    Entry, module_name, phase_entry, phase_name, queue_entry, queue_name, runtime_name,
};
pub use narrator::Narrator;
pub use text::{excerpt, ms, printable};
