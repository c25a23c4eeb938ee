//! The variables at a step, as a replay finds them.

use loopscope::control::Control;
use loopscope::model::{inspect, simulate};
use loopscope::options::Options;
use loopscope::snippet::Snippet;
use loopscope::trace::{Event, Scope, Step, Variable};

/// The scopes at the `nth` step that is wanted.
fn scopes(source: &str, nth: usize, is_wanted: impl Fn(&Step) -> bool) -> Vec<Scope> {
    let (snippet, options) = (Snippet::from_text("snippet.js", source), Options::default());
    let trace = simulate(&snippet, &options).unwrap();
    let step = trace.step_ids().filter(|&id| is_wanted(&trace[id])).nth(nth).unwrap();
    inspect(&snippet, &options, &trace, step, &Control::default()).scopes
}

fn at_debugger(source: &str) -> Vec<Scope> {
    scopes(source, 0, |step| step.event == Event::Debugger)
}

fn line(variables: &[Variable]) -> String {
    let show = |it: &Variable| format!("{}={}", it.name, it.value.as_deref().unwrap_or("?"));
    variables.iter().map(show).collect::<Vec<_>>().join(" ")
}

fn lines(scopes: &[Scope]) -> Vec<String> {
    scopes.iter().map(|scope| line(&scope.variables)).collect()
}

#[test]
fn each_frame_of_a_recursion_has_its_own_values() {
    let source = "let total = 0;
        (function down(n) { total += n; if (n === 1) { const n = 'inner'; debugger; } else down(n - 1); })(2);
        const late = 1;";
    let expected = [
        "n='inner' total=3 late=? down=[Function: down]",
        "n=2 total=3 late=? down=[Function: down]",
        "total=3 late=?",
    ];
    assert_eq!(lines(&at_debugger(source)), expected);
}

#[test]
fn a_callback_shows_its_arguments_and_its_closure_from_its_first_step() {
    let source = "for (let i = 0; i < 2; i++) setTimeout((word) => i + word, 1, 'w' + i);";
    let starts = |step: &Step| matches!(step.event, Event::Dequeue(_));
    assert_eq!(lines(&scopes(source, 2, starts)), ["word='w1' i=1"]);
}

#[test]
fn a_loop_does_not_count_on_past_the_step() {
    let bodies = ["{ setTimeout(() => {}, 9) }", "setTimeout(() => {}, 9)", "{ var _ = f(); }"];
    for body in bodies {
        let source = format!("for (var i = 0; i < 3; i++) {body}\nfunction f() {{}}");
        let is_last_of_round =
            |step: &Step| matches!(step.event, Event::Wait(_) | Event::Return(_));
        for round in 0..3 {
            let variables = &lines(&scopes(&source, round, is_last_of_round))[0];
            assert!(variables.starts_with(&format!("i={round}")), "{source}: {variables}");
        }
    }
}

#[test]
fn a_resumed_function_shows_the_values_of_its_own_call() {
    let source = "const f = async (name) => { try { await (name === 'a' ? 0 : Promise.reject(0)); } catch {} };
        f('a'); f('b');";
    let starts = |step: &Step| matches!(step.event, Event::Dequeue(_));
    assert!(lines(&scopes(source, 1, starts))[0].starts_with("name='a'"));
    assert!(lines(&scopes(source, 2, starts))[0].starts_with("name='b'"));
}

#[test]
fn a_method_shows_its_object_and_the_private_fields() {
    let source = "new (class { #left = 2; static #made; size = 1; take() { this.#left--; debugger; } })().take()";
    assert_eq!(lines(&at_debugger(source))[0], "this={ size: 1 } this.#left=1");
}

#[test]
fn values_are_live_after_a_hot_loop() {
    let source =
        "let sum = 0; for (let i = 0; i < 5000; i++) { sum += i; if (i === 4000) debugger; }";
    assert_eq!(lines(&at_debugger(source)), ["i=4000 sum=8002000"]);
}

#[test]
fn objects_unfold_without_running_the_program() {
    let source = "let calls = 0;
        const hit = () => { calls++; return 'x'; };
        const box = { list: [1, [2]], map: new Map([['k', 3]]), get lazy() { return hit(); } };
        const traps = [
            new Proxy({ a: 1 }, { get: hit, ownKeys: hit }),
            { get [Symbol.toStringTag]() { return hit(); } },
            { [Symbol.for('nodejs.util.inspect.custom')]: hit },
        ];
        const long = Array(1e6).fill(0);
        debugger;";
    let scope = at_debugger(source).remove(0);
    let find = |name| scope.variables.iter().find(|it| it.name == name).unwrap();
    assert_eq!(
        line(&find("box").children),
        "list=[ 1, [Array] ] map=Map(1) { 'k' => 3 } lazy=[Getter]"
    );
    assert_eq!(line(&find("box").children[1].children), "'k'=3");
    assert_eq!(line(&find("traps").children[0].children), "[[Target]]={ a: 1 }");
    assert_eq!(find("long").children.len() + find("long").more, 1_000_000);
    assert!(!format!("{scope:?}").contains("[x]"));
}
