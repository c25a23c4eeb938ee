//! Speed, as ratios from one run: `cargo bench`. `docs/speed.md` has the method and the figures.
//!
//! The yardstick is the quickest to start of the binaries in `NODES` (separated as in `PATH`), or
//! else of those on `PATH`. An argument keeps only the sections whose name contains it.

mod measure;
mod tracing;
mod workloads;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use loopscope::lang::Lang;
use loopscope::options::Options;
use loopscope::snippet::{self, Snippet};
use loopscope::trace::Trace;
use loopscope::tui::{Look, Screen, Theme};
use measure::{compare, cpu_seconds, median, output_of, seconds};
use mimalloc::MiMalloc;
use tempfile::TempDir;
use workloads::{CALLBACKS, COMPUTING, FILE_CALLS, IMMEDIATE, LARGE, LIBRARY, QUIZ};

// As in the binary.
#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

const LOOPSCOPE: &str = env!("CARGO_BIN_EXE_loopscope");

const PACKAGE_CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/projects/packages");

const QUIZ_GOAL: f64 = 0.143;

/// Makes this benchmark open a file in the dashboard, go to the last step, and exit.
const OPEN: &str = "--open";

struct Bench {
    node: PathBuf,
    folder: TempDir,
}

fn main() {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, file] = &arguments[..]
        && flag == OPEN
    {
        let mut screen = open(file);
        screen.keys("G");
        say(&measure::peak_memory().unwrap_or(f64::NAN).to_string());
        std::process::exit(0);
    }
    let bench = Bench { node: fastest_node(), folder: tempfile::tempdir().unwrap() };
    say(&format!("Against Node {}\n", output_of(&bench.node, &["--version"]).trim()));
    say("| work | measured | yardstick | ratio | goal |\n|---|---|---|---|---|");
    let sections = [
        ("quiz", Bench::quiz as fn(&Bench)),
        ("library", Bench::library),
        ("callbacks", Bench::callbacks),
        ("large", Bench::large),
        ("searching", Bench::searching),
        ("packages", Bench::packages),
        ("growth", Bench::growth),
        ("computing", Bench::computing),
        ("keys", Bench::keys),
        ("tracing", Bench::tracing),
    ];
    for (name, section) in sections {
        if arguments.first().is_none_or(|wanted| name.contains(wanted)) {
            section(&bench);
        }
    }
}

impl Bench {
    fn quiz(&self) {
        let file = self.file(QUIZ);
        for runtime in ["node", "browser"] {
            for command in ["run", "record"] {
                let ours =
                    || seconds(|| output_of(LOOPSCOPE, &[command, &file, "--runtime", runtime]));
                times(
                    &format!("`{command}`, 15-line quiz, {runtime}"),
                    compare(41, ours, || self.node(&file)),
                    QUIZ_GOAL,
                );
            }
            for (moment, text) in [("first frame", "'second'"), ("first step", "step 1/")] {
                let arguments = [&file, "--runtime", runtime];
                let ours = || measure::seconds_until_drawn(LOOPSCOPE, &arguments, text);
                times(
                    &format!("{moment}, 15-line quiz, {runtime}"),
                    compare(41, ours, || self.node(&file)),
                    QUIZ_GOAL,
                );
            }
        }
        let file = self.file(&format!("{QUIZ}{IMMEDIATE}"));
        let ours = || seconds(|| output_of(LOOPSCOPE, &["races", &file]));
        times("`races`, the quiz with an immediate", compare(41, ours, || self.node(&file)), 1.0);
    }

    fn library(&self) {
        for (name, source) in LIBRARY {
            let file = self.file(source);
            let ours = || seconds(|| output_of(LOOPSCOPE, &["run", &file]));
            times(&format!("`run`, {name}"), compare(41, ours, || self.node(&file)), QUIZ_GOAL);
        }
    }

    fn callbacks(&self) {
        for (name, goal, template) in CALLBACKS {
            let file = self.file(&workloads::callbacks(template, 100_000));
            let measured = compare(21, || open_to_last_step(&file).0, || self.node(&file));
            times(&format!("open 100,000 {name}, to the last step"), measured, goal);
        }
    }

    fn large(&self) {
        for (name, goal, source) in LARGE {
            let file = self.file(source);
            let ours = || seconds(|| output_of(LOOPSCOPE, &["run", &file]));
            times(&format!("`run`, {name}"), compare(5, ours, || self.node(&file)), goal);
        }
    }

    fn searching(&self) {
        let file = self.file(FILE_CALLS);
        for command in ["check", "races"] {
            let ours = || seconds(|| output_of(LOOPSCOPE, &[command, &file]));
            let measured = compare(11, ours, || self.node(&file));
            times(&format!("`{command}`, 200 parallel file calls"), measured, 30.0);
        }
    }

    fn packages(&self) {
        let is_installed = Path::new(PACKAGE_CASES).join("../node_modules").exists();
        assert!(is_installed, "run `npm ci` in tests/cases/projects");
        let entries = fs::read_dir(PACKAGE_CASES).unwrap().map(|entry| entry.unwrap().path());
        let measure = |case: PathBuf| {
            let case = case.to_str().unwrap();
            let ours = || cpu_seconds(LOOPSCOPE, &["run", case], PACKAGE_CASES);
            compare(3, ours, || cpu_seconds(&self.node, &[case], PACKAGE_CASES))
        };
        let mut cases: Vec<_> = entries.filter(|path| path.is_file()).map(measure).collect();
        cases.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let work = format!("`run`, the median of {} package cases, CPU time", cases.len());
        times(&work, cases[cases.len() / 2], 0.2);
    }

    fn growth(&self) {
        for (name, _, template) in CALLBACKS {
            let [small, large] = [10_000, 100_000].map(|count| {
                let file = self.file(&workloads::callbacks(template, count));
                let (time, memory) = (0..7).map(|_| open_to_last_step(&file)).unzip();
                (median(time), median(memory))
            });
            times(&format!("100,000 {name} against 10,000: time"), (large.0, small.0), 12.0);
            row(
                &format!("100,000 {name} against 10,000: memory"),
                (large.1 / 1024.0, small.1 / 1024.0),
                "MB",
                12.0,
            );
            let trace = simulate(&workloads::callbacks(template, 100_000));
            let per_step = trace_bytes(&trace) as f64 / trace.steps.len() as f64;
            row(&format!("trace of 100,000 {name}, a step"), (per_step, 64.0), "B", 1.0);
        }
    }

    fn computing(&self) {
        for (name, source) in COMPUTING {
            let bare = || {
                let context = rquickjs::Context::full(&rquickjs::Runtime::new().unwrap()).unwrap();
                context.with(|ctx| {
                    ctx.eval::<(), _>(format!("(function () {{ {source} }})()")).unwrap()
                });
            };
            let measured = compare(5, || seconds(|| simulate(source)), || seconds(bare));
            times(&format!("computing against the bare engine: {name}"), measured, 2.0);
        }
    }

    fn keys(&self) {
        let key_press = |screen: &mut Screen| {
            median((0..201).map(|turn| seconds(|| screen.press(["s", "S"][turn % 2]))).collect())
        };
        let small = key_press(open(&self.file(QUIZ)).keys(":20<Enter>"));
        times("key to frame, the quiz, against 2 ms", (small, 0.002), 1.0);

        let mut screen = open(&self.file(&workloads::callbacks(CALLBACKS[4].2, 200_000)));
        let last = screen.keys("G").step().number();
        let at_each_tenth = (0..10)
            .map(|tenth| key_press(screen.keys(&format!(":{}<Enter>", 20 + last / 10 * tenth))));
        let worst = at_each_tenth.fold(0.0, f64::max);
        times(
            &format!("key to frame, worst of 10 points in {last} steps, against the quiz"),
            (worst, small),
            2.0,
        );
    }

    fn file(&self, source: &str) -> String {
        let path = self.folder.path().join("program.js");
        fs::write(&path, source).unwrap();
        path.to_str().unwrap().to_owned()
    }

    fn node(&self, file: &str) -> f64 {
        seconds(|| output_of(&self.node, &[file]))
    }
}

fn fastest_node() -> PathBuf {
    let candidates: Vec<_> = match env::var_os("NODES") {
        Some(nodes) => env::split_paths(&nodes).collect(),
        None => env::split_paths(&env::var_os("PATH").unwrap())
            .map(|folder| folder.join("node"))
            .collect(),
    };
    let start_up = |node: &PathBuf| {
        median((0..5).map(|_| seconds(|| output_of(node, &["-e", "0"]))).collect())
    };
    let timed =
        candidates.into_iter().filter(|node| node.is_file()).map(|node| (start_up(&node), node));
    timed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the benchmark needs node").1
}

fn open(file: &str) -> Screen {
    let mut look = Look::from(Theme::default());
    look.motion = true;
    let raw = snippet::read(file).unwrap();
    let mut screen = Screen::open(raw, Options::default(), Lang::En, (100, 30)).with_look(look);
    screen.settle();
    screen
}

/// Seconds and peak kilobytes, of a process of its own.
fn open_to_last_step(file: &str) -> (f64, f64) {
    let mut memory = String::new();
    let time = seconds(|| memory = output_of(env::current_exe().unwrap(), &[OPEN, file]));
    (time, memory.trim().parse().unwrap())
}

fn simulate(source: &str) -> Trace {
    loopscope::model::simulate(&Snippet::from_text("program.js", source), &Options::default())
        .unwrap()
}

/// Every table that grows with the run, but for its output.
fn trace_bytes(trace: &Trace) -> usize {
    size_of_val(&trace.steps[..])
        + trace.repeat.as_ref().map_or(0, |repeat| size_of_val(&repeat.moments[..]))
        + size_of_val(&trace.frames[..])
        + size_of_val(&trace.jobs[..])
        + size_of_val(&trace.timings[..])
        + size_of_val(&trace.promises[..])
        + size_of_val(&trace.facts[..])
        + size_of_val(&trace.laps[..])
        + size_of_val(trace.choices())
}

fn times(work: &str, (ours, theirs): (f64, f64), goal: f64) {
    row(work, (ours * 1000.0, theirs * 1000.0), "ms", goal);
}

fn row(work: &str, (ours, theirs): (f64, f64), unit: &str, goal: f64) {
    let ratio = ours / theirs;
    let verdict = if ratio <= goal { "" } else { " (missed)" };
    say(&format!(
        "| {work} | {ours:.2} {unit} | {theirs:.2} {unit} | {ratio:.3} | {goal}{verdict} |"
    ));
}

fn say(line: &str) {
    // A closed pipe only loses the rest of the table.
    let _ = writeln!(io::stdout(), "{line}");
}
