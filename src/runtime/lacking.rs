//! What happens when a program uses something that is not modelled, or not allowed.

use rquickjs::{Ctx, Exception, JsLifetime, Result, Value};

use super::{host, library, modules};
use crate::engine::Table;
use crate::trace::{EndReason, NoteKind};

/// As for a wrong flag: the fault is not the program's.
const EXIT_UNSUPPORTED: i32 = 2;

/// The library is never deeper than this between a program and a native.
const LIBRARY_DEPTH: isize = 24;

/// The errors that packages have been given, by what they are about.
#[derive(Default, JsLifetime)]
struct Thrown<'js>(Table<String, Vec<Value<'js>>>);

/// Ends the run by name, which no `catch` of the user's can hide. A package gets an ordinary error
/// instead, since many try an API in order to learn whether they must do without it.
pub fn unsupported(ctx: &Ctx, api: &str) -> rquickjs::Error {
    if !caller(ctx).is_some_and(|name| modules::is_in_package(&name)) {
        return end(ctx, api.to_owned());
    }
    host::get(ctx).tracer().note(NoteKind::LackedByPackage { api: api.to_owned() });
    let _ = Exception::throw_message(ctx, &format!("loopscope does not support {api}"));
    let error = ctx.catch();
    host::state::<Thrown>(ctx)
        .borrow_mut()
        .0
        .entry(api.to_owned())
        .or_default()
        .push(error.clone());
    ctx.throw(error)
}

/// For an error that nothing has caught: if a package was given it, ends the run by name after all.
pub fn end_if_ours<'js>(ctx: &Ctx<'js>, error: &Value<'js>) -> Result<()> {
    let thrown = host::state::<Thrown>(ctx);
    let api = thrown.borrow().0.iter().find(|it| it.1.contains(error)).map(|it| it.0.clone());
    api.map_or(Ok(()), |api| Err(end(ctx, api)))
}

/// The name of the innermost file on the stack that is not the library's.
pub fn caller(ctx: &Ctx) -> Option<String> {
    let mut names =
        (0..LIBRARY_DEPTH).filter_map(|level| ctx.script_or_module_name(level)?.to_string().ok());
    names.find(|name| !name.is_empty() && !name.starts_with(library::PREFIX))
}

fn end(ctx: &Ctx, api: String) -> rquickjs::Error {
    host::get(ctx).end(ctx, EndReason::Unsupported { api }, EXIT_UNSUPPORTED)
}
