//! V8's messages for the errors that the engine throws while a program runs.
//!
//! V8 quotes code and values, which QuickJS does not give us. The code comes from the syntax tree;
//! a value is read from how it is written, and is taken for `undefined` where that says nothing.

mod builtins;
mod patterns;
mod phrases;

use builtins::from_builtin;
use patterns::{cannot_destructure, is_about_iterating, not_a_result, not_iterable};
use phrases::{NODE10_PHRASES, PHRASES};

use crate::engine::v8::guess::Guess;
use crate::engine::v8::spot::{CallText, Iteration, Spot};
use crate::trace::Runtime;

pub(super) struct Failure<'a> {
    pub message: &'a str,
    /// The function that threw.
    pub function: Option<&'a str>,
    /// The same, if it is a built-in.
    pub native: Option<&'a str>,
    /// Where the user's code stood.
    pub spot: Option<Spot<'a>>,
    pub runtime: Runtime,
}

pub(super) fn reword(failure: &Failure) -> Option<String> {
    let call = failure.spot.and_then(Spot::call);
    let specific = match failure.native {
        Some(name) => from_builtin(failure, name, call.as_ref()),
        None => from_code(failure, call.as_ref()),
    };
    let is_node10 = failure.runtime == Runtime::Node10;
    specific
        .or_else(|| translate(NODE10_PHRASES, failure.message).filter(|_| is_node10))
        .or_else(|| translate(PHRASES, failure.message))
        .filter(|_| !is_written_by_user(failure, call.as_ref()))
}

/// Where V8 places a failure that is not a call's.
pub(super) fn position(failure: &Failure) -> Option<usize> {
    let spot = failure.spot.filter(|_| failure.native.is_none())?;
    let is_variable =
        [" is not defined", " is not initialized"].iter().any(|end| failure.message.ends_with(end));
    match between(failure.message, "cannot read property '{}' of undefined")
        .or_else(|| between(failure.message, "cannot read property '{}' of null"))
    {
        Some(name) => spot.property(name),
        None => is_variable.then(|| spot.offset()),
    }
}

/// The first phrase that fits, with its blank filled in.
pub(super) fn translate(phrases: &[(&str, &str)], message: &str) -> Option<String> {
    phrases.iter().find_map(|(theirs, ours)| Some(ours.replace("{}", between(message, theirs)?)))
}

/// What stands in `message` where `pattern` has `{}`.
pub(super) fn between<'a>(message: &'a str, pattern: &str) -> Option<&'a str> {
    match pattern.split_once("{}") {
        Some((head, tail)) => message.strip_prefix(head)?.strip_suffix(tail),
        None => (message == pattern).then_some(""),
    }
}

/// Whether this is `new TypeError('not a function')`, and not a failure within its arguments.
fn is_written_by_user(failure: &Failure, call: Option<&CallText>) -> bool {
    let (Some(spot), Some(call), None) = (failure.spot, call, failure.native) else { return false };
    let is_engines_alone = failure.message.starts_with("cannot read property")
        || failure.message == "'this' can be initialized only once";
    call.makes_error() && !is_engines_alone
        || call.is_new && spot.may_be_given(call, failure.message)
}

fn from_code(failure: &Failure, call: Option<&CallText>) -> Option<String> {
    let message = failure.message;
    if let Some(name) = between(message, "'{}' is read-only") {
        return Some(match failure.spot {
            _ if name.starts_with('#') => format!("Private method '{name}' is not writable"),
            Some(spot)
                if !spot.assigns(name) || matches!(name, "NaN" | "undefined" | "Infinity") =>
            {
                read_only(name, &spot.changed_member().unwrap_or_default().1)
            }
            _ => "Assignment to constant variable.".to_owned(),
        });
    }
    // Node words this itself, since it knows how the module was asked for.
    if let Some(rest) = between(message, "Could not find export {}'")
        && let Some((name, module)) = rest.split_once(" in module '")
        && failure.runtime.is_browser()
    {
        return Some(format!(
            "The requested module './{module}' does not provide an export named {name}"
        ));
    }
    let spot = failure.spot?;
    // To another script of the page, a variable in its dead zone is not there at all.
    if let Some(name) = between(message, "{} is not initialized").filter(|&name| name != "this")
        && failure.runtime.is_browser()
        && !spot.is_declared_in_script(name)
    {
        return Some(format!("{name} is not defined"));
    }
    if message.starts_with("cannot read property 'Symbol.asyncIterator'") {
        return translate(
            PHRASES,
            &message.replace("Symbol.asyncIterator", "Symbol(Symbol.asyncIterator)"),
        );
    }
    if is_about_iterating(message)
        || message == "not a function" && call.is_none_or(|it| it.is_iterated)
    {
        return spot
            .iteration(failure.runtime == Runtime::Node10)
            .map(|iteration| not_iterable(iteration, failure));
    }
    if let Some(reworded) = about_private_field(message, spot) {
        return Some(reworded);
    }
    let member = || spot.changed_member();
    Some(match message {
        "not a function" if !call?.is_new => format!("{} is not a function", call?.callee),
        _ if message == "not a function" || message.ends_with("not a constructor") => {
            format!("{} is not a constructor", call?.callee)
        }
        "class constructors must be invoked with 'new'" => {
            format!("Class constructor {} cannot be invoked without 'new'", failure.function?)
        }
        "parent class must be constructor" => {
            format!(
                "Class extends value {} is not a constructor or null",
                shown(&spot.superclass()?)
            )
        }
        "Cannot convert undefined or null to object" => {
            cannot_destructure(spot.destructuring()?, failure.runtime)
        }
        "cannot convert BigInt to number" => {
            "Cannot mix BigInt and other types, use explicit conversions".to_owned()
        }
        "invalid 'in' operand" => {
            let (key, object) = spot.operands("in")?;
            format!(
                "Cannot use 'in' operator to search for '{}' in {}",
                shown(&key),
                shown(&object)
            )
        }
        "invalid 'instanceof' right operand" => match spot.operands("instanceof")?.1 {
            Guess::Object(_) | Guess::Array(_) => {
                "Right-hand side of 'instanceof' is not callable".to_owned()
            }
            _ => "Right-hand side of 'instanceof' is not an object".to_owned(),
        },
        "invalid array length" if failure.runtime.is_browser() && member()?.0 == "length" => {
            "Failed to set the 'length' property on 'Array': Invalid array length".to_owned()
        }
        // Node 24's V8 has lost the word.
        "BigInt negative exponent" if failure.runtime == Runtime::Node => {
            "undefined must be positive".to_owned()
        }
        "object is not extensible" => not_extensible(&member()?.0),
        "could not delete property" => {
            let (key, object) = member()?;
            format!("Cannot delete property '{key}' of {}", shown_object(&object))
        }
        "no setter for property" => {
            let (key, object) = member()?;
            format!(
                "Cannot set property {key} of {} which has only a getter",
                shown_object(&object)
            )
        }
        "invalid brand on object" => {
            format!("Receiver must be an instance of class {}", spot.class_name()?)
        }
        "revoked proxy" if member().is_some() => {
            "Cannot perform 'set' on a proxy that has been revoked".to_owned()
        }
        "proxy: cannot set property" => {
            format!("'set' on proxy: trap returned falsish for property '{}'", member()?.0)
        }
        "iterator must return an object" => not_a_result(spot.result_of("next")?),
        "value is not disposable" => "Symbol(Symbol.dispose) is not a function".to_owned(),
        "not an object" if spot.declares_resource() => {
            "An object is expected with `using` declarations".to_owned()
        }
        "not an object" if member().is_none() => {
            if let Some(closing) = spot.result_of("return") {
                return Some(not_a_result(closing));
            }
            let method = match spot.iteration(false)? {
                Iteration::Of { is_async: true, .. }
                | Iteration::OfResult { is_async: true, .. } => "asyncIterator",
                _ => "iterator",
            };
            format!("Result of the Symbol.{method} method is not an object")
        }
        "not an object" => match member()? {
            (key, string @ Guess::Primitive("string", _)) if key.parse::<u32>().is_ok() => {
                read_only(&key, &string)
            }
            (key, Guess::Primitive(kind, text)) => {
                format!("Cannot create property '{key}' on {kind} '{text}'")
            }
            _ => return None,
        },
        _ => return None,
    })
}

fn about_private_field(message: &str, spot: Spot) -> Option<String> {
    let is_written = |field| spot.changed_member().is_some_and(|(key, _)| key == field);
    if message == "not an object" {
        let field = spot.private_field()?;
        let (verb, doing) =
            if is_written(field) { ("set", "setting") } else { ("read", "reading") };
        return Some(format!("Cannot {verb} properties of undefined ({doing} '{field}')"));
    }
    let field = between(message, "private class field '{}' does not exist")?;
    is_written(field).then(|| {
        format!("Cannot write private member {field} to an object whose class did not declare it")
    })
}

fn read_only(key: &str, object: &Guess) -> String {
    let (kind, text) = match object {
        Guess::Primitive(kind, text) => (*kind, text.clone()),
        _ => ("object", shown_object(object)),
    };
    format!("Cannot assign to read only property '{key}' of {kind} '{text}'")
}

fn not_extensible(key: &str) -> String {
    format!("Cannot add property {key}, object is not extensible")
}

fn shown(value: &Guess) -> String {
    match value {
        Guess::Undefined => "undefined",
        Guess::Null => "null",
        Guess::Primitive(_, text) | Guess::Function(text) => text,
        Guess::Array(_) => "[object Array]",
        Guess::Object(class) => return format!("#<{class}>"),
    }
    .to_owned()
}

/// A value that must have been an object, whatever the guess.
fn shown_object(value: &Guess) -> String {
    if matches!(value, Guess::Array(_) | Guess::Object(_)) {
        shown(value)
    } else {
        "#<Object>".to_owned()
    }
}

/// A value after its type: `number 5`.
fn typed(value: &Guess) -> String {
    match value {
        Guess::Undefined => "undefined".to_owned(),
        Guess::Null => "object null".to_owned(),
        Guess::Primitive("string", text) => format!("string \"{text}\""),
        Guess::Primitive(kind, text) => format!("{kind} {text}"),
        Guess::Array(_) | Guess::Object(_) => "object".to_owned(),
        Guess::Function(_) => "function".to_owned(),
    }
}
