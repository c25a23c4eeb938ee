//! The Detail view, and what lies over any view.

use insta::assert_snapshot;
use loopscope::lang::Lang::{En, Zh};
use loopscope::tui::Screen;

use super::{MEDIUM, SMALL, WIDE, assert_hides, assert_shows, in_detail, open, sample};

pub const QUIZ: &str = "\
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
    let mut screen = in_detail(&line.repeat(20), SMALL);
    screen.keys("n");
    assert_eq!(screen.text().matches("Promise.resolve()").count(), 8, "{}", screen.text());
}

#[test]
fn a_block_from_an_article_opens_at_its_code() {
    let article = format!("{}```js\n{}```\n", "Some prose here.\n".repeat(40), "f();\n".repeat(30));
    let screen = open("article.md", &article, En, SMALL);
    assert!(screen.text().lines().nth(2).unwrap().contains("42 f();"), "{}", screen.text());
}

#[test]
fn small() {
    assert_snapshot!(in_detail(QUIZ, SMALL).keys("oo").text());
}

#[test]
fn small_in_chinese() {
    assert_snapshot!(open("测验.js", QUIZ, Zh, SMALL).keys("2oon").text());
}

#[test]
fn medium() {
    assert_snapshot!(
        in_detail(&format!("const tries = [1, 2];\n{QUIZ}"), MEDIUM).keys("oooo").text()
    );
}

#[test]
fn wide() {
    assert_snapshot!(in_detail(QUIZ, WIDE).keys("ooos").text());
}

#[test]
fn narrow() {
    assert_snapshot!(in_detail(QUIZ, (50, 24)).keys("oo").text());
}

#[test]
fn why() {
    assert_snapshot!(in_detail(QUIZ, SMALL).keys("Gwwkw").text());
}

#[test]
fn help() {
    assert_snapshot!(in_detail(QUIZ, MEDIUM).keys("?").text());
}

#[test]
fn picker() {
    assert_snapshot!(Screen::picker(En, SMALL).keys("tick").text());
}

#[test]
fn page() {
    let page = "<p id=label>Ready</p>\n<script>\nsetTimeout(() => {\n  label.textContent = 'Loading';\n  debugger;\n}, 50);\n</script>";
    assert_snapshot!(open("page.html", page, En, SMALL).keys("2c").text());
}

#[test]
fn wide_code_in_a_small_terminal() {
    let code = "\
setTimeout(() => console.log('a timer that is due at ten'), 10);
Promise.resolve().then(() => Promise.resolve()).then(() => console.log('adopted'));
setImmediate(() => console.log('an immediate, in the check phase'));
";
    assert_snapshot!(in_detail(code, SMALL).keys("nss").text());
}

#[test]
fn the_pool_has_a_light_for_each_thread() {
    let code =
        "process.env.UV_THREADPOOL_SIZE = 2;\nrequire('fs').stat(__filename, () => {});\ndebugger;";
    assert_shows(in_detail(code, SMALL).keys("c"), "thread pool ● ○  ");
}

#[test]
fn the_stack_holds_only_the_stack_and_its_causes_stand_apart() {
    let mut screen = sample("call-stack", En, MEDIUM);
    let frame = screen.keys("2ooo").text();
    let column = |nth| {
        let cells = frame.lines().skip(3).take(3).filter_map(|row| row.split('│').nth(nth));
        cells.collect::<String>()
    };
    assert!(column(2).contains("◷1 log('later')") && !column(2).contains("main"), "{frame}");
    assert!(column(3).contains("was in main"), "{frame}");
}

#[test]
fn the_browser_shows_only_queues_that_matter_and_one_frame_apart_from_the_next() {
    let mut screen = sample("raf-vs-timers", En, WIDE);
    assert_shows(screen.keys("2oss"), "next frame ▣3 next()");
    assert_hides(&screen, "user-blocking");
}

#[test]
fn a_promise_shows_its_value_and_output_the_queue_that_it_came_from() {
    let mut screen = in_detail("Promise.resolve(6 * 7).then(() => console.log('then'));", WIDE);
    assert_shows(screen.keys("G"), "L1 = 42");
    assert_shows(&screen, "microtask     0 ms");
}

#[test]
fn the_timeline_always_has_its_dot() {
    let mut screen = sample("node-six-phases", En, SMALL);
    screen.keys("2");
    while !screen.text().contains("exits") {
        screen.press("s");
        assert!(screen.text().lines().nth(22).unwrap().contains('●'), "{}", screen.text());
    }
}
