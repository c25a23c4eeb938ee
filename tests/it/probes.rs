//! Probes must change nothing that a program can see, and hot code must keep the trace true.

use fastrand::Rng;
use loopscope::control::Control;
use loopscope::model::{inspect, simulate};
use loopscope::options::Options;
use loopscope::snippet::Snippet;
use loopscope::syntax::{Point, Program};
use loopscope::trace::{Event, Fact, FileId, JobKind, PlaceKind, Runtime, Trace};

use crate::cases::Case;
use crate::support::trace_of;

const PROGRAMS: u64 = 150;

/// `S` is a statement, `E` an expression and `L` a label. `F`, `A`, `G` and `B` say that what
/// follows, up to `Z`, is in a plain function, an async one, a generator or both. A form that
/// starts with `await?` or `yield?` is used only where that word is valid.
const STATEMENTS: &[&str] = &[
    "log(E)\n",
    "console.log(E, E);",
    "a = E\n",
    "if (E) S else S",
    "if (E) S",
    "{ S S }",
    "{ let b = E\n S }",
    "{ let b\n[a] = [E]\n S }",
    "for (let i = 0; i < 2; i++) S",
    "for (const b of [E, E]) { S if (E) continue\n S }",
    "for (let i = 0; i < 300; i++) a = (a + pure(i)) % 7;",
    "do S while (0)\n",
    "L: for (const b in 'xy') { S break L }",
    "switch (E) { case 1: S default: S break; case 2: S }",
    "try { S throw E } catch (b) { S } finally { S }",
    "try { a.b.c(E) } catch { S }",
    "Promise.resolve(E).then((b) => { FS }).then(() => log(E));",
    "queueMicrotask(function () { 'use strict'\n FS });",
    "setTimeout(() => log(FE));",
    "void async function () { AS S log(E)Z }().catch(log);",
    "void (async () => { Afor await (const b of [E, E]) SZ })().catch(log);",
    "for (const b of function* () { GS SZ }()) log(b);",
    "void async function () { for await (const b of async function* () { BS S return EZ }()) log(b) }().catch(log);",
    "new class { b = FEZ\n static { FSZ } constructor() { FSZ } };",
    "await?await\n(E);",
    "await?try { await Promise.reject(E) } catch (b) { S }",
    "yield?yield\n",
    "yield?yield* [E, E];",
    "// comment\nS",
];

const EXPRESSIONS: &[&str] = &[
    "a++",
    "log(E)",
    "(E + E)",
    "(E ? E : E)",
    "(E, E)",
    "`${E}`.length",
    "pure(E)",
    "Math.max(...[E], E,)",
    "((b) => FEZ)(E)",
    "((b = FEZ) => { FS return EZ })()",
    "({ get b() { Freturn /* c */ EZ } }).b",
    "[1, 2].map((b) => FEZ)[1]",
    "await?(await E)",
    "await?(await (async () => AEZ)())",
    "yield?(yield E)",
];

#[derive(Clone, Copy, Default)]
struct Inside {
    is_async: bool,
    is_generator: bool,
}

fn expand(rng: &mut Rng, forms: &[&str], inside: Inside, depth: u32) -> String {
    let is_valid = |form: &&str| match form.split_once('?').map_or("", |(needs, _)| needs) {
        "await" => inside.is_async,
        "yield" => inside.is_generator,
        _ => true,
    };
    let forms = &forms[..if depth == 0 { 1 } else { forms.len() }];
    let valid: Vec<_> = forms.iter().copied().filter(is_valid).collect();
    let form = valid[rng.usize(..valid.len())];
    let mut current = inside;
    let mut text = String::new();
    for symbol in form.trim_start_matches("await?").trim_start_matches("yield?").chars() {
        match symbol {
            'F' | 'A' | 'G' | 'B' => {
                let (is_async, is_generator) =
                    (matches!(symbol, 'A' | 'B'), matches!(symbol, 'G' | 'B'));
                current = Inside { is_async, is_generator };
            }
            'Z' => current = inside,
            'S' => text += &expand(rng, STATEMENTS, current, depth.saturating_sub(1)),
            'E' => text += &expand(rng, EXPRESSIONS, current, depth.saturating_sub(1)),
            'L' => text += &format!("label{depth}"),
            _ => text.push(symbol),
        }
    }
    text
}

fn printed(trace: &Trace) -> String {
    trace.output.iter().map(|write| &trace[write.text]).collect()
}

#[test]
fn probes_never_change_what_a_program_prints() {
    for seed in 0..PROGRAMS {
        let mut rng = Rng::with_seed(seed);
        let body: String =
            (0..3).map(|_| expand(&mut rng, STATEMENTS, Inside::default(), 4)).collect();
        let source = format!(
            "let a = 0; const pure = (x) => x % 5, log = (x) => (console.log(String(x)), x);
            const tick = (n) => n && Promise.resolve().then(() => tick(log(n) - 1));
            tick(20);\n{body}"
        );
        let probed = trace_of(&source, Runtime::Node);
        // What `eval` is given has no probes.
        let bare = trace_of(&format!("eval({})", serde_json::json!(source)), Runtime::Node);
        assert_eq!(printed(&probed), printed(&bare), "seed {seed}:\n{source}");
        assert!(probed.notes.is_empty() && probed.ending.exit_code == 0, "seed {seed}:\n{source}");
    }
}

const HOT: &str = "function fib(n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }
function report(n) { console.log(n); }
function search(n) { if (n === 0) return report(fib(15)); search(n - 1); }
let sum = 0;
for (let i = 0; i < 3000; i++) {
  sum += fib(2);
  if (i === 2500) search(300);
}
console.log(sum);";

#[test]
fn a_step_recorded_in_hot_code_has_its_whole_stack() {
    let trace = trace_of(HOT, Runtime::Node);
    let top = trace[trace[trace.output[0].step].frame.unwrap()];
    assert_eq!(top.depth, 1 + 301 + 1);
    assert_eq!(trace[top.called_from.unwrap()].span.line, 3);
}

/// Each defines `hot(i)`, on line 2, in which something is recorded only when `i` is 900.
const HIDDEN_CALLS: &[(Runtime, &str, &str)] = &[
    (
        Runtime::Node,
        "const s = new (require('stream').PassThrough)(); s.on('data', say); s.resume();",
        "s.push('x')",
    ),
    (Runtime::Node, "const quiet = { log() {} };", "console.log(1)"),
    (Runtime::Node, "const quiet = { log() {} }, out = console;", "out.log(1)"),
    (Runtime::Node, "function other() { function setTimeout() {} }", "setTimeout(say)"),
    (Runtime::Node, "", "'a'.replace('a', say)"),
    (Runtime::Node, "", "Array.from([1], say)"),
    (Runtime::Node, "const o = { get a() { say(); } };", "o['a']"),
    (Runtime::Node, "const o = { get a() { say(); } };", "({ ...o })"),
    (Runtime::Node, "const o = Object.defineProperty({}, 'a', { get: say });", "o.a"),
    (Runtime::Node, "const o = { valueOf: say };", "o + 1"),
    (
        Runtime::Node,
        "const o = { [Symbol.iterator]() { return this; }, next() { say(); return { done: true }; } };",
        "[...o]",
    ),
    (Runtime::Node, "const o = {}; for (const k of ['push']) o[k] = () => say();", "o.push()"),
    (Runtime::Node, "function big() { function inner() {} }", "big()"),
    (Runtime::Node, "let f = () => {}; [f] = [say];", "f()"),
    (Runtime::Node, "let f; new Promise((resolve) => { f = resolve; }).then(say);", "f()"),
    (Runtime::Node, "const all = [say], f = all[0];", "f()"),
    (
        Runtime::Browser,
        "const b = document.body; new MutationObserver(say).observe(b, { attributes: true });",
        "b.id = 'a'",
    ),
];

#[test]
fn hot_code_leaves_the_same_steps_as_code_with_every_probe() {
    for &(runtime, setup, call) in HIDDEN_CALLS {
        // A `debugger` statement, even one that is never reached, keeps a function's probes.
        let steps = |never: &str| {
            let source = format!(
                "function say() {{ console.log('said'); }} {setup}
                function hot(i) {{ if (i < 0) {never}; if (i === 900) {call}; }}
                for (let i = 0; i < 1000; i++) hot(i);"
            );
            let trace = trace_of(&source, runtime);
            let stacks = trace.steps.iter().filter_map(|step| {
                let frame = trace[step.frame?];
                let is_folded = matches!(step.event, Event::Statement | Event::Folded(_));
                (!is_folded).then(|| (frame.depth, step.at.map(|at| trace[at].span.line)))
            });
            stacks.collect::<Vec<_>>()
        };
        assert_eq!(steps("0"), steps("debugger"), "{setup} {call}");
    }
}

#[test]
fn a_call_from_a_hot_loop_has_its_own_line_and_variables() {
    let source = "function check(i, j) { if (i === 900) console.log('found'); }
        for (let i = 0, sum = 0; i < 1000; i++) {
          sum += i;
          for (let j = 0; j < 1; j++) check(i, j);
        }";
    let (snippet, options) = (Snippet::from_text("hot.js", source), Options::default());
    let trace = simulate(&snippet, &options).unwrap();
    let step = trace.output[0].step;
    assert_eq!(trace[trace[trace[step].frame.unwrap()].called_from.unwrap()].span.line, 4);
    let seen = format!("{:?}", inspect(&snippet, &options, &trace, step, &Control::default()));
    assert!(seen.contains(&(0..=900).sum::<u32>().to_string()), "{seen}");
}

#[test]
fn an_error_in_hot_code_is_placed_on_its_own_line() {
    let source = "const items = Array(900).fill({ n: 1 });
        function size(i) {
          return items[i].n;
        }
        for (let i = 0; ; i++) size(i);";
    let trace = trace_of(source, Runtime::Node);
    let failure = trace.steps.iter().rfind(|step| {
        matches!(step.event, Event::Fact(fact) if matches!(trace[fact], Fact::Uncaught { .. }))
    });
    assert_eq!(trace[failure.unwrap().at.unwrap()].span.line, 3);
}

#[test]
fn hot_code_counts_every_statement_and_stops_at_every_breakpoint() {
    let with_breakpoints = |lines: &[u32]| {
        let unfolded_lines = lines.iter().map(|&line| (FileId::FIRST, line)).collect();
        simulate(
            &Snippet::from_text("hot.js", HOT),
            &Options { unfolded_lines, ..Options::default() },
        )
        .unwrap()
    };
    let (folded, unfolded) = (with_breakpoints(&[]), with_breakpoints(&[1, 6]));
    assert!(
        folded.steps.len() < 1000
            && folded.steps.iter().any(|it| matches!(it.event, Event::Folded(2000..)))
    );
    let times =
        |trace: &Trace| trace.output.iter().map(|write| trace[write.step].time).collect::<Vec<_>>();
    assert_eq!(times(&folded), times(&unfolded));
    let on_line_6 = unfolded.steps.iter().filter(|step| {
        step.event == Event::Statement && step.at.is_some_and(|at| unfolded[at].span.line == 6)
    });
    assert_eq!(on_line_6.count(), 3000);
}

#[test]
fn an_await_resumes_even_if_other_code_runs_before_its_first_probe() {
    let source = "function* items() { try { yield 1; } finally { console.log('closed'); } }
        (async () => { try { for (const item of items()) await Promise.reject(item); } catch {} })();";
    let trace = trace_of(source, Runtime::Node);
    let printing = trace[trace.output[0].step].job.unwrap();
    assert_eq!(trace[printing].kind, JobKind::Await);
    assert!(trace.jobs.iter().all(|job| job.left.is_some()));
}

#[test]
fn an_outline_has_every_place_at_which_code_suspends() {
    use PlaceKind::*;
    let suspensions = |program: Program, code: &str| {
        let suspends = |point: &Point| match point.kind {
            Await | ForAwait | AsyncGenerator => true,
            kind => kind == Call && code[point.span.range()].starts_with("import("),
        };
        program.points.into_iter().filter(suspends).map(|point| point.span).collect::<Vec<_>>()
    };
    let mut abridged = 0;
    for case in ["language", "library"].into_iter().flat_map(Case::all_in) {
        let code = &std::fs::read_to_string(case.folder.join(&case.name)).unwrap();
        let (outline, whole) = (Program::outline(code), Program::parse(code, 0..code.len()));
        abridged += usize::from(outline.is_outline());
        assert_eq!(suspensions(outline, code), suspensions(whole, code), "{}", case.name);
    }
    assert!(abridged > 100);
}
