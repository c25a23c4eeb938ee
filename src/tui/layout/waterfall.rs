//! The Waterfall view: the bars across the whole width, over the code and its output.

use super::slots::{Slot, slot, stack};
use super::{Place, Planner, THREE_COLUMNS, TWO_COLUMNS, boxed};
use crate::view::panes::Pane::*;

pub(super) fn plan(planner: Planner) -> Vec<Place> {
    let (planner, story) = planner.above_story();
    let (scene, body) = (planner.scene, planner.body);
    let (left, _) = planner.beside_source(if body.width < THREE_COLUMNS { 55 } else { 34 }, 68);
    let source = slot(scene, Source, if body.width < TWO_COLUMNS { body } else { left });
    let least = source.wanted.min(usize::from(body.height) / 4).max(2);
    let source = Slot { least, urgency: 1, growth: 1, ..source };
    let mut boxes = stack(vec![slot(scene, Waterfall, body), source], body);
    let percent = (u32::from(left.width) * 100).div_ceil(body.width.max(1).into()) as u16;
    if body.width >= TWO_COLUMNS {
        planner.pair(&mut boxes, (Source, planner.guest.unwrap_or(Output)), percent);
    }
    if body.width >= THREE_COLUMNS {
        planner.pair(&mut boxes, (Output, Waiting), 50);
    }
    boxed(boxes).into_iter().chain([story]).collect()
}
