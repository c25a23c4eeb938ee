//! Why the run is over.

use super::Narrator;
use super::event_loop::ERROR_WIDTH;
use crate::explain::causes::runaway;
use crate::explain::excerpt;
use crate::explain::text::capitalized;
use crate::tr;
use crate::trace::{EndReason, Event, JobId, Limit, PlaceId, PlaceKind};

impl Narrator<'_> {
    /// Why the loop ended, or what keeps it alive.
    pub fn ending(&self) -> String {
        if let Some(recorded) = self.recorded_sentence(self.trace.last_step()) {
            return recorded;
        }
        let (ending, lang) = (&self.trace.ending, self.lang);
        let code = ending.exit_code;
        let here =
            |english, chinese| capitalized(&self.located(lang.pick(english, chinese), ending.at));
        match &ending.reason {
            EndReason::Drained => self.drained(),
            EndReason::Exit => {
                let call = here("the call of process.exit()", " process.exit() 调用");
                let exits = tr!(
                    lang,
                    "{call} ends Node at once, with code {code}.",
                    "{call}让 Node 立即退出，退出码 {code}。"
                );
                self.join([exits, self.left_behind()])
            }
            EndReason::Signal { name } => {
                let name = excerpt(name, ERROR_WIDTH);
                let signal = self.located(&tr!(lang, "the {name}", " {name} 信号"), ending.at);
                let signal = capitalized(&signal);
                let ends = tr!(
                    lang,
                    "{signal} is not handled, so the system ends Node at once, and no 'exit' listener runs. A shell reports code {code}.",
                    "{signal}没有被处理，系统立即结束 Node，'exit' 监听器也不会执行。shell 显示的退出码是 {code}。"
                );
                self.join([ends, self.left_behind()])
            }
            EndReason::Killed { signal } => self.killed(signal.as_deref()),
            EndReason::Uncaught { message } => {
                let (error, message) = (here("an error", "错误"), excerpt(message, ERROR_WIDTH));
                let exits = tr!(
                    lang,
                    "{error} was not caught ({message}), so Node exits with code {code}.",
                    "{error}没有被捕获（{message}），Node 以退出码 {code} 退出。"
                );
                self.join([exits, self.left_behind()])
            }
            EndReason::UnhandledRejection { promise, message } => {
                let promise = capitalized(&self.promise_phrase(*promise));
                let message = excerpt(message, ERROR_WIDTH);
                let exits = tr!(
                    lang,
                    "{promise} was rejected ({message}) and had no handler, so Node exits with code {code}.",
                    "{promise}被拒绝（{message}）且没有处理函数，Node 以退出码 {code} 退出。"
                );
                self.join([exits, self.left_behind()])
            }
            EndReason::UnsettledTopLevelAwait => {
                let wait = lang.pick("the top-level await", "顶层 await 语句");
                let wait = capitalized(&self.located(wait, self.top_level_await()));
                tr!(
                    lang,
                    "{wait} is still waiting, but a promise does not keep Node alive: it exits with code {code}.",
                    "{wait}还在等待，但 Promise 不会阻止进程退出：Node 以退出码 {code} 退出。"
                )
            }
            EndReason::WaitingForClick => tr!(
                lang,
                "Nothing more happens until someone clicks. Try --click 'SELECTOR@100' for a real click at 100 ms.",
                "页面在等待点击。可以用 --click '选择器@100' 在 100 ms 时真实点击一次。"
            ),
            EndReason::TestsOver => self.join([self.tests_over(), self.left_behind()]),
            EndReason::WaitingForever => self.waiting_server().unwrap_or_else(|| self.kept_alive()),
            EndReason::Unsupported { api } => {
                let (code, api) = (here("the code", "代码"), excerpt(api, ERROR_WIDTH));
                let stops = tr!(
                    lang,
                    "{code} uses {api}, which loopscope does not support, so the run stops here.",
                    "{code}用到了 {api}，loopscope 不支持它，运行到此为止。"
                );
                if self.trace.platform.runtime.is_browser() {
                    return stops;
                }
                let advice = lang.pick(
                    "`loopscope trace` follows it on real Node.",
                    "可以用 `loopscope trace` 在真实的 Node 上跟踪它。",
                );
                self.join([stops, advice.to_owned()])
            }
            EndReason::Limit(Limit::Recording) => self.stopped(Limit::Recording),
            EndReason::Limit(limit) => {
                self.join([self.stopped(*limit), self.never_stops(), self.also_holding()])
            }
        }
    }

    /// What was going on when the run was stopped, and what had to wait for it.
    pub(crate) fn never_stops(&self) -> String {
        let (runaway, lang) = (runaway(self.trace), self.lang);
        if runaway.is_making_progress {
            return tr!(lang, "It still had callbacks to get through.", "当时还有回调没有执行完。");
        }
        let endless = match runaway.repeating.map(|job| capitalized(&self.job_phrase(job))) {
            Some(job) => tr!(lang, "{job} keeps coming back", "{job}反复执行"),
            None => {
                let code = capitalized(&self.located(lang.pick("the code", "代码"), runaway.at));
                tr!(lang, "{code} was still running", "{code}仍在执行")
            }
        };
        match runaway.starved.map(|job| self.job_phrase(job)) {
            Some(job) if runaway.repeating.is_none() => {
                tr!(lang, "{endless}, and kept {job} waiting.", "{endless}，{job}只能一直等着。")
            }
            Some(job) => tr!(
                lang,
                "{endless}, and starves {job}.",
                "{endless}，{job}因此一直得不到执行（饥饿）。"
            ),
            None if !runaway.loop_is_stuck
                && runaway.repeating.is_some_and(|job| !self.trace[job].unref) =>
            {
                tr!(
                    lang,
                    "{endless}, which keeps the loop alive.",
                    "{endless}，事件循环因此不会结束。"
                )
            }
            None => tr!(lang, "{endless}.", "{endless}。"),
        }
    }

    fn drained(&self) -> String {
        let (code, lang) = (self.trace.ending.exit_code, self.lang);
        if self.trace.platform.runtime.is_browser() {
            return tr!(
                lang,
                "Every queue is empty and no timer is set: the page has nothing more to do.",
                "所有队列都已清空，也没有定时器：页面已经没有任务可执行。"
            );
        }
        let exits = tr!(
            lang,
            "No timer, I/O or open socket keeps the loop alive, so Node exits with code {code}.",
            "已经没有定时器、I/O 或未关闭的套接字，Node 以退出码 {code} 退出。"
        );
        let waiting = self.trace.waiting_on_clock(self.trace.last_step(), 1).head;
        let unref = waiting.first().filter(|&&job| self.trace[job].unref).map(|&job| {
            let job = capitalized(&self.job_phrase(job));
            tr!(lang, "{job} is unref'd, and does not count.", "{job}已被 unref，不算在内。")
        });
        self.join([exits, unref.unwrap_or_default()])
    }

    fn top_level_await(&self) -> Option<PlaceId> {
        let trace = self.trace;
        let is_top_level = |job: &JobId| match trace[trace[*job].created].event {
            Event::Suspend(frame) => trace[trace[frame].function].kind == PlaceKind::TopLevel,
            _ => false,
        };
        let waiting = trace.waiting_on_promises(trace.last_step(), 64).head;
        trace[waiting.into_iter().find(is_top_level)?].at
    }

    fn left_behind(&self) -> String {
        match self.asked_for()[..] {
            [] => String::new(),
            [job] => {
                let job = capitalized(&self.job_phrase(job));
                tr!(self.lang, "{job} never runs.", "{job}不会再执行。")
            }
            ref jobs => {
                let (list, _) = self.listed(jobs.iter().map(|&job| self.holder(job)));
                tr!(self.lang, "These never run: {list}.", "以下任务不会再执行：{list}。")
            }
        }
    }

    pub(super) fn kept_alive(&self) -> String {
        let (lang, (list, places)) = (self.lang, self.listed(self.open_handles()));
        if places > 1 {
            return tr!(
                lang,
                "Nothing more happens, but real Node would wait for ever, since these keep the loop alive: {list}.",
                "已经没有任务可执行，但真实的 Node 不会退出，因为它还在等：{list}。"
            );
        }
        let handle = match places {
            0 => tr!(lang, "Something still open", "某个尚未关闭的资源"),
            _ => capitalized(&list),
        };
        tr!(
            lang,
            "{handle} keeps the loop alive, though nothing here will reach it: real Node would wait for ever.",
            "{handle}让进程无法退出，而这里不会再有连接或消息到来：真实的 Node 会一直等下去。"
        )
    }

    /// Where more than the one job that is blamed holds a run that went on for ever.
    fn also_holding(&self) -> String {
        let (trace, runaway) = (self.trace, runaway(self.trace));
        let Some(repeating) = runaway.repeating.filter(|_| !runaway.loop_is_stuck) else {
            return String::new();
        };
        let others = self.asked_for().into_iter().chain(trace[trace.last_step()].job);
        let is_other = |&job: &JobId| {
            trace[job].at != trace[repeating].at
                && !trace[job].queue.is_micro()
                && !trace[job].unref
        };
        let others = others.filter(is_other).map(|job| self.holder(job));
        match self.listed(self.open_handles().chain(others)) {
            _ if trace.platform.runtime.is_browser() => String::new(),
            (list, 1..) if trace[repeating].unref => {
                tr!(
                    self.lang,
                    "It is unref'd; what keeps the loop alive is {list}.",
                    "它已被 unref；阻止进程退出的是：{list}。"
                )
            }
            (list, 1..) => {
                tr!(self.lang, "Also keeping it alive: {list}.", "同样阻止进程退出的还有：{list}。")
            }
            _ => String::new(),
        }
    }

    fn stopped(&self, limit: Limit) -> String {
        let flag = match limit {
            Limit::Steps => "--max-steps",
            Limit::Seconds => "--max-seconds",
            Limit::Memory => "--max-memory",
            Limit::Endless => {
                return tr!(
                    self.lang,
                    "Stopped after seconds of callbacks; --max-seconds lets it run on.",
                    "回调连续执行了数秒，已停止；可用 --max-seconds 让它继续运行。"
                );
            }
            Limit::Recording => {
                return tr!(
                    self.lang,
                    "The recording ends here, though the run went on.",
                    "录制到此为止，但程序当时还在继续运行。"
                );
            }
            Limit::Cancelled => {
                return tr!(self.lang, "The simulation was stopped.", "模拟已被中止。");
            }
        };
        tr!(self.lang, "Stopped at the limit that {flag} sets.", "达到 {flag} 设定的上限，已停止。")
    }
}
