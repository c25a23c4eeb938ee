//! What the preload leaves on disk: for each loop, its definitions and the last of its events.

mod events;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

pub use events::{Callback, Id, Logged, NameId, Raw, SiteId, WayIn, WayOut};

/// One process or worker.
#[derive(Clone, Debug, Default)]
pub struct Log {
    pub about: About,
    pub names: Vec<String>,
    pub scripts: Vec<Script>,
    pub sites: Vec<Site>,
    /// The user's files that ran in a form which leads back to no line.
    pub unmapped: Vec<PathBuf>,
    pub segments: Vec<Vec<u8>>,
    /// Earlier segments were dropped to keep within the size.
    pub is_cut: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct About {
    pub pid: u32,
    /// 0 for a process's main thread.
    pub thread: u32,
    pub version: String,
    pub entry: Option<PathBuf>,
    /// When its clock stood at 0, in milliseconds since 1970.
    pub origin_ms: f64,
}

/// One of the user's files.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Script {
    pub path: PathBuf,
    pub text: String,
    /// The address of the source map, if some tool compiled the file as it was loaded.
    pub map: Option<String>,
    /// If it ran with probes, the number of the first.
    pub first_probe: Option<u32>,
    /// What the probes were put into, if that is the text without its types.
    pub stripped: Option<String>,
}

/// A captured stack.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Site {
    /// The user's, innermost first: script, line and column, each from 1.
    pub frames: Vec<[u32; 3]>,
    /// The function of V8's own that is on top: `then`, `all`.
    pub builtin: Option<String>,
    /// The function of Node's or a package's that the user's code called.
    pub api: Option<String>,
    /// The package that was at work.
    pub owner: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Definition {
    Loop(About),
    Name(String),
    Script(Script),
    Site(Site),
    Unmapped(PathBuf),
}

impl Log {
    /// Every log in a folder, in the order in which their loops started.
    pub fn read_all(folder: &Path) -> io::Result<Vec<Self>> {
        let names = file_names(folder)?;
        let mut logs = Vec::new();
        for files in names.chunk_by(|a, b| a.split('.').next() == b.split('.').next()) {
            let Some(definitions) = files.iter().find(|name| name.ends_with(".jsonl")) else {
                continue;
            };
            let number = |name: &String| name.split('.').nth(1)?.parse::<u64>().ok();
            let mut segments: Vec<_> = files.iter().filter(|it| number(it).is_some()).collect();
            segments.sort_by_key(|name| number(name));
            // A process that is still running may drop a segment meanwhile. Its events come
            // first, since it defines a thing before it refers to it.
            let read = |name: &&String| fs::read(folder.join(name)).ok();
            let events: Vec<_> = segments.iter().filter_map(read).collect();
            let is_cut = segments.first().and_then(|name| number(name)) > Some(0);
            let log = Self::define(&fs::read(folder.join(definitions))?);
            logs.push(Self { segments: events, is_cut, ..log });
        }
        Ok(logs)
    }

    /// The processes that have begun a log in a folder.
    pub fn pids(folder: &Path) -> io::Result<Vec<u32>> {
        let pid = |name: &String| name.split('-').nth(1)?.parse().ok();
        Ok(file_names(folder)?.iter().filter_map(pid).collect())
    }

    /// Reads up to the first line that is cut short or unknown.
    pub fn define(lines: &[u8]) -> Self {
        let mut log = Self::default();
        for definition in serde_json::Deserializer::from_slice(lines).into_iter() {
            match definition {
                Ok(Definition::Loop(about)) => log.about = about,
                Ok(Definition::Name(name)) => log.names.push(name),
                Ok(Definition::Script(script)) => log.scripts.push(script),
                Ok(Definition::Site(site)) => log.sites.push(site),
                Ok(Definition::Unmapped(path)) => log.unmapped.push(path),
                Err(_) => break,
            }
        }
        log
    }

    pub fn events(&self) -> Vec<Logged<'_>> {
        events::decode(&self.segments)
    }

    pub fn name(&self, id: NameId) -> &str {
        row(&self.names, id).map_or("", String::as_str)
    }
}

/// Each is `START-PID-THREAD`, and then `.jsonl` or `.SEGMENT.events`.
fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.extend(entry?.file_name().into_string());
    }
    names.sort();
    Ok(names)
}

/// Rows count from 1.
pub fn row<Row>(table: &[Row], id: u32) -> Option<&Row> {
    table.get((id as usize).checked_sub(1)?)
}
