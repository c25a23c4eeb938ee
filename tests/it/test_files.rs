//! What loopscope itself says of test files. `projects.rs` holds their output to the real runners'.

use loopscope::trace::{Queue, Runtime, Time};
use serde_json::Value;

use crate::support::{run_source, story, trace_of};

const ADVANCED_TOO_SOON: &str = "test('polls', async () => {
  jest.useFakeTimers();
  Promise.resolve().then(() => setTimeout(() => console.log('polled'), 100));
  jest.advanceTimersByTime(500);
  await null;
  jest.advanceTimersByTime(99);
  jest.advanceTimersByTime(1);
});";

#[test]
fn an_advance_that_runs_nothing_says_why() {
    let story = story(&trace_of(ADVANCED_TOO_SOON, Runtime::Node));
    for sentence in [
        "from 0 ms to 500 ms, and ran nothing: no fake timer has been set.",
        "is still in the microtask queue",
        "ran nothing: the next fake timer is due at 600 ms.",
        "from 599 ms to 600 ms, and ran 1 timer.",
    ] {
        assert!(story.contains(sentence), "{sentence}\n{story}");
    }
}

#[test]
fn fake_timers_have_a_queue_and_a_clock_of_their_own() {
    let trace = trace_of(ADVANCED_TOO_SOON, Runtime::Node);
    let timer = trace.fake_timers[0];
    let (set, ran) = (trace[timer.job].created, trace[timer.job].started().unwrap());
    assert_eq!(trace.queued(Queue::FakeTimers, set, 1).head, [timer.job]);
    assert_eq!(
        [set, ran].map(|step| trace.fake_now(step)),
        [500, 600].map(|ms| Some(Time::ms(ms)))
    );
    assert!(trace[ran].time < Time::ms(100));
}

#[test]
fn races_names_a_flaky_test_with_a_schedule_that_fails_it() {
    let source = "const fs = require('fs');
        test('steady', () => expect(1).toBe(1));
        test('flaky', async () => {
          const order = [];
          setTimeout(() => order.push('timer'), 1);
          setImmediate(() => order.push('immediate'));
          await new Promise((resolve) => setTimeout(resolve, 30));
          expect(order).toEqual(['timer', 'immediate']);
        });";
    let report = run_source(source, &["races", "-"]).stdout;
    assert!(report.contains("\"flaky\" is flaky") && !report.contains("\"steady\""), "{report}");

    let races: Value =
        serde_json::from_str(&run_source(source, &["races", "-", "--json"]).stdout).unwrap();
    let exits = races["outcomes"].as_array().unwrap().iter().map(|outcome| {
        let exit =
            run_source(source, &["run", "-", "--schedule", outcome["schedule"].as_str().unwrap()])
                .exit;
        assert_eq!(exit == 1, outcome["failed_tests"][0] == "flaky");
        exit
    });
    assert_eq!(exits.sum::<i32>(), 1);
}

#[test]
fn the_report_gives_each_failure_with_its_line() {
    let run = run_source(
        "it('adds', () => {\n  expect(1 + 1).toBe(3);\n});\nit.skip('later', () => {});",
        &["run", "-"],
    );
    let report = "✗ adds\n    L2  AssertionError: expect(2).toBe(3) does not hold\n- later\nTests: 0 passed, 1 failed, 1 skipped\n";
    assert_eq!((run.stderr.as_str(), run.exit), (report, 1));
}

#[test]
fn module_mocks_and_snapshots_are_refused_by_name() {
    for (source, name) in [
        ("jest.mock('./db'); test('a', () => {});", "jest.mock"),
        ("import { vi } from 'vitest'; vi.mock('./db');", "vi.mock"),
        ("test('a', () => expect(1).toMatchSnapshot());", "toMatchSnapshot"),
        ("require('node:test').mock.module('./db');", "mock.module"),
    ] {
        let run = run_source(source, &["run", "-"]);
        assert!(run.exit == 2 && run.stderr.contains(name), "{run:?}");
    }
}

#[test]
fn a_snippet_with_its_own_test_function_gets_no_runner() {
    let run = run_source(
        "function test(name, f) { f(); } test('a', () => console.log(typeof expect));",
        &["run", "-"],
    );
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("undefined\n", ""));
}
