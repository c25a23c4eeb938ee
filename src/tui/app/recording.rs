//! Starting and stopping a recording, and adding notes to it.

use super::{App, Overlay, Prompt};
use crate::tui::task::Patience;
use crate::view::index::Extent;

impl App {
    /// Ends the recording, with a note that is half typed, and waits until it is saved. Returns
    /// whether it is where it was meant to be.
    pub fn finish_recording(&mut self) -> bool {
        if let Some(Overlay::Prompt(Prompt::Note, typed)) = &self.overlay
            && (self.recorder.is_on() || self.is_revising())
            && !typed.value().is_empty()
        {
            self.add_note(typed.value().to_owned());
        }
        self.recorder.stop((&self.run, self.lang));
        !(self.collect_saves(Patience::Endless) && self.recorder.has_failed())
    }

    pub(super) fn toggle_recording(&mut self) {
        if self.recorder.is_on() {
            self.recorder.stop((&self.run, self.lang));
            return self.gather_notes();
        }
        let step = (self.run.extent != Extent::Nothing).then_some(self.step());
        self.recorder.start(step, (&self.run, self.lang));
    }

    /// In a replayed tour, the note that is there is offered for changing.
    pub(super) fn ask_for_note(&mut self) {
        let known = self.player.notes_at(self.step()).last().filter(|_| self.is_revising());
        self.overlay =
            Some(Overlay::Prompt(Prompt::Note, known.cloned().unwrap_or_default().into()));
        self.player.pause();
    }

    fn is_revising(&self) -> bool {
        self.player.is_touring() && !self.recorder.follows_moves()
    }

    /// A note starts a recording if none is under way, so that it is never lost.
    pub(super) fn add_note(&mut self, note: String) {
        if self.run.extent == Extent::Nothing {
            return self.complain(
                self.lang.pick("There is no step to note yet.", "还没有可以添加笔记的步骤。"),
            );
        }
        if self.is_revising() {
            let step = self.step();
            self.recorder.revise(self.player.revise_note(step, note), (&self.run, self.lang));
            return self.gather_notes();
        }
        if note.is_empty() {
            return;
        }
        if !self.recorder.is_on() {
            self.toggle_recording();
        }
        self.recorder.add_note(note, (&self.run, self.lang));
        self.gather_notes();
    }

    pub(super) fn save_recording(&mut self) {
        self.recorder.save((&self.run, self.lang));
    }

    pub(super) fn collect_saves(&mut self, patience: Patience) -> bool {
        let Some(words) = self.recorder.collect(patience) else { return false };
        match words {
            Some(Ok(words)) => self.say(words),
            Some(Err(words)) => self.complain(words),
            None => {}
        }
        true
    }
}
