//! What is said differently of a real process, where not everything could be seen.
//!
//! Each function that returns an `Option` gives `None` where the model's own words are true.

use super::Narrator;
use crate::explain::causes::{lateness, was_ready};
use crate::explain::text::{capitalized, counted, grouped};
use crate::explain::{excerpt, ms};
use crate::tr;
use crate::trace::{
    Event, JobId, JobKind, NoteKind, PlaceId, Process, Queue, Step, StepId, Stream, Time,
};

const QUOTE_WIDTH: usize = 56;
const FILE_WIDTH: usize = 80;

impl Narrator<'_> {
    /// Which loop this is: `pid 4100`, `worker 2 of pid 4100`.
    pub fn loop_id(&self) -> Option<String> {
        let Process { pid, thread, .. } = self.trace.process()?;
        Some(match thread {
            0 => format!("pid {pid}"),
            _ => tr!(self.lang, "worker {thread} of pid {pid}", "pid {pid} 的 worker {thread}"),
        })
    }

    /// A loop in a list of them.
    pub fn loop_summary(&self) -> String {
        let (file, id) =
            (excerpt(&self.trace.files[0].name, FILE_WIDTH), self.loop_id().unwrap_or_default());
        let name = tr!(self.lang, "{file} ({id})", "{file}（{id}）");
        let count = self.trace.callback_starts().len();
        let (callbacks, count) = (counted(count, "callback"), grouped(count));
        match self.trace.places.is_empty() {
            true => tr!(
                self.lang,
                "{name}: {callbacks}, none of your code seen",
                "{name}：{count} 个回调，未发现你的代码"
            ),
            false => tr!(self.lang, "{name}: {callbacks}", "{name}：{count} 个回调"),
        }
    }

    pub(super) fn real_platform(&self) -> Option<String> {
        let version = excerpt(&self.trace.process()?.version, FILE_WIDTH);
        Some(tr!(self.lang, "real Node {version}", "真实的 Node {version}"))
    }

    pub(super) fn real_step(&self, step: StepId) -> Option<String> {
        self.trace.process()?;
        let Step { event, at, .. } = self.trace[step];
        match event {
            Event::Blocked(micros) if at.is_none() => Some(self.held_somewhere(step, micros)),
            Event::Output(write) if at.is_none() => Some(self.printed_somewhere(write)),
            Event::Wait(job) if self.trace[job].kind == JobKind::Pool => {
                Some(self.handed_to_pool(job))
            }
            Event::Enqueue(job) => self.really_enqueued(job),
            Event::Dequeue(job) => self.really_started(job, step),
            _ => None,
        }
    }

    pub(super) fn real_label(&self, id: JobId) -> Option<String> {
        self.trace.process()?;
        let (job, lang) = (&self.trace[id], self.lang);
        let what = match (job.kind, self.owned_noun(id)) {
            (JobKind::Internal, _) => return Some(tr!(lang, "Node starts up", "Node 启动")),
            (JobKind::Script, _) => return Some(tr!(lang, "script", "脚本")),
            (_, Some((noun, Some(owner)))) => tr!(lang, "{noun} in {owner}", "{owner} 的{noun}"),
            (JobKind::Reaction, _) => tr!(lang, "promise job", "Promise 任务"),
            (JobKind::Event, _) if job.api.is_none() => tr!(lang, "unreported", "未报告的回调"),
            (JobKind::NextTick, _) if job.at.is_none() => "tick".to_owned(),
            _ => return None,
        };
        Some(match job.at {
            Some(at) => format!("{what} {}", self.line_label(at)),
            None => what,
        })
    }

    pub(super) fn real_phrase(&self, id: JobId) -> Option<String> {
        self.trace.process()?;
        let (job, lang) = (&self.trace[id], self.lang);
        match job.kind {
            JobKind::Internal => return Some(tr!(lang, "Node's start-up", "运行时的启动过程")),
            JobKind::Script => return Some(tr!(lang, "the script", "主脚本")),
            JobKind::Event if job.api.is_none() => {
                return Some(tr!(lang, "the unreported code", "未被报告的代码"));
            }
            // Most calls take several round trips, and only the last runs the user's callback.
            JobKind::Pool => {
                let api = self.api(id);
                let result = tr!(lang, "a result for {api}", " {api} 的一次返回结果");
                return Some(self.located(&result, job.at));
            }
            _ => {}
        }
        let (noun, owner) = self.owned_noun(id)?;
        let a = if noun.starts_with('i') { "an" } else { "a" };
        Some(match (owner, job.at.map(|at| self.line_phrase(at))) {
            (Some(owner), Some(line)) => {
                tr!(
                    lang,
                    "{a} {noun} inside {owner} (from {line})",
                    "{line}引起的 {owner} 内部{noun}"
                )
            }
            (Some(owner), None) => {
                tr!(lang, "{a} {noun} inside {owner}", "一个 {owner} 内部的{noun}")
            }
            (None, None) => {
                tr!(lang, "{a} {noun} whose line was not captured", "一个未捕获到行号的{noun}")
            }
            (None, Some(line)) if job.kind == JobKind::Reaction => {
                tr!(lang, "the {noun} from {line}", "{line}的{noun}")
            }
            (None, Some(_)) => return None,
        })
    }

    /// For the kinds of job that anyone may schedule: what to call it, and who did if not the user.
    fn owned_noun(&self, id: JobId) -> Option<(&'static str, Option<String>)> {
        let job = &self.trace[id];
        let (english, chinese) = match job.kind {
            JobKind::Reaction => ("promise job", " Promise 任务"),
            JobKind::QueueMicrotask => ("microtask", "微任务"),
            JobKind::NextTick => ("tick", " nextTick 回调"),
            JobKind::Timeout => ("timer", "定时器"),
            JobKind::Interval => ("interval", " setInterval 定时器"),
            JobKind::Immediate => ("immediate", " setImmediate 回调"),
            _ => return None,
        };
        let library = job.library.filter(|_| !self.trace.is_unseen(id)).map(|it| self.name(it));
        let owner = library.map(|name| if name.is_empty() { "Node".to_owned() } else { name });
        Some((self.lang.pick(english, chinese), owner))
    }

    /// `signal` is known only of the command's own process.
    pub(super) fn killed(&self, signal: Option<&str>) -> String {
        let (trace, lang) = (self.trace, self.lang);
        let ends = match signal.map(|signal| excerpt(signal, QUOTE_WIDTH)) {
            Some(signal) => {
                tr!(lang, "The signal {signal} ends the process.", "进程被 {signal} 信号终止。")
            }
            None => tr!(
                lang,
                "The record stops here, with no exit: the loop was ended from outside, or was still running.",
                "记录到此中断，没有正常退出：事件循环被外部终止了，或者当时仍在运行。"
            ),
        };
        let running = trace[trace.last_step()].job.map(|job| {
            let job = capitalized(&self.job_phrase(job));
            tr!(lang, "{job} had not been seen to return.", "没有观察到{job}返回。")
        });
        self.join([ends, running.unwrap_or_default(), self.holding_open()])
    }

    /// All that kept the loop alive at the end, each with its line.
    fn holding_open(&self) -> String {
        let jobs = self.trace.holding_loop(self.trace.last_step(), usize::MAX).head;
        match self.listed(self.open_handles().chain(jobs.into_iter().map(|job| self.holder(job)))) {
            (_, 0) => String::new(),
            (list, _) => {
                tr!(self.lang, "What kept it alive: {list}.", "当时阻止进程退出的有：{list}。")
            }
        }
    }

    pub(super) fn unseen_note(&self, kind: &NoteKind) -> String {
        let lang = self.lang;
        match kind {
            NoteKind::LinesNotCaptured { events } => {
                let (all, count) = (counted(*events as usize, "event"), grouped(*events as usize));
                tr!(
                    lang,
                    "To keep the program quick, no line was captured for {all}. --all-lines captures every one.",
                    "为了不拖慢程序，有 {count} 个事件没有捕获行号。--all-lines 可以全部捕获。"
                )
            }
            NoteKind::Unmapped { file } => {
                let file = excerpt(file, FILE_WIDTH);
                tr!(
                    lang,
                    "{file} was compiled as it loaded, with no source map, so its lines are not known.",
                    "{file} 在加载时被编译过，又没有 source map，因此无法得知它的行号。"
                )
            }
            _ => tr!(
                lang,
                "The run was too long to keep whole. This is its last part.",
                "运行太长，无法完整保留。这里是它的最后一段。"
            ),
        }
    }

    pub(super) fn recorder_at_work(&self, took: Time) -> String {
        let took = ms(took);
        tr!(
            self.lang,
            "loopscope itself holds the thread for {took}, to read or probe a file, or to add a delay.",
            "loopscope 自己占用了线程 {took}，用于读取文件、插入探针或加入延迟。"
        )
    }

    /// Where in a callback the time went, by the lines that were seen just before and after it.
    pub(crate) fn stretch_of(&self, step: StepId) -> String {
        const NEAR: usize = 8;
        let (trace, lang) = (self.trace, self.lang);
        if let Some(line) = trace[step].at.map(|at| self.line_phrase(at)) {
            return tr!(lang, ", at {line}", "，位置在{line}");
        }
        let line = |steps: &mut dyn Iterator<Item = &Step>| {
            let mut own = steps.take(NEAR).take_while(|other| other.job == trace[step].job);
            own.find(|it| it.own_frame().is_some())?.at.map(|at: PlaceId| self.line_phrase(at))
        };
        let before = line(&mut trace.steps[..step.index()].iter().rev());
        match (before, line(&mut trace.steps[step.index()..].iter())) {
            (Some(from), Some(to)) if from == to => {
                tr!(lang, ", around {from}", "，位置在{from}附近")
            }
            (Some(from), Some(to)) => {
                tr!(lang, ", between {from} and {to}", "，位置在{from}与{to}之间")
            }
            (Some(from), None) => tr!(lang, ", somewhere after {from}", "，位置在{from}之后"),
            (None, Some(to)) => tr!(lang, ", before it reaches {to}", "，位置在{to}之前"),
            (None, None) => String::new(),
        }
    }

    fn held_somewhere(&self, step: StepId, micros: u32) -> String {
        let lang = self.lang;
        let job = self.trace[step].job.map(|job| capitalized(&self.job_phrase(job)));
        let (job, stretch) = (job.unwrap_or_default(), self.stretch_of(step));
        let time = ms(Time::micros(micros.into()));
        tr!(
            lang,
            "{job} holds the thread for {time}{stretch}. Nothing else can run meanwhile.",
            "{job}占用线程 {time}{stretch}。在此期间其他代码都无法执行。"
        )
    }

    fn printed_somewhere(&self, write: u32) -> String {
        let (write, lang) = (self.trace.output[write as usize], self.lang);
        let text = excerpt(&self.trace[write.text], QUOTE_WIDTH);
        let unseen = lang.pick("No line of yours was seen to do it.", "无法确定它出自哪一行代码。");
        let prints = match write.stream {
            _ if text.is_empty() => {
                tr!(lang, "The program prints an empty line.", "程序输出一个空行。")
            }
            Stream::Stdout => tr!(lang, "The program prints \"{text}\".", "程序输出“{text}”。"),
            Stream::Stderr => {
                tr!(
                    lang,
                    "The program prints \"{text}\" on stderr.",
                    "程序向 stderr 输出“{text}”。"
                )
            }
        };
        self.join([prints.as_str(), unseen])
    }

    fn handed_to_pool(&self, job: JobId) -> String {
        let work = capitalized(&self.located(&self.pool_work(job), self.trace[job].at));
        tr!(
            self.lang,
            "{work} goes to the thread pool. JavaScript does not wait for it.",
            "{work}交给了线程池。JavaScript 不会停下来等它。"
        )
    }

    fn really_enqueued(&self, id: JobId) -> Option<String> {
        let (trace, lang) = (self.trace, self.lang);
        let job = capitalized(&self.job_phrase(id));
        if trace.is_inferred(id) {
            return Some(tr!(
                lang,
                "{job} joins the microtask queue. Node does not report when, so its place is inferred from the order in which the jobs ran.",
                "{job}进入微任务队列。Node 不会报告入队的时刻，它的位置是根据各任务的执行顺序推断的。"
            ));
        }
        let row = &trace[id];
        let waits_for_promise =
            row.queue == Queue::Microtask && row.promise.is_some() && row.kind != JobKind::Adopt;
        let is_known = row.kind == JobKind::Await && was_ready(trace, id)
            || row.promise.is_some_and(|promise| trace.knows_outcome(promise));
        (waits_for_promise && !is_known).then(|| {
            tr!(
                lang,
                "{job} joins the microtask queue, because its promise has settled.",
                "{job}进入微任务队列，因为它等待的 Promise 已经有了结果。"
            )
        })
    }

    fn really_started(&self, id: JobId, step: StepId) -> Option<String> {
        let lang = self.lang;
        if self.trace[id].kind == JobKind::Internal {
            return Some(tr!(
                lang,
                "Node starts up, and sets about loading the ES module.",
                "Node 启动，开始加载 ES 模块。"
            ));
        }
        if self.trace[id].kind == JobKind::Event && self.trace[id].api.is_none() {
            return Some(tr!(
                lang,
                "Some code is running whose start Node did not report, so its phase is only the last one seen.",
                "有一段代码正在执行，但 Node 没有报告它何时开始，因此这里显示的只是最近一次观察到的阶段。"
            ));
        }
        if self.trace[id].kind == JobKind::Pool {
            let result = self.job_phrase(id);
            return Some(tr!(
                lang,
                "Node takes {result} from the thread pool.",
                "Node 从线程池取回{result}。"
            ));
        }
        // With nothing in the way, the system may simply have been slow to wake the process.
        let late = lateness(self.trace, id, step)?;
        let (job, by) = (capitalized(&self.job_phrase(id)), ms(late.by));
        (late.blocker.is_none() && late.starver.is_none()).then(|| {
            tr!(
                lang,
                "{job} runs in the timers phase, {by} late.",
                "{job}在 timers 阶段执行，晚了 {by}。"
            )
        })
    }
}
