use crossterm::event::Event;
use loopscope::lang::Lang;
use loopscope::snippet::samples;
use loopscope::tui::{Look, Theme};
use unicode_width::UnicodeWidthStr;

use super::{MEDIUM, SMALL, VIEWS, open, sample};

const MOVES: &str = "sSvVyYnNfFpPoOcCgGsssnnjk><";

#[test]
fn a_step_looks_the_same_however_it_was_reached() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in ["node-six-phases", "await-order", "alert-order", "call-stack"] {
        for (size, view) in [SMALL, MEDIUM].into_iter().cycle().skip(name.len()).zip(VIEWS) {
            let (mut wandering, mut direct) =
                (sample(name, Lang::En, size), sample(name, Lang::En, size));
            direct.keys(view);
            let last = wandering.keys(view).keys("G").step().number();
            for _ in 0..4 {
                let moves: String = (0..8)
                    .filter_map(|_| random.choice(MOVES.chars().collect::<Vec<_>>()))
                    .collect();
                let jump = format!(":{}<Enter>", random.u32(1..=last));
                wandering.press(&moves);
                let frame = wandering.keys(&jump).coloured();
                assert!(frame == direct.keys(&jump).coloured(), "{name}: {moves}{jump}\n{frame}");
            }
        }
    }
}

#[test]
fn every_overlay_fits_every_tiny_size() {
    for keys in ["", "?", "i", "!", "/微", "<C-o>", "Gwwkw", "<Tab>z", "t", "2", "3", "3zz"] {
        let mut screen = sample("tick-before-promise", Lang::Zh, SMALL);
        screen.keys(keys);
        for (columns, rows) in
            (1..=9).flat_map(|columns| (1..=6_u16).map(move |rows| (columns, rows)))
        {
            screen.send(Event::Resize(columns, rows));
            assert!(screen.text().lines().count() <= usize::from(rows));
        }
    }
}

#[test]
fn borders_stay_aligned_whatever_the_text() {
    let text = "const 名字 = '👩‍👩‍👧 表情';\t// 制表符\n\tconsole.log(名字.repeat(40), '\\x1b[2J\\té');\n/* \x1b]0;title\x07 */";
    for size in [SMALL, (81, 24), MEDIUM] {
        let mut screen = open("中文.js", text, Lang::Zh, size);
        for keys in ["s", "s", "3", "G", "2", ">", "1", "?"] {
            let frame = screen.keys(keys).text();
            assert!(!frame.contains(|c: char| c.is_control() && c != '\n'), "{frame}");
            for line in frame.lines().filter(|line| line.starts_with(['│', '├', '╭', '╰']))
            {
                assert_eq!(line.width(), usize::from(size.0), "{frame}");
            }
        }
    }
}

#[test]
fn ascii_mode_draws_nothing_else() {
    let mut look = Look::from(Theme::default());
    look.ascii = true;
    for name in samples::all().iter().map(|sample| sample.name()).step_by(3) {
        let mut screen = sample(name, Lang::En, MEDIUM).with_look(look.clone());
        for keys in ["b", "n", "ss", "2", "n", "3", "<Tab>", "?"] {
            let frame = screen.keys(keys).text();
            assert!(frame.is_ascii(), "{frame}");
        }
    }
}

#[test]
fn every_sample_runs_to_its_lesson_within_the_borders() {
    for (index, entry) in samples::all().iter().enumerate() {
        let lang = if index % 2 == 0 { Lang::En } else { Lang::Zh };
        let mut screen = sample(entry.name(), lang, SMALL);
        screen.press(VIEWS[index % VIEWS.len()]);
        for key in "snsnsoG".chars() {
            screen.press(&key.to_string());
            let frame = screen.text();
            assert!(
                frame.lines().filter(|line| line.starts_with('│')).all(|line| line.width() == 80),
                "{frame}"
            );
        }
        let lesson: String = entry.lesson.get(lang).chars().take(4).collect();
        assert!(screen.text().contains(&format!("▸ {lesson}")), "{}", screen.text());
    }
}
