//! Each rule of `why`, next to a program that looks much the same and goes by another rule.

use std::collections::BTreeSet;

use crate::support::search;
use fastrand::Rng;
use loopscope::experiments::Bounds;
use loopscope::explain::{Narrator, Outcome, Rule, Why, find_line, lines, why};
use loopscope::lang::Lang;
use loopscope::model::simulate;
use loopscope::options::Options;
use loopscope::snippet::Snippet;

use crate::folder::{invoke, load};

fn ask(source: &str, lang: Lang) -> Why {
    let (snippet, options): (Snippet, Options) = load(source);
    let trace = simulate(&snippet, &options).unwrap();
    let narrator = Narrator::new(&trace, lang);
    let [b, a] = ["B", "A"].map(|text| find_line(&trace, text, lang).unwrap());
    let mut why = why(&narrator, &b, &a);
    why.consult(&narrator, &search(&snippet, &options, &Bounds::default()));
    why
}

/// Checks that A comes first by this rule, and keeps the sentences in both languages.
#[track_caller]
fn check(name: &str, source: &str, rule: Rule, certainty: &str) {
    let [english, chinese] = [Lang::En, Lang::Zh].map(|lang| ask(source, lang));
    assert_eq!(
        (&*english.first, english.rule, english.certainty.key()),
        ("A", rule, certainty),
        "{english:#?}"
    );
    let answers = [english, chinese].map(|why| why.sentences.join("\n"));
    let text = format!("{source}\n\n{}", answers.join("\n\n"));
    // A schedule's figures are the search's business.
    let words = text.split(' ').zip([""].into_iter().chain(text.split(' ')));
    let words = words.map(|(word, before)| if before == "--schedule" { "…" } else { word });
    insta::assert_snapshot!(name, words.collect::<Vec<_>>().join(" "));
}

#[test]
fn an_executor_is_on_the_same_stack_but_its_then_is_not() {
    check(
        "same_stack",
        "new Promise(() => console.log('A'));\nconsole.log('B');",
        Rule::SameStack,
        "guaranteed",
    );
    let source =
        "new Promise(resolve => resolve()).then(() => console.log('B'));\nconsole.log('A');";
    check("sync_first", source, Rule::SyncFirst, "guaranteed");
}

#[test]
fn ticks_beat_promises_except_inside_a_microtask() {
    let source = "Promise.resolve().then(() => console.log('B'));\nprocess.nextTick(() => console.log('A'));";
    check("ticks_first", source, Rule::TicksFirst, "guaranteed");
    let body = "process.nextTick(() => console.log('B'));\nPromise.resolve().then(() => console.log('A'));";
    check(
        "drain_in_module",
        &format!("// loopscope: --module esm\n{body}"),
        Rule::MicrotasksDrain,
        "guaranteed",
    );
    check(
        "drain_in_microtask",
        &format!("queueMicrotask(() => {{\n{body}\n}});"),
        Rule::MicrotasksDrain,
        "guaranteed",
    );
}

#[test]
fn microtasks_come_before_the_next_task_except_in_node_10() {
    let source =
        "setTimeout(() => console.log('B'));\nPromise.resolve().then(() => console.log('A'));";
    check("microtasks_first", source, Rule::MicrotasksFirst, "guaranteed");
    let between = |micro, task| {
        format!(
            "setImmediate(() => Promise.resolve().then(() => console.log('{micro}')));\nsetImmediate(() => console.log('{task}'));"
        )
    };
    check("microtasks_between_tasks", &between("A", "B"), Rule::MicrotasksFirst, "guaranteed");
    check(
        "batch",
        &format!("// loopscope: --runtime node10\n{}", between("B", "A")),
        Rule::Batch,
        "guaranteed",
    );
}

#[test]
fn hops_decide_unless_they_are_equal() {
    let chains = |first, returned, second| {
        format!(
            "Promise.resolve()\n  .then(() => {{ return {returned}; }})\n  .then(() => console.log('{first}'));\n\
             Promise.resolve().then(() => {{}}).then(() => console.log('{second}'));"
        )
    };
    check("hops", &chains("B", "Promise.resolve(1)", "A"), Rule::Hops, "guaranteed");
    check("equal_hops", &chains("A", "1", "B"), Rule::QueueOrder, "guaranteed");
}

#[test]
fn due_times_are_sure_only_in_the_order_set() {
    let timers = |first: (&str, u32), second: (&str, u32)| {
        [first, second]
            .map(|(text, ms)| format!("setTimeout(() => console.log('{text}'), {ms});"))
            .join("\n")
    };
    check("due_far_apart", &timers(("B", 100), ("A", 10)), Rule::DueTimes, "margin");
    check("due_together", &timers(("A", 1), ("B", 0)), Rule::DueTimes, "guaranteed");
    check("due_close", &timers(("B", 2), ("A", 1)), Rule::DueTimes, "race");
}

#[test]
fn a_short_timer_gets_past_a_long_one_in_the_browser() {
    let source = "// loopscope: --runtime browser\nsetTimeout(() => console.log('B'), 55);\n\
        setTimeout(() => setTimeout(() => console.log('A'), 30), 30);";
    check("leeway", source, Rule::Leeway, "race");
}

#[test]
fn an_immediate_is_sure_to_beat_a_timer_only_from_inside_a_callback() {
    let body = "setTimeout(() => console.log('B'));\nsetImmediate(() => console.log('A'));";
    check(
        "phase_order",
        &format!("require('fs').stat('.', () => {{\n{body}\n}});"),
        Rule::PhaseOrder,
        "guaranteed",
    );
    let at_top_level = ask(body, Lang::En);
    assert_eq!((at_top_level.rule, at_top_level.is_guaranteed()), (Rule::PhaseOrder, false));
}

#[test]
fn a_file_takes_round_trips_but_a_long_timer_takes_longer() {
    let read = |text| format!("require('fs').readFile(__filename, () => console.log('{text}'));\n");
    check(
        "pool_trips",
        &(read("B") + "setImmediate(() => console.log('A'));"),
        Rule::PoolTrip,
        "habit",
    );
    check(
        "pool_before_timer",
        &(read("A") + "setTimeout(() => console.log('B'), 100);"),
        Rule::DueTimes,
        "margin",
    );
}

#[test]
fn priorities_are_standard_but_the_order_of_task_sources_is_a_habit() {
    let source = "scheduler.postTask(() => console.log('B'), { priority: 'background' });\n\
                  scheduler.postTask(() => console.log('A'), { priority: 'user-blocking' });";
    check("priority", source, Rule::Priority, "guaranteed");
    let source = "window.onmessage = () => console.log('A');\nwindow.postMessage(1);\nsetTimeout(() => console.log('B'));";
    check("habit", source, Rule::QueueOrder, "habit");
}

#[test]
fn a_frame_races_with_a_timer_but_keeps_its_own_order() {
    let frame = |text| format!("requestAnimationFrame(() => console.log('{text}'));\n");
    check("frame", &(frame("B") + "setTimeout(() => console.log('A'));"), Rule::Frame, "race");
    check("within_frame", &(frame("A") + &frame("B")), Rule::QueueOrder, "guaranteed");
}

#[test]
fn microtasks_run_between_the_listeners_of_a_real_click_only() {
    let listeners = |micro, second| {
        format!(
            "document.body.addEventListener('click', () => queueMicrotask(() => console.log('{micro}')));\n\
             document.body.addEventListener('click', () => console.log('{second}'));\n"
        )
    };
    check(
        "real_click",
        &format!("// loopscope: --click body@100\n{}", listeners("A", "B")),
        Rule::Checkpoint,
        "guaranteed",
    );
    check(
        "scripted_click",
        &(listeners("B", "A") + "document.body.click();"),
        Rule::SyncFirst,
        "guaranteed",
    );
}

#[test]
fn the_command_takes_text_or_numbers_and_lists_candidates() {
    let source = "setTimeout(() => console.log('timer 1'));\nconsole.log('start');\nqueueMicrotask(() => console.log('job 1'));";
    let answer = invoke(source, &["why", "a.js", "@3", "job", "--json"]).json();
    assert_eq!(
        [&answer["first"], &answer["second"], &answer["rule"]],
        ["job 1", "timer 1", "microtasks-before-task"]
    );
    assert_eq!(answer["guaranteed"], true);
    insta::assert_snapshot!(invoke(source, &["why", "a.js", "timer", "start"]).stdout);

    let several = invoke(source, &["why", "a.js", "1", "start"]);
    assert_eq!(several.exit, 2);
    assert!(
        several.stderr.contains("@2    job 1\n  @3    timer 1") && !several.stderr.contains("@1")
    );
    for absent in ["nothing", "@0", "@4"] {
        let none = invoke(source, &["why", "a.js", absent, "start"]);
        assert!(none.exit == 2 && none.stderr.contains("@1    start"), "{}", none.stderr);
    }
}

/// Callbacks within callbacks, each of which prints a number of its own.
fn random_program(random: &mut Rng, schedulers: &[&str], depth: u32, printed: &mut u32) -> String {
    let mut statement = || {
        let scheduler = random.choice(schedulers).unwrap();
        let inner = if depth > 0 && random.bool() {
            random_program(random, schedulers, depth - 1, printed)
        } else {
            String::new()
        };
        *printed += 1;
        scheduler.replace('$', &format!("() => {{ console.log({printed});\n{inner}}}")) + ";\n"
    };
    statement() + &statement()
}

#[test]
fn on_random_programs_a_guarantee_holds_in_every_outcome() {
    let shared = [
        "setTimeout($)",
        "setTimeout($, 2)",
        "setTimeout($, 30)",
        "Promise.resolve().then($)",
        "(async () => Promise.resolve())().then($)",
    ];
    let node = ["setImmediate($)", "process.nextTick($)", "require('fs').stat('.', $)"];
    let browser = ["requestAnimationFrame($)", "scheduler.postTask($)", "requestIdleCallback($)"];
    let mut rules = BTreeSet::new();
    for seed in (0..60).chain([359, 403]) {
        let (runtime, own) =
            [("node", node), ("node10", node), ("browser", browser)][seed as usize % 3];
        let program =
            random_program(&mut Rng::with_seed(seed), &[&shared[..], &own].concat(), 2, &mut 0);
        let (snippet, options) = load(&format!("// loopscope: --runtime {runtime}\n{program}"));
        let trace = simulate(&snippet, &options).unwrap();
        let bounds = Bounds { max_runs: 30, ..Bounds::default() };
        let races = search(&snippet, &options, &bounds);
        let (narrator, lines) = (Narrator::new(&trace, Lang::En), lines(&trace));
        for (index, first) in lines.iter().enumerate() {
            for second in &lines[index + 1..] {
                let why = why(&narrator, second, first);
                let keeps_order = |outcome: &Outcome| {
                    let mut pair =
                        outcome.stdout.lines().filter(|&it| it == first.text || it == second.text);
                    pair.next() == Some(&why.first)
                };
                let holds = !why.is_guaranteed() || races.outcomes.iter().all(keeps_order);
                assert!(holds, "{runtime}\n{program}\n{:#?}", why.sentences);
                rules.insert(why.rule);
            }
        }
    }
    assert!(rules.len() >= 11, "{rules:?}");
}

#[test]
fn a_race_that_changes_the_text_of_a_line_is_still_a_race() {
    let source = "let port;\nsetTimeout(() => console.log('A', port), 0);\n\
        require('fs').stat('.', () => { port = 3000; console.log('B'); });";
    let why = ask(source, Lang::En);
    assert!(!why.is_guaranteed() && why.sentences.concat().contains("it is a race"), "{why:#?}");
}

#[test]
fn one_job_guarantees_no_order_that_chance_has_chosen_for_it() {
    let gathered = "const seen = [];\nsetTimeout(() => seen.push('A'));\nsetImmediate(() => seen.push('B'));\n\
        setTimeout(() => seen.forEach((it) => console.log(it)), 50);";
    let tossed = "for (const it of Math.random() < 0.5 ? 'AB' : 'BA') console.log(it);";
    for source in [gathered, tossed] {
        let answer = crate::support::run_source(source, &["why", "-", "A", "B", "--json"]).json();
        assert_eq!(answer["certainty"], "race", "{source}");
    }
}

#[test]
fn long_lines_are_quoted_where_they_differ() {
    let source =
        "for (const end of 'AB') console.log('one long line that tells little until', end);";
    let reason = ask(source, Lang::En).reason;
    assert!(reason.contains("\"one long…A\""), "{reason}");
}

#[test]
fn nothing_is_guaranteed_against_the_network_or_the_user() {
    let request = "fetch('https://example.com').then(() => console.log('B'));";
    let timer = format!("setTimeout(() => console.log('A'), 10);\n{request}");
    check("network", &timer, Rule::DueTimes, "race");
    let click = "// loopscope: --click body@10\ndocument.body.onclick = () => console.log('A');";
    check("user", &format!("{click}\n{request}"), Rule::DueTimes, "race");
}

#[test]
fn the_reason_names_what_really_decides() {
    let reason = |source: &str| ask(source, Lang::En).reason;
    let nested = "const e = new (require('events'))();\ne.on('x', (it) => it === 'B' && e.emit('x', 'A'));\n\
        e.on('x', (it) => console.log(it));\ne.emit('x', 'B');";
    assert!(reason(nested).contains("line 2 makes another call"), "{}", reason(nested));
    let clamped = "setTimeout(() => console.log('B'));\nsetImmediate(() => console.log('A'));";
    assert!(reason(clamped).contains("asked 0 ms, waits 1"), "{}", reason(clamped));

    let ports = "const [a, b] = [new MessageChannel(), new MessageChannel()];\n\
        for (const { port1 } of [a, b]) port1.onmessage = (e) => { console.log(e.data); port1.close(); };\n\
        b.port2.postMessage('B'); a.port2.postMessage('A');";
    assert_eq!(ask(ports, Lang::En).rule, Rule::HandleOrder);
    let rejected = "process.on('unhandledRejection', () => console.log('A'));\n\
        setTimeout(() => console.log('B'));\nPromise.reject();";
    assert_eq!(ask(rejected, Lang::En).rule, Rule::Rejections);
    let thrown = "process.on('uncaughtException', () => {});\n\
        setImmediate(() => { process.nextTick(() => console.log('B')); throw 0; });\n\
        setImmediate(() => console.log('A'));";
    assert_eq!(ask(thrown, Lang::En).rule, Rule::SkippedDrain);
}

#[test]
fn a_promise_that_two_callbacks_can_settle_guarantees_nothing_of_either() {
    let certainty = |before: &str, after: &str| {
        let settler = "setTimeout(() => { console.log('A'); done(); }, 20);";
        let source = format!(
            "new Promise((done) => {{ {before} {settler} {after} }}).then(() => console.log('B'));"
        );
        ask(&source, Lang::En).certainty.key()
    };
    assert_eq!(certainty("", ""), "guaranteed");
    assert_eq!(certainty("", "setTimeout(done, 100);"), "guaranteed");
    assert_eq!(certainty("setTimeout(done, 100);", ""), "margin");
    assert_eq!(certainty("", "fetch('https://example.com').then(done);"), "margin");
}

#[test]
fn an_order_is_not_guaranteed_on_grounds_that_nobody_gave() {
    let verdict = |source: &str| ask(source, Lang::En).sentences.pop().unwrap();
    let timer = "setTimeout(() => console.log('B'), 50);";
    for (source, grounds) in [
        (
            "setTimeout(() => console.log('A'), Math.min(5, Date.now()));",
            "may differ from run to run",
        ),
        ("import('node:fs').then(() => console.log('A'));", "holds unless something stalls"),
        ("// loopscope: --stand-ins\nload().then(() => console.log('A'));", "--stand-ins invented"),
        (
            "// loopscope: --signal INT@10\nprocess.on('SIGINT', () => console.log('A'));",
            "from outside",
        ),
    ] {
        let verdict = verdict(&format!("{source}\n{timer}"));
        assert!(verdict.contains(grounds), "{source}\n{verdict}");
    }
    let raced = "setTimeout(() => console.log('A'), 10);\n\
        Promise.race([fetch('https://example.com'), new Promise((r) => setTimeout(r, 40))]).then(() => console.log('B'));";
    assert!(verdict(raced).contains("no rule was found"), "{}", verdict(raced));
}

#[test]
fn the_microtasks_of_two_listeners_do_not_alternate() {
    let listener = |text| {
        format!(
            "document.body.addEventListener('click', () => Promise.resolve().then().then(() => console.log('{text}')));\n"
        )
    };
    let source = format!("// loopscope: --click body@100\n{}{}", listener("A"), listener("B"));
    assert_eq!(ask(&source, Lang::En).rule, Rule::Checkpoint);
}

#[test]
fn a_guarantee_must_survive_a_long_stall_where_callbacks_share_a_value() {
    let verdict = |source: &str| invoke(source, &["why", "a.js", "A", "B"]).stdout;
    let once = "let isDone; const done = () => { if (!isDone) console.log('B'); isDone = true; };";
    let first = "() => { console.log('A'); done(); }";
    for source in [
        format!("{once} setTimeout(done, 100); setTimeout({first}, 20);"),
        format!("{once} setTimeout(done, 200); require('fs').stat('.', {first});"),
        format!(
            "const {{ promise, resolve: done }} = Promise.withResolvers();
            promise.then(() => console.log('B')); setTimeout(done, 100); setTimeout({first}, 20);"
        ),
        "const deadline = Date.now() + 100;
        setTimeout(() => {
          const left = deadline - Date.now();
          setTimeout(() => console.log('A'), 20);
          setTimeout(() => console.log('B'), left);
        }, 10);"
            .to_owned(),
    ] {
        assert!(verdict(&source).contains("not guaranteed"), "{source}");
    }
    let safe = format!("{once} setTimeout({first}, 20); setTimeout(done, 100);");
    assert!(verdict(&safe).contains("is guaranteed"));
}
