//! What is open, and the ways to change it: pasting, editing, saving, and other options.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::simulation::Arrival;
use super::watch::Watch;
use super::{App, Overlay, Request};
use crate::experiments::Run;
use crate::explain::runtime_name;
use crate::options::{Click, Model, Options};
use crate::runtime::SimulateError;
use crate::snippet::{self, LoadError, Raw, Snippet};
use crate::syntax::Language;
use crate::tr;
use crate::trace::{Runtime, Time};
use crate::tui::moves::Direction;
use crate::tui::panes::{Pane, Problem, Subject};
use crate::tui::picker::{Item, Picker};

pub struct Document {
    raw: Raw,
    block: Option<usize>,
    /// A run that was made elsewhere, which stands until its text is edited.
    recorded: Option<Run>,
    /// The user's choices, which come before the snippet's own comment.
    options: Options,
    pub(super) watch: Watch,
}

impl Document {
    pub fn new(raw: Raw, block: Option<usize>, options: Options) -> Self {
        let watch = Watch::of(raw.path.clone());
        Self { raw, block, recorded: None, options, watch }
    }

    pub fn recorded(run: Run) -> Self {
        let Run { snippet, options, .. } = &run;
        let raw = Raw { name: snippet.name.clone(), text: snippet.text.to_string(), path: None };
        Self { recorded: Some(run.clone()), ..Self::new(raw, None, options.clone()) }
    }

    fn load(&self) -> Result<(Snippet, Options), LoadError> {
        if let Some(run) = &self.recorded {
            return Ok((run.snippet.clone(), self.options.clone()));
        }
        let snippet = self.raw.snippet(self.block)?;
        let model = self.options.model.clone().or(snippet.model()?);
        Ok((snippet, Options { model, ..self.options.clone() }))
    }
}

impl App {
    pub fn open(&mut self, document: Document) {
        let recorded = document.recorded.clone();
        self.document = Some(document);
        (self.overlay, self.tour, self.playing) = (None, None, None);
        (self.focus, self.zoomed) = (Pane::Source, false);
        self.marks = Default::default();
        self.background.moves.clear();
        match recorded {
            Some(Run { snippet, options, trace, .. }) => {
                self.adopt(crate::tui::run::Run::new(snippet, options, trace).into())
            }
            None => self.run_document(Arrival::Start),
        }
    }

    /// Says how the editor ended. What it saved is picked up like any other change to the file.
    pub fn edited(&mut self, result: anyhow::Result<()>) {
        if let Err(error) = result {
            self.complain(format!("{error:#}"));
        }
        if self.document.as_mut().is_some_and(|document| document.watch.has_changed()) {
            self.reload();
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        if !text.trim().is_empty() {
            self.open_text(Raw {
                name: self.lang.pick("paste", "粘贴").to_owned(),
                text,
                path: None,
            });
        }
    }

    pub(super) fn open_item(&mut self, item: Item) {
        match item {
            Item::Sample(sample) => {
                let text = sample.snippet().text.to_string();
                self.open_text(Raw { name: sample.file.clone(), text, path: None });
            }
            Item::Block(block) => {
                let Some(document) = self.document.take() else { return };
                self.open(Document { block: Some(block.number), ..document });
            }
        }
    }

    pub(super) fn list_blocks(&mut self) {
        match self.document.as_ref().map(|document| document.raw.snippet(None)) {
            Some(Err(LoadError::SeveralBlocks { blocks, .. })) => {
                self.overlay = Some(Overlay::Picker(Picker::of_blocks(blocks)));
            }
            _ => self.say(self.lang.pick("This text holds one program.", "这段文本只有一个程序。")),
        }
    }

    pub(super) fn edit(&mut self) {
        let Some(document) = &mut self.document else { return };
        if document.raw.path.is_none() {
            let copy = match copy_for_editing(&document.raw) {
                Ok(copy) => copy,
                Err(cause) => {
                    return self.complain(tr!(
                        self.lang,
                        "Cannot make a copy to edit: {cause}",
                        "无法创建供编辑的副本：{cause}"
                    ));
                }
            };
            document.watch = Watch::of(Some(copy.clone()));
            document.raw.path = Some(copy.clone());
            self.copies.push(copy);
        }
        let own = document.raw.path.clone();
        let in_view = self.shown.iter().flat_map(|shown| &shown.rows).find_map(|row| match row.1 {
            Some(Subject::Line(file, _)) if self.marks.error.is_none() => Some(file),
            _ => None,
        });
        let neighbour =
            in_view.and_then(|file| self.run.neighbours().nth(file.index().checked_sub(1)?));
        self.request = neighbour.or(own).map(Request::Edit);
        self.save_recording();
    }

    pub(super) fn switch_runtime(&mut self, direction: Direction) {
        let is_browser = self.run.trace.platform.runtime.is_browser();
        if self.run.snippet.language == Language::Html && is_browser {
            return self.say(
                self.lang.pick("A page runs only in the browser.", "页面只能在浏览器中运行。"),
            );
        }
        let asked = self.document.as_ref().and_then(|document| document.options.model.runtime);
        let current = asked.unwrap_or(self.run.trace.platform.runtime);
        let at = Runtime::ALL.iter().position(|&runtime| runtime == current).unwrap_or(0) as isize;
        let runtime =
            Runtime::ALL[(at + direction.sign()).rem_euclid(Runtime::ALL.len() as isize) as usize];
        let name = runtime_name(runtime, self.lang);
        self.say(tr!(self.lang, "Runtime: {name}", "运行时：{name}"));
        self.change_model(Arrival::Alike, |model| {
            (model.runtime, model.schedule) = (Some(runtime), None);
            model.clicks.retain(|_| runtime.is_browser());
        });
    }

    pub(super) fn toggle_stand_ins(&mut self) {
        let wanted = !self.run.options.model.stand_ins;
        self.change_model(Arrival::Alike, |model| {
            (model.stand_ins, model.schedule) = (wanted, None)
        });
        self.say(match wanted {
            true => self.lang.pick(
                "Stand-ins are on. ! lists what was invented.",
                "已启用替身。按 ! 查看虚构了什么。",
            ),
            false => self.lang.pick("Stand-ins are off.", "已停用替身。"),
        });
    }

    pub(super) fn click_on(&mut self, selector: String) {
        // Just after this step, so that all that the user has seen stays as it was.
        let at = self.run.trace[self.step].time + Time::micros(1);
        let mut clicks = self.run.options.model.clicks.clone();
        clicks.push(Click { selector, at_ms: at.as_ms_f64() });
        self.change_model(Arrival::Click(at), |model| model.clicks = clicks);
    }

    pub(super) fn change_model(&mut self, arrival: Arrival, change: impl FnOnce(&mut Model)) {
        let Some(document) = &mut self.document else { return };
        change(&mut document.options.model);
        // Printed dates stay as they were.
        document.options.epoch_ms = self.run.trace.epoch_ms();
        self.tour = None;
        self.run_document(arrival);
    }

    pub(super) fn watch_interval(&self) -> Option<Duration> {
        self.document.as_ref()?.watch.interval()
    }

    pub(super) fn reload_if_saved(&mut self) -> bool {
        let is_saved = self.document.as_mut().is_some_and(|document| document.watch.poll());
        is_saved && self.reload()
    }

    pub(super) fn show_error(&mut self, message: String) {
        self.message = None;
        self.marks.error = Some(Problem { message, code: None });
    }

    pub(super) fn show_failure(&mut self, error: &SimulateError) {
        const CONTEXT: usize = 200;
        let SimulateError::Syntax { file, line, column, text, message } = error else {
            return self.show_error(error.render(self.lang));
        };
        let (before, after) =
            text.split_at(text.floor_char_boundary(column.saturating_sub(1) as usize));
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT))..];
        let code = Some((before.trim_start().to_owned(), after.chars().take(CONTEXT).collect()));
        self.message = None;
        self.marks.error =
            Some(Problem { message: format!("{file}:{line}: SyntaxError: {message}"), code });
    }

    /// Opens another program. The options that were about the last one are left behind.
    fn open_text(&mut self, raw: Raw) {
        self.must_run = false;
        self.open(Document::new(raw, None, self.launch_options.clone()));
    }

    fn reload(&mut self) -> bool {
        let Some(document) = &mut self.document else { return false };
        let Some(path) = &document.raw.path else { return false };
        let stands_alone = self.run.trace.files.len() == 1 && self.marks.error.is_none();
        match snippet::read(&path.to_string_lossy()) {
            Ok(raw) if raw.text == document.raw.text && stands_alone => return false,
            Ok(raw) => document.raw.text = raw.text,
            Err(error) => {
                self.show_error(error.render(self.lang));
                return true;
            }
        }
        // A schedule, and the inputs of a recording, belong to the text that they were made for.
        (document.recorded, document.options.inputs) = (None, None);
        let name = document.raw.name.clone();
        self.say(tr!(self.lang, "Reloaded {name}.", "已重新加载 {name}。"));
        self.change_model(Arrival::Alike, |model| model.schedule = None);
        true
    }

    fn run_document(&mut self, arrival: Arrival) {
        match self.document.as_ref().map(Document::load) {
            Some(Ok((snippet, options))) => self.simulate(snippet, options, arrival),
            Some(Err(LoadError::SeveralBlocks { .. })) => {
                self.must_run = false;
                self.list_blocks();
            }
            Some(Err(error)) if self.must_run => self.request = Some(Request::Fail(error.into())),
            Some(Err(error)) => self.show_error(error.render(self.lang)),
            None => {}
        }
    }
}

/// Puts a sample or a paste in a new folder of its own, which outlives the program.
fn copy_for_editing(raw: &Raw) -> io::Result<PathBuf> {
    let folder = tempfile::Builder::new().prefix("loopscope-").tempdir()?.keep();
    let name = Path::new(&raw.name).file_name().unwrap_or("snippet".as_ref());
    let mut path = folder.canonicalize()?.join(name);
    if path.extension().is_none() {
        path.set_extension("js");
    }
    fs::write(&path, &raw.text)?;
    Ok(path)
}
