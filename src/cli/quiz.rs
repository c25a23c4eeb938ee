//! `loopscope quiz`: predict each line of output before it is shown.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::course::Course;
use super::tell;
use crate::lang::Lang;
use crate::options::{Options, Stdin};
use crate::snippet::course::Exercise;
use crate::tui::quiz::plain::Asks;
use crate::tui::{Display, quiz};
use crate::view::quiz::{Progress, Quiz};
use crate::{model, session, tr};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Show only the code, and take its whole output as you type it
    #[arg(long)]
    interview: bool,
    /// Ask again only what you missed last time
    #[arg(long)]
    mistakes: bool,
    /// Start from the first exercise, not from where you left off
    #[arg(long, conflicts_with = "mistakes")]
    restart: bool,
    /// Write the result to this file, to hand in
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    course: Course,
    #[command(flatten)]
    display: Display,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<ExitCode> {
        let look = self.display.look(lang)?;
        let all = self.course.exercises(lang)?;
        if let Some(report) = &self.report {
            session::refuse_exercises(report, &all, lang)?;
        }
        if let [only] = &all[..] {
            // By itself, a program that cannot run is an error, and not an exercise to pass over.
            let snippet = only.snippet()?;
            snippet.notes(lang).iter().for_each(|note| tell(note));
            model::check(&snippet, &snippet.options(&self.course.choices.flags())?)?;
        }
        let mut progress = Progress::open();
        progress.troubles.drain(..).for_each(|trouble| tell(&trouble.render(lang)));
        let Some(mut quiz) = self.start(&all, &progress, lang) else {
            return Ok(ExitCode::SUCCESS);
        };
        if !self.course.random {
            quiz.progress = progress;
        }

        // Keys come from the terminal itself when stdin brought the program.
        let has_keys = io::stdin().is_terminal() || self.course.files == ["-"];
        let exit_code = if has_keys && io::stdout().is_terminal() && !self.interview {
            quiz::screen::play(&mut quiz, look)?
        } else {
            let asks = if self.interview { Asks::WholeOutput } else { Asks::NextLine };
            quiz::plain::play(&mut quiz, asks, io::stdin().lock(), &mut io::stdout())?;
            0
        };
        writeln!(io::stdout(), "{}", quiz.score.summary(lang).join("\n"))?;
        quiz.failures().iter().for_each(|failure| tell(failure));
        quiz.progress.troubles.iter().for_each(|trouble| tell(&trouble.render(lang)));
        if let Some(report) = &self.report {
            let result = quiz.score.report(&all, &quiz.progress, lang);
            session::save(report, lang, |out| out.write_all(result.as_bytes()))?;
        }
        Ok(exit_code.into())
    }

    /// Says why, if there is no quiz.
    fn start(&self, all: &[Exercise], progress: &Progress, lang: Lang) -> Option<Quiz> {
        // What is piped in holds the answers.
        let options = Options { stdin: Stdin::default(), ..self.course.choices.flags() };
        let start = |exercises| Quiz::start(exercises, options.clone(), lang);
        let only = |keep: &dyn Fn(&Exercise) -> bool| {
            all.iter().filter(|it| keep(it)).cloned().collect::<Vec<_>>()
        };
        if self.mistakes {
            let quiz = start(only(&|it| progress.of(it).is_some_and(|it| it.has_mistakes()))).ok();
            if quiz.is_none() {
                tell(lang.pick("there are no mistakes to go over.", "没有需要重做的错题。"));
            }
            return quiz;
        }
        let open = only(&|it| progress.of(it).is_none_or(|it| !it.done));
        let done = all.len() - open.len();
        if done > 0
            && !self.restart
            && let Ok(quiz) = start(open)
        {
            tell(&tr!(
                lang,
                "going on where you left off, with {done} done. --restart starts from the first.",
                "已完成 {done} 题，从上次的位置继续。用 --restart 可以从头开始。"
            ));
            return Some(quiz);
        }
        let failures = match start(all.to_vec()) {
            Ok(quiz) => return Some(quiz),
            Err(failures) => failures,
        };
        failures.iter().for_each(|failure| tell(failure));
        tell(lang.pick(
            "there is nothing to predict: a quiz needs a program that prints two different lines.",
            "出不了题：程序至少要输出两行不同的内容。",
        ));
        None
    }
}
