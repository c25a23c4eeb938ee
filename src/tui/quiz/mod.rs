//! Predict, then see: the quiz's course from question to question. [`screen`] and [`plain`] show it.

pub mod plain;
pub mod puzzle;
mod round;
mod score;
pub mod screen;

use std::collections::VecDeque;

use crate::explain::{excerpt, runtime_name};
use crate::lang::Lang;
use crate::options::Options;
use crate::runtime::SimulateError;
use crate::snippet::{Snippet, samples};
pub use round::{Choice, Question, Round, Verdict};
pub use score::Score;

pub struct Quiz {
    pub round: Round,
    pub stage: Stage,
    pub score: Score,
    pub lang: Lang,
    to_come: VecDeque<(Snippet, Options)>,
    programs: usize,
}

pub enum Stage {
    Asking(Question),
    Answered(Verdict),
    /// The program has run to its end.
    Finished,
    Over,
}

impl Quiz {
    /// `None` if none of the programs leaves anything to predict.
    pub fn start(
        programs: Vec<(Snippet, Options)>,
        lang: Lang,
    ) -> Result<Option<Self>, SimulateError> {
        let mut to_come = VecDeque::from(programs);
        let programs = to_come.len();
        Ok(next_round(&mut to_come)?.map(|(round, question)| Self {
            round,
            stage: Stage::Asking(question),
            score: Score::default(),
            lang,
            to_come,
            programs,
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
    pub fn proceed(&mut self) -> Result<(), SimulateError> {
        self.stage = match self.stage {
            Stage::Answered(_) => self.round.ask().map_or(Stage::Finished, Stage::Asking),
            Stage::Over => Stage::Over,
            _ => next_round(&mut self.to_come)?.map_or(Stage::Over, |(round, question)| {
                self.round = round;
                Stage::Asking(question)
            }),
        };
        Ok(())
    }

    pub fn has_more_programs(&self) -> bool {
        !self.to_come.is_empty()
    }

    /// The program's name and runtime, and its place in the quiz.
    fn heading(&self) -> String {
        let name = excerpt(&self.round.snippet.name, 40);
        let runtime = runtime_name(self.round.trace().platform.runtime, self.lang);
        match (self.programs - self.to_come.len(), self.programs) {
            (_, 1) => format!("{name} · {runtime}"),
            (nth, all) => format!("{name} · {runtime} · {nth}/{all}"),
        }
    }

    fn prompt(&self) -> &'static str {
        match self.round.revealed().next() {
            None => self.lang.pick("What prints first?", "最先打印哪一行？"),
            Some(_) => self.lang.pick("What prints next?", "接下来打印哪一行？"),
        }
    }

    fn lesson(&self) -> Option<&'static str> {
        samples::of(&self.round.snippet).map(|sample| sample.lesson.get(self.lang))
    }
}

fn next_round(
    to_come: &mut VecDeque<(Snippet, Options)>,
) -> Result<Option<(Round, Question)>, SimulateError> {
    while let Some((snippet, options)) = to_come.pop_front() {
        let mut round = Round::new(snippet, options)?;
        if let Some(question) = round.ask() {
            return Ok(Some((round, question)));
        }
    }
    Ok(None)
}
