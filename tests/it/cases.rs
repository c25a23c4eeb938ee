//! Every case prints what a real runtime printed. `tests/cases/README.md` has the format.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs, thread};

use serde::Deserialize;

use crate::support::{repository, run_in};

/// One case on one runtime.
pub struct Case {
    pub folder: PathBuf,
    pub name: String,
    pub runtime: String,
    pub arguments: Vec<String>,
    /// The most frequent first.
    pub results: Vec<Recorded>,
}

#[derive(Debug, Deserialize)]
pub struct Recorded {
    pub stdout: String,
    pub exit: i32,
    pub seen: u32,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    Runs { results: Vec<Recorded> },
    Checksum(serde::de::IgnoredAny),
}

impl Case {
    pub fn all_in(folder: &str) -> Vec<Self> {
        Self::all_at(repository().join("tests/cases").join(folder))
    }

    pub fn all_at(folder: PathBuf) -> Vec<Self> {
        let json = fs::read_to_string(folder.join("expected.json")).unwrap();
        let expected: BTreeMap<String, BTreeMap<String, Entry>> =
            serde_json::from_str(&json).unwrap();
        let mut cases = Vec::new();
        for (name, runtimes) in expected {
            let arguments = header_arguments(&fs::read_to_string(folder.join(&name)).unwrap());
            for (runtime, entry) in runtimes {
                if let Entry::Runs { results } = entry {
                    let (folder, name, arguments) =
                        (folder.clone(), name.clone(), arguments.clone());
                    cases.push(Self { folder, name, runtime, arguments, results });
                }
            }
        }
        cases
    }

    pub fn command_line<'a>(&'a self, command: &'a str) -> Vec<&'a str> {
        let fixed = [command, &self.name, "--runtime", &self.runtime];
        fixed.into_iter().chain(self.arguments.iter().map(String::as_str)).collect()
    }

    /// Any result that was seen, unless one was seen nine times in ten.
    fn acceptable(&self) -> &[Recorded] {
        let runs: u32 = self.results.iter().map(|result| result.seen).sum();
        if self.results[0].seen * 10 >= runs * 9 { &self.results[..1] } else { &self.results }
    }

    fn failure(&self) -> Option<String> {
        let ours = run_in(&self.folder, &self.command_line("run"));
        let matches = |real: &Recorded| real.stdout == ours.stdout && real.exit == ours.exit;
        (!self.acceptable().iter().any(matches)).then(|| {
            format!(
                "{} on {}\n  real: {:?}\n  ours: {ours:?}",
                self.name, self.runtime, self.results[0]
            )
        })
    }
}

pub fn header_arguments(source: &str) -> Vec<String> {
    let header = source.lines().find_map(|line| {
        line.strip_prefix("// args: ")
            .or_else(|| line.strip_prefix("<!-- args: ")?.strip_suffix("-->"))
    });
    // As in a shell, but `#` begins a selector.
    shell_words::split(&header.unwrap_or_default().replace(" #", " \\#")).unwrap()
}

/// Projects have a format of their own, and the slow cases a test of their own.
pub fn folders() -> Vec<String> {
    let entries = fs::read_dir(repository().join("tests/cases")).unwrap().map(Result::unwrap);
    let folders = entries.filter(|entry| entry.path().is_dir());
    let names = folders.map(|entry| entry.file_name().into_string().unwrap());
    names.filter(|name| !["projects", "slow"].contains(&name.as_str())).collect()
}

fn assert_all_pass(cases: &[Case]) {
    let asked = env::var("RUST_TEST_THREADS").map(|count| count.parse().unwrap());
    let threads = asked.unwrap_or_else(|_| thread::available_parallelism().unwrap().get());
    let share = |first| cases.iter().skip(first).step_by(threads).filter_map(Case::failure);
    let failures: Vec<_> = thread::scope(|scope| {
        let start = |first| scope.spawn(move || Vec::from_iter(share(first)));
        let started: Vec<_> = (0..threads).map(start).collect();
        started.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let (report, differing) = (failures.join("\n"), failures.len());
    assert!(failures.is_empty(), "{report}\n{differing} of {} differ", cases.len());
}

#[test]
fn every_case_prints_what_the_real_runtime_printed() {
    let cases: Vec<_> = folders().iter().flat_map(|folder| Case::all_in(folder)).collect();
    assert!(cases.len() > 500, "the cases are missing");
    assert_all_pass(&cases);
}

#[test]
#[ignore = "takes a minute"]
fn every_slow_case_prints_what_the_real_runtime_printed() {
    let mut cases = Case::all_in("slow");
    // Node 26 takes the same time as Node 24 in the model.
    cases.retain(|case| case.runtime != "node26");
    assert!(cases.len() > 20, "the cases are missing");
    // Without optimisation, a million callbacks outlast the usual limit.
    cases.iter_mut().for_each(|case| case.arguments.push("--max-seconds=120".into()));
    assert_all_pass(&cases);
}
