//! Errors and rejections that nothing dealt with in time.

use rustc_hash::FxHashMap;

use super::{Finding, FindingKind, Search};
use crate::explain::text::capitalized;
use crate::explain::{Narrator, excerpt, ms};
use crate::tr;
use crate::trace::{EndReason, Event, Fact, Job, JobKind, PromiseId, StepId, Trace};

const ERROR_WIDTH: usize = 80;

impl Search<'_> {
    pub(super) fn errors(&mut self) {
        let narrator @ &Narrator { trace, lang } = self.narrator;
        let in_browser = trace.platform.runtime.is_browser();
        let dies_of_rejection = matches!(trace.ending.reason, EndReason::UnhandledRejection { .. });
        let mut verdicts = FxHashMap::default();
        for step in trace.step_ids() {
            let Event::Fact(fact) = trace[step].event else { continue };
            let at = trace[step]
                .at
                .or_else(|| trace.steps[..step.index()].iter().rev().take(4).find_map(|it| it.at));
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
}

/// Where a rejection ended Node, names the handler that was yet to come. `longer` is a run of the
/// same program that survived the rejection.
pub fn add_late_handler(narrator: &Narrator, longer: &Trace, found: &mut [Finding]) {
    let fatal = found.iter_mut().rfind(|finding| finding.kind == FindingKind::UnhandledRejection);
    if let (Some(fatal), Some(handler)) = (fatal, handler_never_reached(narrator, longer)) {
        fatal.message = narrator.join([&fatal.message, &handler]);
    }
}

fn handler_never_reached(narrator: &Narrator, longer: &Trace) -> Option<String> {
    let &Narrator { trace, lang } = narrator;
    let EndReason::UnhandledRejection { promise, .. } = trace.ending.reason else { return None };
    let span = trace[trace[promise?].at?].span;
    let handler = longer.facts.iter().find_map(|fact| match *fact {
        Fact::HandledLate { promise } if longer[longer[promise].at?].span == span => {
            first_handler(longer, promise)
        }
        _ => None,
    })?;
    let (line, time) =
        (Narrator::new(longer, lang).line_phrase(handler.at?), ms(longer[handler.created].time));
    Some(tr!(
        lang,
        "The one on {line} would have come only at {time}.",
        "{line}的处理函数要到 {time} 才会注册。"
    ))
}

fn first_handler(trace: &Trace, promise: PromiseId) -> Option<&Job> {
    trace.jobs.iter().find(|job| job.promise == Some(promise) && job.kind != JobKind::Adopt)
}

fn unhandled(narrator: &Narrator, promise: PromiseId, reason: &str) -> String {
    let &Narrator { trace, lang } = narrator;
    let (which, reason) =
        (capitalized(&narrator.promise_phrase(Some(promise))), excerpt(reason, ERROR_WIDTH));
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
        None if is_fatal && has_timer_or_file_work(trace) => tr!(
            lang,
            "A catch or an await that comes only after a timer or I/O is too late.",
            "等定时器或 I/O 之后才 catch 或 await 就太晚了。"
        ),
        None => String::new(),
    };
    narrator.join([verdict, hint])
}

fn has_timer_or_file_work(trace: &Trace) -> bool {
    const SEARCHED: usize = 64;
    let holding = trace.holding_loop(trace.last_step(), SEARCHED).head;
    holding.iter().any(|&job| !matches!(trace[job].kind, JobKind::Network | JobKind::Close))
}

fn handled_late(narrator: &Narrator, promise: PromiseId, verdict: StepId) -> String {
    let &Narrator { trace, lang } = narrator;
    let handler = first_handler(trace, promise);
    let what = capitalized(
        &narrator.located(lang.pick("the handler", "处理函数"), handler.and_then(|job| job.at)),
    );
    let (which, reported) = (narrator.promise_phrase(Some(promise)), ms(trace[verdict].time));
    let came = ms(trace[handler.map_or(verdict, |job| job.created)].time);
    tr!(
        lang,
        "{what} comes too late, at {came}: {which} was reported as unhandled at {reported}.",
        "{what}在 {came} 才注册，为时已晚：{which}在 {reported} 就已被报告为未处理。"
    )
}
