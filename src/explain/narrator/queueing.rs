//! Sentences for a job before it runs: registered, waiting, queued, cancelled.

use super::Narrator;
use crate::explain::causes::{is_on_network, runs_as_microtask, was_ready};
use crate::explain::ms;
use crate::explain::text::{capitalized, ordinal};
use crate::tr;
use crate::trace::{JobId, JobKind, Phase, Queue, Runtime, StepId, Time, Timing};

impl Narrator<'_> {
    /// What stands between a job and its run at a step, in whole sentences.
    pub fn waiting_for(&self, id: JobId, step: StepId) -> String {
        let (row, lang) = (&self.trace[id], self.lang);
        let job = capitalized(&self.job_phrase(id));
        if let Some(left) = row.left.filter(|&left| left <= step) {
            let left = left.number();
            return if row.cancelled {
                tr!(lang, "{job} was cancelled at step {left}.", "{job}已在第 {left} 步被取消。")
            } else {
                tr!(lang, "{job} started at step {left}.", "{job}已在第 {left} 步开始执行。")
            };
        }
        if row.queued.is_some_and(|queued| queued <= step) {
            let queue = self.queue_phrase(row.queue);
            let now = tr!(lang, "{job} is in {queue}.", "{job}已在{queue}中。");
            return self.join([now, self.turn(id, step)]);
        }
        if row.queue != Queue::Microtask {
            return self.clock_wait(id, step);
        }
        let promise = self.promise_phrase(row.promise);
        let waits = tr!(lang, "{job} waits for {promise}.", "{job}在等待{promise}。");
        let settler = row.queued.map(|queued| self.trace[queued].job);
        let outlook = match settler.map(|job| job.map(|job| self.job_phrase(job))) {
            Some(Some(by)) => tr!(lang, "It will be settled by {by}.", "{by}会改变它的状态。"),
            Some(None) => String::new(),
            None => {
                tr!(lang, "In this run, that never settles.", "在本次运行中它始终是 pending 状态。")
            }
        };
        self.join([waits, outlook])
    }

    pub(super) fn registered(&self, id: JobId) -> String {
        let (row, lang) = (&self.trace[id], self.lang);
        if row.queue != Queue::Microtask {
            return self.clock_wait(id, row.created);
        }
        let job = capitalized(&match (row.kind, row.at.and_then(|at| self.method_at(at))) {
            // Nobody can know yet that it will be skipped.
            (JobKind::PassThrough, Some(method)) => {
                self.located(&tr!(lang, "the .{method} callback", " {method} 回调"), row.at)
            }
            _ => self.job_phrase(id),
        });
        let promise = self.promise_phrase(row.promise);
        tr!(
            lang,
            "{job} is in no queue yet: it waits for {promise}, which is still pending.",
            "{job}暂不入队：它在等的{promise}还是 pending 状态。"
        )
    }

    pub(super) fn enqueued(&self, id: JobId, step: StepId) -> String {
        let (row, lang) = (&self.trace[id], self.lang);
        let (job, queue) = (capitalized(&self.job_phrase(id)), self.queue_phrase(row.queue));
        let joins = match self.trace.queued(row.queue, step, 0).total {
            place if place <= 1 || !self.is_last_in_line(id, step, place) => {
                tr!(lang, "{job} joins {queue}", "{job}进入{queue}")
            }
            place => {
                let nth = ordinal(place);
                tr!(
                    lang,
                    "{job} joins {queue}, {nth} in line",
                    "{job}进入{queue}，排在第 {place} 位"
                )
            }
        };
        if let Some(cause) = self.reason_to_queue(id) {
            let is_new = row.queue == Queue::Microtask && self.trace.is_first_in_its_queue(id);
            let joins = tr!(lang, "{joins}, because {cause}.", "{joins}，因为{cause}。");
            return self.join([joins, if is_new { self.turn(id, step) } else { String::new() }]);
        }
        self.join([tr!(lang, "{joins}.", "{joins}。"), self.turn(id, step)])
    }

    /// Timers, poll and close are not first in, first out.
    fn is_last_in_line(&self, id: JobId, step: StepId, length: usize) -> bool {
        const LOOKED_AT: usize = 64;
        let queue = self.trace[id].queue;
        !matches!(queue, Queue::Timers | Queue::Poll | Queue::Close)
            || self.trace.queued(queue, step, LOOKED_AT).head.get(length - 1) == Some(&id)
    }

    pub(super) fn cancelled(&self, job: JobId) -> String {
        let job = capitalized(&self.job_phrase(job));
        tr!(self.lang, "{job} is cancelled before it could run.", "{job}在执行之前被取消。")
    }

    pub(crate) fn timing(&self, job: JobId) -> Option<Timing> {
        self.trace.timing(job)
    }

    /// What had to happen before a job could be queued, if anything did.
    fn reason_to_queue(&self, id: JobId) -> Option<String> {
        let (row, lang) = (&self.trace[id], self.lang);
        let state = if self.follows_rejection(id) { "rejected" } else { "fulfilled" };
        let with = row.promise.map(|promise| self.with_value(promise)).unwrap_or_default();
        let is_ready = was_ready(self.trace, id);
        Some(match (row.kind, self.timing(id)) {
            _ if row.kind.is_hidden() && self.serves_finally(id) => tr!(
                lang,
                ".finally takes three more turns to hand on the result",
                "要再经过三个微任务，finally 才能把结果传下去"
            ),
            (JobKind::Adopt, _) => tr!(
                lang,
                "one promise cannot take another's result at once",
                "一个 Promise 不能立刻取得另一个 Promise 的结果"
            ),
            (JobKind::MutationObserver, _) => {
                tr!(lang, "the DOM has changed", "页面的 DOM 发生了变化")
            }
            (JobKind::QueueMicrotask | JobKind::Internal, _) => return None,
            (JobKind::Await, _) if is_ready && !self.follows_rejection(id) => {
                tr!(lang, "the awaited value is ready", "等待的值已经就绪")
            }
            _ if row.queue == Queue::Microtask && is_ready => {
                tr!(
                    lang,
                    "its promise is already {state}{with}",
                    "它的 Promise 早已是 {state} 状态{with}"
                )
            }
            _ if row.queue == Queue::Microtask => {
                tr!(
                    lang,
                    "its promise is now {state}{with}",
                    "它等待的 Promise 刚刚变为 {state}{with}"
                )
            }
            _ if !row.waited() => return None,
            (_, Some(Timing::Timer { due, .. }))
                if row.queued.is_some_and(|step| self.trace[step].time - due >= Time::ms(1)) =>
            {
                let due = ms(due);
                tr!(lang, "it has been due since {due}", "它早在 {due} 就已到期")
            }
            (_, Some(Timing::Timer { due, .. })) => {
                let due = ms(due);
                tr!(lang, "the clock has reached {due}", "时钟已到 {due}")
            }
            (_, Some(Timing::Pool { thread, .. })) => {
                tr!(lang, "pool thread {thread} has finished", "线程池的线程 {thread} 已完成工作")
            }
            (JobKind::Input, _) => tr!(lang, "the user clicks", "用户点击了页面"),
            _ if is_on_network(self.trace, id) => {
                tr!(lang, "the network has answered", "网络有了响应")
            }
            _ => return None,
        })
    }

    /// When the turn of a queued job will come.
    fn turn(&self, id: JobId, step: StepId) -> String {
        let now = &self.trace[step];
        let in_microtask = now.job.is_some_and(|job| runs_as_microtask(self.trace, job));
        let has_ticks = self.trace.queued(Queue::NextTick, step, 0).total > 0;
        let is_in_batch = self.trace.platform.runtime == Runtime::Node10
            && now
                .job
                .is_some_and(|it| matches!(self.trace[it].queue, Queue::Timers | Queue::Check));
        let (english, chinese) = match self.trace[id].queue {
            Queue::Direct => ("", ""),
            Queue::FakeTimers => (
                "It runs only if the test advances the fake clock.",
                "只有测试拨动 mock 时钟，它才会执行。",
            ),
            Queue::Microtask | Queue::NextTick if is_in_batch => (
                "In Node 10 it waits until this whole batch of callbacks is done.",
                "在 Node 10 里，它要等这一批回调全部执行完。",
            ),
            Queue::Microtask if !in_microtask && has_ticks => (
                "A microtask runs once the stack is empty and the ticks are done.",
                "调用栈清空、nextTick 也执行完之后，微任务就会执行。",
            ),
            Queue::Microtask => (
                "A microtask runs as soon as the stack is empty.",
                "微任务会在调用栈清空后立即执行。",
            ),
            Queue::NextTick if in_microtask => (
                "This code is running as a microtask, so that whole queue goes first.",
                "现在正在执行微任务，所以要先等微任务队列清空。",
            ),
            Queue::NextTick => (
                "It runs once the stack is empty, ahead of promise callbacks.",
                "调用栈清空后它就会执行，先于 Promise 回调。",
            ),
            Queue::Timers => ("It runs in the timers phase.", "它将在 timers 阶段执行。"),
            Queue::Pending => {
                ("It runs in the next pending phase.", "它将在下一个 pending 阶段执行。")
            }
            Queue::Poll => ("It runs when poll gets to it.", "它将在 poll 阶段执行。"),
            Queue::Check if now.phase == Phase::Check && self.trace[id].created == step => (
                "This check phase has its list already, so it waits a lap.",
                "本轮 check 阶段要执行的回调已经确定，它要等到下一轮。",
            ),
            Queue::Check => {
                ("It runs in the check phase, after poll.", "它将在 poll 之后的 check 阶段执行。")
            }
            Queue::Close => (
                "It runs in the close phase, after check, where the newest goes first.",
                "它将在 check 之后的 close 阶段执行，后关闭的先执行。",
            ),
            Queue::Input => ("Input goes ahead of other tasks.", "用户输入优先于其他宏任务。"),
            Queue::UserBlocking | Queue::Continuation => {
                ("It goes ahead of ordinary tasks.", "它优先于普通的宏任务。")
            }
            Queue::Task => (
                "A task waits for the running code and for every microtask.",
                "宏任务要等当前代码和所有微任务执行完。",
            ),
            Queue::Background => {
                ("It waits until no other task is ready.", "没有其他就绪任务时它才执行。")
            }
            Queue::AnimationFrame if self.has_missed_frame(step) => (
                "This frame has its list already, so it waits for the next one.",
                "这一帧要执行的回调已经确定，它要等到下一帧。",
            ),
            Queue::AnimationFrame => {
                ("It runs just before the next paint.", "它将在下一次绘制之前执行。")
            }
            Queue::Idle => {
                ("It waits until the browser has nothing to do.", "浏览器空闲时它才执行。")
            }
        };
        self.lang.pick(english, chinese).to_owned()
    }

    /// Whether a frame is under way that has begun on its animation callbacks.
    fn has_missed_frame(&self, step: StepId) -> bool {
        let (trace, starts) = (self.trace, self.trace.phase_starts());
        let phase_start = starts[starts.partition_point(|&start| start <= step) - 1];
        let outer = match trace[step].phase {
            Phase::Microtasks => &trace.steps[phase_start.index().saturating_sub(1)],
            _ => &trace[step],
        };
        outer.phase == Phase::Render
            && outer.job.is_some_and(|job| trace[job].kind != JobKind::Event)
    }

    /// What a job that is not a promise's waits for.
    fn clock_wait(&self, id: JobId, step: StepId) -> String {
        let lang = self.lang;
        let job = capitalized(&self.job_phrase(id));
        let Some(timing) = self.timing(id) else {
            return tr!(
                lang,
                "{job} is registered, and waits for its event.",
                "{job}已注册，正在等待对应的事件。"
            );
        };
        let due = ms(timing.due());
        match timing {
            Timing::Timer { delay_ms: delay, .. } => {
                let set = match self.clamp(id) {
                    Some(clamp) => tr!(
                        lang,
                        "{job} is due at {due} ({clamp}).",
                        "{job}将在 {due} 到期（{clamp}）。"
                    ),
                    None => tr!(
                        lang,
                        "{job} asks for {delay} ms, so it is due at {due}.",
                        "{job}的延迟是 {delay} ms，将在 {due} 到期。"
                    ),
                };
                let state = if timing.due() + Time::ms(1) < self.trace[step].time {
                    tr!(
                        lang,
                        "It is overdue, and waits for the loop to look.",
                        "它已经到期，正等待事件循环来检查。"
                    )
                } else {
                    tr!(
                        lang,
                        "Until then it waits, in no queue.",
                        "到期之前它只是等待，不在任何队列里。"
                    )
                };
                self.join([set, state])
            }
            Timing::Pool { begins, thread, .. } => {
                let api = self.located(&self.pool_work(id), self.trace[id].at);
                let api = capitalized(&api);
                if begins > self.trace[step].time + Time::micros(10) {
                    let begins = ms(begins);
                    return tr!(
                        lang,
                        "{api} must wait: all the pool's threads are busy until {begins}.",
                        "{api}只能排队：线程池的线程到 {begins} 才有空闲。"
                    );
                }
                tr!(
                    lang,
                    "{api} is with pool thread {thread} until {due}. JavaScript does not wait for it.",
                    "{api}交给线程池的线程 {thread}，将在 {due} 完成。JavaScript 不会停下来等它。"
                )
            }
            Timing::Arrival { .. } if self.trace[id].kind == JobKind::Input => tr!(
                lang,
                "The user will click at {due}. Until then, nothing is queued for it.",
                "用户将在 {due} 点击。在那之前，它不在任何队列里。"
            ),
            Timing::Arrival { .. }
                if matches!(self.trace[id].kind, JobKind::Timeout | JobKind::PostTask) =>
            {
                tr!(
                    lang,
                    "{job} is due at {due}. Until then it waits, in no queue.",
                    "{job}将在 {due} 到期。到期之前它只是等待，不在任何队列里。"
                )
            }
            Timing::Arrival { .. } if self.trace[step].frame.is_none() => tr!(
                lang,
                "{job} waits for something outside, which comes at {due}. Until then it is in no queue.",
                "{job}在等待外部事件，它将在 {due} 到达。在那之前，它不在任何队列里。"
            ),
            Timing::Arrival { .. } => tr!(
                lang,
                "{job} waits for something outside, which comes at {due}. The code goes on meanwhile.",
                "{job}在等待外部事件，它将在 {due} 到达。其间代码继续执行。"
            ),
        }
    }
}
