//! The search for a run's other outcomes: brief and unasked, or thorough when the user wants them.

use std::sync::Arc;

use crate::experiments::{Bounds, Unavailable};
use crate::lang::Lang;
use crate::runtime::SimulateError;
use crate::tr;
use crate::tui::keys::Action;
use crate::tui::task::{Patience, Task, Waker};
use crate::view::index::{Extent, IndexedRun};
use crate::view::races::Outcomes;

/// A longer run is searched only when the user asks.
const SEARCHED_UNASKED: usize = 2_000;
/// And until then, only this many schedules are tried, so that an idle dashboard is idle.
const RUNS_UNASKED: usize = 100;

pub struct RaceSearch {
    waker: Waker,
    task: Option<Task<Result<Outcomes, Failure>>>,
    found: Option<Result<Outcomes, Failure>>,
    /// The search is one that the user asked for.
    is_thorough: bool,
    /// The user has stopped it, and may ask for it again.
    was_stopped: bool,
    /// What the user has asked for, and is waiting for.
    wish: Option<Action>,
}

enum Failure {
    Unavailable(Unavailable),
    Simulation(SimulateError),
}

impl RaceSearch {
    pub fn new(waker: Waker) -> Self {
        Self { waker, task: None, found: None, is_thorough: false, was_stopped: false, wish: None }
    }

    /// Starts a brief search of a short run, once.
    pub fn glance(&mut self, run: &Arc<IndexedRun>) {
        let is_short = run.extent == Extent::Whole && run.trace.steps.len() <= SEARCHED_UNASKED;
        if self.task.is_none() && self.found.is_none() && is_short && run.may_race() {
            self.start(run, Bounds { max_runs: RUNS_UNASKED, ..Bounds::default() });
        }
    }

    /// All the races, or why there are none to be had. If a search is needed first, `wish` comes
    /// back from [`Self::take_wish`] when it is over.
    pub fn demand(
        &mut self,
        run: &Arc<IndexedRun>,
        wish: Action,
        lang: Lang,
    ) -> Option<Result<&Outcomes, String>> {
        let is_final = self.is_thorough || self.known().is_some_and(|it| it.races.complete);
        if self.found.is_some() && is_final {
            self.is_thorough &= !std::mem::take(&mut self.was_stopped);
        } else {
            self.wish = Some(wish);
            if !std::mem::replace(&mut self.is_thorough, true) {
                self.found = None;
                self.start(run, Bounds::default());
            }
        }
        Some(self.found.as_ref()?.as_ref().map_err(|failure| match failure {
            Failure::Unavailable(reason) => reason.explain(lang.pick("Races", "竞态搜索"), lang),
            Failure::Simulation(error) => error.render(lang),
        }))
    }

    pub fn known(&self) -> Option<&Outcomes> {
        self.found.as_ref()?.as_ref().ok()
    }

    /// Returns whether a search has just ended.
    pub fn collect(&mut self, patience: Patience) -> bool {
        let Some(found) = self.task.as_ref().and_then(|task| task.wait(patience)) else {
            return false;
        };
        (self.task, self.found) = (None, Some(found));
        true
    }

    pub fn take_wish(&mut self) -> Option<Action> {
        self.wish.take()
    }

    pub fn progress(&self, lang: Lang) -> Option<String> {
        self.wish.map(|_| tr!(lang, "Looking for races…", "正在搜索竞态…"))
    }

    /// Stops a search that the user waits for. It still hands in what it has.
    pub fn stop(&mut self) -> bool {
        let Some(task) = self.wish.and(self.task.as_ref()) else { return false };
        task.control.cancel();
        self.was_stopped = true;
        true
    }

    pub fn forget(&mut self) {
        *self = Self::new(self.waker.clone());
    }

    fn start(&mut self, run: &Arc<IndexedRun>, bounds: Bounds) {
        let (run, is_thorough) = (run.clone(), self.is_thorough);
        self.task = Some(Task::spawn(&self.waker, move |control| {
            let experiments = run.experiments(control).map_err(Failure::Unavailable)?;
            let races = Arc::new(experiments.races(&bounds, |_| ()).map_err(Failure::Simulation)?);
            if (races.complete || is_thorough) && !control.is_cancelled() {
                _ = run.races.set(races.clone());
            }
            Ok(Outcomes::new(races, &run, experiments.choices()))
        }));
    }
}
