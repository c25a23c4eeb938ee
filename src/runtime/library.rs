//! Our own JavaScript: CommonJS files, named by their path in `src`, evaluated when first needed.

use std::path::Path;

use rquickjs::function::This;
use rquickjs::object::{Accessor, Property};
use rquickjs::{Ctx, Exception, Function, JsLifetime, Object, Result, Value};

use super::sources::Source;
use super::{host, outside};
use crate::engine::{self, Bytecode, Table};
use crate::instrument::Goal;

/// Starts the name of each library file in stack traces.
pub const PREFIX: &str = env!("LIBRARY_PREFIX");

/// Every file, in the order of their ids, from `build/library.rs`.
const FILES: &[(&str, Code)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

enum Code {
    Bytecode(Bytecode),
    /// A file that awaits needs probes, whose numbers are only known during a run.
    Text(&'static str),
}

/// The `module` object of each file and binding that has been loaded.
#[derive(Default, JsLifetime)]
struct Loaded<'js>(Table<String, Object<'js>>);

/// A property whose value is an export of a library file; the whole file's, if `export` is empty.
pub struct Lazy {
    pub name: &'static str,
    pub file: &'static str,
    pub export: &'static str,
}

impl Lazy {
    /// The export of the same name.
    pub const fn named(name: &'static str, file: &'static str) -> Self {
        Self { name, file, export: name }
    }

    pub const fn whole(name: &'static str, file: &'static str) -> Self {
        Self { name, file, export: "" }
    }

    pub fn load<'js>(&self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        let exports = require(ctx, self.file)?;
        if self.export.is_empty() {
            Ok(exports)
        } else {
            Object::from_value(exports)?.get(self.export)
        }
    }
}

/// The exports of a file such as `hosts/web/events/index.js`, or of a binding such as `host:core`.
pub fn require<'js>(ctx: &Ctx<'js>, id: &str) -> Result<Value<'js>> {
    let loaded = host::state::<Loaded>(ctx);
    if let Some(module) = loaded.borrow().0.get(id) {
        return module.get("exports");
    }
    let module = Object::new(ctx.clone())?;
    module.set("exports", Object::new(ctx.clone())?)?;
    loaded.borrow_mut().0.insert(id.to_owned(), module.clone());
    let outcome = match id.strip_prefix("host:") {
        // It starts empty, and `keep_originals` fills it.
        Some("originals") => Ok(()),
        Some("variables") => {
            super::variables::binding(ctx).and_then(|it| module.set("exports", it))
        }
        Some("audit") => super::audit::binding(ctx).and_then(|it| module.set("exports", it)),
        Some(name) => {
            let binding = host::get(ctx).embedder.binding(ctx, name);
            binding.and_then(|binding| module.set("exports", binding))
        }
        None => engine::meter::unmetered(|| evaluate(ctx, id, &module)),
    };
    if outcome.is_err() {
        // A stack overflow may be the cause, and the next try may work.
        loaded.borrow_mut().0.remove(id);
    }
    outcome.and_then(|()| module.get("exports"))
}

/// Puts globals in `host:originals`, before the program has had the chance to replace them.
pub fn keep_originals(ctx: &Ctx, names: &[&str]) -> Result<()> {
    let (originals, globals) =
        (Object::from_value(require(ctx, "host:originals")?)?, ctx.globals());
    names.iter().try_for_each(|&name| originals.set(name, globals.get::<_, Value>(name)?))
}

/// Defines properties that load their file when they are first read.
pub fn define_lazily<'js>(
    object: &Object<'js>,
    rows: impl IntoIterator<Item = &'static Lazy>,
) -> Result<()> {
    rows.into_iter().try_for_each(|row| {
        let get = move |ctx: Ctx<'js>, this: This<Value<'js>>| {
            let value = row.load(&ctx)?;
            settle(this.0, row.name, value.clone()).map(|()| value)
        };
        let set = move |this: This<Value<'js>>, value: Value<'js>| settle(this.0, row.name, value);
        object.prop(row.name, Accessor::new(get, set).configurable())
    })
}

fn settle<'js>(owner: Value<'js>, name: &str, value: Value<'js>) -> Result<()> {
    let owner = owner.into_object().unwrap_or_else(|| value.ctx().globals());
    owner.prop(name, Property::from(value).writable().configurable())
}

fn evaluate<'js>(ctx: &Ctx<'js>, id: &str, module: &Object<'js>) -> Result<()> {
    let missing = || Exception::throw_reference(ctx, &format!("no library file {id}"));
    let index = FILES.binary_search_by_key(&id, |file| file.0).map_err(|_| missing())?;
    let compiled = match &FILES[index].1 {
        Code::Bytecode(bytecode) => bytecode.read(ctx)?,
        &Code::Text(text) => {
            let source = Source::new(&format!("{PREFIX}{id}"), text.into(), None, Goal::CommonJs);
            source.compile(ctx)?.code
        }
    };
    let wrapper = Function::from_value(engine::evaluate(&compiled)?)?;

    let folder = Path::new(id).parent().unwrap_or(Path::new("")).to_owned();
    let require = Function::new(ctx.clone(), move |ctx: Ctx<'js>, id: String| {
        if !id.starts_with('.') {
            return require(&ctx, &id);
        }
        require(&ctx, &outside::normalize(&folder.join(id)).to_string_lossy())
    })?;
    wrapper.call((This(ctx.globals()), module.get::<_, Value>("exports")?, require, module.clone()))
}
