//! From one loop's log to a trace.
//!
//! A first pass looks ahead, for what no event says when it happens: the moment at which a
//! microtask is queued, and the phase of a callback. A second writes the steps.

mod callbacks;
mod ending;
mod file;
mod kinds;
mod microtasks;
mod promises;
mod resources;
mod sources;
mod stack;
mod turns;

use std::path::Path;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use ending::Status;

use super::log::{Callback, Id, Log, Logged, Raw};
use crate::trace::{
    Builder, Ending, Event, Fact, FrameId, JobId, PlaceId, Platform, Process, PromiseId, Runtime,
    StepId, TextId, Time, Trace,
};
use kinds::Kinds;
use stack::Site;

/// A stretch of one callback without any event gets a step of its own from this length on.
const SHORTEST_BLOCK: Time = Time::ms(10);
/// Likewise for the recorder's own work.
const SHORTEST_OWN_WORK: Time = Time::ms(2);

/// What a log does not say about itself.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    /// Where the command was run.
    pub folder: &'a Path,
    pub has_probes: bool,
    /// It is known only of the process that the command itself is.
    pub status: Option<&'a Status>,
    /// Until when, on its own clock, the loop is known to have been alive.
    pub ended: Option<Time>,
}

/// Takes any log, however damaged.
pub fn read(log: &Log, circumstances: Circumstances) -> Trace {
    let events = log.events();
    let mut reader = Reader::new(log, &events, circumstances);
    for (index, logged) in events.iter().enumerate() {
        reader.take(index, logged);
    }
    reader.finish(circumstances)
}

struct Reader<'l> {
    log: &'l Log,
    kinds: Kinds<'l>,
    microtasks: microtasks::Microtasks,
    turns: Vec<turns::Turn>,
    turns_taken: usize,
    /// The index of the last event that counted polls, and its count.
    last_lap: Option<(usize, u32)>,
    /// The resources whose callback comes.
    answered: FxHashSet<Id>,
    /// The loop never ran dry, so a request may be left without its answer.
    is_cut_short: bool,

    sources: sources::Sources<'l>,
    sites: Vec<Option<Rc<Site<'l>>>>,
    no_site: Rc<Site<'l>>,
    /// The top level of the user's main file, as a script or as an ES module, until it starts.
    script: Option<PlaceId>,
    module: Option<PlaceId>,

    started: Option<Time>,
    builder: Builder,
    process: Process,
    stack: stack::Stack,
    running: Option<callbacks::Running>,
    /// Where the user's code stands at this event, if that is known.
    position: Option<PlaceId>,
    promises: promises::Promises,
    resources: FxHashMap<Id, resources::Resource<'l>>,
    /// The call to the thread pool that each line has made.
    pool_apis: FxHashMap<PlaceId, TextId>,
    /// The last `queueMicrotask`, whose name may follow.
    newest_microtask: Option<(Id, JobId)>,
    last_unhandled: Option<PromiseId>,
    uncaptured: u32,
    ending: Option<Ending>,
}

/// A job that has yet to begin.
#[derive(Clone, Copy)]
struct Pending {
    job: JobId,
    /// The user's function that it will call, if the source tells.
    callback: Option<PlaceId>,
    origin: Option<PlaceId>,
}

impl<'l> Reader<'l> {
    fn new(log: &'l Log, events: &[Logged], circumstances: Circumstances<'l>) -> Self {
        let kinds = Kinds::new(&log.names);
        let turns = turns::turns(log, events, &kinds);
        let ran_dry = |it: &Logged| matches!(it.event, Raw::Exit { is_called: false, .. });

        let mut builder = Builder::default();
        let major = log.about.version.split('.').next().and_then(|major| major.parse::<u32>().ok());
        let runtime = if major >= Some(26) { Runtime::Node26 } else { Runtime::Node };
        builder.platform = Platform { runtime, ..Platform::default() };
        let mut sources = sources::Sources::new(log, circumstances.folder);
        let entry = sources.entry(&mut builder);
        let file_name = log.about.entry.as_deref().and_then(Path::file_name);
        let process = Process {
            version: log.about.version.clone(),
            pid: log.about.pid,
            thread: log.about.thread,
            entry: file_name.map_or("node".into(), |name| name.to_string_lossy().into()),
            starts_in_own_code: entry.is_some(),
            has_statements: circumstances.has_probes,
            ..Process::default()
        };
        // A loader, or a worker's start, may come between Node's own first job and the main file.
        let is_first = log.about.thread == 0 && log.scripts.iter().all(|it| it.map.is_none());
        Self {
            log,
            microtasks: microtasks::microtasks(events, &kinds),
            kinds,
            answered: turns.iter().map(|turn| turn.resource).collect(),
            turns,
            turns_taken: 0,
            last_lap: None,
            is_cut_short: !events.iter().rev().any(ran_dry),
            sources,
            sites: vec![None; log.sites.len()],
            no_site: Rc::default(),
            script: entry
                .filter(|&(_, is_module)| is_first && !is_module && !circumstances.has_probes)
                .map(|(top, _)| top),
            module: entry.filter(|&(_, is_module)| is_module && !log.is_cut).map(|(top, _)| top),
            started: None,
            builder,
            process,
            stack: stack::Stack::default(),
            running: None,
            position: None,
            promises: promises::Promises::default(),
            resources: FxHashMap::default(),
            pool_apis: FxHashMap::default(),
            newest_microtask: None,
            last_unhandled: None,
            uncaptured: 0,
            ending: None,
        }
    }

    fn take(&mut self, index: usize, &Logged { time, event }: &Logged) {
        // The clock starts with the program, not with Node.
        let start = *self.started.get_or_insert(time);
        if let Raw::Lap { polls, slept } = event {
            return self.lap(index, polls, slept, time - start);
        }
        if let Raw::OwnWork(took) = event {
            self.own_work(took, time - start);
            return self.queue_microtasks(index);
        }
        self.pass_time(time - start);
        self.position = self.probed_position();
        if let Raw::Promise { site: 0, .. }
        | Raw::Resource { site: 0, .. }
        | Raw::Timer { site: 0, .. }
        | Raw::Write { site: 0, .. } = event
        {
            self.uncaptured = self.uncaptured.saturating_add(1);
        }
        match event {
            Raw::Lap { .. } | Raw::OwnWork(_) | Raw::Outcome { .. } => {}
            Raw::Begin(Callback::Script) if index > 0 => {}
            Raw::Begin(callback) => self.begin(index, callback),
            Raw::End => self.end(index),
            Raw::Promise { id, parent, site } => self.promise_made(id, parent, site),
            Raw::Settled(id) => {
                self.notice_engine_task(index);
                self.promise_settled(id);
            }
            Raw::Resource { id, kind, site } => self.resource_made(id, kind, site),
            Raw::Timer { id, delay_ms, repeats, site } => {
                self.timer_made(id, delay_ms, repeats, site)
            }
            Raw::Name { id, name } => self.name_callback(id, name),
            Raw::Hold { id, holds } => self.hold(id, holds),
            Raw::Refresh(id) => self.refresh(id),
            Raw::Gone { id, site } => self.gone(id, site),
            Raw::Write { stream, text, site } => {
                if self.running.is_none() {
                    self.begin_unannounced();
                }
                let site = self.site(site);
                let at = self.stand_at(&site);
                self.drop_statement_for(self.builder.frame, at);
                self.builder.print(stream, text, at);
            }
            Raw::Uncaught { message, is_fatal, is_rejection, site } => {
                self.uncaught(message, is_fatal, is_rejection, site);
            }
            Raw::Unhandled { id, reason, site } => self.unhandled(id, reason, site),
            Raw::HandledLate(id) => self.handled_late(id),
            Raw::Exit { code, is_called, site } => self.exit(code, is_called, site),
            Raw::Enter { way, function, at } => self.enter(way, function, at),
            Raw::Leave { way, at } => self.leave(way, at),
            Raw::Statement(probe) => self.statement(probe),
            Raw::Folded(statements) => {
                self.builder.step(Event::Folded(statements), self.position);
            }
        }
        self.queue_microtasks(index);
    }

    fn pass_time(&mut self, now: Time) {
        let passed = now - self.builder.time;
        self.builder.time = self.builder.time.max(now);
        if passed >= SHORTEST_BLOCK && self.running.is_some() {
            let at = self.probed_position();
            let micros = u32::try_from(passed.0 / Time::micros(1).0).unwrap_or(u32::MAX);
            self.step(Event::Blocked(micros), at);
        }
    }

    fn own_work(&mut self, took: Time, now: Time) {
        self.pass_time(now - took);
        self.builder.time = self.builder.time.max(now);
        if took >= SHORTEST_OWN_WORK {
            let at = self.probed_position();
            self.builder.fact(Fact::RecorderAtWork { took }, at);
        }
    }

    /// Adds a step that may stand for the statement which has led straight to it.
    fn step(&mut self, event: Event, at: Option<PlaceId>) -> StepId {
        let frame = if let Event::Suspend(left) = event { Some(left) } else { self.builder.frame };
        self.drop_statement_for(frame, at);
        self.builder.step(event, at)
    }

    fn drop_statement_for(&mut self, frame: Option<FrameId>, at: Option<PlaceId>) {
        let line = |at: Option<PlaceId>| at.map(|at| self.builder[at].span.line);
        let is_led_to = self.builder.steps.last().is_some_and(|last| {
            last.event == Event::Statement && last.frame == frame && line(last.at) == line(at)
        });
        if is_led_to {
            self.builder.steps.pop();
        }
    }

    /// The user's line that something goes back to. Work of Node's or a package's goes on from the
    /// running job's, but where no stack was captured, it may have a line of its own.
    fn origin(&self, site: &Site, at: Option<PlaceId>) -> Option<PlaceId> {
        at.or_else(|| self.running.filter(|_| site.is_captured)?.origin)
    }

    /// Whose work something is that is not seen to be the user's; see [`crate::trace::Job::library`].
    fn library_of(&mut self, site: &Site) -> TextId {
        let unnamed = if site.is_captured { "" } else { Process::UNSEEN_LIBRARY };
        self.builder.name(site.owner.unwrap_or(unnamed))
    }
}
