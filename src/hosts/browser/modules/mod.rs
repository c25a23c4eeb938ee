//! How a page finds the modules that it imports.

mod bundler;

use std::sync::Arc;

use rquickjs::function::Func;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Exception, Module, Object, Promise, Result};
use url::Url;

use super::{Browser, globals, network};
use crate::engine::CallObserver;
use crate::hosts::stand_ins::{self, STAND_IN};
use crate::instrument::Goal;
use crate::runtime::modules::{self, compiling, facade};
use crate::runtime::sources::Source;
use crate::runtime::{host, lacking};
use crate::syntax::{self, Language};
use crate::trace::{FileId, ModuleKind, SourceFile};

/// Marks the name of a module that `import()` has resolved before it waited for the network.
const RESOLVED: &str = "resolved:";

/// What Vite gives a page under development.
const META_ENV: &str =
    r#"{"BASE_URL":"/","DEV":true,"MODE":"development","PROD":false,"SSR":false}"#;

/// A module's name is its path from the snippet's folder.
pub struct Modules;

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        importer: &str,
        specifier: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        if facade::is_bridge(importer) {
            return Ok(specifier.to_owned());
        }
        if let Some(name) = specifier.strip_prefix(RESOLVED) {
            return Ok(name.to_owned());
        }
        resolve(ctx, importer, specifier, false)
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js>> {
        if bundler::has(ctx, name) {
            return bundler::load(ctx, name);
        }
        let Some(bytes) = network::read(ctx, name) else {
            if let Some(text) = stand_ins::package_source(ctx, name.trim_start_matches(STAND_IN)) {
                return Source::new(name, text.into(), None, Goal::Module).declare(ctx);
            }
            let message = format!("Failed to fetch module: {}", network::address_of(name));
            return Err(Exception::throw_type(ctx, &message));
        };
        declare(ctx, source_of(ctx, name, modules::decode(&bytes).into(), Goal::Module)?)
    }
}

fn resolve(ctx: &Ctx, importer: &str, specifier: &str, is_dynamic: bool) -> Result<String> {
    let mapped = Browser::of(ctx).tell::<Option<String>>("mapImport", (specifier,))?.flatten();
    let is_address =
        mapped.is_some() || specifier.starts_with('/') || Url::parse(specifier).is_ok();
    // A page's own JavaScript names its files as a server has them.
    let is_served = host::get(ctx).snippet.language == Language::Html
        && modules::is_relative(specifier)
        && !compiling::is_compiled(importer)
        && !bundler::has(ctx, importer);
    if !is_address
        && !is_served
        && let Some(name) = bundler::resolve(ctx, importer, specifier, is_dynamic)?
    {
        return Ok(name);
    }
    let specifier = mapped.as_deref().unwrap_or(specifier);
    let base = network::address_of(importer);
    let url =
        Url::options().base_url(modules::is_relative(specifier).then_some(&base)).parse(specifier);
    let invented =
        || stand_ins::package_source(ctx, specifier).map(|_| format!("{STAND_IN}{specifier}"));
    url.map(|url| network::name_of(&url)).ok().or_else(invented).ok_or_else(|| {
        let message = format!(
            "Failed to resolve module specifier \"{specifier}\". \
             Relative references must start with either \"/\", \"./\", or \"../\"."
        );
        Exception::throw_type(ctx, &message)
    })
}

/// A file that the page has fetched. It can be stepped through, unless it is a package's.
pub fn source_of(ctx: &Ctx, name: &str, text: Arc<str>, goal: Goal) -> Result<Source> {
    globals::define_mentioned(ctx, &text)?;
    let is_package = name.ends_with(".min.js") || modules::is_in_package(name);
    let file = SourceFile { name: name.to_owned(), text: Arc::clone(&text) };
    let file = (!is_package).then(|| host::get(ctx).tracer().add_file(file));
    let has_jsx = || {
        syntax::may_have_jsx(&text)
            && syntax::compile_alone(&text).is_ok_and(|it| it.survey.has_jsx)
    };
    if goal == Goal::Script || !compiling::is_compiled(name) && (is_package || !has_jsx()) {
        return Ok(as_bundled(Source::new(name, text, file, goal)));
    }
    let format = if goal == Goal::Module { ModuleKind::Esm } else { ModuleKind::Cjs };
    let compiled = compiling::compile(ctx, name, &text, file, |_| format);
    Ok(as_bundled(compiled.map_err(|failure| compiling::throw(ctx, failure))?.0))
}

/// Fills in what a bundler would. A classic script is past any bundler.
pub fn as_bundled(source: Source) -> Source {
    match syntax::for_development(&source.code).filter(|_| source.goal != Goal::Script) {
        Some(code) => Source { code: code.into(), program: None, ..source },
        None => source,
    }
}

pub fn declare<'js>(ctx: &Ctx<'js>, source: Source) -> Result<Module<'js>> {
    let (address, code) = (network::address_of(&source.name), &source.code[source.range.clone()]);
    bundler::remember(ctx, &source.name, code);
    let reads_env = code.contains("import.meta.env");
    let module = source.declare(ctx)?;
    module.meta()?.set("url", address.as_str())?;
    if reads_env {
        module.meta()?.set("env", ctx.json_parse(META_ENV)?)?;
    }
    Ok(module)
}

/// `host:imports`.
pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    binding.set("resolveModule", Func::from(resolve_module))?;
    binding.set("importModule", Func::from(import_module))?;
    Ok(binding)
}

/// Resolves the specifier of the `import()` that has the number `probe`.
fn resolve_module(ctx: Ctx, probe: u32, specifier: String) -> Result<Vec<String>> {
    let host = host::get(&ctx);
    let at_probe = {
        let mut tracer = host.tracer();
        tracer.call_site(probe);
        let file = tracer.position().map_or(FileId::FIRST, |place| tracer.so_far()[place].file);
        tracer.so_far()[file].name.clone()
    };
    // The probes of a package have no place.
    let importer =
        lacking::caller(&ctx).filter(|name| bundler::has(&ctx, name)).unwrap_or(at_probe);
    let name = resolve(&ctx, &importer, &specifier, true)?;
    let address = network::address_of(name.split('?').next().unwrap_or_default());
    Ok(vec![name, address.into()])
}

fn import_module<'js>(ctx: Ctx<'js>, name: String) -> Result<Promise<'js>> {
    crate::engine::release_finished_modules(&ctx)?;
    Module::import(&ctx, format!("{RESOLVED}{name}"))
}
