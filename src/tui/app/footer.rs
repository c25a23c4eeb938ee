//! The bottom line: the keys that matter now, or a prompt, progress or a message in their place.

use ratatui::layout::Rect;
use tui_input::Input;

use super::background::Background;
use super::player::Player;
use super::{Overlay, Prompt};
use crate::trace::EndReason;
use crate::tui::canvas::{Canvas, hints, inset, row_of};
use crate::tui::keys::Action;
use crate::view::View;
use crate::view::moves::Direction::{Back, Forward};
use crate::view::moves::{Stride, paused_at};
use crate::view::panes::Pane;
use crate::view::role::Role;
use crate::view::scene::Scene;
use crate::view::text::{Excerpt, Line, Span, wrap};

pub(super) struct Footer<'a> {
    pub scene: Scene<'a>,
    /// The pane that has the focus.
    pub pane: Pane,
    pub overlay: Option<&'a Overlay>,
    pub background: &'a Background,
    pub player: &'a Player,
    pub is_recording: bool,
}

impl Footer<'_> {
    pub fn line(&self, width: usize) -> Line {
        let lang = self.scene.lang;
        let hint = |action: Action| match action {
            Action::Match(_) if self.background.inquiry.sought.is_empty() => {
                (action.hint(lang).0, lang.pick("replay", "回放"))
            }
            Action::Why if self.pane == Pane::Variables => {
                (action.hint(lang).0, lang.pick("history", "写入历史"))
            }
            Action::Origin if self.pane == Pane::Variables => {
                (action.hint(lang).0, lang.pick("last write", "上次写入"))
            }
            _ => action.hint(lang),
        };
        match (self.overlay, self.background.progress(lang)) {
            (Some(Overlay::Prompt(prompt, input)), _) => return self.prompt(*prompt, input, width),
            (Some(Overlay::Sheet(sheet)), _) => {
                let open =
                    sheet.choice().map(|_| ("Enter".to_owned(), lang.pick("choose", "确定")));
                let keys = [Some(hint(Action::Select(Forward))), open, Some(hint(Action::Cancel))];
                return hints(keys.into_iter().flatten());
            }
            (_, Some(progress)) => {
                let keys = [("Esc".to_owned(), lang.pick("stop", "停止")), hint(Action::Quit)];
                let mut line = hints(keys);
                line.spans.insert(0, Span::new(Role::Warning, progress + "   "));
                return line;
            }
            _ => {}
        }
        let ending = hints([Action::Help, Action::Quit].map(hint));
        let mut line = Line::default();
        for action in self.useful_actions() {
            let next = hints([hint(action)]);
            if line.width() + next.width() + ending.width() > width {
                break;
            }
            line.extend(next.spans);
        }
        line.extend(ending.spans);
        line
    }

    /// What the user is likeliest to want now, first.
    fn useful_actions(&self) -> Vec<Action> {
        use Action::*;
        let go = |stride| Go(stride, Forward);
        let (run, trace) = (self.scene.run, &self.scene.run.trace);
        let at_end = self.scene.step == trace.last_step();
        let can_click =
            matches!(trace.ending.reason, EndReason::WaitingForClick | EndReason::WaitingForever)
                || !run.options.model.events.0.is_empty();
        let timely = [
            (self.player.is_playing(), Speed(Forward)),
            (self.scene.marks.error.is_some(), Edit),
            (
                self.player.is_touring() || !self.background.inquiry.sought.is_empty(),
                Match(Forward),
            ),
            (self.is_recording, Note),
            (run.lacks_context(), StandIns),
            (!self.scene.marks.racy_steps.is_empty(), FlipRace),
            (!self.scene.cursor.breakpoints.is_empty(), go(Stride::Continue)),
            (can_click, Click),
            (paused_at(trace, self.scene.step).is_some(), go(Stride::OverAwait)),
        ];
        let own: &[Action] = match self.pane {
            Pane::Source if at_end => &[Why, Switch(View::Loop), Compare, Edit, Samples],
            Pane::Source => {
                &[go(Stride::Callback), Play, Switch(View::Loop), Why, go(Stride::Output)]
            }
            Pane::Waterfall => {
                &[go(Stride::Callback), Zoom(Back), Switch(View::Loop), Play, Pan(Forward)]
            }
            Pane::Output => &[Select(Forward), Why, Open, Cancel],
            Pane::Queues | Pane::Waiting => {
                &[Select(Forward), Open, Why, About, Origin, Breakpoint]
            }
            Pane::Ring => &[Select(Forward), About, Breakpoint, Open],
            Pane::Variables => &[Select(Forward), Why, Origin, Breakpoint, Open, Cancel],
            _ => &[Select(Forward), Open, Zoom(Forward), Cancel],
        };
        let rest =
            [Focus(Forward), go(Stride::Phase), Breakpoint, go(Stride::Continue), Record, Edit];
        let rest = rest.into_iter().chain([
            About,
            Runtime(Forward),
            Search,
            Zoom(Forward),
            Theme(Forward),
        ]);
        let timely = timely.into_iter().filter(|timely| timely.0).map(|timely| timely.1);
        let mut actions = vec![go(Stride::Step)];
        let (first, later) =
            own.split_at(if self.pane == self.scene.view.home() { 1 } else { own.len() });
        for action in first.iter().copied().chain(timely).chain(later.iter().copied()).chain(rest) {
            // The hint for zooming out names both keys.
            let is_named = action == Zoom(Forward) && actions.contains(&Zoom(Back));
            if !actions.contains(&action) && !is_named {
                actions.push(action);
            }
        }
        actions
    }

    fn prompt(&self, prompt: Prompt, input: &Input, width: usize) -> Line {
        let lang = self.scene.lang;
        let label = match prompt {
            Prompt::Event(kind) => kind.label(),
            Prompt::Step => lang.pick("Go to step: ", "跳到第几步："),
            Prompt::Search => lang.pick("Search: ", "搜索："),
            Prompt::Note => lang.pick("Note: ", "笔记："),
        };
        let mut line = Line::from(Span::new(Role::Key, label));
        let room = width.saturating_sub(line.width() + 3);
        let mut chars = input.value().chars();
        let before: String = chars.by_ref().take(input.cursor()).collect();
        let mut text = Excerpt::new(input.visual_scroll(room), room + 2);
        text.push(&before, Role::Text);
        text.push(&chars.next().unwrap_or(' ').to_string(), Role::Changed);
        text.push(chars.as_str(), Role::Text);
        line.extend(text.into_spans());
        line
    }
}

/// A message takes the footer's row, and more above it if it must.
pub fn draw_message((role, message): &(Role, String), canvas: &mut Canvas) {
    let screen = canvas.area();
    let lines = wrap(message, usize::from(screen.width).saturating_sub(2));
    let height = (lines.len() as u16).min(screen.height.div_ceil(3));
    let area = Rect { y: screen.height - height, height, ..screen };
    canvas.clear(area);
    for (row, line) in lines.into_iter().enumerate() {
        canvas.put(inset(row_of(area, row), 1), &Span::new(*role, line).into());
    }
}
