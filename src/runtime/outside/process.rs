//! What the process was started with: its input, and which variables the shell has set.

use std::path::Path;

use super::{Code, Outside, code_of};

/// The answer when nothing is piped in.
pub const NO_INPUT: &str = "ENOTTY";

impl Outside {
    /// See [`Stdin::piece`](crate::options::Stdin::piece).
    pub fn input_piece(&self, number: usize) -> Result<Vec<u8>, Code> {
        self.ask("stdin", Path::new(&number.to_string()), || {
            self.stdin.piece(number).ok_or(NO_INPUT)?.map_err(|error| code_of(&error))
        })
    }

    /// The value is never looked at.
    pub fn shell_has(&self, name: &str) -> bool {
        let answer = || std::env::var_os(name).map(|_| Vec::new()).ok_or_else(|| "ENOENT".into());
        self.ask("variable", Path::new(name), answer).is_ok()
    }
}
