//! Why one line comes before another within one job, where only the call stack tells.

use super::reasons::Reasons;
use crate::tr;
use crate::trace::{FrameId, PlaceKind, StepId, Trace};

/// Whether a step is in a function that its job calls only after another has returned, as when a
/// library empties a queue of its own, or an event has several listeners.
pub fn is_in_later_callback(trace: &Trace, step: StepId) -> bool {
    let bottom = |step| trace.stack(step).last().map(|entry| entry.frame);
    let Some((own, start)) = bottom(step).zip(trace[step].job.and_then(|job| trace[job].left))
    else {
        return false;
    };
    let mut frames = (start.index()..=step.index()).filter_map(|step| bottom(StepId::new(step)));
    trace[trace[own].function].kind != PlaceKind::TopLevel && frames.next() != Some(own)
}

impl Reasons<'_> {
    pub fn within_one_job(&self) -> String {
        let ([a, b], lang, trace) = (self.quoted, self.narrator.lang, self.narrator.trace);
        if self.fork.printed.iter().any(|&step| super::lineage::is_in_fake_timer(trace, step)) {
            return tr!(
                lang,
                "A fake timer waits for no turn of the loop: the call that advances the fake clock runs it on the spot, the earliest first. So both are printed in one go, and {a} is reached before {b}.",
                "mock 定时器不等事件循环：拨动 mock 时钟的调用会按到期的先后，当场执行它们。所以两者是连续输出的，先执行到{a}，再到{b}。"
            );
        }
        let [first, second] = self.fork.own_frames(trace);
        if let Some(nested) = self.nested_call(&first, &second) {
            return nested;
        }
        let is_bottom = |frames: &[FrameId]| frames.first().is_some_and(|&it| trace[it].depth == 1);
        if is_bottom(&first) && is_in_later_callback(trace, self.fork.printed[1]) {
            return tr!(
                lang,
                "One job runs both. The runtime or a library calls the function that prints {a}, and when that is over, the one that prints {b}. No queue of the loop's comes between them.",
                "两者在同一个任务里执行：运行时或某个库先调用输出{a}的函数，等它结束后再调用输出{b}的函数，中间不经过事件循环的任何队列。"
            );
        }
        tr!(
            lang,
            "Both are printed in one go, on the same call stack. No queue is involved: the code simply reaches {a} first.",
            "两者是在同一个调用栈上同步输出的，不涉及任何队列：代码只是先执行到了{a}。"
        )
    }

    /// For a first line that comes from a library's queue, and so takes no place of its own.
    pub fn shared_place(&self) -> String {
        let ([a, _], trace) = (self.quoted, self.narrator.trace);
        let printed = self.fork.printed[0];
        let Some(job) = trace[printed].job.filter(|_| is_in_later_callback(trace, printed)) else {
            return String::new();
        };
        let job = self.phrase(job);
        tr!(
            self.narrator.lang,
            "The function that prints {a} has no place of its own there: it is one of several that are called in one job, which took its place as {job}.",
            "输出{a}的函数自己并没有排队：它和另外几个函数在同一个任务里被调用，而这个任务是作为{job}入队的。"
        )
    }

    /// One call runs two functions in turn, and the first reaches the second by a call of its own,
    /// as when a listener emits again.
    fn nested_call(&self, first: &[FrameId], second: &[FrameId]) -> Option<String> {
        let ([a, b], narrator, trace) = (self.quoted, self.narrator, self.narrator.trace);
        let (earlier, later) = (trace[*first.first()?], trace[*second.first()?]);
        let outer = later.called_from.filter(|&at| earlier.called_from == Some(at))?;
        let again = first[1..].iter().find(|&&frame| trace[frame].function == later.function)?;
        let inner = trace[*again].called_from.filter(|_| earlier.function != later.function)?;
        let [outer, inner] = [outer, inner].map(|at| narrator.line_phrase(at));
        let [one, other] = [earlier, later].map(|frame| narrator.function_phrase(frame.function));
        Some(tr!(
            narrator.lang,
            "The call on {outer} runs {one} and then {other}. But before the first has returned, {inner} makes another call that reaches the second, which prints {a}. Only then does the outer call go on, to print {b}.",
            "{outer}的调用先执行{one}，再执行{other}。但前者还没返回，{inner}又发起了一次调用，先执行到了后者，输出{a}。之后外层的调用才继续，输出{b}。"
        ))
    }
}
