//! What the program has printed so far, each line with the job that printed it.

use unicode_width::UnicodeWidthStr;

use super::{Content, Row, Scene, Subject, Window};
use crate::explain::{grouped, ms, queue_name, short_phase_name};
use crate::tr;
use crate::trace::{Event, JobId, Stream};
use crate::view::role::Role;
use crate::view::text::{Actor, Excerpt, Ink, Line, Span, muted};

/// From this width on, a line also shows the phase or the queue that it came from.
const ROOMY: usize = 50;

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let total = scene.run.lines_until(scene.step);
    if total == 0 {
        return Content::empty(scene.lang.pick("nothing yet", "还没有输出"));
    }
    if window.height == 1 {
        return in_a_row(scene, total, window);
    }
    let recent = total.saturating_sub(window.height)..total;
    let margin = recent.map(|line| tag(scene, line).width()).max().unwrap_or(0) + 1;
    let content = Content::lazy(total, move |line| row(scene, line, margin, window));
    let content = content.showing(total - 1, window);
    let count = grouped(total);
    match scene.marks.racy_lines.first() {
        Some(&racy) if racy < total => {
            let words = scene.lang.pick("≈ order not guaranteed", "≈ 顺序不确定");
            content.captioned(Span::new(Role::Warning, words))
        }
        _ if total > window.height => {
            content.captioned(muted(tr!(scene.lang, "{count} lines", "{count} 行")))
        }
        _ => content,
    }
}

/// As many of the latest lines as fit side by side.
fn in_a_row(scene: Scene<'_>, total: usize, window: Window) -> Content<'_> {
    let mut row = Line::default();
    for line in (0..total).rev() {
        let is_from_script = scene.trace()[scene.run.printed_at(line)].job == Some(JobId::FIRST);
        let mut piece: Line =
            [tag(scene, line), " ".into()].into_iter().filter(|_| !is_from_script).collect();
        piece.extend(text(scene, line, window));
        if !row.spans.is_empty() {
            piece.push(muted(" › "));
            if piece.width() + row.width() + 2 > window.width {
                row.spans.insert(0, muted("… "));
                break;
            }
        }
        row.spans.splice(0..0, piece);
    }
    Content::of(vec![Row::new(row).about(Subject::Printed(total - 1))])
}

fn row(scene: Scene, line: usize, margin: usize, window: Window) -> Row {
    let trace = scene.trace();
    let mut left = Line::from(tag(scene, line)).padded(margin);
    left.extend(text(scene, line, window));
    let step = &trace[scene.run.printed_at(line)];
    let time = ms(step.time.floor_ms());
    let source = match step.job.map(|job| trace[job].queue).filter(|queue| queue.is_micro()) {
        Some(queue) => queue_name(queue, scene.lang),
        None => short_phase_name(step.phase, scene.lang),
    };
    let when = if window.width >= ROOMY { format!("{source} {time:>8}") } else { time };
    let lines = &scene.run.lines;
    let opens_a_write = line == 0 || lines[line - 1].write != lines[line].write;
    let is_shown = opens_a_write && left.width() + when.width() + 2 <= window.width;
    Row::new(left)
        .with_right(muted(if is_shown { when } else { String::new() }))
        .about(Subject::Printed(line))
}

/// The job that printed a line.
fn tag(scene: Scene, line: usize) -> Span {
    let step = scene.run.printed_at(line);
    let kind = Role::at(scene.trace(), step);
    scene.trace()[step]
        .job
        .map_or_else(|| Span::new(kind, kind.glyph()), |job| scene.tag(job, false))
}

fn text(scene: Scene, line: usize, window: Window) -> Line {
    let (run, trace) = (scene.run, scene.trace());
    let begun = run.lines[line].write;
    let write = trace.output[begun as usize];
    let is_new = matches!(scene.event(), Event::Output(latest)
        if latest == begun || line + 1 == run.lines_until(scene.step));
    let ink = match write.stream {
        Stream::Stderr => Ink::lit(Role::Error, is_new),
        Stream::Stdout if is_new => Ink::lit(Role::at(trace, write.step), true),
        Stream::Stdout => Ink::PLAIN,
    };
    let mut text = Excerpt::new(window.pan, window.width);
    for piece in run.line_pieces(line, scene.step).take(4 * (window.pan + window.width)) {
        text.push(piece, ink);
    }
    let asked = (scene.marks.asked_line == Some(line)).then(|| Span::new(Role::Key, "? "));
    let racy = scene.marks.racy_lines.contains(&line).then(|| Span::new(Role::Warning, "≈ "));
    let text = Line::from(text.into_spans()).playing(Actor::Printed(line));
    asked.into_iter().chain(racy).chain(text).collect()
}
