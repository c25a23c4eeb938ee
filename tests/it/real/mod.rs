//! `loopscope trace`. The tests that need a real Node are ignored, and `.ci/run` runs them:
//! `cargo test --test it real:: -- --ignored --skip generated`.
//! They take the `node` on `PATH`.

mod cases;
mod command;
mod damage;
mod harmless;
mod seen;

use std::fs::File;
use std::path::Path;
use std::process::Command;

use loopscope::experiments::Run;
use loopscope::options::Limits;
use loopscope::session::Recorded;

use crate::folder::Folder;
use crate::support::{Finished, finish, loopscope};

const RECORDING: &str = "traced.json";

/// `loopscope trace`, which needs to find `node`.
fn tracing(folder: &Path) -> Command {
    let mut command = loopscope();
    command.current_dir(folder).env("PATH", std::env::var_os("PATH").unwrap()).arg("trace");
    command
}

fn untraced(folder: &Path, arguments: &[&str]) -> Finished {
    let mut node = Command::new("node");
    let settings = loopscope();
    let settings = settings.get_envs().filter_map(|(key, value)| Some((key, value?)));
    node.env_clear().envs(settings).env("PATH", std::env::var_os("PATH").unwrap());
    finish(node.current_dir(folder).args(arguments), "")
}

fn open(recording: &Path) -> Run {
    Recorded::read(File::open(recording).unwrap(), Limits::default()).unwrap().open().run
}

impl Folder {
    /// `arguments` are the flags and the command.
    #[track_caller]
    fn trace(&self, arguments: &[&str]) -> (Finished, Run) {
        let finished = finish(tracing(&self.path("")).args(["-o", RECORDING]).args(arguments), "");
        assert!(self.path(RECORDING).exists(), "{finished:?}");
        (finished, open(&self.path(RECORDING)))
    }
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}
