//! All that loopscope says about a run. Every sentence is made from the trace when it is asked for.

mod answer;
mod causes;
mod findings;
pub(crate) mod flow;
mod glossary;
mod misconceptions;
mod narrator;
mod outcomes;
mod output;
mod test_report;
mod text;
mod why;

pub use answer::is_answer;
pub(crate) use answer::{after, without_numbering, words};
pub use causes::{Lateness, estimated_work, lateness};
pub(crate) use findings::audited;
pub use findings::{
    Beat, Finding, FindingKind, add_late_handler, drop_ignored, findings, misspelt_kinds,
};
pub use flow::Change;
pub use glossary::{
    Entry, module_name, phase_entry, phase_name, queue_entry, queue_name, runtime_name,
    short_phase_name,
};
pub use misconceptions::{Misconception, predictions};
pub use narrator::Narrator;
pub use outcomes::{DEFAULT_JITTER, Outcome, Races, Results, Varied, race_finding};
pub(crate) use output::stdout_lines;
pub use output::{Line, find_line, lines, lines_to_predict};
pub use test_report::test_report;
pub(crate) use text::{capitalized, counted, grouped};
pub use text::{excerpt, ms, padded, paragraphs, printable, printable_json, wrapped};
pub(crate) use why::quote;
pub use why::{Certainty, Rule, Why, why};
