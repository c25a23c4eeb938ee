//! Cards on their way from where they were at one step to where they are at another.
//!
//! Nothing here knows a pane: both steps are drawn, and whatever has changed its place flies.

use std::time::{Duration, Instant};

use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, Spots};
use super::theme::Theme;
use crate::trace::{JobId, JobKind, Phase, StepId, Time, Trace};
use crate::view::index::IndexedRun;
use crate::view::panes::ring::phase_role;
use crate::view::role::Role;
use crate::view::text::Actor;

pub const DURATION: Duration = Duration::from_millis(200);
pub const FRAME: Duration = Duration::from_millis(16);

/// The way from another step to the one on show.
pub struct Motion {
    pub from: StepId,
    pace: Pace,
    /// With the screen that they were worked out for.
    pub flights: Option<(Rect, Vec<Flight>)>,
}

enum Pace {
    Timed(Instant, Duration),
    Frozen(f32),
}

/// A step as it is drawn, with nothing in flight.
pub struct Still<'a> {
    pub step: StepId,
    pub buffer: &'a Buffer,
    pub spots: &'a Spots,
}

/// Some cells that travel over the later frame.
#[derive(Clone, Debug)]
pub struct Flight {
    sprite: Buffer,
    /// Where its top left corner starts, turns and ends.
    path: Vec<Position>,
    /// What stays empty until it has arrived.
    lands: Option<Rect>,
}

impl Motion {
    pub fn timed(from: StepId, duration: Duration) -> Self {
        Self { from, pace: Pace::Timed(Instant::now(), duration), flights: None }
    }

    /// Stands still at a fraction of its duration.
    pub fn frozen(from: StepId, fraction: f32) -> Self {
        Self { from, pace: Pace::Frozen(fraction), flights: None }
    }

    /// How much of the way is done, unless all is. It starts quickly, so that a key is felt at once.
    pub fn progress(&self) -> Option<f32> {
        let fraction = match self.pace {
            Pace::Timed(began, duration) => began.elapsed().div_duration_f32(duration),
            Pace::Frozen(fraction) => fraction.max(0.0),
        };
        (fraction < 1.0).then(|| 1.0 - (1.0 - fraction).powi(2))
    }

    /// The time that the clock is passing.
    pub fn time(&self, trace: &Trace, to: StepId, progress: f32) -> Time {
        let (from, to) = (trace[self.from].time.as_ms_f64(), trace[to].time.as_ms_f64());
        Time::from_ms_f64(from + (to - from) * f64::from(progress))
    }
}

/// All that moves between two steps. Going back undoes going forward, along the same paths.
pub fn flights(run: &IndexedRun, theme: &Theme, from: &Still, to: &Still) -> Vec<Flight> {
    let (earlier, later) = if from.step < to.step { (from, to) } else { (to, from) };
    let mut actors: Vec<_> = later.spots.0.iter().map(|spot| spot.0).collect();
    actors.extend(earlier.spots.0.iter().map(|it| it.0).filter(|&it| later.spots.of(it).is_none()));
    let way = |actor| match actor {
        Actor::Card(job) => {
            let place = |still| place_of(&run.trace, job, still, later);
            Some([place(earlier)?, place(later)?])
        }
        Actor::Printed(line)
            if run.printed_at(line) == later.step && earlier.spots.of(actor).is_none() =>
        {
            Some([later.spots.of(Actor::Pointer)?, later.spots.of(actor)?])
        }
        _ => None,
    };
    let fly = |actor| {
        let lands = to.spots.of(actor);
        let sprite =
            lands.map(|at| cut_out(to, at)).or(from.spots.of(actor).map(|at| cut_out(from, at)))?;
        let corner = |place: Rect| {
            Position::new(place.x, middle(place).saturating_sub(sprite.area.height / 2))
        };
        let path: Vec<_> = way(actor)?.map(corner).into();
        (path[0] != path[1]).then_some(Flight { sprite, path, lands })
    };
    let mut flights: Vec<_> = actors.into_iter().filter_map(fly).collect();
    flights.extend(marker_path(&run.trace, earlier, later).map(|path| {
        let mut sprite = Buffer::with_lines(["●"]);
        let style = theme[Role::Text].patch(theme[phase_role(run.trace[to.step].phase)]);
        sprite.set_style(sprite.area, style);
        Flight { sprite, path, lands: None }
    }));
    if to.step < from.step {
        flights.iter_mut().for_each(|flight| flight.path.reverse());
    }
    // What goes furthest is what the step is about, so it lies on top.
    flights.sort_by_key(|flight| flight.length() as u32);
    flights
}

/// Draws flights over the frame that they lead to.
pub fn draw(flights: &[Flight], progress: f32, canvas: &mut Canvas) {
    flights.iter().filter_map(|flight| flight.lands).for_each(|area| canvas.clear(area));
    for flight in flights {
        let Position { x, y } = flight.position(progress);
        let area = Rect { x, y, ..flight.sprite.area }.clamp(canvas.area());
        canvas.clear(area);
        for at in area.positions() {
            let cell = &flight.sprite[(at.x - area.x, at.y - area.y)];
            if at.x + cell.cell_width() <= area.right() {
                canvas.buffer[at] = cell.clone();
            }
        }
    }
}

impl Flight {
    pub fn length(&self) -> f32 {
        self.path.windows(2).map(|leg| distance(leg[0], leg[1])).sum()
    }

    fn position(&self, progress: f32) -> Position {
        let mut to_go = self.length() * progress;
        for leg in self.path.windows(2) {
            let length = distance(leg[0], leg[1]);
            if to_go < length {
                let between = |from: u16, to: u16| {
                    (f32::from(from) + (f32::from(to) - f32::from(from)) * to_go / length).round()
                        as u16
                };
                return Position::new(between(leg[0].x, leg[1].x), between(leg[0].y, leg[1].y));
            }
            to_go -= length;
        }
        self.path[self.path.len() - 1]
    }
}

/// A job's card or, where it has none, what stands for it: the code that makes it, or the count of
/// a long queue.
fn place_of(trace: &Trace, id: JobId, still: &Still, later: &Still) -> Option<Rect> {
    let (job, step) = (&trace[id], still.step);
    let stand_in = match job.queued.filter(|&queued| queued <= step) {
        _ if job.left.is_some_and(|left| left <= step) => None,
        Some(_) => still.spots.of(Actor::Overflow(job.queue)),
        // A function that pauses goes from the stack itself.
        None if job.kind == JobKind::Await && job.created.index() == step.index() + 1 => {
            still.spots.of(Actor::StackTop)
        }
        None if job.created > step || !job.waited() => later.spots.of(Actor::Tag(id)),
        None => None,
    };
    still.spots.of(Actor::Card(id)).or(stand_in)
}

/// Down the phases and, into another lap, back up the far side of the ring.
fn marker_path(trace: &Trace, earlier: &Still, later: &Still) -> Option<Vec<Position>> {
    let track = later.spots.of(Actor::Track)?;
    let stop =
        |still: &Still| later.spots.of(Actor::Stop(trace[still.step].phase)).map(Rect::as_position);
    let x = stop(later).or(stop(earlier))?.x;
    let (top, bottom) = (track.y, track.bottom() - 1);
    // Node's loop is entered from the script at the top, and left for the exit at the bottom.
    let place = |still: &Still| {
        let is_before = trace[still.step].phase == Phase::Script;
        stop(still).unwrap_or(Position::new(x, if is_before { top } else { bottom }))
    };
    let (start, end) = (place(earlier), place(later));
    let goes_round = match (trace.lap(earlier.step), trace.lap(later.step)) {
        (Some(one), Some(other)) => one != other,
        (None, None) => end.y < start.y,
        _ => false,
    };
    let way_back = [(x, bottom), (track.x, bottom), (track.x, top), (x, top)].map(Position::from);
    Some(
        [start]
            .into_iter()
            .chain(way_back.into_iter().filter(|_| goes_round))
            .chain([end])
            .collect(),
    )
}

fn cut_out(still: &Still, area: Rect) -> Buffer {
    let content = area.positions().map(|at| still.buffer[at].clone()).collect();
    Buffer { area: Rect { x: 0, y: 0, ..area }, content }
}

fn middle(area: Rect) -> u16 {
    area.y + area.height / 2
}

/// A cell is about twice as high as it is wide.
fn distance(from: Position, to: Position) -> f32 {
    f32::from(from.x.abs_diff(to.x)).hypot(2.0 * f32::from(from.y.abs_diff(to.y)))
}
