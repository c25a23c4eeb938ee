//! `loopscope probe`, which the preload calls under `--steps`: source on stdin, JSON on stdout.

use std::io;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::engine::is_valid_program;
use crate::instrument::insert_portable;
use crate::syntax::Program;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The number of the first probe
    first: u32,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let code = io::read_to_string(io::stdin())?;
        let program = Program::parse(&code, 0..code.len());
        // A probe could hide a mistake from Node: `!yield` is valid once it has brackets.
        ensure!(!program.is_doubtful() && is_valid_program(&code), "the file cannot take probes");
        let probed = insert_portable(&program, &code, self.first);
        let answer = json!({ "pieces": probed.pieces(), "count": program.points.len() });
        serde_json::to_writer(io::BufWriter::new(io::stdout().lock()), &answer)?;
        Ok(ExitCode::SUCCESS)
    }
}
