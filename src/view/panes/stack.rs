//! The call stack, and under it the async stack: who scheduled this callback, and who that one.

use super::{Content, Row, Scene, Subject};
use crate::trace::{Event, JobId, PlaceId, StackEntry, StepId};
use crate::view::async_stack::async_stack;
use crate::view::role::Role;
use crate::view::text::{Ink, Span, muted};

const MOST_FRAMES: usize = 200;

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

    for cause in async_stack(scene.narrator(), scene.step) {
        if trace[scene.step].job == Some(cause.job) {
            items.push(Item::Job(cause.job));
        } else if cause.is_users {
            items.push(Item::Ancestor(cause.job));
        }
        let created = trace[cause.job].created;
        items.extend(cause.frames.into_iter().map(|entry| Item::Earlier(entry, created)));
    }
    if items.is_empty() {
        items.push(Item::Empty);
    }
    let content = Content::lazy(items.len(), move |index| row(scene, items[index], index));
    match depth {
        0..4 => content,
        _ => content.captioned(muted(crate::tr!(scene.lang, "{depth} deep", "{depth} 层"))),
    }
}

fn row(scene: Scene, item: Item, index: usize) -> Row {
    let (trace, narrator) = (scene.trace(), scene.narrator());
    let line =
        |at: Option<PlaceId>| muted(at.map(|at| narrator.line_label(at)).unwrap_or_default());
    let starts = matches!(scene.event(), Event::Call | Event::Resume | Event::Dequeue(_));
    let from = muted(scene.lang.pick("  from ", "  来自 "));
    match item {
        Item::Frame(entry) => {
            let ink = match index {
                0 if starts => Ink::lit(Role::at(trace, scene.step), true),
                0 => Ink::from(Role::Title),
                _ => Ink::PLAIN,
            };
            let row = Row::new([Span::new(ink, scene.frame_name(entry.function))]);
            let subject = entry.at.map(|at| Subject::Line(trace[at].file, trace[at].span.line));
            Row { subject, ..row.with_right(line(entry.at)) }
        }
        Item::Left(function) => {
            let how = match scene.event() {
                Event::Suspend(_) => scene.lang.pick("paused", "已暂停"),
                _ => scene.lang.pick("returned", "已返回"),
            };
            Row::new([Span::new(Role::Gone, scene.frame_name(function))]).with_right(muted(how))
        }
        Item::Empty => Row::new([muted(scene.lang.pick("empty", "空"))]),
        Item::More(count) => Row::new([scene.more(count)]),
        Item::Job(job) => Row::new([scene.job(job, starts && index == 0)]).about(Subject::Job(job)),
        Item::Ancestor(job) => {
            let kind = Role::from(&trace[job]);
            let label = muted(format!(" {}", narrator.job_label(job)));
            Row::new([from, Span::new(kind, kind.glyph()), label]).about(Subject::Job(job))
        }
        Item::Earlier(entry, step) => {
            let row = Row::new([from, muted(scene.frame_name(entry.function))]);
            row.with_right(line(entry.at)).about(Subject::Step(step))
        }
    }
}
