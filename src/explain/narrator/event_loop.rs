//! Sentences for what the loop itself does: phases, sleeping, rendering, verdicts.

use super::Narrator;
use crate::explain::text::{capitalized, counted, duration};
use crate::explain::{excerpt, ms, phase_name};
use crate::tr;
use crate::trace::{Fact, JobId, Phase, Queue, RenderSkip, StepId, Time, Timing};

pub(super) const ERROR_WIDTH: usize = 64;

impl Narrator<'_> {
    pub(super) fn phase_entered(&self, step: StepId, idle: bool) -> String {
        let (phase, lang) = (self.trace[step].phase, self.lang);
        let name = phase_name(phase, lang);
        let enters = match self.trace.lap(step) {
            _ if phase == Phase::Exit => String::new(),
            Some(lap) => tr!(lang, "Lap {lap}, {name} phase.", "第 {lap} 轮，{name}阶段。"),
            None => tr!(lang, "The loop moves on to {name}.", "事件循环进入下一阶段：{name}。"),
        };
        let (english, chinese) = match (phase, idle) {
            (Phase::Timers, true) => return self.join([enters, self.no_timer_due(step)]),
            (Phase::Timers, false) => (
                "Node reads the clock, and runs the timers that are due.",
                "Node 查看时钟，执行已到期的定时器。",
            ),
            (Phase::Pending, true) => (
                "No I/O callback was put off, so there is nothing to run.",
                "没有被推迟的 I/O 回调，直接跳过。",
            ),
            (Phase::Pending, false) if self.follows_poll(step) => (
                "Right after poll, Node looks here again, for what poll's callbacks have put off.",
                "poll 之后 Node 会再回到这里一次，执行刚才被推迟的 I/O 回调。",
            ),
            (Phase::Pending, false) => {
                ("I/O callbacks that were put off run now.", "被推迟的 I/O 回调在这里执行。")
            }
            (Phase::IdlePrepare, _) => (
                "This one is Node's own: your code never runs here.",
                "这是 Node 内部使用的阶段，你的代码不会在这里执行。",
            ),
            (Phase::Poll, true) if self.trace.queued(Queue::Check, step, 0).total > 0 => (
                "No I/O is ready, and with an immediate waiting, poll does not block.",
                "没有就绪的 I/O；因为有 setImmediate 在等待，poll 不会阻塞。",
            ),
            (Phase::Poll, true) => {
                ("No I/O is ready, so the loop moves on.", "没有就绪的 I/O，继续往下走。")
            }
            (Phase::Poll, false) => (
                "Node collects finished I/O here, and waits here if it has nothing else to do.",
                "Node 在这里收取已完成的 I/O；如果无事可做，就在这里等待。",
            ),
            (Phase::Check, true) => ("No immediate is queued.", "没有排队的 setImmediate。"),
            (Phase::Check, false) => (
                "The immediates that are queued by now will run.",
                "执行此刻已在排队的 setImmediate 回调。",
            ),
            (Phase::Close, true) => {
                ("No socket or port is closing.", "没有正在关闭的套接字或端口。")
            }
            (Phase::Close, false) => (
                "Sockets and ports that were closed get their 'close' event.",
                "已关闭的套接字和端口在这里触发 'close' 事件。",
            ),
            (Phase::Exit, _) => (
                "Nothing keeps the loop alive any more, so Node gets ready to exit.",
                "事件循环已经没有要等的任务，Node 准备退出。",
            ),
            (Phase::Script | Phase::Task | Phase::Microtasks | Phase::Render | Phase::Idle, _) => {
                ("", "")
            }
        };
        self.join([enters.as_str(), lang.pick(english, chinese)])
    }

    pub(super) fn fact(&self, fact: &Fact, step: StepId) -> String {
        let lang = self.lang;
        match fact {
            Fact::Sleep { until, job } => self.sleep(step, *until, *job),
            Fact::OutputSetUp { took } => {
                let took = ms(*took);
                tr!(
                    lang,
                    "Node sets up its output on the first write. That takes about {took}, and timers that are already set keep counting.",
                    "第一次输出时，Node 要先初始化输出流，大约需要 {took}；已经设置的定时器在此期间照常计时。"
                )
            }
            Fact::RecorderAtWork { took } => self.recorder_at_work(*took),
            Fact::Paint { frames_lost: 0 } => tr!(
                lang,
                "The browser paints: only now do changes to the page reach the screen.",
                "浏览器绘制页面：对页面的改动直到现在才出现在屏幕上。"
            ),
            Fact::Paint { frames_lost: lost } => {
                let frames = counted(*lost as usize, "frame");
                tr!(
                    lang,
                    "The browser paints at last. Long-running code cost it {frames}, during which the page was frozen.",
                    "浏览器终于绘制了页面。长任务导致丢了 {lost} 帧，这段时间页面是卡住的。"
                )
            }
            Fact::RenderSkipped(RenderSkip::NothingToDraw) => tr!(
                lang,
                "With the microtasks done, the browser could render, but there is nothing to draw.",
                "微任务已清空，浏览器有机会渲染，但没有需要绘制的内容。"
            ),
            Fact::RenderSkipped(RenderSkip::NoFrameDue) => tr!(
                lang,
                "With the microtasks done, the browser could render, but no frame is due: they \
                 come only every 16.7 ms.",
                "微任务已清空，浏览器有机会渲染，但还没到下一帧的时间（每 16.7 ms 一帧）。"
            ),
            Fact::Recorded { event } => excerpt(event, ERROR_WIDTH),
            Fact::Test { name, event } => self.test_event(name, event, step),
            Fact::FakeClock { now, change } => self.fake_clock_changed(change, *now, step),
            Fact::ClickRefused { selector } => {
                let selector = excerpt(selector, ERROR_WIDTH / 2);
                tr!(
                    lang,
                    "The click on {selector} lands on a disabled control. That gets no click event, so no click listener of its own runs.",
                    "对 {selector} 的点击落在了已禁用（disabled）的控件上。它收不到 click 事件，所以它的 click 监听器都不会执行。"
                )
            }
            Fact::Answered { request, status, body } => self.answered(request, *status, body),
            Fact::Unhandled { promise, reason } => {
                let promise = self.promise_phrase(Some(*promise));
                let reason = excerpt(reason, ERROR_WIDTH / 2);
                tr!(
                    lang,
                    "The microtasks are done and {promise} still has no handler, so its rejection ({reason}) counts as unhandled.",
                    "微任务已清空，{promise}仍然没有处理函数，于是被判定为未处理的拒绝（{reason}）。"
                )
            }
            Fact::HandledLate { promise } => {
                let promise = capitalized(&self.promise_phrase(Some(*promise)));
                tr!(
                    lang,
                    "{promise} has a handler now, but too late: it was already reported as unhandled.",
                    "{promise}现在有了处理函数，但为时已晚：它已被报告为未处理。"
                )
            }
            Fact::Uncaught { message, fatal } => {
                let message = excerpt(message, ERROR_WIDTH);
                if *fatal {
                    tr!(
                        lang,
                        "Nothing catches \"{message}\", which ends the process.",
                        "没有代码捕获“{message}”，进程因此结束。"
                    )
                } else {
                    tr!(
                        lang,
                        "Nothing catches \"{message}\". That code stops there, but the loop goes on.",
                        "没有代码捕获“{message}”。这段代码就此中止，但事件循环继续运行。"
                    )
                }
            }
        }
    }

    fn follows_poll(&self, step: StepId) -> bool {
        let before = step.index().checked_sub(1).map(StepId::new);
        before.is_some_and(|it| {
            self.trace.lap(it) == self.trace.lap(step)
                && matches!(self.trace[it].phase, Phase::Poll | Phase::Pending)
        })
    }

    fn no_timer_due(&self, step: StepId) -> String {
        let soonest = self.trace.waiting_on_clock(step, 8).head.into_iter();
        let timer = soonest
            .filter_map(|job| self.timing(job))
            .find(|it| matches!(it, Timing::Timer { .. }));
        match timer.map(|timer| ms(timer.due())) {
            Some(due) => tr!(
                self.lang,
                "No timer is due yet: the first is set for {due}.",
                "还没有定时器到期：最早的一个在 {due}。"
            ),
            None => tr!(self.lang, "No timer is due.", "没有到期的定时器。"),
        }
    }

    fn sleep(&self, step: StepId, until: Time, job: Option<JobId>) -> String {
        let lang = self.lang;
        let since = self.trace.steps[step.index().saturating_sub(1)].time;
        let long = match until - since {
            long if long < Time::micros(10) => tr!(lang, "under 0.01 ms", "不到 0.01 ms"),
            long => duration(long),
        };
        let until = ms(until);
        let sleeps = if self.trace.platform.runtime.is_browser() {
            tr!(
                lang,
                "No task is ready, so the browser sleeps for {long}",
                "没有就绪的任务，浏览器休眠 {long}"
            )
        } else {
            tr!(
                lang,
                "Nothing is ready, so poll blocks for {long}",
                "没有就绪的回调，poll 阶段阻塞 {long}"
            )
        };
        let is_frame = |job: JobId| self.trace[job].queue == Queue::AnimationFrame;
        if self.trace.platform.runtime.is_browser() && job.is_none_or(is_frame) {
            return tr!(
                lang,
                "{sleeps}, until the next frame at {until}.",
                "{sleeps}，直到 {until} 的下一帧。"
            );
        }
        match job.map(|job| (self.job_phrase(job), self.timing(job))) {
            Some((job, Some(Timing::Timer { .. }))) => {
                tr!(
                    lang,
                    "{sleeps}, until {job} is due at {until}.",
                    "{sleeps}，直到{job}在 {until} 到期。"
                )
            }
            Some((job, Some(Timing::Arrival { .. }))) => tr!(
                lang,
                "{sleeps}, until it is time for {job}, at {until}.",
                "{sleeps}，直到 {until} 轮到{job}。"
            ),
            Some((job, _)) => {
                tr!(
                    lang,
                    "{sleeps}, until {job} is ready at {until}.",
                    "{sleeps}，直到{job}在 {until} 就绪。"
                )
            }
            None => tr!(lang, "{sleeps}, until {until}.", "{sleeps}，直到 {until}。"),
        }
    }
}
