//! The microtasks that nobody wrote: what they are called, and what they are for.

use super::Narrator;
use crate::tr;
use crate::trace::{Event, JobId, JobKind, PlaceId, PlaceKind, Runtime};

impl Narrator<'_> {
    pub(super) fn hidden_label(&self, id: JobId) -> String {
        let (job, lang) = (&self.trace[id], self.lang);
        let api = self.api(id);
        let Some(at) = self.subject_place(id) else {
            return match job.kind {
                JobKind::Adopt => tr!(lang, "link to a promise", "跟随一个 Promise"),
                JobKind::Forward => {
                    tr!(lang, "pass on a linked result", "传回所跟随的 Promise 的结果")
                }
                _ if job.api.is_some() => tr!(lang, "a step inside {api}", "{api} 的内部步骤"),
                _ => tr!(lang, "a step inside the runtime", "运行时的内部步骤"),
            };
        };
        let line = self.line_phrase(at);
        match (job.kind, self.trace[at].kind) {
            (JobKind::Adopt, _) if self.serves_finally(id) => {
                tr!(lang, "wait for the .finally on {line}", "等待{line}的 finally")
            }
            (JobKind::Forward, _) if self.serves_finally(id) => {
                tr!(lang, "go on after the .finally on {line}", "在{line}的 finally 后继续")
            }
            (JobKind::Adopt, PlaceKind::Return) if self.is_queued_by_returning(id) => {
                tr!(lang, "link to the promise returned on {line}", "跟随{line}返回的 Promise")
            }
            (JobKind::Adopt, PlaceKind::AsyncFunction) if self.trace.process().is_some() => {
                let function = self.function_phrase(at);
                tr!(
                    lang,
                    "link to the promise that {function} returned",
                    "跟随{function}返回的 Promise"
                )
            }
            (JobKind::Forward, PlaceKind::AsyncFunction) if self.trace.process().is_some() => {
                let function = self.function_phrase(at);
                tr!(lang, "pass on the result of {function}", "传回{function}的结果")
            }
            (JobKind::Adopt, PlaceKind::Await | PlaceKind::ForAwait) => {
                tr!(lang, "link to the promise awaited on {line}", "跟随{line} await 的 Promise")
            }
            (JobKind::Adopt, _) => {
                tr!(lang, "link to the promise given on {line}", "跟随{line}传入的 Promise")
            }
            (JobKind::Forward, _) => {
                tr!(lang, "pass on the result linked on {line}", "传回{line} Promise 的结果")
            }
            (JobKind::PassThrough, _) => {
                let method = self.method_at(at).unwrap_or("then");
                tr!(lang, "skip the .{method} on {line}", "跳过{line}的 {method}")
            }
            (JobKind::Combinator, _) => {
                tr!(lang, "report to {api} on {line}", "把结果交给{line}的 {api}")
            }
            (JobKind::Restore, _) => {
                tr!(lang, "restore the result after {line}", "在{line}的 finally 后还原结果")
            }
            (JobKind::Iteration, _) => {
                tr!(lang, "unwrap the value on {line}", "取出{line}的值")
            }
            (JobKind::Internal, _) if job.api.is_none() && self.calls_return(at) => {
                tr!(lang, "await the value of .return on {line}", "等待{line}传给 return 的值")
            }
            _ if job.api.is_some() => {
                tr!(lang, "a step inside {api} on {line}", "{line} {api} 的内部步骤")
            }
            _ => tr!(lang, "an inner step for {line}", "{line}引起的内部步骤"),
        }
    }

    pub(super) fn hidden_started(&self, id: JobId) -> String {
        let (row, lang) = (&self.trace[id], self.lang);
        let (label, api) = (self.job_label(id), self.api(id));
        let tag = self.job_tag(id).unwrap_or_default();
        let runs =
            tr!(lang, "Hidden job {tag} runs: {label}.", "引擎执行内部微任务 {tag}：{label}。");
        let effect = match row.kind {
            JobKind::Adopt => tr!(
                lang,
                "It only calls .then on that promise, so the result takes one more job.",
                "它只是对那个 Promise 调用 then，结果还要再等一个微任务。"
            ),
            JobKind::Forward => tr!(
                lang,
                "Only now does the outer promise get that result.",
                "外层的 Promise 直到现在才拿到结果。"
            ),
            JobKind::PassThrough if self.follows_rejection(id) => tr!(
                lang,
                "It has no handler for an error, so the error moves on, which still costs a turn.",
                "那里没有处理错误的函数，错误继续往下传，但这仍要占用一个微任务。"
            ),
            JobKind::PassThrough => tr!(
                lang,
                "It has no handler for a value, so the value moves on, which still costs a turn.",
                "那里没有处理成功值的函数，值继续往下传，但这仍要占用一个微任务。"
            ),
            JobKind::Combinator => tr!(
                lang,
                "This is how {api} learns that one input has settled.",
                "{api} 由此得知它的一个输入已经有了结果。"
            ),
            JobKind::Restore => tr!(
                lang,
                ".finally hands on the result from before it, which costs a turn.",
                "finally 要把它之前的结果继续传下去，这要占用一个微任务。"
            ),
            JobKind::Iteration => tr!(
                lang,
                "Async iteration awaits each value, which costs a turn.",
                "异步迭代会 await 每个值，这要占用一个微任务。"
            ),
            _ if self.callback(id).is_some() => String::new(),
            _ => tr!(
                lang,
                "None of your code is in it, but it takes a turn.",
                "其中没有你的代码，但它也要排队。"
            ),
        };
        let term = specification_name(row.kind)
            .map(|name| tr!(lang, "The spec calls it a {name}.", "规范称之为 {name}。"));
        self.join([runs, effect].into_iter().chain(term))
    }

    /// The place that a hidden job is about. Node 10's `await` adopts its promise just before it pauses.
    fn subject_place(&self, id: JobId) -> Option<PlaceId> {
        let trace = self.trace;
        let adopter = match trace[id].kind {
            JobKind::Forward => trace.registered_by(id),
            _ => Some(id),
        };
        let adopter = adopter.filter(|&job| {
            trace[job].kind == JobKind::Adopt && trace.platform.runtime == Runtime::Node10
        });
        let next = adopter.and_then(|job| trace.steps.get(trace[job].created.index() + 1));
        next.filter(|step| matches!(step.event, Event::Suspend(_)))
            .map_or(trace[id].at, |step| step.at)
    }

    /// Whether a hidden job is one of the three that follow a `finally` callback.
    pub(super) fn serves_finally(&self, job: JobId) -> bool {
        let by = |job| self.trace.registered_by(job);
        let owner = match self.trace[job].kind {
            JobKind::Adopt | JobKind::Restore => by(job),
            JobKind::Forward => by(job).and_then(by),
            _ => None,
        };
        owner.is_some_and(|owner| self.trace[owner].kind == JobKind::Finally)
    }

    /// An async generator awaits what its `return` is given.
    fn calls_return(&self, place: PlaceId) -> bool {
        self.trace.source_at(place).lines().next().is_some_and(|line| line.contains(".return("))
    }

    /// Not so in `(resolve) => resolve(other)`, though that too stands in a return.
    fn is_queued_by_returning(&self, id: JobId) -> bool {
        let before = self.trace[id].queued.and_then(|queued| queued.index().checked_sub(1));
        before.is_some_and(|before| matches!(self.trace.steps[before].event, Event::Return(_)))
    }
}

/// What the language's specification calls a job, which is what people search for.
fn specification_name(kind: JobKind) -> Option<&'static str> {
    use JobKind::*;
    match kind {
        Adopt => Some("NewPromiseResolveThenableJob"),
        Forward | PassThrough | Combinator | Restore => Some("NewPromiseReactionJob"),
        _ => None,
    }
}
