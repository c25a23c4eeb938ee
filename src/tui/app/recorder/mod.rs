//! Recording the steps that the user visits. It is saved at every pause, and at every way out.

mod saving;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::lang::Lang;
use crate::session::{Settings, Visit};
use crate::trace::StepId;
use crate::tui::task::{Patience, Task, Waker};
use crate::view::index::IndexedRun;
use saving::{Occasion, Report, Save};

/// How long the user must have paused before what is new is saved.
const PAUSE: Duration = Duration::from_secs(1);

/// The run that the visits are to, and the language to write in.
type Subject<'a> = (&'a Arc<IndexedRun>, Lang);

pub struct Recorder {
    pub settings: Settings,
    /// What the user should read once the screen has gone.
    pub farewells: Vec<String>,
    /// The name that `--record` gave.
    named: Option<PathBuf>,
    take: Option<Take>,
    waker: Waker,
    /// The latest save. Each waits for the one before it, and hands on its reports.
    saving: Option<Task<Vec<Report>>>,
    has_failed: bool,
}

/// The visits to one run. Another run, such as after a reload, gets a file of its own.
#[derive(Default)]
struct Take {
    visits: Vec<Visit>,
    /// Empty until the first save has found a free name.
    path: Arc<OnceLock<PathBuf>>,
    unsaved_since: Option<Instant>,
    /// The visits are for the caller, and go to no file.
    in_memory: bool,
    /// The visits are those of a replayed tour, and moving adds none.
    is_revision: bool,
}

impl Recorder {
    pub fn new(waker: Waker) -> Self {
        let (settings, farewells) = Default::default();
        Self {
            settings,
            farewells,
            named: None,
            take: None,
            waker,
            saving: None,
            has_failed: false,
        }
    }

    pub fn start_into(&mut self, path: PathBuf) {
        self.take = Some(Take { path: Arc::new(path.clone().into()), ..Take::default() });
        self.named = Some(path);
    }

    pub fn start_in_memory(&mut self) {
        self.take = Some(Take { in_memory: true, ..Take::default() });
    }

    /// Starts at a step, if there is one yet, and reports where the recording goes.
    pub fn start(&mut self, step: Option<StepId>, subject: Subject) {
        self.take = Some(Take::default());
        step.into_iter().for_each(|step| self.visit(step));
        self.send(Occasion::Start, subject);
    }

    /// Saves a replayed tour with changed notes, in a new file beside the one that it came from.
    pub fn revise(&mut self, tour: &[Visit], subject: Subject) {
        let snippet = &subject.0.snippet;
        let replayed = snippet.path.clone().unwrap_or_else(|| snippet.name.clone().into());
        self.named = Some(replayed.with_extension("json"));
        let take = self.take.get_or_insert_with(|| Take { is_revision: true, ..Take::default() });
        take.visits = tour.to_vec();
        self.send(Occasion::Revision, subject);
    }

    /// Whether the user's own moves are being recorded.
    pub fn follows_moves(&self) -> bool {
        self.take.as_ref().is_some_and(|take| !take.is_revision)
    }

    pub fn stop(&mut self, subject: Subject) {
        self.close_take(subject);
        self.take = None;
    }

    pub fn is_on(&self) -> bool {
        self.take.is_some()
    }

    /// Whether the visits are for a caller, who can use only those to the run on show.
    pub fn is_in_memory(&self) -> bool {
        self.take.as_ref().is_some_and(|take| take.in_memory)
    }

    /// Whether the latest save did not end up where it was meant to.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn visits(&self) -> &[Visit] {
        self.take.as_ref().map_or(&[], |take| &take.visits)
    }

    pub fn visit(&mut self, step: StepId) {
        let Some(take) = self.take.as_mut().filter(|take| !take.is_revision) else { return };
        if take.visits.last().is_none_or(|last| last.step != step) {
            take.visits.push(Visit { step, notes: Vec::new() });
            take.unsaved_since = Some(Instant::now());
        }
    }

    /// The notes on the current visit.
    pub fn notes(&self) -> &[String] {
        self.visits().last().filter(|_| self.follows_moves()).map_or(&[], |visit| &visit.notes)
    }

    pub fn add_note(&mut self, note: String, subject: Subject) {
        if let Some(visit) = self.take.as_mut().and_then(|take| take.visits.last_mut()) {
            visit.notes.push(note);
            self.save(subject);
        }
    }

    pub fn save(&mut self, subject: Subject) {
        self.send(Occasion::Pause, subject);
    }

    pub fn save_if_idle(&mut self, subject: Subject) {
        if self.patience() == Some(Duration::ZERO) {
            self.save(subject);
        }
    }

    /// How long it is until the next save. The first is due at once, so that a bad path shows early.
    pub fn patience(&self) -> Option<Duration> {
        let take = self.take.as_ref().filter(|take| !take.in_memory && self.saving.is_none())?;
        let pause = if take.visits.len() == 1 { Duration::ZERO } else { PAUSE };
        Some(pause.saturating_sub(take.unsaved_since?.elapsed()))
    }

    /// Closes the file of the run on show. If recording goes on, it is into another file.
    pub fn close_take(&mut self, subject: Subject) {
        if !self.visits().is_empty() {
            self.send(Occasion::Close, subject);
            self.take = self.follows_moves().then(Take::default);
        }
    }

    /// Once the saves are done, the last thing that they have to say, good or bad.
    pub fn collect(&mut self, patience: Patience) -> Option<Option<Result<String, String>>> {
        let reports = self.saving.as_ref()?.wait(patience)?;
        self.saving = None;
        let mut latest = None;
        for Report { occasion, words } in reports {
            self.has_failed = words.is_err();
            let Some(words) = words.transpose() else { continue };
            if occasion == Occasion::Close {
                self.farewells.push(words.clone().unwrap_or_else(|words| words));
            }
            latest = Some(words);
        }
        Some(latest)
    }

    fn send(&mut self, occasion: Occasion, (run, lang): Subject) {
        let is_for_file = |take: &&mut Take| !take.in_memory && !take.visits.is_empty();
        let Some(take) = self.take.as_mut().filter(is_for_file) else { return };
        take.unsaved_since = None;
        let save = Save {
            occasion,
            run: run.clone(),
            lang,
            visits: take.visits.clone(),
            settings: self.settings.clone(),
            named: self.named.clone(),
            path: take.path.clone(),
        };
        let earlier = self.saving.take();
        self.saving = Some(Task::spawn(&self.waker, move |_| {
            let reports = earlier.and_then(|earlier| earlier.wait(Patience::Endless));
            reports.into_iter().flatten().chain([save.perform()]).collect()
        }));
    }
}
