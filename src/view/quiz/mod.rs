//! Predict, then see: the quiz's course from question to question.

mod progress;
pub mod puzzle;
mod questions;
mod round;
mod score;
mod verdict;

use std::collections::VecDeque;

use crate::control::Control;
use crate::explain::{Narrator, excerpt};
use crate::lang::Lang;
use crate::options::Options;
use crate::snippet::course::Exercise;
pub use progress::{Progress, Standing};
pub use questions::{Choice, Question, letter};
pub use round::Round;
pub use score::Score;
pub use verdict::Verdict;

pub struct Quiz {
    pub round: Round,
    pub stage: Stage,
    pub score: Score,
    pub lang: Lang,
    pub progress: Progress,
    exercise: Exercise,
    /// Of that exercise, so far.
    standing: Standing,
    to_come: Programs,
    programs: usize,
}

pub enum Stage {
    Asking(Question),
    Answered(Verdict),
    /// The program has run to its end.
    Finished,
    /// The next program has yet to be run; see [`Quiz::begin`].
    Preparing(Box<Programs>),
    Over,
}

#[derive(Clone)]
pub struct Programs {
    exercises: VecDeque<Exercise>,
    /// The user's flags. Each program's own comment fills in what they leave open.
    options: Options,
    lang: Lang,
    /// For each exercise that could not be run, why.
    pub failures: Vec<String>,
}

/// The next program that has a question, if any has, and those after it.
pub struct Prepared {
    next: Option<(Exercise, Round, Question)>,
    to_come: Programs,
}

impl Quiz {
    /// If none of the exercises leaves anything to predict, gives the reasons of those that failed.
    pub fn start(
        exercises: Vec<Exercise>,
        options: Options,
        lang: Lang,
    ) -> Result<Self, Vec<String>> {
        let programs = exercises.len();
        let all = Programs { exercises: exercises.into(), options, lang, failures: Vec::new() };
        let Prepared { next, to_come } = all.prepare(&Control::default());
        let Some((exercise, round, question)) = next else { return Err(to_come.failures) };
        Ok(Self {
            round,
            stage: Stage::Asking(question),
            score: Score::default(),
            lang,
            progress: Progress::default(),
            exercise,
            standing: Standing::default(),
            to_come,
            programs,
        })
    }

    pub fn answer(&mut self, choice: usize) {
        if let Stage::Asking(question) = &self.stage
            && let Some(choice) = question.choices.get(choice)
        {
            let verdict = self.round.judge(choice, self.lang);
            self.count(verdict);
        }
    }

    /// Answers every question on this program at once, by its whole output.
    pub fn answer_whole(&mut self, output: &str) {
        let verdict = self.round.judge_whole(output, self.lang);
        self.count(verdict);
    }

    /// Goes on from a verdict or the end of a program. From a question, it skips the program.
    pub fn proceed(&mut self) {
        self.stage = match self.stage {
            Stage::Answered(_) => self.round.ask().map_or(Stage::Finished, Stage::Asking),
            _ if self.has_more_programs() => Stage::Preparing(self.to_come.clone().into()),
            _ => Stage::Over,
        };
    }

    /// Ends [`Stage::Preparing`].
    pub fn begin(&mut self, Prepared { next, to_come }: Prepared) {
        self.to_come = to_come;
        let Some((exercise, round, question)) = next else { return self.proceed() };
        self.standing = Standing::default();
        (self.exercise, self.round, self.stage) = (exercise, round, Stage::Asking(question));
    }

    pub fn has_more_programs(&self) -> bool {
        !self.to_come.exercises.is_empty()
    }

    pub fn failures(&self) -> &[String] {
        &self.to_come.failures
    }

    /// The program's title and runtime, and its place in the quiz.
    pub fn heading(&self) -> String {
        let name = match self.stage {
            Stage::Asking(_) | Stage::Answered(_) => self.exercise.title_as_question(self.lang),
            _ => self.exercise.title(self.lang),
        };
        let (name, runtime) =
            (excerpt(&name, 40), Narrator::new(self.round.trace(), self.lang).platform_name());
        match (self.programs - self.to_come.exercises.len(), self.programs) {
            (_, 1) => format!("{name} · {runtime}"),
            (nth, all) => format!("{name} · {runtime} · {nth}/{all}"),
        }
    }

    pub fn prompt(&self) -> &'static str {
        match self.round.revealed().next() {
            None => self.lang.pick("What prints first?", "最先输出哪一行？"),
            Some(_) => self.lang.pick("What prints next?", "接下来输出哪一行？"),
        }
    }

    pub fn lesson(&self) -> Option<&'static str> {
        self.exercise.sample().map(|sample| sample.lesson.get(self.lang))
    }

    /// Each answer is saved at once, so that none is lost with the process.
    fn count(&mut self, verdict: Verdict) {
        self.score.count(&verdict);
        self.standing = Standing {
            right: self.standing.right + usize::from(verdict.is_right),
            asked: self.standing.asked + 1,
            done: !self.round.has_more_questions(),
        };
        self.progress.note(&self.exercise, self.standing);
        self.stage = Stage::Answered(verdict);
    }
}

impl Programs {
    /// Runs the programs in turn, until one has a question. This takes as long as they do.
    pub fn prepare(mut self, control: &Control) -> Prepared {
        while let Some(exercise) = self.exercises.pop_front().filter(|_| !control.is_cancelled()) {
            match self.round_on(&exercise, control) {
                Ok(mut round) => {
                    if let Some(question) = round.ask() {
                        return Prepared { next: Some((exercise, round, question)), to_come: self };
                    }
                }
                Err(cause) => self.failures.push(exercise.left_out(&cause, self.lang)),
            }
        }
        Prepared { next: None, to_come: self }
    }

    fn round_on(&self, exercise: &Exercise, control: &Control) -> Result<Round, String> {
        let snippet = exercise.snippet().map_err(|error| error.render(self.lang))?;
        let options = snippet.options(&self.options).map_err(|error| error.render(self.lang))?;
        Round::new(snippet.without_spoilers(), options, control)
            .map_err(|error| error.render(self.lang))
    }
}
