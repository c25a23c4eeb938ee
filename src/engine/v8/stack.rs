//! `error.stack`, with the user's own positions and none of our frames.
//!
//! The engine calls one hook for every error, before any `catch` sees it. That is also where its
//! messages are reworded.

use std::rc::Rc;

use rquickjs::function::This;
use rquickjs::object::{Accessor, Property};
use rquickjs::{Array, Ctx, FromJs, Function, IntoJs, Null, Object, Result, Undefined, Value, qjs};

use super::wording::{self, Failure};
use super::{Origin, Replaced, State};
use crate::engine::inspect::{class_name, has_own, own_value, to_string};
use crate::engine::observer::with_current;
use crate::ir::{Goal, Spot};

/// How many frames the engine collects, hidden ones included.
const FRAMES_COLLECTED: u32 = 24;
/// V8's own `Error.stackTraceLimit`.
const FRAMES_SHOWN: u32 = 10;

const NONE_FULFILLED: &str = "All promises were rejected";

/// The built-ins whose frames are shown, by what they are called on.
const NATIVE_FRAMES: [(&str, &str); 4] = [
    ("Array", "every filter find findIndex flatMap forEach map reduce reduceRight some sort"),
    ("JSON", "parse stringify"),
    ("Generator", "next"),
    ("String", "repeat replace"),
];

/// A frame as the engine reports it.
pub(super) struct Site {
    name: Option<String>,
    is_constructor: bool,
    code: Code,
}

enum Code {
    Native,
    /// Our own library, or what `eval` was given.
    Hidden,
    Known {
        origin: Rc<Origin>,
        line: usize,
        column: usize,
    },
}

/// A frame as it is shown.
#[derive(Clone)]
struct Frame {
    function: Option<String>,
    label: Option<String>,
    is_constructor: bool,
    position: Option<(String, u32, usize)>,
}

pub(super) fn install(error_class: &Object) -> Result<()> {
    error_class.set("prepareStackTrace", Function::new(error_class.ctx().clone(), prepare)?)?;
    error_class.set("stackTraceLimit", FRAMES_COLLECTED)?;
    // `Promise.any` makes its error without a message, and without calling the hook.
    let aggregate: Object =
        error_class.ctx().globals().get::<_, Object>("AggregateError")?.get("prototype")?;
    aggregate.set("message", NONE_FULFILLED)?;
    define_stack(
        &aggregate,
        format!("AggregateError: {NONE_FULFILLED}").into_js(error_class.ctx())?,
    )?;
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
            return define_stack(error, parser_stack(error, top)?.into_js(&ctx)?);
        }
        sites.remove(0);
    }
    let sites = sites.iter().map(|site| Site::read(&state, site)).collect::<Result<Vec<_>>>()?;
    let position = reword(&state, error, &sites)?;
    attach(&state, error, sites, position)?;
    Undefined.into_js(&ctx)
}

/// As in V8, the text is made when it is first read, from the name and message of that moment.
fn attach<'js>(
    state: &State<'js>,
    error: &Object<'js>,
    sites: Vec<Site>,
    position: Option<usize>,
) -> Result<()> {
    let limit = state.error_class.get::<_, Value>("stackTraceLimit")?.as_number().unwrap_or(0.0);
    let get = move |This(error): This<Object<'js>>| {
        let frames = sites.iter().enumerate().filter_map(|(index, site)| {
            let is_stand_in = index > 0 && site.is_native() && sites[index - 1].is_native();
            site.frame(position.filter(|_| index == 0)).filter(|_| !is_stand_in)
        });
        define_stack(&error, format(&error, &frames.take(limit as usize).collect::<Vec<_>>())?)
    };
    let set = |This(error): This<Object<'js>>, stack| define_stack(&error, stack).map(drop);
    error.prop("stack", Accessor::new(get, set).configurable())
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
fn parser_stack<'js>(error: &Object<'js>, top: &Object<'js>) -> Result<String> {
    let file: String = ask(top, "getFileName")?;
    // `eval` and `new Function` do not say what they were given.
    if let Some(message) = super::syntax::translate_blind(&error.get::<_, String>("message")?)
        .filter(|_| file.starts_with('<'))
    {
        error.set("message", message)?;
    }
    let (line, column): (u32, u32) = (ask(top, "getLineNumber")?, ask(top, "getColumnNumber")?);
    Ok(format!("{}\n    at {file}:{line}:{column}", header(error)?))
}

fn ask<'js, T: FromJs<'js>>(site: &Object<'js>, method: &str) -> Result<T> {
    site.get::<_, Function>(method)?.call((This(site.clone()),))
}

fn lacks_stack(object: &Object) -> Result<bool> {
    let is_error = object.is_error() || class_name(object)? == "DOMException";
    Ok(is_error && !has_own(object, "stack")?)
}

/// Gives an error of the engine's the message that V8 has for it. Returns where it happened, if
/// that is known better than by the top frame.
fn reword<'js>(state: &State<'js>, error: &Object<'js>, sites: &[Site]) -> Result<Option<usize>> {
    let spot = sites.iter().find(|site| !site.is_native()).and_then(Site::spot);
    let Some(message) = own_value(error, "message")?.filter(Value::is_string) else {
        if has_own(error, "errors")? && spot.and_then(Spot::call).is_some_and(|it| it.makes_error())
        {
            error.prop("message", Property::from("").writable().configurable())?;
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
    let caller = sites.get(1).and_then(Site::spot);
    let failure =
        Failure { message: &message, function, native, spot, caller, runtime: state.runtime };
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

fn header(error: &Object) -> Result<String> {
    let text = |key, absent: &str| {
        let value: Value = error.get(key)?;
        if value.is_undefined() { Ok(absent.to_owned()) } else { to_string(&value) }
    };
    let parts = [text("name", "Error")?, text("message", "")?];
    Ok(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": "))
}

impl Site {
    fn read<'js>(state: &State, site: &Object<'js>) -> Result<Self> {
        let code = match ask::<Option<String>>(site, "getFileName")?.map(|file| state.origin(&file))
        {
            None => Code::Native,
            Some(None) => {
                return Ok(Self { name: None, is_constructor: false, code: Code::Hidden });
            }
            Some(Some(origin)) => Code::Known {
                origin,
                line: ask::<Option<usize>>(site, "getLineNumber")?.unwrap_or(1),
                column: ask::<Option<usize>>(site, "getColumnNumber")?.unwrap_or(1),
            },
        };
        let name = ask::<Option<String>>(site, "getFunctionName")?.filter(|name| name != "<eval>");
        Ok(Self { name, is_constructor: ask(site, "isConstructor")?, code })
    }

    fn is_native(&self) -> bool {
        matches!(self.code, Code::Native)
    }

    fn spot(&self) -> Option<Spot<'_>> {
        let Code::Known { origin, line, column } = &self.code else { return None };
        Some(origin.spot(*line, *column))
    }

    fn frame(&self, offset: Option<usize>) -> Option<Frame> {
        let (name, is_constructor) = (self.name.as_deref(), self.is_constructor);
        let (label, position) = match &self.code {
            Code::Hidden => return None,
            Code::Native if is_constructor => {
                (name.filter(|&name| name == "Promise").map(|it| format!("new {it}")), None)
            }
            Code::Native => {
                let has_method =
                    |(_, methods): &&(&str, &str)| methods.split(' ').any(|it| Some(it) == name);
                (Some(format!("{}.{}", NATIVE_FRAMES.iter().find(has_method)?.0, name?)), None)
            }
            Code::Known { origin, .. } => {
                let spot = self.spot()?;
                let call = spot.call();
                // V8 leaves out the constructors of an error's own classes.
                if is_constructor
                    && call.as_ref().is_some_and(|call| call.is_super)
                    && spot.is_in_error_class()
                {
                    return None;
                }
                let (line, column) =
                    origin.position(offset.or(call.map(|it| it.position)).unwrap_or(spot.offset()));
                let label = match name {
                    Some(name) if is_constructor => Some(format!("new {name}")),
                    Some(name) => spot.method_name(name).or_else(|| Some(name.to_owned())),
                    None if origin.goal == Goal::CommonJs && spot.is_top_level() => {
                        Some("Object.<anonymous>".into())
                    }
                    None => None,
                };
                (label, Some((origin.file.clone(), line, column)))
            }
        };
        (label.is_some() || position.is_some()).then(|| Frame {
            function: self.name.clone(),
            label,
            is_constructor,
            position,
        })
    }
}

impl Frame {
    fn text(&self) -> String {
        let place = match &self.position {
            Some((file, line, column)) => format!("{file}:{line}:{column}"),
            None => "<anonymous>".to_owned(),
        };
        self.label.as_ref().map_or(place.clone(), |label| format!("{label} ({place})"))
    }

    /// What V8 hands to `Error.prepareStackTrace`.
    fn to_call_site<'js>(&self, ctx: &Ctx<'js>) -> Result<Object<'js>> {
        fn answer<'js, T: IntoJs<'js> + Clone + 'js>(
            site: &Object<'js>,
            methods: &str,
            value: Option<T>,
        ) -> Result<()> {
            let call = move |ctx: Ctx<'js>| {
                value.clone().map_or_else(|| Null.into_js(&ctx), |it| it.into_js(&ctx))
            };
            let method = Function::new(site.ctx().clone(), call)?;
            methods.split(' ').try_for_each(|name| site.prop(name, Property::from(method.clone())))
        }
        let (site, position) = (Object::new(ctx.clone())?, self.position.as_ref());
        let receiver = self.label.as_ref().and_then(|label| label.split_once('.'));
        answer(&site, "getFileName getScriptNameOrSourceURL", position.map(|it| it.0.clone()))?;
        answer(&site, "getLineNumber", position.map(|it| it.1))?;
        answer(&site, "getColumnNumber", position.map(|it| it.2))?;
        answer(&site, "getFunctionName", self.function.clone())?;
        answer(&site, "getTypeName", receiver.map(|(class, _)| class.to_owned()))?;
        answer(&site, "getMethodName", receiver.and(self.function.clone()))?;
        answer(&site, "isConstructor", Some(self.is_constructor))?;
        answer(&site, "isToplevel", Some(receiver.is_none()))?;
        answer(&site, "isNative isEval isAsync isPromiseAll", Some(false))?;
        answer(&site, "getThis getFunction getEvalOrigin", Some(Undefined))?;
        answer(&site, "toString", Some(self.text()))?;
        Ok(site)
    }
}
