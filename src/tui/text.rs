//! Putting text into cells, so that nothing spills over, steers the terminal or slips out of line.

use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::role::Role;
use super::theme::Theme;
pub use crate::explain::padded;
use crate::explain::{printable, wrapped};

const TAB: usize = 4;

/// Draws a line in the first row of `area`. What does not fit gives way to an ellipsis.
pub fn put(buffer: &mut Buffer, area: Rect, line: &Line) {
    let area = area.intersection(buffer.area);
    if area.is_empty() {
        return;
    }
    let shortened = (line.width() > area.width.into()).then(|| clipped(line, area.width.into()));
    buffer.set_line(area.x, area.y, shortened.as_ref().unwrap_or(line), area.width);
}

/// A line cut down to a width, with an ellipsis if any of it is lost.
pub fn clipped<'a>(line: &Line<'a>, width: usize) -> Line<'a> {
    if line.width() <= width {
        return line.clone();
    }
    let mut room = width.saturating_sub(1);
    let mut kept = Line::default();
    for span in &line.spans {
        if let Some(left) = room.checked_sub(span.width()) {
            room = left;
            kept.push_span(span.clone());
            continue;
        }
        let fits =
            |grapheme: &&str| room.checked_sub(grapheme.width()).map(|left| room = left).is_some();
        let start: String = span.content.graphemes(true).take_while(fits).collect();
        kept.push_span(Span::styled(start + "…", span.style));
        break;
    }
    kept
}

/// Draws one line from the left and another from the right. The left one has first call on the
/// room, unless the right one is as short as a line number.
pub fn put_ends(buffer: &mut Buffer, area: Rect, left: &Line, right: &Line) {
    const ALWAYS_SHOWN: usize = 5;
    const WORTH_CUTTING: usize = 16;
    let room = usize::from(area.width).saturating_sub(left.width() + 1);
    let width = match right.width() {
        width @ ..=ALWAYS_SHOWN => width.min(usize::from(area.width) / 3),
        width if width <= room => width,
        _ if room > WORTH_CUTTING => room - 1,
        _ => 0,
    } as u16;
    put(buffer, Rect { width: area.width - width - u16::from(width > 0), ..area }, left);
    put(buffer, Rect { x: area.right() - width, width, ..area }, right);
}

/// A footer's worth of keys, each with a word on what it does.
pub fn hints(
    theme: &Theme,
    keys: impl IntoIterator<Item = (String, &'static str)>,
) -> Line<'static> {
    let hint =
        |(key, word)| [theme.span(Role::Key, key), theme.span(Role::Muted, format!(" {word}  "))];
    keys.into_iter().flat_map(hint).collect()
}

/// One row of an area; empty if the area has no such row.
pub fn row_of(area: Rect, row: usize) -> Rect {
    let height = u16::from(row < area.height.into());
    Rect { y: area.y.saturating_add(row as u16), height, ..area }
}

/// An area less some columns on either side.
pub fn inset(area: Rect, columns: u16) -> Rect {
    Rect { x: area.x + columns, width: area.width.saturating_sub(2 * columns), ..area }
}

/// Breaks prose into lines no wider than `width`.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let text = printable(text).replace('\t', " ");
    wrapped(&text, width.max(2)).into_iter().map(String::from).collect()
}

/// A stretch of columns of one line of the user's text, which may be of any length and hold
/// anything. Tabs are expanded and control characters spelled out.
pub struct Excerpt {
    spans: Vec<Span<'static>>,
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

    pub fn push(&mut self, text: &str, style: Style) {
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
            let end = self.column
                + if symbol.is_ascii() { symbol.len() } else { symbol.cell_width().into() };
            if self.column >= self.from {
                shown.push_str(&symbol);
            } else if end > self.from {
                shown.push_str(&" ".repeat(end - self.from));
            }
            self.column = end;
        }
        if !shown.is_empty() {
            self.spans.push(Span::styled(shown, style));
        }
    }

    pub fn into_spans(self) -> Vec<Span<'static>> {
        self.spans
    }

    /// The same for text in one style.
    pub fn of(text: &str, style: Style, from: usize, width: usize) -> Vec<Span<'static>> {
        let mut excerpt = Self::new(from, width);
        excerpt.push(text, style);
        excerpt.spans
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, from: usize, width: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, 1));
        let line = Line::from(Excerpt::of(text, Style::new(), from, width.into()));
        let area = buffer.area;
        put(&mut buffer, area, &line);
        buffer
    }

    #[test]
    fn any_text_keeps_to_its_columns() {
        assert_eq!(shown("a\tb", 0, 6), Buffer::with_lines(["a   b "]));
        assert_eq!(shown("微任务队列", 0, 6), Buffer::with_lines(["微任… "]));
        assert_eq!(shown("微任务", 1, 6), Buffer::with_lines([" 任务 "]));
        assert_eq!(shown("\x1b[2J", 0, 7), Buffer::with_lines(["\\x1b[2J"]));
        assert_eq!(shown("abcdefg", 0, 6), Buffer::with_lines(["abcde…"]));
    }
}
