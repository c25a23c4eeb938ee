//! The `Timeout` object that `setTimeout` and `setInterval` return.

use rquickjs::class::{JsClass, Trace, Tracer, Writable};
use rquickjs::function::{Constructor, Func, This};
use rquickjs::object::Accessor;
use rquickjs::{Class, Ctx, IntoJs, JsLifetime, Object, Result, Symbol, Value};

use super::id_of;
use super::lists::ListKey;
use crate::hosts::node::{Node, class_prototype, define_dispose};
use crate::hosts::web::globals::define;
use crate::runtime::callback::Callback;
use crate::trace::Time;

/// Those of Node's private fields that people read.
const FIELDS: [&str; 4] = ["_idleTimeout", "_onTimeout", "_repeat", "_destroyed"];

pub type Handle<'js> = Class<'js, Timeout<'js>>;

#[derive(JsLifetime)]
pub struct Timeout<'js> {
    /// Its job is that of the round to come, or else of the last.
    pub callback: Callback<'js>,
    pub id: u32,
    pub asked_ms: f32,
    pub duration: Time,
    pub repeats: bool,
    pub is_ref: bool,
    pub is_cleared: bool,
    pub is_running: bool,
    pub list: Option<ListKey>,
}

impl<'js> Timeout<'js> {
    fn field(&self, ctx: &Ctx<'js>, name: &str) -> Result<Value<'js>> {
        let (ms, null) = (self.duration.as_ms_f64(), Value::new_null(ctx.clone()));
        match name {
            "_idleTimeout" => (if self.is_cleared { -1.0 } else { ms }).into_js(ctx),
            "_onTimeout" if !self.is_cleared => self.callback.function.clone().into_js(ctx),
            "_repeat" if self.repeats => ms.into_js(ctx),
            "_destroyed" => {
                (self.is_cleared || (self.list.is_none() && !self.is_running)).into_js(ctx)
            }
            _ => Ok(null),
        }
    }
}

fn printable<'js>(ctx: Ctx<'js>, this: This<Handle<'js>>) -> Result<Object<'js>> {
    let copy = Object::new_proto(ctx.clone(), Some(&class_prototype(&ctx, Timeout::NAME)?))?;
    for name in FIELDS {
        copy.set(name, this.borrow().field(&ctx, name)?)?;
    }
    Ok(copy)
}

impl<'js> Trace<'js> for Timeout<'js> {
    fn trace<'a>(&self, tracer: Tracer<'a, 'js>) {
        self.callback.trace(tracer);
    }
}

impl<'js> JsClass<'js> for Timeout<'js> {
    const NAME: &'static str = "Timeout";
    type Mutable = Writable;

    fn prototype(ctx: &Ctx<'js>) -> Result<Option<Object<'js>>> {
        let prototype = class_prototype(ctx, Self::NAME)?;
        let chaining = |action: fn(&Node<'js>, &Handle<'js>)| {
            Func::from(move |ctx: Ctx<'js>, this: This<Handle<'js>>| {
                action(&Node::of(&ctx), &this);
                this.0
            })
        };
        define(&prototype, "ref", chaining(|node, timeout| node.set_timer_ref(timeout, true)))?;
        define(&prototype, "unref", chaining(|node, timeout| node.set_timer_ref(timeout, false)))?;
        define(&prototype, "close", chaining(Node::clear_timer))?;
        define(
            &prototype,
            "refresh",
            chaining(|node, timeout| {
                if !timeout.borrow().is_cleared {
                    node.restart(timeout, None);
                }
            }),
        )?;
        if Node::of(ctx).version.has_newer_timer_methods {
            define(
                &prototype,
                "hasRef",
                Func::from(|this: This<Handle<'js>>| this.borrow().is_ref),
            )?;
            prototype.set(Symbol::to_primitive(ctx.clone()), Func::from(id_of))?;
            define_dispose(&prototype, chaining(Node::clear_timer))?;
        }
        for name in FIELDS {
            let get = move |ctx: Ctx<'js>, this: This<Handle<'js>>| this.borrow().field(&ctx, name);
            prototype.prop(name, Accessor::from(get).configurable())?;
        }
        let custom = Symbol::new_global(ctx.clone(), "nodejs.util.inspect.custom")?;
        prototype.set(custom, Func::from(printable))?;
        Ok(Some(prototype))
    }

    fn constructor(_: &Ctx<'js>) -> Result<Option<Constructor<'js>>> {
        Ok(None)
    }
}
