//! How a built-in or a CommonJS file looks to `import`.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use rquickjs::{Ctx, Function, Module, Object, Result};

use super::builtins;
use super::files::{self, Loaded};
use super::resolve::{self, Resolved};
use crate::runtime::modules::facade::{self, DefaultExport, WHOLE};
use crate::trace::ModuleKind;

/// A getter such as `fs.ReadStream` loads a part of the library. So an importer that cannot be
/// asking for it gets a module of its own without it, and the query lists what is left out.
pub fn query_for(ctx: &Ctx, builtin: &str, importer_code: &str) -> Result<String> {
    let mut after_stars = importer_code.split('*').skip(1).map(str::trim_start);
    if after_stars.any(|rest| rest.starts_with("as") || rest.starts_with("from")) {
        return Ok(String::new());
    }
    let module = Object::from_value(builtins::load(ctx, builtin)?)?;
    let describe: Function =
        ctx.globals().get::<_, Object>("Object")?.get("getOwnPropertyDescriptor")?;
    let mut query = String::new();
    for key in module.keys::<String>() {
        let key = key?;
        let property: Object = describe.call((module.clone(), &key))?;
        if property.contains_key("get")? && !importer_code.contains(&key) {
            let _ = write!(query, "?{key}");
        }
    }
    Ok(query)
}

pub fn of_builtin<'js>(ctx: &Ctx<'js>, name: &str, builtin: &'static str) -> Result<Module<'js>> {
    let module = Object::from_value(builtins::load(ctx, builtin)?)?;
    let mut names: BTreeSet<String> = module.keys().collect::<Result<_>>()?;
    names.retain(|key| !name.split('?').any(|left_out| left_out == key));
    let load = move |ctx: Ctx<'js>| builtins::load(&ctx, builtin);
    facade::declare(ctx, name, &names, DefaultExport::Whole, Function::new(ctx.clone(), load)?)
}

pub fn exported_names(ctx: &Ctx, path: &Path, code: &str) -> Result<BTreeSet<String>> {
    let mut names = facade::exported_names(path.to_owned(), code, |specifier, from| {
        let Resolved::File(path) = resolve::resolve(ctx, specifier, from, ModuleKind::Cjs)? else {
            return Ok(None);
        };
        Ok(match files::load(ctx, &path)? {
            Loaded::Code(source) => Some((path, source.code.to_string())),
            Loaded::Json(_) => None,
        })
    })?;
    names.insert(WHOLE.to_owned());
    Ok(names)
}
