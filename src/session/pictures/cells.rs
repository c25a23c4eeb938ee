//! A frame of the dashboard, with its colours settled.

use compact_str::CompactString;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub type Rgb = [u8; 3];

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The ink of plain text.
    pub plain: Ink,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub symbol: CompactString,
    pub column: u16,
    /// Two for a wide character.
    pub columns: u16,
    pub ink: Ink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink {
    pub fore: Rgb,
    pub back: Rgb,
    pub bold: bool,
    pub italic: bool,
    pub underlined: bool,
    pub crossed_out: bool,
}

impl Cell {
    pub fn row(text: &str, mut column: u16, ink: Ink) -> Vec<Self> {
        let cell = |symbol: &str| {
            let cell = Self { symbol: symbol.into(), column, columns: symbol.width() as u16, ink };
            column += cell.columns;
            cell
        };
        text.graphemes(true).map(cell).collect()
    }
}
