//! Drawing what a pane says into its box.

pub mod ring;
pub mod timeline;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::borders::{self, inside, scroll_bar, title};
use super::canvas::{Canvas, inset, row_of};
use super::layout::{Mount, Place};
use crate::view::View;
use crate::view::panes::{Pane, Subject, Window};
use crate::view::role::Role;
use crate::view::scene::Scene;
use crate::view::text::Line;
use crate::view::waterfall::Lens;

/// How far the user has moved within a pane. The default follows the step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    pub top: Option<usize>,
    pub selected: Option<usize>,
    /// Columns out of sight on the left.
    pub pan: usize,
    pub lens: Lens,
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

/// Draws panes, with the borders between them. `state_of` gives each one's scroll and focus.
pub fn draw_all(
    places: &[Place],
    scene: Scene,
    state_of: impl Fn(Pane) -> (Scroll, bool),
    canvas: &mut Canvas,
) -> Vec<Shown> {
    let boxes = places.iter().filter(|place| place.mount == Mount::Boxed);
    borders::draw(boxes.map(|place| place.area), Role::Border, canvas);
    places.iter().map(|&place| draw(place, scene, state_of(place.pane), canvas)).collect()
}

/// Fills a place whose border, if it has one, is already drawn: title, rows and scroll bar.
pub fn draw(
    Place { pane, area, mount }: Place,
    scene: Scene,
    (scroll, focused): (Scroll, bool),
    canvas: &mut Canvas,
) -> Shown {
    let name = (pane.title(scene), focused);
    let inside = match mount {
        Mount::Boxed => inside(area),
        Mount::Bare if pane == Pane::Ring => {
            return ring::draw(scene, (scroll, focused), area, canvas);
        }
        Mount::Bare => area,
        Mount::Inlaid => {
            let indent = (name.0.width() as u16 + 2).min(area.width);
            Rect { x: area.x + indent, width: area.width - indent, ..area }
        }
    };
    let text = within_margins(pane, scene, inside);
    let (width, height) = (text.width.into(), text.height.into());
    let window = Window { width, height, pan: scroll.pan, lens: scroll.lens, focused };
    let content = pane.content(scene, window);
    match mount {
        Mount::Boxed => title(name, content.caption, area, canvas),
        Mount::Bare => {}
        Mount::Inlaid => {
            let taken = (content.row)(0).left.width().min(width) as u16 + 2;
            canvas.clear(Rect { width: taken.min(inside.width), ..inside });
            title(name, Line::default(), Rect { x: area.x - 1, ..area }, canvas);
        }
    }
    for (index, row) in content.pinned.iter().enumerate() {
        canvas.put(row_of(text, index), &row.left);
    }
    let (pinned, height) = (content.pinned.len(), height.saturating_sub(content.pinned.len()));

    let top = scroll.top.unwrap_or(content.top).min(content.total.saturating_sub(height));
    let selected = scroll.selected.unwrap_or(content.anchor).min(content.total.saturating_sub(1));
    let shows_selection = focused && (pane != scene.view.home() || scroll.selected.is_some());
    let rows = (top..content.total.min(top + height)).map(|index| {
        let (row, nth) = ((content.row)(index), pinned + index - top);
        let whole = row_of(inside, nth).intersection(canvas.area());
        if let Some(ground) = row.ground {
            canvas.tint(whole, ground);
        }
        canvas.put_ends(row_of(text, nth), &row.left, &row.right);
        if shows_selection && index == selected {
            canvas.tint(whole, Role::Selected);
        }
        (whole, row.subject)
    });
    let rows = rows.collect();
    scroll_bar((top, content.total + pinned), inside, canvas);
    Shown { pane, area: inside, total: content.total, top, height, selected, rows }
}

/// The part of a pane's inside that its rows are written in.
pub fn within_margins(pane: Pane, scene: Scene, inside: Rect) -> Rect {
    const TIGHT: u16 = 30;
    match pane {
        // The source's gutter is its margin.
        Pane::Source => inside,
        Pane::Ring if inside.width < TIGHT => inside,
        _ if scene.view == View::Loop && inside.width < TIGHT => {
            Rect { width: inside.width.saturating_sub(1), ..inset(inside, 1) }
        }
        _ => inset(inside, 1),
    }
}
