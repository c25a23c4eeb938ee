//! The disk as a snippet sees it: what it has written, in memory, over what it may read.

mod binding;
mod links;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rquickjs::{Ctx, JsLifetime};

pub use binding::binding;

use crate::runtime::host::{self, Host};
use crate::runtime::outside::{Code, Kind, REFUSED, Stat, paths};
use crate::trace::NoteKind;

/// Where a sample or a paste seems to be.
pub const NOWHERE: &str = "/snippet";
const WAYS_TO_THE_PATH: [&str; 7] =
    ["__filename", "__dirname", "require", "module", "import", "export", "argv"];
/// `os.tmpdir()`, which exists on every machine.
const TEMPORARY: &str = "/tmp";
const FOLDER_SIZE: usize = 4096;
/// What a name in the overlay costs besides its path.
const ENTRY_BYTES: usize = 128;

type Outcome<T> = Result<T, Code>;

/// Descriptors share it, and keep it after its name is gone.
type File = Rc<RefCell<Content>>;

struct Content {
    bytes: Vec<u8>,
    modified_ms: f64,
    accessed_ms: Option<f64>,
    mode: Option<u32>,
    budget: Rc<crate::engine::Budget>,
}

#[derive(Clone)]
enum Entry {
    File(File),
    /// Made by the snippet, so nothing on the real disk shows through it.
    Folder,
    Link(PathBuf),
    Gone,
}

#[derive(Default, JsLifetime)]
struct Overlay {
    entries: BTreeMap<PathBuf, Entry>,
    folder_modes: BTreeMap<PathBuf, u32>,
}

/// Every path is absolute and normalised.
#[derive(Clone)]
pub struct Disk {
    host: Rc<Host>,
    overlay: Rc<RefCell<Overlay>>,
}

impl Content {
    fn resize(&mut self, size: usize) -> Outcome<()> {
        if !self.budget.take(size.saturating_sub(self.bytes.len())) {
            return Err("ENOSPC".into());
        }
        self.budget.give_back(self.bytes.len().saturating_sub(size));
        let shrinks = size < self.bytes.len();
        self.bytes.resize(size, 0);
        if shrinks {
            self.bytes.shrink_to_fit();
        }
        Ok(())
    }

    fn stat(&self) -> Stat {
        Stat {
            kind: Kind::File,
            size: self.bytes.len() as u64,
            modified_ms: self.modified_ms,
            accessed_ms: self.accessed_ms,
            mode: self.mode,
        }
    }
}

impl Drop for Content {
    fn drop(&mut self) {
        self.budget.give_back(self.bytes.len());
    }
}

impl Disk {
    pub fn of(ctx: &Ctx) -> Self {
        Self { host: host::get(ctx), overlay: host::state(ctx) }
    }

    /// The snippet's own path. One that has none is given one, which holds its text.
    pub fn place_snippet(&self, code: &str) -> PathBuf {
        let snippet = &self.host.snippet;
        // The path goes into recordings, which people share, so it is asked for only if needed.
        let may_look = WAYS_TO_THE_PATH.iter().any(|word| code.contains(word));
        may_look.then(|| self.host.outside.snippet_path()).flatten().unwrap_or_else(|| {
            let name = Path::new(&snippet.name).file_name().unwrap_or("snippet.js".as_ref());
            let path = paths::in_run(&Path::new(NOWHERE).join(name));
            self.put(Path::new(NOWHERE), Entry::Folder);
            // Without room for it the run has been stopped already.
            let _ = self.add_file(&path, snippet.text.as_bytes().to_vec(), self.now_ms());
            path
        })
    }

    pub fn kind(&self, path: &Path) -> Outcome<Kind> {
        let path = &self.through_links(path)?;
        match self.find(path)? {
            Some(Entry::File(_)) => Ok(Kind::File),
            Some(_) => Ok(Kind::Folder),
            None if path == TEMPORARY => Ok(Kind::Folder),
            None => self.host.outside.kind(path),
        }
    }

    pub fn locate_module(&self, path: &Path) -> Outcome<PathBuf> {
        let path = &self.through_links(path)?;
        match self.find(path)? {
            Some(_) => Ok(paths::in_run(path)),
            None => self.noting_refusal(path, self.host.outside.locate_module(path)),
        }
    }

    pub fn read_module(&self, path: &Path) -> Outcome<Vec<u8>> {
        let path = &self.through_links(path)?;
        match self.find(path)? {
            Some(Entry::File(file)) => Ok(file.borrow().bytes.clone()),
            Some(_) => Err("EISDIR".into()),
            None => self.noting_refusal(path, self.host.outside.read_module(path)),
        }
    }

    fn stat(&self, path: &Path, follows_links: bool) -> Outcome<Stat> {
        let outside = &self.host.outside;
        let stat = match self.find(path)? {
            Some(Entry::File(file)) => return Ok(file.borrow().stat()),
            Some(Entry::Link(target)) => self.invented_stat(Kind::Link, target.as_os_str().len()),
            Some(_) => self.invented_stat(Kind::Folder, FOLDER_SIZE),
            None if path == TEMPORARY => self.invented_stat(Kind::Folder, FOLDER_SIZE),
            None if follows_links => self.noting_refusal(path, outside.stat(path))?,
            None => self.noting_refusal(path, outside.link_stat(path))?,
        };
        Ok(Stat { mode: self.overlay.borrow().folder_modes.get(path).copied(), ..stat })
    }

    fn set_mode(&self, path: &Path, mode: u32) -> Outcome<()> {
        if self.stat(path, true)?.kind == Kind::Folder {
            self.overlay.borrow_mut().folder_modes.insert(path.to_owned(), mode);
        } else {
            self.file(path)?.borrow_mut().mode = Some(mode);
        }
        Ok(())
    }

    fn real_path(&self, path: &Path) -> Outcome<PathBuf> {
        if self.find(path)?.is_some() || path == TEMPORARY {
            return Ok(path.to_owned());
        }
        self.noting_refusal(path, self.host.outside.real_path(path))
    }

    fn link_target(&self, path: &Path) -> Outcome<PathBuf> {
        match self.find(path)? {
            Some(Entry::Link(target)) => Ok(target),
            Some(_) => Err("EINVAL".into()),
            None => self.noting_refusal(path, self.host.outside.link_target(path)),
        }
    }

    fn list(&self, folder: &Path) -> Outcome<BTreeMap<String, Kind>> {
        let mut names = match self.find(folder)? {
            Some(Entry::File(_)) => return Err("ENOTDIR".into()),
            Some(_) => BTreeMap::new(),
            None => {
                self.noting_refusal(folder, self.host.outside.list(folder))?.into_iter().collect()
            }
        };
        for (path, entry) in self.under(folder) {
            let Some(name) = path.file_name().filter(|_| path.parent() == Some(folder)) else {
                continue;
            };
            let name = name.to_string_lossy().into_owned();
            match entry {
                Entry::File(_) => names.insert(name, Kind::File),
                Entry::Folder => names.insert(name, Kind::Folder),
                Entry::Link(_) => names.insert(name, Kind::Link),
                Entry::Gone => names.remove(&name),
            };
        }
        Ok(names)
    }

    /// An existing file. A real one moves into the overlay, where it can change.
    fn file(&self, path: &Path) -> Outcome<File> {
        match self.find(path)? {
            Some(Entry::File(file)) => Ok(file),
            Some(_) => Err("EISDIR".into()),
            None => {
                let modified_ms = self.stat(path, true)?.modified_ms;
                let content = self.content(self.host.outside.read(path)?, modified_ms)?;
                // A symlink stays one, and what is written through it goes to its target.
                let real = self.host.outside.real_path(path)?;
                if let Some(Entry::File(changed)) = self.find(&real)? {
                    return Ok(changed);
                }
                self.put(&real, Entry::File(Rc::clone(&content)));
                Ok(content)
            }
        }
    }

    /// An empty file, whether or not there was one. Nothing is read, so this works anywhere.
    fn create(&self, path: &Path) -> Outcome<File> {
        self.expect_parent(path)?;
        if self.kind(path) == Ok(Kind::Folder) {
            return Err("EISDIR".into());
        }
        let is_real = matches!(self.find(path), Ok(None));
        let target = is_real.then(|| self.host.outside.real_path(path).ok()).flatten();
        let path = target.as_deref().unwrap_or(path);
        let Ok(Some(Entry::File(file))) = self.find(path) else {
            return self.add_file(path, Vec::new(), self.now_ms());
        };
        self.truncate(&file, 0).map(|()| file)
    }

    fn truncate(&self, file: &File, size: usize) -> Outcome<()> {
        let mut content = file.borrow_mut();
        content.modified_ms = self.now_ms();
        content.resize(size)
    }

    fn make_folder(&self, path: &Path) -> Outcome<()> {
        self.add(path, Entry::Folder)
    }

    /// Gives an entry a name that is not taken.
    fn add(&self, path: &Path, entry: Entry) -> Outcome<()> {
        if matches!(self.find(path), Ok(Some(_))) || self.kind(path).is_ok() {
            return Err("EEXIST".into());
        }
        self.expect_parent(path)?;
        self.put(path, entry);
        Ok(())
    }

    /// Takes away a file, or a folder with all that is in it.
    fn remove(&self, path: &Path) {
        for (inner, _) in self.under(path) {
            self.overlay.borrow_mut().entries.remove(&inner);
        }
        self.take_folder_modes(path);
        self.put(path, Entry::Gone);
    }

    /// Those of a folder and of the folders in it.
    fn take_folder_modes(&self, folder: &Path) -> Vec<(PathBuf, u32)> {
        let modes = &mut self.overlay.borrow_mut().folder_modes;
        let inner = modes.range::<Path, _>((Included(folder), Unbounded));
        let inner = inner.take_while(|(path, _)| path.starts_with(folder));
        let taken = Vec::from_iter(inner.map(|(path, &mode)| (path.clone(), mode)));
        taken.iter().for_each(|(path, _)| _ = modes.remove(path));
        taken
    }

    fn rename(&self, from: &Path, to: &Path) -> Outcome<()> {
        let kind = self.stat(from, false)?.kind;
        self.expect_parent(to)?;
        let replaced = match self.find(to) {
            Ok(Some(Entry::Link(_))) => Ok(Kind::Link),
            _ => self.kind(to),
        };
        match (kind, replaced) {
            _ if from == to => return Ok(()),
            _ if to.starts_with(from) => return Err("EINVAL".into()),
            (Kind::File | Kind::Link, Ok(Kind::Folder)) => return Err("EISDIR".into()),
            (Kind::Folder, Ok(Kind::File | Kind::Link)) => return Err("ENOTDIR".into()),
            (_, Ok(Kind::Folder)) if !self.list(to)?.is_empty() => return Err("ENOTEMPTY".into()),
            _ => {}
        }
        let (mut moved, mut left) = (Vec::new(), vec![(from.to_owned(), to.to_owned(), kind)]);
        while let Some((from, to, kind)) = left.pop() {
            if kind == Kind::Link {
                moved.push((to, Entry::Link(self.link_target(&from)?)));
                continue;
            }
            if kind == Kind::File {
                moved.push((to, Entry::File(self.file(&from)?)));
                continue;
            }
            let inner = self.list(&from)?.into_iter();
            left.extend(inner.map(|(name, kind)| (from.join(&name), to.join(&name), kind)));
            moved.push((to, Entry::Folder));
        }
        for (path, mode) in self.take_folder_modes(from) {
            let inner = path.components().skip(from.components().count());
            self.overlay
                .borrow_mut()
                .folder_modes
                .insert(to.components().chain(inner).collect(), mode);
        }
        self.remove(from);
        moved.into_iter().for_each(|(path, entry)| self.put(&path, entry));
        Ok(())
    }

    /// `None` if the overlay has no say, and the real disk shows through.
    fn find(&self, path: &Path) -> Outcome<Option<Entry>> {
        let overlay = self.overlay.borrow();
        match path.ancestors().find_map(|above| Some((above == path, overlay.entries.get(above)?)))
        {
            None => Ok(None),
            Some((_, Entry::Gone) | (false, Entry::Folder)) => Err("ENOENT".into()),
            Some((false, _)) => Err("ENOTDIR".into()),
            Some((true, entry)) => Ok(Some(entry.clone())),
        }
    }

    fn under(&self, folder: &Path) -> Vec<(PathBuf, Entry)> {
        let overlay = self.overlay.borrow();
        let following = overlay.entries.range::<Path, _>((Excluded(folder), Unbounded));
        let inner = following.take_while(|(path, _)| path.starts_with(folder));
        inner.map(|(path, entry)| (path.clone(), entry.clone())).collect()
    }

    fn put(&self, path: &Path, entry: Entry) {
        if self.overlay.borrow_mut().entries.insert(path.to_owned(), entry).is_none() {
            self.host.budget.take(ENTRY_BYTES + path.as_os_str().len());
        }
    }

    fn add_file(&self, path: &Path, bytes: Vec<u8>, modified_ms: f64) -> Outcome<File> {
        let file = self.content(bytes, modified_ms)?;
        self.put(path, Entry::File(Rc::clone(&file)));
        Ok(file)
    }

    fn content(&self, bytes: Vec<u8>, modified_ms: f64) -> Outcome<File> {
        let budget = Rc::clone(&self.host.budget);
        if !budget.take(bytes.len()) {
            return Err("ENOSPC".into());
        }
        Ok(Rc::new(RefCell::new(Content {
            bytes,
            modified_ms,
            accessed_ms: None,
            mode: None,
            budget,
        })))
    }

    fn expect_parent(&self, path: &Path) -> Outcome<()> {
        match self.kind(path.parent().unwrap_or(path))? {
            Kind::Folder => Ok(()),
            _ => Err("ENOTDIR".into()),
        }
    }

    fn noting_refusal<T>(&self, path: &Path, outcome: Outcome<T>) -> Outcome<T> {
        if outcome.as_ref().is_err_and(|code| code == REFUSED) {
            let path = paths::text(path);
            self.host.tracer().note(NoteKind::ReadRefused { path });
        }
        outcome
    }

    fn invented_stat(&self, kind: Kind, size: usize) -> Stat {
        let modified_ms = self.host.outside.epoch_ms() as f64;
        Stat { kind, size: size as u64, modified_ms, accessed_ms: None, mode: None }
    }

    fn now_ms(&self) -> f64 {
        self.host.outside.epoch_ms() as f64 + self.host.tracer().now().as_ms_f64()
    }
}
