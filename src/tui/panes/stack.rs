//! The call stack, and under it the async stack: who scheduled this callback, and who that one.

use ratatui::text::Span;

use super::{Content, Row, Scene, Subject};
use crate::trace::{Event, JobId, JobKind, PlaceId, StackEntry, StepId};
use crate::tui::role::Role;

const MOST_FRAMES: usize = 200;
const MOST_ANCESTORS: usize = 12;
const FRAMES_AN_ANCESTOR: usize = 3;

#[derive(Clone, Copy)]
enum Item {
    Frame(StackEntry),
    /// The function that this step has popped.
    Left(PlaceId),
    Empty,
    More(usize),
    /// The job that the frames above belong to.
    Job(JobId),
    /// A job that led to it.
    Ancestor(JobId),
    /// A frame from the moment at which that job was scheduled.
    Earlier(StackEntry, StepId),
}

pub fn content(scene: Scene<'_>) -> Content<'_> {
    let trace = scene.trace();
    let mut items = Vec::new();
    if let Event::Return(frame) | Event::Suspend(frame) = scene.event() {
        items.push(Item::Left(trace[frame].function));
    }
    items.extend(trace.stack(scene.step).take(MOST_FRAMES).map(Item::Frame));
    let depth = trace.depth(scene.step) as usize;
    items.extend((depth > MOST_FRAMES).then(|| Item::More(depth - MOST_FRAMES)));

    let ancestors = std::iter::successors(trace[scene.step].job, |&job| trace.registered_by(job));
    for job in ancestors.take_while(|&job| trace[job].kind != JobKind::Script).take(MOST_ANCESTORS)
    {
        let is_running = trace[scene.step].job == Some(job);
        let created = trace[job].created;
        let mut frames = trace.stack(created).take(FRAMES_AN_ANCESTOR).peekable();
        // An ancestor that only the runtime had a hand in says nothing.
        let is_users = trace[job].kind == JobKind::Await || frames.peek().is_some();
        if is_running {
            items.push(Item::Job(job));
        } else if is_users && !scene.narrator().is_inner_tick(job) {
            items.push(Item::Ancestor(job));
        }
        // The outermost frame of a callback goes unsaid: the row of its job comes next.
        let in_script = trace.registered_by(job).is_none_or(|by| trace[by].kind == JobKind::Script);
        let told = frames.filter(|entry| in_script || trace[entry.frame].depth > 1);
        items.extend(told.map(|entry| Item::Earlier(entry, created)));
    }
    if items.is_empty() {
        items.push(Item::Empty);
    }
    let content = Content::lazy(items.len(), move |index| row(scene, items[index], index));
    match depth {
        0..4 => content,
        _ => content.captioned(scene.muted(crate::tr!(scene.lang, "{depth} deep", "{depth} 层"))),
    }
}

fn row(scene: Scene, item: Item, index: usize) -> Row {
    let (trace, theme, narrator) = (scene.trace(), scene.theme, scene.narrator());
    let line =
        |at: Option<PlaceId>| scene.muted(at.map(|at| narrator.line_label(at)).unwrap_or_default());
    let starts = matches!(scene.event(), Event::Call | Event::Resume | Event::Dequeue(_));
    let from = scene.muted(scene.lang.pick("  from ", "  来自 "));
    match item {
        Item::Frame(entry) => {
            let style = match index {
                0 if starts => theme.lit(Role::at(trace, scene.step), true),
                0 => theme[Role::Title],
                _ => Default::default(),
            };
            let row = Row::new([Span::styled(scene.frame_name(entry.function), style)]);
            let subject = entry.at.map(|at| Subject::Line(trace[at].file, trace[at].span.line));
            Row { subject, ..row.with_right(line(entry.at)) }
        }
        Item::Left(function) => {
            let how = match scene.event() {
                Event::Suspend(_) => scene.lang.pick("paused", "已暂停"),
                _ => scene.lang.pick("returned", "已返回"),
            };
            Row::new([theme.span(Role::Gone, scene.frame_name(function))])
                .with_right(scene.muted(how))
        }
        Item::Empty => Row::new([scene.muted(scene.lang.pick("empty", "空"))]),
        Item::More(count) => Row::new([scene.more(count)]),
        Item::Job(job) => Row::new([scene.job(job, starts && index == 0)]).about(Subject::Job(job)),
        Item::Ancestor(job) => {
            let kind = Role::from(&trace[job]);
            let label = scene.muted(format!(" {}", narrator.job_label(job)));
            Row::new([from, theme.span(kind, kind.glyph()), label]).about(Subject::Job(job))
        }
        Item::Earlier(entry, step) => {
            let row = Row::new([from, scene.muted(scene.frame_name(entry.function))]);
            row.with_right(line(entry.at)).about(Subject::Step(step))
        }
    }
}
