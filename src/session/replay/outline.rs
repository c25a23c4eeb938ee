//! A trace made of the steps that a recording in format 1 lists, and of nothing else.

use rustc_hash::FxHashMap;

use super::Recorded;
use crate::experiments::Run;
use crate::session::wire::{Listed, ListedFinding};
use crate::syntax::{self, Language};
use crate::trace::{
    Answer, Builder, EndReason, Ending, Event, Fact, FileId, Job, JobId, JobKind, Limit, Note,
    NoteKind, Outline, Phase, PlaceId, PlaceKind, PlatformReason, Queue, RecordedFinding, Source,
    SourceFile, StepId, Stream, Time,
};

/// No recording of ours has a deeper stack.
const DEEPEST: u32 = 20_000;

/// The run, and the step in it of each of the recording's lines.
pub fn run(recorded: &Recorded) -> (Run, Vec<StepId>) {
    let listed = recorded.in_order();
    let mut outliner = Outliner::new(recorded);
    let mut steps = Vec::new();
    let mut ending = Ending {
        reason: EndReason::Limit(Limit::Recording),
        exit_code: Ending::EXIT_STOPPED,
        at: None,
    };
    for (index, this) in listed.iter().enumerate() {
        let next = listed.get(index + 1).copied();
        steps.push(outliner.add(this, next));
        if let (Some(exit_code), None) = (this.exit, next) {
            ending.exit_code = exit_code;
            if exit_code != Ending::EXIT_STOPPED {
                ending.reason = EndReason::Drained;
            }
            let step = |finding: &ListedFinding| {
                steps[listed.partition_point(|it| it.step < finding.step).min(index)]
            };
            this.findings.iter().for_each(|finding| outliner.add_finding(finding, step(finding)));
        }
    }

    let mut trace = outliner.trace.finish(ending);
    trace.source = Source::Outline(outliner.outline);
    trace.platform.runtime = recorded.options.model.runtime.unwrap_or_default();
    trace.platform.module =
        recorded.options.model.module.or(recorded.snippet.module).unwrap_or_default();
    trace.platform.reason = PlatformReason::Asked;
    let kind = NoteKind::Outlined { listed: listed.len() as u32, steps: recorded.steps as u32 };
    trace.notes.push(Note { step: StepId::FIRST, at: None, kind });
    let run = Run::new(recorded.snippet.clone(), recorded.options.clone(), trace);
    (run, recorded.for_each_line(&listed, &steps))
}

struct Outliner<'a> {
    recorded: &'a Recorded,
    trace: Builder,
    outline: Outline,
    /// By their numbers in the recording.
    jobs: FxHashMap<u32, JobId>,
    /// The name of each function that is the only one to start on its line.
    functions: FxHashMap<(FileId, u32), Option<String>>,
}

impl<'a> Outliner<'a> {
    fn new(recorded: &'a Recorded) -> Self {
        let mut outliner = Self {
            recorded,
            trace: Builder::default(),
            outline: Outline::default(),
            jobs: FxHashMap::default(),
            functions: FxHashMap::default(),
        };
        let snippet = &recorded.snippet;
        outliner.add_file(&snippet.name, &snippet.text, snippet.language);
        outliner
    }

    fn add(&mut self, listed: &Listed, next: Option<&Listed>) -> StepId {
        let phases = Phase::NODE_RING.into_iter().chain(Phase::BROWSER_RING).chain([Phase::Exit]);
        self.trace.phase =
            phases.into_iter().find(|it| it.key() == listed.phase).unwrap_or_default();
        self.trace.time = self.trace.time.max(Time::from_ms_f64(listed.ms));
        listed.lap.into_iter().for_each(|lap| self.trace.enter_lap(lap));
        let sentence = self.trace.texts.push(&listed.text);
        self.outline.sentences.push(sentence);

        let at = self.place(listed.file.as_deref(), listed.line);
        let left = self.trace.frame;
        let event = self.event(listed, next, at);
        if matches!(event, Some(Event::Dequeue(_))) || listed.event == "call" {
            self.unwind_to(listed.depth.saturating_sub(1));
        }
        self.reach_depth(listed, at);
        match (event, listed.event.as_str(), left) {
            (Some(event), ..) => self.trace.step(event, at),
            (None, "return", Some(left)) => self.trace.step(Event::Return(left), at),
            (None, "suspend", Some(left)) => self.trace.step(Event::Suspend(left), at),
            (None, event, _) => self.trace.fact(Fact::Recorded { event: event.to_owned() }, at),
        }
    }

    /// The event, where the recording holds all that it takes. This also follows which job runs.
    fn event(
        &mut self,
        listed: &Listed,
        next: Option<&Listed>,
        at: Option<PlaceId>,
    ) -> Option<Event> {
        if matches!(&*listed.event, "phase" | "sleep" | "paint" | "render-skipped" | "end") {
            self.trace.running = None;
        }
        let event = match &*listed.event {
            "statement" => Event::Statement,
            "debugger" => Event::Debugger,
            "call" => Event::Call,
            "resume" => Event::Resume,
            "wait" => Event::Wait(self.job(listed, at)?),
            "enqueue" => Event::Enqueue(self.job(listed, at)?),
            "cancel" => Event::Cancel(self.job(listed, at)?),
            "dequeue" | "start" => {
                self.trace.running = self.job(listed, at);
                Event::Dequeue(self.trace.running?)
            }
            "output" => {
                let is_stderr = listed.stream.as_deref() == Some(Stream::Stderr.key());
                let stream = if is_stderr { Stream::Stderr } else { Stream::Stdout };
                self.trace.add_write(stream, listed.data.as_deref()?)
            }
            "phase" => Event::Phase {
                idle: next.is_some_and(|next| next.event == "phase" || next.event == "end"),
            },
            "end" if next.is_none() => Event::End,
            _ => return None,
        };
        Some(event)
    }

    fn job(&mut self, listed: &Listed, at: Option<PlaceId>) -> Option<JobId> {
        if let Some(&known) = self.jobs.get(&listed.job?) {
            // A job that is queued again after it has run would be its own cause.
            let starts = matches!(&*listed.event, "dequeue" | "start" | "cancel");
            return if starts { self.jobs.remove(&listed.job?) } else { Some(known) };
        }
        let queues = Queue::of(self.recorded.options.model.runtime.unwrap_or_default());
        let queue = queues.iter().find(|queue| Some(queue.key()) == listed.queue.as_deref());
        let queue = queue.copied().unwrap_or(Queue::Direct);
        let label = self.trace.name(listed.label.as_deref()?);
        let job = Job::new(usual_kind(queue), queue, at, self.trace.next_step());
        let job = JobId::push(&mut self.trace.jobs, job);
        self.outline.labels.push(label);
        self.jobs.insert(listed.job?, job);
        Some(job)
    }

    fn unwind_to(&mut self, depth: u32) {
        while self.trace.depth() > depth {
            self.trace.pop_frame();
        }
    }

    /// The recording has only the stack's depth. A function is named where its line leaves no doubt.
    fn reach_depth(&mut self, listed: &Listed, at: Option<PlaceId>) {
        self.unwind_to(listed.depth);
        let Some(place) = at.map(|at| self.trace[at]) else { return };
        let (file, line) = (place.file, place.span.line);
        while self.trace.depth() < listed.depth.min(DEEPEST) {
            let is_entered = self.trace.depth() + 1 == listed.depth
                && matches!(&*listed.event, "call" | "dequeue");
            let name = self.functions.get(&(file, line)).filter(|_| is_entered);
            let name = self.trace.name(name.and_then(Option::as_deref).unwrap_or("…"));
            let kind = if listed.step == 1 { PlaceKind::TopLevel } else { PlaceKind::Function };
            let Some(function) = self.trace.line(file, line, kind, Some(name)) else { return };
            let called_from = self.trace.steps.last().and_then(|step| step.at);
            self.trace.push_frame(function, called_from);
        }
    }

    fn add_finding(&mut self, finding: &ListedFinding, step: StepId) {
        let at = self.place(finding.file.as_deref(), finding.line);
        let (kind, message) = (self.trace.name(&finding.kind), self.trace.name(&finding.message));
        self.outline.findings.push(RecordedFinding { kind, step, at, message });
    }

    fn place(&mut self, file: Option<&str>, line: Option<u32>) -> Option<PlaceId> {
        let file = file.map_or(Some(FileId::FIRST), |name| self.file(name))?;
        self.trace.line(file, line?, PlaceKind::Statement, None)
    }

    /// A file other than the snippet is among the answers that the run got from the disk.
    fn file(&mut self, name: &str) -> Option<FileId> {
        if let Some(known) = self.trace.files.iter().position(|file| file.name == name) {
            return Some(FileId::new(known));
        }
        let tail = format!("/{}", name.trim_start_matches("../"));
        let answers = self.recorded.options.inputs.as_ref()?.answers.iter();
        let read = answers
            .filter(|(question, _)| question.starts_with("import ") && question.ends_with(&tail));
        let (_, Answer::Text(text)) = read.min_by_key(|(question, _)| question.len())? else {
            return None;
        };
        Some(self.add_file(name, text, Language::JavaScript))
    }

    fn add_file(&mut self, name: &str, text: &str, language: Language) -> FileId {
        let file = FileId::push(
            &mut self.trace.files,
            SourceFile { name: name.to_owned(), text: text.into() },
        );
        let points =
            syntax::programs(text, language).into_iter().flat_map(|program| program.points);
        for point in points
            .filter(|point| matches!(point.kind, PlaceKind::Function | PlaceKind::AsyncFunction))
        {
            let function = self.functions.entry((file, point.span.line));
            function.and_modify(|name| *name = None).or_insert(point.name);
        }
        file
    }
}

/// It decides only how a job is drawn, since its label is the recorded one.
fn usual_kind(queue: Queue) -> JobKind {
    match queue {
        Queue::Direct => JobKind::Script,
        Queue::Microtask => JobKind::Then,
        Queue::NextTick => JobKind::NextTick,
        Queue::Timers => JobKind::Timeout,
        Queue::Check => JobKind::Immediate,
        Queue::Close => JobKind::Close,
        Queue::Input => JobKind::Input,
        Queue::AnimationFrame => JobKind::AnimationFrame,
        Queue::Idle => JobKind::IdleCallback,
        _ => JobKind::Event,
    }
}
