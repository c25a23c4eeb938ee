//! What went wrong in a run, or is likely not what its author meant.

use rustc_hash::{FxHashMap, FxHashSet};

use super::causes::{Lateness, lateness, runaway};
use super::text::{capitalized, grouped};
use super::{Narrator, excerpt, ms};
use crate::tr;
use crate::trace::{
    EndReason, Event, Fact, FrameId, JobId, JobKind, Limit, NoteKind, PlaceId, PlaceKind,
    PromiseId, Queue, StepId, Time,
};

/// Time slicing, done well, keeps a timer waiting for up to this long.
const TOLERABLE_LATENESS: Time = Time::ms(5);

/// So many ticks and microtasks in a row, each caused by another, amount to starvation.
const STARVING_STREAK: usize = 1000;

const ERROR_WIDTH: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: FindingKind,
    pub step: StepId,
    pub at: Option<PlaceId>,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FindingKind {
    StuckAwait,
    UnhandledRejection,
    HandledLate,
    Uncaught,
    NoListener,
    DroppedPromise,
    CalledNotPassed,
    LateTimer,
    Starvation,
    NeverReturns,
    Race,
}

impl FindingKind {
    /// The kind's name in JSON and in listings.
    pub fn key(self) -> &'static str {
        match self {
            Self::StuckAwait => "stuck-await",
            Self::UnhandledRejection => "unhandled-rejection",
            Self::HandledLate => "handled-late",
            Self::Uncaught => "uncaught-error",
            Self::NoListener => "no-listener",
            Self::DroppedPromise => "dropped-promise",
            Self::CalledNotPassed => "called-not-passed",
            Self::LateTimer => "late-timer",
            Self::Starvation => "starvation",
            Self::NeverReturns => "never-returns",
            Self::Race => "race",
        }
    }
}

/// The findings of one run in the order of their steps, one of each kind for a place at most.
/// It reads the whole trace. Races take a search, and are not among them.
pub fn findings(narrator: &Narrator) -> Vec<Finding> {
    let mut search = Search { narrator, found: Vec::new(), seen: FxHashSet::default() };
    search.errors();
    search.notes();
    search.dropped_promises();
    search.results_given_to_then();
    search.late_timers();
    search.long_streaks();
    search.endless_code();
    search.stuck_awaits();
    search.found.sort_by_key(|finding| finding.step);
    search.found
}

struct Search<'a> {
    narrator: &'a Narrator<'a>,
    found: Vec<Finding>,
    seen: FxHashSet<(FindingKind, Option<PlaceId>)>,
}

impl Search<'_> {
    fn add(
        &mut self,
        kind: FindingKind,
        step: StepId,
        at: Option<PlaceId>,
        message: impl FnOnce() -> String,
    ) {
        if self.seen.insert((kind, at)) {
            self.found.push(Finding { kind, step, at, message: capitalized(&message()) });
        }
    }

    fn errors(&mut self) {
        let narrator @ &Narrator { trace, lang } = self.narrator;
        let in_browser = trace.platform.runtime.is_browser();
        let dies_of_rejection = matches!(trace.ending.reason, EndReason::UnhandledRejection { .. });
        let mut verdicts = FxHashMap::default();
        for step in trace.step_ids() {
            let Event::Fact(fact) = trace[step].event else { continue };
            let at = trace[step].at;
            match &trace[fact] {
                Fact::Unhandled { promise, reason } => {
                    verdicts.insert(*promise, step);
                    self.add(FindingKind::UnhandledRejection, step, at, || {
                        unhandled(narrator, *promise, reason)
                    });
                }
                Fact::HandledLate { promise } => {
                    self.add(FindingKind::HandledLate, step, at, || {
                        handled_late(
                            narrator,
                            *promise,
                            verdicts.get(promise).copied().unwrap_or(step),
                        )
                    })
                }
                // In Node, an error that is not fatal has been dealt with by a listener.
                Fact::Uncaught { message, fatal }
                    if (*fatal && !dies_of_rejection) || in_browser =>
                {
                    let message = excerpt(message, ERROR_WIDTH);
                    self.add(FindingKind::Uncaught, step, at, || {
                        tr!(lang, "Nothing catches \"{message}\".", "没有代码捕获“{message}”。")
                    });
                }
                _ => {}
            }
        }
    }

    fn notes(&mut self) {
        let narrator = self.narrator;
        for note in &narrator.trace.notes {
            let kind = match note.kind {
                NoteKind::NoListener { .. } => FindingKind::NoListener,
                NoteKind::NotACallback { .. } => FindingKind::CalledNotPassed,
                _ => continue,
            };
            if self.seen.insert((kind, note.at)) {
                let message = narrator.note_text(&note.kind);
                self.found.push(Finding { kind, step: note.step, at: note.at, message });
            }
        }
    }

    /// Async functions that `forEach` called, and that were still at work when they came back to it.
    fn dropped_promises(&mut self) {
        let narrator @ &Narrator { trace, lang } = self.narrator;
        let mut examined = FxHashSet::default();
        for job in trace.jobs.iter().filter(|job| job.kind == JobKind::Await) {
            let Event::Suspend(frame) = trace[job.created].event else { continue };
            if !examined.insert((trace[frame].function, trace[frame].called_from)) {
                continue;
            }
            let Some(at) = for_each_call(narrator, frame) else { continue };
            self.add(FindingKind::DroppedPromise, job.created, Some(at), || {
                tr!(
                    lang,
                    "forEach drops the promise of its async callback: the code after it goes on without waiting, and cannot catch its errors. Use for...of, or Promise.all with map.",
                    "forEach 会丢弃 async 回调返回的 Promise：后面的代码不会等它，也捕获不到它的错误。请改用 for...of，或 Promise.all 加 map。"
                )
            });
        }
    }

    /// `then(f())`, where `f` returns no function: the value then passes a `then` that has an argument.
    fn results_given_to_then(&mut self) {
        let narrator @ &Narrator { trace, .. } = self.narrator;
        for id in trace.job_ids().filter(|&id| trace[id].kind == JobKind::PassThrough) {
            let Some(at) = trace[id].at else { continue };
            let api = if narrator.follows_rejection(id) { "catch" } else { "then" };
            let arguments =
                trace.source_at(at).strip_prefix(api).and_then(|rest| rest.strip_suffix(')'));
            let is_call = |text: &str| {
                let text = text.trim_start_matches(['(', ' ', '\n']).trim_end();
                text.ends_with(')') && !text.starts_with("null") && !text.starts_with("undefined")
            };
            if arguments.is_some_and(is_call)
                && self.seen.insert((FindingKind::CalledNotPassed, Some(at)))
            {
                let message =
                    narrator.note_text(&NoteKind::NotACallback { api: format!(".{api}") });
                let step = trace[id].created;
                self.found.push(Finding {
                    kind: FindingKind::CalledNotPassed,
                    step,
                    at: Some(at),
                    message,
                });
            }
        }
    }

    fn late_timers(&mut self) {
        let narrator @ &Narrator { trace, .. } = self.narrator;
        for id in trace.job_ids().filter(|&id| trace[id].timing.is_some()) {
            let Some(step) = trace[id].started() else { continue };
            let Some(late) = harmful_lateness(narrator, id) else { continue };
            let (kind, at) = match (late.blocker, late.starver) {
                (Some(_), _) => (FindingKind::LateTimer, trace[id].at),
                (_, Some(starver)) => (FindingKind::Starvation, trace[starver].at),
                _ => continue,
            };
            self.add(kind, step, at, || narrator.step(step));
        }
    }

    /// Ticks or microtasks that bred for a long time, though not for ever, while a task stood ready.
    fn long_streaks(&mut self) {
        let narrator @ &Narrator { trace, lang } = self.narrator;
        let job_at = |step: &StepId| trace[*step].job;
        let is_micro = |step: &StepId| job_at(step).is_some_and(|job| trace[job].queue.is_micro());
        let streaks = trace.callback_starts().chunk_by(|a, b| is_micro(a) && is_micro(b));
        for streak in streaks.filter(|streak| streak.len() >= STARVING_STREAK) {
            let (Some(&end), Some(last)) = (streak.last(), streak.last().and_then(job_at)) else {
                continue;
            };
            let in_streak = |&job: &JobId| trace[job].left >= Some(streak[0]);
            let lineage =
                std::iter::successors(Some(last), |&job| trace.caused_by(job).filter(in_streak));
            let lineage: Vec<_> = lineage.take(STARVING_STREAK / 2).collect();
            let breeder = lineage.iter().skip(1).find(|&&job| !trace[job].kind.is_hidden());
            let (Some(&breeder), Some(starved)) =
                (breeder, kept_waiting(narrator, streak[streak.len() / 2], end))
            else {
                continue;
            };
            let is_reported =
                trace[starved].started().is_none() || harmful_lateness(narrator, starved).is_some();
            if lineage.len() < STARVING_STREAK / 2 || is_reported {
                continue;
            }
            self.add(FindingKind::Starvation, end, trace[breeder].at, || {
                let (breeder, starved) = (narrator.job_phrase(breeder), narrator.job_phrase(starved));
                let count = grouped(streak.len());
                tr!(
                    lang,
                    "{breeder} keeps coming back, and starves {starved}: {count} ticks and microtasks run before the loop can move on.",
                    "{breeder}不断地重复执行，{starved}因此迟迟得不到执行（饥饿）：连续执行了 {count} 个 tick 和微任务之后，事件循环才得以继续。"
                )
            });
        }
    }

    /// A program that goes on for ever by way of the loop, as a clock does, is in order.
    fn endless_code(&mut self) {
        let narrator @ &Narrator { trace, .. } = self.narrator;
        if !matches!(trace.ending.reason, EndReason::Limit(limit) if limit != Limit::Cancelled) {
            return;
        }
        let runaway = runaway(trace);
        let kind = match (runaway.starved, runaway.repeating) {
            (Some(_), _) => FindingKind::Starvation,
            (None, None) => FindingKind::NeverReturns,
            (None, Some(_)) => return,
        };
        self.add(kind, trace.last_step(), runaway.at, || narrator.never_stops());
    }

    fn stuck_awaits(&mut self) {
        let narrator @ &Narrator { trace, lang } = self.narrator;
        if !matches!(trace.ending.reason, EndReason::Drained | EndReason::UnsettledTopLevelAwait) {
            return;
        }
        for job in
            trace.jobs.iter().filter(|job| job.kind == JobKind::Await && job.queued.is_none())
        {
            let Event::Suspend(frame) = trace[job.created].event else { continue };
            self.add(FindingKind::StuckAwait, job.created, job.at, || {
                let function = narrator.function_phrase(trace[frame].function);
                let promise = narrator.promise_phrase(job.promise);
                tr!(
                    lang,
                    "This await never resumes, so the rest of {function} never runs: nothing settles {promise}.",
                    "这个 await 始终没有恢复，{function}剩下的代码不会执行：没有任何代码敲定{promise}。"
                )
            });
        }
    }
}

fn harmful_lateness(narrator: &Narrator, timer: JobId) -> Option<Lateness> {
    let step = narrator.trace[timer].started()?;
    lateness(narrator.trace, timer, step).filter(|late| late.by > TOLERABLE_LATENESS)
}

fn unhandled(narrator: &Narrator, promise: PromiseId, reason: &str) -> String {
    let &Narrator { trace, lang } = narrator;
    let (which, reason) = (narrator.promise_phrase(Some(promise)), excerpt(reason, ERROR_WIDTH));
    let verdict = tr!(
        lang,
        "{which} is rejected ({reason}), and has no handler by the time the microtasks are done.",
        "{which}被拒绝（{reason}），直到微任务清空都没有处理函数。"
    );
    let relay = trace
        .jobs
        .iter()
        .find(|job| job.kind == JobKind::PassThrough && job.at == trace[promise].at);
    let elsewhere = relay.and_then(|relay| {
        trace.jobs.iter().find(|job| job.kind == JobKind::Catch && job.promise == relay.promise)?.at
    });
    let is_fatal = matches!(trace.ending.reason, EndReason::UnhandledRejection { .. });
    let hint = match elsewhere.map(|at| narrator.line_phrase(at)) {
        Some(line) => tr!(
            lang,
            "The handler on {line} is on another branch: each .then makes a new promise, which needs its own.",
            "{line}的处理函数在另一条分支上：每个 then 都会产生新的 Promise，需要单独处理。"
        ),
        None if is_fatal && trace.holding_loop(trace.last_step(), 0).total > 0 => tr!(
            lang,
            "A catch or an await that comes only after a timer or I/O is too late.",
            "等定时器或 I/O 之后才 catch 或 await 就太晚了。"
        ),
        None => String::new(),
    };
    narrator.join([verdict, hint])
}

fn handled_late(narrator: &Narrator, promise: PromiseId, verdict: StepId) -> String {
    let &Narrator { trace, lang } = narrator;
    let handler =
        trace.jobs.iter().find(|job| job.promise == Some(promise) && job.created > verdict);
    let what =
        narrator.located(lang.pick("the handler", "处理函数"), handler.and_then(|job| job.at));
    let (which, reported) = (narrator.promise_phrase(Some(promise)), ms(trace[verdict].time));
    let came = ms(trace[handler.map_or(verdict, |job| job.created)].time);
    tr!(
        lang,
        "{what} comes too late, at {came}: {which} was reported as unhandled at {reported}.",
        "{what}在 {came} 才加上，为时已晚：{which}在 {reported} 就已被报告为未处理。"
    )
}

/// Where `forEach` was given the function of this frame, if that is how it was called.
fn for_each_call(narrator: &Narrator, frame: FrameId) -> Option<PlaceId> {
    let trace = narrator.trace;
    let (function, caller) = (trace[frame].function, trace[frame].called_from?);
    if trace[function].kind != PlaceKind::AsyncFunction {
        return None;
    }
    if narrator.is_argument_of(function, ".forEach") {
        return Some(function);
    }
    let by_name = format!(".forEach({})", &trace[trace[function].name?]);
    trace.source_at(caller).contains(&by_name).then_some(caller)
}

/// A task that was registered before `start`, and by `end` was ready or within a millisecond of it.
fn kept_waiting(narrator: &Narrator, start: StepId, end: StepId) -> Option<JobId> {
    let trace = narrator.trace;
    let queues = Queue::of(trace.platform.runtime).iter().filter(|queue| !queue.is_micro());
    let queued = queues.flat_map(|&queue| trace.queued(queue, end, 1).head);
    let is_due =
        |&job: &JobId| trace.due(job).is_some_and(|due| due <= trace[end].time + Time::ms(1));
    let due = trace.waiting_on_clock(end, 1).head.into_iter().filter(is_due);
    due.chain(queued).find(|&job| trace[job].created < start)
}
