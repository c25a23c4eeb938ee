//! Which lines of the output a student can be asked for.

use crate::explain::{Line, lines};
use crate::trace::{EndReason, Stream, Trace};

/// The output with one line for each error: without stack traces, and without the source line and
/// the version that Node prints as it dies.
pub fn answers(trace: &Trace) -> Vec<Line<'_>> {
    let mut lines = lines(trace);
    if let EndReason::Uncaught { message } | EndReason::UnhandledRejection { message, .. } =
        &trace.ending.reason
        && let Some(dump) = trace.output.last().filter(|write| write.stream == Stream::Stderr)
    {
        lines.retain(|line| line.step != dump.step);
        lines.push(Line { step: dump.step, stream: dump.stream, text: message.into() });
    }
    lines.dedup_by(|line, above| line.step == above.step && line.text.starts_with("    at "));
    lines
}
