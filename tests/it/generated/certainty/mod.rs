//! No pair of lines that a runtime can swap is called guaranteed. `why` is asked about one run
//! alone, so no search for races helps it.

mod programs;
mod real;

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use loopscope::explain::{Certainty, Narrator, lines, why};
use loopscope::lang::Lang;
use loopscope::model::simulate;
use loopscope::trace::{Runtime, Schedule, Stream, Time, Trace};

use crate::folder::load;
use programs::program;

/// What has been held against other runs so far.
#[derive(Debug, Default)]
struct Tally {
    programs: usize,
    pairs: usize,
    guaranteed: usize,
    swapped: usize,
    swapped_though_guaranteed: usize,
}

impl Tally {
    fn add(&mut self, name: &str, trace: &Trace, other_outputs: &BTreeSet<String>) {
        let mut ours = lines(trace);
        ours.retain(|line| line.stream == Stream::Stdout);
        let names = numbered(ours.iter().map(|line| &*line.text));
        let others: Vec<HashMap<_, usize>> = other_outputs
            .iter()
            .map(|stdout| numbered(stdout.lines()).into_iter().zip(0..).collect())
            .collect();
        let narrator = Narrator::new(trace, Lang::En);
        self.programs += 1;
        for second in 0..ours.len() {
            for first in 0..second {
                let swaps = others.iter().any(|places| {
                    let places = places.get(&names[first]).zip(places.get(&names[second]));
                    places.is_some_and(|(first, second)| second < first)
                });
                let answer = why(&narrator, &ours[first], &ours[second]);
                self.pairs += 1;
                self.guaranteed += usize::from(answer.is_guaranteed());
                self.swapped += usize::from(swaps);
                if swaps && answer.is_guaranteed() {
                    self.swapped_though_guaranteed += 1;
                    eprintln!("{name}\n@{} @{}: {:#?}", first + 1, second + 1, answer.sentences);
                }
            }
        }
    }

    #[track_caller]
    fn conclude(&self) {
        eprintln!("{self:#?}");
        assert_eq!(self.swapped_though_guaranteed, 0);
        assert!(self.swapped > 0 && self.guaranteed > 0, "the check saw nothing");
    }
}

/// Another run knows a line by its text, and by how often that comes before and in all.
fn numbered<'t>(lines: impl Iterator<Item = &'t str>) -> Vec<(&'t str, usize, usize)> {
    let mut seen = HashMap::new();
    let number = |line| (line, *seen.entry(line).and_modify(|it| *it += 1).or_insert(1));
    let lines: Vec<_> = lines.map(number).collect();
    lines.into_iter().map(|(line, nth)| (line, nth, seen[line])).collect()
}

/// The seeds that `SEED` and `PROGRAMS` ask for.
pub fn seeds(programs: u64) -> std::ops::Range<u64> {
    let setting = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let first = setting("SEED", 0);
    first..first + setting("PROGRAMS", programs)
}

fn run(source: &str, runtime: Runtime, schedule: Schedule) -> Trace {
    let (snippet, mut options) = load(source);
    (options.model.runtime, options.model.schedule) = (Some(runtime), Some(schedule));
    simulate(&snippet, &options).unwrap()
}

#[test]
fn no_stall_in_the_model_swaps_a_guaranteed_pair() {
    let mut tally = Tally::default();
    for seed in seeds(24) {
        let runtime = [Runtime::Node, Runtime::Browser, Runtime::Node, Runtime::Node10];
        let (runtime, mut random) = (runtime[seed as usize % 4], Rng::with_seed(seed));
        let source = program(seed, runtime);
        let trace = run(&source, runtime, Schedule::default());
        let mut stalled = || {
            let stalls = (0..2 * trace.choices().len()).filter(|_| random.u8(..5) == 0);
            let schedule =
                stalls.collect::<Vec<_>>().into_iter().fold(Schedule::default(), |it, at| {
                    it.branch(at, Time::micros(1 << random.u8(9..16)))
                });
            run(&source, runtime, schedule).printed(Stream::Stdout)
        };
        let outputs = (0..8).map(|_| stalled()).collect();
        tally.add(&format!("seed {seed} on {runtime:?}:\n{source}"), &trace, &outputs);
    }
    tally.conclude();
}

/// `A` and `B` are functions that print their names.
#[track_caller]
fn certainty(runtime: Runtime, code: &str) -> Certainty {
    let source = format!(
        "const [A, B] = ['A', 'B'].map((name) => () => console.log(name));\n\
         const sleep = (ms) => new Promise((done) => setTimeout(done, ms));\n{code}"
    );
    let trace = run(&source, runtime, Schedule::default());
    let lines = lines(&trace);
    let [a, b] = ["A", "B"].map(|text| lines.iter().rfind(|line| line.text == text).unwrap());
    let answer = why(&Narrator::new(&trace, Lang::En), a, b);
    assert_eq!(answer.first, "A", "{code}");
    answer.certainty
}

#[track_caller]
fn check(runtime: Runtime, table: &[(&str, &str)]) {
    let found: Vec<_> =
        table.iter().map(|&(_, code)| (certainty(runtime, code).key(), code)).collect();
    let wrong: Vec<_> = found.iter().zip(table).filter(|(found, row)| found != row).collect();
    assert!(wrong.is_empty(), "found, and expected: {wrong:#?}");
}

#[test]
fn what_node_promises_is_guaranteed_and_its_near_twin_is_not() {
    let files = "const { stat } = require('fs').promises;";
    let both = "() => { setTimeout(B); setImmediate(A); }";
    let deep = "const go = (n, end) => setImmediate(n ? () => go(n - 1, end) : end);";
    check(
        Runtime::Node,
        &[
            ("guaranteed", "setTimeout(A, 100); setTimeout(B, 200);"),
            ("margin", "setTimeout(B, 200); setTimeout(A, 100);"),
            (
                "margin",
                "setTimeout(() => {}, 200); sleep(150).then(() => { setTimeout(A, 100); setTimeout(B, 200); });",
            ),
            ("guaranteed", "sleep(200).then(() => { setTimeout(A, 100); setTimeout(B, 200); });"),
            ("guaranteed", "setTimeout(A, 100); sleep(60).then(() => sleep(60)).then(B);"),
            ("margin", "sleep(60).then(() => sleep(60)).then(B); setTimeout(A, 100);"),
            ("guaranteed", "Promise.all([sleep(20).then(A), sleep(5)]).then(B);"),
            ("guaranteed", "Promise.all([sleep(30), sleep(5).then(A)]).then(B);"),
            ("race", "Promise.race([sleep(90), sleep(5).then(A)]).then(B);"),
            (
                "guaranteed",
                "Promise.race([sleep(20), sleep(5)]).then(() => { setImmediate(B); queueMicrotask(A); });",
            ),
            ("guaranteed", &format!("setTimeout({both});")),
            (
                "guaranteed",
                &format!("{files} Promise.allSettled([stat('.'), stat('.')]).then({both});"),
            ),
            ("race", &format!("setImmediate({both});")),
            ("guaranteed", "setImmediate(() => setTimeout(B)); setImmediate(A);"),
            ("guaranteed", &format!("{deep} go(3000, A); go(3000, B);")),
            ("guaranteed", "process.on('exit', B); require('fs').stat('.', A);"),
            ("guaranteed", "process.on('unhandledRejection', A); setTimeout(B); Promise.reject();"),
            (
                "habit",
                "process.on('uncaughtException', () => {}); setImmediate(() => { process.nextTick(B); throw 0; }); setImmediate(A);",
            ),
            (
                "guaranteed",
                "(async () => { for (let i = 0; i < 3000; i++) { await new Promise((r) => setTimeout(() => r(i || A()), 30)); await sleep(10); i || B(); } })();",
            ),
            ("race", "setTimeout(A, require('crypto').randomInt(9)); setTimeout(B, 50);"),
            ("race", "setTimeout(A, Math.random()); setTimeout(B, 50);"),
            ("guaranteed", "Math.random(); setTimeout(A, 10); setTimeout(B, 50);"),
        ],
    );
}

#[test]
fn what_the_web_standards_promise_is_guaranteed_and_chromiums_habits_are_not() {
    let port = "const { port1, port2 } = new MessageChannel(); port1.onmessage = (e) => (e.data ? B : A)();";
    check(
        Runtime::Browser,
        &[
            ("guaranteed", "setTimeout(A, 100); setTimeout(B, 200);"),
            ("guaranteed", &format!("{port} port2.postMessage(0); port2.postMessage(1);")),
            ("habit", &format!("{port} onmessage = A; postMessage(0); port2.postMessage(1);")),
            (
                "guaranteed",
                "onmessage = (e) => (e.data ? B : A)(); postMessage(0); postMessage(1);",
            ),
            ("guaranteed", "addEventListener('load', B); addEventListener('DOMContentLoaded', A);"),
            ("guaranteed", "requestAnimationFrame(() => setTimeout(B)); requestAnimationFrame(A);"),
            ("guaranteed", "requestIdleCallback(A); requestIdleCallback(B);"),
            ("race", "requestIdleCallback(A); requestIdleCallback(B, { timeout: 5 });"),
            (
                "habit",
                "const t = new EventTarget(); t.addEventListener('x', () => A()); t.addEventListener('x', () => B(), true); t.dispatchEvent(new Event('x'));",
            ),
            (
                "habit",
                "const t = new EventTarget(), e = new Event('x'); t.addEventListener('x', A); e.stopPropagation(); t.dispatchEvent(e); B();",
            ),
            ("habit", "onerror = A; setTimeout(() => { queueMicrotask(B); throw 0; });"),
            ("guaranteed", "onerror = A; queueMicrotask(() => { queueMicrotask(B); throw 0; });"),
        ],
    );
}
