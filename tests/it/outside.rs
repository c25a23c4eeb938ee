//! Outside events, beyond their order, which `tests/cases/outside` holds to the real runtimes'.

use std::fs;

use crate::support::{run_in, run_source};

const SERVER: &str = "require('http').createServer((request, response) => {
  if (request.url === '/stuck') return;
  response.statusCode = 201;
  request.pipe(response);
}).listen(3000);";

#[test]
fn a_request_shows_its_answer() {
    let run = run_source(SERVER, &["run", "-", "--request", "POST /pay@100:five"]);
    assert!(
        run.exit == 0 && run.stderr.contains("POST /pay is answered with 201: five"),
        "{run:?}"
    );
}

#[test]
fn a_server_with_no_caller_suggests_one() {
    assert!(run_source(SERVER, &["run", "-"]).stderr.contains("--request"));
}

#[test]
fn an_event_that_comes_to_nothing_is_named() {
    for (source, flag, value, words) in [
        (SERVER, "--request", "/stuck@100", "had no whole answer"),
        (SERVER, "--request", ":3001/@100", "no server was listening"),
        ("0", "--signal", "SIGTERM@100", "never arrived"),
        ("0", "--respond", "/users 404", "was not used"),
        ("0", "--type", "#q@100:a", "Node has no page"),
    ] {
        let run = run_source(source, &["run", "-", flag, value]);
        assert!(run.stderr.contains(flag) && run.stderr.contains(words), "{run:?}");
    }
}

#[test]
fn an_event_changes_nothing_that_comes_before_it() {
    // Loading a module takes time, but nothing in this program can tell.
    let source = "require('http'); setTimeout(() => console.log('ready'), 100);";
    assert_eq!(run_source(source, &["run", "-", "--signal", "SIGTERM@101"]).stdout, "ready\n");
}

#[test]
fn a_signal_from_outside_has_no_line() {
    let story = run_source("setTimeout(() => {}, 9);", &["record", "-", "--signal", "SIGINT@5"]);
    assert!(story.stdout.contains("The SIGINT is not handled"), "{story:?}");
}

#[test]
fn a_comment_cannot_name_a_file() {
    for flag in ["--stdin Cargo.toml", "--respond '/a @Cargo.toml'"] {
        let run = run_source(&format!("// loopscope: {flag}\nconsole.log('ran');"), &["run", "-"]);
        assert!(run.exit == 2 && run.stderr.contains("only the command line"), "{run:?}");
    }
}

#[test]
fn a_recording_keeps_its_events_and_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    fs::write(path.join("body.txt"), "from the file").unwrap();
    let source = "fetch('http://api.test/a').then((it) => it.text()).then(console.log);";
    fs::write(path.join("a.js"), source).unwrap();
    let recorded = run_in(path, &["record", "a.js", "--respond", "/a @body.txt", "-o", "a.json"]);
    assert_eq!(recorded.exit, 0, "{recorded:?}");
    fs::remove_file(path.join("body.txt")).unwrap();
    // A search has to run the program again.
    let races = run_in(path, &["races", "a.json"]);
    assert!(races.stdout.contains("| from the file"), "{races:?}");
}
