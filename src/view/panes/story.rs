//! What just happened and why, with what else there is to say here, over the steps that led to it.

use super::remarks::remarks;
use super::{Content, Problem, Row, Scene, Subject, Window};
use crate::explain::grouped;
use crate::trace::StepId;
use crate::view::index::Extent;
use crate::view::moves::Direction;
use crate::view::role::Role;
use crate::view::text::{Excerpt, Ink, Line, Span, muted, wrap};

/// In a narrower pane, an earlier sentence takes too many rows.
const HISTORY_FROM: usize = 44;
const LEAST_HISTORY: usize = 5;

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let mut rows = present(scene, window.width);
    if window.height >= rows.len() + LEAST_HISTORY && window.width >= HISTORY_FROM {
        rows.push(Row::default());
        let earlier = std::iter::successors(Some(scene.step), |&step| stop_before(scene, step));
        for told in earlier.skip(1).map(|step| earlier_step(scene, step, window)) {
            if rows.len() + told.len() > window.height {
                break;
            }
            rows.extend(told);
        }
    }
    let job = scene.cards(scene.trace()[scene.step].job);
    let caption = job.iter().flat_map(|card| scene.card(card)).map(|span| Span {
        actor: None,
        ink: span.ink.role.map_or(Ink::PLAIN, Ink::from),
        ..span
    });
    Content::of(rows).captioned(caption.collect::<Line>())
}

/// All that there is to say about this step.
pub fn present(scene: Scene, width: usize) -> Vec<Row> {
    let mut rows =
        scene.marks.error.as_ref().map(|it| problem(scene, it, width)).unwrap_or_default();
    if scene.run.extent == Extent::Nothing {
        return rows;
    }
    rows.extend(scene.prose(scene.step, width, Ink::PLAIN).into_iter().map(Row::new));
    for remark in remarks(scene) {
        let lines =
            scene.paragraph(&remark.text, None, width.saturating_sub(2), remark.role.into());
        rows.extend(lines.into_iter().enumerate().map(|(index, line)| {
            let lead = if index == 0 { format!("{} ", remark.glyph) } else { "  ".to_owned() };
            let row = Row::new([Span::new(remark.role, lead)].into_iter().chain(line));
            Row { subject: remark.step.map(Subject::Step), ..row }
        }));
    }
    rows
}

fn problem(scene: Scene, problem: &Problem, width: usize) -> Vec<Row> {
    let lang = scene.lang;
    let prose = |role, text: &str| {
        wrap(text, width).into_iter().map(move |line| Row::new([Span::new(role, line)]))
    };
    let mut rows: Vec<_> = prose(Role::Error, &problem.message).collect();
    if let Some((before, after)) = &problem.code {
        let column =
            Line::from(Excerpt::of(before, Ink::from(Role::Text), 0, before.len() * 4)).width();
        let from = column.saturating_sub(width * 2 / 3);
        rows.push(Row::new(Excerpt::of(
            &format!("{before}{after}"),
            Ink::from(Role::Text),
            from,
            width,
        )));
        rows.push(Row::new([Span::new(Role::Error, " ".repeat(column - from) + "^")]));
    }
    rows.extend(prose(
        Role::Muted,
        match scene.run.extent {
            Extent::Nothing => lang.pick("e edits it.", "按 e 编辑。"),
            _ => lang.pick("The last good run is still on show:", "仍在显示上一次正常的运行："),
        },
    ));
    rows
}

fn stop_before(scene: Scene, step: StepId) -> Option<StepId> {
    let before = StepId::new(step.index().checked_sub(1)?);
    Some(scene.run.passages(scene.cursor.all_jobs).stop_from(before, Direction::Back))
}

fn earlier_step(scene: Scene, step: StepId, window: Window) -> Vec<Row> {
    let kind = Role::at(scene.trace(), step);
    let digits = grouped(scene.step.index()).len();
    let number = muted(format!("{:>digits$} ", grouped(step.index() + 1)));
    let mut lead = Line::from(vec![number, Span::new(kind, kind.glyph())]);
    let margin = digits + 3;
    let row = |line: Line| {
        let lead = std::mem::take(&mut lead).padded(margin);
        Row::new(lead.into_iter().chain(line)).about(Subject::Step(step))
    };
    scene.prose(step, window.width - margin, Role::Muted.into()).into_iter().map(row).collect()
}
