//! The parses of the latest long texts.
//!
//! Variables, races and comparisons all run a program again, and on a long file most of such a
//! run would go to parsing.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::tree::{Grammar, Syntax};

/// A shorter text is parsed in a few milliseconds.
const LONG: usize = 8 << 10;
/// How much source is kept in all. Its trees are about fifteen times as large.
const BYTES_KEPT: usize = 5 << 20;

static RECENT: Mutex<VecDeque<Arc<Parse>>> = Mutex::new(VecDeque::new());

struct Parse {
    grammar: &'static Grammar,
    /// The file up to the end of the range, since what comes before it decides its line numbers.
    text: String,
    start: usize,
    /// Two threads that want it at once share the work.
    syntax: OnceLock<Arc<Syntax>>,
}

/// Each grammar must always come with the same `parse`.
pub fn or_parse(
    grammar: &'static Grammar,
    code: &str,
    range: Range<usize>,
    parse: impl FnOnce() -> Syntax,
) -> Arc<Syntax> {
    if range.len() < LONG {
        return Arc::new(parse());
    }
    let entry = entry(grammar, &code[..range.end], range.start);
    Arc::clone(entry.syntax.get_or_init(|| Arc::new(parse())))
}

fn entry(grammar: &'static Grammar, text: &str, start: usize) -> Arc<Parse> {
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let is_it = |it: &&Arc<Parse>| {
        std::ptr::eq(it.grammar, grammar) && it.start == start && it.text == text
    };
    if let Some(known) = recent.iter().find(is_it) {
        return Arc::clone(known);
    }
    let new = Arc::new(Parse { grammar, text: text.to_owned(), start, syntax: OnceLock::new() });
    recent.push_back(Arc::clone(&new));
    while recent.iter().map(|it| it.text.len()).sum::<usize>() > BYTES_KEPT {
        recent.pop_front();
    }
    new
}

#[cfg(test)]
mod tests {
    use super::super::Program;
    use super::*;

    #[test]
    fn only_the_same_text_at_the_same_place_is_shared() {
        let script = "call();".repeat(LONG);
        let parse = |before: &str| {
            Program::parse(&format!("{before}{script}"), before.len()..before.len() + script.len())
        };
        let (first, again, lower) = (parse("  "), parse("  "), parse("\n\n"));
        assert!(Arc::ptr_eq(&first.syntax, &again.syntax));
        assert_eq!((first.line_of(2), lower.line_of(2)), (1, 3));
    }
}
