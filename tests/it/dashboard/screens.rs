use insta::assert_snapshot;
use loopscope::lang::Lang::{En, Zh};
use loopscope::snippet::samples;
use loopscope::tui::Screen;

use super::{MEDIUM, SMALL, assert_shows, open, program, sample};

const QUIZ: &str = "\
async function main() {
  console.log('main');
  await null;
  console.log('resumed');
}
setTimeout(() => console.log('timeout'), 10);
process.nextTick(() => console.log('tick'));
main().then(() => console.log('then'));
console.log('end');
";

#[test]
fn long_lines_get_eight_rows_of_a_small_screen() {
    let line = "Promise.resolve().then(() => console.log('a long line of output'));\n";
    let mut screen = program(&line.repeat(20), SMALL);
    screen.keys("n");
    assert_eq!(screen.text().matches("Promise.resolve()").count(), 8, "{}", screen.text());
}

#[test]
fn a_block_from_an_article_opens_at_its_code() {
    let article = format!("{}```js\n{}```\n", "Some prose here.\n".repeat(40), "f();\n".repeat(30));
    let screen = open("article.md", &article, En, SMALL);
    assert!(screen.text().lines().nth(3).unwrap().contains("42   f();"), "{}", screen.text());
}

#[test]
fn small() {
    assert_snapshot!(program(QUIZ, SMALL).keys("oo").text());
}

#[test]
fn small_in_chinese() {
    assert_snapshot!(open("测验.js", QUIZ, Zh, SMALL).keys("oon").text());
}

#[test]
fn medium() {
    assert_snapshot!(
        program(&format!("const tries = [1, 2];\n{QUIZ}"), MEDIUM).keys("oooo").text()
    );
}

#[test]
fn wide() {
    assert_snapshot!(program(QUIZ, (200, 50)).keys("ooos").text());
}

#[test]
fn narrow() {
    assert_snapshot!(program(QUIZ, (50, 24)).keys("oo").text());
}

#[test]
fn why() {
    assert_snapshot!(program(QUIZ, SMALL).keys("Gwwkw").text());
}

#[test]
fn help() {
    assert_snapshot!(program(QUIZ, MEDIUM).keys("?").text());
}

#[test]
fn picker() {
    assert_snapshot!(Screen::picker(En, SMALL).keys("tick").text());
}

#[test]
fn page() {
    let page = "<p id=label>Ready</p>\n<script>\nsetTimeout(() => {\n  label.textContent = 'Loading';\n  debugger;\n}, 50);\n</script>";
    assert_snapshot!(open("page.html", page, En, SMALL).keys("c").text());
}

#[test]
fn wide_code_in_a_small_terminal() {
    let code = "\
setTimeout(() => console.log('a timer that is due at ten'), 10);
Promise.resolve().then(() => Promise.resolve()).then(() => console.log('adopted'));
setImmediate(() => console.log('an immediate, in the check phase'));
";
    assert_snapshot!(program(code, SMALL).keys("nss").text());
}

#[test]
fn the_pool_has_a_light_for_each_thread() {
    let code =
        "process.env.UV_THREADPOOL_SIZE = 2;\nrequire('fs').stat(__filename, () => {});\ndebugger;";
    assert_shows(program(code, SMALL).keys("c"), "thread pool ● ○  ");
}

#[test]
fn no_sample_has_its_opening_comment_cut() {
    for name in samples::all().iter().map(|sample| sample.name()) {
        let text = sample(name, En, SMALL).text();
        let mut source =
            text.lines().skip(3).take(3).filter_map(|row| row.split(['│', '┃']).nth(1));
        assert!(source.all(|row| !row.contains('…')), "{text}");
    }
}
