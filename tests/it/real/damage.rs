//! No log, however damaged, makes a trace that cannot be shown, stored or read back.

use std::path::Path;
use std::sync::Arc;

use loopscope::experiments::Run;
use loopscope::explain::{Narrator, findings, lines, why};
use loopscope::lang::Lang;
use loopscope::options::Limits;
use loopscope::real::log::Log;
use loopscope::real::reader::{self, Circumstances};
use loopscope::real::{Launch, Streams};
use loopscope::session::{Format, Recorded, Recording, Settings};
use loopscope::tui::Screen;
use serde_json::json;

use crate::folder::Folder;
use crate::support::story;

const SOURCE: &str = "\
async function main() {
  await new Promise((resolve) => setTimeout(resolve, 2));
  console.log('é', await require('fs').promises.readFile(__filename, 'utf8').catch(() => {}));
  return Promise.resolve().finally(() => queueMicrotask(() => console.log('micro')));
}
const timer = setInterval(() => clearInterval(timer), 1);
const server = require('net').createServer().listen(0, '127.0.0.1', () => server.close());
Promise.all([main(), 1]).then(() => process.nextTick(() => setImmediate(() => { throw 1; })));
";

const NAMES: [&str; 9] = [
    "TickObject",
    "Microtask",
    "Immediate",
    "Timeout",
    "FSREQCALLBACK",
    "TCPWRAP",
    "SHUTDOWNWRAP",
    "exit",
    "",
];

#[test]
fn random_events_make_a_sound_trace() {
    for seed in 0..200 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut log = Log::define(definitions(random).as_bytes());
        log.segments = (0..random.usize(..3)).map(|_| events(random)).collect();
        log.is_cut = random.bool();
        println!("seed {seed}");
        check(&log, random.bool());
    }
}

#[test]
#[ignore = "needs node"]
fn a_real_log_may_be_cut_or_garbled_anywhere() {
    let folder = Folder::with(SOURCE);
    let (program, arguments) = ("node".into(), vec![folder.path("a.js").into()]);
    let launch = Launch { program, arguments, steps: false, all_lines: true, seed: None };
    let whole = launch.run(Streams::Captured { patience: None }).unwrap().logs.remove(0);
    let (bytes, mut random) = (&whole.segments[0], fastrand::Rng::with_seed(1));
    for _ in 0..40 {
        let at = random.usize(..bytes.len());
        let mut garbled = bytes.clone();
        garbled[at] = random.u8(..);
        for damaged in [bytes[..at].to_vec(), bytes[at / 16 * 16..].to_vec(), garbled] {
            check(&Log { segments: vec![damaged], ..whole.clone() }, false);
        }
    }
}

fn check(log: &Log, has_probes: bool) {
    let trace = reader::read(
        log,
        Circumstances { folder: Path::new("/app"), has_probes, status: None, ended: None },
    );
    let told = story(&trace);
    let narrator = Narrator::new(&trace, Lang::En);
    findings(&narrator);
    if let [first, .., last] = &lines(&trace)[..] {
        why(&narrator, first, last);
    }

    let run = Run::of_loops([Arc::new(trace)].into()).unwrap();
    let mut screen = Screen::new(&run, Lang::En, (80, 24));
    screen.press("nnGSS");
    let mut stored = Vec::new();
    let recording = Recording { run: &run, visits: None, lang: Lang::En };
    recording.write(&mut stored, Format::Json, &Settings::default(), &mut screen).unwrap();
    let read = Recorded::read(&stored[..], Limits::default()).unwrap().open().run;
    assert_eq!(story(&read.trace), told);
}

fn definitions(random: &mut fastrand::Rng) -> String {
    let about = json!({ "pid": 1, "thread": 0, "version": "24.0.0", "entry": "/app/a.js" });
    let first_probe = random.bool().then_some(0);
    let script = json!({ "path": "/app/a.js", "text": SOURCE, "firstProbe": first_probe });
    let mut lines = vec![json!({ "loop": about }), json!({ "script": script })];
    lines.extend(NAMES.map(|name| json!({ "name": name })));
    for _ in 0..10 {
        let depth = random.usize(..3);
        let frames: Vec<_> = (0..depth).map(|_| [1, random.u32(..10), random.u32(..40)]).collect();
        let builtin = random.choice([None, None, Some("then"), Some("finally"), Some("all")]);
        let api = random.choice([None, None, Some("setTimeout"), Some("fs.readFile")]);
        lines.push(json!({ "site": { "frames": frames, "builtin": builtin, "api": api } }));
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Well-formed events with few ids, so that they refer to each other in every wrong way.
fn events(random: &mut fastrand::Rng) -> Vec<u8> {
    const BEGIN: u32 = 3;
    let (mut bytes, mut micros) = (Vec::new(), 0);
    for _ in 0..random.usize(..120) {
        let op = if random.u8(..6) == 0 { BEGIN } else { random.u32(2..=25) };
        let small = match op {
            2 => 0,
            BEGIN => random.u32(..5),
            20 | 21 => random.u32(..3),
            _ => random.u32(..12),
        };
        let second = random.u32(..10);
        micros += random.choice([0, 5, 20_000, 90_000]).unwrap();
        let words = [op | small << 8, random.u32(..6), second, micros];
        bytes.extend(words.iter().flat_map(|word| word.to_ne_bytes()));
        if (15..=17).contains(&op) && second > 0 {
            bytes.extend(b"one\ntwo\nthree..\n");
        }
    }
    bytes.truncate(bytes.len().saturating_sub(random.usize(..3)));
    bytes
}
