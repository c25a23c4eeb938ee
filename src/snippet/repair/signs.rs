//! Cheap looks that decide whether the engine need be asked at all. A false alarm only costs time.

use super::entities;
use crate::snippet::lexer::{Kind, Token, tokens};

pub fn of_damage(text: &str) -> bool {
    let mut before: Option<Token> = None;
    let mut last_mark = ';';
    for token in tokens(text) {
        let opens_line = before.is_none_or(|before| before.kind == Kind::Newline);
        let follows_word = before.is_some_and(|before| before.is_plain_word());
        let is_odd = match token.kind {
            Kind::CurlyString | Kind::StrayQuote => true,
            Kind::Mark('>' | '<' | '#' | '-' | '*' | '=') if opens_line => true,
            Kind::Mark('&') => entities::opens_one(&token, text),
            Kind::Mark(mark) => !mark.is_ascii_graphic(),
            Kind::Word if opens_line => token.text.starts_with(|c: char| c.is_ascii_digit()),
            Kind::Word => follows_word && token.is_plain_word(),
            // As a sentence ends, and a line of code seldom does.
            Kind::Newline => {
                before.is_some_and(|it| matches!(it.kind, Kind::Mark(':' | '?' | '.' | '!')))
            }
            _ => false,
        };
        if is_odd {
            return true;
        }
        match token.kind {
            Kind::Mark(mark) => last_mark = mark,
            Kind::Newline | Kind::Comment => {}
            _ => last_mark = ';',
        }
        before = Some(token);
    }
    matches!(last_mark, ':' | '?' | '.' | '!')
}

/// Whether the text may hold TypeScript's annotations, declarations or assertions.
pub fn of_types(text: &str) -> bool {
    let mut before: Option<Token> = None;
    tokens(text).any(|token| {
        let touches_value = before.replace(token).is_some_and(|before| {
            before.end() == token.start && matches!(before.kind, Kind::Word | Kind::Mark(')' | ']'))
        });
        match token.kind {
            Kind::Mark(':') => true,
            Kind::Mark('<' | '!') => touches_value,
            Kind::Word => matches!(
                token.text,
                "as" | "satisfies"
                    | "type"
                    | "interface"
                    | "enum"
                    | "declare"
                    | "private"
                    | "abstract"
                    | "implements"
                    | "public"
                    | "protected"
                    | "readonly"
            ),
            _ => false,
        }
    })
}
