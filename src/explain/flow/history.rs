//! Every write to the variable or property that a name means at some step.

use super::{AccessId, Cell, CellId, Flow, Key};
use crate::trace::audit::Datum;
use crate::trace::{PlaceId, StepId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub step: StepId,
    pub at: PlaceId,
    /// The async call that wrote it, such as `deposit(50)`.
    pub by: String,
    pub value: Option<String>,
}

/// `path` is a variable's name, and then the keys that lead from it, as in `["wallet", "balance"]`.
/// `None` if the run shows no such thing.
pub fn history(flow: &Flow, step: StepId, path: &[String]) -> Option<Vec<Change>> {
    let cell = by_value(flow, step, path).or_else(|| by_text(flow, step, &path.join(".")))?;
    let change = |&write: &AccessId| {
        let entry = flow[write].entry;
        Change {
            step: flow[entry].when.step,
            at: flow.site(entry).at,
            by: flow.actor(entry),
            value: flow.held(write),
        }
    };
    Some(flow.writes(cell).iter().map(change).collect())
}

/// Follows the keys from the object that the first name holds.
fn by_value(flow: &Flow, step: StepId, path: &[String]) -> Option<CellId> {
    let (first, keys) = path.split_first()?;
    let held = |cell: CellId| {
        let accesses = || flow.writes(cell).iter().chain(flow.reads(cell)).copied();
        let is_past = |&it: &AccessId| flow[flow[it].entry].when.step <= step;
        flow[accesses().filter(is_past).max().or_else(|| accesses().min())?].value.clone()
    };
    keys.iter().try_fold(by_text(flow, step, first)?, |cell, key| {
        let object = held(cell)?;
        let unquoted = Datum::text(key.trim_matches(['\'', '"']));
        let entry_key = key.parse().map_or(unquoted.clone(), Datum::number);
        let own = flow.cell_id(&flow.property(&object, unquoted)?);
        own.or_else(|| flow.cell_id(&Cell::Member(object, Key::Entry(entry_key))))
    })
}

/// The cell that the code nearest to the step reads or writes under this name.
fn by_text(flow: &Flow, step: StepId, text: &str) -> Option<CellId> {
    let past = flow.audit.entries.partition_point(|entry| entry.when.step <= step);
    let here = flow.entries_from(past.saturating_sub(1)).next()?;
    let accesses = flow.cells().flat_map(|cell| flow.writes(cell).iter().chain(flow.reads(cell)));
    let nearest =
        accesses.filter(|&&it| flow.site(flow[it].entry).text == text).min_by_key(|&&it| {
            let entry = flow[it].entry;
            let kinship =
                flow.lineage(flow.call_of(here)).position(|call| call == flow.call_of(entry));
            (kinship.unwrap_or(usize::MAX), entry.index().abs_diff(here.index()))
        })?;
    Some(flow[*nearest].cell)
}
