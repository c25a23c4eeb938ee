//! The answer to an earlier request that is put in the place of a later one's.

use rustc_hash::FxHashMap;

use super::lost_update::data_trail;
use super::{FindingKind, Review};
use crate::explain::flow::{AccessId, CallId, Flow};
use crate::tr;
use crate::trace::audit::{Datum, Operation, Origin, Species};
use crate::trace::{EntryId, JobId, JobKind, PlaceId, StepId, Time};

/// A response is taken to be able to arrive after that of a request sent this much later.
const SLOWEST_RESPONSE: Time = Time::ms(1000);
/// So many entries after a request's start are searched for a note of what is wanted now.
const INTENT_SEARCHED: usize = 200;

/// A request whose answer came in time, and would be stale if it took `delay` longer.
pub struct Crossing {
    pub call: CallId,
    pub delay: Time,
    /// Where and when it writes.
    pub at: PlaceId,
    pub step: StepId,
}

/// One of two calls that wait, and then write to the same place.
#[derive(Clone, Copy)]
struct Request {
    write: AccessId,
    /// The child of what the two have in common.
    root: CallId,
    /// The function that got the answer, and the entry at which it passes that on to be written.
    home: CallId,
    hands_on: EntryId,
    /// The call that asked, and when.
    asker: CallId,
    asked: EntryId,
}

impl Review<'_> {
    pub(super) fn stale_responses(&mut self) -> Vec<Crossing> {
        let flow = self.flow;
        let mut crossings: Vec<Crossing> = Vec::new();
        let mut latest = FxHashMap::default();
        let mut jobs_of_call: FxHashMap<_, (Option<JobId>, bool)> = FxHashMap::default();
        let mut pairs = Vec::new();
        for write in flow.all_writes().filter(|&it| flow.is_assignment(it)) {
            let entry = flow[write].entry;
            let place = (flow[write].cell, flow.function(home_of(flow, entry)));
            let (job, is_repeated) = jobs_of_call
                .entry((place, home_of(flow, entry)))
                .or_insert((flow.job(entry), false));
            *is_repeated |= *job != flow.job(entry);
            pairs.extend(latest.insert(place, write).map(|before| (place, [before, write])));
        }
        for (place, writes) in pairs {
            let Some([before, now]) = Request::pair(flow, writes) else { continue };
            let at = flow.site(now.hands_on).at;
            // A worker, or a report of progress, writes again and again.
            let is_repeated = |it: Request| jobs_of_call[&(place, it.home)].1;
            if self.has(FindingKind::StaleResponse, at) || is_repeated(before) || is_repeated(now) {
                continue;
            }
            if now.asked < before.asked && self.is_stale(now, before) {
                self.report_stale(now, before);
            } else if before.asked < now.asked && crossings.iter().all(|it| it.at != at) {
                let time = |entry: EntryId| flow[entry].when.time;
                if time(now.asked) - time(before.asked) < SLOWEST_RESPONSE
                    && self.is_stale(before, now)
                {
                    let delay = time(now.hands_on) - time(before.hands_on);
                    crossings.push(Crossing {
                        call: before.root,
                        delay,
                        at,
                        step: flow[before.hands_on].when.step,
                    });
                }
            }
        }
        crossings
    }

    /// Whether it does harm that the `earlier` request's write comes last.
    fn is_stale(&self, earlier: Request, later: Request) -> bool {
        let flow = self.flow;
        let (written, cell) = (flow[earlier.write].entry, flow[earlier.write].cell);
        let trail = data_trail(flow, flow.source_of(earlier.write), cell);
        let knows_of_later = |read: AccessId| {
            let writer = flow[read].previous.map(|it| flow.call_of(flow[it].entry));
            flow[read].cell == cell || writer.is_some_and(|it| flow.is_within(it, later.root))
        };
        let guards = self.guards.of_entry(flow, written).map(|guard| guard.read);
        let mut guards = guards.filter(|&it| flow.job(flow[it].entry) == flow.job(written));
        if flow.reads_in(&trail).any(knows_of_later) || guards.any(knows_of_later) {
            return false;
        }
        // The page is often cleared, or given new nodes, which are then filled with the answer.
        let is_rebuilt = flow.is_on_page(cell)
            && flow[earlier.write].value.as_ref().is_some_and(|it| {
                it.as_text() == Some("") || matches!(it, Datum::Object(_, Species::Node))
            });
        if !is_rebuilt
            && flow.held(earlier.write) == flow.held(later.write)
            && !flow.shown(flow.source_of(earlier.write)).contains(['…', '['])
        {
            return false;
        }
        if !is_rebuilt && flow[earlier.write].value == flow[later.write].value {
            return false;
        }
        // The callback of an XMLHttpRequest fetches the answer itself.
        let is_response =
            flow.job(written).is_some_and(|job| flow.trace[job].kind == JobKind::Network)
                && flow.reads_in(&trail).any(|it| flow.writes(flow[it].cell).is_empty());
        let is_answer = is_response || trail.entries().any(|it| earlier.is_arrival(flow, it));
        let standing = |it: Request| flow[it.root].fork.at.map(|at| flow.site(at).at);
        let are_peers = flow.job(earlier.asked) == flow.job(later.asked)
            && standing(earlier) == standing(later);
        later.replaces_intent(flow, earlier)
            || (is_answer || is_rebuilt) && (!are_peers || flow.is_on_page(cell))
    }

    fn report_stale(&mut self, earlier: Request, later: Request) {
        let (flow, lang) = (self.flow, self.lang);
        let [old, new] = flow.rivals([earlier.asked, later.asked]);
        let what = flow.cell_phrase(earlier.write);
        let [old_value, new_value] =
            [earlier, later].map(|it| flow.held(it.write).unwrap_or_default());
        let asks = |it: Request| {
            flow[it.asker].fork.at.filter(|_| flow[it.asker].is_direct).unwrap_or(it.asked)
        };
        let story = vec![
            flow.beat(asks(earlier), tr!(lang, "{old} starts", "{old}开始")),
            flow.beat(asks(later), tr!(lang, "{new} starts", "{new}开始")),
            flow.beat(
                later.hands_on,
                tr!(
                    lang,
                    "{new} is answered first, and writes {new_value}",
                    "{new}先得到结果，写入 {new_value}"
                ),
            ),
            flow.beat(
                earlier.hands_on,
                tr!(
                    lang,
                    "{old} is answered last, and writes {old_value}",
                    "{old}后得到结果，写入 {old_value}"
                ),
            ),
        ];
        let message = tr!(
            lang,
            "{old} began before {new} but is answered after it, so its out-of-date answer replaces the newer one in {what}.",
            "{old}比{new}开始得早，却更晚得到结果，于是过期的结果覆盖了{what}里较新的结果。"
        );
        self.add(FindingKind::StaleResponse, Some(flow.site(earlier.hands_on).at), message, story);
    }
}

impl Request {
    fn pair(flow: &Flow, writes: [AccessId; 2]) -> Option<[Self; 2]> {
        let [one, other] = writes.map(|it| flow[it].entry);
        let common = flow.common_call(one, other);
        let [one, other] = [Self::of(flow, writes[0], common)?, Self::of(flow, writes[1], common)?];
        let are_alike = flow.function(one.home) == flow.function(other.home)
            && flow.job(one.hands_on) != flow.job(other.hands_on);
        (are_alike && one.root != other.root).then_some([one, other])
    }

    fn of(flow: &Flow, write: AccessId, common: CallId) -> Option<Self> {
        let entry = flow[write].entry;
        let (root, home) = (flow.branch(common, entry)?, home_of(flow, entry));
        let hands_on = flow.forks(entry).find(|fork| fork.parent == home)?.at?;
        let has_waited = |it: &CallId| flow.start_job(*it) != flow.job(entry);
        let mut around = flow.lineage(home).take_while(|&it| it != common).filter(has_waited);
        let asker = around.find(|&it| flow[it].is_direct || it == root);
        let asked = asker.map_or(flow[root].fork.after, |it| flow[it].start)?;
        flow.is_within(home, root).then_some(Self {
            write,
            root,
            home,
            hands_on,
            asker: asker.unwrap_or(root),
            asked,
        })
    }

    /// Whether a value comes in from what this request waited for.
    fn is_arrival(self, flow: &Flow, entry: EntryId) -> bool {
        let comes_in = match flow.site(entry).operation {
            Operation::Await => true,
            Operation::Bind(_, Origin::Parameter) => !flow[flow.call_of(entry)].is_direct,
            _ => false,
        };
        comes_in
            && entry > self.asked
            && flow.job(entry) != flow.job(self.asked)
            && *flow.value(entry) != Datum::Undefined
    }

    /// Whether each began by noting what is wanted now, as in `this.city = city`.
    fn replaces_intent(self, flow: &Flow, earlier: Self) -> bool {
        let Some(start) = flow[self.root].start.filter(|&it| it <= self.asked) else {
            return false;
        };
        let own = flow
            .rest_of_job(start)
            .take(INTENT_SEARCHED)
            .filter(|&it| flow.is_within(flow.call_of(it), self.root));
        own.flat_map(|it| flow.writes_at(it)).filter(|&it| flow.is_assignment(it)).any(|write| {
            let before = std::iter::successors(flow[write].previous, |&it| flow[it].previous);
            let mut before = before
                .take(INTENT_SEARCHED)
                .filter(|&it| flow[flow[it].entry].site == flow[flow[write].entry].site);
            let theirs =
                before.find(|&it| flow.is_within(flow.call_of(flow[it].entry), earlier.root));
            let trail = data_trail(flow, flow.source_of(write), flow[write].cell);
            let counts = flow.reads_in(&trail).any(|it| flow[it].cell == flow[write].cell);
            let is_asked_for = trail
                .entries()
                .any(|it| matches!(flow.site(it).operation, Operation::Bind(_, Origin::Parameter)));
            theirs.is_some_and(|it| flow[it].value != flow[write].value) && is_asked_for && !counts
        })
    }
}

/// The nearest call around an entry that was resumed or called back, and not simply called.
fn home_of(flow: &Flow, entry: EntryId) -> CallId {
    let is_helper = |it: &CallId| {
        let is_nested = flow[*it].start.is_some_and(|start| flow[start].when.depth > 1)
            && flow[*it].caller == flow[*it].maker;
        (flow[*it].is_direct || is_nested) && flow.start_job(*it) == flow.job(entry)
    };
    flow.lineage(flow.call_of(entry)).find(|it| !is_helper(it)).unwrap_or_default()
}
