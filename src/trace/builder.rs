//! Makes a trace, whatever the events come from.

use std::mem::take;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

use super::{
    Ending, Event, Fact, FactId, FileId, Frame, FrameId, JobId, Output, Phase, Place, PlaceId,
    PlaceKind, Queue, Span, Step, StepId, Stream, TextId, Time, Trace,
};

/// A trace under construction, whose tables can be read and added to directly.
///
/// Each step is stamped with the fields below, so set those first. A job needs only its `created`
/// step: the others are worked out from the events at the end.
#[derive(Debug, Default)]
pub struct Builder {
    pub time: Time,
    pub phase: Phase,
    pub running: Option<JobId>,
    /// The top of the call stack.
    pub frame: Option<FrameId>,
    trace: Trace,
    names: FxHashMap<Box<str>, TextId>,
    lines: FxHashMap<(FileId, u32, Option<TextId>, PlaceKind), PlaceId>,
    /// For each file, the span of each of its lines, once one has been asked for.
    line_spans: FxHashMap<FileId, Vec<Span>>,
}

impl Builder {
    /// A text that comes up often, and is kept once.
    pub fn name(&mut self, name: &str) -> TextId {
        if let Some(&known) = self.names.get(name) {
            return known;
        }
        let text = self.trace.texts.push(name);
        self.names.insert(name.into(), text);
        text
    }

    /// A place of which only the line is known, if the file has that line.
    pub fn line(
        &mut self,
        file: FileId,
        line: u32,
        kind: PlaceKind,
        name: Option<TextId>,
    ) -> Option<PlaceId> {
        let text = &self.trace.files.get(file.index())?.text;
        let spans = self.line_spans.entry(file).or_insert_with(|| line_spans(text));
        let span = *spans.get(line.checked_sub(1)? as usize)?;
        let add = || PlaceId::push(&mut self.trace.places, Place { file, span, kind, name });
        Some(*self.lines.entry((file, line, name, kind)).or_insert_with(add))
    }

    /// The id that the next step will have.
    pub fn next_step(&self) -> StepId {
        StepId::new(self.trace.steps.len())
    }

    pub fn step(&mut self, event: Event, at: Option<PlaceId>) -> StepId {
        let Self { time, phase, running: job, frame, .. } = *self;
        StepId::push(&mut self.trace.steps, Step { time, event, frame, at, job, phase })
    }

    pub fn print(&mut self, stream: Stream, text: &str, at: Option<PlaceId>) -> StepId {
        let event = self.add_write(stream, text);
        self.step(event, at)
    }

    /// Keeps a write, and returns the event that must be the next step.
    pub fn add_write(&mut self, stream: Stream, text: &str) -> Event {
        let write = Output { step: self.next_step(), stream, text: self.trace.texts.push(text) };
        self.trace.output.push(write);
        Event::Output(self.trace.output.len() as u32 - 1)
    }

    pub fn fact(&mut self, fact: Fact, at: Option<PlaceId>) -> StepId {
        let fact = FactId::push(&mut self.trace.facts, fact);
        self.step(Event::Fact(fact), at)
    }

    /// Says that the next step is in this lap of Node's loop.
    pub fn enter_lap(&mut self, lap: u32) {
        if self.trace.laps.last().map_or(0, |&(_, last)| last) != lap {
            self.trace.laps.push((self.next_step(), lap));
        }
    }

    pub fn push_frame(&mut self, function: PlaceId, called_from: Option<PlaceId>) -> FrameId {
        let (parent, depth) = (self.frame, self.depth() + 1);
        let frame = Frame { function, parent, called_from, depth };
        *self.frame.insert(FrameId::push(&mut self.trace.frames, frame))
    }

    /// Returns the frame that has left.
    pub fn pop_frame(&mut self) -> Option<FrameId> {
        let left = self.frame?;
        self.frame = self.trace[left].parent;
        Some(left)
    }

    pub fn depth(&self) -> u32 {
        self.frame.map_or(0, |frame| self.trace[frame].depth)
    }

    /// Adds the last step, unless it is there, and leaves the builder empty.
    pub fn finish(&mut self, ending: Ending) -> Trace {
        if self.trace.steps.last().is_none_or(|last| last.event != Event::End) {
            self.step(Event::End, ending.at);
        }
        let mut trace = take(self).trace;
        trace.ending = ending;
        date_jobs(&mut trace);
        trace
    }
}

impl Deref for Builder {
    type Target = Trace;

    fn deref(&self) -> &Trace {
        &self.trace
    }
}

impl DerefMut for Builder {
    fn deref_mut(&mut self) -> &mut Trace {
        &mut self.trace
    }
}

/// Each line of a text, without the blanks at its ends.
fn line_spans(text: &str) -> Vec<Span> {
    let mut offset = 0;
    let span = |(line, number): (&str, u32)| {
        let start = offset + line.len() - line.trim_start().len();
        offset += line.len() + 1;
        Span { start: start as u32, end: (start + line.trim().len()) as u32, line: number }
    };
    text.split('\n').zip(1..).map(span).collect()
}

/// Gives each job the steps at which it was queued, left its queue and ended.
fn date_jobs(trace: &mut Trace) {
    for job in &mut trace.jobs {
        (job.queued, job.left) = (None, None);
    }
    for id in trace.step_ids() {
        let Step { event, job: running, .. } = trace[id];
        match event {
            Event::Enqueue(job) => trace[job].queued = Some(id),
            Event::Dequeue(job) if trace[job].queue == Queue::Direct => {
                (trace[job].queued, trace[job].left) = (Some(id), Some(id));
            }
            Event::Dequeue(job) => trace[job].left = Some(id),
            Event::Cancel(job) => (trace[job].left, trace[job].cancelled) = (Some(id), true),
            _ => {}
        }
        if let Some(running) = running {
            trace[running].ended = Some(id);
        }
    }
}
