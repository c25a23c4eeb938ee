//! Walking through a finding, and following the writes to a variable. Both rest on an audited run.

use std::sync::Arc;

use super::App;
use super::inquiry::Reply;
use super::player::Player;
use super::simulator::Arrival;
use crate::explain::Finding;
use crate::session::Visit;
use crate::tr;
use crate::tui::task::{Patience, Task, Waker};
use crate::view::answers;
use crate::view::closer::History;
use crate::view::index::{Extent, IndexedRun};
use crate::view::moves::{Breakpoint, Move};

/// A longer run is audited only when the user asks for something that needs it.
const AUDITED_UNASKED: usize = 20_000;

/// The audit that nobody has asked for yet.
pub struct Auditor {
    waker: Waker,
    task: Option<Task<()>>,
    has_begun: bool,
}

/// What the user wants of a variable's history.
#[derive(Clone, Copy)]
pub enum Purpose {
    List,
    LastWrite,
    Watch,
}

impl Auditor {
    pub fn new(waker: Waker) -> Self {
        Self { waker, task: None, has_begun: false }
    }

    /// Starts on a short run, once.
    pub fn glance(&mut self, run: &Arc<IndexedRun>) {
        let is_short = run.extent == Extent::Whole && run.trace.steps.len() <= AUDITED_UNASKED;
        if is_short && !std::mem::replace(&mut self.has_begun, true) {
            let run = run.clone();
            self.task = Some(Task::spawn(&self.waker, move |control| _ = run.look_closer(control)));
        }
    }

    /// Returns whether it has just ended.
    pub fn collect(&mut self, patience: Patience) -> bool {
        self.task.take_if(|task| task.wait(patience).is_some()).is_some()
    }

    pub fn forget(&mut self) {
        (self.task, self.has_begun) = (None, false);
    }
}

impl App {
    pub(super) fn list_findings(&mut self) {
        let run = self.run.clone();
        if run.extent != Extent::Whole || run.closer.get().is_some() || run.unavailable().is_some()
        {
            return self.show_findings();
        }
        let label = tr!(self.lang, "Looking for bugs…", "正在查找问题…");
        self.background.inquiry.start(label, move |control| {
            _ = run.look_closer(control);
            Reply::Findings
        });
    }

    pub(super) fn show_findings(&mut self) {
        self.present(answers::findings(self.scene(), self.background.races.known()));
    }

    /// Stands at the first step of a finding's story, from which `]` and `[` follow it.
    pub(super) fn walk_through(&mut self, finding: Finding) {
        let Some(first) = finding.story.first().map(|beat| beat.step) else {
            return self.go(Move::To(finding.step));
        };
        if let Some(schedule) = finding.schedule.clone() {
            self.marks.awaited_story = Some(Finding { schedule: None, ..finding });
            let what = self.lang.pick("Another run", "另一次运行");
            return self
                .change_model(what, Arrival::Step(first), |model| model.schedule = Some(schedule));
        }
        let (lang, key, count) = (self.lang, finding.kind.key(), finding.story.len());
        let mut visits: Vec<Visit> = Vec::new();
        for (beat, number) in finding.story.iter().zip(1..) {
            let text = &beat.text;
            let note = tr!(
                lang,
                "{key}, {number} of {count}: {text}",
                "{key}（{number}/{count}）：{text}"
            );
            match visits.last_mut().filter(|visit| visit.step == beat.step) {
                Some(visit) => visit.notes.push(note),
                None => visits.push(Visit { step: beat.step, notes: vec![note] }),
            }
        }
        if let Some(last) = visits.last_mut() {
            last.notes.extend(finding.kind.cure(lang).map(String::from));
        }
        self.background.inquiry.sought.clear();
        self.player = Player::touring(visits);
        self.go(Move::To(first));
        self.say(lang.pick(
            "] and [ walk through the steps that make this bug.",
            "按 ] 和 [ 逐步查看这个问题是怎么发生的。",
        ));
    }

    pub(super) fn ask_history(&mut self, path: String, purpose: Purpose) {
        let (run, step, lang) = (self.run.clone(), self.step(), self.lang);
        let label = tr!(lang, "Following the writes…", "正在跟踪写入…");
        self.background.inquiry.start(label, move |control| {
            match run.history(path, step, lang, control) {
                Ok(history) => Reply::History(history, purpose),
                Err(cause) => Reply::Failure(cause),
            }
        });
    }

    pub(super) fn show_history(&mut self, history: &History, purpose: Purpose) {
        let (lang, name, step) = (self.lang, history.name(), self.step());
        let earlier = history.changes.iter().rfind(|change| change.step < step);
        match (purpose, earlier) {
            _ if history.changes.is_empty() => {
                self.say(match history.caveat(lang) {
                    Some(caveat) => tr!(
                        lang,
                        "No write to {name} was seen. {caveat}",
                        "没有看到对 {name} 的写入。{caveat}"
                    ),
                    None => tr!(
                        lang,
                        "No assignment in your code writes {name}.",
                        "你的代码里没有对 {name} 的赋值。"
                    ),
                });
            }
            (Purpose::List, _) => self.present(history.listed(self.scene().narrator(), step)),
            (Purpose::LastWrite, Some(change)) => {
                self.go(Move::To(change.step));
                self.say(history.sentence(change, lang));
            }
            (Purpose::LastWrite, None) => {
                self.say(tr!(
                    lang,
                    "Nothing writes {name} before this step.",
                    "这一步之前没有代码写入 {name}。"
                ));
            }
            (Purpose::Watch, _) => self.toggle_watchpoint(history),
        }
    }

    fn toggle_watchpoint(&mut self, history: &History) {
        let (lang, name, points) = (self.lang, history.name(), &mut self.cursor.breakpoints);
        let watched = &mut self.marks.watched;
        if !points.iter().any(|point| point.written().is_some()) {
            watched.clear();
        }
        let is_set = watched.remove(&history.path).is_none();
        if is_set {
            watched
                .insert(history.path.clone(), history.changes.iter().map(|it| it.step).collect());
        }
        points.retain(|point| point.written().is_none());
        points.extend(watched.values().flatten().map(|&step| Breakpoint::Write(step)));
        let caveat = history.caveat(lang).unwrap_or_default();
        self.say(match is_set {
            true => tr!(
                lang,
                "c and C now stop where {name} is written. {caveat}",
                "c 和 C 现在会停在写入 {name} 的地方。{caveat}"
            ),
            false => tr!(lang, "{name} is no longer watched.", "不再监视 {name}。"),
        });
    }
}
