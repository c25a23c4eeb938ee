//! Two calls that passed one guard before either had changed what it tests.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FindingKind, Review};
use crate::explain::flow::{AccessId, CellId, Flow, Reading};
use crate::tr;
use crate::trace::audit::{Clause, Datum, Manner, Operation, Pretence};
use crate::trace::{EntryId, JobKind};

/// So many times, for one guard, the program is run again to see whether it would have held.
const TRIES: usize = 4;

/// The first write to a cell by a call that a test of that cell has let through.
#[derive(Clone, Copy)]
struct Act {
    test: EntryId,
    lever: EntryId,

    read: AccessId,
    write: AccessId,
}

impl Review<'_> {
    pub(super) fn checks_then_acts(&mut self, would_stop: &mut dyn FnMut(&Pretence) -> bool) {
        let flow = self.flow;
        let (mut acted, mut claimed) = (FxHashSet::default(), FxHashSet::default());
        let mut latest: FxHashMap<(CellId, &str), Act> = FxHashMap::default();
        let mut tries: FxHashMap<_, usize> = FxHashMap::default();
        for write in flow.all_writes() {
            let cell = flow[write].cell;
            let Some(act) = self.act(write).filter(|act| acted.insert((act.test, cell))) else {
                continue;
            };
            // A call that changes anything in the test before it waits has claimed its place.
            if flow.job(flow[act.read].entry) == flow.job(flow[write].entry) {
                claimed.insert(act.test);
            }
            let Some(first) = latest.insert((cell, &flow.site(act.test).text), act) else {
                continue;
            };
            let at = flow.site(act.test).at;
            if self.has(FindingKind::CheckThenAct, at)
                || claimed.contains(&act.test)
                || !act.overlaps(flow, first)
            {
                continue;
            }
            let mut limited = |pretence: &Pretence| {
                let tried = tries.entry(at).or_default();
                *tried += 1;
                // Where there is room for several, the last to act shows it best.
                (*tried <= TRIES || flow.writes(cell).last() == Some(&write))
                    && would_stop(pretence)
            };
            if act.was_too_early(flow, first, &mut limited) {
                self.report(first, act);
            }
        }
    }

    fn act(&self, write: AccessId) -> Option<Act> {
        let (flow, entry) = (self.flow, self.flow[write].entry);
        if let Operation::Write(_, Manner::Logical(_)) = flow.site(entry).operation {
            let test = flow.partner(entry)?;
            return Some(Act { test, lever: test, read: flow.read_at(test)?, write });
        }
        let guard = self
            .guards
            .of_entry(flow, entry)
            .find(|guard| flow[guard.read].cell == flow[write].cell)?;
        Some(Act { test: guard.test, lever: guard.lever, read: guard.read, write })
    }

    fn report(&mut self, first: Act, second: Act) {
        let (flow, lang) = (self.flow, self.lang);
        let [one, other] = flow.rivals([first.test, second.test]);
        let (guard, what) = (flow.code(second.test), flow.cell_phrase(second.write));
        let passes = |who: &str, act: Act| {
            let text = if flow[act.test].is_beginning {
                tr!(lang, "{who} finds it unset", "{who}发现它还没有值")
            } else {
                let value = flow.shown(act.test);
                tr!(lang, "{who} finds this {value}, and goes on", "{who}得到 {value}，继续执行")
            };
            (act.test, flow.beat(act.test, text))
        };
        let changes = |who: &str, act: Act| {
            let entry = flow[act.write].entry;
            let text = match flow.held(act.write).filter(|_| flow.is_assignment(act.write)) {
                Some(value) => tr!(lang, "{who} writes {value}", "{who}写入 {value}"),
                None => tr!(lang, "{who} changes {what}", "{who}修改{what}"),
            };
            (entry, flow.beat(entry, text))
        };
        let mut story = vec![
            passes(&one, first),
            passes(&other, second),
            changes(&one, first),
            changes(&other, second),
        ];
        story.sort_by_key(|&(entry, _)| entry);
        let message = tr!(
            lang,
            "Two calls get past the check of {guard} before either has changed {what}, so both go on to do what only one should.",
            "两次调用都在{what}被修改之前通过了 {guard} 的检查，本该只放行一个，结果两个都执行了。"
        );
        let story = story.into_iter().map(|(_, beat)| beat).collect();
        self.add(FindingKind::CheckThenAct, Some(flow.site(second.test).at), message, story);
    }
}

impl Act {
    /// Whether `first` acted while this call was waiting between its own test and its own act.
    fn overlaps(self, flow: &Flow, first: Self) -> bool {
        let (read, written) = (flow[self.read].entry, flow[self.write].entry);
        // Both may well fail, and note that in the flag that would have stopped them.
        let is_catch = flow.job(written).is_some_and(|job| flow.trace[job].kind == JobKind::Catch);
        let notes_failure = is_catch || flow.site(written).clause == Clause::Catch;
        // Likewise, each of several workers may find that it is time for all to stop.
        let is_flag = matches!(flow[self.write].value, Some(Datum::Bool(_)))
            && flow.is_assignment(self.write);
        let ends_loop =
            is_flag && flow.trace.source_at(flow.site(self.test).at).starts_with("while");
        read < flow[first.write].entry
            && flow.job(read) != flow.job(written)
            && flow.value(self.test).is_truthy() == flow.value(first.test).is_truthy()
            && !notes_failure
            && !ends_loop
            && !self.shares_work(flow, first)
    }

    /// Whether the guard would have stopped this call, had it seen what `first` wrote.
    fn was_too_early(
        self,
        flow: &Flow,
        first: Self,
        would_stop: &mut dyn FnMut(&Pretence) -> bool,
    ) -> bool {
        let (read, written) = (&flow[self.read], flow[first.write].value.clone());
        let is_there = written != Some(Datum::Undefined);
        let value = match (read.reading, written) {
            (Some(Reading::Search), _) => return is_same_search(flow, self, first),
            (Some(Reading::Presence), _) => Datum::Bool(is_there),
            (Some(Reading::Index), _) => Datum::number(if is_there { 0.0 } else { -1.0 }),
            (_, Some(value)) => value,
            _ => return false,
        };
        let found = flow.value(self.lever);
        if flow[self.test].is_beginning || value.is_object() && !found.is_object() {
            return value.is_truthy();
        }
        let fields = flow.fields(&value, None).into_iter();
        let fields: Vec<_> = fields.map(|(key, it)| (key, flow.value(it).clone())).collect();
        let is_known = !value.is_object() || !fields.is_empty();
        let pretence = Pretence { lever: self.lever, value, fields, test: self.test };
        is_known && pretence.value != *found && would_stop(&pretence)
    }

    /// Whether this call only waited for the work that `first` began, and stores the same result.
    fn shares_work(self, flow: &Flow, first: Self) -> bool {
        let begun_by_first = flow[first.test].when.promises..flow[self.test].when.promises;
        let trail = flow.trail(flow.source_of(self.write), |_| true);
        let mut promises = trail.entries().filter_map(|it| flow.value(it).as_promise());
        flow[self.write].value == flow[first.write].value
            && promises.any(|it| begun_by_first.contains(&(it.index() as u32)))
    }
}

/// Whether two calls looked for the same item in vain, and both added one.
fn is_same_search(flow: &Flow, one: Act, other: Act) -> bool {
    let sought = |act: Act| flow[flow.partner(flow[act.read].entry)?].preview.as_ref();
    let found = flow.value(flow[one.read].entry);
    let is_in_vain =
        matches!(found, Datum::Undefined | Datum::Bool(false)) || found.as_number() == Some(-1.0);
    let adds = |act: Act| matches!(flow.builtin(flow[act.write].entry), Some("push" | "unshift"));
    is_in_vain && adds(one) && adds(other) && sought(one).is_some() && sought(one) == sought(other)
}
