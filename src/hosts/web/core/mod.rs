//! `host:core`: the natives that every part of the library needs.

use rquickjs::function::Func;
use rquickjs::{Ctx, Exception, Function, Object, Result, Value};

use super::encoding::Text;
use super::{globals, performance};
use crate::engine::meter;
use crate::runtime::host;
use crate::trace::{NoteKind, Stream, Time};

/// Each runtime adds its own `reportError`, `callListener` and `backgroundTimer`.
pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let (core, host) = (Object::new(ctx.clone())?, host::get(ctx));
    core.set("runtime", host.platform.runtime.key())?;
    host.outside.note_time_zone();
    core.set("timeZone", Func::from(|ctx: Ctx| host::get(&ctx).outside.time_zone()))?;
    core.set("EngineDate", globals::engine_date(ctx))?;
    core.set("now", Func::from(performance::now))?;
    core.set("dateNow", Func::from(date_now))?;
    core.set("context", Func::from(|ctx: Ctx| host::get(&ctx).tracer().context.current))?;
    core.set(
        "setContext",
        Func::from(|ctx: Ctx, context| host::get(&ctx).tracer().context.current = context),
    )?;
    core.set("work", Func::from(work))?;
    core.set("wait", Func::from(wait))?;
    core.set("natively", Func::from(natively))?;
    core.set("unsupported", Func::from(unsupported))?;
    core.set("print", Func::from(print))?;
    core.set("note", Func::from(note))?;
    core.set("prepareNote", Func::from(prepare_note))?;
    Ok(core)
}

fn date_now(ctx: Ctx) -> f64 {
    let host = host::get(&ctx);
    (host.outside.epoch_ms() + host.tracer().read_clock().whole_ms()) as f64
}

fn work(ctx: Ctx, call: String, ms: f64) {
    host::get(&ctx).tracer().clock.work_in(&call, Time::from_ms_f64(ms));
}

fn wait(ctx: Ctx, call: String, ms: f64) {
    host::get(&ctx).tracer().clock.wait_in(&call, Time::from_ms_f64(ms));
}

fn natively<'js>(nanoseconds: f64, task: Function<'js>) -> Result<Value<'js>> {
    meter::charge(nanoseconds);
    meter::unmetered(|| task.call(()))
}

fn unsupported(ctx: Ctx, Text(api): Text) -> Result<()> {
    Err(host::unsupported(&ctx, &api))
}

fn print(ctx: Ctx, stream: String, Text(text): Text) -> Result<()> {
    let stream = if stream == Stream::Stderr.key() { Stream::Stderr } else { Stream::Stdout };
    host::print(&ctx, stream, &text);
    host::get(&ctx).check(&ctx)
}

fn note(ctx: Ctx, kind: String, Text(text): Text) -> Result<()> {
    let kind = note_kind(&ctx, &kind, text)?;
    host::get(&ctx).tracer().note(kind);
    Ok(())
}

fn prepare_note(ctx: Ctx, kind: String, Text(text): Text) -> Result<Function> {
    let note = host::get(&ctx).tracer().draft_note(note_kind(&ctx, &kind, text)?);
    Function::new(ctx, move |ctx: Ctx, holds: bool| match holds {
        true => host::get(&ctx).tracer().add_note(note.clone()),
        false => host::get(&ctx).tracer().withdraw_note(&note),
    })
}

fn note_kind(ctx: &Ctx, kind: &str, text: String) -> Result<NoteKind> {
    Ok(match kind {
        "SimulatedResponse" => NoteKind::SimulatedResponse { url: text },
        "StandIn" => NoteKind::StandIn { what: text },
        "MadeUp" => NoteKind::MadeUp { what: text },
        "NoListener" => NoteKind::NoListener { event: text },
        "CaptureInTurn" => NoteKind::CaptureInTurn { event: text },
        "BrowsersDiffer" => NoteKind::BrowsersDiffer { api: text },
        "Simplified" => NoteKind::Simplified { what: text },
        "Random" => NoteKind::Random,
        "NotACallback" => NoteKind::NotACallback { api: text },
        _ => return Err(Exception::throw_range(ctx, &format!("no note {kind}"))),
    })
}
