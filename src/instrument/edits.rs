//! Insertions into the source, and the way back from the result to the user's text.

use std::ops::Range;

use crate::trace::audit::Site;

/// Source with probes in it.
#[derive(Clone, Debug, Default)]
pub struct Probed {
    pub text: String,
    /// What the further probes of an audited run stand for.
    pub sites: Vec<Site>,
    /// The stretches of `text` that were copied from the user's, in order.
    kept: Vec<Kept>,
}

/// Edits must be made outside in: at one offset, the earlier opens first and closes last.
#[derive(Default)]
pub struct Edits(Vec<Edit>);

#[derive(Clone, Copy, Debug)]
struct Kept {
    probed: u32,
    original: u32,
    len: u32,
}

struct Edit {
    removed: Range<usize>,
    /// Among edits at one offset, the lowest goes first.
    rank: isize,
    inserted: Probed,
}

impl Probed {
    /// Where an offset in [`text`](Self::text) is in the user's file. One inside a probe maps to
    /// where that probe was inserted.
    pub fn original(&self, offset: usize) -> usize {
        let offset = offset as u32;
        let index = self.kept.partition_point(|kept| kept.probed <= offset).saturating_sub(1);
        self.kept.get(index).map_or(0, |kept| kept.original + kept.len.min(offset - kept.probed))
            as usize
    }

    /// The whole of [`text`](Self::text), as pairs: some of the user's text, and the probes after it.
    pub fn pieces(&self) -> Vec<[&str; 2]> {
        let starts = self.kept.iter().map(|kept| kept.probed as usize);
        let ends = starts.clone().skip(1).chain([self.text.len()]);
        let pieces = starts.zip(ends).zip(&self.kept);
        pieces
            .map(|((start, end), it)| self.text[start..end].split_at(it.len as usize).into())
            .collect()
    }
}

impl Edits {
    /// Inserts text that belongs to what follows.
    pub fn open(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Inserts text that belongs to what came before.
    pub fn close(&mut self, at: usize, text: impl Into<String>) {
        let inserted = Probed { text: text.into(), ..Probed::default() };
        self.0.push(Edit { removed: at..at, rank: !(self.0.len() as isize), inserted });
    }

    pub fn wrap(&mut self, range: Range<usize>, open: impl Into<String>, close: impl Into<String>) {
        self.open(range.start, open);
        self.close(range.end, close);
    }

    pub fn replace(&mut self, removed: Range<usize>, text: impl Into<String>) {
        self.splice(removed, Probed { text: text.into(), ..Probed::default() });
    }

    /// Like [`Edits::replace`], for a second copy of some of the user's text.
    pub fn splice(&mut self, removed: Range<usize>, inserted: Probed) {
        self.0.push(Edit { removed, rank: self.0.len() as isize, inserted });
    }

    pub fn apply(mut self, code: &str, range: Range<usize>) -> Probed {
        self.open(range.end, "");
        self.0.sort_unstable_by_key(|edit| (edit.removed.start, edit.rank));
        let mut probed = Probed::default();
        let mut copied = range.start;
        for Edit { removed, inserted, .. } in &self.0 {
            if removed.start > copied || probed.kept.is_empty() {
                let (original, len) = (copied as u32, (removed.start - copied) as u32);
                probed.kept.push(Kept { probed: probed.text.len() as u32, original, len });
                probed.text.push_str(&code[copied..removed.start]);
            }
            let shift =
                |kept: &Kept| Kept { probed: kept.probed + probed.text.len() as u32, ..*kept };
            probed.kept.extend(inserted.kept.iter().map(shift));
            probed.text.push_str(&inserted.text);
            copied = copied.max(removed.end);
        }
        probed
    }
}
