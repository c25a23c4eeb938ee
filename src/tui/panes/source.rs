//! The source, with the running expression and a gutter of breakpoints and scheduling calls.

use std::ops::Range;

use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::{Content, Row, Scene, Subject, Window};
use crate::explain::excerpt;
use crate::trace::{Event, FileId, Place, PlaceKind, Queue, StepId};
use crate::tui::listing::Listing;
use crate::tui::moves::Breakpoint;
use crate::tui::role::Role;
use crate::tui::text::Excerpt;

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let in_view = place_in_view(scene);
    let file = in_view.map_or(FileId::FIRST, |place| place.file);
    let listing = scene.run.listing(file);
    let running = running(scene, listing);
    let line = running.as_ref().map(|running| running.line).or(in_view.map(|it| it.span.line));
    let anchor = line.map_or(0, |line| line.saturating_sub(1) as usize);
    let row = move |index: usize| {
        let line = index as u32 + 1;
        row(scene, window, (file, line), running.as_ref().filter(|running| running.line == line))
    };
    let content = Content::lazy(listing.line_count(), row);
    let content = Content { anchor, top: top(anchor, window.height), ..content };
    match &scene.trace().files[..] {
        [_] => content,
        files => content.captioned(scene.muted(excerpt(&files[file.index()].name, 40))),
    }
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
    let (at, leaves) = match step.event {
        Event::Return(frame) => (step.at.unwrap_or(trace[frame].function), true),
        Event::Suspend(_) => (step.at?, true),
        Event::Enqueue(job) | Event::Dequeue(job) => (step.at.or(trace[job].at)?, false),
        _ => (step.at?, false),
    };
    let Place { span, kind, .. } = trace[at];
    let is_function = step.frame.map(|frame| trace[frame].function) == Some(at)
        || matches!(step.event, Event::Return(frame) if trace[frame].function == at);
    if kind == PlaceKind::TopLevel {
        return None;
    }
    if is_function && leaves {
        let end = listing.text.floor_char_boundary((span.end as usize).saturating_sub(1));
        let bytes = end..span.end as usize;
        return Some(Running { line: listing.line_of(end), bytes, is_mention: false });
    }
    let bytes = span.start as usize..(span.end as usize).min(listing.line(span.line).end);
    Some(Running { line: span.line, bytes, is_mention: step.frame.is_none() && !leaves })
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
    (file, line): (FileId, u32),
    running: Option<&Running>,
) -> Row {
    let (theme, listing) = (scene.theme, scene.run.listing(file));
    let is_stop = scene.marks.breakpoints.contains(&Breakpoint::Line(file, line));
    let runs = running.is_some_and(|running| !running.is_mention);
    let pointer = match (runs, is_stop) {
        (true, true) => theme.span(Role::Error, "▶"),
        (true, false) => theme.span(Role::Pointer, "▶"),
        (false, true) => theme.span(Role::Error, "●"),
        (false, false) => " ".into(),
    };
    let digits = (listing.line_count().ilog10() as usize + 1).max(2);
    let number =
        theme.span(if runs { Role::Pointer } else { Role::Muted }, format!("{line:digits$} "));
    let queue = listing.site(line).map(|site| site.queue(scene.trace().platform.runtime));
    let kind = queue.filter(|&queue| queue != Queue::Direct).map_or(Role::Muted, Role::from);
    let mut spans = vec![pointer, number, theme.span(kind, kind.glyph()), " ".into()];

    let width = window.width.saturating_sub(digits + 4);
    let mut bytes = listing.line(line);
    let start = running.filter(|_| window.pan == 0).and_then(|it| nearer_start(listing, it, width));
    if let Some(start) = start {
        bytes.start = start;
        spans[3] = scene.muted("…");
    }
    let marked = running.map(|running| {
        let style = if runs { theme[Role::Running] } else { theme[Role::Mentioned] };
        (running.bytes.clone(), style)
    });
    spans.extend(listing.paint(bytes, marked, theme, Excerpt::new(window.pan, width)));
    let style = if runs { theme[Role::RunningLine] } else { Style::new() };
    Row { style, ..Row::new(spans).about(Subject::Line(file, line)) }
}

/// Where to begin a line whose running expression would otherwise be out of sight.
fn nearer_start(listing: &Listing, running: &Running, width: usize) -> Option<usize> {
    const ENOUGH: usize = 12;
    let before = listing.text.get(listing.line(running.line).start..running.bytes.start)?;
    let wanted = running.bytes.len().min(ENOUGH);
    let is_hidden = before.len() > width * 4 || before.width() + wanted > width;
    let kept =
        before.char_indices().rev().take(width / 5).last().map_or(0, |(at, _)| before.len() - at);
    is_hidden.then_some(running.bytes.start - kept)
}
