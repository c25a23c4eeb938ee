//! A write that was worked out from a value which another call has replaced since.

use super::{FindingKind, Review};
use crate::explain::flow::{AccessId, CallId, Cell, CellId, Flow, Key, Trail};
use crate::tr;
use crate::trace::EntryId;
use crate::trace::audit::{Manner, Operation, Origin, Usage};

/// Of the writes since a read, only so many of the latest are looked at.
const WRITES_SEARCHED: usize = 32;

/// A write, with the read of the same cell that its value comes from.
struct Update {
    write: AccessId,
    read: AccessId,
    /// From the read to the write.
    path: Vec<EntryId>,
}

impl Review<'_> {
    pub(super) fn lost_updates(&mut self) {
        let flow = self.flow;
        for write in flow.all_writes().filter(|&it| flow.is_assignment(it)) {
            self.stale_write(write);
            self.dropped_items(write);
        }
    }

    fn stale_write(&mut self, write: AccessId) -> Option<()> {
        let (flow, lang) = (self.flow, self.lang);
        flow[write].previous?;
        let update =
            Update::of(flow, write).filter(|it| flow[it.read].previous != flow[write].previous)?;
        let (read, written) = (flow[update.read].entry, flow[write].entry);
        let [reader, writer] = update.ends(flow);
        if flow.job(read) == flow.job(written)
            || self.has(FindingKind::LostUpdate, flow.site(writer).at)
        {
            return None;
        }
        let since = std::iter::successors(flow[write].previous, |&it| flow[it].previous);
        let mut since = since.take(WRITES_SEARCHED).take_while(|&it| flow[it].entry > read);
        let lost = since.find(|&other| update.overwrites(flow, other))?;
        if self.has_checked_since(write, flow[lost].entry) {
            return None;
        }

        let theirs = Update::of(flow, lost);
        let [their_reader, their_writer] =
            theirs.as_ref().map_or([flow[lost].entry; 2], |it| it.ends(flow));
        let [us, them] = flow.rivals([writer, their_writer]);
        let what = flow.cell_phrase(write);
        let reads = |who: &str, read| match flow.held(read) {
            Some(value) => tr!(lang, "{who} reads {value}", "{who}读到 {value}"),
            None => tr!(lang, "{who} reads it", "{who}读取它"),
        };
        let writes = |who: &str, write| match flow.held(write) {
            Some(value) => tr!(lang, "{who} writes {value}", "{who}写入 {value}"),
            None => tr!(lang, "{who} writes it", "{who}写入它"),
        };
        let last = writes(&us, write);
        let mut story = vec![
            (read, flow.beat(reader, reads(&us, update.read))),
            (flow[lost].entry, flow.beat(their_writer, writes(&them, lost))),
            (
                written,
                flow.beat(writer, tr!(lang, "{last}, from its old read", "{last}，依据的还是旧值")),
            ),
        ];
        story.extend(
            theirs.map(|it| (flow[it.read].entry, flow.beat(their_reader, reads(&them, it.read)))),
        );
        story.sort_by_key(|(entry, beat)| (beat.step, *entry));
        let message = tr!(
            lang,
            "{us} read {what} before it waited, and writes it from that old value. What {them} wrote meanwhile is lost.",
            "{us}在等待之前读取了{what}，之后又按这个旧值写回去，{them}在此期间写入的内容就丢了。"
        );
        let story = story.into_iter().map(|(_, beat)| beat).collect();
        self.add(FindingKind::LostUpdate, Some(flow.site(writer).at), message, story);
        Some(())
    }

    /// A list is used, and emptied after a wait, with what others have added unseen.
    fn dropped_items(&mut self, write: AccessId) -> Option<()> {
        let (flow, lang) = (self.flow, self.lang);
        let (written, call) = (flow[write].entry, flow.call_of(flow[write].entry));
        let is_emptied = matches!(&*flow.shown(written), "[]" | "Map(0) {}" | "Set(0) {}");
        let is_own = |&it: &EntryId| {
            flow.job(it) != flow.job(written) && flow.is_within(call, flow.call_of(it))
        };
        let earlier =
            before(flow, flow.reads(flow[write].cell), written).iter().rev().take(WRITES_SEARCHED);
        let is_used = |&it: &EntryId| !matches!(&flow.site(it).usage, Usage::Opened(key) if adds_or_counts(key));
        let read = earlier
            .map(|&it| flow[it].entry)
            .filter(|_| is_emptied)
            .filter(is_used)
            .find(is_own)?;
        let list = flow.value(read);
        let size = flow.cell_id(&Cell::Member(list.clone(), Key::Size))?;
        let added = flow[*before(flow, flow.writes(size), written).last()?].entry;
        let is_foreign = added > read
            && flow.call_of(read) != CallId::TOP
            && !flow.is_within(flow.call_of(added), flow.call_of(read));
        let is_seen = |it: EntryId| flow.value(it) == list && is_used(&it);
        let is_current = flow[write].previous.is_none_or(|it| flow[it].entry < read);
        if !is_foreign
            || !is_current
            || !flow.builtin(added).is_some_and(adds_or_counts)
            || flow.entries_from(added.index()).any(is_seen)
        {
            return None;
        }
        let [us, them] = flow.rivals([written, added]);
        let (what, item) = (flow.cell_phrase(write), flow.shown(flow.argument(added, 0)?));
        let message = tr!(
            lang,
            "{us} used {what} before it waited, and empties it afterwards. What {them} added meanwhile is lost.",
            "{us}在等待之前用了{what}，之后又把它清空，{them}在此期间加入的内容就丢了。"
        );
        let story = vec![
            flow.beat(read, tr!(lang, "{us} uses it", "{us}使用它")),
            flow.beat(added, tr!(lang, "{them} adds {item}", "{them}加入 {item}")),
            flow.beat(written, tr!(lang, "{us} empties it", "{us}把它清空")),
        ];
        self.add(FindingKind::LostUpdate, Some(flow.site(written).at), message, story);
        Some(())
    }

    /// Whether a write was let through by a test that saw the cell as it was after `change`.
    fn has_checked_since(&self, write: AccessId, change: EntryId) -> bool {
        let flow = self.flow;
        let mut reads =
            self.guards.of_entry(flow, flow[write].entry).map(|guard| &flow[guard.read]);
        reads.any(|read| read.cell == flow[write].cell && read.entry > change)
    }
}

impl Update {
    /// With the latest such read.
    fn of(flow: &Flow, write: AccessId) -> Option<Self> {
        let cell = flow[write].cell;
        let trail = data_trail(flow, flow.source_of(write), cell);
        let reads = flow
            .reads_in(&trail)
            .filter(|&it| flow[it].cell == cell && !only_decides(flow, flow[it].entry));
        let read = reads.max_by_key(|&it| flow[it].entry)?;
        Some(Self { write, read, path: trail.path_from(flow[read].entry).collect() })
    }

    /// The read and the write as the function sees them that holds the value in between. Either
    /// may happen deep inside a store that it calls.
    fn ends(&self, flow: &Flow) -> [EntryId; 2] {
        let is_handed_down = |it: &EntryId| {
            matches!(flow.site(*it).operation, Operation::Bind(_, Origin::Parameter))
                && flow[flow.call_of(*it)].is_direct
        };
        let written = flow[self.write].entry;
        let encloses_write =
            |it: &EntryId| flow.is_within(flow.call_of(written), flow.call_of(*it));
        let handed = self
            .path
            .iter()
            .position(|it| is_handed_down(it) && encloses_write(it))
            .filter(|&it| it > 0);
        let source = Some(flow.source_of(self.write))
            .filter(|&it| flow.call_of(it) != flow.call_of(written));
        let writer = handed.map(|index| self.path[index - 1]).or(source).unwrap_or(written);
        let holder = flow.call_of(writer);
        let makers: Vec<_> =
            std::iter::successors(Some(holder), |&it| (it != CallId::TOP).then(|| flow[it].maker))
                .collect();
        let reader = self.path.iter().copied().find(|&it| makers.contains(&flow.call_of(it)));
        [reader.unwrap_or(writer), writer]
    }

    /// Whether another call's write, made since the read, is undone by this one.
    fn overwrites(&self, flow: &Flow, other: AccessId) -> bool {
        let (read, written, theirs) =
            (flow[self.read].entry, flow[self.write].entry, flow[other].entry);
        let old = &flow[self.read].value;
        let is_on_our_way = flow
            .forks(written)
            .any(|fork| fork.parent == flow.call_of(theirs) && Some(theirs) <= fork.after);
        if is_on_our_way || old.is_some() && *old == flow[other].value {
            return false;
        }
        let ours = flow.common_call(read, written);
        if !flow.is_within(flow.call_of(theirs), ours) {
            // Going back to a value that was kept for that purpose is no update, unless this call
            // had changed it and is now taking that back.
            let is_reset = old.is_some() && *old == flow[self.write].value;
            let since = before(flow, flow.writes(flow[other].cell), written)
                .iter()
                .rev()
                .take(WRITES_SEARCHED);
            let mut since = since.map(|&it| flow[it].entry).take_while(|&it| it > read);
            return !is_reset
                || since.any(|it| flow.is_within(flow.call_of(it), ours))
                || self.has_twin(flow, other);
        }
        let began = flow.branch(ours, theirs).and_then(|it| flow[it].fork.after);
        let is_bystander = flow.call_of(read) == flow.call_of(written)
            && began < Some(read)
            && *old != flow[self.write].value;
        is_bystander || self.has_twin(flow, other)
    }

    /// Whether the other write is the same code's, from a read of its own.
    fn has_twin(&self, flow: &Flow, other: AccessId) -> bool {
        let site = |access: AccessId| flow[flow[access].entry].site;
        site(other) == site(self.write)
            && Self::of(flow, other)
                .is_some_and(|twin| twin.read != self.read && site(twin.read) == site(self.read))
    }
}

/// What a value was worked out from, as far as the reads of `cell`.
pub(super) fn data_trail(flow: &Flow, from: EntryId, cell: CellId) -> Trail {
    flow.trail(from, |it| {
        flow.read_at(it).is_none_or(|read| flow[read].cell != cell) && !only_decides(flow, it)
    })
}

/// As `x` does in `x = x || await load()`.
fn only_decides(flow: &Flow, entry: EntryId) -> bool {
    let site = flow.site(entry);
    let is_logical = matches!(site.operation, Operation::Write(_, Manner::Logical(_)));
    let Usage::Tested(branches) = &site.usage else {
        return is_logical && flow[entry].is_beginning;
    };
    branches[usize::from(flow.value(entry).is_truthy())].governs.contains(&site.range.start)
}

fn before<'f>(flow: &Flow, accesses: &'f [AccessId], entry: EntryId) -> &'f [AccessId] {
    &accesses[..accesses.partition_point(|&it| flow[it].entry < entry)]
}

fn adds_or_counts(method: &str) -> bool {
    matches!(method, "push" | "unshift" | "add" | "set" | "length" | "size")
}
