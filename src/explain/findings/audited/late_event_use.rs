//! An event that is used once its dispatch is over.

use super::{Beat, FindingKind, Review};
use crate::explain::excerpt;
use crate::tr;
use crate::trace::audit::Mark;

const TYPE_WIDTH: usize = 40;

impl Review<'_> {
    pub(super) fn late_event_uses(&mut self) {
        for mark in self.flow.marks("event used late") {
            self.late_event_use(mark);
        }
    }

    fn late_event_use(&mut self, mark: &Mark) -> Option<()> {
        let (flow, lang, trace) = (self.flow, self.lang, self.flow.trace);
        let member = mark.detail.as_text()?;
        // Otherwise it is a package that uses it.
        let at =
            mark.at.filter(|&at| mark.when.depth > 0 && trace.source_at(at).contains(member))?;
        if self.has(FindingKind::LateEventUse, at) {
            return None;
        }
        let over = flow
            .marks("event over")
            .rfind(|it| it.subject == mark.subject && it.when.step <= mark.when.step)?;
        let event = excerpt(over.detail.as_text()?, TYPE_WIDTH);
        let (effect, here) = match member {
            "currentTarget" => (
                tr!(lang, "so currentTarget is null by now", "此时 currentTarget 已经是 null"),
                tr!(lang, "this is null", "这里是 null"),
            ),
            "preventDefault" => (
                tr!(
                    lang,
                    "so it is too late for preventDefault()",
                    "再调用 preventDefault() 已经来不及了"
                ),
                tr!(lang, "this does nothing", "这里不起作用"),
            ),
            _ => (
                tr!(
                    lang,
                    "so {member}() has nothing left to stop",
                    "再调用 {member}() 已经来不及了"
                ),
                tr!(lang, "this does nothing", "这里不起作用"),
            ),
        };
        let mut story = Vec::new();
        let mut earlier = flow.entries().take_while(|&it| flow[it].when.step <= over.when.step);
        let first = earlier.find(|&it| *flow.value(it) == mark.subject);
        story.extend(first.map(|it| {
            flow.beat(it, tr!(lang, "the '{event}' event comes in", "收到 {event} 事件"))
        }));
        story.push(Beat {
            at: None,
            ..flow.beat_of_mark(
                over,
                tr!(
                    lang,
                    "its dispatch ends, without waiting for anyone",
                    "事件派发结束，不会等待任何代码"
                ),
            )
        });
        story.push(Beat { focus: member.to_owned(), ..flow.beat_of_mark(mark, here) });
        let message = tr!(
            lang,
            "The dispatch of the '{event}' event is over when this runs, {effect}.",
            "执行到这里时，{event} 事件的派发已经结束，{effect}。"
        );
        self.add(FindingKind::LateEventUse, Some(at), message, story);
        Some(())
    }
}
