//! One frame: the header, the ring, the panes, the timeline, the footer, and what lies over them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{App, Overlay};
use crate::tui::canvas::{Canvas, inset, row_from_bottom, row_of};
use crate::tui::panes::{self, ring, timeline};
use crate::tui::{borders, layout};
use crate::view::panes::Pane;
use crate::view::role::Role;

/// Below this height the ring and the timeline give their rows to the panes.
const FULL_HEIGHT: u16 = 12;

impl App {
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (screen, theme) = (buffer.area, self.look.theme.clone());
        let canvas = &mut Canvas::new(buffer, &theme);
        match &mut self.overlay {
            Some(Overlay::Picker(picker)) => picker.draw(self.lang, canvas),
            _ => self.draw_dashboard(canvas),
        }
        if let Some(Overlay::Sheet(sheet)) = &mut self.overlay {
            sheet.draw(Rect { y: 1, height: screen.height.saturating_sub(2), ..screen }, canvas);
        }
        self.draw_message(canvas);
        self.look.finish(buffer);
    }

    fn draw_dashboard(&mut self, canvas: &mut Canvas) {
        let (screen, scene, focus) = (canvas.area(), self.scene(), &self.focus);
        let margin = 1 + u16::from(screen.height >= FULL_HEIGHT);
        let body = Rect { y: margin, height: screen.height.saturating_sub(2 * margin), ..screen };

        let boxes = layout::arrange(scene, (focus.pane, focus.is_zoomed), body);
        borders::draw(boxes.iter().map(|&(_, area)| area), Role::Border, canvas);
        let draw = |(pane, area)| panes::draw(pane, scene, focus.state_of(pane), area, canvas);
        let mut shown: Vec<_> = boxes.into_iter().map(draw).collect();
        let mut timeline = Rect::ZERO;
        if screen.height >= FULL_HEIGHT {
            shown.push(ring::draw(scene, focus.state_of(Pane::Ring), row_of(screen, 1), canvas));
            timeline = inset(row_from_bottom(screen, 2), 1);
            timeline::draw(scene, timeline, canvas);
        }
        let footer = inset(row_from_bottom(screen, 1), 1);
        canvas.put(footer, &self.footer(footer.width.into()));
        self.draw_header(inset(row_of(screen, 0), 1), canvas);
        (self.focus.shown, self.focus.timeline) = (shown, timeline);
    }
}
