//! A frame for a picture, which has no terminal to choose its colours.

use ratatui::buffer::{Buffer, CellWidth};
use ratatui::style::{Color, Modifier, Style};

use super::painter::{BASIC, visible_rows};
use super::theme::Theme;
use crate::session::pictures::{Cell, Ink, Picture, Rgb};
use crate::view::role::Role;

const INK: Rgb = [0xd0, 0xd0, 0xd0];
const GROUND: Rgb = [0x1c, 0x1c, 0x1c];

/// Black to white, as a terminal with that ground has them. The bright ones look the same.
const PALETTE: [Rgb; 8] = [
    [0x00, 0x00, 0x00],
    [0xe5, 0x53, 0x4b],
    [0x57, 0xab, 0x5a],
    [0xd4, 0xa7, 0x2c],
    [0x53, 0x9b, 0xf5],
    [0xc6, 0x78, 0xdd],
    [0x39, 0xc5, 0xcf],
    INK,
];
const DARK_GREY: Rgb = [0x80, 0x80, 0x80];

/// The first `rows` rows of a frame.
pub fn picture(frame: &Buffer, rows: usize, theme: &Theme) -> Picture {
    let row = |cells: Vec<&ratatui::buffer::Cell>| {
        let mut column = 0;
        let cell = |cell: &ratatui::buffer::Cell| {
            let columns = cell.cell_width().max(1);
            column += columns;
            Cell {
                symbol: cell.symbol().into(),
                column: column - columns,
                columns,
                ink: ink(cell.style()),
            }
        };
        cells.into_iter().map(cell).collect()
    };
    Picture {
        plain: ink(theme[Role::Text]),
        rows: visible_rows(frame).take(rows).map(|cells| row(cells.collect())).collect(),
    }
}

fn ink(style: Style) -> Ink {
    let has = |modifier| style.add_modifier.contains(modifier);
    let (mut fore, mut back) =
        (style.fg.and_then(rgb).unwrap_or(INK), style.bg.and_then(rgb).unwrap_or(GROUND));
    if has(Modifier::REVERSED) {
        std::mem::swap(&mut fore, &mut back);
    }
    if has(Modifier::DIM) {
        fore = [0, 1, 2].map(|channel| fore[channel].midpoint(back[channel]));
    }
    let [bold, italic, underlined, crossed_out] =
        [Modifier::BOLD, Modifier::ITALIC, Modifier::UNDERLINED, Modifier::CROSSED_OUT].map(has);
    Ink { fore, back, bold, italic, underlined, crossed_out }
}

fn rgb(colour: Color) -> Option<Rgb> {
    match colour {
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
        Color::Indexed(index @ 16..) => Some(Theme::xterm_rgb(index)),
        Color::Indexed(index) => rgb(BASIC[usize::from(index)]),
        Color::DarkGray => Some(DARK_GREY),
        _ => BASIC.iter().position(|&basic| basic == colour).map(|index| PALETTE[index % 8]),
    }
}
