//! The snippet's standard input.

use std::fmt;
use std::io::{self, IsTerminal, Read};
use std::sync::{Arc, Mutex, PoisonError};

/// Input that is read only as far as a run asks for it. Clones share what has been read, so every
/// run sees the same. By default there is none.
#[derive(Clone, Default)]
pub struct Stdin(Option<Arc<Mutex<Pipe>>>);

struct Pipe {
    reader: Box<dyn Read + Send>,
    pieces: Vec<Vec<u8>>,
}

impl Stdin {
    /// As much as Node reads from a pipe at once.
    pub const PIECE: usize = 64 << 10;

    pub fn new(reader: impl Read + Send + 'static) -> Self {
        Self(Some(Arc::new(Mutex::new(Pipe { reader: Box::new(reader), pieces: Vec::new() }))))
    }

    /// Whatever is piped into this process. A terminal gives none: a run cannot wait for keys.
    pub fn piped() -> Self {
        if io::stdin().is_terminal() { Self::default() } else { Self::new(io::stdin()) }
    }

    /// All that any run has asked for.
    pub fn read_so_far(&self) -> Vec<u8> {
        let pipe = self.0.as_ref().map(|pipe| pipe.lock().unwrap_or_else(PoisonError::into_inner));
        pipe.map_or_else(Vec::new, |pipe| pipe.pieces.concat())
    }

    /// The piece of this number, from 0. Only the last is short, and those past it are empty.
    pub fn piece(&self, number: usize) -> Option<io::Result<Vec<u8>>> {
        Some(self.0.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner).piece(number))
    }
}

impl Pipe {
    fn piece(&mut self, number: usize) -> io::Result<Vec<u8>> {
        while self.pieces.len() <= number
            && self.pieces.last().is_none_or(|it| it.len() == Stdin::PIECE)
        {
            let mut piece = Vec::new();
            (&mut self.reader).take(Stdin::PIECE as u64).read_to_end(&mut piece)?;
            self.pieces.push(piece);
        }
        Ok(self.pieces.get(number).cloned().unwrap_or_default())
    }
}

impl fmt::Debug for Stdin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Stdin(piped)" } else { "Stdin(none)" })
    }
}
