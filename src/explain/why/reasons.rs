//! How each rule applies to one pair of lines, in words.

use super::fork::Fork;
use super::rule::{Decision, Rule, is_reported, last_stretch};
use crate::explain::Narrator;
use crate::explain::causes::runs_as_microtask;
use crate::explain::text::{counted, grouped};
use crate::tr;
use crate::trace::{JobId, JobKind, Queue, Runtime};

pub struct Reasons<'a> {
    pub narrator: &'a Narrator<'a>,
    pub fork: &'a Fork,
    pub quoted: &'a [String; 2],
}

impl Reasons<'_> {
    pub fn of(&self, decision: &Decision) -> String {
        let Some(contest) = decision.contest else { return self.without_contest(decision.rule) };
        let between_tasks = self.contest(contest);
        if decision.rule == contest.rule {
            return between_tasks;
        }
        let ([a, _], lang) = (self.quoted, self.narrator.lang);
        let (winner, loser) = (self.phrase(contest.winner), self.phrase(contest.loser));
        let when = match self.narrator.trace.platform.runtime {
            Runtime::Node10 => lang.pick("After each batch of callbacks", "每批回调结束后"),
            _ => lang.pick("After every callback", "每个回调结束后"),
        };
        let drained = tr!(
            lang,
            "{when}, all microtasks run before the next task. So {a} follows {winner} at once, though {loser} is ready too.",
            "{when}，都要先清空微任务，才执行下一个宏任务。所以尽管{loser}也已就绪，{a}还是紧跟在{winner}之后。"
        );
        self.narrator.join([drained, between_tasks])
    }

    fn without_contest(&self, rule: Rule) -> String {
        let ([a, b], lang, trace) = (self.quoted, self.narrator.lang, self.narrator.trace);
        match rule {
            Rule::SameStack => self.within_one_job(),
            Rule::Rejections if (0..2).all(|side| is_reported(trace, self.fork, side)) => tr!(
                lang,
                "Node reports all its rejections in one go, the oldest first, with no tick or microtask between them. So {a} is out before {b}.",
                "Node 会按发生的先后，一次性报告所有未处理的拒绝，中间不执行 nextTick 和微任务。所以{a}先于{b}。"
            ),
            Rule::SkippedDrain => tr!(
                lang,
                "When an uncaughtException listener deals with an error, Node skips the ticks and microtasks that would have followed, and goes on to the next callback. So {a} gets in ahead of {b}.",
                "错误被 uncaughtException 监听器接住之后，Node 会跳过本该紧随其后的 nextTick 和微任务，先执行下一个回调。所以{a}排到了{b}之前。"
            ),
            Rule::Rejections if is_reported(trace, self.fork, 0) => tr!(
                lang,
                "Node reports a rejection as soon as no tick or microtask is left, before it takes another task, however overdue. {a} comes of that report, and {b} only after it.",
                "nextTick 和微任务一清空，Node 就报告未处理的拒绝，哪怕有早已到期的宏任务也得等着。{a}来自这次报告，{b}只能在它之后。"
            ),
            Rule::Rejections => tr!(
                lang,
                "Node reports a rejection only once no tick or microtask is left. {a} comes from one of those, and {b} has to wait for the report.",
                "Node 要等 nextTick 和微任务全部清空，才报告未处理的拒绝。{a}来自其中之一，而{b}要等这次报告。"
            ),
            Rule::SyncFirst if self.task_set_later().is_some() => {
                let task = self.task_set_later().map(|job| self.phrase(job)).unwrap_or_default();
                tr!(
                    lang,
                    "{b} has to wait for {task}, which has not even been set when {a} is printed.",
                    "{b}要等{task}，而输出{a}时它还没有注册。"
                )
            }
            Rule::SyncFirst => tr!(
                lang,
                "Running code is never interrupted. What prints {b} has to wait until the stack is empty, and by then {a} is out.",
                "正在执行的代码不会被打断。输出{b}的代码必须等调用栈清空，而那时{a}已经输出了。"
            ),
            Rule::TicksFirst => tr!(
                lang,
                "Node empties the nextTick queue before it turns to promise callbacks. {a} comes from a tick, while {b} has to go through the microtask queue.",
                "Node 先清空 nextTick 队列，再处理 Promise 回调。{a}走的是 nextTick，而{b}要先经过微任务队列。"
            ),
            Rule::MicrotasksDrain => {
                let drains = tr!(
                    lang,
                    "Once Node has begun on the microtask queue, it empties it before it looks at ticks again. So {a} goes ahead of the tick that {b} needs.",
                    "Node 一旦开始执行微任务，就会清空整个队列之后才回头处理 nextTick。所以{a}排在{b}所在的 nextTick 回调之前。"
                );
                let in_module = self.fork.origin.filter(|&job| {
                    trace[job].kind == JobKind::Script && runs_as_microtask(trace, job)
                });
                let module = in_module.map(|_| {
                    tr!(
                        lang,
                        "An ES module's body is itself run as a microtask.",
                        "ES 模块的代码本身就是在微任务里执行的。"
                    )
                });
                self.narrator.join([module.unwrap_or_default(), drains])
            }
            Rule::MicrotasksFirst => {
                let task = self
                    .fork
                    .tasks(trace, 1)
                    .next()
                    .map(|job| self.phrase(job))
                    .unwrap_or_default();
                let kind = match self.fork.paths[0].last().map(|&job| trace[job].queue) {
                    Some(Queue::NextTick) => lang.pick("tick", " nextTick 和微任务"),
                    _ => lang.pick("microtask", "微任务"),
                };
                tr!(
                    lang,
                    "Every {kind} runs before the loop takes its next task. {a} needs no task, while {b} has to wait for one: {task}.",
                    "所有{kind}都执行完，事件循环才会取下一个宏任务。{a}不用等宏任务，而{b}要等：{task}。"
                )
            }
            Rule::Checkpoint => tr!(
                lang,
                "Microtasks run only when the stack is empty, but then at once, even between two listeners of one event. That is what lets {a} in ahead of {b}.",
                "微任务只在调用栈清空时执行，而且一清空就执行，哪怕是在同一个事件的两个监听器之间。{a}因此排在了{b}之前。"
            ),
            Rule::Batch => tr!(
                lang,
                "Node 10 runs a whole list of timers, or all the immediates, before any of their ticks and microtasks, so {b} has to wait. Since Node 11 they run after each callback.",
                "Node 10 要执行完整个定时器列表（或全部 setImmediate）才处理它们产生的 nextTick 和微任务，所以{b}只能等待。从 Node 11 起，每个回调之后都会处理。"
            ),
            _ => self.hops(rule),
        }
    }

    /// A task that the second line needs, and that only a later job than the first line's sets.
    fn task_set_later(&self) -> Option<JobId> {
        let (trace, printed) = (self.narrator.trace, self.fork.printed[0]);
        let is_later = |&job: &JobId| {
            trace[job].created > printed && trace.registered_by(job) != trace[printed].job
        };
        self.fork.tasks(trace, 1).next_back().filter(is_later)
    }

    fn hops(&self, rule: Rule) -> String {
        let ([a, b], lang, trace) = (self.quoted, self.narrator.lang, self.narrator.trace);
        let [first, second] = self.fork.paths.each_ref().map(|path| last_stretch(trace, path));
        let queue = self.narrator.queue_phrase(trace[first[0]].queue);
        let (n, m) = (grouped(first.len()), grouped(second.len()));
        let hops = counted(first.len(), "turn");
        let shared = self.shared_place();
        let count = match rule {
            Rule::Hops => tr!(
                lang,
                "{a} needs {hops} in {queue}, and {b} needs {m}. Each turn starts at the back of the queue, so the shorter chain finishes first.",
                "{a}要在{queue}里排 {n} 次队，{b}要排 {m} 次。每次都得排到队尾，所以链条短的先完成。"
            ),
            _ if first.len() == second.len() && first.len() > 1 => tr!(
                lang,
                "Both need {hops} in {queue}, and their jobs alternate. The chain of {a} joined it first, and stays ahead.",
                "两者都要在{queue}里排 {n} 次队，交替执行。{a}的链条先入队，所以始终领先。"
            ),
            _ if !shared.is_empty() => tr!(
                lang,
                "Both go through {queue}, which is first in, first out.",
                "两者都经过{queue}，而队列是先进先出的。"
            ),
            _ => tr!(
                lang,
                "Both go through {queue}, which is first in, first out. What prints {a} joined it first.",
                "两者都经过{queue}，而队列是先进先出的。输出{a}的回调先入队。"
            ),
        };
        self.narrator.join([count, shared, self.hidden_hops(second)])
    }

    /// Accounts for the hops that a reader of the source would not count.
    fn hidden_hops(&self, path: &[JobId]) -> String {
        let ([_, b], lang, trace) = (self.quoted, self.narrator.lang, self.narrator.trace);
        let hidden: Vec<_> =
            path.iter().copied().filter(|&job| trace[job].kind.is_hidden()).collect();
        let Some(&example) = hidden.first() else { return String::new() };
        let (n, label) = (grouped(hidden.len()), self.narrator.job_label(example));
        let named = match hidden.len() {
            1 => tr!(
                lang,
                "The chain of {b} has a job that nobody wrote: {label}.",
                "{b}的链条里有 1 个内部微任务：{label}。"
            ),
            _ => tr!(
                lang,
                "The chain of {b} has {n} jobs that nobody wrote, starting with: {label}.",
                "{b}的链条里有 {n} 个内部微任务，第一个是：{label}。"
            ),
        };
        let awaits = path.iter().any(|&job| trace[job].kind == JobKind::Await);
        let cause = match trace[example].kind {
            JobKind::Adopt | JobKind::Forward
                if awaits && trace.platform.runtime == Runtime::Node10 =>
            {
                tr!(
                    lang,
                    "In Node 10, await on a promise costs three turns; today it costs one.",
                    "在 Node 10 里，await 一个 Promise 要排 3 次队；现在只要 1 次。"
                )
            }
            JobKind::Adopt => tr!(
                lang,
                "Resolving one promise with another costs up to two extra turns.",
                "用一个 Promise 去 resolve 另一个 Promise，最多会多排两次队。"
            ),
            _ => String::new(),
        };
        self.narrator.join([named, cause])
    }

    pub fn phrase(&self, job: JobId) -> String {
        self.narrator.job_phrase(job)
    }
}
