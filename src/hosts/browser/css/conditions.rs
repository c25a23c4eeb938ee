//! The `not`, `and`, `or` and commas of a media query or of `@supports`.

use cssparser::{Parser, Token};
use rquickjs::{Function, Result};

use super::syntax::{MAX_DEPTH, next_piece};

/// `test` is given each term, such as `screen` or `(display: grid)`. Either may answer "not known".
pub fn holds(condition: &str, test: &Function) -> Result<Option<bool>> {
    holds_at(0, condition, test)
}

fn holds_at(depth: usize, condition: &str, test: &Function) -> Result<Option<bool>> {
    let mut input = Parser::new(condition);
    let pieces = std::iter::from_fn(|| next_piece(&mut input));
    let pieces: Vec<_> = pieces.filter(|(_, text)| !text.trim().is_empty()).collect();
    let mut alternatives = Vec::new();
    for query in pieces.split(|(token, _)| *token == Token::Comma) {
        let has = |word| query.iter().any(|(_, text)| text.eq_ignore_ascii_case(word));
        let terms = query.iter().filter(|(_, text)| !is_keyword(text));
        let answers =
            terms.map(|(_, term)| match inner_condition(term).filter(|_| depth < MAX_DEPTH) {
                Some(inner) => holds_at(depth + 1, inner, test),
                None => test.call((*term,)),
            });
        let answer = joined(&answers.collect::<Result<Vec<_>>>()?, has("or"));
        alternatives.push(answer.map(|answer| answer != has("not")));
    }
    Ok(joined(&alternatives, true))
}

/// One answer that is `decisive` decides: true for `or`, and false for `and`.
fn joined(answers: &[Option<bool>], decisive: bool) -> Option<bool> {
    if answers.contains(&Some(decisive)) {
        return Some(decisive);
    }
    (!answers.contains(&None)).then_some(!decisive)
}

fn is_keyword(text: &str) -> bool {
    ["and", "not", "only", "or"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// What the brackets of a term hold, if that is made of terms itself.
fn inner_condition(term: &str) -> Option<&str> {
    let inner = term.strip_prefix('(')?.strip_suffix(')')?.trim();
    let (first, text) = next_piece(&mut Parser::new(inner))?;
    (matches!(first, Token::ParenthesisBlock | Token::Function(_)) || is_keyword(text))
        .then_some(inner)
}
