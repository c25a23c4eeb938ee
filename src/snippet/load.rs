//! From a file, a sample's name or stdin to text.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::samples::Sample;
use super::{LoadError, Snippet, samples};
use crate::lang::Lang;

pub const MAX_SOURCE_BYTES: usize = 2 * 1024 * 1024;

/// Text as the user has it, before any repair or choice of block.
#[derive(Clone, Debug)]
pub struct Raw {
    pub name: String,
    pub text: String,
    pub path: Option<PathBuf>,
}

impl Raw {
    /// `block` chooses among the code blocks of an article, counting from 1.
    pub fn snippet(&self, block: Option<usize>) -> Result<Snippet, LoadError> {
        let snippet = Snippet::from_paste(&self.name, &self.text, block)?;
        Ok(Snippet { path: self.path.clone(), ..snippet })
    }

    pub fn sample(&self) -> Option<&'static Sample> {
        samples::named(&self.name).filter(|_| self.path.is_none())
    }

    /// A sample with its opening comment in the reader's language. Any other text stays as it is.
    pub fn in_language(mut self, lang: Lang) -> Self {
        if let Some(sample) = (lang != Lang::En).then(|| self.sample()).flatten() {
            self.text = sample.with_comment_in(&self.text, lang);
        }
        self
    }
}

impl From<Snippet> for Raw {
    fn from(Snippet { name, text, path, .. }: Snippet) -> Self {
        Self { name, text: text.to_string(), path }
    }
}

pub fn load(file: &str, block: Option<usize>) -> Result<Snippet, LoadError> {
    read(file)?.snippet(block)
}

/// Reads a path, a sample's name, or `-` for stdin. A real file wins over a sample of its name.
pub fn read(file: &str) -> Result<Raw, LoadError> {
    if file == "-" {
        let text = read_text("stdin", io::stdin().lock())?;
        return Ok(Raw { name: "stdin".to_owned(), text, path: None });
    }
    let path = Path::new(file);
    if !path.is_file()
        && let Some(sample) = samples::open(file)
    {
        return Ok(sample.into());
    }
    if path.is_dir() {
        return Err(LoadError::Folder { file: file.to_owned() });
    }
    let text = read_text(file, File::open(path).map_err(|cause| unreadable(file, cause))?)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    // A pipe, such as the shell's `<(...)`, has no folder of its own to read from.
    Ok(Raw { name, text, path: path.canonicalize().ok().filter(|path| path.is_file()) })
}

fn read_text(file: &str, source: impl Read) -> Result<String, LoadError> {
    // UTF-16 takes two bytes a character, and two for its mark.
    const MAX_ENCODED_BYTES: usize = 2 * MAX_SOURCE_BYTES + 2;
    let mut bytes = Vec::new();
    let mut limited = source.take(MAX_ENCODED_BYTES as u64 + 1);
    limited.read_to_end(&mut bytes).map_err(|cause| unreadable(file, cause))?;
    if bytes.len() > MAX_ENCODED_BYTES {
        return Err(LoadError::TooLarge { file: file.to_owned() });
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        return Err(LoadError::NotText { file: file.to_owned() });
    }
    Ok(text.into_owned())
}

fn unreadable(file: &str, cause: io::Error) -> LoadError {
    match cause.kind() {
        ErrorKind::NotFound => {
            LoadError::NotFound { file: file.to_owned(), meant: samples::nearest(file) }
        }
        _ => LoadError::Unreadable { file: file.to_owned(), cause },
    }
}
