//! Takes out the comments that give a program's output away, for the quiz and for worksheets.

use super::lexer::{Kind, Token};
use super::{Snippet, samples};

/// A comment beside a call of one of these is likely to say what it prints, or when.
const PRINTERS: [&str; 4] = ["console", "log", "alert", "print"];

impl Snippet {
    /// The user's own lines keep their numbers. A sample starts at its code.
    pub fn without_spoilers(self) -> Self {
        let text = self.text_without_spoilers();
        let text = if samples::of(&self).is_some() { text.trim_start() } else { &text };
        Self { text: text.into(), ..self }
    }

    /// The text without a sample's opening comment, without the comments beside calls that print,
    /// and without any comment if they hold a prediction. Every line keeps its number.
    pub fn text_without_spoilers(&self) -> String {
        if samples::of(self).is_some() {
            let is_hint = |line: &&str| {
                line.starts_with("//") || line.starts_with("<!--") || line.ends_with("-->\n")
            };
            let lines = || self.text.split_inclusive('\n');
            let hints = lines().take_while(is_hint).map(|_| "\n");
            return hints.chain(lines().skip_while(is_hint)).collect();
        }
        let has_prediction = self.prediction().is_some();
        let tokens: Vec<_> = self.tokens().collect();
        let prints = |line: &[Token]| line.iter().any(|token| PRINTERS.contains(&token.text));
        let lines = tokens.split(|token| token.kind == Kind::Newline);
        let spoiling = lines.filter(|line| has_prediction || prints(line)).flatten();

        let (mut code, mut copied) = (String::new(), 0);
        for comment in spoiling.filter(|token| token.kind == Kind::Comment) {
            code += &self.text[copied..comment.start];
            code.push(' ');
            code.extend(comment.text.matches('\n'));
            copied = comment.end();
        }
        (code + &self.text[copied..]).trim_end().to_owned()
    }
}
