//! The output as lines, any of which can be had at once as it stood at any step.

use super::index::IndexedRun;
use crate::explain;
use crate::trace::{Output, StepId, Trace};

/// Where a line of output begins.
#[derive(Clone, Copy, Debug)]
pub struct Printed {
    pub write: u32,
    pub offset: u32,
}

impl IndexedRun {
    /// The step that began a line of output.
    pub fn printed_at(&self, line: usize) -> StepId {
        self.trace.output[self.lines[line].write as usize].step
    }

    /// How many lines of output have been begun by a step.
    pub fn lines_until(&self, step: StepId) -> usize {
        let writes = self.trace.output_until(step).len();
        self.lines.partition_point(|line| (line.write as usize) < writes)
    }

    /// A whole line of output.
    pub fn line(&self, line: usize) -> explain::Line<'static> {
        let Output { step, stream, .. } = self.trace.output[self.lines[line].write as usize];
        explain::Line {
            step,
            stream,
            text: self.line_pieces(line, self.trace.last_step()).collect(),
        }
    }

    /// What had been written of a line of output by a step, piece by piece.
    pub fn line_pieces(&self, line: usize, step: StepId) -> impl Iterator<Item = &str> {
        let (start, next) = (self.lines[line], self.lines.get(line + 1).copied());
        let writes = self.trace.output_until(step).iter().enumerate().skip(start.write as usize);
        writes.map_while(move |(index, write)| {
            let (index, text) = (index as u32, &self.trace[write.text]);
            let from = if index == start.write { start.offset as usize } else { 0 };
            let to = match next {
                Some(next) if index > next.write => return None,
                Some(next) if index == next.write => next.offset as usize,
                _ => text.len(),
            };
            Some(text[from..to].trim_end_matches(['\n', '\r']))
        })
    }
}

pub fn printed_lines(trace: &Trace) -> Vec<Printed> {
    let mut lines = Vec::new();
    let mut is_open = false;
    for (write, output) in (0..).zip(&trace.output) {
        let mut offset = 0;
        for piece in trace[output.text].split_inclusive('\n') {
            if !is_open {
                lines.push(Printed { write, offset });
            }
            offset += piece.len() as u32;
            is_open = !piece.ends_with('\n');
        }
    }
    lines
}
