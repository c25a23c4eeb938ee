//! The user's own `node`, run in the same surroundings as the model.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, anyhow};

use crate::experiments::{RealEnding, RealRun, Version};
use crate::lang::Lang;
use crate::options::Options;
use crate::{real, tr};

/// The model uses the local time zone, and on Windows no process starts without `SystemRoot`.
const INHERITED: [&str; 2] = ["TZ", "SystemRoot"];

pub struct Node {
    binary: PathBuf,
    pub version: Version,
}

impl Node {
    pub fn find(name: &Path, lang: Lang) -> anyhow::Result<Self> {
        let shown = name.display();
        let ask = |arguments: &[&str]| {
            let mut command = real::command(name);
            command.args(arguments).env_remove("NODE_OPTIONS").stdin(Stdio::null());
            let answer = command.output().map_err(|cause| {
                anyhow!(tr!(
                    lang,
                    "cannot start {shown}: {cause}. --node PATH names another",
                    "无法启动 {shown}：{cause}。可以用 --node PATH 指定"
                ))
            })?;
            anyhow::Ok(String::from_utf8_lossy(&answer.stdout).trim().to_owned())
        };
        let version = Version::parse(&ask(&["--version"])?).with_context(|| {
            tr!(
                lang,
                "`{shown} --version` gave no version of Node",
                "`{shown} --version` 没有给出 Node 的版本号"
            )
        })?;
        // The runs get no PATH, and what is on it may be a version manager's shim.
        let is_on_path = name.components().count() == 1;
        let binary =
            if is_on_path { ask(&["-p", "process.execPath"])?.into() } else { name.into() };
        Ok(Self { binary, version })
    }

    /// As in the model, it starts in the current folder, sees only `--env`, and talks to pipes.
    pub fn run(
        &self,
        flags: &[&str],
        file: &Path,
        options: &Options,
        patience: Duration,
    ) -> io::Result<RealRun> {
        let inherited = INHERITED.into_iter().filter_map(|key| Some((key, env::var_os(key)?)));
        let mut child = Command::new(&self.binary)
            .args(flags)
            .arg(dunce::simplified(file))
            .args(&options.access.argv)
            .env_clear()
            .envs(inherited)
            .envs(options.access.env.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (stdin, input) = (child.stdin.take(), options.stdin.read_so_far());
        // Node may well end without reading it all.
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
        let (stdout, stderr) = (collect(child.stdout.take()), collect(child.stderr.take()));

        let started = Instant::now();
        let ending = loop {
            match child.try_wait()? {
                Some(status) => break ending_of(status),
                None if started.elapsed() > patience => {
                    child.kill()?;
                    child.wait()?;
                    break RealEnding::Stopped;
                }
                None => thread::sleep(Duration::from_millis(2)),
            }
        };
        Ok(RealRun { stdout: stdout()?, stderr: stderr()?, ending })
    }
}

/// Reads a pipe meanwhile, so that it cannot fill up. The function that it returns has the text.
fn collect(pipe: Option<impl Read + Send + 'static>) -> impl FnOnce() -> io::Result<String> {
    let reader = thread::spawn(|| {
        let mut bytes = Vec::new();
        pipe.map(|mut pipe| pipe.read_to_end(&mut bytes)).transpose()?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    });
    || reader.join().expect("reading a pipe does not panic")
}

fn ending_of(status: ExitStatus) -> RealEnding {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return RealEnding::Signal(signal);
    }
    status.code().map_or(RealEnding::Stopped, RealEnding::Exit)
}
