//! Recording the steps that the user visits. It is saved at every pause, and at every way out.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{App, Overlay, Prompt};
use crate::lang::Lang;
use crate::session::{self, Recording, Settings, Visit};
use crate::tr;
use crate::trace::StepId;
use crate::tui::headless::Screen;
use crate::tui::run::{Extent, Run};

/// How long the user must have paused before what is new is saved.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Recorder {
    pub settings: Settings,
    /// What the user should read once the screen has gone.
    pub farewells: Vec<String>,
    /// The name that `--record` gave.
    named: Option<PathBuf>,
    take: Option<Take>,
}

/// The visits to one run. Another run, such as after a reload, gets a file of its own.
#[derive(Default)]
struct Take {
    visits: Vec<Visit>,
    /// `None` until a free name has been found.
    path: Option<PathBuf>,
    unsaved_since: Option<Instant>,
    has_failed: bool,
    /// The visits are for the caller, and go to no file.
    in_memory: bool,
}

impl Recorder {
    pub fn start_into(&mut self, path: PathBuf) {
        self.take = Some(Take { path: Some(path.clone()), ..Take::default() });
        self.named = Some(path);
    }

    pub fn start_in_memory(&mut self) {
        self.take = Some(Take { in_memory: true, ..Take::default() });
    }

    pub fn is_on(&self) -> bool {
        self.take.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.take.as_ref().is_some_and(|take| take.has_failed)
    }

    pub fn visits(&self) -> &[Visit] {
        self.take.as_ref().map_or(&[], |take| &take.visits)
    }

    pub(super) fn visit(&mut self, step: StepId) {
        let Some(take) = &mut self.take else { return };
        if take.visits.last().is_none_or(|last| last.step != step) {
            take.visits.push(Visit { step, notes: Vec::new() });
            take.unsaved_since = Some(Instant::now());
        }
    }

    /// The notes on the current visit.
    pub(super) fn notes(&self) -> &[String] {
        self.visits().last().map_or(&[], |visit| &visit.notes)
    }

    /// Writes the take, and returns where to.
    fn save(&mut self, run: &Arc<Run>, lang: Lang) -> Result<Option<PathBuf>> {
        let is_for_file = |take: &&mut Take| !take.in_memory && !take.visits.is_empty();
        let Some(take) = self.take.as_mut().filter(is_for_file) else { return Ok(None) };
        if take.unsaved_since.is_none() && !take.has_failed {
            return Ok(take.path.clone());
        }
        (take.unsaved_since, take.has_failed) = (None, true);
        let format = self.settings.format_for(take.path.as_deref().or(self.named.as_deref()));
        let (snippet, finished) = (&run.snippet, run.finished());
        let recording = Recording { run: &finished, visits: Some(&take.visits), lang };
        let write = |out: &mut dyn std::io::Write| {
            let mut camera = Screen::of(run.clone(), lang, Screen::RECORDING_SIZE);
            recording.write(out, format, &self.settings, &mut camera)
        };
        match &take.path {
            Some(path) => {
                session::refuse_source(path, snippet, &run.trace, lang)?;
                session::save(path, lang, write)?;
            }
            None => {
                let stem =
                    Path::new(&snippet.name).file_stem().unwrap_or_default().to_string_lossy();
                let own = || PathBuf::from(format!("{stem}-session.{}", format.extension()));
                let path = free_name(&self.named.clone().unwrap_or_else(own));
                session::save_new(&path, lang, write)?;
                take.path = Some(path);
            }
        }
        take.has_failed = false;
        Ok(take.path.clone())
    }

    /// Saves the take for the last time: if it must, in the temporary folder. Returns what to say,
    /// as an error if the proper place could not be written.
    fn close(&mut self, run: &Arc<Run>, lang: Lang) -> Result<Option<String>, String> {
        let count = self.visits().len();
        let saved = |path: PathBuf| {
            let (steps, path) = (if count == 1 { "step" } else { "steps" }, path.display());
            tr!(lang, "Recorded {count} {steps} in {path}", "已把 {count} 步录制到 {path}")
        };
        let error = match self.save(run, lang) {
            Ok(path) => return Ok(path.map(saved)),
            Err(error) => error,
        };
        let extension = self.settings.format_for(self.named.as_deref()).extension();
        let mut builder = tempfile::Builder::new();
        let refuge = builder.prefix("loopscope-").tempdir().map(|folder| folder.keep());
        if let (Some(take), Ok(refuge)) = (&mut self.take, refuge) {
            take.path = Some(refuge.join(format!("session.{extension}")));
        }
        match self.save(run, lang) {
            Ok(Some(path)) => Err(format!("{error:#}\n{}", saved(path))),
            _ => Err(format!("{error:#}")),
        }
    }
}

impl App {
    /// Saves the recording and ends it. Returns whether it is where it was meant to be.
    pub fn stop_recording(&mut self) -> bool {
        if let Some(Overlay::Prompt(Prompt::Note, typed)) = &self.overlay
            && self.recorder.is_on()
            && !typed.value().is_empty()
        {
            self.add_note(typed.value().to_owned());
        }
        let was_saved = self.finish_recording_part();
        self.recorder.take = None;
        self.gather_notes();
        was_saved
    }

    pub(super) fn toggle_recording(&mut self) {
        if self.recorder.is_on() {
            self.stop_recording();
            return;
        }
        self.recorder.take = Some(Take::default());
        if self.run.extent != Extent::Nothing {
            self.recorder.visit(self.step);
        }
        if let Some(path) = self.save_recording() {
            let path = path.display();
            self.say(tr!(
                self.lang,
                "Recording to {path}. a adds a note, r stops.",
                "正在录制到 {path}。按 a 添加笔记，按 r 停止。"
            ));
        }
    }

    /// A note starts a recording if none is under way, so that it is never lost.
    pub(super) fn add_note(&mut self, note: String) {
        if self.run.extent == Extent::Nothing {
            return self.complain(
                self.lang.pick("There is no step to note yet.", "还没有可以添加笔记的步骤。"),
            );
        }
        if !self.recorder.is_on() {
            self.toggle_recording();
        }
        let Some(take) = &mut self.recorder.take else { return };
        if let Some(visit) = take.visits.last_mut() {
            visit.notes.push(note);
            take.unsaved_since = Some(Instant::now());
        }
        self.gather_notes();
        self.save_recording();
    }

    pub(super) fn save_recording(&mut self) -> Option<PathBuf> {
        let saved = self.recorder.save(&self.run, self.lang);
        saved.map_err(|error| self.complain(format!("{error:#}"))).ok()?
    }

    /// Saves at once the first time, so that a bad path shows early, and then at each pause.
    /// Returns whether that failed.
    pub(super) fn save_if_idle(&mut self) -> bool {
        let Some(take) = &self.recorder.take else { return false };
        let is_due = |since: Instant| take.visits.len() == 1 || since.elapsed() >= PAUSE;
        take.unsaved_since.is_some_and(is_due) && self.save_recording().is_none()
    }

    /// Closes the file of the run on show. If recording goes on, it is into another file.
    pub(super) fn finish_recording_part(&mut self) -> bool {
        if self.recorder.take.as_ref().is_none_or(|take| take.visits.is_empty()) {
            return true;
        }
        let closed = self.recorder.close(&self.run, self.lang);
        self.recorder.take = Some(Take::default());
        match &closed {
            Ok(None) => {}
            Ok(Some(words)) => self.say(words),
            Err(words) => self.complain(words),
        }
        let was_saved = closed.is_ok();
        self.recorder.farewells.extend(closed.unwrap_or_else(Some));
        was_saved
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
