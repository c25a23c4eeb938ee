//! Each finding, next to a near miss that must stay silent.

mod bugs;
mod command;

use loopscope::explain::{FindingKind, Narrator, findings};
use loopscope::lang::Lang;
use loopscope::model::simulate;
use loopscope::trace::Trace;

use crate::folder::{invoke, load};

const BROWSER: &str = "// loopscope: --runtime browser\n";

fn run(source: &str) -> Trace {
    let (snippet, mut options) = load(source);
    options.limits.max_steps = 20_000;
    simulate(&snippet, &options).unwrap()
}

fn kinds(trace: &Trace) -> Vec<FindingKind> {
    findings(&Narrator::new(trace, Lang::En)).iter().map(|finding| finding.kind).collect()
}

#[track_caller]
fn check(name: &str, expected: &[FindingKind], source: &str, near_misses: &[&str]) {
    let trace = run(source);
    assert_eq!(kinds(&trace), expected);
    let reports = [Lang::En, Lang::Zh].map(|lang| {
        let narrator = Narrator::new(&trace, lang);
        let found = findings(&narrator).into_iter().map(|it| narrator.on_line(it.at, &it.message));
        found.chain([narrator.ending()]).collect::<Vec<_>>().join("\n")
    });
    insta::assert_snapshot!(name, format!("{source}\n\n{}", reports.join("\n\n")));
    for near_miss in near_misses {
        assert_eq!(kinds(&run(near_miss)), [], "{near_miss}");
    }
}

#[test]
fn lateness_is_told_with_no_more_certainty_than_there_is() {
    let told = |work: &str| {
        let trace = run(&format!("setTimeout(() => {{}}, 1);\n{work}"));
        let found = findings(&Narrator::new(&trace, Lang::En));
        found.into_iter().map(|finding| finding.message).collect::<String>()
    };
    let wait = |ms| format!("for (const end = Date.now() + {ms}; Date.now() < end; );");
    assert!(told(&wait(41)).contains("runs 40 ms late, because"));
    assert!(told("for (let i = 0; i < 5e7; i++);").contains("runs about"));
    assert_eq!(told(&format!("console.log(1); {}", wait(3))), "");
}

#[test]
fn an_await_that_never_resumes() {
    let main = |executor| {
        format!("async function main() {{\n  await new Promise({executor});\n}}\nmain();")
    };
    let on_click = BROWSER.to_owned() + &main("resolve => document.body.onclick = resolve");
    let near_misses = [
        &*main("resolve => setTimeout(resolve, 9)"),
        &on_click,
        "new Promise(() => {}).then(() => {});",
    ];
    check("stuck_await", &[FindingKind::StuckAwait], &main("() => {}"), &near_misses);
}

#[test]
fn a_rejection_on_a_branch_without_a_handler() {
    let source =
        "const p = Promise.reject(new Error('no'));\np.then(() => {});\np.catch(() => {});";
    let chained = "Promise.reject(new Error('no')).then(() => {}).catch(() => {});";
    check("unhandled", &[FindingKind::UnhandledRejection], source, &[chained]);
}

#[test]
fn a_handler_that_comes_too_late() {
    let later = |by| {
        format!("const p = Promise.reject(new Error('no'));\n{by}(() => p.catch(() => {{}}), 20);")
    };
    check(
        "dies_before_handler",
        &[FindingKind::UnhandledRejection],
        &later("setTimeout"),
        &[&later("queueMicrotask")],
    );
    let both = [FindingKind::UnhandledRejection, FindingKind::HandledLate];
    check(
        "handled_late",
        &both,
        &("// loopscope: --runtime node10\n".to_owned() + &later("setTimeout")),
        &[],
    );
}

#[test]
fn an_error_that_nothing_catches() {
    let source = "setTimeout(() => {\n  throw new Error('no');\n});\nsetTimeout(() => {}, 50);";
    check(
        "uncaught",
        &[FindingKind::Uncaught],
        source,
        &[&format!("process.on('uncaughtException', () => {{}});\n{source}")],
    );
}

#[test]
fn an_event_before_its_listener() {
    let (new, emit, on) = (
        "const e = new (require('events'))();\n",
        "e.emit('ready');\n",
        "e.on('ready', () => {});\n",
    );
    check(
        "no_listener",
        &[FindingKind::NoListener],
        &[new, emit, on].concat(),
        &[&[new, on, emit].concat(), &[new, emit, on, emit].concat()],
    );
}

#[test]
fn a_promise_that_for_each_drops() {
    let near_misses =
        ["Promise.all([1, 2].map(async n => { await n; }));", "[1, 2].forEach(async n => n);"];
    check(
        "dropped",
        &[FindingKind::DroppedPromise],
        "[1, 2].forEach(async n => {\n  await n;\n});",
        &near_misses,
    );
    assert_eq!(
        kinds(&run("async function save(n) { await n; }\n[1].forEach(save);")),
        [FindingKind::DroppedPromise]
    );
}

#[test]
fn returning_a_promise_to_for_each_drops_it_too() {
    assert_eq!(
        kinds(&run("[1].forEach(async n => Promise.resolve(n));")),
        [FindingKind::DroppedPromise]
    );
}

#[test]
fn a_callback_called_instead_of_passed() {
    let near_misses = [
        "const make = () => () => {};\nPromise.resolve().then(make());",
        "Promise.resolve().then(null, error => console.log(error));",
        "Promise.reject(1).then(value => console.log(value)).catch(error => console.log(error));",
        "Promise.resolve().catch(error => console.log(error));",
    ];
    check(
        "called_in_then",
        &[FindingKind::CalledNotPassed],
        "Promise.resolve().then(console.log('now'));",
        &near_misses,
    );
    let timer = |callback| format!("{BROWSER}function hello() {{}}\nsetTimeout({callback}, 100);");
    check(
        "called_in_timer",
        &[FindingKind::CalledNotPassed],
        &timer("hello()"),
        &[&timer("hello")],
    );
}

#[test]
fn a_timer_that_a_callback_blocks() {
    let blocked = |delay| {
        format!(
            "setTimeout(function report() {{}}, {delay});\nsetImmediate(function work() {{\n  const end = Date.now() + 30;\n  while (Date.now() < end);\n}});"
        )
    };
    check("late_timer", &[FindingKind::LateTimer], &blocked(10), &[&blocked(50)]);
}

#[test]
fn starvation_with_or_without_an_end() {
    let ticks = |rounds| {
        format!(
            "let n = 0;\nfunction again() {{\n  if (++n < {rounds}) process.nextTick(again);\n}}\nagain();\n"
        )
    };
    let timer = "setTimeout(function starved() {});";
    let by_immediates = "setTimeout(() => {});\n(function again() { setImmediate(again); })();";
    check(
        "starved_for_ever",
        &[FindingKind::Starvation],
        &(ticks("Infinity") + timer),
        &[by_immediates],
    );
    check(
        "starved_for_long",
        &[FindingKind::Starvation],
        &(ticks("2000") + timer),
        &[&ticks("2000"), &(ticks("20") + timer)],
    );
}

#[test]
fn code_that_never_returns() {
    let source = "function* count() { for (;;) yield console.log(1); }\nfor (const n of count());";
    check(
        "never_returns",
        &[FindingKind::NeverReturns],
        source,
        &["setInterval(() => console.log('tick'), 1000);"],
    );
}

#[test]
fn check_names_the_handler_that_node_did_not_live_to_see() {
    let source = "const p = Promise.reject(new Error('no'));\nsetTimeout(() => {\n  p.catch(() => {});\n}, 20);";
    let message = |source: &str| {
        invoke(source, &["check", "a.js", "--json"]).json()["findings"][0]["message"].to_string()
    };
    assert!(
        message(source).contains("line 3 would have come only at 20 ms"),
        "{}",
        message(source)
    );
    assert!(!message(&source.replace("p.catch", "console.log")).contains("would have come"));
}

#[test]
fn check_reports_a_race_and_passes_a_correct_program() {
    let body =
        "setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));";
    let racy = invoke(body, &["check", "a.js", "--json"]);
    assert_eq!((racy.exit, &racy.json()["findings"][0]["kind"]), (1, &"race".into()));

    let sure = invoke(&format!("require('fs').stat('.', () => {{ {body} }});"), &["check", "a.js"]);
    assert_eq!(sure.exit, 0);
    insta::assert_snapshot!(sure.stdout);
    insta::assert_snapshot!(invoke("await new Promise(() => {});", &["check", "a.js"]).stdout);
}

#[test]
fn code_that_only_looks_like_a_mistake_has_no_finding() {
    for source in [
        "const pool = { async forEach(f) { await f(); } };\npool.forEach(async () => { await null; });",
        "Promise.resolve().then({}.onDone, (error) => console.log(error));",
        "setImmediate(() => setTimeout(() => {}));\n\
         for (let i = 0; i < 5; i++) setImmediate(async () => { await null; for (const end = Date.now() + 10; Date.now() < end; ); });",
    ] {
        assert_eq!(kinds(&run(source)), [], "{source}");
    }
}

#[test]
fn code_has_not_run_away_where_only_its_recording_ends() {
    let trace = run("setTimeout(() => {});\nconsole.log(1);\nconsole.log(2);");
    assert_eq!(kinds(&trace.beginning(trace.output[0].step)), []);
}
