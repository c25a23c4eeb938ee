//! Writing a recording to its file. That may run the program again, so it has a thread of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Result;

use crate::lang::Lang;
use crate::session::{self, Format, Recording, Settings, Visit};
use crate::tr;
use crate::tui::Display;
use crate::tui::headless::Screen;
use crate::view::index::IndexedRun;

pub struct Save {
    pub occasion: Occasion,
    pub run: Arc<IndexedRun>,
    pub lang: Lang,
    pub visits: Vec<Visit>,
    pub settings: Settings,
    /// What to name a new file after, if not the snippet.
    pub named: Option<PathBuf>,
    pub path: Arc<OnceLock<PathBuf>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Start,
    Pause,
    /// A note of a replayed tour has changed.
    Revision,
    /// The last save, which goes to the temporary folder if it must.
    Close,
}

pub struct Report {
    pub occasion: Occasion,
    /// What to say: an error if the proper place could not be written.
    pub words: Result<Option<String>, String>,
}

impl Save {
    pub fn perform(self) -> Report {
        let (lang, count) = (self.lang, self.visits.len());
        let recorded = |path: PathBuf| {
            let (steps, path) = (if count == 1 { "step" } else { "steps" }, path.display());
            tr!(lang, "Recorded {count} {steps} in {path}", "已把 {count} 步录制到 {path}")
        };
        let words = match (self.write_in_place(), self.occasion) {
            (Ok(path), Occasion::Start) => {
                let path = path.display();
                Ok(Some(tr!(
                    lang,
                    "Recording to {path}. a adds a note, r stops.",
                    "正在录制到 {path}。按 a 添加笔记，按 r 停止。"
                )))
            }
            (Ok(_), Occasion::Pause) => Ok(None),
            (Ok(path), Occasion::Close | Occasion::Revision) => Ok(Some(recorded(path))),
            (Err(error), Occasion::Close) => Err(match self.write_in_refuge() {
                Ok(path) => format!("{error:#}\n{}", recorded(path)),
                Err(_) => format!("{error:#}"),
            }),
            (Err(error), _) => Err(format!("{error:#}")),
        };
        Report { occasion: self.occasion, words }
    }

    fn write_in_place(&self) -> Result<PathBuf> {
        if let Some(path) = self.path.get() {
            session::refuse_source(path, &self.run.snippet, &self.run.trace, self.lang)?;
            session::save(path, self.lang, |out| self.write(out))?;
            return Ok(path.clone());
        }
        let stem = Path::new(&self.run.snippet.name).file_stem().unwrap_or_default().display();
        let own = || PathBuf::from(format!("{stem}-session.{}", self.format().extension()));
        let path = free_name(&self.named.clone().unwrap_or_else(own));
        session::save_new(&path, self.lang, |out| self.write(out))?;
        Ok(self.path.get_or_init(|| path).clone())
    }

    fn write_in_refuge(&self) -> Result<PathBuf> {
        let folder = tempfile::Builder::new().prefix("loopscope-").tempdir()?.keep();
        let path = folder.join(format!("session.{}", self.format().extension()));
        session::save(&path, self.lang, |out| self.write(out))?;
        Ok(path)
    }

    fn format(&self) -> Format {
        self.settings.format_for(self.named.as_deref())
    }

    fn write(&self, out: &mut dyn Write) -> std::io::Result<()> {
        let (run, lang) = (&session::shareable(&self.run, self.format()), self.lang);
        let recording = Recording { run, visits: Some(&self.visits), lang };
        let look =
            Display::default().look_for(self.format(), lang).map_err(std::io::Error::other)?;
        let mut camera = Screen::new(run, lang, Screen::RECORDING_SIZE).with_look(look);
        recording.write(out, self.format(), &self.settings, &mut camera)
    }
}

/// `path` if nothing has that name, else the first of `name-2.ext`, `name-3.ext`... that is free.
fn free_name(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension =
        path.extension().map(|it| format!(".{}", it.to_string_lossy())).unwrap_or_default();
    let numbered = (2..).map(|number| path.with_file_name(format!("{stem}-{number}{extension}")));
    let mut names = std::iter::once(path.to_owned()).chain(numbered);
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
