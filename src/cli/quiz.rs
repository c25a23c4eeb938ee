//! `loopscope quiz`: predict each line of output before it is shown.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;

use super::{Choices, Target, tell};
use crate::lang::Lang;
use crate::options::{Options, Stdin};
use crate::snippet::{Snippet, samples};
use crate::tui::{Display, quiz};
use crate::view::quiz::{Quiz, puzzle};

const PUZZLES: u64 = 5;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file, a sample's name, or - for stdin [default: every sample, in order]
    file: Option<String>,
    /// Make five fresh interview-style puzzles; --seed repeats a set
    #[arg(long, conflicts_with = "file")]
    random: bool,
    /// How hard the puzzles are: 1 timers and then, 2 await, 3 Node's queues [default: 2]
    #[arg(long, value_name = "N", requires = "random", value_parser = clap::value_parser!(u8).range(1..=i64::from(puzzle::HARDEST)))]
    level: Option<u8>,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    display: Display,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<ExitCode> {
        let look = self.display.look()?;
        let Some(mut quiz) = Quiz::start(self.programs(lang)?, lang)? else {
            tell(lang.pick(
                "there is nothing to predict: a quiz needs a program that prints two different lines.",
                "没有可以预测的内容：程序至少要打印两行不同的输出才能出题。",
            ));
            return Ok(ExitCode::SUCCESS);
        };
        // Keys come from the terminal itself when stdin brought the program.
        let has_keys = io::stdin().is_terminal() || self.file.as_deref() == Some("-");
        let exit_code = if has_keys && io::stdout().is_terminal() {
            quiz::screen::play(&mut quiz, look)?
        } else {
            quiz::plain::play(&mut quiz, io::stdin().lock(), &mut io::stdout())?;
            0
        };
        writeln!(io::stdout(), "{}", quiz.score.report(lang).join("\n"))?;
        Ok(exit_code.into())
    }

    fn programs(&self, lang: Lang) -> Result<Vec<(Snippet, Options)>> {
        let snippets: Vec<_> = match &self.file {
            Some(file) => {
                let target = Target { file: file.clone(), choices: self.choices.clone() };
                vec![target.load(lang)?.0]
            }
            None if self.random => {
                let first =
                    self.choices.options.model.seed.unwrap_or_else(|| fastrand::u64(..100_000));
                let level = self.level.unwrap_or(2);
                (0..PUZZLES).map(|nth| puzzle::generate(level, first.wrapping_add(nth))).collect()
            }
            None => samples::all().iter().map(samples::Sample::snippet).collect(),
        };
        let with_options = |snippet| {
            // What is piped in holds the answers.
            let options =
                Options { stdin: Stdin::default(), ..self.choices.options_for(&snippet)? };
            Ok((snippet.without_spoilers(), options))
        };
        snippets.into_iter().map(with_options).collect()
    }
}
