//! Cards that slide, and the marker that goes round.

use loopscope::lang::Lang;
use loopscope::view::moves::Stride;

use super::{MEDIUM, SMALL, WIDE, assert_shows, find, program, sample};

#[test]
fn a_card_slides_from_its_queue_to_the_stack_and_back() {
    let mut screen = program("Promise.resolve().then(function next() {});", SMALL);
    let started = screen.keys("n").step();
    let (queued, in_queue) = (screen.keys("S").step(), find(&screen, "◆1 next"));
    screen.frame(started);
    let on_stack = find(&screen, "◆1 next");
    let mut place = |from, to, fraction| {
        screen.frame_between(from, to, fraction);
        assert_eq!(screen.text().matches("◆1 next").count(), 1, "{}", screen.text());
        find(&screen, "◆1 next")
    };
    assert_eq!([0.0, 1.0].map(|at| place(queued, started, at)), [in_queue, on_stack]);
    assert_eq!([0.0, 1.0].map(|at| place(started, queued, at)), [on_stack, in_queue]);
    assert!((on_stack.1 + 1..in_queue.1).contains(&place(queued, started, 0.3).1));
}

#[test]
fn a_new_card_comes_from_the_line_that_made_it() {
    let mut screen = program("const ms = 5;\nsetTimeout(function later() {}, ms);", MEDIUM);
    let (before, made) = (screen.keys("s").step(), screen.keys("s").step());
    screen.frame_between(before, made, 0.0);
    assert_eq!(find(&screen, "◷1 later").1, find(&screen, "setTimeout(function").1);
}

#[test]
fn the_marker_goes_round_the_ring_into_the_next_lap() {
    let mut screen = program("setImmediate(() => setImmediate(() => {}));", MEDIUM);
    let (first, second) = (screen.keys("n").step(), screen.keys("n").step());
    let at_rest = find(&screen, "● check");
    screen.frame_between(first, second, 0.3);
    assert_shows(&screen, "○ check");
    assert!(find(&screen, "●").0 < at_rest.0, "{}", screen.text());
}

#[test]
fn motion_ends_at_the_still_frame_and_stays_on_any_screen() {
    let mut random = fastrand::Rng::with_seed(3);
    for name in ["node-six-phases", "await-order", "input-outranks-timers"] {
        for size in [SMALL, WIDE, (random.u16(1..50), random.u16(1..40))] {
            let mut screen = sample(name, Lang::Zh, size);
            let stops = screen.stops(Stride::Step);
            for _ in 0..6 {
                let at = random.usize(1..stops.len());
                let (from, to) = random.choice([(at - 1, at), (at, at - 1), (0, at)]).unwrap();
                screen.frame_between(stops[from], stops[to], random.f32());
                let arrived = screen.frame_between(stops[from], stops[to], 1.0).clone();
                assert!(arrived == *screen.frame(stops[to]));
            }
        }
    }
}
