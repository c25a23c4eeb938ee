//! One plain sentence for each step, and the names that sentences and panes share.

mod alive;
mod cards;
mod code;
mod ending;
mod event_loop;
mod hidden;
mod names;
mod notes;
mod outside;
mod process;
mod queueing;
mod running;
mod statements;
mod status;
mod testing;

use super::excerpt;
use crate::lang::Lang;
use crate::trace::{Event, StepId, Trace};

/// In columns. Only a sentence from a recording could be longer.
const LONGEST_SENTENCE: usize = 1000;

/// Speaks about one trace in one language. All that it returns is safe to show, and no call takes
/// more than about logarithmic time.
#[derive(Clone, Copy, Debug)]
pub struct Narrator<'t> {
    pub trace: &'t Trace,
    pub lang: Lang,
}

impl<'t> Narrator<'t> {
    pub fn new(trace: &'t Trace, lang: Lang) -> Self {
        Self { trace, lang }
    }

    /// What happened at a step, and why.
    pub fn step(&self, step: StepId) -> String {
        if let Some(recorded) = self.recorded_sentence(step) {
            return recorded;
        }
        if let Some(sentence) = self.about_test_job(step).or_else(|| self.about_outside_event(step))
        {
            return sentence;
        }
        if let Some(sentence) = self.real_step(step) {
            return sentence;
        }
        match self.trace[step].event {
            Event::Statement => self.statement(step),
            Event::Debugger => self.debugger(step),
            Event::Call => self.call(step),
            Event::Return(frame) => self.returned(step, frame),
            Event::Suspend(frame) => self.suspended(step, frame),
            Event::Resume => self.resumed(step),
            Event::Folded(statements) => self.folded(statements),
            Event::Blocked(micros) => self.blocked(step, micros),
            Event::Output(write) => self.printed(write),
            Event::Wait(job) => self.registered(job),
            Event::Enqueue(job) => self.enqueued(job, step),
            Event::Cancel(job) => self.cancelled(job),
            Event::Dequeue(job) => self.started(job, step),
            Event::Phase { idle } => self.phase_entered(step, idle),
            Event::Fact(fact) => self.fact(&self.trace[fact], step),
            Event::End => self.ending(),
        }
    }

    fn recorded_sentence(&self, step: StepId) -> Option<String> {
        let sentence = *self.trace.source.outline()?.sentences.get(step.index())?;
        Some(excerpt(&self.trace[sentence], LONGEST_SENTENCE))
    }

    /// Puts sentences one after another, leaving out the empty ones.
    pub fn join<S: AsRef<str>>(&self, sentences: impl IntoIterator<Item = S>) -> String {
        let mut text = String::new();
        for sentence in sentences {
            if !text.is_empty() && !sentence.as_ref().is_empty() {
                text.push_str(self.lang.pick(" ", ""));
            }
            text.push_str(sentence.as_ref());
        }
        text
    }
}
