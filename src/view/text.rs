//! Text with roles in place of colours, cut so that nothing spills over or steers a terminal.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::role::Role;
pub use crate::explain::padded;
use crate::explain::{printable, wrapped};
use crate::trace::{JobId, Phase, Queue};

const TAB: usize = 4;

/// How a piece of text is set. A theme turns it into colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    /// Without one, the text looks like what it lies on.
    pub role: Option<Role>,
    /// It has just changed, and stands out.
    pub is_lit: bool,
    /// What it lies on, if not on its row.
    pub ground: Option<Role>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: Cow<'static, str>,
    pub ink: Ink,
    pub actor: Option<Actor>,
}

/// What a span is, for following it from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Card(JobId),
    /// A job's tag beside the line that made it.
    Tag(JobId),
    /// The jobs of a queue that are out of sight.
    Overflow(Queue),
    StackTop,
    /// The arrow at the running line.
    Pointer,
    Printed(usize),
    /// Where the ring's marker stands in a phase.
    Stop(Phase),
    /// The way back from the ring's last phase to its first.
    Track,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub spans: Vec<Span>,
}

impl Ink {
    pub const PLAIN: Self = Self { role: None, is_lit: false, ground: None };

    pub fn lit(role: Role, is_lit: bool) -> Self {
        Self { role: Some(role), is_lit, ground: None }
    }

    pub fn on(self, ground: Role) -> Self {
        Self { ground: Some(ground), ..self }
    }
}

impl From<Role> for Ink {
    fn from(role: Role) -> Self {
        Self::lit(role, false)
    }
}

impl Span {
    pub fn new(ink: impl Into<Ink>, text: impl Into<Cow<'static, str>>) -> Self {
        Self { text: text.into(), ink: ink.into(), actor: None }
    }

    pub fn playing(self, actor: Actor) -> Self {
        Self { actor: Some(actor), ..self }
    }

    pub fn width(&self) -> usize {
        self.text.width()
    }
}

pub fn muted(text: impl Into<Cow<'static, str>>) -> Span {
    Span::new(Role::Muted, text)
}

impl From<&'static str> for Span {
    fn from(text: &'static str) -> Self {
        Self::new(Ink::PLAIN, text)
    }
}

impl From<String> for Span {
    fn from(text: String) -> Self {
        Self::new(Ink::PLAIN, text)
    }
}

impl Line {
    pub fn width(&self) -> usize {
        self.spans.iter().map(Span::width).sum()
    }

    pub fn push(&mut self, span: impl Into<Span>) {
        self.spans.push(span.into());
    }

    /// Filled with spaces up to a width.
    pub fn padded(mut self, width: usize) -> Self {
        self.push(" ".repeat(width.saturating_sub(self.width())));
        self
    }

    pub fn playing(self, actor: Actor) -> Self {
        self.into_iter().map(|span| span.playing(actor)).collect()
    }

    /// Cut down to a width, with an ellipsis if any of it is lost.
    pub fn clipped(&self, width: usize) -> Self {
        if self.width() <= width {
            return self.clone();
        }
        let mut room = width.saturating_sub(1);
        let mut kept = Self::default();
        for span in &self.spans {
            if let Some(left) = room.checked_sub(span.width()) {
                room = left;
                kept.push(span.clone());
                continue;
            }
            let fits = |grapheme: &&str| {
                room.checked_sub(grapheme.width()).map(|left| room = left).is_some()
            };
            let start: String = span.text.graphemes(true).take_while(fits).collect();
            kept.push(Span { text: (start + "…").into(), ..*span });
            break;
        }
        kept
    }
}

impl<T: Into<Span>> From<T> for Line {
    fn from(span: T) -> Self {
        Self { spans: vec![span.into()] }
    }
}

impl From<Vec<Span>> for Line {
    fn from(spans: Vec<Span>) -> Self {
        Self { spans }
    }
}

impl FromIterator<Span> for Line {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        Self { spans: spans.into_iter().collect() }
    }
}

impl Extend<Span> for Line {
    fn extend<I: IntoIterator<Item = Span>>(&mut self, spans: I) {
        self.spans.extend(spans);
    }
}

impl IntoIterator for Line {
    type Item = Span;
    type IntoIter = std::vec::IntoIter<Span>;

    fn into_iter(self) -> Self::IntoIter {
        self.spans.into_iter()
    }
}

/// Breaks prose into lines no wider than `width`.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let text = printable(text).replace('\t', " ");
    wrapped(&text, width.max(2)).into_iter().map(String::from).collect()
}

/// A stretch of columns of one line of the user's text, which may be of any length and hold
/// anything. Tabs are expanded and control characters spelled out.
pub struct Excerpt {
    spans: Vec<Span>,
    column: usize,
    from: usize,
    to: usize,
}

impl Excerpt {
    pub fn new(from: usize, width: usize) -> Self {
        Self { spans: Vec::new(), column: 0, from, to: from + width }
    }

    /// Whether more would be out of sight. It takes one column too many, to show that it is cut.
    pub fn is_full(&self) -> bool {
        self.column > self.to
    }

    pub fn push(&mut self, text: &str, ink: impl Into<Ink>) {
        // Bounds the work on text that takes up no columns.
        let text = &text[..text.floor_char_boundary(self.to * 32 + 64)];
        let mut shown = String::new();
        for grapheme in text.graphemes(true) {
            if self.is_full() {
                break;
            }
            let symbol = match grapheme {
                "\t" => " ".repeat(TAB - self.column % TAB).into(),
                _ => printable(grapheme),
            };
            let end = self.column + symbol.width();
            if self.column >= self.from {
                shown.push_str(&symbol);
            } else if end > self.from {
                shown.push_str(&" ".repeat(end - self.from));
            }
            self.column = end;
        }
        if !shown.is_empty() {
            self.spans.push(Span::new(ink, shown));
        }
    }

    pub fn into_spans(self) -> Vec<Span> {
        self.spans
    }

    /// The same for text in one ink.
    pub fn of(text: &str, ink: impl Into<Ink>, from: usize, width: usize) -> Vec<Span> {
        let mut excerpt = Self::new(from, width);
        excerpt.push(text, ink);
        excerpt.spans
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, from: usize, width: usize) -> String {
        let line = Line::from(Excerpt::of(text, Ink::PLAIN, from, width));
        line.clipped(width).into_iter().map(|span| span.text).collect()
    }

    #[test]
    fn any_text_keeps_to_its_columns() {
        assert_eq!(shown("a\tb", 0, 6), "a   b");
        assert_eq!(shown("微任务队列", 0, 6), "微任…");
        assert_eq!(shown("微任务", 1, 6), " 任务");
        assert_eq!(shown("\x1b[2J", 0, 7), "\\x1b[2J");
        assert_eq!(shown("abcdefg", 0, 6), "abcde…");
    }
}
