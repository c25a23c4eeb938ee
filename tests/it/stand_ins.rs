//! Missing context fails with a hint, and `--stand-ins` supplies it and says so.

use crate::support::run_source;

/// Checks that `source` fails for want of `missing`, and prints `stdout` once that is invented.
#[track_caller]
fn assert_supplies(source: &str, missing: &str, stdout: &str) {
    let bare = run_source(source, &["run", "-"]);
    assert!(bare.stderr.contains(&format!("{missing} is missing. --stand-ins")), "{bare:?}");
    assert_ne!(bare.stdout, stdout);
    let supplied = run_source(source, &["run", "-", "--stand-ins"]);
    assert_eq!((&*supplied.stdout, supplied.exit), (stdout, 0), "{supplied:?}");
    assert!(supplied.stderr.contains(&format!("--stand-ins invented {missing}")), "{supplied:?}");
}

#[test]
fn an_undefined_helper() {
    assert_supplies("try { work(); } catch (e) { console.log(e.message); }", "work", "");
    assert_supplies("app.use(cors()); app.listen(80, () => console.log(1))", "app", "1\n");
    assert_supplies(
        "sleep(9).then(() => console.log(2)); setTimeout(console.log, 5, 1)",
        "sleep",
        "1\n2\n",
    );
    assert_supplies("(async () => console.log(await load()))()", "load", "[stand-in load()]\n");
    assert_supplies(
        "find(1, (err, user) => console.log(err, `${user.id}`))",
        "find",
        "null [stand-in find().id]\n",
    );
    assert_supplies("class A extends Base { n = 1 }\nconsole.log(new A().n)", "Base", "1\n");
}

#[test]
fn a_forgotten_require() {
    assert_supplies("readFile(__filename).then(() => console.log(1))", "readFile", "1\n");
    assert_supplies("console.log(http === require('http'))", "http", "true\n");
    assert_supplies("fs.readFile(__filename, (error) => console.log(error))", "fs", "null\n");
    assert_supplies("new EventEmitter().on('a', console.log).emit('a', 1)", "EventEmitter", "1\n");
}

#[test]
fn a_missing_file() {
    let source =
        "require('fs').readFile('/path/to/file', 'utf8', (error, text) => console.log(text))";
    assert_supplies(source, "/path/to/file", "stand-in for /path/to/file\n\n");
}

#[test]
fn an_absent_element() {
    let source = "const b = document.querySelector('ul.menu > li#a');\nb.onclick = () => console.log(b.parentNode.className);\nb.click();";
    assert_supplies(source, "ul.menu > li#a", "menu\n");
    assert_supplies("console.log(document.getElementById('app').id)", "#app", "app\n");
}

#[test]
fn a_package_answers_after_the_network_time() {
    assert_supplies(
        "import * as _ from 'lodash'; console.log(_.map)",
        "lodash",
        "[stand-in lodash.map]\n",
    );
    let calls = "setTimeout(console.log, 40, 1); setTimeout(console.log, 60, 3); get('/').then(() => console.log(2));";
    assert_supplies(&format!("const {{ get }} = require('axios');\n{calls}"), "axios", "1\n2\n3\n");
    assert_supplies(
        &format!("import axios, {{ get }} from 'axios';\n{calls}"),
        "axios",
        "1\n2\n3\n",
    );
}

#[test]
fn what_a_program_tests_for_or_declares_is_not_invented() {
    let source = "console.log(typeof define, document.querySelector('p') ? 'x' : 'y', later); var later = 1;";
    let bare = run_source(source, &["run", "-"]);
    assert_eq!((&*bare.stdout, &*bare.stderr), ("undefined y undefined\n", ""));
    assert_eq!(run_source(source, &["run", "-", "--stand-ins"]).stdout, "undefined x undefined\n");
}

#[test]
fn a_mixture_of_runtimes_names_both_lines() {
    let run = run_source("process.nextTick(() => {});\n\nalert(1);", &["run", "-", "--stand-ins"]);
    assert!(
        run.stderr.contains("Line 1 uses process.nextTick")
            && run.stderr.contains("line 3 uses alert"),
        "{run:?}"
    );
    assert_eq!(run.exit, 1);
}

#[test]
fn a_page_that_calls_on_node_is_a_mixture_unless_it_supplies_the_name() {
    let page = "<script>\nprocess.nextTick(() => alert(1));\n</script>";
    let said = |page: &str| run_source(page, &["run", "-"]).stderr;
    assert!(said(page).contains("Line 2 uses process.nextTick, which only Node has"));
    assert_eq!(said(&format!("<script>window.process = {{ nextTick() {{}} }}</script>{page}")), "");
}

#[test]
fn no_assertion_or_test_function_is_invented() {
    let tests = [
        "assertSaved(false)",
        "t.deepEqual(1, 2)",
        "require('chai').expect(1).to.be.true",
        "QUnit.test('saves', (t) => t.ok(false))",
        "specify('saves', () => verify(false))",
    ];
    for test in tests {
        let finished = run_source(test, &["run", "-", "--stand-ins"]);
        assert_eq!(finished.exit, 2, "{test}: {finished:?}");
        assert!(finished.stderr.contains("a test that rests on an invented"), "{finished:?}");
    }
}

#[test]
fn a_test_that_needs_an_invention_runs_and_fails() {
    let test = "require('node:test')('saves', () => { verifySaved(false); console.log('ran'); });";
    let finished = run_source(test, &["run", "-", "--stand-ins"]);
    assert!(finished.stdout.contains("ran") && finished.exit == 1, "{finished:?}");
    assert!((finished.stdout + &finished.stderr).contains("cannot count as passed"));
}

#[test]
fn the_runtimes_own_globals_are_never_invented() {
    let source =
        "setTimeout(() => setImmediate(() => global.Buffer && process.nextTick(() => {})))";
    for runtime in ["node", "node10"] {
        let finished = run_source(source, &["run", "-", "--stand-ins", "--runtime", runtime]);
        assert_eq!((&*finished.stderr, finished.exit), ("", 0));
    }
}
