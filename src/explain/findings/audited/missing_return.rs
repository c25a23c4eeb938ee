//! A `then` callback that starts a promise and drops it, so that the chain does not wait.

use rustc_hash::FxHashMap;

use super::{Beat, FindingKind, Review};
use crate::explain::flow::{CallId, Cell, Flow};
use crate::tr;
use crate::trace::audit::{Datum, Operation, Usage};
use crate::trace::{EntryId, JobId, JobKind, PromiseId, StepId};

/// The next of the user's callbacks in a chain is sought through at most so many jobs.
const HOPS: usize = 12;
/// Only so many dropped promises of one line are looked into.
const TRIES: usize = 8;

/// Which jobs follow from what.
#[derive(Default)]
struct Followers {
    of_promises: FxHashMap<PromiseId, JobId>,
    of_jobs: FxHashMap<JobId, JobId>,
}

impl Review<'_> {
    pub(super) fn missing_returns(&mut self) {
        let flow = self.flow;
        let mut followers = None;
        let mut tries: FxHashMap<_, usize> = FxHashMap::default();
        for entry in flow.entries().filter(|&it| !flow[it].is_beginning) {
            let is_in_then = flow
                .job(entry)
                .is_some_and(|job| matches!(flow.trace[job].kind, JobKind::Then | JobKind::Catch));
            let Some(promise) =
                dropped(flow, entry).filter(|it| is_in_then && !self.awaited.contains(it))
            else {
                continue;
            };
            let tried = tries.entry(flow[entry].site).or_default();
            *tried += 1;
            if *tried <= TRIES {
                self.missing_return(
                    entry,
                    promise,
                    followers.get_or_insert_with(|| Followers::of(flow)),
                );
            }
        }
    }

    fn missing_return(
        &mut self,
        entry: EntryId,
        promise: PromiseId,
        followers: &Followers,
    ) -> Option<()> {
        let (flow, lang, trace) = (self.flow, self.lang, self.flow.trace);
        let is_outermost =
            |it: &CallId| flow[*it].start.is_some_and(|start| flow[start].when.depth == 1);
        let callback = flow.callers(flow.call_of(entry)).find(is_outermost)?;
        let derived = flow.value(flow.partner(flow[callback].fork.at?)?).as_promise()?;
        // A rejection that is dropped passes by the chain's catch, too.
        let missed_catch =
            followers.of_promises.get(&derived).copied().filter(|_| trace[promise].rejected);
        let next = followers.next_callback(flow, derived).or(missed_catch)?;
        let (ran, settled) = (trace[next].started()?, trace[promise].settled);
        if settled.is_some_and(|it| it <= ran) || flow.start_job(callback) != flow.job(entry) {
            return None;
        }

        // Work that is left to run in the background on purpose is usually given a catch, and the
        // callback goes on to return what the chain needs.
        let returns = flow[callback].result.is_some_and(|it| *flow.value(it) != Datum::Undefined);
        let has_catch = flow.builtin(entry) == Some("catch");
        let is_last = flow[callback].last.is_some_and(|it| flow.site(it).at == flow.site(entry).at);
        let first =
            flow.entries_from(flow.audit.entries.partition_point(|it| it.when.step < ran)).next();
        let first = first.filter(|&it| flow.job(it) == Some(next));
        let gets_nothing = !returns && first.is_some_and(|it| uses_undefined(flow, it));
        let early_read = first.and_then(|it| read_too_early(flow, it, entry));
        let is_harmful = gets_nothing
            || early_read.is_some() && !(returns && has_catch)
            || !returns && trace[promise].rejected;
        if !is_harmful && (returns || has_catch || !is_last) {
            return None;
        }

        let beat = |step: StepId, at, text| Beat { step, at, focus: String::new(), text };
        let mut story = vec![flow.beat(
            entry,
            tr!(
                lang,
                "this starts a promise, which is not returned",
                "这里创建了 Promise，但没有 return"
            ),
        )];
        story.push(match early_read {
            Some(read) => {
                let value = flow.shown(read);
                flow.beat(
                    read,
                    tr!(
                        lang,
                        "the chain goes on, and finds {value}",
                        "Promise 链继续往下执行，读到 {value}"
                    ),
                )
            }
            None if gets_nothing => beat(
                ran,
                trace[next].at,
                tr!(
                    lang,
                    "the chain goes on, with undefined",
                    "Promise 链继续往下执行，拿到的是 undefined"
                ),
            ),
            None => {
                beat(ran, trace[next].at, tr!(lang, "the chain goes on", "Promise 链继续往下执行"))
            }
        });
        story.extend(settled.map(|it| {
            beat(
                it,
                None,
                tr!(lang, "only now does that promise settle", "那个 Promise 到这时才有结果"),
            )
        }));
        let code = flow.code(entry);
        let message = tr!(
            lang,
            "This callback does not return the promise of {code}, so the rest of the chain runs before that work is done.",
            "这个回调没有返回 {code} 的 Promise，链上后面的代码没等它完成就执行了。"
        );
        self.add(FindingKind::MissingReturn, Some(flow.site(entry).at), message, story);
        Some(())
    }
}

impl Followers {
    fn of(flow: &Flow) -> Self {
        let (trace, mut followers) = (flow.trace, Self::default());
        for id in trace.job_ids().rev().filter(|&it| trace[it].kind != JobKind::Adopt) {
            let Some(promise) = trace[id].promise else { continue };
            followers.of_promises.insert(promise, id);
            followers.of_jobs.extend(trace.caused_by(id).map(|cause| (cause, id)));
        }
        followers
    }

    /// The first of the user's callbacks that runs because a promise has settled.
    fn next_callback(&self, flow: &Flow, promise: PromiseId) -> Option<JobId> {
        let jobs =
            std::iter::successors(self.of_promises.get(&promise), |job| self.of_jobs.get(job));
        let is_users = |job: &JobId| {
            matches!(flow.trace[*job].kind, JobKind::Then | JobKind::Await | JobKind::Finally)
        };
        jobs.take(HOPS).copied().find(is_users)
    }
}

/// The promise of a statement that is only a call; for `forEach` and `map`, that of the callback.
fn dropped(flow: &Flow, entry: EntryId) -> Option<PromiseId> {
    let is_each = matches!(flow.builtin(entry), Some("forEach" | "map"));
    let is_dropped = flow.site(entry).usage == Usage::Dropped
        || is_each && flow.site(entry).usage == Usage::Returned;
    let beginning =
        flow.partner(entry).filter(|_| is_dropped && flow.invocation(entry).is_some())?;
    let promise = if is_each {
        flow.promise_of(flow.callees(entry).next()?)
    } else {
        flow.value(entry).as_promise()
    };
    promise.filter(|it| it.index() >= flow[beginning].when.promises as usize)
}

/// Whether the job that starts at this entry has a use for the result, which is `undefined`.
fn uses_undefined(flow: &Flow, first: EntryId) -> bool {
    let site = flow.site(first);
    match site.operation {
        Operation::Await => site.usage != Usage::Dropped && *flow.value(first) == Datum::Undefined,
        _ => flow[flow.call_of(first)]
            .parameters
            .first()
            .is_some_and(|&it| *flow.value(it) == Datum::Undefined),
    }
}

/// A read, in the job that starts at `first`, of something that the dropped work writes later.
fn read_too_early(flow: &Flow, first: EntryId, dropped: EntryId) -> Option<EntryId> {
    let (call, since) = (flow.call_of(dropped), flow.partner(dropped)?);
    let is_dropped_work = |it: EntryId| {
        let fork = flow.forks(it).find(|fork| fork.parent == call);
        it > first
            && fork
                .and_then(|fork| fork.after)
                .is_some_and(|after| (since..dropped).contains(&after))
    };
    let written: Vec<_> = flow
        .all_writes()
        .filter(|&it| is_dropped_work(flow[it].entry))
        .map(|it| flow[it].cell)
        .collect();
    let is_holder = |it: EntryId| {
        written
            .iter()
            .any(|&cell| matches!(&flow[cell], Cell::Member(object, _) if object == flow.value(it)))
    };
    let mut reads = flow.rest_of_job(first).filter_map(|it| Some((it, flow.read_at(it)?)));
    let is_counting = |it: EntryId| matches!(flow.site(it).operation, Operation::Write(..));
    let is_whole = |it: EntryId| !matches!(&flow.site(it).usage, Usage::Opened(key) if !matches!(&**key, "join" | "map" | "filter" | "slice" | "forEach" | "reduce" | "keys" | "values"));
    let early = reads.find(|&(it, read)| {
        !is_counting(it) && written.contains(&flow[read].cell) || is_holder(it) && is_whole(it)
    });
    early.map(|(entry, _)| entry)
}
