//! What Node's cases cannot show: the guards, the model's options, and what goes to stderr.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use loopscope::options::Options;
use loopscope::trace::{EndReason, Runtime, Timing, Trace};
use loopscope::{model, snippet};
use tempfile::TempDir;

use crate::support::{Finished, run_in, run_source, trace_of};

/// A snippet's folder, `own`, beside one that it has no business in, `other`.
struct Folders(TempDir);

impl Folders {
    fn with(files: &[(&str, &str)]) -> Self {
        let root = TempDir::new().unwrap();
        let private = [("other/private.txt", "private"), ("other/private.json", "[\"private\"]")];
        for (name, text) in files.iter().chain(&private) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(root)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, flags: &[&str]) -> Finished {
        run_in(&self.path("own"), &[&["run", "main.js"], flags].concat())
    }
}

/// A program that prints the result or the error code of each expression.
fn attempts(expressions: &[&str]) -> String {
    let attempt = |it| format!("try {{ console.log({it}) }} catch (e) {{ console.log(e.code) }}\n");
    format!("const fs = require('fs');\n{}", expressions.iter().map(attempt).collect::<String>())
}

fn tree(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let content = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => vec![(path, bytes)],
        Err(_) => [tree(&path), vec![(path, Vec::new())]].concat(),
    };
    paths.into_iter().flat_map(content).collect()
}

fn stdout_of(trace: &Trace) -> String {
    trace.output.iter().map(|write| &trace[write.text]).collect()
}

#[test]
fn nothing_outside_the_folder_is_read_unless_allowed() {
    let reads = [
        "fs.readFileSync('../other/private.txt', 'utf8')",
        "fs.readdirSync('../other')",
        "fs.statSync('../other/private.txt').size",
        "fs.copyFileSync('../other/private.txt', 'copy')",
        "fs.appendFileSync('../other/private.txt', '')",
        "require('../other/private.json')",
        "fs.renameSync('../other', 'moved')",
    ];
    let folders = Folders::with(&[("own/main.js", &attempts(&reads))]);
    let refused = folders.run(&[]);
    assert_eq!(refused.stdout, "ERR_ACCESS_DENIED\n".repeat(reads.len()));
    assert!(refused.stderr.contains("--allow-read"), "{}", refused.stderr);

    let mistyped = folders.run(&["--allow-read", "../others"]);
    assert!(mistyped.exit == 2 && mistyped.stderr.contains("../others"), "{}", mistyped.stderr);

    let allowed = folders.run(&["--allow-read", "../other"]);
    assert!(allowed.stdout.starts_with("private\n") && !allowed.stdout.contains("ERR_"));
}

#[test]
fn only_code_and_packages_are_imported_from_outside_the_folder() {
    let program = attempts(&[
        "require('../lib/util.js')",
        "require('dep/table.json')",
        "require('../credentials.json')",
        "require('../.tool/config.js')",
        "require('../other/private.txt')",
        "require('../other/node_modules/private.json')",
    ]);
    let folders = Folders::with(&[
        ("package.json", "{}"),
        ("own/main.js", &program),
        ("lib/util.js", "module.exports = 1"),
        ("node_modules/dep/table.json", "2"),
        ("credentials.json", "3"),
        (".tool/config.js", "not code"),
        ("other/node_modules/private.json", "4"),
    ]);
    assert_eq!(folders.run(&[]).stdout, "1\n2\n".to_owned() + &"ERR_ACCESS_DENIED\n".repeat(4));

    let pasted = attempts(&[&format!("require({:?})", folders.path("lib/util.js"))]);
    assert_eq!(run_source(&pasted, &["run", "-"]).stdout, "ERR_ACCESS_DENIED\n");
}

#[test]
fn code_is_imported_only_from_the_snippets_own_project() {
    let program = attempts(&["require('../other/config.js')", "require('dep')"]);
    let files = [
        ("own/main.js", program.as_str()),
        ("other/config.js", "module.exports = 'secret'"),
        ("node_modules/dep/index.js", "module.exports = 'dep'"),
    ];
    let marked = |marks: &[&str]| {
        let marks = marks.iter().map(|&mark| (mark, "{}"));
        Folders::with(&files.into_iter().chain(marks).collect::<Vec<_>>())
    };
    for marks in [&["other/package.json"][..], &["own/package.json", ".git/HEAD"]] {
        let refused = marked(marks).run(&[]);
        assert_eq!(refused.stdout, "ERR_ACCESS_DENIED\ndep\n");
        assert!(refused.stderr.contains("--allow-read"), "{}", refused.stderr);
    }
    assert_eq!(marked(&[".git/HEAD"]).run(&[]).stdout, "secret\ndep\n");
    let allowed = marked(&["other/package.json"]).run(&["--allow-read", "../other"]);
    assert_eq!(allowed.stdout, "secret\ndep\n");
}

#[test]
fn without_a_project_code_is_imported_from_one_folder_up() {
    let program = attempts(&["require('../lib/util.js')", "require('../../other/config.js')"]);
    let folders = Folders::with(&[
        ("own/lesson/main.js", &program),
        ("own/lib/util.js", "module.exports = 'util'"),
        ("other/config.js", "module.exports = 'secret'"),
    ]);
    let run = run_in(&folders.path("own"), &["run", "lesson/main.js"]);
    assert_eq!(run.stdout, "util\nERR_ACCESS_DENIED\n");
}

#[cfg(unix)]
#[test]
fn the_home_folder_is_no_project() {
    let folders = Folders::with(&[
        ("package.json", "{}"),
        ("own/main.js", &attempts(&["require('../other/config.js')"])),
        ("other/config.js", "module.exports = 'secret'"),
    ]);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_loopscope"));
    command.arg("run").arg(folders.path("own/main.js")).env("HOME", folders.path(""));
    assert_eq!(command.output().unwrap().stdout, b"ERR_ACCESS_DENIED\n");
}

#[cfg(unix)]
#[test]
fn a_linked_package_is_imported_only_under_its_own_name() {
    let program = attempts(&["require('alias/config.js')", "require('@me/linked')"]);
    let folders = Folders::with(&[
        ("own/main.js", &program),
        ("own/node_modules/@me/.keep", ""),
        ("other/package.json", r#"{ "name": "other" }"#),
        ("other/config.js", "module.exports = 'secret'"),
        ("linked/package.json", r#"{ "name": "@me/linked", "main": "lib/main.js" }"#),
        ("linked/lib/main.js", "module.exports = require('./part.js') + require('dep/n.json')"),
        ("linked/lib/part.js", "module.exports = 1"),
        ("linked/node_modules/dep/n.json", "2"),
    ]);
    for (link, target) in [("alias", "other"), ("@me/linked", "linked")] {
        let link = folders.path("own/node_modules").join(link);
        std::os::unix::fs::symlink(folders.path(target), link).unwrap();
    }
    assert_eq!(folders.run(&[]).stdout, "ERR_ACCESS_DENIED\n3\n");
}

#[test]
fn a_link_that_the_snippet_makes_opens_no_way_out() {
    let program = attempts(&[
        "fs.symlinkSync('../other', 'away'), fs.readFileSync('away/private.txt', 'utf8')",
        "require('./away/private.json')",
        "fs.linkSync('../other/private.txt', 'hard')",
        "fs.chmodSync('../other/private.txt', 0o777)",
    ]);
    let folders = Folders::with(&[("own/main.js", &program)]);
    let before = tree(&folders.path(""));
    assert_eq!(folders.run(&[]).stdout, "ERR_ACCESS_DENIED\n".repeat(4));
    assert_eq!(tree(&folders.path("")), before);
}

#[test]
fn a_mode_that_the_snippet_sets_binds_it_as_any_owner() {
    let program = attempts(&[
        "fs.writeFileSync('a', 'text', { mode: 0o400 }), fs.readFileSync('a', 'utf8')",
        "fs.appendFileSync('a', '!')",
        "fs.chmodSync('a', 0o200), fs.readFileSync('a')",
    ]);
    let folders = Folders::with(&[("own/main.js", &program)]);
    assert_eq!(folders.run(&[]).stdout, "undefined text\nEACCES\nEACCES\n");
}

#[test]
fn a_missing_path_outside_the_folder_is_a_plain_enoent() {
    let folders = Folders::with(&[("own/main.js", &attempts(&["fs.statSync('../other/none')"]))]);
    let finished = folders.run(&[]);
    assert_eq!((finished.stdout.as_str(), finished.stderr.as_str()), ("ENOENT\n", ""));
}

#[cfg(unix)]
#[test]
fn a_symlink_counts_as_what_it_leads_to() {
    let program = attempts(&[
        "fs.readFileSync('out.js', 'utf8')",
        "fs.readFileSync('away/private.txt', 'utf8')",
        "require('./out.js')",
        "fs.writeFileSync('in', 'changed'), fs.readFileSync('real.txt', 'utf8')",
    ]);
    let folders = Folders::with(&[("own/main.js", &program), ("own/real.txt", "real")]);
    for (link, target) in
        [("out.js", "../other/private.txt"), ("away", "../other"), ("in", "real.txt")]
    {
        std::os::unix::fs::symlink(target, folders.path("own").join(link)).unwrap();
    }
    assert_eq!(folders.run(&[]).stdout, "ERR_ACCESS_DENIED\n".repeat(3) + "undefined changed\n");
}

#[test]
fn writes_are_seen_by_the_snippet_and_never_reach_the_disk() {
    let program = "const fs = require('fs');
        fs.writeFileSync('../other/private.txt', 'mine');
        fs.mkdirSync('new/deep', { recursive: true });
        fs.appendFileSync('data/a.txt', 'b');
        fs.renameSync('data', 'new/deep/data');
        fs.unlinkSync(__filename);
        fs.createWriteStream('log').end('c', () => console.log(
            fs.readdirSync('.'), fs.readFileSync('new/deep/data/a.txt', 'utf8')));";
    let folders = Folders::with(&[("own/main.js", program), ("own/data/a.txt", "a")]);
    let before = tree(folders.0.path());
    assert_eq!(folders.run(&[]).stdout, "[ 'log', 'new' ] ab\n");
    assert_eq!(tree(folders.0.path()), before);
}

#[test]
fn writes_count_against_the_memory_limit() {
    let program = "const fs = require('fs'), text = 'x'.repeat(1e6);
        for (;;) fs.appendFileSync('/tmp/grows', text);";
    let finished = run_source(program, &["run", "-", "--max-memory", "20"]);
    assert_eq!(finished.exit, 124);
    assert!(finished.stderr.contains("--max-memory"), "{}", finished.stderr);
}

#[test]
fn the_environment_and_arguments_are_only_those_given() {
    let program = "console.log(process.env, process.argv.slice(2))";
    let finished = run_source(program, &["run", "-", "--env", "A=1", "--", "x", "--y"]);
    assert_eq!(finished.stdout, "{ A: '1' } [ 'x', '--y' ]\n");
}

#[test]
fn what_is_not_modelled_is_refused_by_name_and_line() {
    for (call, name) in [
        ("require('child_process').execSync('true')", "child_process.execSync"),
        ("new (require('worker_threads').Worker)('x')", "worker_threads.Worker"),
        ("require('fs').watchFile('.')", "fs.watchFile"),
        ("require('net').connect(80, 'example.invalid')", "example.invalid"),
    ] {
        let program = format!("console.log(1);\ntry {{ {call} }} catch {{}}\nconsole.log(2);");
        let Finished { stdout, stderr, exit } = run_source(&program, &["run", "-"]);
        assert_eq!((stdout.as_str(), exit), ("1\n", 2), "{call}");
        assert!(stderr.contains(name) && stderr.contains("line 2"), "{stderr}");
    }
}

#[test]
fn a_request_to_another_machine_is_simulated_and_says_so() {
    for request in [
        "fetch('https://example.invalid/a').then((it) => it.text()).then(done)",
        "https.get('https://example.invalid/a', (it) => it.on('data', done))",
    ] {
        let program = format!(
            "const https = require('https'), start = Date.now();
             const done = (body) => console.log(String(body), Date.now() - start); {request}"
        );
        let finished = run_source(&program, &["run", "-", "--runtime", "node", "--net-ms", "70"]);
        assert_eq!(finished.stdout, "{} 70\n");
        assert!(finished.stderr.contains("https://example.invalid/a"), "{}", finished.stderr);
    }
}

#[test]
fn io_ms_is_the_time_of_a_whole_call_however_many_trips_it_takes() {
    let program = "const start = Date.now();
        require('fs').readFile(__filename, () => console.log(Date.now() - start));";
    for (runtime, trips) in [(Runtime::Node, 4), (Runtime::Node26, 1), (Runtime::Node10, 4)] {
        let arguments = ["run", "-", "--io-ms", "7", "--runtime", runtime.key()];
        assert_eq!(run_source(program, &arguments).stdout, "7\n");
        let trace = trace_of(program, runtime);
        let on_pool = trace.timings.iter().filter(|it| matches!(it, Timing::Pool { .. }));
        assert_eq!(on_pool.count(), trips);
    }
}

#[test]
fn a_server_that_nobody_calls_is_named_as_what_keeps_node_alive() {
    let trace = trace_of("require('http').createServer().listen(3000)", Runtime::Node);
    assert_eq!(trace.ending.reason, EndReason::WaitingForever);
    assert_eq!(&trace[trace.handles[0].what], "http.Server");
}

#[test]
fn an_uncaught_error_shows_its_line_a_caret_and_its_stack() {
    let program = "await null;\n  require('fs');\n";
    insta::assert_snapshot!(run_source(program, &["run", "-"]).stderr, @r"
    stdin:2
      require('fs');
      ^

    ReferenceError: require is not defined in ES module scope, you can use import instead
        at stdin:2:3

    Node.js v24.16.0
    ");
}

#[test]
fn a_module_that_cannot_link_or_throws_a_plain_value_shows_its_line() {
    let run = |main| {
        let files = [("own/main.js", main), ("own/lib.mjs", "export const one = 1;")];
        Folders::with(&files).run(&[]).stderr
    };
    let unlinked = run("import { one } from './lib.mjs';\nimport { two } from './lib.mjs';");
    assert!(unlinked.starts_with("main.js:2\nimport { two }"), "{unlinked}");
    assert!(unlinked.contains("module './lib.mjs' does not provide an export named 'two'"));

    let thrown = run("await 0;\nthrow { plain: true };");
    assert!(thrown.starts_with("main.js:2\nthrow {"), "{thrown}");
}

#[test]
fn package_json_decides_the_module_system() {
    let program =
        "process.nextTick(console.log, 'tick'); queueMicrotask(() => console.log('micro'))";
    for (manifest, expected) in
        [("{\"type\":\"module\"}", "micro\ntick\n"), ("{}", "tick\nmicro\n")]
    {
        let folders = Folders::with(&[("own/main.js", program), ("package.json", manifest)]);
        assert_eq!(folders.run(&[]).stdout, expected);
        assert_eq!(folders.run(&["--module", "cjs"]).stdout, "tick\nmicro\n");
    }
}

#[test]
fn neighbours_are_stepped_into_and_packages_over_and_a_repeat_needs_neither() {
    let folders = Folders::with(&[
        ("own/main.js", "require('later')(() => console.log(require('./lib/read')));"),
        (
            "own/lib/read.js",
            "module.exports = require('fs').readFileSync(__dirname + '/a', 'utf8')",
        ),
        ("own/lib/a", "content"),
        ("node_modules/later/index.js", "module.exports = (f) => setImmediate(f);"),
    ]);
    let snippet = snippet::load(folders.path("own/main.js").to_str().unwrap(), None).unwrap();
    let trace = model::simulate(&snippet, &Options::default()).unwrap();
    let names: Vec<_> = trace.files.iter().map(|file| file.name.as_str()).collect();
    assert_eq!((names, stdout_of(&trace).as_str()), (vec!["main.js", "lib/read.js"], "content\n"));

    drop(folders);
    let options = Options { inputs: trace.inputs().cloned().map(Arc::new), ..Options::default() };
    let repeat = model::simulate(&snippet, &options).unwrap();
    assert_eq!((stdout_of(&repeat), repeat.steps.len()), (stdout_of(&trace), trace.steps.len()));
}

#[test]
fn a_recording_of_a_plain_quiz_does_not_say_where_it_was() {
    let folders = Folders::with(&[("own/main.js", "process.nextTick(() => console.log(1))")]);
    let recorded = run_in(&folders.path("own"), &["record", "main.js", "--format", "json"]);
    let root = folders.0.path().file_name().unwrap().to_str().unwrap();
    assert!(recorded.exit == 0 && !recorded.stdout.contains(root), "{}", recorded.stdout);
}

#[test]
fn a_printed_stack_is_said_to_lack_nodes_frames() {
    let has_note = |source| run_source(source, &["run", "-"]).stderr.contains("Node also lists");
    assert!(has_note("setTimeout(() => console.log(new Error('shown')));"));
    assert!(!has_note("setTimeout(() => console.log(new Error('shown').message));"));
    assert!(!has_note("setTimeout(() => { throw new Error('uncaught'); });"));
}

#[test]
fn a_link_error_is_found_on_its_line() {
    let source = "// A slip.\nimport { reedFile } from 'node:fs';";
    let report = run_source(source, &["check", "-", "--json"]).stdout;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["findings"][0]["line"], 2, "{report}");
}
