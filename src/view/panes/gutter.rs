//! The margins of the source: the pointer, breakpoints, line numbers, and the tags of a line's jobs.

use super::{Row, Scene};
use crate::trace::{FileId, JobId, JobKind, Queue};
use crate::view::View;
use crate::view::listing::Listing;
use crate::view::moves::Breakpoint;
use crate::view::role::Role;
use crate::view::text::{Actor, Line, Span};

/// So many of a line's latest jobs are searched for ones that are not folded.
const JOBS_SEARCHED: usize = 32;
const MOST_TAGS: usize = 4;

/// The latest jobs that a line has made, at its end. On a full line, one stands in the
/// indentation or, failing that, as a bare glyph after the line's number.
pub fn add_tags(scene: Scene, line: (FileId, u32), row: &mut Row, width: usize) {
    let trace = scene.trace();
    let is_here = |&job: &JobId| {
        trace[job].at.is_some_and(|at| (trace[at].file, trace[at].span.line) == line)
    };
    let present = [scene.arrival(), trace[scene.step].job].into_iter().flatten().filter(is_here);
    let mut jobs: Vec<JobId> = Vec::new();
    for job in present.chain(scene.run.made_by(line, scene.step).take(JOBS_SEARCHED)) {
        if !jobs.contains(&job) && !scene.is_folded(job) && trace[job].kind != JobKind::Script {
            jobs.push(job);
        }
    }
    let tag = |job: JobId| {
        let is_over = trace[job].ended.or(trace[job].left).is_some_and(|end| end < scene.step);
        let tag = scene.tag(job, scene.arrival() == Some(job)).playing(Actor::Tag(job));
        if is_over { Span { ink: Role::Muted.into(), ..tag } } else { tag }
    };
    let spare = width.saturating_sub(row.left.width());
    let mut room = spare;
    let fits =
        |&&job: &&JobId| room.checked_sub(tag(job).width() + 1).map(|left| room = left).is_some();
    let mut shown: Vec<_> = jobs.iter().take(MOST_TAGS).take_while(fits).copied().collect();
    shown.sort_by_key(|&job| trace[job].created);
    let Some(latest) = jobs.first().map(|&job| tag(job)) else { return };
    if shown.is_empty() && (latest.width() > spare || scene.view == View::Detail) {
        return squeeze_in(latest, &mut row.left.spans, scene.view);
    }
    let tags: Line = match shown.is_empty() {
        true => latest.into(),
        false => shown.into_iter().flat_map(|job| [" ".into(), tag(job)]).collect(),
    };
    row.left = std::mem::take(&mut row.left).padded(width - tags.width());
    row.left.extend(tags);
}

/// Puts a tag into the blanks between a line's number and its code.
fn squeeze_in(mut tag: Span, spans: &mut Vec<Span>, view: View) {
    // The pointer and the number come first, and in the Detail view a glyph, which the tag has too.
    let code = if view == View::Detail { 4 } else { 3 };
    let indent = spans.get(code).map_or(0, |it| it.text.bytes().take_while(|&c| c == b' ').count());
    let room = spans[2..code].iter().map(Span::width).sum::<usize>() + indent;
    if tag.width() > room {
        tag.text = tag.text.chars().take(1).collect::<String>().into();
    }
    if indent > 0 {
        spans[code].text.to_mut().drain(..indent);
    }
    let gap = Line::from(" ".repeat(usize::from(tag.width() + 2 <= room)));
    spans.splice(2..code, gap.into_iter().chain([tag]).collect::<Line>().padded(room));
}

pub fn gutter(scene: Scene, (file, line): (FileId, u32), runs: bool) -> Vec<Span> {
    let listing = scene.run.listing(file);
    let is_stop = scene.stops_at(Breakpoint::Line(file, line));
    let pointer = match (runs, is_stop) {
        (true, true) => Span::new(Role::Error, "▶").playing(Actor::Pointer),
        (true, false) => Span::new(Role::Pointer, "▶").playing(Actor::Pointer),
        (false, true) => Span::new(Role::Error, "●"),
        (false, false) => " ".into(),
    };
    let number = format!("{line:digits$}", digits = digits(listing));
    let number = Span::new(if runs { Role::Pointer } else { Role::Muted }, number);
    if scene.view != View::Detail {
        return vec![pointer, number, " ".into()];
    }
    let queue = listing.site(line).map(|site| site.queue(scene.trace().platform.runtime));
    let kind = queue.filter(|&queue| queue != Queue::Direct).map_or(Role::Muted, Role::from);
    vec![pointer, number, Span::new(kind, format!(" {}", kind.glyph())), " ".into()]
}

/// What the gutter leaves of a pane's width.
pub fn code_width(scene: Scene, listing: &Listing, width: usize) -> usize {
    width.saturating_sub(gutter_width(scene, listing))
}

pub fn gutter_width(scene: Scene, listing: &Listing) -> usize {
    digits(listing) + if scene.view == View::Detail { 4 } else { 2 }
}

fn digits(listing: &Listing) -> usize {
    (listing.line_count().ilog10() as usize + 1).max(2)
}
