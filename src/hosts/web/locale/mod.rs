//! The methods whose results depend on a locale. The engine has none, so each is replaced by one
//! that calls into `hosts/web/locale/index.js`, which is loaded at the first such call.

use rquickjs::function::{Rest, This};
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::globals::define;
use crate::runtime::library::Lazy;

/// The class, its method, and the export that does the work.
const METHODS: [(&str, &str, &str); 8] = [
    ("Number", "toLocaleString", "formatNumber"),
    ("BigInt", "toLocaleString", "formatNumber"),
    ("Date", "toLocaleString", "formatDateTime"),
    ("Date", "toLocaleDateString", "formatDate"),
    ("Date", "toLocaleTimeString", "formatTime"),
    ("Date", "toString", "dateToString"),
    ("Date", "toTimeString", "timeToString"),
    ("String", "localeCompare", "compareStrings"),
];

pub fn install<'js>(ctx: &Ctx<'js>) -> Result<()> {
    METHODS.into_iter().try_for_each(|(class, name, export)| {
        let call = move |ctx: Ctx<'js>, this: This<Value<'js>>, arguments: Rest<Value<'js>>| {
            let work: Function =
                Lazy::named(export, "hosts/web/locale/index.js").load(&ctx)?.get()?;
            work.call::<_, Value>((this.0, arguments))
        };
        let prototype = ctx.globals().get::<_, Object>(class)?.get("prototype")?;
        define(&prototype, name, Function::new(ctx.clone(), call)?.with_name(name)?)
    })
}
