//! Puts V8's message on an error of the engine's. [`super::wording`] has the words.

use rquickjs::object::Property;
use rquickjs::{Object, Result, Value, qjs};

use super::frames::Site;
use super::values::Values;
use super::wording::{self, Failure};
use super::{State, stack};
use crate::engine::inspect::{has_own, own_value, to_string};
use crate::engine::v8::spot::Spot;

/// The errors that the engine makes without a message: a property that tells each, and V8's words.
const UNWORDED: [(&str, &str); 2] = [
    ("errors", "All promises were rejected"),
    ("suppressed", "An error was suppressed during disposal"),
];

/// How the messages start of errors that the engine makes without calling its hook.
const UNHOOKED: [&str; 2] = ["promise self resolution", "Could not find export"];

/// Words an error that has been made without the hook, and may never be thrown: that of
/// `Promise.any`, of a promise that is resolved with itself, or of a module that cannot be linked.
pub fn finish_reason(reason: &Value) {
    let Some(error) = reason.as_object().filter(|it| it.is_error()) else { return };
    // A frozen error stays as it is.
    if finish_if_unhooked(error).is_err() {
        reason.ctx().catch();
    }
}

fn finish_if_unhooked(error: &Object) -> Result<()> {
    if !stack::lacks_stack(error)? {
        return Ok(());
    }
    let is_unhooked = match own_value(error, "message")?.and_then(|it| it.get::<String>().ok()) {
        Some(message) => UNHOOKED.iter().any(|start| message.starts_with(start)),
        None => has_own(error, "errors")?,
    };
    if is_unhooked { stack::finish(&super::state(error.ctx()), error, Vec::new()) } else { Ok(()) }
}

/// Gives an error of the engine's the message that V8 has for it. Returns where it happened, if
/// that is known better than by the top frame.
pub(super) fn reword<'js>(
    state: &State<'js>,
    error: &Object<'js>,
    sites: &[Site],
) -> Result<Option<usize>> {
    let spot = sites.iter().find(|site| !site.is_native()).and_then(Site::spot);
    let Some(message) = own_value(error, "message")?.filter(Value::is_string) else {
        let is_constructed = sites.first().is_some_and(Site::constructs)
            || spot.and_then(Spot::call).is_some_and(|call| call.makes_error());
        for (key, message) in UNWORDED {
            if !is_constructed && has_own(error, key)? {
                error.prop("message", Property::from(message).writable().configurable())?;
            }
        }
        return Ok(None);
    };
    let message = to_string(&message)?;
    let function = sites.first().and_then(|top| top.name.as_deref());
    let native = function.filter(|_| sites[0].is_native());
    let json = match native {
        Some("parse" | "stringify") => super::json::reword(state, &message)?,
        _ => None,
    };
    let values = Values { ctx: error.ctx(), first_place: spot.and_then(|spot| spot.first_place) };
    let failure =
        Failure { message: &message, function, native, spot, values, runtime: state.runtime };
    if let Some(reworded) = json.or_else(|| wording::reword(&failure)) {
        error.set("message", reworded)?;
    }
    let ctx = error.ctx();
    if native.is_none() && message == "string too long" {
        let class: Object = ctx.globals().get("RangeError")?;
        error.set_prototype(Some(&class.get("prototype")?))?;
        // SAFETY: the error is a live value of this context.
        unsafe { qjs::JS_ClearUncatchableError(ctx.as_raw().as_ptr(), error.as_raw()) };
    }
    Ok(wording::position(&failure))
}
