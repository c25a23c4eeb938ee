//! Where in the user's source something is.

use std::ops::Range;
use std::sync::Arc;

use super::{FileId, TextId};

/// One of the user's own files. Packages are stepped over, and are not listed.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// As shown: relative to the snippet's folder.
    pub name: String,
    pub text: Arc<str>,
}

/// A range of bytes in a file, with the line (from 1) on which it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    pub line: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A function, statement or expression that a step can point at.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub file: FileId,
    pub span: Span,
    pub kind: PlaceKind,
    /// A function's name; for a call, the name of the callback that it is given.
    pub name: Option<TextId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlaceKind {
    /// A whole script or module, as the bottom of the call stack.
    TopLevel,
    Function,
    AsyncFunction,
    Generator,
    AsyncGenerator,
    Statement,
    /// A `return` statement, or the body of an arrow function without braces.
    Return,
    Debugger,
    /// A call that schedules or prints. Its span starts at the method's name.
    Call,
    Await,
    ForAwait,
    Yield,
}
