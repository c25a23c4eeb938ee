//! Sentences for outside events other than clicks: keys, requests and signals.

use super::Narrator;
use super::event_loop::ERROR_WIDTH;
use crate::explain::text::capitalized;
use crate::explain::{excerpt, ms};
use crate::tr;
use crate::trace::{Event, JobId, JobKind, Queue, StepId, Unused};

const NAME_WIDTH: usize = 40;

impl Narrator<'_> {
    /// The job of an outside event has the event's own word first in its `api`.
    pub(super) fn input_phrase(&self, id: JobId) -> String {
        let (lang, (event, what)) = (self.lang, self.input(id));
        match event {
            "keydown" => tr!(lang, "the press of the key '{what}'", "按下“{what}”键的事件"),
            "keyup" => tr!(lang, "the release of the key '{what}'", "松开“{what}”键的事件"),
            "request" => tr!(lang, "the request {what}", "请求“{what}”"),
            "signal" => tr!(lang, "the signal {what}", "信号“{what}”"),
            _ => tr!(lang, "the click", "点击事件"),
        }
    }

    pub(super) fn about_outside_event(&self, step: StepId) -> Option<String> {
        let (lang, event) = (self.lang, self.trace[step].event);
        let (Event::Wait(id) | Event::Enqueue(id) | Event::Dequeue(id)) = event else {
            return None;
        };
        let kind = (self.trace[id].kind == JobKind::Input).then(|| self.input(id).0)?;
        if !matches!(kind, "keydown" | "keyup" | "request" | "signal") {
            return None;
        }
        let (job, due) = (capitalized(&self.input_phrase(id)), ms(self.trace.due(id)?));
        Some(match (event, kind) {
            (Event::Wait(_), _) => tr!(
                lang,
                "{job} will come from outside at {due}. Until then, nothing is queued for it.",
                "{job}将在 {due} 从外部到达。在那之前，它不在任何队列里。"
            ),
            (Event::Enqueue(_), _) if self.trace[id].queue == Queue::Input => tr!(
                lang,
                "{job} has come, and joins the input queue, which goes ahead of other tasks.",
                "{job}已到达，进入用户输入队列，它优先于其他宏任务。"
            ),
            (Event::Enqueue(_), _) => tr!(
                lang,
                "{job} has come. JavaScript hears of it only when the loop gets to poll.",
                "{job}已经到达，但要等事件循环走到 poll 阶段，JavaScript 才会知道。"
            ),
            (_, "keydown") => tr!(
                lang,
                "{job} is a task of its own. Its events come one after another, with microtasks between their listeners; a field's text changes only just before 'input'.",
                "{job}是一个独立的宏任务。相关事件依次触发，监听器之间会执行微任务；输入框的内容要到 input 事件之前才改变。"
            ),
            (_, "keyup") => tr!(lang, "{job} is a task of its own.", "{job}是一个独立的宏任务。"),
            (_, "request") => tr!(
                lang,
                "{job} reaches this machine. Accepting its connection and reading it are two more turns of poll.",
                "{job}到达本机。接受连接和读取请求还各需要一次 poll。"
            ),
            _ => tr!(
                lang,
                "{job} reaches its listeners in poll, as I/O does: it interrupts no JavaScript.",
                "{job}和 I/O 一样在 poll 阶段交给监听器，它不会打断正在执行的 JavaScript。"
            ),
        })
    }

    /// What the caller of `--request` got.
    pub fn answered(&self, request: &str, status: Option<u16>, body: &str) -> String {
        let (lang, request) = (self.lang, excerpt(request, NAME_WIDTH));
        let body = excerpt(body, ERROR_WIDTH * 4);
        match status {
            Some(status) if body.is_empty() => {
                tr!(lang, "{request} is answered with {status}.", "{request} 得到响应 {status}。")
            }
            Some(status) => {
                tr!(
                    lang,
                    "{request} is answered with {status}: {body}",
                    "{request} 得到响应 {status}：{body}"
                )
            }
            None => tr!(
                lang,
                "{request} gets no whole answer: the server has closed its connection.",
                "{request} 没有得到完整的响应：服务器关闭了连接。"
            ),
        }
    }

    pub(super) fn event_unused(&self, event: &str, why: Unused) -> String {
        let (lang, event) = (self.lang, excerpt(event, ERROR_WIDTH));
        match why {
            Unused::OtherRuntime if self.trace.platform.runtime.is_browser() => tr!(
                lang,
                "{event} is ignored, as it is for a Node process and this is a page.",
                "{event} 已被忽略：它针对的是 Node 进程，而这里是页面。"
            ),
            Unused::OtherRuntime => tr!(
                lang,
                "{event} is ignored, as Node has no page. It needs an HTML file or --runtime browser.",
                "Node 没有页面，{event} 已被忽略。它需要 HTML 文件或 --runtime browser。"
            ),
            Unused::TooLate => tr!(
                lang,
                "{event} never arrived: the process had ended by then.",
                "{event} 没有送达：那时进程已经结束了。"
            ),
            Unused::NoMatch => tr!(
                lang,
                "{event} was not used: no simulated request was left for it to answer.",
                "{event} 没有用上：没有与它匹配的模拟请求。"
            ),
            Unused::NoServer => tr!(
                lang,
                "{event} was refused: no server was listening for it at that time.",
                "{event} 被拒绝：那时没有服务器在监听。"
            ),
            Unused::NoAnswer => tr!(
                lang,
                "{event} had no whole answer when the run ended.",
                "直到运行结束，{event} 也没有得到完整的响应。"
            ),
        }
    }

    /// The ending of a run that only a server keeps alive.
    pub(super) fn waiting_server(&self) -> Option<String> {
        let (trace, lang) = (self.trace, self.lang);
        let handles = trace.open_handles(trace.last_step(), 2).head;
        let server = handles.first().filter(|handle| trace[handle.what].ends_with("Server"))?;
        if trace
            .job_ids()
            .any(|id| trace[id].kind == JobKind::Input && self.input(id).0 == "request")
        {
            let server = capitalized(&self.located(lang.pick("the server", "服务器"), server.at));
            return Some(tr!(
                lang,
                "{server} is still listening, but no more requests come, so the run ends here.",
                "{server}仍在监听，但不会再有请求，运行到此结束。"
            ));
        }
        let hint = tr!(
            lang,
            "Try --request 'GET /@100' to call it at 100 ms.",
            "可以用 --request 'GET /@100' 在 100 ms 时向它发一个请求。"
        );
        Some(self.join([self.kept_alive(), hint]))
    }

    fn input(&self, id: JobId) -> (&str, String) {
        let api = self.trace[id].api.map_or("", |api| &self.trace[api]);
        let (event, what) = api.split_once(' ').unwrap_or((api, ""));
        (event, excerpt(what, NAME_WIDTH))
    }
}
