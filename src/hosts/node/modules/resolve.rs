//! From a specifier to a built-in or a file. The search itself is `oxc_resolver`'s.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use oxc_resolver::{FileMetadata, FileSystem, ResolveError, ResolveOptions, ResolverGeneric};
use rquickjs::Ctx;
use url::Url;

use super::builtins;
use crate::hosts::node::errors::throw_coded;
use crate::hosts::node::fs::disk::Disk;
use crate::runtime::host;
use crate::runtime::outside::{Code, Kind, REFUSED};
use crate::trace::{ModuleKind, Runtime};

pub enum Resolved {
    Builtin(&'static str),
    File(PathBuf),
    NotFound,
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
    let as_path = file_url_to_path(specifier);
    let request = as_path.as_deref().and_then(Path::to_str).unwrap_or(specifier);
    let disk = Disk::of(ctx);
    DISK.set(Some(disk.clone()));
    let resolver = ResolverGeneric::new_with_file_system(RunDisk, options(by));
    let found = resolver.resolve(from.parent().unwrap_or(from), request);
    DISK.set(None);
    let (code, error) = match found {
        Ok(found) => {
            let real = disk.locate_module(found.path());
            return real.map(Resolved::File).map_err(|code| unreadable(ctx, found.path(), &code));
        }
        Err(ResolveError::PackagePathNotExported { subpath, package_json_path, .. }) => (
            "ERR_PACKAGE_PATH_NOT_EXPORTED",
            format!(
                "Package subpath '{subpath}' is not defined by \"exports\" in {}",
                package_json_path.display()
            ),
        ),
        Err(error @ ResolveError::PackageImportNotDefined(..)) => {
            ("ERR_PACKAGE_IMPORT_NOT_DEFINED", error.to_string())
        }
        Err(ResolveError::Json(error)) => (
            "ERR_INVALID_PACKAGE_CONFIG",
            format!("Invalid package config {}.", error.path.display()),
        ),
        Err(_) => return Ok(Resolved::NotFound),
    };
    Err(throw_coded(ctx, "Error", code, &error))
}

pub fn file_url(path: &Path) -> String {
    Url::from_file_path(path).map_or_else(|()| format!("file://{}", path.display()), String::from)
}

pub fn unreadable(ctx: &Ctx, path: &Path, code: &Code) -> rquickjs::Error {
    let advice = if code == REFUSED { ". Use --allow-read to permit it" } else { "" };
    throw_coded(ctx, "Error", code, &format!("Cannot load module '{}'{advice}", path.display()))
}

fn file_url_to_path(specifier: &str) -> Option<PathBuf> {
    Url::parse(specifier).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

fn options(by: ModuleKind) -> ResolveOptions {
    let condition = if by == ModuleKind::Esm { "import" } else { "require" };
    ResolveOptions {
        condition_names: ["node", "module-sync", condition].map(String::from).into(),
        fully_specified: by == ModuleKind::Esm,
        // `Disk::locate_module` follows them, and checks where they lead.
        symlinks: false,
        node_path: false,
        ..ResolveOptions::default()
    }
}

thread_local! {
    /// The resolver wants a file system that threads can share, and a run's disk is not one.
    static DISK: RefCell<Option<Disk>> = const { RefCell::new(None) };
}

#[derive(Clone)]
struct RunDisk;

fn on_disk<T>(call: impl FnOnce(&Disk) -> Result<T, Code>) -> io::Result<T> {
    DISK.with_borrow(|disk| call(disk.as_ref()?).ok()).ok_or(ErrorKind::NotFound.into())
}

impl FileSystem for RunDisk {
    fn new() -> Self {
        Self
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        on_disk(|disk| disk.read_module(path))
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        String::from_utf8(self.read(path)?).map_err(io::Error::other)
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let kind = on_disk(|disk| disk.kind(path))?;
        Ok(FileMetadata::new(kind == Kind::File, kind == Kind::Folder, false))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.metadata(path)
    }

    fn read_link(&self, _: &Path) -> Result<PathBuf, ResolveError> {
        Err(io::Error::from(ErrorKind::InvalidInput).into())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }
}
