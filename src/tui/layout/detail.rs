//! The Detail view: every table at once, with the stack right above the queues.

use super::slots::{BORDERS, Slot, height_of, slot, stack};
use super::{Boxes, Planner, THREE_COLUMNS, TWO_COLUMNS};
use crate::tui::borders::split;
use crate::view::panes::Pane::{self, *};

/// The columns of the source pane's gutter.
const GUTTER: usize = 6;
/// The least height at which wide code gets the whole width, and the rows then left under it.
const BANDS_FROM: u16 = 18;
const LEAST_BAND: usize = 6;
/// The rows that the source gets before the band grows, if it can fill them.
const SOURCE_FIRST: usize = 8;

pub(super) fn plan(planner: Planner) -> Boxes {
    let (body, queues) = (planner.body, queues(planner));
    if body.width < TWO_COLUMNS {
        let panes = [&[Source, Story, Stack], &queues[..], &[Output]].concat();
        let mut slots = planner.slots(&panes, body);
        slots[0].least = slots[0].wanted.clamp(2, usize::from(body.height / 5).max(2));
        return stack(slots, body);
    }
    if body.width >= THREE_COLUMNS {
        let (left, rest) = planner.beside_source(34, 44);
        let (middle, right) = split(rest, rest.width / 2);
        return [
            planner.column(&[Source, Story], left),
            planner.column(&[&[Stack], &queues[..], &[Causes]].concat(), middle),
            planner.column(&[Output, Page, Variables, Promises], right),
        ]
        .concat();
    }
    let machine = [&[Stack], &queues[..], &[Page, Output]].concat();
    if planner.is_spacious() {
        let (left, right) = planner.beside_source(50, 58);
        let mut code = planner.slots(&[Source, Story, Variables], left);
        code[0].urgency = 60;
        let mut slots = planner.slots(&[&machine[..], &[Promises]].concat(), right);
        slots[0].least = 3;
        let mut boxes = [stack(code, left), stack(slots, right)].concat();
        planner.pair(&mut boxes, (Stack, Causes), 48);
        return boxes;
    }
    let (left, right) = planner.beside_source(50, 57);
    let code_width = usize::from(left.width).saturating_sub(BORDERS + GUTTER);
    if body.height >= BANDS_FROM && planner.scene.run.listings[0].is_cramped(code_width) {
        return bands(planner);
    }
    [planner.column(&[Source, Story], left), planner.column(&machine, right)].concat()
}

/// A guest takes the place of these.
fn queues(planner: Planner) -> Vec<Pane> {
    planner.guest.map_or(vec![Queues, Waiting], |guest| vec![guest])
}

/// For long lines in a small terminal: the source and the story get the whole width, and the other
/// panes two columns under them.
fn bands(planner: Planner) -> Boxes {
    let body = planner.body;
    let rows_of = |slots: Vec<Slot>| height_of(&slots, |slot| slot.wanted) - 2;
    let (mut left, mut right) = split(body, body.width / 2 + 2);
    let mut upper = planner.slots(&[Source, Story], body);
    let wanted = rows_of(planner.slots(&queues(planner), left));
    let least = (LEAST_BAND + usize::from(Page.is_relevant(planner.scene)))
        .max(usize::from(body.height).saturating_sub(4) / 3);
    // However much there is to tell, the band stays.
    let beside_story = upper[0].least + least + 4;
    upper[1].needed = upper[1].needed.min(usize::from(body.height) - beside_story);
    let spare = usize::from(body.height) - least - 4 - upper[1].least.max(upper[1].needed);
    upper[0].least = upper[0].wanted.min(SOURCE_FIRST).min(spare).max(upper[0].least);
    upper.push(Slot { least, wanted, urgency: 1, growth: 9, ..slot(planner.scene, Queues, body) });
    let mut boxes = stack(upper, body);
    let Some((_, band)) = boxes.pop_if(|(pane, _)| *pane == Queues) else { return boxes };
    (left.y, left.height, right.y, right.height) = (band.y, band.height, band.y, band.height);
    let mut lower = planner.slots(&queues(planner), left);
    lower[0].least = lower[0].least.min(least - 2);
    [boxes, stack(lower, left), planner.column(&[Stack, Page, Output], right)].concat()
}
