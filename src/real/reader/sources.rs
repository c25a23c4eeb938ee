//! From a position in a script that V8 ran to a place in one of the user's files.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::file::{File, Lines, Spot};
use crate::instrument::{self, Probed};
use crate::real::launch::is_installed;
use crate::real::log::{Log, Script};
use crate::syntax::{MapLink, Position, Program, SourceMap};
use crate::trace::{Builder, PlaceId};

pub struct Sources<'l> {
    log: &'l Log,
    /// Files are named from here.
    folder: &'l Path,
    /// By script, once it has been asked for.
    routes: FxHashMap<usize, Route>,
    files: Vec<File>,
    by_path: FxHashMap<PathBuf, usize>,
    /// The first probe of each script that has probes, with the script's index.
    first_probes: Vec<(u32, usize)>,
}

/// How the positions in a script lead to its source.
enum Route {
    Direct(usize),
    Probed {
        file: usize,
        probed: Probed,
        lines: Lines,
    },
    /// `folder` is where the map's paths start.
    Mapped {
        map: SourceMap,
        folder: PathBuf,
    },
}

impl<'l> Sources<'l> {
    pub fn new(log: &'l Log, folder: &'l Path) -> Self {
        let first_probe = |(index, script): (usize, &Script)| Some((script.first_probe?, index));
        Self {
            log,
            folder,
            routes: FxHashMap::default(),
            files: Vec::new(),
            by_path: FxHashMap::default(),
            first_probes: log.scripts.iter().enumerate().filter_map(first_probe).collect(),
        }
    }

    /// Takes a frame as the log has it.
    pub fn spot(&mut self, frame: [u32; 3], builder: &mut Builder) -> Option<Spot> {
        let [script, line, column] = frame.map(|number| number.checked_sub(1));
        let (script, position) = (script? as usize, Position { line: line?, column: column? });
        let (file, offset) = match self.route(script)? {
            &Route::Direct(file) => (file, self.files[file].offset(position)?),
            Route::Probed { file, probed, lines } => {
                (*file, probed.original(lines.offset(&probed.text, position)?))
            }
            Route::Mapped { map, folder } => {
                let (source, position) = map.original(position)?;
                let source = &map.sources[source];
                let (path, text) = (resolve(folder, &source.name), source.text.clone());
                let file = self.mapped_file(script, path, text)?;
                (file, self.files[file].offset(position)?)
            }
        };
        self.files[file].spot(offset, builder)
    }

    pub fn probe(&mut self, number: u32, builder: &mut Builder) -> Option<PlaceId> {
        let after = self.first_probes.partition_point(|&(first, _)| first <= number);
        let (first, script) = *self.first_probes[..after].last()?;
        let &Route::Probed { file, .. } = self.route(script)? else { return None };
        self.files[file].place(number.checked_sub(first)? as usize, builder)
    }

    /// The top level of the program's main file, if that is the user's, and whether it is a module.
    pub fn entry(&mut self, builder: &mut Builder) -> Option<(PlaceId, bool)> {
        let entry = self.log.about.entry.as_ref()?;
        let is_entry = |it: &Script| it.path == *entry || it.path.with_extension("") == *entry;
        let script = self.log.scripts.iter().position(is_entry)?;
        let file = match self.route(script)? {
            &Route::Direct(file) | &Route::Probed { file, .. } => file,
            Route::Mapped { map, folder } => {
                let [source] = &map.sources[..] else { return None };
                let (path, text) = (resolve(folder, &source.name), source.text.clone());
                self.mapped_file(script, path, text)?
            }
        };
        Some((self.files[file].place(0, builder)?, self.files[file].is_module()))
    }

    /// The user's files that were seen to run without probes.
    pub fn unprobed(&self) -> impl Iterator<Item = String> {
        let scripts = self.log.scripts.iter().filter(|script| script.first_probe.is_none());
        scripts.map(|script| self.name(&script.path))
    }

    /// A recording is for sharing, so it names no folder above the user's own.
    pub fn name(&self, path: &Path) -> String {
        let shared = path.components().zip(self.folder.components()).take_while(|(a, b)| a == b);
        let shared = shared.count();
        let up = self.folder.components().skip(shared).map(|_| Component::ParentDir);
        let parts = up.chain(path.components().skip(shared));
        parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    fn route(&mut self, index: usize) -> Option<&Route> {
        if !self.routes.contains_key(&index) {
            let route = self.find_route(self.log.scripts.get(index)?)?;
            self.routes.insert(index, route);
        }
        self.routes.get(&index)
    }

    fn find_route(&mut self, script: &Script) -> Option<Route> {
        let (name, text) = (self.name(&script.path), script.text.as_str());
        if let Some(first) = script.first_probe {
            let code = script.stripped.as_deref().unwrap_or(text);
            let program = Program::parse(code, 0..code.len());
            let probed = instrument::insert_portable(&program, code, first);
            let file = self.add(script.path.clone(), File::new(name, text.into(), Some(program)));
            return Some(Route::Probed { file, lines: Lines::of(&probed.text), probed });
        }
        match source_map(script) {
            Some((map, folder)) => Some(Route::Mapped { map, folder }),
            // The positions are those of the compiled text, which is not at hand.
            None if script.map.is_some() => None,
            None => {
                Some(Route::Direct(self.add(script.path.clone(), File::parse(name, text.into()))))
            }
        }
    }

    fn mapped_file(
        &mut self,
        script: usize,
        path: PathBuf,
        text: Option<Arc<str>>,
    ) -> Option<usize> {
        if let Some(&known) = self.by_path.get(&path) {
            return Some(known);
        }
        // A bundle holds packages too.
        if is_installed(&path) {
            return None;
        }
        let script = &self.log.scripts[script];
        let text = match text {
            Some(text) => text,
            None if path == script.path => script.text.as_str().into(),
            None => fs::read_to_string(&path).ok()?.into(),
        };
        let file = File::parse(self.name(&path), text);
        Some(self.add(path, file))
    }

    fn add(&mut self, path: PathBuf, file: File) -> usize {
        self.by_path.insert(path, self.files.len());
        self.files.push(file);
        self.files.len() - 1
    }
}

/// The map that the script's loader made or, failing that, the one that it names itself.
fn source_map(script: &Script) -> Option<(SourceMap, PathBuf)> {
    let folder = script.path.parent()?;
    let comment = script.map.as_ref().map(|address| format!("//# sourceMappingURL={address}"));
    match MapLink::of(comment.as_deref().unwrap_or(&script.text))? {
        MapLink::Inline(json) => Some((SourceMap::parse(&json)?, folder.to_owned())),
        MapLink::File(name) => {
            let path = resolve(folder, name);
            let map = SourceMap::parse(&fs::read_to_string(&path).ok()?)?;
            Some((map, path.parent()?.to_owned()))
        }
    }
}

/// Takes a path, a file's URL, or a bundler's address.
fn resolve(folder: &Path, name: &str) -> PathBuf {
    let url = url::Url::parse(name).ok().filter(|url| url.scheme().len() > 1);
    let given = match url {
        Some(url) => url.to_file_path().unwrap_or_else(|()| url.path().trim_matches('/').into()),
        None => name.into(),
    };
    let mut path = PathBuf::new();
    for part in folder.join(given).components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
    }
    path
}
