//! The reads and writes of each variable, property, entry of a collection, and file.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Flow;
use crate::trace::EntryId;
use crate::trace::audit::{self, Binding, Datum, Manner, Operation, Origin, Species, Target};

/// The properties through which the text of a node is set. They count as one.
const CONTENT: [&str; 5] = ["textContent", "innerText", "innerHTML", "data", "nodeValue"];

/// Something that holds a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// With the start of the call or round that it belongs to.
    Variable(Binding, Option<EntryId>),
    Member(Datum, Key),
    File(Datum),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Property(Datum),
    /// What a collection has under this key, or whether it has this item.
    Entry(Datum),
    /// How many items a collection has. A search through them reads this too.
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AccessId(usize);

#[derive(Clone, Debug)]
pub struct Access {
    pub entry: EntryId,
    pub cell: CellId,
    /// `None` for a write.
    pub reading: Option<Reading>,
    /// What the cell holds, if that is known. What is absent is `undefined`.
    pub value: Option<Datum>,
    /// The entry that has that very value, and so its preview.
    pub shown_by: Option<EntryId>,
    /// The last write before it.
    pub previous: Option<AccessId>,
}

/// What the expression that reads a cell gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Value,
    Presence,
    Index,
    /// The first item that passes a test, or whether there is one.
    Search,
}

#[derive(Default)]
pub(super) struct Cells {
    accesses: Vec<Access>,
    all: IndexMap<Cell, Uses, FxBuildHasher>,
    /// The `style` and `classList` of nodes.
    parts_of_page: FxHashSet<Datum>,
}

#[derive(Default)]
struct Uses {
    reads: Vec<AccessId>,
    writes: Vec<AccessId>,
    known: Option<Datum>,
}

impl Flow<'_> {
    pub fn cells(&self) -> impl Iterator<Item = CellId> + use<> {
        (0..self.cells.all.len()).map(CellId)
    }

    pub fn cell_id(&self, cell: &Cell) -> Option<CellId> {
        self.cells.all.get_index_of(cell).map(CellId)
    }

    pub fn writes(&self, cell: CellId) -> &[AccessId] {
        &self.cells.all[cell.0].writes
    }

    pub fn reads(&self, cell: CellId) -> &[AccessId] {
        &self.cells.all[cell.0].reads
    }

    /// Every write, in order.
    pub fn all_writes(&self) -> impl Iterator<Item = AccessId> {
        (0..self.cells.accesses.len()).map(AccessId).filter(|&it| self[it].reading.is_none())
    }

    /// A method that adds an item writes both the size and the entry.
    pub fn writes_at(&self, entry: EntryId) -> impl Iterator<Item = AccessId> + use<> {
        self.links[entry.index()].writes.clone().map(AccessId)
    }

    pub fn write_at(&self, entry: EntryId) -> Option<AccessId> {
        self.writes_at(entry).last()
    }

    /// The entry from which the value of a write can be followed back.
    pub fn source_of(&self, write: AccessId) -> EntryId {
        self[write].shown_by.unwrap_or(self[write].entry)
    }

    /// Whether a write gives a value of the program's choosing, and not a size or a presence.
    pub fn is_assignment(&self, write: AccessId) -> bool {
        let is_binding = matches!(self.site(self[write].entry).operation, Operation::Bind(..));
        !is_binding
            && (self[write].shown_by.is_some() || self.invocation(self[write].entry).is_none())
    }

    pub fn is_on_page(&self, cell: CellId) -> bool {
        let Cell::Member(object, _) = &self[cell] else { return false };
        matches!(object, Datum::Object(_, Species::Node))
            || self.cells.parts_of_page.contains(object)
    }

    pub(super) fn note_accesses(&mut self, id: EntryId) {
        let value = self.value(id);
        match &self.site(id).operation {
            Operation::Read(target) => {
                let Some(cell) = self.cell_of(id, target) else { return };
                if let Cell::Member(Datum::Object(_, Species::Node), Key::Property(key)) = &cell
                    && matches!(key.as_text(), Some("style" | "classList"))
                {
                    self.cells.parts_of_page.insert(value.clone());
                }
                self.add(id, cell, Some(Reading::Value), Some(id));
            }
            Operation::Write(target, manner) => {
                let Some(cell) = self.cell_of(id, target) else { return };
                self.note_write(id, cell, *manner);
            }
            Operation::Bind(binding, origin) => {
                if let Origin::Part { whole, key: Some(key) } = origin
                    && let Some(cell) = self
                        .operand(id, *whole)
                        .and_then(|it| self.property(self.value(it), Datum::text(key)))
                {
                    self.add(id, cell, Some(Reading::Value), Some(id));
                }
                self.add(id, Cell::Variable(binding.clone(), self[id].scope), None, Some(id));
            }
            Operation::Build(_) => _ = self.objects.literals.insert(value.clone(), id),
            Operation::Call(_) => _ = self.note_method(id),
            _ => {}
        }
    }

    fn cell_of(&self, id: EntryId, target: &Target) -> Option<Cell> {
        let (object, key) = match target {
            Target::Variable(binding) => {
                return Some(Cell::Variable(binding.clone(), self[id].scope));
            }
            Target::Property { object, key } => (self.operand(id, *object)?, key),
        };
        let key = match key {
            audit::Key::Named(name) => Datum::Text(Arc::clone(name), 0),
            audit::Key::Computed(site) => self.value(self.operand(id, *site)?).clone(),
        };
        self.property(self.value(object), key)
    }

    fn note_write(&mut self, id: EntryId, cell: Cell, manner: Manner) {
        if let Some(beginning) = self.partner(id) {
            // Only a variable can be read a second time without side effects.
            let shown_by = matches!(cell, Cell::Variable(..)).then_some(beginning);
            self.add(beginning, cell.clone(), Some(Reading::Value), shown_by);
        }
        match manner {
            Manner::Logical(right) if right.is_some() && self.operand(id, right).is_none() => {}
            Manner::Count(change) => {
                self.add(id, cell.clone(), Some(Reading::Value), None);
                let value = self.value(id).as_number().map(|it| Datum::number(it + change));
                self.add_implied(id, cell, value);
            }
            Manner::Delete => self.add_implied(id, cell, Some(Datum::Undefined)),
            _ => {
                let new = self.value(id);
                if let Some(old) = self.known(&cell).filter(|old| self.copies(new, old)).cloned() {
                    let first = self.identity(&old).clone();
                    self.objects.first_of_line.insert(new.clone(), first);
                    self.write_fields(id, new, new, Some(&old));
                }
                self.add(id, cell, None, Some(id));
            }
        }
    }

    pub(super) fn property(&self, object: &Datum, key: Datum) -> Option<Cell> {
        let Datum::Object(_, species) = object else { return None };
        let key = match (key.as_text(), key.as_number()) {
            (Some("length" | "size"), _) => Key::Size,
            (Some(name), _) if *species == Species::Node && CONTENT.contains(&name) => {
                Key::Property(Datum::text(CONTENT[0]))
            }
            (_, Some(index)) => Key::Property(Datum::text(&index.to_string())),
            _ => Key::Property(key),
        };
        Some(Cell::Member(self.identity(object).clone(), key))
    }

    /// What a cell was last seen to hold.
    pub(super) fn known(&self, cell: &Cell) -> Option<&Datum> {
        self.cells.all.get(cell)?.known.as_ref()
    }

    /// Notes that `object` is given the fields of `source`, but for those copied from `base`.
    pub(super) fn write_fields(
        &mut self,
        id: EntryId,
        object: &Datum,
        source: &Datum,
        base: Option<&Datum>,
    ) {
        for (key, value) in self.fields(source, base) {
            if let Some(cell) = self.property(object, Datum::Text(key, 0)) {
                self.add(id, cell, None, Some(value));
            }
        }
    }

    pub(super) fn add_implied(&mut self, entry: EntryId, cell: Cell, value: Option<Datum>) {
        self.record(entry, cell, None, value, None);
    }

    pub(super) fn add(
        &mut self,
        entry: EntryId,
        cell: Cell,
        reading: Option<Reading>,
        shown_by: Option<EntryId>,
    ) {
        self.record(entry, cell, reading, shown_by.map(|it| self.value(it).clone()), shown_by);
    }

    fn record(
        &mut self,
        entry: EntryId,
        cell: Cell,
        reading: Option<Reading>,
        value: Option<Datum>,
        shown_by: Option<EntryId>,
    ) {
        let Cells { accesses, all, .. } = &mut self.cells;
        let (id, slot) = (AccessId(accesses.len()), all.entry(cell));
        let (cell, uses) = (CellId(slot.index()), slot.or_default());
        let earlier = uses.writes.partition_point(|it| accesses[it.0].entry < entry);
        let previous = uses.writes[..earlier].last().copied();
        let value = match reading {
            Some(_) if value.is_none() && earlier < uses.writes.len() => {
                previous.and_then(|it| accesses[it.0].value.clone())
            }
            Some(_) if value.is_none() => uses.known.clone(),
            // `+=` is noted only once it is over, and may have read long before.
            Some(_) if earlier < uses.writes.len() => value,
            _ => {
                uses.known.clone_from(&value);
                value
            }
        };
        if reading.is_some() {
            uses.reads.push(id);
            self.links[entry.index()].read = Some(id);
        } else {
            uses.writes.push(id);
            let own = &mut self.links[entry.index()].writes;
            *own = if own.end == id.0 && own.start < own.end { own.start } else { id.0 }..id.0 + 1;
        }
        accesses.push(Access { entry, cell, reading, value, shown_by, previous });
    }
}

impl std::ops::Index<AccessId> for Flow<'_> {
    type Output = Access;

    fn index(&self, id: AccessId) -> &Access {
        &self.cells.accesses[id.0]
    }
}

impl std::ops::Index<CellId> for Flow<'_> {
    type Output = Cell;

    fn index(&self, id: CellId) -> &Cell {
        self.cells.all.get_index(id.0).expect("an id is that of a cell").0
    }
}
