//! Keeping track of what runs off the UI thread: the simulation, errands, variables and races.

use std::time::{Duration, Instant};

use super::App;
use super::errands::Outcome;
use super::insides::Inspector;
use super::races::RaceSearch;
use super::simulation::Simulation;
use crate::explain::grouped;
use crate::snippet::samples;
use crate::tr;
use crate::tui::moves::Move;
use crate::tui::task::{Task, Waker};

/// Work that ends this soon is waited for, so that its progress does not flash by.
const GRACE: Duration = Duration::from_millis(15);
const PROGRESS_BEAT: Duration = Duration::from_millis(100);

pub struct Background {
    pub waker: Waker,
    /// Moves that wait for the simulation.
    pub moves: Vec<Move>,
    pub races: RaceSearch,
    pub simulation: Option<Simulation>,
    pub inspector: Inspector,
    /// With the words that say what it is.
    pub errand: Option<(String, Task<Outcome>)>,
    progress_shown: Instant,
    pub has_new_work: bool,
}

impl Background {
    pub fn new(waker: Waker) -> Self {
        Self {
            waker,
            moves: Vec::new(),
            races: RaceSearch::default(),
            simulation: None,
            inspector: Inspector::default(),
            errand: None,
            progress_shown: Instant::now(),
            has_new_work: false,
        }
    }
}

impl App {
    /// Takes in what time has brought. Returns whether there is anything new to draw.
    pub fn tick(&mut self) -> bool {
        let changed = self.reload_if_saved()
            | self.collect(Duration::ZERO)
            | self.play()
            | self.save_if_idle();
        let is_due = self.background.progress_shown.elapsed() >= PROGRESS_BEAT;
        if is_due && self.progress().is_some() {
            self.background.progress_shown = Instant::now();
            return true;
        }
        changed
    }

    /// Gives work that has just been started a moment to finish. Returns whether it has.
    pub fn linger(&mut self) -> bool {
        if !std::mem::take(&mut self.background.has_new_work) {
            return false;
        }
        // The next frame needs the colours and the course, and this thread has nothing else to do.
        self.colour_if_short();
        samples::of(&self.run.snippet);
        self.collect_simulation(GRACE) | self.collect_errand(GRACE)
    }

    pub fn colour_if_short(&self) {
        if let Some(listing) = self.run.listings.first().filter(|listing| listing.is_short()) {
            listing.colour();
        }
    }

    /// How long the app may sleep before its next [`Self::tick`].
    pub fn patience(&self) -> Option<Duration> {
        let playing = self.playing.map(|due| due.saturating_duration_since(Instant::now()));
        let progress = self.progress().map(|_| PROGRESS_BEAT);
        [playing, progress, self.watch_interval(), self.background.inspector.patience()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Waits for all the work that is under way. Returns whether there was any.
    pub fn settle(&mut self) -> bool {
        let mut waited = false;
        self.hurry_inspection();
        while self.collect(Duration::from_secs(u32::MAX.into())) {
            waited = true;
        }
        waited
    }

    /// Starts the work that only adds detail. It is called after a frame, so that it delays none.
    pub fn look_closer(&mut self) {
        self.look_inside();
        self.look_for_races();
    }

    /// What the user is waiting for, if anything.
    pub(super) fn progress(&self) -> Option<String> {
        let Some(simulation) = &self.background.simulation else {
            let errand = self.background.errand.as_ref().map(|errand| errand.0.clone());
            return errand.or_else(|| self.race_progress());
        };
        let steps = grouped(simulation.task.control.steps());
        let seconds = simulation.began.elapsed().as_secs_f32();
        Some(tr!(
            self.lang,
            "Simulating… {steps} steps, {seconds:.1} s",
            "正在模拟…已有 {steps} 步，{seconds:.1} 秒"
        ))
    }

    /// Stops what the user is waiting for. A simulation still hands in what it has.
    pub(super) fn stop_background(&mut self) -> bool {
        match &self.background.simulation {
            Some(simulation) => simulation.task.control.cancel(),
            None => return self.background.errand.take().is_some() || self.stop_race_search(),
        }
        true
    }

    fn collect(&mut self, patience: Duration) -> bool {
        self.collect_insides(patience)
            | self.collect_simulation(patience)
            | self.collect_errand(patience)
            | self.collect_races(patience)
    }
}
