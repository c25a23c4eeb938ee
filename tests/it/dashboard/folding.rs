//! Empty phases, and other people's jobs, as one step.

use loopscope::lang::Lang;

use super::{MEDIUM, SMALL, assert_hides, assert_shows, program, sample};

#[test]
fn a_run_of_empty_phases_is_one_step_but_p_stops_at_each() {
    let mut screen = program("setImmediate(() => {});", SMALL);
    let before = screen.keys("ss").step();
    let after = screen.keys("s").step();
    assert_shows(&screen, "passes timers, pending and idle/prepare");
    assert_eq!(screen.keys("S").step(), before);
    assert_shows(screen.keys("p"), "timers phase");
    assert_shows(screen.keys("p"), "pending phase");
    assert_eq!(screen.keys("pp").step(), after);
}

#[test]
fn other_peoples_jobs_fold_in_queues_and_moves_until_a_key_unfolds_them() {
    let count = |keys: &str, key: &str| {
        let mut screen = sample("node-six-phases", Lang::En, (40, 10));
        let last = screen.keys(keys).keys("G").step();
        screen.press("g");
        (1..).find(|_| screen.keys(key).step() == last).unwrap()
    };
    assert!(count("", "n") * 2 < count("J", "n"));
    assert!(count("", "s") * 3 < count("J", "s") * 2);

    let mut screen = sample("node-six-phases", Lang::En, MEDIUM);
    assert_shows(screen.keys("ooo"), "⋯ 1 job inside Node");
    assert_hides(screen.keys("J"), "⋯ 1 job");
}

#[test]
fn stepping_back_stops_where_stepping_forward_did() {
    for (name, keys) in [("node-six-phases", ""), ("node-six-phases", "J"), ("raf-vs-timers", "")] {
        let mut screen = sample(name, Lang::En, (40, 10));
        let mut stops = vec![screen.keys(keys).step()];
        while screen.keys("s").step() > stops[stops.len() - 1] {
            stops.push(screen.step());
        }
        for &stop in stops.iter().rev().skip(1) {
            assert_eq!(screen.keys("S").step(), stop, "{name}");
        }
    }
}

#[test]
fn the_hidden_jobs_of_the_users_promises_never_fold() {
    let mut screen = program("Promise.resolve().then(() => Promise.resolve());", MEDIUM);
    assert_shows(screen.keys("nn"), "◆2");
    assert_hides(&screen, "Folded");
}
