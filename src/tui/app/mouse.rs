//! From clicks and turns of the wheel to what they do.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{App, Overlay};
use crate::tui::panes::{self, Shown, timeline};
use crate::view::moves::{Direction, Move};
use crate::view::panes::{Pane, Subject, Window, waterfall};
use crate::view::text::Actor;
use crate::view::{View, answers};

const WHEEL_ROWS: isize = 3;
/// A click this near the start of a line of source sets a breakpoint.
const GUTTER: u16 = 5;

impl App {
    pub(super) fn mouse(&mut self, mouse: MouseEvent) {
        let position = Position::new(mouse.column, mouse.row);
        let wheel = match mouse.kind {
            MouseEventKind::ScrollDown => WHEEL_ROWS,
            MouseEventKind::ScrollUp => -WHEEL_ROWS,
            _ => 0,
        };
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
        let is_drag = mouse.kind == MouseEventKind::Drag(MouseButton::Left);
        let timeline = self.focus.timeline;
        match &mut self.overlay {
            Some(Overlay::Picker(picker)) => {
                let verdict = picker.mouse(mouse, self.lang);
                self.heed(verdict);
            }
            Some(Overlay::Sheet(sheet)) if is_click => {
                let choice = sheet.choice_at(position);
                self.choose(choice);
            }
            Some(Overlay::Sheet(sheet)) => sheet.scroll(wheel),
            Some(Overlay::Prompt(..)) => {}
            None if timeline.contains(position) && (is_click || is_drag) => {
                let column = position.x - timeline.x;
                self.go(Move::To(timeline::step_at(&self.run, column, timeline.width)));
            }
            None => match self.focus.pane_at(position).cloned() {
                Some(shown) if (is_click || is_drag) && self.seek(&shown, position) => {}
                Some(shown) if is_click => self.click(&shown, position),
                Some(shown) => self.focus.scroll(&shown, wheel),
                None => {}
            },
        }
    }

    /// Goes to the step under the mouse, if that is over the waterfall's bars.
    fn seek(&mut self, shown: &Shown, position: Position) -> bool {
        let (scene, lens) = (self.scene(), self.focus.state_of(shown.pane).0.lens);
        let text = panes::within_margins(shown.pane, scene, shown.area);
        let window = Window {
            width: text.width.into(),
            height: text.height.into(),
            pan: 0,
            lens,
            focused: true,
        };
        let column = position.x.checked_sub(text.x).filter(|_| shown.pane == Pane::Waterfall);
        let step = column.and_then(|column| waterfall::step_at(scene, window, column.into()));
        step.map(|step| self.go(Move::To(step))).is_some()
    }

    /// A first click selects a row, and a second one opens it.
    fn click(&mut self, shown: &Shown, position: Position) {
        if let (Some(Actor::Card(job)), View::Loop) =
            (self.focus.spots.at(position), self.look.view)
        {
            return self.present(answers::why_waiting(self.scene(), job));
        }
        let row = shown.rows.iter().position(|row| row.0.contains(position));
        let Some((row, (area, subject))) = row.map(|row| (row, shown.rows[row].clone())) else {
            self.focus.pane = shown.pane;
            return;
        };
        let is_in_gutter = shown.pane == Pane::Source && position.x < area.x + GUTTER;
        match subject {
            Some(Subject::Phase(_)) => self.present(answers::about(self.scene(), subject)),
            Some(Subject::Line(..)) if is_in_gutter => self.toggle_breakpoint(subject),
            _ => {
                let was_selected = self.focus.select_row(shown.pane, shown.top, shown.top + row);
                if let Some(subject) = subject.filter(|_| was_selected) {
                    self.go_to(subject, Direction::Forward);
                }
            }
        }
    }
}
