//! What a real run shows.

use loopscope::explain::Narrator;
use loopscope::lang::Lang;
use loopscope::trace::{Event, JobKind, NoteKind, Phase, PlaceId, Stream, Trace};

use super::{RECORDING, assert_has};
use crate::folder::Folder;
use crate::support::{story, trace_of};

const PROMISES: &str = "\
async function main() {
  await null;
  await { then: (resolve) => resolve() };
  return Promise.resolve();
}
main().then(() => console.log('done')).catch(() => console.log('skipped'));
Promise.reject(1).then(() => {}).catch(() => Promise.resolve()).then(() => {});
Promise.all([1, 2]).then(() => {});
queueMicrotask(() => {});
setTimeout(() => setImmediate(() => {}), 1);
clearTimeout(setTimeout(() => {}, 9000));
";

#[test]
#[ignore = "needs node"]
fn the_jobs_are_those_of_the_model() {
    let jobs = |trace: &Trace| {
        let started = trace.callback_starts().iter().filter_map(|&step| trace[step].job);
        let own = started.filter(|&job| !trace.is_foreign(job)).map(|job| trace[job]);
        // The line of a `return` is not seen.
        let line = |at: PlaceId| trace[at].span.line;
        let is_placed = |kind| !matches!(kind, JobKind::Adopt | JobKind::Forward);
        own.map(|job| (job.kind, job.at.filter(|_| is_placed(job.kind)).map(line)))
            .collect::<Vec<_>>()
    };
    let simulated = jobs(&trace_of(PROMISES, Default::default()));
    for command in [&["node", "a.js"][..], &["--steps", "node", "a.js"]] {
        let (_, run) = Folder::with(PROMISES).trace(command);
        assert_eq!(jobs(&run.trace), simulated);
        assert_has(
            &story(&run.trace),
            &["its place is inferred", "is cancelled before it could run"],
        );
    }
}

#[test]
#[ignore = "needs node"]
fn each_callback_has_its_phase_and_poll_its_sleep() {
    let source = "\
const { port1, port2 } = new MessageChannel();
port1.on('close', () => console.log('close'));
setTimeout(() => {
  console.log('timers');
  require('fs').stat('.', () => {
    console.log('poll');
    setImmediate(() => { console.log('check'); port1.close(); });
  });
}, 400);
process.on('exit', () => console.log('exit'));
console.log('script');";
    let trace = Folder::with(source).trace(&["node", "a.js"]).1.trace;
    assert_eq!(trace.output.len(), 6);
    for write in &trace.output {
        assert_eq!(trace[write.step].phase.key(), trace[write.text].trim());
    }
    assert_has(&story(&trace), &["poll blocks for", "until the timer on line 3"]);
    assert_eq!(trace[trace.last_step()].phase, Phase::Exit);
}

#[test]
#[ignore = "needs node"]
fn check_names_what_blocked_what_is_stuck_and_what_keeps_it_alive() {
    let folder = Folder::with(
        "\
require('net').createServer().listen(0, '127.0.0.1');
setInterval(() => {}, 60000);
(async () => {
  await new Promise(() => {});
})();
setTimeout(function crunch() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
  setImmediate(() => process.kill(process.pid, 'SIGKILL'));
}, 1);",
    );
    assert_eq!(folder.trace(&["node", "a.js"]).0.exit, 137);
    let report =
        folder.run(&["check", RECORDING]).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    let alive = ["net.Server on line 1", "interval on line 2"];
    assert_has(&report, &["blocked-loop", "crunch()", "stuck-await", "SIGKILL"]);
    assert_has(&report, &alive);
}

#[test]
#[ignore = "needs node"]
fn why_promises_no_order_for_having_seen_it() {
    let folder = Folder::with(
        "\
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));
require('fs').stat('.', () => console.log('stat'));
process.nextTick(() => console.log('tick'));",
    );
    folder.trace(&["node", "a.js"]);
    let is_guaranteed =
        |a, b| folder.run(&["why", RECORDING, a, b, "--json"]).json()["guaranteed"] == true;
    assert!(is_guaranteed("tick", "timer"));
    assert!(!is_guaranteed("timer", "immediate") && !is_guaranteed("stat", "immediate"));
}

#[test]
#[ignore = "needs node"]
fn workers_and_children_are_loops_of_their_own() {
    let folder = Folder::with(
        "\
const worker = new (require('worker_threads').Worker)('./worker.js');
worker.on('message', () => worker.terminate().then(() => require('child_process').fork('./child.js')));",
    );
    let worker = "setInterval(() => require('worker_threads').parentPort.postMessage(1), 300);";
    folder.write("worker.js", worker);
    folder.write("child.js", "console.log('from the child');");
    let (_, run) = folder.trace(&["node", "a.js"]);
    let names: Vec<_> = run.loops.iter().map(|trace| trace.files[0].name.as_str()).collect();
    assert_eq!((&names[..3], run.loop_index()), (&["a.js", "worker.js", "child.js"][..], Some(0)));
    assert_has(&Narrator::new(&run.loops[1], Lang::En).ending(), &["ended from outside"]);
    assert_has(&folder.run(&["record", RECORDING, "--process", "3"]).stdout, &["from the child"]);
    assert_has(
        &folder.run(&["check", RECORDING, "--process", "99"]).stderr,
        &["2  worker.js (worker 1"],
    );
}

#[test]
#[ignore = "needs node"]
fn a_module_that_awaits_is_the_script_when_it_runs_and_not_when_it_is_linked() {
    let folder = Folder::with("");
    folder.write("b.mjs", "console.log('first');\nawait null;");
    let trace = folder.trace(&["node", "b.mjs"]).1.trace;
    assert_eq!(trace[trace[trace.output[0].step].job.unwrap()].kind, JobKind::Script);
}

#[test]
#[ignore = "needs node"]
fn a_package_that_calls_an_async_function_is_seen_to_run_it() {
    let folder = Folder::with(
        "\
require('pool')(async function crunch() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 80);
  await null;
});",
    );
    std::fs::create_dir(folder.path("node_modules")).unwrap();
    folder.write(
        "node_modules/pool.js",
        "module.exports = (f) => Promise.resolve().then(() => f());",
    );
    let trace = folder.trace(&["node", "a.js"]).1.trace;
    let awaits = trace.steps.iter().find(|step| matches!(step.event, Event::Suspend(_))).unwrap();
    assert!(!trace.is_foreign(awaits.job.unwrap()));
    assert_has(&folder.run(&["check", RECORDING]).stdout, &["blocked-loop", "a.js:3"]);
}

#[test]
#[ignore = "needs node"]
fn a_task_of_the_engine_is_in_poll_and_a_microtask_without_a_hook_is_not() {
    let source = "\
Array.fromAsync?.([1]).then(() => console.log('script'));
const empty = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const alive = setInterval(() => {}, 60000);
setImmediate(() => WebAssembly.compile(empty).then(() => {
  console.log('poll');
  clearInterval(alive);
}));";
    let trace = Folder::with(source).trace(&["node", "a.js"]).1.trace;
    assert!(trace.printed(Stream::Stdout).ends_with("poll\n"));
    for write in &trace.output {
        assert_eq!(trace[write.step].phase.key(), trace[write.text].trim());
    }
}

#[test]
#[ignore = "needs node"]
fn a_write_from_no_known_callback_says_so() {
    let source = "\
require('vm').runInNewContext('Promise.resolve().then()', {}, { microtaskMode: 'afterEvaluate' });
console.log('the rest');";
    let trace = Folder::with(source).trace(&["node", "a.js"]).1.trace;
    assert_has(&story(&trace), &["whose start Node did not report", "Line 2 prints"]);
}

#[test]
#[ignore = "needs node"]
fn a_loader_that_compiles_is_seen_through_its_source_map() {
    // It adds two lines, as a compiler might, and maps the third to the source's second.
    let loader = r#"
const map = { version: 3, sources: ['b.ts'], names: [], mappings: ';;AACA' };
const link = '//# sourceMappingURL=data:application/json;base64,' + btoa(JSON.stringify(map));
require.extensions['.ts'] = (module, path) => module._compile('\n\nconsole.log(1);\n' + link, path);
require.extensions['.coffee'] = (module, path) => module._compile('\n\nconsole.log(2);', path);
require('./b.ts');
require('./c.coffee');"#;
    let folder = Folder::with(loader);
    folder.write("b.ts", "type One = 1;\nconsole.log(1 as One);\n");
    folder.write("c.coffee", "console.log 2");
    let trace = folder.trace(&["node", "a.js"]).1.trace;
    assert_has(&story(&trace), &["Line 2 of b.ts prints \"1\""]);
    let unmapped = NoteKind::Unmapped { file: "c.coffee".into() };
    assert!(trace.notes.iter().any(|note| note.kind == unmapped));
}

#[test]
#[ignore = "needs node"]
fn probes_give_statements_and_the_call_stack() {
    let source = "\
function* count() { yield 1; }
function inner() { throw new Error('caught'); }
function outer() {
  try { inner(); } catch { console.log([...count()]); }
}
outer();
let sum = 0;
for (let i = 0; i < 1000; i++) sum += i;";
    let trace = Folder::with(source).trace(&["--steps", "node", "a.js"]).1.trace;
    let narrator = Narrator::new(&trace, Lang::En);
    let stack =
        |step| trace.stack(step).map(|it| narrator.function_name(it.function)).collect::<Vec<_>>();
    let calls = trace.step_ids().filter(|&step| trace[step].event == Event::Call);
    let calls: Vec<_> = calls.map(|step| stack(step).join(" ")).collect();
    assert!(calls.ends_with(&[
        "outer a.js".into(),
        "inner outer a.js".into(),
        "count outer a.js".into()
    ]));
    assert_eq!(stack(trace.output[0].step), ["outer", "a.js"]);
    assert_has(&story(&trace), &["let sum = 0;", "975 more statements"]);
}
