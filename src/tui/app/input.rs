//! From keys and pastes to what they do.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::simulator::Errand;
use super::{App, Overlay, Prompt, Request};
use crate::experiments::Unavailable;
use crate::lang::Lang;
use crate::tr;
use crate::tui::keys::Action;
use crate::tui::picker::Verdict;
use crate::view::index::Extent;
use crate::view::moves::Direction;
use crate::view::panes::Pane;
use crate::view::waterfall::Lens;
use crate::view::{View, answers};

const SHEET_PAGE: isize = 12;

impl App {
    pub fn handle(&mut self, event: Event) {
        (self.message, self.motion) = (None, None);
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
            Action::Go(stride, direction) => self.stride(stride, direction),
            Action::GoToStep => self.ask(Prompt::Step),
            Action::Search => self.ask(Prompt::Search),
            Action::Match(direction) => self.go_to_match(direction),
            Action::Play => self.toggle_playing(),
            Action::Speed(direction) => self.change_speed(direction),
            Action::Breakpoint => self.toggle_breakpoint(self.focus.subject()),
            Action::ClearBreakpoints => self.cursor.breakpoints.clear(),

            Action::Switch(view) => {
                (self.look.view, self.focus.pane, self.focus.is_zoomed) =
                    (view, view.home(), false);
                self.focus.unscroll();
            }
            Action::AllJobs => self.toggle_all_jobs(),
            Action::Focus(direction) => self.move_focus(direction),
            Action::Select(direction) => self.focus.select(direction.sign()),
            Action::Page(direction) => self.focus.page(direction),
            Action::Pan(direction) => self.focus.pan(direction),
            Action::Zoom(direction) => self.zoom(direction),
            Action::Open | Action::Origin => {
                let way = if action == Action::Open { Direction::Forward } else { Direction::Back };
                if let Some(subject) = self.focus.subject() {
                    self.go_to(subject, way);
                }
            }

            Action::Why => self.why(),
            Action::About => self.present(answers::about(self.scene(), self.focus.subject())),
            Action::Findings | Action::FlipRace | Action::Races
                if self.run.extent == Extent::Beginning =>
            {
                self.background.simulator.extend(&self.run, Errand::Ask(action), lang);
            }
            Action::Findings => self.list_findings(),
            Action::FlipRace | Action::Races | Action::Compare | Action::Click
                if self.run.extent == Extent::Nothing =>
            {
                self.say(answers::not_run_yet(lang));
            }
            Action::FlipRace => self.flip_race(),
            Action::Races => self.list_races(),
            Action::Compare => self.compare(),

            Action::Edit if self.run.trace.process().is_some() => {
                self.complain(Unavailable::RealProcess.explain(lang.pick("Editing", "编辑"), lang));
            }
            Action::Edit => self.edit(),
            Action::Runtime(direction) => self.switch_runtime(direction),
            Action::Click => self.list_outside_events(),
            Action::StandIns => self.toggle_stand_ins(),
            Action::Blocks => self.list_blocks(),
            Action::Processes => self.list_processes(),
            Action::Samples => self.list_samples(),

            Action::Record => self.toggle_recording(),
            Action::Note => self.ask_for_note(),
            Action::Theme(direction) => {
                match self.look.cycle_theme(direction == Direction::Forward, lang) {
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

    pub(super) fn heed(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Undecided => {}
            Verdict::Chosen(exercise) => self.open_exercise(exercise),
            Verdict::Closed if !self.run.snippet.name.is_empty() => self.overlay = None,
            Verdict::Closed | Verdict::Quit => self.request = Some(Request::Quit),
        }
    }

    fn ask(&mut self, prompt: Prompt) {
        self.player.pause();
        self.overlay = Some(Overlay::Prompt(prompt, Input::default()));
    }

    fn answer(&mut self, prompt: Prompt, text: String) {
        match prompt {
            Prompt::Search => {
                let is_empty = text.is_empty();
                self.background.inquiry.sought = text;
                if !is_empty {
                    self.go_to_match(Direction::Forward);
                }
            }
            Prompt::Note => self.add_note(text.trim().to_owned()),
            _ if text.trim().is_empty() => {}
            Prompt::Event(kind) => self.add_event(kind, &text),
            Prompt::Step => self.go_to_number(&text),
        }
    }

    /// Undoes one thing: the most recent, or the most in the way.
    fn cancel(&mut self) {
        if self.background.stop() || self.player.pause() {
            return;
        }
        if self.marks.asked_line.take().is_some() || std::mem::take(&mut self.focus.is_zoomed) {
            return;
        }
        (self.focus.pane, *self.focus.lens()) = (self.look.view.home(), Lens::default());
        self.focus.unscroll();
        self.background.inquiry.sought.clear();
    }

    fn toggle_all_jobs(&mut self) {
        self.cursor.all_jobs = !self.cursor.all_jobs;
        self.recorder.settings.all_jobs = self.cursor.all_jobs;
        self.say(match self.cursor.all_jobs {
            true => self.lang.pick("Every job is shown.", "已显示全部任务。"),
            false => self.lang.pick(
                "Jobs that run none of your code are folded.",
                "已折叠与你的代码无关的任务。",
            ),
        });
    }

    fn zoom(&mut self, direction: Direction) {
        if self.focus.pane != Pane::Waterfall {
            self.focus.is_zoomed = !self.focus.is_zoomed && direction == Direction::Forward;
            return;
        }
        let zoom = self.focus.lens().zoom.saturating_add_signed(direction.sign() as i8);
        *self.focus.lens() = Lens { zoom: zoom.min(Lens::closest(&self.run.trace)), shift: 0 };
    }

    fn move_focus(&mut self, direction: Direction) {
        let is_offered = |&pane: &Pane| {
            let is_a_line = pane == Pane::Ring && self.look.view == View::Detail;
            pane.is_relevant(self.scene()) && !(self.focus.is_zoomed && is_a_line)
        };
        let offered: Vec<_> = Pane::ALL.into_iter().filter(is_offered).collect();
        self.focus.turn(&offered, direction);
    }
}
