//! `record` and `replay`.

mod first_format;
mod privacy;
mod stored;

use std::fs;

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::folder::{Folder, invoke};

const QUIZ: &str = "\
Promise.resolve().then(() => {
  console.log('Promise' + 1);
  setTimeout(() => console.log('setTimeout' + 2));
});
setTimeout(function first() {
  console.log('setTimeout' + 1);
  Promise.resolve().then(() => console.log('Promise' + 2));
});
";

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_handout_fits_80_columns_in_either_language() {
    for (runtime, lang) in [("node", "en"), ("browser", "zh")] {
        let text = invoke(QUIZ, &["record", "a.js", "--runtime", runtime, "--lang", lang]).stdout;
        assert!(text.lines().all(|line| line.width() <= 80), "{text}");
        insta::assert_snapshot!(format!("handout_{runtime}_{lang}"), text);
    }
}

#[test]
fn a_stretch_of_steps_as_markdown() {
    let args =
        ["record", "a.js", "--format", "markdown", "--detail", "steps", "--from", "3", "--to", "6"];
    insta::assert_snapshot!(invoke(QUIZ, &args).stdout);
}

#[test]
fn a_worksheet_keeps_the_output_for_the_answers() {
    let sheet = invoke(QUIZ, &["record", "a.js", "--worksheet"]).stdout;
    let (questions, answers) = sheet.split_once("Answers").unwrap();
    assert_eq!(questions.lines().filter(|line| line.contains("____")).count(), 4);
    for line in ["Promise1", "setTimeout1", "Promise2", "setTimeout2"] {
        assert!(!questions.contains(line) && answers.contains(line));
    }
}

#[test]
fn json_lines_rebuild_the_queues_and_the_output() {
    let lines = json_lines(&invoke(QUIZ, &["record", "a.js", "--format", "json"]).stdout);
    assert_eq!((&lines[0]["version"], &lines[0]["steps"]), (&2.into(), &(lines.len() - 1).into()));
    let (mut microtasks, mut printed) = (Vec::new(), String::new());
    for (step, number) in lines[1..].iter().zip(1..) {
        assert_eq!(step["step"], number);
        assert!(["ms", "phase", "event", "line", "text"].iter().all(|key| step.get(key).is_some()));
        match (step["event"].as_str().unwrap(), step["queue"].as_str()) {
            ("enqueue", Some("microtask")) => microtasks.push((&step["job"], &step["label"])),
            ("dequeue", Some("microtask")) => {
                assert_eq!(microtasks.remove(0), (&step["job"], &step["label"]))
            }
            ("output", _) => printed += step["data"].as_str().unwrap(),
            _ => {}
        }
    }
    assert!(microtasks.is_empty());
    assert_eq!(printed, "Promise1\nsetTimeout1\nPromise2\nsetTimeout2\n");
}

#[test]
fn keys_record_the_steps_visited_in_their_order() {
    let lines =
        json_lines(&invoke(QUIZ, &["record", "a.js", "--format", "json", "--keys", "ssSG"]).stdout);
    let steps: Vec<_> = lines[1..].iter().map(|line| line["step"].as_u64().unwrap()).collect();
    assert_eq!(steps, [1, 2, 3, 2, lines[0]["steps"].as_u64().unwrap()]);
}

#[test]
fn a_cast_plays_back_to_the_dashboard() {
    let folder = Folder::with(QUIZ);
    assert_eq!(folder.run(&["record", "a.js", "-o", "a.CAST"]).exit, 0);
    let lines = json_lines(&folder.read("a.CAST"));
    let size = |key: &str| serde_json::from_value(lines[0][key].clone()).unwrap();
    let mut terminal = vt100::Parser::new(size("height"), size("width"), 0);
    assert!(lines[1..].is_sorted_by_key(|event| event[0].as_f64()));
    lines[1..].iter().for_each(|event| terminal.process(event[2].as_str().unwrap().as_bytes()));
    let screen = terminal.screen().contents();
    assert!(screen.contains("function first()") && screen.contains("setTimeout2"), "{screen}");
}

#[test]
fn a_recording_ends_with_the_findings_and_a_race_is_one() {
    let source = "setTimeout(() => console.log(1));\nsetImmediate(() => console.log(2));\n(async () => await new Promise(() => {}))();";
    let lines = json_lines(&invoke(source, &["record", "a.js", "--format", "json"]).stdout);
    let findings = lines.last().unwrap()["findings"].as_array().unwrap();
    assert_eq!(findings.iter().map(|it| &it["kind"]).collect::<Vec<_>>(), ["stuck-await", "race"]);
    let text = invoke(source, &["record", "a.js"]).stdout;
    assert!(text.contains("This await never resumes") && text.contains("This is a race"), "{text}");
}

#[test]
fn the_snippets_text_stays_text() {
    let source =
        "// \x1b]0;title\x07\n/*\n```\n*/\nconsole.log('\\x1b[2J\\n````\\n<img src=x> *a*');";
    for detail in ["callbacks", "steps", "frames"] {
        let text = invoke(source, &["record", "a.js", "--detail", detail]).stdout;
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");

        let markdown =
            invoke(source, &["record", "a.js", "--detail", detail, "--format", "markdown"]).stdout;
        let mut fence = None;
        for line in markdown.lines() {
            match fence {
                Some(open) if line == open => fence = None,
                Some(open) => assert!(!line.contains(open), "{line}"),
                None if line.starts_with("```") => {
                    fence = Some(line.trim_end_matches(char::is_alphabetic))
                }
                None => assert!(
                    !line.replace("\\`", "").replace("\\<", "").contains(['`', '<']),
                    "{line}"
                ),
            }
        }
        assert_eq!(fence, None);
    }
}

#[test]
fn an_endless_run_is_cut_to_what_a_person_can_use() {
    let source = "console.log('begin');\nsetInterval(() => console.log('tick'), 10);";
    let text = invoke(source, &["record", "a.js", "--max-steps", "20000"]);
    assert_eq!(text.exit, 124);
    assert!(text.stdout.lines().count() < 600 && text.stdout.contains("1  begin"));
    assert!(
        text.stderr.contains("--max-steps") && text.stderr.contains("line 2"),
        "{}",
        text.stderr
    );
    let json = json_lines(
        &invoke(source, &["record", "a.js", "--max-steps", "20000", "--format", "json"]).stdout,
    );
    assert_eq!((json.len(), &json[2001]["event"]), (2002, &"end".into()));
}

#[test]
fn nothing_is_written_over_the_snippet_or_what_it_reads() {
    let source = "require('fs').readFileSync('data.txt');";
    let folder = Folder::with(source);
    folder.write("data.txt", "data");
    fs::hard_link(folder.path("a.js"), folder.path("link.js")).unwrap();
    for target in ["a.js", "./a.js", "data.txt"].into_iter().chain(cfg!(unix).then_some("link.js"))
    {
        let refusal = folder.run(&["record", "a.js", "-o", target]);
        assert!(refusal.exit == 2 && refusal.stderr.contains("will not overwrite"), "{target}");
    }
    assert_eq!([folder.read("a.js"), folder.read("data.txt")], [source, "data"]);

    for _ in 0..2 {
        assert_eq!(folder.run(&["record", "a.js", "-o", "a.json"]).exit, 0);
    }
    assert_eq!(folder.run(&["replay", "a.json", "-o", "a.json"]).exit, 2);
}

#[test]
fn bad_requests_and_failed_writes_name_their_cause() {
    let mut cases = vec![
        (vec!["-o", "no/such/folder.txt"], "cannot write no/such/folder.txt"),
        (vec!["--from", "9", "--to", "3"], "--from 9 is after --to 3"),
        (vec!["--from", "9999"], "past the end"),
        (vec!["--worksheet", "--format", "json"], "--worksheet"),
    ];
    if cfg!(target_os = "linux") {
        cases.push((vec!["-o", "/dev/full"], "No space left"));
    }
    for (args, cause) in cases {
        let failure = invoke(QUIZ, &[&["record", "a.js"], &args[..]].concat());
        assert!(failure.exit == 2 && failure.stderr.contains(cause), "{}", failure.stderr);
    }
}

#[test]
fn a_worksheet_hides_the_answers_in_comments() {
    let questions = |source: &str| {
        let sheet = invoke(source, &["record", "a.js", "--worksheet"]).stdout;
        sheet.split_once("What does it print?").unwrap().0.to_owned()
    };
    let code =
        "// Mind the queue.\nsetTimeout(() => console.log('a')); // last\nconsole.log('b');\n";
    let sheet = questions(code);
    assert!(sheet.contains("2  setTimeout") && !sheet.contains("//"), "{sheet}");
    let sheet = questions(&format!("{code}// Output: b, a\n"));
    assert!(sheet.contains("3  console.log('b');") && !sheet.contains("//"), "{sheet}");
}

#[test]
fn a_replay_needs_no_other_file() {
    let folder = Folder::with(
        "console.log(require('./b'), require('fs').readFileSync('c.txt', 'utf8'), Date.now(), Math.random());",
    );
    folder.write("b.js", "module.exports = process.env.WORD;");
    folder.write("c.txt", "then");
    folder.write("secret.txt", "unrelated");
    let recorded = folder
        .run(&["record", "a.js", "--format", "json", "--env", "WORD=kept", "--seed", "7"])
        .stdout;
    assert!(recorded.contains("kept then") && !recorded.contains("unrelated"));

    folder.write("r.json", &recorded);
    folder.write("c.txt", "now");
    ["a.js", "b.js"].iter().for_each(|file| fs::remove_file(folder.path(file)).unwrap());
    assert_eq!(folder.run(&["replay", "r.json", "--format", "json"]).stdout, recorded);
}

#[test]
fn the_columns_hold_whatever_the_files_are_called() {
    for name in ["a-store.js", "a-store-whose-name-is-far-too-long-for-any-column.js"] {
        let folder = Folder::with(&format!("require('./{name}');\nconsole.log('main');"));
        folder.write(name, "require('fs').readFile(__filename, () => {});\nconsole.log('other');");
        let text = folder.run(&["record", "a.js"]).stdout;
        assert!(text.lines().all(|line| line.width() <= 80), "{text}");
        let columns: Vec<_> = text.lines().filter_map(|line| line.find(" prints  ")).collect();
        assert!(columns.len() == 2 && columns[0] == columns[1], "{text}");
    }
}

#[test]
fn a_timer_that_falls_due_is_not_the_doing_of_the_running_line() {
    let text = invoke("", &["record", "timeout-vs-immediate"]).stdout;
    assert!(text.contains("\n        falls due     #1 setTimeout L3 → timers\n"), "{text}");
}

#[test]
fn a_worksheet_owns_up_to_a_race() {
    let answers = |sample| {
        let sheet = invoke("", &["record", sample, "--worksheet"]).stdout;
        sheet.split("\n── ").find(|part| part.starts_with("Answers")).unwrap().to_owned()
    };
    assert!(answers("timeout-vs-immediate").contains("This is a race"));
    assert!(!answers("await-order").contains("race"));
}

#[test]
fn a_worksheet_has_one_blank_for_an_error() {
    let source = "console.log(new Error('shown'));\nthrow new Error('boom');";
    for runtime in ["node", "node10", "browser"] {
        let sheet = invoke(source, &["record", "a.js", "--worksheet", "--runtime", runtime]).stdout;
        assert_eq!(sheet.lines().filter(|line| line.contains("____")).count(), 2, "{sheet}");
        let is_answer = |line: &str| line.starts_with("    2  (stderr)") && line.ends_with("boom");
        assert!(sheet.lines().any(is_answer), "{sheet}");
    }
}

#[test]
fn a_replay_names_no_flag_that_nobody_gave() {
    let folder = Folder::with("alert(1);");
    folder.run(&["record", "a.js", "-o", "a.json"]);
    assert!(folder.run(&["replay", "a.json"]).stdout.starts_with("a.js · Browser (since line 1"));
}

#[test]
fn a_handout_folds_other_peoples_jobs() {
    let source = "const server = require('http').createServer((_, res) => res.end('hello'));
        server.listen(0, async () => {
          const res = await fetch(`http://localhost:${server.address().port}/`);
          console.log(await res.text());
          server.close();
        });";
    let lines = |flags: &[&str]| {
        invoke(source, &[&["record", "a.js"], flags].concat()).stdout.lines().count()
    };
    assert!(lines(&[]) < 70 && lines(&["--all-jobs"]) > 200, "{}", lines(&[]));
}

#[test]
fn pictures_keep_the_snippets_text_as_text_and_other_formats_are_refused() {
    let folder = Folder::with("console.log('</script><b>');");
    for name in ["a.svg", "a.html"] {
        assert_eq!(folder.run(&["record", "a.js", "-o", name]).exit, 0);
        let picture = folder.read(name);
        assert!(picture.contains("&lt;/script&gt;&lt;b&gt;") && !picture.contains("<b>"), "{name}");
    }
    let still =
        folder.run(&["record", "a.js", "--format", "svg", "--from", "2", "--to", "2"]).stdout;
    assert!(folder.read("a.svg").contains("<animate") && !still.contains("<animate"));
    let refusal = folder.run(&["record", "a.js", "-o", "a.PNG"]);
    assert!(refusal.exit == 2 && refusal.stderr.contains(".svg") && !folder.path("a.PNG").exists());
}

#[test]
fn keys_stay_on_the_run_that_is_recorded() {
    let hot = Folder::with("let n = 0;\nfor (let i = 0; i < 200; i++) {\n  n += i;\n}\n");
    let tour = hot.run(&["record", "a.js", "--keys", "sssbGaLook<Enter>"]).stdout;
    assert!(tour.contains("step 1 ") && tour.contains("> Look"), "{tour}");
    assert!(!hot.path("a-session.txt").exists());
}

#[test]
fn a_worksheet_hides_the_comments_of_imported_files_too() {
    let folder = Folder::with("require('./b.js');");
    folder.write("b.js", "console.log(6 * 7); // spoiler");
    let sheet = folder.run(&["record", "a.js", "--worksheet"]).stdout;
    assert!(sheet.contains("6 * 7") && !sheet.contains("spoiler"), "{sheet}");
}
