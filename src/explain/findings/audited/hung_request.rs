//! A request that the program's own server took, and never answered.

use rustc_hash::FxHashMap;

use super::{Beat, FindingKind, Review};
use crate::explain::excerpt;
use crate::explain::flow::{CallId, Flow};
use crate::explain::text::duration;
use crate::tr;
use crate::trace::audit::{Datum, Mark, Operation, Usage};
use crate::trace::{EndReason, EntryId, JobKind, StepId, Time};

const REQUEST_WIDTH: usize = 60;
/// What happens within this time of a closing is an answer to that, and no work that went on.
const SETTLING: Time = Time::ms(10);
const LONG_WAIT: Time = Time::ms(1000);
/// Only so many requests are looked into, since each takes a pass over the run.
const MOST_REQUESTS: usize = 20;

impl Review<'_> {
    pub(super) fn hung_requests(&mut self) {
        let flow = self.flow;
        let by_response =
            |kind| -> FxHashMap<_, _> { flow.marks(kind).map(|it| (&it.subject, it)).collect() };
        let (requests, closings) = (by_response("request"), by_response("request closed"));
        for unanswered in flow.marks("request unanswered").take(MOST_REQUESTS) {
            if let Some(request) = requests.get(&unanswered.subject) {
                self.hung_request(
                    request,
                    closings.get(&unanswered.subject).copied(),
                    unanswered.detail.is_truthy(),
                );
            }
        }
    }

    fn hung_request(
        &mut self,
        request: &Mark,
        closed: Option<&Mark>,
        has_begun: bool,
    ) -> Option<()> {
        let (flow, lang, trace) = (self.flow, self.lang, self.flow.trace);
        let response = &request.subject;
        let has_response =
            |&it: &CallId| flow[it].parameters.iter().any(|&it| flow.value(it) == response);
        let handlers: Vec<_> = flow.calls().filter(has_response).collect();
        let handler = *handlers.iter().rfind(|&&it| !flow[it].is_direct)?;
        let is_handlers = |call| handlers.iter().any(|&it| flow.is_within(call, it));
        let own: Vec<_> = flow.entries().filter(|&it| is_handlers(flow.call_of(it))).collect();

        // An error that ends the run at once is the finding, and not the answer that it prevents.
        let has_waited = !trace.ending.was_stopped()
            && trace[trace.last_step()].time - request.when.time > LONG_WAIT;
        let can_tell = has_waited
            || matches!(
                trace.ending.reason,
                EndReason::WaitingForever | EndReason::Drained | EndReason::Exit
            );
        let (step, time) = match closed {
            Some(closed) => (closed.when.step, closed.when.time),
            None => (Some(trace.last_step()).filter(|_| can_tell)?, trace[trace.last_step()].time),
        };
        let hangs_up = own
            .iter()
            .any(|&it| matches!(flow.builtin(it), Some("destroy" | "resetAndDestroy" | "end")));
        let is_parked = closed.is_some_and(|it| it.detail.is_truthy())
            && own.iter().any(|&it| is_kept(flow, it, response));
        let is_resumed = |it| {
            flow.job(it).is_some_and(|job| {
                !matches!(trace[job].kind, JobKind::Close | JobKind::NextTick | JobKind::Network)
            })
        };
        let goes_on = own.iter().any(|&it| {
            flow[it].when.step > step && is_resumed(it) && flow[it].when.time > time + SETTLING
        });
        if hangs_up
            || is_parked
            || goes_on
            || is_at_work(flow, step, is_handlers)
            || is_stub(flow, handler, response)
        {
            return None;
        }

        let what = excerpt(request.detail.as_text()?, REQUEST_WIDTH);
        let last = *own
            .iter()
            .rfind(|&&it| flow[it].when.step < step && flow[it].when.job != trace[step].job)?;
        let waited = duration(time - request.when.time);
        let (message, stops) = if has_begun {
            (
                tr!(
                    lang,
                    "The response to {what} is begun, but never ended.",
                    "对 {what} 的响应开了头，却始终没有结束。"
                ),
                tr!(
                    lang,
                    "nothing is done for it after this, and end() has not been called",
                    "对这个请求的处理到此为止，却没有调用 end()"
                ),
            )
        } else {
            (
                tr!(
                    lang,
                    "The server takes {what}, but never answers it.",
                    "服务器收到了 {what}，却始终没有响应。"
                ),
                tr!(
                    lang,
                    "nothing is done for it after this, and no answer has been sent",
                    "对这个请求的处理到此为止，却没有发出响应"
                ),
            )
        };
        let end = match closed {
            Some(_) => tr!(
                lang,
                "the connection is closed, after {waited} of waiting",
                "等了 {waited} 之后，连接被关闭"
            ),
            None => tr!(lang, "the client is still waiting at the end", "直到最后，客户端还在等待"),
        };
        let start = flow[handler].start?;
        let story = vec![
            flow.beat(start, tr!(lang, "{what} reaches this handler", "{what} 到达这个处理函数")),
            Beat { focus: String::new(), ..flow.beat(last, stops) },
            Beat { step, at: None, focus: String::new(), text: end },
        ];
        self.add(FindingKind::HungRequest, Some(flow.site(start).at), message, story);
        Some(())
    }
}

/// Whether the response is put somewhere for later, as a long poll's is.
fn is_kept(flow: &Flow, entry: EntryId, response: &Datum) -> bool {
    let stores = matches!(flow.builtin(entry), Some("push" | "add" | "set"))
        || matches!(flow.site(entry).operation, Operation::Write(..));
    let trail = flow.trail(entry, |it| {
        matches!(flow.site(it).operation, Operation::Compute | Operation::Build(_))
    });
    let is_response =
        |it| flow.value(it) == response && !matches!(flow.site(it).usage, Usage::Opened(_));
    let subscribes =
        matches!(flow.builtin(entry), Some("off" | "removeListener" | "delete" | "splice"));
    subscribes || stores && trail.entries().skip(1).any(is_response)
}

/// Whether a timer or I/O that the handler started was still under way, so that it was only slow.
fn is_at_work(flow: &Flow, step: StepId, is_handlers: impl Fn(CallId) -> bool) -> bool {
    let waiting = flow.trace.waiting_on_clock(step, usize::MAX).head;
    waiting.into_iter().any(|job| is_handlers(flow.owner(job).parent))
}

/// A handler that does nothing with its response on any path is there to test a client's patience.
fn is_stub(flow: &Flow, handler: CallId, response: &Datum) -> bool {
    let is_only = flow
        .calls()
        .filter(|&it| flow[it].parameters.iter().any(|&it| flow.value(it) == response))
        .count()
        == 1;
    let name = flow[handler]
        .parameters
        .iter()
        .find(|&&it| flow.value(it) == response)
        .map(|&it| &flow.site(it).text);
    let words = flow
        .function(handler)
        .map_or("", |it| flow.trace.source_at(it))
        .split(|c: char| !c.is_alphanumeric() && c != '_');
    is_only
        && flow[handler].parameters.len() <= 2
        && words.filter(|&word| Some(word) == name.map(String::as_str)).count() == 1
}
