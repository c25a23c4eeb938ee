//! Tells code from the sentences and the output around it, where no fence does.
//!
//! A line is never dropped for failing to parse, only for reading as prose, and only outside all
//! brackets. A mistake in the code therefore stays a syntax error.

use super::Candidate;
use super::characters::{is_invisible, plain_form};
use crate::snippet::Block;
use crate::snippet::lexer::{Kind, Token, is_keyword, tokens};
use crate::snippet::prediction::under_heading;

/// The stretches of code in a text, if it has a sentence outside them.
pub fn code_between(text: &str) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    let (mut rest, mut number) = (text, 1);
    let (mut has_sentence, mut in_code) = (false, false);
    while let Some(line) = rest.split_inclusive('\n').next() {
        let is_blank = line.trim().is_empty();
        let continues =
            in_code && (is_blank || is_code(line) || heads_chain(rest) || !is_words(line));
        let opens = !continues && is_code(line);
        let piece = if (opens || continues) && !is_blank { statement(rest) } else { line };
        if opens {
            let block =
                Block { number: 0, first_line: number, last_line: number, code: String::new() };
            candidates.push(Candidate { block, extension: None, answer: None });
        }
        in_code = opens || continues;
        has_sentence |= !in_code && is_sentence(line);
        number += piece.lines().count();
        match candidates.last_mut() {
            Some(Candidate { block, .. }) if in_code => {
                block.code += piece;
                block.last_line = if is_blank { block.last_line } else { number - 1 };
            }
            Some(Candidate { answer, .. }) => answer.get_or_insert_default().push_str(piece),
            None => {}
        }
        rest = &rest[piece.len()..];
    }
    candidates.retain(|candidate| has_sentence && candidate.block.code.contains(['(', '（', '=']));
    for (candidate, number) in candidates.iter_mut().zip(1..) {
        candidate.block.number = number;
        let after = candidate.answer.take();
        candidate.answer = after.and_then(|after| under_heading(&after, &candidate.block.code));
    }
    candidates
}

/// Splits the code from a closing "Output:" and the bare words under it, which parse as a label
/// and undefined names.
pub fn split_off_output(text: &str) -> Option<(String, String)> {
    const MOST_LINES: usize = 200;
    let is_bare = |line: &&str| !line.contains(['(', ')', '{', '}', '=', ';', '`', '/', '<']);
    let tail: Vec<_> =
        text.split_inclusive('\n').rev().take(MOST_LINES).take_while(is_bare).collect();
    let is_heading = |line: &&str| {
        let words = significant(line);
        let has_colon = line.trim_end().ends_with([':', '：']);
        has_colon && words.len() <= 4
            || words.len() == 1 && is_chinese(&words[0]) && text.matches(words[0].text).count() == 1
    };
    let heading = tail.iter().rposition(is_heading)?;
    let (code, rest) =
        text.split_at(text.len() - tail[..=heading].iter().map(|line| line.len()).sum::<usize>());
    let answer = under_heading(rest, code)?;
    let last = tokens(code).filter(|token| token.kind != Kind::Newline).last()?;
    let is_complete = last.kind == Kind::Comment || matches!(mark(&last), Some(';' | ')' | '}'));
    is_complete.then(|| (code.to_owned(), answer))
}

/// Whether bare words under `code`, if run, could do more than fail for an undefined name.
pub fn could_act(words: &str, code: &str) -> bool {
    const ACTING: [&str; 7] = ["await", "debugger", "delete", "import", "new", "throw", "var"];
    let acts = |token: &Token| ACTING.contains(&token.text);
    let is_known = |name: &Token| {
        name.is_plain_word() && tokens(code).any(|it| it.kind == Kind::Word && it.text == name.text)
    };
    words.lines().map(significant).any(|line| {
        let has_operator = line.iter().filter_map(mark).any(|mark| !",:".contains(mark));
        line.iter().any(acts) || has_operator && line.iter().any(is_known)
    })
}

/// Whether a line could open a statement, or a comment on one.
pub fn is_code(line: &str) -> bool {
    let visible: String = line.chars().filter(|&c| !is_invisible(c)).collect();
    let is_comment = tokens(&visible).next().is_some_and(|token| token.kind == Kind::Comment);
    let words = significant(&visible);
    let Some((first, last)) = words.first().zip(words.last()) else { return is_comment };
    // A string that has lost a quote reads as words, but the call around it, or the line's end,
    // gives it away.
    let is_call = visible.trim_end().ends_with(");")
        || visible.trim_start().starts_with("console.") && mark(last) == Some(')');
    let lacks_quote = |quote: char| visible.matches(quote).count() % 2 == 1;
    let is_inside_out = ['\'', '"'].into_iter().any(lacks_quote)
        && visible.contains('(')
        && visible.trim_end().ends_with([';', '{', '}']);
    if is_call || is_inside_out || matches!(mark(last), Some(';' | '{')) && !is_wordy(&words, 3) {
        return true;
    }
    if is_wordy(&words, 2) {
        return false;
    }
    let has_syntax = words.iter().any(|token| matches!(mark(token), Some('(' | '=' | '{')));
    // A chain may break after its dot, but a sentence has a space before its bracket.
    let is_chain = mark(last) == Some('.') && !visible.contains(" (");
    let ends_as_code = is_chain || visible.contains('=') || !is_sentence_end(last);
    match (first.kind, words.get(1).and_then(mark)) {
        (Kind::Word, _) if is_keyword(first.text) => {
            has_syntax && ends_as_code
                || words.len() <= 2
                || matches!(first.text, "import" | "await" | "let" | "var")
        }
        (Kind::Word, _) if first.text.starts_with(|c: char| c.is_ascii_digit()) => false,
        (Kind::Word, Some(':' | ',' | '-')) => false,
        (Kind::Word, Some(_)) => has_syntax && ends_as_code || mark(last) == Some('+'),
        // A misspelt keyword, as in `cosnt a = 1`.
        (Kind::Word, None) => {
            words.get(2).and_then(mark).is_some_and(|mark| "=(".contains(mark)) && ends_as_code
        }
        (Kind::String | Kind::CurlyString, _) => first.text.contains("use strict"),
        _ => {
            matches!(mark(first), Some('(' | ';' | '!' | '{' | '['))
                && has_syntax
                && !visible.contains("](")
        }
    }
}

/// Whether a line is plainly meant for people.
fn is_sentence(line: &str) -> bool {
    let words = significant(line);
    let is_heading = line.trim_start().trim_start_matches('#').starts_with(' ')
        && line.trim_start().starts_with('#');
    let has_word = words.iter().any(|token| token.kind == Kind::Word);
    let is_title = words.len() >= 2
        && line.trim_start().starts_with(|c: char| c.is_ascii_uppercase())
        && words.iter().all(|token| token.kind == Kind::Word);
    is_heading
        || is_title
        || is_wordy(&words, 2)
        || words.iter().any(is_chinese)
        || has_word
            && words.last().is_some_and(|last| is_sentence_end(last) || mark(last) == Some('*'))
}

/// Whether a line that follows code is a sentence, or bare words such as a program prints.
fn is_words(line: &str) -> bool {
    let words = significant(line);
    let goes_on =
        line.trim_start().starts_with(|c| ".?:&|+/,)]}".contains(plain_form(c).unwrap_or(c)));
    let is_bare = !words.iter().filter_map(mark).any(|mark| "(){}[]=;".contains(mark));
    !goes_on && (is_sentence(line) || is_bare)
}

/// Whether the next line goes on with a method, so that a lone name on this one is code.
fn heads_chain(rest: &str) -> bool {
    let next = rest.lines().nth(1).unwrap_or_default().trim_start();
    next.starts_with('.') && !next.starts_with("..")
}

/// The lines up to the one on which all brackets are closed and no operator is left hanging.
fn statement(text: &str) -> &str {
    let (mut depth, mut hangs) = (0_usize, false);
    for token in tokens(text) {
        match (token.kind, mark(&token)) {
            (Kind::Newline, _) if depth == 0 && !hangs => return &text[..token.end()],
            (Kind::Newline | Kind::Comment, _) => continue,
            (_, Some('(' | '[' | '{')) => depth += 1,
            (_, Some(')' | ']' | '}')) => depth = depth.saturating_sub(1),
            _ => {}
        }
        hangs = mark(&token).is_some_and(|mark| "=>,.?:&|".contains(mark));
    }
    text
}

fn significant(line: &str) -> Vec<Token<'_>> {
    tokens(line).filter(|token| !matches!(token.kind, Kind::Comment | Kind::Newline)).collect()
}

fn mark(token: &Token) -> Option<char> {
    match token.kind {
        Kind::Mark(mark) => Some(plain_form(mark).unwrap_or(mark)),
        _ => None,
    }
}

/// Whether words follow each other as only prose has them, at least `times` times. Chinese has no
/// spaces, so there once is enough.
fn is_wordy(words: &[Token], times: usize) -> bool {
    let ends_value = |token: &Token| {
        token.is_plain_word()
            || token.text == "`"
            || token.kind == Kind::Template && token.text.ends_with('`')
    };
    let weight = |pair: &[Token]| match pair {
        [a, b] if is_chinese(b) && (ends_value(a) || mark(a) == Some(')')) => times,
        [a, b] if is_chinese(a) && b.is_plain_word() => times,
        [a, b] => usize::from(ends_value(a) && b.is_plain_word()),
        _ => 0,
    };
    words.windows(2).map(weight).sum::<usize>() >= times
}

fn is_sentence_end(token: &Token) -> bool {
    matches!(mark(token), Some('.' | '?' | '!' | ':'))
}

fn is_chinese(token: &Token) -> bool {
    token.kind == Kind::Word && token.text.chars().any(is_ideograph)
}

pub fn is_ideograph(c: char) -> bool {
    ('\u{3040}'..='\u{9fff}').contains(&c)
}
