//! Does at build time what would otherwise slow each start.

mod library;
#[path = "../src/syntax/suspension.rs"]
mod suspension;

use std::path::PathBuf;
use std::{env, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // The compiler notices a change to an embedded file, but not a new one.
    for folder in ["samples", "src/real/preload"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    widen_stack_on_windows();
    library::compile(&out)
}

/// The main thread checks syntax, for which the engine alone may take all of the usual megabyte.
fn widen_stack_on_windows() {
    const AS_ON_UNIX: u32 = 8 << 20;
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|it| it == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{AS_ON_UNIX}");
    }
}
