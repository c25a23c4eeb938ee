//! Sorts an array with the comparisons that V8 makes, in its order.
//!
//! That shows when the comparator logs, and decides the result when it is not consistent, as
//! `(a, b) => a > b` is not.

use rquickjs::convert::Coerced;
use rquickjs::{Array, Exception, Result, Value};

use super::{Replaced, timsort, wording};
use crate::engine::inspect::own_value;
use crate::engine::meter;
use crate::trace::Runtime;

/// `Array.prototype.sort`.
pub(super) fn in_place(call: Replaced) -> Result<Value> {
    match (sorted(&call)?, call.this.as_array()) {
        (Some(items), Some(array)) => fill(array.clone(), items),
        _ => call.forward(),
    }
}

/// `Array.prototype.toSorted`.
pub(super) fn copied(call: Replaced) -> Result<Value> {
    match sorted(&call)? {
        Some(items) => fill(Array::new(call.ctx)?, items),
        None => call.forward(),
    }
}

fn fill<'js>(array: Array<'js>, items: Vec<Value<'js>>) -> Result<Value<'js>> {
    for (index, item) in items.into_iter().enumerate() {
        if let Err(failure) = array.set(index, item) {
            // A stand-in has no frame, so the engine's message would be taken for the caller's.
            let key = index.to_string();
            let message = own_value(&array, &key)?.and_then(|_| wording::read_only(&key, &array));
            return Err(message.map_or(failure, |it| Exception::throw_type(array.ctx(), &it)));
        }
    }
    Ok(array.into_value())
}

/// `None` unless this is an array without holes, and there is a comparator.
fn sorted<'js>(call: &Replaced<'js>) -> Result<Option<Vec<Value<'js>>>> {
    let comparator = call.arguments.first().and_then(Value::as_function);
    let (Some(array), Some(comparator)) = (call.this.as_array(), comparator) else {
        return Ok(None);
    };
    let length = own_value(array, "length")?.and_then(|length| length.as_int());
    let Some(length) = length.filter(|&length| length >= 2) else { return Ok(None) };
    let (mut items, mut undefined) = (Vec::new(), Vec::new());
    for index in 0..length {
        match array.get::<Value>(index as usize)? {
            item if !item.is_undefined() => items.push(item),
            item if array.as_object().contains_key(index)? => undefined.push(item),
            _ => return Ok(None),
        }
    }
    let is_less = |a: usize, b: usize| -> Result<bool> {
        Ok(comparator.call::<_, Coerced<f64>>((&items[a], &items[b]))?.0 < 0.0)
    };
    // Newer versions of V8 do not look for a sorted start in the shortest arrays.
    let seeks_runs_from = match call.state.runtime {
        Runtime::Browser => 16,
        Runtime::Node26 => 8,
        Runtime::Node | Runtime::Node10 => 0,
    };
    let count = items.len();
    let order = meter::sorting(count, || timsort::order(count, count >= seeks_runs_from, is_less))?;
    Ok(Some(order.into_iter().map(|at| items[at].clone()).chain(undefined).collect()))
}
