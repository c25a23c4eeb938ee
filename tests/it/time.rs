//! The clock moves by the work done.

use loopscope::control::Control;
use loopscope::model::{inspect, simulate};
use loopscope::options::Options;
use loopscope::snippet::Snippet;
use loopscope::trace::{Event, Fact, FileId, Runtime, Stream};

use crate::support::{run_source, story, trace_of};

const PARSE: &str = "const text = JSON.stringify(Array(30000).fill({ id: 1 }));";

fn printed(source: &str) -> String {
    trace_of(source, Runtime::Node).printed(Stream::Stdout)
}

#[test]
fn skipping_a_wait_changes_nothing_that_the_program_sees() {
    let loops = [
        "while (Date.now() < end) n++",
        "do n += 3; while (performance.now() - begin < 4)",
        "for (; n < 7000 && Date.now() < end; n++);",
        "for (; n < 1e6; n++) if (Date.now() >= end) break",
        "for (n = 9000; n !== 0; n--) Date.now()",
        "while (Date.now() < end) { if (n === 5000) log.push(performance.now()); n++ }",
        "for (let now = 0; now < end; n++) now = Date.now()",
        "for (let last = begin; Date.now() < end; ) { const now = performance.now(); if (now - last > 0.01) n++; last = now }",
        "while (left() > 0) n++",
        "while (Date.now() < end) { for (let i = 0; i < 20; i++) Math.sqrt(i); n++ }",
        "const own = { now() { n++; return Date.now() } }; while (own.now() < end);",
        "while (Date.now() < end) { if (n % 1000 === 0) log.push(n); n++ }",
    ];
    for body in loops {
        // A loop with an object in its head is never skipped, and takes the same time.
        let unskipped = body.replacen("Date.now()", "[Date][0].now()", 1);
        let unskipped = unskipped.replace("performance.now()", "[performance][0].now()");
        let run = |body: &str, left: &str| {
            printed(&format!(
                "const left = () => end - {left}.now(), log = [], end = Date.now() + 4, begin = performance.now();
                let n = 0; {body};\nconsole.log(n, log, performance.now() - begin)"
            ))
        };
        assert_eq!(run(body, "Date"), run(&unskipped, "[Date][0]"), "{body}");
    }
}

#[test]
fn a_long_wait_is_skipped_and_is_no_estimate() {
    let source = "let n = 0; const end = Date.now() + 20000; while (Date.now() < end) n++";
    let trace = trace_of(&format!("{source}; console.log(n > 9e7)"), Runtime::Node);
    assert_eq!(trace.printed(Stream::Stdout), "true\n");
    assert!(story(&trace).contains("holds the thread for 19999 ms"), "{}", story(&trace));
    assert!(!trace.is_estimate(trace.holds[0].step));
}

#[test]
fn a_blocking_call_is_named_with_its_cost() {
    for (source, call) in [
        (format!("{PARSE}\nJSON.parse(text)"), "JSON.parse()"),
        ("\n/^(x+)+$/.test('x'.repeat(17) + '!')".into(), "test()"),
        ("\nnew Float64Array(50000).sort()".into(), "sort()"),
        ("\nrequire('crypto').pbkdf2Sync('a', 'b', 5000, 8, 'md5')".into(), "crypto.pbkdf2Sync()"),
    ] {
        let story = story(&trace_of(&source, Runtime::Node));
        let names_it = |line: &str| {
            line.starts_with("The code on line 2 holds the thread for about ")
                && line.contains(&format!(" ms in {call}."))
        };
        assert!(story.lines().any(names_it), "{story}");
    }
}

#[test]
fn a_start_up_cost_has_a_step_only_where_it_changes_something() {
    let has_step = |source: &str| {
        let trace = trace_of(source, Runtime::Node);
        let is_set_up = |fact| matches!(trace[fact], Fact::OutputSetUp { .. });
        trace.steps.iter().any(|step| matches!(step.event, Event::Fact(fact) if is_set_up(fact)))
    };
    assert!(has_step("setTimeout(f => f, 100); console.log(1); setTimeout(f => f, 98)"));
    assert!(!has_step("setTimeout(f => f, 100); console.log(1); setTimeout(f => f, 50)"));
    assert!(!has_step("setTimeout(f => f, 0); console.log(1); setTimeout(f => f, 0)"));
}

#[test]
fn every_way_of_running_a_program_gives_it_the_same_times() {
    let source = format!(
        "{PARSE}
        const kept = [];
        for (let i = 0; i < 3000; i++) Promise.resolve().then(() => kept.push({{ i }}));
        setImmediate(() => {{
          for (let i = 0; i < 400; i++) kept.push([i, text.slice(0, 900).split(',')]);
          const took = performance.now();
          console.log(took);
        }});"
    );
    let (snippet, options) = (Snippet::from_text("a.js", &source), Options::default());
    let trace = simulate(&snippet, &options).unwrap();
    let took = trace.printed(Stream::Stdout);
    assert!(took.trim().parse::<f64>().unwrap() > 2.0, "{took}");
    assert_eq!(run_source(&source, &["run", "-"]).stdout, took);

    let step = trace.output[0].step;
    let seen = inspect(&snippet, &options, &trace, step, &Control::default());
    let variable = seen.scopes[0].variables.iter().find(|it| it.name == "took").unwrap();
    assert_eq!(variable.value.as_deref(), Some(took.trim()));
}

#[test]
fn a_schedules_pace_scales_work_but_not_waiting() {
    let elapsed = |work: &str, schedule: &str| {
        let source = format!("const start = Date.now(); {work}; console.log(Date.now() - start)");
        run_source(&source, &["run", "-", "--schedule", schedule]).stdout
    };
    assert_eq!(elapsed("for (let i = 0; i < 1e8; i++);", "pace:3"), "300\n");
    assert_eq!(elapsed("while (Date.now() - start < 100);", "pace:3"), "100\n");
}

#[test]
fn a_pure_recursion_is_remembered_and_charged_in_full() {
    let functions = [
        "const f = (n) => n < 2 ? n : f(n - 1) + f(n - 2)",
        "const M = 1e3 + 7; function f(n, k) { if (n < 2) return 1; let s = 0; for (let i = 1; i < 3; i++) s += f(n - i, i); return s % M }",
        "function f(n) { return n < 2 || g(n - 1) !== g(n - 2) } function g(n) { return Math.abs(n) % 3 ? f(n) : !f(n) }",
        "let calls = 0; const f = (n) => n < 2 ? ++calls : f(n - 1) + f(n - 2)",
        "let base = 1; const f = (n) => n < 2 ? base : f(n - 1) + f(n - 2); f(12); base = 2",
        "let f = (n) => n < 2 ? n : f(n - 1) + f(n - 2); const g = f; let c = 0; f = (n) => g(n) + c++",
        "const f = (n) => n < 2 ? n : f(n - 1) + f(n - 2); f(12); console.log(f('12'), f(12.5), 1 / f(-0))",
    ];
    for function in functions {
        let source = format!("{function};\nconsole.log(f(17, 0), performance.now())");
        let snippet = Snippet::from_text("a.js", &source);
        // A breakpoint keeps every probe, so nothing is remembered.
        let in_full = Options { unfolded_lines: vec![(FileId::FIRST, 1)], ..Options::default() };
        let [quick, slow] =
            [Options::default(), in_full].map(|it| simulate(&snippet, &it).unwrap());
        assert_eq!(quick.printed(Stream::Stdout), slow.printed(Stream::Stdout), "{function}");
    }
    let fib = format!("{}; console.log(f(45), performance.now() > 7000)", functions[0]);
    assert_eq!(printed(&fib), "1134903170 true\n");
}

#[test]
fn a_limit_blames_no_callback_that_was_set_only_once() {
    let source = "for (let i = 0; i < 1000; i++) setTimeout(() => {});";
    let stopped = run_source(source, &["run", "-", "--max-steps", "3500"]);
    assert!(stopped.stderr.ends_with("It still had callbacks to get through.\n"), "{stopped:?}");
}
