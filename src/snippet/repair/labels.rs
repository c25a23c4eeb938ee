//! The words on a code block's header and copy button, which are copied along with it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::snippet::lexer::{Kind, is_keyword, tokens};

/// What blogs put before the code's first line or after its last, with or without a line break.
const GLUED: [&str; 4] = ["复制代码", "複製代碼", "Copy code", "CopyEdit"];

/// What else a header holds. On their own they are labels only on the first or last lines.
#[rustfmt::skip]
const WORDS: [&str; 18] = [
    "javascript", "typescript", "jsx", "js", "ts", "html", "copy code", "copy", "edit",
    "复制代码", "複製代碼", "代码解读", "体验AI代码助手", "AI写代码", "复制", "编辑", "运行", "登录后",
];

pub fn remove(text: &str) -> Option<String> {
    let mut labels = glued(text);
    labels.extend(on_outer_lines(text));
    if labels.is_empty() {
        return None;
    }
    labels.sort_by_key(|label| label.start);
    let (mut kept, mut copied) = (String::new(), 0);
    for label in labels {
        kept += &text[copied..label.start.max(copied)];
        copied = label.end.max(copied);
    }
    Some(kept + &text[copied..])
}

/// Labels such as `javascript复制代码`, which have the code hard on their heels.
fn glued(text: &str) -> Vec<Range<usize>> {
    let Some(button) = GLUED.into_iter().find(|button| text.contains(button)) else {
        return Vec::new();
    };
    let mut labels = Vec::new();
    let mut line_start = 0;
    for token in tokens(text) {
        if token.kind == Kind::Newline {
            line_start = token.end();
        }
        let Some(at) = token.text.find(&button[..button.find(' ').unwrap_or(button.len())]) else {
            continue;
        };
        let start = token.start + at;
        if token.kind != Kind::Word || !text[start..].starts_with(button) {
            continue;
        }
        let (header, end) = (&text[line_start..start], start + button.len());
        let ends_line =
            text[end..].trim_start_matches([' ', '\t']).chars().next().is_none_or(|c| c == '\n');
        let ends_statement = text[..token.start].trim_end().ends_with([';', ')', '}']);
        if is_header(header) && (ends_line || opens_code(&text[end..])) {
            labels.push(line_start..end);
        } else if ends_line && ends_statement && at == 0 {
            labels.push(start..end);
        } else {
            // The program has a name like this of its own.
            return Vec::new();
        }
    }
    labels
}

/// Whether this is only a language's name and the words of buttons. Blogs often guess the
/// language wrong, so any one word will do.
fn is_header(header: &str) -> bool {
    if header.len() > 80 {
        return false;
    }
    let language = header.trim().trim_start_matches(|c: char| c.is_ascii_alphabetic());
    !is_keyword(header.trim()) && is_all_labels(language)
}

fn opens_code(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(|c: char| c.is_alphanumeric() || "/<'\";>".contains(c))
        || ["(async", "(function", "(()"].iter().any(|opening| text.starts_with(opening))
}

/// Lines such as `JavaScript` and `Copy`, above the code or below it.
fn on_outer_lines(text: &str) -> Vec<Range<usize>> {
    let range_of = |line: &str| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        start..start + line.len()
    };
    let above = text.lines().take_while(|line| is_all_labels(line) || is_chinese_title(line));
    let below = text.lines().rev().take_while(|line| is_all_labels(line));
    let labels: Vec<_> =
        above.chain(below).filter(|line| !line.trim().is_empty()).map(range_of).collect();
    if labels.is_empty() {
        return labels;
    }
    // A label is a word that the program does not use.
    let words: FxHashSet<_> = labels.iter().map(|label| text[label.clone()].trim()).collect();
    let starts: FxHashSet<_> =
        labels.iter().map(|label| label.end - text[label.clone()].trim_start().len()).collect();
    let mut uses =
        tokens(text).filter(|token| token.kind == Kind::Word && words.contains(token.text));
    let is_name = uses.any(|token| !starts.contains(&token.start));
    let is_only_labels = is_all_labels(text);
    if is_name || is_only_labels { Vec::new() } else { labels }
}

/// A sentence without spaces or punctuation, which parses as one long name.
fn is_chinese_title(line: &str) -> bool {
    line.trim().chars().count() >= 4 && line.trim().chars().all(super::prose::is_ideograph)
}

fn is_all_labels(text: &str) -> bool {
    let mut rest = text.trim();
    while let Some(word) = WORDS.iter().find(|word| starts_with_any_case(rest, word)) {
        rest = rest[word.len()..].trim_start();
    }
    rest.is_empty()
}

fn starts_with_any_case(text: &str, word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}
