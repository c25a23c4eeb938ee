//! What must hold for all that is said about any case in the corpus.

use crate::support::search;
use clap::Parser;
use loopscope::cli::Target;
use loopscope::experiments::Bounds;
use loopscope::explain::{Line, Narrator, lines, why};
use loopscope::lang::Lang;
use loopscope::model::simulate;
use loopscope::options::Options;
use loopscope::snippet::{Snippet, samples};
use loopscope::trace::{Runtime, Trace};
use unicode_width::UnicodeWidthStr;

use crate::cases::Case;
use crate::support::{run_in, story, trace_of};

/// Two lines at 80 columns are the aim. Long names and error messages may take a third.
const TWO_LINES: usize = 156;
const THREE_LINES: usize = 234;

#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    target: Target,
}

fn runs(folders: &[&str]) -> impl Iterator<Item = (String, Snippet, Options, Trace)> {
    let cases = folders.iter().flat_map(|folder| Case::all_in(folder));
    cases.filter(|case| case.runtime != "node26").map(|case| {
        let mut target = CommandLine::parse_from(case.command_line("loopscope")).target;
        target.file = case.folder.join(&case.name).to_string_lossy().into_owned();
        let (snippet, options) = target.load(Lang::En).unwrap();
        let trace = simulate(&snippet, &options).unwrap();
        (format!("{} on {}", case.name, case.runtime), snippet, options, trace)
    })
}

#[test]
fn every_step_has_a_short_sentence_in_each_language() {
    let (mut all, mut long) = (0, 0);
    for (name, _, _, trace) in runs(&["wild", "browser", "node"]) {
        for step in trace.step_ids().take(300) {
            let [english, chinese] =
                [Lang::En, Lang::Zh].map(|lang| Narrator::new(&trace, lang).step(step));
            assert!(!english.contains(" for 0 ms, until"), "{name}: {english}");
            assert!(chinese.contains(|c| ('一'..='龥').contains(&c)), "{name}: {chinese}");
            for sentence in [english, chinese] {
                assert!((8..=THREE_LINES).contains(&sentence.width()), "{name}: {sentence}");
                assert!(
                    !sentence.contains(char::is_control) && !sentence.starts_with(' '),
                    "{name}: {sentence}"
                );
                (all, long) = (all + 1, long + usize::from(sentence.width() > TWO_LINES));
            }
        }
    }
    assert!(long * 100 < all, "{long} of {all} sentences take three lines");
}

/// The quiz, and the dashboard before its search is done, go by the one run alone.
#[test]
fn no_order_that_one_run_calls_guaranteed_is_flipped_by_a_race() {
    let mut flipped = 0;
    for (name, snippet, options, trace) in runs(&["races", "browser-races", "wild"]) {
        let bounds = Bounds { max_runs: 20, ..Bounds::default() };
        let races = search(&snippet, &options, &bounds);
        let (narrator, lines) = (Narrator::new(&trace, Lang::En), lines(&trace));
        let is_unique =
            |line: &&Line| lines.iter().filter(|other| other.text == line.text).count() == 1;
        let unique: Vec<_> = lines.iter().filter(is_unique).take(12).collect();
        for (index, first) in unique.iter().enumerate() {
            for second in &unique[index + 1..] {
                let alone = why(&narrator, first, second);
                let mut consulted = alone.clone();
                consulted.consult(&narrator, &races);
                assert!(
                    consulted.is_guaranteed() || !alone.is_guaranteed(),
                    "{name}: {:#?}",
                    alone.sentences
                );
                flipped += usize::from(consulted.sentences.concat().contains("--schedule"));
            }
        }
    }
    assert!(flipped > 20, "only {flipped} pairs raced");
}

/// Each of these cases is about the very mistake that is found. All the others get no finding.
#[test]
fn only_the_puzzles_with_a_mistake_in_them_get_findings() {
    let mut found = String::new();
    for case in
        Case::all_in("wild").iter().filter(|case| ["node", "browser"].contains(&&*case.runtime))
    {
        let report =
            run_in(&case.folder, &[case.command_line("check"), vec!["--json"]].concat()).json();
        let kinds =
            report["findings"].as_array().unwrap().iter().filter_map(|it| it["kind"].as_str());
        let kinds: Vec<_> =
            kinds.filter(|&kind| kind != "race" || !case.name.starts_with("race-")).collect();
        if !kinds.is_empty() {
            found += &format!("{} on {}: {}\n", case.name, case.runtime, kinds.join(", "));
        }
    }
    insta::assert_snapshot!(found);
}

#[test]
fn a_quiz_step_by_step() {
    let source = "\
async function main() {
  await helper();
  console.log('done');
}
async function helper() { return Promise.resolve(); }
setTimeout(() => console.log('timer'), 0);
main().catch(() => {}).finally(() => {});
";
    for (runtime, lang) in [(Runtime::Node, Lang::En), (Runtime::Browser, Lang::Zh)] {
        let trace = trace_of(source, runtime);
        let sentences: Vec<_> =
            trace.step_ids().map(|step| Narrator::new(&trace, lang).step(step)).collect();
        insta::assert_snapshot!(runtime.key(), sentences.join("\n"));
    }
}

#[test]
fn a_clamp_is_named_only_when_it_bites() {
    let trace = trace_of(
        "let n = 0;\n(function again() { if (n++ < 7) setTimeout(again, 0); })();",
        Runtime::Browser,
    );
    let clamps: Vec<_> =
        trace.job_ids().filter_map(|job| Narrator::new(&trace, Lang::En).clamp(job)).collect();
    assert_eq!(clamps, ["asked 0 ms, waits 4: seventh nested timer"]);
}

#[test]
fn a_job_says_what_it_waits_for_at_each_stage() {
    let trace = trace_of(
        "new Promise(resolve => setTimeout(resolve, 5))\n  .then(function show() {});",
        Runtime::Node,
    );
    let narrator = Narrator::new(&trace, Lang::En);
    let job = trace.job_ids().find(|&job| narrator.job_label(job) == "show L2").unwrap();
    let stages = [Some(trace[job].created), trace[job].queued, trace[job].left];
    insta::assert_snapshot!(stages.map(|step| narrator.waiting_for(job, step.unwrap())).join("\n"));
}

#[track_caller]
fn assert_tells(source: &str, runtime: Runtime, phrases: &[&str]) {
    let story = story(&trace_of(source, runtime));
    for phrase in phrases {
        assert!(story.contains(phrase), "expected `{phrase}` in:\n{story}");
    }
}

#[test]
fn a_listener_is_named_by_its_own_line_and_a_tick_by_who_queued_it() {
    let ticks =
        ["own tick for the callback ended() on line 11", "own tick for the callback on line 10"];
    assert_tells(&samples::open("node-six-phases").unwrap().text, Runtime::Node, &ticks);
    let socket = "const net = require('net');
const server = net.createServer((socket) => socket.end('hi')).listen(0, () => {
  const client = net.connect(server.address().port);
  client.on('data', function heard() { server.close(); });
});";
    assert_tells(socket, Runtime::Node, &["Poll runs the callback heard() on line 4"]);
    let alias = "const later = process.nextTick;\nlater(() => {});";
    assert_tells(alias, Runtime::Node, &["The nextTick callback on line 2"]);
}

#[test]
fn the_first_write_is_blamed_only_for_its_own_delay() {
    let timed = "Date.now();\nsetTimeout(() => {}, 0);\nconsole.log(1);";
    assert_tells(timed, Runtime::Node, &["4 ms late, because Node was setting up its output"]);
    let busy = "setTimeout(() => {}, 0);\nconsole.log(1);\nconst end = Date.now() + 50;\nwhile (Date.now() < end);";
    assert_tells(busy, Runtime::Node, &["because the script held the thread at line 4"]);
}

#[test]
fn a_combinator_waits_as_a_hidden_job() {
    let source = "Promise.any([new Promise(() => {})]);";
    assert_tells(
        source,
        Runtime::Node,
        &["\"report to Promise.any on line 1\" (#1) is in no queue yet"],
    );
}

#[test]
fn code_is_said_to_go_on_only_while_some_runs() {
    assert_tells("fetch('/a');", Runtime::Browser, &["The code goes on meanwhile."]);
    let page = Snippet::from_text("page.html", "<script src=ui.js></script>");
    let story = story(&simulate(&page, &Options::default()).unwrap());
    assert!(story.contains("waits for something outside") && !story.contains("goes on"), "{story}");
}

#[test]
fn no_callback_is_put_down_to_a_program_that_wrote_none() {
    let promised = "require('fs').promises.stat('/').catch(() => {});";
    assert_tells(promised, Runtime::Node, &["Poll runs Node's own callback for fs.promises.stat"]);
    let given = "require('fs').stat('/', () => {});";
    assert_tells(given, Runtime::Node, &["Poll runs the fs.stat callback on line 1"]);
}

#[test]
fn a_sentence_blames_and_promises_only_what_happened() {
    let waiting = "setTimeout(() => {}, 55);\nsetTimeout(() => setTimeout(() => {}, 30), 30);";
    assert_tells(waiting, Runtime::Browser, &["late, because Chromium lets"]);
    let rejected = "(async () => { await Promise.reject(); })().catch(() => {});";
    assert_tells(
        rejected,
        Runtime::Node,
        &["await throws only later", "its promise is already rejected"],
    );
}
