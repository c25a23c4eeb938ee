//! The pages of a stretch of steps, from one run. A recording draws every step, and a run for each
//! would take quadratic time.

use std::sync::Arc;

use crate::control::Control;
use crate::trace::{Inspection, Page, StepId};
use crate::view::index::IndexedRun;
use crate::view::scene::Insides;

/// Each stretch is twice as long as the last, so that a recording of few steps pays for few.
const SHORTEST: usize = 8;
const LONGEST: usize = 1024;

#[derive(Default)]
pub struct Film {
    first: usize,
    pages: Vec<Arc<Page>>,
}

impl Film {
    /// Waits for a run, unless the step is on the film already.
    pub fn insides(&mut self, run: &IndexedRun, step: StepId) -> Option<Insides> {
        let before = step.index().saturating_sub(1);
        if before < self.first || step.index() >= self.first + self.pages.len() {
            let length = (self.pages.len() * 2).clamp(SHORTEST, LONGEST);
            let last = StepId::new(before + length).min(run.last_step());
            let pages = run.experiments(&Control::default()).ok()?.pages(StepId::new(before), last);
            *self = Self { first: before, pages };
        }
        let at = |step: usize| {
            let page = self.pages.get(step - self.first).map(|page| Page::clone(page));
            Inspection { page, ..Inspection::default() }
        };
        let before = (step.index() > 0).then(|| at(before));
        Some(Insides { step, now: at(step.index()), before, has_variables: false })
    }
}
