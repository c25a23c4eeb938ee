//! The user's program, from bytes to text that is ready to parse.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::trace::ModuleKind;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snippet {
    /// The file's name, without its folder.
    pub name: String,
    /// Where it is on disk, with symlinks resolved. A sample or a paste is nowhere.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// Decoded and cleaned, with every line where the user has it.
    pub text: Arc<str>,
    pub language: Language,
    /// What the extension says, if anything: `.mjs`, `.cts` and their kin.
    pub module: Option<ModuleKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    JavaScript,
    TypeScript,
    Html,
}
