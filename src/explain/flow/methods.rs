//! What the methods of collections, of storage, of elements and of `fs` read and write.

use super::{Cell, Flow, Key, Reading};
use crate::trace::EntryId;
use crate::trace::audit::{Datum, Species};

impl Flow<'_> {
    /// They are known by their names, so that those of a package count too.
    pub(super) fn note_method(&mut self, id: EntryId) -> Option<()> {
        let (name, first) =
            (self.builtin(id)?, self.argument(id, 0).map(|it| self.value(it).clone()));
        if let Some(verb) = name.trim_end_matches("Sync").strip_suffix("File") {
            match verb {
                "read" => self.add(id, Cell::File(first?), Some(Reading::Search), None),
                "write" => self.add(id, Cell::File(first?), None, self.argument(id, 1)),
                _ => {}
            }
            return Some(());
        }
        let object = Some(self.value(self.receiver(id)?)).filter(|it| it.is_object())?;
        let member = |key| Cell::Member(object.clone(), key);
        let entry = first.clone().map(|key| member(Key::Entry(key)));
        let is_node = matches!(object, Datum::Object(_, Species::Node));
        match name {
            "get" | "getItem" | "getAttribute" => {
                self.add(id, entry?, Some(Reading::Value), Some(id))
            }
            "has" | "includes" | "contains" | "hasAttribute" => {
                self.add(id, entry?, Some(Reading::Presence), None)
            }
            "in" | "hasOwnProperty" => {
                self.add(id, self.property(object, first?)?, Some(Reading::Presence), None)
            }
            "hasOwn" => {
                let cell = self.property(&first?, self.value(self.argument(id, 1)?).clone())?;
                self.add(id, cell, Some(Reading::Presence), None);
            }
            "assign" => self.write_fields(id, &first?, self.value(self.argument(id, 1)?), None),
            "indexOf" => self.add(id, entry?, Some(Reading::Index), None),
            "some" | "find" | "findIndex" | "findLast" => {
                self.add(id, member(Key::Size), Some(Reading::Search), None)
            }
            "set" | "setItem" | "setAttribute" => {
                self.resize(id, object, entry.as_ref(), 1.0);
                self.add(id, entry?, None, Some(self.argument(id, 1)?));
            }
            "replaceChildren" if is_node => self.add(
                id,
                self.property(object, Datum::text("textContent"))?,
                None,
                self.argument(id, 0),
            ),
            "add" | "push" | "unshift" => {
                self.resize(id, object, entry.as_ref().filter(|_| name == "add"), 1.0);
                self.add_implied(id, entry?, Some(Datum::Bool(true)));
            }
            "delete" | "remove" | "removeItem" | "removeAttribute" => {
                self.resize(id, object, entry.as_ref(), -1.0);
                self.add_implied(id, entry?, Some(Datum::Undefined));
            }
            "pop" | "shift" | "splice" => self.resize(id, object, None, -1.0),
            "clear" => self.add_implied(id, member(Key::Size), Some(Datum::number(0.0))),
            _ => {}
        }
        Some(())
    }

    /// Unless `entry` is known to be as it is going to be.
    fn resize(&mut self, id: EntryId, object: &Datum, entry: Option<&Cell>, change: f64) {
        let known = |cell| self.known(cell);
        let is_there = entry.and_then(known).map(|value| *value != Datum::Undefined);
        if is_there != Some(change > 0.0) {
            let size = Cell::Member(object.clone(), Key::Size);
            let value =
                known(&size).and_then(Datum::as_number).map(|it| Datum::number(it + change));
            self.add_implied(id, size, value);
        }
    }
}
