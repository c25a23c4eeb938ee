//! `host:input`: what is piped into the process.

use rquickjs::function::Func;
use rquickjs::{Ctx, Object, Result, TypedArray};

use crate::hosts::node::errors::throw_plain;
use crate::options::Stdin;
use crate::runtime::host;
use crate::runtime::outside::NO_INPUT;
use crate::trace::NoteKind;

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    binding.set("PIECE", Stdin::PIECE)?;
    let host = host::get(ctx);
    let parts = host.options.model.events.input().into_iter();
    binding.set("parts", Vec::from_iter(parts.map(|it| vec![it.bytes.len() as f64, it.at_ms])))?;
    binding.set("piece", Func::from(piece))?;
    Ok(binding)
}

fn piece(ctx: Ctx, number: usize) -> Result<TypedArray<u8>> {
    let host = host::get(&ctx);
    let bytes = match host.outside.input_piece(number) {
        Ok(bytes) => bytes,
        Err(code) if code == NO_INPUT => {
            host.tracer().note(NoteKind::NoInput);
            Vec::new()
        }
        // A recording that was made before input was kept has no answer.
        Err(code) if code == "ENOENT" => Vec::new(),
        Err(code) => return Err(throw_plain(&ctx, &code, &format!("read {code}"))),
    };
    // It is kept twice, for other runs and among this one's inputs. So endless input meets the limit.
    host.budget.take(2 * bytes.len());
    host.check(&ctx)?;
    TypedArray::new_copy(ctx, bytes)
}
