//! Code as people write it at work prints what tsx, jest, vitest, Node or Chromium printed.
//!
//! The cases that import a package run only with `--ignored`, after `npm ci` in their folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::support::{repository, run_in};

#[derive(Deserialize)]
struct Expected {
    runtime: String,
    /// The lines that start with `LOG`, since each tool prints a report of its own around them.
    log: Vec<String>,
    exit: i32,
}

#[derive(Deserialize)]
struct Manifest {
    dependencies: BTreeMap<String, IgnoredAny>,
}

fn folder() -> PathBuf {
    repository().join("tests/cases/projects")
}

fn read<T: DeserializeOwned>(name: &str) -> T {
    serde_json::from_str(&fs::read_to_string(folder().join(name)).unwrap()).unwrap()
}

fn needs_packages(case: &str, manifest: &Manifest) -> bool {
    let source = fs::read_to_string(folder().join(case)).unwrap();
    // The test runners are built in.
    let source = source.replace("'vitest'", "").replace("'jest'", "");
    let is_named =
        |name: &String| ["'", "/"].iter().any(|end| source.contains(&format!("'{name}{end}")));
    manifest.dependencies.keys().any(is_named)
}

fn failure(case: &str, expected: &Expected) -> Option<String> {
    let ours = run_in(&folder(), &["run", case, "--runtime", &expected.runtime]);
    let log = ours.stdout.lines().map(str::trim_start).filter(|line| line.starts_with("LOG "));
    let matches = log.eq(&expected.log) && ours.exit == expected.exit;
    (!matches).then(|| format!("{case}\n  real: {:?}\n  ours: {ours:?}", expected.log))
}

/// Runs the cases whose paths start with `prefix`: those that import a package, or the others.
fn check(prefix: &str, with_packages: bool) {
    let manifest = read("package.json");
    let mut cases: BTreeMap<String, Expected> = read("expected.json");
    cases.retain(|case, _| {
        case.starts_with(prefix) && needs_packages(case, &manifest) == with_packages
    });
    assert!(!cases.is_empty(), "the cases are missing");
    let failures: Vec<_> = cases.iter().filter_map(|(case, real)| failure(case, real)).collect();
    let (report, differing) = (failures.join("\n"), failures.len());
    assert!(failures.is_empty(), "{report}\n{differing} of {} differ", cases.len());
}

#[test]
#[ignore = "needs `npm ci` in tests/cases/projects"]
fn components_print_what_chromium_printed() {
    check("components/", true);
}

#[test]
#[ignore = "needs `npm ci` in tests/cases/projects"]
fn programs_with_packages_print_what_node_and_tsx_printed() {
    check("packages/", true);
    check("typescript/", true);
    check("tests/", true);
}

#[test]
fn test_files_print_what_their_runners_printed() {
    check("tests/", false);
}

#[test]
fn typescript_prints_what_tsx_printed() {
    check("typescript/", false);
}

#[test]
fn programs_that_reach_for_rarer_parts_of_node_print_what_it_printed() {
    check("packages/", false);
}
