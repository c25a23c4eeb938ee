//! The quiz, line by line through the binary. Its screens are tested beside their code.

use std::collections::BTreeSet;

use loopscope::model::simulate;
use loopscope::options::Options;
use loopscope::trace::Stream;
use loopscope::view::quiz::puzzle;

use crate::folder::Folder;
use crate::support::{Finished, finish, loopscope};

const CONFIG: &str = if cfg!(windows) { "loopscope" } else { ".config/loopscope" };
const STATE: &str = if cfg!(windows) { "loopscope" } else { ".local/state/loopscope" };

/// Runs in a folder that is also the user's home, and so holds their progress.
fn run_at(home: &Folder, stdin: &str, arguments: &[&str]) -> Finished {
    let homes = ["HOME", "APPDATA"].map(|name| (name, home.path("")));
    finish(loopscope().envs(homes).current_dir(home.path("")).args(arguments), stdin)
}

fn run_source(stdin: &str, arguments: &[&str]) -> Finished {
    run_at(&Folder::with(""), stdin, arguments)
}

#[test]
fn a_wrong_answer_is_explained_and_its_rule_comes_back_at_the_end() {
    let run =
        run_source("setTimeout1\nwhat?\nsetTimeout1\nb\n", &["quiz", "promise-timer-nesting"]);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn either_side_of_a_race_is_right() {
    for answer in ["timeout", "immediate"] {
        let stdout = run_source(answer, &["quiz", "timeout-vs-immediate"]).stdout;
        assert!(stdout.contains("This is a race") && stdout.contains("Score: 1/1"), "{stdout}");
        assert!(stdout.contains(&format!("Either is right.\n  │ {answer}\n")), "{stdout}");
    }
}

#[test]
fn the_whole_course_can_be_played() {
    let run = run_source(&"a\n".repeat(300), &["quiz"]);
    assert!(run.stdout.contains("── Races") && run.stdout.contains("To revisit"), "{run:?}");
    assert!(!run.stdout.contains("Watch") && !run.stdout.contains("tick-before-promise"));
    assert!(run.stdout.contains("--click #go@100"), "the answer depends on it");
}

#[test]
fn comments_do_not_give_the_answer_away() {
    let code =
        "// spoiler\nsetTimeout(() => { /* spoiler */\n  console.log(1);\n});\nconsole.log(2);";
    let page = format!("<!-- spoiler -->\n<p></p><script>\n{code}\n</script>\n<!-- spoiler -->");
    for text in [code, &page] {
        for command in [&["quiz", "-"][..], &["record", "-", "--worksheet"]] {
            let stdout = run_source(text, command).stdout;
            assert!(stdout.contains("console.log(1)") && !stdout.contains("spoiler"), "{stdout}");
        }
    }
}

#[test]
fn an_address_in_jsx_is_no_comment() {
    let code = "const link = () => <a>https://example.com</a>; // spoiler\nconsole.log(1);";
    let stdout = run_source(code, &["record", "-", "--worksheet"]).stdout;
    assert!(stdout.contains("example.com</a>;") && !stdout.contains("spoiler"), "{stdout}");
}

#[test]
fn an_endless_or_silent_program_ends_the_quiz_all_the_same() {
    let silent = run_source("1;", &["quiz", "-"]);
    assert!(silent.stderr.contains("nothing to predict") && silent.exit == 0);
    let endless = run_source("let n = 0; setInterval(() => console.log(n++), 9);", &["quiz", "-"]);
    assert!(endless.stdout.contains("Score: 0/0"), "{endless:?}");
}

#[test]
fn puzzles_are_fresh_short_and_print_each_number_once() {
    for level in 1..=puzzle::HARDEST {
        let puzzles: Vec<_> = (0..30).map(|seed| puzzle::generate(level, seed)).collect();
        assert!(puzzles.iter().map(|puzzle| &puzzle.text).collect::<BTreeSet<_>>().len() >= 25);
        for puzzle in puzzles {
            let text = &puzzle.text;
            assert!(
                text.lines().count() <= 16 && text.lines().all(|line| line.len() <= 48),
                "{text}"
            );
            let stdout = simulate(&puzzle, &Options::default()).unwrap().printed(Stream::Stdout);
            let mut numbers: Vec<usize> =
                stdout.lines().map(|line| line.parse().unwrap()).collect();
            numbers.sort_unstable();
            assert_eq!(numbers, Vec::from_iter(1..=text.matches("log(").count()), "{text}");
        }
    }
}

#[test]
fn a_cycle_is_asked_about_once_and_an_error_is_one_choice() {
    let lights = "const show = (n) => { console.log('ryg'[n]); setTimeout(show, 9, (n + 1) % 3); }; show(0);";
    let stdout = run_at(&Folder::with(lights), &"b\n".repeat(60), &["quiz", "a.js"]).stdout;
    assert!((1..=3).contains(&stdout.matches("Answer a-").count()), "{stdout}");
    assert!(stdout.contains("after the one that sets it off"), "{stdout}");
    let sheet = Folder::with(lights).run(&["record", "a.js", "--worksheet", "--max-steps", "500"]);
    assert_eq!(sheet.stdout.matches("  ___").count(), 4, "{sheet:?}");
    let stdout = run_source("q", &["quiz", "caught-too-late"]).stdout;
    assert!(stdout.contains(") caught\n"), "{stdout}");
    assert!(stdout.contains(") Error: boom\n") && !stdout.contains('^'), "{stdout}");
}

#[test]
fn a_line_that_never_prints_is_a_choice_unless_the_programs_own_log_rewords_it() {
    let code = "const log = (text) => console.log('>', text);\n\
        Promise.reject().then(() => log('yes'), () => log('no'));";
    let stdout = run_at(&Folder::with(code), "yes\n", &["quiz", "a.js"]).stdout;
    assert!(stdout.contains("never prints \"yes\"") && !stdout.contains(") no\n"), "{stdout}");
}

#[test]
fn an_interview_takes_the_whole_order_and_explains_the_first_mistake() {
    let interview =
        |answer| run_source(answer, &["quiz", "promise-timer-nesting", "--interview"]).stdout;
    assert!(interview("Promise1, setTimeout1 → Promise2\nsetTimeout2\n").contains("Score: 1/1"));
    let wrong = interview("Promise1 setTimeout1 setTimeout2 Promise2\n");
    assert!(
        wrong.contains("\"Promise2\" comes before \"setTimeout2\"") && wrong.contains("one queue"),
        "{wrong}"
    );
}

const ARTICLE: &str = "# Timers\n\n```js\nsetTimeout(() => console.log('late'));\nconsole.log('soon');\n```\n\n\
    ## An excerpt\n\n```js\nfoo(;\n```\n\n## Promises\n\n\
    ```js\nPromise.resolve().then(() => console.log('then'));\nconsole.log('now');\n```\n";

#[test]
fn progress_is_kept_and_a_damaged_file_is_set_aside() {
    let home = Folder::with("");
    home.write("a.md", ARTICLE);
    let quiz = |stdin, flags: &[&str]| run_at(&home, stdin, &[&["quiz", "a.md"], flags].concat());
    assert!(quiz("late\nq\n", &[]).stdout.contains("── Timers"));
    let resumed = quiz("now\n", &["--report", "result.txt"]);
    assert!(
        !resumed.stdout.contains("Timers") && resumed.stderr.contains("block 2 is left out"),
        "{resumed:?}"
    );
    assert!(home.read("result.txt").contains("✓  1/1  Promises"));
    let retried = quiz("soon\n", &["--mistakes"]).stdout;
    assert!(retried.contains("Timers") && retried.contains("Score: 1/1"), "{retried}");
    assert!(quiz("", &["--mistakes"]).stderr.contains("no mistakes"));

    home.write(&format!("{STATE}/progress.json"), "{\"version\":1,");
    assert!(quiz("soon\n", &[]).stderr.contains("is damaged"));
    assert_eq!(home.read(&format!("{STATE}/progress.damaged-1.json")), "{\"version\":1,");
}

#[test]
fn an_article_becomes_a_worksheet_with_a_key_of_its_own() {
    let home = Folder::with("");
    home.write("a.md", ARTICLE);
    let run =
        home.run(&["record", "a.md", "--worksheet", "-o", "sheet.md", "--answers", "key.txt"]);
    let (sheet, key) = (home.read("sheet.md"), home.read("key.txt"));
    assert!(
        run.exit == 0 && sheet.contains("Promises") && !sheet.contains("Answers"),
        "{run:?} {sheet}"
    );
    assert!(
        key.contains("2. Promises") && key.contains("1  now") && !key.contains("____"),
        "{key}"
    );
    assert_eq!(home.run(&["record", "a.md", "-o", "a.md"]).exit, 2);
    assert_eq!(home.read("a.md"), ARTICLE);
}

#[test]
fn titles_are_the_headings_without_markup_numbers_or_mere_labels() {
    let block = "```js\nconsole.log(1);\n```\n";
    let open = "```js\nconsole.log(1);\n";
    let home = Folder::with("");
    home.write(
        "a.md",
        &format!(
            "## 3. [`then`](https://a.example/)\n### 题目\n{block}\n{block}\n## #4、Open\n{open}\n## 1.5 ms\n{block}"
        ),
    );
    let sheet = home.run(&["record", "a.md", "--worksheet", "--answers", "key.txt"]).stdout;
    let titles: Vec<_> = sheet.lines().filter_map(|line| line.strip_suffix(" · Node 24")).collect();
    assert_eq!(titles, ["1. then", "2. then (2)", "3. Open", "4. 1.5 ms"], "{sheet}");
}

#[test]
fn the_config_chooses_the_language_and_the_runtime() {
    let home = Folder::with("console.log(typeof window);");
    std::fs::create_dir_all(home.path(CONFIG)).unwrap();
    home.write(&format!("{CONFIG}/config.toml"), "lang = 'zh'\nruntime = 'node10'");
    assert!(run_at(&home, "", &["record", "await-order"]).stdout.contains("Node 10（"));
    assert!(run_at(&home, "", &["why", "--help"]).stdout.contains("用法"));
    assert!(run_at(&home, "", &["run", "a.js", "--runtime", "deno"]).stderr.contains("可选的值"));
}

#[test]
fn an_interview_judges_only_the_beginning_of_a_long_output() {
    let home = Folder::with(
        "setTimeout(() => console.log('last'));\nfor (let i = 0; i < 70; i++) console.log('n' + i);\n",
    );
    let answer: String = (0..70).map(|number| format!("n{number} ")).collect();
    let stdout = run_at(&home, &(answer + "last\n"), &["quiz", "a.js", "--interview"]).stdout;
    assert!(stdout.contains("Right as far as line 60"), "{stdout}");
}
