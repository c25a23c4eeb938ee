//! Hides the parts of the language that came after Node 10.

use rquickjs::function::This;
use rquickjs::object::Accessor;
use rquickjs::{Ctx, JsLifetime, Object, Result, Value};

use crate::hosts::web::globals::define;
use crate::runtime::host;
use crate::runtime::library::PREFIX;

/// Each owner, by its path from the global object, with what nothing of ours needs.
const REMOVED: [(&str, &str); 11] = [
    ("Array", "fromAsync"),
    ("Error", "isError"),
    ("JSON", "isRawJSON rawJSON"),
    ("Map", "groupBy"),
    ("Map.prototype", "getOrInsert getOrInsertComputed"),
    ("Math", "f16round sumPrecise"),
    ("Object", "groupBy"),
    ("Promise", "allSettled any try"),
    ("RegExp", "escape"),
    (
        "Set.prototype",
        "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union",
    ),
    (
        "",
        "AggregateError AsyncDisposableStack DOMException DisposableStack FinalizationRegistry \
         Float16Array Iterator SuppressedError WeakRef atob btoa globalThis",
    ),
];

/// The same for what our library uses, and so must still find.
const KEPT_FOR_THE_LIBRARY: [(&str, &str); 4] = [
    (
        "Array.prototype",
        "at findLast findLastIndex flat flatMap toReversed toSorted toSpliced with",
    ),
    ("Object", "fromEntries hasOwn"),
    ("Promise", "withResolvers"),
    ("String.prototype", "at isWellFormed matchAll replaceAll toWellFormed"),
];

#[derive(Default, JsLifetime)]
struct Kept<'js>(Vec<Value<'js>>);

pub fn hide_what_is_newer(ctx: &Ctx) -> Result<()> {
    for (path, names) in KEPT_FOR_THE_LIBRARY {
        let owner = owner_at(ctx, path)?;
        names.split(' ').try_for_each(|name| keep_for_the_library(&owner, name))?;
    }
    REMOVED.into_iter().try_for_each(|(path, names)| {
        let owner = owner_at(ctx, path)?;
        names.split(' ').try_for_each(|name| owner.remove(name))
    })
}

fn owner_at<'js>(ctx: &Ctx<'js>, path: &str) -> Result<Object<'js>> {
    path.split_terminator('.').try_fold(ctx.globals(), |owner, name| owner.get(name))
}

/// Only the library gets the method. A program may put its own there, which then serves both.
fn keep_for_the_library<'js>(owner: &Object<'js>, name: &'static str) -> Result<()> {
    let kept = host::state::<Kept>(owner.ctx());
    let index = kept.borrow().0.len();
    let method = owner.get(name)?;
    kept.borrow_mut().0.push(method);
    let get = move |ctx: Ctx<'js>| {
        let caller = ctx.script_or_module_name(0).map(|it| it.to_string()).transpose()?;
        let is_library = caller.is_some_and(|caller| caller.starts_with(PREFIX));
        let method = || host::state::<Kept>(&ctx).borrow().0[index].clone();
        Ok::<_, rquickjs::Error>(is_library.then(method))
    };
    let set = move |this: This<Object<'js>>, value: Value<'js>| define(&this, name, value);
    owner.prop(name, Accessor::new(get, set).configurable())
}
