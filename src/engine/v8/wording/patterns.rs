//! The messages for a value that cannot be iterated or destructured.

use rquickjs::Value;

use super::Failure;
use crate::engine::v8::spot::{Iteration, Pattern};
use crate::engine::v8::values::{is_nullish, shown, typed};
use crate::trace::Runtime;

pub(super) fn is_about_iterating(message: &str) -> bool {
    message == "value is not iterable"
        || message.starts_with("cannot read property 'Symbol.iterator'")
}

pub(super) fn not_iterable<'js>(iteration: Iteration<'js>, failure: &Failure<'_, 'js>) -> String {
    let message = failure.message;
    let adjective = |is_async| if is_async { "async iterable" } else { "iterable" };
    match iteration {
        Iteration::Of { text, is_async } => format!("{text} is not {}", adjective(is_async)),
        Iteration::OfResult { callee, is_async } => {
            format!("{callee} is not a function or its return value is not {}", adjective(is_async))
        }
        Iteration::Nested(source) => match message.rsplit_once(" of ") {
            Some((_, value)) => format!(
                "Cannot destructure property 'Symbol(Symbol.iterator)' of '{source}' as it is {value}."
            ),
            None => {
                format!("{source} is not iterable (cannot read property Symbol(Symbol.iterator))")
            }
        },
        Iteration::Arguments(text) => match message.rsplit_once(" of ") {
            Some((_, value)) => format!("{text} is not iterable (cannot read property {value})"),
            None => {
                "Spread syntax requires ...iterable[Symbol.iterator] to be a function".to_owned()
            }
        },
        Iteration::Unnamed(value) => {
            // The engine's own message tells `null` and `undefined` from everything else.
            let ctx = failure.values.ctx.clone();
            let value = match message.rsplit_once(" of ") {
                Some((_, "null")) => Some(Value::new_null(ctx)),
                Some(_) => Some(Value::new_undefined(ctx)),
                None => value,
            };
            value
                .and_then(|value| value_not_iterable(&value, failure))
                .unwrap_or(message.to_owned())
        }
    }
}

fn value_not_iterable(value: &Value, failure: &Failure) -> Option<String> {
    Some(if failure.runtime != Runtime::Node10 {
        format!("{} is not iterable (cannot read property Symbol(Symbol.iterator))", typed(value)?)
    } else if is_nullish(value) {
        format!("Cannot read property 'Symbol(Symbol.iterator)' of {}", shown(value)?)
    } else if failure.native.is_some() {
        format!("{} is not iterable", shown(value)?)
    } else {
        "undefined is not a function".to_owned()
    })
}

pub(super) fn cannot_destructure(pattern: &Pattern, runtime: Runtime) -> String {
    let value = pattern.value.as_ref().and_then(shown).unwrap_or("null or undefined".to_owned());
    let source = pattern.source().or_else(|| typed(pattern.value.as_ref()?));
    let source = source.map_or("a parameter".to_owned(), |source| format!("'{source}'"));
    match pattern.first_key() {
        Some(key) if runtime == Runtime::Node10 => {
            format!("Cannot destructure property `{key}` of 'undefined' or 'null'.")
        }
        Some(key) if pattern.is_nested() => {
            format!("Cannot read properties of {value} (reading '{key}')")
        }
        Some(key) => format!("Cannot destructure property '{key}' of {source} as it is {value}."),
        None => format!("Cannot destructure {source} as it is {value}."),
    }
}

pub(super) fn not_a_result(result: &Value) -> Option<String> {
    Some(format!("Iterator result {} is not an object", shown(result)?))
}
