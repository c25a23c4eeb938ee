//! Which of two timers fires first, however long the program stalls.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Prover;
use crate::explain::why::lineage::{ancestry, registration};
use crate::trace::{JobId, JobKind, Runtime, Source, StepId, Timing, Trace};

/// Firefox clamps a timer that is nested deeper than this, sooner than the standard does.
const NEVER_CLAMPED: u16 = 4;
const CLAMP_MS: f32 = 4.0;
const CLOCKS: [&str; 4] = ["Date.now(", "new Date", "performance.now(", "hrtime"];

/// The timers of each delay.
#[derive(Default)]
pub struct Lists(OnceCell<FxHashMap<u32, Rc<[JobId]>>>);

impl Lists {
    fn of(&self, trace: &Trace, delay_ms: u32) -> Rc<[JobId]> {
        let lists = self.0.get_or_init(|| {
            let mut lists = FxHashMap::<_, Vec<_>>::default();
            for (job, delay) in trace.job_ids().filter_map(|it| Some((it, trace.delay_ms(it)?))) {
                lists.entry(delay).or_default().push(job);
            }
            lists.into_iter().map(|(delay, list)| (delay, list.into())).collect()
        });
        lists.get(&delay_ms).cloned().unwrap_or_default()
    }
}

/// Whether every run gives a timer the same delay. One that is read off the clock does not, and where
/// `Math.random` may have had a hand in it, it takes a number written in the call.
pub fn has_known_delay(trace: &Trace, timer: JobId) -> bool {
    let Some((asked_ms, _)) = asked(trace, timer) else { return true };
    let call = trace[timer].at.map_or("", |at| trace.source_at(at)).trim_end_matches(';');
    let arguments = call.strip_suffix(')').filter(|it| it.contains("set"));
    let delay = arguments.and_then(last_of_several);
    let may_be_random = trace.random_from().is_some_and(|step| step <= trace[timer].created);
    if trace.source == Source::Model && !may_be_random {
        return !delay.is_some_and(|delay| CLOCKS.iter().any(|clock| delay.contains(clock)));
    }
    arguments.is_some()
        && delay.map_or(asked_ms == 0.0, |delay| delay.trim().parse() == Ok(asked_ms))
}

/// Takes a call without its closing bracket.
fn last_of_several(call: &str) -> Option<&str> {
    let (call, mut depth) = (call.trim_end().trim_end_matches(','), 0_u32);
    for (index, byte) in call.bytes().enumerate().rev() {
        match byte {
            b',' if depth == 0 => return Some(&call[index + 1..]),
            b')' | b']' | b'}' => depth += 1,
            b'(' | b'[' | b'{' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}

impl Prover<'_> {
    /// Node keeps a list for each delay, and once it has begun on a list, runs all of it that is
    /// due. So an older timer of the second's delay can pull the second ahead.
    pub(super) fn fires_first_in_node(&mut self, first: JobId, second: JobId) -> bool {
        let trace = self.trace;
        let (Some(short), Some(long)) = (trace.delay_ms(first), trace.delay_ms(second)) else {
            return false;
        };
        if !has_known_delay(trace, first) || !has_known_delay(trace, second) {
            return false;
        }
        if short == long {
            // In Node 10 a fraction, or `unref`, puts a timer in a list of its own.
            let list = |job| (asked(trace, job).map(|(ms, _)| ms.max(1.0)), trace[job].unref);
            let is_split = trace.platform.runtime == Runtime::Node10 && list(first) != list(second);
            return !is_split && self.is_set_before(first, second);
        }
        if !self.is_due_after(second, first) {
            return false;
        }
        // Node 10 sets a list again from the clock when its head has run, so a stall can put it back.
        if trace.platform.runtime == Runtime::Node10 {
            let own_list = self.timers.of(trace, short);
            if !own_list.iter().all(|&timer| self.is_set_before(first, timer)) {
                return false;
            }
        }
        let list = self.timers.of(trace, long);
        // Asking of the nearest that is known to be later keeps each question short.
        let mut latest = second;
        let (later, older): (Vec<JobId>, Vec<JobId>) = list.iter().partition(|&&it| {
            let follows = self.is_set_before(latest, it) || self.is_set_before(second, it);
            latest = if follows { it } else { latest };
            follows || self.is_due_after(it, first)
        });
        older.into_iter().all(|timer| {
            // A timer that is cleared leaves its place to the rest of its list, if there is a rest.
            let heirs = if trace[timer].cancelled { &later[..] } else { &[second][..] };
            let is_gone = |&heir: &JobId| {
                let steps = trace[timer].left.zip(registration(trace, heir));
                steps.is_some_and(|(left, set)| self.precedes(left, set)) && self.may_go_on()
            };
            !(trace[timer].cancelled && trace[timer].unref) && heirs.iter().all(is_gone)
        })
    }

    /// Whether the delays that lead to `timer` after `rival` was set add up to more than its delay.
    fn is_due_after(&mut self, timer: JobId, rival: JobId) -> bool {
        let trace = self.trace;
        let (Some(set), Some(to_beat)) = (registration(trace, rival), trace.delay_ms(rival)) else {
            return false;
        };
        let mut waited = 0_u32;
        // Another input of a `Promise.race` could have cut the wait short.
        for job in ancestry(trace, timer).take_while(|&it| trace[it].kind != JobKind::Combinator) {
            if trace[job].created < set
                || self.is_opaque(job)
                || self.may_be_settled_sooner(job)
                || !self.may_go_on()
            {
                break;
            }
            let Some(delay) = trace.delay_ms(job).filter(|_| has_known_delay(trace, job)) else {
                continue;
            };
            waited = waited.saturating_add(delay);
            if waited > to_beat {
                return counts_from(trace, job).is_some_and(|start| self.precedes(set, start));
            }
        }
        false
    }

    /// The standard makes a timer wait for each older one whose delay is no longer.
    pub(super) fn fires_first_in_browser(&mut self, first: JobId, second: JobId) -> bool {
        let trace = self.trace;
        let [Some((short, depth)), Some((long, other_depth))] =
            [first, second].map(|timer| asked(trace, timer))
        else {
            return false;
        };
        let is_no_longer = trace.delay_ms(first) <= trace.delay_ms(second)
            && (short <= long || trace.delay_ms(first) == Some(0))
            && (depth <= NEVER_CLAMPED || long >= CLAMP_MS || depth == other_depth);
        // The standard sets an interval again after its callback. Chromium does so before, and
        // shortens the wait to keep to its grid.
        let set = match previous_round(trace, first) {
            Some(round) => trace[round].ended,
            None => registration(trace, first),
        };
        is_no_longer
            && previous_round(trace, second).is_none()
            && has_known_delay(trace, first)
            && has_known_delay(trace, second)
            && set.zip(registration(trace, second)).is_some_and(|(a, b)| self.precedes(a, b))
    }
}

/// The delay that a timer asked for, and how deeply it is nested.
fn asked(trace: &Trace, timer: JobId) -> Option<(f32, u16)> {
    match trace.timing(timer)? {
        Timing::Timer { asked_ms, nesting, .. } => Some((asked_ms, nesting)),
        _ => None,
    }
}

/// An interval's next round counts from the start of the one before.
fn counts_from(trace: &Trace, timer: JobId) -> Option<StepId> {
    match previous_round(trace, timer) {
        Some(round) => trace[round].left,
        None => registration(trace, timer),
    }
}

fn previous_round(trace: &Trace, timer: JobId) -> Option<JobId> {
    let what = |job: JobId| (trace[job].kind, trace[job].at);
    trace
        .registered_by(timer)
        .filter(|&by| what(by) == (JobKind::Interval, trace[timer].at) && what(by) == what(timer))
}
