//! Noticing that a file was saved. Asking by path also sees editors that replace the file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(200);
/// A file that was changed more recently than this may be half written.
const SETTLING: Duration = Duration::from_millis(30);
const MOST_FILES: usize = 64;

pub struct Watch {
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    looked_at: Instant,
}

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: SystemTime,
    size: u64,
}

impl Watch {
    pub fn of(path: Option<PathBuf>) -> Self {
        let mut watch = Self { stamps: BTreeMap::new(), looked_at: Instant::now() };
        watch.add(path);
        watch
    }

    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths.into_iter().take(MOST_FILES) {
            self.stamps.entry(path).or_insert_with_key(|path| Stamp::of(path));
        }
    }

    /// How soon it wants to be polled.
    pub fn interval(&self) -> Option<Duration> {
        (!self.stamps.is_empty()).then_some(INTERVAL)
    }

    /// Whether a file has been saved, if it is time to look.
    pub fn poll(&mut self) -> bool {
        self.looked_at.elapsed() >= INTERVAL && self.look(SETTLING)
    }

    pub fn has_changed(&mut self) -> bool {
        self.look(Duration::ZERO)
    }

    fn look(&mut self, settling: Duration) -> bool {
        self.looked_at = Instant::now();
        let is_settled = |stamp: &Stamp| !stamp.modified.elapsed().is_ok_and(|age| age < settling);
        let mut changed = false;
        for (path, known) in &mut self.stamps {
            // A file that is missing for a moment is being replaced.
            if let Some(stamp) = Stamp::of(path).filter(is_settled) {
                changed |= known.replace(stamp) != Some(stamp);
            }
        }
        changed
    }
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self { modified: metadata.modified().ok()?, size: metadata.len() })
    }
}
