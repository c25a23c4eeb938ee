//! The `Timeout` object that `setTimeout` and `setInterval` return.

use rquickjs::class::{JsClass, Trace, Tracer, Writable};
use rquickjs::function::{Constructor, Func, This};
use rquickjs::object::Accessor;
use rquickjs::{Class, Ctx, JsLifetime, Object, Result, Symbol};

use super::lists::ListKey;
use super::{fields, id_of};
use crate::hosts::node::{Node, class_prototype, define_dispose};
use crate::hosts::web::globals::define;
use crate::runtime::callback::Callback;
use crate::trace::Time;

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
        for name in fields::READABLE {
            let get =
                move |ctx: Ctx<'js>, this: This<Handle<'js>>| fields::field(&ctx, &this, name);
            prototype.prop(name, Accessor::from(get).configurable())?;
        }
        let custom = Symbol::new_global(ctx.clone(), "nodejs.util.inspect.custom")?;
        prototype.set(custom, Func::from(fields::show))?;
        define(&prototype, "toJSON", Func::from(fields::to_json))?;
        Ok(Some(prototype))
    }

    fn constructor(_: &Ctx<'js>) -> Result<Option<Constructor<'js>>> {
        Ok(None)
    }
}
