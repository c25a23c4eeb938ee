//! The call stack, and nothing but what is on it. The job that is running marks its lowest frame.

use super::{Content, Row, Scene, Subject, Window};
use crate::explain::grouped;
use crate::tr;
use crate::trace::{Event, JobId, JobKind, StackEntry, Step};
use crate::view::View;
use crate::view::cards::Card;
use crate::view::role::Role;
use crate::view::text::{Actor, Ink, Line, Span, muted};

const MOST_FRAMES: usize = 200;
const BORDERED_FROM: usize = 30;
/// How far back a job is searched for the return of its callback.
const LOOK_BACK: usize = 64;

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let depth = scene.trace().depth(scene.step) as usize;
    let most = if window.focused { MOST_FRAMES } else { window.height.clamp(1, MOST_FRAMES) };
    let mut rows = frames(scene, most);
    if let Some(top) = rows.first_mut() {
        top.left.spans.insert(0, Span::from("").playing(Actor::StackTop));
    }
    let is_bordered =
        window.width >= BORDERED_FROM && window.height > 2 * scene.run.needs.stack.max(rows.len());
    if rows.is_empty() {
        rows.push(Row::new([muted(scene.lang.pick("empty", "空"))]));
    } else if scene.view == View::Loop && is_bordered {
        rows = bordered(rows, Role::at(scene.trace(), scene.step), window.width);
    }
    // In the Loop view it stands on the floor of its pane, and grows upward.
    let floor = if scene.view == View::Loop { window.height.saturating_sub(rows.len()) } else { 0 };
    rows.splice(0..0, vec![Row::default(); floor]);
    let content = Content { anchor: floor, ..Content::of(rows) };
    if depth <= most.min(3) {
        return content;
    }
    let depth = grouped(depth);
    content.captioned(muted(tr!(scene.lang, "{depth} deep", "{depth} 层")))
}

/// Innermost first. Where they do not fit, the last row is the job's, for all that are left out.
fn frames(scene: Scene, most: usize) -> Vec<Row> {
    let (trace, job) = (scene.trace(), scene.trace()[scene.step].job);
    let depth = trace.depth(scene.step) as usize;
    if depth == 0 {
        let job = job.filter(|&job| runs_unseen(scene, job));
        let unseen =
            trace.process().map(|_| muted(scene.lang.pick("frames not seen", "未观察到栈帧")));
        let row = |card: &Card| {
            let row = Row::new(scene.card(card)).about(Subject::Job(card.first()));
            row.with_right(unseen.clone().into_iter().collect::<Line>())
        };
        return scene.cards(job).iter().map(row).collect();
    }
    let shown = if depth > most { (most - 1).max(1) } else { depth };
    let entries = trace.stack(scene.step).take(shown).enumerate();
    let mut rows: Vec<_> = entries.map(|(index, entry)| frame(scene, entry, index == 0)).collect();
    if shown < depth && shown < most {
        let card = job.map(|job| scene.card(&Card::Job(job))).unwrap_or_default();
        let more = muted(format!("+{}", grouped(depth - shown)));
        rows.push(Row { subject: job.map(Subject::Job), ..Row::new(card).with_right(more) });
    }
    rows
}

/// Whether a job is at work where no frames are seen, and not just done with its callback.
fn runs_unseen(scene: Scene, job: JobId) -> bool {
    let steps = scene.trace().steps[..=scene.step.index()].iter().rev().take(LOOK_BACK);
    let mut own = steps.take_while(|step| step.job == Some(job));
    let has_left =
        |step: &Step| matches!(step.event, Event::Return(_) | Event::Suspend(_) | Event::End);
    !own.any(|step| step.frame.is_none() && has_left(step))
}

fn frame(scene: Scene, entry: StackEntry, is_top: bool) -> Row {
    let trace = scene.trace();
    let is_new = is_top && matches!(scene.event(), Event::Call | Event::Resume);
    let name = scene.frame_name(entry.function);
    let left = match trace[scene.step].job.filter(|_| trace[entry.frame].depth == 1) {
        Some(job) if trace[entry.function].name.is_none() && trace[job].kind != JobKind::Script => {
            scene.card(&Card::Job(job))
        }
        Some(job) => scene.named(job, name),
        None if is_new => Span::new(Ink::lit(Role::at(trace, scene.step), true), name).into(),
        None if is_top => Span::new(Role::Title, name).into(),
        None => name.into(),
    };
    let line = entry.at.map(|at| muted(scene.narrator().line_label(at)));
    let subject = entry.at.map(|at| Subject::Line(trace[at].file, trace[at].span.line));
    Row { subject, ..Row::new(left).with_right(line.into_iter().collect::<Line>()) }
}

fn bordered(frames: Vec<Row>, role: Role, width: usize) -> Vec<Row> {
    let rule = |left: &str, right: &str| {
        Row::new([Span::new(role, format!("{left}{}{right}", "─".repeat(width - 2)))])
    };
    let mut rows = Vec::new();
    for Row { left, right, subject, .. } in frames {
        rows.push(if rows.is_empty() { rule("╭", "╮") } else { rule("├", "┤") });
        let right = right.clipped(width / 2);
        let room = width - 4 - right.width();
        let mut line = Line::from(Span::new(role, "│ "));
        line.extend(left.clipped(room - 1).padded(room).into_iter().chain(right));
        line.push(Span::new(role, " │"));
        rows.push(Row { subject, ..Row::new(line) });
    }
    rows.push(rule("╰", "╯"));
    rows
}
