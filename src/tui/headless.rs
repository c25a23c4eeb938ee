//! The real dashboard without a terminal: for scripted keys, recorded frames, tests and benchmarks.

use crossterm::event::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::app::{App, Document, Request};
use super::cells;
use super::keys::{self, Action, KeysError};
use super::look::Look;
use super::painter::Painter;
use super::task::Waker;
use super::theme::Theme;
use crate::experiments::Run;
use crate::lang::Lang;
use crate::options::Options;
use crate::session::pictures::{Picture, Shot};
use crate::session::{Camera, Visit};
use crate::snippet::Raw;
use crate::trace::StepId;
use crate::view::View;
use crate::view::moves::{Move, Stride};

/// The steps that some keys visit, with the notes that they type. See [`Screen::keys`].
pub fn visits(run: &Run, keys: &str) -> Result<Vec<Visit>, KeysError> {
    let mut screen = Screen::new(run, Lang::En, (120, 35));
    let app = screen.app();
    app.recorder.start_in_memory();
    app.go(Move::To(StepId::FIRST));
    screen.draw();
    for (written, key) in keys::parse(keys) {
        let (app, refusal) = (screen.app(), KeysError { key: written.to_owned() });
        if !app.is_typing() && !Action::of(key).is_some_and(Action::keeps_to_the_run) {
            return Err(refusal);
        }
        screen.send(Event::Key(key));
        screen.app().settle();
        // A choice from a list can lead to another run, which ends this recording.
        if !screen.app().recorder.is_in_memory() {
            return Err(refusal);
        }
        if matches!(screen.app().request, Some(Request::Quit)) {
            break;
        }
    }
    Ok(screen.app().recorder.visits().to_vec())
}

/// A dashboard that draws into memory. It reads no config, and starts no editor.
pub struct Screen {
    app: App,
    /// Opens what is to be shown. It is put off, since most recordings draw no frame.
    start: Option<Start>,
    size: (u16, u16),
    painter: Painter<Vec<u8>>,
}

type Start = Box<dyn FnOnce(&mut App)>;

impl Screen {
    /// The columns and rows of the frames in a recording.
    pub const RECORDING_SIZE: (u16, u16) = (100, 30);

    /// Shows a trace that has been made already.
    pub fn new(run: &Run, lang: Lang, size: (u16, u16)) -> Self {
        let run = run.clone();
        Self::starting(lang, size, move |app| app.open(Document::recorded(run)))
    }

    /// Opens a snippet as the dashboard does: it is simulated in the background, a part at a time.
    pub fn open(raw: Raw, options: Options, lang: Lang, size: (u16, u16)) -> Self {
        Self::starting(lang, size, move |app| app.open(Document::new(raw, None, options)))
    }

    /// Starts at the list of samples.
    pub fn picker(lang: Lang, size: (u16, u16)) -> Self {
        Self::starting(lang, size, App::list_samples)
    }

    pub fn with_look(mut self, look: Look) -> Self {
        self.app.set_look(look);
        self
    }

    /// Presses keys, and draws a frame after each. A character is its own key; others are named,
    /// as in `<Enter>`, `<Right>` or `<C-o>`. Nothing waits for background work.
    pub fn press(&mut self, keys: &str) {
        keys::parse(keys).into_iter().for_each(|(_, key)| self.send(Event::Key(key)));
    }

    /// Presses keys, and lets the background catch up after each.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.settle();
        for (_, key) in keys::parse(keys) {
            self.send(Event::Key(key));
            self.settle();
        }
        self
    }

    /// Handles an event and draws a frame, as the dashboard does for each.
    pub fn send(&mut self, event: Event) {
        match event {
            Event::Resize(columns, rows) => {
                self.size = (columns, rows);
                self.painter = Painter::new(Vec::new(), self.size);
            }
            _ => self.app().handle(event),
        }
        self.draw();
    }

    /// Draws a frame, down to the bytes that a terminal would be sent.
    pub fn draw(&mut self) {
        self.app();
        self.painter.out.clear();
        self.painter.draw(|buffer| self.app.draw(buffer)).expect("a write to memory cannot fail");
    }

    /// Waits for the simulation, the variables and the races, and draws them.
    pub fn settle(&mut self) {
        loop {
            self.draw();
            self.app().look_closer();
            if !self.app().settle() {
                return;
            }
        }
    }

    pub fn step(&mut self) -> StepId {
        self.app().step()
    }

    /// The steps that a stride stops at on its way through the run, the first and the last included.
    pub fn stops(&mut self, stride: Stride) -> Vec<StepId> {
        self.app().stops(stride).collect()
    }

    /// A step at rest, with its variables.
    pub fn frame(&mut self, step: StepId) -> &Buffer {
        self.photograph(step).shown()
    }

    /// The way from one step to another, at a fraction of its duration. Only the Loop view moves.
    pub fn frame_between(&mut self, from: StepId, to: StepId, fraction: f32) -> &Buffer {
        self.app();
        expose(&mut self.app, self.painter.shown_mut(), to, Some((from, fraction)));
        self.painter.shown()
    }

    /// The last frame as text.
    pub fn text(&self) -> String {
        self.painter.plain()
    }

    /// The last frame with escape sequences for its styles.
    pub fn coloured(&self) -> String {
        self.painter.ansi()
    }

    fn starting(lang: Lang, size: (u16, u16), start: impl FnOnce(&mut App) + 'static) -> Self {
        let app = App::new(Look::from(Theme::default()), lang, Waker::default());
        Self { app, start: Some(Box::new(start)), size, painter: Painter::new(Vec::new(), size) }
    }

    fn app(&mut self) -> &mut App {
        if let Some(start) = self.start.take() {
            start(&mut self.app);
        }
        &mut self.app
    }

    fn photograph(&mut self, step: StepId) -> &Painter<Vec<u8>> {
        self.app();
        expose(&mut self.app, self.painter.shown_mut(), step, None);
        &self.painter
    }
}

/// Draws a step with all that its panes wait for: at rest, or part of the way from another.
fn expose(app: &mut App, frame: &mut Buffer, step: StepId, motion: Option<(StepId, f32)>) {
    let (from, fraction) = motion.unwrap_or((step, 1.0));
    let mut draw = |app: &mut App| {
        app.freeze(from, fraction);
        frame.reset();
        app.draw(frame);
    };
    app.go(Move::To(step));
    draw(app);
    if app.look_ahead() | app.settle() {
        draw(app);
    }
}

impl Camera for Screen {
    fn size(&self) -> (u16, u16) {
        self.size
    }

    fn plain(&mut self, step: StepId) -> String {
        self.photograph(step).plain()
    }

    fn ansi(&mut self, step: StepId) -> String {
        self.photograph(step).ansi()
    }

    fn view(&self) -> View {
        self.app.look.view
    }

    fn stops(&mut self) -> Vec<StepId> {
        self.stops(Stride::Step)
    }

    fn picture(&mut self, Shot { step, view, size, motion }: Shot) -> Picture {
        let asked = self.app().look.clone();
        let mut look = asked.clone();
        look.view = view;
        self.app.set_look(look);
        let mut frame = Buffer::empty(Rect::new(0, 0, size.0, size.1));
        expose(&mut self.app, &mut frame, step, motion);
        let picture = cells::picture(&frame, usize::from(size.1) - 1, &asked.theme);
        self.app.set_look(asked);
        picture
    }
}
