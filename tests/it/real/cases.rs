//! The recorded cases, traced. Real Node is also an independent judge of the model's phases.

use std::path::Path;
use std::{env, fs};

use loopscope::control::Control;
use loopscope::experiments::Run;
use loopscope::options::{Model, Options};
use loopscope::snippet;
use loopscope::trace::{Phase, Runtime, Stream, Trace};
use tempfile::TempDir;

use super::{open, tracing, untraced};
use crate::cases::{Case, folders};
use crate::support::{Finished, finish};

/// One case in so many is run, unless `EVERY_NTH_CASE` says otherwise.
const EVERY_NTH: usize = 15;
/// A busy machine can upset even a stable case.
const TRIES: usize = 3;

#[test]
#[ignore = "needs node"]
fn a_case_prints_the_same_when_traced_and_in_the_phases_of_the_model() {
    let (mut all_lines, mut lines, mut differences, mut changed) = (0, 0, Vec::new(), Vec::new());
    let cases = stable_cases();
    for case in &cases {
        let Some(real) = traced_alike(case, &[]) else {
            changed.push(&case.name);
            continue;
        };
        if case.name.ends_with(".mjs") && real.trace.process().unwrap().version.starts_with("20.") {
            println!("{}: not compared, since Node 20 starts an ES module in poll", case.name);
            continue;
        }
        let model = Model { runtime: Some(real.trace.platform.runtime), ..Model::default() };
        let snippet = snippet::load(case.folder.join(&case.name).to_str().unwrap(), None).unwrap();
        let options = Options { model, ..Options::default() };
        let real = printed(&real.trace);
        all_lines += real.len();
        let Ok(simulated) = Run::simulate(snippet, options, &Control::default()) else { continue };
        let simulated = printed(&simulated.trace);
        // Another version of Node may print other things than the model's does.
        for (real, simulated) in real.iter().zip(&simulated).take_while(|(a, b)| a.0 == b.0) {
            lines += 1;
            if real != simulated {
                differences
                    .push(format!("{}: {real:?}, in the model {:?}", case.name, simulated.1));
            }
        }
    }
    let (cases, count) = (cases.len(), differences.len());
    println!("{}", differences.join("\n"));
    println!(
        "{cases} cases print {all_lines} lines: {lines} as the model does, {count} in another phase"
    );
    assert!(changed.is_empty(), "tracing changes {changed:?}");
    assert!(lines > 100 && count * 50 <= lines);
}

#[test]
#[ignore = "needs node"]
fn a_case_prints_the_same_with_probes() {
    // V8's messages quote the probes, and a column counts them.
    let shows_an_error = |case: &Case| {
        let source = fs::read_to_string(case.folder.join(&case.name)).unwrap();
        [".message", ".stack"].iter().any(|word| source.contains(word))
    };
    let cases = stable_cases();
    let changed = cases.iter().filter(|case| traced_alike(case, &["--steps"]).is_none());
    let changed: Vec<_> = changed.inspect(|case| println!("{} differs", case.name)).collect();
    assert!(changed.into_iter().all(shows_an_error));
}

fn stable_cases() -> Vec<Case> {
    let every = env::var("EVERY_NTH_CASE").map_or(EVERY_NTH, |every| every.parse().unwrap());
    // Those cases need a caller or a signal, which only the model supplies.
    let mut folders: Vec<_> = folders().into_iter().filter(|name| name != "outside").collect();
    folders.sort();
    let cases = folders.iter().flat_map(|folder| Case::all_in(folder));
    let is_stable = |case: &Case| {
        case.runtime == Runtime::Node.key() && case.results.len() == 1 && case.arguments.is_empty()
    };
    cases.filter(is_stable).step_by(every).collect()
}

/// The trace of a run that prints what an untraced one does.
fn traced_alike(case: &Case, flags: &[&str]) -> Option<Run> {
    let elsewhere = TempDir::new().unwrap();
    let recording = elsewhere.path().join("case.json");
    let result = |finished: Finished| (finished.stdout, finished.exit);
    let is_alike = || {
        let plain = in_a_copy(case, |folder| untraced(folder, &[&case.name]));
        let traced = in_a_copy(case, |folder| {
            let mut command = tracing(folder);
            finish(command.arg("-o").arg(&recording).args(flags).args(["node", &case.name]), "")
        });
        result(plain) == result(traced)
    };
    (0..TRIES).any(|_| is_alike()).then(|| open(&recording))
}

/// Cases write files.
fn in_a_copy(case: &Case, run: impl FnOnce(&Path) -> Finished) -> Finished {
    let copy = TempDir::new().unwrap();
    copy_folder(&case.folder, copy.path());
    run(copy.path())
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// Each line of stdout, with the phase in which it was printed.
fn printed(trace: &Trace) -> Vec<(&str, Phase)> {
    let writes = trace.output.iter().filter(|write| write.stream == Stream::Stdout);
    let lines = writes.map(|write| (trace[write.text].lines(), trace[write.step].phase));
    lines.flat_map(|(lines, phase)| lines.map(move |line| (line, phase))).collect()
}
