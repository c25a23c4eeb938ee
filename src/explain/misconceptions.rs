//! The wrong pictures of the event loop that people hold, and what each would predict of a run.

use std::iter::successors;

use super::Line;
use super::causes::is_executor;
use crate::lang::Lang;
use crate::trace::{Event, FrameId, JobId, JobKind, PlaceKind, Queue, StepId, Timing, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Misconception {
    ExecutorStartsLater,
    AsyncStartsLater,
    AwaitBlocks,
    TimerInterrupts,
    OneQueue,
    ReturnedPromiseIsFree,
    /// It changes what is printed, not when, so only another run can show it.
    VarIsCopied,
}

impl Misconception {
    /// The belief, as its holder would put it.
    pub fn name(self, lang: Lang) -> &'static str {
        let (english, chinese) = match self {
            Self::ExecutorStartsLater => (
                "the function given to new Promise starts later",
                "传给 new Promise 的执行器是异步执行的",
            ),
            Self::AsyncStartsLater => {
                ("an async function starts later", "调用 async 函数时，它不会立即执行")
            }
            Self::AwaitBlocks => ("await blocks the caller too", "遇到 await 时，调用方也会被阻塞"),
            Self::TimerInterrupts => (
                "a timer that is due interrupts running code",
                "定时器一到期就会打断正在执行的代码",
            ),
            Self::OneQueue => ("all callbacks wait in one queue", "所有回调都排在同一个队列里"),
            Self::ReturnedPromiseIsFree => (
                "returning a promise costs no more than returning a value",
                "返回 Promise 和返回普通值一样快",
            ),
            Self::VarIsCopied => {
                ("each callback gets its own copy of a var", "每个回调都有一份自己的 var 变量")
            }
        };
        lang.pick(english, chinese)
    }

    /// What is so instead.
    pub fn truth(self, lang: Lang) -> &'static str {
        let (english, chinese) = match self {
            Self::ExecutorStartsLater => (
                "In fact it runs at once, inside new Promise. Only then and catch callbacks wait.",
                "执行器在 new Promise 时就同步执行，只有 then 和 catch 的回调才是异步的。",
            ),
            Self::AsyncStartsLater => (
                "In fact it runs at once, like any function, up to its first await.",
                "它和普通函数一样立即执行，直到遇到第一个 await。",
            ),
            Self::AwaitBlocks => (
                "In fact it pauses only its own function, and the caller goes on at once.",
                "暂停的只是 await 所在的函数，调用方会马上继续往下执行。",
            ),
            Self::TimerInterrupts => (
                "In fact even a 0 ms timer waits for the stack to empty.",
                "即使是 0 ms 的定时器也要等调用栈清空。",
            ),
            Self::OneQueue => (
                "In fact there are several, and ticks and microtasks go ahead of older callbacks in the others.",
                "队列不止一个：nextTick 和微任务会插到其他队列里更早的回调前面。",
            ),
            Self::ReturnedPromiseIsFree => (
                "In fact it takes two more microtasks, the first a NewPromiseResolveThenableJob, and others get in between.",
                "返回 Promise 要多花两个微任务（第一个是 NewPromiseResolveThenableJob），其他已经排队的微任务会先执行。",
            ),
            Self::VarIsCopied => (
                "In fact they share one variable, and each reads it when it runs. Only a let in the loop makes one for each round.",
                "所有回调共用同一个变量，执行时才去读它的值；只有在循环里用 let 声明，才是每轮一个变量。",
            ),
        };
        lang.pick(english, chinese)
    }
}

/// For each belief that would expect another line in place of `lines[next]`, the index of that line.
pub fn predictions(trace: &Trace, lines: &[Line], next: usize) -> Vec<(Misconception, usize)> {
    let Some(job) = trace[lines[next].step].job else { return Vec::new() };
    let point = Point { trace, lines, next, job, step: lines[next].step };

    let predicted = [
        (
            Misconception::ExecutorStartsLater,
            point.after_call(|frame| is_executor(trace, trace[frame].function)),
        ),
        (
            Misconception::AsyncStartsLater,
            point.after_call(|frame| trace[trace[frame].function].kind == PlaceKind::AsyncFunction),
        ),
        (Misconception::AwaitBlocks, point.after_await()),
        (Misconception::TimerInterrupts, point.of_due_timer()),
        (Misconception::OneQueue, point.of_oldest_callback()),
        (Misconception::ReturnedPromiseIsFree, point.after_returned_promise()),
    ];
    predicted.into_iter().filter_map(|(belief, line)| Some((belief, line?))).collect()
}

/// The moment at which `job` is about to print `lines[next]`. Each method finds a later line.
struct Point<'a> {
    trace: &'a Trace,
    lines: &'a [Line<'a>],
    next: usize,
    job: JobId,
    step: StepId,
}

impl Point<'_> {
    /// Where this is the first line of a call that would be put off, the caller's next line.
    fn after_call(&self, is_put_off: impl Fn(FrameId) -> bool) -> Option<usize> {
        let trace = self.trace;
        let is_in = |frame, step| trace.stack(step).any(|entry| entry.frame == frame);
        let is_new = |frame| self.previous().is_none_or(|line| !is_in(frame, line.step));
        let mut frames = trace.stack(self.step).map(|entry| entry.frame);
        let call = frames
            .find(|&frame| trace[frame].parent.is_some() && is_put_off(frame) && is_new(frame))?;
        self.first_line(|step, job| job == self.job && !is_in(call, step))
    }

    /// Where this line comes of a caller's going on past an `await`, the first line on the way to
    /// what follows that `await`.
    fn after_await(&self) -> Option<usize> {
        let trace = self.trace;
        let since = self.previous().map_or(0, |line| line.step.index());
        let registrations = successors(Some(self.job), |&job| trace.registered_by(job));
        let on_our_way: Vec<_> =
            registrations.map(|job| trace[job].created).chain([self.step]).collect();
        let is_passed = |&step: &StepId| {
            matches!(trace[step].event, Event::Suspend(_))
                && on_our_way
                    .iter()
                    .any(|&later| later > step && trace[later].job == trace[step].job)
        };
        let steps = (since..self.step.index()).map(StepId::new);
        steps.filter(is_passed).filter_map(|step| trace.awaited_at(step)).find_map(|resumed| {
            let is_to_come = |job: &JobId| trace[*job].started() > Some(self.step);
            let on_the_way: Vec<_> = successors(Some(resumed), |&job| trace.caused_by(job))
                .take_while(is_to_come)
                .collect();
            let is_later_part = |job| {
                successors(Some(job), |&job| trace.registered_by(job))
                    .take_while(|&job| trace[job].kind == JobKind::Await)
                    .any(|job| job == resumed)
            };
            self.first_line(|_, job| on_the_way.contains(&job) || is_later_part(job))
        })
    }

    /// A timer that this very callback set with no delay, or that falls due while it runs.
    fn of_due_timer(&self) -> Option<usize> {
        let trace = self.trace;
        let since = self.previous().map(|line| line.step).max(trace[self.job].started())?;
        self.first_line(|_, job| match trace.timing(job) {
            Some(Timing::Timer { delay_ms: 0..=1, .. }) => {
                (since..self.step).contains(&trace[job].created)
            }
            Some(Timing::Timer { due, .. }) => {
                (trace[since].time..trace[self.step].time).contains(&due)
            }
            _ => false,
        })
    }

    /// Where a tick or a microtask is next, the oldest callback that another queue has ready.
    fn of_oldest_callback(&self) -> Option<usize> {
        let (trace, own) = (self.trace, &self.trace[self.job]);
        let in_line_since = |job: JobId| match (trace[job].kind, trace.timing(job)) {
            (JobKind::Timeout, Some(Timing::Timer { delay_ms: 0..=1, .. })) => {
                Some(trace[job].created)
            }
            (_, None) if trace[job].queue != Queue::Direct => trace[job].queued,
            _ => None,
        };
        let older = self.later_lines().filter(|&(_, _, job)| trace[job].queue != own.queue);
        let older = older.filter_map(|(index, _, job)| Some((in_line_since(job)?, index)));
        let oldest = older.filter(|&(since, _)| Some(since) < own.queued).min()?;
        (own.queue.is_micro() && self.starts_its_callback()).then_some(oldest.1)
    }

    /// The line that would be first in the microtask queue if no promise had to be adopted.
    fn after_returned_promise(&self) -> Option<usize> {
        let (origin, own) = self.turns_if_free(self.job);
        if own.is_empty() || !self.starts_its_callback() {
            return None;
        }
        // The queue is first in, first out: the shorter chain wins, and of equal ones the older.
        let rivals = self.later_lines().filter_map(|(index, _, job)| {
            let (from, turns) = self.turns_if_free(job);
            (from == origin).then_some(((turns.len(), turns), index))
        });
        rivals.min().filter(|(rank, _)| *rank < (own.len(), own)).map(|(_, index)| index)
    }

    /// The job that a chain of microtasks comes from, and when each of its turns was queued. What
    /// follows an adoption takes the adoption's place.
    fn turns_if_free(&self, last: JobId) -> (Option<JobId>, Vec<Option<StepId>>) {
        let trace = self.trace;
        let cause = |job, kind| trace.caused_by(job).filter(|&cause| trace[cause].kind == kind);
        let (mut turns, mut next) = (Vec::new(), Some(last));
        while let Some(job) = next.filter(|&job| trace[job].queue == Queue::Microtask) {
            let adoption = |&job: &JobId| cause(cause(job, JobKind::Forward)?, JobKind::Adopt);
            let place = successors(Some(job), adoption).last().unwrap_or(job);
            turns.push(trace[place].queued);
            next = trace.caused_by(place);
        }
        turns.reverse();
        (next, turns)
    }

    fn previous(&self) -> Option<&Line<'_>> {
        self.lines[..self.next].last()
    }

    fn starts_its_callback(&self) -> bool {
        self.previous().is_none_or(|line| self.trace[line.step].job != Some(self.job))
    }

    fn later_lines(&self) -> impl Iterator<Item = (usize, StepId, JobId)> {
        let later = self.lines.iter().enumerate().skip(self.next + 1);
        later.filter_map(|(index, line)| Some((index, line.step, self.trace[line.step].job?)))
    }

    fn first_line(&self, is_it: impl Fn(StepId, JobId) -> bool) -> Option<usize> {
        self.later_lines().find(|&(_, step, job)| is_it(step, job)).map(|(index, ..)| index)
    }
}
