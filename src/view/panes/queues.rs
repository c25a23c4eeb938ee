//! Every queue, in the order in which the loop serves them. As room runs short, empty neighbours
//! share a row, and long ones show their head and a count.

use unicode_width::UnicodeWidthStr;

use super::flow::{self, Room};
use super::{Content, Row, Scene, Subject, Window};
use crate::tr;
use crate::trace::{Event, JobId};
use crate::view::lanes::Lane;
use crate::view::moves::Breakpoint;
use crate::view::role::Role;
use crate::view::text::{Line, Span, muted};

const EMPTY: &str = "[]";
/// A queue may have this many rows before empty ones are left out to make room.
const ROWS_A_QUEUE: usize = 4;

#[derive(Clone, Copy)]
enum Folding {
    None,
    /// The queues that the run never uses share rows, so the others keep theirs at every step.
    Unused,
    Empty,
}

struct Listed {
    lane: Lane,
    /// The job that this step has taken out of it.
    left: Option<JobId>,
    /// The names of the empty queues that follow it in its row, if it is empty too.
    followers: Vec<&'static str>,
}

impl Listed {
    fn entries(&self) -> usize {
        self.lane.cards.len() + self.lane.more + usize::from(self.left.is_some())
    }
}

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let (listed, left_out) = fitting(scene, window);
    let wanted: Vec<_> = listed.iter().map(Listed::entries).collect();
    let margin = listed.iter().map(|it| it.lane.name.width()).max().unwrap_or(0) + 1;
    let width = window.width.saturating_sub(margin);
    let rows: Vec<_> = (listed.into_iter().zip(flow::share(&wanted, window.height)))
        .flat_map(|(it, height)| {
            rows(scene, it, margin, Room { width, height, is_bordered: false })
        })
        .collect();
    let changed = match scene.event() {
        Event::Enqueue(job) | Event::Dequeue(job) | Event::Cancel(job) => Some(Subject::Job(job)),
        _ => None,
    };
    let anchor = rows.iter().position(|row| changed.is_some() && row.subject == changed);
    let content = Content::of(rows).showing(anchor.unwrap_or(0), window);
    match left_out {
        0 => content,
        count => {
            content.captioned(muted(tr!(scene.lang, "+{count} empty", "另有 {count} 个空队列")))
        }
    }
}

/// The queues, folded no more than they must be, and how many empty ones had to be left out.
fn fitting(scene: Scene, window: Window) -> (Vec<Listed>, usize) {
    let longest = |queue| scene.run.needs.queue(queue).clamp(1, ROWS_A_QUEUE);
    let overflows = |listed: &[Listed]| {
        let rows = listed.iter().map(|it| it.entries().clamp(1, ROWS_A_QUEUE));
        !window.focused && rows.sum::<usize>() > window.height
    };
    let is_roomy = window.focused || scene.queues().map(longest).sum::<usize>() <= window.height;
    let mut listed = list(scene, window, if is_roomy { Folding::None } else { Folding::Unused });
    if overflows(&listed) {
        listed = list(scene, window, Folding::Empty);
    }
    let mut left_out = 0;
    while overflows(&listed)
        && let Some(last) = listed.iter().rposition(|it| may_fold(scene, it))
    {
        left_out += 1 + listed.remove(last).followers.len();
    }
    (listed, left_out)
}

fn list(scene: Scene, window: Window, folding: Folding) -> Vec<Listed> {
    let trace = scene.trace();
    let mut leaver = match scene.event() {
        Event::Dequeue(job) | Event::Cancel(job) if !scene.is_folded(job) => {
            trace[job].queued.map(|_| job)
        }
        _ => None,
    };
    let folds = |it: &Listed| match folding {
        Folding::None => false,
        Folding::Unused => may_fold(scene, it) && scene.run.needs.queue(it.lane.queue) == 0,
        Folding::Empty => may_fold(scene, it),
    };
    let mut all: Vec<Listed> = Vec::new();
    for lane in scene.queues().flat_map(|queue| scene.lanes(queue)) {
        let left = leaver.take_if(|job| trace[*job].queue == lane.queue);
        let listed = Listed { lane, left, followers: Vec::new() };
        let has_room = |last: &Listed| {
            let names =
                [last.lane.name, listed.lane.name].into_iter().chain(last.followers.clone());
            empty_row(names).left.width() <= window.width
        };
        match all.last_mut() {
            Some(last) if folds(&listed) && folds(last) && has_room(last) => {
                last.followers.push(listed.lane.name);
            }
            _ => all.push(listed),
        }
    }
    all
}

fn may_fold(scene: Scene, listed: &Listed) -> bool {
    listed.entries() == 0 && !scene.stops_at(Breakpoint::Queue(listed.lane.queue))
}

fn empty_row(names: impl Iterator<Item = &'static str>) -> Row {
    Row::new([muted(names.map(|name| format!("{name} {EMPTY}")).collect::<Vec<_>>().join("  "))])
}

/// `margin` is the width of the column of names.
fn rows(scene: Scene, listed: Listed, margin: usize, room: Room) -> Vec<Row> {
    let (entries, queue) = (listed.entries(), listed.lane.queue);
    if !listed.followers.is_empty() {
        return vec![empty_row([listed.lane.name].into_iter().chain(listed.followers))];
    }
    let role = if entries == 0 { Role::Muted } else { queue.into() };
    let mut name = Line::from(Span::new(role, listed.lane.name));
    name.extend(scene.stop_sign(Breakpoint::Queue(queue)));

    let gone = listed.left.filter(|_| entries <= room.height);
    let mut rows: Vec<_> = gone.map(|job| scene.gone(job)).into_iter().collect();
    rows.extend((entries == 0).then(|| Row::new([muted(EMPTY)])));
    let room = Room { height: room.height - rows.len(), ..room };
    rows.extend(flow::rows(scene, &[(None, listed.lane)], room));
    for row in &mut rows {
        row.left.spans.splice(0..0, std::mem::take(&mut name).padded(margin));
        row.subject.get_or_insert(Subject::Queue(queue));
    }
    rows
}
