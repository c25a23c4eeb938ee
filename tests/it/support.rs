//! Running the product as a user does, and as a library.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use loopscope::control::Control;
use loopscope::experiments::{Bounds, Run};
use loopscope::explain::Narrator;
use loopscope::explain::Races;
use loopscope::lang::Lang;
use loopscope::options::{Model, Options};
use loopscope::snippet::Snippet;
use loopscope::trace::{Runtime, Trace};

#[derive(Debug)]
pub struct Finished {
    pub stdout: String,
    pub stderr: String,
    pub exit: i32,
}

/// Cargo starts the tests there.
pub fn repository() -> PathBuf {
    std::env::current_dir().unwrap()
}

/// The binary, cut off from the machine's language, time zone and config.
pub fn loopscope() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopscope"));
    command.env_clear().env("TZ", "UTC").env("LANG", "C").env("HOME", env!("CARGO_TARGET_TMPDIR"));
    if cfg!(windows) {
        let kept = ["SystemRoot", "TEMP"].map(|name| (name, std::env::var_os(name).unwrap()));
        let homes = ["USERPROFILE", "APPDATA", "LOCALAPPDATA"];
        command.envs(kept).envs(homes.map(|name| (name, env!("CARGO_TARGET_TMPDIR"))));
    }
    command
}

pub fn finish(command: &mut Command, stdin: &str) -> Finished {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // A command that refuses its input may not read it.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let exit = output.status.code().unwrap_or(-1);
    Finished { stdout: text(output.stdout), stderr: text(output.stderr), exit }
}

pub fn run_in(folder: &Path, arguments: &[&str]) -> Finished {
    finish(loopscope().current_dir(folder).args(arguments), "")
}

/// `arguments` should name `-` as the file.
pub fn run_source(source: &str, arguments: &[&str]) -> Finished {
    finish(loopscope().args(arguments), source)
}

pub fn trace_of(source: &str, runtime: Runtime) -> Trace {
    let model = Model { runtime: Some(runtime), ..Model::default() };
    let snippet = Snippet::from_text("snippet.js", source);
    loopscope::model::simulate(&snippet, &Options { model, ..Options::default() }).unwrap()
}

/// The English sentence of each step, one a line.
pub fn story(trace: &Trace) -> String {
    let narrator = Narrator::new(trace, Lang::En);
    trace.step_ids().map(|step| narrator.step(step) + "\n").collect()
}

/// Every output that a search within `bounds` finds.
pub fn search(snippet: &Snippet, options: &Options, bounds: &Bounds) -> Races {
    let control = Control::default();
    let run = Run::simulate(snippet.clone(), options.clone(), &control).unwrap();
    run.experiments(&control).unwrap().races(bounds, |_| ()).unwrap()
}
