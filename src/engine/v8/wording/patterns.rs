//! The messages for a value that cannot be iterated or destructured.

use super::{Failure, shown, typed};
use crate::engine::v8::guess::Guess;
use crate::engine::v8::spot::{Destructuring, Iteration};
use crate::trace::Runtime;

pub(super) fn is_about_iterating(message: &str) -> bool {
    message == "value is not iterable"
        || message.starts_with("cannot read property 'Symbol.iterator'")
}

pub(super) fn not_iterable(iteration: Iteration, failure: &Failure) -> String {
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
        Iteration::Unnamed(guess) => {
            // The engine's own message tells `null` and `undefined` from everything else.
            let value = match guess {
                _ if message.ends_with("of null") => Guess::Null,
                _ if message.ends_with("of undefined") => Guess::Undefined,
                Guess::Null | Guess::Undefined => Guess::Object("Object".to_owned()),
                guess => guess,
            };
            match value {
                _ if failure.runtime != Runtime::Node10 => format!(
                    "{} is not iterable (cannot read property Symbol(Symbol.iterator))",
                    typed(&value)
                ),
                Guess::Null | Guess::Undefined => {
                    format!("Cannot read property 'Symbol(Symbol.iterator)' of {}", shown(&value))
                }
                _ if failure.native.is_some() => format!("{} is not iterable", shown(&value)),
                _ => "undefined is not a function".to_owned(),
            }
        }
    }
}

pub(super) fn cannot_destructure(
    Destructuring { key, source, is_null }: Destructuring,
    runtime: Runtime,
) -> String {
    let value = if is_null { "null" } else { "undefined" };
    match (key, source) {
        (Some(key), _) if runtime == Runtime::Node10 => {
            format!("Cannot destructure property `{key}` of 'undefined' or 'null'.")
        }
        (Some(key), Some(source)) => {
            format!("Cannot destructure property '{key}' of '{source}' as it is {value}.")
        }
        (Some(key), None) => format!("Cannot read properties of {value} (reading '{key}')"),
        (None, source) => {
            format!("Cannot destructure '{}' as it is {value}.", source.as_deref().unwrap_or(value))
        }
    }
}

pub(super) fn not_a_result(guess: Guess) -> String {
    let is_primitive = matches!(guess, Guess::Null | Guess::Primitive(..));
    let result = if is_primitive { guess } else { Guess::Undefined };
    format!("Iterator result {} is not an object", shown(&result))
}
