//! A snippet called `a.js` in a folder of its own, for commands that read and write files.

use std::fs;
use std::path::PathBuf;

use loopscope::options::Options;
use loopscope::snippet::Snippet;
use tempfile::TempDir;

use crate::support::{Finished, run_in};

pub struct Folder(TempDir);

impl Folder {
    pub fn with(source: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("a.js", source);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Finished {
        run_in(self.0.path(), arguments)
    }
}

impl Finished {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

pub fn invoke(source: &str, arguments: &[&str]) -> Finished {
    Folder::with(source).run(arguments)
}

/// The snippet for the library, with the options that its own comment gives.
pub fn load(source: &str) -> (Snippet, Options) {
    let snippet = Snippet::from_text("a.js", source);
    let options = Options { model: snippet.model().unwrap(), ..Options::default() };
    (snippet, options)
}
