//! V8's messages for the errors that the engine throws while a program runs.
//!
//! V8 quotes code and values, which QuickJS does not give us. The code comes from the syntax tree;
//! a value is read from how it is written, and is taken for `undefined` where that says nothing.

use crate::ir::{CallText, Destructuring, Guess, Iteration, Spot};
use crate::trace::Runtime;

pub(super) struct Failure<'a> {
    pub message: &'a str,
    /// The function that threw.
    pub function: Option<&'a str>,
    /// The same, if it is a built-in.
    pub native: Option<&'a str>,
    /// Where the user's code stood.
    pub spot: Option<Spot<'a>>,
    /// Where that code was called from.
    pub caller: Option<Spot<'a>>,
    pub runtime: Runtime,
}

/// The engine's message and V8's. `{}` stands for the same text in both.
const PHRASES: &[(&str, &str)] = &[
    (
        "cannot read property '{}' of undefined",
        "Cannot read properties of undefined (reading '{}')",
    ),
    ("cannot read property '{}' of null", "Cannot read properties of null (reading '{}')"),
    ("cannot set property '{}' of undefined", "Cannot set properties of undefined (setting '{}')"),
    ("cannot set property '{}' of null", "Cannot set properties of null (setting '{}')"),
    (
        "this is not initialized",
        "Must call super constructor in derived class before accessing 'this' or returning from derived constructor",
    ),
    ("{} is not initialized", "Cannot access '{}' before initialization"),
    ("'this' can be initialized only once", "Super constructor may only be called once"),
    ("undefined private field '{}'", "Private field '{}' must be declared in an enclosing class"),
    ("redeclaration of '{}'", "Identifier '{}' has already been declared"),
    (
        "private class field '{}' does not exist",
        "Cannot read private member {} from an object whose class did not declare it",
    ),
    (
        "derived class constructor must return an object or undefined",
        "Derived constructors may only return object or undefined",
    ),
    ("promise self resolution", "Chaining cycle detected for promise #<Promise>"),
    ("cannot invoke a running generator", "Generator is already running"),
    ("iterator must return an object", "Iterator result undefined is not an object"),
    ("iterator does not have a throw method", "The iterator does not provide a 'throw' method"),
    ("invalid array length", "Invalid array length"),
    ("invalid array buffer length", "Array buffer allocation failed"),
    ("invalid string length", "Invalid string length"),
    ("string too long", "Invalid string length"),
    ("empty array", "Reduce of empty array with no initial value"),
    ("Date value is NaN", "Invalid time value"),
    ("BigInt division by zero", "Division by zero"),
    ("BigInt negative exponent", "Exponent must be non-negative"),
    ("BigInt is too large to allocate", "Maximum BigInt size exceeded"),
    ("bigint argument with unary +", "Cannot convert a BigInt value to a number"),
    ("BigInt are forbidden in JSON.stringify", "Do not know how to serialize a BigInt"),
    ("cannot convert symbol to {}", "Cannot convert a Symbol value to a {}"),
    ("toPrimitive", "Cannot convert object to primitive value"),
    ("cannot convert to object", "Cannot convert undefined or null to object"),
    ("invalid value used as WeakMap key", "Invalid value used as weak map key"),
    ("invalid value used as WeakSet key", "Invalid value used in weak set"),
    ("expecting hex digit", "URI malformed"),
    ("malformed UTF-8", "URI malformed"),
    ("circular prototype chain", "Cyclic __proto__ value"),
    ("revoked proxy", "Cannot perform 'get' on a proxy that has been revoked"),
    ("too many arguments in function call (only {} allowed)", "Maximum call stack size exceeded"),
];

const NODE10_PHRASES: &[(&str, &str)] = &[
    ("cannot read property {}", "Cannot read property {}"),
    ("cannot set property {}", "Cannot set property {}"),
    ("this is not initialized", PHRASES[4].1),
    ("{} is not initialized", "{} is not defined"),
];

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
            Some(spot) if !spot.assigns(name) => {
                read_only(name, spot.changed_member().map(|it| it.1))
            }
            _ => "Assignment to constant variable.".to_owned(),
        });
    }
    let spot = failure.spot?;
    let passed = || {
        let first = |caller: Spot| Some(caller.argument(&caller.call()?, 0));
        failure.caller.and_then(first).unwrap_or(Guess::Undefined)
    };
    if is_about_iterating(message) || message == "not a function" && call.is_none() {
        return spot.iteration(passed()).map(not_iterable);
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
            cannot_destructure(spot.destructuring(passed())?, failure.runtime)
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
            Guess::Object | Guess::Array => {
                "Right-hand side of 'instanceof' is not callable".to_owned()
            }
            _ => "Right-hand side of 'instanceof' is not an object".to_owned(),
        },
        "object is not extensible" => not_extensible(&member()?.0),
        "could not delete property" => {
            format!("Cannot delete property '{}' of #<Object>", member()?.0)
        }
        "no setter for property" => {
            format!("Cannot set property {} of #<Object> which has only a getter", member()?.0)
        }
        "proxy: cannot set property" => {
            format!("'set' on proxy: trap returned falsish for property '{}'", member()?.0)
        }
        "not an object" => match member()? {
            (key, Guess::Primitive(kind, text)) => {
                format!("Cannot create property '{key}' on {kind} '{text}'")
            }
            _ => return None,
        },
        _ => return None,
    })
}

fn from_builtin(failure: &Failure, name: &str, call: Option<&CallText>) -> Option<String> {
    let argument = |index| {
        failure.spot.zip(call).map_or(Guess::Undefined, |(spot, call)| spot.argument(call, index))
    };
    let first = || shown(&argument(0));
    let message = failure.message;
    if is_about_iterating(message) {
        return Some(not_iterable(Iteration::Unnamed(argument(0))));
    }
    if let Some(key) = between(message, "'{}' is read-only") {
        return Some(read_only(key, (name != "assign").then_some(Guess::Array)));
    }
    Some(match (name, message) {
        ("Promise", "not a function") => format!("Promise resolver {} is not a function", first()),
        ("Promise", "must be called with new") => {
            "Promise constructor cannot be invoked without 'new'".to_owned()
        }
        (_, "must be called with new") => format!("Constructor {name} requires 'new'"),
        ("sort" | "toSorted", "not a function") => {
            format!("The comparison function must be either a function or undefined: {}", first())
        }
        ("bind", "not a function") => "Bind must be called on a function".to_owned(),
        ("call" | "apply", "not a function") => format!("{} is not a function", call?.callee),
        (_, "not a function") => format!("{} is not a function", typed(&argument(0))),
        (_, "not a constructor") => format!("{name} is not a constructor"),
        (_, _) if let Some(class) = between(message, "{} object expected") => {
            format!("Method {class}.prototype.{name} called on incompatible receiver undefined")
        }
        ("ownKeys", "not an object") => "Reflect.ownKeys called on non-object".to_owned(),
        ("Proxy", "not an object") => {
            "Cannot create proxy with a non-object as target or handler".to_owned()
        }
        ("apply", "not a object") => "CreateListFromArrayLike called on non-object".to_owned(),
        ("resolve" | "reject", "not an object") => "PromiseResolve called on non-object".to_owned(),
        ("Map" | "WeakMap" | "fromEntries", "not an object") => {
            let entry = failure
                .spot
                .zip(call)
                .map_or(Guess::Undefined, |(spot, call)| spot.first_item(call));
            format!("Iterator value {} is not an entry object", shown(&entry))
        }
        ("defineProperty", "not an object") => {
            "Object.defineProperty called on non-object".to_owned()
        }
        ("defineProperty", "property is not configurable") => {
            format!("Cannot redefine property: {}", shown(&argument(1)))
        }
        ("push" | "unshift", "object is not extensible") => not_extensible("0"),
        (_, "object prototype may only be an Object or null") => {
            format!("Object prototype may only be an Object or null: {}", first())
        }
        (_, "invalid repeat count") => format!("Invalid count value: {}", first()),
        (_, "invalid code point") => format!("Invalid code point {}", first()),
        ("toFixed", "invalid number of digits") => {
            "toFixed() digits argument must be between 0 and 100".to_owned()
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
                first()
            )
        }
        ("BigInt", "invalid BigInt literal" | "cannot convert to BigInt") => {
            format!("Cannot convert {} to a BigInt", first())
        }
        ("RegExp", "invalid regular expression flags") => {
            format!("Invalid flags supplied to RegExp constructor '{}'", shown(&argument(1)))
        }
        ("RegExp", _) => format!(
            "Invalid regular expression: /{}/: {}",
            first(),
            super::syntax::regex_fault(message)?
        ),
        _ => return None,
    })
}

fn is_about_iterating(message: &str) -> bool {
    message == "value is not iterable"
        || message.starts_with("cannot read property 'Symbol.iterator'")
        || message.starts_with("cannot read property 'Symbol.asyncIterator'")
}

fn not_iterable(iteration: Iteration) -> String {
    let adjective = |is_async| if is_async { "async iterable" } else { "iterable" };
    match iteration {
        Iteration::Of { text, is_async } => format!("{text} is not {}", adjective(is_async)),
        Iteration::OfResult { callee, is_async } => {
            format!("{callee} is not a function or its return value is not {}", adjective(is_async))
        }
        Iteration::Arguments => {
            "Spread syntax requires ...iterable[Symbol.iterator] to be a function".to_owned()
        }
        Iteration::Unnamed(value) => {
            format!(
                "{} is not iterable (cannot read property Symbol(Symbol.iterator))",
                typed(&value)
            )
        }
    }
}

fn cannot_destructure(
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

fn read_only(key: &str, object: Option<Guess>) -> String {
    let object = if object == Some(Guess::Array) { "[object Array]" } else { "#<Object>" };
    format!("Cannot assign to read only property '{key}' of object '{object}'")
}

fn not_extensible(key: &str) -> String {
    format!("Cannot add property {key}, object is not extensible")
}

fn shown(value: &Guess) -> String {
    match value {
        Guess::Undefined => "undefined",
        Guess::Null => "null",
        Guess::Primitive(_, text) => text,
        Guess::Array => "[object Array]",
        Guess::Object => "#<Object>",
    }
    .to_owned()
}

/// A value after its type: `number 5`.
fn typed(value: &Guess) -> String {
    match value {
        Guess::Undefined => "undefined".to_owned(),
        Guess::Null => "object null".to_owned(),
        Guess::Primitive("string", text) => format!("string \"{text}\""),
        Guess::Primitive(kind, text) => format!("{kind} {text}"),
        Guess::Array | Guess::Object => "object".to_owned(),
    }
}
