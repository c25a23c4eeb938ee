//! The whole run on one line, by phase: heavy up to the current step, and light beyond it.

use ratatui::layout::Rect;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::explain::short_phase_name;
use crate::trace::StepId;
use crate::tui::canvas::Canvas;
use crate::view::index::IndexedRun;
use crate::view::role::Role;
use crate::view::scene::Scene;

const NAMED_FROM: u16 = 40;

pub fn draw(scene: Scene, area: Rect, canvas: &mut Canvas) {
    let trace = scene.trace();
    let steps: Vec<_> =
        (0..area.width).map(|column| step_at(scene.run, column, area.width)).collect();
    let cursor = column_of(scene.run, scene.step, area.width);
    let mut signs: Vec<_> = (steps.iter().zip(0..))
        .map(|(&step, column)| (if column <= cursor { '━' } else { '─' }, Role::at(trace, step)))
        .collect();
    let mut start = 0;
    for stretch in steps.chunk_by(|&one, &other| trace[one].phase == trace[other].phase) {
        let phase = trace[stretch[0]].phase;
        let name = format!(" {} ", short_phase_name(phase, scene.lang));
        // A name stands behind the dot, if it cannot stand clear of it in front.
        let is_in_the_way = (start + 1..=start + name.width()).contains(&usize::from(cursor));
        let mut column = if is_in_the_way { usize::from(cursor) } else { start } + 1;
        if area.width >= NAMED_FROM && column + name.width() <= start + stretch.len() {
            for letter in name.chars() {
                signs[column] = (letter, phase.into());
                column += letter.width().unwrap_or(1);
            }
        }
        start += stretch.len();
    }
    for &step in &scene.marks.racy_steps {
        let sign = signs.get_mut(usize::from(column_of(scene.run, step, area.width)));
        if let Some(sign) = sign.filter(|sign| matches!(sign.0, '━' | '─')) {
            *sign = ('≈', Role::Warning);
        }
    }
    let mut column = 0;
    while let Some(&(sign, role)) = signs.get(usize::from(column)) {
        let width = sign.width().unwrap_or(1) as u16;
        let (sign, role) = if column == cursor { ('●', Role::Title) } else { (sign, role) };
        if let Some(cell) = canvas.buffer.cell_mut((area.x + column, area.y)) {
            cell.set_char(sign).set_style(canvas.theme[role]);
        }
        column += width;
    }
}

/// The step that a column stands for.
pub fn step_at(run: &IndexedRun, column: u16, width: u16) -> StepId {
    let (last, span) = (run.last_step().index(), usize::from(width.max(2) - 1));
    StepId::new(((usize::from(column) * last + span / 2) / span).min(last))
}

fn column_of(run: &IndexedRun, step: StepId, width: u16) -> u16 {
    let (last, span) = (run.last_step().index().max(1), usize::from(width.max(1) - 1));
    ((step.index() * span + last / 2) / last) as u16
}
