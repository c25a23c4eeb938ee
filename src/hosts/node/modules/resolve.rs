//! From a specifier to a built-in or a file, with Node's errors.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use oxc_resolver::ResolveError;
use rquickjs::Ctx;
use url::Url;

use super::{builtins, files};
use crate::hosts::node::errors::{throw_coded, throw_plain};
use crate::hosts::node::fs::disk::Disk;
use crate::runtime::host;
use crate::runtime::modules::resolver::{self, Files, Rules};
use crate::runtime::modules::{self, compiling};
use crate::runtime::outside::{Code, Kind, REFUSED, paths};
use crate::syntax::Language;
use crate::trace::{ModuleKind, NoteKind, Runtime};

pub enum Resolved {
    Builtin(&'static str),
    File(PathBuf),
    NotFound,
}

impl Files for Disk {
    fn kind(&self, path: &Path) -> Result<Kind, Code> {
        self.kind(path)
    }

    fn read_module(&self, path: &Path) -> Result<Vec<u8>, Code> {
        self.read_module(path)
    }
}

/// Plain JavaScript keeps Node's own rules, unless it is a part of a program that is compiled.
pub fn rules(ctx: &Ctx, from: &Path) -> Rules {
    let (host, name) = (host::get(ctx), files::name_of(ctx, from));
    let is_program_compiled =
        host.snippet.language == Language::TypeScript || host.platform.tests.is_some();
    if compiling::is_compiled(&name) || is_program_compiled && !modules::is_in_package(&name) {
        return Rules::Tsx;
    }
    if host.platform.runtime == Runtime::Node10 { Rules::Node10 } else { Rules::Node }
}

/// `by` is how it is asked for: `require` or `import`.
pub fn resolve(
    ctx: &Ctx,
    specifier: &str,
    from: &Path,
    by: ModuleKind,
) -> rquickjs::Result<Resolved> {
    if let Some(name) = builtins::find(ctx, specifier) {
        return Ok(Resolved::Builtin(name));
    }
    if specifier.starts_with(builtins::PREFIX) && host::runtime(ctx) != Runtime::Node10 {
        let message = format!("No such built-in module: {specifier}");
        return Err(throw_coded(ctx, "Error", "ERR_UNKNOWN_BUILTIN_MODULE", &message));
    }
    let (code, error) = match search(ctx, rules(ctx, from), by, specifier, from) {
        Ok(found) => {
            let real = Disk::of(ctx).locate_module(&found);
            return real.map(Resolved::File).map_err(|code| unreadable(ctx, &found, &code));
        }
        Err(ResolveError::Builtin { resolved, .. }) => return resolve(ctx, &resolved, from, by),
        Err(ResolveError::PackagePathNotExported { subpath, package_json_path, .. }) => (
            "ERR_PACKAGE_PATH_NOT_EXPORTED",
            format!(
                "Package subpath '{subpath}' is not defined by \"exports\" in {}",
                paths::text(&package_json_path)
            ),
        ),
        Err(error @ ResolveError::PackageImportNotDefined(..)) => {
            ("ERR_PACKAGE_IMPORT_NOT_DEFINED", error.to_string())
        }
        Err(ResolveError::Json(error)) => (
            "ERR_INVALID_PACKAGE_CONFIG",
            format!("Invalid package config {}.", paths::text(&error.path)),
        ),
        Err(_) => return Ok(Resolved::NotFound),
    };
    Err(throw_coded(ctx, "Error", code, &error))
}

pub fn search(
    ctx: &Ctx,
    rules: Rules,
    by: ModuleKind,
    specifier: &str,
    from: &Path,
) -> Result<PathBuf, ResolveError> {
    let as_path = url_to_path(specifier, from, by);
    let request = as_path.as_deref().and_then(Path::to_str).unwrap_or(specifier);
    resolver::find(Rc::new(Disk::of(ctx)), rules, by, request, from)
}

/// For what Node does not find: whether a compiler would, which a note then says.
pub fn is_near_miss(ctx: &Ctx, specifier: &str, from: &Path, by: ModuleKind) -> bool {
    let found =
        search(ctx, Rules::Tsx, by, specifier, from).ok().filter(|_| !specifier.contains('?'));
    let Some(path) = found.and_then(|path| Disk::of(ctx).locate_module(&path).ok()) else {
        return false;
    };
    let (specifier, file) = (specifier.to_owned(), files::name_of(ctx, &path));
    host::get(ctx).tracer().note(NoteKind::NotNodesName { specifier, file });
    true
}

pub fn file_url(path: &Path) -> String {
    paths::url_of(path).into()
}

pub fn unreadable(ctx: &Ctx, path: &Path, code: &Code) -> rquickjs::Error {
    let advice = if code == REFUSED { ". Use --allow-read to permit it" } else { "" };
    throw_plain(ctx, code, &format!("Cannot load module '{}'{advice}", path.display()))
}

/// To `import`, a relative specifier is a URL too, and may have escapes.
fn url_to_path(specifier: &str, from: &Path, by: ModuleKind) -> Option<PathBuf> {
    let has_escapes =
        by == ModuleKind::Esm && modules::is_relative(specifier) && specifier.contains('%');
    let base = has_escapes.then(|| paths::url_of(from));
    let url = Url::options().base_url(base.as_ref()).parse(specifier).ok()?;
    paths::path_at(&url)
}
