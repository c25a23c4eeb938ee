//! Keeping track of what runs off the UI thread, and taking in what it brings.

use std::time::{Duration, Instant};

use super::App;
use super::closer::Auditor;
use super::film::Film;
use super::inquiry::{Inquiry, Reply};
use super::inspector::Inspector;
use super::races::RaceSearch;
use super::simulator::Simulator;
use super::sorter::Sorter;
use crate::lang::Lang;
use crate::snippet::samples;
use crate::tui::motion;
use crate::tui::task::{Patience, Waker};
use crate::view::index::Extent;
use crate::view::panes::Pane;

const PROGRESS_BEAT: Duration = Duration::from_millis(100);

pub struct Background {
    pub simulator: Simulator,
    pub inquiry: Inquiry,
    pub races: RaceSearch,
    auditor: Auditor,
    inspector: Inspector,
    film: Film,
    sorter: Sorter,
    progress_shown: Instant,
}

impl Background {
    pub fn new(waker: Waker) -> Self {
        Self {
            simulator: Simulator::new(waker.clone()),
            inquiry: Inquiry::new(waker.clone()),
            races: RaceSearch::new(waker.clone()),
            auditor: Auditor::new(waker.clone()),
            inspector: Inspector::new(waker.clone()),
            film: Film::default(),
            sorter: Sorter::new(waker),
            progress_shown: Instant::now(),
        }
    }

    /// What the user is waiting for, if anything.
    pub fn progress(&self, lang: Lang) -> Option<String> {
        let first = self.simulator.progress(lang);
        first.or_else(|| self.inquiry.progress()).or_else(|| self.races.progress(lang))
    }

    /// Stops what the user is waiting for. Returns whether there was anything.
    pub fn stop(&mut self) -> bool {
        self.simulator.stop() || self.inquiry.stop() || self.races.stop()
    }

    /// Drops all the work on the run on show.
    pub fn forget(&mut self) {
        self.inspector.stop();
        self.film = Film::default();
        self.inquiry.stop();
        self.races.forget();
        self.auditor.forget();
    }
}

impl App {
    /// Takes in what time has brought. Returns whether there is anything new to draw.
    pub fn tick(&mut self) -> bool {
        self.recorder.save_if_idle((&self.run, self.lang));
        let changed = self.reload_if_saved() | self.collect(Patience::None) | self.play();
        let is_moving = self.motion.is_some();
        self.motion.take_if(|motion| motion.progress().is_none());
        let is_due = self.background.progress_shown.elapsed() >= PROGRESS_BEAT;
        if is_due && self.background.progress(self.lang).is_some() {
            self.background.progress_shown = Instant::now();
            return true;
        }
        changed || is_moving
    }

    /// Gives work that has just been started a moment to finish. Returns whether it has.
    pub fn linger(&mut self) -> bool {
        // The next frame needs the colours and the course, and this thread has nothing else to do.
        self.colour_if_short();
        samples::of(&self.run.snippet);
        self.collect_awaited(Patience::Grace)
    }

    pub fn colour_if_short(&self) {
        if let Some(listing) = self.run.listings.first().filter(|listing| listing.is_short()) {
            listing.colour();
        }
    }

    /// How long the app may sleep before its next [`Self::tick`].
    pub fn patience(&self) -> Option<Duration> {
        let progress = self.background.progress(self.lang).map(|_| PROGRESS_BEAT);
        let inspection = self.background.inspector.patience();
        let frame = self.motion.as_ref().map(|_| motion::FRAME);
        let own = [self.player.patience(), self.desk.patience(), self.recorder.patience()];
        own.into_iter().chain([progress, inspection, frame]).flatten().min()
    }

    /// Waits for all the work that is under way. Returns whether there was any.
    pub fn settle(&mut self) -> bool {
        let mut waited = false;
        self.background.inspector.hurry(&self.run);
        while self.collect(Patience::Endless) {
            waited = true;
        }
        waited
    }

    /// Starts the work that only adds detail. It is called after a frame, so that it delays none.
    pub fn look_closer(&mut self) {
        self.look_inside();
        self.background.races.glance(&self.run);
        self.background.auditor.glance(&self.run);
    }

    /// Sees to it that the panes on show will get what they lack.
    pub fn look_inside(&mut self) {
        if self.focus.shows(Pane::Waterfall) {
            self.background.sorter.want(&self.run, self.cursor.all_jobs);
        }
        let (variables, page) = self.insides_shown();
        let known = self.marks.insides.as_ref().filter(|it| it.has_variables || !variables);
        if variables || page {
            self.background.inspector.want(&self.run, self.cursor.step, known);
        } else {
            self.background.inspector.stop();
        }
    }

    /// The same for a recording, which can wait, and will soon want the next steps too.
    /// Returns whether there is anything new to draw.
    pub fn look_ahead(&mut self) -> bool {
        let is_filmed = self.insides_shown() == (false, true);
        if is_filmed {
            self.marks.insides = self.background.film.insides(&self.run, self.cursor.step);
        }
        self.look_inside();
        is_filmed
    }

    /// Whether there are variables to show, and a page.
    fn insides_shown(&self) -> (bool, bool) {
        let is_possible = self.run.extent != Extent::Nothing && self.run.unavailable().is_none();
        let shows = |pane| is_possible && self.focus.shows(pane);
        (shows(Pane::Variables) && self.run.trace.depth(self.cursor.step) > 0, shows(Pane::Page))
    }

    fn collect(&mut self, patience: Patience) -> bool {
        self.background.inspector.collect(patience, &mut self.marks.insides)
            | self.background.sorter.collect(patience)
            | self.collect_awaited(patience)
            | self.collect_races(patience)
            | self.background.auditor.collect(patience)
            | self.collect_saves(patience)
    }

    /// Takes in the work whose progress the footer shows.
    fn collect_awaited(&mut self, patience: Patience) -> bool {
        let simulated = self.background.simulator.collect(patience);
        let has_run = simulated.map(|(result, arrival)| self.simulated(result, arrival)).is_some();
        match self.background.inquiry.collect(patience) {
            Some(Reply::Match(found)) => self.show_match(found),
            Some(Reply::Answer(answer)) => self.present(answer),
            Some(Reply::Findings) => self.show_findings(),
            Some(Reply::History(history, purpose)) => self.show_history(&history, purpose),
            Some(Reply::Failure(cause)) => self.complain(cause),
            None => return has_run,
        }
        true
    }

    fn collect_races(&mut self, patience: Patience) -> bool {
        let search = &mut self.background.races;
        if !search.collect(patience) {
            return false;
        }
        if let Some(found) = search.known() {
            self.marks.racy_steps = found.others().map(|(_, fork)| fork).collect();
            self.marks.racy_lines = found.moved_lines.clone();
        }
        if let Some(wish) = search.take_wish() {
            self.act(wish);
        }
        true
    }
}
