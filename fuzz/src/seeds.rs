//! The repository's own files, as first inputs.

use std::fs;
use std::path::{Path, PathBuf};

/// A longer program slows the search more than it helps.
const MOST_BYTES: usize = 1200;

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The samples and the cases, but for those that are meant to take long.
pub fn programs() -> Vec<Vec<u8>> {
    let extensions = ["js", "mjs", "ts", "tsx", "html"];
    let mut programs = files_under(&in_repository("samples"), &extensions);
    programs.extend(files_under(&in_repository("tests/cases"), &extensions));
    programs.retain(|program| program.len() <= MOST_BYTES);
    programs
}

pub fn files_under(folder: &Path, extensions: &[&str]) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if ["node_modules", "slow", "time"].iter().any(|name| path.ends_with(name)) {
            continue;
        }
        if path.is_dir() {
            files.extend(files_under(&path, extensions));
        } else if path.extension().is_some_and(|it| extensions.iter().any(|wanted| it == *wanted)) {
            files.push(fs::read(path).unwrap());
        }
    }
    files
}
