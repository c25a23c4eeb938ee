//! Opens a JSON recording, as it was recorded.

mod alignment;
mod error;
mod header;
mod outline;

use std::io::Read;
use std::iter;
use std::mem::take;
use std::sync::Arc;

pub use error::ReplayError;

use super::Visit;
use super::wire::Listed;
use crate::experiments::Run;
use crate::options::{Limits, Options};
use crate::snippet::Snippet;
use crate::trace::{StepId, Trace};
use error::damaged;

/// A recording that has been read and checked. Nothing has been run yet.
#[derive(Debug)]
pub struct Recorded {
    snippet: Snippet,
    options: Options,
    /// Format 1 has none.
    trace: Option<Trace>,
    /// The other loops of a traced command, and how many of them come first.
    other_loops: Option<(Vec<Trace>, usize)>,
    listed: Vec<Listed>,
    /// How many steps the run had.
    steps: usize,
    is_tour: bool,
}

#[derive(Debug)]
pub struct Replay {
    pub run: Run,
    /// The steps that someone visited; `None` if the recording is of the run itself.
    pub visits: Option<Vec<Visit>>,
}

impl Recorded {
    /// Whether a file that starts with these bytes is meant to be a recording.
    pub fn begins(bytes: &[u8]) -> bool {
        encoding_rs::UTF_8.decode(bytes).0.trim_start().starts_with(header::OPENING)
    }

    /// A recording may lower `limits`, but never raise them.
    pub fn read(input: impl Read, limits: Limits) -> Result<Self, ReplayError> {
        let (mut bytes, max_bytes) = (Vec::new(), u64::from(limits.max_memory) << 20);
        if input.take(max_bytes).read_to_end(&mut bytes).map_err(ReplayError::Unreadable)? as u64
            == max_bytes
        {
            return Err(ReplayError::TooLarge);
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let mut header = header::read(lines.next().ok_or(ReplayError::NotARecording)?.0)?;

        // Of a stored trace's lines, only those are needed that say more than the trace.
        let needs_all = header.visited || header.trace.is_none();
        let (mut listed, mut found) = (Vec::new(), 0);
        for (line, number) in lines {
            found += 1;
            if needs_all || line.contains(r#""data""#) {
                listed.push(
                    serde_json::from_str::<Listed>(line).map_err(|error| damaged(number, error))?,
                );
            }
        }
        if found < header.records {
            return Err(ReplayError::CutShort { found, expected: header.records });
        }

        let in_header = |cause| damaged(1, cause);
        let snippet = header::snippet(&header.snippet).map_err(in_header)?;
        let writes = listed.iter().filter_map(Listed::write);
        let trace = header.trace.take().map(|stored| stored.open(&snippet.text, writes, max_bytes));
        let others = take(&mut header.other_loops).into_iter();
        let others = others.map(|stored| stored.open(&snippet.text, iter::empty(), max_bytes));
        let others = others.collect::<Result<Vec<_>, _>>().map_err(in_header)?;
        Ok(Self {
            other_loops: header.loops_before.map(|before| (others, before)),
            trace: trace.transpose().map_err(in_header)?,
            steps: header.steps,
            is_tour: header.visited,
            options: header::options(header, limits).map_err(in_header)?,
            snippet,
            listed,
        })
    }

    /// The `TZ` in which the program must run again, if it does.
    pub fn time_zone(&self) -> &str {
        self.options.inputs.as_ref().map_or("", |inputs| &inputs.time_zone)
    }

    /// For format 1, this runs the program, to fill in what the recording does not hold.
    pub fn open(mut self) -> Replay {
        let (run, steps): (_, Vec<StepId>) = match self.trace.take() {
            Some(trace) => {
                let steps =
                    self.listed.iter().map(|it| it.step_id().min(trace.last_step())).collect();
                let mut run = Run::new(self.snippet, self.options, trace);
                if let Some((others, before)) = self.other_loops {
                    let mut loops: Vec<_> = others.into_iter().map(Arc::new).collect();
                    loops.insert(before.min(loops.len()), Arc::clone(&run.trace));
                    run.loops = loops.into();
                }
                (run, steps)
            }
            None => alignment::agreeing_run(&self).unwrap_or_else(|| outline::run(&self)),
        };
        let visit = |(step, listed): (StepId, Listed)| Visit { step, notes: listed.notes };
        let visits = self.is_tour.then(|| steps.into_iter().zip(self.listed).map(visit).collect());
        Replay { run, visits }
    }

    /// Each step that is listed, once, in the order of the run.
    fn in_order(&self) -> Vec<&Listed> {
        let mut listed: Vec<_> = self.listed.iter().collect();
        listed.sort_by_key(|listed| listed.step);
        listed.dedup_by_key(|listed| listed.step);
        listed
    }

    /// Takes a step for each of [`in_order`](Self::in_order), and gives one for each line.
    fn for_each_line(&self, in_order: &[&Listed], steps: &[StepId]) -> Vec<StepId> {
        let step = |line: &Listed| steps[in_order.partition_point(|it| it.step < line.step)];
        self.listed.iter().map(step).collect()
    }
}
