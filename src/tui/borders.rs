//! Boxes that share their borders, which leaves more rows for what is in them.

use ratatui::layout::Rect;

use super::canvas::{Canvas, inset, right_width, row_of};
use crate::view::role::Role;
use crate::view::text::{Line, Span};

const CAPTION_WORTH_CUTTING: usize = 14;

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;

/// The glyph for each combination of arms.
const JOINTS: [&str; 16] =
    [" ", "│", "│", "│", "─", "╯", "╮", "┤", "─", "╰", "╭", "├", "─", "┴", "┬", "┼"];

/// Outlines each box. Where outlines meet, they are joined.
pub fn draw(boxes: impl IntoIterator<Item = Rect>, role: Role, canvas: &mut Canvas) {
    let (style, buffer) = (canvas.theme[role], &mut *canvas.buffer);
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
pub fn title((title, focused): (&str, bool), mut caption: Line, area: Rect, canvas: &mut Canvas) {
    let role = if focused { Role::Focus } else { Role::Title };
    let title = Line::from(vec![" ".into(), Span::new(role, title.to_owned()), " ".into()]);
    if !caption.spans.is_empty() {
        // Corners, a stretch of border on either side of it, and its own margins.
        let room = usize::from(area.width).saturating_sub(title.width() + 6);
        caption = caption.clipped(room.max(CAPTION_WORTH_CUTTING));
        caption.spans.insert(0, " ".into());
        caption.push(" ");
    }
    let row = Rect { width: area.width.saturating_sub(3), ..inset(row_of(area, 0), 1) };
    // The border underneath must not lend them its style.
    let width = right_width(row.width.into(), &title, &caption) as u16;
    canvas.bleach(Rect { width: row.width.min(title.width() as u16), ..row });
    canvas.bleach(Rect { x: row.right() - width, width, ..row });
    canvas.put_ends(row, &title, &caption);
}

/// Marks, on the right border, which part of `total` rows is in sight.
pub fn scroll_bar((top, total): (usize, usize), inside: Rect, canvas: &mut Canvas) {
    let height = usize::from(inside.height);
    if total <= height || height == 0 {
        return;
    }
    let length = (height * height / total).max(1);
    let start = (top * (height - length)).div_ceil(total - height);
    for row in start..start + length {
        let cell = canvas.buffer.cell_mut((inside.right(), inside.y + row as u16));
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
