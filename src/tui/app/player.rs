//! Playing: when the next step is due, and the recorded visits that a replay follows.

use std::time::{Duration, Instant};

use crate::session::Visit;
use crate::trace::StepId;
use crate::view::moves::Direction;

#[derive(Default)]
pub struct Player {
    /// While playing, when the next step is due.
    due: Option<Instant>,
    tour: Vec<Visit>,
    at: usize,
}

impl Player {
    pub fn touring(tour: Vec<Visit>) -> Self {
        Self { tour, ..Self::default() }
    }

    pub fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    /// Waits for one beat, at so many steps a second.
    pub fn play(&mut self, speed: f64) {
        self.due = Some(Instant::now() + Duration::from_secs_f64(1.0 / speed));
    }

    /// Returns whether it was playing.
    pub fn pause(&mut self) -> bool {
        self.due.take().is_some()
    }

    /// How long it is until the next step.
    pub fn patience(&self) -> Option<Duration> {
        self.due.map(|due| due.saturating_duration_since(Instant::now()))
    }

    /// Which visit of how many this is, from 1.
    pub fn place_in_tour(&self) -> Option<(usize, usize)> {
        self.is_touring().then_some((self.at + 1, self.tour.len()))
    }

    pub fn is_touring(&self) -> bool {
        !self.tour.is_empty()
    }

    pub fn leave_tour(&mut self) {
        (self.tour, self.at) = (Vec::new(), 0);
    }

    /// Goes on to the neighbouring visit, if there is one.
    pub fn advance_tour(&mut self, direction: Direction) -> Option<StepId> {
        let at = self.at.checked_add_signed(direction.sign())?;
        let step = self.tour.get(at)?.step;
        self.at = at;
        Some(step)
    }

    /// Puts `note` in place of the last one at a step; an empty one takes it away. A step that the
    /// tour lacks joins it here. Returns the tour as it is then.
    pub fn revise_note(&mut self, step: StepId, note: String) -> &[Visit] {
        let index = self.visit_to(step).unwrap_or_else(|| {
            self.at = (self.at + 1).min(self.tour.len());
            self.tour.insert(self.at, Visit { step, notes: Vec::new() });
            self.at
        });
        let notes = &mut self.tour[index].notes;
        notes.pop();
        notes.extend(Some(note).filter(|note| !note.is_empty()));
        &self.tour
    }

    /// The notes of the current visit or, off the tour, of the first visit to a step that has any.
    pub fn notes_at(&self, step: StepId) -> &[String] {
        self.visit_to(step).map_or(&[], |index| &self.tour[index].notes)
    }

    fn visit_to(&self, step: StepId) -> Option<usize> {
        let current =
            self.tour.get(self.at).is_some_and(|visit| visit.step == step).then_some(self.at);
        current.or_else(|| self.tour.iter().position(|it| !it.notes.is_empty() && it.step == step))
    }
}
