//! Node's ticks and microtasks, which run as soon as the stack is empty, between any two callbacks.

use unicode_width::UnicodeWidthStr;

use super::flow::{self, BORDERED, Room};
use super::{Content, Row, Scene, Subject, Window};
use crate::explain::queue_name;
use crate::trace::Queue;
use crate::view::moves::Breakpoint;
use crate::view::role::Role;
use crate::view::text::{Line, Span, muted};

/// From this width on, each queue has its name beside it.
const NAMED_FROM: usize = 40;
/// About the columns of a card with a name.
const CARD_WIDTH: usize = 22;
const MOST_ROWS: usize = 5;

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let queues = queues(scene);
    let rows = if window.width >= NAMED_FROM && window.height >= queues.len() {
        with_names(scene, &queues, window)
    } else {
        let lanes = queues.iter().flat_map(|&queue| scene.lanes(queue));
        let room = Room { width: window.width, height: window.height, is_bordered: false };
        flow::rows(scene, &lanes.map(|lane| (None, lane)).collect::<Vec<_>>(), room)
    };
    let caption = match queues[..] {
        _ if window.width >= NAMED_FROM => {
            muted(scene.lang.pick("as soon as the stack is empty", "调用栈一空就执行")).into()
        }
        [_] => Span::new(Role::Microtask, scene.lang.pick("microtasks", "微任务")).into(),
        _ => Line::from(vec![
            Span::new(Role::Tick, "»tick "),
            Span::new(Role::Microtask, scene.lang.pick("◆micro", "◆微任务")),
        ]),
    };
    Content::of(rows).captioned(caption)
}

/// The rows in which every job has one to itself, within reason.
pub fn plain_height(scene: Scene) -> usize {
    queues(scene).iter().map(|&queue| need(scene, queue)).sum()
}

pub fn bordered_height(scene: Scene) -> usize {
    plain_height(scene).max(queues(scene).len() * BORDERED)
}

fn queues(scene: Scene) -> Vec<Queue> {
    let has_ticks = scene.run.needs.queue(Queue::NextTick) > 0;
    has_ticks.then_some(Queue::NextTick).into_iter().chain([Queue::Microtask]).collect()
}

fn need(scene: Scene, queue: Queue) -> usize {
    scene.run.needs.queue(queue).clamp(1, MOST_ROWS)
}

fn with_names(scene: Scene, queues: &[Queue], window: Window) -> Vec<Row> {
    let names = queues.iter().map(|&queue| queue_name(queue, scene.lang).width());
    let margin = names.max().unwrap_or(0) + 2;
    let width = window.width - margin;
    let is_bordered = window.height >= queues.len() * BORDERED
        && queues.iter().all(|&queue| need(scene, queue) * CARD_WIDTH <= width);
    let wanted: Vec<_> = queues.iter().map(|&queue| need(scene, queue)).collect();
    let heights = if is_bordered {
        vec![BORDERED; queues.len()]
    } else {
        flow::share(&wanted, window.height)
    };
    let mut all = Vec::new();
    for (&queue, height) in queues.iter().zip(heights) {
        let lanes: Vec<_> = scene.lanes(queue).into_iter().map(|lane| (None, lane)).collect();
        let mut name = Line::from(Span::new(Role::from(queue), lanes[0].1.name));
        name.extend(scene.stop_sign(Breakpoint::Queue(queue)));
        let hint = if queue == Queue::NextTick {
            "process.nextTick"
        } else {
            ".then, await, queueMicrotask"
        };
        let rows = flow::rows_or_hint(scene, &lanes, Room { width, height, is_bordered }, hint);
        for (index, mut row) in rows.into_iter().enumerate() {
            let lead =
                if index == usize::from(is_bordered) { name.clone() } else { Line::default() };
            row.left.spans.splice(0..0, lead.padded(margin));
            row.subject.get_or_insert(Subject::Queue(queue));
            all.push(row);
        }
    }
    all
}
