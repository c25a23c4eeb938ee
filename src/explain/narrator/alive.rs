//! All that keeps Node alive at the end of a run, or would have, each with its line.

use indexmap::IndexMap;

use super::Narrator;
use crate::explain::text::grouped;
use crate::tr;
use crate::trace::{JobId, JobKind, PlaceId};

/// So many places are named.
const MOST_NAMED: usize = 12;

/// A server, a socket, a timer or a piece of I/O, in a sentence.
pub(super) type Holder = (Option<PlaceId>, String);

impl Narrator<'_> {
    pub(super) fn open_handles(&self) -> impl Iterator<Item = Holder> {
        let handles = self.trace.open_handles(self.trace.last_step(), usize::MAX).head;
        handles.into_iter().map(|handle| {
            let what = self.name(handle.what);
            (handle.at, self.located(&tr!(self.lang, "the {what}", " {what} 句柄"), handle.at))
        })
    }

    pub(super) fn holder(&self, job: JobId) -> Holder {
        (self.trace[job].at, self.untagged_phrase(job))
    }

    /// The timers and I/O that the program itself waits for. A socket's jobs run Node's own code.
    pub(super) fn asked_for(&self) -> Vec<JobId> {
        let mut waiting = self.trace.holding_loop(self.trace.last_step(), usize::MAX).head;
        waiting.retain(|&job| {
            !matches!(self.trace[job].kind, JobKind::Network | JobKind::Close | JobKind::Message)
        });
        waiting
    }

    /// `a; b ×3`, and how many places that is.
    pub(super) fn listed(&self, holders: impl Iterator<Item = Holder>) -> (String, usize) {
        let mut counts: IndexMap<Holder, usize> = IndexMap::new();
        holders.for_each(|holder| *counts.entry(holder).or_default() += 1);
        counts.sort_by_cached_key(|(at, _), _| at.is_none());
        let named = |((_, holder), &count): (&Holder, &usize)| match count {
            1 => holder.clone(),
            _ => format!("{holder} ×{}", grouped(count)),
        };
        let mut list: Vec<_> = counts.iter().take(MOST_NAMED).map(named).collect();
        if let Some(more @ 1..) = counts.len().checked_sub(MOST_NAMED) {
            list.push(tr!(self.lang, "and {more} more", "另有 {more} 项"));
        }
        (list.join(self.lang.pick("; ", "；")), counts.len())
    }
}
