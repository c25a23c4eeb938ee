//! What the user has opened, and the choices that they have made about it.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::watch::Watch;
use crate::experiments::Run;
use crate::options::Options;
use crate::snippet::course::Exercise;
use crate::snippet::{self, LoadError, Raw, Snippet};

#[derive(Default)]
pub struct Desk {
    /// `None` until something is opened.
    pub document: Option<Document>,
    /// The user's own exercises, which the list has in place of the samples.
    pub course: Vec<Exercise>,
    /// The options for whatever the user pastes or picks.
    pub launch_options: Options,
    /// A snippet that cannot run is to end the program, as it is the one named at launch.
    pub must_run: bool,
    /// The files that were made so that a sample or a paste could be edited.
    pub copies: Vec<PathBuf>,
}

pub struct Document {
    pub(super) raw: Raw,
    pub(super) block: Option<usize>,
    /// A run that was made elsewhere, which stands until its text is edited.
    pub(super) recorded: Option<Run>,
    /// The user's choices, which come before the snippet's own comment.
    pub(super) options: Options,
    pub(super) watch: Watch,
}

impl Desk {
    /// The document's file. A text that has none is given one.
    pub fn file_to_edit(&mut self) -> io::Result<Option<PathBuf>> {
        let Some(document) = &mut self.document else { return Ok(None) };
        if document.raw.path.is_none() {
            let copy = copy_for_editing(&document.raw)?;
            document.watch = Watch::of(Some(copy.clone()));
            document.raw.path = Some(copy.clone());
            self.copies.push(copy);
        }
        Ok(document.raw.path.clone())
    }

    /// How soon the files want to be looked at.
    pub fn patience(&self) -> Option<Duration> {
        self.document.as_ref()?.watch.interval()
    }
}

impl Document {
    pub fn new(raw: Raw, block: Option<usize>, options: Options) -> Self {
        let watch = Watch::of(raw.path.clone());
        Self { raw, block, recorded: None, options, watch }
    }

    pub fn recorded(run: Run) -> Self {
        let Run { snippet, options, .. } = run.clone();
        let raw = Raw { name: snippet.name, text: snippet.text.to_string(), path: None };
        Self { recorded: Some(run), ..Self::new(raw, None, options) }
    }

    pub(super) fn is(&self, exercise: &Exercise) -> bool {
        let block = exercise.block.as_ref().map(|block| block.number);
        (&self.raw.name, &self.raw.path, self.block)
            == (&exercise.raw.name, &exercise.raw.path, block)
    }

    pub(super) fn load(&self) -> Result<(Snippet, Options), LoadError> {
        if let Some(run) = &self.recorded {
            return Ok((run.snippet.clone(), self.options.clone()));
        }
        let snippet = self.raw.snippet(self.block)?;
        let options = snippet.options(&self.options)?;
        Ok((snippet, options))
    }

    /// Reads the file again. Returns whether its text has changed.
    pub(super) fn reread(&mut self) -> Result<bool, LoadError> {
        let Some(path) = &self.raw.path else { return Ok(false) };
        let text = snippet::read(&path.to_string_lossy())?.text;
        Ok(std::mem::replace(&mut self.raw.text, text) != self.raw.text)
    }
}

/// Puts a sample or a paste in a new folder of its own, which outlives the program.
fn copy_for_editing(raw: &Raw) -> io::Result<PathBuf> {
    let folder = tempfile::Builder::new().prefix("loopscope-").tempdir()?.keep();
    let name = Path::new(&raw.name).file_name().unwrap_or("snippet".as_ref());
    let mut path = folder.canonicalize()?.join(name);
    if path.extension().is_none() {
        path.set_extension("js");
    }
    fs::write(&path, &raw.text)?;
    Ok(path)
}
