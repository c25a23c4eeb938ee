//! All that loopscope says about a run. Every sentence is made from the trace when it is asked for.

mod causes;
mod compare;
mod findings;
mod glossary;
mod narrator;
mod output;
pub mod races;
mod racing;
mod text;
mod verify;
mod why;

pub use causes::{Lateness, lateness};
pub use compare::{Column, Comparison, Variant, Verdict, compare, is_answer};
pub use findings::{AllFindings, Finding, FindingKind, all_findings, findings};
pub use glossary::{
    Entry, module_name, phase_entry, phase_name, queue_entry, queue_name, runtime_name,
};
pub use narrator::Narrator;
pub use output::{Line, find_line, lines};
pub use racing::{race_finding, races_of};
pub(crate) use text::grouped;
pub use text::{excerpt, ms, padded, paragraphs, printable, wrapped};
pub use verify::{RealRun, verdict_on};
pub use why::{Rule, Why, why};
