//! Links the C library into the binary, on Linux. Loading it takes a sixth of a small run.
//!
//! Rust's own `crt-static` cannot be set from a manifest, and fails on a system without the
//! archives. The binary stays position-independent, so its addresses are still randomised.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const SUPPORTED: &str = "x86_64-unknown-linux-gnu";

pub fn statically(out: &Path) -> io::Result<()> {
    let is_native =
        ["HOST", "TARGET"].iter().all(|it| env::var(it).is_ok_and(|it| it == SUPPORTED));
    // Whoever passes flags of their own, such as a packager, has decided how to link.
    if !is_native || env::var("CARGO_ENCODED_RUSTFLAGS").is_ok_and(|flags| !flags.is_empty()) {
        return Ok(());
    }
    let [Some(_), Some(c), Some(maths), Some(gcc), Some(unwinder)] =
        ["rcrt1.o", "libc.a", "libm.a", "libgcc.a", "libgcc_eh.a"].map(locate)
    else {
        return Ok(());
    };
    // rustc asks for the shared libraries by name, and the linker finds these scripts first.
    let script = format!("GROUP({maths:?} {c:?} {gcc:?} {unwinder:?})");
    for name in ["libc.a", "libm.a", "libgcc_s.a"] {
        fs::write(out.join(name), &script)?;
    }
    println!("cargo::rustc-link-arg-bins=-L{}", out.display());
    println!("cargo::rustc-link-arg-bins=-static-pie");
    Ok(())
}

/// Where the linker keeps one of its own files, if it has it.
fn locate(name: &str) -> Option<PathBuf> {
    let linker = env::var_os("RUSTC_LINKER").unwrap_or("cc".into());
    let answer = Command::new(linker).arg(format!("-print-file-name={name}")).output().ok()?;
    let path = PathBuf::from(str::from_utf8(&answer.stdout).ok()?.trim_end());
    path.is_absolute().then_some(path)
}
