//! A paragraph of an answer, which may lead somewhere.

use unicode_width::UnicodeWidthStr;

use crate::explain::Finding;
use crate::trace::{Schedule, StepId};
use crate::view::role::Role;
use crate::view::text::{Excerpt, Line, Span, padded, wrap};

/// What an entry leads to.
#[derive(Clone)]
pub enum Choice {
    Step(StepId),
    Finding(Finding),
    Event(super::Offer),
    /// One of the loops of a traced command.
    Process(usize),
    Schedule(Schedule, StepId),
}

pub struct Entry {
    /// Hangs in the margin: a key, a number or a glyph.
    pub lead: String,
    pub text: String,
    pub role: Role,
    /// The text keeps its line breaks and spaces.
    pub verbatim: bool,
    pub choice: Option<Choice>,
}

impl Entry {
    pub fn new(role: Role, text: impl Into<String>) -> Self {
        Self { lead: String::new(), text: text.into(), role, verbatim: false, choice: None }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::new(Role::Text, text)
    }

    pub fn gap() -> Self {
        Self::text("")
    }

    pub fn led_by(self, lead: impl Into<String>) -> Self {
        Self { lead: lead.into(), ..self }
    }

    pub fn verbatim(self) -> Self {
        Self { verbatim: true, ..self }
    }

    pub fn choosing(self, choice: Choice) -> Self {
        Self { choice: Some(choice), ..self }
    }

    pub fn lines(&self, width: usize) -> Vec<Line> {
        let room = width.saturating_sub(self.lead.width());
        let texts = match self.verbatim {
            true => self.text.lines().map(String::from).collect(),
            false => wrap(&self.text, room),
        };
        let line = |(index, text): (usize, &String)| {
            let lead = padded(if index == 0 { &self.lead } else { "" }, self.lead.width());
            let text = Excerpt::of(text, self.role, 0, room);
            [Span::new(Role::Key, lead)].into_iter().chain(text).collect()
        };
        texts.iter().enumerate().map(line).collect()
    }
}
