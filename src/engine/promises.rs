//! Reports promises and their reactions, without adding a tick or changing a result.
//!
//! The engine's promise hook cannot tell which handler runs. So `then` is replaced by a function
//! that hands the original one trampoline for both sides, and the trampoline says who it is.

use std::ffi::{CStr, c_void};
use std::ptr::{NonNull, null_mut};

use rquickjs::qjs::{self, JSContext, JSValue};
use rquickjs::{Ctx, Object, Value};

use super::observer::report;
use super::raw::{self, Call, Native};
use super::{Builtin, PromiseKey, Reaction};

const COMBINATORS: [&str; 4] = ["Promise.all", "Promise.allSettled", "Promise.any", "Promise.race"];

pub(super) fn install(ctx: &Ctx) -> rquickjs::Result<()> {
    // SAFETY: the hook only reports, and does nothing outside a run.
    unsafe {
        qjs::JS_SetPromiseHook(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), Some(hook), null_mut());
    }

    let promise: Object = ctx.globals().get("Promise")?;
    let prototype: Object = promise.get("prototype")?;
    raw::wrap::<Then>(&prototype, "then", 0)?;
    raw::wrap::<Finally>(&prototype, "finally", 0)?;
    for (index, name) in COMBINATORS.iter().enumerate() {
        raw::wrap::<Combinator>(&promise, name.trim_start_matches("Promise."), index)?;
    }
    Ok(())
}

unsafe extern "C" fn hook(
    context: *mut JSContext,
    event: qjs::JSPromiseHookType,
    promise: JSValue,
    _parent: JSValue,
    _: *mut c_void,
) {
    // SAFETY: the engine hands over a live promise of its context.
    let key = unsafe { PromiseKey::of_raw(promise) };
    match event {
        qjs::JSPromiseHookType_JS_PROMISE_HOOK_INIT => {
            key.set_number(None);
            report(|observer| observer.promise_created(key))
        }
        qjs::JSPromiseHookType_JS_PROMISE_HOOK_RESOLVE => {
            unsafe { report_result(context, promise) };
            report(|observer| observer.promise_fulfilled(key))
        }
        qjs::JSPromiseHookType_JS_PROMISE_HOOK_BEFORE => {
            report(|observer| observer.microtask_adopts(key))
        }
        _ => None,
    };
}

unsafe fn report_result(context: *mut JSContext, promise: JSValue) {
    let brief = || unsafe {
        let ctx = Ctx::from_raw(NonNull::new_unchecked(context));
        super::inspect::brief(&Value::from_raw(ctx, qjs::JS_PromiseResult(context, promise)))
    };
    let key = unsafe { PromiseKey::of_raw(promise) };
    report(|observer| observer.promise_holds(key, &brief));
}

struct Then;

impl Native for Then {
    const NAME: &'static CStr = c"";
    const ARITY: usize = 2;

    unsafe fn call(call: Call) -> Option<JSValue> {
        let (context, promise) = (call.context, call.this);
        unsafe {
            let original = call.bound(0);
            if !qjs::JS_IsPromise(promise) {
                return Some(call.forward(original));
            }
            let handlers = [call.argument(0), call.argument(1)];
            let [on_fulfilled, on_rejected] = handlers.map(|it| raw::handler_name(context, it));
            let reaction = Reaction {
                promise: PromiseKey::of_raw(promise),
                pending: raw::is_pending(context, promise),
                on_fulfilled: on_fulfilled.as_deref(),
                on_rejected: on_rejected.as_deref(),
            };
            let job = report(|observer| observer.reaction_added(reaction))?;

            let mut bound = [handlers[0], handlers[1], promise, raw::integer(job)];
            let trampoline = raw::closure::<Trampoline>(context, 0, &mut bound);
            if qjs::JS_IsException(trampoline) {
                return Some(trampoline);
            }
            let derived = qjs::JS_Call(context, original, promise, 2, [trampoline; 2].as_mut_ptr());
            qjs::JS_FreeValue(context, trampoline);
            Some(derived)
        }
    }
}

/// Bound to both handlers, the promise and the job.
struct Trampoline;

impl Native for Trampoline {
    const NAME: &'static CStr = c"";
    const ARITY: usize = 1;

    unsafe fn call(call: Call) -> Option<JSValue> {
        let context = call.context;
        unsafe {
            let state = qjs::JS_PromiseState(context, call.bound(2));
            let rejected = state == qjs::JSPromiseStateEnum_JS_PROMISE_REJECTED;
            let handler = call.bound(usize::from(rejected));
            let is_callable = qjs::JS_IsFunction(context, handler);
            // The job already has the name of the other side's handler.
            let name = if rejected {
                raw::handler_name(context, handler)
            } else {
                is_callable.then(String::new)
            };
            let job = qjs::JS_VALUE_GET_INT(call.bound(3)) as u32;
            report(|observer| observer.microtask_reacts(job, rejected, name.as_deref()))?;
            if rejected {
                let ctx = Ctx::from_raw(NonNull::new_unchecked(context));
                super::v8::finish_reason(&Value::from_raw(ctx, call.owned_argument(0)));
                report_result(context, call.bound(2));
            }
            Some(match (is_callable, rejected) {
                (true, _) => call.forward(handler),
                (false, true) => qjs::JS_Throw(context, call.owned_argument(0)),
                (false, false) => call.owned_argument(0),
            })
        }
    }
}

struct Finally;

impl Native for Finally {
    const NAME: &'static CStr = c"";
    const ARITY: usize = 1;

    unsafe fn call(call: Call) -> Option<JSValue> {
        let handler = unsafe { raw::handler_name(call.context, call.argument(0)) };
        unsafe { forward_as(&call, Builtin::Finally { handler: &handler.unwrap_or_default() }) }
    }
}

struct Combinator;

impl Native for Combinator {
    const NAME: &'static CStr = c"";
    const ARITY: usize = 1;

    unsafe fn call(call: Call) -> Option<JSValue> {
        unsafe { forward_as(&call, Builtin::Combinator(COMBINATORS[call.magic as usize])) }
    }
}

unsafe fn forward_as(call: &Call, builtin: Builtin) -> Option<JSValue> {
    report(|observer| observer.builtin_starts(builtin))?;
    let result = unsafe { call.forward(call.bound(0)) };
    report(|observer| observer.builtin_ends());
    Some(result)
}
