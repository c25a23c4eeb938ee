//! Beginners who each hold one wrong belief, and the quiz that has to find it.
//!
//! What a beginner expects is worked out from the belief here, and not asked of the quiz.

use loopscope::control::Control;
use loopscope::explain::Misconception::{self, *};
use loopscope::explain::lines_to_predict;
use loopscope::lang::Lang;
use loopscope::options::Options;
use loopscope::snippet::Snippet;
use loopscope::snippet::course::{self, Exercise};
use loopscope::view::quiz::{Quiz, Stage};

/// In a program, the line that is right, and the one that the beginner expects in its place.
type Slip<'a> = (&'a str, &'a str, &'a str);

/// Answers rightly but for the slips. Each must be asked for, offered, and named.
fn take(exercises: Vec<Exercise>, belief: Misconception, slips: &[Slip]) {
    let name = belief.name(Lang::En);
    let mut quiz = Quiz::start(exercises, Options::default(), Lang::En).expect(name);
    let mut to_make = slips.to_vec();
    loop {
        match &quiz.stage {
            Stage::Asking(question) => {
                let (round, file) = (&quiz.round, &quiz.round.run().snippet.name);
                let right =
                    lines_to_predict(round.trace())[round.revealed().count()].text.to_string();
                let is_here = |slip: &Slip| file.starts_with(slip.0) && slip.1 == right;
                let slip = to_make.iter().position(is_here).map(|index| to_make.remove(index));
                let answer = slip.map_or(&*right, |slip| slip.2);
                let choice = question.choices.iter().position(|choice| choice.text == answer);
                quiz.answer(choice.unwrap_or_else(|| panic!("not offered: {answer} in {slip:?}")));
                let Stage::Answered(verdict) = &quiz.stage else { panic!("no verdict") };
                assert_eq!(verdict.is_right, slip.is_none());
                assert_eq!(verdict.explanation.concat().contains(name), slip.is_some(), "{slip:?}");
            }
            Stage::Preparing(programs) => quiz.begin(programs.clone().prepare(&Control::default())),
            Stage::Over => break,
            _ => quiz.proceed(),
        }
    }
    assert_eq!(to_make, [], "never asked");
    let summary = quiz.score.summary(Lang::En).concat();
    assert!(summary.contains(&format!("{name} (missed {})", slips.len())), "{summary}");
}

/// Leaves out the samples on which the beginner makes no slip, which keeps the tests quick.
fn take_the_course(belief: Misconception, slips: &[Slip]) {
    let mut samples = course::of_samples(Lang::En);
    samples.retain(|sample| slips.iter().any(|slip| sample.raw.name.starts_with(slip.0)));
    take(samples, belief, slips);
}

#[test]
fn the_course_catches_an_executor_that_starts_later() {
    let slips =
        [("sync-then-timer", "executor", "script end"), ("await-order", "promise1", "script end")];
    take_the_course(ExecutorStartsLater, &slips);
}

#[test]
fn the_course_catches_an_async_function_that_starts_later() {
    take_the_course(AsyncStartsLater, &[("await-order", "async1 start", "promise1")]);
}

#[test]
fn the_course_catches_an_await_that_blocks() {
    let slips = [
        ("await-order", "promise1", "async1 end"),
        ("foreach-does-not-wait", "done?", "forEach 100"),
        ("async-generator", "1", "a"),
        ("fake-timers", "2000 ms have passed", "first nap over"),
        ("sequential-or-parallel", "together", "one by one"),
        ("two-slot-scheduler", "B", "A"),
    ];
    take_the_course(AwaitBlocks, &slips);
}

#[test]
fn the_course_catches_a_timer_that_interrupts() {
    let slips = [
        ("call-stack", "hello stack", "later"),
        ("sync-then-timer", "executor", "timer"),
        ("await-order", "async1 start", "timeout"),
        ("immediate-after-io", "file read", "timeout"),
        ("heavy-built-in", "parsed 300001", "late"),
    ];
    take_the_course(TimerInterrupts, &slips);
}

#[test]
fn the_course_catches_one_queue_for_everything() {
    let slips = [
        ("sync-then-timer", "then", "timer"),
        ("promise-timer-nesting", "Promise2", "setTimeout2"),
        ("await-order", "async1 end", "timeout"),
        ("tick-before-promise", "tick 1", "promise 1"),
        ("hand-written-promise", "native", "mini"),
        ("node10-vs-today", "promise 1", "immediate 2"),
    ];
    take_the_course(OneQueue, &slips);
}

#[test]
fn the_course_catches_a_returned_promise_that_costs_nothing() {
    take_the_course(ReturnedPromiseIsFree, &[("return-a-promise", "2", "4")]);
}

#[test]
fn the_course_catches_a_var_that_is_copied() {
    take_the_course(VarIsCopied, &[("timers-in-a-loop", "var 3", "var 0")]);
}

#[test]
fn the_rules_hold_for_programs_outside_the_course() {
    let counter = "p.then(() => log(1)).then(() => log(2)).then(() => log(3)).then(() => log(4));";
    let programs = [
        (
            ExecutorStartsLater,
            "setTimeout(() => { new Promise(() => log(1)); log(2); });",
            "1",
            "2",
        ),
        (AsyncStartsLater, "({ async m() { log(1); } }).m(); log(2);", "1", "2"),
        (
            AwaitBlocks,
            "(async () => { await p; await p; log(1); })(); p.then(() => log(2));",
            "2",
            "1",
        ),
        (TimerInterrupts, "setTimeout(() => log(1)); log(2);", "2", "1"),
        (OneQueue, "setImmediate(() => log(1)); queueMicrotask(() => log(2));", "2", "1"),
        (
            ReturnedPromiseIsFree,
            &format!("p.then(() => p).then().then(() => log(0)); {counter}"),
            "3",
            "0",
        ),
        (
            ReturnedPromiseIsFree,
            &format!("(async () => p)().then(() => log(0)); {counter}"),
            "1",
            "0",
        ),
        (VarIsCopied, "for (var i = 0; i < 3; i++) setTimeout(() => log(i));", "3", "0"),
        (
            VarIsCopied,
            "var i = 0; while (i < 3) { setTimeout(function () { log(i); }); i++; }",
            "3",
            "0",
        ),
        (
            VarIsCopied,
            "for (let n of [1, 2]) { var m = n * 10; p.then(() => log(m)); }",
            "20",
            "10",
        ),
        (
            VarIsCopied,
            "const all = []; for (var k in { a: 1, b: 2 }) all.push(() => log(k)); all[0]();",
            "b",
            "a",
        ),
    ];
    for (belief, code, right, expected) in programs {
        let code = format!("const {{ log }} = console, p = Promise.resolve();\n{code}");
        let exercise = Exercise::whole(Snippet::from_text("a.js", &code).into());
        take(vec![exercise], belief, &[("a.js", right, expected)]);
    }
}
