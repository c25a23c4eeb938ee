//! What a snippet on disk may import besides what it may read: the code of its own project, and
//! the packages that it can name.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub const PACKAGES: &str = "node_modules";
pub const MANIFEST: &str = "package.json";
pub const CODE_EXTENSIONS: [&str; 8] = ["js", "cjs", "mjs", "ts", "cts", "mts", "jsx", "tsx"];
pub const CONFIGS: [&str; 2] = ["tsconfig.json", "jsconfig.json"];
const PROJECT_MARKS: [&str; 2] = [MANIFEST, ".git"];

#[derive(Clone)]
pub struct Importable {
    /// The snippet's project, and then each linked package that has been reached.
    roots: RefCell<Vec<PathBuf>>,
    /// Without a project, the folder above the snippet's: lessons keep a `../lib` there.
    neighbourhood: Option<PathBuf>,
}

impl Importable {
    pub fn around(snippet: &Path) -> Self {
        let folder = snippet.parent().unwrap_or(snippet);
        let mut above = folder.ancestors().take_while(|it| !holds_everything(it));
        let project = above.clone().find(|it| is_project(it));
        Self {
            roots: RefCell::new(vec![project.unwrap_or(folder).to_owned()]),
            neighbourhood: project.is_none().then(|| above.nth(1)).flatten().map(Path::to_owned),
        }
    }

    /// `real` is where `asked` leads, with symlinks resolved.
    pub fn admits(&self, asked: &Path, real: &Path) -> bool {
        let mut roots = self.roots.borrow_mut();
        let is_named =
            roots.iter().any(|root| is_in_packages(asked, root) || asked.starts_with(root));
        if let Some(package) = asked.ancestors().filter(|_| is_named).find_map(linked_package)
            && !roots.contains(&package)
        {
            roots.push(package);
        }
        roots.iter().any(|root| belongs_to(real, root)) || self.is_loose_neighbour(real)
    }

    fn is_loose_neighbour(&self, file: &Path) -> bool {
        self.neighbourhood.as_ref().is_some_and(|root| {
            belongs_to(file, root) && !file.ancestors().take_while(|it| it != root).any(is_project)
        })
    }
}

fn is_project(folder: &Path) -> bool {
    PROJECT_MARKS.iter().any(|mark| folder.join(mark).exists())
}

/// A stray `package.json` or a repository of dotfiles does not make such a folder one project.
fn holds_everything(folder: &Path) -> bool {
    let shared = [std::env::home_dir(), Some(std::env::temp_dir())].into_iter().flatten();
    folder.parent().is_none()
        || shared.filter_map(|it| it.canonicalize().ok()).any(|it| it.starts_with(folder))
}

/// JSON outside packages is data, and hidden files are where settings keep secrets.
fn belongs_to(file: &Path, root: &Path) -> bool {
    let name = file.file_name().and_then(OsStr::to_str).unwrap_or_default();
    // A source map is as much code as the file that it describes.
    let extension = name.trim_end_matches(".map").rsplit_once('.').map_or("", |it| it.1);
    let is_code = CODE_EXTENSIONS.contains(&extension);
    let is_config = name == MANIFEST
        || CONFIGS.contains(&name)
        || name.starts_with("tsconfig.") && name.ends_with(".json");
    if is_in_packages(file, root) {
        return is_code || matches!(extension, "json" | "wasm");
    }
    let Ok(way) = file.strip_prefix(root) else {
        // The resolver reads the nearest settings, however far above those are.
        return is_config && file.parent().is_some_and(|it| root.starts_with(it));
    };
    let is_hidden = |part: &OsStr| part.as_encoded_bytes().starts_with(b".");
    !way.iter().any(is_hidden) && (is_code || is_config)
}

fn is_in_packages(file: &Path, root: &Path) -> bool {
    let mut packages = file.ancestors().filter(|it| it.file_name() == Some(PACKAGES.as_ref()));
    packages.any(|packages| packages.parent().is_some_and(|above| root.starts_with(above)))
}

/// Where a link in `node_modules` leads, if the package there goes by the link's name. An archive
/// could hold a link to any folder at all.
fn linked_package(link: &Path) -> Option<PathBuf> {
    let packages = link.ancestors().skip(1).take(2).find(|above| above.ends_with(PACKAGES))?;
    let manifest = link.join(MANIFEST);
    if !link.is_symlink() || !manifest.is_file() {
        return None;
    }
    let manifest: serde_json::Value =
        serde_json::from_slice(&std::fs::read(manifest).ok()?).ok()?;
    let is_its_name = link == packages.join(manifest["name"].as_str()?);
    link.canonicalize().ok().filter(|real| is_its_name && !holds_everything(real))
}
