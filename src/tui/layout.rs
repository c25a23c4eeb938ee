//! Which panes are on show, and where. Sizes follow the whole run's needs, not the step's.

use ratatui::layout::Rect;

use super::borders::split;
use crate::trace::Queue;
use crate::view::panes::Pane;
use crate::view::scene::Scene;

const TWO_COLUMNS: u16 = 64;
/// The least room for the panes at which variables and promises are on show unasked.
const SPACIOUS: (u16, u16) = (110, 29);
const THREE_COLUMNS: u16 = 160;
/// Few sentences are longer, so a story pane that holds this many seldom has to grow.
const STORY_LETTERS: usize = 160;
/// The columns of the source pane's borders and gutter.
const AROUND_CODE: usize = 8;
/// The least height at which wide code gets the whole width, and the rows then left under it.
const BANDS_FROM: u16 = 18;
const LEAST_BAND: usize = 6;
/// The rows that the source gets before the band grows, if it can fill them.
const SOURCE_FIRST: usize = 8;

/// The box of each pane. Neighbours overlap by their border.
type Boxes = Vec<(Pane, Rect)>;

/// A pane's claim on the rows of a column.
#[derive(Clone, Copy)]
struct Slot {
    pane: Pane,
    least: usize,
    /// What it cannot do without at this step. Other panes move only if it has not got that anyway.
    needed: usize,
    wanted: usize,
    /// Its share of the rows when not all can have what they want.
    urgency: usize,
    /// Its share of the rows that nobody wants.
    growth: usize,
}

pub fn arrange(scene: Scene, (focus, zoomed): (Pane, bool), body: Rect) -> Boxes {
    let plan = |guest| Planner { scene, guest, body }.plan();
    if focus == Pane::Ring {
        return plan(None);
    }
    let shows_focus = |boxes: &Boxes| boxes.iter().any(|&(pane, _)| pane == focus);
    let mut plans = [None, Some(focus)].into_iter().filter(|_| !zoomed).map(plan);
    plans.find(shows_focus).unwrap_or_else(|| vec![(focus, body)])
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

/// What a layout is made from. `guest` is a pane that has the focus but no place of its own. It
/// takes that of the queues.
#[derive(Clone, Copy)]
struct Planner<'a> {
    scene: Scene<'a>,
    guest: Option<Pane>,
    body: Rect,
}

impl Planner<'_> {
    fn plan(self) -> Boxes {
        use Pane::*;
        let Rect { width, height, .. } = self.body;
        if width < TWO_COLUMNS {
            let mut slots = self.slots(&[Source, Story, Queues, Output, Stack], self.body);
            slots[0].least = slots[0].wanted.clamp(2, usize::from(height / 5).max(2));
            return stack(slots, self.body);
        }
        if width >= THREE_COLUMNS {
            let (left, rest) = self.beside_source(36, 44);
            let (middle, right) = split(rest, rest.width / 2);
            return [
                self.column(&[Source, Story], left),
                self.column(&[Stack, Queues, Waiting], middle),
                self.column(&[Output, Page, Variables, Promises], right),
            ]
            .concat();
        }
        if width >= SPACIOUS.0 && height >= SPACIOUS.1 {
            return self.spacious();
        }
        let (left, right) = self.beside_source(50, 57);
        let code_width = usize::from(left.width).saturating_sub(AROUND_CODE);
        if height >= BANDS_FROM && self.scene.run.listings[0].is_cramped(code_width) {
            return self.bands();
        }
        [
            self.column(&[Source, Story], left),
            self.column(&[Stack, Queues, Waiting, Page, Output], right),
        ]
        .concat()
    }

    /// Two columns, with the stack and the variables under the source.
    fn spacious(self) -> Boxes {
        use Pane::*;
        let (left, right) = self.beside_source(52, 60);
        let mut program = self.slots(&[Source, Story], left);
        program.push(Slot { least: 4, wanted: 6, growth: 2, ..slot(self.scene, Stack, left) });
        let mut boxes = stack(program, left);
        if let Some((_, area)) = boxes.pop_if(|(pane, _)| *pane == Stack) {
            let (stack, variables) = split(area, area.width * 9 / 20);
            boxes.extend([(Stack, stack), (Variables, variables)]);
        }
        [boxes, self.column(&[Queues, Waiting, Promises, Page, Output], right)].concat()
    }

    /// For long lines in a small terminal: the source and the story get the whole width, and the
    /// other panes two columns under them.
    fn bands(self) -> Boxes {
        use Pane::*;
        let body = self.body;
        let rows_of = |slots: Vec<Slot>| slots.iter().map(|it| it.wanted + 1).sum::<usize>() - 1;
        let (mut left, mut right) = split(body, body.width / 2 + 2);
        let mut upper = self.slots(&[Source, Story], body);
        let wanted = rows_of(self.slots(&[Queues, Waiting], left));
        let least = (LEAST_BAND + usize::from(is_relevant(self.scene, Page)))
            .max(usize::from(body.height).saturating_sub(4) / 3);
        // However much there is to tell, the band stays.
        let beside_story = upper[0].least + least + 4;
        upper[1].needed = upper[1].needed.min(usize::from(body.height) - beside_story);
        let spare = usize::from(body.height) - least - 4 - upper[1].least.max(upper[1].needed);
        upper[0].least = upper[0].wanted.min(SOURCE_FIRST).min(spare).max(upper[0].least);
        upper.push(Slot { least, wanted, urgency: 1, growth: 9, ..slot(self.scene, Queues, body) });
        let mut boxes = stack(upper, body);
        let Some((_, band)) = boxes.pop_if(|(pane, _)| *pane == Queues) else { return boxes };
        (left.y, left.height, right.y, right.height) = (band.y, band.height, band.y, band.height);
        let mut queues = self.slots(&[Queues, Waiting], left);
        queues[0].least = queues[0].least.min(least - 2);
        [boxes, stack(queues, left), self.column(&[Stack, Page, Output], right)].concat()
    }

    /// Splits off a column as wide as the code, within these percentages of the whole.
    fn beside_source(self, least: usize, most: usize) -> (Rect, Rect) {
        let code = self.scene.run.listings.iter().map(|listing| listing.width()).max();
        let share = |percent| usize::from(self.body.width) * percent / 100;
        let width = (code.unwrap_or(0) + AROUND_CODE + 1).clamp(share(least), share(most));
        split(self.body, width as u16)
    }

    fn column(self, panes: &[Pane], area: Rect) -> Boxes {
        stack(self.slots(panes, area), area)
    }

    fn slots(self, panes: &[Pane], area: Rect) -> Vec<Slot> {
        let panes = panes.iter().filter_map(|&pane| match (pane, self.guest) {
            (Pane::Queues, Some(guest)) => Some(guest),
            (Pane::Waiting, Some(_)) => None,
            _ => is_relevant(self.scene, pane).then_some(pane),
        });
        panes.map(|pane| slot(self.scene, pane, area)).collect()
    }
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
            let is_unused = |&queue: &Queue| run.needs.queues[queue as usize] == 0;
            let stretches = queues.chunk_by(|one, next| is_unused(one) == is_unused(next));
            let unused = stretches.filter(|stretch| is_unused(&stretch[0])).count();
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
    Slot { pane, least, needed, wanted, urgency, growth }
}

/// Shares out a column. Panes that cannot have their least are left out, the last first.
fn stack(mut slots: Vec<Slot>, column: Rect) -> Boxes {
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
        boxes.push((slot.pane, area));
    }
    boxes
}
