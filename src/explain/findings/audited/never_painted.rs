//! A change to the page that is replaced, after blocking work, before any frame shows it.

use super::lost_update::data_trail;
use super::{Beat, FindingKind, Review};
use crate::explain::flow::{AccessId, Cell, Flow, Key};
use crate::explain::text::duration;
use crate::tr;
use crate::trace::audit::{Datum, Species};
use crate::trace::{Event, Fact, JobKind, StepId, Time};

/// From this long on, browsers call a task long.
const LONG_TASK: Time = Time::ms(50);

impl Review<'_> {
    pub(super) fn unpainted_changes(&mut self) {
        let (flow, trace) = (self.flow, self.flow.trace);
        // A frame can come before any task, so only what shares one task is sure never to show.
        let is_break = |step: &StepId| match trace[*step].event {
            Event::Fact(fact) => matches!(trace[fact], Fact::Paint { .. }),
            Event::Dequeue(job) => {
                !trace[job].queue.is_micro() && trace[job].kind != JobKind::AnimationFrame
            }
            _ => false,
        };
        let breaks: Vec<_> = trace
            .step_ids()
            .filter(|it| trace.platform.runtime.is_browser() && is_break(it))
            .collect();
        let stretch = |&write: &AccessId| {
            breaks.partition_point(|&it| it <= flow[flow[write].entry].when.step)
        };
        for cell in flow.cells().filter(|&it| flow.is_on_page(it)) {
            let stretches: Vec<_> =
                flow.writes(cell).chunk_by(|a, b| stretch(a) == stretch(b)).collect();
            for (index, writes) in stretches.iter().enumerate() {
                // Work in slices does show its progress, at the end of each.
                let site = |it: &AccessId| flow[flow[*it].entry].site;
                let neighbours = [index.checked_sub(1), Some(index + 1)]
                    .map(|it| stretches.get(it?)?.last().map(site));
                let is_sliced = writes.last().is_some_and(|last| {
                    site(last) == site(&writes[0]) && neighbours.contains(&Some(site(last)))
                });
                if !is_sliced {
                    self.unpainted(writes);
                }
            }
        }
    }

    fn unpainted(&mut self, writes: &[AccessId]) -> Option<()> {
        let (flow, lang) = (self.flow, self.lang);
        let time = |it: AccessId| flow[flow[it].entry].when.time;
        let last = *writes.last()?;
        let is_lost =
            |&it: &AccessId| flow[it].value != flow[last].value && is_meant_to_be_seen(flow, it);
        let first = writes
            .iter()
            .copied()
            .find(is_lost)
            .filter(|&it| time(last) - time(it) >= LONG_TASK)?;
        let (set, replaced) = (flow[first].entry, flow[last].entry);
        let trail = data_trail(flow, replaced, flow[last].cell);
        if flow.reads_in(&trail).any(|it| flow[it].cell == flow[last].cell && flow[it].entry > set)
        {
            return None;
        }
        // A helper that sets the text says less than the code that calls it.
        let common = flow.common_call(set, replaced);
        let seen_from = |entry| {
            flow.forks(entry)
                .find(|it| it.parent == common || !flow[it.parent].is_direct)
                .and_then(|it| it.at)
                .unwrap_or(entry)
        };
        let (blocked, code) = (duration(time(last) - time(first)), flow.code(set));
        let (what, then) = match (flow.is_assignment(first), flow.held(first), flow.held(last)) {
            (true, Some(value), Some(next)) => (
                tr!(lang, "{code} is set to {value}", "{code} 被设为 {value}"),
                tr!(lang, "it is set to {next}", "它被设为 {next}"),
            ),
            _ => (
                tr!(lang, "{code} changes the page", "{code} 修改了页面"),
                tr!(lang, "that is taken back", "这个修改被撤销"),
            ),
        };
        let message = tr!(
            lang,
            "{what}, but that never reaches the screen: the page cannot be painted while code holds the thread, and after {blocked} {then}.",
            "{what}，但屏幕上始终看不到：代码占着线程时页面无法绘制，{blocked} 之后{then}。"
        );
        let story = vec![
            Beat { step: flow[set].when.step, ..flow.beat(seen_from(set), what) },
            Beat {
                step: flow[replaced].when.step,
                ..flow.beat(
                    seen_from(replaced),
                    tr!(
                        lang,
                        "{blocked} later, with no paint between, {then}",
                        "{blocked} 之后{then}，其间没有绘制"
                    ),
                )
            },
        ];
        self.add(FindingKind::NeverPainted, story[0].at, message, story);
        Some(())
    }
}

/// Clearing or hiding something while it is being rebuilt is not.
fn is_meant_to_be_seen(flow: &Flow, write: AccessId) -> bool {
    let (Cell::Member(object, key), Some(value)) = (&flow[flow[write].cell], &flow[write].value)
    else {
        return false;
    };
    let is_node = matches!(object, Datum::Object(_, Species::Node));
    match key {
        Key::Property(name) => match name.as_text() {
            Some("textContent" | "value" | "className") => !matches!(value.as_text(), Some("")),
            Some("hidden") => !value.is_truthy(),
            _ => !is_node && !matches!(value.as_text(), Some("none" | "hidden")),
        },
        Key::Entry(name) => {
            !is_node && name.as_text().is_some_and(|it| it.contains("hid")) != value.is_truthy()
        }
        Key::Size => false,
    }
}
