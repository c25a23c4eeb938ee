//! Many frames in little room: most of a frame is in the one before it, and is kept once.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::drawing::Inks;
use super::{Cell, Ink, Picture, Rgb};

/// A piece of drawing by its index, and the row that it stands in.
pub type Placed = (usize, usize);

/// Some hundred frames' worth.
const STRETCHES_KEPT: usize = 10_000;

#[derive(Default)]
pub struct Album {
    pub inks: Inks,
    /// As SVG.
    pub pieces: IndexSet<String>,
    /// The ink of plain text.
    pub plain: Option<Ink>,
    /// The piece for each of the latest stretches of cells, unless it is blank.
    drawn: FxHashMap<Vec<Cell>, Option<usize>>,
}

impl Album {
    /// Rows are cut at the borders of panes, since each pane changes by itself.
    pub fn add(&mut self, picture: &Picture) -> Vec<Placed> {
        let ground = self.plain.get_or_insert(picture.plain).back;
        let is_border = |cell: &Cell| matches!(&*cell.symbol, "│" | "┃" | "├" | "┤");
        let mut placed = Vec::new();
        for (row, cells) in picture.rows.iter().enumerate() {
            for stretch in cells.chunk_by(|one, next| !is_border(one) && !is_border(next)) {
                placed.extend(self.piece_for(stretch, ground).map(|piece| (piece, row)));
            }
        }
        placed
    }

    /// Numbering starts again after this.
    pub fn take_pieces(&mut self) -> Vec<String> {
        self.drawn.clear();
        self.pieces.drain(..).collect()
    }

    fn piece_for(&mut self, stretch: &[Cell], ground: Rgb) -> Option<usize> {
        if let Some(&known) = self.drawn.get(stretch) {
            return known;
        }
        if self.drawn.len() == STRETCHES_KEPT {
            self.drawn.clear();
        }
        let svg = self.inks.draw(stretch, ground);
        let piece = (!svg.is_empty()).then(|| self.pieces.insert_full(svg).0);
        self.drawn.insert(stretch.to_vec(), piece);
        piece
    }
}
