//! The programs of `tests/cases/bugs`: each bug is named, and no correct program is accused.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use clap::Parser;
use loopscope::control::Control;
use loopscope::experiments::Run;
use loopscope::explain::{Finding, FindingKind};
use loopscope::lang::Lang;
use loopscope::options::Options;
use loopscope::snippet;
use serde::Deserialize;

use crate::cases::header_arguments;
use crate::folder::load;
use crate::generated::program::{Level, program};
use crate::support::repository;

/// The promise is kept in a property, and compared with what another `await` gives.
const MISSED: [&str; 1] = ["stored-in-map.js"];

#[derive(Deserialize)]
struct Bug {
    kind: String,
    /// Where the finding may stand.
    lines: Vec<u32>,
}

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    options: Options,
}

fn run(file: &Path) -> Run {
    let snippet = snippet::load(file.to_str().unwrap(), None).unwrap();
    let runtime = if snippet.text.contains("runtimes: browser") { "browser" } else { "node" };
    let fixed = ["check", "--runtime", runtime].map(String::from);
    let flags = Flags::parse_from(fixed.into_iter().chain(header_arguments(&snippet.text)));
    Run::simulate(snippet, flags.options, &Control::default()).unwrap()
}

/// All but a race. The audited run must take the same steps as the ordinary one.
#[track_caller]
fn findings(run: &Run, lang: Lang) -> Vec<Finding> {
    let control = Control::default();
    let experiments = run.experiments(&control).unwrap();
    let audited = experiments.audit();
    assert_eq!(audited.stops_at, None, "{}", run.snippet.text);
    experiments.findings_with(&audited, &run.trace, lang)
}

fn assert_all_judged_rightly(folder: &str) {
    let folder = repository().join("tests/cases").join(folder);
    let bugs = fs::read_to_string(folder.join("bugs.json")).unwrap();
    let bugs: BTreeMap<String, Bug> = serde_json::from_str(&bugs).unwrap();
    let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let programs: Vec<_> =
        files.filter(|it| it.extension().is_some_and(|it| it != "json")).collect();
    assert!(programs.len() > 2 * bugs.len() && !bugs.is_empty(), "the cases are missing");

    let fault = |file: &Path| {
        let (run, name) = (run(file), file.file_name()?.to_str()?);
        let found = findings(&run, Lang::En);
        let is_in_order = |it: &Finding| it.story.is_sorted_by_key(|beat| beat.step);
        let names = |bug: &Bug, it: &Finding| {
            it.kind.key() == bug.kind
                && it.at.is_some_and(|at| bug.lines.contains(&run.trace[at].span.line))
        };
        let is_right = match bugs.get(name).filter(|_| !MISSED.contains(&name)) {
            Some(bug) => found.iter().any(|it| names(bug, it)),
            None => found.is_empty(),
        };
        (!is_right || !found.iter().all(is_in_order)).then(|| format!("{name}: {found:?}"))
    };
    let faults: Vec<_> = programs.iter().filter_map(|file| fault(file)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_bug_is_named_and_no_correct_program_is_accused() {
    assert_all_judged_rightly("bugs");
}

#[test]
fn and_so_it_is_in_other_styles() {
    assert_all_judged_rightly("bugs/more");
}

#[test]
fn each_kind_tells_its_story_in_both_languages() {
    let names = "wallet-deposits.js profile-cache.js category-tabs.html book-lookup.mjs \
        skip-comment-lines.js quote-with-deadline.js batched-loader.mjs rename-dialog.html \
        settings-store.js admin-gate.js register-then-list.js sort-status.html";
    let mut told = String::new();
    for name in names.split(' ') {
        let run = run(&repository().join("tests/cases/bugs").join(name));
        for finding in [Lang::En, Lang::Zh].into_iter().flat_map(|lang| findings(&run, lang)) {
            let beats: String =
                finding.story.iter().map(|beat| format!("  {}\n", beat.text)).collect();
            told += &format!("{}: {}\n{beats}", finding.kind.key(), finding.message);
        }
    }
    // This wait is about 399.5 ms, so the work spent on the checkout's path decides its rounding.
    let told = told.replace("399 ms", "400 ms");
    insta::assert_snapshot!(told);
}

#[test]
fn an_audit_changes_no_step_of_a_random_program() {
    for seed in 0..30 {
        let (snippet, options) = load(&program(seed, Level::Files));
        findings(&Run::simulate(snippet, options, &Control::default()).unwrap(), Lang::En);
    }
}

#[test]
fn the_manual_lists_every_kind() {
    let manual = fs::read_to_string(repository().join("docs/findings.md")).unwrap();
    let rows = manual.lines().skip_while(|line| !line.starts_with("| `kind`")).skip(2);
    let rows = rows.take_while(|line| line.starts_with('|'));
    let listed: Vec<Vec<_>> = rows.map(|row| row.split(" | ").take(2).collect()).collect();
    let row =
        |kind: &FindingKind| vec![format!("| `{}`", kind.key()), kind.meaning(Lang::En).to_owned()];
    assert_eq!(listed, FindingKind::ALL.iter().map(row).collect::<Vec<_>>());
}
