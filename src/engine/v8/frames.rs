//! One line of a stack trace: as the engine reports it, and as V8 would show it.

use std::rc::Rc;

use rquickjs::function::This;
use rquickjs::object::Property;
use rquickjs::{Ctx, FromJs, Function, IntoJs, Null, Object, Result, Undefined};

use super::{Origin, State};
use crate::engine::observer::with_current;
use crate::engine::v8::spot::Spot;
use crate::instrument::Goal;

/// The built-ins whose frames are shown, by what they are called on.
const NATIVE_FRAMES: [(&str, &str); 4] = [
    ("Array", "every filter find findIndex flatMap forEach map reduce reduceRight some sort"),
    ("JSON", "parse stringify"),
    ("Generator", "next"),
    ("String", "repeat replace"),
];

/// A frame as the engine reports it.
pub(super) struct Site {
    pub name: Option<String>,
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
    /// An async function that waits for the one above, at the place of this number.
    Awaiting {
        origin: Rc<Origin>,
        place: u32,
    },
}

/// A frame as it is shown.
#[derive(Clone)]
pub(super) struct Frame {
    function: Option<String>,
    label: Option<String>,
    is_constructor: bool,
    is_async: bool,
    position: Option<(String, u32, usize)>,
}

impl Site {
    /// The async functions that wait for the running one.
    pub fn awaiting(state: &State, most: usize) -> Vec<Site> {
        // The observer is busy if the host is making an error of its own.
        let places =
            with_current(|current| Some(current.observer.try_borrow().ok()?.awaiters(most)));
        let origins = state.origins.borrow();
        let site = |place| {
            let (origin, spot) = origins.values().find_map(|it| Some((it, it.place(place)?)))?;
            let code = Code::Awaiting { origin: Rc::clone(origin), place };
            Some(Site {
                name: spot.function_name().map(str::to_owned),
                is_constructor: false,
                code,
            })
        };
        places.flatten().unwrap_or_default().into_iter().filter_map(site).collect()
    }

    pub fn read<'js>(state: &State, site: &Object<'js>) -> Result<Self> {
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

    pub fn is_native(&self) -> bool {
        matches!(self.code, Code::Native)
    }

    /// Whether this is a constructor, or `Reflect.construct`.
    pub fn constructs(&self) -> bool {
        self.is_constructor || self.is_native() && self.name.as_deref() == Some("construct")
    }

    pub fn spot(&self) -> Option<Spot<'_>> {
        let Code::Known { origin, line, column } = &self.code else { return None };
        Some(origin.spot(*line, *column))
    }

    /// The number that probes give its statement.
    pub fn statement(&self) -> Option<u32> {
        let Code::Known { origin, .. } = &self.code else { return None };
        origin.statement(self.spot()?.offset())
    }

    pub fn frame(&self, offset: Option<usize>) -> Option<Frame> {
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
            Code::Awaiting { origin, place } => {
                let spot = origin.place(*place)?;
                let label = name.map(|name| spot.method_name(name).unwrap_or(name.to_owned()));
                (label, Some(origin.position(spot.offset())))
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
                let offset = offset.or(call.map(|it| it.position)).unwrap_or(spot.offset());
                if origin.is_synthetic(offset) {
                    return None;
                }
                let label = match name {
                    Some(name) if is_constructor => Some(format!("new {name}")),
                    Some(name) => spot.method_name(name).or_else(|| Some(name.to_owned())),
                    None if origin.goal == Goal::CommonJs && spot.is_top_level() => {
                        Some("Object.<anonymous>".into())
                    }
                    None => None,
                };
                (label, Some(origin.position(offset)))
            }
        };
        (label.is_some() || position.is_some()).then(|| Frame {
            function: self.name.clone(),
            label,
            is_constructor,
            is_async: matches!(self.code, Code::Awaiting { .. }),
            position,
        })
    }
}

impl Frame {
    pub fn text(&self) -> String {
        let place = match &self.position {
            Some((file, line, column)) => format!("{file}:{line}:{column}"),
            None => "<anonymous>".to_owned(),
        };
        let text = self.label.as_ref().map_or(place.clone(), |label| format!("{label} ({place})"));
        if self.is_async { format!("async {text}") } else { text }
    }

    /// What V8 hands to `Error.prepareStackTrace`.
    pub fn to_call_site<'js>(&self, ctx: &Ctx<'js>) -> Result<Object<'js>> {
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
        answer(&site, "isAsync", Some(self.is_async))?;
        answer(&site, "isNative isEval isPromiseAll", Some(false))?;
        answer(&site, "getThis getFunction getEvalOrigin", Some(Undefined))?;
        answer(&site, "toString", Some(self.text()))?;
        Ok(site)
    }
}

pub(super) fn ask<'js, T: FromJs<'js>>(site: &Object<'js>, method: &str) -> Result<T> {
    site.get::<_, Function>(method)?.call((This(site.clone()),))
}
