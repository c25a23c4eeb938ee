//! The window's properties that the library supplies. They are listed in `names.txt`.
//!
//! There are over a thousand, and even a lazy property costs start-up time. So each is defined
//! only when a script has its name in its text, or when something looks for it.

use std::sync::LazyLock;

use rquickjs::object::{Accessor, Filter};
use rquickjs::{Ctx, Object, Result, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{self, LookupHook};
use crate::runtime::host;
use crate::runtime::library::{self, Lazy};

const WINDOW: &str = "hosts/browser/window/index.js";
const ABOUT_AS_MANY: usize = 1200;

static GLOBALS: LazyLock<FxHashMap<&str, Lazy>> = LazyLock::new(|| {
    let (mut globals, mut file) = (FxHashMap::default(), "");
    globals.reserve(ABOUT_AS_MANY);
    let lines = include_str!("names.txt").lines().filter(|line| !line.starts_with('#'));
    for word in lines.flat_map(str::split_ascii_whitespace) {
        match word.strip_suffix(':') {
            Some(heading) => file = heading,
            None => globals.extend([(word, Lazy::named(word, file))]),
        }
    }
    globals
});

struct Unmentioned;

impl LookupHook for Unmentioned {
    fn sought(prototype: &Object, name: &str) -> Result<()> {
        GLOBALS.get(name).map_or(Ok(()), |global| define(prototype, global))
    }
}

pub fn install(ctx: &Ctx) -> Result<()> {
    let hook = engine::lookup_hook::<Unmentioned>(&Object::new(ctx.clone())?)?;
    ctx.globals().set_prototype(Some(&hook))?;
    define_mentioned(ctx, &host::get(ctx).snippet.text)
}

/// These must be the window's own before `script` runs, or its `var`s would hide them.
pub fn define_mentioned(ctx: &Ctx, script: &str) -> Result<()> {
    let window = ctx.globals();
    let mut defined: FxHashSet<String> =
        window.own_keys(Filter::new().string()).collect::<Result<_>>()?;
    let words = script.split(|it: char| !it.is_ascii_alphanumeric());
    let mut wanted = words.filter_map(|word| GLOBALS.get(word));
    wanted.try_for_each(|global| {
        if defined.insert(global.name.to_owned()) { define(&window, global) } else { Ok(()) }
    })
}

/// The window's `on...` properties.
pub fn handlers() -> Vec<&'static str> {
    GLOBALS.values().filter(|it| is_handler(it)).map(|it| it.name).collect()
}

fn is_handler(global: &Lazy) -> bool {
    global.file == WINDOW && global.name.starts_with("on")
}

fn define(holder: &Object, global: &'static Lazy) -> Result<()> {
    if is_handler(global) || global.name == "event" {
        forward(holder, global.name)
    } else {
        library::define_lazily(holder, [global])
    }
}

/// Defines a property that the window's own file replaces when it is loaded.
fn forward<'js>(holder: &Object<'js>, name: &'static str) -> Result<()> {
    let loaded = |ctx: &Ctx<'js>| library::require(ctx, WINDOW).map(|_| ctx.globals());
    let get = move |ctx: Ctx<'js>| loaded(&ctx)?.get::<_, Value>(name);
    let set = move |ctx: Ctx<'js>, value: Value<'js>| loaded(&ctx)?.set(name, value);
    holder.prop(name, Accessor::new(get, set).configurable())
}
