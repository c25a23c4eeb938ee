//! How a page finds the modules that it imports.

use std::sync::Arc;

use rquickjs::function::Func;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Exception, Module, Object, Promise, Result};
use url::Url;

use super::{Browser, globals, network};
use crate::engine::CallObserver;
use crate::hosts::stand_ins::{self, STAND_IN};
use crate::instrument::Goal;
use crate::runtime::host;
use crate::runtime::outside::PACKAGES;
use crate::runtime::sources::Source;
use crate::trace::{FileId, SourceFile};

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
        let mapped = Browser::of(ctx).tell::<Option<String>>("mapImport", (specifier,))?.flatten();
        let specifier = mapped.as_deref().unwrap_or(specifier);
        let is_relative = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start));
        let base = network::address_of(importer);
        let url = Url::options().base_url(is_relative.then_some(&base)).parse(specifier);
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
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js>> {
        let Some(bytes) = network::read(ctx, name) else {
            if let Some(text) = stand_ins::package_source(ctx, name.trim_start_matches(STAND_IN)) {
                return Source::new(name, text.into(), None, Goal::Module).declare(ctx);
            }
            let message = format!("Failed to fetch module: {}", network::address_of(name));
            return Err(Exception::throw_type(ctx, &message));
        };
        with_meta(source_of(ctx, name, &bytes, Goal::Module)?.declare(ctx)?)
    }
}

/// A file that the page has fetched. It can be stepped through, unless it is a package's.
pub fn source_of(ctx: &Ctx, name: &str, bytes: &[u8], goal: Goal) -> Result<Source> {
    let text: Arc<str> = encoding_rs::UTF_8.decode(bytes).0.into();
    globals::define_mentioned(ctx, &text)?;
    let is_package = name.ends_with(".min.js") || name.split('/').any(|it| it == PACKAGES);
    let file = SourceFile { name: name.to_owned(), text: Arc::clone(&text) };
    let file = (!is_package).then(|| host::get(ctx).tracer().add_file(file));
    Ok(Source::new(name, text, file, goal))
}

pub fn with_meta(module: Module) -> Result<Module> {
    let address = network::address_of(&module.name::<String>()?);
    module.meta()?.set("url", address.as_str())?;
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
fn resolve_module(ctx: Ctx, probe: u32, specifier: String) -> Result<String> {
    let host = host::get(&ctx);
    let importer = {
        let mut tracer = host.tracer();
        tracer.call_site(probe);
        let file = tracer.position().map_or(FileId::FIRST, |place| tracer.so_far()[place].file);
        tracer.so_far()[file].name.clone()
    };
    let name = Modules.resolve(&ctx, &importer, &specifier, None)?;
    Ok(network::address_of(&name).into())
}

fn import_module<'js>(ctx: Ctx<'js>, address: String) -> Result<Promise<'js>> {
    Module::import(&ctx, address)
}
