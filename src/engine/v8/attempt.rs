//! `Promise.try`. Chromium hands back a promise that the callback returns, two ticks sooner than
//! Node and the engine, which wrap it in another.

use rquickjs::function::{Rest, This};
use rquickjs::{Function, Result, Value};

use super::Replaced;
use crate::engine::observer::with_current;

pub(super) fn attempt(call: Replaced) -> Result<Value> {
    let callback = call.arguments.first().and_then(Value::as_function);
    let (Some(class), Some(callback), true) =
        (call.this.as_object(), callback, call.state.runtime.is_browser())
    else {
        return call.forward();
    };
    let (method, value) = match callback.call::<_, Value>((Rest(call.arguments[1..].to_vec()),)) {
        Ok(value) => ("resolve", value),
        Err(stop) if with_current(|current| current.stop.is_set()) == Some(true) => {
            return Err(stop);
        }
        Err(_) => ("reject", call.ctx.catch()),
    };
    class.get::<_, Function>(method)?.call((This(class.clone()), value))
}
