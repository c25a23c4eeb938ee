//! Whether an order is guaranteed.

use super::fork::Fork;
use super::rule::{Contest, Decision, Rule};
use crate::explain::DEFAULT_JITTER;
use crate::explain::ms;
use crate::lang::Lang;
use crate::tr;
use crate::trace::{
    JobId, JobKind, NoteKind, Phase, Queue, Runtime, Schedule, Time, Timing, Trace,
};

/// Whatever waits for a frame may have to wait for the next one.
const FRAME: Time = Time::ms(17);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// No timing enters into it.
    ByRule,
    /// The clock decides, by this much.
    ByLead(Time),
    /// Chromium always does so, but no standard asks for it.
    Habit,
    /// One of the two waits for the network, whose time we only assume.
    Network,
    /// One of the two waits for a click.
    User,
    /// The delays themselves may come from `Math.random`.
    Random,
    /// The clock decides narrowly, and no search for races has been consulted.
    Close,
    /// The clock decides narrowly, but no delay that was tried changes it.
    Searched,
    /// This schedule gives the other order.
    Race(Schedule),
}

impl Certainty {
    /// Goes by this run alone.
    pub fn of(trace: &Trace, fork: &Fork, decision: &Decision) -> Self {
        // What makes up one batch of Node 10 depends on the clock.
        let is_timed = |side| fork.tasks(trace, side).any(|job| trace[job].timing.is_some());
        let ends_in_microtask =
            |path: &Vec<JobId>| path.last().is_some_and(|&job| trace[job].queue.is_micro());
        let hangs_on_batch = match decision.rule {
            Rule::Batch => is_timed(0) || is_timed(1),
            _ => {
                trace.platform.runtime == Runtime::Node10
                    && ends_in_microtask(&fork.paths[0])
                    && is_timed(0)
                    && is_timed(1)
            }
        };
        let Some(contest) = decision.contest else {
            return if hangs_on_batch { Self::Close } else { Self::ByRule };
        };
        let is_random = |before| {
            trace.notes.iter().any(|note| note.kind == NoteKind::Random && note.step <= before)
        };
        let on_the_clock =
            [contest.winner, contest.loser].iter().any(|&job| trace[job].timing.is_some());
        let due = fork.tasks(trace, 1).filter_map(|job| trace.due(job)).max().unwrap_or_default();
        let frames = fork
            .tasks(trace, 0)
            .filter(|&job| matches!(trace[job].queue, Queue::AnimationFrame | Queue::Idle));
        let leeway = trace.leeway(contest.winner) - trace.leeway(contest.loser);
        let lead = due - trace[fork.printed[0]].time - FRAME * frames.count() as u64 - leeway;
        let waits_for = |kind| {
            let mut tasks = fork.tasks(trace, 0).chain(fork.tasks(trace, 1));
            tasks.any(|job| trace[job].kind == kind && trace[job].timing.is_some())
        };
        if on_the_clock && is_random(fork.printed[1]) {
            Self::Random
        } else if !hangs_on_batch && is_fixed(trace, fork, contest) {
            Self::ByRule
        } else if waits_for(JobKind::Input) {
            Self::User
        } else if waits_for(JobKind::Network) {
            Self::Network
        } else if lead > DEFAULT_JITTER {
            Self::ByLead(lead)
        } else if is_habit(trace, contest) {
            Self::Habit
        } else {
            Self::Close
        }
    }

    pub fn is_guaranteed(&self) -> bool {
        matches!(self, Self::ByRule | Self::ByLead(_) | Self::Searched)
    }

    pub fn sentence(&self, lang: Lang) -> String {
        match self {
            Self::ByRule => tr!(
                lang,
                "This order is guaranteed: it does not depend on timing.",
                "这个顺序是有保证的：它与时间快慢无关。"
            ),
            Self::ByLead(lead) => {
                let lead = ms(*lead);
                tr!(
                    lang,
                    "This order is guaranteed, unless something stalls for {lead} or more.",
                    "这个顺序是有保证的，除非某处卡顿达到 {lead}。"
                )
            }
            Self::Searched => {
                let jitter = ms(DEFAULT_JITTER);
                tr!(
                    lang,
                    "This order is guaranteed: no way of delaying things by up to {jitter} changes it.",
                    "这个顺序是有保证的：在 {jitter} 以内，无论怎样延误都不会改变它。"
                )
            }
            Self::Race(schedule) => tr!(
                lang,
                "This order is not guaranteed: it is a race, and with a little delay the two swap. --schedule {schedule} shows that run.",
                "这个顺序没有保证：这是一个竞态，稍有延误两者就会对调。用 --schedule {schedule} 可以重现那种情况。"
            ),
            Self::Habit => tr!(
                lang,
                "This order is not guaranteed: it is Chromium's habit, and the standard lets a browser choose otherwise.",
                "这个顺序没有保证：它只是 Chromium 的习惯，标准允许浏览器做出别的选择。"
            ),
            Self::Network => tr!(
                lang,
                "This order is not guaranteed: it depends on how long the network takes, which is only simulated here.",
                "这个顺序没有保证：它取决于网络的快慢，而这里的网络只是模拟的。"
            ),
            Self::User => tr!(
                lang,
                "This order is not guaranteed: it depends on when the user clicks.",
                "这个顺序没有保证：它取决于用户何时点击。"
            ),
            Self::Random => tr!(
                lang,
                "This order is not guaranteed: it rests on timing, and the program uses Math.random.",
                "这个顺序没有保证：它取决于时间，而程序用到了 Math.random。"
            ),
            Self::Close => tr!(
                lang,
                "This order rests on timing, so do not count on it. `loopscope races` shows whether it can flip.",
                "这个顺序取决于时间快慢，不要依赖它。`loopscope races` 可以查看它是否会颠倒。"
            ),
        }
    }
}

/// Whether the winner wins however slow anything is.
fn is_fixed(trace: &Trace, fork: &Fork, Contest { winner, loser, .. }: Contest) -> bool {
    let (first, second) = (&trace[winner], &trace[loser]);
    if fork
        .tasks(trace, 1)
        .any(|job| trace[job].left.is_some_and(|step| trace[step].phase == Phase::Exit))
    {
        return true;
    }
    // With an earlier task on its way, it may not even be registered in time.
    if fork.tasks(trace, 0).count() > 1 {
        return false;
    }
    let registered_in = trace[first.created].phase;
    let delays = [winner, loser].map(|job| delay_ms(trace, job));
    match (first.queue, delays) {
        (_, [Some(short), Some(long)]) => short <= long && first.created < second.created,
        (Queue::Check, _) if second.queue == Queue::Check => true,
        (Queue::Check, [_, Some(_)]) => matches!(registered_in, Phase::Pending | Phase::Poll),
        (Queue::Direct, _) => second.queue == Queue::Direct,
        _ if first.timing.is_some() || second.timing.is_some() => false,
        _ => source(trace, winner) == source(trace, loser),
    }
}

/// The standard orders the tasks of one source, and leaves the choice among sources open.
fn is_habit(trace: &Trace, Contest { winner, loser, .. }: Contest) -> bool {
    let (first, second) = (&trace[winner], &trace[loser]);
    let overtook = source(trace, winner) == JobKind::Timeout && first.created > second.created;
    let differ = source(trace, winner) != source(trace, loser);
    trace.platform.runtime.is_browser() && second.queue != Queue::Idle && (differ || overtook)
}

fn source(trace: &Trace, job: JobId) -> JobKind {
    match trace[job].kind {
        JobKind::Interval => JobKind::Timeout,
        JobKind::Yield => JobKind::PostTask,
        kind => kind,
    }
}

fn delay_ms(trace: &Trace, job: JobId) -> Option<u32> {
    match trace[job].timing.map(|timing| trace[timing]) {
        Some(Timing::Timer { delay_ms, .. }) => Some(delay_ms),
        None if source(trace, job) == JobKind::Timeout => Some(0),
        _ => None,
    }
}
