//! The questions on one program, and the judging of their answers.

use std::sync::Arc;

use super::questions::{Choice, Outcome, Question};
use super::verdict::{Verdict, quoted};
use crate::control::Control;
use crate::experiments::{Bounds, Run};
use crate::explain::{after, lines_to_predict, without_numbering, words};
use crate::lang::Lang;
use crate::options::Options;
use crate::runtime::SimulateError;
use crate::snippet::Snippet;
use crate::tr;
use crate::trace::{StepId, Stream, Trace};

/// A longer run is no puzzle, and an endless one has to end somewhere.
const MOST_STEPS: u32 = 20_000;

/// Enough to find a puzzle's races, without keeping the user waiting.
const MOST_RUNS: usize = 300;

pub struct Round {
    /// The runs that print what has been revealed so far. The first is the one on show.
    outcomes: Vec<Outcome>,
    /// How many lines of output the user has seen.
    revealed: usize,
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
        outcomes[0].learn_about_var(control);
        let may_race = outcomes[0].lines.len() > 1 && run.options.model.schedule.is_none();
        if let Ok(experiments) = run.experiments(control)
            && may_race
            && experiments.can_vary()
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
        self.outcomes[0].lines[..self.revealed].iter().map(|line| &*line.text)
    }

    /// The last step up to which the run has been revealed. What the code queues after its last
    /// line is for the user to work out.
    pub fn horizon(&self) -> StepId {
        let (trace, lines) = (self.trace(), &self.outcomes[0].lines);
        match lines[..self.revealed].last() {
            _ if self.revealed == lines.len() && !trace.ending.was_stopped() => trace.last_step(),
            Some(last) => last.step,
            None => StepId::FIRST,
        }
    }

    /// The next question. Lines that are not worth one are revealed on the way.
    pub fn ask(&mut self) -> Option<Question> {
        while self.revealed < self.outcomes[0].lines.len() {
            if let Some(choices) = self.outcomes[0].choices(self.revealed) {
                return Some(Question { step: self.horizon(), choices });
            }
            self.reveal_line();
        }
        None
    }

    pub fn has_more_questions(&self) -> bool {
        let shown = &self.outcomes[0];
        (self.revealed..shown.lines.len()).any(|next| shown.choices(next).is_some())
    }

    pub fn judge(&mut self, choice: &Choice, lang: Lang) -> Verdict {
        let next = self.revealed;
        let Some(agreeing) =
            self.outcomes.iter().position(|it| it.text(next) == Some(&choice.text))
        else {
            return self.correct(choice, lang);
        };
        let rival = self.rivals().find(|&text| text != choice.text).map(|text| quoted(text, lang));
        self.outcomes.swap(0, agreeing);
        let step = self.reveal_line();
        let chosen = quoted(&choice.text, lang);
        let race = rival.map(|rival| {
            tr!(
                lang,
                "This is a race: on another run, {rival} can come here instead. Either is right.",
                "这里存在竞态：换一次运行，接下来也可能是{rival}。两个答案都算对。"
            )
        });
        let headline = tr!(lang, "Right: {chosen} comes next.", "答对了：接下来是{chosen}。");
        Verdict { explanation: race.into_iter().collect(), ..Verdict::plain(true, headline, step) }
    }

    /// Whether an answer is as long as the output, so that no more of it need be waited for.
    pub fn is_whole(&self, answer: &str) -> bool {
        let printed = self.outcomes[0].lines.iter().flat_map(|line| words(&line.text));
        words(&self.unnumbered(answer)).count() >= printed.count()
    }

    /// Judges the whole output as it was typed, and explains its first mistake.
    pub fn judge_whole(&mut self, answer: &str, lang: Lang) -> Verdict {
        let answer = self.unnumbered(answer);
        let answer: Vec<_> = words(&answer).collect();
        let agreed = |outcome: &Outcome| {
            let rests = outcome.lines.iter().scan(&answer[..], |rest, line| {
                *rest = after(&line.text, rest)?;
                Some(*rest)
            });
            rests.enumerate().last().map_or((0, &answer[..]), |(index, rest)| (index + 1, rest))
        };
        let closest =
            (0..self.outcomes.len()).rev().max_by_key(|&index| agreed(&self.outcomes[index]).0);
        self.outcomes.swap(0, closest.unwrap_or(0));
        self.outcomes.truncate(1);
        let (right, rest) = agreed(&self.outcomes[0]);
        self.revealed = right;
        let verdict = self.first_mistake(rest, lang);
        self.revealed = self.outcomes[0].lines.len();
        verdict
    }

    fn unnumbered(&self, answer: &str) -> String {
        without_numbering(answer, &self.trace().printed(Stream::Stdout))
    }

    /// `rest` is what was typed after the lines that are right.
    fn first_mistake(&mut self, rest: &[&str], lang: Lang) -> Verdict {
        let (shown, next, step) = (&self.outcomes[0], self.revealed, self.horizon());
        let plain = |is_right, headline| Verdict::plain(is_right, headline, step);
        let number = next + 1;
        let Some(line) = shown.text(next).map(|text| quoted(text, lang)) else {
            return match rest.is_empty() || shown.run.trace.ending.was_stopped() {
                _ if lines_to_predict(&shown.run.trace).len() > next => plain(
                    true,
                    tr!(
                        lang,
                        "Right as far as line {next}. The rest is not asked for.",
                        "前 {next} 行都对，其余的不作要求。"
                    ),
                ),
                true => plain(true, tr!(lang, "Right, all of it.", "完全正确。")),
                false => plain(
                    false,
                    tr!(
                        lang,
                        "Not quite: the output ends after line {next}.",
                        "不对：输出到第 {next} 行就结束了。"
                    ),
                ),
            };
        };
        let meant = (shown.candidates(next).into_iter())
            .filter_map(|it| Some((after(&it.text, rest)?.len(), it)));
        match meant.filter(|&(left, _)| left < rest.len()).min_by_key(|&(left, _)| left) {
            Some((_, meant)) => self.correct(&meant, lang),
            None => plain(
                false,
                tr!(
                    lang,
                    "Not quite: line {number} is {line}.",
                    "不对：第 {number} 行应该是{line}。"
                ),
            ),
        }
    }

    fn correct(&mut self, choice: &Choice, lang: Lang) -> Verdict {
        let verdict = Verdict::wrong(&self.outcomes[0], self.revealed, choice, lang);
        self.reveal_line();
        verdict
    }

    /// The lines that some run can print next, though the one on show prints them later.
    fn rivals(&self) -> impl Iterator<Item = &str> {
        let to_come = &self.outcomes[0].lines[self.revealed..];
        let next = self.outcomes.iter().filter_map(|outcome| outcome.text(self.revealed));
        next.filter(|&next| to_come.iter().any(|line| line.text == next))
    }

    /// Drops the runs that print another line here, and returns the step that prints this one.
    fn reveal_line(&mut self) -> StepId {
        let (index, line) = (self.revealed, self.outcomes[0].lines[self.revealed].clone());
        self.outcomes.retain(|outcome| outcome.text(index) == Some(&line.text));
        self.revealed += 1;
        line.step
    }
}
