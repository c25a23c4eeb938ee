//! The call stack. Probes report all of it; without them it is known only where it was captured.

use std::rc::Rc;

use super::Reader;
use super::file::Spot;
use crate::real::log::{self, SiteId, WayIn, WayOut};
use crate::trace::{Event, FrameId, Job, JobKind, ModuleKind, PlaceId, PlaceKind};

/// A captured stack, in the trace's terms.
#[derive(Debug, Default)]
pub struct Site<'l> {
    /// The user's frames, the outermost first.
    pub frames: Vec<Spot>,
    pub builtin: Option<&'l str>,
    /// What the user's code had called, if the event comes from inside that.
    pub api: Option<&'l str>,
    pub owner: Option<&'l str>,
    pub is_captured: bool,
}

impl Site<'_> {
    pub fn top(&self) -> Option<&Spot> {
        self.frames.last()
    }

    /// Whether the user's code has itself asked for a tick, a timer or the like.
    pub fn is_scheduling(&self) -> bool {
        let calls = ["nextTick", "queueMicrotask", "setImmediate", "setInterval", "setTimeout"];
        self.owner.is_none() && self.api.is_some_and(|api| calls.contains(&api))
    }

    /// The frame that has itself called V8, with nobody else's code between.
    pub fn own_top(&self) -> Option<&Spot> {
        self.top().filter(|_| self.api.is_none())
    }
}

#[derive(Default)]
pub struct Stack {
    /// The frames that probes have reported, each with where it stands.
    probed: Vec<(FrameId, Option<PlaceId>)>,
    /// The frames of the last stack that was captured in this job, which the next may share.
    captured: Vec<FrameId>,
    /// The function that the job is known to have called, while its return would be news.
    pub callback: Option<FrameId>,
    /// The frame that a probe has just taken off the stack, and its `await`.
    pub suspending: Option<(FrameId, PlaceId)>,
}

impl<'l> Reader<'l> {
    pub(super) fn site(&mut self, id: SiteId) -> Rc<Site<'l>> {
        let Some(logged) = log::row(&self.log.sites, id) else {
            return Rc::clone(&self.no_site);
        };
        if let Some(known) = &self.sites[id as usize - 1] {
            return Rc::clone(known);
        }
        let spot = |&frame| self.sources.spot(frame, &mut self.builder);
        let frames: Vec<_> = logged.frames.iter().rev().map(spot).collect();
        // In a bundle, the frame on top may turn out to be a package's.
        let is_inside_other = frames.last().is_some_and(Option::is_none);
        let site = Rc::new(Site {
            frames: frames.into_iter().flatten().collect(),
            builtin: logged.builtin.as_deref(),
            api: logged.api.as_deref().or(is_inside_other.then_some("")),
            owner: logged.owner.as_deref(),
            is_captured: true,
        });
        self.sites[id as usize - 1] = Some(Rc::clone(&site));
        site
    }

    /// Sets the stack for the steps of an event, and returns where the user's code stands.
    pub(super) fn stand_at(&mut self, site: &Site) -> Option<PlaceId> {
        if let Some(&(frame, at)) = self.stack.probed.last() {
            self.builder.frame = Some(frame);
            let function = self.builder[frame].function;
            return site.top().filter(|top| top.function == function).map(|top| top.at).or(at);
        }
        self.builder.frame = None;
        let mut called_from = None;
        for (depth, spot) in site.frames.iter().enumerate() {
            let is_same = |frame: &&FrameId| {
                let frame = self.builder[**frame];
                frame.function == spot.function && frame.called_from == called_from
            };
            if let Some(&known) = self.stack.captured.get(depth).filter(is_same) {
                self.builder.frame = Some(known);
            } else {
                self.stack.captured.truncate(depth);
                self.stack.captured.push(self.builder.push_frame(spot.function, called_from));
            }
            called_from = Some(spot.at);
        }
        if let Some(bottom) = site.frames.first() {
            self.notice_module(bottom.function);
            self.notice_handler();
        }
        called_from
    }

    /// Where a probe last saw the code stand, if it is still on the stack.
    pub(super) fn probed_position(&mut self) -> Option<PlaceId> {
        let top = self.stack.probed.last().copied();
        self.builder.frame = top.map(|(frame, _)| frame);
        top?.1
    }

    /// Takes the function that awaits off the stack, and returns its frame.
    pub(super) fn suspend(&mut self, function: PlaceId) -> FrameId {
        let frame = match self.builder.frame {
            Some(top) if self.builder[top].function == function => top,
            _ => {
                let called_from = self.stack.probed.last().and_then(|&(_, at)| at);
                self.builder.push_frame(function, called_from)
            }
        };
        self.builder.pop_frame();
        self.stack.captured.retain(|&other| other != frame);
        self.stack.callback.take_if(|callback| *callback == frame);
        frame
    }

    /// A job starts with an empty stack or, if that is known, with its callback.
    pub(super) fn reset_stack(&mut self, callback: Option<PlaceId>) {
        self.builder.frame = None;
        let frame = callback.map(|function| self.builder.push_frame(function, None));
        self.stack.probed.clear();
        self.stack.captured.clear();
        self.stack.captured.extend(frame);
        self.stack.suspending = None;
        // A generator may as well have yielded.
        let returns = |frame: &FrameId| {
            let kind = self.builder[self.builder[*frame].function].kind;
            !matches!(kind, PlaceKind::Generator | PlaceKind::AsyncGenerator)
        };
        self.stack.callback = frame.filter(returns);
    }

    pub(super) fn enter(&mut self, way: WayIn, function: u32, at: u32) {
        let Some(function) = self.sources.probe(function, &mut self.builder) else { return };
        let at = self.sources.probe(at, &mut self.builder);
        let called_from = self.probed_position();
        let frame = self.builder.push_frame(function, called_from);
        self.stack.probed.push((frame, at));
        self.stack.callback = None;
        let is_first = self.stack.probed.len() == 1;
        if is_first {
            self.notice_module(function);
            self.notice_handler();
        }
        match (way, self.builder.steps.last_mut()) {
            (WayIn::Unseen, _) => {}
            // A job's start and the call of its callback are one step.
            (_, Some(last)) if is_first && matches!(last.event, Event::Dequeue(_)) => {
                (last.frame, last.at) = (Some(frame), at);
            }
            (WayIn::Call, _) => drop(self.builder.step(Event::Call, at)),
            (WayIn::Resume, _) => drop(self.builder.step(Event::Resume, at)),
        }
    }

    pub(super) fn leave(&mut self, way: WayOut, at: u32) {
        let Some((frame, _)) = self.stack.probed.pop() else { return };
        let at = self.sources.probe(at, &mut self.builder);
        self.probed_position();
        match way {
            WayOut::Unseen => {}
            WayOut::Return => drop(self.builder.step(Event::Return(frame), at)),
            WayOut::Yield => drop(self.step(Event::Suspend(frame), at)),
            WayOut::Await => self.stack.suspending = at.map(|at| (frame, at)),
        }
    }

    pub(super) fn statement(&mut self, probe: u32) {
        let Some(at) = self.sources.probe(probe, &mut self.builder) else { return };
        if let Some(top) = self.stack.probed.last_mut() {
            top.1 = Some(at);
        }
        self.probed_position();
        let is_debugger = self.builder[at].kind == PlaceKind::Debugger;
        self.builder.step(if is_debugger { Event::Debugger } else { Event::Statement }, Some(at));
    }

    /// Where it is not known how a promise settled, a handler may still be seen to run.
    fn notice_handler(&mut self) {
        let Some(id) = self.builder.running else { return };
        let Job { kind: JobKind::Reaction, library: None, at: Some(at), .. } = self.builder[id]
        else {
            return;
        };
        self.builder[id].kind = match self.builder.source_at(at).split('(').next() {
            Some("then") => JobKind::Then,
            Some("catch") => JobKind::Catch,
            _ => JobKind::Reaction,
        };
    }

    /// An ES module runs inside one of the loader's promise jobs, which then counts as the script.
    fn notice_module(&mut self, bottom: PlaceId) {
        if self.module.take_if(|module| *module == bottom).is_none() {
            return;
        }
        let Some(job) = self.builder.running.filter(|&job| self.builder[job].queue.is_micro())
        else {
            return;
        };
        self.builder.platform.module = ModuleKind::Esm;
        self.builder.jobs[0].kind = JobKind::Internal;
        self.builder.jobs[0].library = Some(self.builder.name(""));
        (self.builder[job].kind, self.builder[job].library) = (JobKind::Script, None);
    }
}
