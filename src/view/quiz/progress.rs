//! What the user has answered, kept from one quiz to the next.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use crate::lang::Lang;
use crate::snippet::course::Exercise;
use crate::tr;

const VERSION: u32 = 1;

/// The file, as it is on disk.
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// By [`Exercise::key`].
    exercises: BTreeMap<String, Standing>,
}

/// How the last attempt at an exercise went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub right: usize,
    pub asked: usize,
    /// Whether every question was answered.
    pub done: bool,
}

#[derive(Default)]
pub struct Progress {
    /// Without one, nothing is saved.
    path: Option<PathBuf>,
    stored: Stored,
    /// What went wrong with the file, for the user to be told.
    pub troubles: Vec<Trouble>,
}

pub enum Trouble {
    SetAside { path: PathBuf, to: PathBuf },
    TooNew(PathBuf),
    Failed(PathBuf, io::Error),
}

enum Fault {
    Damaged,
    TooNew,
    Unreadable(io::Error),
}

impl Standing {
    pub fn has_mistakes(self) -> bool {
        self.right < self.asked
    }
}

impl Progress {
    /// For a quiz, which will add to it.
    pub fn open() -> Self {
        let mut progress = Self { path: usual_path(), ..Self::default() };
        progress.refresh();
        progress
    }

    /// Only to look at. Whatever is wrong with the file is left for the next quiz to deal with.
    pub fn glance() -> Self {
        Self {
            stored: usual_path().and_then(|path| read(&path).ok()).unwrap_or_default(),
            ..Self::default()
        }
    }

    pub fn of(&self, exercise: &Exercise) -> Option<Standing> {
        self.stored.exercises.get(&exercise.key()).copied()
    }

    pub fn note(&mut self, exercise: &Exercise, standing: Standing) {
        // Another quiz may have saved meanwhile.
        self.refresh();
        self.stored.exercises.insert(exercise.key(), standing);
        self.stored.version = VERSION;
        if let Some(path) = self.path.take() {
            match write(&path, &self.stored) {
                Ok(()) => self.path = Some(path),
                Err(cause) => self.troubles.push(Trouble::Failed(path, cause)),
            }
        }
    }

    /// A file that cannot be understood is never written over.
    fn refresh(&mut self) {
        let Some(path) = self.path.take() else { return };
        let trouble = match read(&path) {
            Ok(stored) => {
                (self.stored, self.path) = (stored, Some(path));
                return;
            }
            Err(Fault::TooNew) => Trouble::TooNew(path),
            Err(Fault::Unreadable(cause)) => Trouble::Failed(path, cause),
            Err(Fault::Damaged) => match set_aside(&path) {
                Ok(to) => Trouble::SetAside { path: self.path.insert(path).clone(), to },
                Err(cause) => Trouble::Failed(path, cause),
            },
        };
        self.troubles.push(trouble);
    }
}

impl Trouble {
    pub fn render(&self, lang: Lang) -> String {
        match self {
            Self::SetAside { path, to } => {
                let (path, to) = (path.display(), to.display());
                tr!(
                    lang,
                    "{path} is damaged. It is kept as {to}, and your progress starts afresh.",
                    "{path} 已损坏，已另存为 {to}；进度将重新记录。"
                )
            }
            Self::TooNew(path) => {
                let path = path.display();
                tr!(
                    lang,
                    "{path} is from a newer loopscope, so this quiz is not saved.",
                    "{path} 由更新版本的 loopscope 写入，本次测验的进度不会保存。"
                )
            }
            Self::Failed(path, cause) => {
                let path = path.display();
                tr!(
                    lang,
                    "progress cannot be kept in {path}: {cause}",
                    "无法把进度保存到 {path}：{cause}"
                )
            }
        }
    }
}

fn usual_path() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    Some(
        base.state_dir().unwrap_or_else(|| base.data_dir()).join("loopscope").join("progress.json"),
    )
}

fn read(path: &Path) -> Result<Stored, Fault> {
    #[derive(Deserialize)]
    struct Stamp {
        version: u32,
    }
    let bytes = match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Stored::default()),
        bytes => bytes.map_err(Fault::Unreadable)?,
    };
    match serde_json::from_slice(&bytes) {
        Ok(Stamp { version }) if version > VERSION => Err(Fault::TooNew),
        _ => serde_json::from_slice(&bytes).map_err(|_| Fault::Damaged),
    }
}

/// The old file is replaced only once the new one is whole, and on the disk.
fn write(path: &Path, stored: &Stored) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&serde_json::to_vec_pretty(stored)?)?;
    draft.as_file().sync_data()?;
    draft.persist(path)?;
    Ok(())
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|nth| path.with_extension(format!("damaged-{nth}.json")));
    let free = names.find(|name| !name.exists()).unwrap_or_default();
    fs::rename(path, &free).map(|()| free)
}
