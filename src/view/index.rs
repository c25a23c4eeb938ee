//! A run together with all that the panes look up in it. It is made off the UI thread, so that
//! no frame has to visit every step, job or line.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::landmarks::Landmarks;
use super::listing::Listing;
use super::printed::{Printed, printed_lines};
use crate::experiments::Run;
use crate::explain::{self, Finding, Narrator};
use crate::lang::Lang;
use crate::options::Options;
use crate::snippet::Snippet;
use crate::syntax::Language;
use crate::trace::{
    Event, Fact, FileId, JobId, Note, NoteKind, Phase, PromiseId, Queue, SourceFile, Step, StepId,
    Stream, Time, Timing, Trace,
};

pub struct IndexedRun {
    finished: Run,
    pub extent: Extent,
    /// One for each of the trace's files.
    pub listings: Vec<Arc<Listing>>,
    pub landmarks: Landmarks,
    pub needs: Needs,
    pub lines: Vec<Printed>,
    /// Each promise with each job that waits for it, by promise.
    pub handlers: Vec<(PromiseId, JobId)>,
    /// The promises that settle, in that order.
    pub settled: Vec<PromiseId>,
    /// For each thread of the pool, its work in order.
    pub threads: Vec<Vec<(Time, JobId)>>,
    /// The paints that came late, with all the frames lost so far.
    pub lost_frames: Vec<(StepId, u32)>,
    /// These two have one for each language.
    remarks: [OnceLock<Remarks>; 2],
    findings: [OnceLock<Vec<Finding>>; 2],
}

/// What there is to say about the text.
pub struct Remarks {
    /// What was repaired in the text, or looks wrong with it.
    pub on_text: Vec<String>,
    pub prediction: Option<Prediction>,
}

/// The output that the snippet's comments expect.
pub struct Prediction {
    pub text: String,
    pub is_right: bool,
}

/// How much of the program a trace covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// The first simulation is still going.
    Nothing,
    /// A step budget cut it short. Its last step is not the program's, and is never shown.
    Beginning,
    Whole,
}

/// The most that each pane ever has to show. Sizing by these keeps the layout still while stepping.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    pub stack: usize,
    pub waiting: usize,
    /// The longest that each queue gets.
    pub queues: [usize; Queue::COUNT],
    pub page: bool,
}

impl IndexedRun {
    pub fn new(finished: Run) -> Self {
        Self::reusing(&[], finished)
    }

    /// Takes over those of `known` listings whose text is the same.
    pub fn reusing(known: &[Arc<Listing>], finished: Run) -> Self {
        let Run { snippet, trace, .. } = &finished;
        let listing = |(index, file): (usize, &SourceFile)| {
            let language = match index {
                0 => snippet.language,
                _ => Snippet::from_text(&file.name, "").language,
            };
            let same = known.iter().find(|listing| listing.text == file.text).cloned();
            let listing =
                same.unwrap_or_else(|| Listing::plain(file.text.clone(), language).into());
            listing.colour();
            listing
        };
        let listings = trace.files.iter().enumerate().map(listing).collect();
        Self::assemble(finished, listings)
    }

    /// What there is to show before any trace: the source.
    pub fn awaited(snippet: Snippet, options: Options) -> Self {
        let mut trace = Trace::default();
        trace.platform.runtime = options.model.runtime.unwrap_or_default();
        trace.files.push(SourceFile { name: snippet.name.clone(), text: snippet.text.clone() });
        let (time, event, phase) = (Time::ZERO, Event::End, Phase::Script);
        trace.steps.push(Step { time, event, frame: None, at: None, job: None, phase });
        let listings = vec![Arc::new(Listing::plain(snippet.text.clone(), snippet.language))];
        let run = Self::assemble(Run::new(snippet, options, trace), listings);
        run.covering(Extent::Nothing)
    }

    pub fn covering(self, extent: Extent) -> Self {
        Self { extent, ..self }
    }

    /// The last step that may be shown.
    pub fn last_step(&self) -> StepId {
        let last = self.trace.last_step().index();
        StepId::new(last.saturating_sub(usize::from(self.extent == Extent::Beginning)))
    }

    pub fn listing(&self, file: FileId) -> &Listing {
        &self.listings[file.index()]
    }

    pub fn findings(&self, lang: Lang) -> &[Finding] {
        self.findings[lang as usize].get_or_init(|| match self.extent {
            Extent::Whole => explain::findings(&Narrator::new(&self.trace, lang)),
            _ => Vec::new(),
        })
    }

    pub fn remarks(&self, lang: Lang) -> &Remarks {
        self.remarks[lang as usize].get_or_init(|| Remarks {
            on_text: self.snippet.notes(lang),
            prediction: self.snippet.prediction().map(|lines| {
                let text = lines.join("\n");
                Prediction {
                    is_right: explain::is_answer(&text, &self.trace.printed(Stream::Stdout)),
                    text,
                }
            }),
        })
    }

    /// The options that run this again on the same date.
    pub fn repeating(&self) -> Options {
        Options { epoch_ms: self.trace.epoch_ms(), ..self.options.clone() }
    }

    /// Where the user's other files are, if the snippet is on disk.
    pub fn neighbours(&self) -> impl Iterator<Item = PathBuf> {
        let folder = self.snippet.path.as_deref().and_then(Path::parent);
        self.trace.files[1..].iter().filter_map(move |file| Some(folder?.join(&file.name)))
    }

    /// Whether stand-ins would take it further.
    pub fn lacks_context(&self) -> bool {
        let is_missing = |note: &Note| matches!(note.kind, NoteKind::Missing { .. });
        !self.options.model.stand_ins && self.trace.notes.iter().take(100).any(is_missing)
    }

    pub fn uses_pool(&self) -> bool {
        self.threads.iter().any(|work| !work.is_empty())
    }

    fn assemble(finished: Run, listings: Vec<Arc<Listing>>) -> Self {
        let Run { snippet, trace, .. } = &finished;
        let mut handlers: Vec<_> =
            trace.job_ids().filter_map(|job| Some((trace[job].promise?, job))).collect();
        handlers.retain(|&(_, job)| trace[job].waited());
        handlers.sort_unstable();
        let mut settled: Vec<_> = (0..trace.promises.len()).map(PromiseId::new).collect();
        settled.retain(|&promise| trace[promise].settled.is_some());
        settled.sort_by_key(|&promise| trace[promise].settled);
        Self {
            extent: Extent::Whole,
            landmarks: Landmarks::of(trace),
            needs: Needs::of(trace, snippet),
            lines: printed_lines(trace),
            threads: threads(trace),
            lost_frames: lost_frames(trace),
            remarks: Default::default(),
            findings: Default::default(),
            handlers,
            settled,
            finished,
            listings,
        }
    }
}

impl Deref for IndexedRun {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.finished
    }
}

impl Needs {
    /// Looks at a bounded number of steps. Asking also builds the trace's own search structures.
    fn of(trace: &Trace, snippet: &Snippet) -> Self {
        const SAMPLES: usize = 400;
        let in_browser = trace.platform.runtime.is_browser();
        let has_dom = snippet.language == Language::Html || snippet.text.contains("document.");
        let mut needs = Self { page: in_browser && has_dom, ..Self::default() };
        for step in trace.step_ids().step_by(trace.steps.len().div_ceil(SAMPLES)) {
            let waiting = trace.waiting_on_clock(step, 0).total
                + trace.waiting_on_promises(step, 0).total
                + trace.open_handles(step, 0).total;
            needs.waiting = needs.waiting.max(waiting);
            needs.stack = needs.stack.max(trace.depth(step) as usize);
            for &queue in Queue::of(trace.platform.runtime) {
                let longest = &mut needs.queues[queue as usize];
                *longest = trace.queued(queue, step, 0).total.max(*longest);
            }
        }
        for job in &trace.jobs {
            needs.queues[job.queue as usize] = needs.queues[job.queue as usize].max(1);
        }
        trace.prepare_queues();
        trace.awaited_at(StepId::FIRST);
        trace.callback_starts();
        trace.phase_starts();
        needs
    }
}

fn threads(trace: &Trace) -> Vec<Vec<(Time, JobId)>> {
    let mut threads = vec![Vec::new(); trace.pool_threads.into()];
    for job in trace.job_ids() {
        if let Some(Timing::Pool { begins, thread, .. }) = trace[job].timing.map(|id| trace[id])
            && let Some(work) = threads.get_mut(usize::from(thread).wrapping_sub(1))
        {
            work.push((begins, job));
        }
    }
    threads.iter_mut().for_each(|work| work.sort_unstable());
    threads
}

fn lost_frames(trace: &Trace) -> Vec<(StepId, u32)> {
    if !trace.platform.runtime.is_browser() {
        return Vec::new();
    }
    let mut total = 0_u32;
    let late_paint = |step: StepId| match trace[step].event {
        Event::Fact(fact) => match trace[fact] {
            Fact::Paint { frames_lost: lost @ 1.. } => {
                total = total.saturating_add(lost);
                Some((step, total))
            }
            _ => None,
        },
        _ => None,
    };
    trace.step_ids().filter_map(late_paint).collect()
}
