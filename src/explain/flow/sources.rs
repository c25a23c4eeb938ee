//! Where a value came from: through operands, variables, arguments, results and promises.

use super::{AccessId, CallId, Cell, Flow, Progress};
use crate::trace::EntryId;
use crate::trace::audit::{Datum, Operation, Origin, Usage};

/// A trail is followed back through at most this many entries, the nearest first.
const LONGEST_TRAIL: usize = 120;
/// A value that arrives is sought among so many of the last times that it was passed on.
const DEPARTURES_SEARCHED: usize = 32;

/// The entries that went into a value, each with the index of the one that it went into.
pub struct Trail(Vec<(EntryId, usize)>);

impl Trail {
    pub fn entries(&self) -> impl Iterator<Item = EntryId> {
        self.0.iter().map(|&(entry, _)| entry)
    }

    /// The way from one of its entries to the value.
    pub fn path_from(&self, entry: EntryId) -> impl Iterator<Item = EntryId> {
        let first = self.0.iter().position(|it| it.0 == entry);
        std::iter::successors(first, |&index| (index > 0).then(|| self.0[index].1))
            .map(|it| self.0[it].0)
    }
}

impl Flow<'_> {
    /// Follows a value back, but not beyond the entries for which `goes_on` is false.
    pub fn trail(&self, from: EntryId, goes_on: impl Fn(EntryId) -> bool) -> Trail {
        let mut reached = vec![(from, 0)];
        let mut next = 0;
        while let Some(&(entry, _)) = reached.get(next).filter(|_| reached.len() < LONGEST_TRAIL) {
            if next == 0 || goes_on(entry) {
                for source in self.sources(entry).take(LONGEST_TRAIL) {
                    if source < from && reached.iter().all(|it| it.0 != source) {
                        reached.push((source, next));
                    }
                }
            }
            next += 1;
        }
        Trail(reached)
    }

    pub fn reads_in(&self, trail: &Trail) -> impl Iterator<Item = AccessId> {
        trail.entries().filter_map(|entry| self.read_at(entry))
    }

    pub fn read_at(&self, entry: EntryId) -> Option<AccessId> {
        self.links[entry.index()].read
    }

    fn sources(&self, entry: EntryId) -> impl Iterator<Item = EntryId> {
        let link = &self.links[entry.index()];
        let receiver = self.receiver(entry);
        let operands = link.operands.iter().copied();
        let operands = operands.filter(move |&it| !link.calls_user || Some(it) == receiver);
        operands
            .chain(link.inflows.iter().copied())
            .chain(link.read.and_then(|it| self.own_write(it)))
    }

    /// The write that a read saw, if its call was only keeping the value there.
    fn own_write(&self, read: AccessId) -> Option<EntryId> {
        let (read, write) = (&self[read], &self[self[read].previous?]);
        let (reader, writer) = (self.call_of(read.entry), self.call_of(write.entry));
        let is_local = matches!(self[read.cell], Cell::Variable(_, Some(_)));
        let is_constant = self.writes(read.cell).len() == 1;
        let is_own = reader == writer
            || is_local
            || is_constant && (self.is_within(reader, writer) || self.is_within(writer, reader));
        is_own.then_some(write.entry)
    }

    pub(super) fn find_sources(&mut self, id: EntryId, progress: &mut Progress) {
        let (site, call) = (self.site(id), self.call_of(id));
        let latest = |site| progress.latest.get(&(call, site)).copied();
        // An operand that was skipped this time has an older result.
        let since = latest(self[id].site);
        let operands =
            site.operands.iter().filter_map(|&it| latest(it)).filter(|&it| Some(it) > since);
        self.links[id.index()].operands = operands.collect();

        let inflows = match site.operation {
            Operation::Bind(_, Origin::Part { whole, .. }) => {
                self.links[id.index()].operands.extend(whole.and_then(latest));
                Vec::new()
            }
            Operation::Bind(_, Origin::Parameter) => {
                self.call_mut(call).parameters.push(id);
                self.arguments_for(id, progress)
            }
            Operation::Await => self.awaited_source(id, progress).into_iter().collect(),
            Operation::Call(_) => {
                self.callees(id).filter_map(|it| self[it].result).take(LONGEST_TRAIL).collect()
            }
            Operation::Read(_) => self.getter_result(id).into_iter().collect(),
            Operation::Write(..) => self.partner(id).into_iter().collect(),
            _ => Vec::new(),
        };
        self.links[id.index()].inflows = inflows;

        if site.usage == Usage::Returned {
            self.call_mut(call).result = Some(id);
            // An async function or a callback returns after the call that it stems from.
            if let Some(result) = self[call]
                .fork
                .at
                .filter(|&at| self[at].is_beginning)
                .and_then(|at| self.partner(at))
            {
                self.links[result.index()].inflows.push(id);
            }
        }
        let is_literal = matches!(site.operation, Operation::Compute) && site.operands.is_empty();
        if matches!(site.usage, Usage::Returned | Usage::Passed)
            && !is_literal
            && *self.value(id) != Datum::Undefined
        {
            progress.departures.entry(self.value(id).clone()).or_default().push(id);
        }
    }

    fn getter_result(&self, read: EntryId) -> Option<EntryId> {
        let before = EntryId::new(read.index().checked_sub(1)?);
        let is_deeper = self[before].when.depth > self[read].when.depth;
        (is_deeper && self.value(before) == self.value(read)).then_some(before)
    }

    fn departures<'p>(
        &self,
        arrival: EntryId,
        progress: &'p Progress,
    ) -> impl Iterator<Item = EntryId> + use<'p> {
        let all = progress.departures.get(self.value(arrival)).map_or(&[][..], Vec::as_slice);
        all.iter().rev().take(DEPARTURES_SEARCHED).copied()
    }

    /// Where the awaited work last handed this very value on.
    fn awaited_source(&self, id: EntryId, progress: &Progress) -> Option<EntryId> {
        let operand = *self.links[id.index()].operands.first()?;
        let since = self.partner(operand).unwrap_or(operand);
        self.departures(id, progress).find(|&it| self.stems_from(it, self.call_of(id), since, id))
    }

    fn arguments_for(&self, parameter: EntryId, progress: &Progress) -> Vec<EntryId> {
        let call = &self[self.call_of(parameter)];
        let is_equal = |&it: &EntryId| self.value(it) == self.value(parameter);
        if self[parameter].when.depth > 1 {
            let standing = self.fork_after(self[call.caller].last).at;
            let Some(beginning) = standing.filter(|&it| self[it].is_beginning) else {
                return standing.into_iter().filter(is_equal).collect();
            };
            let sites = self.site(beginning).operands.iter();
            let given: Vec<_> =
                sites.filter_map(|&it| progress.latest.get(&(call.caller, it)).copied()).collect();
            return given.iter().copied().find(is_equal).map_or(given, |same| vec![same]);
        }
        let (Some(since), Some(until)) = (call.fork.at, call.fork.after) else { return Vec::new() };
        let mut departures = self.departures(parameter, progress);
        let handed = departures.find(|&it| self.stems_from(it, call.fork.parent, since, until));
        handed.or_else(|| self.partner(since)).into_iter().collect()
    }

    /// Whether an entry is part of the work that `call` started between two of its own.
    fn stems_from(&self, entry: EntryId, call: CallId, since: EntryId, until: EntryId) -> bool {
        let fork = self.forks(entry).find(|fork| fork.parent == call);
        fork.and_then(|fork| fork.after).is_some_and(|after| (since..=until).contains(&after))
    }
}
