//! A recording holds its trace.

use loopscope::control::Control;
use loopscope::experiments::Run;
use loopscope::explain::{Narrator, findings, lines, why};
use loopscope::lang::Lang;
use loopscope::options::{Limits, Model, Options};
use loopscope::session::{Format, Recorded, Recording, Settings};
use loopscope::snippet::{Snippet, samples};
use loopscope::trace::{Queue, Runtime, StepId};
use loopscope::tui::Screen;

use super::first_format::released;
use super::{QUIZ, json_lines};
use crate::folder::{Folder, invoke};
use crate::generated::program::{Level, program};
use crate::support::story;

fn written(run: &Run) -> Vec<u8> {
    let (mut bytes, mut camera) = (Vec::new(), Screen::new(run, Lang::En, Screen::RECORDING_SIZE));
    let recording = Recording { run, visits: None, lang: Lang::En };
    recording.write(&mut bytes, Format::Json, &Settings::default(), &mut camera).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> Run {
    Recorded::read(bytes, Limits::DEFAULT).unwrap().open().run
}

fn simulate(snippet: Snippet, model: Model) -> Run {
    Run::simulate(snippet, Options { model, ..Options::default() }, &Control::default()).unwrap()
}

fn random_runs(count: u64) -> impl Iterator<Item = Run> {
    (0..count).map(|seed| {
        let (level, runtime) = match seed % 3 {
            0 => (Level::Promises, Runtime::Browser),
            1 => (Level::Files, Runtime::Node),
            _ => (Level::Timers, Runtime::Node10),
        };
        let snippet = Snippet::from_text("a.js", &program(seed, level));
        simulate(snippet, Model { runtime: Some(runtime), ..Model::default() })
    })
}

fn sample_runs() -> impl Iterator<Item = Run> {
    samples::all().iter().map(|sample| {
        let snippet = samples::open(sample.name()).unwrap();
        let model = snippet.model().unwrap();
        simulate(snippet, model)
    })
}

#[test]
fn a_trace_that_is_read_back_gives_the_same_sentences_answers_and_findings() {
    for run in random_runs(30).chain(sample_runs()).filter(|run| !run.trace.ending.was_stopped()) {
        let back = read(&written(&run));
        let told = |run: &Run| {
            let (narrator, lines) = (Narrator::new(&run.trace, Lang::En), lines(&run.trace));
            let answers = lines.windows(2).map(|pair| why(&narrator, &pair[0], &pair[1]).sentences);
            (story(&run.trace), answers.collect::<Vec<_>>(), findings(&narrator))
        };
        assert_eq!(told(&run), told(&back), "{}", run.snippet.text);
        assert!(back.experiments(&Control::default()).is_ok(), "{}", run.snippet.text);
    }
}

#[test]
fn a_trace_that_is_read_back_gives_the_same_panes_at_every_step() {
    for run in random_runs(3) {
        let mut screens =
            [&run, &read(&written(&run))].map(|run| Screen::new(run, Lang::En, (120, 35)));
        for _ in run.trace.step_ids() {
            let [first, second] = screens.each_mut().map(|screen| screen.keys("s").text());
            assert_eq!(first, second, "{}", run.snippet.text);
        }
    }
}

#[test]
fn any_beginning_of_a_run_can_be_stored_and_keeps_its_queues() {
    for run in random_runs(30) {
        let until = StepId::new(
            fastrand::Rng::with_seed(run.snippet.text.len() as u64)
                .usize(..run.trace.steps.len().min(500) - 1),
        );
        let cut = Run::new(run.snippet.clone(), run.options.clone(), run.trace.beginning(until));
        let back = read(&written(&cut));
        for &queue in Queue::of(run.trace.platform.runtime) {
            let total = |run: &Run| run.trace.queued(queue, until, 0).total;
            assert_eq!(total(&run), total(&back), "{}", run.snippet.text);
        }
        assert!(story(&back.trace).ends_with("though the run went on.\n"));
    }
}

#[test]
fn a_replay_shows_what_is_stored_whatever_the_model_does_now() {
    let recorded = invoke("", &["record", "timeout-vs-immediate", "--format", "json"]).stdout;
    let printed = |json: &str| {
        json_lines(json)
            .iter()
            .filter_map(|it| Some(it["data"].as_str()?.to_owned()))
            .collect::<String>()
    };
    let drifted = recorded.replace("'timeout'", "'TIMEOUT'");
    let folder = Folder::with(&drifted);
    assert_eq!(
        printed(&folder.run(&["replay", "a.js", "--format", "json"]).stdout),
        printed(&recorded)
    );

    let answer = folder.run(&["why", "a.js", "timeout", "immediate"]);
    assert!(answer.exit == 0 && answer.stderr.contains("not available"), "{answer:?}");
    assert!(folder.run(&["races", "a.js"]).stderr.contains("not available"));
}

#[test]
fn the_commands_take_a_recording_as_they_take_its_snippet() {
    let folder = Folder::with(&format!("{QUIZ}(async () => await new Promise(() => {{}}))();"));
    folder.run(&["record", "a.js", "--runtime", "node", "-o", "r.json"]);
    for command in [&["why", "@1", "@2"][..], &["check"], &["record"]] {
        let run = |file: &[&str]| folder.run(&[&command[..1], file, &command[1..]].concat()).stdout;
        assert_eq!(run(&["r.json"]), run(&["a.js", "--runtime", "node"]));
    }
    let refusal = folder.run(&["check", "r.json", "--runtime", "browser"]);
    assert!(refusal.exit == 2 && refusal.stderr.contains("is a recording"), "{refusal:?}");
}

#[test]
fn a_recording_takes_at_most_twice_the_bytes_of_its_first_format() {
    for old in released() {
        let new = invoke(&old, &["replay", "a.js", "--format", "json"]).stdout;
        assert!(new.len() <= 2 * old.len(), "{} against {}: {old}", new.len(), old.len());
    }
}

#[test]
fn a_recording_opens_as_windows_saves_it() {
    let folder = Folder::with(QUIZ);
    let json = folder.run(&["record", "a.js", "--format", "json"]).stdout;
    let text = format!("\u{feff}{}", json.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.path("r.json"), utf16).unwrap();
    assert_eq!(folder.run(&["record", "r.json", "--format", "json"]).stdout, json);
}

#[test]
fn a_file_that_is_no_whole_recording_says_so() {
    let whole = invoke(QUIZ, &["record", "a.js", "--format", "json", "--keys", "nG"]).stdout;
    let cases = [
        (String::new(), "not a JSON recording"),
        (QUIZ.to_owned(), "not a JSON recording"),
        (whole.replace("\"version\":2", "\"version\":99"), "needs a newer loopscope"),
        (whole[..100].to_owned(), "damaged on line 1"),
        (whole.replace("\"tables\":\"", "\"tables\":\"AAAA"), "damaged on line 1"),
        (whole.replacen("\"step\":", "\"step\":-", 1), "damaged on line 2"),
        (whole.trim_end().rsplit_once('\n').unwrap().0.to_owned(), "it ends after"),
    ];
    for (content, cause) in cases {
        let failure = invoke(&content, &["replay", "a.js"]);
        assert!(failure.exit == 2 && failure.stderr.contains(cause), "{}", failure.stderr);
    }
}

#[test]
fn damage_is_refused_or_leads_to_a_trace_that_can_be_told() {
    let mut wholes: Vec<_> = released().into_iter().map(String::into_bytes).collect();
    wholes.extend(random_runs(8).map(|run| written(&run)));
    let (mut random, mut opened) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..600 {
        let mut bytes = random.choice(&wholes).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            let junk = random
                .choice(["", "0", "99999", "4294967295", "-", "\"", "\n", "null", "\u{ff}"])
                .unwrap();
            bytes.splice(at..(at + random.usize(..3)).min(bytes.len()), junk.bytes());
        }
        // With no steps to spare, format 1 opens as an outline.
        if let Ok(recorded) = Recorded::read(&bytes[..], Limits { max_steps: 1, ..Limits::DEFAULT })
        {
            opened += 1;
            let replay = recorded.open();
            assert!(replay.run.options.limits.max_steps <= 1);
            assert!(!story(&replay.run.trace).is_empty());
            let mut visits = replay.visits.iter().flatten();
            assert!(visits.all(|visit| visit.step <= replay.run.trace.last_step()));
        }
    }
    assert!((30..570).contains(&opened), "{opened}");
}
