//! The dashboard's state, and what each input does to it. It never touches the terminal, so the
//! same app serves a person, `record --keys` and the tests.
//!
//! Each part owns its state and knows no other. [`App`] passes between them what one needs of
//! another: `input` and `mouse` say what was asked for, `travel`, `questions` and `reruns` do it,
//! `background` takes in finished work, and `draw` makes a frame.

mod background;
mod closer;
mod document;
mod draw;
mod film;
mod focus;
mod footer;
mod header;
mod input;
mod inquiry;
mod inspector;
mod mouse;
mod outside;
mod player;
mod questions;
mod races;
mod recorder;
mod recording;
mod reruns;
mod simulator;
mod sorter;
mod travel;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;

use tui_input::Input;

use super::look::Look;
use super::motion::Motion;
use super::picker::Picker;
use super::sheet::Sheet;
use super::task::Waker;
use crate::lang::Lang;
use crate::options::Options;
use crate::snippet::Snippet;
use crate::trace::StepId;
use crate::view::cursor::Cursor;
use crate::view::index::IndexedRun;
use crate::view::role::Role;
use crate::view::scene::{Marks, Scene};
use background::Background;
pub use document::{Desk, Document};
use focus::Focus;
use player::Player;
use recorder::Recorder;

pub struct App {
    pub look: Look,
    pub lang: Lang,
    /// What the app needs of whoever has the terminal.
    pub request: Option<Request>,
    pub recorder: Recorder,
    pub desk: Desk,
    /// It may be of an earlier text than is on the desk.
    run: Arc<IndexedRun>,
    cursor: Cursor,
    marks: Marks,
    player: Player,
    focus: Focus,
    background: Background,
    motion: Option<Motion>,
    overlay: Option<Overlay>,
    /// In place of the footer, until the next key.
    message: Option<(Role, String)>,
}

pub enum Request {
    Quit,
    Edit(PathBuf),
    /// The snippet that the dashboard was started on cannot run.
    Fail(anyhow::Error),
}

enum Overlay {
    Picker(Box<Picker>),
    Sheet(Sheet),
    Prompt(Prompt, Input),
}

#[derive(Clone, Copy)]
enum Prompt {
    /// The value of an outside event's flag.
    Event(crate::options::events::Kind),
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
            recorder: Recorder::new(waker.clone()),
            desk: Desk::default(),
            run: Arc::new(IndexedRun::awaited(Snippet::from_text("", ""), Options::default())),
            cursor: Cursor::default(),
            marks: Marks::default(),
            player: Player::default(),
            focus: Focus::default(),
            background: Background::new(waker),
            motion: None,
            overlay: None,
            message: None,
        }
    }

    pub fn set_look(&mut self, look: Look) {
        (self.cursor.all_jobs, self.focus.pane) = (look.all_jobs, look.view.home());
        self.recorder.settings.all_jobs = look.all_jobs;
        self.look = look;
    }

    pub fn step(&self) -> StepId {
        self.cursor.step
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            view: self.look.view,
            ..Scene::new(&self.run, &self.cursor, &self.marks, self.lang)
        }
    }

    fn say(&mut self, message: impl Into<String>) {
        self.message = Some((Role::Text, message.into()));
    }

    fn complain(&mut self, message: impl Into<String>) {
        self.message = Some((Role::Error, message.into()));
    }
}
