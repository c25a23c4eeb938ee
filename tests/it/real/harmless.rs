//! What tracing must leave as it is, and what it must not lose.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use loopscope::explain::Narrator;
use loopscope::lang::Lang;
use loopscope::trace::{NoteKind, Stream};

use super::{RECORDING, assert_has, open, tracing, untraced};
use crate::folder::Folder;
use crate::support::finish;

#[test]
#[ignore = "needs node"]
fn the_command_keeps_its_streams_its_exit_code_and_its_node_options() {
    let folder = Folder::with(
        "console.log(fs.readFileSync(0, 'utf8'), process.env.SECRET.length); console.error('!'); process.exitCode = 7;",
    );
    folder.write("own.js", "globalThis.fs = require('fs');");
    let temporary = folder.path("a \"b\"");
    fs::create_dir(&temporary).unwrap();
    let mut command = tracing(&folder.path(""));
    command
        .env("NODE_OPTIONS", "--require ./own.js")
        .env("SECRET", "hunter2")
        .env("TMPDIR", &temporary);
    let finished = finish(command.args(["-o", RECORDING, "--", "node", "a.js"]), "typed");
    assert_eq!((finished.stdout.as_str(), finished.exit), ("typed 7\n", 7));
    assert!(finished.stderr.starts_with("!\nloopscope: Saved"), "{finished:?}");

    let recording = folder.read(RECORDING);
    assert!(
        !recording.contains("hunter2") && !recording.contains(folder.path("").to_str().unwrap())
    );
    assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
}

#[test]
#[ignore = "needs node"]
fn the_program_does_not_notice_the_recorder() {
    let folder = Folder::with(
        "\
const timer = setTimeout(() => console.log(Object.keys(timer), Reflect.ownKeys(Promise.resolve())));
console.log(Promise.resolve(1), Object.keys(require.cache).length, Object.keys(globalThis));
console.log(process.eventNames(), clearTimeout.name, clearTimeout.length, clearTimeout === require('timers').clearTimeout);
console.log(Error.stackTraceLimit, typeof Error.prepareStackTrace, process.getActiveResourcesInfo());
class Own extends Promise { constructor(run) { console.log('constructed'); super(run); } }
Own.resolve().then(() => {});
process.removeAllListeners('exit');
JSON.stringify = Error.captureStackTrace = () => { throw new Error('replaced'); };
Promise.resolve().then(() => {});
process.on('exit', () => {});",
    );
    let (plain, (traced, _)) =
        (untraced(&folder.path(""), &["a.js"]), folder.trace(&["node", "a.js"]));
    assert_eq!((traced.stdout, traced.exit), (plain.stdout, 0));
}

#[test]
#[ignore = "needs node"]
fn probes_show_in_no_text_of_a_function_and_hide_no_syntax_error() {
    let sends_a_function = "\
#!/usr/bin/env node
const wave = async (name = '👋') => { for await (const it of [name]) console.log(await it) }, twice = (x) => (y) => x + y;
console.log(`${wave} ${twice(1)} ${class { a() {} }} ${Math.max}`);
new (require('worker_threads').Worker)(`(${wave})()`, { eval: true });";
    for source in [sends_a_function, "console.log('ran');\nfunction* answers() { return !yield; }"]
    {
        let folder = Folder::with(source);
        let plain = untraced(&folder.path(""), &["a.js"]);
        let (traced, _) = folder.trace(&["--steps", "node", "a.js"]);
        assert_eq!((traced.stdout, traced.exit), (plain.stdout, plain.exit));
    }
}

#[test]
#[ignore = "needs node"]
fn probes_leave_a_webassembly_module_as_it_is() {
    let folder = Folder::with("import('./empty.wasm').then(() => console.log('loaded'));");
    folder.write("empty.wasm", "\0asm\x01\0\0\0");
    let (traced, _) = folder.trace(&["--steps", "node", "--experimental-wasm-modules", "a.js"]);
    assert_eq!((traced.stdout.as_str(), traced.exit), ("loaded\n", 0));
}

#[test]
#[ignore = "needs node"]
fn a_socket_that_is_used_again_holds_the_loop_once_and_for_its_last_request() {
    let folder = Folder::with(
        "\
const http = require('http');
const server = http.createServer((request, response) => {
  if (request.url === '/second') setImmediate(() => process.kill(process.pid, 'SIGKILL'));
  else response.end();
});
const at = (path) => ({ host: '127.0.0.1', port: server.address().port, path });
const second = () => http.get(at('/second'));
const first = () => http.get(at('/first'), (it) => it.resume().on('end', () => setImmediate(second)));
server.listen(0, '127.0.0.1', first);",
    );
    let (finished, run) = folder.trace(&["node", "a.js"]);
    assert_eq!(finished.exit, 137, "{finished:?}");
    let ending = Narrator::new(&run.trace, Lang::En).ending();
    assert!(ending.contains("Socket on line 7") && !ending.contains("line 8"), "{ending}");
}

#[test]
#[ignore = "needs node"]
fn a_crash_loses_at_most_the_last_callback() {
    for crash in ["process.kill(process.pid, 'SIGKILL')", "process.kill(process.pid, 'SIGTERM')"] {
        let source = format!(
            "let n = 0; (function go() {{ if (++n > 5000) {crash}; setImmediate(go); }})();"
        );
        let trace = Folder::with(&source).trace(&["node", "a.js"]).1.trace;
        assert!(trace.callback_starts().len() >= 5000, "{}", trace.callback_starts().len());
    }
}

#[test]
#[ignore = "needs node"]
fn an_interrupt_ends_the_command_and_keeps_the_run() {
    let folder =
        Folder::with("setInterval(() => {}, 60000); setImmediate(() => console.log('up'));");
    let mut command = tracing(&folder.path(""));
    command.args(["-o", RECORDING, "node", "a.js"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let trace = open(&folder.path(RECORDING)).trace;
    assert_has(&Narrator::new(&trace, Lang::En).ending(), &["SIGINT", "on line 1"]);
}

#[test]
#[ignore = "needs node"]
fn a_long_run_keeps_its_latest_events_and_what_holds_it_open() {
    let folder = Folder::with(
        "\
require('net').createServer().listen(0, '127.0.0.1');
let n = 0;
(function go() {
  if (++n > 400) process.kill(process.pid, 'SIGKILL');
  process.stdout.write(`<${n}>`.padEnd(100000));
  setImmediate(go);
})();",
    );
    let trace = folder.trace(&["sh", "-c", "exec node a.js >/dev/null"]).1.trace;
    let printed = trace.printed(Stream::Stdout);
    assert!(printed.len() < 32 << 20 && printed.contains("<400>") && !printed.contains("<1>"));
    assert!(trace.notes.iter().any(|note| note.kind == NoteKind::EarlierEventsDropped));
    assert_has(&Narrator::new(&trace, Lang::En).ending(), &["net.Server on line 1"]);
}

#[test]
#[ignore = "needs node"]
fn a_process_that_outlives_the_command_can_still_start_node() {
    let folder = Folder::with(
        "const child = require('child_process').fork('./later.js', { stdio: 'ignore' });\nchild.on('message', () => process.exit());",
    );
    folder.write(
        "later.js",
        "\
const fs = require('fs');
process.send('up');
const timer = setInterval(() => {
  if (!fs.existsSync('traced.json')) return;
  clearInterval(timer);
  fs.writeFileSync('draft', String(require('child_process').spawnSync('node', ['-e', '0']).status));
  fs.renameSync('draft', 'status');
}, 20);
setTimeout(process.exit, 60000).unref();",
    );
    let mut command = tracing(&folder.path(""));
    let finished =
        finish(command.env("TMPDIR", folder.path("")).args(["-o", RECORDING, "node", "a.js"]), "");
    assert_has(&finished.stderr, &["still running"]);
    let has_status = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        folder.path("status").exists()
    };
    assert!((0..3000).any(has_status));
    assert_eq!(folder.read("status"), "0");
}
