//! The same check against real runtimes, which `docs/races.md` describes.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use loopscope::experiments::Run;
use loopscope::options::Options;
use loopscope::trace::{Runtime, Schedule};

use super::{Tally, program, run, seeds};
use crate::cases::Case;
use crate::generated::against_node::real_node;
use crate::support::repository;

const RUNS: usize = 3;

/// A program, after the script that stalls it at random calls.
fn stalled(source: &str) -> String {
    fs::read_to_string(repository().join("tests/recorder/stall.js")).unwrap() + source
}

#[test]
#[ignore = "needs Node"]
fn no_stall_in_real_node_swaps_a_guaranteed_pair() {
    let ((node, runtime), folder) = (real_node(), tempfile::tempdir().unwrap());
    let (file, mut tally) = (folder.path().join("program.js"), Tally::default());
    for seed in seeds(2000) {
        let source = program(seed, runtime);
        fs::write(&file, stalled(&source)).unwrap();
        let real = |_| {
            let done = Command::new(&node).arg(&file).env_remove("NODE_OPTIONS").output().unwrap();
            assert!(done.status.success(), "{source}\n{done:?}");
            String::from_utf8(done.stdout).unwrap()
        };
        let trace = run(&source, runtime, Schedule::default());
        tally.add(&format!("seed {seed}:\n{source}"), &trace, &(0..RUNS).map(real).collect());
    }
    tally.conclude();
}

#[test]
#[ignore = "needs Firefox, and puppeteer-core on NODE_PATH"]
fn firefox_swaps_no_guaranteed_pair_of_a_case() {
    let mut tally = Tally::default();
    for name in ["browser", "browser-races", "page", "wild"] {
        let copy = tempfile::tempdir().unwrap();
        let original = repository().join("tests/cases").join(name);
        let mut copying = Command::new("cp");
        assert!(
            copying.arg("-R").arg(original.join(".")).arg(copy.path()).status().unwrap().success()
        );
        keep_to_the_browser(copy.path());
        for case in record_on_firefox(copy.path(), 1) {
            let file = case.folder.join(&case.name);
            let snippet = loopscope::snippet::load(file.to_str().unwrap(), None).unwrap();
            let run =
                Run::simulate(snippet.clone(), options_of(&case, &snippet), &Default::default());
            tally.add(&case.name, &run.unwrap().trace, &outputs(&case));
        }
    }
    tally.conclude();
}

#[test]
#[ignore = "needs Firefox, and puppeteer-core on NODE_PATH"]
fn no_stall_in_firefox_swaps_a_guaranteed_pair() {
    let (folder, mut tally) = (tempfile::tempdir().unwrap(), Tally::default());
    for seed in seeds(200) {
        let source = stalled(&program(seed, Runtime::Browser));
        let case = format!("// runtimes: browser\n{source}");
        fs::write(folder.path().join(format!("{seed}.js")), case).unwrap();
    }
    for case in record_on_firefox(folder.path(), 2) {
        let source = program(case.name.trim_end_matches(".js").parse().unwrap(), Runtime::Browser);
        tally.add(&source, &run(&source, Runtime::Browser, Schedule::default()), &outputs(&case));
    }
    tally.conclude();
}

/// Forgets what was recorded, and leaves the browser as the one runtime that any case names.
fn keep_to_the_browser(folder: &Path) {
    let cases = Case::all_at(folder.to_owned());
    for name in cases.iter().map(|case| &case.name).collect::<BTreeSet<_>>() {
        let source = fs::read_to_string(folder.join(name)).unwrap();
        let Some(header) = source.lines().find(|line| line.contains(" runtimes: ")) else {
            continue;
        };
        let new = match header {
            _ if !header.contains("browser") => "",
            _ if name.ends_with(".html") => header,
            _ => "// runtimes: browser",
        };
        fs::write(folder.join(name), source.replacen(header, new, 1)).unwrap();
    }
    fs::remove_file(folder.join("expected.json")).unwrap();
}

fn record_on_firefox(folder: &Path, runs: u32) -> Vec<Case> {
    let done = Command::new("node")
        .arg(repository().join("tests/recorder/record.mjs"))
        .arg(folder)
        .args(["--runs", &runs.to_string()])
        .env("BROWSER", env::var("BROWSER").unwrap_or("firefox-esr".into()))
        .output()
        .unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    Case::all_at(folder.to_owned())
}

fn outputs(case: &Case) -> BTreeSet<String> {
    case.results.iter().map(|result| result.stdout.clone()).collect()
}

fn options_of(case: &Case, snippet: &loopscope::snippet::Snippet) -> Options {
    #[derive(clap::Parser)]
    struct Flags {
        #[command(flatten)]
        model: loopscope::options::Model,
    }
    let flags = <Flags as clap::Parser>::parse_from(&case.command_line("run")[1..]);
    Options { model: flags.model.or(snippet.model().unwrap()), ..Options::default() }
}
