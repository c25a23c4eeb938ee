//! Predict, then see: the quiz's course from question to question.

pub mod puzzle;
mod round;
mod score;

use std::collections::VecDeque;

use crate::control::Control;
use crate::explain::{excerpt, runtime_name};
use crate::lang::Lang;
use crate::options::Options;
use crate::runtime::SimulateError;
use crate::snippet::{Snippet, samples};
pub use round::{Choice, Question, Round, Verdict, letter};
pub use score::Score;

pub struct Quiz {
    pub round: Round,
    pub stage: Stage,
    pub score: Score,
    pub lang: Lang,
    to_come: Programs,
    programs: usize,
}

pub enum Stage {
    Asking(Question),
    Answered(Verdict),
    /// The program has run to its end.
    Finished,
    /// The next program has yet to be run; see [`Quiz::begin`].
    Preparing(Programs),
    Over,
}

#[derive(Clone)]
pub struct Programs(VecDeque<(Snippet, Options)>);

/// A program that has been run, with its first question.
pub struct Prepared {
    round: Round,
    question: Question,
    to_come: Programs,
}

impl Quiz {
    /// `None` if none of the programs leaves anything to predict.
    pub fn start(
        programs: Vec<(Snippet, Options)>,
        lang: Lang,
    ) -> Result<Option<Self>, SimulateError> {
        let count = programs.len();
        let first = Programs(programs.into()).prepare(&Control::default())?;
        Ok(first.map(|Prepared { round, question, to_come }| Self {
            round,
            stage: Stage::Asking(question),
            score: Score::default(),
            lang,
            to_come,
            programs: count,
        }))
    }

    pub fn answer(&mut self, choice: usize) {
        if let Stage::Asking(question) = &self.stage
            && let Some(choice) = question.choices.get(choice)
        {
            let verdict = self.round.judge(choice, self.lang);
            self.score.count(&verdict);
            self.stage = Stage::Answered(verdict);
        }
    }

    /// Goes on from a verdict or the end of a program. From a question, it skips the program.
    pub fn proceed(&mut self) {
        self.stage = match self.stage {
            Stage::Answered(_) => self.round.ask().map_or(Stage::Finished, Stage::Asking),
            _ if self.has_more_programs() => Stage::Preparing(self.to_come.clone()),
            _ => Stage::Over,
        };
    }

    /// Ends [`Stage::Preparing`].
    pub fn begin(&mut self, prepared: Option<Prepared>) {
        let Some(Prepared { round, question, to_come }) = prepared else {
            self.to_come.0.clear();
            return self.proceed();
        };
        (self.round, self.stage, self.to_come) = (round, Stage::Asking(question), to_come);
    }

    pub fn has_more_programs(&self) -> bool {
        !self.to_come.0.is_empty()
    }

    /// The program's name and runtime, and its place in the quiz.
    pub fn heading(&self) -> String {
        let name = excerpt(&self.round.run().snippet.name, 40);
        let runtime = runtime_name(self.round.trace().platform.runtime, self.lang);
        match (self.programs - self.to_come.0.len(), self.programs) {
            (_, 1) => format!("{name} · {runtime}"),
            (nth, all) => format!("{name} · {runtime} · {nth}/{all}"),
        }
    }

    pub fn prompt(&self) -> &'static str {
        match self.round.revealed().next() {
            None => self.lang.pick("What prints first?", "最先打印哪一行？"),
            Some(_) => self.lang.pick("What prints next?", "接下来打印哪一行？"),
        }
    }

    pub fn lesson(&self) -> Option<&'static str> {
        samples::of(&self.round.run().snippet).map(|sample| sample.lesson.get(self.lang))
    }
}

impl Programs {
    /// Runs the programs in turn, until one has a question. This takes as long as they do.
    pub fn prepare(mut self, control: &Control) -> Result<Option<Prepared>, SimulateError> {
        while let Some((snippet, options)) = self.0.pop_front() {
            let mut round = Round::new(snippet, options, control)?;
            if let Some(question) = round.ask() {
                return Ok(Some(Prepared { round, question, to_come: self }));
            }
        }
        Ok(None)
    }
}
