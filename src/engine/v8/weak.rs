//! Keeps the targets of weak references alive.
//!
//! QuickJS frees an object the moment it is dropped. V8 collects much later, and in a short program
//! never, so there a `WeakRef` stays full and no finaliser runs.

use rquickjs::function::{Constructor, Rest, This};
use rquickjs::{Result, Value};

use super::Replaced;

/// `new WeakRef(target)`. In a constructor, `this` is `new.target`.
pub(super) fn construct_reference(call: Replaced) -> Result<Value> {
    if !call.this.is_constructor() {
        return call.original.call((Rest(call.arguments),));
    }
    keep_target(&call);
    call.original
        .into_value()
        .get::<Constructor>()?
        .construct((This(call.this), Rest(call.arguments)))
}

/// `FinalizationRegistry.prototype.register`.
pub(super) fn register(call: Replaced) -> Result<Value> {
    keep_target(&call);
    call.forward()
}

fn keep_target(call: &Replaced) {
    call.state.kept_alive.borrow_mut().extend(call.arguments.first().cloned());
}
