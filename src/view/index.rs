//! A run together with all that the panes look up in it. It is made off the UI thread, so that
//! no frame has to visit every step, job or line.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::closer::Closer;
use super::landmarks::Landmarks;
use super::listing::Listing;
use super::needs::Needs;
use super::passages::Passages;
use super::printed::{Printed, printed_lines};
use super::waterfall::Waterfall;
use crate::experiments::Run;
use crate::explain::{self, Finding, Narrator, Races};
use crate::lang::Lang;
use crate::options::Options;
use crate::snippet::Snippet;
use crate::trace::{
    Event, FileId, JobId, JobKind, Note, NoteKind, Phase, PromiseId, SourceFile, Step, StepId,
    Stream, Time, Timing, Trace,
};

const JOBS_SORTED_AT_ONCE: usize = 1_000;
/// A longer run is indexed on two.
const STEPS_FOR_ONE_THREAD: usize = 50_000;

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
    /// Each job with the line that made it, by line and then by age.
    by_line: Vec<((FileId, u32), JobId)>,
    /// These two have one with other people's jobs folded, and one with all jobs.
    passages: [OnceLock<Passages>; 2],
    waterfalls: [OnceLock<Waterfall>; 2],
    /// These two have one for each language.
    remarks: [OnceLock<Remarks>; 2],
    findings: [OnceLock<Vec<Finding>>; 2],
    /// Once the run has been audited.
    pub closer: OnceLock<Closer>,
    /// Once a search for races has had all the time that it wanted.
    pub races: OnceLock<Arc<Races>>,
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

    pub fn passages(&self, all_jobs: bool) -> &Passages {
        self.passages[usize::from(all_jobs)].get_or_init(|| Passages::of(&self.trace, !all_jobs))
    }

    /// The first call takes a look at every job.
    pub fn waterfall(&self, all_jobs: bool) -> &Waterfall {
        self.waterfalls[usize::from(all_jobs)].get_or_init(|| Waterfall::of(&self.trace, !all_jobs))
    }

    /// The waterfall, unless it would have to be waited for.
    pub fn ready_waterfall(&self, all_jobs: bool) -> Option<&Waterfall> {
        let is_quick = self.trace.jobs.len() <= JOBS_SORTED_AT_ONCE;
        is_quick.then(|| self.waterfall(all_jobs)).or(self.waterfalls[usize::from(all_jobs)].get())
    }

    /// The jobs that a line has made by a step, the latest first.
    pub fn made_by(&self, line: (FileId, u32), step: StepId) -> impl Iterator<Item = JobId> {
        let is_earlier = |&(at, job): &(_, JobId)| (at, self.trace[job].created) <= (line, step);
        let earlier = self.by_line[..self.by_line.partition_point(is_earlier)].iter().rev();
        earlier.map_while(move |&(at, job)| (at == line).then_some(job))
    }

    pub fn findings(&self, lang: Lang) -> &[Finding] {
        if let Some(closer) = self.closer.get() {
            return &closer.findings[lang as usize];
        }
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
        let trace = &Arc::clone(trace);
        if trace.steps.len() > STEPS_FOR_ONE_THREAD {
            let trace = Arc::clone(trace);
            thread::spawn(move || prepare_distinctions(&trace));
        }
        let mut handlers: Vec<_> =
            trace.job_ids().filter_map(|job| Some((trace[job].promise?, job))).collect();
        handlers.retain(|&(_, job)| trace[job].waited());
        handlers.sort_unstable();
        let mut settled: Vec<_> = (0..trace.promises.len()).map(PromiseId::new).collect();
        settled.retain(|&promise| trace[promise].settled.is_some());
        settled.sort_by_key(|&promise| trace[promise].settled);
        let indexed = Self {
            lost_frames: lost_frames(trace.paints()),
            by_line: jobs_by_line(trace),
            passages: [Passages::of(trace, true).into(), OnceLock::new()],
            waterfalls: Default::default(),
            extent: Extent::Whole,
            landmarks: Landmarks::of(trace),
            needs: Needs::of(trace, snippet),
            lines: printed_lines(trace),
            threads: threads(trace),
            remarks: Default::default(),
            findings: Default::default(),
            closer: OnceLock::new(),
            races: OnceLock::new(),
            handlers,
            settled,
            finished,
            listings,
        };
        prepare_lookups(trace);
        indexed
    }
}

impl Deref for IndexedRun {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.finished
    }
}

/// No frame is to wait for what the trace builds when it is first asked.
fn prepare_lookups(trace: &Trace) {
    trace.prepare_queues();
    trace.awaited_at(StepId::FIRST);
    trace.callback_starts();
    trace.phase_starts();
    trace.settled_at(StepId::FIRST).next();
    prepare_distinctions(trace);
}

/// This takes about as long as all the rest.
fn prepare_distinctions(trace: &Trace) {
    trace.job_ids().take(1).for_each(|job| _ = trace.distinction(job));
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

fn jobs_by_line(trace: &Trace) -> Vec<((FileId, u32), JobId)> {
    let with_line = |job: JobId| {
        let place = trace[trace[job].at.filter(|_| trace[job].kind != JobKind::Script)?];
        Some(((place.file, place.span.line), job))
    };
    let mut jobs: Vec<_> = trace.job_ids().filter_map(with_line).collect();
    jobs.sort_by_key(|&(line, job)| (line, trace[job].created));
    jobs
}

fn lost_frames(paints: &[(StepId, u32)]) -> Vec<(StepId, u32)> {
    let mut total = 0_u32;
    let so_far = |&(step, lost): &(StepId, u32)| {
        total = total.saturating_add(lost);
        (step, total)
    };
    paints.iter().filter(|&&(_, lost)| lost > 0).map(so_far).collect()
}
