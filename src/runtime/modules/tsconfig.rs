//! Which `tsconfig.json` governs a file, and what it asks of the compiler.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use oxc_resolver::{CompilerOptions, ResolveError, TsConfig};

use super::resolver::{self, Files, Resolver, Rules};
use super::{name_of, path_of};
use crate::runtime::SimulateError;
use crate::runtime::outside::paths::{anchored, in_run};
use crate::runtime::outside::{CONFIGS, Code, Kind, Outside, PACKAGES, REFUSED};
use crate::syntax::Settings;
use crate::trace::ModuleKind;

/// The settings for the file of this name. Only they go on the record, and no path.
pub fn settings(outside: &Outside, name: &str) -> Result<Settings, SimulateError> {
    let files = || Rc::new(Watched { outside: outside.off_the_record(), refused: OnceCell::new() });
    match outside.ask_for("tsconfig", Path::new(name), || Ok(read(files(), name))) {
        Ok(Err((file, is_refused))) => Err(SimulateError::BadConfig { file, is_refused }),
        Ok(Ok(settings)) => Ok(settings),
        Err(_) => Ok(Settings::default()),
    }
}

/// The one that includes the file; failing that, the nearest, since tests are often excluded.
pub(super) fn find(
    resolver: &Resolver,
    file: &Path,
) -> Result<Option<Arc<TsConfig>>, ResolveError> {
    if file.iter().any(|part| part == PACKAGES) {
        return Ok(None);
    }
    if let Some(config) = resolver.find_tsconfig(anchored(file))? {
        return Ok(Some(config));
    }
    let mut candidates = file.ancestors().skip(1).flat_map(|it| CONFIGS.map(|name| it.join(name)));
    let nearest = candidates.find(|path| resolver::is_file(path));
    nearest.map(|path| resolver.resolve_tsconfig(path)).transpose()
}

/// An error names the file that is at fault, and says whether that is for being out of bounds.
fn read(files: Rc<Watched>, name: &str) -> Result<Settings, (String, bool)> {
    let Some(snippet) = files.outside.snippet_path() else { return Ok(Settings::default()) };
    let options = resolver::options(Rules::Tsx, ModuleKind::Cjs, true);
    let found =
        resolver::with_resolver(files.clone(), options, |it| find(it, &path_of(&snippet, name)));
    if let Some(refused) = files.refused.get() {
        return Err((name_of(&snippet, refused), true));
    }
    match found {
        Ok(config) => Ok(config.map(|it| settings_of(&it.compiler_options)).unwrap_or_default()),
        Err(error) => Err((name_of(&snippet, &in_run(culprit(&error))), false)),
    }
}

fn culprit(error: &ResolveError) -> &Path {
    match error {
        ResolveError::TsconfigNotFound(path) => path,
        ResolveError::Json(error) => &error.path,
        _ => Path::new(CONFIGS[0]),
    }
}

fn settings_of(options: &CompilerOptions) -> Settings {
    let is_on = |option: Option<bool>| option == Some(true);
    let target = options.target.as_deref().unwrap_or("esnext").to_ascii_lowercase();
    let predates_fields =
        target.trim_start_matches("es").parse().is_ok_and(|year: u32| year < 2022);
    Settings {
        is_strict: is_on(options.strict),
        has_legacy_decorators: is_on(options.experimental_decorators),
        has_decorator_metadata: is_on(options.emit_decorator_metadata),
        assigns_fields: options
            .use_define_for_class_fields
            .map_or(predates_fields, |defines| !defines),
        keeps_imports: is_on(options.verbatim_module_syntax)
            || is_on(options.preserve_value_imports),
        is_jsx_classic: match options.jsx.as_deref() {
            Some("react") => Some(true),
            Some("react-jsx" | "react-jsxdev") => Some(false),
            _ => None,
        },
        jsx_factory: options.jsx_factory.clone(),
        jsx_fragment: options.jsx_fragment_factory.clone(),
        jsx_package: options.jsx_import_source.clone(),
    }
}

/// To the resolver a file that is refused is merely missing, which would change how code runs.
struct Watched {
    outside: Outside,
    refused: OnceCell<PathBuf>,
}

impl Files for Watched {
    fn kind(&self, path: &Path) -> Result<Kind, Code> {
        self.outside.kind(path)
    }

    fn read_module(&self, path: &Path) -> Result<Vec<u8>, Code> {
        let read = self.outside.read_module(path);
        if read.as_ref().is_err_and(|code| code == REFUSED) {
            self.refused.get_or_init(|| path.to_owned());
        }
        read
    }
}
