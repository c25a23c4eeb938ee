//! The trace holds every job that V8 would run, from the step at which it is queued.

use loopscope::explain::Narrator;
use loopscope::lang::Lang;
use loopscope::trace::JobKind::{self, *};
use loopscope::trace::{Event, Queue, Runtime, StepId, Trace};

use crate::support::trace_of;

fn microtasks_of(source: &str) -> Vec<JobKind> {
    let trace = trace_of(source, Runtime::Node);
    let kind = |step: &loopscope::trace::Step| match step.event {
        Event::Dequeue(job) if trace[job].queue == Queue::Microtask => Some(trace[job].kind),
        _ => None,
    };
    trace.steps.iter().filter_map(kind).collect()
}

fn printing(trace: &Trace, text: &str) -> StepId {
    trace.output.iter().find(|write| trace[write.text].trim_end() == text).unwrap().step
}

#[test]
fn the_jobs_that_nobody_wrote_are_told_apart() {
    for (source, expected) in [
        (
            "Promise.resolve().then(() => Promise.resolve()).then(() => {})",
            &[Then, Adopt, Forward, Then][..],
        ),
        ("(async () => Promise.resolve())().then(() => {})", &[Adopt, Forward, Then]),
        ("(async () => { await { then: (resolve) => resolve() } })()", &[Adopt, Await]),
        ("Promise.reject(1).then(() => {}).catch(() => {})", &[PassThrough, Catch]),
        (
            "Promise.resolve().finally(() => {}).then(() => {})",
            &[Finally, Restore, Adopt, Forward, Then],
        ),
        ("Promise.all([1, 2]).then(console.log)", &[Combinator, Combinator, Then]),
        ("(async () => { try { await Promise.reject(1) } catch {} })()", &[Await]),
        ("(async () => { for await (const x of [1]); })()", &[Iteration, Await, Iteration, Await]),
    ] {
        assert_eq!(microtasks_of(source), expected, "{source}");
    }
}

#[test]
fn closing_a_delegation_shows_no_job_of_ours() {
    let source = "
        async function* inner() { yield 1; }
        async function* outer() { yield* inner(); }
        const it = outer();
        it.next().then(() => it.return());";
    // As many as V8's promise hooks count.
    assert_eq!(microtasks_of(source).len(), 8);
}

#[test]
fn an_adopted_promise_is_called_returned_only_if_it_was() {
    let label = |source: &str| {
        let trace = trace_of(source, Runtime::Node);
        let adopt = trace.job_ids().find(|&job| trace[job].kind == Adopt).unwrap();
        Narrator::new(&trace, Lang::En).job_label(adopt)
    };
    assert_eq!(
        label("(async () => Promise.resolve())()"),
        "link to the promise returned on line 1"
    );
    assert_eq!(
        label("Promise.resolve().then(() => Promise.resolve())"),
        "link to the promise returned on line 1"
    );
    assert_eq!(
        label("new Promise((settle) => settle(Promise.resolve()))"),
        "link to the promise given on line 1"
    );
}

#[test]
fn a_handler_waits_until_its_promise_settles_and_a_timer_until_it_is_due() {
    let source = "
        const { promise, resolve } = Promise.withResolvers();
        promise.then(() => {});
        setTimeout(() => {}, 8);
        console.log('waiting');
        resolve();
        for (const end = Date.now() + 10; Date.now() < end; );
        console.log('queued');";
    let trace = trace_of(source, Runtime::Node);
    let counts = |step| {
        let waiting =
            [trace.waiting_on_promises(step, 0).total, trace.waiting_on_clock(step, 0).total];
        (waiting, [Queue::Microtask, Queue::Timers].map(|queue| trace.queued(queue, step, 0).total))
    };
    assert_eq!(counts(printing(&trace, "waiting")), ([1, 1], [0, 0]));
    assert_eq!(counts(printing(&trace, "queued")), ([0, 0], [1, 1]));
}

#[test]
fn jobs_that_never_ran_still_show_in_the_queue() {
    let source = "
        Promise.resolve().then(() => console.log('never'));
        (async () => { await null; console.log('never') })();
        process.exit();";
    let trace = trace_of(source, Runtime::Node);
    let left = trace.queued(Queue::Microtask, trace.last_step(), 10).head;
    assert_eq!(left.iter().map(|&job| trace[job].kind).collect::<Vec<_>>(), [Then, Await]);
    assert!(trace.output.is_empty());
}

#[test]
fn a_hot_loop_folds_but_not_over_a_debugger_statement() {
    let source =
        "let sum = 0;\nfor (let i = 0; i < 1e5; i++) {\n  sum += i;\n  if (i === 5e4) debugger;\n}";
    let trace = trace_of(source, Runtime::Node);
    assert!(trace.steps.len() < 100);
    assert_eq!(trace.steps.iter().filter(|step| step.event == Event::Debugger).count(), 1);
}
