//! The tree of async calls. A call stays the same across its `await`s, and a callback belongs to
//! the call that registered it.

use std::iter::successors;

use super::{Flow, Link, Progress};
use crate::trace::audit::Operation;
use crate::trace::{EntryId, Event, JobId, PlaceId, PlaceKind, PromiseId, SiteId};

/// No search goes further up the tree than this, since an endless recursion makes it endless.
const MOST_GENERATIONS: usize = 64;

/// The default is the top level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallId(usize);

/// One call of one of the user's functions.
#[derive(Default)]
pub struct Call {
    /// The top level has none.
    pub start: Option<EntryId>,
    pub fork: Fork,
    /// The call in which its function was made.
    pub maker: CallId,
    /// The call that was running, or that scheduled the job. It need not be the parent.
    pub caller: CallId,
    /// It was called by its name, and is not a callback.
    pub is_direct: bool,
    pub parameters: Vec<EntryId>,
    pub result: Option<EntryId>,
    pub last: Option<EntryId>,
    /// The calls that it has begun, and that have not returned.
    begun: Vec<EntryId>,
}

/// Where a call or a job branches off from its parent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fork {
    pub parent: CallId,
    /// Where the parent stood.
    pub at: Option<EntryId>,
    /// The parent's last entry by then.
    pub after: Option<EntryId>,
}

impl CallId {
    pub const TOP: Self = Self(0);
}

impl Flow<'_> {
    pub(super) fn place_in_call(&mut self, id: EntryId, progress: &mut Progress) {
        let entry = &self.audit[id];
        if std::mem::replace(&mut progress.job, entry.when.job) != entry.when.job {
            progress.stack.clear();
        }
        progress.stack.resize((entry.when.depth as usize).saturating_sub(1), None);
        let mut call = entry.call.map_or(CallId::TOP, |start| self.call_of(start));
        if let Operation::Enter { given_to } = self.site(id).operation {
            call = self.start_call(id, call, given_to, progress);
        }
        progress.stack.push(Some(call));

        let (audit, own) = (self.audit, &mut self.calls[call.0]);
        // What an exception has left unfinished lies in another statement.
        if own.begun.last().is_some_and(|&it| audit[audit[it].site].at != audit[entry.site].at) {
            own.begun.clear();
        }
        let mut partner = None;
        if entry.is_beginning {
            own.begun.push(id);
        } else if let Some(index) = own.begun.iter().rposition(|&it| audit[it].site == entry.site) {
            partner = Some(own.begun[index]);
            own.begun.truncate(index);
        }
        own.last = Some(id);
        let mut link = Link {
            call,
            partner,
            standing: own.begun.last().copied().or(Some(id)),
            ..Link::default()
        };
        if let Some(beginning) = partner.map(|it| &mut self.links[it.index()]) {
            (beginning.partner, link.calls_user) = (Some(id), beginning.calls_user);
        }
        self.links.push(link);
    }

    fn start_call(
        &mut self,
        start: EntryId,
        maker: CallId,
        given_to: Option<SiteId>,
        progress: &Progress,
    ) -> CallId {
        let running = progress.stack.iter().rev().find_map(|&call| call);
        let dynamic = match running {
            Some(caller) => self.fork_after(self[caller].last),
            None => self.job(start).map(|job| self.owner(job)).unwrap_or_default(),
        };
        let is_own = if running.is_some() {
            self.is_within(dynamic.parent, maker)
        } else {
            dynamic.parent == maker
        };
        let fork = match given_to.filter(|_| !is_own) {
            Some(site) => {
                let given = progress.latest.get(&(maker, site)).copied();
                Fork {
                    parent: maker,
                    at: given.and_then(|it| self.partner(it)).or(self[maker].last),
                    after: given.or(self[maker].last),
                }
            }
            None => dynamic,
        };

        let name = self.trace[self.site(start).at].name.map_or("", |name| &self.trace[name]);
        let called = dynamic.at.filter(|&at| running.is_some() && self[at].is_beginning);
        let is_called = |at: &EntryId| {
            self.invocation(*at)
                .is_some_and(|call| name.rsplit(['.', ' ']).next() == Some(&call.name))
        };
        let by_name = called.filter(is_called).filter(|_| !name.is_empty());
        if let Some(beginning) = by_name {
            self.links[beginning.index()].calls_user = true;
        }
        let is_accessor = running.is_some() && self.site(start).text.starts_with("set ");
        let is_direct = by_name.is_some() || is_accessor;
        let call = Call {
            start: Some(start),
            fork,
            maker,
            caller: dynamic.parent,
            is_direct,
            ..Call::default()
        };
        self.calls.push(call);
        CallId(self.calls.len() - 1)
    }

    /// Where the call of an entry stood just after it.
    pub fn fork_after(&self, entry: Option<EntryId>) -> Fork {
        let Some(link) = entry.and_then(|it| self.links.get(it.index())) else {
            return Fork::default();
        };
        Fork { parent: link.call, at: link.standing, after: entry }
    }

    /// The code of the user's that registered a job, or that led the runtime to.
    pub fn owner(&self, job: JobId) -> Fork {
        let trace = self.trace;
        let lineage = successors(Some(job), |&job| trace.registered_by(job));
        let by_user = lineage.take(MOST_GENERATIONS).find_map(|job| {
            let step = &trace[trace[job].created];
            let before =
                self.audit.entries.partition_point(|it| it.when.jobs as usize <= job.index());
            let last = EntryId::new(before.checked_sub(1)?);
            let is_users = step.frame.is_some() || matches!(step.event, Event::Suspend(_));
            (is_users && self.job(last) == step.job).then_some(last)
        });
        self.fork_after(by_user)
    }

    /// Whether a job is for a call, or is what a callback waits for.
    pub fn is_asked_for(&self, job: JobId, call: CallId) -> bool {
        let (owner, fork) = (self.owner(job), self[call].fork);
        let is_in_same_expression =
            owner.parent == fork.parent && (fork.at..=fork.after).contains(&owner.after);
        self.is_within(owner.parent, call) || is_in_same_expression
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = CallId> + use<> {
        (1..self.calls.len()).map(CallId)
    }

    /// A call, then its parent, and so on.
    pub fn lineage(&self, call: CallId) -> impl Iterator<Item = CallId> {
        let parent = |&call: &CallId| (call != CallId::TOP).then(|| self[call].fork.parent);
        successors(Some(call), parent).take(MOST_GENERATIONS)
    }

    /// A call, then the one that really called or scheduled it, and so on.
    pub fn callers(&self, call: CallId) -> impl Iterator<Item = CallId> {
        successors(Some(call), |&call| (call != CallId::TOP).then(|| self[call].caller))
            .take(MOST_GENERATIONS)
    }

    pub fn is_within(&self, call: CallId, outer: CallId) -> bool {
        outer == CallId::TOP
            || self.lineage(call).take_while(|it| it.0 >= outer.0).any(|it| it == outer)
    }

    /// The innermost call that two entries both belong to.
    pub fn common_call(&self, one: EntryId, other: EntryId) -> CallId {
        let (mut one, mut other) = (self.call_of(one), self.call_of(other));
        for _ in 0..2 * MOST_GENERATIONS {
            if one == other {
                return one;
            }
            let younger = if one.0 > other.0 { &mut one } else { &mut other };
            *younger = self[*younger].fork.parent;
        }
        CallId::TOP
    }

    /// The child of `outer` that an entry belongs to.
    pub fn branch(&self, outer: CallId, entry: EntryId) -> Option<CallId> {
        self.lineage(self.call_of(entry))
            .find(|&it| it != outer && it != CallId::TOP && self[it].fork.parent == outer)
    }

    /// For an entry's call and each around it, where the way to that entry leaves it.
    pub fn forks(&self, entry: EntryId) -> impl Iterator<Item = Fork> {
        let own = Fork { parent: self.call_of(entry), at: Some(entry), after: Some(entry) };
        let outer =
            self.lineage(own.parent).filter(|&it| it != CallId::TOP).map(|it| self[it].fork);
        std::iter::once(own).chain(outer)
    }

    pub fn function(&self, call: CallId) -> Option<PlaceId> {
        Some(self.site(self[call].start?).at)
    }

    pub fn start_job(&self, call: CallId) -> Option<JobId> {
        self.job(self[call].start?)
    }

    pub fn is_async(&self, call: CallId) -> bool {
        self.function(call).is_some_and(|it| self.trace[it].kind == PlaceKind::AsyncFunction)
    }

    /// The promise that a call returns, if it returns one.
    pub fn promise_of(&self, call: CallId) -> Option<PromiseId> {
        if !self.is_async(call) {
            return self.value(self[call].result?).as_promise();
        }
        let made = self[self[call].start?].when.promises as usize;
        Some(PromiseId::new(made.checked_sub(1)?))
    }

    /// The calls that were made on the way from a call's beginning to its result.
    pub fn callees(&self, result: EntryId) -> impl Iterator<Item = CallId> {
        let beginning = self.partner(result);
        let first = self.calls.partition_point(|call| call.start < beginning);
        let during = (first..self.calls.len())
            .map(CallId)
            .take_while(move |&it| self[it].start < Some(result));
        during.filter(move |&it| beginning.is_some() && self[it].fork.at == beginning)
    }

    pub(super) fn call_mut(&mut self, call: CallId) -> &mut Call {
        &mut self.calls[call.0]
    }
}

impl std::ops::Index<CallId> for Flow<'_> {
    type Output = Call;

    fn index(&self, id: CallId) -> &Call {
        &self.calls[id.0]
    }
}
