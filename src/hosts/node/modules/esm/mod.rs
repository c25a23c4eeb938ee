//! ES modules. The engine links and runs them; finding and reading them is done here.

mod errors;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rquickjs::function::Func;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::Evaluated;
use rquickjs::promise::PromiseState;
use rquickjs::{Ctx, Function, JsLifetime, Module, Object, Promise, Result, Value};

use super::builtins;
use super::commonjs::{self, folder_of};
use super::facade::{exported_names, of_builtin, query_for};
use super::files::{self, Loaded};
use super::resolve::{self, Resolved, file_url};
use crate::engine::inspect::copy_bytes;
use crate::engine::{self, PromiseKey};
use crate::hosts::node::Node;
use crate::hosts::node::errors::{Origin, throw_coded};
use crate::hosts::stand_ins::{self, STAND_IN};
use crate::instrument::Goal;
use crate::runtime::library::Lazy;
use crate::runtime::microtasks::Rejections;
use crate::runtime::modules::compiling;
use crate::runtime::modules::facade::{self, DefaultExport, WHOLE, bridge_to};
use crate::runtime::modules::resolver::Rules;
use crate::runtime::outside::paths::text;
use crate::runtime::sources::Source;
use crate::runtime::{host, outside};
use crate::syntax::{Program, SiteKind};
use crate::trace::{EndReason, ModuleKind};
use errors::{in_nodes_words, not_found};

const EXIT_UNSETTLED: i32 = 13;
const INLINE: &str = "data:";

#[derive(Default, JsLifetime)]
struct Graph<'js> {
    /// The main module's promise, until it has settled.
    main: Option<Promise<'js>>,
    /// How many imports lie between each module and the one that was asked for.
    depths: BTreeMap<String, u32>,
    /// The greatest depth since `import()` last looked; `None` if nothing new was loaded.
    deepest: Option<u32>,
    stand_ins: BTreeMap<String, String>,
    /// The code of each module that is the program's own, or a package's.
    texts: BTreeMap<String, Arc<str>>,
    imports: Vec<Import>,
    builtins: BTreeSet<&'static str>,
}

struct Import {
    importer: String,
    specifier: String,
    /// What the engine calls the module.
    name: String,
}

pub fn set_loader(runtime: &rquickjs::Runtime) {
    runtime.set_loader(Modules, Modules);
}

/// The main module's promise, unless the module has run to its end.
pub fn pending_main<'js>(ctx: &Ctx<'js>) -> Option<Promise<'js>> {
    let main = host::state::<Graph>(ctx).borrow().main.clone();
    main.filter(|main| main.state() != PromiseState::Resolved)
}

impl<'js> Node<'js> {
    /// Node runs the body from inside a microtask, so its promises come before its ticks.
    pub(super) fn run_main_module(&self, source: Source) -> Result<()> {
        let ctx = &self.ctx;
        let code = source.code.clone();
        let declared = declare(ctx, source);
        if declared.is_err() && engine::check_syntax(&code, Goal::Module).is_err() {
            return Err(self.syntax_error(Goal::Module));
        }
        let failure = declared.as_ref().err().map(|_| ctx.catch());
        self.run_job(self.script_job(), || {
            if let Some(failure) = failure {
                return Err(ctx.throw(failure));
            }
            let module = declared?;
            module.meta()?.set("main", true)?;
            let (_, promise) = link_and_run(&module)?;
            host::state::<Graph>(ctx).borrow_mut().main = Some(promise);
            Ok(())
        })?;
        self.run_microtasks()?;
        self.drain().map(drop)
    }

    /// An error in the main module is an uncaught exception, before any tick has its turn.
    pub(in crate::hosts::node) fn watch_main_module(&self) -> Result<()> {
        if self.host.platform.module != ModuleKind::Esm {
            return Ok(());
        }
        let graph = host::state::<Graph>(&self.ctx);
        let settled = graph.borrow_mut().main.take_if(|main| main.state() != PromiseState::Pending);
        let Some(promise) = settled else { return Ok(()) };
        match self.host.thrown(&self.ctx, take_result(&promise))? {
            Some(error) => self.uncaught(in_nodes_words(error)?, Origin::Rejection(None)),
            None => Ok(()),
        }
    }

    /// Why the loop has nothing left to do, and the exit code unless the program has set one.
    pub(in crate::hosts::node) fn natural_ending(&self) -> (EndReason, i32) {
        match host::state::<Graph>(&self.ctx).borrow().main {
            Some(_) => (EndReason::UnsettledTopLevelAwait, EXIT_UNSETTLED),
            None => (EndReason::Drained, 0),
        }
    }
}

/// `require` of an ES module, which works unless it has to wait.
pub fn require<'js>(ctx: &Ctx<'js>, source: Source) -> Result<Value<'js>> {
    let refuse = || {
        let message = "require() cannot be used on an ESM graph with top-level await. \
            Use import() instead.";
        throw_coded(ctx, "Error", "ERR_REQUIRE_ASYNC_MODULE", message)
    };
    let program = source.program.unwrap_or_else(|| Program::parse(&source.code, source.range));
    if program.sites.iter().any(|site| site.kind == SiteKind::Await && site.function.is_none()) {
        return Err(refuse());
    }
    engine::release_finished_modules(ctx)?;
    let (bridge, promise) = bridge_to(ctx, &source.name)?.eval()?;
    if promise.state() == PromiseState::Pending {
        return Err(refuse());
    }
    take_result(&promise)?;
    let namespace: Object = bridge.get("namespace")?;
    if namespace.contains_key(WHOLE)? {
        return namespace.get(WHOLE);
    }
    facade::for_require(ctx, &source.name, namespace).map(Object::into_value)
}

/// Loads what `import()` asks for, without running it. `hosts/node/modules/binding.d.ts` has the result.
pub fn prepare_import<'js>(
    ctx: Ctx<'js>,
    importer: String,
    specifier: String,
    kind: Option<String>,
) -> Result<Object<'js>> {
    let graph = host::state::<Graph>(&ctx);
    graph.borrow_mut().deepest = None;
    let name = resolve_name(&ctx, &importer, &specifier, kind.as_deref())?;
    graph.borrow_mut().depths.insert(name.clone(), 0);
    let module = bridge_to(&ctx, &name)?;
    let prepared = Object::new(ctx.clone())?;
    prepared.set("name", name)?;
    prepared.set("depth", graph.borrow().deepest)?;
    let run = move |ctx: Ctx<'js>| {
        let (bridge, promise) = link_and_run(&module)?;
        let running = Object::new(ctx)?;
        running.set("namespace", bridge.get::<_, Value>("namespace")?)?;
        if promise.state() == PromiseState::Pending {
            running.set("finished", promise)?;
        } else {
            take_result(&promise)?;
        }
        Ok::<_, rquickjs::Error>(running)
    };
    prepared.set("run", Func::from(run))?;
    Ok(prepared)
}

fn link_and_run<'js>(module: &Module<'js>) -> Result<(Module<'js, Evaluated>, Promise<'js>)> {
    let ctx = module.ctx();
    engine::release_finished_modules(ctx)?;
    module.clone().eval().or_else(|_| Err(ctx.throw(in_nodes_words(ctx.catch())?)))
}

/// Throws what a settled module threw. That is then no unhandled rejection.
fn take_result(promise: &Promise) -> Result<()> {
    let ctx = promise.ctx();
    let id = host::get(ctx).tracer().promise_id(PromiseKey::of(promise));
    host::state::<Rejections>(ctx).borrow_mut().forget(id);
    promise.result::<Value>().transpose().map(drop)
}

struct Modules;

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        importer: &str,
        specifier: &str,
        attributes: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        if facade::is_bridge(importer) {
            return Ok(specifier.to_owned());
        }
        let kind = attributes.map(|attributes| attributes.get_type()).transpose()?.flatten();
        let mut name = resolve_name(ctx, importer, specifier, kind.as_deref())?;
        let graph = host::state::<Graph>(ctx);
        let text = graph.borrow().texts.get(importer).cloned();
        if let Some((builtin, text)) = builtins::find(ctx, &name).zip(text) {
            name += &query_for(ctx, builtin, &text)?;
        }
        let import =
            Import { importer: importer.into(), specifier: specifier.into(), name: name.clone() };
        graph.borrow_mut().imports.push(import);
        let depths = &mut graph.borrow_mut().depths;
        let depth = depths.get(importer).map_or(1, |depth| depth + 1);
        depths.entry(name.clone()).or_insert(depth);
        Ok(name)
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js>> {
        let graph = host::state::<Graph>(ctx);
        let builtin = builtins::find(ctx, files::without_query(name));
        if builtin.is_none_or(|builtin| graph.borrow_mut().builtins.insert(builtin)) {
            let deepest = graph.borrow().deepest.max(graph.borrow().depths.get(name).copied());
            graph.borrow_mut().deepest = deepest;
        }
        if let Some(source) = graph.borrow().stand_ins.get(name) {
            return Module::declare(ctx.clone(), name, source.as_str());
        }
        if name.starts_with(INLINE) {
            return declare(ctx, inline_source(ctx, name)?);
        }
        if let Some(builtin) = builtin {
            return of_builtin(ctx, name, builtin);
        }
        let path = files::path_of(ctx, name);
        let names = match files::load(ctx, &path)? {
            Loaded::Code(source) if source.goal == Goal::Module => {
                return declare(ctx, Source { name: name.to_owned(), ..*source });
            }
            Loaded::Code(source) => exported_names(ctx, &path, &source.code)?,
            Loaded::Json(json) if resolve::rules(ctx, &path) == Rules::Tsx => {
                facade::keys_of(&json)
            }
            Loaded::Json(_) => BTreeSet::new(),
        };
        let is_compiled = compiling::is_compiled(files::without_query(name));
        let default = if is_compiled { DefaultExport::AsCompiled } else { DefaultExport::Whole };
        let load = move |ctx: Ctx<'js>| commonjs::load(&ctx, &path, None);
        facade::declare(ctx, name, &names, default, Function::new(ctx.clone(), load)?)
    }
}

/// The module that a `data:` address holds. It is stepped over, as a package is.
fn inline_source(ctx: &Ctx, address: &str) -> Result<Source> {
    let decode: Function =
        Lazy::named("decodeData", "hosts/web/fetch/data-url.js").load(ctx)?.get()?;
    let content: Object = decode.call((address,))?;
    if !content.get::<_, String>("type")?.contains("javascript") {
        return Err(host::unsupported(ctx, "import of a data: URL that is not JavaScript"));
    }
    let code = String::from_utf8_lossy(&copy_bytes(&content.get("bytes")?)).into();
    Ok(Source::new(address, code, None, Goal::Module))
}

/// The name under which the engine knows the module. A query makes it another module.
fn resolve_name(ctx: &Ctx, importer: &str, specifier: &str, kind: Option<&str>) -> Result<String> {
    let (from, bare) = (files::path_of(ctx, importer), files::without_query(specifier));
    if specifier.starts_with(INLINE) {
        return Ok(specifier.to_owned());
    }
    if let Some(("http" | "https", _)) = specifier.split_once(':') {
        return Err(host::unsupported(ctx, &format!("import of {specifier}")));
    }
    let needs_attribute = || kind != Some("json") && resolve::rules(ctx, &from) != Rules::Tsx;
    match resolve::resolve(ctx, bare, &from, ModuleKind::Esm)? {
        Resolved::Builtin(name) => {
            Ok(format!("{}{}", builtins::PREFIX, name.trim_start_matches(builtins::PREFIX)))
        }
        Resolved::File(path) if bare.ends_with(".json") && needs_attribute() => {
            let url = file_url(&path);
            let message = format!("Module \"{url}\" needs an import attribute of \"type: json\"");
            Err(throw_coded(ctx, "TypeError", "ERR_IMPORT_ATTRIBUTE_MISSING", &message))
        }
        Resolved::File(path) if !has_known_extension(&path) => {
            let failed = |failure| host::get(ctx).fail(ctx, failure);
            compiling::refuse_foreign(&files::name_of(ctx, &path)).map_err(failed)?;
            let extension = path.extension().unwrap_or_default().display();
            let message = format!("Unknown file extension \".{extension}\" for {}", path.display());
            Err(throw_coded(ctx, "TypeError", "ERR_UNKNOWN_FILE_EXTENSION", &message))
        }
        Resolved::File(path) => Ok(files::name_of(ctx, &path) + &specifier[bare.len()..]),
        // Packages look for optional ones, and expect to be told when they are not there.
        Resolved::NotFound
            if files::is_in_package(ctx, &from)
                || resolve::is_near_miss(ctx, bare, &from, ModuleKind::Esm) =>
        {
            Err(not_found(ctx, specifier, &from))
        }
        Resolved::NotFound => {
            let source = stand_ins::package_source(ctx, specifier);
            let source = source.ok_or_else(|| not_found(ctx, specifier, &from))?;
            let name = format!("{STAND_IN}{specifier}");
            host::state::<Graph>(ctx).borrow_mut().stand_ins.insert(name.clone(), source);
            Ok(name)
        }
    }
}

fn has_known_extension(path: &Path) -> bool {
    let mut known = outside::CODE_EXTENSIONS.into_iter().chain(["json", "node"]);
    path.extension().is_none_or(|extension| known.any(|it| extension == it))
}

fn declare<'js>(ctx: &Ctx<'js>, source: Source) -> Result<Module<'js>> {
    let path = files::path_of(ctx, &source.name);
    host::state::<Graph>(ctx).borrow_mut().texts.insert(source.name.clone(), source.code.clone());
    let module = source.declare(ctx)?;
    let (meta, from) = (module.meta()?, path.clone());
    let resolve = move |ctx: Ctx<'js>, specifier: String| {
        Ok(match resolve::resolve(&ctx, &specifier, &from, ModuleKind::Esm)? {
            Resolved::Builtin(_) => resolve_name(&ctx, "", &specifier, None)?,
            Resolved::File(path) => file_url(&path),
            Resolved::NotFound if specifier.starts_with(['.', '/']) => {
                file_url(&outside::normalize(&from.with_file_name(specifier)))
            }
            Resolved::NotFound => return Err(not_found(&ctx, &specifier, &from)),
        })
    };
    meta.set("dirname", folder_of(&path))?;
    meta.set("filename", text(&path))?;
    meta.set("main", false)?;
    meta.set("resolve", Function::new(ctx.clone(), resolve)?.with_name("resolve")?)?;
    meta.set("url", file_url(&path))?;
    if host::get(ctx).platform.tests == Some(crate::trace::TestStyle::Vitest) {
        meta.set("env", ctx.globals().get::<_, Object>("process")?.get::<_, Value>("env")?)?;
    }
    Ok(module)
}
