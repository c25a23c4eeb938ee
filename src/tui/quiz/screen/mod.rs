//! The quiz on the dashboard's panes.

mod draw;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crossterm::event::{Event, KeyCode};

use crate::trace::StepId;
use crate::tui::look::Look;
use crate::tui::task::{Patience, Task, Waker};
use crate::tui::terminal::{Input, Terminal};
use crate::view::index::IndexedRun;
use crate::view::quiz::{Prepared, Question, Quiz, Stage};

/// Plays the quiz in the terminal, and gives the exit code.
pub fn play(quiz: &mut Quiz, look: Look) -> anyhow::Result<u8> {
    let mut terminal = Terminal::open(false)?;
    let mut screen = Screen::new(quiz, look);
    terminal.wake_on(&screen.waker);
    while !screen.is_closed {
        terminal.draw(|buffer| screen.draw(buffer))?;
        match terminal.next(None)? {
            Input::Event(Event::Key(key)) => screen.press(key.code),
            Input::Quit(code) => return Ok(code),
            _ => {}
        }
        screen.collect(Patience::Grace);
    }
    Ok(0)
}

pub struct Screen<'a> {
    quiz: &'a mut Quiz,
    look: Look,
    run: IndexedRun,
    step: StepId,
    selected: usize,
    /// The first row of source in sight, once the user has scrolled.
    source_top: Option<usize>,
    /// The row that was first in the last frame, from which scrolling starts.
    drawn_top: usize,
    /// The first row of the message in sight.
    message_top: usize,
    is_closed: bool,
    waker: Waker,
    preparing: Option<Task<Prepared>>,
    /// The keys that are meant for the program being prepared.
    typed_ahead: Vec<KeyCode>,
}

impl<'a> Screen<'a> {
    pub fn new(quiz: &'a mut Quiz, look: Look) -> Self {
        let (run, step) = (IndexedRun::new(quiz.round.run().clone()), quiz.round.horizon());
        Self {
            quiz,
            look,
            run,
            step,
            selected: 0,
            source_top: None,
            drawn_top: 0,
            message_top: 0,
            is_closed: false,
            waker: Waker::default(),
            preparing: None,
            typed_ahead: Vec::new(),
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        const PAGE: usize = 8;
        match (key, &self.quiz.stage) {
            (KeyCode::Char('q') | KeyCode::Esc, _) | (KeyCode::Enter, Stage::Over) => {
                self.is_closed = true
            }
            (_, Stage::Preparing(_)) => self.typed_ahead.push(key),
            (KeyCode::Left | KeyCode::Char('h'), _) => {
                self.go_to(self.step.index().saturating_sub(1))
            }
            (KeyCode::Right | KeyCode::Char('l'), _) => self.go_to(self.step.index() + 1),
            (KeyCode::PageUp, _) => self.source_top = Some(self.drawn_top.saturating_sub(PAGE)),
            (KeyCode::PageDown, _) => self.source_top = Some(self.drawn_top + PAGE),
            (KeyCode::Up | KeyCode::Char('k'), Stage::Asking(Question { choices, .. })) => {
                self.selected = (self.selected + choices.len() - 1) % choices.len();
            }
            (KeyCode::Down | KeyCode::Char('j'), Stage::Asking(Question { choices, .. })) => {
                self.selected = (self.selected + 1) % choices.len();
            }
            (KeyCode::Up | KeyCode::Char('k'), _) => {
                self.message_top = self.message_top.saturating_sub(1)
            }
            (KeyCode::Down | KeyCode::Char('j'), _) => self.message_top += 1,
            (KeyCode::Enter | KeyCode::Char(' '), Stage::Asking(_)) => self.answer(self.selected),
            (KeyCode::Char('s'), Stage::Asking(_)) if self.quiz.has_more_programs() => {
                self.proceed()
            }
            (KeyCode::Char(typed), Stage::Asking(question)) => {
                if let Some(choice) = question.find(&typed.to_string()) {
                    self.answer(choice);
                }
            }
            (KeyCode::Enter | KeyCode::Char(' '), _) => self.proceed(),
            _ => {}
        }
    }

    /// Takes in the next program, if it is ready in time, and the keys that waited for it.
    pub fn collect(&mut self, patience: Patience) {
        while let Some(prepared) = self.preparing.as_ref().and_then(|task| task.wait(patience)) {
            self.preparing = None;
            self.quiz.begin(prepared);
            self.follow_quiz();
            std::mem::take(&mut self.typed_ahead).into_iter().for_each(|key| self.press(key));
        }
    }

    fn answer(&mut self, choice: usize) {
        self.quiz.answer(choice);
        self.follow_quiz();
    }

    fn proceed(&mut self) {
        self.quiz.proceed();
        if let Stage::Preparing(programs) = &self.quiz.stage {
            let programs = programs.clone();
            self.preparing = Some(Task::spawn(&self.waker, |control| programs.prepare(control)));
        }
        self.follow_quiz();
    }

    fn follow_quiz(&mut self) {
        if !Arc::ptr_eq(&self.run.trace, self.quiz.round.trace()) {
            self.run = IndexedRun::new(self.quiz.round.run().clone());
        }
        (self.selected, self.message_top, self.source_top) = (0, 0, None);
        self.step = match &self.quiz.stage {
            Stage::Answered(verdict) => verdict.step,
            _ => self.quiz.round.horizon(),
        };
    }

    /// Steps within what has been revealed.
    fn go_to(&mut self, step: usize) {
        self.step = StepId::new(step).min(self.quiz.round.horizon());
        self.source_top = None;
    }
}
