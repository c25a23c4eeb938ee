//! A finished run, as plain immutable data. This module imports nothing else from the crate.
//!
//! Stepping moves a [`StepId`] through a [`Trace`]. Nothing is stored per step beyond the step
//! itself: jobs, promises and handles know the steps between which they existed, so the state at
//! any step is a search (see [`Trace::queued`] and its neighbours).

pub mod audit;
mod beginning;
mod builder;
mod choice;
mod ending;
mod fact;
mod hold;
mod ids;
mod inspection;
mod job;
mod occupancy;
mod place;
mod platform;
mod process;
mod promise;
mod repeat;
mod roster;
mod schedule;
mod siblings;
mod source;
mod state;
mod step;
mod testing;
mod texts;
mod time;

use std::ops::Index;

pub use builder::Builder;
pub use choice::{Choice, ChoiceKind};
pub use ending::{EndReason, Ending, Limit};
pub use fact::{Fact, Note, NoteKind, RenderSkip, Unused};
pub use hold::Hold;
pub use ids::{
    EntryId, FactId, FileId, FrameId, JobId, PlaceId, PromiseId, SiteId, StepId, TextId, TimingId,
};
pub use inspection::{ClickTarget, Inspection, Page, Scope, Variable};
pub use job::{Handle, Job, JobKind, Queue, Timing};
pub use occupancy::Members;
pub use place::{Place, PlaceKind, SourceFile, Span};
pub use platform::{ModuleKind, Platform, PlatformReason, Runtime};
pub use process::Process;
pub use promise::{Promise, PromiseState};
pub use repeat::{Answer, Charge, Inputs, Repeat};
pub use schedule::Schedule;
pub use siblings::{CallSite, Distinction};
pub use source::{Outline, RecordedFinding, Source};
pub use state::StackEntry;
pub use step::{Event, Frame, Output, Phase, Step, Stream};
pub use testing::{FakeClockChange, FakeTimer, TestEvent, TestStyle};
pub use texts::Texts;
pub use time::{Time, parse_amount};

/// Everything that happened in one run. Index it with any id: `trace[job]`, `trace[step]`.
#[derive(Debug, Default)]
pub struct Trace {
    pub source: Source,
    pub platform: Platform,
    /// The snippet comes first.
    pub files: Vec<SourceFile>,
    pub places: Vec<Place>,
    /// Never empty: the last step is always [`Event::End`].
    pub steps: Vec<Step>,
    pub frames: Vec<Frame>,
    pub jobs: Vec<Job>,
    pub timings: Vec<Timing>,
    pub promises: Vec<Promise>,
    pub handles: Vec<Handle>,
    /// In the order of their jobs.
    pub fake_timers: Vec<FakeTimer>,
    pub facts: Vec<Fact>,
    /// In the order of their steps.
    pub holds: Vec<Hold>,
    pub notes: Vec<Note>,
    pub output: Vec<Output>,
    /// The step at which each of Node's laps is first seen, with the lap's number.
    pub laps: Vec<(StepId, u32)>,
    /// The size of Node's thread pool, if the run starts it.
    pub pool_threads: u8,
    pub ending: Ending,
    pub texts: Texts,
    /// Only a trace that the model has just made has this, so no explanation may rest on it.
    pub repeat: Option<Repeat>,
    pub(crate) lookup: state::Lookup,
}

macro_rules! index_by {
    ($($id:ty => $table:ident: $row:ty),* $(,)?) => {$(
        impl Index<$id> for Trace {
            type Output = $row;

            fn index(&self, id: $id) -> &$row {
                &self.$table[id.index()]
            }
        }

        impl std::ops::IndexMut<$id> for Trace {
            fn index_mut(&mut self, id: $id) -> &mut $row {
                &mut self.$table[id.index()]
            }
        }
    )*};
}

index_by! {
    FactId => facts: Fact,
    FileId => files: SourceFile,
    FrameId => frames: Frame,
    JobId => jobs: Job,
    PlaceId => places: Place,
    PromiseId => promises: Promise,
    StepId => steps: Step,
    TimingId => timings: Timing,
}

impl Index<TextId> for Trace {
    type Output = str;

    fn index(&self, id: TextId) -> &str {
        self.texts.get(id)
    }
}

impl Trace {
    pub fn last_step(&self) -> StepId {
        StepId::new(self.steps.len() - 1)
    }

    pub fn step_ids(&self) -> impl DoubleEndedIterator<Item = StepId> + use<> {
        (0..self.steps.len()).map(StepId::new)
    }

    pub fn job_ids(&self) -> impl DoubleEndedIterator<Item = JobId> + use<> {
        (0..self.jobs.len()).map(JobId::new)
    }

    /// The user's own text at a place.
    pub fn source_at(&self, place: PlaceId) -> &str {
        let place = &self[place];
        &self[place.file].text[place.span.range()]
    }

    /// Where the program failed for want of something that it does not define, before it printed
    /// anything: the sign of an excerpt, and not of a lesson on errors.
    pub fn fragment_note(&self) -> Option<&Note> {
        let is_silent = self.output.iter().all(|write| write.stream == Stream::Stderr);
        self.notes.iter().find(|note| is_silent && matches!(note.kind, NoteKind::Missing { .. }))
    }

    /// The step at which the program first drew a random number.
    pub fn random_from(&self) -> Option<StepId> {
        self.notes.iter().find(|note| note.kind == NoteKind::Random).map(|note| note.step)
    }

    /// The text of each write, in order.
    pub fn writes(&self) -> impl Iterator<Item = &str> {
        self.output.iter().map(|write| &self[write.text])
    }

    /// All that the program wrote to one stream.
    pub fn printed(&self, stream: Stream) -> String {
        let writes = self.output.iter().filter(|write| write.stream == stream);
        writes.map(|write| &self[write.text]).collect()
    }
}
