//! The dashboard as an SVG: a picture of one step, or an animation of several that needs no script.

use std::fmt::Write as _;
use std::io::{self, Write};

use indexmap::IndexMap;

use super::album::{Album, Placed};
use super::drawing::{HEIGHT, WIDTH, escaped, hex};
use super::{Cell, Ink, Picture, Shot, motion, stops};
use crate::explain::excerpt;
use crate::session::{Camera, Recording, Selection};

/// How long each thing stays, in milliseconds. The last step stays twice as long.
const STEP_TIME: u32 = 1800;
const NOTE_TIME: u32 = 3000;
const MOTION_FRAME_TIME: u32 = 50;

const MARGIN: u32 = 12;

pub fn write(
    recording: &Recording,
    selection: &Selection,
    camera: &mut dyn Camera,
    out: &mut dyn Write,
) -> io::Result<()> {
    let stops = stops(recording, selection, camera);
    let (view, size) = (camera.view(), camera.size());
    let mut film = Film::default();
    let mut previous = None;
    for &(step, notes) in &stops {
        let shot = Shot { step, view, size, motion: None };
        for picture in previous.map(|from| motion(camera, shot, from)).unwrap_or_default() {
            film.show(&picture, MOTION_FRAME_TIME);
        }
        let picture = camera.picture(shot);
        if notes.is_empty() {
            film.show(&picture, STEP_TIME);
        }
        notes.iter().for_each(|note| film.show(&with_note(&picture, note, size.0), NOTE_TIME));
        previous = Some(step);
    }
    film.length += STEP_TIME;

    let width = u32::from(size.0) * WIDTH + 2 * MARGIN;
    let height = film.rows * HEIGHT + 2 * MARGIN;
    let title = escaped(&excerpt(&recording.run.snippet.name, 200));
    let ground = hex(film.album.plain.map(|ink| ink.back).unwrap_or_default());
    let style = film.album.inks.style_sheet();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" xml:space="preserve">
<title>{title}</title>
<style>{style}</style>
<rect width="100%" height="100%" rx="10" fill="{ground}"/>
<g transform="translate({MARGIN} {MARGIN})">
{}</g></svg>"#,
        film.drawn()
    )
}

/// A note gets a row of its own, under the dashboard.
fn with_note(picture: &Picture, note: &str, columns: u16) -> Picture {
    let note = format!("> {}", excerpt(note, usize::from(columns).saturating_sub(4)));
    let mut picture = picture.clone();
    picture.rows.push(Cell::row(&note, 1, Ink { bold: true, ..picture.plain }));
    picture
}

#[derive(Default)]
struct Film {
    album: Album,
    rows: u32,
    /// In milliseconds.
    length: u32,
    /// For each piece, the times at which it appears and disappears, in turn.
    changes: IndexMap<Placed, Vec<u32>>,
}

impl Film {
    fn show(&mut self, picture: &Picture, time: u32) {
        let (from, until) = (self.length, self.length + time);
        for placed in self.album.add(picture) {
            let changes = self.changes.entry(placed).or_default();
            match changes.last_mut().filter(|gone| **gone == from) {
                Some(gone) => *gone = until,
                None => changes.extend([from, until]),
            }
        }
        (self.length, self.rows) = (until, self.rows.max(picture.rows.len() as u32));
    }

    /// Pieces that come and go together share one animation. Without any, the first frame shows.
    fn drawn(&self) -> String {
        let last_frame_ends = self.length - STEP_TIME;
        let mut together: IndexMap<&[u32], Vec<Placed>> = IndexMap::new();
        for (&placed, changes) in &self.changes {
            let changes = changes.strip_suffix(&[last_frame_ends]).unwrap_or(changes);
            together.entry(changes).or_default().push(placed);
        }
        let mut svg = String::new();
        for (changes, pieces) in together {
            let starts_shown = changes[0] == 0;
            svg += if starts_shown { "<g>" } else { r#"<g display="none">"# };
            if changes != [0] {
                self.animate(changes.strip_prefix(&[0]).unwrap_or(changes), starts_shown, &mut svg);
            }
            for (piece, row) in pieces {
                let (top, piece) = (row as u32 * HEIGHT, &self.album.pieces[piece]);
                _ = write!(svg, r#"<g transform="translate(0 {top})">{piece}</g>"#);
            }
            svg += "</g>\n";
        }
        svg
    }

    fn animate(&self, changes: &[u32], starts_shown: bool, svg: &mut String) {
        let states = ["none", "inline"].into_iter().cycle().skip(starts_shown.into());
        let values: Vec<_> = states.take(changes.len() + 1).collect();
        let times: String = changes
            .iter()
            .map(|&at| format!(";{:.5}", f64::from(at) / f64::from(self.length)))
            .collect();
        _ = write!(
            svg,
            r#"<animate attributeName="display" values="{}" keyTimes="0{times}" dur="{}ms" calcMode="discrete" repeatCount="indefinite"/>"#,
            values.join(";"),
            self.length
        );
    }
}
