//! The tests that let a piece of code run, and what they read.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{AccessId, CallId, Flow};
use crate::trace::EntryId;
use crate::trace::audit::{Operation, Usage};

/// Of each call, only so many of the latest guards are looked at.
const GUARDS_SEARCHED: usize = 64;
/// A guard that throws is taken to stop so many of its callers.
const CALLERS_STOPPED: usize = 3;

/// One read that went into one test.
#[derive(Clone, Debug)]
pub struct Guard {
    pub test: EntryId,
    pub read: AccessId,
    /// The entry that can be given another value, to see what the test would have made of it.
    pub lever: EntryId,

    /// From which of the call's entries on it counts, and for which of its code.
    since: EntryId,
    governs: Range<usize>,
}

/// By call, in order. Only reads of what is assigned somewhere are kept.
pub struct Guards(FxHashMap<CallId, Vec<Guard>>);

impl Guards {
    pub fn of(flow: &Flow) -> Self {
        let mut guards: FxHashMap<CallId, Vec<Guard>> = FxHashMap::default();
        for test in flow.entries().filter(|&it| !flow[it].is_beginning) {
            let Usage::Tested(branches) = &flow.site(test).usage else { continue };
            let branch = &branches[usize::from(flow.value(test).is_truthy())];
            if branch.governs.is_empty() {
                continue;
            }
            let trail =
                flow.trail(test, |it| !flow.read_at(it).is_some_and(|read| is_shared(flow, read)));
            // Behind the nearest read of a cell lie only its earlier values.
            let mut cells = FxHashSet::default();
            for read in flow
                .reads_in(&trail)
                .filter(|&read| changes(flow, read) && cells.insert(flow[read].cell))
            {
                let is_lever =
                    |it: &EntryId| !matches!(flow.site(*it).operation, Operation::Bind(..));
                let lever = trail.path_from(flow[read].entry).find(is_lever).unwrap_or(test);
                let reach = if branch.governs_callers { 1 + CALLERS_STOPPED } else { 1 };
                for (level, fork) in flow.forks(test).take(reach).enumerate() {
                    let governs = if level == 0 { branch.governs.clone() } else { 0..usize::MAX };
                    let since = fork.after.unwrap_or(test);
                    guards.entry(fork.parent).or_default().push(Guard {
                        test,
                        read,
                        lever,
                        since,
                        governs,
                    });
                }
            }
        }
        guards.values_mut().for_each(|list| list.sort_by_key(|guard| guard.since));
        Self(guards)
    }

    /// The guards that let an entry happen, the nearest first.
    pub fn of_entry<'g>(
        &'g self,
        flow: &'g Flow,
        entry: EntryId,
    ) -> impl Iterator<Item = &'g Guard> {
        flow.forks(entry).flat_map(move |fork| {
            let all = self.0.get(&fork.parent).map_or(&[][..], Vec::as_slice);
            let earlier = &all[..all.partition_point(|guard| Some(guard.since) <= fork.after)];
            let position = fork.at.map(|at| flow.site(at).range.start);
            let governs = move |guard: &&Guard| {
                guard.test < entry && position.is_some_and(|it| guard.governs.contains(&it))
            };
            earlier.iter().rev().take(GUARDS_SEARCHED).filter(governs)
        })
    }
}

fn changes(flow: &Flow, read: AccessId) -> bool {
    let last = flow.writes(flow[read].cell).last();
    last.is_some_and(|&it| !matches!(flow.site(flow[it].entry).operation, Operation::Bind(..)))
}

/// Whether calls other than the reader's own write it.
fn is_shared(flow: &Flow, read: AccessId) -> bool {
    let last = flow.writes(flow[read].cell).last();
    changes(flow, read)
        && last.is_some_and(|&it| flow.call_of(flow[it].entry) != flow.call_of(flow[read].entry))
}
