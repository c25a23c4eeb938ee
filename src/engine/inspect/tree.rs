//! A value as a tree to unfold, for the variables pane. No getter or proxy trap is called.

use std::collections::VecDeque;

use rquickjs::{Object, Result, Value};

use super::reflect::{self, Slot};
use super::{Compact, Options, class_name, inspect, to_string};
use crate::trace::Variable;

const MAX_LEVELS: usize = 5;
const MAX_CHILDREN: usize = 100;
/// For all the variables of one frame. The shallowest are unfolded first.
const MAX_NODES: usize = 1500;
const PREVIEW_ITEMS: usize = 10;
const PREVIEW_CHARS: usize = 200;

enum Child<'js> {
    Value(Value<'js>),
    /// What stands for a value that cannot be read.
    Text(&'static str),
}

/// One tree for each variable. `None` is a variable that is not yet initialised.
pub fn trees<'js>(variables: Vec<(String, Option<Value<'js>>)>) -> Vec<Variable> {
    let mut roots = Vec::new();
    let mut values = Vec::new();
    for (name, value) in variables {
        roots.push(leaf(name, value.as_ref().map(|value| preview(value, 1))));
        values.push(value);
    }
    let mut budget = MAX_NODES;
    let mut unfolding: VecDeque<_> =
        roots.iter_mut().zip(values).map(|(it, value)| (it, value, 1)).collect();
    while let Some((variable, value, level)) = unfolding.pop_front() {
        let Some(object) = value.and_then(Value::into_object) else { continue };
        let room = if level < MAX_LEVELS { MAX_CHILDREN.min(budget) } else { 0 };
        let Some((children, total)) = attempt(&object, || children(&object, room)) else {
            continue;
        };
        budget -= children.len();
        variable.more = total - children.len();
        let mut values = Vec::new();
        for (name, child) in children {
            let (text, value) = match child {
                Child::Value(value) => (preview(&value, 0), Some(value)),
                Child::Text(text) => (text.to_owned(), None),
            };
            variable.children.push(leaf(name, Some(text)));
            values.push(value);
        }
        unfolding.extend(
            variable.children.iter_mut().zip(values).map(|(it, value)| (it, value, level + 1)),
        );
    }
    roots
}

/// Tries twice, since the engine of a stopped run interrupts one call in every few thousand.
pub fn attempt<T>(beside: &Value, action: impl Fn() -> Result<T>) -> Option<T> {
    (0..2).find_map(|_| action().inspect_err(|_| drop(beside.ctx().catch())).ok())
}

fn leaf(name: String, value: Option<String>) -> Variable {
    Variable { name, value, children: Vec::new(), more: 0 }
}

/// `depth` is how many levels below the value are spelled out.
fn preview(value: &Value, depth: u8) -> String {
    let options = Options {
        depth: depth.into(),
        max_array_length: PREVIEW_ITEMS,
        max_string_length: PREVIEW_CHARS,
        break_length: usize::MAX,
        compact: Compact::Always,
        ..Options::default()
    };
    // In a stopped run the program's own functions throw at once, while our library's still work.
    let show = |custom_inspect| {
        attempt(value, || inspect(value.ctx(), value, &Options { custom_inspect, ..options }))
    };
    let text = show(true).or_else(|| show(false)).unwrap_or_else(|| "{…}".to_owned());
    text.lines().next().unwrap_or_default().chars().take(PREVIEW_CHARS).collect()
}

/// The first `room` children, and how many there are.
fn children<'js>(object: &Object<'js>, room: usize) -> Result<(Vec<(String, Child<'js>)>, usize)> {
    if object.is_proxy() {
        let target =
            reflect::proxy_parts(object).map(|(target, _)| Child::Value(target.into_value()));
        return Ok(only("[[Target]]", target, room));
    }
    if let Some(promise) = object.as_promise() {
        let is_settled = promise.state() != rquickjs::promise::PromiseState::Pending;
        return Ok(only(
            "[[Result]]",
            is_settled.then(|| Child::Value(reflect::promise_result(object))),
            room,
        ));
    }
    let class = class_name(object)?;
    if matches!(class.as_str(), "Map" | "Set") {
        return entries(object, class == "Map", room);
    }
    // A long list is counted without making all of its keys.
    let (keys, total): (Vec<Value>, usize) = if class.ends_with("Array") {
        let length = match reflect::own_value(object, "length")? {
            Some(length) => length,
            None => reflect::builtin(object, "length")?,
        };
        let length = length.as_number().unwrap_or(0.0) as usize;
        (
            (0..length.min(room))
                .map(|index| Value::new_int(object.ctx().clone(), index as i32))
                .collect(),
            length,
        )
    } else {
        let keys = reflect::own_keys(object, object.is_error())?;
        (keys.iter().take(room).map(|key| key.to_value()).collect::<Result<_>>()?, keys.len())
    };
    let mut found = Vec::new();
    for key in keys {
        let child = match reflect::own(object, &key)?.map(|property| property.slot) {
            Some(Slot::Value(value)) => Child::Value(value),
            Some(Slot::Accessor { getter: Some(_), .. }) => Child::Text("[Getter]"),
            Some(Slot::Accessor { .. }) => Child::Text("[Setter]"),
            None => Child::Text("<empty>"),
        };
        found.push((to_string(&key)?, child));
    }
    Ok((found, total))
}

fn only<'js>(
    name: &str,
    child: Option<Child<'js>>,
    room: usize,
) -> (Vec<(String, Child<'js>)>, usize) {
    let total = usize::from(child.is_some());
    (child.map(|child| (name.to_owned(), child)).into_iter().take(room).collect(), total)
}

/// A map's values under their keys, or a set's under their positions.
fn entries<'js>(
    object: &Object<'js>,
    is_map: bool,
    room: usize,
) -> Result<(Vec<(String, Child<'js>)>, usize)> {
    let iterator: Object = reflect::builtin(object, "entries")?.get()?;
    let mut found = Vec::new();
    while found.len() < room
        && let Some(entry) = reflect::advance(&iterator)?.and_then(Value::into_array)
    {
        let name = if is_map { preview(&entry.get(0)?, 0) } else { found.len().to_string() };
        found.push((name, Child::Value(entry.get(1)?)));
    }
    Ok((found, reflect::builtin(object, "size")?.get()?))
}
