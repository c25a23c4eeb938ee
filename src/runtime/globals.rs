//! The globals that both runtimes have.

use rquickjs::object::Property;
use rquickjs::{Ctx, Exception, Function, IntoJs, JsLifetime, Object, Result, Value};

use super::library::{self, Lazy};
use super::{console, host, microtasks};
use crate::ir::probe;
use crate::trace::{JobKind, NoteKind, Runtime};

const EVERYWHERE: &[Lazy] =
    &[Lazy::whole(probe::ITER, "probes/iterate.js"), Lazy::whole("Date", "web/date.js")];

/// The engine's own `Date`, which reads the real clock.
#[derive(Default, JsLifetime)]
struct EngineDate<'js>(Option<Value<'js>>);

pub fn install(ctx: &Ctx) -> Result<()> {
    let globals = ctx.globals();
    host::state::<EngineDate>(ctx).borrow_mut().0 = Some(globals.get("Date")?);
    for own in ["performance", "queueMicrotask"] {
        globals.remove(own)?;
    }
    library::define_lazily(&globals, EVERYWHERE)?;
    console::install(ctx)?;
    define(
        &globals.get("Math")?,
        "random",
        Function::new(ctx.clone(), random)?.with_name("random")?,
    )?;
    if host::runtime(ctx) != Runtime::Node10 {
        let queue = Function::new(ctx.clone(), queue_microtask)?;
        globals.set("queueMicrotask", queue.with_name("queueMicrotask")?)?;
    }
    Ok(())
}

/// Defines a property as built-ins have them: changeable, but not enumerable.
pub fn define<'js>(object: &Object<'js>, name: &str, value: impl IntoJs<'js>) -> Result<()> {
    object.prop(name, Property::from(value).writable().configurable())
}

pub(super) fn engine_date<'js>(ctx: &Ctx<'js>) -> Option<Value<'js>> {
    host::state::<EngineDate>(ctx).borrow().0.clone()
}

fn random(ctx: Ctx) -> f64 {
    let host = host::get(&ctx);
    host.tracer().note(NoteKind::Random);
    host.random.borrow_mut().f64()
}

fn queue_microtask<'js>(
    ctx: Ctx<'js>,
    callback: rquickjs::function::Opt<Value<'js>>,
) -> Result<()> {
    let callback = match host::runtime(&ctx) {
        Runtime::Browser => callback.0.and_then(Value::into_function).ok_or_else(|| {
            let message = "Failed to execute 'queueMicrotask' on 'Window': parameter 1 is not of type 'Function'.";
            Exception::throw_type(&ctx, message)
        })?,
        _ => super::node::expect_callback(&ctx, "queueMicrotask", callback.0)?,
    };
    microtasks::enqueue(&callback, JobKind::QueueMicrotask);
    Ok(())
}
