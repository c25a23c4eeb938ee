//! How a built-in, a CommonJS file or JSON looks to `import`.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use rquickjs::{Ctx, Function, Module, Object, Result};

use super::resolve::{self, Resolved};
use super::{builtins, exports, files};
use crate::trace::ModuleKind;

/// The export by which the two module systems hand each other a whole value.
pub const WHOLE: &str = "module.exports";

/// A getter such as `fs.ReadStream` loads a part of the library. So an importer that cannot be
/// asking for it gets a module of its own without it, and the query lists what is left out.
pub fn query_for(ctx: &Ctx, builtin: &str, importer_code: &str) -> Result<String> {
    let words: BTreeSet<&str> = importer_code.split(|it: char| !it.is_alphanumeric()).collect();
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
        if !words.contains(key.as_str()) && property.contains_key("get")? {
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
    declare(ctx, name, names, Function::new(ctx.clone(), load)?)
}

/// An ES module whose default export is what `load` gives, with `names` taken from that.
pub fn declare<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    names: BTreeSet<String>,
    load: Function<'js>,
) -> Result<Module<'js>> {
    let mut source = String::from("const all = import.meta.load(); export default all;");
    for (index, name) in names.iter().filter(|&name| name != "default").enumerate() {
        let value =
            if name == WHOLE { "all".to_owned() } else { format!("all?.[{}]", quoted(name)) };
        let name = quoted(name);
        let _ = write!(source, "const _{index} = {value}; export {{ _{index} as {name} }};");
    }
    let module = Module::declare(ctx.clone(), name, source)?;
    module.meta()?.set("load", load)?;
    Ok(module)
}

pub fn exported_names(ctx: &Ctx, path: &Path, code: &str) -> Result<BTreeSet<String>> {
    let (mut names, mut seen) = (BTreeSet::from([WHOLE.to_owned()]), BTreeSet::new());
    let mut left = vec![(path.to_owned(), exports::scan(code))];
    while let Some((from, found)) = left.pop() {
        names.extend(found.names);
        for specifier in found.passed_on {
            if let Resolved::File(path) = resolve::resolve(ctx, &specifier, &from, ModuleKind::Cjs)?
                && seen.insert(path.clone())
            {
                let found = exports::scan(&files::read(ctx, &path)?);
                left.push((path, found));
            }
        }
    }
    Ok(names)
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
