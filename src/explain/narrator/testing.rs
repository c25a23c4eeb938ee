//! Sentences for test files: the runner, its tests, and their fake timers.

use super::Narrator;
use super::event_loop::ERROR_WIDTH;
use crate::explain::text::{capitalized, counted};
use crate::explain::{excerpt, ms};
use crate::tr;
use crate::trace::{Event, FakeClockChange, JobId, JobKind, Queue, StepId, TestEvent, Time};

const NAME_WIDTH: usize = 60;

impl Narrator<'_> {
    /// The sentence for a step of a job that only a test file has.
    pub(super) fn about_test_job(&self, step: StepId) -> Option<String> {
        let (lang, event) = (self.lang, self.trace[step].event);
        let (Event::Enqueue(id) | Event::Dequeue(id) | Event::Cancel(id)) = event else {
            return None;
        };
        let job = || capitalized(&self.job_phrase(id));
        let due = || self.fake_due(id);
        Some(match (self.trace[id].kind, event) {
            (JobKind::TestRunner, Event::Enqueue(_)) => tr!(
                lang,
                "The test runner will go on in a microtask.",
                "测试运行器将在一个微任务里继续。"
            ),
            (JobKind::TestRunner, _) => tr!(
                lang,
                "The test runner goes on. It does so in microtasks, so it waits for no timer that a test left behind.",
                "测试运行器继续执行。它靠微任务推进，所以不会等待测试遗留的定时器。"
            ),
            (JobKind::FakeTimer, Event::Enqueue(_)) => {
                let (job, due) = (job(), due());
                tr!(
                    lang,
                    "{job} is due at {due} on the fake clock. The loop will never run it: only a call that advances that clock can.",
                    "{job}将在 mock 时钟的 {due} 到期。事件循环不会执行它，只有拨动 mock 时钟的调用才会。"
                )
            }
            (JobKind::FakeTimer, Event::Dequeue(_)) => {
                let (job, now) = (job(), ms(self.trace.fake_now(step)?));
                tr!(
                    lang,
                    "{job} runs, with the fake clock at {now}. The call that advances the clock calls it directly.",
                    "mock 时钟走到 {now}，{job}开始执行。它是由拨动时钟的那次调用直接调用的。"
                )
            }
            _ => return None,
        })
    }

    pub(super) fn fake_timer_phrase(&self, id: JobId, name: Option<String>) -> String {
        let (lang, api) = (self.lang, self.api(id));
        match name {
            Some(name) => tr!(lang, "the fake {api} for {name}()", " mock {api} 的 {name} 回调"),
            None => tr!(lang, "the fake {api}", " mock {api} 回调"),
        }
    }

    /// For a list: `fake 300 ms`.
    pub(super) fn fake_status(&self, job: JobId) -> String {
        let due = self.fake_due(job);
        tr!(self.lang, "due at fake {due}", "mock 时钟 {due} 到期")
    }

    pub(super) fn fake_clock_changed(
        &self,
        change: &FakeClockChange,
        now: Time,
        step: StepId,
    ) -> String {
        let lang = self.lang;
        match change {
            FakeClockChange::Installed => tr!(
                lang,
                "Timers are fake from here on. Their clock starts at 0 ms, and stands still until the test advances it.",
                "从这里开始使用 mock 定时器。mock 时钟从 0 ms 开始，测试不拨动它就不会走。"
            ),
            FakeClockChange::Removed => match self.trace.queued(Queue::FakeTimers, step, 0).total {
                0 => tr!(lang, "Timers are real again.", "恢复使用真实的定时器。"),
                left => {
                    let timers = counted(left, "fake timer");
                    tr!(
                        lang,
                        "Timers are real again, and {timers} will never run.",
                        "恢复使用真实的定时器，剩下的 {left} 个 mock 定时器永远不会执行。"
                    )
                }
            },
            FakeClockChange::Advanced { api, from, ran } => {
                let (api, from, to) = (excerpt(api, NAME_WIDTH), ms(*from), ms(now));
                let moved = match from == to {
                    true => tr!(
                        lang,
                        "{api} leaves the fake clock at {to}",
                        "{api} 之后 mock 时钟仍停在 {to}"
                    ),
                    false => tr!(
                        lang,
                        "{api} has moved the fake clock from {from} to {to}",
                        "{api} 把 mock 时钟从 {from} 拨到了 {to}"
                    ),
                };
                let timers = counted(*ran as usize, "timer");
                let result = match (ran, self.next_fake_timer(step)) {
                    (0, None) => tr!(
                        lang,
                        "{moved}, and ran nothing: no fake timer has been set.",
                        "{moved}，什么也没有执行：现在没有任何 mock 定时器。"
                    ),
                    (0, Some(due)) => tr!(
                        lang,
                        "{moved}, and ran nothing: the next fake timer is due at {due}.",
                        "{moved}，什么也没有执行：下一个 mock 定时器在 {due} 才到期。"
                    ),
                    _ => {
                        tr!(lang, "{moved}, and ran {timers}.", "{moved}，执行了 {ran} 个定时器。")
                    }
                };
                self.join([result, self.left_for_later(step)])
            }
        }
    }

    pub fn test_event(&self, name: &str, event: &TestEvent, step: StepId) -> String {
        let (lang, name) = (self.lang, excerpt(name, NAME_WIDTH));
        match event {
            TestEvent::Started => tr!(lang, "The test \"{name}\" starts.", "测试“{name}”开始。"),
            TestEvent::Passed => tr!(lang, "The test \"{name}\" has passed.", "测试“{name}”通过。"),
            TestEvent::Failed => tr!(lang, "The test \"{name}\" has failed.", "测试“{name}”失败。"),
            TestEvent::Skipped => {
                tr!(lang, "The test \"{name}\" is skipped.", "测试“{name}”被跳过。")
            }
            TestEvent::Error { message } => {
                let message = excerpt(message, ERROR_WIDTH);
                tr!(lang, "An error fails \"{name}\": {message}", "错误导致“{name}”失败：{message}")
            }
            TestEvent::StrayError { message } => {
                let (stray, message) = (self.stray_error(&name), excerpt(message, ERROR_WIDTH));
                tr!(lang, "{stray}: {message}", "{stray}：{message}")
            }
            TestEvent::TimedOut { after } => self.timed_out(*after, step),
        }
    }

    /// The start of a sentence about an error that came from the test or suite `name`, if any.
    pub(crate) fn stray_error(&self, name: &str) -> String {
        match name {
            "" => tr!(
                self.lang,
                "An error outside any test fails the run",
                "测试之外的错误导致整次运行失败"
            ),
            _ => tr!(
                self.lang,
                "An error from \"{name}\" fails the run",
                "来自“{name}”的错误导致整次运行失败"
            ),
        }
    }

    pub(crate) fn timed_out(&self, after: Time, step: StepId) -> String {
        let (lang, after) = (self.lang, ms(after));
        let limit =
            tr!(lang, "The runner gives up after {after}.", "超过 {after}，测试运行器不再等待。");
        let stuck = self.next_fake_timer(step).zip(self.trace.fake_now(step).map(ms));
        let cause = stuck.map(|(due, now)| {
            tr!(
                lang,
                "A fake timer is due at {due}, but the fake clock stands at {now}, and real time does not move it.",
                "有一个 mock 定时器在 {due} 到期，但 mock 时钟停在 {now}，真实时间的流逝不会让它前进。"
            )
        });
        self.join([limit, cause.unwrap_or_default()])
    }

    pub(super) fn tests_over(&self) -> String {
        let code = self.trace.ending.exit_code;
        tr!(
            self.lang,
            "The tests are over, so vitest ends their process, with code {code}.",
            "测试已全部结束，vitest 随即结束它们所在的进程，退出码 {code}。"
        )
    }

    fn fake_due(&self, job: JobId) -> String {
        ms(self.trace.fake_timer(job).map_or(Time::ZERO, |timer| timer.due))
    }

    fn next_fake_timer(&self, step: StepId) -> Option<String> {
        self.trace.queued(Queue::FakeTimers, step, 1).head.first().map(|&job| self.fake_due(job))
    }

    /// The promise callback that advancing the clock did not wait for, if one is queued.
    fn left_for_later(&self, step: StepId) -> String {
        const LOOKED_AT: usize = 8;
        let queued = self.trace.queued(Queue::Microtask, step, LOOKED_AT).head;
        let Some(job) = queued.into_iter().find(|&job| self.trace[job].kind != JobKind::TestRunner)
        else {
            return String::new();
        };
        let job = capitalized(&self.job_phrase(job));
        tr!(
            self.lang,
            "{job} is still in the microtask queue, which cannot run until this code awaits or returns. A timer that it sets comes too late for this advance.",
            "{job}还在微任务队列里，要等这段代码 await 或返回之后才能执行。它到时再设置的定时器赶不上这次拨动。"
        )
    }
}
