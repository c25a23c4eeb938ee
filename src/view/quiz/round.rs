//! The questions on one program, and the judging of their answers.

use std::sync::Arc;

use crate::control::Control;
use crate::experiments::{Bounds, Run};
use crate::explain::{self, Line, Narrator, Rule};
use crate::lang::Lang;
use crate::options::Options;
use crate::runtime::SimulateError;
use crate::snippet::Snippet;
use crate::tr;
use crate::trace::{JobId, StepId, Trace};

/// More would not fit, and nobody would read them.
const MOST_CHOICES: usize = 6;

/// A longer run is no puzzle, and an endless one has to end somewhere.
const MOST_STEPS: u32 = 20_000;
const MOST_LINES: usize = 60;

/// Enough to find a puzzle's races, without keeping the user waiting.
const MOST_RUNS: usize = 300;

pub struct Round {
    /// The runs that print what has been revealed so far. The first is the one on show.
    outcomes: Vec<Outcome>,
    /// How many lines of output the user has seen.
    revealed: usize,
}

pub struct Question {
    /// The last step that gives nothing away.
    pub step: StepId,
    /// In the order of the source, which says little about the order of the output.
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub text: String,
    pub source_line: Option<u32>,
    /// Which line of the output it is.
    index: usize,
}

pub struct Verdict {
    pub is_right: bool,
    /// The rule that a wrong answer overlooked.
    pub rule: Option<Rule>,
    pub headline: String,
    pub explanation: Vec<String>,
    /// After a wrong answer the step that decided the order, else the end of the callback.
    pub step: StepId,
}

struct Outcome {
    run: Run,
    lines: Vec<(StepId, String)>,
}

impl Round {
    pub fn new(
        snippet: Snippet,
        mut options: Options,
        control: &Control,
    ) -> Result<Self, SimulateError> {
        options.limits.max_steps = options.limits.max_steps.min(MOST_STEPS);
        let run = Run::simulate(snippet, options, control)?;
        let mut outcomes = vec![Outcome::new(run.clone())];
        let may_race = outcomes[0].lines.len() > 1 && run.options.model.schedule.is_none();
        if let Ok(experiments) = run.experiments(control)
            && may_race
            && !run.trace.choices().is_empty()
        {
            let bounds = Bounds { max_runs: MOST_RUNS, ..Bounds::default() };
            for outcome in experiments.races(&bounds, |_| ())?.outcomes {
                let mut options = run.options.clone();
                options.model.schedule = Some(outcome.schedule);
                outcomes.push(Outcome::new(Run::new(run.snippet.clone(), options, outcome.trace)));
            }
        }
        Ok(Self { outcomes, revealed: 0 })
    }

    /// The run on show.
    pub fn run(&self) -> &Run {
        &self.outcomes[0].run
    }

    pub fn trace(&self) -> &Arc<Trace> {
        &self.run().trace
    }

    /// The output that the user has seen.
    pub fn revealed(&self) -> impl Iterator<Item = &str> {
        self.outcomes[0].lines[..self.revealed].iter().map(|(_, text)| text.as_str())
    }

    /// The last step up to which the run has been revealed.
    pub fn horizon(&self) -> StepId {
        let (trace, lines) = (self.trace(), &self.outcomes[0].lines);
        let Some(&(next, _)) = lines.get(self.revealed) else { return trace.last_step() };
        let Some(&(last, _)) = lines[..self.revealed].last() else { return StepId::FIRST };
        let ended = trace[last].job.and_then(|job| trace[job].ended);
        ended.filter(|&ended| ended < next).unwrap_or(last)
    }

    /// The next question. Callbacks that leave nothing to choose between are passed over.
    pub fn ask(&mut self) -> Option<Question> {
        while self.revealed < self.outcomes[0].lines.len() {
            let choices = self.choices();
            if choices.len() > 1 {
                return Some(Question { step: self.horizon(), choices });
            }
            self.reveal_callback();
        }
        None
    }

    pub fn judge(&mut self, choice: &Choice, lang: Lang) -> Verdict {
        let revealed = self.revealed;
        let prints_choice = |outcome: &Outcome| outcome.text(revealed) == Some(&choice.text);
        let rival = self.rivals().find(|&text| text != choice.text).map(|text| quoted(text, lang));
        let Some(agreeing) = self.outcomes.iter().position(prints_choice) else {
            return self.correct(choice, lang);
        };
        self.outcomes.swap(0, agreeing);
        self.reveal_callback();
        let chosen = quoted(&choice.text, lang);
        let race = rival.map(|rival| {
            tr!(
                lang,
                "This is a race: on another run, {rival} can come here instead. Either is right.",
                "这里存在竞态：换一次运行，接下来也可能是{rival}。两个答案都算对。"
            )
        });
        Verdict {
            is_right: true,
            rule: None,
            headline: tr!(lang, "Right: {chosen} comes next.", "答对了：接下来是{chosen}。"),
            explanation: race.into_iter().collect(),
            step: self.horizon(),
        }
    }

    fn correct(&mut self, choice: &Choice, lang: Lang) -> Verdict {
        let trace = self.trace().clone();
        let lines = explain::lines(&trace);
        let (next, chosen): (&Line, &Line) = (&lines[self.revealed], &lines[choice.index]);
        let why = explain::why(&Narrator::new(&trace, lang), next, chosen);
        let (next, chosen) = (quoted(&next.text, lang), quoted(&chosen.text, lang));
        self.reveal_callback();
        Verdict {
            is_right: false,
            rule: Some(why.rule),
            headline: tr!(
                lang,
                "Not quite: {next} comes before {chosen}.",
                "不对：{next}在{chosen}之前。"
            ),
            explanation: why.sentences,
            step: why.deciding.min(self.horizon()),
        }
    }

    /// The lines that some run can print next, though the one on show prints them later.
    fn rivals(&self) -> impl Iterator<Item = &str> {
        let to_come = &self.outcomes[0].lines[self.revealed..];
        let next = self.outcomes.iter().filter_map(|outcome| outcome.text(self.revealed));
        next.filter(|&next| to_come.iter().any(|(_, text)| text == next))
    }

    fn choices(&self) -> Vec<Choice> {
        let (trace, lines) = (self.trace(), &self.outcomes[0].lines);
        let mut choices: Vec<Choice> = Vec::new();
        for (index, (step, text)) in lines.iter().enumerate().skip(self.revealed) {
            if choices.len() < MOST_CHOICES && choices.iter().all(|choice| choice.text != *text) {
                let source_line = trace[*step].at.map(|at| trace[at].span.line);
                choices.push(Choice { text: text.clone(), source_line, index });
            }
        }
        // The lines of one write come in the order in which they are written.
        if choices.iter().all(|choice| lines[choice.index].0 == lines[self.revealed].0) {
            choices.truncate(1);
        }
        choices.sort_by(|a, b| (a.source_line, &a.text).cmp(&(b.source_line, &b.text)));
        choices
    }

    /// Reveals the lines of the next callback that prints, and drops the runs that differ.
    fn reveal_callback(&mut self) {
        let shown = &self.outcomes[0];
        let to_come = self.revealed..shown.lines.len();
        self.revealed +=
            to_come.take_while(|&index| shown.job(index) == shown.job(self.revealed)).count();
        let seen: Vec<_> = self.revealed().map(str::to_owned).collect();
        self.outcomes.retain(|outcome| {
            (0..).zip(&seen).all(|(index, text)| outcome.text(index) == Some(text))
        });
    }
}

impl Question {
    /// The choice that the user means by its letter, its text or its position.
    pub fn find(&self, typed: &str) -> Option<usize> {
        let indices = || 0..self.choices.len();
        let by_letter =
            indices().find(|&index| typed.eq_ignore_ascii_case(&letter(index).to_string()));
        let by_text = || indices().find(|&index| self.choices[index].text.trim() == typed);
        let by_position = || indices().find(|index| typed == (index + 1).to_string());
        by_letter.or_else(by_text).or_else(by_position)
    }
}

/// Choices go by letters, since so many puzzles print numbers.
pub fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}

impl Outcome {
    fn new(run: Run) -> Self {
        let lines = explain::lines(&run.trace).into_iter().take(MOST_LINES);
        let lines = lines.map(|line| (line.step, line.text.to_string())).collect();
        Self { run, lines }
    }

    fn text(&self, index: usize) -> Option<&str> {
        self.lines.get(index).map(|(_, text)| text.as_str())
    }

    fn job(&self, index: usize) -> Option<JobId> {
        self.run.trace[self.lines[index].0].job
    }
}

fn quoted(text: &str, lang: Lang) -> String {
    let text = explain::excerpt(text, 40);
    tr!(lang, "\"{text}\"", "“{text}”")
}
