//! The whole run on one line, by phase: heavy up to the current step, and light beyond it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Scene;
use crate::explain::phase_name;
use crate::trace::StepId;
use crate::tui::role::Role;
use crate::tui::run::Run;
use crate::tui::text::put;

pub fn draw(scene: Scene, area: Rect, buffer: &mut Buffer) {
    let (trace, theme) = (scene.trace(), scene.theme);
    let steps: Vec<_> =
        (0..area.width).map(|column| step_at(scene.run, column, area.width)).collect();
    let cursor = column_of(scene.run, scene.step, area.width);
    let mut cells: Vec<Span> = (steps.iter().zip(0..))
        .map(|(&step, column)| {
            theme.span(Role::at(trace, step), if column <= cursor { "━" } else { "─" })
        })
        .collect();
    let mut start = 0;
    for stretch in steps.chunk_by(|&one, &other| trace[one].phase == trace[other].phase) {
        let phase = trace[stretch[0]].phase;
        let name = phase_name(phase, scene.lang);
        let covered = start..start + name.width() + 2;
        // A name gives way to the cursor by moving to the far end of its stretch.
        let end = start + stretch.len();
        let far = end.saturating_sub(covered.len())..end;
        let free = [covered, far].into_iter().find(|it| !it.contains(&cursor.into()));
        if let Some(place) = free.filter(|place| place.len() < stretch.len()) {
            cells[place.clone()].fill(Span::default());
            cells[place.start] = theme.span(phase.into(), format!(" {name} "));
        }
        start = end;
    }
    let racy = scene.marks.racy_steps.iter().map(|&step| column_of(scene.run, step, area.width));
    let marks = racy.map(|column| (column, theme.span(Role::Warning, "≈")));
    for (column, mark) in marks.chain([(cursor, theme.span(Role::Title, "●"))]) {
        if let Some(cell) = cells.get_mut(usize::from(column)).filter(|cell| cell.width() == 1) {
            *cell = mark;
        }
    }
    put(buffer, area, &Line::from(cells));
}

/// The step that a column stands for.
pub fn step_at(run: &Run, column: u16, width: u16) -> StepId {
    let (last, span) = (run.last_step().index(), usize::from(width.max(2) - 1));
    StepId::new(((usize::from(column) * last + span / 2) / span).min(last))
}

fn column_of(run: &Run, step: StepId, width: u16) -> u16 {
    let (last, span) = (run.last_step().index().max(1), usize::from(width.max(1) - 1));
    ((step.index() * span + last / 2) / last) as u16
}
