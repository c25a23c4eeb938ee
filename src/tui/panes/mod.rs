//! Drawing what a pane says into its box.

pub mod ring;
pub mod timeline;

use ratatui::layout::Rect;

use super::borders::{inside, scroll_bar, title};
use super::canvas::{Canvas, inset, row_of};
use crate::view::panes::{Pane, Subject, Window};
use crate::view::role::Role;
use crate::view::scene::Scene;

/// How far the user has moved within a pane. The default follows the step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    pub top: Option<usize>,
    pub selected: Option<usize>,
    /// Columns out of sight on the left.
    pub pan: usize,
}

/// What a pane came to show.
#[derive(Clone, Debug)]
pub struct Shown {
    pub pane: Pane,
    pub area: Rect,
    pub total: usize,
    pub top: usize,
    pub height: usize,
    pub selected: usize,
    /// For each row in sight, its place on the screen and its subject.
    pub rows: Vec<(Rect, Option<Subject>)>,
}

/// Fills a box whose border is already drawn: title, rows and scroll bar.
pub fn draw(
    pane: Pane,
    scene: Scene,
    (scroll, focused): (Scroll, bool),
    area: Rect,
    canvas: &mut Canvas,
) -> Shown {
    let inside = inside(area);
    // The source's gutter is its margin.
    let text = inset(inside, u16::from(pane != Pane::Source));
    let (width, height) = (text.width.into(), text.height.into());
    let content = pane.content(scene, Window { width, height, pan: scroll.pan, focused });
    title((pane.title(scene.lang), focused), content.caption, area, canvas);

    let top = scroll.top.unwrap_or(content.top).min(content.total.saturating_sub(height));
    let selected = scroll.selected.unwrap_or(content.anchor).min(content.total.saturating_sub(1));
    let shows_selection = focused && (pane != Pane::Source || scroll.selected.is_some());
    let rows = (top..content.total.min(top + height)).map(|index| {
        let row = (content.row)(index);
        let whole = row_of(inside, index - top).intersection(canvas.area());
        if let Some(ground) = row.ground {
            canvas.tint(whole, ground);
        }
        canvas.put_ends(row_of(text, index - top), &row.left, &row.right);
        if shows_selection && index == selected {
            canvas.tint(whole, Role::Selected);
        }
        (whole, row.subject)
    });
    let rows = rows.collect();
    scroll_bar((top, content.total), inside, canvas);
    Shown { pane, area: inside, total: content.total, top, height, selected, rows }
}
