//! The Waterfall view: the bars across the whole width, over the code and its output.

use super::slots::{Slot, height_of, slot, stack};
use super::{Boxes, Place, Planner, THREE_COLUMNS, TWO_COLUMNS, boxed};
use crate::tui::borders::split;
use crate::view::panes::Pane::*;
use crate::view::panes::waterfall;

/// The bars get more than a row each only if that leaves the code so many.
const SOURCE_KEPT: usize = 14;

pub(super) fn plan(planner: Planner) -> Vec<Place> {
    if planner.is_vast() {
        return boxed(vast(planner));
    }
    let usual_height = planner.body.height - planner.usual_story();
    let (planner, story) = planner.above_story();
    let body = planner.body;
    let (left, _) = planner.beside_source(if body.width < THREE_COLUMNS { 55 } else { 34 }, 68);
    let source = slot(planner.scene, Source, if body.width < TWO_COLUMNS { body } else { left });
    let mut boxes = bars_over(planner, source, usual_height);
    let percent = (u32::from(left.width) * 100).div_ceil(body.width.max(1).into()) as u16;
    if body.width >= TWO_COLUMNS {
        planner.pair(&mut boxes, (Source, planner.guest.unwrap_or(Output)), percent);
    }
    if body.width >= THREE_COLUMNS {
        planner.pair(&mut boxes, (Output, Waiting), 50);
    }
    boxed(boxes).into_iter().chain([story]).collect()
}

/// Three columns under the bars: the code, the story so far, and what is printed or still waits.
fn vast(planner: Planner) -> Boxes {
    let (left, _) = planner.beside_source(34, 44);
    let source = slot(planner.scene, Source, left);
    let mut boxes = bars_over(planner, source, planner.body.height);
    let Some((_, band)) = boxes.pop_if(|(pane, _)| *pane == Source) else { return boxes };
    let (left, rest) = split(band, left.width);
    let (middle, right) = split(rest, rest.width / 2);
    boxes.extend([(Source, left), (Story, middle)]);
    boxes.extend(planner.column(&[planner.guest.unwrap_or(Output), Waiting], right));
    boxes
}

/// `usual_height` is what the two have when no long sentence takes rows from them.
fn bars_over(planner: Planner, source: Slot, usual_height: u16) -> Boxes {
    let (scene, body) = (planner.scene, planner.body);
    let quarter = usize::from(body.height) / 4;
    let least = if planner.is_vast() { quarter } else { source.wanted.min(quarter).max(2) };
    let mut slots =
        vec![slot(scene, Waterfall, body), Slot { least, urgency: 1, growth: 1, ..source }];
    let [_, airy] = waterfall::heights(scene);
    let code = source.wanted.min(SOURCE_KEPT).max(least);
    let rows = |slot: &Slot| if slot.pane == Waterfall { airy } else { code };
    if height_of(&slots, rows) <= usize::from(usual_height) {
        slots[0] = Slot { wanted: airy, urgency: 60, ..slots[0] };
    }
    stack(slots, body)
}
