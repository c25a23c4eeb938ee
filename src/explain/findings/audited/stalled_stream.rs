//! A stream that had stopped halfway when nothing more could happen.

use super::{Beat, FindingKind, Review};
use crate::explain::flow::Flow;
use crate::tr;
use crate::trace::audit::{Datum, Mark, Operation};
use crate::trace::{EndReason, EntryId};

/// Only so many streams are looked into, since each takes a pass over the run.
const MOST_STREAMS: usize = 50;

impl Review<'_> {
    pub(super) fn stalled_streams(&mut self) {
        let trace = self.flow.trace;
        let is_over = match trace.ending.reason {
            EndReason::Drained | EndReason::UnsettledTopLevelAwait | EndReason::WaitingForever => {
                true
            }
            EndReason::Exit => trace.holding_loop(trace.last_step(), 0).total == 0,
            _ => false,
        };
        for stalled in self.flow.marks("stream stalled").take(MOST_STREAMS).filter(|_| is_over) {
            self.stalled_stream(stalled);
        }
    }

    fn stalled_stream(&mut self, stalled: &Mark) -> Option<()> {
        let (flow, lang, stream) = (self.flow, self.lang, &stalled.subject);
        let made = || {
            let made = flow.marks("stream made").find(|it| it.subject == *stream)?;
            let call = flow
                .fork_after(made.after)
                .at
                .filter(|&it| made.when.depth > 0 && makes_stream(flow, it))?;
            Some(Beat {
                step: made.when.step,
                ..flow.beat(call, tr!(lang, "the stream is made", "创建这个流"))
            })
        };
        let listens = |event: &str| {
            let call = listening(flow, stream, event)?;
            Some(flow.beat(call, tr!(lang, "this waits for '{event}'", "这里在等 {event} 事件")))
        };
        // With a server listening, more may yet be written to an idle stream.
        let is_final = flow.trace.ending.reason != EndReason::WaitingForever;
        let (mut story, message) = match stalled.detail.as_text()? {
            "callback" => (
                self.last_turn(stream)?,
                tr!(
                    lang,
                    "This method of a stream never calls its callback, so the stream waits for ever, and all that comes after is held up.",
                    "流的这个方法始终没有调用回调，流就一直等下去，后面的内容全都卡住了。"
                ),
            ),
            "promise" => (
                vec![made()?],
                tr!(
                    lang,
                    "A write to this stream never finishes, and all that comes after is held up.",
                    "对这个流的一次写入始终没有完成，后面的内容全都卡住了。"
                ),
            ),
            "unread" => (
                vec![made()?],
                tr!(
                    lang,
                    "Nothing reads what this stream puts out. Its buffer is full, so the writes to it wait for ever.",
                    "没有代码读取这个流的输出。缓冲区已满，对它的写入就一直等下去。"
                ),
            ),
            "paused" => (
                vec![listens("end")?],
                tr!(
                    lang,
                    "This waits for 'end', but nothing reads the stream, and 'end' comes only once all of it has been read.",
                    "这里在等 end 事件，但没有代码读取这个流；数据全部读完之后才会有 end 事件。"
                ),
            ),
            "unended" if is_final => (
                vec![made()?],
                tr!(
                    lang,
                    "Nothing ends this stream, so the pipe that it feeds never finishes.",
                    "没有代码结束这个流，它所在的管道也就始终不会完成。"
                ),
            ),
            "unclosed" if is_final && self.awaits_a_pipe() => (
                vec![made()?],
                tr!(
                    lang,
                    "Nothing closes this stream, so the pipe that it feeds never finishes.",
                    "没有代码关闭这个流，它所在的管道也就始终不会完成。"
                ),
            ),
            "unfinished" if is_final => (
                vec![listens("finish")?],
                tr!(
                    lang,
                    "This waits for 'finish', but nothing calls end() on the stream.",
                    "这里在等 finish 事件，但没有代码对这个流调用 end()。"
                ),
            ),
            _ => return None,
        };
        let text = tr!(lang, "the stream is still waiting at the end", "直到最后，这个流还在等待");
        story.push(Beat { step: flow.trace.last_step(), at: None, focus: String::new(), text });
        self.add(FindingKind::StalledStream, story[0].at, message, story);
        Some(())
    }

    fn awaits_a_pipe(&self) -> bool {
        let flow = self.flow;
        let pipes = flow.entries().filter(|&it| flow.builtin(it) == Some("pipeTo"));
        pipes
            .filter_map(|it| flow.value(it).as_promise())
            .any(|it| self.awaited.contains(&it) && flow.trace[it].settled.is_none())
    }

    /// The last call of the stream's own method, if the user wrote that.
    fn last_turn(&self, stream: &Datum) -> Option<Vec<Beat>> {
        let (flow, lang) = (self.flow, self.lang);
        let works = flow.marks("stream works").rfind(|it| it.subject == *stream)?;
        let start = flow.entries_from(works.after.map_or(0, |it| it.index() + 1)).next()?;
        if !matches!(flow.site(start).operation, Operation::Enter { .. })
            || flow.job(start) != works.when.job
        {
            return None;
        }
        let call = flow.call_of(start);
        let chunk = flow[call].parameters.first().filter(|_| flow[call].parameters.len() > 1);
        let called = match chunk.map(|&it| flow.shown(it)) {
            Some(chunk) => tr!(lang, "it is called with {chunk}", "它收到 {chunk}"),
            None => tr!(lang, "it is called", "它被调用"),
        };
        let last = flow.entries().rfind(|&it| flow.is_within(flow.call_of(it), call))?;
        let stops = tr!(
            lang,
            "it does nothing after this, and has not called back",
            "它执行到这里就结束了，没有调用回调"
        );
        Some(vec![
            flow.beat(start, called),
            Beat { focus: String::new(), ..flow.beat(last, stops) },
        ])
    }
}

/// Whether the user's own code asks for a stream here, and no package makes one for itself.
fn makes_stream(flow: &Flow, call: EntryId) -> bool {
    let is_factory = |name: &str| name.starts_with("create") || matches!(name, "from" | "super");
    flow.site(call).text.starts_with("new ") || flow.builtin(call).is_some_and(is_factory)
}

fn listening(flow: &Flow, stream: &Datum, event: &str) -> Option<EntryId> {
    let value = |entry: Option<EntryId>| entry.map(|it| flow.value(it));
    let mut calls = flow.entries().filter(|&it| matches!(flow.builtin(it), Some("on" | "once")));
    calls.find(|&it| {
        let given = [flow.receiver(it), flow.argument(it, 0), flow.argument(it, 1)].map(value);
        let is_named = (0..2)
            .filter_map(|index| flow.argument(it, index))
            .any(|it| matches!(flow.site(it).operation, Operation::Compute));
        is_named
            && given.windows(2).any(|pair| {
                pair[0] == Some(stream) && pair[1].and_then(Datum::as_text) == Some(event)
            })
    })
}
