//! The ways to get another run: opening, pasting, editing, saving, and other options.

use std::sync::Arc;

use super::document::Document;
use super::player::Player;
use super::simulator::{Arrival, Errand, Failure, Order};
use super::{App, Overlay, Request};
use crate::explain::runtime_name;
use crate::options::{Model, Options};
use crate::snippet::course::{self, Exercise};
use crate::snippet::{LoadError, Raw, Snippet};
use crate::syntax::Language;
use crate::tr;
use crate::trace::{Runtime, StepId};
use crate::tui::picker::Picker;
use crate::view::index::{Extent, IndexedRun};
use crate::view::moves::{Breakpoint, Direction};
use crate::view::scene::Problem;

impl App {
    pub fn open(&mut self, document: Document) {
        let recorded = document.recorded.clone();
        self.desk.document = Some(document);
        (self.overlay, self.player, self.marks) = (None, Player::default(), Default::default());
        (self.focus.pane, self.focus.is_zoomed) = (self.look.view.home(), false);
        self.cursor.breakpoints.clear();
        self.background.simulator.take_errands();
        match recorded {
            Some(run) => self.arrive(Arc::new(IndexedRun::new(run)), Arrival::Start),
            None => self.run_document("", Arrival::Start),
        }
    }

    /// Says how the editor ended. What it saved is picked up like any other change to the file.
    pub fn edited(&mut self, result: anyhow::Result<()>) {
        if let Err(error) = result {
            self.complain(format!("{error:#}"));
        }
        if self.desk.document.as_mut().is_some_and(|document| document.watch.has_changed()) {
            self.reload();
        }
    }

    pub fn list_samples(&mut self) {
        let own = Some(self.desk.course.clone()).filter(|course| !course.is_empty());
        self.list(own.unwrap_or_else(|| course::of_samples(self.lang)));
    }

    /// The list starts at the exercise after the one that is open.
    fn list(&mut self, exercises: Vec<Exercise>) {
        let open = self
            .desk
            .document
            .as_ref()
            .and_then(|document| exercises.iter().position(|it| document.is(it)));
        let selected = open.map_or(0, |open| (open + 1) % exercises.len());
        self.overlay = Some(Overlay::Picker(Picker::new(exercises, selected).into()));
    }

    pub(super) fn paste(&mut self, text: String) {
        if !text.trim().is_empty() {
            let name = self.lang.pick("paste", "粘贴").to_owned();
            self.open_text(Raw { name, text, path: None });
        }
    }

    pub(super) fn open_exercise(&mut self, exercise: Exercise) {
        let (raw, block) = (Raw::clone(&exercise.raw), exercise.block.map(|block| block.number));
        let same_text =
            self.desk.document.take().filter(|open| block.is_some() && open.raw.text == raw.text);
        let options =
            same_text.map_or_else(|| self.desk.launch_options.clone(), |open| open.options);
        self.desk.must_run = false;
        self.open(Document::new(raw, block, options));
    }

    pub(super) fn list_blocks(&mut self) {
        match self.desk.document.as_ref().map(|document| course::in_text(document.raw.clone())) {
            Some(blocks) if blocks.len() > 1 => self.list(blocks),
            _ => self.say(self.lang.pick("This text holds one program.", "这段文本只有一个程序。")),
        }
    }

    pub(super) fn edit(&mut self) {
        let own = match self.desk.file_to_edit() {
            Ok(own) => own,
            Err(cause) => {
                return self.complain(tr!(
                    self.lang,
                    "Cannot make a copy to edit: {cause}",
                    "无法创建供编辑的副本：{cause}"
                ));
            }
        };
        let is_recorded = self.desk.document.as_ref().is_some_and(|it| it.recorded.is_some());
        let in_view =
            self.focus.file_in_view().filter(|_| self.marks.error.is_none() && !is_recorded);
        let neighbour =
            in_view.and_then(|file| self.run.neighbours().nth(file.index().checked_sub(1)?));
        self.request = neighbour.or(own).map(Request::Edit);
        self.save_recording();
    }

    pub(super) fn switch_runtime(&mut self, direction: Direction) {
        let (lang, shown) = (self.lang, self.run.trace.platform.runtime);
        if self.run.snippet.language == Language::Html && shown.is_browser() {
            return self
                .say(lang.pick("A page runs only in the browser.", "页面只能在浏览器中运行。"));
        }
        let asked = self.desk.document.as_ref().and_then(|document| document.options.model.runtime);
        let at = Runtime::ALL.iter().position(|&it| it == asked.unwrap_or(shown)).unwrap_or(0);
        let next = (at as isize + direction.sign()).rem_euclid(Runtime::ALL.len() as isize);
        let runtime = Runtime::ALL[next as usize];
        let name = runtime_name(runtime, lang);
        self.say(tr!(lang, "Runtime: {name}", "运行时：{name}"));
        self.change_model(lang.pick("Other runtimes", "其他运行时"), Arrival::Alike, |model| {
            (model.runtime, model.schedule) = (Some(runtime), None);
            model.events.0.retain(|event| event.kind.suits(runtime));
        });
    }

    pub(super) fn toggle_stand_ins(&mut self) {
        let (wanted, lang) = (!self.run.options.model.stand_ins, self.lang);
        self.say(match wanted {
            true => lang.pick(
                "Stand-ins are on. ! lists what was invented.",
                "已启用替身。按 ! 查看生成了哪些替身。",
            ),
            false => lang.pick("Stand-ins are off.", "已停用替身。"),
        });
        self.change_model(lang.pick("Stand-ins", "替身"), Arrival::Alike, |model| {
            (model.stand_ins, model.schedule) = (wanted, None)
        });
    }

    /// Runs the text on show again, with steps for the lines that have a breakpoint.
    pub(super) fn unfold_breakpoints(&mut self) {
        let what = self.lang.pick("Steps inside a folded loop", "折叠循环内的步骤");
        let arrival = Arrival::Moment(self.run.trace.moment_of(self.step()));
        self.simulate((self.run.snippet.clone(), self.run.repeating()), what, arrival);
    }

    /// `what` names the change, for a run that cannot have it.
    pub(super) fn change_model(
        &mut self,
        what: &'static str,
        arrival: Arrival,
        change: impl FnOnce(&mut Model),
    ) {
        let Some(document) = &mut self.desk.document else { return };
        change(&mut document.options.model);
        // Printed dates stay as they were.
        document.options.epoch_ms = self.run.trace.epoch_ms();
        self.run_document(what, arrival);
    }

    pub(super) fn reload_if_saved(&mut self) -> bool {
        self.desk.document.as_mut().is_some_and(|document| document.watch.poll()) && self.reload()
    }

    /// Takes in the result of a simulation.
    pub(super) fn simulated(&mut self, result: Result<IndexedRun, Failure>, arrival: Arrival) {
        let is_no_further = |run: &IndexedRun| {
            arrival == Arrival::Further && run.trace.steps.len() < self.run.trace.steps.len()
        };
        match result {
            Ok(run) if is_no_further(&run) => {}
            Ok(run) => return self.arrive(Arc::new(run), arrival),
            Err(Failure::Simulation(error)) if self.desk.must_run => {
                self.request = Some(Request::Fail(error.into()));
            }
            Err(Failure::Simulation(error)) => self.show_problem(Problem::of(&error, self.lang)),
            Err(Failure::Unavailable(reason, what)) => {
                if let Some(document) = &mut self.desk.document {
                    document.options = self.run.options.clone();
                }
                self.complain(reason.explain(what, self.lang));
            }
        }
        self.background.simulator.take_errands();
    }

    fn show_problem(&mut self, problem: Problem) {
        (self.message, self.marks.error) = (None, Some(problem));
    }

    /// Opens another program. The options that were about the last one are left behind.
    fn open_text(&mut self, raw: Raw) {
        self.desk.must_run = false;
        self.open(Document::new(raw, None, self.desk.launch_options.clone()));
    }

    fn reload(&mut self) -> bool {
        let Some(document) = &mut self.desk.document else { return false };
        let stands_alone = self.run.trace.files.len() == 1 && self.marks.error.is_none();
        match document.reread() {
            Ok(false) if stands_alone => return false,
            Ok(_) => {}
            Err(error) => {
                self.show_problem(Problem::new(error.render(self.lang)));
                return true;
            }
        }
        // A schedule, and the inputs of a recording, belong to the text that they were made for.
        (document.recorded, document.options.inputs) = (None, None);
        let name = document.raw.name.clone();
        self.say(tr!(self.lang, "Reloaded {name}.", "已重新加载 {name}。"));
        self.change_model("", Arrival::Alike, |model| model.schedule = None);
        true
    }

    fn run_document(&mut self, what: &'static str, arrival: Arrival) {
        match self.desk.document.as_ref().map(Document::load) {
            Some(Ok(program)) => self.simulate(program, what, arrival),
            Some(Err(LoadError::SeveralBlocks { .. })) => {
                self.desk.must_run = false;
                self.list_blocks();
            }
            Some(Err(error)) if self.desk.must_run => {
                self.request = Some(Request::Fail(error.into()))
            }
            Some(Err(error)) => self.show_problem(Problem::new(error.render(self.lang))),
            None => {}
        }
    }

    fn simulate(&mut self, program: (Snippet, Options), what: &'static str, arrival: Arrival) {
        let (snippet, mut options) = program;
        if self.run.extent == Extent::Nothing || arrival == Arrival::Start {
            self.leave_run();
            self.run = Arc::new(IndexedRun::awaited(snippet.clone(), options.clone()));
            self.cursor.step = StepId::FIRST;
        }
        let line = |breakpoint: &Breakpoint| match *breakpoint {
            Breakpoint::Line(file, line) => Some((file, line)),
            _ => None,
        };
        options.unfolded_lines = self.cursor.breakpoints.iter().filter_map(line).collect();
        let recorded = self.desk.document.as_ref().and_then(|document| document.recorded.clone());
        let order = Order { snippet, options, arrival, varies: recorded.map(|run| (run, what)) };
        self.background.simulator.start(order, (&self.run, self.cursor.step), self.lang);
    }

    fn arrive(&mut self, run: Arc<IndexedRun>, arrival: Arrival) {
        let step = arrival.step(&run, (&self.run, &self.cursor));
        if arrival != Arrival::Further {
            self.leave_run();
        }
        (self.run, self.desk.must_run, self.marks.error) = (run, false, None);
        if let Some(document) = self.desk.document.as_mut().filter(|it| it.recorded.is_none()) {
            document.watch.add(self.run.neighbours());
        }
        self.show(step);
        self.motion = None;
        if let Some(finding) = self.marks.awaited_story.take() {
            self.walk_through(finding);
        }
        for errand in self.background.simulator.take_errands() {
            match errand {
                Errand::Go(movement) => self.go(movement),
                Errand::Ask(action) => self.act(action),
            }
        }
    }

    /// Closes or drops all that belongs to the run on show, which is being replaced.
    fn leave_run(&mut self) {
        self.recorder.close_take((&self.run, self.lang));
        self.player.leave_tour();
        self.background.forget();
        self.motion = None;
        (self.marks.insides, self.marks.asked_line) = (None, None);
        self.cursor.breakpoints.retain(|point| point.written().is_none());
        self.marks.racy_steps.clear();
        self.marks.racy_lines.clear();
        self.focus.forget();
    }
}
