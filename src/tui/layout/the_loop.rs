//! The Loop view: the code on the left and, on its right, the way that a job travels from the bottom
//! up: waiting, its phase's queue, the stack.

use ratatui::layout::Rect;

use super::slots::{BORDERS, Slot, TAG, height_of, slot, stack};
use super::{Boxes, Mount, Place, Planner, TWO_COLUMNS, boxed};
use crate::tui::borders::split;
use crate::tui::canvas::{inset, row_from_bottom};
use crate::view::panes::Pane::{self, *};
use crate::view::panes::{ring, runs_next, source};

const MACHINE: [Pane; 4] = [Stack, Queues, Ring, Waiting];
/// The columns that the machine has if the code needs all the rest, and if the code wraps anyway.
const NARROWEST_MACHINE: u16 = 27;
const NARROW_MACHINE: u16 = 34;
/// Fewer rows than this are no use as a pane of output.
const LEAST_OUTPUT: usize = 3;
const LEAST_PAGE: usize = 2;

pub(super) fn plan(planner: Planner) -> Vec<Place> {
    if planner.is_vast() {
        return boxed(wide(planner));
    }
    let usual_height = planner.body.height - planner.usual_story();
    let (planner, story) = planner.above_story();
    let mut places = match planner.body.width {
        ..TWO_COLUMNS => boxed(narrow(planner)),
        _ if planner.is_spacious() => boxed(spacious(planner, usual_height)),
        _ => compact(planner, usual_height),
    };
    places.push(story);
    places
}

fn narrow(planner: Planner) -> Boxes {
    let last = [planner.guest.unwrap_or(Output)];
    let mut slots = planner.slots(&[&[Source], &MACHINE[..], &last].concat(), planner.body);
    slots.iter_mut().filter(|slot| slot.pane == Output).for_each(|slot| slot.least = 1);
    stack(slots, planner.body)
}

/// Output goes under the code. Where that would keep the code from fitting whole, it runs along
/// the lowest border.
fn compact(planner: Planner, usual_height: u16) -> Vec<Place> {
    let (scene, body) = (planner.scene, planner.body);
    let code = (source::width(scene) + BORDERS).min(body.width.into()) as u16;
    let widest = body.width + 1 - NARROWEST_MACHINE;
    let width = match code > widest {
        true => (body.width + 1 - NARROW_MACHINE).min(body.width * 3 / 5),
        false => (code + TAG as u16).clamp(body.width * 9 / 20, widest),
    };
    let (left, right) = split(body, width);
    let source = slot(scene, Source, left);
    let spare = usize::from(usual_height).checked_sub(source.wanted + BORDERS);
    let is_over = scene.step == scene.run.last_step();
    // A page matters too much to give way, so the code may have to scroll for it.
    let is_tight = match Page.is_relevant(scene) {
        true => spare.is_none_or(|spare| spare <= LEAST_OUTPUT + LEAST_PAGE + 1),
        false => spare.is_some_and(|spare| spare <= LEAST_OUTPUT),
    };
    let is_inlaid = is_tight && !is_over && planner.guest.is_none();

    let mut under =
        planner.slots(&planner.guest.map_or(vec![Page, Output], |guest| vec![guest]), left);
    under.retain(|slot| slot.pane != Output || !is_inlaid);
    for slot in &mut under {
        let most = match slot.pane {
            _ if planner.guest.is_some() => usize::from(body.height) / 2,
            Page => LEAST_PAGE,
            _ if is_over => usize::from(body.height) / 2,
            _ => LEAST_OUTPUT,
        };
        slot.least = slot.wanted.min(most).max(2);
    }
    let source = Slot { urgency: 60, ..source };
    let mut places =
        boxed([stack([vec![source], under].concat(), left), machine(planner, right)].concat());
    let area = inset(row_from_bottom(body, 1), 1);
    places.extend(is_inlaid.then_some(Place { pane: Output, area, mount: Mount::Inlaid }));
    places
}

/// Variables go under the output if there are rows for both, and otherwise beside it.
fn spacious(planner: Planner, usual_height: u16) -> Boxes {
    let (left, right) = planner.beside_source(50, 60);
    let last = planner.guest.unwrap_or(Variables);
    let mut slots = planner.slots(&[Source, Page, Output, last], left);
    slots[0].urgency = 60;
    let is_roomy = height_of(&slots, |slot| slot.wanted) <= usize::from(usual_height);
    if !is_roomy {
        slots.retain(|slot| slot.pane != last);
        slots.iter_mut().filter(|slot| slot.pane == Output).for_each(|slot| slot.least = 5);
    }
    let mut boxes = [stack(slots, left), machine(planner, right)].concat();
    // At the end, all that was printed matters, and there are no variables.
    let scene = planner.scene;
    let is_over = scene.step == scene.run.last_step() && scene.trace().depth(scene.step) == 0;
    if !is_roomy && (!is_over || planner.guest.is_some()) {
        planner.pair(&mut boxes, (Output, last), 50);
    }
    boxes
}

fn wide(planner: Planner) -> Boxes {
    let (left, rest) = planner.beside_source(34, 44);
    let (middle, right) = split(rest, rest.width * 3 / 5);
    [
        planner.column(&[Source, Story], left),
        machine(planner, middle),
        planner.column(&[Output, Page, Variables, Promises, Causes], right),
    ]
    .concat()
}

/// With more room, the ring gets gaps, then the stack and the cards get borders, and then the ring.
fn machine(planner: Planner, area: Rect) -> Boxes {
    let scene = planner.scene;
    let [_, airy_ring, bordered_ring] = ring::heights(scene);
    let bordered_stack = scene.run.needs.stack.max(1) * 2 + 1;
    let upgrades = [
        (Ring, airy_ring),
        (Stack, bordered_stack),
        (Queues, runs_next::bordered_height(scene)),
        (Ring, bordered_ring),
    ];
    let mut slots = planner.slots(&MACHINE, area);
    for (pane, wanted) in upgrades {
        let upgrade =
            |slot: &Slot| if slot.pane == pane { wanted.max(slot.wanted) } else { slot.wanted };
        if height_of(&slots, upgrade) <= usize::from(area.height) {
            slots = slots.iter().map(|slot| Slot { wanted: upgrade(slot), ..*slot }).collect();
        }
    }
    stack(slots, area)
}
