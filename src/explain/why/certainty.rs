//! How sure an order is, and on what grounds.

use super::fork::Fork;
use super::lineage::api;
use super::margin::margin;
use super::proof::{Grounds, has_known_delay, proves};
use crate::explain::causes::is_on_network;
use crate::explain::{DEFAULT_JITTER, ms};
use crate::lang::Lang;
use crate::tr;
use crate::trace::{Fact, JobKind, Note, NoteKind, Queue, Schedule, Source, StepId, Time, Trace};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// A chain of promised rules leads from one line to the other.
    Guaranteed,
    /// The clock decides, and only a stall of this length could change it.
    Margin(Time),
    /// Nothing promises it, but no delay within the jitter has changed it.
    Unshaken,
    Habit(Habit),
    Race(Doubt),
}

/// What a runtime always does, though no standard asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    OfNode,
    OfChromium,
    /// Browsers report an exception before the microtasks of the callback that threw it.
    ErrorFirst,
    /// Chromium does not put capturing listeners first on a target that is in no tree.
    CaptureInTurn,
    /// By then, Chromium has called other callbacks than Firefox would.
    AfterOtherCalls,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// One of the two waits for the network, whose time we only assume.
    Network,
    /// One of the two waits for a click.
    User,
    /// One of the two waits for a key, a signal, a request, input or a `FileReader`.
    Outside,
    /// Something that `--stand-ins` invented may have had a part in it.
    StandIn,
    /// A delay may come from `Math.random` or from the clock.
    UnknownDelay,
    /// The clock decides narrowly, and no search for races has been consulted.
    Close,
    /// The trace is not the model's, and all that is known is that it happened once.
    SeenOnce,
    /// This schedule gives the other order.
    Swapped(Schedule),
}

impl Certainty {
    /// Goes by this run alone.
    pub(super) fn of(trace: &Trace, fork: &Fork) -> Self {
        if let Some(habit) = habit_within_a_task(trace, fork) {
            return Self::Habit(habit);
        }
        let has_parted = |note: &Note| {
            matches!(note.kind, NoteKind::BrowsersDiffer { .. }) && note.step <= fork.printed[0]
        };
        if trace.notes.iter().any(has_parted) {
            return Self::Habit(Habit::AfterOtherCalls);
        }
        if may_span_a_press(trace, fork) {
            return Self::Race(Doubt::User);
        }
        let is_one_job = fork.origin.is_some() && fork.paths.iter().all(Vec::is_empty);
        let is_invented = |note: &Note| {
            matches!(note.kind, NoteKind::StandIn { .. }) && note.step <= fork.printed[1]
        };
        if !is_one_job && trace.notes.iter().any(is_invented) {
            return Self::Race(Doubt::StandIn);
        }
        let knows_causes = !matches!(trace.source, Source::Outline(_));
        if is_one_job || (knows_causes && proves(trace, Grounds::Promised, fork.printed)) {
            return Self::Guaranteed;
        }
        let is_model = trace.source == Source::Model;
        let doubt = outside_influence(trace, fork);
        let margin = margin(trace, fork);
        if knows_causes && doubt.is_none() && margin >= DEFAULT_JITTER {
            Self::Margin(margin)
        } else if !is_model {
            Self::Race(Doubt::SeenOnce)
        } else if is_untimed(trace)
            || (doubt != Some(Doubt::UnknownDelay) && proves(trace, Grounds::Habits, fork.printed))
        {
            let is_browser = trace.platform.runtime.is_browser();
            Self::Habit(if is_browser { Habit::OfChromium } else { Habit::OfNode })
        } else {
            Self::Race(doubt.unwrap_or(Doubt::Close))
        }
    }

    /// Its name in JSON.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Guaranteed => "guaranteed",
            Self::Margin(_) | Self::Unshaken => "margin",
            Self::Habit(_) => "habit",
            Self::Race(_) => "race",
        }
    }

    pub fn margin_ms(&self) -> Option<u64> {
        match self {
            Self::Margin(margin) => Some(margin.whole_ms()),
            Self::Unshaken => Some(DEFAULT_JITTER.whole_ms()),
            _ => None,
        }
    }

    pub(super) fn sentence(&self, lang: Lang) -> String {
        let why_not = match self {
            Self::Guaranteed => {
                return tr!(
                    lang,
                    "This order is guaranteed: it does not depend on timing.",
                    "这个顺序是确定的，与运行快慢无关。"
                );
            }
            Self::Margin(margin) => {
                let margin = ms(*margin);
                tr!(
                    lang,
                    "it rests on the clock, and holds unless something stalls for {margin} or more",
                    "它取决于时序，只要不出现 {margin} 以上的卡顿就成立"
                )
            }
            Self::Unshaken => {
                let jitter = ms(DEFAULT_JITTER);
                tr!(
                    lang,
                    "no rule was found that promises it, though it held in every run that was tried, with stalls of up to {jitter}",
                    "没有找到能保证它的规则，不过在尝试过的每次运行中（卡顿不超过 {jitter}）它都成立"
                )
            }
            Self::Habit(habit) => habit.clause(lang).to_owned(),
            Self::Race(doubt) => doubt.clause(lang),
        };
        tr!(lang, "This order is not guaranteed: {why_not}.", "这个顺序不是必然的：{why_not}。")
    }
}

impl Habit {
    fn clause(self, lang: Lang) -> &'static str {
        match self {
            Self::OfNode => lang.pick(
                "it is a habit of this version of Node, whose documentation does not promise it",
                "它只是这个版本的 Node 的实现细节，文档并没有承诺",
            ),
            Self::OfChromium => lang.pick(
                "it is Chromium's habit, and the standard lets a browser choose otherwise",
                "它只是 Chromium 的实现细节，标准允许浏览器做出别的选择",
            ),
            Self::ErrorFirst => lang.pick(
                "browsers have the habit of reporting an error first, where the standard runs the callback's microtasks first",
                "浏览器实际上会先报告错误，而按照标准，应当先执行这个回调产生的微任务",
            ),
            Self::AfterOtherCalls => lang.pick(
                "it is what Chromium does. By this point, Firefox has not called the same callbacks",
                "这只是 Chromium 的做法。运行到这里时，Firefox 调用过的回调已经不一样了",
            ),
            Self::CaptureInTurn => lang.pick(
                "it is Chromium's habit. The standard, and Firefox, call capturing listeners first even on a target that is in no tree",
                "它只是 Chromium 的实现细节。按照标准（Firefox 也是如此），即使目标不在 DOM 树中，捕获监听器也先执行",
            ),
        }
    }
}

impl Doubt {
    fn clause(&self, lang: Lang) -> String {
        match self {
            Self::Swapped(schedule) => tr!(
                lang,
                "it is a race, and the two can swap. --schedule {schedule} shows such a run",
                "这里存在竞态，两者可能对调。用 --schedule {schedule} 可以重现那种情况"
            ),
            Self::Network => tr!(
                lang,
                "it depends on how long the network takes, which is only simulated here",
                "它取决于网络的快慢，而这里的网络只是模拟的"
            ),
            Self::User => tr!(lang, "it depends on when the user clicks", "它取决于用户何时点击"),
            Self::Outside => tr!(
                lang,
                "it depends on when something comes from outside, which is only simulated here",
                "它取决于外部事件何时到达，而这里的到达时间只是模拟的"
            ),
            Self::StandIn => tr!(
                lang,
                "--stand-ins invented a part of the program, and the real one may behave otherwise",
                "程序的一部分是 --stand-ins 生成的替身，真实的实现可能有不同的行为"
            ),
            Self::UnknownDelay => tr!(
                lang,
                "it rests on a delay that may differ from run to run",
                "它取决于一个每次运行都可能不同的延迟"
            ),
            Self::Close => tr!(
                lang,
                "it rests on timing, so do not count on it. `loopscope races` shows whether it can flip",
                "它取决于时序，不要依赖它。`loopscope races` 可以查看它是否会颠倒"
            ),
            Self::SeenOnce => tr!(
                lang,
                "it was seen in this one run, and nothing that was recorded shows that it must be so",
                "只是这一次运行如此，记录下来的内容不能说明它必然如此"
            ),
        }
    }
}

/// Whether nothing in a run of Node waits for the clock or a thread, so that all runs are alike.
fn is_untimed(trace: &Trace) -> bool {
    trace.timings.is_empty() && !trace.platform.runtime.is_browser()
}

/// What, besides the program and its runtime, has a say in when either line comes.
fn outside_influence(trace: &Trace, fork: &Fork) -> Option<Doubt> {
    let tasks = || (0..2).flat_map(|side| fork.tasks(trace, side));
    let waiting =
        |kind| tasks().find(|&job| trace[job].kind == kind && trace[job].timing.is_some());
    if tasks().any(|job| !has_known_delay(trace, job)) {
        return Some(Doubt::UnknownDelay);
    }
    let job = waiting(JobKind::Input).or_else(|| waiting(JobKind::Network))?;
    Some(match trace[job].queue {
        Queue::Input if !api(trace, job).starts_with("key") => Doubt::User,
        _ if is_on_network(trace, job) => Doubt::Network,
        _ => Doubt::Outside,
    })
}

/// A click is one job here, but its press and its release are two tasks, and the user decides how
/// far apart. So a task that a listener of the press sets may come before those of the release.
fn may_span_a_press(trace: &Trace, fork: &Fork) -> bool {
    const EVENTS_OF_A_PRESS: [&str; 4] = ["pointerdown", "mousedown", "focus", "blur"];
    let is_heard = |event: &&str| trace.files.iter().any(|file| file.text.contains(event));
    let [first, second] = [0, 1].map(|side| fork.departure(trace, side));
    let listener = |step| trace.stack(step).last().map(|entry| entry.frame);
    fork.origin.is_some_and(|job| trace[job].kind == JobKind::Input)
        && fork.tasks(trace, 1).next().is_some()
        && second < first
        && listener(first) != listener(second)
        && EVENTS_OF_A_PRESS.iter().any(is_heard)
}

/// The order within one task is fixed, but for these.
fn habit_within_a_task(trace: &Trace, fork: &Fork) -> Option<Habit> {
    let origin = fork.origin.filter(|_| trace.platform.runtime.is_browser())?;
    let [first, second] = [0, 1].map(|side| fork.departure(trace, side));

    let is_bare_throw = |step: StepId| {
        trace[step].frame.is_none() && matches!(trace.fact_at(step), Some(Fact::Uncaught { .. }))
    };
    let is_callback = !trace[origin].queue.is_micro() && trace[origin].kind != JobKind::Script;
    let waits_in_drain = fork.tasks(trace, 1).next().is_none()
        && fork.paths[1].first().is_some_and(|&job| trace[job].queue == Queue::Microtask);
    let mut between = (second.index()..first.index()).map(StepId::new);
    if is_callback && waits_in_drain && between.any(is_bare_throw) {
        return Some(Habit::ErrorFirst);
    }

    let [one, other] = fork.own_frames(trace).map(|frames| frames.first().map(|&it| trace[it]));
    let (one, other) = one.zip(other)?;
    let is_about_them = |note: &Note| {
        matches!(note.kind, NoteKind::CaptureInTurn { .. }) && note.step <= first.min(second)
    };
    let are_listeners = one.called_from == other.called_from && one.function != other.function;
    (are_listeners && trace.notes.iter().any(is_about_them)).then_some(Habit::CaptureInTurn)
}
