//! The text of `--type`, as keys.

const EVERY_MS: f64 = 100.0;
const HELD_MS: f64 = 40.0;

const NAMED: [&str; 13] = [
    "Enter",
    "Tab",
    "Escape",
    "Backspace",
    "Delete",
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "Home",
    "End",
    "PageUp",
    "PageDown",
];

/// A key goes down, or comes up.
#[derive(Clone, Debug, PartialEq)]
pub struct Keystroke {
    /// As `event.key` has it.
    pub key: String,
    pub is_down: bool,
    /// Since the first key went down.
    pub after_ms: f64,
}

pub(super) fn parse(text: &str) -> Result<Vec<Keystroke>, String> {
    let (mut strokes, mut rest, mut after_ms) = (Vec::new(), text, 0.0);
    while !rest.is_empty() {
        let (key, length) = first_key(rest)?;
        let stroke = |is_down, after_ms| Keystroke { key: key.to_owned(), is_down, after_ms };
        strokes.push(stroke(true, after_ms));
        // What is not on a US keyboard comes from an input method, with no key to let go of.
        strokes.extend(key.is_ascii().then(|| stroke(false, after_ms + HELD_MS)));
        (rest, after_ms) = (&rest[length..], after_ms + EVERY_MS);
    }
    Ok(strokes)
}

/// The key, and the bytes that stand for it.
fn first_key(text: &str) -> Result<(&str, usize), String> {
    let Some(rest) = text.strip_prefix('{') else {
        return Ok(match &text[..text.ceil_char_boundary(1)] {
            "\n" => ("Enter", 1),
            "\t" => ("Tab", 1),
            key => (key, key.len()),
        });
    };
    if rest.starts_with('{') {
        return Ok(("{", 2));
    }
    let name = rest.split_once('}').map_or(rest, |(name, _)| name);
    let key = NAMED.into_iter().find(|key| key.eq_ignore_ascii_case(name) && name != rest);
    key.map(|key| (key, key.len() + 2)).ok_or_else(|| {
        format!(
            "no key is called {{{name}}}; write {{{{ for a brace, or one of {}",
            NAMED.join(", ")
        )
    })
}
