//! Which pane has the keys, how far each is scrolled, and where the last frame put them.

use ratatui::layout::{Position, Rect};

use crate::trace::FileId;
use crate::tui::canvas::Spots;
use crate::tui::panes::{Scroll, Shown};
use crate::view::moves::Direction;
use crate::view::panes::{Pane, Subject};
use crate::view::waterfall::Lens;

const PAN_COLUMNS: isize = 16;

#[derive(Default)]
pub struct Focus {
    pub pane: Pane,
    pub is_zoomed: bool,
    scrolls: [Scroll; Pane::ALL.len()],
    pub shown: Vec<Shown>,
    pub timeline: Rect,
    pub spots: Spots,
    /// Of the whole screen.
    pub width: u16,
}

impl Focus {
    /// How far a pane is scrolled, and whether it has the focus.
    pub fn state_of(&self, pane: Pane) -> (Scroll, bool) {
        (self.scrolls[pane as usize], self.pane == pane)
    }

    /// Lets every pane follow the step again.
    pub fn unscroll(&mut self) {
        let lens = Lens { shift: 0, ..*self.lens() };
        self.scrolls = Default::default();
        *self.lens() = lens;
    }

    /// The waterfall's.
    pub fn lens(&mut self) -> &mut Lens {
        &mut self.scrolls[Pane::Waterfall as usize].lens
    }

    /// Drops what the last frame showed, which was of another run.
    pub fn forget(&mut self) {
        (self.shown, self.spots, self.scrolls) = Default::default();
    }

    /// What the selected row of the focused pane stands for.
    pub fn subject(&self) -> Option<Subject> {
        let shown = self.focused()?;
        shown.rows.get(shown.selected.checked_sub(shown.top)?)?.1.clone()
    }

    pub fn shows(&self, pane: Pane) -> bool {
        self.shown.iter().any(|shown| shown.pane == pane)
    }

    pub fn file_in_view(&self) -> Option<FileId> {
        self.shown.iter().flat_map(|shown| &shown.rows).find_map(|row| match row.1 {
            Some(Subject::Line(file, _)) => Some(file),
            _ => None,
        })
    }

    pub fn pane_at(&self, position: Position) -> Option<&Shown> {
        self.shown.iter().find(|shown| shown.area.contains(position))
    }

    /// Goes on to the neighbour among the panes that are on offer.
    pub fn turn(&mut self, offered: &[Pane], direction: Direction) {
        let at = offered.iter().position(|&pane| pane == self.pane).unwrap_or(0) as isize;
        self.pane = offered[(at + direction.sign()).rem_euclid(offered.len() as isize) as usize];
    }

    pub fn select(&mut self, by: isize) {
        let Some(shown) = self.focused() else { return };
        let selected = shown.selected.saturating_add_signed(by).min(shown.total.saturating_sub(1));
        let top = shown.top.max((selected + 1).saturating_sub(shown.height)).min(selected);
        self.select_row(self.pane, top, selected);
    }

    /// Returns whether the row was selected already.
    pub fn select_row(&mut self, pane: Pane, top: usize, row: usize) -> bool {
        let scroll = &mut self.scrolls[pane as usize];
        let was_selected = self.pane == pane && scroll.selected == Some(row);
        *scroll = Scroll { top: Some(top), selected: Some(row), ..*scroll };
        self.pane = pane;
        was_selected
    }

    pub fn page(&mut self, direction: Direction) {
        let height = self.focused().map_or(1, |shown| shown.height as isize);
        self.select(direction.sign() * height);
    }

    pub fn pan(&mut self, direction: Direction) {
        let (scroll, by) = (&mut self.scrolls[self.pane as usize], direction.sign() * PAN_COLUMNS);
        scroll.pan = scroll.pan.saturating_add_signed(by);
        scroll.lens.shift += by;
    }

    pub fn scroll(&mut self, shown: &Shown, by: isize) {
        self.scrolls[shown.pane as usize].top = Some(shown.top.saturating_add_signed(by));
    }

    fn focused(&self) -> Option<&Shown> {
        self.shown.iter().find(|shown| shown.pane == self.pane)
    }
}
