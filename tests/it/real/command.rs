//! The command line: refusals, and `--shake`.

use super::{assert_has, open, tracing};
use crate::folder::Folder;
use crate::support::{Finished, finish};

fn trace_in(folder: &Folder, arguments: &[&str]) -> Finished {
    finish(tracing(&folder.path("")).args(arguments), "")
}

#[test]
fn a_command_that_starts_no_node_is_told_so() {
    let folder = Folder::with("");
    let cases = [
        (&[env!("CARGO_BIN_EXE_loopscope"), "--version"][..], "started no Node"),
        (&["--shake", "3", env!("CARGO_BIN_EXE_loopscope"), "--version"], "started no Node"),
        (&["no-such-program"], "cannot run no-such-program"),
    ];
    for (arguments, message) in cases {
        let finished = trace_in(&folder, arguments);
        assert_has(&finished.stderr, &[message]);
        assert_eq!(finished.exit, 2);
    }
}

#[test]
fn a_bad_destination_is_refused_before_the_command_runs() {
    let folder = Folder::with("");
    for (out, message) in
        [("a.js", "a name for source"), ("no/such.json", "cannot write"), ("-", "needs a file")]
    {
        let finished =
            trace_in(&folder, &["-o", out, env!("CARGO_BIN_EXE_loopscope"), "--version"]);
        assert_has(&finished.stderr, &[message]);
        assert_eq!((finished.stdout.as_str(), finished.exit), ("", 2));
    }
}

#[test]
fn a_snippet_has_no_processes_to_choose_from() {
    let finished = Folder::with("").run(&["check", "a.js", "--process", "2"]);
    assert_has(&finished.stderr, &["--process is for"]);
}

#[test]
#[ignore = "needs node"]
fn too_old_a_node_is_named() {
    let folder = Folder::with("console.log('ran');");
    folder.write("old.js", "Object.defineProperty(process.versions, 'node', { value: '18.0.0' });");
    let command = "NODE_OPTIONS=\"--require ./old.js $NODE_OPTIONS\" node a.js";
    let finished = trace_in(&folder, &["sh", "-c", command]);
    assert_eq!(finished.stdout, "ran\n");
    assert_has(&finished.stderr, &["Node 18.0.0", "Node 20 or later"]);
}

#[test]
#[ignore = "needs node"]
fn shaking_finds_a_race_and_where_the_runs_part() {
    let folder = Folder::with(
        "\
let isRead = false;
require('fs/promises').readFile(__filename).then(() => {
  isRead = true;
});
setTimeout(() => process.exit(isRead ? 0 : 5), 40);",
    );
    let finished = trace_in(&folder, &["--shake", "60", "node", "a.js"]);
    assert_has(
        &finished.stdout,
        &["exits with 0, and another with 5", "on line 2", "timer on line 5"],
    );
    assert_eq!(finished.exit, 1);
    let code = |name| open(&folder.path(name)).trace.ending.exit_code;
    assert_eq!((code("shake.passing.json"), code("shake.failing.json")), (0, 5));
}

#[test]
#[ignore = "needs node"]
fn shaking_gives_no_order_that_node_could_not_have() {
    let folder = Folder::with(
        "\
const fs = require('fs');
const fromPoll = (next) => {
  setTimeout(() => { console.log('timer'); next(); });
  setImmediate(() => console.log('immediate'));
};
fs.stat('.', () => fromPoll(() => fs.promises.stat('.').then(() => fromPoll(() => {}))));
console.log(`took ${performance.now()} ms`);",
    );
    let finished = trace_in(&folder, &["--shake", "6", "node", "a.js"]);
    assert_has(&finished.stdout, &["6 runs with delays did the same"]);
    assert_eq!((finished.stderr.as_str(), finished.exit), ("", 0));
}
