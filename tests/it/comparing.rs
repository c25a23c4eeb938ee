//! `compare` and `verify`.

use crate::folder::{Folder, invoke};

const OLD_AWAIT: &str = "\
async function inner() {}
async function outer() {
  await inner();
  console.log('after await');
}
outer();
Promise.resolve().then(() => console.log('then'));
console.log('end');
";

const RACE: &str =
    "setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));";

fn mark(source: &str, answer: &str) -> (i32, String) {
    let folder = Folder::with(source);
    folder.write("answer.txt", answer);
    let marked = folder.run(&["compare", "a.js", "--expect", "answer.txt", "--json"]);
    (marked.exit, marked.json()["expected"]["explanation"].as_str().unwrap().to_owned())
}

#[test]
fn equal_columns_merge_and_the_first_difference_is_explained() {
    insta::assert_snapshot!(invoke(OLD_AWAIT, &["compare", "a.js"]).stdout);
    let ticks =
        "process.nextTick(() => console.log('滴答'));\nqueueMicrotask(() => console.log('micro'));";
    insta::assert_snapshot!(invoke(ticks, &["compare", "a.js", "--lang", "zh"]).stdout);
}

#[test]
fn neither_the_date_nor_a_shared_mistake_is_a_difference() {
    let columns = |source| {
        invoke(source, &["compare", "a.js", "--json"]).json()["columns"].as_array().unwrap().clone()
    };
    assert_eq!(columns("console.log(Date.now());").len(), 1);
    let all: usize = columns("console.log(1);\nnowhere();")
        .iter()
        .map(|it| it["runtimes"].as_array().unwrap().len())
        .sum();
    assert_eq!(all, 5);
}

#[test]
fn an_answer_sheet_is_marked_on_each_runtime() {
    let (code, old) = mark(OLD_AWAIT, "end\r\nthen\r\nafter await\r\n");
    assert_eq!(code, 0);
    insta::assert_snapshot!(old);
    for answer in [
        "['end' -> 'then', after await]",
        "1. end\n2. then\n3. after await",
        "```js\n// end\n// then\n// after await\n```",
    ] {
        assert_eq!(mark(OLD_AWAIT, answer).1, old);
    }

    for (answer, mistake) in [
        ("then end", "at line 1"),
        ("end", "stops short"),
        ("end after await then more", "ends before"),
    ] {
        let (code, explanation) = mark(OLD_AWAIT, answer);
        assert!(code == 1 && explanation.contains(mistake), "{explanation}");
    }
}

#[test]
fn either_side_of_a_race_is_a_right_answer() {
    let marks = ["timeout immediate", "immediate timeout"].map(|answer| mark(RACE, answer));
    assert!(marks.iter().all(|(code, _)| *code == 0));
    assert!(marks.iter().any(|(_, explanation)| explanation.contains("--schedule")));
}

#[test]
fn a_prediction_in_the_comments_is_checked() {
    let compared = invoke(
        &format!("{OLD_AWAIT}// Output:\n// end\n// then\n// after await\n"),
        &["compare", "a.js"],
    );
    assert!(compared.stdout.contains("right on Node 10."), "{}", compared.stdout);
}

#[cfg(unix)]
#[test]
fn verify_holds_what_node_prints_against_that_versions_model() {
    use std::os::unix::fs::PermissionsExt;
    let verify = |source, version: &str, behaviour: &str| {
        let folder = Folder::with(source);
        folder.write(
            "node",
            &format!("#!/bin/sh\n[ \"$1\" = --version ] && echo {version} && exit\n{behaviour}\n"),
        );
        std::fs::set_permissions(folder.path("node"), PermissionsExt::from_mode(0o755)).unwrap();
        folder.run(&["verify", "a.js", "--node", "./node", "--runs", "2"])
    };
    let old = "printf 'end\\nthen\\nafter await\\n'";
    assert_eq!(verify(OLD_AWAIT, "v10.22.0", old).exit, 0);
    let mismatch = verify(OLD_AWAIT, "v18.1.0", old);
    assert_eq!(mismatch.exit, 1);
    insta::assert_snapshot!(mismatch.stdout);

    assert_eq!(verify(OLD_AWAIT, "v10.22.0", &format!("{old}; exit 3")).exit, 1);
    assert_eq!(verify("process.exit(-1);", "v24.0.0", "exit 255").exit, 0);
    assert_eq!(verify("process.kill(process.pid);", "v24.0.0", "kill $$").exit, 0);
    assert_eq!(verify("process.kill(process.pid);", "v24.0.0", "exit 143").exit, 1);
    let failed = verify("console.log(1);", "v24.0.0", "echo 'SyntaxError: too old' >&2; exit 1");
    assert!(failed.stdout.contains("| SyntaxError: too old"), "{failed:?}");
    let surroundings = "[ -z \"$HOME\" ] && [ -p /dev/stdout ] && echo alike";
    assert_eq!(verify("console.log('alike');", "v24.0.0", surroundings).exit, 0);
    assert_eq!(verify(RACE, "v24.0.0", "printf 'timeout\\nimmediate\\n'").exit, 0);
    assert_eq!(verify(RACE, "v24.0.0", "printf 'immediate\\ntimeout\\n'").exit, 0);
    assert_eq!(verify("document.title = 'page';", "v24.0.0", "").exit, 2);
    assert_eq!(invoke(RACE, &["verify", "a.js", "--node", "./absent"]).exit, 2);
}

#[test]
fn an_error_of_node_10_is_quoted_without_its_brace() {
    let report = invoke("require('fs/promises');", &["compare", "a.js"]).stdout;
    assert!(report.contains("Node 10 cannot run it: Error: Cannot find module"), "{report}");
}

#[test]
fn a_comparison_claims_no_error_and_no_endlessness_that_it_has_not_seen() {
    let strict =
        invoke("Object.freeze({ a: 1 }).a = 2;\nconsole.log('ok');", &["compare", "a.js"]).stdout;
    assert!(strict.contains("Node 24: Line 2 prints"), "{strict}");
    let long = "let n = 0;\n(function next() { if (n++ < 1000) setTimeout(next); })();";
    let stopped = invoke(long, &["compare", "a.js", "--max-steps", "500"]).stdout;
    assert!(stopped.contains("(stopped)") && stopped.contains("up to where"), "{stopped}");
}
