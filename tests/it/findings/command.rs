//! `loopscope check` as a project would use it, and the dashboard's way through a finding.

use loopscope::lang::Lang;
use loopscope::options::Options;
use loopscope::snippet::Raw;
use loopscope::tui::Screen;

use crate::folder::{Folder, invoke};

fn lost_update() -> String {
    include_str!("../../cases/bugs/wallet-deposits.js").to_owned()
}

fn dashboard(text: String) -> Screen {
    let raw = Raw { name: "a.js".to_owned(), text, path: None };
    let mut screen = Screen::open(raw, Options::default(), Lang::En, (160, 45));
    screen.settle();
    screen
}

#[track_caller]
fn assert_shows(screen: &Screen, text: &str) {
    assert!(screen.text().contains(text), "{text}\n{}", screen.text());
}

#[test]
fn a_finding_reads_like_a_compilers_error() {
    insta::assert_snapshot!(invoke(&lost_update(), &["check", "a.js"]).stdout);
}

#[test]
fn a_comment_waves_one_kind_through() {
    let with = |comment: &str| {
        let line = "    this.#balance = current";
        invoke(&lost_update().replace(line, &format!("  {comment}\n{line}")), &["check", "a.js"])
    };
    assert_eq!(with("// loopscope-ignore race, lost-update -- on purpose").exit, 0);
    assert_eq!(with("// loopscope-ignore race").exit, 1);
    let misspelt = with("// loopscope-ignore lost-updates");
    assert!(misspelt.exit == 1 && misspelt.stderr.contains("a.js:10"), "{misspelt:?}");
}

#[test]
fn several_files_give_the_worst_exit_code() {
    let folder = Folder::with(&lost_update());
    folder.write("fine.js", "console.log(1);");
    assert_eq!(folder.run(&["check", "fine.js", "fine.js"]).exit, 0);
    assert_eq!(folder.run(&["check", "a.js", "fine.js"]).exit, 1);
    let all = folder.run(&["check", "absent.js", "a.js", "fine.js", "--json"]);
    let answers = all.json();
    assert_eq!((all.exit, &answers[1]["findings"][0]["kind"]), (2, &"lost-update".into()));
    assert!(answers[0]["error"].is_string() && answers[2]["file"] == "fine.js", "{answers}");
}

#[test]
fn fetch_gives_up_on_a_hung_request() {
    let source = "const server = require('http').createServer((req, res) => { if (req.url === '/ok') res.end(); });
        server.listen(0, () => fetch(`http://localhost:${server.address().port}/`)
          .catch((error) => console.log(error.cause.code)).then(() => server.close()));";
    assert_eq!(invoke(source, &["run", "a.js"]).stdout, "UND_ERR_HEADERS_TIMEOUT\n");
    let answer = invoke(source, &["check", "a.js", "--json"]).json();
    assert_eq!(answer["findings"][0]["kind"], "hung-request");
}

#[test]
fn the_ending_names_all_that_holds_the_process() {
    let source = "setInterval(() => console.log(1), 30);\nsetInterval(() => console.log(2), 70);\nsetInterval(() => {}, 9).unref();";
    let answer = invoke(source, &["check", "a.js", "--json", "--max-steps=3000"]).json();
    let named = ["line 1", "line 2", "line 3"].map(|it| answer["ending"].to_string().contains(it));
    assert_eq!(named, [true, true, false], "{answer}");
}

#[test]
fn enter_on_a_finding_walks_through_its_steps() {
    let mut screen = dashboard(lost_update());
    assert_shows(screen.keys("!<Enter>"), "1 of 4: deposit(50) reads 100");
    assert_shows(screen.keys("]]]"), "4 of 4: deposit(25) writes 125");
}

#[test]
fn a_variable_has_a_history_a_last_write_and_a_watchpoint() {
    let source = "let total = 0;\nfunction add(n) {\n  total += n;\n}\nsetTimeout(add, 10, 2);\nsetTimeout(add, 20, 3);\nsetTimeout(() => console.log(total), 30);";
    let mut screen = dashboard(source.to_owned());
    let select_total = "2o<Tab><Tab><Tab><Tab><Tab>";
    assert_shows(screen.keys(select_total).keys("w"), "add(2) sets total to 2");
    assert_shows(screen.keys("<Esc>b"), "c and C now stop where total is written");
    let second = screen.keys("<Backspace>").step();
    assert_shows(&screen, "add(3) sets total to 5");
    assert!(screen.keys("C").step() < second);
    assert_eq!(screen.keys("c").step(), second);
}

#[test]
fn the_store_stands_among_the_variables() {
    let source = "const storage = new (require('async_hooks').AsyncLocalStorage)();\nstorage.run('otter', () => setTimeout(() => console.log(1)));";
    assert_shows(dashboard(source.to_owned()).keys("2o"), "[store] = 'otter'");
}
