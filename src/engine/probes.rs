//! The functions that [`crate::instrument`] puts calls to into a program.

use std::ffi::CStr;

use rquickjs::object::Property;
use rquickjs::qjs::{self, JSValue};
use rquickjs::{Ctx, Object, Symbol, Value};

use super::observer::{report, with_current};
use super::raw::{self, Call, Native};
use super::{Activation, Awaited, PromiseKey, SCRIPT_STACK, counting, meter};
use crate::instrument::{self, Work};

pub(super) fn install(ctx: &Ctx) -> rquickjs::Result<()> {
    // Plain functions leave in the order they entered, so one token serves them all.
    let plain = disposable(ctx, raw::function::<Leave>(ctx))?;
    let resumable = disposable(ctx, raw::function::<Complete>(ctx))?;
    let probes = [
        (instrument::STEP, raw::function::<Statement>(ctx)),
        (instrument::HOT, raw::function::<Hot>(ctx)),
        (instrument::ROUND, raw::function::<Round>(ctx)),
        (instrument::ADOPT, raw::function::<Adopt>(ctx)),
        (instrument::UNSEEN, raw::function::<Unseen>(ctx)),
        (instrument::AT, raw::function::<CallSite>(ctx)),
        (instrument::SPIN, raw::function::<Spin>(ctx)),
        (instrument::WORK, raw::function::<Charge>(ctx)),
        (instrument::WAIT, raw::function::<Wait>(ctx)),
        (instrument::OUT, raw::function::<Suspend>(ctx)),
        (instrument::IN, raw::function::<Resume>(ctx)),
        (instrument::ENTER, holding::<Enter>(&plain)),
        (instrument::START, holding::<Activate>(&resumable)),
    ];
    let globals = ctx.globals();
    for variable in [instrument::COUNT, instrument::SKIPPED] {
        globals.prop(variable, Property::from(rquickjs::Undefined).writable())?;
    }
    probes.into_iter().try_for_each(|(name, probe)| globals.prop(name, Property::from(probe)))
}

fn disposable<'js>(ctx: &Ctx<'js>, dispose: Value<'js>) -> rquickjs::Result<Object<'js>> {
    let symbol: Symbol = ctx.globals().get::<_, Object>("Symbol")?.get("dispose")?;
    let token = Object::new_proto(ctx.clone(), None)?;
    token.set(symbol, dispose)?;
    Ok(token)
}

fn holding<'js, N: Native>(object: &Object<'js>) -> Value<'js> {
    let ctx = object.ctx();
    // SAFETY: `object` is live, and the closure takes its own reference.
    unsafe {
        let made = raw::closure::<N>(ctx.as_raw().as_ptr(), 0, &mut [object.as_raw()]);
        Value::from_raw(ctx.clone(), made)
    }
}

/// The property in which a token keeps its activation's number.
const NUMBER: qjs::JSAtom = qjs::JS_ATOM_value as _;

fn activation(call: &Call, token: JSValue) -> Activation {
    // SAFETY: the token is one of the call's own values, and an integer needs no freeing.
    Activation(
        unsafe { qjs::JS_VALUE_GET_INT(qjs::JS_GetProperty(call.context, token, NUMBER)) } as u32
    )
}

/// A function that has been entered must have room left to be left, and to word an error.
/// Otherwise its overflow would be wrapped in a `SuppressedError`.
#[inline]
fn lacks_stack() -> Option<bool> {
    const RESERVE: usize = 128 << 10;
    with_current(|current| {
        current.stack_top.saturating_sub(raw::stack_address()) > SCRIPT_STACK - RESERVE
    })
}

fn overflow(call: &Call) -> JSValue {
    // SAFETY: the message has no format specifiers.
    unsafe { qjs::JS_ThrowRangeError(call.context, c"Maximum call stack size exceeded".as_ptr()) }
}

macro_rules! probes {
    ($($name:ident($call:ident) $body:block)*) => {$(
        struct $name;

        impl Native for $name {
            const NAME: &'static CStr = c"";
            const ARITY: usize = 0;

            #[inline]
            unsafe fn call($call: Call) -> Option<JSValue> $body
        }
    )*};
}

pub(super) use probes;

probes! {
    Statement(call) {
        report(|observer| observer.statement(call.integer(0)))?;
        Some(qjs::JS_UNDEFINED)
    }

    Hot(call) {
        let is_hot = report(|observer| observer.is_hot(call.integer(0)))?;
        if is_hot { counting::start(&call) } else { Some(qjs::JS_UNDEFINED) }
    }

    Round(call) {
        let is_hot = report(|observer| {
            observer.statement(call.integer(0));
            observer.is_hot(call.integer(0))
        })?;
        if is_hot { counting::start(&call) } else { Some(qjs::JS_UNDEFINED) }
    }

    Adopt(call) {
        let mut settlers = [qjs::JS_UNDEFINED; 2];
        unsafe {
            let promise = qjs::JS_NewPromiseCapability(call.context, settlers.as_mut_ptr());
            if !qjs::JS_IsException(promise) {
                let outcome = call.forward(settlers[0]);
                for value in [outcome, settlers[0], settlers[1]] {
                    qjs::JS_FreeValue(call.context, value);
                }
            }
            Some(promise)
        }
    }

    Unseen(_call) {
        report(|observer| observer.microtask_is_ours())?;
        Some(qjs::JS_UNDEFINED)
    }

    CallSite(call) {
        report(|observer| observer.call_site(call.integer(0)))?;
        Some(call.owned_argument(1))
    }

    Spin(call) {
        let mut rounds = 0.0;
        if unsafe { qjs::JS_ToFloat64(call.context, &mut rounds, call.argument(1)) } < 0 {
            return Some(qjs::JS_EXCEPTION);
        }
        report(|observer| observer.spin(call.integer(0), rounds))?;
        Some(qjs::JS_UNDEFINED)
    }

    Charge(call) {
        let (work, value) = (Work::numbered(call.integer(0)), call.argument(1));
        work.inspect(|&work| unsafe { meter::charge_for(work, call.context, value) });
        // The engine spreads nothing of a string, unless that is an object.
        if work == Some(Work::Keys) && raw::is_string(value) {
            return Some(unsafe { qjs::JS_ToObject(call.context, value) });
        }
        Some(call.owned_argument(1))
    }

    Wait(call) {
        if call.count == 0 {
            report(|observer| observer.wait_begins())?;
            return Some(qjs::JS_TRUE);
        }
        let lefts = (1..call.count as usize).map(|index| {
            let mut left = 0.0;
            unsafe { qjs::JS_ToFloat64(call.context, &mut left, call.argument(index)) };
            left
        });
        // A counter stops two rounds short of a bound, unless that is behind it.
        let ahead = lefts.filter(|left| left.is_finite() && *left > -2.0);
        let spare = ahead.map(|left| (left - 2.0) as u64).min();
        let skipped = report(|observer| observer.wait_goes_on(call.integer(0), spare))?;
        Some(raw::integer(skipped as u32))
    }

    Enter(call) {
        if lacks_stack()? {
            return Some(overflow(&call));
        }
        report(|observer| observer.enter(call.integer(0)))?;
        Some(unsafe { qjs::JS_DupValue(call.context, call.bound(0)) })
    }

    Leave(_call) {
        report(|observer| observer.leave())?;
        Some(qjs::JS_UNDEFINED)
    }

    Activate(call) {
        if lacks_stack()? {
            return Some(overflow(&call));
        }
        let Activation(number) = report(|observer| observer.activate(call.integer(0)))?;
        unsafe {
            let token = qjs::JS_NewObjectProto(call.context, call.bound(0));
            if !qjs::JS_IsException(token) {
                qjs::JS_DefinePropertyValue(call.context, token, NUMBER, raw::integer(number), 0);
            }
            Some(token)
        }
    }

    Suspend(call) {
        let (activation, value) = (activation(&call, call.argument(1)), call.argument(2));
        let awaited = if unsafe { qjs::JS_IsPromise(value) } {
            let pending = unsafe { raw::is_pending(call.context, value) };
            Awaited::Promise { promise: unsafe { PromiseKey::of_raw(value) }, pending }
        } else {
            Awaited::Other
        };
        report(|observer| observer.suspend(call.integer(0), activation, awaited))?;
        Some(call.owned_argument(2))
    }

    Resume(call) {
        let activation = activation(&call, call.argument(0));
        report(|observer| observer.resume(activation))?;
        Some(call.owned_argument(1))
    }

    Complete(call) {
        let activation = activation(&call, call.this);
        report(|observer| observer.complete(activation))?;
        Some(qjs::JS_UNDEFINED)
    }
}
