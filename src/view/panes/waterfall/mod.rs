//! The waterfall: a scale of time, the thread, the pool's threads, and a row for each strand of work.

mod names;
mod track;

use std::rc::Rc;

use super::{Content, Row, Scene, Subject, Window};
use crate::explain::ms;
use crate::tr;
use crate::trace::{JobId, StepId, Time, Timing};
use crate::view::role::Role;
use crate::view::text::{Ink, Line, Span, muted};
use crate::view::waterfall::{Layer, Ruler, Waterfall};
use names::name;
use track::Track;

/// The rows that do not scroll: the scale and the thread.
const PINNED: usize = 2;
/// So many rows' names decide how wide that column is.
const ROWS_MEASURED: usize = 40;

/// All that a row is drawn from.
struct Chart<'a> {
    scene: Scene<'a>,
    waterfall: &'a Waterfall,
    ruler: Ruler<'a>,
    /// The columns of the names, and of all that is right of them.
    margin: usize,
    width: usize,
    /// Each strand has a second row, for what it prints, and the threads stand apart.
    is_airy: bool,
}

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let Some(chart) = Chart::new(scene, window).map(Rc::new) else { return Content::empty("…") };
    let (pool, airy) = (pool_rows(scene), usize::from(chart.is_airy));
    let (above, each) = (pool + airy * pool.min(1), 1 + airy);
    let current = scene.arrival().or(scene.trace()[scene.step].job).or_else(|| latest_job(scene));
    let current = current.and_then(|job| chart.waterfall.row_of(job));
    let anchor = current.map_or(0, |row| above + row * each);
    let mut pinned = vec![chart.scale(), chart.thread()];
    pinned.extend(chart.is_airy.then(|| chart.gap()));
    let height = window.height.saturating_sub(pinned.len());
    let total = above + chart.waterfall.strands.len() * each;
    let row = move |index: usize| match index.checked_sub(above) {
        Some(row) if row % each == 0 => chart.strand(row / each, current == Some(row / each)),
        Some(row) => chart.under_strand(row / each),
        None if index < pool => chart.pool_thread(index),
        None => chart.gap(),
    };
    let half = (height / 2).max(1);
    let top = if anchor < height { 0 } else { anchor.saturating_sub(height / 4) / half * half };
    Content { pinned, anchor, top, ..Content::lazy(total, row) }.captioned(legend(scene, window))
}

/// The rows that it can fill, and the rows from which it is airy.
pub fn heights(scene: Scene) -> [usize; 2] {
    let waterfall = scene.run.ready_waterfall(scene.cursor.all_jobs);
    let strands = waterfall.map_or(scene.trace().jobs.len(), |it| it.strands.len());
    let tight = PINNED + pool_rows(scene) + strands;
    [tight, tight + 1 + pool_rows(scene).min(1) + strands]
}

/// The step under a column of the pane, if that is right of the names.
pub fn step_at(scene: Scene, window: Window, column: usize) -> Option<StepId> {
    let chart = Chart::new(scene, window)?;
    Some(chart.ruler.step_at(column.checked_sub(chart.margin)?).min(scene.run.last_step()))
}

fn pool_rows(scene: Scene) -> usize {
    scene.run.threads.iter().rposition(|work| !work.is_empty()).map_or(0, |last| last + 1)
}

fn latest_job(scene: Scene) -> Option<JobId> {
    let starts = scene.trace().callback_starts();
    scene.trace()[*starts[..starts.partition_point(|&start| start <= scene.step)].last()?].job
}

fn legend(scene: Scene, window: Window) -> Line {
    const LEGEND_FROM: usize = 72;
    let mut legend = Line::default();
    if window.width >= LEGEND_FROM {
        legend.push(muted(scene.lang.pick(
            "█ runs  ▒ later  ━ timer or I/O  ┄ promise  · its turn",
            "█ 执行  ▒ 稍后  ━ 等定时器或 I/O  ┄ 等 Promise  · 排队",
        )));
    }
    if window.lens.zoom > 0 {
        legend.push(Span::new(Role::Key, format!("  ×{}", 1_u64 << window.lens.zoom)));
    }
    legend
}

impl<'a> Chart<'a> {
    fn new(scene: Scene<'a>, window: Window) -> Option<Self> {
        let waterfall = scene.run.ready_waterfall(scene.cursor.all_jobs)?;
        let names = waterfall
            .strands
            .iter()
            .take(ROWS_MEASURED)
            .map(|it| name(scene, waterfall, it).width());
        let margin = names
            .fold(if pool_rows(scene) > 0 { 13 } else { 8 }, usize::max)
            .min(window.width * 3 / 10)
            + 1;
        let width = window.width.saturating_sub(margin);
        let is_airy = window.height >= heights(scene)[1];
        // Beside the bars, what the last callback printed needs some room too.
        let has_words = !is_airy && !scene.run.lines.is_empty();
        let ruled = width - if has_words { (width / 7).min(16) } else { 0 };
        let ruler = Ruler::new(scene.trace(), &waterfall.axis, ruled, window.lens, scene.step);
        Some(Self { scene, waterfall, ruler, margin, width, is_airy })
    }

    fn track(&self) -> Track<'_> {
        Track::new(self.scene, &self.ruler, self.width)
    }

    fn row(&self, name: Line, track: Track) -> Row {
        Row::new(
            name.clipped(self.margin - 1).padded(self.margin).into_iter().chain(track.finish()),
        )
    }

    fn gap(&self) -> Row {
        self.row(Line::default(), self.track())
    }

    /// The clock is written where things happen, since the scale is not even.
    fn scale(&self) -> Row {
        let (trace, ruler, mut track) = (self.scene.trace(), &self.ruler, self.track());
        let is_brief = trace[trace.last_step()].time < Time::ms(1);
        let label = |step: StepId| {
            let time = trace[step].time;
            ms(if is_brief { time } else { time.floor_ms() }).trim_end_matches(" ms").to_owned()
        };
        let (now, cursor) = (label(self.scene.step), ruler.column(self.scene.step));
        track.write_if_free(cursor, &format!("▼{now}"), Role::Pointer.into());
        track.write_if_free(cursor - now.len() as isize, &format!("{now}▼"), Role::Pointer.into());
        track.write_if_free(cursor, "▼", Role::Pointer.into());
        let mut latest = String::new();
        for column in (0..ruler.width()).filter(|&at| ruler.edge(at) < ruler.edge(at + 1)) {
            let time = label(ruler.edge(column));
            if time != latest {
                track.write_if_free(column as isize, &format!("╷{time}"), Role::Muted.into());
            }
            latest = time;
        }
        for column in ruler.shrunk_columns() {
            track.write_if_free(column - 1, "╱╱", Role::Muted.into());
        }
        self.row(muted(self.scene.lang.pick("time, ms", "时间/ms")).into(), track)
    }

    fn thread(&self) -> Row {
        let (trace, mut track) = (self.scene.trace(), self.track());
        let ended =
            |start: StepId| trace[start].job.and_then(|job| trace[job].ended).unwrap_or(start);
        for &start in track.in_sight(trace.callback_starts(), |&start| ended(start)) {
            trace[start].job.into_iter().for_each(|job| _ = track.block(job, start, ended(start)));
        }
        self.row(Span::new(Role::Title, self.scene.lang.pick("thread", "主线程")).into(), track)
    }

    fn pool_thread(&self, index: usize) -> Row {
        let (trace, mut track) = (self.scene.trace(), self.track());
        let done = |job: JobId| trace[job].queued.or(trace[job].left).unwrap_or(trace.last_step());
        for &(_, job) in track.in_sight(&self.scene.run.threads[index], |&(_, job)| done(job)) {
            if let Some(Timing::Pool { begins, due, .. }) = trace[job].timing.map(|it| trace[it]) {
                let from =
                    self.ruler.column_of_time(begins).max(self.ruler.column(trace[job].created));
                track.wait(job, from..=self.ruler.column_of_time(due).max(from));
            }
        }
        track.label_bars();
        let number = index + 1;
        self.row(
            muted(tr!(self.scene.lang, "pool thread {number}", "线程池 {number}")).into(),
            track,
        )
    }

    fn strand(&self, row: usize, is_current: bool) -> Row {
        let (mut track, mut blocks) = (self.track(), Vec::new());
        for layer in Layer::ALL {
            for bar in track.in_sight(self.waterfall.bars(row, layer), |bar| bar.to) {
                match layer {
                    Layer::Run => blocks.push((bar, track.block(bar.job, bar.from, bar.to))),
                    _ => track.bar(bar),
                }
            }
        }
        track.label_bars();
        for (bar, last_column) in blocks.into_iter().filter(|_| !self.is_airy) {
            track.printed(bar.from..=bar.to, last_column);
        }
        let mut name = name(self.scene, self.waterfall, &self.waterfall.strands[row]);
        if let Some(words) = name.spans.last_mut().filter(|_| is_current) {
            words.ink = Ink::from(Role::Title);
        }
        let ground = is_current.then_some(Role::RunningLine);
        Row { ground, ..self.row(name, track).about(self.subject(row)) }
    }

    /// What each of a strand's blocks prints.
    fn under_strand(&self, row: usize) -> Row {
        let mut track = self.track();
        let blocks = track.in_sight(self.waterfall.bars(row, Layer::Run), |bar| bar.to);
        track.captions(&blocks);
        self.row(Line::default(), track).about(self.subject(row))
    }

    /// Enter leads to the row's next job.
    fn subject(&self, row: usize) -> Subject {
        let runs = self.waterfall.bars(row, Layer::Run);
        let next = runs.get(runs.partition_point(|bar| bar.from <= self.scene.step));
        let job = next.map(|bar| bar.job).filter(|&job| self.waterfall.row_of(job) == Some(row));
        Subject::Job(job.unwrap_or(self.waterfall.strands[row].first_job))
    }
}
