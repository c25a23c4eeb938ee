//! The Waterfall view.

use insta::assert_snapshot;
use loopscope::lang::Lang::Zh;

use super::{MEDIUM, SMALL, assert_shows, click, find, program, sample};

const SLEEP: &str = "const sleep = (ms) => new Promise((done) => setTimeout(done, ms));\n";

#[test]
fn a_scheduler_with_two_slots() {
    let text = "\
const waiting = [];
let running = 0;
async function add(ms, name) {
  if (running === 2) await new Promise((go) => waiting.push(go));
  running++;
  await sleep(ms);
  console.log(name);
  running--;
  waiting.shift()?.();
}
add(900, 'A');
add(400, 'B');
add(200, 'C');
add(500, 'D');
";
    assert_snapshot!(program(&format!("{SLEEP}{text}"), SMALL).keys("3oo").text());
}

#[test]
fn the_pool_in_chinese() {
    assert_snapshot!(sample("thread-pool", Zh, MEDIUM).keys("3n").text());
}

#[test]
fn awaits_in_turn_share_a_row_and_awaits_at_once_stand_one_above_the_other() {
    let places = |body: &str| {
        let mut screen = program(&format!("{SLEEP}(async () => {{\n{body}\n}})();"), MEDIUM);
        screen.keys("3G");
        (find(&screen, "300 ms ━"), find(&screen, "400 ms ━"))
    };
    let (first, second) = places("await sleep(300);\nawait sleep(400);");
    assert!(first.1 == second.1 && first.0 < second.0);
    let (first, second) = places("await Promise.all([sleep(300), sleep(400)]);");
    assert_eq!(first.1 + 2, second.1);
}

#[test]
fn a_request_goes_by_its_method_and_path() {
    let text = "\
const server = require('http').createServer(async (request, response) => {
  await sleep(20);
  response.end();
}).listen(0, async () => {
  const url = `http://127.0.0.1:${server.address().port}`;
  await Promise.all([fetch(`${url}/pay`, { method: 'POST' }), fetch(`${url}/sum?id=1`)]);
  server.close();
});";
    let mut screen = program(&format!("{SLEEP}{text}"), MEDIUM);
    assert_shows(screen.keys("3G"), " POST /pay ");
    assert_shows(&screen, " GET /sum?id=1 ");
}

#[test]
fn with_room_each_block_has_what_it_printed_under_it() {
    let text =
        "for (const word of ['one', 'two']) {\n  await sleep(100);\n  console.log(word + '!');\n}";
    let mut screen = program(&format!("{SLEEP}{text}"), MEDIUM);
    let (bar, one) = (find(screen.keys("3"), "100 ms ━"), find(&screen, "one!"));
    assert_eq!([one.1, find(&screen, "two!").1], [bar.1 + 1; 2]);
}

#[test]
fn a_debounce_shows_the_timers_that_it_cancels() {
    let text = "\
let timer;
function type() {
  clearTimeout(timer);
  timer = setTimeout(() => console.log('search'), 300);
}
for (const ms of [100, 200, 300]) setTimeout(type, ms);
";
    assert_eq!(program(text, SMALL).keys("3G").text().matches("━✗").count(), 2);
}

#[test]
fn a_click_moves_the_cursor_and_z_zooms() {
    let mut screen = program("setTimeout(() => {}, 100);\nsetTimeout(() => {}, 200);", MEDIUM);
    click(screen.keys("3"), "╷100");
    assert_shows(&screen, "▼100");
    assert_shows(screen.keys("zzZ"), "×2");
}

#[test]
fn a_long_run_gets_its_rows_in_the_background() {
    let mut screen = program("for (let i = 0; i < 3000; i++) setTimeout(() => {}, i);", SMALL);
    screen.keys("G").press("3");
    assert_shows(&screen, "│ …");
    assert_shows(screen.keys(""), "◷3000 setTimeout");
}
