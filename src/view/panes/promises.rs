//! The promises made so far, each with its state, its value and the handlers that wait for it.

use super::{Content, Row, Scene, Subject, Window};
use crate::explain::excerpt;
use crate::trace::{JobId, PlaceKind, PromiseId, PromiseState};
use crate::view::role::Role;
use crate::view::text::{Ink, Span, muted, padded};

const HANDLERS_NAMED: usize = 3;

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let (trace, step) = (scene.trace(), scene.step);
    let made = trace.promises.partition_point(|promise| promise.created <= step);
    if made == 0 {
        return Content::empty(scene.lang.pick("none yet", "还没有"));
    }
    let settled = &scene.run.settled;
    let settled = &settled[..settled.partition_point(|&it| trace[it].settled <= Some(step))];
    let newest = &trace.promises[made - 1];
    let anchor = match settled.last() {
        Some(&last) if trace[last].settled > Some(newest.created) => last.index().min(made - 1),
        _ => made - 1,
    };
    let content = Content::lazy(made, move |index| row(scene, PromiseId::new(index), window));
    // The promise after the one that has just settled is usually the next to.
    Content { anchor, ..content.showing((anchor + window.height / 3).min(made - 1), window) }
}

fn row(scene: Scene, id: PromiseId, window: Window) -> Row {
    let promise = &scene.trace()[id];
    let (role, state) = match promise.state_at(scene.step) {
        PromiseState::Pending => (Role::Microtask, "○ pending"),
        _ if !scene.trace().knows_outcome(id) => (Role::Muted, "● settled"),
        PromiseState::Fulfilled => (Role::Good, "✓ fulfilled"),
        PromiseState::Rejected => (Role::Error, "✗ rejected"),
    };
    let changed = promise.created == scene.step || promise.settled == Some(scene.step);
    let gap = padded(state, 12).split_off(state.len());
    let origin = origin(scene, id, (window.width / 3).max(12));
    let is_settled = promise.state_at(scene.step) != PromiseState::Pending;
    let value = scene.narrator().promise_value(id).filter(|_| is_settled);
    let spans = [Span::new(Ink::lit(role, changed), state), gap.into(), origin.into()];
    let moment = promise.settled.filter(|&at| at > scene.step).unwrap_or(promise.created);
    let value = value.into_iter().flat_map(|value| [muted(" = "), Span::new(role, value)]);
    Row::new(spans.into_iter().chain(value))
        .with_right(handlers(scene, id))
        .about(Subject::Step(moment))
}

/// What made it, in the user's words.
fn origin(scene: Scene, promise: PromiseId, width: usize) -> String {
    let (trace, narrator) = (scene.trace(), scene.narrator());
    let Some(at) = trace[promise].at else {
        return scene.lang.pick("the runtime's", "运行时内部").to_owned();
    };
    let code = trace.source_at(at);
    let what = match trace[at].kind {
        PlaceKind::AsyncFunction if trace[at].name.is_none() => "async".to_owned(),
        PlaceKind::AsyncFunction => format!("{}()", narrator.function_name(at)),
        PlaceKind::Call => {
            let start = &code[..code.floor_char_boundary(width * 4)];
            excerpt(start.split('(').next().unwrap_or(start), width)
        }
        _ => excerpt(code, width),
    };
    format!("{what} {}", narrator.line_label(at))
}

fn handlers(scene: Scene, promise: PromiseId) -> Vec<Span> {
    let (trace, all) = (scene.trace(), &scene.run.handlers);
    let from = all.partition_point(|&(other, _)| other < promise);
    let attached =
        |&(other, job): &(_, JobId)| other == promise && trace[job].created <= scene.step;
    let attached = &all[from..][..all[from..].partition_point(attached)];
    let waits = |job: &JobId| trace[*job].queued.is_none_or(|queued| queued > scene.step);
    let named = attached.iter().take(HANDLERS_NAMED).map(|&(_, job)| job).filter(waits);
    let named = named.filter(|&job| !scene.is_folded(job));
    let mut tags: Vec<_> = named.flat_map(|job| [" ".into(), scene.tag(job, false)]).collect();
    if !tags.is_empty() {
        tags.insert(0, muted("→"));
        let more = attached.len().saturating_sub(HANDLERS_NAMED);
        tags.extend([" ".into(), scene.more(more)].into_iter().filter(|_| more > 0));
    }
    tags
}
