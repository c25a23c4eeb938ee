//! One-off work that the user waits for: a search, or the answer to a question.

use std::sync::Arc;

use super::closer::Purpose;
use crate::control::Control;
use crate::lang::Lang;
use crate::tr;
use crate::trace::StepId;
use crate::tui::task::{Patience, Task, Waker};
use crate::view::answers::Answer;
use crate::view::closer::History;
use crate::view::index::IndexedRun;
use crate::view::moves::{self, Direction};

pub struct Inquiry {
    waker: Waker,
    /// With the words that say what it is.
    under_way: Option<(String, Task<Reply>)>,
    /// The text of the latest search.
    pub sought: String,
}

pub enum Reply {
    Match {
        step: Option<StepId>,
        has_wrapped: bool,
    },
    Answer(Answer),
    /// The run has been audited, and so has all its findings.
    Findings,
    History(History, Purpose),
    Failure(String),
}

impl Inquiry {
    pub fn new(waker: Waker) -> Self {
        Self { waker, under_way: None, sought: String::new() }
    }

    pub fn search(&mut self, run: Arc<IndexedRun>, (from, way): (StepId, Direction), lang: Lang) {
        let text = self.sought.clone();
        self.start(tr!(lang, "Searching…", "正在搜索…"), move |control| {
            let search = |from| moves::search(&run, (&text, lang), (from, way), control);
            let other_end =
                if way == Direction::Back { run.trace.last_step() } else { StepId::FIRST };
            match search(from) {
                Some(step) => Reply::Match { step: Some(step), has_wrapped: false },
                None => Reply::Match { step: search(other_end), has_wrapped: true },
            }
        });
    }

    pub fn ask(
        &mut self,
        label: String,
        work: impl FnOnce(&Control) -> Result<Answer, String> + Send + 'static,
    ) {
        self.start(label, |control| work(control).map_or_else(Reply::Failure, Reply::Answer));
    }

    pub fn progress(&self) -> Option<String> {
        self.under_way.as_ref().map(|(label, _)| label.clone())
    }

    /// Returns whether there was anything to stop.
    pub fn stop(&mut self) -> bool {
        self.under_way.take().is_some()
    }

    pub fn collect(&mut self, patience: Patience) -> Option<Reply> {
        let reply = self.under_way.as_ref()?.1.wait(patience)?;
        self.under_way = None;
        Some(reply)
    }

    pub fn start(&mut self, label: String, work: impl FnOnce(&Control) -> Reply + Send + 'static) {
        self.under_way = Some((label, Task::spawn(&self.waker, work)));
    }
}
