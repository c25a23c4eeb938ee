//! `loopscope trace --shake`: the search, and the report on two runs that differ.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use super::{failure, save, tell_of_leftovers};
use crate::cli::{tell, text_width};
use crate::explain::{Narrator, counted, excerpt, paragraphs};
use crate::lang::Lang;
use crate::real::{self, Difference, Launch, Progress, Shaken, Side};
use crate::tr;

/// As a shell has it for Ctrl-C.
const EXIT_INTERRUPTED: u8 = 130;
const LINE_WIDTH: usize = 60;

/// Exits with 1 if two runs differ.
pub fn run(launch: &Launch, seeds: u32, output: Option<&Path>, lang: Lang) -> Result<ExitCode> {
    let shaken = real::shake(launch, seeds, |progress| show(progress, seeds, lang));
    clear_status();
    let (report, code) = match shaken.map_err(|error| failure(&error, lang))? {
        Shaken::Steady { seeds: 0, .. } => (String::new(), EXIT_INTERRUPTED),
        Shaken::Steady { seeds, exit_code, was_interrupted } => {
            let runs = counted(seeds as usize, "run");
            let steady = tr!(
                lang,
                "{runs} with delays did the same as those without, and exited with {exit_code}. That makes a race less likely, but does not rule it out.",
                "加入延迟的 {seeds} 次运行与不加延迟时表现相同，退出码都是 {exit_code}。这说明存在竞态的可能性较小，但不能排除。"
            );
            (paragraphs([steady], text_width()), if was_interrupted { EXIT_INTERRUPTED } else { 0 })
        }
        Shaken::Differs(difference) => (report(&difference, output, lang)?, 1),
    };
    io::stdout().write_all(report.as_bytes())?;
    Ok(ExitCode::from(code))
}

fn show(progress: Progress, seeds: u32, lang: Lang) {
    clear_status();
    let status = match progress {
        Progress::Plain => tr!(lang, "Running without delays…", "正在不加延迟地运行…"),
        Progress::Seed(seed) => tr!(lang, "Seed {seed} of {seeds}…", "第 {seed}/{seeds} 个种子…"),
        Progress::IgnoringOutput => {
            return tell(&tr!(
                lang,
                "Two runs without delays printed different text, so only exit codes are compared.",
                "两次不加延迟的运行输出的内容不同，因此只比较退出码。"
            ));
        }
        Progress::Unconfirmed(seed) => {
            return tell(&tr!(
                lang,
                "Seed {seed} made a difference once, but not again. Looking for a better one.",
                "种子 {seed} 只造成过一次差异，未能重现。继续寻找更可靠的种子。"
            ));
        }
    };
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "{status}");
    }
}

fn clear_status() {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r\x1b[K");
    }
}

fn report(difference: &Difference, output: Option<&Path>, lang: Lang) -> Result<String> {
    let Difference { passing, failing, .. } = difference;
    tell_of_leftovers(failing, lang);
    let read = |ended: &real::Ended| ended.read().map_err(|error| failure(&error, lang));
    let runs = [read(passing)?, read(failing)?];
    let parting = real::parting(&runs[0], &runs[1]);

    let mut sides = Vec::new();
    for (index, path) in file_names(output).iter().enumerate() {
        let side = parting.as_ref().map(|sides| &sides[index]);
        let run = side.and_then(|side| runs[index].with_loop(side.process));
        save(run.as_ref().unwrap_or(&runs[index]), path, lang)?;
        sides.push(format!("{}\n", path.display()));
        sides.extend(side.map(|side| format!("  {}\n", next_callback(side, lang))));
    }
    let lead = match parting {
        Some(_) => tr!(
            lang,
            "Both runs are saved. This is the first callback at which they part:",
            "两次运行都已保存。从下面这个回调开始，两者出现不同："
        ),
        None => tr!(
            lang,
            "Both runs are saved. As far as could be seen, your callbacks ran in the same order in both.",
            "两次运行都已保存。从观察到的情况看，你的回调在两次运行中顺序相同。"
        ),
    };
    let found =
        paragraphs([what_changed(difference, lang), how_sure(difference, lang)], text_width());
    Ok(format!("{found}\n{}{}", paragraphs([lead], text_width()), sides.concat()))
}

fn what_changed(difference: &Difference, lang: Lang) -> String {
    let (good, bad) = (difference.passing.status.code, difference.failing.status.code);
    if difference.failing.was_too_slow {
        return tr!(
            lang,
            "One run ends, and another hangs.",
            "一次运行正常结束，另一次则卡住不动。"
        );
    }
    if good != bad {
        return tr!(
            lang,
            "One run exits with {good}, and another with {bad}.",
            "一次运行的退出码是 {good}，另一次是 {bad}。"
        );
    }
    let quote = |line: Option<&str>| match line.map(|line| excerpt(line, LINE_WIDTH)) {
        Some(line) => tr!(lang, "\"{line}\"", "是“{line}”"),
        None => tr!(lang, "nothing more", "为空"),
    };
    let [good, bad] = difference.first_lines_apart().map(quote);
    tr!(
        lang,
        "One run prints {good} where another prints {bad}.",
        "在同一位置，一次运行的输出{good}，另一次{bad}。"
    )
}

fn how_sure(&Difference { seed, repeats, tries, .. }: &Difference, lang: Lang) -> String {
    match seed {
        None => tr!(lang, "That took no delays at all.", "不加任何延迟也会出现这种情况。"),
        Some(seed) if repeats == 0 => tr!(
            lang,
            "Seed {seed} brought that about once, but not in {tries} more runs.",
            "种子 {seed} 造成过一次这种差异，但之后的 {tries} 次运行未能重现。"
        ),
        Some(seed) => tr!(
            lang,
            "Seed {seed} brought that about, and again in {repeats} of {tries} more runs. `loopscope trace --seed {seed}` runs the command with those delays.",
            "种子 {seed} 造成了这种差异，之后的 {tries} 次运行中又重现了 {repeats} 次。用 `loopscope trace --seed {seed}` 可以带着这些延迟再运行命令。"
        ),
    }
}

fn next_callback(side: &Side, lang: Lang) -> String {
    let Some((job, step)) = side.next.and_then(|job| Some((job, side.trace[job].started()?)))
    else {
        return tr!(lang, "no further callback of yours", "没有再执行你的回调");
    };
    let (job, step) = (Narrator::new(side.trace, lang).job_phrase(job), step.number());
    let file = excerpt(&side.trace.files[0].name, LINE_WIDTH);
    tr!(lang, "{file}, step {step}: {job}", "{file} 第 {step} 步：{job}")
}

/// Names that the user has not chosen overwrite nothing.
fn file_names(output: Option<&Path>) -> [PathBuf; 2] {
    let pair = |path: &Path| {
        let extension = path.extension().unwrap_or("json".as_ref()).to_string_lossy();
        ["passing", "failing"].map(|side| path.with_extension(format!("{side}.{extension}")))
    };
    let numbered = (2..).map(|number| format!("shake-{number}.json"));
    let mut unasked =
        ["shake.json".to_owned()].into_iter().chain(numbered).map(|it| pair(it.as_ref()));
    let is_free = |names: &[PathBuf; 2]| !names.iter().any(|name| name.exists());
    output.map(pair).or_else(|| unasked.find(is_free)).unwrap_or_default()
}
