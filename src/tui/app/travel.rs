//! Moving through the run: by hand, by playing, by searching, or along a replayed recording.

use std::iter::successors;
use std::time::Duration;

use super::App;
use super::closer::Purpose;
use super::player::Player;
use super::simulator::Errand;
use crate::explain::excerpt;
use crate::session::Visit;
use crate::tr;
use crate::trace::StepId;
use crate::tui::look::Look;
use crate::tui::motion::{DURATION, Motion};
use crate::view::View;
use crate::view::cursor::Cursor;
use crate::view::index::Extent;
use crate::view::moves::{Breakpoint, Direction, Move, Stride, paused_at};
use crate::view::panes::Subject;

impl App {
    pub fn go(&mut self, movement: Move) {
        let simulator = &mut self.background.simulator;
        if self.run.extent == Extent::Nothing {
            return simulator.defer(movement);
        }
        simulator.take_errands();
        match self.cursor.destination(&self.run, movement) {
            Some(step) => self.show(step),
            None => simulator.extend(&self.run, Errand::Go(movement), self.lang),
        }
    }

    /// The steps that a stride stops at, from the first to the last that is known.
    pub fn stops(&self, stride: Stride) -> impl Iterator<Item = StepId> {
        successors(Some(StepId::FIRST), move |&step| {
            let cursor = Cursor { step, ..self.cursor.clone() };
            cursor
                .destination(&self.run, Move::By(stride, Direction::Forward))
                .filter(|&next| next > step)
        })
    }

    pub(super) fn stride(&mut self, stride: Stride, direction: Direction) {
        self.player.pause();
        let paused = paused_at(&self.run.trace, self.step());
        let is_stuck = paused.is_some_and(|job| self.run.trace[job].started().is_none());
        if is_stuck
            && (stride, direction) == (Stride::OverAwait, Direction::Forward)
            && self.run.extent == Extent::Whole
        {
            return self.say(self.lang.pick(
                "In this run, the function never gets past this await.",
                "在本次运行中，函数一直停在这个 await 上。",
            ));
        }
        self.go(Move::By(stride, direction));
    }

    /// Follows a recording: `]`, `[` and playing go from visit to visit.
    pub fn follow(&mut self, visits: Vec<Visit>) {
        let Some(first) = visits.first().map(|visit| visit.step) else { return };
        self.player = Player::touring(visits);
        self.say(self.lang.pick(
            "] and [ follow the recorded steps, and Space plays them.",
            "按 ] 和 [ 沿录制的步骤前后移动，按空格播放。",
        ));
        self.go(Move::To(first));
    }

    /// Stands at a step. What the panes show depends on that step alone.
    pub(super) fn show(&mut self, step: StepId) {
        let from = std::mem::replace(&mut self.cursor.step, step);
        if self.look.motion && self.look.view == View::Loop && from != step {
            let beat =
                self.player.is_playing().then(|| Duration::from_secs_f64(1.0 / self.look.speed));
            self.motion = Some(Motion::timed(from, beat.unwrap_or(DURATION).min(DURATION)));
        }
        self.focus.unscroll();
        self.recorder.visit(step);
        self.gather_notes();
    }

    pub(super) fn gather_notes(&mut self) {
        let replayed = self.player.notes_at(self.step());
        self.marks.notes = [replayed, self.recorder.notes()].concat();
    }

    pub(super) fn go_to_number(&mut self, text: &str) {
        match text.trim().replace(',', "").parse::<u32>() {
            Ok(number) => self.go(Move::To(StepId::new(number.saturating_sub(1) as usize))),
            Err(_) => self
                .complain(self.lang.pick("A step is a number, from 1.", "请输入从 1 开始的步数。")),
        }
    }

    /// Goes to what a row stands for or, going back, to where it came from.
    pub(super) fn go_to(&mut self, subject: Subject, way: Direction) {
        if let (Subject::Variable(path), Direction::Back) = (&subject, way) {
            return self.ask_history(path.clone(), Purpose::LastWrite);
        }
        // The last step lists the findings, each as the row of its own step.
        let findings = self.cursor.is_at_end(&self.run).then(|| self.run.findings(self.lang));
        let chosen = findings.into_iter().flatten().find(|it| subject == Subject::Step(it.step));
        if let Some(finding) = chosen.filter(|_| way == Direction::Forward) {
            return self.walk_through(finding.clone());
        }
        if let Subject::Variable(path) = &subject
            && !self.marks.expanded.remove(path)
        {
            self.marks.expanded.insert(path.clone());
        }
        let Some(movement) = self.cursor.move_to(&self.run, &subject, way) else { return };
        let lang = self.lang;
        match (movement.find(&self.run, &self.cursor), way) {
            (None, Direction::Back) => {
                self.say(lang.pick("That has not run so far.", "它到目前为止还没有执行过。"));
            }
            (None, _) if self.run.extent == Extent::Whole => {
                self.say(lang.pick("That does not run from here on.", "它此后不会再执行。"));
            }
            _ => self.go(movement),
        }
    }

    pub(super) fn toggle_breakpoint(&mut self, subject: Option<Subject>) {
        if let Some(Subject::Variable(path)) = subject {
            return self.ask_history(path, Purpose::Watch);
        }
        let Some(breakpoint) = subject.and_then(|it| Breakpoint::on(&it, &self.run.trace)) else {
            return self.say(self.lang.pick(
                "Select a line, a variable, a queue or a phase first: Tab, then ↑↓.",
                "请先选中一行代码、一个变量、一个队列或一个阶段：按 Tab，再按 ↑↓。",
            ));
        };
        let is_set = self.cursor.toggle_breakpoint(breakpoint);
        // The line may lie within a loop that was folded into one step.
        let may_unfold = self.run.landmarks.has_fold() && !self.recorder.is_in_memory();
        if is_set && matches!(breakpoint, Breakpoint::Line(..)) && may_unfold {
            self.unfold_breakpoints();
        }
    }

    /// Goes to the next match of the search or, when there is none, to the next recorded visit.
    pub(super) fn go_to_match(&mut self, direction: Direction) {
        let inquiry = &mut self.background.inquiry;
        if !inquiry.sought.is_empty() {
            return inquiry.search(self.run.clone(), (self.cursor.step, direction), self.lang);
        }
        if !self.advance_tour(direction) && !self.player.is_touring() {
            self.say(self.lang.pick("Search with / first.", "请先按 / 搜索。"));
        }
    }

    pub(super) fn show_match(&mut self, found: Option<(StepId, bool)>) {
        let (lang, text) = (self.lang, excerpt(&self.background.inquiry.sought, 40));
        let Some((step, has_wrapped)) = found else {
            return self.complain(match self.run.extent {
                Extent::Whole => {
                    tr!(lang, "No step matches \"{text}\".", "没有哪一步匹配“{text}”。")
                }
                _ => tr!(
                    lang,
                    "No step so far matches \"{text}\". G simulates the rest.",
                    "目前还没有哪一步匹配“{text}”。按 G 模拟剩余部分。"
                ),
            });
        };
        self.show(step);
        if has_wrapped {
            self.say(lang.pick("The search went round to the other end.", "搜索已绕回另一端。"));
        }
    }

    pub(super) fn toggle_playing(&mut self) {
        if self.player.pause() {
            return;
        }
        if !self.player.is_touring() && self.cursor.is_at_end(&self.run) {
            self.show(StepId::FIRST);
        }
        self.player.play(self.look.speed);
    }

    pub(super) fn change_speed(&mut self, direction: Direction) {
        let factor = if direction == Direction::Forward { 2.0 } else { 0.5 };
        let speed = (self.look.speed * factor).clamp(Look::SLOWEST, Look::FASTEST);
        self.look.speed = speed;
        if self.player.is_playing() {
            self.player.play(speed);
        }
        self.say(tr!(self.lang, "Steps a second: {speed}", "每秒 {speed} 步"));
    }

    /// Takes a step if one is due, and pauses at a breakpoint or the end.
    pub(super) fn play(&mut self) -> bool {
        if self.player.patience() != Some(Duration::ZERO) {
            return false;
        }
        let goes_on = if self.player.is_touring() {
            self.advance_tour(Direction::Forward)
        } else {
            self.go(Move::By(Stride::Step, Direction::Forward));
            !self.cursor.is_at_stop(&self.run)
        };
        self.player.pause();
        if goes_on {
            self.player.play(self.look.speed);
        }
        true
    }

    fn advance_tour(&mut self, direction: Direction) -> bool {
        self.player.advance_tour(direction).map(|step| self.go(Move::To(step))).is_some()
    }
}
