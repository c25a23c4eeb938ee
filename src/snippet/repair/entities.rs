//! Code that was copied from a page's markup, as in `() =&gt; f()`.

use crate::snippet::lexer::{Kind, Token, tokens};

const ENTITIES: [(&str, char); 10] = [
    ("&gt;", '>'),
    ("&lt;", '<'),
    ("&amp;", '&'),
    ("&quot;", '"'),
    ("&#34;", '"'),
    ("&apos;", '\''),
    ("&#39;", '\''),
    ("&#x27;", '\''),
    ("&#96;", '`'),
    ("&nbsp;", ' '),
];

/// An entity that stands in code shows that all of the text was escaped, its strings too.
pub fn decode(text: &str) -> Option<String> {
    tokens(text).find(|token| opens_one(token, text))?;
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(at) = rest.find('&') {
        let (entity, character) = at_start_of(&rest[at..]).unwrap_or(("&", '&'));
        plain += &rest[..at];
        plain.push(character);
        rest = &rest[at + entity.len()..];
    }
    Some(plain + rest)
}

pub fn opens_one(token: &Token, text: &str) -> bool {
    token.kind == Kind::Mark('&') && at_start_of(&text[token.start..]).is_some()
}

fn at_start_of(text: &str) -> Option<(&'static str, char)> {
    ENTITIES.into_iter().find(|(entity, _)| text.starts_with(entity))
}
