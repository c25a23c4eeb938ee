//! Questions about the real disk besides a file's content.

use std::fs::{self, FileType};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::imports::{Importable, MANIFEST, PACKAGES};
use super::paths::in_run;
use super::{Code, Outside, REFUSED, code_at, code_of};
use crate::trace::ModuleKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    File,
    Folder,
    Link,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stat {
    pub kind: Kind,
    pub size: u64,
    pub modified_ms: f64,
    /// The time of the last access, if the snippet has set it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accessed_ms: Option<f64>,
    /// The permissions, if the snippet has set them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mode: Option<u32>,
}

impl From<FileType> for Kind {
    fn from(kind: FileType) -> Self {
        match kind {
            _ if kind.is_dir() => Self::Folder,
            _ if kind.is_symlink() => Self::Link,
            _ => Self::File,
        }
    }
}

impl Outside {
    pub fn working_folder(&self) -> PathBuf {
        let real = || fs::canonicalize(".").map(|it| in_run(&it)).map_err(|error| code_of(&error));
        self.ask_for("cwd", Path::new(""), real).unwrap_or_else(|_| "/".into())
    }

    /// For any path: a refusal and an ENOENT would tell as much. The answer is for the host alone.
    pub fn kind(&self, path: &Path) -> Result<Kind, Code> {
        self.ask_for("kind", path, || {
            let real = self.on_disk(path)?;
            Ok(real.metadata().map_err(|error| code_at(&real, &error))?.file_type().into())
        })
    }

    pub fn stat(&self, path: &Path) -> Result<Stat, Code> {
        self.ask_for("stat", path, || stat_of(&self.permit(path)?))
    }

    /// Describes a symlink itself, wherever it leads.
    pub fn link_stat(&self, path: &Path) -> Result<Stat, Code> {
        self.ask_for("lstat", path, || stat_of(&self.permit_entry(path)?))
    }

    pub fn link_target(&self, path: &Path) -> Result<PathBuf, Code> {
        self.ask_for("readlink", path, || {
            Ok(in_run(&self.permit_entry(path)?.read_link().map_err(|error| code_of(&error))?))
        })
    }

    pub fn real_path(&self, path: &Path) -> Result<PathBuf, Code> {
        self.ask_for("realpath", path, || Ok(in_run(&self.permit(path)?)))
    }

    pub fn list(&self, path: &Path) -> Result<Vec<(String, Kind)>, Code> {
        self.ask_for("list", path, || {
            let real = self.permit(path)?;
            let entries = real.read_dir().map_err(|error| code_at(&real, &error))?;
            let describe = |entry: fs::DirEntry| {
                let name = entry.file_name().to_string_lossy().into_owned();
                Some((name, entry.file_type().ok()?.into()))
            };
            let mut entries: Vec<(String, Kind)> = entries.flatten().filter_map(describe).collect();
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            Ok(entries)
        })
    }

    /// The real path of a file that may be imported.
    pub fn locate_module(&self, path: &Path) -> Result<PathBuf, Code> {
        self.ask_for("module", path, || Ok(in_run(&self.permit_module(path)?)))
    }

    pub fn read_module(&self, path: &Path) -> Result<Vec<u8>, Code> {
        self.ask("import", path, || self.read_regular_file(&self.permit_module(path)?))
    }

    /// The `type` in the nearest `package.json` above `file`.
    pub fn package_type(&self, file: &Path) -> Option<ModuleKind> {
        self.ask_for("type", file, || Ok(self.declared_type(&self.on_disk(file)?))).ok()?
    }

    /// The same for the snippet, without putting its path on the record.
    pub fn snippet_type(&self) -> Option<ModuleKind> {
        let declared = || Ok(self.snippet.as_deref().and_then(|file| self.declared_type(file)));
        self.ask_for("type", Path::new(""), declared).ok()?
    }

    fn declared_type(&self, file: &Path) -> Option<ModuleKind> {
        let manifest = self.read_regular_file(&package_root(file)?.join(MANIFEST)).ok()?;
        match serde_json::from_slice::<serde_json::Value>(&manifest).ok()?["type"].as_str()? {
            "module" => Some(ModuleKind::Esm),
            "commonjs" => Some(ModuleKind::Cjs),
            _ => None,
        }
    }

    fn permit_entry(&self, path: &Path) -> Result<PathBuf, Code> {
        match path.parent().zip(path.file_name()) {
            Some((folder, name)) if self.on_disk(path)?.is_symlink() => {
                Ok(self.permit(folder)?.join(name))
            }
            _ => self.permit(path),
        }
    }

    fn permit_module(&self, path: &Path) -> Result<PathBuf, Code> {
        let asked = self.on_disk(path)?;
        let real = asked.canonicalize().map_err(|error| code_of(&error))?;
        if self.is_importable(&asked, &real) {
            Ok(real)
        } else {
            self.permit(&in_run(&real)).map_err(|_| REFUSED.into())
        }
    }

    pub(super) fn is_importable(&self, asked: &Path, real: &Path) -> bool {
        self.snippet.as_deref().is_some_and(|snippet| {
            self.importable.get_or_init(|| Importable::around(snippet)).admits(asked, real)
        })
    }

    pub fn ask_for<T: Serialize + DeserializeOwned>(
        &self,
        question: &str,
        path: &Path,
        answer: impl FnOnce() -> Result<T, Code>,
    ) -> Result<T, Code> {
        let as_json = || serde_json::to_vec(&answer()?).map_err(|_| "EINVAL".into());
        serde_json::from_slice(&self.ask(question, path, as_json)?).map_err(|_| "EIO".into())
    }
}

fn package_root(file: &Path) -> Option<&Path> {
    let mut folders = file.ancestors().skip(1).take_while(|folder| !folder.ends_with(PACKAGES));
    folders.find(|folder| folder.join(MANIFEST).is_file())
}

fn stat_of(path: &Path) -> Result<Stat, Code> {
    let metadata = path.symlink_metadata().map_err(|error| code_of(&error))?;
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let modified_ms = modified.map_or(0.0, |it| it.as_millis() as f64);
    Ok(Stat {
        kind: metadata.file_type().into(),
        size: metadata.len(),
        modified_ms,
        accessed_ms: None,
        mode: None,
    })
}
