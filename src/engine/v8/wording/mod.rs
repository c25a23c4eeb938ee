//! V8's messages for the errors that the engine throws while a program runs.
//!
//! V8 quotes code and values, which QuickJS does not give us. The code comes from the syntax tree,
//! and the values from [`Values`]. A message whose value is not known goes without it.

mod builtins;
mod members;
mod patterns;
mod phrases;

use builtins::from_builtin;
pub(super) use members::read_only;
use patterns::{cannot_destructure, is_about_iterating, not_a_result, not_iterable};
use phrases::{NODE10_PHRASES, PHRASES};

use crate::engine::v8::spot::{CallText, Iteration, Spot};
use crate::engine::v8::values::{Values, shown};
use crate::trace::Runtime;

pub(super) struct Failure<'a, 'js> {
    pub message: &'a str,
    /// The function that threw.
    pub function: Option<&'a str>,
    /// The same, if it is a built-in.
    pub native: Option<&'a str>,
    /// Where the user's code stood.
    pub spot: Option<Spot<'a>>,
    pub values: Values<'a, 'js>,
    pub runtime: Runtime,
}

pub(super) fn reword(failure: &Failure) -> Option<String> {
    let call = failure.spot.and_then(Spot::call);
    let specific = match failure.native {
        Some(name) => from_builtin(failure, name, call.as_ref()),
        None => members::cannot_change(failure).or_else(|| from_code(failure, call.as_ref())),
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
        Some(name) => spot.member(name)?.field("property").map(|it| it.start()),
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
    let (message, values) = (failure.message, failure.values);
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
            .iteration(values, failure.runtime == Runtime::Node10)
            .map(|iteration| not_iterable(iteration, failure));
    }
    let operand = |operator, side| values.operand(spot.operation(operator)?.field(side)?);
    Some(match message {
        "not a function" if !call?.is_new => format!("{} is not a function", call?.callee),
        _ if message == "not a function" || message.ends_with("not a constructor") => {
            format!("{} is not a constructor", call?.callee)
        }
        "class constructors must be invoked with 'new'" => {
            format!("Class constructor {} cannot be invoked without 'new'", failure.function?)
        }
        "parent class must be constructor" => {
            let value = shown(&values.operand(spot.superclass()?)?)?;
            format!("Class extends value {value} is not a constructor or null")
        }
        "Cannot convert undefined or null to object" => {
            cannot_destructure(&spot.pattern(values, "object_pattern")?, failure.runtime)
        }
        "invalid 'in' operand" => {
            let (key, object) = (shown(&operand("in", "left")?)?, shown(&operand("in", "right")?)?);
            format!("Cannot use 'in' operator to search for '{key}' in {object}")
        }
        "invalid 'instanceof' right operand" => {
            let is_object = operand("instanceof", "right")?.is_object();
            let lacking = if is_object { "callable" } else { "an object" };
            format!("Right-hand side of 'instanceof' is not {lacking}")
        }
        "revoked proxy" if operand("in", "right").is_some_and(|it| it.is_proxy()) => {
            members::revoked("has")
        }
        "revoked proxy" if spot.is_in_member() => members::revoked("get"),
        "iterator must return an object" => not_a_result(&values.bad_result_of("next")?)?,
        "cannot convert BigInt to number" => {
            "Cannot mix BigInt and other types, use explicit conversions".to_owned()
        }
        // Node 24's V8 has lost the word.
        "BigInt negative exponent" if failure.runtime == Runtime::Node => {
            "undefined must be positive".to_owned()
        }
        "invalid brand on object" => {
            format!("Receiver must be an instance of class {}", spot.class_name()?)
        }
        "value is not disposable" => "Symbol(Symbol.dispose) is not a function".to_owned(),
        "not an object" if spot.declares_resource() => {
            "An object is expected with `using` declarations".to_owned()
        }
        "not an object" => match values.bad_result_of("return") {
            Some(result) => not_a_result(&result)?,
            None => {
                let method = match spot.iteration(values, false)? {
                    Iteration::Of { is_async: true, .. }
                    | Iteration::OfResult { is_async: true, .. } => "asyncIterator",
                    _ => "iterator",
                };
                format!("Result of the Symbol.{method} method is not an object")
            }
        },
        _ => return None,
    })
}
