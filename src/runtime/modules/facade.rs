//! How the two module systems see each other.

use std::collections::BTreeSet;
use std::fmt::Write;

use rquickjs::{Ctx, Function, Module, Object, Result};

use crate::runtime::library::PREFIX;
use crate::syntax::{Exports, quoted};

/// The export by which they hand each other a whole value.
pub const WHOLE: &str = "module.exports";

/// Names the one-line modules through which `import()` and `require` reach another.
const BRIDGE: &str = "import";

/// What `import x from` gets of a CommonJS file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DefaultExport {
    /// `module.exports`, as in Node.
    Whole,
    /// Its `default`, if it was compiled from an ES module.
    AsCompiled,
}

/// An ES module that exports `names` of what `load` gives.
pub fn declare<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    names: &BTreeSet<String>,
    default: DefaultExport,
    load: Function<'js>,
) -> Result<Module<'js>> {
    let default = match default {
        DefaultExport::Whole => "all",
        DefaultExport::AsCompiled => "all?.__esModule ? all.default : all",
    };
    let mut source = format!("const all = import.meta.load(); export default {default};");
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

/// The names of a CommonJS file, with those that it passes on. `open` finds and reads a module.
pub fn exported_names<File: Ord + Clone>(
    file: File,
    code: &str,
    open: impl Fn(&str, &File) -> Result<Option<(File, String)>>,
) -> Result<BTreeSet<String>> {
    let (mut names, mut seen) = (BTreeSet::new(), BTreeSet::new());
    let mut left = vec![(file, Exports::of(code))];
    while let Some((from, found)) = left.pop() {
        names.extend(found.names);
        for specifier in found.passed_on {
            if let Some((file, code)) = open(&specifier, &from)?
                && seen.insert(file.clone())
            {
                left.push((file, Exports::of(&code)));
            }
        }
    }
    Ok(names)
}

/// The keys at the top of a JSON file, which compilers let one import by name.
pub fn keys_of(json: &str) -> BTreeSet<String> {
    let object = serde_json::from_str::<serde_json::Map<_, _>>(json).unwrap_or_default();
    object.into_iter().map(|(key, _)| key).collect()
}

/// A module whose one export, `namespace`, is that of the module of this name.
pub fn bridge_to<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Module<'js>> {
    bridge(ctx, format!("import * as namespace from {}; export {{ namespace }};", quoted(name)))
}

/// What `require` gives of an ES module that has run.
pub fn for_require<'js>(ctx: &Ctx<'js>, name: &str, namespace: Object<'js>) -> Result<Object<'js>> {
    if !namespace.contains_key("default")? || namespace.contains_key("__esModule")? {
        return Ok(namespace);
    }
    // Compiled code looks for this mark before it takes the default export.
    let name = quoted(name);
    let code = format!(
        "export * from {name}; export {{ default }} from {name}; export const __esModule = true;"
    );
    bridge(ctx, code)?.eval()?.0.namespace()
}

/// A bridge imports by a module's name, which needs no resolving.
pub fn is_bridge(importer: &str) -> bool {
    importer.strip_prefix(PREFIX) == Some(BRIDGE)
}

fn bridge<'js>(ctx: &Ctx<'js>, code: String) -> Result<Module<'js>> {
    Module::declare(ctx.clone(), format!("{PREFIX}{BRIDGE}"), code)
}
