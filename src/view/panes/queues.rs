//! Every queue, in the order in which the loop serves them. As room runs short, empty neighbours
//! share a row, and long ones show their head and a count.

use unicode_width::UnicodeWidthStr;

use super::{Content, Row, Scene, Subject, Window};
use crate::explain::{grouped, queue_name};
use crate::tr;
use crate::trace::{Event, JobId, Members, Queue};
use crate::view::moves::Breakpoint;
use crate::view::role::Role;
use crate::view::text::{Ink, Span, muted, padded};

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
    queue: Queue,
    jobs: Members<JobId>,
    /// The job that this step has taken out of it.
    left: Option<JobId>,
    /// The empty queues that follow it in its row, if it is empty too.
    followers: Vec<Queue>,
    /// The rows that it gets.
    rows: usize,
}

impl Listed {
    fn entries(&self) -> usize {
        self.jobs.total + usize::from(self.left.is_some())
    }
}

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let (mut listed, left_out) = fitting(scene, window);
    share_rows(&mut listed, window.height);
    let name_width = name_width(scene, &listed);
    let mut spare = window.height.saturating_sub(listed.iter().map(|it| it.rows).sum());
    let rows = listed.iter().flat_map(|it| rows(scene, window, it, name_width));
    let rows: Vec<_> = rows.flat_map(|row| row.wrapped(window.width, &mut spare)).collect();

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
    let longest = |&queue: &Queue| scene.run.needs.queues[queue as usize].clamp(1, ROWS_A_QUEUE);
    let most: usize = Queue::of(scene.trace().platform.runtime).iter().map(longest).sum();
    let overflows = |listed: &[Listed]| {
        let room = window.width.saturating_sub(name_width(scene, listed));
        let rows = |it: &Listed| {
            let head = it.jobs.head.iter().take(ROWS_A_QUEUE);
            let wrapped = head.filter(|&&job| scene.job(job, false).width() > room).count();
            it.entries().clamp(1, ROWS_A_QUEUE) + wrapped
        };
        !window.focused && listed.iter().map(rows).sum::<usize>() > window.height
    };
    let is_roomy = window.focused || most <= window.height;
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
    let leaver = match scene.event() {
        Event::Dequeue(job) | Event::Cancel(job) => trace[job].queued.map(|_| job),
        _ => None,
    };
    let is_unused = |queue: Queue| scene.run.needs.queues[queue as usize] == 0;
    let folds = |it: &Listed| match folding {
        Folding::None => false,
        Folding::Unused => may_fold(scene, it) && is_unused(it.queue),
        Folding::Empty => may_fold(scene, it),
    };
    let mut all: Vec<Listed> = Vec::new();
    for &queue in Queue::of(trace.platform.runtime) {
        let listed = Listed {
            queue,
            jobs: trace.queued(queue, scene.step, window.height.max(1)),
            left: leaver.filter(|&job| trace[job].queue == queue),
            followers: Vec::new(),
            rows: 1,
        };
        // These hold only what `scheduler` posts, and few programs call it.
        let is_obscure = is_unused(queue)
            && matches!(queue, Queue::UserBlocking | Queue::Continuation | Queue::Background);
        let has_room = |last: &Listed| {
            let queues = [last.queue, queue].into_iter().chain(last.followers.iter().copied());
            empty_row(scene, queues).left.width() <= window.width
        };
        match all.last_mut() {
            _ if folds(&listed) && is_obscure => {}
            Some(last) if folds(&listed) && folds(last) && has_room(last) => {
                last.followers.push(queue);
            }
            _ => all.push(listed),
        }
    }
    all
}

fn name_width(scene: Scene, listed: &[Listed]) -> usize {
    listed.iter().map(|it| queue_name(it.queue, scene.lang).width()).max().unwrap_or(0) + 1
}

fn may_fold(scene: Scene, listed: &Listed) -> bool {
    listed.entries() == 0 && !scene.stops_at(Breakpoint::Queue(listed.queue))
}

fn empty_row(scene: Scene, queues: impl Iterator<Item = Queue>) -> Row {
    let each = queues.map(|queue| format!("{} {EMPTY}", queue_name(queue, scene.lang)));
    Row::new([muted(each.collect::<Vec<_>>().join("  "))])
}

/// Deals out spare rows one at a time, to the queues that still have jobs to show.
fn share_rows(listed: &mut [Listed], height: usize) {
    for _ in listed.len()..height {
        let wanting = listed.iter_mut().filter(|it| it.rows < it.entries());
        let Some(shortest) = wanting.min_by_key(|it| it.rows) else { return };
        shortest.rows += 1;
    }
}

fn rows(scene: Scene, window: Window, listed: &Listed, name_width: usize) -> Vec<Row> {
    let queue = listed.queue;
    if !listed.followers.is_empty() {
        return vec![empty_row(scene, [queue].into_iter().chain(listed.followers.clone()))];
    }
    let arrival = match scene.event() {
        Event::Enqueue(job) if scene.trace()[job].queue == queue => Some(job),
        _ => None,
    };
    let job_row =
        |job| scene.job_row(job, arrival == Some(job), window.width.saturating_sub(name_width));
    let gone = listed.left.filter(|_| listed.rows > 1 || listed.jobs.total == 0);
    let gone = gone.map(|job| scene.gone(job));
    let room = listed.rows - usize::from(gone.is_some());
    let shown = if listed.jobs.total > room && room > 1 { room - 1 } else { room };
    let head = &listed.jobs.head[..shown.min(listed.jobs.head.len())];
    let mut rows: Vec<_> = gone.into_iter().chain(head.iter().map(|&job| job_row(job))).collect();

    let hidden = listed.jobs.total - head.len();
    let hidden_arrival = arrival.filter(|job| !head.contains(job));
    match (hidden, rows.len() < listed.rows) {
        (0, false) => {}
        (0, true) => rows.push(Row::new([muted(EMPTY)]).about(Subject::Queue(queue))),
        (_, true) => rows.push(match hidden_arrival {
            Some(job) => {
                let row = job_row(job);
                let between = [scene.more(hidden - 1), " ".into()];
                Row { left: between.into_iter().chain(row.left.spans).collect(), ..row }
            }
            None => Row::new([scene.more(hidden)]).about(Subject::Queue(queue)),
        }),
        (_, false) => {
            let ink = Ink::lit(queue.into(), hidden_arrival.is_some());
            if let Some(last) = rows.last_mut() {
                last.left.spans.insert(0, Span::new(ink, format!("1/{} ", grouped(hidden + 1))));
            }
        }
    }
    for (index, row) in rows.iter_mut().enumerate() {
        let lead = if index == 0 {
            name(scene, listed, name_width)
        } else {
            vec![padded("", name_width).into()]
        };
        row.left.spans.splice(0..0, lead);
    }
    rows
}

fn name(scene: Scene, listed: &Listed, width: usize) -> Vec<Span> {
    let role = if listed.entries() == 0 { Role::Muted } else { listed.queue.into() };
    let name = queue_name(listed.queue, scene.lang);
    let is_stop = scene.stops_at(Breakpoint::Queue(listed.queue));
    let stop = padded(if is_stop { "●" } else { "" }, width - name.width());
    vec![Span::new(role, name), Span::new(Role::Error, stop)]
}
