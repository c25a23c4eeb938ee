//! `require` and `module`.

use std::path::{Path, PathBuf};

use rquickjs::function::{Opt, This};
use rquickjs::{Array, Ctx, Function, JsLifetime, Object, Result, Value};

use super::files::{self, Loaded};
use super::resolve::{self, Resolved};
use super::{builtins, esm};
use crate::engine;
use crate::hosts::node::errors::{expect_string, plain, throw_coded};
use crate::hosts::stand_ins;
use crate::hosts::web::globals::{define, random};
use crate::instrument::Goal;
use crate::runtime::host;
use crate::runtime::outside::PACKAGES;
use crate::runtime::outside::paths::text;
use crate::trace::{ModuleKind, Runtime};

#[derive(Default, JsLifetime)]
struct Registry<'js> {
    /// `require.cache`: each `module`, by its path.
    cache: Option<Object<'js>>,
    main: Option<Object<'js>>,
}

pub fn run_main<'js>(ctx: &Ctx<'js>, path: &Path, compiled: &Value<'js>) -> Result<()> {
    let module = new_module(ctx, path, None)?;
    module.set("id", ".")?;
    host::state::<Registry>(ctx).borrow_mut().main = Some(module.clone());
    run(ctx, path, &module, compiled)?;
    module.set("loaded", true)
}

/// The `require` of the file at `path`.
pub fn require_from<'js>(ctx: &Ctx<'js>, path: &Path) -> Result<Function<'js>> {
    let from = path.to_owned();
    let require = move |ctx: Ctx<'js>, id: Opt<Value<'js>>| {
        let id = expect_string(&ctx, "id", id)?;
        if id.is_empty() {
            let message = "The argument 'id' must be a non-empty string. Received ''";
            return Err(throw_coded(&ctx, "TypeError", "ERR_INVALID_ARG_VALUE", message));
        }
        require(&ctx, &id, &from)
    };
    let from = path.to_owned();
    let resolve = move |ctx: Ctx<'js>, id: Opt<Value<'js>>| {
        let id = expect_string(&ctx, "request", id)?;
        match resolve::resolve(&ctx, &id, &from, ModuleKind::Cjs)? {
            Resolved::Builtin(_) => Ok(id),
            Resolved::File(path) => Ok(text(&path)),
            Resolved::NotFound => Err(ctx.throw(not_found(&ctx, &id, &from)?)),
        }
    };
    let require = crate::hosts::node::globals::function(ctx, "require", require)?;
    require.set("resolve", Function::new(ctx.clone(), resolve)?.with_name("resolve")?)?;
    require.set("main", host::state::<Registry>(ctx).borrow().main.clone())?;
    require.set("cache", cache(ctx)?)?;
    Ok(require)
}

/// The exports of the file at `path`, which runs unless it is in the cache.
pub fn load<'js>(ctx: &Ctx<'js>, path: &Path, from: Option<&Path>) -> Result<Value<'js>> {
    let cache = cache(ctx)?;
    let cached = |path| cache.get::<_, Option<Object>>(text(path));
    let parent = from.map(cached).transpose()?.flatten();
    if let Some(module) = cached(path)? {
        let is_absent =
            |children: &Array<'js>| !children.iter().flatten().any(|it: Value<'js>| it == *module);
        if let Some(children) = children_of(parent.as_ref())?.filter(is_absent) {
            children.set(children.len(), module.clone())?;
        }
        return module.get("exports");
    }
    let module = new_module(ctx, path, parent)?;
    let was_in_package = random::set_requiring_package(ctx, files::is_in_package(ctx, path));
    let outcome = files::load(ctx, path).and_then(|loaded| match loaded {
        Loaded::Json(json) => module.set("exports", parse_json(ctx, path, json)?),
        Loaded::Code(source) if source.goal == Goal::Module => {
            module.set("exports", esm::require(ctx, *source)?)
        }
        Loaded::Code(source) => run(ctx, path, &module, &source.compile(ctx)?.code),
    });
    random::set_requiring_package(ctx, was_in_package);
    if let Some(error) = host::get(ctx).thrown(ctx, outcome)? {
        cache.remove(text(path))?;
        return Err(ctx.throw(error));
    }
    module.set("loaded", true)?;
    module.get("exports")
}

/// The program's `JSON.parse` words its errors as V8 does, and Node adds the path.
fn parse_json<'js>(ctx: &Ctx<'js>, path: &Path, json: String) -> Result<Value<'js>> {
    let parse: Function = ctx.globals().get::<_, Object>("JSON")?.get("parse")?;
    parse.call((json,)).or_else(|_| {
        let error = ctx.catch();
        if let Some(exception) = error.as_exception() {
            let message = exception.message().unwrap_or_default();
            exception.set("message", format!("{}: {message}", path.display()))?;
        }
        Err(ctx.throw(error))
    })
}

fn require<'js>(ctx: &Ctx<'js>, id: &str, from: &Path) -> Result<Value<'js>> {
    match resolve::resolve(ctx, id, from, ModuleKind::Cjs)? {
        Resolved::Builtin(name) => builtins::load(ctx, name),
        Resolved::File(path) => load(ctx, &path, Some(from)),
        // Packages look for optional ones, and expect to be told when they are not there.
        Resolved::NotFound
            if files::is_in_package(ctx, from)
                || resolve::is_near_miss(ctx, id, from, ModuleKind::Cjs) =>
        {
            Err(ctx.throw(not_found(ctx, id, from)?))
        }
        Resolved::NotFound => match stand_ins::package(ctx, id)? {
            Some(stand_in) => Ok(stand_in),
            None => Err(ctx.throw(not_found(ctx, id, from)?)),
        },
    }
}

fn run<'js>(
    ctx: &Ctx<'js>,
    path: &Path,
    module: &Object<'js>,
    compiled: &Value<'js>,
) -> Result<()> {
    let wrapper = Function::from_value(engine::evaluate(compiled)?)?;
    let (exports, require) = (module.get::<_, Value>("exports")?, require_from(ctx, path)?);
    define(module, "require", require.clone())?;
    let arguments =
        (This(exports.clone()), exports, require, module.clone(), text(path), folder_of(path));
    wrapper.call::<_, Value>(arguments).map(drop)
}

fn new_module<'js>(
    ctx: &Ctx<'js>,
    path: &Path,
    parent: Option<Object<'js>>,
) -> Result<Object<'js>> {
    let module = Object::new(ctx.clone())?;
    module.set("id", text(path))?;
    module.set("path", folder_of(path))?;
    module.set("exports", Object::new(ctx.clone())?)?;
    module.set("filename", text(path))?;
    module.set("loaded", false)?;
    module.set("children", Array::new(ctx.clone())?)?;
    let searched = path.ancestors().skip(1).filter(|folder| !folder.ends_with(PACKAGES));
    module.set("paths", searched.map(|folder| text(&folder.join(PACKAGES))).collect::<Vec<_>>())?;
    if let Some(siblings) = children_of(parent.as_ref())? {
        siblings.set(siblings.len(), module.clone())?;
    }
    define(&module, "parent", parent.map_or(Value::new_null(ctx.clone()), Object::into_value))?;
    cache(ctx)?.set(text(path), module.clone())?;
    Ok(module)
}

fn children_of<'js>(parent: Option<&Object<'js>>) -> Result<Option<Array<'js>>> {
    let children = parent.map(|parent| parent.get::<_, Value>("children")).transpose()?;
    Ok(children.and_then(Value::into_array))
}

fn cache<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let registry = host::state::<Registry>(ctx);
    if let Some(cache) = &registry.borrow().cache {
        return Ok(cache.clone());
    }
    let cache = Object::new(ctx.clone())?;
    cache.set_prototype(None)?;
    registry.borrow_mut().cache = Some(cache.clone());
    Ok(cache)
}

fn not_found<'js>(ctx: &Ctx<'js>, id: &str, from: &Path) -> Result<Value<'js>> {
    let message = format!("Cannot find module '{id}'");
    if host::runtime(ctx) == Runtime::Node10 {
        return plain(ctx, "MODULE_NOT_FOUND", &message).map(Object::into_value);
    }
    let message = format!("{message}\nRequire stack:\n- {}", from.display());
    let error = plain(ctx, "MODULE_NOT_FOUND", &message)?;
    error.set("requireStack", vec![text(from)])?;
    Ok(error.into_value())
}

pub fn folder_of(path: &Path) -> String {
    text(&path.parent().map(PathBuf::from).unwrap_or_default())
}
