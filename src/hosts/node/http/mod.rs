//! `host:http`: parses the head of an HTTP message.

use rquickjs::function::Func;
use rquickjs::{Ctx, Exception, Object, Result, TypedArray};

use crate::engine::inspect::copy_bytes;
use crate::runtime::host;

const MOST_HEADERS: usize = 2000;

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    binding.set("parseHead", Func::from(parse_head))?;
    Ok(binding)
}

/// Nothing, while the head is incomplete. Throws if the bytes are not HTTP.
fn parse_head<'js>(
    ctx: Ctx<'js>,
    bytes: TypedArray<'js, u8>,
    is_request: bool,
) -> Result<Option<Object<'js>>> {
    let (bytes, head) = (copy_bytes(&bytes), Object::new(ctx.clone())?);
    let mut room = vec![httparse::EMPTY_HEADER; MOST_HEADERS];
    let (status, minor, headers) = if is_request {
        let mut request = httparse::Request::new(&mut room);
        let status = request.parse(&bytes);
        head.set("method", request.method)?;
        head.set("url", request.path)?;
        if let (Ok(httparse::Status::Complete(_)), Some(method), Some(path)) =
            (status, request.method, request.path)
        {
            host::get(&ctx).tracer().took_request(&format!("{method} {path}"));
        }
        (status, request.version, request.headers)
    } else {
        let mut response = httparse::Response::new(&mut room);
        let status = response.parse(&bytes);
        head.set("statusCode", response.code)?;
        head.set("statusMessage", response.reason)?;
        (status, response.version, response.headers)
    };
    let refuse = |error| Exception::throw_message(&ctx, &format!("Parse Error: {error}"));
    let httparse::Status::Complete(size) = status.map_err(refuse)? else { return Ok(None) };
    let pair = |header: &httparse::Header| {
        [header.name.to_owned(), encoding_rs::mem::decode_latin1(header.value).into_owned()]
    };
    head.set("size", size)?;
    head.set("minorVersion", minor)?;
    head.set("rawHeaders", headers.iter().flat_map(pair).collect::<Vec<_>>())?;
    Ok(Some(head))
}
