//! Which panes are on show, and where. Sizes follow the whole run's needs, not the step's.

use ratatui::layout::Rect;

use super::borders::split;
use super::panes::{Pane, Scene};
use crate::trace::Queue;

const TWO_COLUMNS: u16 = 64;
/// The least room for the panes at which variables and promises are on show unasked.
const SPACIOUS: (u16, u16) = (110, 29);
const THREE_COLUMNS: u16 = 160;
/// Few sentences are longer, so a story pane that holds this many seldom has to grow.
const STORY_LETTERS: usize = 170;

/// A pane's claim on the rows of a column.
#[derive(Clone, Copy)]
struct Slot {
    pane: Pane,
    /// A second pane, to the right of the first.
    beside: Option<Pane>,
    least: usize,
    /// What it cannot do without at this step. Other panes move only if it has not got that anyway.
    needed: usize,
    wanted: usize,
    /// Its share of the rows when not all can have what they want.
    urgency: usize,
    /// Its share of the rows that nobody wants.
    growth: usize,
}

/// The box of each pane. Neighbours overlap by their border.
pub fn arrange(scene: Scene, (focus, zoomed): (Pane, bool), body: Rect) -> Vec<(Pane, Rect)> {
    let is_placed = |boxes: &[(Pane, Rect)]| boxes.iter().any(|&(pane, _)| pane == focus);
    let boxes = columns(scene, None, body);
    if focus == Pane::Ring || (is_placed(&boxes) && !zoomed) {
        return boxes;
    }
    let boxes = columns(scene, Some(focus), body);
    if is_placed(&boxes) && !zoomed { boxes } else { vec![(focus, body)] }
}

/// Whether a pane has anything to show in this run.
pub fn is_relevant(scene: Scene, pane: Pane) -> bool {
    match pane {
        Pane::Page => scene.run.needs.page,
        Pane::Promises => !scene.trace().promises.is_empty(),
        Pane::Waiting => scene.run.needs.waiting > 0,
        _ => true,
    }
}

/// `guest` is a pane that has the focus but no place of its own. It takes that of the queues.
fn columns(scene: Scene, guest: Option<Pane>, body: Rect) -> Vec<(Pane, Rect)> {
    use Pane::*;
    let column = |panes: &[Pane], area: Rect| {
        let panes = panes.iter().filter_map(|&pane| match (pane, guest) {
            (Queues, Some(guest)) => Some(guest),
            (Waiting, Some(_)) => None,
            _ => is_relevant(scene, pane).then_some(pane),
        });
        panes.map(|pane| slot(scene, pane, area)).collect::<Vec<_>>()
    };
    if body.width < TWO_COLUMNS {
        return stack(column(&[Source, Story, Queues, Output, Stack], body), body);
    }
    let code = scene.run.listings.iter().map(|listing| listing.width).max().unwrap_or(0) + 9;
    let share = |percent: u32| (u32::from(body.width) * percent / 100) as usize;
    if body.width >= THREE_COLUMNS {
        let (left, rest) = split(body, code.clamp(share(36), share(44)) as u16);
        let (middle, right) = split(rest, rest.width / 2);
        return [
            stack(column(&[Source, Story], left), left),
            stack(column(&[Stack, Queues, Waiting], middle), middle),
            stack(column(&[Output, Page, Variables, Promises], right), right),
        ]
        .concat();
    }
    if body.width < SPACIOUS.0 || body.height < SPACIOUS.1 {
        let (left, right) = split(body, code.clamp(share(50), share(57)) as u16);
        let panes = column(&[Stack, Queues, Waiting, Page, Output], right);
        return [stack(column(&[Source, Story], left), left), stack(panes, right)].concat();
    }
    let (left, right) = split(body, code.clamp(share(52), share(58)) as u16);
    let mut program = column(&[Source, Story], left);
    program.push(Slot {
        beside: Some(Variables),
        least: 4,
        wanted: 6,
        growth: 2,
        ..slot(scene, Stack, left)
    });
    let panes = column(&[Queues, Waiting, Promises, Page, Output], right);
    [stack(program, left), stack(panes, right)].concat()
}

fn slot(scene: Scene, pane: Pane, column: Rect) -> Slot {
    let (run, trace) = (scene.run, scene.trace());
    let width = usize::from(column.width);
    let (least, wanted, urgency, growth) = match pane {
        Pane::Source => (2, Pane::source_height(scene, width.saturating_sub(2)), 4, 0),
        Pane::Story => {
            let usual = STORY_LETTERS.div_ceil(width.max(1)).clamp(2, 4);
            (usual, usual, 1, 3)
        }
        Pane::Queues => {
            let queues = Queue::of(trace.platform.runtime);
            let longest = queues.iter().map(|&queue| run.needs.queues[queue as usize].min(6));
            let used = longest.clone().filter(|&longest| longest > 0).count();
            let unused =
                (queues.len() - used).min(if trace.platform.runtime.is_browser() { 1 } else { 2 });
            ((used + unused).min(5), longest.sum::<usize>() + unused, 2, 3)
        }
        Pane::Stack => (2, (run.needs.stack + 2).min(10), 1, 1),
        Pane::Waiting => (1, (run.needs.waiting + usize::from(run.uses_pool())).min(10), 3, 1),
        Pane::Output => (2, run.lines.len().min(30), 3, 2),
        Pane::Promises => (2, trace.promises.len().min(8), 1, 1),
        Pane::Page => (2, 4, 2, 3),
        Pane::Variables | Pane::Ring => (4, 10, 2, 2),
    };
    let needed = match pane {
        Pane::Story => Pane::story_height(scene, width.saturating_sub(4)),
        _ => 0,
    };
    let needed = needed.min(usize::from(column.height) * 3 / 5);
    Slot { pane, beside: None, least, needed, wanted, urgency, growth }
}

/// Shares out a column. Panes that cannot have their least are left out, the last first.
fn stack(mut slots: Vec<Slot>, column: Rect) -> Vec<(Pane, Rect)> {
    let height = usize::from(column.height);
    let taken = |slots: &[Slot]| slots.iter().map(|slot| slot.least + 1).sum::<usize>() + 1;
    while slots.len() > 1 && taken(&slots) > height {
        let is_extra =
            |slot: &Slot| matches!(slot.pane, Pane::Promises | Pane::Waiting | Pane::Stack);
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
        match slot.beside {
            Some(second) => {
                let (left, right) = split(area, area.width / 2 - area.width / 20);
                boxes.extend([(slot.pane, left), (second, right)]);
            }
            None => boxes.push((slot.pane, area)),
        }
    }
    boxes
}
