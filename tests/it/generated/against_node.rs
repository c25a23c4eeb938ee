//! Whatever real Node prints must be our output or, in a race, one of those that we list.
//!
//! `PROGRAMS`, `SEED` and `NODE` (a binary) widen the quick default.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::support::search;
use loopscope::experiments::{Bounds, Version};
use loopscope::explain::Races;
use loopscope::options::{Model, Options};
use loopscope::trace::{Runtime, Time};

use super::certainty::seeds;
use super::program::{Level, program};

/// A busy machine can hold Node up for longer than any bound, but not time after time.
const TRIES: usize = 4;
const LONG_STALL: Time = Time::ms(40);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    TheOnlyOutput,
    TheLikeliestOutput,
    AnotherListedOutput,
    ListedForALongStall,
    ListedOnAnotherTry,
    Different,
}

#[test]
#[ignore = "needs Node"]
fn real_node_prints_what_we_predict() {
    let ((node, runtime), seeds) = (real_node(), seeds(30));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("program.js");

    let mut tally = BTreeMap::new();
    for seed in seeds.clone() {
        let mut source = program(seed, Level::ALL[seed as usize % Level::ALL.len()]);
        if runtime == Runtime::Node10 {
            source = source.replace("queueMicrotask", "Promise.resolve().then");
        }
        fs::write(&file, &source).unwrap();
        let verdict = compare(&node, runtime, &file);
        if verdict == Verdict::Different {
            eprintln!("seed {seed} differs:\n{source}\n");
        }
        *tally.entry(verdict).or_insert(0) += 1;
    }
    eprintln!("seeds {seeds:?} on {runtime:?}: {tally:?}");
    assert_eq!(tally.get(&Verdict::Different), None);
}

/// The binary that `NODE` names, and our model of it.
pub fn real_node() -> (String, Runtime) {
    let node = env::var("NODE").unwrap_or("node".into());
    let version = Command::new(&node).arg("--version").output().expect("no Node to compare with");
    let version = Version::parse(&String::from_utf8_lossy(&version.stdout)).unwrap();
    (node, version.runtime())
}

fn compare(node: &str, runtime: Runtime, file: &Path) -> Verdict {
    let snippet = loopscope::snippet::load(file.to_str().unwrap(), None).unwrap();
    let options = Options {
        model: Model { runtime: Some(runtime), ..Model::default() },
        ..Options::default()
    };
    let search = |bounds| search(&snippet, &options, &bounds);
    let run_real = || {
        let path = env::var_os("PATH").unwrap_or_default();
        let output = Command::new(node).arg(file).env_clear().env("PATH", path).output().unwrap();
        (String::from_utf8(output.stdout).unwrap(), output.status.code())
    };
    let position = |races: &Races, real: &(String, Option<i32>)| {
        races.outcomes.iter().position(|ours| ours.stdout == real.0 && Some(ours.exit) == real.1)
    };

    let (ours, real) = (search(Bounds::default()), run_real());
    match position(&ours, &real) {
        Some(0) if ours.outcomes.len() == 1 => return Verdict::TheOnlyOutput,
        Some(0) => return Verdict::TheLikeliestOutput,
        Some(_) => return Verdict::AnotherListedOutput,
        None => {}
    }
    let stalled = search(Bounds { jitter: LONG_STALL, ..Bounds::default() });
    if position(&stalled, &real).is_some() {
        return Verdict::ListedForALongStall;
    }
    eprintln!("not listed: {:?} for\n{}\n", real.0.replace('\n', " "), snippet.text);
    let is_listed = (1..TRIES).any(|_| position(&stalled, &run_real()).is_some());
    if is_listed { Verdict::ListedOnAnotherTry } else { Verdict::Different }
}
