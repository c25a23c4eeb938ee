use loopscope::lang::Lang;
use loopscope::tui::Screen;

use super::{
    MEDIUM, SMALL, VIEWS, assert_hides, assert_shows, click, in_detail, open, program, sample,
};

const CALLS: &str = "\
function inner() {
  console.log('in');
}
function outer() {
  const first = inner();
  console.log('out');
}
const result = outer();
setTimeout(function timer() {
  debugger;
  process.nextTick(function tick() {});
}, 5);
setImmediate(function immediate() {});
";

/// The line that the pointer is on.
fn line(screen: &Screen) -> Option<u32> {
    let frame = screen.text();
    let row = frame.lines().find_map(|row| row.strip_prefix("│▶"))?;
    row.split_whitespace().next()?.parse().ok()
}

#[test]
fn each_move_is_undone_by_its_capital() {
    for (view, key) in
        VIEWS.iter().flat_map(|view| ["s", "n", "p", "o", "y"].map(|key| (view, key)))
    {
        let mut screen = program(CALLS, SMALL);
        let first = screen.keys(view).keys(key).step();
        assert!(screen.keys(key).step() > first, "{key}");
        assert_eq!(screen.keys(&key.to_uppercase()).step(), first, "{key}");
    }
}

#[test]
fn over_await_stays_in_the_same_async_call_and_comes_back() {
    let text = "\
async function work(name, ms) {
  console.log(name, 1);
  await new Promise((done) => setTimeout(done, ms));
  console.log(name, 2);
  await null;
  console.log(name, 3);
  await new Promise(() => {});
}
work('slow', 20);
work('quick', 10);
";
    let mut screen = program(text, MEDIUM);
    let mut visited = vec![screen.keys("o").step()];
    while !screen.text().contains("slow 3") {
        visited.push(screen.keys("y").step());
        assert_shows(&screen, "name = 'slow'");
    }
    for &step in visited.iter().rev().skip(1) {
        assert_eq!(screen.keys("Y").step(), step);
    }
    assert_shows(screen.keys(&"y".repeat(visited.len() + 3)), "never gets past this await");
}

#[test]
fn a_new_click_is_not_taken_for_a_later_one() {
    let mut screen = sample("real-vs-scripted-click", Lang::En, MEDIUM);
    let before = screen.keys(":26<Enter>").step();
    assert!(screen.keys("m<Enter>").step() > before);
    assert!(!screen.text().lines().next().unwrap().contains("100 ms"), "{}", screen.text());
}

#[test]
fn over_stays_in_the_function_and_finish_leaves_it() {
    let mut screen = in_detail(CALLS, SMALL);
    assert_eq!(line(screen.keys("/const first<Enter>")), Some(5));
    let call = screen.step();
    assert_shows(screen.keys("v"), "≡ in");
    assert_eq!(screen.keys("V").step(), call);
    assert_eq!(line(screen.keys("o")), Some(2));
    assert_hides(screen.keys("f"), "≡ out");
    assert_shows(screen.keys("f"), "≡ out");
}

#[test]
fn continue_stops_at_lines_queues_phases_and_debugger_statements() {
    let mut screen = in_detail(CALLS, MEDIUM);
    assert_eq!(line(screen.keys("c")), Some(10));
    assert_eq!(line(screen.keys("gjjjjjbc")), Some(6));
    assert_eq!(line(screen.keys("GCC")), Some(6));
    assert_shows(screen.keys("Bg<Tab><Tab>bcc"), "running ticks");
    assert_shows(screen.keys("Bg<Esc><BackTab>jjjjjbc"), "│ Lap 1, check phase");
}

#[test]
fn search_goes_both_ways_and_round() {
    let mut screen = in_detail(CALLS, SMALL);
    assert_eq!(line(screen.keys("/CONSOLE.LOG<Enter>")), Some(2));
    assert_eq!(line(screen.keys("]")), Some(6));
    assert_eq!(line(screen.keys("]")), Some(2));
    assert_eq!(line(screen.keys("[")), Some(6));
    assert_shows(screen.keys("/absent<Enter>"), "No step matches");
}

#[test]
fn enter_leads_from_a_line_of_output_or_a_job_to_its_step() {
    let mut screen = in_detail(CALLS, SMALL);
    let printed = screen.keys("o").step();
    assert_eq!(screen.keys("G<Tab>k<Enter>").step(), printed);
    assert_eq!(line(screen.keys("<Esc>/setImmediate<Enter><Tab><Tab><Tab><Backspace>")), Some(9));
    assert_shows(screen.keys("<Enter>s"), "▶10");
}

#[test]
fn the_mouse_sets_breakpoints_explains_phases_and_opens_rows() {
    let mut screen = in_detail(CALLS, SMALL);
    click(&mut screen, "6 ");
    assert_eq!(line(screen.keys("c")), Some(6));
    click(&mut screen, "≡ in");
    click(&mut screen, "≡ in");
    assert_eq!(line(&screen), Some(2));
    click(&mut screen, "pending");
    assert_shows(&screen, "I/O callbacks");
}

#[test]
fn a_long_run_is_simulated_further_when_the_user_goes_there() {
    let mut screen = in_detail("for (let i = 0; i < 12000; i++) setImmediate(() => {});", SMALL);
    assert_shows(&screen, "+\n");
    assert_shows(screen.keys(":10000<Enter>"), " +99");
    assert_shows(screen.keys(":25000<Enter>"), "step 25,000/");
    assert_hides(screen.keys("G"), "+\n");
}

#[test]
fn one_key_flips_a_race() {
    let mut screen =
        program("setTimeout(() => console.log(1));\nsetImmediate(() => console.log(2));", SMALL);
    let timer_is_first = |screen: &Screen| screen.text().find("≈ 1") < screen.text().find("≈ 2");
    let before = timer_is_first(screen.keys("G"));
    assert_eq!(timer_is_first(screen.keys("x")), !before);
    assert_shows(screen.keys("X"), "2 → 1");
    assert_shows(program("setTimeout(() => console.log(1));", SMALL).keys("x"), "No race");
}

#[test]
fn an_article_offers_its_blocks() {
    let article = "One:\n```js\nconsole.log(1 + 1)\n```\nTwo:\n```js\nconsole.log(2 + 2)\n```\n";
    let mut screen = open("article.md", article, Lang::En, SMALL);
    assert_shows(screen.keys("j<Enter>G"), "≡ 4");
    assert_shows(screen.keys("#<Enter>G"), "≡ 2");
}

#[test]
fn a_breakpoint_unfolds_a_hot_loop() {
    let text = "for (let i = 0; i < 50000; i++) {\n  if (i === 40000)\n    i += 1;\n}\n";
    let mut screen = in_detail(text, MEDIUM);
    assert_eq!(line(screen.keys("jjbc")), Some(3));
    assert_shows(&screen, "i = 40000");
}

#[test]
fn objects_expand_without_running_getters() {
    let text = "const cart = { items: [7], get total() { console.log('ra' + 'n'); } };\ndebugger;";
    let mut screen = in_detail(text, MEDIUM);
    assert_shows(screen.keys("c"), "▸ cart");
    assert_shows(screen.keys("<Tab><Tab><Tab><Tab><Enter>"), "▸ items: [ 7 ]");
    assert_hides(&screen, " ran");
}

#[test]
fn one_key_supplies_stand_ins() {
    let mut screen = in_detail("helper();\nconsole.log(6 * 7);", SMALL);
    assert_shows(screen.keys("G"), "Press I");
    assert_shows(screen.keys("I"), "≡ 42");
    assert_shows(screen.keys("!"), "invented");
}

#[test]
fn the_runtime_switches_in_place() {
    let mut screen = in_detail("console.log(typeof window);", SMALL);
    assert_shows(screen.keys("G"), "undefined");
    assert_shows(screen.keys("U"), "Browser");
    assert_shows(&screen, "object");
}

#[test]
fn a_page_stays_in_the_browser() {
    let mut screen = open("a.html", "<script>alert(1)</script>", Lang::En, SMALL);
    assert_shows(screen.keys("u"), "A page runs only in the browser.");
    assert_hides(&screen, "SyntaxError");
}

#[test]
fn a_click_is_made_at_the_current_moment() {
    let page = "<button id=go>Go</button>\n<script>go.onclick = () => console.log(6 * 7);</script>";
    let mut screen = open("page.html", page, Lang::En, SMALL);
    assert_shows(screen.keys("Gm"), "#go");
    assert_shows(screen.keys("<Enter>o"), "☛1 42");
}

#[test]
fn tab_brings_up_the_panes_that_a_small_screen_has_no_room_for() {
    let text = "const gate = new Promise(() => {});\ngate.then(function next() {});\ndebugger;";
    let mut screen = in_detail(text, SMALL);
    assert_hides(screen.keys("c"), "Variables");
    assert_shows(screen.keys("<Tab><Tab><Tab><Tab><Tab>"), "gate = Promise");
    assert_shows(screen.keys("<Tab>z"), "→ ◆1");
    assert_shows(screen.keys("<Esc><Esc><Tab><Tab><Tab>w"), "never settles");
}

#[test]
fn a_prediction_in_the_comments_is_checked_at_the_end() {
    let guess = |first, second| {
        let code = "setTimeout(() => console.log('late'));\nconsole.log('soon');";
        program(&format!("{code}\n// Output:\n// {first}\n// {second}\n"), MEDIUM)
    };
    assert_shows(guess("soon", "late").keys("G"), "Your prediction is right");
    let mut screen = guess("late", "soon");
    assert_shows(screen.keys("G"), "Your prediction differs");
    assert_shows(screen.keys("d"), "wrong on every runtime");
}

#[test]
fn why_calls_no_order_guaranteed_that_chance_has_chosen() {
    let shuffled = "const both = ['a', 'b'];
        for (const it of Math.random() < 0.5 ? both : both.reverse()) console.log(it);";
    assert_hides(in_detail(shuffled, MEDIUM).keys("Gwwkw"), "is guaranteed");
    assert_shows(in_detail(shuffled, MEDIUM).keys("Gwwkw"), "--schedule seed:");
}

const RACE: &str = "setTimeout(() => console.log('t'));\nsetImmediate(() => console.log('i'));\n";

/// More steps than are simulated before the first is shown.
const LONG_THEN_REJECTS: &str = "setTimeout(() => {
  let chain = Promise.resolve();
  for (let i = 0; i < 3000; i++) chain = chain.then(() => {});
  chain.then(() => { throw new Error('late'); });
}, 50);";

#[test]
fn a_question_on_the_whole_run_waits_for_the_rest_of_it() {
    let text = format!("{RACE}{LONG_THEN_REJECTS}");
    let mut screen = program(&text, MEDIUM);
    assert_shows(screen.keys("!"), "[unhandled-rejection]");
    assert_shows(&screen, "Races have not been looked for yet");
    assert_shows(&screen, "step 1/");
    assert_shows(program(&text, MEDIUM).keys("X"), "t → i");
}

#[test]
fn a_text_that_never_ran_is_not_called_free_of_findings() {
    assert_shows(program("foo(", MEDIUM).keys("!"), "has not run yet");
}

#[test]
fn an_ignored_race_is_no_finding() {
    assert_shows(program(RACE, MEDIUM).keys("!"), "[race]");
    let ignored = RACE.replace('\n', " // loopscope-ignore race\n");
    assert_shows(program(&ignored, MEDIUM).keys("!"), "Nothing to report");
}

#[test]
fn why_names_the_schedule_that_turns_an_order_round() {
    assert_shows(in_detail(RACE, MEDIUM).keys("Gwwkw"), "--schedule");
}

#[test]
fn a_search_that_goes_round_finds_the_step_at_the_other_end() {
    let mut screen = program("console.log(1);\nconsole.log(2);", MEDIUM);
    assert_shows(screen.keys("G/The script starts<Enter>"), "step 1/");
    assert_shows(screen.keys("/exits with code<Enter>g["), "step 5/5");
}
