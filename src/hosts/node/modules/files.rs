//! A module's file: its name, its format, and its text made ready for the engine.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rquickjs::{Ctx, Exception, JsLifetime, Result};

use super::resolve::unreadable;
use crate::hosts::node::fs::disk::Disk;
use crate::instrument::Goal;
use crate::runtime::host;
use crate::runtime::outside::PACKAGES;
use crate::runtime::sources::{self, Source};
use crate::syntax::Program;
use crate::trace::{FileId, ModuleKind, Runtime, SourceFile};

#[derive(Default, JsLifetime)]
struct Files {
    main: PathBuf,
    /// By the name that the engine knows each under.
    paths: BTreeMap<String, PathBuf>,
    /// The user's own files, once each however often they are loaded.
    shown: BTreeMap<PathBuf, FileId>,
}

pub enum Loaded {
    Json(String),
    Code(Box<Source>),
}

pub fn set_main(ctx: &Ctx, name: &str, path: &Path) {
    let files = host::state::<Files>(ctx);
    let mut files = files.borrow_mut();
    files.main = path.to_owned();
    files.paths.insert(name.to_owned(), path.to_owned());
    files.shown.insert(path.to_owned(), FileId::FIRST);
}

/// Where the file of this name is. Code that is in no file counts as the main one's.
pub fn path_of(ctx: &Ctx, name: &str) -> PathBuf {
    let files = host::state::<Files>(ctx);
    let files = files.borrow();
    files.paths.get(without_query(name)).or(files.paths.get(name)).unwrap_or(&files.main).clone()
}

/// Relative to the snippet's folder, so that it is short, and the same on every machine.
pub fn name_of(ctx: &Ctx, path: &Path) -> String {
    let files = host::state::<Files>(ctx);
    let mut files = files.borrow_mut();
    if path == files.main {
        return host::get(ctx).snippet.name.clone();
    }
    let mut folders = files.main.ancestors().skip(1).enumerate();
    let shared = folders.find_map(|(ups, folder)| Some((ups, path.strip_prefix(folder).ok()?)));
    let (ups, rest) = shared.unwrap_or((0, path));
    let name = "../".repeat(ups) + &rest.to_string_lossy().replace('\\', "/");
    files.paths.insert(name.clone(), path.to_owned());
    name
}

pub fn is_in_package(ctx: &Ctx, path: &Path) -> bool {
    name_of(ctx, path).split('/').any(|part| part == PACKAGES)
}

pub fn without_query(specifier: &str) -> &str {
    specifier.split('?').next().unwrap_or(specifier)
}

pub fn read(ctx: &Ctx, path: &Path) -> Result<String> {
    let bytes = Disk::of(ctx).read_module(path).map_err(|code| unreadable(ctx, path, &code))?;
    Ok(encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.into_owned())
}

/// Reads the file and chooses its format as Node does: by its extension, then by the nearest
/// `package.json`, then by its syntax.
pub fn load(ctx: &Ctx, path: &Path) -> Result<Loaded> {
    let (host, name) = (host::get(ctx), name_of(ctx, path));
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    if extension == "node" {
        return Err(host::unsupported(ctx, &format!("the native addon {name}")));
    }
    let text = read(ctx, path)?;
    let declared = match extension {
        "json" => return Ok(Loaded::Json(text)),
        "mjs" | "mts" => Some(ModuleKind::Esm),
        "cjs" | "cts" => Some(ModuleKind::Cjs),
        _ if host.platform.runtime == Runtime::Node10 => None,
        _ => host.outside.package_type(path),
    };
    let text = Arc::<str>::from(text);
    let code = match extension {
        "ts" | "mts" | "cts" => sources::strip_types(&text)
            .map_err(|error| Exception::throw_syntax(ctx, &format!("{name}: {}", error.message)))?
            .into(),
        _ => Arc::clone(&text),
    };
    let program =
        (declared.is_none() && may_be_module(&code)).then(|| Program::parse(&code, 0..code.len()));
    let is_module = declared == Some(ModuleKind::Esm)
        || program.as_ref().is_some_and(|program| program.has_module_syntax);
    let goal = if is_module { Goal::Module } else { Goal::CommonJs };

    let file = (!is_in_package(ctx, path)).then(|| {
        let add = || host.tracer().add_file(SourceFile { name: name.clone(), text });
        *host::state::<Files>(ctx).borrow_mut().shown.entry(path.to_owned()).or_insert_with(add)
    });
    Ok(Loaded::Code(Box::new(Source { program, ..Source::new(&name, code, file, goal) })))
}

/// Spares most of a CommonJS package from being parsed twice.
fn may_be_module(code: &str) -> bool {
    code.contains("import")
        || code.contains("await")
        || code.matches("export").count() > code.matches("exports").count()
}
