//! How each rule applies to one pair of lines, in words.

use super::fork::Fork;
use super::rule::{Contest, Decision, Rule, is_ready, last_stretch};
use crate::explain::causes::runs_as_microtask;
use crate::explain::text::{capitalized, counted, grouped};
use crate::explain::{Narrator, ms, phase_name};
use crate::tr;
use crate::trace::{JobId, JobKind, Phase, Queue, Runtime, Timing};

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
            Rule::SameStack => tr!(
                lang,
                "Both are printed in one go, on the same call stack. No queue is involved: the code simply reaches {a} first.",
                "两者是在同一个调用栈上一口气输出的，不涉及任何队列：代码只是先执行到了{a}。"
            ),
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
                    "Node 一旦开始执行微任务，就会清空整个队列之后才回头处理 nextTick。所以{a}排在{b}所需的 tick 之前。"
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
                    Some(Queue::NextTick) => lang.pick("tick", " tick 和微任务"),
                    _ => lang.pick("microtask", "微任务"),
                };
                tr!(
                    lang,
                    "Every {kind} runs before the loop takes its next task. {a} needs no task, while {b} has to wait for one: {task}.",
                    "所有{kind}都执行完，事件循环才会取下一个宏任务。{a}不需要宏任务，而{b}要等一个宏任务：{task}。"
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
                "Node 10 要执行完整个定时器列表（或全部 setImmediate）才处理它们产生的 tick 和微任务，所以{b}只能等待。从 Node 11 起，每个回调之后都会处理。"
            ),
            _ => self.hops(rule),
        }
    }

    fn hops(&self, rule: Rule) -> String {
        let ([a, b], lang, trace) = (self.quoted, self.narrator.lang, self.narrator.trace);
        let [first, second] = self.fork.paths.each_ref().map(|path| last_stretch(trace, path));
        let queue = self.narrator.queue_phrase(trace[first[0]].queue);
        let (n, m) = (grouped(first.len()), grouped(second.len()));
        let hops = counted(first.len(), "hop");
        let count = match rule {
            Rule::Hops => tr!(
                lang,
                "{a} takes {hops} through {queue}, and {b} takes {m}. Each hop goes to the back of the queue, so the shorter chain finishes first.",
                "{a}要在{queue}里排 {n} 次队，{b}要排 {m} 次。每次都得排到队尾，所以链条短的先完成。"
            ),
            _ if first.len() == second.len() && first.len() > 1 => tr!(
                lang,
                "Both take {hops} through {queue}, taking turns. The chain of {a} joined it first, and stays ahead.",
                "两者都要在{queue}里排 {n} 次队，交替执行。{a}的链条先入队，所以始终领先。"
            ),
            _ => tr!(
                lang,
                "Both go through {queue}, which is first in, first out. What prints {a} joined it first.",
                "两者都经过{queue}，而队列是先进先出的。输出{a}的回调先入队。"
            ),
        };
        self.narrator.join([count, self.hidden_hops(second)])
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
                "{b}的链条里有 1 个隐藏任务：{label}。"
            ),
            _ => tr!(
                lang,
                "The chain of {b} has {n} jobs that nobody wrote, starting with: {label}.",
                "{b}的链条里有 {n} 个隐藏任务，第一个是：{label}。"
            ),
        };
        let awaits = path.iter().any(|&job| trace[job].kind == JobKind::Await);
        let cause = match trace[example].kind {
            JobKind::Adopt | JobKind::Forward
                if awaits && trace.platform.runtime == Runtime::Node10 =>
            {
                tr!(
                    lang,
                    "In Node 10, await on a promise costs three hops; today it costs one.",
                    "在 Node 10 里，await 一个 Promise 要排 3 次队；现在只要 1 次。"
                )
            }
            JobKind::Adopt => tr!(
                lang,
                "Resolving one promise with another costs up to two extra hops.",
                "用一个 Promise 去 resolve 另一个 Promise，最多会多排两次队。"
            ),
            _ => String::new(),
        };
        self.narrator.join([named, cause])
    }

    fn contest(&self, contest: Contest) -> String {
        let (lang, trace) = (self.narrator.lang, self.narrator.trace);
        let (winner, loser) = (self.phrase(contest.winner), self.phrase(contest.loser));
        let [ahead, behind] =
            [contest.winner, contest.loser].map(|job| self.narrator.queue_phrase(trace[job].queue));
        let sentence = match (contest.rule, trace[contest.winner].queue) {
            (Rule::DueTimes, _) => return self.due_times(contest),
            (Rule::PoolTrip, _) => return self.pool_trips(contest),
            (Rule::PhaseOrder, _) => return self.phases(contest),
            (Rule::Frame, Queue::AnimationFrame) => tr!(
                lang,
                "a frame was due, and {winner} runs as part of it. The browser put that frame ahead of {loser}.",
                "当时正好该渲染一帧，{winner}随这一帧执行。浏览器把这一帧排在了{loser}之前。"
            ),
            (Rule::Frame, _) => tr!(
                lang,
                "{loser} runs only with the next frame, and frames come every 16.7 ms. Meanwhile {winner} was ready.",
                "{loser}要等到下一帧才执行，而每 16.7 ms 才有一帧。在此之前{winner}已经就绪。"
            ),
            (Rule::Priority, _)
                if trace[contest.winner]
                    .left
                    .is_some_and(|step| is_ready(trace, contest.loser, step)) =>
            {
                tr!(
                    lang,
                    "both were waiting, and the browser takes from {ahead} before {behind}: {winner} goes ahead of {loser}.",
                    "两者都在等待，而浏览器先处理{ahead}，再处理{behind}：所以{winner}先于{loser}。"
                )
            }
            (Rule::Priority, _) => {
                tr!(lang, "{winner} was ready before {loser} was.", "{winner}比{loser}更早就绪。")
            }
            (_, Queue::Close) => tr!(
                lang,
                "both wait for the close phase, which takes the handle that was closed last first: {winner}, then {loser}.",
                "两者都在等关闭回调阶段，而该阶段先处理最后关闭的句柄：先是{winner}，然后是{loser}。"
            ),
            (_, Queue::Direct) => tr!(
                lang,
                "the runtime itself runs {winner} and then {loser}, in a fixed order.",
                "运行时按固定的顺序，先执行{winner}，再执行{loser}。"
            ),
            _ => tr!(
                lang,
                "{winner} joined {ahead} before {loser} did, and the oldest goes first.",
                "{winner}比{loser}先进入{ahead}，先入队的先执行。"
            ),
        };
        capitalized(&sentence)
    }

    fn due_times(&self, Contest { winner, loser, .. }: Contest) -> String {
        let (lang, trace) = (self.narrator.lang, self.narrator.trace);
        let (first, second) = (capitalized(&self.phrase(winner)), self.phrase(loser));
        let due = |job| {
            trace.due(job).unwrap_or(trace[trace[job].left.unwrap_or(trace[job].created)].time)
        };
        let (early, late) = (ms(due(winner)), ms(due(loser)));
        let order = match trace[winner].timing {
            None => tr!(
                lang,
                "{first} can run at {early}, while {second} is not due until {late}.",
                "{first}在 {early} 就能执行，而{second}要到 {late} 才到期。"
            ),
            _ if early == late
                || (due(winner).whole_ms() == due(loser).whole_ms()
                    && trace[winner].created < trace[loser].created) =>
            {
                tr!(
                    lang,
                    "{first} and {second} are both due at {early}, so the one that was set first runs first.",
                    "{first}和{second}都在 {early} 到期，所以先设置的先执行。"
                )
            }
            _ if due(winner) < due(loser) => tr!(
                lang,
                "{first} is due at {early}, and {second} not until {late}. A delay counts from the moment when the timer is set.",
                "{first}在 {early} 到期，{second}要到 {late}。延迟是从设置的那一刻开始计算的。"
            ),
            _ if trace.platform.runtime.is_browser() => tr!(
                lang,
                "{first} joined the task queue at once, at {early}. Although {second} was due at {late}, it could join only between tasks.",
                "{first}在 {early} 直接进入了宏任务队列。{second}虽然在 {late} 就已到期，却只能在两个宏任务之间入队。"
            ),
            _ => tr!(
                lang,
                "{first} (due at {early}) overtakes {second} (due at {late}): both were overdue, and Node finishes the timers of one delay before it turns to the next.",
                "{first}（{early} 到期）超过了{second}（{late} 到期）：两者都已过期，而 Node 会先执行完同一延迟的所有定时器，再处理下一组。"
            ),
        };
        // A clamp matters if the delays as written would not have given this order.
        let asked = |job| match self.narrator.timing(job) {
            Some(Timing::Timer { asked_ms, .. }) => Some(asked_ms),
            _ => None,
        };
        let is_surprising = asked(loser).is_some_and(|it| {
            asked(winner).is_none_or(|other| it < other || it.is_nan() || other.is_nan())
        });
        let clamped = [loser, winner]
            .into_iter()
            .find_map(|job| Some((self.phrase(job), self.narrator.clamp(job)?)));
        let clamp = clamped
            .filter(|_| is_surprising)
            .map(|(job, clamp)| capitalized(&tr!(lang, "{job} {clamp}.", "{job}{clamp}。")));
        self.narrator.join([order, clamp.unwrap_or_default()])
    }

    fn pool_trips(&self, Contest { winner, loser, .. }: Contest) -> String {
        let ([a, b], lang, trace) = (self.quoted, self.narrator.lang, self.narrator.trace);
        let trips = |side| {
            self.fork.tasks(trace, side).filter(|&job| trace[job].kind == JobKind::Pool).count()
        };
        let (n, m) = (trips(0), trips(1));
        let [first, second] = [n, m].map(|trips| counted(trips, "round trip"));
        let (ahead, behind) = (self.phrase(winner), self.phrase(loser));
        let [ready, later] = self.fork.printed.map(|step| ms(trace[step].time));
        match (n, m) {
            (0, _) => tr!(
                lang,
                "{b} needs {second} to the thread pool, and each comes back in a later poll phase, a lap at the least. Meanwhile {ahead} has its turn.",
                "{b}需要在线程池往返 {m} 次，每次的结果都要等之后的轮询阶段才能取回，至少花一轮循环。其间就轮到了{ahead}。"
            ),
            (_, 0) => tr!(
                lang,
                "{a} needs {first} to the thread pool, all done by {ready}, before {behind} was ready.",
                "{a}需要在线程池往返 {n} 次，到 {ready} 就全部完成了，那时{behind}还没就绪。"
            ),
            _ => tr!(
                lang,
                "Both wait for the thread pool, whose results come in the order in which they finish: {a} after {first}, at {ready}, and {b} after {second}, at {later}.",
                "两者都在等线程池，而结果按完成的先后返回：{a}往返 {n} 次，在 {ready} 完成；{b}往返 {m} 次，在 {later} 完成。"
            ),
        }
    }

    fn phases(&self, Contest { winner, loser, .. }: Contest) -> String {
        let (lang, trace) = (self.narrator.lang, self.narrator.trace);
        let (first, second) = (self.phrase(winner), self.phrase(loser));
        let started = |job: JobId| trace[job].left.unwrap_or(trace[job].created);
        let [early, late] = [winner, loser].map(|job| trace[started(job)].phase);
        if trace.platform.runtime.is_browser() {
            return tr!(
                lang,
                "While the page loads, the browser runs {first} before it gets to {second}.",
                "页面加载期间，浏览器先执行{first}，然后才轮到{second}。"
            );
        }
        if late == Phase::Exit {
            return capitalized(&tr!(
                lang,
                "{second} runs only once the loop has nothing left to do, and so after {first}.",
                "{second}要等事件循环无事可做之后才执行，所以在{first}之后。"
            ));
        }
        let (one, other) = (phase_name(early, lang), phase_name(late, lang));
        let each = tr!(
            lang,
            "{first} runs in the {one} phase, and {second} in the {other} phase.",
            "{first}在{one}阶段执行，{second}在{other}阶段执行。"
        );
        let both_set = trace[winner].created.max(trace[loser].created);
        let from = phase_name(trace[both_set].phase, lang);
        let order = match (trace[both_set].phase, late) {
            (Phase::Script | Phase::Check | Phase::Close, Phase::Timers) => tr!(
                lang,
                "The timers phase comes round first, but that timer was not yet due then.",
                "定时器阶段虽然先到，但那时这个定时器还没到期。"
            ),
            (Phase::Script, _) => tr!(
                lang,
                "The loop gets to {one} before {other}.",
                "事件循环先到{one}阶段，后到{other}阶段。"
            ),
            _ => tr!(
                lang,
                "Going on from the {from} phase, where they were waiting, the loop gets to {one} first.",
                "两者都在等待时，事件循环正处于{from}阶段，从那里往下走，先到的是{one}阶段。"
            ),
        };
        self.narrator.join([capitalized(&each), order])
    }

    /// With a helper such as `sleep`, both sides' jobs are from one line, and need telling apart.
    fn phrase(&self, job: JobId) -> String {
        let trace = self.narrator.trace;
        let phrase = self.narrator.job_phrase(job);
        let side = usize::from(!self.fork.paths[0].contains(&job));
        let is_alike =
            |other: JobId| (trace[other].kind, trace[other].at) == (trace[job].kind, trace[job].at);
        if !self.fork.tasks(trace, 1 - side).any(is_alike) {
            return phrase;
        }
        let line = &self.quoted[side];
        tr!(self.narrator.lang, "{phrase} for {line}", "{line}对应的{phrase}")
    }
}
