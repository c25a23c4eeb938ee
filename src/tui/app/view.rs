//! One frame: the header, the ring, the panes, the timeline, the footer, and what lies over them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use tui_input::Input;

use super::{App, Overlay, Prompt};
use crate::explain::{excerpt, grouped, ms};
use crate::tr;
use crate::trace::EndReason;
use crate::tui::keys::Action;
use crate::tui::landmarks::Direction::Forward;
use crate::tui::moves::Stride;
use crate::tui::panes::{Pane, ring, timeline};
use crate::tui::role::Role;
use crate::tui::run::Extent;
use crate::tui::text::{Excerpt, hints, inset, put, put_ends, row_of, wrap};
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

    fn draw_header(&self, area: Rect, buffer: &mut Buffer) {
        let (theme, lang) = (&self.look.theme, self.lang);
        let mut position = self.badges();
        if self.run.extent != Extent::Nothing {
            let (step, last) =
                (grouped(self.step.index() + 1), grouped(self.run.last_step().index() + 1));
            let more = if self.run.extent == Extent::Beginning { "+" } else { "" };
            position
                .push(tr!(lang, "step {step}/{last}{more}", "第 {step}/{last}{more} 步").into());
        }
        let position = Line::from(position);
        let facts =
            self.facts().into_iter().flat_map(|fact| [theme.span(Role::Muted, " · "), fact]);
        let mut left: Line = facts.collect();
        let room = usize::from(area.width).saturating_sub(position.width() + 2);
        let name = excerpt(&self.run.snippet.name, room.saturating_sub(left.width()).max(12));
        left.spans.insert(0, theme.span(Role::Title, name));
        put_ends(buffer, area, &crate::tui::text::clipped(&left, room), &position);
    }

    /// The runtime, the lap and the clock.
    fn facts(&self) -> Vec<Span<'static>> {
        let (run, theme, lang) = (&self.run, &self.look.theme, self.lang);
        if run.extent == Extent::Nothing {
            return Vec::new();
        }
        let mut facts = vec![self.scene().narrator().platform_name().into()];
        facts.extend(
            run.trace.lap(self.step).map(|lap| tr!(lang, "lap {lap}", "第 {lap} 轮").into()),
        );
        let now = run.trace[self.step].time;
        let before = self.step.index().checked_sub(1).map(|before| run.trace.steps[before].time);
        let has_leapt = before.is_some_and(|before| (now - before).whole_ms() > 0);
        facts.push(Span::styled(ms(now), theme.lit(Role::Timer, has_leapt)));
        let late = &run.lost_frames[..run.lost_frames.partition_point(|late| late.0 <= self.step)];
        facts.extend(late.last().map(|&(step, lost)| {
            let words = tr!(lang, "frames lost: {lost}", "掉了 {lost} 帧");
            Span::styled(words, theme.lit(Role::Warning, step == self.step))
        }));
        facts
    }

    /// The modes that are on.
    fn badges(&self) -> Vec<Span<'static>> {
        let (lang, model) = (self.lang, &self.run.options.model);
        let is_flipped = model.schedule.as_ref().is_some_and(|it| *it != Default::default());
        let speed = self.look.speed;
        let visit = self.tour.as_ref().map(|tour| (tour.at + 1, tour.visits.len()));
        let badges = [
            model.stand_ins.then(|| (Role::Warning, tr!(lang, "stand-ins", "替身"))),
            is_flipped.then(|| (Role::Warning, tr!(lang, "≈ flipped", "≈ 已翻转"))),
            visit.map(|(at, all)| (Role::Key, tr!(lang, "replay {at}/{all}", "回放 {at}/{all}"))),
            self.playing.map(|_| (Role::Good, format!("▶ {speed}/s"))),
            self.recorder.is_on().then(|| match self.recorder.has_failed() {
                true => (Role::Error, tr!(lang, "● rec: not saved", "● 录制未能保存")),
                false => (Role::Error, tr!(lang, "● rec", "● 录制中")),
            }),
        ];
        let span = |(role, words)| self.look.theme.span(role, words + "  ");
        badges.into_iter().flatten().map(|badge: (Role, String)| span(badge)).collect()
    }

    fn footer(&self, width: usize) -> Line<'static> {
        let (theme, lang) = (&self.look.theme, self.lang);
        let hint = |action: Action| match action {
            Action::Match(_) if self.search.is_empty() => {
                (action.hint(lang).0, lang.pick("replay", "回放"))
            }
            _ => action.hint(lang),
        };
        match (&self.overlay, self.progress()) {
            (Some(Overlay::Prompt(prompt, input)), _) => return self.prompt(*prompt, input, width),
            (Some(Overlay::Sheet(sheet)), _) => {
                let open =
                    sheet.choice().map(|_| ("Enter".to_owned(), lang.pick("choose", "确定")));
                let keys = [Some(hint(Action::Select(Forward))), open, Some(hint(Action::Cancel))];
                return hints(theme, keys.into_iter().flatten());
            }
            (_, Some(progress)) => {
                let keys = [("Esc".to_owned(), lang.pick("stop", "停止")), hint(Action::Quit)];
                let mut line = hints(theme, keys);
                line.spans.insert(0, theme.span(Role::Warning, progress + "   "));
                return line;
            }
            _ => {}
        }
        let ending = hints(theme, [Action::Help, Action::Quit].map(hint));
        let mut line = Line::default();
        for action in self.useful_actions() {
            let next = hints(theme, [hint(action)]);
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
        let (run, trace) = (&self.run, &self.run.trace);
        let at_end = self.step == trace.last_step();
        let can_click = trace.ending.reason == EndReason::WaitingForClick
            || !run.options.model.clicks.is_empty();
        let timely = [
            (self.playing.is_some(), Speed(Forward)),
            (self.marks.error.is_some(), Edit),
            (self.tour.is_some() || !self.search.is_empty(), Match(Forward)),
            (self.recorder.is_on(), Note),
            (run.lacks_context(), StandIns),
            (!self.marks.racy_steps.is_empty(), FlipRace),
            (!self.marks.breakpoints.is_empty(), go(Stride::Continue)),
            (can_click, Click),
        ];
        let own: &[Action] = match self.focus {
            Pane::Source if at_end => &[Why, Compare, Edit, Samples],
            Pane::Source => &[go(Stride::Callback), go(Stride::Output), Play, Why],
            Pane::Output => &[Select(Forward), Why, Open, Cancel],
            Pane::Queues | Pane::Waiting => {
                &[Select(Forward), Open, Why, About, Origin, Breakpoint]
            }
            Pane::Ring => &[Select(Forward), About, Breakpoint, Open],
            _ => &[Select(Forward), Open, Zoom, Cancel],
        };
        let rest =
            [Focus(Forward), go(Stride::Phase), Breakpoint, go(Stride::Continue), Record, Edit];
        let rest = rest.into_iter().chain([About, Runtime(Forward), Search, Zoom, Theme(Forward)]);
        let timely = timely.into_iter().filter(|timely| timely.0).map(|timely| timely.1);
        let mut actions = vec![go(Stride::Step)];
        let (first, later) = own.split_at(if self.focus == Pane::Source { 1 } else { own.len() });
        for action in first.iter().copied().chain(timely).chain(later.iter().copied()).chain(rest) {
            if !actions.contains(&action) {
                actions.push(action);
            }
        }
        actions
    }

    fn prompt(&self, prompt: Prompt, input: &Input, width: usize) -> Line<'static> {
        let (theme, lang) = (&self.look.theme, self.lang);
        let label = match prompt {
            Prompt::Step => lang.pick("Go to step: ", "跳到第几步："),
            Prompt::Search => lang.pick("Search: ", "搜索："),
            Prompt::Note => lang.pick("Note: ", "笔记："),
        };
        let mut line = Line::from(theme.span(Role::Key, label));
        let room = width.saturating_sub(line.width() + 3);
        let mut chars = input.value().chars();
        let before: String = chars.by_ref().take(input.cursor()).collect();
        let mut text = Excerpt::new(input.visual_scroll(room), room + 2);
        text.push(&before, theme[Role::Text]);
        text.push(&chars.next().unwrap_or(' ').to_string(), theme[Role::Changed]);
        text.push(chars.as_str(), theme[Role::Text]);
        line.extend(text.into_spans());
        line
    }

    /// A message takes the footer's row, and more above it if it must.
    fn draw_message(&self, buffer: &mut Buffer) {
        let Some((role, message)) = &self.message else { return };
        let (screen, theme) = (buffer.area, &self.look.theme);
        let lines = wrap(message, usize::from(screen.width).saturating_sub(2));
        let height = (lines.len() as u16).min(screen.height.div_ceil(3));
        let area = Rect { y: screen.height - height, height, ..screen };
        borders::clear(area, theme[Role::Text], buffer);
        for (row, line) in lines.into_iter().enumerate() {
            put(buffer, inset(row_of(area, row), 1), &theme.span(*role, line).into());
        }
    }
}
