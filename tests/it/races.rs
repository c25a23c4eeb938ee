//! `loopscope races` lists what real runtimes were seen to print, and little else.

use serde::Deserialize;

use crate::cases::Case;
use crate::support::{run_in, run_source};

#[derive(Deserialize)]
struct Races {
    complete: bool,
    outcomes: Vec<Outcome>,
}

#[derive(Deserialize)]
struct Outcome {
    stdout: String,
    exit: i32,
    schedule: String,
}

fn races_of(case: &Case) -> Races {
    // A tenth of the usual search must do. One case has 753 outcomes.
    let flags = vec!["--json", "--max-runs", "500"];
    let found = run_in(&case.folder, &[case.command_line("races"), flags].concat());
    serde_json::from_str(&found.stdout).unwrap_or_else(|_| panic!("{}: {found:?}", case.name))
}

#[test]
fn every_recorded_output_is_listed_and_its_schedule_replays_it() {
    let mut missing = Vec::new();
    let pages = Case::all_in("page").into_iter().filter(|case| case.results.len() > 1);
    for case in ["races", "browser-races", "wild"].into_iter().flat_map(Case::all_in).chain(pages) {
        let races = races_of(&case);
        for real in &case.results {
            if !races
                .outcomes
                .iter()
                .any(|ours| ours.stdout == real.stdout && ours.exit == real.exit)
            {
                missing.push(format!("{} on {}: {real:?}", case.name, case.runtime));
            }
        }
        for outcome in &races.outcomes {
            let replay = [case.command_line("run"), vec!["--schedule", &outcome.schedule]].concat();
            let replayed = run_in(&case.folder, &replay);
            assert_eq!(
                (&replayed.stdout, replayed.exit),
                (&outcome.stdout, outcome.exit),
                "{replay:?}"
            );
        }
    }
    assert!(missing.is_empty(), "{}", missing.join("\n"));
}

#[test]
fn nine_in_ten_stable_cases_have_exactly_one_outcome() {
    for folder in ["node", "browser", "language"] {
        let mut cases = Case::all_in(folder);
        cases.retain(|case| matches!(case.runtime.as_str(), "node" | "browser"));
        let racy: Vec<_> = cases
            .iter()
            .filter(|case| races_of(case).outcomes.len() > 1)
            .map(|case| &case.name)
            .collect();
        eprintln!("{folder}: {} of {} are called racy: {racy:#?}", racy.len(), cases.len());
        assert!(racy.len() * 10 <= cases.len());
    }
}

const TIMEOUT_AGAINST_IMMEDIATE: &str = "\
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
";

#[test]
fn a_race_is_shown_with_its_cause() {
    insta::assert_snapshot!(run_source(TIMEOUT_AGAINST_IMMEDIATE, &["races", "-"]).stdout);
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let cut = |more: &[&str]| {
        run_source(TIMEOUT_AGAINST_IMMEDIATE, &[&["races", "-", "--max-runs", "1"], more].concat())
    };
    assert!(!serde_json::from_str::<Races>(&cut(&["--json"]).stdout).unwrap().complete);
    assert!(cut(&[]).stdout.contains("cut short"));
}

#[test]
fn a_long_run_counts_as_several() {
    let source = "setTimeout(() => console.log(1)); setImmediate(() => console.log(2));
        for (let i = 0; i < 500; i++) queueMicrotask(() => {});";
    let search = |most| run_source(source, &["races", "-", "--json", "--max-runs", most]).stdout;
    assert!(search("3").contains("\"runs\": 1") && search("3").contains("\"complete\": false"));
    assert!(search("100").contains("\"complete\": true"));
}

#[test]
fn chance_is_mentioned() {
    assert!(
        run_source("console.log(Math.random() < 2)", &["races", "-"])
            .stdout
            .contains("Math.random")
    );
}

/// The outputs of a complete search, each of which its schedule replays.
#[track_caller]
fn outputs(source: &str) -> Vec<String> {
    let races: Races =
        serde_json::from_str(&run_source(source, &["races", "-", "--json"]).stdout).unwrap();
    assert!(races.complete, "{source}");
    let replayed = |outcome: Outcome| {
        let again = run_source(source, &["run", "-", "--schedule", &outcome.schedule]);
        assert_eq!(again.stdout, outcome.stdout, "{}", outcome.schedule);
        outcome.stdout.split_whitespace().collect()
    };
    races.outcomes.into_iter().map(replayed).collect()
}

#[test]
fn responses_cross_unless_one_waits_for_the_other_or_is_sent_much_later() {
    let ask = "const ask = (q) => fetch('https://example.com/' + q).then(() => console.log(q));";
    assert_eq!(outputs(&format!("{ask} ask('a'); setTimeout(ask, 900, 'b');")), ["ab", "ba"]);
    assert_eq!(outputs(&format!("{ask} ask('a'); setTimeout(ask, 2000, 'b');")), ["ab"]);
    assert_eq!(outputs(&format!("{ask} ask('a').then(() => ask('b'));")), ["ab"]);
}

#[test]
fn chance_is_a_race_only_where_it_moves_a_callback() {
    let delays = "for (const name of 'abc') setTimeout(console.log, Math.random() * 900, name);";
    assert_eq!(outputs(delays).len(), 6);
    let by_crypto =
        "for (const name of 'ab') setTimeout(console.log, require('crypto').randomInt(900), name);";
    assert_eq!(outputs(by_crypto).len(), 2);
    assert_eq!(
        outputs("setTimeout(() => console.log(Math.random()), Math.random() * 900);").len(),
        1
    );
}

#[test]
fn estimated_work_is_a_range_but_a_wait_for_the_clock_is_not() {
    let around = |work| {
        format!("setTimeout(console.log, 150, 'a'); {work}; setTimeout(console.log, 20, 'b');")
    };
    assert_eq!(outputs(&around("for (let i = 0; i < 8e7; i++);")), ["ba", "ab"]);
    assert_eq!(outputs(&around("for (const end = Date.now() + 80; Date.now() < end; );")), ["ba"]);
}

#[test]
fn a_crowd_of_silent_calls_takes_few_runs_yet_its_order_is_noticed() {
    let crowd = |report| {
        let source = format!(
            "let n = 0, first; for (let i = 0; i < 40; i++) require('fs').stat('.', () => {{
                first ??= i; if (++n === 40) console.log({report}); }});"
        );
        run_source(&source, &["races", "-", "--json", "--max-runs", "20"]).json()
    };
    assert_eq!(crowd("n")["complete"], true);
    assert_eq!(crowd("n")["outcomes"].as_array().unwrap().len(), 1);
    assert!(crowd("first")["outcomes"].as_array().unwrap().len() > 1);
}
