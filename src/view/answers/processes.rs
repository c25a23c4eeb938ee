//! The processes and workers of a traced command, to choose from.

use super::{Answer, Choice, Entry};
use crate::experiments::Run;
use crate::explain::Narrator;
use crate::lang::Lang;
use crate::view::role::Role;

pub fn processes(run: &Run, lang: Lang) -> Answer {
    let shown = run.loop_index();
    let width = run.loops.len().to_string().len();
    let entry = |index: usize| {
        let role = if shown == Some(index) { Role::Title } else { Role::Text };
        let summary = Narrator::new(&run.loops[index], lang).loop_summary();
        Entry::new(role, summary)
            .led_by(format!("{:>width$}  ", index + 1))
            .choosing(Choice::Process(index))
    };
    let title = lang.pick("Processes and workers", "进程与 worker");
    Answer::new(title, (0..run.loops.len()).map(entry).collect())
}
