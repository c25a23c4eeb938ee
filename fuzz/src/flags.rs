//! The value of a flag is refused, or leads to a run.

use loopscope::options::events::{Events, Kind, OutsideEvent};
use loopscope::options::{Model, Options};
use loopscope::snippet::Snippet;
use loopscope::trace::{Runtime, Schedule};

use crate::runs;

const RACE: &str = "
setTimeout(() => console.log('timer', Math.random()), 1);
setImmediate(() => console.log('immediate'));
require('fs').stat('.', () => setTimeout(() => console.log('file', Date.now())));
for (const end = Date.now() + 2; Date.now() < end; );";

const PAGE: &str = "
<form><input id=q><textarea id=t></textarea><select id=s><option>a<option>b</select>
<button id=go>Go</button></form>
<script>
onsubmit = (event) => event.preventDefault();
oninput = onclick = async ({ target }) => {
  const response = await fetch('/search?' + target.value);
  console.log(response.status, await response.text());
};
</script>";

const SERVER: &str = "
const server = require('http').createServer((request, response) => {
  console.log(request.method, request.url);
  request.pipe(response);
}).listen(3000);
process.on('SIGTERM', () => server.close());
fetch('http://example.test/search').then((it) => it.json()).then(console.log, console.log);";

pub fn check_schedule(input: &[u8]) {
    let Ok(schedule) = String::from_utf8_lossy(input).parse::<Schedule>() else { return };
    assert_eq!(schedule.to_string().parse(), Ok(schedule.clone()));
    run("a.js", RACE, Model { schedule: Some(schedule), ..Model::default() });
}

pub fn schedule_seeds() -> Vec<Vec<u8>> {
    ["default", "0:1", "1:1,2:0.25,3:1e3", "seed:7,pace:3,0:2"].map(Vec::from).into()
}

/// Each line is a flag without its dashes, a space and the value. No file is opened.
pub fn check_events(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    let parse = |line: &str| {
        let (flag, value) = line.split_once(' ')?;
        OutsideEvent::parse(Kind::named(flag)?, value).ok()
    };
    let events: Option<Vec<_>> = text.lines().map(parse).collect();
    let Some(events) = events else { return };
    let is_page = events.iter().all(|event| event.kind.suits(Runtime::Browser));
    let (name, program) = if is_page { ("a.html", PAGE) } else { ("a.js", SERVER) };
    run(name, program, Model { events: Events(events), ..Model::default() });
}

pub fn event_seeds() -> Vec<Vec<u8>> {
    let seeds = [
        "type #q@100:a中{Backspace}{Tab}b{Enter}",
        "type textarea@5:{{x{Enter}{ArrowLeft}{Delete}\nrespond /search 300ms 404 not here",
        "click form > #go:not([a='b'])@10\nrespond search 2s fail",
        "request POST /pay?a=1@100:{\"sum\":5}\nrespond /search 200 [1,2]",
        "request HEAD :3000/users@1\nsignal SIGTERM@1",
        "signal int@20\nstdin a.txt@5",
    ];
    seeds.map(Vec::from).into()
}

fn run(name: &str, program: &str, model: Model) {
    let options = Options { model, ..Options::default() };
    if let Some(run) = runs::simulate_with(Snippet::from_text(name, program), options) {
        runs::tell(&run);
    }
}
