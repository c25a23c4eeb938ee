//! The dashboard's state, and what each input does to it. It never touches the terminal, so the
//! same app serves a person, `record --keys` and the tests.

mod background;
mod document;
mod errands;
mod footer;
mod header;
mod input;
mod insides;
mod questions;
mod races;
mod recording;
mod simulation;
mod travel;
mod view;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;
use tui_input::Input;

use super::look::Look;
use super::panes::{Marks, Pane, Scene, Scroll, Shown};
use super::picker::Picker;
use super::role::Role;
use super::run::Run;
use super::sheet::Sheet;
use super::task::Waker;
use crate::lang::Lang;
use crate::options::Options;
use crate::snippet::Snippet;
use crate::trace::StepId;
use background::Background;
pub use document::Document;
use questions::Choice;
pub use recording::Recorder;
use travel::Tour;

pub struct App {
    pub look: Look,
    pub lang: Lang,
    /// What the app needs of whoever has the terminal.
    pub request: Option<Request>,
    pub recorder: Recorder,
    /// The options for whatever the user pastes or picks.
    pub launch_options: Options,
    /// A snippet that cannot run is to end the program, as it is the one named at launch.
    pub must_run: bool,
    /// The files that were made so that a sample or a paste could be edited.
    pub copies: Vec<PathBuf>,
    /// What the user has opened; `None` until then. `run` may be of an earlier text.
    document: Option<Document>,
    run: Arc<Run>,
    step: StepId,
    marks: Marks,
    background: Background,

    focus: Pane,
    zoomed: bool,
    scrolls: [Scroll; Pane::ALL.len()],
    overlay: Option<Overlay>,
    /// In place of the footer, until the next key.
    message: Option<(Role, String)>,
    /// While playing, when the next step is due.
    playing: Option<Instant>,
    search: String,
    tour: Option<Tour>,
    /// Where the last frame put things, for the keys and the mouse.
    shown: Vec<Shown>,
    timeline: Rect,
}

pub enum Request {
    Quit,
    Edit(PathBuf),
    /// The snippet that the dashboard was started on cannot run.
    Fail(anyhow::Error),
}

enum Overlay {
    Picker(Picker),
    Sheet(Sheet<Choice>),
    Prompt(Prompt, Input),
}

#[derive(Clone, Copy)]
enum Prompt {
    Step,
    Search,
    Note,
}

impl App {
    /// An app with nothing open.
    pub fn new(look: Look, lang: Lang, waker: Waker) -> Self {
        Self {
            look,
            lang,
            request: None,
            recorder: Recorder::default(),
            launch_options: Options::default(),
            must_run: false,
            copies: Vec::new(),
            document: None,
            run: Arc::new(Run::awaited(Snippet::from_text("", ""), Options::default())),
            step: StepId::FIRST,
            marks: Marks::default(),
            background: Background::new(waker),
            focus: Pane::Source,
            zoomed: false,
            scrolls: Default::default(),
            overlay: None,
            message: None,
            playing: None,
            search: String::new(),
            tour: None,
            shown: Vec::new(),
            timeline: Rect::ZERO,
        }
    }

    pub fn step(&self) -> StepId {
        self.step
    }

    fn scene(&self) -> Scene<'_> {
        let (run, theme, marks) = (&self.run, &self.look.theme, &self.marks);
        Scene { run, step: self.step, theme, lang: self.lang, marks }
    }

    fn say(&mut self, message: impl Into<String>) {
        self.message = Some((Role::Text, message.into()));
    }

    fn complain(&mut self, message: impl Into<String>) {
        self.message = Some((Role::Error, message.into()));
    }
}
