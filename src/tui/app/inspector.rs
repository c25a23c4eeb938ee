//! Finding the variables and the page at the current step, by running the program again up to it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::trace::StepId;
use crate::tui::task::{Patience, Task, Waker};
use crate::view::index::IndexedRun;
use crate::view::scene::Insides;

/// Within these, a short text runs so quickly that it starts at once, and the step before gets a
/// run too.
const QUICK_STEPS: usize = 3_000;
/// A slower run waits until the user has stayed at a step this long.
const DWELL: Duration = Duration::from_millis(120);

pub struct Inspector {
    waker: Waker,
    state: State,
}

enum State {
    Idle,
    Waiting(StepId, Instant),
    /// It finds nothing if the run turns out to have no experiments.
    Running(StepId, Task<Option<Insides>>),
}

impl Inspector {
    pub fn new(waker: Waker) -> Self {
        Self { waker, state: State::Idle }
    }

    /// Sees to it that a step's insides are on their way. `known` are the latest that were found.
    pub fn want(&mut self, run: &Arc<IndexedRun>, step: StepId, known: Option<&Insides>) {
        match self.state {
            _ if known.is_some_and(|known| known.step == step) => self.stop(),
            State::Running(at, _) if at == step => {}
            State::Waiting(at, until) if at == step => {
                if until <= Instant::now() {
                    self.inspect(run, step, known);
                }
            }
            _ if is_quick(run, step) => self.inspect(run, step, known),
            _ => self.state = State::Waiting(step, Instant::now() + DWELL),
        }
    }

    /// Starts now what was waiting for the user to stay.
    pub fn hurry(&mut self, run: &Arc<IndexedRun>) {
        if let State::Waiting(step, _) = self.state {
            self.inspect(run, step, None);
        }
    }

    pub fn stop(&mut self) {
        self.state = State::Idle;
    }

    pub fn patience(&self) -> Option<Duration> {
        let State::Waiting(_, until) = self.state else { return None };
        Some(until.saturating_duration_since(Instant::now()))
    }

    /// Puts what has been found into `insides`. Returns whether the work is done.
    pub fn collect(&mut self, patience: Patience, insides: &mut Option<Insides>) -> bool {
        let State::Running(_, task) = &self.state else { return false };
        let Some(found) = task.wait(patience) else { return false };
        (*insides, self.state) = (found, State::Idle);
        true
    }

    fn inspect(&mut self, run: &Arc<IndexedRun>, step: StepId, known: Option<&Insides>) {
        let before = step.index().checked_sub(1).filter(|_| is_quick(run, step)).map(StepId::new);
        let known = known.filter(|known| Some(known.step) == before).map(|it| it.now.clone());
        let run = run.clone();
        let task = Task::spawn(&self.waker, move |control| {
            let experiments = run.experiments(control).ok()?;
            let inspect = |step| experiments.inspect(step);
            Some(Insides {
                step,
                now: inspect(step),
                before: known.or_else(|| before.map(inspect)),
                has_variables: true,
            })
        });
        self.state = State::Running(step, task);
    }
}

fn is_quick(run: &IndexedRun, step: StepId) -> bool {
    step.index() <= QUICK_STEPS && run.listings[0].is_short()
}
