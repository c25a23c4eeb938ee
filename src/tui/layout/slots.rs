//! Sharing out the rows of a column among its panes.

use ratatui::layout::Rect;

use super::{Boxes, Planner};
use crate::tui::borders::split;
use crate::view::View;
use crate::view::panes::{Pane, ring, runs_next, source, waterfall};
use crate::view::scene::Scene;

/// Few sentences are longer, so a story pane that holds this many seldom has to grow.
const STORY_LETTERS: usize = 160;
/// The columns of a pane's borders, and of a tag at the end of a line of source.
pub const BORDERS: usize = 2;
pub const TAG: usize = 3;

/// A pane's claim on the rows of a column.
#[derive(Clone, Copy)]
pub struct Slot {
    pub pane: Pane,
    pub least: usize,
    /// What it cannot do without at this step. Other panes move only if it has not got that anyway.
    pub needed: usize,
    pub wanted: usize,
    /// Its share of the rows when not all can have what they want.
    pub urgency: usize,
    /// Its share of the rows that nobody wants.
    pub growth: usize,
}

impl Planner<'_> {
    /// Splits off a column as wide as the code, within these percentages of the whole.
    pub(super) fn beside_source(self, least: usize, most: usize) -> (Rect, Rect) {
        let share = |percent| usize::from(self.body.width) * percent / 100;
        let width = (source::width(self.scene) + BORDERS + TAG).clamp(share(least), share(most));
        split(self.body, width as u16)
    }

    pub(super) fn column(self, panes: &[Pane], area: Rect) -> Boxes {
        stack(self.slots(panes, area), area)
    }

    pub(super) fn slots(self, panes: &[Pane], area: Rect) -> Vec<Slot> {
        let relevant = panes.iter().filter(|pane| pane.is_relevant(self.scene));
        relevant.map(|&pane| slot(self.scene, pane, area)).collect()
    }

    /// Puts another pane beside one, which keeps this percentage of its box.
    pub(super) fn pair(self, boxes: &mut Boxes, (host, other): (Pane, Pane), percent: u16) {
        let found = boxes.iter_mut().find(|(pane, _)| *pane == host);
        if let Some((_, area)) = found.filter(|_| other.is_relevant(self.scene)) {
            let (left, right) =
                split(*area, (u32::from(area.width) * u32::from(percent) / 100) as u16);
            *area = left;
            boxes.push((other, right));
        }
    }
}

pub fn slot(scene: Scene, pane: Pane, column: Rect) -> Slot {
    let (run, trace) = (scene.run, scene.trace());
    let width = usize::from(column.width);
    let (least, wanted, urgency, growth) = match pane {
        Pane::Source => (2, source::height(scene, width.saturating_sub(BORDERS)), 6, 0),
        Pane::Story => {
            let usual = STORY_LETTERS.div_ceil(width.max(1)).clamp(2, 4);
            (usual, usual, 1, 3)
        }
        Pane::Queues if scene.view == View::Loop => (1, runs_next::plain_height(scene), 3, 0),
        Pane::Queues => {
            let needs: Vec<_> = scene.queues().map(|queue| run.needs.queue(queue).min(6)).collect();
            let used = needs.iter().filter(|&&longest| longest > 0).count();
            let stretches = needs.chunk_by(|&one, &next| (one == 0) == (next == 0));
            let unused = stretches.filter(|stretch| stretch[0] == 0).count();
            ((used + unused).min(5), needs.iter().sum::<usize>() + unused, 2, 3)
        }
        Pane::Ring => (ring::phases(scene).len(), ring::heights(scene)[0], 1, 1),
        Pane::Stack => (run.needs.stack.clamp(1, 2), run.needs.stack.clamp(1, 8), 3, 1),
        Pane::Causes => (2, 4, 1, 1),
        Pane::Waiting => (1, (run.needs.waiting + usize::from(run.uses_pool())).min(10), 3, 1),
        Pane::Output => (2, run.lines.len().min(30), 3, 2),
        Pane::Promises => (2, trace.promises.len().min(8), 1, 1),
        Pane::Page => (2, 4, 2, 3),
        Pane::Variables => (3, 6, 2, 2),
        Pane::Waterfall => (3, waterfall::heights(scene)[0], 12, 0),
    };
    let needed = match pane {
        Pane::Story => Pane::story_height(scene, width.saturating_sub(4)),
        _ => 0,
    };
    let needed = needed.min(usize::from(column.height) * 3 / 5);
    Slot { pane, least, needed, wanted, urgency, growth }
}

/// The height of a column in which each slot has so many rows.
pub fn height_of(slots: &[Slot], rows: impl Fn(&Slot) -> usize) -> usize {
    slots.iter().map(|slot| rows(slot) + 1).sum::<usize>() + 1
}

/// Shares out a column. Panes that cannot have their least are left out, the last first.
pub fn stack(mut slots: Vec<Slot>, column: Rect) -> Boxes {
    let height = usize::from(column.height);
    let taken = |slots: &[Slot]| height_of(slots, |slot| slot.least);
    while slots.len() > 1 && taken(&slots) > height {
        let is_extra = |slot: &Slot| {
            matches!(slot.pane, Pane::Promises | Pane::Causes | Pane::Waiting | Pane::Stack)
        };
        slots.remove(slots.iter().rposition(is_extra).unwrap_or(slots.len() - 1));
    }
    let mut rows: Vec<_> = slots.iter().map(|slot| slot.least).collect();
    for _ in taken(&slots)..height {
        let wanting = (0..slots.len()).filter(|&at| rows[at] < slots[at].wanted);
        let surplus = |&at: &usize| {
            (rows[at].saturating_sub(slots[at].wanted) + 1)
                .saturating_mul(60)
                .checked_div(slots[at].growth)
        };
        let gainer = wanting
            .min_by_key(|&at| (rows[at] - slots[at].least + 1) * 60 / slots[at].urgency)
            .or_else(|| (0..slots.len()).min_by_key(|at| surplus(at).unwrap_or(usize::MAX)));
        rows[gainer.unwrap_or(0)] += 1;
    }
    if let Some(short) = (0..slots.len()).find(|&at| rows[at] < slots[at].needed) {
        let slot = &mut slots[short];
        (slot.least, slot.wanted) = (slot.needed, slot.needed);
        return stack(slots, column);
    }
    let mut boxes = Vec::new();
    let mut y = column.y;
    for (slot, rows) in slots.into_iter().zip(rows) {
        let area = Rect { y, height: rows as u16 + 2, ..column }.intersection(column);
        y += rows as u16 + 1;
        boxes.push((slot.pane, area));
    }
    boxes
}
