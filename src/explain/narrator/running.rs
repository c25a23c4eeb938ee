//! Sentences for the start of a job: why it, and why now.

use super::Narrator;
use crate::explain::causes::lateness;
use crate::explain::ms;
use crate::explain::text::capitalized;
use crate::tr;
use crate::trace::{Event, Fact, JobId, JobKind, ModuleKind, Phase, Queue, StepId};

impl Narrator<'_> {
    pub(super) fn started(&self, id: JobId, step: StepId) -> String {
        let (row, lang) = (&self.trace[id], self.lang);
        if row.kind == JobKind::Script {
            return self.script_started(id);
        }
        if row.kind.is_hidden() {
            return self.hidden_started(id);
        }
        let job = self.job_phrase(id);
        let subject = capitalized(&job);
        match row.queue {
            Queue::Microtask | Queue::NextTick => self.micro_started(id, step),
            _ if self.trace.early_trip(id).is_some() => tr!(
                lang,
                "Poll takes the result of {job}. None of your code runs: Node only sends off the \
                 next trip.",
                "poll 阶段取回{job}的结果。你的代码还不会执行：Node 只是发起下一次往返。"
            ),
            _ if lateness(self.trace, id, step).is_some() => self.late_start(id, step),
            Queue::Timers => tr!(
                lang,
                "The timers phase runs {job}, whose time has come.",
                "{job}已到期，在 timers 阶段执行。"
            ),
            Queue::Pending => tr!(
                lang,
                "The pending phase runs {job}, which was put off from earlier I/O.",
                "pending 阶段执行{job}，它是从之前的 I/O 推迟过来的。"
            ),
            Queue::Poll if row.kind == JobKind::Message => {
                tr!(
                    lang,
                    "Poll delivers a message: {job} runs.",
                    "poll 阶段送达一条消息，执行{job}。"
                )
            }
            Queue::Poll => {
                tr!(lang, "Poll runs {job}, whose I/O is done.", "I/O 已完成，poll 阶段执行{job}。")
            }
            Queue::Check => tr!(
                lang,
                "The check phase runs its oldest immediate: {job}.",
                "check 阶段按注册顺序执行 setImmediate：现在轮到{job}。"
            ),
            Queue::Close => tr!(
                lang,
                "The close phase runs {job}, now that its handle has closed.",
                "句柄已关闭，close 阶段执行{job}。"
            ),
            Queue::Input if self.is_refused_click(id) => tr!(
                lang,
                "A real click is a task of its own, ahead of all others.",
                "真实的点击是一个独立的宏任务，优先于其他任务。"
            ),
            Queue::Input => tr!(
                lang,
                "A real click is a task of its own, ahead of all others. The stack empties after \
                 each listener, so microtasks run between them.",
                "真实的点击是一个独立的宏任务，优先于其他任务。每个监听器结束后调用栈都会清空，\
                 所以微任务会在监听器之间执行。"
            ),
            Queue::UserBlocking | Queue::Continuation => tr!(
                lang,
                "{subject} is the next task: its priority puts it ahead of ordinary tasks.",
                "下一个宏任务是{subject}：它的优先级高于普通任务。"
            ),
            Queue::Task => tr!(
                lang,
                "No microtask is left, so the loop takes the oldest task: {job}.",
                "微任务已清空，事件循环取出最早的宏任务：{job}。"
            ),
            Queue::Background => tr!(
                lang,
                "No other task is ready, so {job} has its turn, in the background.",
                "没有其他就绪的任务，轮到后台优先级的{job}。"
            ),
            Queue::AnimationFrame => tr!(
                lang,
                "A frame is due. Before painting, the browser runs {job}.",
                "到了渲染一帧的时候。绘制之前，浏览器先执行{job}。"
            ),
            Queue::Idle if self.trace[step].phase != Phase::Idle => tr!(
                lang,
                "The browser had no time to spare, but {job} has reached its timeout, and runs as a task.",
                "浏览器一直没有空闲，但{job}已到 timeout，于是作为宏任务执行。"
            ),
            Queue::Idle => {
                tr!(lang, "The browser has time to spare for {job}.", "浏览器有了空闲，执行{job}。")
            }
            Queue::Direct if self.trace[step].phase == Phase::Exit => tr!(
                lang,
                "The loop has stopped. On its way out, Node runs {job}.",
                "事件循环已停止。退出之前，Node 执行{job}。"
            ),
            Queue::Direct if self.trace[step].phase == Phase::Render => tr!(
                lang,
                "As a part of this frame, the browser runs {job}.",
                "作为这一帧的一部分，浏览器执行{job}。"
            ),
            Queue::Direct | Queue::FakeTimers => tr!(
                lang,
                "The runtime runs {job} directly, through no queue.",
                "运行时直接执行{job}，不经过任何队列。"
            ),
        }
    }

    fn is_refused_click(&self, id: JobId) -> bool {
        let last = self.trace[id].ended.and_then(|step| self.trace.fact_at(step));
        matches!(last, Some(Fact::ClickRefused { .. }))
    }

    /// An `await` takes one step to suspend, and may take one more to queue what follows it.
    fn awaits_at_top(&self, script: JobId) -> bool {
        let Some(end) = self.trace[script].ended else { return false };
        let mut last = self.trace.steps[..=end.index()].iter().rev().take(2);
        last.any(|step| matches!(step.event, Event::Suspend(_)) && step.frame.is_none())
    }

    fn script_started(&self, id: JobId) -> String {
        let (platform, lang) = (&self.trace.platform, self.lang);
        let script = capitalized(&self.job_phrase(id));
        match platform.module {
            _ if platform.runtime.is_browser() && self.awaits_at_top(id) => tr!(
                lang,
                "{script} starts, as a task. It runs up to its first top-level await before any callback can.",
                "{script}作为一个宏任务开始执行。在它遇到第一个顶层 await 之前，任何回调都不会运行。"
            ),
            _ if platform.runtime.is_browser() => tr!(
                lang,
                "{script} starts, as a task. It runs to its end before any callback can.",
                "{script}作为一个宏任务开始执行。它执行完之前，任何回调都不会运行。"
            ),
            ModuleKind::Esm => tr!(
                lang,
                "The ES module starts. Node runs it inside a microtask, so here promise callbacks \
                 will go before ticks.",
                "ES 模块开始执行。Node 是在一个微任务里运行它的，所以这里 Promise 回调会先于 nextTick。"
            ),
            ModuleKind::Cjs => tr!(
                lang,
                "{script} starts. It runs to its end before any callback can.",
                "{script}开始执行。它执行完之前，任何回调都不会运行。"
            ),
        }
    }

    fn micro_started(&self, id: JobId, step: StepId) -> String {
        let (job, lang) = (self.job_phrase(id), self.lang);
        let holds = |queue| self.trace.queued(queue, step, 0).total > 0;
        let loop_has_work = self.trace.holding_loop(step, 0).total > 0;
        match self.trace[id].queue {
            Queue::NextTick if holds(Queue::Microtask) => tr!(
                lang,
                "Node empties the nextTick queue before it turns to promises: {job} runs.",
                "Node 先清空 nextTick 队列，再处理 Promise：执行{job}。"
            ),
            Queue::NextTick => tr!(
                lang,
                "The stack has emptied, so the oldest tick runs before the loop moves on: {job}.",
                "调用栈已清空，事件循环继续之前先执行最早的 nextTick 回调：{job}。"
            ),
            _ if holds(Queue::NextTick) => tr!(
                lang,
                "Once begun, the microtask queue runs dry before any tick: next is {job}.",
                "微任务队列一旦开始执行，就要清空后才轮到 nextTick：接下来是{job}。"
            ),
            _ if loop_has_work => tr!(
                lang,
                "The stack has emptied, and microtasks go before any timer or other task: {job} runs.",
                "调用栈已清空，微任务先于定时器等宏任务：执行{job}。"
            ),
            _ => tr!(
                lang,
                "The stack has emptied, so the oldest microtask runs: {job}.",
                "调用栈已清空，执行最早的微任务：{job}。"
            ),
        }
    }

    fn late_start(&self, id: JobId, step: StepId) -> String {
        let (job, lang) = (capitalized(&self.job_phrase(id)), self.lang);
        let Some(late) = lateness(self.trace, id, step) else { return String::new() };
        let (due, by) = (ms(self.trace[step].time - late.by), ms(late.by));
        let cause = match [late.blocker, late.starver]
            .map(|job| job.map(|job| self.job_phrase(job)))
        {
            _ if late.is_from_output_set_up => tr!(
                lang,
                "Node was setting up its output for the first write",
                "第一次输出时 Node 要先初始化输出流"
            ),
            [Some(blocker), _] => match late.held_at.map(|at| self.line_phrase(at)) {
                Some(line) => tr!(
                    lang,
                    "{blocker} held the thread at {line}",
                    "{blocker}在{line}一直占着线程"
                ),
                None => tr!(lang, "{blocker} held the thread", "{blocker}一直占着线程"),
            },
            [_, Some(starver)] => tr!(
                lang,
                "a stream of ticks or microtasks starved it, among them {starver}",
                "{starver}等微任务接连不断，使它一直得不到执行（饥饿）"
            ),
            _ if late.is_from_idling && self.trace.leeway(id) >= late.by => tr!(
                lang,
                "Chromium lets a timer of this length wait, to save power",
                "为了省电，Chromium 允许这么长的定时器推迟执行"
            ),
            _ if late.is_from_idling => {
                tr!(lang, "the loop was slow to look at its timers", "事件循环没能及时检查定时器")
            }
            _ => tr!(lang, "other callbacks came first", "其他回调排在了前面"),
        };
        let by = if late.is_estimate {
            tr!(lang, "about {by}", "约 {by}")
        } else {
            tr!(lang, "{by}", " {by}")
        };
        let because = match late.has_other_causes {
            true => lang.pick("partly because", "部分原因是"),
            false => lang.pick("because", "因为"),
        };
        tr!(
            lang,
            "{job} was due at {due} and runs {by} late, {because} {cause}.",
            "{job}本应在 {due} 执行，晚了{by}，{because}{cause}。"
        )
    }
}
