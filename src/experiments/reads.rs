//! What a run has read of the real disk.

use std::path::{Path, PathBuf};

use crate::runtime::outside::paths;
use crate::trace::{Answer, Trace};

/// The real path of all that the run asked about and found. `near` is the file that these are to
/// be compared with, so no other network share than its own is of interest.
pub fn paths_read(trace: &Trace, near: &Path) -> Vec<PathBuf> {
    let known = Vec::from_iter(near.canonicalize());
    let answers = trace.inputs().into_iter().flat_map(|inputs| &inputs.answers);
    let answered = answers.filter(|(_, answer)| !matches!(answer, Answer::Error(_)));
    let asked = answered.filter_map(|(question, _)| question.split_once(' '));
    asked.filter_map(|(_, path)| paths::on_disk(Path::new(path), &known).ok()).collect()
}
