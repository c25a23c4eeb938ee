//! The only way from a run to the real world: reading, within bounds, and on the record.

mod files;
mod imports;
pub mod paths;
mod process;

use std::cell::{OnceCell, RefCell};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

pub use files::{Kind, Stat};
pub use imports::{CODE_EXTENSIONS, CONFIGS, PACKAGES};
pub use paths::normalize;
pub use process::NO_INPUT;

use crate::options::{Options, Stdin};
use crate::snippet::Snippet;
use crate::trace::{Answer, Inputs};

/// The code of a read that lies outside what the snippet may see.
pub const REFUSED: &str = "ERR_ACCESS_DENIED";

/// An error code as Node has it, such as `ENOENT`.
pub type Code = String;

/// Every answer is kept, so that a run sees one unchanging disk, and can be repeated without it.
pub struct Outside {
    inputs: RefCell<Inputs>,
    /// A repeated run is given only the recorded answers.
    is_repeat: bool,
    snippet: Option<PathBuf>,
    readable: Vec<PathBuf>,
    importable: OnceCell<imports::Importable>,
    largest_file: u64,
    stdin: Stdin,
}

impl Outside {
    pub fn new(snippet: &Snippet, options: &Options) -> Self {
        let inputs = options.inputs.as_deref().cloned().unwrap_or_else(|| Inputs {
            epoch_ms: options.epoch_ms.unwrap_or_else(|| {
                SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |it| it.as_millis() as u64)
            }),
            ..Inputs::default()
        });
        let own_folder = snippet.path.as_deref().and_then(Path::parent).map(Path::to_owned);
        let allowed = options.access.allow_read.iter().filter_map(|path| path.canonicalize().ok());
        Self {
            inputs: RefCell::new(inputs),
            is_repeat: options.inputs.is_some(),
            snippet: snippet.path.clone(),
            readable: own_folder.into_iter().chain(allowed).collect(),
            importable: OnceCell::new(),
            largest_file: u64::from(options.limits.max_memory) << 18,
            stdin: options.model.events.stdin().unwrap_or_else(|| options.stdin.clone()),
        }
    }

    /// The same bounds, for working out one answer from several that need not be kept.
    pub fn off_the_record(&self) -> Self {
        Self {
            inputs: RefCell::default(),
            snippet: self.snippet.clone(),
            readable: self.readable.clone(),
            importable: self.importable.clone(),
            stdin: self.stdin.clone(),
            ..*self
        }
    }

    /// The real date at which the virtual clock stood at zero, in milliseconds since 1970.
    pub fn epoch_ms(&self) -> u64 {
        self.inputs.borrow().epoch_ms
    }

    /// Local dates come from the system, so a run that may show one must say in which zone.
    pub fn note_time_zone(&self) {
        if !self.is_repeat {
            let zone = std::env::var("TZ").ok().or_else(|| iana_time_zone::get_timezone().ok());
            self.inputs.borrow_mut().time_zone = zone.unwrap_or_default();
        }
    }

    /// The zone that has been noted, as `Intl` names it.
    pub fn time_zone(&self) -> String {
        match self.inputs.borrow().time_zone.as_str() {
            "" | "Etc/UTC" => "UTC".to_owned(),
            zone => zone.to_owned(),
        }
    }

    /// Where the snippet is; `None` for a sample or a paste.
    pub fn snippet_path(&self) -> Option<PathBuf> {
        let path = self.ask("snippet", Path::new(""), || {
            let path = self.snippet.as_ref().ok_or("ENOENT")?;
            Ok(paths::text(path).into_bytes())
        });
        path.ok().map(|path| String::from_utf8_lossy(&path).into_owned().into())
    }

    /// A regular file's content, if the snippet may see it. `path` is absolute.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Code> {
        self.ask("read", path, || self.read_regular_file(&self.permit(path)?))
    }

    /// Puts a question about `path` to the real disk, once. `answer` must check its own access.
    pub fn ask(
        &self,
        question: &str,
        path: &Path,
        answer: impl FnOnce() -> Result<Vec<u8>, Code>,
    ) -> Result<Vec<u8>, Code> {
        let key = format!("{question} {}", paths::text(path));
        let known = self.inputs.borrow().answers.get(&key).map(decode);
        known.unwrap_or_else(|| {
            let answer = if self.is_repeat { Err("ENOENT".into()) } else { answer() };
            self.inputs.borrow_mut().answers.insert(key, encode(&answer));
            answer
        })
    }

    /// The real path behind a run's `path`, if it exists and the snippet may see it.
    fn permit(&self, path: &Path) -> Result<PathBuf, Code> {
        let path = &self.on_disk(path)?;
        let real = path.canonicalize().map_err(|error| code_at(path, &error))?;
        let is_readable = self.readable.iter().any(|root| real.starts_with(root));
        if is_readable || self.is_package_file(path, &real) {
            Ok(real)
        } else {
            Err(REFUSED.into())
        }
    }

    fn on_disk(&self, path: &Path) -> Result<PathBuf, Code> {
        paths::on_disk(path, &self.readable)
    }

    /// Packages read their own code and data, which an import could reach as well.
    fn is_package_file(&self, asked: &Path, real: &Path) -> bool {
        real.iter().any(|part| part == PACKAGES) && self.is_importable(asked, real)
    }

    /// A pipe or a device could block for ever, and a huge file would burst the memory limit.
    fn read_regular_file(&self, path: &Path) -> Result<Vec<u8>, Code> {
        let metadata = path.metadata().map_err(|error| code_of(&error))?;
        match metadata {
            _ if metadata.is_dir() => Err("EISDIR".into()),
            _ if !metadata.is_file() => Err("EACCES".into()),
            _ if metadata.len() > self.largest_file => Err("EFBIG".into()),
            _ => std::fs::read(path).map_err(|error| code_of(&error)),
        }
    }

    pub fn take_inputs(&self) -> Inputs {
        self.inputs.take()
    }
}

/// Windows does not tell a file that was taken for a folder from one that is missing.
fn code_at(path: &Path, error: &io::Error) -> Code {
    let nearest = || path.ancestors().find_map(|it| it.metadata().ok());
    let code = code_of(error);
    let is_unclear = cfg!(windows) && code == "ENOENT";
    if is_unclear && nearest().is_some_and(|it| it.is_file()) { "ENOTDIR".into() } else { code }
}

pub fn code_of(error: &io::Error) -> Code {
    let code = match error.kind() {
        ErrorKind::NotFound => "ENOENT",
        ErrorKind::PermissionDenied => "EACCES",
        ErrorKind::NotADirectory => "ENOTDIR",
        ErrorKind::IsADirectory => "EISDIR",
        // There it means a character such as `?`, for which Node has the same code.
        ErrorKind::InvalidFilename if cfg!(windows) => "ENOENT",
        ErrorKind::InvalidFilename => "ENAMETOOLONG",
        ErrorKind::InvalidInput => "EINVAL",
        _ => "EIO",
    };
    code.to_owned()
}

fn encode(answer: &Result<Vec<u8>, Code>) -> Answer {
    match answer {
        Ok(bytes) => match str::from_utf8(bytes) {
            Ok(text) => Answer::Text(text.to_owned()),
            Err(_) => Answer::Base64(BASE64_STANDARD.encode(bytes)),
        },
        Err(code) => Answer::Error(code.clone()),
    }
}

fn decode(answer: &Answer) -> Result<Vec<u8>, Code> {
    match answer {
        Answer::Text(text) => Ok(text.clone().into_bytes()),
        Answer::Base64(text) => BASE64_STANDARD.decode(text).map_err(|_| "EIO".into()),
        Answer::Error(code) => Err(code.clone()),
    }
}
