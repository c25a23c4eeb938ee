//! `node:fs`. Its JavaScript stands on the system calls of [`disk`].

pub(crate) mod disk;
