//! The APIs that Node and the browser share.

pub(crate) mod console;
pub(crate) mod core;
pub(crate) mod encoding;
pub(crate) mod globals;
pub(crate) mod inspect;
pub(crate) mod locale;
pub(crate) mod outside;
pub(crate) mod performance;
pub(crate) mod url;

use rquickjs::{Ctx, Exception, Object, Result};

/// The `host:` bindings that both runtimes have as they are.
pub fn binding<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Object<'js>> {
    match name {
        "console" => console::binding(ctx),
        "inspect" => inspect::binding(ctx),
        "performance" => performance::binding(ctx),
        "responses" => outside::binding(ctx),
        "text" => encoding::binding(ctx),
        "url" => url::binding(ctx),
        _ => Err(Exception::throw_reference(ctx, &format!("no binding {name}"))),
    }
}
