//! What the quiz and worksheets hide of a program's text, and what they offer from it.

use super::directive::flags_in;
use super::lexer::Kind;
use super::{Snippet, samples};
use crate::syntax::{Token, highlight};

/// A comment with one of these says how the program is to be run.
const PRAGMAS: [&str; 2] = ["@jsx", "-environment "];

impl Snippet {
    /// The user's own lines keep their numbers. A sample starts at its code.
    pub fn without_spoilers(self) -> Self {
        let text = self.text_without_spoilers();
        let text = if samples::of(&self).is_some() { text.trim_start() } else { &text };
        Self { text: text.into(), ..self }
    }

    /// Any comment may give the answer away, so only those stay that the answer depends on. Every
    /// line keeps its number.
    pub fn text_without_spoilers(&self) -> String {
        let (mut code, mut copied) = (String::new(), 0);
        let (tokens, _) = highlight(&self.text, self.language);
        for (range, _) in tokens.into_iter().filter(|(_, token)| *token == Token::Comment) {
            let comment = &self.text[range.clone()];
            if flags_in(comment).is_some() || PRAGMAS.iter().any(|it| comment.contains(it)) {
                continue;
            }
            code += &self.text[copied..range.start];
            code.push(' ');
            code.extend(comment.matches('\n'));
            copied = range.end;
        }
        (code + &self.text[copied..]).trim_end().to_owned()
    }

    /// The text and the line of every `log('…')` whose output can be read off as it stands.
    pub fn plain_logs(&self) -> Vec<(&str, u32)> {
        let tokens: Vec<_> = self.tokens().collect();
        let (mut logs, mut line, mut counted) = (Vec::new(), 1, 0);
        for call in tokens.windows(4) {
            let ["log", "(", literal, ")"] = [0, 1, 2, 3].map(|at| call[at].text) else { continue };
            if call[2].kind == Kind::String && !literal.contains('\\') {
                line += self.text[counted..call[0].start].matches('\n').count() as u32;
                counted = call[0].start;
                logs.push((&literal[1..literal.len() - 1], line));
            }
        }
        logs
    }
}
