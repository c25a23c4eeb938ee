//! The command line. Each command is a file with its arguments and a `run`.

mod check;
mod chinese;
mod compare;
mod course;
mod dashboard;
mod ir;
mod manual;
mod quiz;
mod races;
mod record;
mod replay;
mod run;
mod samples;
mod target;
mod trace;
mod typos;
mod verify;
mod why;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

pub use target::{Choices, Target};

use crate::experiments::Unavailable;
use crate::explain::{printable, printable_json};
use crate::lang::Lang;
use crate::runtime::SimulateError;
use crate::snippet::LoadError;
use crate::tui::Config;

/// A missing file, a wrong flag, or anything else that is not the program's own doing.
const EXIT_USAGE: u8 = 2;

const USAGE: &str =
    "loopscope [OPTIONS] [FILE] [-- <ARGS>...]\n       loopscope <COMMAND> [OPTIONS] ...";

const EXAMPLES: &str = "\
Examples:
  loopscope                          choose a sample
  loopscope await-order              step through a sample
  loopscope quiz.js --runtime browser
  loopscope why quiz.js timeout promise
  loopscope races quiz.js            every order that it can print
  loopscope record quiz.js -o handout.txt";

/// Step through the JavaScript event loop, as Node and Chromium really run it.
#[derive(Debug, Parser)]
#[command(name = "loopscope", version, after_help = EXAMPLES)]
#[command(override_usage = USAGE)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The language of explanations [default: from the locale]
    #[arg(long, global = true)]
    lang: Option<Lang>,
    #[command(flatten)]
    dashboard: dashboard::Args,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print only what the program prints, and exit as it does
    Run(run::Args),
    /// List the calls that schedule something, without running the program
    Ir(ir::Args),
    /// Write a run down: a handout, a worksheet, a web page, a picture, JSON Lines or a cast
    Record(record::Args),
    /// Open a JSON recording in the dashboard, or convert it
    Replay(replay::Args),
    /// Explain why one line of output comes before another, and whether it must
    Why(why::Args),
    /// List every output that the program can really give, and why they differ
    Races(races::Args),
    /// Put the runtimes' outputs side by side, and check an answer against them
    Compare(compare::Args),
    /// List the mistakes that a run shows, and say why it ended; exit 1 if there are any
    Check(check::Args),
    /// Check the prediction against your own node. This runs the snippet for real, unconfined
    Verify(verify::Args),
    /// Run a command such as `node app.js` or `npm test` for real, unconfined, and step through what its Node did
    Trace(trace::Args),
    #[command(hide = true)]
    Probe(trace::ProbeArgs),
    /// Predict each line of output before you see it
    Quiz(quiz::Args),
    /// List the built-in samples, in the order of the course
    Samples(samples::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return answer_unparsed(&error),
    };
    let lang = cli.lang.unwrap_or_else(usual_lang);
    let Some(command) = cli.command else {
        let failed = |error| refuse_typo(lang).unwrap_or_else(|| report(&error, lang));
        return cli.dashboard.run(lang).unwrap_or_else(failed);
    };
    let outcome = match command {
        Command::Run(args) => args.run(lang),
        Command::Ir(args) => args.run(lang),
        Command::Record(args) => args.run(lang),
        Command::Replay(args) => args.run(lang),
        Command::Why(args) => args.run(lang),
        Command::Races(args) => args.run(lang),
        Command::Compare(args) => args.run(lang),
        Command::Check(args) => args.run(lang),
        Command::Verify(args) => args.run(lang),
        Command::Trace(args) => args.run(lang),
        Command::Probe(args) => args.run(),
        Command::Quiz(args) => args.run(lang),
        Command::Samples(args) => args.run(lang),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man(),
    };
    outcome.unwrap_or_else(|error| report(&error, lang))
}

/// Says something of our own on stderr. If even that is closed, there is nobody left to tell.
pub fn tell(message: &str) {
    let lines: Vec<_> = message.lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "loopscope: {}", lines.join("\n"));
}

/// The answer of a `--json`, laid out for reading.
fn json_text(answer: &serde_json::Value) -> String {
    printable_json(&format!("{answer:#}\n")).into_owned()
}

/// The columns that an answer may fill. In a pipe it is always 80, wherever the pipe was made.
fn text_width() -> usize {
    let size = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    size.map_or(80, |(columns, _)| usize::from(columns).clamp(40, 100))
}

/// A mistake in the file stops the dashboard, which names it. Other commands go on without it.
static CONFIG: LazyLock<Config> = LazyLock::new(|| Config::read(Lang::En).unwrap_or_default());

fn usual_lang() -> Lang {
    CONFIG.lang.unwrap_or_else(Lang::from_locale)
}

/// Gives the help, the version, or what is wrong with the command line.
fn answer_unparsed(error: &clap::Error) -> ExitCode {
    let words: Vec<_> =
        std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let lang = unparsed_lang(&words);
    if let Some(code) = refuse_typo(lang) {
        return code;
    }
    if lang == Lang::En || error.kind() == ErrorKind::DisplayVersion {
        error.exit();
    }
    let mut command = chinese::addressed(Cli::command(), &words);
    if error.kind() == ErrorKind::DisplayHelp {
        let written = io::stdout().write_all(chinese::help(&mut command, text_width()).as_bytes());
        return written.map_or_else(|error| report(&error.into(), lang), |()| ExitCode::SUCCESS);
    }
    tell(&chinese::error(error, &command));
    EXIT_USAGE.into()
}

/// The language for a command line that does not parse as a whole.
fn unparsed_lang(words: &[String]) -> Lang {
    let mut words = words.iter().flat_map(|word| word.split('='));
    let asked = words.find(|&word| word == "--lang").and_then(|_| words.next());
    asked.and_then(|name| Lang::from_str(name, true).ok()).unwrap_or_else(usual_lang)
}

fn refuse_typo(lang: Lang) -> Option<ExitCode> {
    tell(&typos::hint(lang)?);
    Some(EXIT_USAGE.into())
}

fn report(error: &anyhow::Error, lang: Lang) -> ExitCode {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if let Some(error) = error.downcast_ref::<SimulateError>() {
        match error {
            SimulateError::Syntax { .. } => drop(writeln!(io::stderr(), "{}", error.render(lang))),
            _ => tell(&error.render(lang)),
        }
        return error.exit_code().into();
    }
    tell(&describe(error, lang));
    EXIT_USAGE.into()
}

fn describe(error: &anyhow::Error, lang: Lang) -> String {
    let again = lang.pick("Running the program again", "重新运行程序");
    let unavailable = error.downcast_ref::<Unavailable>().map(|reason| reason.explain(again, lang));
    unavailable
        .or_else(|| Some(error.downcast_ref::<SimulateError>()?.render(lang)))
        .or_else(|| Some(error.downcast_ref::<LoadError>()?.render(lang)))
        .unwrap_or_else(|| format!("{error:#}"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::Cli;

    /// Arguments are added late, and the doc comment of a group of them would take over.
    #[test]
    fn each_command_keeps_its_description_once_it_has_its_arguments() {
        let mut built = Cli::command();
        built.build();
        for command in Cli::command().get_subcommands() {
            let name = command.get_name();
            assert_eq!(built.find_subcommand(name).unwrap().get_about(), command.get_about());
        }
    }
}
