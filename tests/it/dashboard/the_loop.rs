//! The Loop view.

use insta::assert_snapshot;
use loopscope::lang::Lang::{En, Zh};
use loopscope::snippet::samples;

use super::screens::QUIZ;
use super::{MEDIUM, SMALL, WIDE, assert_shows, click, program, sample};

#[test]
fn small() {
    assert_snapshot!(sample("await-order", En, SMALL).keys("oooos").keys("ss").text());
}

#[test]
fn small_in_the_browser_in_chinese() {
    assert_snapshot!(sample("raf-vs-timers", Zh, SMALL).keys("oss").text());
}

#[test]
fn medium() {
    assert_snapshot!(program(QUIZ, MEDIUM).keys("ooo").text());
}

#[test]
fn wide() {
    assert_snapshot!(program(QUIZ, WIDE).keys("ooo").text());
}

#[test]
fn on_a_phone() {
    assert_snapshot!(program(QUIZ, (48, 44)).keys("oo").text());
}

#[test]
fn a_sample_of_17_lines_fits_a_small_screen_whole() {
    for (entry, lang) in samples::all().iter().zip([En, Zh].into_iter().cycle()) {
        let text = entry.snippet().text;
        let is_opening = |line: &&str| line.is_empty() || line.starts_with("//");
        let code: Vec<_> = text.lines().skip_while(is_opening).collect();
        if code.len() <= 17 && entry.file.ends_with(".js") {
            let mut screen = sample(entry.name(), lang, SMALL);
            screen.press("s");
            code.iter().for_each(|line| assert_shows(&screen, line));
        }
    }
}

#[test]
fn a_full_line_keeps_its_number_beside_a_tag() {
    let text = "\
setTimeout(() => console.log('a full row'), 10);
{
  setTimeout(() => console.log('indented'), 20);
}";
    let mut screen = program(text, SMALL);
    assert_shows(screen.keys("sss"), " 1◷setTimeout(");
    assert_shows(&screen, " 3◷2 setTimeout(");
}

#[test]
fn a_sentence_shows_every_job_as_its_card_does_but_leaves_the_users_text() {
    let mut screen = program("setTimeout(() => console.log('(#1)'), 50);", MEDIUM);
    assert_shows(screen.keys("/blocks<Enter>"), "until the timer on line 1 (◷1)");
    assert_shows(screen.keys("o"), "prints \"(#1)\"");
}

#[test]
fn a_timer_shows_how_much_of_its_wait_is_left() {
    let mut screen =
        program("setTimeout(function a() {}, 750);\nsetTimeout(function b() {}, 1000);", MEDIUM);
    assert_shows(screen.keys("n"), "▰▰▰▰▱▱▱▱▱▱▱▱▱▱▱▱ 250 ms");
}

#[test]
fn fake_timers_wait_on_a_clock_of_their_own() {
    let text = "const { mock } = require('node:test');
mock.timers.enable({ apis: ['setTimeout'] });
setTimeout(function later() {}, 1000);
mock.timers.tick(750);
debugger;";
    let mut screen = program(text, MEDIUM);
    assert_shows(screen.keys("c"), "fake clock");
    assert_shows(&screen, "▰▰▰▰▱▱▱▱▱▱▱▱▱▱▱▱ 250 ms");
}

#[test]
fn a_page_is_on_show_in_a_small_screen() {
    assert_shows(sample("loading-never-shown", En, SMALL).keys("nn"), "│ Ready");
}

#[test]
fn a_long_queue_keeps_its_numbers_and_counts_the_rest() {
    let mut screen =
        program("for (let i = 0; i < 500; i++) setImmediate(function a() {});", MEDIUM);
    assert_shows(screen.keys("n"), "■3");
    assert_shows(&screen, " +4");
}

#[test]
fn a_click_on_a_card_says_what_it_waits_for() {
    let mut screen = program(QUIZ, SMALL);
    click(screen.keys("oo"), "main goes on");
    assert_shows(&screen, "Go to where it runs");
}
