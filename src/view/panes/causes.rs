//! The code that scheduled the running job, and the code that scheduled that. All of it is past.

use super::{Content, Row, Scene, Subject};
use crate::explain::grouped;
use crate::tr;
use crate::trace::{JobKind, StepId};
use crate::view::async_stack::async_stack;
use crate::view::text::{Span, muted};

pub fn content(scene: Scene<'_>) -> Content<'_> {
    let (trace, narrator, lang) = (scene.trace(), scene.narrator(), scene.lang);
    let at_step = |step: StepId| {
        let number = grouped(step.index() + 1);
        muted(tr!(lang, "step {number}", "第 {number} 步"))
    };
    let mut rows = Vec::new();
    for cause in async_stack(narrator, scene.step) {
        let (job, is_running) = (&trace[cause.job], trace[scene.step].job == Some(cause.job));
        if !is_running && (!cause.is_users || scene.is_folded(cause.job)) {
            continue;
        }
        let how = match (job.kind, job.at.map(|at| narrator.line_label(at))) {
            (_, None) => tr!(lang, " by the runtime", " 由运行时注册"),
            (JobKind::Await, Some(line)) => tr!(lang, " paused at {line}", " 暂停于 {line}"),
            (_, Some(line)) => tr!(lang, " was set at {line}", " 注册于 {line}"),
        };
        let row = Row::new([scene.tag(cause.job, false), muted(how)]);
        rows.push(row.with_right(at_step(job.created)).about(Subject::Step(job.created)));
        rows.extend(cause.frames.into_iter().map(|entry| {
            let name = scene.frame_name(entry.function);
            let line = entry.at.map(|at| narrator.line_label(at)).unwrap_or_default();
            let words: Span =
                muted(tr!(lang, "   was in {name} {line}", "   当时在 {name} {line}"));
            Row::new([words]).about(Subject::Step(job.created))
        }));
    }
    if rows.is_empty() {
        Content::empty(lang.pick("no callback runs", "没有回调在执行"))
    } else {
        Content::of(rows)
    }
}
