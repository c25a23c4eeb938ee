//! The user's program, from bytes to text that is ready to parse.

pub mod course;
mod directive;
mod error;
mod lexer;
mod load;
mod loop_copies;
mod notes;
mod prediction;
mod repair;
pub mod samples;
mod spoilers;
mod titles;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::syntax::Language;
use crate::trace::ModuleKind;
pub use error::{Block, LoadError};
pub use load::{MAX_SOURCE_BYTES, Raw, load, read};
pub use repair::{Paste, Repair};

#[derive(Clone, Debug, PartialEq)]
pub struct Snippet {
    /// The file's name, without its folder.
    pub name: String,
    /// Where it is on disk, with symlinks resolved. A sample or a paste is nowhere.
    pub path: Option<PathBuf>,
    /// Decoded and cleaned, with every line where the user has it.
    pub text: Arc<str>,
    pub language: Language,
    /// What the extension says, if anything: `.mjs`, `.cts` and their kin.
    pub module: Option<ModuleKind>,
    pub paste: Paste,
}

impl Snippet {
    /// Text that is known to be code. It is taken as it is, and `name` gives its language.
    pub fn from_text(name: &str, text: &str) -> Self {
        let (language, module) = file_type(name).unwrap_or((Language::JavaScript, None));
        Self {
            name: name.to_owned(),
            path: None,
            text: text.into(),
            language,
            module,
            paste: Paste::default(),
        }
    }

    /// Text as a user has it. `block` chooses among an article's code blocks, counting from 1.
    pub fn from_paste(name: &str, text: &str, block: Option<usize>) -> Result<Self, LoadError> {
        if text.len() > MAX_SOURCE_BYTES {
            return Err(LoadError::TooLarge { file: name.to_owned() });
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        repair::repair(Self::from_text(name, &text), block)
    }
}

/// What a file's extension says, in any letter case.
fn file_type(name: &str) -> Option<(Language, Option<ModuleKind>)> {
    type_of_extension(&Path::new(name).extension()?.to_str()?.to_ascii_lowercase())
}

fn type_of_extension(extension: &str) -> Option<(Language, Option<ModuleKind>)> {
    Some(match extension {
        "js" => (Language::JavaScript, None),
        "mjs" => (Language::JavaScript, Some(ModuleKind::Esm)),
        "cjs" => (Language::JavaScript, Some(ModuleKind::Cjs)),
        "ts" | "tsx" | "jsx" => (Language::TypeScript, None),
        "mts" => (Language::TypeScript, Some(ModuleKind::Esm)),
        "cts" => (Language::TypeScript, Some(ModuleKind::Cjs)),
        "html" | "htm" => (Language::Html, None),
        _ => return None,
    })
}
