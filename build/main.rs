//! Does at build time what would otherwise slow each start.

mod library;
#[path = "../src/syntax/suspension.rs"]
mod suspension;

use std::path::PathBuf;
use std::{env, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    library::compile(&out)
}
