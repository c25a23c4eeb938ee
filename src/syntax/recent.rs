//! The parses of the latest texts.
//!
//! Variables, races and comparisons all run a program again, and much of such a run would go to
//! parsing.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::tree::{Grammar, Syntax};

const TEXTS_KEPT: usize = 256;
/// How much source is kept in all. Its trees are about fifteen times as large.
const BYTES_KEPT: usize = 5 << 20;

static RECENT: Mutex<Recent> = Mutex::new(Recent(VecDeque::new()));

#[derive(Default)]
struct Recent(VecDeque<Arc<Parse>>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Outline,
}

struct Parse {
    grammar: &'static Grammar,
    /// The file up to the end of the range, since what comes before it decides its line numbers.
    text: String,
    start: usize,
    extent: Extent,
    /// Two threads that want it at once share the work.
    syntax: OnceLock<Arc<Syntax>>,
}

/// Each grammar and extent must always come with the same `parse`.
pub fn or_parse(
    grammar: &'static Grammar,
    code: &str,
    (range, extent): (Range<usize>, Extent),
    parse: impl FnOnce() -> Syntax,
) -> Arc<Syntax> {
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = recent.entry(grammar, &code[..range.end], range.start, extent);
    drop(recent);
    Arc::clone(entry.syntax.get_or_init(|| Arc::new(parse())))
}

impl Recent {
    fn entry(
        &mut self,
        grammar: &'static Grammar,
        text: &str,
        start: usize,
        extent: Extent,
    ) -> Arc<Parse> {
        let is_it = |it: &&Arc<Parse>| {
            std::ptr::eq(it.grammar, grammar)
                && (it.start, it.extent) == (start, extent)
                && it.text == text
        };
        if let Some(known) = self.0.iter().find(is_it) {
            return Arc::clone(known);
        }
        let new =
            Arc::new(Parse { grammar, text: text.into(), start, extent, syntax: OnceLock::new() });
        self.0.push_back(Arc::clone(&new));
        while self.0.len() > TEXTS_KEPT || self.bytes() > BYTES_KEPT {
            self.0.pop_front();
        }
        new
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|it| it.text.len()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::super::tree::JAVASCRIPT;
    use super::*;

    #[test]
    fn only_the_same_text_at_the_same_place_is_shared() {
        let mut recent = Recent::default();
        let mut entry = |text, start| recent.entry(&JAVASCRIPT, text, start, Extent::Whole);
        let first = entry("  call();", 2);
        assert!(Arc::ptr_eq(&first, &entry("  call();", 2)));
        assert!(!Arc::ptr_eq(&first, &entry("\n\ncall();", 2)));
        assert!(!Arc::ptr_eq(&first, &entry("  call();", 0)));
    }
}
