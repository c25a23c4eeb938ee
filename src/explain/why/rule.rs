//! Finding the one rule that put two chains of causes in their order.

use super::fork::Fork;
use super::lineage::{advancing_step, is_rejection_report, is_task, rejection_before};
use crate::explain::causes::runs_as_microtask;
use crate::lang::Lang;
use crate::trace::{JobId, JobKind, Queue, Runtime, StepId, Time, Timing, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rule {
    SameStack,
    SyncFirst,
    TicksFirst,
    /// The microtask queue, once begun, is emptied before any tick.
    MicrotasksDrain,
    MicrotasksFirst,
    /// Node reports a rejection when the drain is otherwise done, and before any task.
    Rejections,
    /// The stack empties in the middle of a task, as between the listeners of a real click.
    Checkpoint,
    /// Node 10 runs a whole list of timers or immediates before their microtasks.
    Batch,
    /// Node skips the drain after a callback whose exception a listener has dealt with.
    SkippedDrain,
    Hops,
    QueueOrder,
    DueTimes,
    /// Chromium lets a delayed task wait for a precise timer that is due just after it.
    Leeway,
    PhaseOrder,
    /// Poll and the close phase go by a handle's kind and age, not by when its event came.
    HandleOrder,
    PoolTrip,
    Priority,
    Frame,
}

impl Rule {
    /// The rule's name in JSON.
    pub fn key(self) -> &'static str {
        self.names().0
    }

    /// The rule in a few words.
    pub fn name(self, lang: Lang) -> &'static str {
        let (_, english, chinese) = self.names();
        lang.pick(english, chinese)
    }

    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::SameStack => {
                ("same-stack", "code on one stack runs in order", "同一个调用栈上的代码按顺序执行")
            }
            Self::SyncFirst => (
                "run-to-completion",
                "running code finishes before any callback",
                "同步代码先于任何回调",
            ),
            Self::TicksFirst => {
                ("next-tick-before-promises", "nextTick before promises", "nextTick 先于 Promise")
            }
            Self::MicrotasksDrain => (
                "microtasks-drain-before-ticks",
                "once begun, microtasks finish before ticks",
                "微任务一旦开始，清空后才轮到 nextTick",
            ),
            Self::MicrotasksFirst => (
                "microtasks-before-task",
                "microtasks before the next task",
                "微任务先于下一个宏任务",
            ),
            Self::Rejections => (
                "rejections-end-the-drain",
                "rejections are reported after microtasks, before any task",
                "未处理的拒绝在微任务之后、宏任务之前报告",
            ),
            Self::Checkpoint => (
                "microtask-checkpoint",
                "microtasks run whenever the stack empties",
                "调用栈一清空就执行微任务",
            ),
            Self::Batch => (
                "node10-batch",
                "Node 10 finishes a batch before its microtasks",
                "Node 10 先执行完一批回调，再执行微任务",
            ),
            Self::SkippedDrain => (
                "drain-skipped-after-throw",
                "after an exception, ticks and microtasks wait",
                "抛出异常后，nextTick 和微任务会被推迟",
            ),
            Self::Hops => {
                ("hops", "what needs fewer turns in the queue comes first", "排队次数少的先执行")
            }
            Self::QueueOrder => ("queue-order", "first queued, first run", "先入队的先执行"),
            Self::Leeway => ("leeway", "only a short timer is punctual", "只有短定时器才准时"),
            Self::DueTimes => ("due-times", "what is due first runs first", "先到期的先执行"),
            Self::PhaseOrder => {
                ("phase-order", "the order of the loop's phases", "事件循环各阶段的顺序")
            }
            Self::HandleOrder => (
                "handle-order",
                "the order in which Node visits its handles",
                "Node 处理各个句柄的顺序",
            ),
            Self::PoolTrip => (
                "pool-round-trip",
                "each trip to the thread pool takes a lap",
                "线程池每往返一次就要一轮循环",
            ),
            Self::Priority => ("priority", "more urgent tasks go first", "优先级高的任务先执行"),
            Self::Frame => {
                ("frame", "animation callbacks run with the frame", "动画帧回调随渲染帧执行")
            }
        }
    }
}

pub struct Decision {
    pub rule: Rule,
    pub step: StepId,
    /// Where each side needs a turn of the loop: the two tasks whose order settled it.
    pub contest: Option<Contest>,
}

#[derive(Clone, Copy)]
pub struct Contest {
    pub winner: JobId,
    pub loser: JobId,
    pub rule: Rule,
}

pub fn decide(trace: &Trace, fork: &Fork) -> Decision {
    let plain = |rule, step| Decision { rule, step, contest: None };
    let started = |job: JobId| trace[job].left.unwrap_or(fork.printed[0]);
    let job_at = |step| advancing_step(trace, step).and_then(|step| trace[step].job);
    if is_decided_by_report(trace, fork) {
        return plain(Rule::Rejections, fork.printed[0]);
    }
    let printer = match (fork.paths[0].last(), fork.paths[1].last()) {
        (None, None) if job_at(fork.printed[1]) != job_at(fork.printed[0]) => {
            return plain(Rule::SyncFirst, fork.printed[0]);
        }
        (None, None) => return plain(Rule::SameStack, fork.printed[0]),
        (None, Some(_)) => return plain(Rule::SyncFirst, fork.printed[0]),
        (Some(&printer), None) if fork.origin.is_some() => {
            return plain(Rule::Checkpoint, started(printer));
        }
        (Some(_), None) => return plain(Rule::SyncFirst, fork.printed[0]),
        (Some(&printer), Some(_)) => printer,
    };
    let Some(winner) = fork.tasks(trace, 0).next_back() else {
        let has_task = fork.tasks(trace, 1).next().is_some();
        let rule = match has_task {
            true => Rule::MicrotasksFirst,
            false if fork.origin.is_some() && fork.departure(trace, 1) > fork.printed[0] => {
                Rule::Checkpoint
            }
            false => within_a_drain(trace, fork),
        };
        return plain(rule, started(printer));
    };
    let Some(loser) = fork.tasks(trace, 1).find(|&job| started(job) > started(winner)) else {
        let rule = match trace.platform.runtime {
            Runtime::Browser => Rule::Checkpoint,
            Runtime::Node10 => Rule::Batch,
            Runtime::Node | Runtime::Node26 => Rule::SkippedDrain,
        };
        return plain(rule, started(winner));
    };
    // What the runtime starts by itself has no cause in the script, but still has to wait for it.
    let is_script = |job: JobId| trace[job].kind == JobKind::Script;
    let comes_anyway =
        trace[loser].created >= started(winner) || trace[loser].kind == JobKind::Input;
    if is_script(winner) && !is_script(loser) && comes_anyway {
        return plain(
            if printer == winner { Rule::SyncFirst } else { Rule::MicrotasksFirst },
            started(printer),
        );
    }
    let contest = Contest { winner, loser, rule: between_tasks(trace, fork, winner, loser) };
    if trace[printer].queue.is_micro()
        && is_ready(trace, loser, started(printer))
        && fork.tasks(trace, 1).next_back() == Some(loser)
    {
        return Decision {
            rule: Rule::MicrotasksFirst,
            step: started(printer),
            contest: Some(contest),
        };
    }
    Decision { rule: contest.rule, step: started(winner), contest: Some(contest) }
}

fn is_decided_by_report(trace: &Trace, fork: &Fork) -> bool {
    let needs_task = |side| fork.tasks(trace, side).next().is_some();
    let is_report_itself = fork.paths[0].last().is_some_and(|&it| is_rejection_report(trace, it));
    match [0, 1].map(|side| is_reported(trace, fork, side)) {
        _ if needs_task(0) => false,
        [true, true] => is_report_itself && !needs_task(1),
        [true, false] => !fork.paths[1].is_empty(),
        [false, true] => !fork.paths[0].is_empty() && !needs_task(1),
        [false, false] => false,
    }
}

/// Whether one side goes by way of Node's report of a rejection, which is no task.
pub fn is_reported(trace: &Trace, fork: &Fork, side: usize) -> bool {
    let is_report = |&job: &JobId| is_rejection_report(trace, job) && !is_task(trace, job);
    let printed = fork.printed[side];
    fork.paths[side].iter().any(is_report)
        || (trace[printed].job.is_none() && rejection_before(trace, printed).is_some())
}

/// Whether a task could have run at a step, as far as it alone goes.
pub fn is_ready(trace: &Trace, job: JobId, step: StepId) -> bool {
    let is_queued = trace[job].queued.is_some_and(|queued| queued <= step);
    let is_due = trace.due(job).is_some_and(|due| due <= trace[step].time);
    is_queued || (is_due && trace[job].created <= step)
}

/// The last jobs of a path that all went through the same queue.
pub fn last_stretch<'p>(trace: &Trace, path: &'p [JobId]) -> &'p [JobId] {
    path.chunk_by(|&a, &b| trace[a].queue == trace[b].queue).next_back().unwrap_or_default()
}

/// Node empties the tick queue and the microtask queue by turns, so what counts first is how
/// often a path changes between them.
fn within_a_drain(trace: &Trace, fork: &Fork) -> Rule {
    let begins_with_microtasks = fork.origin.is_some_and(|job| runs_as_microtask(trace, job));
    let opening = if begins_with_microtasks { Queue::Microtask } else { Queue::NextTick };
    let changes = fork.paths.each_ref().map(|path| {
        let queues = || path.iter().map(|&job| trace[job].queue);
        [opening].into_iter().chain(queues()).zip(queues()).filter(|(a, b)| a != b).count()
    });
    let [first, second] = fork.paths.each_ref().map(|path| last_stretch(trace, path));
    match trace[first[0]].queue {
        _ if changes[0] == changes[1] && first.len() < second.len() => Rule::Hops,
        _ if changes[0] == changes[1] => Rule::QueueOrder,
        Queue::NextTick => Rule::TicksFirst,
        _ => Rule::MicrotasksDrain,
    }
}

fn between_tasks(trace: &Trace, fork: &Fork, winner: JobId, loser: JobId) -> Rule {
    let step = trace[winner].left.unwrap_or(fork.printed[0]);
    let (first, second) = (&trace[winner], &trace[loser]);
    let either = |queue| first.queue == queue || second.queue == queue;

    let is_timer = |job| matches!(trace.timing(job), Some(Timing::Timer { .. }));
    // Node's shortest timer is as good as due: it only waits for its phase.
    let grace = if trace.platform.runtime.is_browser() { Time::ZERO } else { Time::ms(1) };
    let is_far_off = trace.due(loser).is_some_and(|due| due > trace[step].time + grace);
    let place = |job: JobId| trace.due(job).map(|due| (due, trace[job].created));
    let has_waited = matches!(trace.timing(winner), Some(Timing::Timer { delay_ms: 1.., .. }));
    let is_let_past =
        has_waited && trace.leeway(loser) > trace.leeway(winner) && place(winner) > place(loser);
    match second.kind {
        _ if is_let_past => Rule::Leeway,
        _ if is_timer(winner) && is_timer(loser) => Rule::DueTimes,
        JobKind::Pool => Rule::PoolTrip,
        _ if is_far_off => Rule::DueTimes,
        _ if first.kind == JobKind::Pool
            && second.queue != Queue::Check
            && !is_ready(trace, loser, step) =>
        {
            Rule::PoolTrip
        }
        _ if [first.queue, second.queue] == [Queue::Poll; 2]
            && (second.queued < first.queued || is_between_ports(trace, winner, loser)) =>
        {
            Rule::HandleOrder
        }
        _ if [first.queue, second.queue] == [Queue::Close; 2] && second.queued < first.queued => {
            Rule::HandleOrder
        }
        JobKind::PostTask if first.kind == JobKind::Yield && second.queued < first.queued => {
            Rule::Priority
        }
        _ if first.queue == second.queue => Rule::QueueOrder,
        _ if !trace.platform.runtime.is_browser() || either(Queue::Direct) => Rule::PhaseOrder,
        _ if either(Queue::AnimationFrame) => Rule::Frame,
        _ => Rule::Priority,
    }
}

pub fn is_between_ports(trace: &Trace, one: JobId, other: JobId) -> bool {
    let (one, other) = (&trace[one], &trace[other]);
    [one.kind, other.kind] == [JobKind::Message; 2] && one.lane != other.lane
}
