//! Many frames in little room: most of a frame is in the one before it, and is kept once.

use indexmap::IndexSet;

use super::drawing::Inks;
use super::{Cell, Ink, Picture};

/// A piece of drawing by its index, and the row that it stands in.
pub type Placed = (usize, usize);

#[derive(Default)]
pub struct Album {
    pub inks: Inks,
    /// As SVG.
    pub pieces: IndexSet<String>,
    /// The ink of plain text.
    pub plain: Option<Ink>,
}

impl Album {
    /// Rows are cut at the borders of panes, since each pane changes by itself.
    pub fn add(&mut self, picture: &Picture) -> Vec<Placed> {
        let ground = self.plain.get_or_insert(picture.plain).back;
        let is_border = |cell: &Cell| matches!(&*cell.symbol, "│" | "┃" | "├" | "┤");
        let mut placed = Vec::new();
        for (row, cells) in picture.rows.iter().enumerate() {
            for stretch in cells.chunk_by(|one, next| !is_border(one) && !is_border(next)) {
                let piece = self.inks.draw(stretch, ground);
                if !piece.is_empty() {
                    placed.push((self.pieces.insert_full(piece).0, row));
                }
            }
        }
        placed
    }
}
