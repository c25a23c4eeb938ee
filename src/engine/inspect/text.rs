//! Primitives as text: quoting, numbers, colours and widths.

use std::borrow::Cow;
use std::fmt::Write;

use rquickjs::{Result, Type, Value};
use unicode_width::UnicodeWidthChar;

use super::{Compact, Inspector, reflect, to_string};

/// The terminal columns that the text takes.
pub fn width(text: &str) -> usize {
    strip_escapes(text).chars().map(|c| c.width().unwrap_or(0)).sum()
}

/// The text without its colours and other control sequences.
pub fn strip_escapes(text: &str) -> Cow<'_, str> {
    let mut pieces = text.split("\x1b[");
    let mut plain = Cow::Borrowed(pieces.next().unwrap_or_default());
    for piece in pieces {
        let end = piece.find(|c| ('@'..='~').contains(&c)).map_or(piece.len(), |at| at + 1);
        plain.to_mut().push_str(&piece[end..]);
    }
    plain
}

/// A string's `length`, which is what Node measures lines by.
pub fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// `1 more item`, `2 more items`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[derive(Clone, Copy)]
pub enum Style {
    Special,
    Number,
    Undefined,
    Null,
    String,
    Date,
    RegExp,
}

impl Style {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "special" => Self::Special,
            "number" | "bigint" | "boolean" => Self::Number,
            "undefined" => Self::Undefined,
            "null" => Self::Null,
            "string" | "symbol" => Self::String,
            "date" => Self::Date,
            "regexp" => Self::RegExp,
            _ => return None,
        })
    }

    pub fn of(primitive: &Value) -> Self {
        match primitive.type_of() {
            Type::String | Type::Symbol => Self::String,
            Type::Null => Self::Null,
            Type::Undefined | Type::Uninitialized => Self::Undefined,
            _ => Self::Number,
        }
    }

    pub fn paint(self, text: &str) -> String {
        let (on, off) = match self {
            Self::Special => (36, 39),
            Self::Number => (33, 39),
            Self::Undefined => (90, 39),
            Self::Null => (1, 22),
            Self::String => (32, 39),
            Self::Date => (35, 39),
            Self::RegExp => (31, 39),
        };
        format!("\x1b[{on}m{text}\x1b[{off}m")
    }
}

impl<'js> Inspector<'js> {
    pub(super) fn paint(&self, text: impl Into<String>, style: Style) -> String {
        if self.options.colors { style.paint(&text.into()) } else { text.into() }
    }

    pub(super) fn primitive(&self, value: &Value<'js>) -> Result<String> {
        if let Some(string) = value.as_string() {
            return string
                .to_string()
                .map(|text| self.string(&text))
                .or_else(|_| self.ill_formed(string));
        }
        let text = match value.type_of() {
            Type::Int | Type::Float => self.number(value)?,
            Type::BigInt => self.number(value)? + "n",
            _ => to_string(value)?,
        };
        Ok(self.paint(text, Style::of(value)))
    }

    pub(super) fn number(&self, value: &Value<'js>) -> Result<String> {
        let text = match (value.as_int(), value.as_float()) {
            (Some(int), _) => int.to_string(),
            (_, Some(float)) if float == 0.0 && float.is_sign_negative() => "-0".to_owned(),
            _ => to_string(value)?,
        };
        let plain_digits = || !text.contains(char::is_alphabetic);
        Ok(if self.options.numeric_separator && plain_digits() { separate(&text) } else { text })
    }

    fn string(&self, whole: &str) -> String {
        let limit = self.options.max_string_length;
        let text = whole.char_indices().nth(limit).map_or(whole, |(end, _)| &whole[..end]);
        let room = self.options.break_length.saturating_sub(self.indentation + 4);
        let mut shown = if self.options.compact != Compact::Always && length(text) > room.max(16) {
            let lines = text.split_inclusive('\n');
            let quoted: Vec<_> =
                lines.map(|line| self.paint(self.quote(line), Style::String)).collect();
            quoted.join(&format!(" +{}", self.new_line(2)))
        } else {
            self.paint(self.quote(text), Style::String)
        };
        if text.len() < whole.len() {
            shown += "... ";
            shown += &count(length(&whole[text.len()..]), "more character");
        }
        shown
    }

    /// A string with half of a surrogate pair in it, which Rust's strings cannot hold.
    fn ill_formed(&self, string: &rquickjs::String) -> Result<String> {
        let pieces = char::decode_utf16(reflect::code_units(string)?).map(|piece| match piece {
            Ok(c) => self.escape(&c.to_string(), '\''),
            Err(half) => format!("\\u{:04x}", half.unpaired_surrogate()),
        });
        Ok(self.paint(format!("'{}'", pieces.collect::<String>()), Style::String))
    }

    /// The text as a literal, in the first kind of quotes that needs no escape.
    pub(super) fn quote(&self, text: &str) -> String {
        let quote = match () {
            () if self.is_node10() || !text.contains('\'') => '\'',
            () if !text.contains('"') => '"',
            () if !text.contains('`') && !text.contains("${") => '`',
            () => '\'',
        };
        format!("{quote}{}{quote}", self.escape(text, quote))
    }

    pub(super) fn escape(&self, text: &str, quote: char) -> String {
        let mut escaped = String::with_capacity(text.len());
        for c in text.chars() {
            match c {
                '\n' => escaped.push_str("\\n"),
                '\t' => escaped.push_str("\\t"),
                '\r' => escaped.push_str("\\r"),
                '\x08' => escaped.push_str("\\b"),
                '\x0c' => escaped.push_str("\\f"),
                '\\' => escaped.push_str("\\\\"),
                '\'' if quote == '\'' => escaped.push_str("\\'"),
                ..'\x20' if self.is_node10() => _ = write!(escaped, "\\u{:04x}", u32::from(c)),
                _ if c.is_control() && !self.is_node10() => {
                    _ = write!(escaped, "\\x{:02X}", u32::from(c));
                }
                _ => escaped.push(c),
            }
        }
        escaped
    }
}

/// `1234567.891` as `1_234_567.891`.
fn separate(number: &str) -> String {
    let point = number.find('.').unwrap_or(number.len());
    let mut separated = String::new();
    for (at, c) in number.char_indices() {
        let distance = if at <= point { point - at } else { at - point - 1 };
        let follows_digit = separated.ends_with(|last: char| last.is_ascii_digit());
        if distance % 3 == 0 && follows_digit && c != '.' {
            separated.push('_');
        }
        separated.push(c);
    }
    separated
}
