//! The recordings that show the dashboard in colour outside a terminal: a web page, and an SVG.
//!
//! The dashboard draws each frame as it would for a terminal. Here its cells become SVG.

mod album;
pub(super) mod animation;
mod cells;
mod drawing;
pub(super) mod page;

pub use cells::{Cell, Ink, Picture, Rgb};

use super::{Camera, Detail, Recording, Selection};
use crate::trace::{Event, StepId};
use crate::view::View;

/// How far the cards have come in each frame between two steps.
const MOTION: [f32; 4] = [0.2, 0.4, 0.6, 0.8];

/// One frame to draw.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub step: StepId,
    pub view: View,
    /// Columns and rows.
    pub size: (u16, u16),
    /// The step that the cards are on their way from, and how far they have come, up to 1.
    pub motion: Option<(StepId, f32)>,
}

/// A step that is shown, with its notes.
type Stop<'a> = (StepId, &'a [String]);

/// A tour shows what was visited. A whole run shows what the step key would stop at.
fn stops<'a>(
    recording: &Recording,
    selection: &Selection<'a>,
    camera: &mut dyn Camera,
) -> Vec<Stop<'a>> {
    let trace = &recording.run.trace;
    let stops = camera.stops();
    let is_stop = |step| stops.binary_search(&step).is_ok();
    let is_shown = |&(step, _): &Stop| match selection.detail {
        _ if selection.visits.is_some() || step == *selection.range.start() => true,
        Detail::Callbacks => {
            matches!(trace[step].event, Event::Dequeue(_) | Event::End) && is_stop(step)
        }
        Detail::Steps | Detail::Frames => step == *selection.range.end() || is_stop(step),
    };
    selection.stops().filter(is_shown).collect()
}

/// The frames that lead from one stop to the next, if anything moves between them.
fn motion(camera: &mut dyn Camera, shot: Shot, from: StepId) -> Vec<Picture> {
    if shot.view != View::Loop {
        return Vec::new();
    }
    let frame = |progress| camera.picture(Shot { motion: Some((from, progress)), ..shot });
    let frames = MOTION.map(frame);
    if frames.windows(2).all(|pair| pair[0] == pair[1]) { Vec::new() } else { frames.into() }
}
