//! The dashboard: what it draws, how it moves, and how it treats a real terminal.

mod moves;
mod properties;
#[cfg(unix)]
mod pty;
mod screens;

use loopscope::lang::Lang;
use loopscope::options::Options;
use loopscope::snippet::{Raw, samples};
use loopscope::tui::Screen;

const SMALL: (u16, u16) = (80, 24);
const MEDIUM: (u16, u16) = (120, 35);

fn open(name: &str, text: &str, lang: Lang, size: (u16, u16)) -> Screen {
    let raw = Raw { name: name.to_owned(), text: text.to_owned(), path: None };
    let mut screen = Screen::open(raw, Options::default(), lang, size);
    screen.settle();
    screen
}

fn program(text: &str, size: (u16, u16)) -> Screen {
    open("test.js", text, Lang::En, size)
}

fn sample(name: &str, lang: Lang, size: (u16, u16)) -> Screen {
    let sample = samples::open(name).unwrap();
    open(&sample.name, &sample.text, lang, size)
}

#[track_caller]
fn assert_shows(screen: &Screen, text: &str) {
    assert!(screen.text().contains(text), "expected `{text}` in:\n{}", screen.text());
}

#[track_caller]
fn assert_hides(screen: &Screen, text: &str) {
    assert!(!screen.text().contains(text), "did not expect `{text}` in:\n{}", screen.text());
}
