//! Where a job stands, in the few words that a list has room for.

use super::Narrator;
use crate::explain::causes::lateness;
use crate::explain::ms;
use crate::explain::text::ordinal;
use crate::tr;
use crate::trace::{JobId, StepId, Timing};

pub struct Status {
    pub whole: String,
    /// The part that matters most, for where the whole does not fit.
    pub gist: String,
}

impl Narrator<'_> {
    /// Where a job stands at a step: `due at 10 ms, 12 ms late`. Empty for a job that only waits
    /// for its turn.
    pub fn job_status(&self, job: JobId, step: StepId) -> String {
        self.status_in_parts(job, step).whole
    }

    /// Why a timer waits longer than it was asked to: `asked 0 ms, waits 4: seventh nested timer`.
    pub fn clamp(&self, job: JobId) -> Option<String> {
        self.clamp_in_parts(job).map(|clamp| clamp.whole)
    }

    pub fn status_in_parts(&self, job: JobId, step: StepId) -> Status {
        let lang = self.lang;
        let is_queued = self.trace[job].queued.is_some_and(|queued| queued <= step);
        let whole = match self.timing(job) {
            Some(Timing::Timer { due, .. }) => {
                let due = ms(due);
                match lateness(self.trace, job, step).map(|late| ms(late.by)) {
                    Some(by) => {
                        let gist = tr!(lang, "{by} late", "已晚 {by}");
                        let whole = tr!(lang, "due at {due}, {gist}", "{due} 到期，{gist}");
                        return Status { whole, gist };
                    }
                    None => tr!(lang, "due at {due}", "{due} 到期"),
                }
            }
            _ if self.trace.fake_timer(job).is_some() => self.fake_status(job),
            _ if is_queued => String::new(),
            Some(Timing::Pool { begins, .. }) if begins > self.trace[step].time => {
                tr!(lang, "waits for a free thread", "等待空闲线程")
            }
            Some(Timing::Pool { thread, due, .. }) => {
                let due = ms(due);
                let gist = tr!(lang, "until {due}", "{due} 完成");
                let whole = tr!(lang, "thread {thread}, {gist}", "线程 {thread}，{gist}");
                return Status { whole, gist };
            }
            Some(Timing::Arrival { due }) => {
                let due = ms(due);
                tr!(lang, "arrives at {due}", "{due} 到达")
            }
            None => match self.trace[job].promise.and_then(|promise| self.trace[promise].at) {
                Some(at) => {
                    let line = self.line_label(at);
                    tr!(lang, "waits for promise {line}", "等待 Promise {line}")
                }
                None => tr!(lang, "waits", "等待中"),
            },
        };
        Status { gist: whole.clone(), whole }
    }

    pub fn clamp_in_parts(&self, job: JobId) -> Option<Status> {
        let Timing::Timer { asked_ms: asked, delay_ms: delay, nesting, .. } = self.timing(job)?
        else {
            return None;
        };
        if asked.trunc() == delay as f32 {
            return None;
        }
        let (lang, nth) = (self.lang, ordinal(nesting.into()));
        let in_browser = self.trace.platform.runtime.is_browser();
        let reason = match delay {
            _ if asked.is_nan() => tr!(lang, "the delay is not a number", "延迟不是数字"),
            _ if asked >= i32::MAX as f32 => tr!(lang, "too large for 32 bits", "超出 32 位整数"),
            4 if in_browser => tr!(lang, "{nth} nested timer", "第 {nesting} 层嵌套定时器"),
            _ if in_browser => tr!(lang, "no delay is below 0", "延迟不能小于 0"),
            _ => tr!(lang, "Node's minimum", "Node 的最小延迟"),
        };
        // The trace keeps too few digits of a huge delay to quote it.
        let asked =
            if asked >= i32::MAX as f32 { "≥ 2^31".to_owned() } else { asked.to_string() };
        let gist = tr!(lang, "asked {asked} ms, waits {delay}", "设为 {asked} ms，实际 {delay} ms");
        Some(Status { whole: tr!(lang, "{gist}: {reason}", "{gist}：{reason}"), gist })
    }
}
