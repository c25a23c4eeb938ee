//! What reaches a Node process from outside: `--request` and `--signal`.

use rquickjs::function::Func;
use rquickjs::{Ctx, Function, JsLifetime, Object, Result, TypedArray};

use super::{Node, io};
use crate::engine::inspect::copy_bytes;
use crate::hosts::web::outside::{is_json, set_fate, why_unused};
use crate::options::events::{Action, Kind};
use crate::runtime::host::{self, Host};
use crate::runtime::library::Lazy;
use crate::runtime::tracer::NewJob;
use crate::trace::{Ending, Fact, JobKind, Queue, Time, Unused};

const CALL: Lazy = Lazy::named("call", "hosts/node/outside/caller.js");
const DIE_IF_UNHEARD: Lazy = Lazy::named("dieIfUnheard", "hosts/node/process/signals.js");
const EMIT_SIGNAL: Lazy = Lazy::named("emitSignal", "hosts/node/process/signals.js");

/// The signals whose time has not come: when, and their position. The next comes last.
#[derive(Default, JsLifetime)]
struct Signals(Vec<(Time, usize)>);

impl<'js> Node<'js> {
    /// Neither keeps the loop alive.
    pub(super) fn schedule_outside_events(&self) -> Result<()> {
        for (index, event) in self.host.options.model.events.0.iter().enumerate() {
            let due = Time::from_ms_f64(event.at_ms);
            let api = match &event.action {
                Action::Request { method, path, .. } => format!("request {method} {path}"),
                Action::Signal { name } => {
                    let signals = host::state::<Signals>(&self.ctx);
                    signals.borrow_mut().0.push((due, index));
                    signals.borrow_mut().0.sort_by(|a, b| b.cmp(a));
                    format!("signal {name}")
                }
                _ => continue,
            };
            let arrive = Function::new(self.ctx.clone(), move |ctx: Ctx| arrive(&ctx, index))?;
            io::arrive_at(due, NewJob::new(JobKind::Input, Queue::Poll).about(&api), arrive);
        }
        Ok(())
    }

    /// A server that has answered all that it was sent has done what it was run for.
    pub(super) fn exit_code_when_waiting(&self) -> i32 {
        let events = &self.host.options.model.events;
        let is_settled = |index: usize| {
            events.0[index].kind != Kind::Request || why_unused(&self.ctx, index).is_none()
        };
        let has_served = events.has(Kind::Request) && (0..events.0.len()).all(is_settled);
        if has_served { 0 } else { Ending::EXIT_STOPPED }
    }
}

/// A signal that nobody listens for ends the process at once, without waiting for the loop.
/// So this comes before whatever could be seen: a callback, a write, the exit.
pub(super) fn take_fatal_signals(ctx: &Ctx, host: &Host) -> Result<()> {
    if host.options.model.events.0.is_empty() {
        return Ok(());
    }
    let (signals, now) = (host::state::<Signals>(ctx), host.tracer().now());
    loop {
        let due = signals.borrow_mut().0.pop_if(|signal| signal.0 <= now);
        let Some((_, index)) = due else { return Ok(()) };
        set_fate(ctx, index, None);
        call_with_signal(ctx, &DIE_IF_UNHEARD, index)?;
    }
}

fn arrive<'js>(ctx: &Ctx<'js>, index: usize) -> Result<()> {
    let host = host::get(ctx);
    let event = &host.options.model.events.0[index];
    let Action::Request { method, port, path } = &event.action else {
        return call_with_signal(ctx, &EMIT_SIGNAL, index);
    };
    set_fate(ctx, index, Some(Unused::NoAnswer));
    let request = Object::new(ctx.clone())?;
    request.set("method", method)?;
    request.set("port", *port)?;
    request.set("path", path)?;
    request.set("body", TypedArray::new_copy(ctx.clone(), &event.bytes)?)?;
    let form = "application/x-www-form-urlencoded";
    request.set("type", if is_json(&event.bytes) { "application/json" } else { form })?;
    let answered =
        Func::from(move |ctx: Ctx<'js>, status: Option<u16>, body: TypedArray<'js, u8>| {
            answered(ctx, index, status, body)
        });
    if !Function::from_value(CALL.load(ctx)?)?.call::<_, bool>((request, answered))? {
        set_fate(ctx, index, Some(Unused::NoServer));
    }
    Ok(())
}

fn call_with_signal(ctx: &Ctx, function: &Lazy, index: usize) -> Result<()> {
    match &host::get(ctx).options.model.events.0[index].action {
        Action::Signal { name } => Function::from_value(function.load(ctx)?)?.call((name,)),
        _ => Ok(()),
    }
}

fn answered<'js>(ctx: Ctx<'js>, index: usize, status: Option<u16>, body: TypedArray<'js, u8>) {
    let host = host::get(&ctx);
    if let Action::Request { method, path, .. } = &host.options.model.events.0[index].action {
        set_fate(&ctx, index, None);
        let body = String::from_utf8_lossy(&copy_bytes(&body)).into_owned();
        host.tracer().fact(Fact::Answered { request: format!("{method} {path}"), status, body });
    }
}
