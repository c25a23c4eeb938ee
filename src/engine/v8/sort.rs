//! Sorts a short array with the comparisons that V8 makes, in its order, and begins a long one so.
//!
//! That shows when the comparator logs, and decides the result when it is not consistent, as
//! `(a, b) => a > b` is not.

use rquickjs::convert::Coerced;
use rquickjs::{Array, Result, Value};

use super::Replaced;
use crate::engine::inspect::own_value;
use crate::trace::Runtime;

/// From this length on V8 merges runs, and the engine's own sort is used unless there is only one.
const MERGES_FROM: usize = 64;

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
        array.set(index, item)?;
    }
    Ok(array.into_value())
}

/// `None` unless this is an array without holes or `undefined`, and there is a comparator.
fn sorted<'js>(call: &Replaced<'js>) -> Result<Option<Vec<Value<'js>>>> {
    let comparator = call.arguments.first().and_then(Value::as_function);
    let (Some(array), Some(comparator)) = (call.this.as_array(), comparator) else {
        return Ok(None);
    };
    let length = own_value(array, "length")?.and_then(|length| length.as_int());
    let Some(length) = length.filter(|&length| length >= 2) else { return Ok(None) };
    let is_defined = |item: &Result<Value>| !item.as_ref().is_ok_and(Value::is_undefined);
    let mut items = array.iter().take_while(is_defined).collect::<Result<Vec<_>>>()?;
    if items.len() != length as usize {
        return Ok(None);
    }
    let is_less = |a: &Value<'js>, b: &Value<'js>| -> Result<bool> {
        Ok(comparator.call::<_, Coerced<f64>>((a, b))?.0 < 0.0)
    };
    // Newer versions of V8 do not look for a sorted start in the shortest arrays.
    let seeks_runs_from = match call.state.runtime {
        Runtime::Browser => 16,
        Runtime::Node26 => 8,
        Runtime::Node | Runtime::Node10 => 0,
    };
    let run = if items.len() < seeks_runs_from { 1 } else { first_run(&mut items, is_less)? };
    if run < items.len() && items.len() >= MERGES_FROM {
        return Ok(None);
    }
    insert_rest(&mut items, run, is_less)?;
    Ok(Some(items))
}

/// The length of the sorted stretch at the start, which is turned round if it descends.
fn first_run<T>(items: &mut [T], is_less: impl Fn(&T, &T) -> Result<bool>) -> Result<usize> {
    let descends = is_less(&items[1], &items[0])?;
    let mut run = 2;
    while run < items.len() && is_less(&items[run], &items[run - 1])? == descends {
        run += 1;
    }
    if descends {
        items[..run].reverse();
    }
    Ok(run)
}

fn insert_rest<T>(
    items: &mut [T],
    run: usize,
    is_less: impl Fn(&T, &T) -> Result<bool>,
) -> Result<()> {
    for next in run..items.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = low.midpoint(high);
            if is_less(&items[next], &items[middle])? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        items[low..=next].rotate_right(1);
    }
    Ok(())
}
