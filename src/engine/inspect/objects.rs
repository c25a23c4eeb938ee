//! An object's name, its kind and its properties.

use rquickjs::function::This;
use rquickjs::{Atom, Function, Object, Result, Value};

use super::collections::Contents;
use super::layout::Frame;
use super::reflect::{self, Property, Slot};
use super::text::{Style, length, strip_escapes, width};
use super::{Compact, Inspector, MAX_LEVELS, class_name, is_module_namespace, to_string};
use crate::engine::meter;

/// What an object is called.
pub struct Name {
    /// Its constructor's name; none if no prototype leads to one.
    pub constructor: Option<String>,
    /// Its `Symbol.toStringTag`, or nothing.
    pub tag: String,
    /// The engine's name for its kind.
    pub class: String,
}

impl Name {
    /// `Foo(2) [tag] `, which goes before the opening bracket.
    pub fn prefix(&self, size: &str) -> String {
        let Self { constructor, tag, class } = self;
        let (name, tag_is_news) = match constructor {
            Some(name) => (format!("{name}{size}"), !has_word(name, tag)),
            None => (format!("[{class}{size}: null prototype]"), tag != class),
        };
        if tag.is_empty() || !tag_is_news { format!("{name} ") } else { format!("{name} [{tag}] ") }
    }

    /// The prefix, or nothing where the text says it already, as `{}` does for `Object`.
    pub fn prefix_unless_plain(&self, size: &str) -> String {
        let is_plain = self.constructor.as_ref() == Some(&self.class) && self.tag.is_empty();
        if is_plain { String::new() } else { self.prefix(size) }
    }

    /// Without a tag, and without a word on a missing prototype.
    fn bare(self) -> Self {
        let constructor = self.constructor.or_else(|| Some(self.class.clone()));
        Self { constructor, tag: String::new(), class: self.class }
    }

    fn tag_suffix(&self) -> String {
        let is_news = !self.tag.is_empty() && self.constructor.as_ref() != Some(&self.tag);
        if is_news { format!(" [{}]", self.tag) } else { String::new() }
    }
}

/// Whether `word` is one of the words of a camel-case name.
fn has_word(name: &str, word: &str) -> bool {
    name.split_once(word)
        .is_some_and(|(_, rest)| rest.chars().next().is_none_or(char::is_uppercase))
}

/// How an object is to be shown.
pub struct Shape<'js> {
    pub frame: Frame,
    pub contents: Contents<'js>,
    /// The properties that follow the contents.
    pub keys: Vec<Value<'js>>,
}

impl<'js> Inspector<'js> {
    pub(super) fn object(&mut self, object: &Object<'js>, level: u32) -> Result<String> {
        meter::charge(meter::OBJECT_SHOWN);
        let name = self.name(object)?;
        let Shape { mut frame, contents, keys } = self.shape(object, &name)?;
        let is_namespace = name.class == "Module" && name.constructor.is_none();
        if matches!(contents, Contents::None) && keys.is_empty() && !is_namespace {
            let is_bare = frame.base.is_empty();
            return Ok(if is_bare { format!("{}{}", frame.open, frame.close) } else { frame.base });
        }
        if self.is_too_deep(level) && name.class == "RegExp" {
            return Ok(frame.base);
        }
        if self.is_too_deep(level) {
            let name = if self.is_node10() { name.bare() } else { name };
            let prefix = name.prefix("");
            let name = if name.constructor.is_some() {
                format!("[{}]", prefix.trim_end())
            } else {
                prefix
            };
            return Ok(self.paint(name.trim_end(), Style::Special));
        }

        // A function or date has its colour only when it stands alone.
        if self.options.colors && !object.is_error() {
            frame.base = strip_escapes(&frame.base).into_owned();
        }
        let level = level + 1;
        self.latest_level = level;
        self.open.push(object.clone());
        let mut entries = self.contents(object, &contents, level)?;
        let is_list = matches!(contents, Contents::Elements { .. });
        let first_key = entries.len();
        for key in &keys {
            entries.push(self.property(object, key, level, is_list)?);
        }
        self.open.pop();

        if self.options.sorted {
            self.sort(&mut entries[if is_list { first_key } else { 0 }..])?;
        }
        if let Some(number) = self.reference_number(object) {
            let reference = self.paint(format!("<ref *{number}>"), Style::Special);
            let is_tight = self.options.compact == Compact::Always;
            let first = if is_tight { &mut frame.open } else { &mut frame.base };
            *first = format!("{reference} {first}").trim_end().to_owned();
        }
        let rows = if is_list { self.list_rows(object, &entries)? } else { None };
        self.written += entries.iter().map(String::len).sum::<usize>();
        Ok(match rows {
            Some(rows) => self.one_per_line(&rows, &frame),
            None => self.lay_out(entries, &frame, level),
        })
    }

    fn name(&self, object: &Object<'js>) -> Result<Name> {
        let symbol = reflect::tag_key(object)?;
        let tag: Value = object.get(symbol.clone())?;
        let is_listed = |property: Property| property.enumerable || self.options.show_hidden;
        let has_tag = tag.is_string() && !reflect::own(object, &symbol)?.is_some_and(is_listed);
        let class = if has_tag && is_module_namespace(object)? {
            "Module".to_owned()
        } else {
            class_name(object)?
        };
        Ok(Name {
            constructor: self.constructor_name(object, &class)?,
            tag: if has_tag { to_string(&tag)? } else { String::new() },
            class,
        })
    }

    fn constructor_name(&self, object: &Object<'js>, class: &str) -> Result<Option<String>> {
        let Some(first) = reflect::prototype(object)? else {
            return Ok(None);
        };
        let mut holder = Some(if self.is_node10() { object.clone() } else { first.clone() });
        for _ in 0..MAX_LEVELS {
            let Some(current) = holder else { break };
            if let Some(constructor) = reflect::own_constructor(&current)? {
                let name = to_string(&constructor.get("name")?)?;
                let is_instance = self.is_node10() || self.is_instance(object, &constructor);
                if !name.is_empty() && is_instance {
                    return Ok(Some(name));
                }
            }
            holder = reflect::prototype(&current)?;
        }
        let inner = Name { constructor: None, tag: String::new(), class: class_name(&first)? };
        Ok(Some(format!("{class} <{}{{}}>", inner.prefix(""))))
    }

    fn is_instance(&self, object: &Object<'js>, constructor: &Function<'js>) -> bool {
        let is_instance = object.is_instance_of(constructor);
        if self.ctx.has_exception() {
            self.ctx.catch();
            return false;
        }
        is_instance
    }

    fn shape(&mut self, object: &Object<'js>, name: &Name) -> Result<Shape<'js>> {
        let atoms = self.keys(object, name)?;
        if let Some(shape) = self.list_shape(object, name, &atoms)? {
            return Ok(shape);
        }
        let mut keys = atoms.iter().map(Atom::to_value).collect::<Result<Vec<_>>>()?;
        if let Some((frame, contents)) = self.container(object, name)? {
            return Ok(Shape { frame, contents, keys });
        }
        let frame = match name.class.as_str() {
            _ if object.is_function() => Frame::after(self.function(object, name)?),
            _ if self.is_error(object)? => Frame::after(self.error(object, name, &mut keys)?),
            "Arguments" => Frame::record("[Arguments] "),
            "RegExp" => {
                let text = name.prefix_unless_plain("")
                    + &to_string(&reflect::builtin(object, "toString")?)?;
                Frame::after(self.paint(text, Style::RegExp))
            }
            "Date" => Frame::after(self.date(object, name)?),
            "Number" | "String" | "Boolean" | "Symbol" | "BigInt" => {
                Frame::after(self.boxed(object, name, &mut keys)?)
            }
            "Object" => Frame::record(&name.prefix_unless_plain("")),
            _ => Frame::record(&name.prefix("")),
        };
        Ok(Shape { frame, contents: Contents::None, keys })
    }

    fn function(&self, function: &Object<'js>, name: &Name) -> Result<String> {
        let own_name: Value = function.get("name")?;
        let own_name = if own_name.is_string() { to_string(&own_name)? } else { String::new() };
        if !self.is_node10() && self.is_class(function)? {
            let own_name = if own_name.is_empty() { "(anonymous)" } else { &own_name };
            let parent =
                reflect::prototype(function)?.map(|parent| parent.get("name")).transpose()?;
            let parent =
                parent.filter(Value::is_string).map(|name| to_string(&name)).transpose()?;
            let extends =
                parent.filter(|name| !name.is_empty()).map(|name| format!(" extends {name}"));
            let text =
                format!("[class {own_name}{}{}]", name.tag_suffix(), extends.unwrap_or_default());
            return Ok(self.paint(text, Style::Special));
        }
        let is_special = ["Async", "Generator"].iter().any(|word| name.class.starts_with(word));
        let kind = if is_special { &name.class } else { "Function" };
        let orphan = if name.constructor.is_none() { " (null prototype)" } else { "" };
        let mut text = match own_name.as_str() {
            "" if self.is_node10() => format!("[{kind}]"),
            "" => format!("[{kind}{orphan} (anonymous)]"),
            _ => format!("[{kind}{orphan}: {own_name}]"),
        };
        if let Some(constructor) = name.constructor.as_ref().filter(|name| *name != kind) {
            text = format!("{text} {constructor}");
        }
        Ok(self.paint(text + &name.tag_suffix(), Style::Special))
    }

    fn is_class(&self, function: &Object<'js>) -> Result<bool> {
        // Only a fixed `prototype` makes it worth fetching the source.
        if reflect::own_named(function, "prototype")?.is_none_or(|property| property.writable) {
            return Ok(false);
        }
        let source: Function = Function::prototype(self.ctx.clone()).get("toString")?;
        Ok(to_string(&source.call((This(function.clone()),))?)?.starts_with("class"))
    }

    fn date(&self, date: &Object<'js>, name: &Name) -> Result<String> {
        let is_valid = reflect::builtin(date, "getTime")?.as_number().is_some_and(f64::is_finite);
        let text = if is_valid {
            to_string(&reflect::builtin(date, "toISOString")?)?
        } else {
            "Invalid Date".to_owned()
        };
        Ok(self.paint(name.prefix_unless_plain("") + &text, Style::Date))
    }

    fn boxed(
        &self,
        object: &Object<'js>,
        name: &Name,
        keys: &mut Vec<Value<'js>>,
    ) -> Result<String> {
        let primitive = reflect::builtin(object, "valueOf")?;
        if primitive.is_string() {
            keys.drain(..object.get::<_, usize>("length")?.min(keys.len()));
        }
        let subclass = match &name.constructor {
            Some(constructor) if *constructor == name.class => String::new(),
            Some(constructor) => format!(" ({constructor})"),
            None => " (null prototype)".to_owned(),
        };
        let plain = Self::new(&self.ctx, super::Options { colors: false, ..self.options });
        let text = format!(
            "[{}{subclass}: {}]{}",
            name.class,
            plain.primitive(&primitive)?,
            name.tag_suffix()
        );
        Ok(self.paint(text, Style::of(&primitive)))
    }

    /// `key: value`. A key that is not the object's own is read the ordinary way.
    pub(super) fn property(
        &mut self,
        object: &Object<'js>,
        key: &Value<'js>,
        level: u32,
        in_list: bool,
    ) -> Result<String> {
        let Property { slot, enumerable, .. } = match reflect::own(object, key)? {
            Some(property) => property,
            None => Property {
                slot: Slot::Value(object.get(key.clone())?),
                enumerable: false,
                writable: false,
            },
        };
        // The tight layout moves a long value to a line of its own, one column further in.
        let may_hang = self.options.compact == Compact::Always && !in_list;
        let text = self.slot(object, slot, level, if may_hang { 3 } else { 2 })?;
        let size = || if self.is_node10() { length(&text) } else { width(&text) };
        let hangs = may_hang && size() > self.options.break_length;
        let gap = if hangs { self.new_line(3) } else { " ".to_owned() };
        Ok(format!("{}:{gap}{text}", self.key(key, enumerable)?))
    }

    pub(super) fn slot(
        &mut self,
        object: &Object<'js>,
        slot: Slot<'js>,
        level: u32,
        indent: usize,
    ) -> Result<String> {
        let (getter, has_setter) = match slot {
            Slot::Value(value) => return self.nested(&value, level, indent),
            Slot::Accessor { getter, has_setter } => (getter, has_setter),
        };
        let label = match (&getter, has_setter) {
            (Some(_), true) => "Getter/Setter",
            (Some(_), false) => "Getter",
            (None, true) => "Setter",
            (None, false) => return Ok(self.paint("undefined", Style::Undefined)),
        };
        let Some(getter) = getter.filter(|_| self.options.getters) else {
            return Ok(self.paint(format!("[{label}]"), Style::Special));
        };
        Ok(match getter.call::<_, Value>((This(object.clone()),)) {
            Ok(value) if value.is_object() => {
                format!("[{label}] {}", self.nested(&value, level, 2)?)
            }
            Ok(value) => format!("[{label}: {}]", self.nested(&value, level, 2)?),
            Err(_) => {
                let thrown = self.ctx.catch();
                if thrown.is_uncatchable_error() {
                    return Err(self.ctx.throw(thrown));
                }
                format!("[{label}: <Inspection threw ({})>]", self.nested(&thrown, level, 2)?)
            }
        })
    }

    fn key(&self, key: &Value<'js>, enumerable: bool) -> Result<String> {
        let text = to_string(key)?;
        let is_word = text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
            && text.starts_with(|first: char| !first.is_ascii_digit());
        let shown = match () {
            () if key.is_symbol() => self.paint(self.escape(&text, '"'), Style::String),
            () if text == "__proto__" && !self.is_node10() => return Ok("['__proto__']".to_owned()),
            () if is_word => text,
            () => self.paint(self.quote(&text), Style::String),
        };
        let is_bracketed = !enumerable || (key.is_symbol() && self.is_node10());
        Ok(if is_bracketed { format!("[{shown}]") } else { shown })
    }

    /// Sorts through the engine, since `sorted` may be the program's own comparator.
    fn sort(&self, entries: &mut [String]) -> Result<()> {
        let given = self.given.as_ref().map(|given| given.get::<_, Value>("sorted")).transpose()?;
        let list = rquickjs::IntoJs::into_js(entries.to_vec(), &self.ctx)?.get::<Object>()?;
        let sort: Function = list.get("sort")?;
        let sorted: Vec<String> = sort.call((This(list), given.and_then(Value::into_function)))?;
        entries.iter_mut().zip(sorted).for_each(|(entry, text)| *entry = text);
        Ok(())
    }
}
