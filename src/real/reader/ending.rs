//! Errors, the exit, and what the log could not hold.

use super::{Circumstances, Reader};
use crate::real::log::{Id, SiteId};
use crate::trace::{
    EndReason, Ending, Fact, JobKind, ModuleKind, Note, NoteKind, PlaceId, PlaceKind, Source,
    SourceFile, StepId, Trace,
};

/// The exit code of a module whose top-level `await` never resumes.
const UNSETTLED_TOP_LEVEL_AWAIT: i32 = 13;

/// How the system says that a process ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub code: i32,
    /// Such as `SIGINT`.
    pub signal: Option<String>,
}

impl Reader<'_> {
    pub(super) fn uncaught(
        &mut self,
        message: &str,
        is_fatal: bool,
        is_rejection: bool,
        site: SiteId,
    ) {
        let at = self.site(site).top().map(|top| top.at);
        let (message, promise) = (message.to_owned(), self.last_unhandled);
        // An error leaves the callback without its returning.
        self.stack.callback = None;
        self.probed_position();
        self.builder.fact(Fact::Uncaught { message: message.clone(), fatal: is_fatal }, at);
        if is_fatal && self.ending.is_none() {
            let reason = match is_rejection {
                true => EndReason::UnhandledRejection { promise, message },
                false => EndReason::Uncaught { message },
            };
            self.ending = Some(Ending { reason, exit_code: 1, at });
        }
    }

    pub(super) fn unhandled(&mut self, id: Id, reason: &str, site: SiteId) {
        self.last_unhandled = self.promise_row(id);
        let Some(promise) = self.last_unhandled else { return };
        let at = self.builder[promise].at.or(self.site(site).top().map(|top| top.at));
        self.builder.fact(Fact::Unhandled { promise, reason: reason.to_owned() }, at);
    }

    pub(super) fn handled_late(&mut self, id: Id) {
        if let Some(promise) = self.promise_row(id) {
            self.builder.fact(Fact::HandledLate { promise }, self.builder[promise].at);
        }
    }

    pub(super) fn exit(&mut self, exit_code: i32, is_called: bool, site: SiteId) {
        self.stack.callback = None;
        if let Some(ending) = &mut self.ending {
            ending.exit_code = exit_code;
            return;
        }
        let site = self.site(site);
        let at = self.stand_at(&site);
        if !is_called {
            self.enter_exit();
        }
        let reason = if is_called { EndReason::Exit } else { EndReason::Drained };
        self.ending = Some(Ending { reason, exit_code, at });
    }

    pub(super) fn finish(mut self, Circumstances { status, ended, .. }: Circumstances) -> Trace {
        if let Some((ended, started)) = ended.zip(self.started).filter(|_| self.ending.is_none()) {
            self.builder.time = self.builder.time.max(ended - started);
        }
        let signal = status.and_then(|status| status.signal.clone());
        let mut ending = self.ending.take().unwrap_or_else(|| Ending {
            reason: EndReason::Killed { signal },
            exit_code: Ending::EXIT_STOPPED,
            at: self.probed_position(),
        });
        ending.exit_code = status.map_or(ending.exit_code, |status| status.code);
        if ending.reason == EndReason::Drained
            && ending.exit_code == UNSETTLED_TOP_LEVEL_AWAIT
            && self.is_module_waiting()
        {
            ending.reason = EndReason::UnsettledTopLevelAwait;
        }
        if self.builder.files.is_empty() {
            let name = self.process.entry.clone();
            self.builder.files.push(SourceFile { name, text: "".into() });
        }
        self.add_notes();
        self.process.inferred.sort();
        self.builder.source = Source::Process(self.process);
        self.builder.finish(ending)
    }

    fn is_module_waiting(&self) -> bool {
        let trace = &*self.builder;
        let is_top_level = |function: PlaceId| trace[function].kind == PlaceKind::TopLevel;
        let mut waiting = self.promises.registered.values();
        trace.platform.module == ModuleKind::Esm
            && waiting.any(|it| {
                trace[it.job].kind == JobKind::Await && it.callback.is_some_and(is_top_level)
            })
    }

    fn add_notes(&mut self) {
        let mut kinds = Vec::new();
        if self.log.is_cut {
            kinds.push(NoteKind::EarlierEventsDropped);
        }
        if self.uncaptured > 0 {
            kinds.push(NoteKind::LinesNotCaptured { events: self.uncaptured });
        }
        let unmapped = self.log.unmapped.iter().map(|path| self.sources.name(path));
        kinds.extend(unmapped.map(|file| NoteKind::Unmapped { file }));
        if self.process.has_statements {
            kinds.extend(self.sources.unprobed().map(|file| NoteKind::Unprobed { file }));
        }
        let note = |kind| Note { step: StepId::FIRST, at: None, kind };
        self.builder.notes.extend(kinds.into_iter().map(note));
    }
}
