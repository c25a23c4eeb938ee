//! Every queue, the most urgent first. As room runs short, empty ones share a line, and long ones
//! show their head and a count.

use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{Content, Row, Scene, Subject, Window};
use crate::explain::{grouped, queue_name};
use crate::trace::{Event, JobId, Members, Queue};
use crate::tui::moves::Breakpoint;
use crate::tui::role::Role;
use crate::tui::text::padded;

struct Listed {
    queue: Queue,
    jobs: Members<JobId>,
    /// The job that this step has taken out of it.
    left: Option<JobId>,
    /// The rows that it gets.
    rows: usize,
}

impl Listed {
    fn entries(&self) -> usize {
        self.jobs.total + usize::from(self.left.is_some())
    }
}

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let trace = scene.trace();
    let leaver = match scene.event() {
        Event::Dequeue(job) | Event::Cancel(job) => trace[job].queued.map(|_| job),
        _ => None,
    };
    let listed = Queue::of(trace.platform.runtime).iter().map(|&queue| Listed {
        queue,
        jobs: trace.queued(queue, scene.step, window.height.max(1)),
        left: leaver.filter(|&job| trace[job].queue == queue),
        rows: 1,
    });
    let (mut listed, folded) = fold(scene, window, listed.collect());
    share_rows(&mut listed, window.height.saturating_sub(folded.len()));

    let names = listed.iter().map(|listed| queue_name(listed.queue, scene.lang).width());
    let name_width = names.max().unwrap_or(0) + 1;
    let mut rows: Vec<_> =
        listed.iter().flat_map(|it| rows(scene, window, it, name_width)).collect();
    let changed = match scene.event() {
        Event::Enqueue(job) => Some(job),
        _ => leaver,
    };
    let changed = changed.map(Subject::Job);
    let anchor = rows.iter().position(|row| changed.is_some() && row.subject == changed);
    rows.extend(folded.into_iter().map(|line| Row::new([scene.muted(line)])));
    Content::of(rows).showing(anchor.unwrap_or(0), window)
}

/// Takes out the queues that must share a line, and words that line. Those that the run never
/// uses go first, and for the whole run, so that the others keep their rows. Then, while room is
/// short, so do those that are empty now, the least urgent first.
fn fold(scene: Scene, window: Window, listed: Vec<Listed>) -> (Vec<Listed>, Vec<String>) {
    let longest = |queue: Queue| scene.run.needs.queues[queue as usize];
    let most: usize = listed.iter().map(|it| longest(it.queue).clamp(1, 4)).sum();
    if window.focused || most <= window.height {
        return (listed, Vec::new());
    }
    let may_fold = |it: &Listed| {
        it.entries() == 0 && !scene.marks.breakpoints.contains(&Breakpoint::Queue(it.queue))
    };
    // These hold only what `scheduler` posts, and few programs call it.
    let is_obscure = |queue: Queue| {
        longest(queue) == 0
            && matches!(queue, Queue::UserBlocking | Queue::Continuation | Queue::Background)
    };
    let all = Queue::of(scene.trace().platform.runtime);
    let mut kept = listed;
    kept.retain(|it| longest(it.queue) > 0 || !may_fold(it));
    loop {
        let is_named =
            |&queue: &Queue| !is_obscure(queue) && kept.iter().all(|it| it.queue != queue);
        let lines = empty_lines(scene, all.iter().copied().filter(is_named), window.width);
        let rows: usize = kept.iter().map(|it| it.entries().clamp(1, 4)).sum();
        match kept.iter().rposition(may_fold) {
            Some(last) if rows + lines.len() > window.height => _ = kept.remove(last),
            _ => return (kept, lines),
        }
    }
}

fn empty_lines(scene: Scene, queues: impl Iterator<Item = Queue>, width: usize) -> Vec<String> {
    let lead = scene.lang.pick("empty: ", "空：");
    let mut lines: Vec<String> = Vec::new();
    for name in queues.map(|queue| queue_name(queue, scene.lang)) {
        match lines.last_mut() {
            Some(line) if line.width() + name.width() < width => *line += &format!(" {name}"),
            Some(_) => lines.push(padded("", lead.width()) + name),
            None => lines.push(format!("{lead}{name}")),
        }
    }
    lines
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
    let (theme, queue) = (scene.theme, listed.queue);
    let arrival = match scene.event() {
        Event::Enqueue(job) if scene.trace()[job].queue == queue => Some(job),
        _ => None,
    };
    let job_row = |job: JobId| {
        let row = Row::new([scene.job(job, arrival == Some(job))]);
        row.with_right(scene.status(job, window)).about(Subject::Job(job))
    };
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
        (0, true) => rows.push(Row::new([scene.muted("·")]).about(Subject::Queue(queue))),
        (_, true) => rows.push(match hidden_arrival {
            Some(job) => {
                let row = job_row(job);
                let between = [scene.more(hidden - 1), " ".into()];
                Row { left: between.into_iter().chain(row.left.spans).collect(), ..row }
            }
            None => Row::new([scene.more(hidden)]).about(Subject::Queue(queue)),
        }),
        (_, false) => {
            let style = theme.lit(queue.into(), hidden_arrival.is_some());
            if let Some(last) = rows.last_mut() {
                last.left
                    .spans
                    .insert(0, Span::styled(format!("1/{} ", grouped(hidden + 1)), style));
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

fn name(scene: Scene, listed: &Listed, width: usize) -> Vec<Span<'static>> {
    let role = if listed.entries() == 0 { Role::Muted } else { listed.queue.into() };
    let name = queue_name(listed.queue, scene.lang);
    let is_stop = scene.marks.breakpoints.contains(&Breakpoint::Queue(listed.queue));
    let stop = padded(if is_stop { "●" } else { "" }, width - name.width());
    vec![scene.theme.span(role, name), scene.theme.span(Role::Error, stop)]
}
