//! Runs the command, with the recorder in every Node that it starts.

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus, Stdio};
use std::time::{Duration, Instant, UNIX_EPOCH};
use std::{env, thread};

use rustc_hash::FxHashMap;

use super::TraceError;
use super::folder::{Choices, Folder, as_node_names};
use super::log::Log;
use super::reader::Status;
use super::signals::{self, Signals, is_alive};
use crate::trace::Time;

const POLL: Duration = Duration::from_millis(5);
/// An idle loop logs nothing, so how long it lasted is found by asking the system this often.
const ROLL_CALL: Duration = Duration::from_millis(100);
/// After Ctrl-C, npm ends before the program under it has. This long is waited for that.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Launch {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// Put probes into the user's files.
    pub steps: bool,
    pub all_lines: bool,
    /// Add the delays that this seed gives.
    pub seed: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Streams {
    /// The command has our stdin, stdout and stderr.
    Shared,
    /// It reads nothing, its stdout is kept, and it is killed if it runs for longer than this.
    Captured { patience: Option<Duration> },
}

/// A command that has run.
#[derive(Debug)]
pub struct Ended {
    pub status: Status,
    /// Only with [`Streams::Captured`].
    pub stdout: String,
    pub took: Duration,
    pub was_interrupted: bool,
    /// It was killed for outlasting its patience.
    pub was_too_slow: bool,
    /// What could not be removed, since a traced process is still running.
    pub left_behind: Option<PathBuf>,
    /// The version of a Node that ran untraced.
    pub too_old: Option<String>,
    pub logs: Vec<Log>,
    pub(super) program: String,
    pub(super) pid: u32,
    /// When each traced process was last known to be alive, since 1970.
    pub(super) seen_alive: FxHashMap<u32, Time>,
    pub(super) folder: PathBuf,
    pub(super) has_probes: bool,
}

impl Launch {
    pub fn run(&self, streams: Streams) -> Result<Ended, TraceError> {
        let signals = Signals::catch()?;
        let here = as_node_names(Path::new("."))?;
        let prober = self.steps.then(env::current_exe).transpose()?;
        let Self { all_lines, seed, .. } = *self;
        let folder = Folder::new(Choices { roots: self.roots(&here), all_lines, prober, seed })?;

        let mut command = super::command(&self.program);
        command.args(&self.arguments).env("NODE_OPTIONS", folder.node_options());
        let (mut captured, mut deadline) = (None, None);
        let started = Instant::now();
        if let Streams::Captured { patience } = streams {
            let stdout = captured.insert(tempfile::tempfile()?).try_clone()?;
            command.stdin(Stdio::null()).stdout(stdout).stderr(Stdio::null());
            signals::set_apart(&mut command);
            deadline = patience.map(|patience| started + patience);
        }
        let program = self.program.to_string_lossy().into_owned();
        let cannot_start = |cause| TraceError::CannotStart { program: program.clone(), cause };
        let mut child = command.spawn().map_err(cannot_start)?;
        let is_apart = captured.is_some();
        let mut watch = Watch {
            signals,
            events: &folder.events,
            was_interrupted: false,
            seen_alive: FxHashMap::default(),
        };
        let status = watch.wait(&mut child, is_apart, deadline)?;
        let took = started.elapsed();
        let was_too_slow = deadline.is_some_and(|deadline| started + took > deadline);

        let grace = if watch.was_interrupted || was_too_slow { GRACE } else { Duration::ZERO };
        while started.elapsed() < took + grace && watch.roll_call()? {
            thread::sleep(POLL);
        }
        let has_survivor = watch.roll_call()?;
        let Watch { was_interrupted, seen_alive, .. } = watch;
        let (logs, too_old) = (Log::read_all(&folder.events)?, folder.too_old());
        let left_behind = has_survivor.then(|| folder.leave_empty_preload()).transpose()?;
        let mut stdout = Vec::new();
        if let Some(mut file) = captured {
            file.rewind()?;
            file.read_to_end(&mut stdout)?;
        }
        Ok(Ended {
            status: status.into(),
            stdout: String::from_utf8_lossy(&stdout).into_owned(),
            took,
            was_interrupted,
            was_too_slow,
            left_behind,
            too_old,
            logs,
            program,
            pid: child.id(),
            seen_alive,
            folder: here,
            has_probes: self.steps,
        })
    }

    /// The user's own files are in the project around `here`, or beside one that the command names.
    fn roots(&self, here: &Path) -> Vec<PathBuf> {
        let has = |folder: &&Path, name: &str| folder.join(name).exists();
        let repository = here.ancestors().find(|folder| has(folder, ".git"));
        let package = || here.ancestors().find(|folder| has(folder, "package.json"));
        let named = self.arguments.iter().filter_map(|it| as_node_names(it.as_ref()).ok());
        let named = named.filter(|path| path.is_file() && !is_installed(path));
        let beside = named.filter_map(|file| Some(file.parent()?.to_owned()));
        beside.chain([repository.or_else(package).unwrap_or(here).to_owned()]).collect()
    }
}

pub fn is_installed(path: &Path) -> bool {
    path.components().any(|part| part.as_os_str() == "node_modules")
}

/// Keeps an eye on a running command.
struct Watch<'f> {
    signals: Signals,
    events: &'f Path,
    was_interrupted: bool,
    seen_alive: FxHashMap<u32, Time>,
}

impl Watch<'_> {
    fn wait(
        &mut self,
        child: &mut Child,
        is_apart: bool,
        deadline: Option<Instant>,
    ) -> io::Result<ExitStatus> {
        let mut next_roll_call = Instant::now();
        loop {
            let status = child.try_wait()?;
            // Once it has been waited for, its number may be another process's.
            self.was_interrupted |=
                self.signals.pass_on(status.is_none().then_some(child), is_apart);
            if let Some(status) = status {
                return Ok(status);
            }
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                signals::kill_group(child)?;
            }
            if Instant::now() >= next_roll_call {
                self.roll_call()?;
                next_roll_call = Instant::now() + ROLL_CALL;
            }
            thread::sleep(POLL);
        }
    }

    /// Returns whether any traced process is alive.
    fn roll_call(&mut self) -> io::Result<bool> {
        let now = Time(UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64);
        let alive: Vec<_> =
            Log::pids(self.events)?.into_iter().filter(|&pid| is_alive(pid)).collect();
        self.seen_alive.extend(alive.iter().map(|&pid| (pid, now)));
        Ok(!alive.is_empty())
    }
}
