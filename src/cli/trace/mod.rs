//! `loopscope trace`: a real command, run under the recorder.

mod probe;
mod shake;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};

pub use probe::Args as ProbeArgs;

use super::record::Destination;
use super::tell;
use crate::experiments::Run;
use crate::explain::{Narrator, counted, findings};
use crate::lang::Lang;
use crate::real::{Ended, Launch, Streams, TraceError};
use crate::session::{Format, Settings};
use crate::tr;
use crate::tui::{self, Display};

/// JSON stores the whole run, however few of its steps are also listed as text.
const LISTED_STEPS: u32 = 2000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Save the run as a recording, in place of opening it. It holds your source and the output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Also record statements and calls, by putting probes into your own files as they load
    #[arg(long)]
    steps: bool,
    /// Capture the line of every event, even where that slows a busy program several times over
    #[arg(long)]
    all_lines: bool,
    /// Run up to N times with seeded delays, until the exit code or the output changes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    shake: Option<u32>,
    /// Run once, with the delays of a seed that --shake has found
    #[arg(long, conflicts_with = "shake")]
    seed: Option<u32>,
    #[command(flatten)]
    process: ProcessChoice,
    #[command(flatten)]
    display: Display,
    /// The command, such as: node app.js, or: npm test. It runs for real, unconfined
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct ProcessChoice {
    /// Which process or worker of a traced command, from 1 [default: the one with your code]
    #[arg(long, value_name = "N")]
    pub process: Option<usize>,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<ExitCode> {
        let mut words = self.command.iter().cloned();
        let launch = Launch {
            program: words.next().unwrap_or_default(),
            arguments: words.collect(),
            steps: self.steps,
            // Two runs can be compared only if each has all its lines.
            all_lines: self.all_lines || self.shake.is_some() || self.seed.is_some(),
            seed: self.seed,
        };
        // A run may be hard to repeat, so whatever would lose it is found out first.
        self.display.look(lang)?;
        if let Some(path) = &self.output {
            check_writable(path, lang)?;
        }
        if let Some(seeds) = self.shake {
            return shake::run(&launch, seeds, self.output.as_deref(), lang);
        }

        let ended = launch.run(Streams::Shared).map_err(|error| failure(&error, lang))?;
        tell_of_leftovers(&ended, lang);
        let run = ended.read().map_err(|error| failure(&error, lang))?;
        // The run is not to be lost over a wrong number.
        let run = self.process.choose(&run, lang).unwrap_or_else(|error| {
            tell(&error.to_string());
            run
        });
        match &self.output {
            Some(path) => {
                save(&run, path, lang)?;
                tell(&saved(&run, path, lang));
            }
            None if io::stdout().is_terminal() => {
                tui::replay(run, Vec::new(), &self.display, lang)?;
            }
            None => summarise(&run, lang),
        }
        Ok(ExitCode::from(ended.status.code as u8))
    }
}

impl ProcessChoice {
    /// For a run that has no processes to choose from.
    pub fn refuse(self, lang: Lang) -> Result<()> {
        ensure!(
            self.process.is_none(),
            tr!(
                lang,
                "--process is for a run that `loopscope trace` has recorded",
                "--process 只适用于 `loopscope trace` 录制的运行"
            )
        );
        Ok(())
    }

    pub fn choose(self, run: &Run, lang: Lang) -> Result<Run> {
        let Some(number) = self.process else { return Ok(run.clone()) };
        if run.loops.is_empty() {
            self.refuse(lang)?;
        }
        number.checked_sub(1).and_then(|index| run.with_loop(index)).ok_or_else(|| {
            let name = |(trace, number)| {
                format!("\n  {number}  {}", Narrator::new(trace, lang).loop_summary())
            };
            let all: String = run.loops.iter().map(|it| &**it).zip(1..).map(name).collect();
            anyhow!(tr!(
                lang,
                "there is no process {number}. The run has these:{all}",
                "没有第 {number} 个进程。本次运行包含：{all}"
            ))
        })
    }
}

fn failure(error: &TraceError, lang: Lang) -> anyhow::Error {
    anyhow!(error.render(lang))
}

fn check_writable(path: &Path, lang: Lang) -> Result<()> {
    let name = path.display();
    ensure!(
        path.as_os_str() != "-",
        tr!(
            lang,
            "-o needs a file, since stdout is the command's",
            "-o 后面必须是文件：标准输出已被所跟踪的命令占用"
        )
    );
    let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
    ensure!(
        !matches!(extension, "js" | "mjs" | "cjs" | "jsx" | "ts" | "mts" | "cts" | "tsx"),
        tr!(
            lang,
            "will not write a recording to {name}: that is a name for source",
            "不能把录制内容写入 {name}：这个文件名像是源码文件"
        )
    );
    settings_for(path).validate(Some(path), lang)?;
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
    let tried = match path.exists() {
        true => std::fs::File::options().append(true).open(path),
        false => tempfile::tempfile_in(folder),
    };
    tried.map_err(|cause| {
        anyhow!(tr!(lang, "cannot write {name}: {cause}", "无法写入 {name}：{cause}"))
    })?;
    Ok(())
}

/// Only JSON can be opened again, so any name that asks for no other format gets that.
fn settings_for(path: &Path) -> Settings {
    let format = Format::named_by(path).unwrap_or(Format::Json);
    let to = (format == Format::Json).then_some(LISTED_STEPS);
    Settings { format: Some(format), to, ..Settings::default() }
}

fn save(run: &Run, path: &Path, lang: Lang) -> Result<()> {
    let destination = Destination { output: Some(path.to_owned()), settings: settings_for(path) };
    destination.write(run, None, &Display::default(), lang).map(drop)
}

fn saved(run: &Run, path: &Path, lang: Lang) -> String {
    let (name, loops) = (path.display(), run.loops.len());
    if settings_for(path).format != Some(Format::Json) {
        return tr!(lang, "Saved {name}.", "已保存 {name}。");
    }
    let all = counted(loops, "event loop");
    tr!(
        lang,
        "Saved {all} in {name}. `loopscope replay {name}` opens it.",
        "已把 {loops} 个事件循环保存到 {name}。用 `loopscope replay {name}` 打开。"
    )
}

/// With no terminal to draw on, and stdout taken, the answers go to stderr.
fn summarise(run: &Run, lang: Lang) {
    let narrator = Narrator::new(&run.trace, lang);
    for finding in findings(&narrator) {
        tell(&narrator.on_line(finding.at, &finding.message));
    }
    tell(&narrator.ending());
    tell(&tr!(
        lang,
        "The dashboard takes a terminal. -o OUT saves the run instead.",
        "调试界面只能在终端里打开。可以改用 -o OUT 保存本次运行。"
    ));
}

fn tell_of_leftovers(ended: &Ended, lang: Lang) {
    if let Some(version) = ended.too_old.clone().filter(|_| ended.has_logs()) {
        tell(&tr!(
            lang,
            "A process ran on Node {version}, which is too old to trace.",
            "有进程运行在 Node {version} 上，版本太旧，无法跟踪。"
        ));
    }
    if let Some(folder) = ended.left_behind.as_deref().map(Path::display) {
        tell(&tr!(
            lang,
            "A process that the command started is still running. Its NODE_OPTIONS name a file in {folder}, so that stays, empty.",
            "命令启动的某个进程仍在运行。它的 NODE_OPTIONS 指向 {folder} 里的文件，所以该文件只清空，不删除。"
        ));
    }
}
