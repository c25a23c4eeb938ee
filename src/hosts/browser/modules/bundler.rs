//! What a bundler would do for a page: find packages and TypeScript, and wrap CommonJS.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use oxc_resolver::ResolveError;
use rquickjs::function::This;
use rquickjs::{Ctx, Exception, Function, JsLifetime, Module, Object, Result, Value};

use crate::engine::{self, Table};
use crate::instrument::Goal;
use crate::runtime::host::{self, Host};
use crate::runtime::modules::facade::{self, DefaultExport};
use crate::runtime::modules::resolver::{self, Files, Rules};
use crate::runtime::modules::{self, compiling};
use crate::runtime::outside::{Code, Kind, REFUSED};
use crate::syntax;
use crate::trace::{ModuleKind, NoteKind};

/// The module that a package's `browser` field puts in the place of one of Node's.
const EMPTY: &str = "(empty)";

const ASSETS: &str = "css scss sass less svg png jpg jpeg gif webp avif ico woff woff2";

#[derive(Default, JsLifetime)]
struct Bundle<'js> {
    files: BTreeMap<String, File>,
    /// Each import of a file that is no ES module has a facade of its own.
    facades: BTreeMap<String, Facade>,
    /// The code of each ES module, in which to look up what it imports.
    importers: BTreeMap<String, Arc<str>>,
    /// The `module` of each file that `require` has reached.
    required: Table<String, Object<'js>>,
}

#[derive(Clone)]
struct File {
    text: Arc<str>,
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Module,
    CommonJs,
    Json,
    /// A style sheet or a picture, which is left out.
    Asset,
}

#[derive(Clone)]
struct Facade {
    file: String,
    /// `None` for all that it has.
    names: Option<BTreeSet<String>>,
    default: DefaultExport,
}

impl Files for Host {
    fn kind(&self, path: &Path) -> std::result::Result<Kind, Code> {
        self.outside.kind(path)
    }

    fn read_module(&self, path: &Path) -> std::result::Result<Vec<u8>, Code> {
        self.outside.read_module(path)
    }
}

/// Whether this is the name of a module that [`resolve`] has found.
pub fn has(ctx: &Ctx, name: &str) -> bool {
    let bundle = host::state::<Bundle>(ctx);
    let bundle = bundle.borrow();
    bundle.files.contains_key(name) || bundle.facades.contains_key(name)
}

pub fn remember(ctx: &Ctx, name: &str, code: &str) {
    host::state::<Bundle>(ctx).borrow_mut().importers.insert(name.to_owned(), code.into());
}

/// The name of the module that an import leads to. `import()` takes all of its exports.
pub fn resolve(
    ctx: &Ctx,
    importer: &str,
    specifier: &str,
    is_dynamic: bool,
) -> Result<Option<String>> {
    let Some(file) = find(ctx, importer, specifier, ModuleKind::Esm)? else { return Ok(None) };
    if opened(ctx, &file).format == Format::Module {
        return Ok(Some(file));
    }
    let bundle = host::state::<Bundle>(ctx);
    let mut bundle = bundle.borrow_mut();
    let code = bundle.importers.get(importer).filter(|_| !is_dynamic);
    let names = code.and_then(|code| syntax::names_taken(code, specifier));
    let default = if modules::extension(importer) == "mjs" {
        DefaultExport::Whole
    } else {
        DefaultExport::AsCompiled
    };
    let name = format!("{file}?{importer}{}", if is_dynamic { "?" } else { "" });
    bundle.facades.insert(name.clone(), Facade { file, names, default });
    Ok(Some(name))
}

pub fn load<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Module<'js>> {
    let facade = host::state::<Bundle>(ctx).borrow().facades.get(name).cloned();
    let Some(Facade { file, names, default }) = facade else {
        return super::declare(
            ctx,
            super::source_of(ctx, name, opened(ctx, name).text, Goal::Module)?,
        );
    };
    let names = names.map_or_else(|| all_names(ctx, &file), Ok)?;
    let load = Function::new(ctx.clone(), move |ctx: Ctx<'js>| require(&ctx, &file))?;
    facade::declare(ctx, name, &names, default, load)
}

/// Finds the file and reads it.
fn find(ctx: &Ctx, importer: &str, specifier: &str, by: ModuleKind) -> Result<Option<String>> {
    let host = host::get(ctx);
    let Some(snippet) = host.outside.snippet_path() else { return Ok(None) };
    let from = modules::path_of(&snippet, importer);
    let path = match resolver::find(host.clone(), Rules::Bundler, by, specifier, &from) {
        Ok(path) => path,
        Err(ResolveError::Ignored(_)) => return Ok(Some(keep(ctx, EMPTY, "", Format::CommonJs))),
        Err(_) => return Ok(None),
    };
    let name = modules::name_of(&snippet, &path);
    compiling::refuse_foreign(&name).map_err(|failure| host.fail(ctx, failure))?;
    if ASSETS.split(' ').any(|it| it == modules::extension(&name)) {
        host.tracer().note_at(NoteKind::AssetLeftOut { file: name.clone() }, None);
        return Ok(Some(keep(ctx, &name, "", Format::Asset)));
    }
    let unreadable = |code: Code| {
        if code == REFUSED {
            host.tracer().note(NoteKind::ReadRefused { path: name.clone() });
        }
        Exception::throw_type(ctx, &format!("Failed to fetch module: {name}"))
    };
    let real = host.outside.locate_module(&path).map_err(unreadable)?;
    let name = modules::name_of(&snippet, &real);
    if has(ctx, &name) {
        return Ok(Some(name));
    }
    let text = modules::decode(&host.outside.read_module(&real).map_err(unreadable)?);
    Ok(Some(keep(ctx, &name, &text, format_of(&name, &text))))
}

fn format_of(name: &str, text: &str) -> Format {
    // One of the user's scripts that uses neither system is a module, as it is to a page.
    let may_be_commonjs = modules::is_in_package(name)
        || ["module.exports", "exports.", "require("].iter().any(|sign| text.contains(sign));
    match modules::extension(name) {
        "json" => Format::Json,
        "cjs" | "cts" => Format::CommonJs,
        "mjs" | "mts" => Format::Module,
        _ if may_be_commonjs && !syntax::is_module(text) => Format::CommonJs,
        _ => Format::Module,
    }
}

fn keep(ctx: &Ctx, name: &str, text: &str, format: Format) -> String {
    let file = File { text: text.into(), format };
    host::state::<Bundle>(ctx).borrow_mut().files.insert(name.to_owned(), file);
    name.to_owned()
}

fn opened(ctx: &Ctx, name: &str) -> File {
    host::state::<Bundle>(ctx).borrow().files[name].clone()
}

fn all_names(ctx: &Ctx, name: &str) -> Result<BTreeSet<String>> {
    let File { text, format } = opened(ctx, name);
    if format == Format::Json {
        return Ok(facade::keys_of(&text));
    }
    facade::exported_names(name.to_owned(), &text, |specifier, from| {
        let found = find(ctx, from, specifier, ModuleKind::Cjs)?;
        Ok(found.map(|name| (name.clone(), opened(ctx, &name).text.to_string())))
    })
}

fn require<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Value<'js>> {
    let bundle = host::state::<Bundle>(ctx);
    if let Some(module) = bundle.borrow().required.get(name) {
        return module.get("exports");
    }
    let (module, File { text, format }) = (Object::new(ctx.clone())?, opened(ctx, name));
    module.set("exports", Object::new(ctx.clone())?)?;
    bundle.borrow_mut().required.insert(name.to_owned(), module.clone());
    match format {
        Format::Json => module.set("exports", ctx.json_parse(&*text)?)?,
        Format::Asset => module.set("exports", asset(ctx, name)?)?,
        Format::Module => module.set("exports", namespace(ctx, name)?)?,
        Format::CommonJs => run(ctx, name, text, &module)?,
    }
    module.get("exports")
}

fn run<'js>(ctx: &Ctx<'js>, name: &str, text: Arc<str>, module: &Object<'js>) -> Result<()> {
    let from = name.to_owned();
    let require = move |ctx: Ctx<'js>, specifier: String| {
        let missing =
            || Exception::throw_message(&ctx, &format!("Cannot find module '{specifier}'"));
        require(&ctx, &find(&ctx, &from, &specifier, ModuleKind::Cjs)?.ok_or_else(missing)?)
    };
    let compiled = super::source_of(ctx, name, text, Goal::CommonJs)?.compile(ctx)?;
    let (exports, require) =
        (module.get::<_, Value>("exports")?, Function::new(ctx.clone(), require)?);
    let wrapper = Function::from_value(engine::evaluate(&compiled.code)?)?;
    wrapper.call((This(exports.clone()), exports, require, module.clone()))
}

fn namespace<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Object<'js>> {
    let (bridge, promise) = facade::bridge_to(ctx, name)?.eval()?;
    promise.result::<Value>().transpose()?;
    facade::for_require(ctx, name, bridge.get("namespace")?)
}

/// A CSS module gives each class its own name, and anything else its address.
fn asset<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Value<'js>> {
    ctx.eval(match name.contains(".module.") {
        true => "new Proxy({}, { get: (_, name) => name === '__esModule' ? undefined : name })"
            .to_owned(),
        false => syntax::quoted(super::network::address_of(name).path()),
    })
}
