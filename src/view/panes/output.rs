//! What the program has printed so far, each line with the kind of job that printed it.

use super::{Content, Row, Scene, Subject, Window};
use crate::explain::{grouped, ms, phase_name};
use crate::tr;
use crate::trace::{Event, Stream};
use crate::view::role::Role;
use crate::view::text::{Excerpt, Ink, Span, muted};

/// From this width on, a line also shows its phase.
const ROOMY: usize = 50;

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let total = scene.run.lines_until(scene.step);
    if total == 0 {
        return Content::empty(scene.lang.pick("nothing yet", "还没有输出"));
    }
    let content = Content::lazy(total, move |line| row(scene, line, window));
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

fn row(scene: Scene, line: usize, window: Window) -> Row {
    let (run, trace) = (scene.run, scene.trace());
    let begun = run.lines[line].write;
    let write = trace.output[begun as usize];
    let kind = Role::at(trace, write.step);
    let is_new = matches!(scene.event(), Event::Output(latest)
        if latest == begun || line + 1 == run.lines_until(scene.step));
    let ink = match write.stream {
        Stream::Stderr => Ink::lit(Role::Error, is_new),
        Stream::Stdout if is_new => Ink::lit(kind, true),
        Stream::Stdout => Ink::PLAIN,
    };
    let mut text = Excerpt::new(window.pan, window.width);
    for piece in run.line_pieces(line, scene.step).take(4 * (window.pan + window.width)) {
        text.push(piece, ink);
    }
    let mut row = Row::new([Span::new(kind, kind.glyph()), " ".into()]);
    if scene.marks.asked_line == Some(line) {
        row.left.push(Span::new(Role::Key, "? "));
    }
    if scene.marks.racy_lines.contains(&line) {
        row.left.push(Span::new(Role::Warning, "≈ "));
    }
    row.left.extend(text.into_spans());

    let step = &trace[write.step];
    let when = match window.width {
        ROOMY.. => {
            format!("{} {:>8}", phase_name(step.phase, scene.lang), ms(step.time.floor_ms()))
        }
        _ => ms(step.time.floor_ms()),
    };
    let fits = row.left.width() + when.len() + 2 <= window.width;
    row.with_right(muted(if fits { when } else { String::new() })).about(Subject::Printed(line))
}
