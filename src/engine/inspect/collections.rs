//! Objects that hold more than properties: arrays, maps, sets, buffers, promises.

use rquickjs::promise::PromiseState;
use rquickjs::{Atom, Object, Result, TypedArray, Value};

use super::layout::Frame;
use super::objects::{Name, Shape};
use super::text::{Style, count};
use super::{Inspector, reflect, to_string};

/// What is listed before an object's properties.
pub enum Contents<'js> {
    None,
    /// `indices` are the first of those that the array has, as many as can be shown.
    Elements {
        length: usize,
        indices: Vec<usize>,
    },
    /// The values left in an iterator, of which there are `size`, if that is known.
    Members {
        iterator: Option<Object<'js>>,
        size: Option<usize>,
        form: Form,
    },
    Promise,
    Bytes,
    View,
    Unknown,
}

/// How a member of a collection is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Value,
    /// `key => value`
    Arrow,
    /// `[ key, value ]`, which does not count as a level.
    Pair,
}

/// A typed array that is longer is taken to have no properties but its elements.
const MOST_ELEMENTS_LISTED: usize = 100_000;

impl<'js> Inspector<'js> {
    /// The engine can only list all keys at once, which for a huge typed array costs more than the
    /// array does.
    pub(super) fn keys(&self, object: &Object<'js>, name: &Name) -> Result<Vec<Atom<'js>>> {
        if name.class.ends_with("Array") && !object.is_array() {
            let length: usize = reflect::builtin(object, "length")?.get()?;
            if length > MOST_ELEMENTS_LISTED {
                let shown = 0..length.min(self.options.max_array_length) as u32;
                return shown.map(|index| Atom::from_u32(object.ctx().clone(), index)).collect();
            }
        }
        reflect::own_keys(object, self.options.show_hidden)
    }

    pub(super) fn list_shape(
        &self,
        object: &Object<'js>,
        name: &Name,
        atoms: &[Atom<'js>],
    ) -> Result<Option<Shape<'js>>> {
        if !name.class.ends_with("Array") {
            return Ok(None);
        }
        let length = if object.is_array() {
            object.get("length")?
        } else {
            reflect::builtin(object, "length")?
        };
        let length: usize = length.get()?;
        let (indices, keys) =
            atoms.split_at(atoms.partition_point(|atom| as_index(atom).is_some()));
        let indices =
            indices.iter().take(self.options.max_array_length).filter_map(as_index).collect();
        let keys: Vec<_> = keys.iter().map(Atom::to_value).collect::<Result<_>>()?;
        let size = self.size(length);
        let prefix =
            if object.is_array() { name.prefix_unless_plain(&size) } else { name.prefix(&size) };
        let is_empty = length == 0 && keys.is_empty();
        let contents =
            if is_empty { Contents::None } else { Contents::Elements { length, indices } };
        Ok(Some(Shape { frame: Frame::list(prefix + "["), contents, keys }))
    }

    pub(super) fn container(
        &self,
        object: &Object<'js>,
        name: &Name,
    ) -> Result<Option<(Frame, Contents<'js>)>> {
        let contents = match name.class.as_str() {
            "Map" | "Set" => return self.collection(object, name).map(Some),
            "Map Iterator" | "Set Iterator" => {
                let (iterator, yields_entries) = reflect::fork_iterator(object)?;
                let kind = if yields_entries && !self.is_node10() { "Entries" } else { "Iterator" };
                let form = if yields_entries { Form::Pair } else { Form::Value };
                let frame = Frame::record(&format!("[{} {kind}] ", &name.class[..3]));
                return Ok(Some((frame, Contents::Members { iterator, size: None, form })));
            }
            "Promise" => Contents::Promise,
            "ArrayBuffer" | "SharedArrayBuffer" => Contents::Bytes,
            "DataView" => Contents::View,
            "WeakMap" | "WeakSet" => Contents::Unknown,
            _ => return Ok(None),
        };
        Ok(Some((Frame::record(&name.prefix("")), contents)))
    }

    fn collection(&self, object: &Object<'js>, name: &Name) -> Result<(Frame, Contents<'js>)> {
        let size: usize = reflect::builtin(object, "size")?.get()?;
        let frame = Frame::record(&name.prefix(&self.size(size)));
        if size == 0 {
            return Ok((frame, Contents::None));
        }
        let form = if name.class == "Map" { Form::Arrow } else { Form::Value };
        let iterator =
            reflect::builtin(object, if form == Form::Arrow { "entries" } else { "values" })?
                .get()?;
        Ok((frame, Contents::Members { iterator, size: Some(size), form }))
    }

    fn size(&self, size: usize) -> String {
        if self.is_node10() { String::new() } else { format!("({size})") }
    }

    pub(super) fn contents(
        &mut self,
        object: &Object<'js>,
        contents: &Contents<'js>,
        level: u32,
    ) -> Result<Vec<String>> {
        Ok(match contents {
            Contents::None | Contents::Members { iterator: None, .. } => Vec::new(),
            Contents::Elements { length, indices } => {
                self.elements(object, *length, indices, level)?
            }
            Contents::Members { iterator: Some(iterator), size, form } => {
                self.members(iterator, *size, *form, level)?
            }
            Contents::Promise => vec![self.promise(object, level)?],
            Contents::Bytes if self.is_node10() => {
                self.internals(object, &["byteLength"], level)?
            }
            Contents::Bytes => {
                [vec![self.bytes(object)?], self.internals(object, &["byteLength"], level)?]
                    .concat()
            }
            Contents::View => {
                self.internals(object, &["byteLength", "byteOffset", "buffer"], level)?
            }
            Contents::Unknown if self.is_node10() => vec!["[items unknown]".to_owned()],
            Contents::Unknown => vec![self.paint("<items unknown>", Style::Special)],
        })
    }

    fn elements(
        &mut self,
        list: &Object<'js>,
        length: usize,
        indices: &[usize],
        level: u32,
    ) -> Result<Vec<String>> {
        let mut entries = Vec::new();
        let mut indices = indices.iter().copied().peekable();
        let mut next = 0;
        while next < length && entries.len() < self.options.max_array_length {
            if indices.next_if_eq(&next).is_none() {
                let end = indices.peek().copied().unwrap_or(length);
                entries.push(
                    self.paint(format!("<{}>", count(end - next, "empty item")), Style::Undefined),
                );
                next = end;
                continue;
            }
            let key = Value::new_number(self.ctx.clone(), next as f64);
            if let Some(property) = reflect::own(list, &key)? {
                entries.push(self.slot(list, property.slot, level, 2)?);
            }
            next += 1;
        }
        entries.extend(more_items(length - next));
        Ok(entries)
    }

    /// The entries of a list in columns, if they suit that.
    pub(super) fn list_rows(
        &self,
        list: &Object<'js>,
        entries: &[String],
    ) -> Result<Option<Vec<String>>> {
        let mut numeric = true;
        for index in 0..entries.len() as u32 {
            let key = Value::new_number(self.ctx.clone(), index.into());
            numeric = numeric
                && matches!(reflect::own(list, &key)?.map(|property| property.slot),
                Some(reflect::Slot::Value(value)) if value.is_number() || value.is_big_int());
        }
        Ok(self.columns(entries, entries.len() > self.options.max_array_length, numeric))
    }

    fn members(
        &mut self,
        iterator: &Object<'js>,
        size: Option<usize>,
        form: Form,
        level: u32,
    ) -> Result<Vec<String>> {
        let limit = if self.is_node10() { usize::MAX } else { self.options.max_array_length };
        let mut entries = Vec::new();
        while entries.len() < limit.min(size.unwrap_or(usize::MAX)) {
            let Some(member) = reflect::advance(iterator)? else { break };
            entries.push(match member.as_object().filter(|_| form == Form::Arrow) {
                Some(pair) => {
                    let key = self.nested(&pair.get(0)?, level, 2)?;
                    format!("{key} => {}", self.nested(&pair.get(1)?, level, 2)?)
                }
                None => self.nested(&member, level - u32::from(form == Form::Pair), 2)?,
            });
        }
        let mut left = size.map_or(0, |size| size - entries.len());
        while size.is_none() && reflect::advance(iterator)?.is_some() {
            left += 1;
        }
        entries.extend(more_items(left));
        Ok(entries)
    }

    fn promise(&mut self, promise: &Object<'js>, level: u32) -> Result<String> {
        let state = promise.as_promise().map(rquickjs::Promise::state);
        if state == Some(PromiseState::Pending) {
            return Ok(self.paint("<pending>", Style::Special));
        }
        let result = self.nested(&reflect::promise_result(promise), level, 2)?;
        if state == Some(PromiseState::Rejected) {
            return Ok(format!("{} {result}", self.paint("<rejected>", Style::Special)));
        }
        Ok(result)
    }

    fn bytes(&self, buffer: &Object<'js>) -> Result<String> {
        let Some(buffer) = rquickjs::ArrayBuffer::from_object(buffer.clone()) else {
            return Ok(self.paint("(detached)", Style::Special));
        };
        let length = buffer.len();
        let view = TypedArray::<u8>::from_arraybuffer(buffer)?;
        let shown = length.min(self.options.max_array_length);
        let hex = |index| Ok(format!("{:02x}", view.get::<_, u8>(index as u32)?));
        let mut bytes = (0..shown).map(hex).collect::<Result<Vec<_>>>()?;
        bytes.extend(
            (length > shown).then(|| format!("... {}", count(length - shown, "more byte"))),
        );
        Ok(format!("{}: <{}>", self.paint("[Uint8Contents]", Style::Special), bytes.join(" ")))
    }

    fn internals(
        &mut self,
        object: &Object<'js>,
        names: &[&str],
        level: u32,
    ) -> Result<Vec<String>> {
        let mut entries = Vec::new();
        for name in names {
            let value = self.nested(&reflect::builtin(object, name)?, level, 2)?;
            entries.push(if self.is_node10() {
                format!("{name}: {value}")
            } else {
                format!("[{name}]: {value}")
            });
        }
        Ok(entries)
    }
}

fn as_index(key: &Atom) -> Option<usize> {
    let text = to_string(&key.to_value().ok()?).ok()?;
    let index =
        text.parse::<u32>().ok().filter(|index| *index < u32::MAX && index.to_string() == text)?;
    Some(index as usize)
}

fn more_items(left: usize) -> Option<String> {
    (left > 0).then(|| format!("... {}", count(left, "more item")))
}
