//! Moving through the run: by hand, by playing, by searching, or along a replayed recording.

use std::time::{Duration, Instant};

use super::App;
use super::simulation::Arrival;
use crate::session::Visit;
use crate::tr;
use crate::trace::{Event, JobId, StepId};
use crate::tui::look::Look;
use crate::tui::moves::{Breakpoint, Direction, Move, Stride};
use crate::tui::panes::Subject;
use crate::tui::run::Extent;

/// The visits of a recording that is being replayed.
pub struct Tour {
    pub visits: Vec<Visit>,
    pub at: usize,
}

impl App {
    pub fn go(&mut self, movement: Move) {
        if self.run.extent == Extent::Nothing {
            return self.background.moves.extend(self.is_simulating().then_some(movement));
        }
        self.background.moves.clear();
        let found = movement.find(&self.run, self.step, &self.marks.breakpoints);
        match (found, movement.direction()) {
            (Some(step), _) => self.show(step),
            (None, Direction::Back) => self.show(StepId::FIRST),
            (None, _) if self.run.extent == Extent::Beginning => self.simulate_further(movement),
            (None, _) => self.show(self.run.last_step()),
        }
    }

    /// Follows a recording: `]`, `[` and playing go from visit to visit.
    pub fn follow(&mut self, visits: Vec<Visit>) {
        let Some(first) = visits.first().map(|visit| visit.step) else { return };
        self.tour = Some(Tour { visits, at: 0 });
        self.say(self.lang.pick(
            "] and [ follow the recorded steps, and Space plays them.",
            "按 ] 和 [ 沿录制的步骤前后移动，按空格播放。",
        ));
        self.go(Move::To(first));
    }

    /// Stands at a step. What the panes show depends on that step alone.
    pub(super) fn show(&mut self, step: StepId) {
        self.step = step;
        self.scrolls = Default::default();
        self.recorder.visit(step);
        self.gather_notes();
    }

    pub(super) fn gather_notes(&mut self) {
        let replayed = self.tour.iter().flat_map(|tour| tour.notes_at(self.step));
        self.marks.notes = replayed.chain(self.recorder.notes()).cloned().collect();
    }

    pub(super) fn go_to_number(&mut self, text: &str) {
        match text.trim().replace(',', "").parse::<u32>() {
            Ok(number) => self.go(Move::To(StepId::new(number.saturating_sub(1) as usize))),
            Err(_) => self
                .complain(self.lang.pick("A step is a number, from 1.", "请输入从 1 开始的步数。")),
        }
    }

    /// Goes to what a row stands for, or with `origin`, to where it came from.
    pub(super) fn go_to(&mut self, subject: Subject, origin: bool) {
        let direction = if origin { Direction::Back } else { Direction::Forward };
        let until = |breakpoint| Move::By(Stride::Until(breakpoint), direction);
        let movement = match subject {
            Subject::Step(step) => Move::To(step),
            Subject::Printed(line) => Move::To(self.run.printed_at(line)),
            Subject::Job(job) => Move::To(self.moment_of(job, origin)),
            Subject::Line(file, line) => until(Breakpoint::Line(file, line)),
            Subject::Queue(queue) => until(Breakpoint::Queue(queue)),
            Subject::Phase(phase) => until(Breakpoint::Phase(phase)),
            Subject::Variable(path) => {
                if !self.marks.expanded.remove(&path) {
                    self.marks.expanded.insert(path);
                }
                return;
            }
        };
        let leads_nowhere = movement.find(&self.run, self.step, &[]).is_none();
        if leads_nowhere && (origin || self.run.extent == Extent::Whole) {
            return self.say(match origin {
                true => self.lang.pick("That has not run so far.", "它到目前为止还没有执行过。"),
                false => self.lang.pick("That does not run from here on.", "它此后不会再执行。"),
            });
        }
        self.go(movement);
    }

    pub(super) fn toggle_breakpoint(&mut self, subject: Option<Subject>) {
        let breakpoint = match subject {
            Some(Subject::Line(file, line)) => Breakpoint::Line(file, line),
            Some(Subject::Queue(queue)) => Breakpoint::Queue(queue),
            Some(Subject::Job(job)) => Breakpoint::Queue(self.run.trace[job].queue),
            Some(Subject::Phase(phase)) => Breakpoint::Phase(phase),
            _ => {
                return self.say(self.lang.pick(
                    "Select a line, a queue or a phase first: Tab, then ↑↓.",
                    "请先选中一行代码、一个队列或一个阶段：按 Tab，再按 ↑↓。",
                ));
            }
        };
        let breakpoints = &mut self.marks.breakpoints;
        if let Some(known) = breakpoints.iter().position(|&known| known == breakpoint) {
            breakpoints.remove(known);
            return;
        }
        breakpoints.push(breakpoint);
        // The line may lie within a loop that was folded into one step.
        if matches!(breakpoint, Breakpoint::Line(..)) && self.run.landmarks.has_fold() {
            self.simulate_again(Arrival::Moment(self.run.trace.moment_of(self.step)));
        }
    }

    /// Goes to the next match of the search or, when there is none, to the next recorded visit.
    pub(super) fn go_to_match(&mut self, direction: Direction) {
        if !self.search.is_empty() {
            return self.start_search(direction);
        }
        if !self.advance_tour(direction) && self.tour.is_none() {
            self.say(self.lang.pick("Search with / first.", "请先按 / 搜索。"));
        }
    }

    pub(super) fn toggle_playing(&mut self) {
        if self.playing.take().is_some() {
            return;
        }
        if self.tour.is_none() && self.step == self.run.trace.last_step() {
            self.show(StepId::FIRST);
        }
        self.playing = Some(Instant::now() + self.beat());
    }

    pub(super) fn change_speed(&mut self, direction: Direction) {
        let factor = if direction == Direction::Forward { 2.0 } else { 0.5 };
        let speed = (self.look.speed * factor).clamp(Look::SLOWEST, Look::FASTEST);
        self.look.speed = speed;
        self.playing = self.playing.map(|_| Instant::now() + self.beat());
        self.say(tr!(self.lang, "Steps a second: {speed}", "每秒 {speed} 步"));
    }

    /// Takes a step if one is due, and pauses at a breakpoint or the end.
    pub(super) fn play(&mut self) -> bool {
        if self.playing.is_none_or(|due| due > Instant::now()) {
            return false;
        }
        let goes_on = if self.tour.is_some() {
            self.advance_tour(Direction::Forward)
        } else {
            self.go(Move::By(Stride::Step, Direction::Forward));
            let trace = &self.run.trace;
            let stops = self.marks.breakpoints.iter().any(|point| point.stops_at(trace, self.step));
            let is_last = trace[self.step].event == Event::End && self.run.extent == Extent::Whole;
            !stops && !is_last && trace[self.step].event != Event::Debugger
        };
        self.playing = goes_on.then(|| Instant::now() + self.beat());
        true
    }

    fn beat(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.look.speed)
    }

    fn advance_tour(&mut self, direction: Direction) -> bool {
        let Some(tour) = &mut self.tour else { return false };
        let next = tour.at.checked_add_signed(direction.sign());
        let Some((at, visit)) = next.and_then(|at| Some((at, tour.visits.get(at)?))) else {
            return false;
        };
        let step = visit.step;
        tour.at = at;
        self.go(Move::To(step));
        true
    }

    /// The step at which a job runs. If it never does, or already has, where it came from.
    fn moment_of(&self, job: JobId, origin: bool) -> StepId {
        let job = &self.run.trace[job];
        let ahead = job.left.filter(|&left| left > self.step && !origin);
        ahead.or(job.queued.filter(|&queued| queued < self.step)).unwrap_or(job.created)
    }
}

impl Tour {
    /// The notes of the current visit or, off the tour, of the first visit to a step that has any.
    fn notes_at(&self, step: StepId) -> &[String] {
        let current = Some(&self.visits[self.at]).filter(|visit| visit.step == step);
        let noted = || self.visits.iter().find(|it| !it.notes.is_empty() && it.step == step);
        current.or_else(noted).map_or(&[], |visit| &visit.notes)
    }
}
