//! Starting a program by the name that a user types.

use std::ffi::OsStr;
use std::process::Command;

#[cfg(not(windows))]
pub fn command(program: impl AsRef<OsStr>) -> Command {
    Command::new(program)
}

/// `Command` looks only for an `.exe`, while `npm` and `code` are `.cmd` files.
#[cfg(windows)]
pub fn command(program: impl AsRef<OsStr>) -> Command {
    Command::new(which::which(&program).unwrap_or_else(|_| program.as_ref().into()))
}
