//! `host:responses`, for `--respond`; and which outside events have come to nothing.

use rquickjs::function::Func;
use rquickjs::{Ctx, JsLifetime, Object, Result, TypedArray};
use rustc_hash::FxHashMap;

use crate::options::events::{Action, Kind, OutsideEvent};
use crate::runtime::host;
use crate::trace::{NoteKind, Unused};

/// The events that have been taken up, by their position, and why any came to nothing even so.
#[derive(Default, JsLifetime)]
struct Fates(FxHashMap<usize, Option<Unused>>);

pub fn set_fate(ctx: &Ctx, event: usize, unused: Option<Unused>) {
    host::state::<Fates>(ctx).borrow_mut().0.insert(event, unused);
}

pub fn why_unused(ctx: &Ctx, index: usize) -> Option<Unused> {
    let host = host::get(ctx);
    let kind = host.options.model.events.0[index].kind;
    let fate = host::state::<Fates>(ctx).borrow().0.get(&index).copied();
    fate.unwrap_or(match kind {
        _ if !kind.suits(host.platform.runtime) => Some(Unused::OtherRuntime),
        Kind::Respond => Some(Unused::NoMatch),
        Kind::Request | Kind::Signal => Some(Unused::TooLate),
        Kind::Click | Kind::Type | Kind::Stdin => None,
    })
}

/// Once the run is over. One that was cut short might have used them yet.
pub fn note_unused(ctx: &Ctx, was_stopped: bool) {
    let host = host::get(ctx);
    for (index, event) in host.options.model.events.0.iter().enumerate() {
        let why = why_unused(ctx, index).filter(|&why| !was_stopped || why == Unused::OtherRuntime);
        if let Some(why) = why {
            host.tracer().note_at(NoteKind::EventUnused { event: event.as_flag(), why }, None);
        }
    }
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    binding.set(
        "hasResponse",
        Func::from(|ctx: Ctx, spellings: Vec<String>| rule_for(&ctx, &spellings).is_some()),
    )?;
    binding.set("takeResponse", Func::from(take_response))?;
    Ok(binding)
}

/// The `--respond` for a URL in any of its spellings. The longest text that the URL holds wins.
/// Several with that text answer in turn, and the last of them from then on.
fn rule_for(ctx: &Ctx, spellings: &[String]) -> Option<usize> {
    let host = host::get(ctx);
    let events = host.options.model.events.0.iter().enumerate();
    let matching = events.filter_map(|(index, event)| match &event.action {
        Action::Respond { text, .. } if spellings.iter().any(|url| url.contains(text)) => {
            let is_fresh = why_unused(ctx, index).is_some();
            Some((text.len(), if is_fresh { usize::MAX - index } else { index }, index))
        }
        _ => None,
    });
    matching.max().map(|(.., index)| index)
}

fn take_response<'js>(ctx: Ctx<'js>, spellings: Vec<String>) -> Result<Option<Object<'js>>> {
    let (host, Some(index)) = (host::get(&ctx), rule_for(&ctx, &spellings)) else {
        return Ok(None);
    };
    let OutsideEvent { action, bytes, .. } = &host.options.model.events.0[index];
    let &Action::Respond { delay_ms, status, .. } = action else { return Ok(None) };
    set_fate(&ctx, index, None);
    let response = Object::new(ctx.clone())?;
    response.set("delay", delay_ms)?;
    response.set("status", status)?;
    response.set("bytes", TypedArray::new_copy(ctx, bytes)?)?;
    response.set("type", if is_json(bytes) { "application/json" } else { "text/plain" })?;
    Ok(Some(response))
}

pub fn is_json(bytes: &[u8]) -> bool {
    serde_json::from_slice::<serde::de::IgnoredAny>(bytes).is_ok()
}
