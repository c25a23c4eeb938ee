//! Feeds bytes to what loopscope parses or rewrites itself. `README.md` says how to run it.
#![cfg_attr(feature = "libfuzzer-sys", no_main)]

mod flags;
mod pastes;
mod probes;
mod process;
mod recordings;
mod runs;
mod seeds;

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

struct Target {
    name: &'static str,
    /// Panics on a fault.
    check: fn(&[u8]),
    seeds: fn() -> Vec<Vec<u8>>,
}

const TARGETS: [Target; 8] = [
    Target { name: "probes", check: probes::check, seeds: probes::seeds },
    Target { name: "pastes", check: pastes::check, seeds: pastes::seeds },
    Target { name: "programs", check: runs::check_program, seeds: seeds::programs },
    Target { name: "recordings", check: recordings::check, seeds: recordings::seeds },
    Target { name: "traces", check: recordings::check_unpacked, seeds: recordings::unpacked_seeds },
    Target { name: "process", check: process::check, seeds: process::seeds },
    Target { name: "schedules", check: flags::check_schedule, seeds: flags::schedule_seeds },
    Target { name: "flags", check: flags::check_events, seeds: flags::event_seeds },
];

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    let target = TARGETS.iter().find(|target| target.name == name);
    target.unwrap_or_else(|| panic!("the targets are {:?}", TARGETS.map(|target| target.name)))
});

#[cfg(feature = "libfuzzer-sys")]
libfuzzer_sys::fuzz_target!(init: sow(), |input: &[u8]| (TARGET.check)(input));

/// Without libFuzzer, it checks the files that it is given.
#[cfg(not(feature = "libfuzzer-sys"))]
fn main() {
    sow();
    for file in env::args().skip(1) {
        (TARGET.check)(&fs::read(file).unwrap());
    }
}

/// Fills the corpus, if it is empty.
fn sow() {
    let Some(corpus) = env::var_os("FUZZ_CORPUS") else { return };
    if fs::read_dir(&corpus).unwrap().next().is_none() {
        for (number, seed) in (TARGET.seeds)().iter().enumerate() {
            fs::write(Path::new(&corpus).join(format!("seed-{number}")), seed).unwrap();
        }
    }
}
