//! The dashboard as an asciicast (version 2): a header, then one line for each change of the screen.

use std::fmt::Write as _;
use std::io::{self, Write};

use serde_json::json;

use super::json::write_line;
use super::{Camera, Detail, Recording, Selection};
use crate::explain::excerpt;
use crate::trace::Event;

/// How long a step and a note stay on the screen, in milliseconds.
const STEP_TIME: u64 = 1500;
const NOTE_TIME: u64 = 3000;

const CLEAR_AND_HIDE_CURSOR: &str = "\x1b[2J\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

pub fn write(
    recording: &Recording,
    selection: &Selection,
    camera: &mut dyn Camera,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (columns, rows) = camera.size();
    // Notes get a row of their own, under the dashboard.
    let has_notes = selection.stops().any(|(_, notes)| !notes.is_empty());
    let height = rows + u16::from(has_notes);
    let title = excerpt(&recording.run.snippet.name, 200);
    write_line(&json!({ "version": 2, "width": columns, "height": height, "title": title }), out)?;

    let mut cast = Cast { out, now: 0, shown: Vec::new() };
    cast.event("o", CLEAR_AND_HIDE_CURSOR)?;
    for (step, notes) in selection.stops() {
        let is_landmark = matches!(recording.run.trace[step].event, Event::Dequeue(_) | Event::End);
        if selection.detail == Detail::Callbacks && !is_landmark && notes.is_empty() {
            continue;
        }
        let mut screen: Vec<String> = camera.ansi(step).split('\n').map(str::to_owned).collect();
        screen.resize(height.into(), String::new());
        cast.show(screen.clone(), STEP_TIME)?;
        for note in notes {
            cast.event("m", &excerpt(note, 1000))?;
            screen[usize::from(rows)] =
                format!("> {}", excerpt(note, usize::from(columns).saturating_sub(3)));
            cast.show(screen.clone(), NOTE_TIME)?;
        }
    }
    cast.event("o", SHOW_CURSOR)
}

struct Cast<'a> {
    out: &'a mut dyn Write,
    now: u64,
    shown: Vec<String>,
}

impl Cast<'_> {
    /// Redraws the rows that differ, and stays for a while.
    fn show(&mut self, screen: Vec<String>, stay: u64) -> io::Result<()> {
        let mut changes = String::new();
        for (index, row) in screen.iter().enumerate() {
            if self.shown.get(index) != Some(row) {
                // Writing to a string cannot fail.
                let _ = write!(changes, "\x1b[{};1H\x1b[0m\x1b[2K{row}", index + 1);
            }
        }
        self.event("o", &changes)?;
        (self.shown, self.now) = (screen, self.now + stay);
        Ok(())
    }

    fn event(&mut self, code: &str, data: &str) -> io::Result<()> {
        write_line(&json!([self.now as f64 / 1000.0, code, data]), self.out)
    }
}
