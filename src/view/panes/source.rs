//! The source, with the running expression.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::gutter::{add_tags, code_width, gutter, gutter_width};
use super::{Content, Row, Scene, Subject, Window};
use crate::explain::excerpt;
use crate::snippet::samples;
use crate::trace::{Event, FileId, Place, PlaceKind, StepId};
use crate::view::listing::{Listing, Piece, Rows};
use crate::view::role::Role;
use crate::view::text::{Excerpt, muted};

const FILES_MEASURED: usize = 8;

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let in_view = place_in_view(scene);
    let file = in_view.map_or(FileId::FIRST, |place| place.file);
    let listing = scene.run.listing(file);
    let running = running(scene, listing);
    let rows = rows(scene, file, window.width, window.pan == 0);
    let point =
        running.as_ref().map(|it| it.bytes.start).or(in_view.map(|it| it.span.start as usize));
    let anchor = point.map_or(0, |byte| rows.holding(byte));
    let top = top(anchor, window.height);
    let content = Content::lazy(rows.count(), move |index| {
        let piece = rows.get(index);
        row(scene, window, (file, &piece), running.as_ref().filter(|it| it.line == piece.line))
    });
    let content = Content { anchor, top, ..content };
    match &scene.trace().files[..] {
        [_] => content,
        files => content.captioned(muted(excerpt(&files[file.index()].name, 40))),
    }
}

/// How many rows the longest file needs in a pane of this width.
pub fn height(scene: Scene, width: usize) -> usize {
    files(scene).map(|file| rows(scene, file, width, true).count()).max().unwrap_or(0)
}

/// How many columns the widest file would like, with its gutter.
pub fn width(scene: Scene) -> usize {
    let width = |file| {
        let listing = scene.run.listing(file);
        listing.width(first_line(scene, file)) + gutter_width(scene, listing)
    };
    files(scene).map(width).max().unwrap_or(0)
}

fn files(scene: Scene) -> impl Iterator<Item = FileId> {
    (0..scene.run.listings.len().min(FILES_MEASURED)).map(FileId::new)
}

fn rows(scene: Scene<'_>, file: FileId, width: usize, may_wrap: bool) -> Rows<'_> {
    let listing = scene.run.listing(file);
    listing.rows(first_line(scene, file), code_width(scene, listing, width), may_wrap)
}

/// A sample's opening comment says what the story says, so it is left out.
fn first_line(scene: Scene, file: FileId) -> u32 {
    let is_sample = file == FileId::FIRST && samples::of(&scene.run.snippet).is_some();
    scene.run.listing(file).first_line(is_sample)
}

/// What is highlighted, on one line.
struct Running {
    line: u32,
    bytes: Range<usize>,
    /// The step is about this code, as when the loop queues its callback, but does not run it.
    is_mention: bool,
}

fn running(scene: Scene, listing: &Listing) -> Option<Running> {
    let trace = scene.trace();
    let step = &trace[scene.step];
    let at = match step.event {
        Event::Return(frame) if step.at.is_none_or(|at| trace[at].kind != PlaceKind::Return) => {
            return closing_brace(trace[trace[frame].function], listing);
        }
        Event::Enqueue(job) | Event::Dequeue(job) => step.at.or(trace[job].at)?,
        _ => step.at?,
    };
    let Place { span, kind, .. } = trace[at];
    let line = listing.line(span.line);
    let mut start = span.start as usize;
    if kind == PlaceKind::Call {
        // The place starts at `log`, but the eye looks for `console.log`.
        let before = listing.text.get(line.start..start).unwrap_or_default().bytes().rev();
        start -= before
            .take(40)
            .take_while(|&c| c.is_ascii_alphanumeric() || b"._$".contains(&c))
            .count();
    }
    let leaves = matches!(step.event, Event::Return(_) | Event::Suspend(_));
    let (bytes, is_mention) =
        (start..line.end.min(span.end as usize), step.frame.is_none() && !leaves);
    (kind != PlaceKind::TopLevel).then_some(Running { line: span.line, bytes, is_mention })
}

fn closing_brace(function: Place, listing: &Listing) -> Option<Running> {
    let end = function.span.end as usize;
    let start = listing.text.floor_char_boundary(end.saturating_sub(1));
    let running = Running { line: listing.line_of(start), bytes: start..end, is_mention: false };
    (function.kind != PlaceKind::TopLevel).then_some(running)
}

/// A step of the loop itself points at no code, so the view stays where the code last was.
fn place_in_view(scene: Scene) -> Option<Place> {
    const LOOK_BACK: usize = 64;
    let trace = scene.trace();
    let recent = (0..=scene.step.index()).rev().take(LOOK_BACK).map(StepId::new);
    let mut places = recent.filter_map(|step| match trace[step].event {
        Event::Return(frame) => trace[step].at.or(Some(trace[frame].function)),
        Event::Enqueue(job) | Event::Dequeue(job) => trace[step].at.or(trace[job].at),
        _ => trace[step].at,
    });
    let opens = |place: &Place| place.kind != PlaceKind::TopLevel || scene.step == StepId::FIRST;
    places.find_map(|place| Some(trace[place]).filter(opens))
}

/// Scrolls by half a page at a time, so that the text mostly stands still. It depends on the line
/// alone: a step looks the same however it was reached.
fn top(row: usize, height: usize) -> usize {
    let half = (height / 2).max(1);
    row.saturating_sub(height / 3) / half * half
}

fn row(
    scene: Scene,
    window: Window,
    (file, piece): (FileId, &Piece),
    running: Option<&Running>,
) -> Row {
    let listing = scene.run.listing(file);
    let runs = running.is_some_and(|running| !running.is_mention);
    let mut width = code_width(scene, listing, window.width);
    let mut spans = match piece.indent {
        0 => gutter(scene, (file, piece.line), runs),
        indent => {
            let margin = " ".repeat(window.width - width + indent);
            width = width.saturating_sub(indent);
            vec![margin.into()]
        }
    };
    let mut bytes = piece.bytes.clone();
    let sought = running.filter(|running| window.pan == 0 && bytes.contains(&running.bytes.start));
    if let Some(start) = sought.and_then(|it| nearer_start(listing, bytes.start, it, width)) {
        bytes.start = start;
        spans.push(muted("…"));
    }
    let role = if runs { Role::Running } else { Role::Mentioned };
    let marked = running.map(|running| (running.bytes.clone(), role));
    spans.extend(listing.paint(bytes, marked, Excerpt::new(window.pan, width)));
    let ground = runs.then_some(Role::RunningLine);
    let mut row = Row { ground, ..Row::new(spans).about(Subject::Line(file, piece.line)) };
    if piece.indent == 0 {
        add_tags(scene, (file, piece.line), &mut row, window.width);
    }
    row
}

/// Where to begin a row whose running expression would otherwise be out of sight.
fn nearer_start(listing: &Listing, start: usize, running: &Running, width: usize) -> Option<usize> {
    const LEAD_IN: usize = 8;
    let before = listing.text.get(start..running.bytes.start)?;
    let is_hidden = before.len() > width * 4 || before.width() + running.bytes.len().min(3) > width;
    is_hidden
        .then(|| listing.text.ceil_char_boundary(running.bytes.start - before.len().min(LEAD_IN)))
}
