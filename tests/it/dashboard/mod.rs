//! The dashboard: what it draws, how it moves, and how it treats a real terminal.

mod folding;
mod motion;
mod moves;
mod properties;
#[cfg(unix)]
mod pty;
mod screens;
mod sessions;
mod the_loop;
mod waterfall;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use loopscope::lang::Lang;
use loopscope::options::Options;
use loopscope::snippet::{Raw, samples};
use loopscope::tui::Screen;
use unicode_width::UnicodeWidthStr;

const SMALL: (u16, u16) = (80, 24);
const MEDIUM: (u16, u16) = (120, 35);
const WIDE: (u16, u16) = (200, 50);
/// The keys of the Loop, Detail and Waterfall views.
const VIEWS: [&str; 3] = ["1", "2", "3"];

fn open(name: &str, text: &str, lang: Lang, size: (u16, u16)) -> Screen {
    let raw = Raw { name: name.to_owned(), text: text.to_owned(), path: None };
    let mut screen = Screen::open(raw, Options::default(), lang, size);
    screen.settle();
    screen
}

fn program(text: &str, size: (u16, u16)) -> Screen {
    open("test.js", text, Lang::En, size)
}

fn in_detail(text: &str, size: (u16, u16)) -> Screen {
    let mut screen = program(text, size);
    screen.keys("2");
    screen
}

fn sample(name: &str, lang: Lang, size: (u16, u16)) -> Screen {
    let sample = samples::open(name).unwrap();
    open(&sample.name, &sample.text, lang, size)
}

/// The column and the row at which a text first stands.
#[track_caller]
fn find(screen: &Screen, text: &str) -> (u16, u16) {
    let frame = screen.text();
    let find =
        |(row, line): (usize, &str)| Some((line[..line.find(text)?].width() as u16, row as u16));
    frame.lines().enumerate().find_map(find).expect(&frame)
}

#[track_caller]
fn click(screen: &mut Screen, text: &str) {
    let ((column, row), kind) = (find(screen, text), MouseEventKind::Down(MouseButton::Left));
    screen.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
}

#[track_caller]
fn assert_shows(screen: &Screen, text: &str) {
    assert!(screen.text().contains(text), "expected `{text}` in:\n{}", screen.text());
}

#[track_caller]
fn assert_hides(screen: &Screen, text: &str) {
    assert!(!screen.text().contains(text), "did not expect `{text}` in:\n{}", screen.text());
}
