//! The program as someone reads it who thinks that each round of a loop has its own `var`.

use super::Snippet;
use super::lexer::{Kind, Token};

impl Snippet {
    /// Every `for (var i …)` hands its body a copy of `i`. Lines keep their numbers.
    pub fn with_loop_variables_copied(&self) -> Option<Self> {
        let tokens: Vec<_> =
            self.tokens().filter(|it| !matches!(it.kind, Kind::Comment | Kind::Newline)).collect();
        let (mut text, mut copied) = (String::new(), 0);
        for (index, header) in tokens.windows(4).enumerate() {
            let ["for", "(", "var", name] = [0, 1, 2, 3].map(|at| header[at].text) else {
                continue;
            };
            let Some(end) = closing(&tokens[index + 1..])
                .filter(|&end| end > copied && header[3].kind == Kind::Word)
            else {
                continue;
            };
            text += &self.text[copied..end];
            text += &format!(" for (const $copy of [{name}]) for (let {name} of [$copy])");
            copied = end;
        }
        (copied > 0).then(|| Self { text: (text + &self.text[copied..]).into(), ..self.clone() })
    }
}

/// Where the parenthesis ends that these tokens open with.
fn closing(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let closes = |token: &&Token| {
        depth +=
            i32::from(token.kind == Kind::Mark('(')) - i32::from(token.kind == Kind::Mark(')'));
        depth == 0
    };
    tokens.iter().find(closes).map(Token::end)
}
