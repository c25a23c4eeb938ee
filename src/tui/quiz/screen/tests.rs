use unicode_width::UnicodeWidthStr;

use super::*;
use crate::lang::Lang;
use crate::options::Options;
use crate::snippet::course;
use crate::tui::painter::Painter;
use crate::tui::theme::Theme;

fn frame(screen: &mut Screen, size: (u16, u16)) -> String {
    let mut painter = Painter::new(Vec::new(), size);
    painter.draw(|buffer| screen.draw(buffer)).unwrap();
    painter.plain()
}

fn with_screen(sample: &str, lang: Lang, play: impl FnOnce(&mut Screen)) {
    let exercises = course::load(&[sample.to_owned()], Lang::En).unwrap();
    let mut quiz = Quiz::start(exercises, Options::default(), lang).unwrap();
    play(&mut Screen::new(&mut quiz, Theme::default().into()));
}

#[test]
fn question_explanation_and_score_at_80x24() {
    for (lang, name) in [(Lang::En, "english"), (Lang::Zh, "chinese")] {
        with_screen("promise-timer-nesting", lang, |screen| {
            let frames = ["a b ", "a", "  "].map(|keys| {
                keys.chars().for_each(|key| screen.press(KeyCode::Char(key)));
                frame(screen, (80, 24))
            });
            for row in frames.iter().flat_map(|frame| frame.lines().skip(1).take(22)) {
                assert_eq!(row.width(), 80, "{row}");
            }
            insta::assert_snapshot!(name, frames.join("\n"));
        });
    }
}

#[test]
fn any_keys_at_any_size_draw_and_never_reveal_what_is_asked() {
    use KeyCode::*;
    let keys = [Left, Right, Right, Up, Down, Enter, PageUp, PageDown, Char('b'), Char('f')];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..4 {
        with_screen("await-order", Lang::Zh, |screen| {
            for _ in 0..40 {
                screen.press(random.choice(keys).unwrap());
                frame(screen, (random.u16(1..90), random.u16(1..30)));
                if let Stage::Asking(_) = screen.quiz.stage {
                    assert!(!frame(screen, (120, 35)).contains("then L16"));
                    assert!(
                        screen.run.lines_until(screen.step) <= screen.quiz.round.revealed().count()
                    );
                }
            }
        });
    }
}

#[test]
fn no_sample_has_a_title_cut_at_80x24() {
    for (sample, lang) in
        course::of_samples(Lang::En).into_iter().zip([Lang::En, Lang::Zh].into_iter().cycle())
    {
        let Ok(mut quiz) = Quiz::start(vec![sample], Options::default(), lang) else { continue };
        let mut screen = Screen::new(&mut quiz, Theme::default().into());
        for key in "a a ".chars() {
            screen.press(KeyCode::Char(key));
            let frame = frame(&mut screen, (80, 24));
            let mut titles = frame.lines().filter_map(|row| row.split_once(['├', '┬']));
            assert!(titles.all(|(_, title)| !title.contains('…')), "{frame}");
        }
    }
}
