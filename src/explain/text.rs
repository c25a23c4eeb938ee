//! Putting the user's text, times and counts into our sentences.

use std::borrow::Cow;
use std::fmt::Write;

use textwrap::core::Word;
use textwrap::{WordSeparator, WordSplitter, WrapAlgorithm};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::trace::Time;

/// Makes text from a snippet safe to show. Whatever could steer a terminal or reorder a line is
/// written out as JavaScript would spell it (`\x1b`). Tabs stay, and so do line ends, as `\n`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len() + 8);
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        if c != '\r' || chars.peek() != Some(&'\n') {
            push_printable(&mut safe, c);
        }
    }
    Cow::Owned(safe)
}

/// JSON text in which whatever could steer a terminal is escaped too. It means the same.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    // The rest has been escaped already, or is the layout.
    let needs_escape = |c: char| c > '~' && steers(c);
    if json.bytes().all(|byte| byte <= b'~') || !json.contains(needs_escape) {
        return Cow::Borrowed(json);
    }
    let mut safe = String::with_capacity(json.len() + 8);
    for c in json.chars() {
        match needs_escape(c) {
            true => safe.push_str(&format!("\\u{:04x}", u32::from(c))),
            false => safe.push(c),
        }
    }
    Cow::Owned(safe)
}

/// The start of a text, [`printable`], on one line and at most `width` columns wide. It reads no
/// further than it has to.
pub fn excerpt(text: &str, width: usize) -> String {
    if text.len() <= width && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_owned();
    }
    let mut line = String::new();
    // Bounds the work on text that takes up no columns.
    let mut chars = text.trim().chars();
    for c in chars.by_ref().take(width * 8) {
        match c {
            _ if !c.is_whitespace() => push_printable(&mut line, c),
            _ if line.ends_with(' ') => {}
            _ => line.push(' '),
        }
    }
    let columns = |c: char| c.width().unwrap_or(0);
    let mut used: usize = line.chars().map(columns).sum();
    if used <= width && chars.next().is_none() {
        return line;
    }
    while used >= width
        && let Some(c) = line.pop()
    {
        used -= columns(c);
    }
    format!("{}…", line.trim_end())
}

/// The lines of a sentence within `width` columns.
pub fn wrapped(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    if text.is_ascii() && text.len() <= width && !text.contains('\n') {
        return vec![Cow::Borrowed(text.trim_end_matches(' '))];
    }
    let options = textwrap::Options::new(width)
        .word_separator(WordSeparator::Custom(unbreakable_pieces))
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::wrap(text, options)
}

/// Sentences for a terminal: each starts a line of its own, and every line is ended.
pub fn paragraphs<S: AsRef<str>>(sentences: impl IntoIterator<Item = S>, width: usize) -> String {
    sentences
        .into_iter()
        .map(|sentence| wrapped(sentence.as_ref(), width).join("\n") + "\n")
        .collect()
}

/// A text with spaces after it, up to `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{:1$}", "", width.saturating_sub(text.width()))
}

/// A time with its unit, as exact as is of use: `0.03 ms`, `1.5 ms`, `22 ms`.
pub fn ms(time: Time) -> String {
    let hundredths = time.0 / 10_000;
    match hundredths {
        0..100 => format!("{} ms", hundredths as f64 / 100.0),
        100..1000 => format!("{} ms", (hundredths / 10) as f64 / 10.0),
        _ => format!("{} ms", time.whole_ms()),
    }
}

/// A length of time. A clock's reading is rounded down, but 19.9 ms of waiting are told as `20 ms`.
pub(crate) fn duration(time: Time) -> String {
    if time < Time::ms(2) { ms(time) } else { ms((time + Time::micros(500)).floor_ms()) }
}

/// A number in groups of three: `100,000`.
pub(crate) fn grouped(number: usize) -> String {
    match number {
        0..10_000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A number with an English noun: `1 timer`, `2 timers`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// An English ordinal: `seventh`, `21st`.
pub(crate) fn ordinal(number: usize) -> String {
    const WORDS: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    number
        .checked_sub(1)
        .and_then(|index| WORDS.get(index))
        .map_or_else(|| short_ordinal(number), |&it| it.to_owned())
}

/// `7th`, `21st`.
pub(crate) fn short_ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{}{suffix}", grouped(number))
}

/// A phrase of ours, made fit to start a sentence.
pub(crate) fn capitalized(phrase: &str) -> String {
    let mut sentence = phrase.to_owned();
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}

/// Words, with a number kept next to what it counts: `line 3`, `20 ms`.
fn unbreakable_pieces(text: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    // Chinese may break between any two characters.
    let is_spaced = text.is_ascii() || !text.contains(|c: char| c.width() == Some(2));
    let separator =
        if is_spaced { WordSeparator::AsciiSpace } else { WordSeparator::UnicodeBreakProperties };
    let (mut start, mut end) = (0, 0);
    Box::new(separator.find_words(text).filter_map(move |word| {
        end += word.word.len() + word.whitespace.len();
        let (before, after) = text.split_at(end);
        let is_digit = |c: char| c.is_ascii_digit();
        let leads = ["line ", "Line ", "第 "].iter().any(|it| before.ends_with(it))
            && after.starts_with(is_digit);
        let trails =
            word.ends_with(is_digit) && ["ms", "行"].iter().any(|it| after.starts_with(it));
        let is_in_flag = before.ends_with('-') && !after.is_empty();
        (!leads && !trails && !is_in_flag)
            .then(|| Word::from(&text[std::mem::replace(&mut start, end)..end]))
    }))
}

fn thousands(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

fn steers(c: char) -> bool {
    let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (c.is_control() && c != '\n' && c != '\t')
}

fn push_printable(text: &mut String, c: char) {
    // Writing to a string cannot fail.
    let _ = match u32::from(c) {
        _ if !steers(c) => text.write_char(c),
        code @ 0..=0xff => write!(text, "\\x{code:02x}"),
        code => write!(text, "\\u{code:04x}"),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_steers_a_terminal_survives() {
        let hostile = "a\x1b[2Jb\u{9b}0m\x07\r\u{202e}c\r\n\t中";
        assert_eq!(printable(hostile), "a\\x1b[2Jb\\x9b0m\\x07\\x0d\\u202ec\n\t中");
    }

    #[test]
    fn an_excerpt_is_one_line_within_its_width() {
        assert_eq!(excerpt("  if (a) {\n    b();\n}", 40), "if (a) { b(); }");
        assert_eq!(excerpt("微任务先于宏任务", 9), "微任务先…");
        assert_eq!(excerpt("abcde", 5), "abcde");
        assert_eq!(excerpt("\x1b[31m", 20), "\\x1b[31m");
    }

    #[test]
    fn wrapping_keeps_numbers_and_flags_whole() {
        assert_eq!(
            wrapped("it waits on line 12 for 5 ms", 16),
            ["it waits on", "line 12 for 5 ms"]
        );
        assert_eq!(
            wrapped("代码在第 12 行，可用 --max-steps", 11),
            ["代码在", "第 12 行，", "可用", "--max-steps"]
        );
    }

    #[test]
    fn numbers_read_as_people_write_them() {
        let times = [0, 34, 1_550, 22_900].map(|micros| ms(Time::micros(micros)));
        assert_eq!(times, ["0 ms", "0.03 ms", "1.5 ms", "22 ms"]);
        let waits = [440, 4_940, 19_940].map(|micros| duration(Time::micros(micros)));
        assert_eq!(waits, ["0.44 ms", "5 ms", "20 ms"]);
        assert_eq!([9_999, 1_000_005].map(grouped), ["9999", "1,000,005"]);
        assert_eq!([7, 12, 101].map(ordinal), ["seventh", "12th", "101st"]);
    }
}
