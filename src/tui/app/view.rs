//! One frame: the header, the ring, the panes, the timeline, the footer, and what lies over them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{App, Overlay};
use crate::tui::panes::{Pane, ring, timeline};
use crate::tui::role::Role;
use crate::tui::text::{inset, put, row_of};
use crate::tui::{borders, layout};

/// Below this height the ring and the timeline give their rows to the panes.
const FULL_HEIGHT: u16 = 12;

impl App {
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let screen = buffer.area;
        buffer.set_style(screen, self.look.theme[Role::Text]);
        match &mut self.overlay {
            Some(Overlay::Picker(picker)) => picker.draw(&self.look.theme, self.lang, buffer),
            _ => self.draw_dashboard(buffer),
        }
        if let Some(Overlay::Sheet(sheet)) = &mut self.overlay {
            let room = Rect { y: 1, height: screen.height.saturating_sub(2), ..screen };
            sheet.draw(&self.look.theme, room, buffer);
        }
        self.draw_message(buffer);
        self.look.finish(buffer);
    }

    fn draw_dashboard(&mut self, buffer: &mut Buffer) {
        let (screen, scene) = (buffer.area, self.scene());
        let from_bottom =
            |rows: usize| row_of(screen, usize::from(screen.height).saturating_sub(rows));
        let margin = 1 + u16::from(screen.height >= FULL_HEIGHT);
        let body = Rect { y: margin, height: screen.height.saturating_sub(2 * margin), ..screen };
        let state = |pane: Pane| (self.scrolls[pane as usize], self.focus == pane);

        let boxes = layout::arrange(scene, (self.focus, self.zoomed), body);
        borders::draw(boxes.iter().map(|&(_, area)| area), scene.theme[Role::Border], buffer);
        let draw = |(pane, area): (Pane, Rect)| pane.draw(scene, state(pane), area, buffer);
        let mut shown: Vec<_> = boxes.into_iter().map(draw).collect();
        let mut timeline = Rect::ZERO;
        if screen.height >= FULL_HEIGHT {
            shown.push(ring::draw(scene, state(Pane::Ring), row_of(screen, 1), buffer));
            timeline = inset(from_bottom(2), 1);
            timeline::draw(scene, timeline, buffer);
        }
        let footer = inset(from_bottom(1), 1);
        put(buffer, footer, &self.footer(footer.width.into()));
        self.draw_header(inset(row_of(screen, 0), 1), buffer);
        (self.shown, self.timeline) = (shown, timeline);
    }
}
