//! From a specifier to a file. The search itself is `oxc_resolver`'s.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use oxc_resolver::{
    FileMetadata, FileSystem, ResolveContext, ResolveError, ResolveOptions, ResolverGeneric,
    TsconfigDiscovery,
};

use super::{is_relative, tsconfig};
use crate::runtime::outside::paths::in_run;
use crate::runtime::outside::{Code, Kind, Outside, PACKAGES};
use crate::trace::ModuleKind;

/// Whose way of finding modules to follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    Node,
    Node10,
    /// Node's, but an extension may be left out or mean TypeScript, and `paths` counts.
    Tsx,
    /// The same, with the files that packages offer to browsers.
    Bundler,
}

/// The disk as a run sees it.
pub trait Files {
    fn kind(&self, path: &Path) -> Result<Kind, Code>;
    fn read_module(&self, path: &Path) -> Result<Vec<u8>, Code>;
}

impl Files for Outside {
    fn kind(&self, path: &Path) -> Result<Kind, Code> {
        self.kind(path)
    }

    fn read_module(&self, path: &Path) -> Result<Vec<u8>, Code> {
        self.read_module(path)
    }
}

pub(super) type Resolver = ResolverGeneric<RunDisk>;

/// `by` is how it is asked for: `require` or `import`. Links are not yet followed, or checked.
pub fn find(
    files: Rc<dyn Files>,
    rules: Rules,
    by: ModuleKind,
    specifier: &str,
    from: &Path,
) -> Result<PathBuf, ResolveError> {
    let is_own_code = is_relative(specifier) && !from.iter().any(|part| part == PACKAGES);
    let options = ResolveOptions {
        builtin_modules: specifier.starts_with('#') && rules != Rules::Bundler,
        ..options(rules, by, is_own_code)
    };
    with_resolver(files, options, |resolver| {
        let is_node = matches!(rules, Rules::Node | Rules::Node10);
        let config =
            if is_node || is_relative(specifier) { None } else { tsconfig::find(resolver, from)? };
        let folder = from.parent().unwrap_or(from);
        let context = &mut ResolveContext::default();
        let found = resolver.resolve_with_context(folder, specifier, config.as_deref(), context)?;
        let is_exported = !is_relative(specifier)
            && found.package_json().is_some_and(|it| it.exports().is_some());
        if rules == Rules::Node && by == ModuleKind::Cjs && is_exported {
            // Not even `require` adds an extension to what `exports` names.
            let exact = ResolveOptions { extensions: Vec::new(), ..resolver.options().clone() };
            resolver.clone_with_options(exact).resolve(folder, specifier)?;
        }
        if is_node && found.full_path() != found.path() {
            return Err(ResolveError::NotFound(specifier.to_owned()));
        }
        Ok(in_run(found.path()))
    })
}

pub(super) fn with_resolver<T>(
    files: Rc<dyn Files>,
    options: ResolveOptions,
    work: impl FnOnce(&Resolver) -> T,
) -> T {
    FILES.set(Some(files));
    let outcome = work(&Resolver::new_with_file_system(RunDisk, options));
    FILES.set(None);
    outcome
}

/// A package that ships TypeScript beside its JavaScript means the latter to run.
pub(super) fn options(rules: Rules, by: ModuleKind, prefers_typescript: bool) -> ResolveOptions {
    let list = |words: &str| words.split(' ').map(String::from).collect::<Vec<_>>();
    let condition = if by == ModuleKind::Esm { "import" } else { "require" };
    let node = ResolveOptions {
        condition_names: list(&format!("node node-addons module-sync {condition}")),
        fully_specified: by == ModuleKind::Esm,
        // `locate_module` follows them, and checks where they lead.
        symlinks: false,
        node_path: false,
        ..ResolveOptions::default()
    };
    let ordered = |plain: &str, typed: &str| match prefers_typescript {
        true => [list(typed), list(plain)].concat(),
        false => [list(plain), list(typed)].concat(),
    };
    let tsx = || {
        let meanings =
            [(".js", ".ts .tsx .jsx"), (".jsx", ".tsx"), (".mjs", ".mts"), (".cjs", ".cts")];
        ResolveOptions {
            extensions: [ordered(".js .mjs", ".ts .tsx .jsx"), list(".json")].concat(),
            extension_alias: meanings.map(|(it, typed)| (it.to_owned(), ordered(it, typed))).into(),
            fully_specified: false,
            tsconfig: Some(TsconfigDiscovery::Auto),
            ..node.clone()
        }
    };
    match rules {
        Rules::Node => node,
        Rules::Node10 => {
            ResolveOptions { exports_fields: Vec::new(), imports_fields: Vec::new(), ..node }
        }
        Rules::Tsx => tsx(),
        Rules::Bundler => ResolveOptions {
            condition_names: list(&format!("browser module {condition}")),
            main_fields: list(if by == ModuleKind::Esm {
                "browser module main"
            } else {
                "browser main module"
            }),
            alias_fields: vec![list("browser")],
            ..tsx()
        },
    }
}

/// For use within [`with_resolver`].
pub(super) fn is_file(path: &Path) -> bool {
    on_disk(|files| files.kind(&in_run(path))).is_ok_and(|kind| kind == Kind::File)
}

thread_local! {
    /// The resolver wants a file system that threads can share, and a run's disk is not one.
    static FILES: RefCell<Option<Rc<dyn Files>>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub(super) struct RunDisk;

fn on_disk<T>(call: impl FnOnce(&dyn Files) -> Result<T, Code>) -> io::Result<T> {
    FILES.with_borrow(|files| call(files.as_deref()?).ok()).ok_or(ErrorKind::NotFound.into())
}

impl FileSystem for RunDisk {
    fn new() -> Self {
        Self
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        on_disk(|files| files.read_module(&in_run(path)))
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        self.read(path).map(|bytes| super::decode(&bytes))
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let kind = on_disk(|files| files.kind(&in_run(path)))?;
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
