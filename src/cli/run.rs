//! `loopscope run`: the program's own output and exit code.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;

use super::{Target, tell};
use crate::explain::{Narrator, Results, grouped, test_report};
use crate::lang::Lang;
use crate::options::Options;
use crate::trace::{EndReason, Output, Stream, Trace};
use crate::{model, tr};

/// Of a program that had to be stopped, this many writes are shown from the start and the end.
const FIRST_WRITES: usize = 200;
const LAST_WRITES: usize = 10;
const BYTES_SHOWN: usize = 1 << 16;

// It keeps few steps, so the limit on memory is guard enough.
#[derive(Debug, clap::Args)]
#[command(mut_arg("max_steps", |limit| limit.default_value("1000000000")))]
pub struct Args {
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<ExitCode> {
        let (snippet, options) = self.target.load(lang)?;
        let trace = model::simulate(&snippet, &Options { output_only: true, ..options })?;
        let (first, left_out, last) = usable_part(&trace);
        write(&trace, first)?;
        if left_out > 0 {
            let count = grouped(left_out);
            tell(&tr!(lang, "… {count} more writes are left out …", "……此处省略 {count} 次输出……"));
        }
        write(&trace, last)?;

        let narrator = Narrator::new(&trace, lang);
        Results::of(&trace).answer_sentences(narrator).for_each(|answer| tell(&answer));
        for line in test_report(narrator) {
            writeln!(io::stderr(), "{line}")?;
        }
        trace
            .notes
            .iter()
            .filter(|note| note.kind.concerns_the_output())
            .for_each(|note| tell(&narrator.note(note)));
        use EndReason::*;
        if let Limit(_)
        | Unsupported { .. }
        | WaitingForClick
        | WaitingForever
        | UnsettledTopLevelAwait = trace.ending.reason
        {
            tell(&narrator.ending());
        }
        Ok(ExitCode::from(trace.ending.exit_code as u8))
    }
}

/// The writes to show first, how many to leave out, and those to show last.
fn usable_part(trace: &Trace) -> (&[Output], usize, &[Output]) {
    let all = trace.output.as_slice();
    if !matches!(trace.ending.reason, EndReason::Limit(_)) {
        return (all, 0, &[]);
    }
    let fitting = |writes: &mut dyn Iterator<Item = &Output>, most: usize| {
        let mut bytes = 0;
        let has_room = |write: &&Output| {
            let before = bytes;
            bytes += trace[write.text].len();
            before < BYTES_SHOWN
        };
        writes.take(most).take_while(has_room).count()
    };
    let (first, rest) = all.split_at(fitting(&mut all.iter(), FIRST_WRITES));
    let (left_out, last) = rest.split_at(rest.len() - fitting(&mut rest.iter().rev(), LAST_WRITES));
    (first, left_out.len(), last)
}

/// Keeps the two streams in step, in case they lead to the same place.
fn write(trace: &Trace, writes: &[Output]) -> io::Result<()> {
    for same_stream in writes.chunk_by(|a, b| a.stream == b.stream) {
        let stream: &mut dyn Write = match same_stream[0].stream {
            Stream::Stdout => &mut io::stdout().lock(),
            Stream::Stderr => &mut io::stderr().lock(),
        };
        let mut out = BufWriter::with_capacity(1 << 16, stream);
        same_stream.iter().try_for_each(|write| out.write_all(trace[write.text].as_bytes()))?;
        out.flush()?;
    }
    Ok(())
}
