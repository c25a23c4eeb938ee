//! The files in `format-1` were written by the first release. They must never be written again.

use std::fs;

use loopscope::lang::Lang;
use loopscope::options::Limits;
use loopscope::session::{Recorded, Replay};
use loopscope::trace::{Event, StepId, Trace};
use loopscope::tui::Screen;
use serde_json::Value;

use super::json_lines;
use crate::folder::invoke;
use crate::support::repository;

pub fn released() -> Vec<String> {
    let folder = fs::read_dir(repository().join("tests/it/recordings/format-1")).unwrap();
    folder.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

fn changed(recording: &str, change: impl FnMut(&mut Value)) -> String {
    let mut lines = json_lines(recording);
    lines.iter_mut().for_each(change);
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// As if the model had changed: its steps are numbered otherwise, or it runs the program otherwise.
fn with_changed_models(recording: &str) -> [String; 4] {
    let renumbered = changed(recording, |line| {
        for key in ["step", "steps"] {
            if let Some(number) = line[key].as_u64() {
                line[key] = (number * 3 + 1).into();
            }
        }
    });
    let with_option = |key: &str, value: Value| {
        changed(recording, |line| {
            if let Some(options) = line.get_mut("options") {
                options[key] = value.clone();
            }
        })
    };
    [
        recording.to_owned(),
        renumbered,
        with_option("schedule", "77:1".into()),
        with_option("max_steps", 3.into()),
    ]
}

fn open(recording: &str) -> Replay {
    Recorded::read(recording.as_bytes(), Limits::DEFAULT).unwrap().open()
}

fn started_lines(trace: &Trace) -> Vec<Option<u64>> {
    let line = |&step: &StepId| trace[step].at.map(|at| trace[at].span.line.into());
    trace.callback_starts().iter().map(line).collect()
}

#[test]
fn each_replays_with_its_own_output_order_and_notes() {
    let mut outlines = 0;
    for recording in released().iter().flat_map(|it| with_changed_models(it)) {
        let lines = &json_lines(&recording)[1..];
        let Replay { run, visits } = open(&recording);
        let trace = &run.trace;
        outlines += usize::from(trace.source.outline().is_some());
        let Some(visits) = visits else {
            let writes = lines.iter().filter_map(|line| line["data"].as_str());
            assert!(trace.writes().eq(writes), "{recording}");
            let starts =
                lines.iter().filter(|line| line["event"] == "dequeue" || line["event"] == "start");
            let mut started = started_lines(trace).into_iter();
            assert!(starts.into_iter().all(|line| started.any(|it| it == line["line"].as_u64())));
            continue;
        };
        assert_eq!(visits.len(), lines.len());
        for (visit, line) in visits.iter().zip(lines) {
            let data = match trace[visit.step].event {
                Event::Output(write) => trace.writes().nth(write as usize),
                _ => None,
            };
            assert_eq!(data, line["data"].as_str());
            assert_eq!(visit.notes.first().map(String::as_str), line["notes"][0].as_str());
        }
    }
    assert!(outlines >= released().len());
}

#[test]
fn an_outline_has_the_recorded_words_and_says_what_is_missing() {
    for recording in released() {
        let [.., outlined] = with_changed_models(&recording);
        let converted = invoke(&outlined, &["replay", "a.js", "--format", "json"]);
        assert!(converted.stderr.contains("are missing"), "{}", converted.stderr);
        // It is kept just as well in today's format.
        let again = invoke(&converted.stdout, &["replay", "a.js", "--format", "json"]).stdout;
        for (old, new) in json_lines(&recording).iter().zip(json_lines(&again)).skip(1) {
            for key in ["ms", "phase", "event", "line", "text", "queue", "label", "data", "notes"] {
                assert_eq!(old[key], new[key], "{key} of {old}");
            }
        }

        let run = open(&outlined).run;
        let mut screen = Screen::new(&run, Lang::En, (120, 35));
        screen.press(&["1", "2", "3"].map(|view| format!("{view}gssssnsnsnso")).concat());
        screen.keys("2G");
        assert!(screen.text().contains(run.trace.writes().last().unwrap().trim()));
    }
}
