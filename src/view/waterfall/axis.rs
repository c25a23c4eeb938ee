//! Where each step lies from left to right.
//!
//! Time takes room in proportion, but for idle stretches far longer than the others, which shrink.
//! Each callback takes a beat besides, so that the microtasks of one instant fan out in order.

use std::ops::Range;

use crate::trace::{StepId, Time, Trace};

/// An idle stretch this many times the usual one shrinks to half of that.
const TOO_LONG: u64 = 12;
/// Less than this between two callbacks is no wait.
const LEAST_WAIT: Time = Time::micros(50);
/// A millisecond, or a wait, takes no more columns than this before zooming.
const MOST_COLUMNS_A_MS: f64 = 4.0;
/// While time wants the room, beats take at most this share, and these columns each.
const BEATS: (f64, f64) = (0.4, 2.0);

pub struct Axis {
    /// Each stretch that shrinks, with all the time that is taken out up to its end.
    shrunk: Vec<(Range<Time>, Time)>,
    waits: usize,
}

/// How the user has zoomed and panned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lens {
    /// Each level doubles the width.
    pub zoom: u8,
    /// Columns away from where the cursor would put the window.
    pub shift: isize,
}

/// The part of an axis that is in sight, in columns.
pub struct Ruler<'a> {
    trace: &'a Trace,
    axis: &'a Axis,
    beat: f64,
    per_nanosecond: f64,
    left: f64,
    /// The first step at or after each column, and after the last one.
    edges: Vec<StepId>,
}

impl Lens {
    /// The zoom at which every callback of a run is wide.
    pub fn closest(trace: &Trace) -> u8 {
        (trace.callback_starts().len() + 1).ilog2() as u8 + 3
    }
}

impl Axis {
    pub fn of(trace: &Trace) -> Self {
        let pairs = trace.steps.windows(2).map(|pair| (&pair[0], &pair[1]));
        let is_idle = pairs.filter(|(one, next)| one.job != next.job || next.job.is_none());
        let waits = is_idle.map(|(one, next)| one.time..next.time);
        let waits: Vec<_> = waits.filter(|wait| wait.end - wait.start >= LEAST_WAIT).collect();
        let lengths = waits.iter().map(|wait| wait.end - wait.start);
        let mut lengths: Vec<_> = lengths.filter(|&length| length >= Time::ms(1)).collect();
        let middle = lengths.len() / 2;
        let usual = (!lengths.is_empty()).then(|| *lengths.select_nth_unstable(middle).1);
        let mut taken_out = Time::ZERO;
        let shrink = |wait: &Range<Time>| {
            let (length, longest) = (wait.end - wait.start, usual? * TOO_LONG);
            (length > longest).then(|| {
                taken_out += length - Time(longest.0 / 2);
                (wait.clone(), taken_out)
            })
        };
        Self { shrunk: waits.iter().filter_map(shrink).collect(), waits: waits.len() }
    }

    /// A time in nanoseconds, less what has been taken out before it.
    fn squeezed(&self, time: Time) -> f64 {
        let over = self.shrunk.partition_point(|(wait, _)| wait.end <= time);
        let before = over.checked_sub(1).map_or(Time::ZERO, |last| self.shrunk[last].1);
        let within = self.shrunk.get(over).map_or(0.0, |(wait, after)| {
            let part = (time - wait.start).0 as f64 / (wait.end - wait.start).0 as f64;
            part * (*after - before).0 as f64
        });
        (time - before).0 as f64 - within
    }
}

impl<'a> Ruler<'a> {
    /// `width` columns, among which is that of the `cursor` unless the user has panned away.
    pub fn new(trace: &'a Trace, axis: &'a Axis, width: usize, lens: Lens, cursor: StepId) -> Self {
        let (columns, beats) = (width as f64, trace.callback_starts().len().max(1) as f64);
        let span = axis.squeezed(trace[trace.last_step()].time).max(1.0);
        let wanted = (span / Time::ms(1).0 as f64).max(axis.waits as f64) * MOST_COLUMNS_A_MS;
        let beat = (columns - wanted).max((columns * BEATS.0).min(beats * BEATS.1)) / beats;
        let beat = if beat >= 1.0 { beat.floor() } else { beat };
        let scale = f64::from(lens.zoom).exp2();
        let per_nanosecond = (columns - beat * beats - 1.0).clamp(0.0, wanted) / span * scale;
        let mut ruler =
            Self { trace, axis, beat: beat * scale, per_nanosecond, left: 0.0, edges: Vec::new() };
        // It turns by half a page, so that the bars mostly stand still.
        let half = (columns / 2.0).floor().max(1.0);
        let left = ((ruler.place(cursor) - columns / 4.0) / half).floor() * half;
        let furthest = (ruler.place(trace.last_step()) + 1.0 - columns).ceil().max(0.0);
        ruler.left = (left.clamp(0.0, furthest) + lens.shift as f64).clamp(0.0, furthest);
        ruler.edges = (0..=width).map(|column| ruler.first_step_from(column)).collect();
        ruler
    }

    pub fn width(&self) -> usize {
        self.edges.len() - 1
    }

    /// The first step at or after a column. Past the end, one that is not in the trace.
    pub fn edge(&self, column: usize) -> StepId {
        self.edges[column]
    }

    /// The step that a column shows, or that the run waits at meanwhile.
    pub fn step_at(&self, column: usize) -> StepId {
        let next = self.edges[(column + 1).min(self.width())];
        self.edges[column.min(self.width())].min(StepId::new(next.index().saturating_sub(1)))
    }

    /// A step's column: -1 for any on the left, and the width for any on the right.
    pub fn column(&self, step: StepId) -> isize {
        self.edges.partition_point(|&edge| edge <= step) as isize - 1
    }

    /// The last column that the callback which ends at a step does not share with the next.
    pub fn last_column(&self, ended: StepId) -> isize {
        if self.beat < 1.0 {
            return self.column(ended);
        }
        let begun = self.trace.callback_starts().partition_point(|&start| start <= ended);
        let end = self.beat * begun as f64 + self.time_taken(self.trace[ended].time) - self.left;
        (end.floor() as isize - 1).clamp(-1, self.width() as isize)
    }

    pub fn column_of_time(&self, time: Time) -> isize {
        let step = self.trace.first_step_at(time);
        let early = self.time_taken(self.trace[step].time) - self.time_taken(time);
        (self.place(step) - early).floor() as isize
    }

    /// The middle of each shrunk stretch in sight.
    pub fn shrunk_columns(&self) -> impl Iterator<Item = isize> {
        let time_at = |column| self.trace[self.step_at(column)].time;
        let from = self.axis.shrunk.partition_point(|(wait, _)| wait.end <= time_at(0));
        let middle =
            |(wait, _): &(Range<Time>, Time)| wait.start + Time((wait.end - wait.start).0 / 2);
        let in_sight = self.axis.shrunk[from..].iter().take(self.width());
        in_sight.map(move |stretch| self.column_of_time(middle(stretch)))
    }

    fn time_taken(&self, time: Time) -> f64 {
        self.per_nanosecond * self.axis.squeezed(time)
    }

    /// Within its callback's beat, a step lies as far along as it is among that callback's steps.
    fn place(&self, id: StepId) -> f64 {
        let (trace, starts) = (self.trace, self.trace.callback_starts());
        let begun = starts.partition_point(|&start| start <= id);
        let to_come = begun.checked_sub(1).map_or(0.0, |latest| {
            let start = starts[latest];
            let ended = trace[start].job.and_then(|job| trace[job].ended).unwrap_or(start);
            let next = starts.get(begun).map_or(usize::MAX, |next| next.index());
            let end = next.min(ended.max(start).index() + 1);
            end.saturating_sub(id.index()) as f64 / (end - start.index()) as f64
        });
        self.beat * (begun as f64 - to_come) + self.time_taken(trace[id].time) - self.left
    }

    fn first_step_from(&self, column: usize) -> StepId {
        let (mut low, mut high) = (0, self.trace.steps.len());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if self.place(StepId::new(middle)) < column as f64 {
                (middle + 1, high)
            } else {
                (low, middle)
            };
        }
        StepId::new(low)
    }
}
