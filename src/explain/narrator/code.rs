//! Sentences for the steps of ordinary code: statements, calls, returns, `await`, output.

use super::Narrator;
use crate::explain::causes::{is_executor, was_ready};
use crate::explain::text::{capitalized, counted, grouped};
use crate::explain::{excerpt, ms};
use crate::tr;
use crate::trace::{FrameId, PlaceId, PlaceKind, Queue, StepId, Stream, Time};

const QUOTE_WIDTH: usize = 56;

impl Narrator<'_> {
    pub(super) fn debugger(&self, step: StepId) -> String {
        let what = self.lang.pick("the debugger statement", " debugger 语句");
        let what = self.located(what, self.trace[step].at);
        tr!(self.lang, "The program reaches {what}.", "程序执行到{what}。")
    }

    pub(super) fn call(&self, step: StepId) -> String {
        let lang = self.lang;
        let Some(frame) = self.trace[step].frame.map(|frame| self.trace[frame]) else {
            return tr!(lang, "A function is called.", "调用一个函数。");
        };
        if is_executor(self.trace, frame.function) {
            return tr!(
                lang,
                "new Promise calls the function that it was given, its executor, at once: this is ordinary synchronous code.",
                "new Promise 会立即调用执行器函数：这仍然是普通的同步代码。"
            );
        }
        let function = self.function_phrase(frame.function);
        match self.trace[frame.function].kind {
            PlaceKind::TopLevel => {
                tr!(lang, "Now {function} runs from top to bottom.", "{function}开始从头到尾执行。")
            }
            PlaceKind::AsyncFunction => tr!(
                lang,
                "The call puts {function} on the stack. An async function runs at once, like any \
                 other, up to its first await.",
                "{function}入栈。async 函数和普通函数一样立即执行，直到遇到第一个 await。"
            ),
            PlaceKind::AsyncGenerator => tr!(
                lang,
                "Asked for its first value, the generator {function} starts, and runs up to an await or a yield.",
                "第一次取值时，生成器{function}才开始执行，直到遇到 await 或 yield。"
            ),
            PlaceKind::Generator => tr!(
                lang,
                "Asked for its first value, the generator {function} starts, and runs up to a yield.",
                "第一次取值时，生成器{function}才开始执行，直到遇到 yield。"
            ),
            _ if frame.parent.is_none() => tr!(
                lang,
                "The runtime calls {function} on an empty stack.",
                "调用栈为空，运行时调用{function}。"
            ),
            _ => tr!(
                lang,
                "The call puts {function} on the stack. Its caller waits until it returns.",
                "{function}被调用并入栈，调用方要等它返回才能继续。"
            ),
        }
    }

    pub(super) fn returned(&self, step: StepId, frame: FrameId) -> String {
        let function = self.trace[frame].function;
        self.join([self.left_the_stack(step, function), self.settled_on_return(step, function)])
    }

    fn left_the_stack(&self, step: StepId, place: PlaceId) -> String {
        let lang = self.lang;
        let function = self.function_subject(place);
        let Some(caller) = self.trace[step].frame.map(|frame| self.trace[frame].function) else {
            let queues = self.microtasks_ahead(step);
            return tr!(
                lang,
                "{function} is done, and the stack is empty{queues}.",
                "{function}执行完毕，调用栈已清空{queues}。"
            );
        };
        let caller = self.function_phrase(caller);
        if is_executor(self.trace, place) {
            return tr!(
                lang,
                "The executor is done, and new Promise returns the promise to {caller}.",
                "执行器函数结束，new Promise 把这个 Promise 返回给{caller}。"
            );
        }
        tr!(
            lang,
            "{function} is done and leaves the stack. Back to {caller}.",
            "{function}执行完毕并出栈，回到{caller}。"
        )
    }

    pub(super) fn suspended(&self, step: StepId, frame: FrameId) -> String {
        let lang = self.lang;
        let function = self.function_subject(self.trace[frame].function);
        let Some(job) = self.trace.awaited_at(step) else {
            return tr!(
                lang,
                "{function} pauses here and leaves the stack until it is asked to go on.",
                "{function}在这里暂停并出栈，等下一次取值时再继续。"
            );
        };
        if was_ready(self.trace, job) && self.follows_rejection(job) {
            return tr!(
                lang,
                "{function} pauses at await and leaves the stack. The promise is already rejected, \
                 but await throws only later, in a microtask.",
                "{function}在 await 处暂停并出栈。Promise 虽然已被拒绝，但 await 要到之后的微任务里\
                 才抛出错误。"
            );
        }
        if was_ready(self.trace, job) {
            return tr!(
                lang,
                "{function} pauses at await and leaves the stack. The value is ready, but await \
                 never goes straight on: the rest becomes a microtask.",
                "{function}在 await 处暂停并出栈。值虽然已经就绪，但 await 总会让出执行权：\
                 剩下的代码成为微任务。"
            );
        }
        let promise = self.promise_phrase(self.trace[job].promise);
        tr!(
            lang,
            "{function} pauses at await and leaves the stack. The rest of it waits, in no queue, \
             until {promise} is fulfilled or rejected.",
            "{function}在 await 处暂停并出栈。剩下的代码暂不入队，要等{promise}有了结果。"
        )
    }

    pub(super) fn resumed(&self, step: StepId) -> String {
        let function = match self.trace[step].frame {
            Some(frame) => self.function_subject(self.trace[frame].function),
            None => tr!(self.lang, "A generator", "生成器"),
        };
        tr!(
            self.lang,
            "{function} is back on the stack, and goes on from where it paused.",
            "{function}重新入栈，从暂停的地方继续执行。"
        )
    }

    pub(super) fn folded(&self, statements: u32) -> String {
        let (number, many) =
            (grouped(statements as usize), counted(statements as usize, "more statement"));
        let at_least =
            if statements == u32::MAX { self.lang.pick("at least ", "至少") } else { "" };
        tr!(
            self.lang,
            "The code goes round for {at_least}{many}, shown as one step. No callback can run meanwhile.",
            "代码又连续执行了{at_least} {number} 条语句，这里合并为一步。在此期间任何回调都无法执行。"
        )
    }

    pub(super) fn blocked(&self, step: StepId, micros: u32) -> String {
        let lang = self.lang;
        let code = capitalized(&self.located(lang.pick("the code", "代码"), self.trace[step].at));
        let (mut time, hold) = (Time::micros(micros.into()), self.trace.hold_at(step));
        let is_estimate = self.trace.is_estimate(step);
        if is_estimate {
            time = time.rounded();
        }
        let (about, time) = (if is_estimate { lang.pick("about ", "约") } else { "" }, ms(time));
        let held = match hold.and_then(|hold| hold.call).map(|call| &self.trace[call]) {
            Some(call) => tr!(
                lang,
                "{code} holds the thread for {about}{time} in {call}.",
                "{code}在 {call} 中占用线程{about} {time}。"
            ),
            None => tr!(
                lang,
                "{code} holds the thread for {about}{time}.",
                "{code}占用线程{about} {time}。"
            ),
        };
        let now = Some(self.trace[step].time);
        let timers =
            [self.trace.queued(Queue::Timers, step, 1), self.trace.waiting_on_clock(step, 1)];
        let next = timers.iter().find_map(|timers| timers.head.first().copied());
        let effect = match next
            .filter(|&job| self.trace.due(job).is_some_and(|due| Some(due) < now))
        {
            Some(job) => {
                let job = self.job_phrase(job);
                tr!(
                    lang,
                    "By now {job} is overdue, but nothing can interrupt running code.",
                    "{job}已经到期，但正在执行的代码不会被打断。"
                )
            }
            None => tr!(lang, "Nothing else can run meanwhile.", "在此期间其他代码都无法执行。"),
        };
        self.join([held, effect])
    }

    pub(super) fn printed(&self, write: u32) -> String {
        let (write, lang) = (self.trace.output[write as usize], self.lang);
        let text = excerpt(&self.trace[write.text], QUOTE_WIDTH);
        let who = match self.trace[write.step].at {
            Some(at) => capitalized(&self.line_phrase(at)),
            None => tr!(lang, "The runtime", "运行时"),
        };
        match write.stream {
            _ if text.is_empty() => tr!(lang, "{who} prints an empty line.", "{who}输出一个空行。"),
            Stream::Stdout => tr!(lang, "{who} prints \"{text}\".", "{who}输出“{text}”。"),
            Stream::Stderr => {
                tr!(lang, "{who} prints \"{text}\" on stderr.", "{who}向 stderr 输出“{text}”。")
            }
        }
    }

    /// A function at the start of a sentence. Its own name keeps its case.
    fn function_subject(&self, function: PlaceId) -> String {
        let phrase = self.function_phrase(function);
        if phrase.ends_with("()") { phrase } else { capitalized(&phrase) }
    }

    /// The end of a sentence, on what is in line for an empty stack.
    fn microtasks_ahead(&self, step: StepId) -> String {
        let (lang, queued) = (self.lang, |queue| self.trace.queued(queue, step, 0).total);
        let (n, m) = (queued(Queue::NextTick), queued(Queue::Microtask));
        let (ticks, microtasks) = (counted(n, "tick"), counted(m, "microtask"));
        match (n, m) {
            (0, 0) => String::new(),
            (0, _) => tr!(lang, ", with {microtasks} queued", "，队列里有 {m} 个微任务"),
            (_, 0) => tr!(lang, ", with {ticks} queued", "，队列里有 {n} 个 nextTick"),
            _ => tr!(
                lang,
                ", with {ticks} and {microtasks} queued",
                "，队列里有 {n} 个 nextTick 和 {m} 个微任务"
            ),
        }
    }
}
