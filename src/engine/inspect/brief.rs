//! A value in a few characters, for a sentence. None of the program's code runs.

use rquickjs::{Object, Type, Value};

use super::reflect::{own_value, string_length, to_string};

/// In characters.
const LONGEST: usize = 24;

/// Reading a long string could take as long as making it did.
const LONGEST_READ: usize = 1000;

pub fn brief(value: &Value) -> Option<String> {
    if let Some(object) = value.as_object() {
        return Some(outline(object));
    }
    if !value.is_string() {
        return to_string(value).ok().map(|text| shortened(&text));
    }
    Some(format!("'{}'", text_of(value).unwrap_or_else(|| "…".to_owned())))
}

fn outline(object: &Object) -> String {
    let message = || text_of(&own_value(object, "message").ok()??);
    if object.is_error() {
        return format!("Error('{}')", message().unwrap_or_default());
    }
    let outline = match object.type_of() {
        Type::Array => "[…]",
        Type::Function | Type::Constructor => "[Function]",
        _ => "{…}",
    };
    outline.to_owned()
}

fn text_of(string: &Value) -> Option<String> {
    let is_short = string_length(string)? <= LONGEST_READ;
    is_short.then(|| to_string(string).ok()).flatten().map(|text| shortened(&text))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
