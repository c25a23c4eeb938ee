//! The symlinks that a snippet makes. One only rewrites a path, which is then checked as any other.

use std::path::{Path, PathBuf};

use super::{Disk, Entry, Outcome};
use crate::runtime::outside::normalize;

/// As on Linux.
const MOST_LINKS: usize = 40;

impl Disk {
    pub(super) fn through_links(&self, path: &Path) -> Outcome<PathBuf> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let Some(next) = self.through_one_link(&path) else { return Ok(path) };
            path = next;
        }
        Err("ELOOP".into())
    }

    /// For a call that is about a link itself.
    pub(super) fn up_to_last_link(&self, path: &Path) -> Outcome<PathBuf> {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else {
            return Ok(path.to_owned());
        };
        Ok(self.through_links(folder)?.join(name))
    }

    pub(super) fn make_link(&self, path: &Path, target: PathBuf) -> Outcome<()> {
        self.host.budget.take(target.as_os_str().len());
        self.add(path, Entry::Link(target))
    }

    fn through_one_link(&self, path: &Path) -> Option<PathBuf> {
        let overlay = self.overlay.borrow();
        path.ancestors().find_map(|link| {
            let Entry::Link(target) = overlay.entries.get(link)? else { return None };
            Some(normalize(&link.parent()?.join(target).join(path.strip_prefix(link).ok()?)))
        })
    }
}
