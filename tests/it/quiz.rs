//! The quiz, line by line through the binary. Its screens are tested beside their code.

use std::collections::BTreeSet;

use loopscope::model::simulate;
use loopscope::options::Options;
use loopscope::trace::Stream;
use loopscope::view::quiz::puzzle;

use crate::support::run_source;

#[test]
fn a_wrong_answer_is_explained_and_its_rule_comes_back_at_the_end() {
    let run =
        run_source("setTimeout1\nwhat?\nsetTimeout1\nb\n", &["quiz", "promise-timer-nesting"]);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn either_side_of_a_race_is_right() {
    for answer in ["timeout", "immediate"] {
        let stdout = run_source(answer, &["quiz", "timeout-vs-immediate"]).stdout;
        assert!(stdout.contains("This is a race") && stdout.contains("Score: 1/1"), "{stdout}");
        assert!(stdout.contains(&format!("Either is right.\n  │ {answer}\n")), "{stdout}");
    }
}

#[test]
fn the_whole_course_can_be_played() {
    let run = run_source(&"a\n".repeat(300), &["quiz"]);
    assert!(
        run.stdout.contains("── two-reads-race.js") && run.stdout.contains("Rules to revisit"),
        "{run:?}"
    );
    assert!(!run.stdout.contains("Watch"), "the hints give answers away");
}

#[test]
fn comments_do_not_give_the_answer_away() {
    let run = run_source(
        "setTimeout(() => console.log(1));\nconsole.log(2);\n// Output: 2, 1",
        &["quiz", "-"],
    );
    assert!(run.stdout.contains("What prints first?") && !run.stdout.contains("Output"), "{run:?}");
}

#[test]
fn an_endless_or_silent_program_ends_the_quiz_all_the_same() {
    let silent = run_source("1;", &["quiz", "-"]);
    assert!(silent.stderr.contains("nothing to predict") && silent.exit == 0);
    let endless = run_source("let n = 0; setInterval(() => console.log(n++), 9);", &["quiz", "-"]);
    assert!(endless.stdout.contains("Score: 0/0"), "{endless:?}");
}

#[test]
fn puzzles_are_fresh_short_and_print_each_number_once() {
    for level in 1..=puzzle::HARDEST {
        let puzzles: Vec<_> = (0..30).map(|seed| puzzle::generate(level, seed)).collect();
        assert!(puzzles.iter().map(|puzzle| &puzzle.text).collect::<BTreeSet<_>>().len() >= 25);
        for puzzle in puzzles {
            let text = &puzzle.text;
            assert!(
                text.lines().count() <= 16 && text.lines().all(|line| line.len() <= 48),
                "{text}"
            );
            let stdout = simulate(&puzzle, &Options::default()).unwrap().printed(Stream::Stdout);
            let mut numbers: Vec<usize> =
                stdout.lines().map(|line| line.parse().unwrap()).collect();
            numbers.sort_unstable();
            assert_eq!(numbers, Vec::from_iter(1..=text.matches("log(").count()), "{text}");
        }
    }
}
