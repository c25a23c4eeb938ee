//! The page's global object.

use rquickjs::atom::PredefinedAtom;
use rquickjs::function::{IntoJsFunc, Opt, This};
use rquickjs::object::{Accessor, Property};
use rquickjs::{Ctx, Exception, Function, JsLifetime, Object, Result, Value};

use super::{frames, globals, idle, timers};
use crate::engine::Table;
use crate::hosts::web::encoding::Text;
use crate::instrument;
use crate::runtime::host;
use crate::runtime::library::{self, Lazy};
use crate::trace::{NoteKind, Stream};

static IMPORT: Lazy = Lazy::whole(instrument::IMPORT, "hosts/browser/modules/import.js");

/// The window's `name` and `status`, which are always strings. Many a quiz depends on that.
#[derive(Default, JsLifetime)]
struct Strings(Table<String, String>);

pub fn install(ctx: &Ctx) -> Result<()> {
    let window = ctx.globals();
    for name in ["window", "top"] {
        window.prop(name, Property::from(window.clone()).enumerable())?;
    }
    for name in ["self", "parent", "frames"] {
        window.set(name, window.clone())?;
    }
    window.prop(PredefinedAtom::SymbolToStringTag, Property::from("Window").configurable())?;
    window.prop("length", Property::from(0).writable().configurable())?;
    define_string(&window, "name")?;
    define_string(&window, "status")?;
    library::define_lazily(&window, [&IMPORT])?;
    timers::install(ctx)?;
    add_function(ctx, "requestAnimationFrame", frames::request_animation_frame)?;
    add_function(ctx, "cancelAnimationFrame", frames::cancel_animation_frame)?;
    add_function(ctx, "requestIdleCallback", idle::request_idle_callback)?;
    add_function(ctx, "cancelIdleCallback", idle::cancel_idle_callback)?;
    add_function(ctx, "alert", alert)?;
    globals::install(ctx)
}

/// Checks a call of the window's method `api`, and returns its first argument.
pub fn expect_argument<'js>(
    api: &str,
    this: &This<Value<'js>>,
    argument: Opt<Value<'js>>,
) -> Result<Value<'js>> {
    let ctx = this.ctx();
    if this.as_object().is_some_and(|this| *this != ctx.globals()) {
        return Err(Exception::throw_type(ctx, "Illegal invocation"));
    }
    argument.0.ok_or_else(|| failure(ctx, api, "1 argument required, but only 0 present."))
}

pub fn expect_function<'js>(
    api: &str,
    this: &This<Value<'js>>,
    argument: Opt<Value<'js>>,
) -> Result<Function<'js>> {
    expect_argument(api, this, argument)?.into_function().ok_or_else(|| {
        host::get(this.ctx()).tracer().note(NoteKind::NotACallback { api: api.to_owned() });
        failure(this.ctx(), api, "parameter 1 is not of type 'Function'.")
    })
}

pub fn failure(ctx: &Ctx, api: &str, problem: &str) -> rquickjs::Error {
    Exception::throw_type(ctx, &format!("Failed to execute '{api}' on 'Window': {problem}"))
}

fn define_string(window: &Object, name: &'static str) -> Result<()> {
    let get = move |ctx: Ctx| {
        host::state::<Strings>(&ctx).borrow().0.get(name).cloned().unwrap_or_default()
    };
    let set = move |ctx: Ctx, text: Text| {
        host::state::<Strings>(&ctx).borrow_mut().0.insert(name.to_owned(), text.0);
    };
    window.prop(name, Accessor::new(get, set).configurable())
}

pub fn add_function<'js, P>(
    ctx: &Ctx<'js>,
    name: &str,
    function: impl IntoJsFunc<'js, P> + 'js,
) -> Result<()> {
    let function = Function::new(ctx.clone(), function)?.with_name(name)?;
    ctx.globals().set(name, function.with_length(1)?)
}

fn alert(ctx: Ctx, text: Opt<Text>) -> Result<()> {
    let text = text.0.map(|text| text.0).unwrap_or_default();
    host::print(&ctx, Stream::Stdout, &format!("alert: {text}\n"));
    host::get(&ctx).check(&ctx)
}
