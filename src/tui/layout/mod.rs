//! Which panes are on show, and where. Sizes follow the whole run's needs, not the step's.

mod detail;
mod slots;
mod the_loop;
mod waterfall;

use ratatui::layout::Rect;

use super::canvas::{inset, row_from_bottom, row_of};
use crate::view::View;
use crate::view::panes::Pane;
use crate::view::scene::Scene;

const TWO_COLUMNS: u16 = 64;
const THREE_COLUMNS: u16 = 160;
/// The least room for the panes at which variables are on show unasked.
const SPACIOUS: (u16, u16) = (110, 27);
/// From this height on, a screen of three columns gives the story a pane, with the steps so far.
const TALL: u16 = 34;
/// Below this height the ring and the timeline give their rows to the panes.
const FULL_HEIGHT: u16 = 12;
/// Only the Detail view has a row for the timeline below this height.
const TIMELINE_FROM: u16 = 28;

#[derive(Default)]
pub struct Plan {
    pub places: Vec<Place>,
    /// Without a row of its own, it shares the header's.
    pub timeline: Option<Rect>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub pane: Pane,
    pub area: Rect,
    pub mount: Mount,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mount {
    /// With a border, which overlaps those of its neighbours.
    Boxed,
    /// With no border or title.
    Bare,
    /// One row, written into the border of other panes.
    Inlaid,
}

/// The box of each pane.
type Boxes = Vec<(Pane, Rect)>;

/// What a layout is made from. `guest` is a pane that has the focus but no place of its own.
#[derive(Clone, Copy)]
struct Planner<'a> {
    scene: Scene<'a>,
    guest: Option<Pane>,
    body: Rect,
}

pub fn arrange(scene: Scene, (focus, zoomed): (Pane, bool), screen: Rect) -> Plan {
    let is_full = screen.height >= FULL_HEIGHT;
    let has_ring_line = is_full && scene.view == View::Detail;
    let has_timeline = has_ring_line || screen.height >= TIMELINE_FROM;
    let (above, below) = (1 + u16::from(has_ring_line), 1 + u16::from(has_timeline));
    let body = Rect { y: above, height: screen.height.saturating_sub(above + below), ..screen };
    let ring_line = Place { pane: Pane::Ring, area: row_of(screen, 1), mount: Mount::Bare };
    let plan = |guest| {
        let planner = Planner { scene, guest, body };
        let mut places = match scene.view {
            View::Loop => the_loop::plan(planner),
            View::Detail => boxed(detail::plan(planner)),
            View::Waterfall => waterfall::plan(planner),
        };
        places.extend(has_ring_line.then_some(ring_line));
        places
    };
    let shows_focus = |places: &Vec<Place>| {
        places.iter().any(|place| place.pane == focus && place.mount != Mount::Inlaid)
    };
    let is_zoomed = zoomed && !(has_ring_line && focus == Pane::Ring);
    let mut plans = [None, Some(focus)].into_iter().filter(|_| !is_zoomed).map(plan);
    let alone = || {
        boxed(vec![(focus, body)]).into_iter().chain(has_ring_line.then_some(ring_line)).collect()
    };
    Plan {
        places: plans.find(shows_focus).unwrap_or_else(alone),
        timeline: has_timeline.then(|| inset(row_from_bottom(screen, 2), 1)),
    }
}

fn boxed(boxes: Boxes) -> Vec<Place> {
    boxes.into_iter().map(|(pane, area)| Place { pane, area, mount: Mount::Boxed }).collect()
}

impl Planner<'_> {
    /// The rows that the story usually needs when it has the whole width.
    fn usual_story(self) -> u16 {
        let rows = if self.body.width < TWO_COLUMNS { 5 } else { 3 };
        rows.min(self.body.height / 5)
    }

    /// Gives the lowest rows to the story, and returns a planner for the rest.
    fn above_story(self) -> (Self, Place) {
        let needed = Pane::story_height(self.scene, usize::from(self.body.width.saturating_sub(2)));
        let height =
            (needed.min(usize::from(self.body.height) * 2 / 5) as u16).max(self.usual_story());
        let body = Rect { height: self.body.height - height, ..self.body };
        let area = Rect { y: body.bottom(), height, ..body };
        (Self { body, ..self }, Place { pane: Pane::Story, area, mount: Mount::Bare })
    }

    fn is_vast(self) -> bool {
        self.body.width >= THREE_COLUMNS && self.body.height >= TALL
    }

    fn is_spacious(self) -> bool {
        self.body.width >= SPACIOUS.0 && self.body.height >= SPACIOUS.1
    }
}
