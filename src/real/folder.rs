//! The private folder that holds the preload and the logs while a command runs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use rust_embed::Embed;
use serde::Serialize;
use tempfile::TempDir;

/// A loop's log keeps its last few segments: 32 MB, or two million events.
const SEGMENT_BYTES: u32 = 8 << 20;
const SEGMENTS_KEPT: u32 = 4;

const ENTRY: &str = "index.js";

#[derive(Embed)]
#[folder = "src/real/preload"]
struct Preload;

/// What the command line decides of `preload/settings.d.json.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    pub roots: Vec<PathBuf>,
    pub all_lines: bool,
    pub prober: Option<PathBuf>,
    pub seed: Option<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Settings<'a> {
    preload: &'a Path,
    events: &'a Path,
    segment_bytes: u32,
    segments_kept: u32,
    #[serde(flatten)]
    choices: Choices,
}

pub struct Folder {
    temporary: TempDir,
    pub events: PathBuf,
}

impl Folder {
    pub fn new(choices: Choices) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let temporary =
            builder.prefix("loopscope-").tempdir_in(as_node_names(&env::temp_dir())?)?;
        let (preload, events) = (temporary.path(), temporary.path().join("events"));
        fs::create_dir(&events)?;
        for name in Preload::iter().filter(|name| name.ends_with(".js")) {
            let file = Preload::get(&name).ok_or(io::ErrorKind::NotFound)?;
            fs::write(preload.join(&*name), file.data)?;
        }
        // The folder may lie inside a package of ES modules.
        fs::write(preload.join("package.json"), "{}")?;
        let (segment_bytes, segments_kept) = (SEGMENT_BYTES, SEGMENTS_KEPT);
        let settings = Settings { preload, events: &events, segment_bytes, segments_kept, choices };
        fs::write(preload.join("settings.json"), serde_json::to_vec(&settings)?)?;
        Ok(Self { temporary, events })
    }

    /// The recorder comes first, so that it sees what the user's own preloads do.
    pub fn node_options(&self) -> OsString {
        let path = self.temporary.path().join(ENTRY).to_string_lossy().into_owned();
        // Old versions know no quotes, and must get far enough to be named.
        let mut options = OsString::from(if path.contains([' ', '"']) {
            format!("--require \"{}\"", path.replace('\\', "\\\\").replace('"', "\\\""))
        } else {
            format!("--require {path}")
        });
        if let Some(own) = env::var_os("NODE_OPTIONS") {
            options.push(" ");
            options.push(own);
        }
        options
    }

    /// The version of a Node that was too old to trace, if one ran.
    pub fn too_old(&self) -> Option<String> {
        fs::read_to_string(self.events.join("too-old")).ok()
    }

    /// A process that outlives the command may start another Node, which fails if its preload is
    /// gone. So an empty one stays. Returns where.
    pub fn leave_empty_preload(self) -> io::Result<PathBuf> {
        let path = self.temporary.keep();
        fs::write(path.join(ENTRY), "")?;
        fs::remove_dir_all(&self.events)?;
        for entry in fs::read_dir(&path)? {
            let entry = entry?;
            if entry.file_name() != ENTRY {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(path)
    }
}

/// Node follows links, but never uses the verbatim paths of Windows.
pub fn as_node_names(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() }
}
