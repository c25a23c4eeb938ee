//! From keys, clicks and pastes to what they do.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::{App, Overlay, Prompt, Request};
use crate::lang::Lang;
use crate::tr;
use crate::tui::keys::Action;
use crate::tui::layout::is_relevant;
use crate::tui::moves::{Direction, Move};
use crate::tui::panes::{Pane, Scroll, Shown, Subject, timeline};
use crate::tui::picker::{Picker, Verdict};

const WHEEL_ROWS: isize = 3;
const PAN_COLUMNS: isize = 16;
const SHEET_PAGE: isize = 12;
/// A click this near the start of a line of source sets a breakpoint.
const GUTTER: u16 = 5;

impl App {
    pub fn handle(&mut self, event: Event) {
        self.message = None;
        match event {
            Event::Key(key) => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            Event::Paste(text) => match &mut self.overlay {
                Some(Overlay::Prompt(_, input)) => {
                    let typed = text.chars().map(|c| if c.is_control() { ' ' } else { c });
                    typed.take(2000).for_each(|c| _ = input.handle(InputRequest::InsertChar(c)));
                }
                _ => self.paste(text),
            },
            _ => {}
        }
    }

    /// Whether a key would be taken as text, not as an action.
    pub fn is_typing(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Prompt(..)))
    }

    pub(super) fn act(&mut self, action: Action) {
        let lang = self.lang;
        match action {
            Action::Go(stride, direction) => {
                self.playing = None;
                self.go(Move::By(stride, direction));
            }
            Action::GoToStep => self.ask(Prompt::Step),
            Action::Search => self.ask(Prompt::Search),
            Action::Match(direction) => self.go_to_match(direction),
            Action::Play => self.toggle_playing(),
            Action::Speed(direction) => self.change_speed(direction),
            Action::Breakpoint => self.toggle_breakpoint(self.subject()),
            Action::ClearBreakpoints => self.marks.breakpoints.clear(),

            Action::Focus(direction) => self.move_focus(direction),
            Action::Select(direction) => self.select(direction.sign()),
            Action::Page(direction) => {
                let height = self.focused().map_or(1, |shown| shown.height as isize);
                self.select(direction.sign() * height);
            }
            Action::Pan(direction) => {
                let pan = &mut self.scrolls[self.focus as usize].pan;
                *pan = pan.saturating_add_signed(direction.sign() * PAN_COLUMNS);
            }
            Action::Zoom => self.zoomed = !self.zoomed,
            Action::Open | Action::Origin => {
                if let Some(subject) = self.subject() {
                    self.go_to(subject, action == Action::Origin);
                }
            }

            Action::Why => self.why(),
            Action::About => self.about(self.subject()),
            Action::Findings => self.list_findings(),
            Action::FlipRace => self.flip_race(),
            Action::Races => self.list_races(),
            Action::Compare => self.compare(),

            Action::Edit => self.edit(),
            Action::Runtime(direction) => self.switch_runtime(direction),
            Action::Click => self.list_click_targets(),
            Action::StandIns => self.toggle_stand_ins(),
            Action::Blocks => self.list_blocks(),
            Action::Samples => self.list_samples(),

            Action::Record => self.toggle_recording(),
            Action::Note => self.ask(Prompt::Note),
            Action::Theme(direction) => {
                match self.look.cycle_theme(direction == Direction::Forward) {
                    Ok(()) => {
                        let name = self.look.theme.name.clone();
                        self.say(tr!(lang, "Theme: {name}", "主题：{name}"));
                    }
                    Err(error) => self.complain(format!("{error:#}")),
                }
            }
            Action::Language => self.lang = lang.pick(Lang::Zh, Lang::En),
            Action::Mouse => {
                self.look.mouse = !self.look.mouse;
                self.say(match self.look.mouse {
                    true => lang.pick("The mouse clicks and scrolls.", "鼠标可以点击和滚动。"),
                    false => lang.pick("The mouse selects text.", "鼠标可以选择文本。"),
                });
            }
            Action::Help => self.help(),
            Action::Cancel => self.cancel(),
            Action::Quit => self.request = Some(Request::Quit),
        }
    }

    pub fn list_samples(&mut self) {
        self.overlay = Some(Overlay::Picker(Picker::of_samples(&self.run.snippet)));
    }

    /// What the selected row of the focused pane stands for.
    pub(super) fn subject(&self) -> Option<Subject> {
        let shown = self.focused()?;
        shown.rows.get(shown.selected.checked_sub(shown.top)?)?.1.clone()
    }

    fn key(&mut self, key: KeyEvent) {
        // A key hard on the heels of Esc reaches us as that key with Alt.
        if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT && !self.is_typing() {
            self.key(KeyCode::Esc.into());
            return self.key(key.code.into());
        }
        let action = Action::of(key);
        match (&mut self.overlay, action) {
            (None, Some(action)) => self.act(action),
            (None, None) => {}
            (Some(Overlay::Picker(picker)), _) => {
                let verdict = picker.key(key, self.lang);
                self.heed(verdict);
            }
            (Some(Overlay::Prompt(prompt, input)), _) => match key.code {
                KeyCode::Enter => {
                    let (prompt, text) = (*prompt, input.value_and_reset());
                    self.overlay = None;
                    self.answer(prompt, text);
                }
                KeyCode::Esc => self.overlay = None,
                _ => _ = input.handle_event(&Event::Key(key)),
            },
            (Some(Overlay::Sheet(sheet)), Some(Action::Select(way))) => sheet.select(way.sign()),
            (Some(Overlay::Sheet(sheet)), Some(Action::Page(way))) => {
                sheet.scroll(way.sign() * SHEET_PAGE);
            }
            (Some(Overlay::Sheet(sheet)), Some(Action::Open)) => {
                let choice = sheet.choice();
                self.choose(choice);
            }
            (Some(_), None | Some(Action::Cancel | Action::Help)) => self.overlay = None,
            // A sheet never stands in the way of a key.
            (Some(_), Some(action)) => {
                self.overlay = None;
                self.act(action);
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let position = Position::new(mouse.column, mouse.row);
        let wheel = match mouse.kind {
            MouseEventKind::ScrollDown => WHEEL_ROWS,
            MouseEventKind::ScrollUp => -WHEEL_ROWS,
            _ => 0,
        };
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
        let is_drag = mouse.kind == MouseEventKind::Drag(MouseButton::Left);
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
            None if self.timeline.contains(position) && (is_click || is_drag) => {
                let column = position.x - self.timeline.x;
                self.go(Move::To(timeline::step_at(&self.run, column, self.timeline.width)));
            }
            None => {
                let Some(shown) = self.shown.iter().find(|shown| shown.area.contains(position))
                else {
                    return;
                };
                if is_click {
                    self.click(&shown.clone(), position);
                } else {
                    self.scrolls[shown.pane as usize].top =
                        Some(shown.top.saturating_add_signed(wheel));
                }
            }
        }
    }

    /// A first click selects a row, and a second one opens it.
    fn click(&mut self, shown: &Shown, position: Position) {
        let row = shown.rows.iter().position(|row| row.0.contains(position));
        let Some((row, (area, subject))) = row.map(|row| (row, shown.rows[row].clone())) else {
            self.focus = shown.pane;
            return;
        };
        let selected = Some(shown.top + row);
        let scroll = &mut self.scrolls[shown.pane as usize];
        match subject {
            Some(Subject::Phase(_)) => self.about(subject),
            Some(Subject::Line(..))
                if shown.pane == Pane::Source && position.x < area.x + GUTTER =>
            {
                self.toggle_breakpoint(subject);
            }
            Some(subject) if self.focus == shown.pane && scroll.selected == selected => {
                self.go_to(subject, false);
            }
            _ => {
                *scroll = Scroll { top: Some(shown.top), selected, ..*scroll };
                self.focus = shown.pane;
            }
        }
    }

    fn heed(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Undecided => {}
            Verdict::Chosen(item) => self.open_item(item),
            Verdict::Closed if !self.run.snippet.name.is_empty() => self.overlay = None,
            Verdict::Closed | Verdict::Quit => self.request = Some(Request::Quit),
        }
    }

    fn ask(&mut self, prompt: Prompt) {
        self.playing = None;
        self.overlay = Some(Overlay::Prompt(prompt, Input::default()));
    }

    fn answer(&mut self, prompt: Prompt, text: String) {
        match prompt {
            Prompt::Search => {
                self.search = text;
                if !self.search.is_empty() {
                    self.start_search(Direction::Forward);
                }
            }
            _ if text.trim().is_empty() => {}
            Prompt::Step => self.go_to_number(&text),
            Prompt::Note => self.add_note(text),
        }
    }

    /// Undoes one thing: the most recent, or the most in the way.
    fn cancel(&mut self) {
        if self.stop_background() || self.playing.take().is_some() {
            return;
        }
        if self.marks.asked_line.take().is_some() || std::mem::take(&mut self.zoomed) {
            return;
        }
        self.focus = Pane::Source;
        self.scrolls = Default::default();
        self.search.clear();
    }

    fn focused(&self) -> Option<&Shown> {
        self.shown.iter().find(|shown| shown.pane == self.focus)
    }

    fn move_focus(&mut self, direction: Direction) {
        let is_offered =
            |&pane: &Pane| is_relevant(self.scene(), pane) && !(self.zoomed && pane == Pane::Ring);
        let panes: Vec<_> = Pane::ALL.into_iter().filter(is_offered).collect();
        let at = panes.iter().position(|&pane| pane == self.focus).unwrap_or(0) as isize;
        self.focus = panes[(at + direction.sign()).rem_euclid(panes.len() as isize) as usize];
    }

    fn select(&mut self, by: isize) {
        let Some(shown) = self.focused() else { return };
        let selected = shown.selected.saturating_add_signed(by).min(shown.total.saturating_sub(1));
        let top = shown.top.max((selected + 1).saturating_sub(shown.height)).min(selected);
        let scroll = &mut self.scrolls[self.focus as usize];
        *scroll = Scroll { top: Some(top), selected: Some(selected), ..*scroll };
    }
}
