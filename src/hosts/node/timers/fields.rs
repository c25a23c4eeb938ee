//! Node's private fields of a timer, which show when it is logged or turned into JSON.

use rquickjs::function::{Opt, This};
use rquickjs::{Ctx, Function, IntoJs, Object, Result, Symbol, Undefined, Value};

use super::timeout::Handle;
use crate::engine::inspect;
use crate::hosts::node::{Node, class_prototype};
use crate::hosts::web::inspect::current_options;
use crate::runtime::host;
use crate::trace::{JobId, NoteKind, Runtime};

/// Those that people read, and that the prototype therefore has getters for.
pub const READABLE: [&str; 6] =
    ["_idleTimeout", "_idleStart", "_onTimeout", "_timerArgs", "_repeat", "_destroyed"];

pub fn field<'js>(ctx: &Ctx<'js>, timeout: &Handle<'js>, name: &str) -> Result<Value<'js>> {
    let timeout = timeout.borrow();
    let (ms, null) = (timeout.duration.as_ms_f64(), Value::new_null(ctx.clone()));
    let is_destroyed = timeout.is_cleared || (timeout.list.is_none() && !timeout.is_running);
    let has_let_go = is_destroyed && host::runtime(ctx) == Runtime::Node26;
    match name {
        "_idleTimeout" => (if timeout.is_cleared { -1.0 } else { ms }).into_js(ctx),
        "_idleStart" => {
            let host = host::get(ctx);
            host.tracer().note(NoteKind::MadeUp { what: "Timeout._idleStart".to_owned() });
            let due = host.tracer().so_far().due(timeout.callback.job).unwrap_or_default();
            ((due - timeout.duration).whole_ms() as f64).into_js(ctx)
        }
        "_onTimeout" | "_timerArgs" if has_let_go => Undefined.into_js(ctx),
        "_onTimeout" if !timeout.is_cleared => timeout.callback.function.clone().into_js(ctx),
        "_timerArgs" => arguments(ctx, &timeout.callback.arguments),
        "_repeat" if timeout.repeats => ms.into_js(ctx),
        "_destroyed" => is_destroyed.into_js(ctx),
        _ => Ok(null),
    }
}

pub fn arguments<'js>(ctx: &Ctx<'js>, given: &[Value<'js>]) -> Result<Value<'js>> {
    (!given.is_empty()).then(|| given.to_vec()).into_js(ctx)
}

/// As in Node, nothing within it is opened.
pub fn show<'js>(
    ctx: Ctx<'js>,
    this: This<Handle<'js>>,
    _depth: Opt<Value<'js>>,
    given: Opt<Object<'js>>,
) -> Result<String> {
    let usual = current_options(&ctx)?;
    let options = given.0.map_or(Ok(usual), |given| usual.overridden_by(&given))?;
    let copy = copy(&ctx, &this)?;
    inspect::inspect(&ctx, &copy, &inspect::Options { depth: 0.0, ..options })
}

/// One that waits is linked to its list in a circle, which only a walk of the copy can describe.
pub fn to_json<'js>(ctx: Ctx<'js>, this: This<Handle<'js>>) -> Result<Object<'js>> {
    let copy = copy(&ctx, &this)?;
    if this.borrow().list.is_some() {
        let stringify: Function = ctx.globals().get::<_, Object>("JSON")?.get("stringify")?;
        stringify.call::<_, Value>((copy.clone(),))?;
    }
    Ok(copy)
}

fn copy<'js>(ctx: &Ctx<'js>, timeout: &Handle<'js>) -> Result<Object<'js>> {
    let copy = instance(ctx, "Timeout")?;
    let (list, job) = (timeout.borrow().list, timeout.borrow().callback.job);
    let neighbours = list.map(|key| Node::of(ctx).timers.borrow().has_neighbours(key, job));
    copy.set("_idleTimeout", field(ctx, timeout, "_idleTimeout")?)?;
    // The newest is first in its list.
    for (side, [link, back]) in
        [["_idlePrev", "_idleNext"], ["_idleNext", "_idlePrev"]].into_iter().enumerate()
    {
        let Some([has_newer, has_older]) = neighbours else {
            copy.set(link, Value::new_null(ctx.clone()))?;
            continue;
        };
        let is_timer = [has_newer, has_older][side];
        let neighbour = instance(ctx, if is_timer { "Timeout" } else { "TimersList" })?;
        neighbour.set(back, copy.clone())?;
        copy.set(link, neighbour)?;
    }
    for name in &READABLE[1..] {
        copy.set(*name, field(ctx, timeout, name)?)?;
    }
    set_hidden(&copy, "refed", timeout.borrow().is_ref)?;
    set_hidden(&copy, "kHasPrimitive", super::has_given_id(ctx, timeout.borrow().id))?;
    add_ids(&copy, job)?;
    Ok(copy)
}

pub fn instance<'js>(ctx: &Ctx<'js>, class: &str) -> Result<Object<'js>> {
    Object::new_proto(ctx.clone(), Some(&class_prototype(ctx, class)?))
}

pub fn set_hidden<'js>(object: &Object<'js>, name: &str, value: impl IntoJs<'js>) -> Result<()> {
    object.set(Symbol::with_description(object.ctx().clone(), name)?, value)
}

pub fn add_ids(object: &Object, job: JobId) -> Result<()> {
    let host = host::get(object.ctx());
    host.tracer().note(NoteKind::MadeUp { what: "Symbol(asyncId)".to_owned() });
    set_hidden(object, "asyncId", job.number())?;
    set_hidden(object, "triggerId", 1)?;
    set_hidden(object, "kAsyncContextFrame", Undefined)
}
