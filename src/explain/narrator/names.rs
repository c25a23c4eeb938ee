//! What places, functions, promises and jobs are called.
//!
//! A *label* stands alone in a queue. A *phrase* goes into a sentence; in Chinese it starts and ends
//! with a Chinese character, so that it needs no space around it.

use super::Narrator;
use crate::explain::causes::{is_executor, is_on_network};
use crate::explain::{excerpt, queue_name};
use crate::tr;
use crate::trace::{
    Event, FileId, JobId, JobKind, PlaceId, PlaceKind, PromiseId, Queue, TextId, Timing,
};

const NAME_WIDTH: usize = 32;

impl Narrator<'_> {
    /// A job's name in a queue: `then L3`, `link to the promise returned on line 4`.
    pub fn job_label(&self, id: JobId) -> String {
        if let Some(label) = self.real_label(id) {
            return label;
        }
        let (job, lang) = (&self.trace[id], self.lang);
        if let Some(recorded) = self.recorded_label(id) {
            return recorded;
        }
        if job.kind.is_hidden() {
            return self.hidden_label(id);
        }
        let what = match (job.kind, self.callback_name(id), self.trace.early_trip(id)) {
            (JobKind::Await, Some(name), _) => tr!(lang, "resume {name}", "继续执行 {name}"),
            (JobKind::Await, None, _) => tr!(lang, "resume after await", "await 之后的代码"),
            (JobKind::Script, Some(name), _) => return name,
            (JobKind::Script, ..) if self.is_main_script(id) => return tr!(lang, "script", "脚本"),
            (_, name, _) if self.is_inner_tick(id) || name.is_none() && self.is_nodes_tick(id) => {
                let name = job.name.map_or_else(|| "tick".to_owned(), |name| self.name(name));
                tr!(lang, "Node's {name}", "Node 内部 {name}")
            }
            (_, _, Some((trip, trips))) => format!("{} {trip}/{trips}", self.api(id)),
            (_, Some(name), _) => name,
            (_, None, _) => self.api(id),
        };
        match self.listener(id).or(job.at) {
            Some(at) => format!("{what} {}", self.line_label(at)),
            None => what,
        }
    }

    /// A function's name on the call stack.
    pub fn function_name(&self, function: PlaceId) -> String {
        let place = &self.trace[function];
        match place.name {
            _ if place.kind == PlaceKind::TopLevel => self.file_name(place.file),
            Some(name) => self.name(name),
            None => self.lang.pick("(anonymous)", "(匿名)").to_owned(),
        }
    }

    /// `L3`, or `util.js:3` outside the snippet itself.
    pub fn line_label(&self, place: PlaceId) -> String {
        let place = &self.trace[place];
        match place.file {
            FileId::FIRST => format!("L{}", place.span.line),
            file => format!("{}:{}", self.file_name(file), place.span.line),
        }
    }

    /// A line in a sentence: `line 3`, or `line 3 of util.js`.
    pub fn line_phrase(&self, place: PlaceId) -> String {
        let (file, line) = (self.trace[place].file, self.trace[place].span.line);
        if file == FileId::FIRST {
            return tr!(self.lang, "line {line}", "第 {line} 行");
        }
        let file = self.file_name(file);
        tr!(self.lang, "line {line} of {file}", "文件 {file} 第 {line} 行")
    }

    /// A job in a sentence: `the .then callback on line 3 (#2)`.
    pub fn job_phrase(&self, id: JobId) -> String {
        self.tagged(self.untagged_phrase(id), id)
    }

    pub(super) fn untagged_phrase(&self, id: JobId) -> String {
        if let Some(phrase) = self.real_phrase(id) {
            return phrase;
        }
        let (job, lang) = (&self.trace[id], self.lang);
        if let Some(label) = self.recorded_label(id) {
            return tr!(lang, "the job \"{label}\"", "任务“{label}”");
        }
        if job.kind.is_hidden() {
            let label = self.hidden_label(id);
            return tr!(lang, "the hidden job \"{label}\"", "内部微任务“{label}”");
        }
        if let Some(listener) = self.listener(id) {
            return self.listener_phrase(id, listener);
        }
        let api = self.api(id);
        let what = match (job.kind, self.callback_name(id)) {
            (JobKind::Script, _) if self.is_main_script(id) => {
                return tr!(lang, "the script", "主脚本");
            }
            (JobKind::Script, _) => tr!(lang, "the script", "脚本"),
            (JobKind::Await, name) => return self.continuation_phrase(name, job.at),
            _ if self.trace.early_trip(id).is_some() => self.pool_work(id),
            (JobKind::TestRunner, _) => tr!(lang, "the test runner's call", "测试运行器的调用"),
            (JobKind::FakeTimer, name) => self.fake_timer_phrase(id, name),
            (JobKind::Input, _) => self.input_phrase(id),
            _ if self.is_inner_tick(id) => {
                let name = job.name.map(|name| format!(" {}", self.name(name))).unwrap_or_default();
                tr!(lang, "Node's own tick{name} for the call", "调用触发的 Node 内部任务{name}")
            }
            (JobKind::Close, None) if job.api.is_some() => {
                let handle = api.trim_end_matches(" close");
                tr!(lang, "the 'close' of the {handle}", " {handle} 的 close 事件")
            }
            (_, None)
                if is_on_network(self.trace, id)
                    && job.started().is_some()
                    && self.callback(id).is_none() =>
            {
                tr!(lang, "the network event '{api}'", "网络事件“{api}”")
            }
            // The program may have given no callback at all, as with `fs.promises`.
            (JobKind::Pool | JobKind::Immediate, None) if self.is_nodes_callback(id) => {
                tr!(lang, "Node's own callback for {api}", " {api} 对应的 Node 内部回调")
            }
            (JobKind::Event | JobKind::Close, None) => {
                tr!(lang, "the {api} event", " {api} 事件")
            }
            (JobKind::Then | JobKind::Catch | JobKind::Finally, None) => {
                tr!(lang, "the .{api} callback", " {api} 回调")
            }
            (JobKind::Timeout | JobKind::Interval, Some(name)) => {
                tr!(lang, "the timer for {name}()", " {name} 定时器")
            }
            (JobKind::Timeout, None) if job.api.is_none() => tr!(lang, "the timer", "定时器"),
            (JobKind::Interval, None) => tr!(lang, "the interval", " setInterval 定时器"),
            (_, Some(name)) => match job.at.map(|at| self.line_phrase(at)) {
                // The function itself may be written anywhere.
                Some(line) => {
                    return tr!(
                        lang,
                        "the callback {name}() from {line}",
                        "{line}注册的 {name} 回调"
                    );
                }
                None => tr!(lang, "the callback {name}()", " {name} 回调"),
            },
            (_, None) => tr!(lang, "the {api} callback", " {api} 回调"),
        };
        self.located(&what, job.at)
    }

    /// A promise in a sentence, by what made it: `the promise of main()`.
    pub fn promise_phrase(&self, promise: Option<PromiseId>) -> String {
        let lang = self.lang;
        let Some(at) = promise.and_then(|promise| self.trace[promise].at) else {
            return tr!(lang, "a promise", "某个 Promise 对象");
        };
        let line = self.line_phrase(at);
        match (self.trace[at].kind, self.method_at(at)) {
            (PlaceKind::AsyncFunction, _) => {
                let function = self.function_phrase(at);
                tr!(lang, "the promise of {function}", "{function}返回的 Promise 对象")
            }
            (_, Some(method)) => tr!(
                lang,
                "the promise that .{method} made on {line}",
                "{line} {method} 返回的 Promise 对象"
            ),
            _ => match self.combinator_at(at) {
                Some(name) => tr!(
                    lang,
                    "the promise of Promise.{name} on {line}",
                    "{line} Promise.{name} 返回的 Promise 对象"
                ),
                None => tr!(lang, "the promise from {line}", "{line}的 Promise 对象"),
            },
        }
    }

    /// A function in a sentence: `main()`, `the function on line 3`.
    pub(crate) fn function_phrase(&self, function: PlaceId) -> String {
        let (place, lang) = (&self.trace[function], self.lang);
        let name = self.function_name(function);
        match place.name {
            _ if place.kind == PlaceKind::TopLevel && place.file == FileId::FIRST => {
                tr!(lang, "the script", "脚本")
            }
            _ if place.kind == PlaceKind::TopLevel => tr!(lang, "the file {name}", "模块“{name}”"),
            Some(_) => tr!(lang, "{name}()", "函数“{name}”"),
            None => self.located(lang.pick("the function", "函数"), Some(function)),
        }
    }

    /// A queue in a sentence: `the microtask queue`.
    pub(crate) fn queue_phrase(&self, queue: Queue) -> String {
        let name = queue_name(queue, self.lang);
        match queue {
            Queue::FakeTimers => tr!(self.lang, "the queue of fake timers", " mock 定时器队列"),
            _ if name.is_ascii() => tr!(self.lang, "the {name} queue", " {name} 队列"),
            _ => tr!(self.lang, "the {name} queue", "{name}队列"),
        }
    }

    /// What scheduled a job, as the user would write it: `setTimeout`, `fs.readFile`.
    pub(crate) fn api(&self, id: JobId) -> String {
        use JobKind::*;
        let job = &self.trace[id];
        if let Some(api) = job.api {
            return self.name(api);
        }
        let word = match job.kind {
            Script => "<script>",
            Then | Reaction | PassThrough | Adopt | Forward => "then",
            Catch => "catch",
            Finally | Restore => "finally",
            Await | Iteration => "await",
            QueueMicrotask => "queueMicrotask",
            MutationObserver => "MutationObserver",
            Combinator => "Promise.all",
            Internal | Event => "runtime",
            TestRunner => "test runner",
            FakeTimer => "fake timer",
            Timeout => "setTimeout",
            Interval => "setInterval",
            Message => "message",
            Network => "network",
            NextTick => "nextTick",
            Immediate => "setImmediate",
            Pool => "I/O",
            Close => "close",
            Input => "click",
            AnimationFrame => "requestAnimationFrame",
            Observer => "observer",
            IdleCallback => "requestIdleCallback",
            PostTask => "postTask",
            Yield => "scheduler.yield",
        };
        word.to_owned()
    }

    /// Whether the promise that a job waits for ends up rejected.
    pub(crate) fn follows_rejection(&self, job: JobId) -> bool {
        let by_kind = self.trace[job].kind == JobKind::Catch;
        self.trace[job].promise.map_or(by_kind, |promise| self.trace[promise].rejected)
    }

    /// A thing with the line that it is from, if that is known.
    pub(crate) fn located(&self, what: &str, at: Option<PlaceId>) -> String {
        match at.map(|at| self.line_phrase(at)) {
            Some(line) => tr!(self.lang, "{what} on {line}", "{line}的{what}"),
            None if what.starts_with(' ') => format!("一个{what}"),
            None => what.to_owned(),
        }
    }

    pub(crate) fn name(&self, name: TextId) -> String {
        excerpt(&self.trace[name], NAME_WIDTH)
    }

    pub(super) fn pool_work(&self, job: JobId) -> String {
        let (api, lang) = (self.api(job), self.lang);
        match self.timing(job) {
            Some(Timing::Pool { trip, trips, .. }) if trips > 1 => {
                tr!(lang, "trip {trip} of {trips} for {api}", " {api} 的第 {trip}/{trips} 次往返")
            }
            _ => tr!(lang, "the work of {api}", " {api} 操作"),
        }
    }

    /// In Node, a signal or a request from outside has an earlier number.
    fn is_main_script(&self, script: JobId) -> bool {
        script == JobId::FIRST || !self.trace.platform.runtime.is_browser()
    }

    fn recorded_label(&self, job: JobId) -> Option<String> {
        let label = *self.trace.source.outline()?.labels.get(job.index())?;
        Some(excerpt(&self.trace[label], 2 * NAME_WIDTH))
    }

    fn file_name(&self, file: FileId) -> String {
        excerpt(&self.trace[file].name, 2 * NAME_WIDTH)
    }

    /// Only the user's own names: not those inside the runtime, nor that of `setTimeout(resolve)`.
    pub(super) fn callback_name(&self, id: JobId) -> Option<String> {
        let (trace, job) = (self.trace, &self.trace[id]);
        let in_executor = || {
            trace[job.created].frame.is_some_and(|it| is_executor(self.trace, trace[it].function))
        };
        let name = match self.callback(id) {
            _ if matches!(job.kind, JobKind::Script | JobKind::Await | JobKind::Input) => job.name,
            Some(function) => trace[function].name,
            None if job.queue == Queue::Microtask => job.name,
            None => job.name.filter(|_| job.started().is_none() && !in_executor()),
        };
        name.map(|name| self.name(name)).filter(|name| !name.is_empty())
    }

    /// The first function of the user's that a job calls. The runtime may take a few steps first.
    pub(super) fn callback(&self, job: JobId) -> Option<PlaceId> {
        let steps = self.trace.steps[self.trace[job].started()?.index()..].iter().take(8);
        // A fake timer runs on top of the test's own frames.
        let is_on_top = self.trace[job].kind == JobKind::FakeTimer;
        let own = steps.take_while(|step| step.job == Some(job));
        let mut own = own.filter(|step| !is_on_top || step.event == Event::Call);
        let frame = own.find_map(|step| step.frame)?;
        Some(self.trace[frame].function)
    }

    /// A tick that Node queued in the course of some other call, and that runs none of the user's code.
    pub fn is_inner_tick(&self, id: JobId) -> bool {
        self.is_nodes_tick(id) && self.callback(id).is_none()
    }

    /// A job that Node registered, and that runs none of the user's code.
    fn is_nodes_callback(&self, id: JobId) -> bool {
        let (trace, job) = (self.trace, &self.trace[id]);
        let is_nodes = job.library.is_some_and(|name| trace[name].is_empty());
        is_nodes && job.started().is_some() && self.callback(id).is_none()
    }

    /// A tick that the user did not ask for, whether or not it goes on to call their code.
    fn is_nodes_tick(&self, id: JobId) -> bool {
        let (trace, job) = (self.trace, &self.trace[id]);
        let is_written = || job.at.is_some_and(|at| trace.source_at(at).starts_with("nextTick"));
        if job.kind != JobKind::NextTick || job.started().is_none() || is_written() {
            return false;
        }
        // Under another name, `nextTick` is still called from the user's code, with their function.
        let is_handed_over = |function: PlaceId| {
            let name = |name: Option<TextId>| name.map(|name| &trace[name]);
            trace[job.created].frame.is_some() && name(job.name) == name(trace[function].name)
        };
        !self.callback(id).is_some_and(is_handed_over)
    }

    /// The user's function, where a job's own place would mislead: that is the call which made the
    /// socket or the stream, or changed the DOM, and the listener was added elsewhere.
    fn listener(&self, id: JobId) -> Option<PlaceId> {
        let (trace, job) = (self.trace, &self.trace[id]);
        if self.is_nodes_tick(id) || job.kind == JobKind::MutationObserver {
            return self.callback(id);
        }
        let is_event = matches!(job.kind, JobKind::Network | JobKind::Close);
        let function = is_event.then(|| self.callback(id))??;
        let name = &trace[trace[function].name?];
        let is_given = job.at.and_then(|at| trace[at].name).is_some_and(|it| &trace[it] == name);
        (!is_given).then_some(function)
    }

    fn listener_phrase(&self, id: JobId, listener: PlaceId) -> String {
        let lang = self.lang;
        let callback = match self.callback_name(id) {
            Some(name) => tr!(lang, "the callback {name}()", " {name} 回调"),
            None => tr!(lang, "the callback", "回调"),
        };
        let callback = self.located(&callback, Some(listener));
        if !self.is_nodes_tick(id) {
            return callback;
        }
        tr!(lang, "Node's own tick for {callback}", "{callback}所在的 Node 内部任务")
    }

    /// The promise method that is called at a place.
    pub(super) fn method_at(&self, place: PlaceId) -> Option<&'static str> {
        self.called_at(place, &["then", "catch", "finally"])
    }

    fn combinator_at(&self, place: PlaceId) -> Option<&'static str> {
        self.called_at(place, &["allSettled", "all", "any", "race"])
    }

    fn called_at(&self, place: PlaceId, names: &[&'static str]) -> Option<&'static str> {
        let source = self.trace.source_at(place);
        let is_call = self.trace[place].kind == PlaceKind::Call;
        names.iter().copied().find(|name| is_call && source.starts_with(name))
    }

    fn continuation_phrase(&self, function: Option<String>, at: Option<PlaceId>) -> String {
        let lang = self.lang;
        match (function, at.map(|at| self.line_phrase(at))) {
            (Some(name), Some(line)) => {
                tr!(
                    lang,
                    "the rest of {name}() after {line}",
                    "函数“{name}”在{line} await 之后的代码"
                )
            }
            (None, Some(line)) => {
                tr!(lang, "the code after the await on {line}", "{line} await 之后的代码")
            }
            (_, None) => tr!(lang, "the code after an await", "某个 await 之后的代码"),
        }
    }
}
