//! Characters that a word processor, a web page or a Chinese input method put into code.

use std::collections::BTreeSet;

use super::Repair;
use crate::snippet::lexer::{Kind, straight_quote, tokens};

/// Mends the code, and nothing inside its strings, templates, regular expressions or comments.
pub fn mend(text: &str, repairs: &mut BTreeSet<Repair>) -> String {
    let mut mended = String::with_capacity(text.len());
    let mut copied = 0;
    for token in tokens(text) {
        mend_code(&text[copied..token.start], &mut mended, repairs);
        match token.kind {
            Kind::Word | Kind::Mark(_) => mend_code(token.text, &mut mended, repairs),
            Kind::CurlyString => {
                repairs.insert(Repair::CurlyQuotes);
                mended += &straighten(token.text);
            }
            _ => mended += token.text,
        }
        copied = token.end();
    }
    mended + &text[copied..]
}

/// Removes a highlighter's escape sequences. Only one that stands in code gives them away.
pub fn remove_colours(text: &str) -> Option<String> {
    const ESCAPE: char = '\x1b';
    if !text.contains(ESCAPE) || tokens(text).all(|token| token.kind != Kind::Mark(ESCAPE)) {
        return None;
    }
    let mut pieces = text.split(ESCAPE);
    let mut plain = pieces.next()?.to_owned();
    for piece in pieces {
        let after_numbers =
            piece.strip_prefix('[')?.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        plain += after_numbers.strip_prefix(['m', 'K'])?;
    }
    Some(plain)
}

/// Whether this character would be mended, if it stood in code.
pub fn is_damage(c: char) -> bool {
    !c.is_ascii() && (is_invisible(c) || plain_form(c).is_some() || straight_quote(c).is_some())
}

pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

/// The ASCII character that a full-width or typographic one stands for.
pub fn plain_form(c: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    Some(match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET)?,
        '。' => '.',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '《' => '<',
        '》' => '>',
        '–' | '−' => '-',
        '\u{3000}' => ' ',
        _ => return None,
    })
}

fn mend_code(code: &str, mended: &mut String, repairs: &mut BTreeSet<Repair>) {
    for c in code.chars() {
        let (replacement, repair) = match c {
            '\u{a0}' | '\u{202f}' => (Some(' '), Some(Repair::Invisible)),
            _ if is_invisible(c) => (None, Some(Repair::Invisible)),
            _ => plain_form(c)
                .map_or((Some(c), None), |plain| (Some(plain), Some(Repair::FullWidth))),
        };
        mended.extend(replacement);
        repairs.extend(repair);
    }
}

/// The same string between straight quotes.
fn straighten(string: &str) -> String {
    let mut inside = string.chars();
    let quote = inside.next().and_then(straight_quote).unwrap_or('"');
    inside.next_back();
    let mut straight = String::from(quote);
    let mut escaped = false;
    for c in inside {
        if c == quote && !escaped {
            straight.push('\\');
        }
        escaped = !escaped && c == '\\';
        straight.push(c);
    }
    straight.push(quote);
    straight
}
