//! The cells of a frame, and the theme that colours what is put into them.

use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::theme::Theme;
use crate::view::role::Role;
use crate::view::text::{Actor, Ink, Line, Span, muted};

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub spots: Spots,
}

/// Where each actor has been drawn.
#[derive(Clone, Debug, Default)]
pub struct Spots(pub Vec<(Actor, Rect)>);

impl Spots {
    pub fn of(&self, actor: Actor) -> Option<Rect> {
        self.0.iter().find(|spot| spot.0 == actor).map(|spot| spot.1)
    }

    pub fn at(&self, position: Position) -> Option<Actor> {
        self.0.iter().find(|spot| spot.1.contains(position)).map(|spot| spot.0)
    }

    fn add(&mut self, actor: Actor, area: Rect) {
        match self.0.iter_mut().rfind(|spot| spot.0 == actor) {
            Some((_, known)) => *known = known.union(area),
            None => self.0.push((actor, area)),
        }
    }
}

impl<'a> Canvas<'a> {
    /// Lays the theme's background over an empty buffer.
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Self {
        buffer.set_style(buffer.area, theme[Role::Text]);
        Self { buffer, theme, spots: Spots::default() }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Draws a line in the first row of `area`. What does not fit gives way to an ellipsis.
    pub fn put(&mut self, area: Rect, line: &Line) {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return;
        }
        let mut x = area.x;
        for span in line.clipped(area.width.into()) {
            let (room, style) = (usize::from(area.right() - x), self.theme.style(span.ink));
            let end = self.buffer.set_stringn(x, area.y, span.text, room, style).0;
            if let Some(actor) = span.actor {
                self.spots.add(actor, Rect::new(x, area.y, end - x, 1));
            }
            x = end;
        }
    }

    /// Draws one line from the left and another from the right. The left one has first call on the
    /// room, unless the right one is as short as a line number.
    pub fn put_ends(&mut self, area: Rect, left: &Line, right: &Line) {
        let width = right_width(area.width.into(), left, right) as u16;
        self.put(Rect { width: area.width - width - u16::from(width > 0), ..area }, left);
        self.put(Rect { x: area.right() - width, width, ..area }, right);
    }

    /// Adds a style to what is there.
    pub fn tint(&mut self, area: Rect, ink: impl Into<Ink>) {
        self.buffer.set_style(area, self.theme.style(ink.into()));
    }

    /// Takes every style off what is there.
    pub fn bleach(&mut self, area: Rect) {
        self.buffer.set_style(area, Style::reset().patch(self.theme[Role::Text]));
    }

    /// Empties an area, for something to be drawn over it.
    pub fn clear(&mut self, area: Rect) {
        let area = area.intersection(self.area());
        area.positions().for_each(|position| self.buffer[position].reset());
        self.tint(area, Role::Text);
        // Half of a wide character cannot stay.
        for y in area.top()..area.bottom() {
            let before = area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
            if let Some(cell) = before.filter(|cell| cell.cell_width() > 1) {
                cell.set_char(' ');
            }
        }
    }
}

/// The columns that [`Canvas::put_ends`] gives to the right line.
pub fn right_width(whole: usize, left: &Line, right: &Line) -> usize {
    const ALWAYS_SHOWN: usize = 5;
    const WORTH_CUTTING: usize = 16;
    let room = whole.saturating_sub(left.width() + 1);
    match right.width() {
        width @ ..=ALWAYS_SHOWN => width.min(whole / 3),
        width if width <= room => width,
        _ if room > WORTH_CUTTING => room - 1,
        _ => 0,
    }
}

/// A footer's worth of keys, each with a word on what it does.
pub fn hints(keys: impl IntoIterator<Item = (String, &'static str)>) -> Line {
    let hint = |(key, word)| [Span::new(Role::Key, key), muted(format!(" {word}  "))];
    keys.into_iter().flat_map(hint).collect()
}

/// One row of an area; empty if the area has no such row.
pub fn row_of(area: Rect, row: usize) -> Rect {
    let height = u16::from(row < usize::from(area.height));
    Rect { y: area.y.saturating_add(row as u16), height, ..area }
}

/// The row that is the `nth` from the bottom, counting from 1.
pub fn row_from_bottom(area: Rect, nth: usize) -> Rect {
    row_of(area, usize::from(area.height).saturating_sub(nth))
}

/// An area less some columns on either side.
pub fn inset(area: Rect, columns: u16) -> Rect {
    Rect { x: area.x + columns, width: area.width.saturating_sub(2 * columns), ..area }
}
