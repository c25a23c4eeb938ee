//! Finding the variables and the page at the current step, by running the program again up to it.

use std::time::{Duration, Instant};

use super::App;
use crate::trace::StepId;
use crate::tui::panes::{Insides, Pane};
use crate::tui::run::{Extent, Run};
use crate::tui::task::Task;

/// Within these, a replay of a short text is so quick that it starts at once, and the step before gets one too.
const QUICK_STEPS: usize = 3_000;
/// A slower replay waits until the user has stayed at a step this long.
const DWELL: Duration = Duration::from_millis(120);

#[derive(Default)]
pub enum Inspector {
    #[default]
    Idle,
    Waiting(StepId, Instant),
    Running(StepId, Task<Insides>),
}

impl Inspector {
    pub fn patience(&self) -> Option<Duration> {
        let Self::Waiting(_, until) = self else { return None };
        Some(until.saturating_duration_since(Instant::now()))
    }
}

impl App {
    /// Sees to it that the panes on show will get this step's insides.
    pub fn look_inside(&mut self) {
        let (run, step) = (&self.run, self.step);
        let wants =
            |pane| pane == Pane::Page || pane == Pane::Variables && run.trace.depth(step) > 0;
        let is_known = self.marks.insides.as_ref().is_some_and(|insides| insides.step == step);
        let is_wanted =
            run.extent != Extent::Nothing && self.shown.iter().any(|shown| wants(shown.pane));
        let inspector = &mut self.background.inspector;
        match *inspector {
            _ if is_known || !is_wanted => *inspector = Inspector::Idle,
            Inspector::Running(at, _) if at == step => {}
            Inspector::Waiting(at, until) if at == step => {
                if until <= Instant::now() {
                    self.inspect();
                }
            }
            _ if is_quick(run, step) => self.inspect(),
            _ => *inspector = Inspector::Waiting(step, Instant::now() + DWELL),
        }
    }

    pub(super) fn hurry_inspection(&mut self) {
        if matches!(self.background.inspector, Inspector::Waiting(..)) {
            self.inspect();
        }
    }

    pub(super) fn collect_insides(&mut self, patience: Duration) -> bool {
        let Inspector::Running(_, task) = &self.background.inspector else { return false };
        let Some(insides) = task.wait(patience) else { return false };
        (self.marks.insides, self.background.inspector) = (Some(insides), Inspector::Idle);
        true
    }

    fn inspect(&mut self) {
        let (run, step) = (self.run.clone(), self.step);
        let before = step.index().checked_sub(1).filter(|_| is_quick(&run, step)).map(StepId::new);
        let known = self.marks.insides.as_ref().filter(|insides| Some(insides.step) == before);
        let known = known.map(|insides| insides.now.clone());
        let task = Task::spawn(&self.background.waker, move |control| {
            let inspect = |step| run.inspect(step, control);
            Insides { step, now: inspect(step), before: known.or_else(|| before.map(inspect)) }
        });
        self.background.inspector = Inspector::Running(step, task);
    }
}

fn is_quick(run: &Run, step: StepId) -> bool {
    step.index() <= QUICK_STEPS && run.listings[0].is_short()
}
