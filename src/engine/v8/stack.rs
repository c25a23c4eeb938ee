//! `error.stack`, with the user's own positions and none of our frames.
//!
//! The engine calls one hook for every error, before any `catch` sees it. That is also where
//! [`super::messages`] rewords it.

use rquickjs::function::This;
use rquickjs::object::{Accessor, Property};
use rquickjs::{Array, Ctx, Function, IntoJs, Object, Result, Undefined, Value};

use super::frames::{Frame, Site, ask};
use super::messages::reword;
use super::{Replaced, State};
use crate::engine::inspect::{class_name, has_own, header, own_value, prototype};
use crate::engine::observer::with_current;
use crate::engine::{counting, meter};
use crate::trace::Runtime;

/// How many frames the engine collects, hidden ones included.
const FRAMES_COLLECTED: u32 = 24;
/// V8's own `Error.stackTraceLimit`.
const FRAMES_SHOWN: u32 = 10;

/// What an error's constructor defines. In V8 they come after `stack`.
const AFTER_STACK: [&str; 5] = ["message", "cause", "errors", "error", "suppressed"];

pub(super) fn install(error_class: &Object) -> Result<()> {
    error_class.set("prepareStackTrace", Function::new(error_class.ctx().clone(), prepare)?)?;
    error_class.set("stackTraceLimit", FRAMES_COLLECTED)?;
    // In V8 each error has a `stack` of its own, and their prototype none.
    error_class.get::<_, Object>("prototype")?.remove("stack")?;
    // The engine keeps what its setters were given, so the program can have these to itself.
    let limit = Property::from(FRAMES_SHOWN).writable().configurable().enumerable();
    error_class.prop("stackTraceLimit", limit)?;
    error_class.prop("prepareStackTrace", Property::from(Undefined).writable().configurable())
}

/// `Error.captureStackTrace`.
pub(super) fn capture(mut call: Replaced) -> Result<Value> {
    call.state.captured.replace(Some(Vec::new()));
    call.arguments.resize(2, Value::new_undefined(call.ctx.clone()));
    let outcome = call.forward();
    let sites = call.state.captured.take().unwrap_or_default();
    match call.arguments[0].as_object() {
        Some(target) if outcome.is_ok() => attach(&call.state, target, sites, None).and(outcome),
        _ => outcome,
    }
}

fn prepare<'js>(ctx: Ctx<'js>, thrown: Value<'js>, sites: Array<'js>) -> Result<Value<'js>> {
    let state = super::state(&ctx);
    if state.captured.borrow().is_some() {
        let sites = sites.iter().map(|site| Site::read(&state, &site?)).collect::<Result<_>>()?;
        state.captured.replace(Some(sites));
        return Undefined.into_js(&ctx);
    }
    let is_stopped = with_current(|current| current.stop.is_set()) == Some(true);
    // The hook is also called whenever anything is thrown, or thrown again.
    let error = match thrown.as_object() {
        Some(error) if !is_stopped && lacks_stack(error)? => error,
        _ => return Undefined.into_js(&ctx),
    };
    let mut sites = sites.iter().collect::<Result<Vec<Object>>>()?;
    if let Some(top) = sites.first()
        && ask::<Value>(top, "getFunction")?.is_null()
    {
        // The parser has added a frame for the text that it was reading.
        if state.json_input.borrow().is_none() {
            return define_stack(error, parser_stack(&state, error, top)?.into_js(&ctx)?);
        }
        sites.remove(0);
    }
    let sites = sites.iter().map(|site| Site::read(&state, site)).collect::<Result<Vec<_>>>()?;
    counting::locate_error(|| sites.iter().find(|site| !site.is_native())?.statement());
    finish(&state, error, sites)?;
    Undefined.into_js(&ctx)
}

pub(super) fn finish<'js>(state: &State<'js>, error: &Object<'js>, sites: Vec<Site>) -> Result<()> {
    meter::charge(meter::ERROR);
    let position = reword(state, error, &sites)?;
    attach(state, error, sites, position)?;
    // An error with a property of the program's own is not new, and keeps its order.
    if error.keys::<Value>().next().is_some() {
        return Ok(());
    }
    for key in AFTER_STACK {
        if let Some(value) = own_value(error, key)? {
            error.remove(key)?;
            error.prop(key, Property::from(value).writable().configurable())?;
        }
    }
    Ok(())
}

/// As in V8, the text is made when it is first read, from the name and message of that moment.
fn attach<'js>(
    state: &State<'js>,
    error: &Object<'js>,
    mut sites: Vec<Site>,
    position: Option<usize>,
) -> Result<()> {
    if state.runtime != Runtime::Node10 {
        sites.extend(Site::awaiting(state, FRAMES_SHOWN as usize));
    }
    let limit = state.error_class.get::<_, Value>("stackTraceLimit")?.as_number().unwrap_or(0.0);
    let get = move |This(reader): This<Object<'js>>| {
        let error = holder_of_stack(reader)?;
        let frames = sites.iter().enumerate().filter_map(|(index, site)| {
            let is_stand_in = index > 0 && site.is_native() && sites[index - 1].is_native();
            site.frame(position.filter(|_| index == 0)).filter(|_| !is_stand_in)
        });
        define_stack(&error, format(&error, &frames.take(limit as usize).collect::<Vec<_>>())?)
    };
    let set = |This(error): This<Object<'js>>, stack| define_stack(&error, stack).map(drop);
    error.prop("stack", Accessor::new(get, set).configurable())
}

/// An error may be the prototype of the object whose `stack` is read.
fn holder_of_stack(mut object: Object) -> Result<Object> {
    while !has_own(&object, "stack")?
        && let Some(next) = prototype(&object)?
    {
        object = next;
    }
    Ok(object)
}

fn format<'js>(error: &Object<'js>, frames: &[Frame]) -> Result<Value<'js>> {
    let ctx = error.ctx();
    let custom: Value = super::state(ctx).error_class.get("prepareStackTrace")?;
    if let Some(custom) = custom.as_function() {
        let sites = frames.iter().map(|frame| frame.to_call_site(ctx));
        return custom.call((error.clone(), sites.collect::<Result<Vec<_>>>()?));
    }
    let lines = frames.iter().map(|frame| format!("\n    at {}", frame.text()));
    (header(error)? + &lines.collect::<String>()).into_js(ctx)
}

/// A frozen error keeps its getter.
fn define_stack<'js>(error: &Object<'js>, stack: Value<'js>) -> Result<Value<'js>> {
    if error.prop("stack", Property::from(stack.clone()).writable().configurable()).is_err() {
        error.ctx().catch();
    }
    Ok(stack)
}

/// An error of the parser's keeps its position, by which whoever is compiling rewords it.
fn parser_stack<'js>(state: &State<'js>, error: &Object<'js>, top: &Object<'js>) -> Result<String> {
    let file: String = ask(top, "getFileName")?;
    let (line, column): (usize, usize) = (ask(top, "getLineNumber")?, ask(top, "getColumnNumber")?);
    if file.starts_with('<') {
        let message: String = error.get("message")?;
        let reworded = match state.evaluated.take() {
            Some(code) => Some(code.reword(&message, line, column)?),
            None => super::syntax::translate_blind(&message),
        };
        error.set("message", reworded.unwrap_or(message))?;
    }
    Ok(format!("{}\n    at {file}:{line}:{column}", header(error)?))
}

pub(super) fn lacks_stack(object: &Object) -> Result<bool> {
    let is_error = object.is_error() || class_name(object)? == "DOMException";
    Ok(is_error && !has_own(object, "stack")?)
}
