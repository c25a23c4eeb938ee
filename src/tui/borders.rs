//! Boxes that share their borders, which leaves more rows for what is in them.

use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::role::Role;
use super::text::{clipped, inset, put_ends, row_of};
use super::theme::Theme;

const CAPTION_WORTH_CUTTING: usize = 14;

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;

/// The glyph for each combination of arms.
const JOINTS: [&str; 16] =
    [" ", "│", "│", "│", "─", "╯", "╮", "┤", "─", "╰", "╭", "├", "─", "┴", "┬", "┼"];

/// Outlines each box. Where outlines meet, they are joined.
pub fn draw(boxes: impl IntoIterator<Item = Rect>, style: Style, buffer: &mut Buffer) {
    let mut arms = vec![0_u8; buffer.content.len()];
    let screen = buffer.area;
    for area in boxes.into_iter().map(|area| area.intersection(screen)) {
        if area.is_empty() {
            continue;
        }
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        let mut reach = |x, y, arm| arms[buffer.index_of(x, y)] |= arm;
        for (x, y) in (area.x..right).flat_map(|x| [(x, area.y), (x, bottom)]) {
            reach(x, y, RIGHT);
            reach(x + 1, y, LEFT);
        }
        for (x, y) in (area.y..bottom).flat_map(|y| [(area.x, y), (right, y)]) {
            reach(x, y, DOWN);
            reach(x, y + 1, UP);
        }
    }
    for (cell, arms) in buffer.content.iter_mut().zip(arms).filter(|&(_, arms)| arms != 0) {
        cell.set_symbol(JOINTS[usize::from(arms)]).set_style(style);
    }
}

/// Writes a title, and a caption opposite it, into the top border of a box.
pub fn title(
    theme: &Theme,
    (title, focused): (&str, bool),
    mut caption: Line<'static>,
    area: Rect,
    buffer: &mut Buffer,
) {
    let role = if focused { Role::Focus } else { Role::Title };
    let mut title = Line::from(vec![" ".into(), theme.span(role, title.to_owned()), " ".into()]);
    if !caption.spans.is_empty() {
        // Corners, a stretch of border on either side of it, and its own margins.
        caption = clipped(
            &caption,
            usize::from(area.width).saturating_sub(title.width() + 6).max(CAPTION_WORTH_CUTTING),
        );
        caption.spans.insert(0, " ".into());
        caption.push_span(" ");
    }
    // The border underneath must not lend them its style.
    let text = Style::reset().patch(theme[Role::Text]);
    for span in title.spans.iter_mut().chain(&mut caption.spans) {
        span.style = text.patch(span.style);
    }
    let row = row_of(area, 0);
    put_ends(
        buffer,
        Rect { width: row.width.saturating_sub(3), ..inset(row, 1) },
        &title,
        &caption,
    );
}

/// Marks, on the right border, which part of `total` rows is in sight.
pub fn scroll_bar((top, total): (usize, usize), inside: Rect, buffer: &mut Buffer) {
    let height = usize::from(inside.height);
    if total <= height || height == 0 {
        return;
    }
    let length = (height * height / total).max(1);
    let start = (top * (height - length)).div_ceil(total - height);
    for row in start..start + length {
        let cell = buffer.cell_mut((inside.right(), inside.y + row as u16));
        if let Some(cell) = cell.filter(|cell| cell.symbol() == "│") {
            cell.set_symbol("┃");
        }
    }
}

/// A box without its border.
pub fn inside(area: Rect) -> Rect {
    Rect { y: area.y + 1, height: area.height.saturating_sub(2), ..inset(area, 1) }
}

/// Splits a box into a left and a right one that share a border.
pub fn split(area: Rect, left_width: u16) -> (Rect, Rect) {
    let width = left_width.min(area.width);
    let shared = width.saturating_sub(1);
    (Rect { width, ..area }, Rect { x: area.x + shared, width: area.width - shared, ..area })
}

/// Empties an area, for something to be drawn over it.
pub fn clear(area: Rect, style: Style, buffer: &mut Buffer) {
    let area = area.intersection(buffer.area);
    for position in area.positions() {
        buffer[position].reset();
        buffer[position].set_style(style);
    }
    // Half of a wide character cannot stay.
    for y in area.top()..area.bottom() {
        let before = area.x.checked_sub(1).and_then(|x| buffer.cell_mut((x, y)));
        if let Some(cell) = before.filter(|cell| cell.cell_width() > 1) {
            cell.set_char(' ');
        }
    }
}
