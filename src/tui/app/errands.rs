//! One-off work that the user waits for: a search, or the answer to a question.

use std::time::Duration;

use super::questions::Choice;
use super::{App, Overlay};
use crate::control::Control;
use crate::tr;
use crate::trace::StepId;
use crate::tui::moves::{self, Direction};
use crate::tui::run::Extent;
use crate::tui::sheet::Sheet;
use crate::tui::task::Task;

/// What an errand comes back with.
pub enum Outcome {
    Match { step: Option<StepId>, wrapped: bool },
    Sheet(Sheet<Choice>),
    Failure(String),
}

impl App {
    pub(super) fn start_search(&mut self, direction: Direction) {
        let (run, text, lang, from) = (self.run.clone(), self.search.clone(), self.lang, self.step);
        self.start_errand(tr!(lang, "Searching…", "正在搜索…"), move |control| {
            let search = |from| moves::search(&run, (&text, lang), (from, direction), control);
            let other_end =
                if direction == Direction::Back { run.trace.last_step() } else { StepId::FIRST };
            match search(from) {
                Some(step) => Outcome::Match { step: Some(step), wrapped: false },
                None => Outcome::Match { step: search(other_end), wrapped: true },
            }
        });
    }

    pub(super) fn start_errand(
        &mut self,
        label: String,
        work: impl FnOnce(&Control) -> Outcome + Send + 'static,
    ) {
        self.background.errand = Some((label, Task::spawn(&self.background.waker, work)));
        self.background.has_new_work = true;
    }

    pub(super) fn collect_errand(&mut self, patience: Duration) -> bool {
        let errand = self.background.errand.as_ref();
        let Some(outcome) = errand.and_then(|errand| errand.1.wait(patience)) else { return false };
        self.background.errand = None;
        let (lang, text) = (self.lang, crate::explain::excerpt(&self.search, 40));
        match outcome {
            Outcome::Match { step: Some(step), wrapped } => {
                self.show(step);
                if wrapped {
                    self.say(
                        lang.pick("The search went round to the other end.", "搜索已绕回另一端。"),
                    );
                }
            }
            Outcome::Match { step: None, .. } => self.complain(match self.run.extent {
                Extent::Whole => {
                    tr!(lang, "No step matches \"{text}\".", "没有哪一步匹配“{text}”。")
                }
                _ => tr!(
                    lang,
                    "No step so far matches \"{text}\". G simulates the rest.",
                    "目前还没有哪一步匹配“{text}”。按 G 模拟剩余部分。"
                ),
            }),
            Outcome::Sheet(sheet) => self.overlay = Some(Overlay::Sheet(sheet)),
            Outcome::Failure(cause) => self.complain(cause),
        }
        true
    }
}
