//! Who read and wrote what, in which async call: the sense that is made of an [`Audit`].
//!
//! Three things are worked out in one pass over its entries: the tree of calls (`calls.rs`), the
//! accesses to each variable, property and entry (`cells.rs`), and where each value came from
//! (`sources.rs`).

mod calls;
mod cells;
mod guards;
mod history;
mod methods;
mod objects;
mod phrases;
mod sources;

use rustc_hash::FxHashMap;

pub use calls::{Call, CallId};
pub use cells::{AccessId, Cell, CellId, Key, Reading};
pub use guards::Guards;
pub use history::{Change, history};
pub use sources::Trail;

use super::Narrator;
use crate::trace::audit::{Audit, Datum, Entry, Invocation, Mark, Operation, Site};
use crate::trace::{EntryId, JobId, SiteId, Trace};

pub struct Flow<'a> {
    pub narrator: Narrator<'a>,
    pub trace: &'a Trace,
    pub audit: &'a Audit,
    calls: Vec<Call>,
    cells: cells::Cells,
    objects: objects::Objects,
    /// One for each entry.
    links: Vec<Link>,
}

/// What is known of an entry beyond itself.
#[derive(Default)]
struct Link {
    call: CallId,
    /// Where that call stands after it: at the innermost call that it has begun, or else here.
    standing: Option<EntryId>,
    /// The other report of an expression that reports twice.
    partner: Option<EntryId>,
    operands: Vec<EntryId>,
    /// The entries of other calls that its value comes from.
    inflows: Vec<EntryId>,
    /// It calls one of the user's functions, and so its arguments need not reach its result.
    calls_user: bool,
    read: Option<AccessId>,
    writes: std::ops::Range<usize>,
}

/// What only the pass itself needs.
#[derive(Default)]
struct Progress {
    /// The last result of each site in each call.
    latest: FxHashMap<(CallId, SiteId), EntryId>,
    /// By value, the entries at which it was returned or passed on.
    departures: FxHashMap<Datum, Vec<EntryId>>,
    /// The calls that are known to be on the stack, by depth.
    stack: Vec<Option<CallId>>,
    job: Option<JobId>,
}

impl<'a> Flow<'a> {
    /// `narrator` must be that of the audited run.
    pub fn new(narrator: Narrator<'a>, audit: &'a Audit) -> Self {
        let mut flow = Self {
            narrator,
            trace: narrator.trace,
            audit,
            calls: vec![Call::default()],
            cells: cells::Cells::default(),
            objects: objects::Objects::default(),
            links: Vec::with_capacity(audit.entries.len()),
        };
        let mut progress = Progress::default();
        for id in flow.entries() {
            flow.place_in_call(id, &mut progress);
            if !audit[id].is_beginning {
                flow.find_sources(id, &mut progress);
                flow.note_accesses(id);
                progress.latest.insert((flow.call_of(id), audit[id].site), id);
            }
        }
        flow
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = EntryId> + use<> {
        self.entries_from(0)
    }

    pub fn entries_from(&self, index: usize) -> impl DoubleEndedIterator<Item = EntryId> + use<> {
        (index..self.audit.entries.len()).map(EntryId::new)
    }

    /// The entries from this one on, for as long as the same job runs.
    pub fn rest_of_job(&self, first: EntryId) -> impl Iterator<Item = EntryId> {
        self.entries_from(first.index()).take_while(move |&it| self.job(it) == self.job(first))
    }

    pub fn marks(&self, kind: &str) -> impl DoubleEndedIterator<Item = &'a Mark> {
        self.audit.marks.iter().filter(move |mark| mark.kind == kind)
    }

    pub fn site(&self, entry: EntryId) -> &'a Site {
        &self.audit[self.audit[entry].site]
    }

    pub fn value(&self, entry: EntryId) -> &'a Datum {
        &self.audit[entry].value
    }

    pub fn job(&self, entry: EntryId) -> Option<JobId> {
        self.audit[entry].when.job
    }

    pub fn call_of(&self, entry: EntryId) -> CallId {
        self.links[entry.index()].call
    }

    /// The beginning of a call for its result, and the result for its beginning.
    pub fn partner(&self, entry: EntryId) -> Option<EntryId> {
        self.links[entry.index()].partner
    }

    pub fn invocation(&self, entry: EntryId) -> Option<&'a Invocation> {
        if let Operation::Call(call) = &self.site(entry).operation { Some(call) } else { None }
    }

    /// The name of the function that an entry calls, unless that is the user's own.
    pub fn builtin(&self, entry: EntryId) -> Option<&'a str> {
        let name = &*self.invocation(entry)?.name;
        (!self.links[entry.index()].calls_user).then_some(name)
    }

    pub fn receiver(&self, call: EntryId) -> Option<EntryId> {
        self.operand(call, self.invocation(call)?.receiver)
    }

    pub fn argument(&self, call: EntryId, index: usize) -> Option<EntryId> {
        self.operand(call, *self.invocation(call)?.arguments.get(index)?)
    }

    fn operand(&self, entry: EntryId, site: Option<SiteId>) -> Option<EntryId> {
        let mut operands = self.links[entry.index()].operands.iter().copied();
        operands.find(|&it| Some(self.audit[it].site) == site)
    }
}

impl std::ops::Index<EntryId> for Flow<'_> {
    type Output = Entry;

    fn index(&self, id: EntryId) -> &Entry {
        &self.audit[id]
    }
}
