//! Any events from a real process make a trace that can be told, shown and stored.
//!
//! An input's first byte chooses one of a few real logs, for its scripts, names and sites. The
//! rest takes the place of that log's events.

use std::sync::{Arc, LazyLock};

use loopscope::experiments::Run;
use loopscope::real::log::Log;
use loopscope::real::reader::{self, Circumstances};
use loopscope::real::{Launch, Streams};

use crate::runs;
use crate::seeds::in_repository;

const SAMPLES: [&str; 4] =
    ["node-six-phases.js", "await-order.js", "async-generator.js", "caught-too-late.js"];

static LOGS: LazyLock<[Log; SAMPLES.len()]> = LazyLock::new(|| {
    SAMPLES.map(|sample| {
        let (program, file) = ("node".into(), in_repository("samples").join(sample).into());
        let launch =
            Launch { program, arguments: vec![file], steps: false, all_lines: true, seed: None };
        launch.run(Streams::Captured { patience: None }).unwrap().logs.remove(0)
    })
});

pub fn check(input: &[u8]) {
    let Some((&choice, events)) = input.split_first() else { return };
    let (is_cut, has_probes) = (choice & 128 != 0, choice & 64 != 0);
    let real = LOGS[usize::from(choice) % LOGS.len()].clone();
    let mut log = Log { segments: vec![events.to_vec()], is_cut, ..real };
    log.scripts[0].first_probe = has_probes.then_some(0);

    let folder = &in_repository("samples");
    let circumstances = Circumstances { folder, has_probes, status: None, ended: None };
    let run = Run::of_loops([Arc::new(reader::read(&log, circumstances))].into()).unwrap();
    runs::assert_reads_back(&run);
    runs::show(&run);
}

pub fn seeds() -> Vec<Vec<u8>> {
    let seed = |(choice, log): (u8, &Log)| [&[choice], &log.segments[0][..]].concat();
    (0..).zip(&*LOGS).map(seed).collect()
}
