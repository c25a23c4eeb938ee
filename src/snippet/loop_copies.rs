//! The program as someone reads it who thinks that a callback keeps its own copy of a `var`.

use super::Snippet;
use crate::syntax::{Capture, Program};

impl Snippet {
    /// Every function that a loop makes is handed copies of the `var`s that it reads. Lines keep
    /// their numbers.
    pub fn with_loop_variables_copied(&self) -> Option<Self> {
        if !self.text.contains("var") {
            return None;
        }
        let (mut text, mut copied) = (String::new(), 0);
        for script in self.scripts() {
            for Capture { function, names } in Program::parse(&self.text, script).captures() {
                let names = names.join(", ");
                text += &self.text[copied..function.start];
                copied = function.end;
                text += &format!("(({names}) => {})({names})", &self.text[function]);
            }
        }
        (copied > 0).then(|| Self { text: (text + &self.text[copied..]).into(), ..self.clone() })
    }
}
