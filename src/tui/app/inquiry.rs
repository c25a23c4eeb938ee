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
    /// The step, and whether the search went round.
    Match(Option<(StepId, bool)>),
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

    pub fn search(&mut self, run: Arc<IndexedRun>, start: (StepId, Direction), lang: Lang) {
        let text = self.sought.clone();
        self.start(tr!(lang, "Searching…", "正在搜索…"), move |control| {
            Reply::Match(moves::search(&run, (&text, lang), start, control))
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
