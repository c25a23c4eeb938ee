//! The page's server, which is the snippet's folder. Nothing reaches a network.

use percent_encoding::percent_decode_str;
use rquickjs::function::Func;
use rquickjs::{Ctx, Object, Result, TypedArray};
use url::Url;

use crate::runtime::host;
use crate::runtime::outside::{self, REFUSED};
use crate::trace::NoteKind;

/// Where the page believes that it came from.
const ORIGIN: &str = "http://localhost/";

/// The address of a file in the snippet's folder.
pub fn address_of(name: &str) -> Url {
    let mut url = Url::parse(ORIGIN).expect("the origin is an address");
    url.set_path(name);
    url
}

/// The file that an address stands for, relative to the snippet's folder.
pub fn name_of(url: &Url) -> String {
    percent_decode_str(url.path().trim_start_matches('/')).decode_utf8_lossy().into_owned()
}

/// That file's content, whatever the address's host.
pub fn read(ctx: &Ctx, name: &str) -> Option<Vec<u8>> {
    let host = host::get(ctx);
    let folder = host.outside.snippet_path()?.parent()?.to_owned();
    let path = outside::normalize(&folder.join(name));
    let refused = |code: &String| {
        if code == REFUSED {
            host.tracer().note(NoteKind::ReadRefused { path: name.to_owned() });
        }
    };
    host.outside.read(&path).inspect_err(refused).ok()
}

/// `host:network`.
pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let (binding, host) = (Object::new(ctx.clone())?, host::get(ctx));
    binding.set("pageAddress", address_of(&host.snippet.name).as_str())?;
    binding.set("netMs", host.options.model.net_time().as_ms_f64())?;
    binding.set("read", Func::from(read_address))?;
    Ok(binding)
}

fn read_address<'js>(ctx: Ctx<'js>, address: String) -> Result<Option<TypedArray<'js, u8>>> {
    let name = Url::parse(&address).ok().map(|url| name_of(&url));
    let bytes = name.and_then(|name| read(&ctx, &name));
    bytes.map(|bytes| TypedArray::new_copy(ctx, bytes)).transpose()
}
