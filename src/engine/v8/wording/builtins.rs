//! The messages of errors that built-in functions throw.

use rquickjs::Value;

use super::members::not_extensible;
use super::*;
use crate::engine::v8::values::{items, typed};
use crate::syntax::tree::Node;

pub(super) fn from_builtin(
    failure: &Failure,
    name: &str,
    call: Option<&CallText>,
) -> Option<String> {
    let Failure { message, values, .. } = *failure;
    let shown_at = |index| shown(&values.argument(index)?);
    let receiver = || receiver_of(failure, name, call);
    let length = || Some(receiver()?.into_array()?.len());
    let incompatible = |class: &str| {
        let (getter, name) = name.strip_prefix("get ").map_or(("", name), |name| ("get ", name));
        let receiver = receiver().and_then(|it| shown(&it)).map(|it| format!(" {it}"));
        let receiver = receiver.unwrap_or_default();
        format!("Method {getter}{class}.prototype.{name} called on incompatible receiver{receiver}")
    };
    if is_about_iterating(message) {
        return Some(not_iterable(Iteration::Unnamed(values.argument(0)), failure));
    }
    if let Some(key) = between(message, "'{}' is read-only") {
        return read_only(key, &if name == "assign" { values.argument(0)? } else { receiver()? });
    }
    if let Some(class) = between(message, "{} object expected") {
        return Some(incompatible(class));
    }
    Some(match (name, message) {
        ("Promise", "not a function") => {
            format!("Promise resolver {} is not a function", shown_at(0)?)
        }
        ("Promise", "must be called with new") if failure.runtime == Runtime::Node10 => {
            "undefined is not a promise".to_owned()
        }
        // A subclass has not handed its executor on.
        (
            "then" | "resolve" | "reject" | "all" | "allSettled" | "any" | "race" | "withResolvers",
            "not a function",
        ) => "Promise resolve or reject function is not callable".to_owned(),
        ("Promise", "must be called with new") => {
            "Promise constructor cannot be invoked without 'new'".to_owned()
        }
        (_, "must be called with new") => format!("Constructor {name} requires 'new'"),
        ("sort" | "toSorted", "not a function") => {
            format!(
                "The comparison function must be either a function or undefined: {}",
                shown_at(0)?
            )
        }
        ("bind", "not a function") => "Bind must be called on a function".to_owned(),
        ("call" | "apply", "not a function")
            if matches!(failure.runtime, Runtime::Node26 | Runtime::Browser)
                && receiver().is_some_and(|it| it.is_undefined()) =>
        {
            format!(
                "Function.prototype.{name} was called on undefined, which is undefined and not a function"
            )
        }
        ("call" | "apply", "not a function") if call?.callee != "Reflect.apply" => {
            format!("{} is not a function", call?.callee)
        }
        ("groupBy" | "__defineGetter__" | "__defineSetter__", "not a function") => {
            format!("{} is not a function", shown_at(1)?)
        }
        ("from", "not a function") => format!("{} is not a function", typed(&values.argument(1)?)?),
        (_, "not a function") => format!("{} is not a function", typed(&values.argument(0)?)?),
        (_, "not a constructor") if name.starts_with(char::is_uppercase) || call?.is_new => {
            format!("{name} is not a constructor")
        }
        (_, "not a generator") => incompatible("[Generator]"),
        (_, "not an AsyncGenerator object") => incompatible("[AsyncGenerator]"),
        (_, "null or undefined are forbidden") => {
            format!("String.prototype.{name} called on null or undefined")
        }
        (_, "Cannot convert undefined or null to object")
            if call?.callee.starts_with("Array.prototype.") =>
        {
            format!("Array.prototype.{name} called on null or undefined")
        }
        (_, "not an object") if call.is_some_and(|it| it.callee.starts_with("Reflect.")) => {
            format!("Reflect.{name} called on non-object")
        }
        ("all" | "allSettled" | "any" | "race", "not an object") => {
            format!("Promise.{name} called on non-object")
        }
        ("setPrototypeOf", "not an object") => {
            format!("Object prototype may only be an Object or null: {}", shown_at(1)?)
        }
        ("setPrototypeOf", "object is not extensible") => {
            format!("{} is not extensible", shown_at(0)?)
        }
        ("defineProperty", "object is not extensible") => {
            format!("Cannot define property {}, object is not extensible", shown_at(1)?)
        }
        ("defineProperty", "Property description must be an object") => {
            format!("{message}: {}", shown_at(2)?)
        }
        ("defineProperty", _) if message.contains("Cannot both") => {
            format!("{message}, {}", shown_at(2)?)
        }
        ("pop", "could not delete property") => {
            format!("Cannot delete property '{}' of [object Array]", length()?.saturating_sub(1))
        }
        (_, "regexp not supported") => {
            format!("First argument to String.prototype.{name} must not be a regular expression")
        }
        (_, "invalid array index")
            if name.ends_with("Array") && !values.argument(0)?.is_object() =>
        {
            format!("Invalid typed array length: {}", shown_at(0)?)
        }
        ("set", "invalid array length") => "offset is out of bounds".to_owned(),
        ("keyFor", "not a symbol") => format!("{} is not a symbol", shown_at(0)?),
        ("take" | "drop", "must be positive") => format!("{} must be positive", shown_at(0)?),
        ("Proxy", "not an object") => {
            "Cannot create proxy with a non-object as target or handler".to_owned()
        }
        ("apply", "not a object") => "CreateListFromArrayLike called on non-object".to_owned(),
        ("resolve", "not an object") => "PromiseResolve called on non-object".to_owned(),
        ("reject", "not an object") => "PromiseReject called on non-object".to_owned(),
        ("Map" | "WeakMap" | "fromEntries", "not an object") => {
            let entry = items(&values.argument(0)?).find(|it| !it.is_object())?;
            format!("Iterator value {} is not an entry object", shown(&entry)?)
        }
        ("defineProperty", "not an object") => {
            "Object.defineProperty called on non-object".to_owned()
        }
        ("defineProperty", "property is not configurable") => {
            format!("Cannot redefine property: {}", shown_at(1)?)
        }
        // Which key was refused is not known.
        (_, "proxy: cannot set property") => "'set' on proxy: trap returned falsish".to_owned(),
        ("push" | "unshift", "object is not extensible") => not_extensible(&length()?.to_string()),
        (_, "object prototype may only be an Object or null") => {
            format!("Object prototype may only be an Object or null: {}", shown_at(0)?)
        }
        (_, "invalid repeat count") => format!("Invalid count value: {}", shown_at(0)?),
        (_, "invalid code point") => {
            let is_valid =
                |it: &Value| it.as_int().is_some_and(|code| (0..=char::MAX as i32).contains(&code));
            let invalid =
                (0..).map_while(|index| values.argument(index)).find(|it| !is_valid(it))?;
            format!("Invalid code point {}", shown(&invalid)?)
        }
        ("toFixed", "invalid number of digits") => {
            "toFixed() digits argument must be between 0 and 100".to_owned()
        }
        ("toExponential", "invalid number of digits") => {
            "toExponential() argument must be between 0 and 100".to_owned()
        }
        ("toPrecision", "invalid number of digits") => {
            "toPrecision() argument must be between 1 and 100".to_owned()
        }
        (_, "regexp must have the 'g' flag") => {
            format!("String.prototype.{name} called with a non-global RegExp argument")
        }
        (_, "cannot convert BigInt to number") => {
            "Cannot convert a BigInt value to a number".to_owned()
        }
        (_, "cannot convert to BigInt: not an integer") => {
            format!(
                "The number {} cannot be converted to a BigInt because it is not an integer",
                shown_at(0)?
            )
        }
        ("BigInt", "invalid BigInt literal" | "cannot convert to BigInt") => {
            format!("Cannot convert {} to a BigInt", shown_at(0)?)
        }
        ("RegExp", "invalid regular expression flags") => {
            format!("Invalid flags supplied to RegExp constructor '{}'", shown_at(1)?)
        }
        ("RegExp", _) => format!(
            "Invalid regular expression: /{}/{}: {}",
            shown_at(0)?,
            shown(&values.argument(1)?).filter(|flags| flags != "undefined").unwrap_or_default(),
            crate::engine::v8::syntax::regex_fault(message)?
        ),
        _ => return None,
    })
}

/// The `this` of the built-in `name`.
fn receiver_of<'js>(
    failure: &Failure<'_, 'js>,
    name: &str,
    call: Option<&CallText>,
) -> Option<Value<'js>> {
    let values = failure.values;
    let nothing = || Value::new_undefined(values.ctx.clone());
    // With no code of the user's on the stack, it is a promise's handler.
    let Some(spot) = failure.spot else { return Some(nothing()) };
    if let Some(getter) = name.strip_prefix("get ") {
        return values.operand(spot.member(getter)?.field("object")?);
    }
    let callee = spot.callee(call?)?;
    let Some(object) = callee.field("object") else {
        return (callee.kind() == "identifier" && !spot.mentions("bind")).then(nothing);
    };
    let is_it = |member: Node| member.field("property").is_some_and(|it| it.text() == name);
    match callee.field("property")?.text() {
        _ if is_it(callee) && !is_it(object) => values.operand(object),
        // A stand-in of ours may have a frame between the two.
        "call" | "apply" => values.argument_below(1, 0).or_else(|| values.argument_below(2, 0)),
        "every" | "filter" | "find" | "forEach" | "map" | "some" if !spot.mentions("bind") => {
            values.argument_below(1, 1)
        }
        _ => None,
    }
}
