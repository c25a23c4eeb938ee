//! Promises, and the jobs that they lead to.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::microtasks::{Basis, Stay, Work};
use super::stack::Site;
use super::{Pending, Reader};
use crate::real::log::{Id, SiteId};
use crate::trace::{
    Event, FrameId, Job, JobId, JobKind, PlaceId, PlaceKind, Promise, PromiseId, Queue, StepId,
};

#[derive(Default)]
pub struct Promises {
    known: FxHashMap<Id, Known>,
    /// The jobs that are registered and not yet queued, by their promise or resource.
    pub registered: FxHashMap<Id, Pending>,
    /// How many of the stays have joined the queue.
    joined: usize,
    queue: VecDeque<Pending>,
}

#[derive(Clone, Copy)]
struct Known {
    promise: Promise,
    /// It gets a row only if the user's code made it, or a job waits for it.
    row: Option<PromiseId>,
    /// The last step at which a job began to wait for it.
    awaited_at: Option<StepId>,
}

impl Reader<'_> {
    pub(super) fn promise_made(&mut self, id: Id, parent: Id, site: SiteId) {
        let site = self.site(site);
        // An async function makes its own promise. A module does as it is linked, before it runs.
        let maker = site.own_top().filter(|_| site.builtin.is_none() && parent == 0);
        let at = match maker.map(|top| top.function) {
            Some(function) if self.builder[function].kind == PlaceKind::TopLevel => None,
            function => {
                let standing = self.stand_at(&site);
                function.or(standing)
            }
        };
        if !site.is_captured {
            // It may be an `await` of the callback's, which would then not have returned.
            self.stack.callback = None;
        }
        let is_job = parent != 0 && !self.microtasks.wrappers.contains(&id);
        let kind = is_job.then(|| self.register(id, parent, &site, at));

        let rejected = self.microtasks.rejected.get(&id).copied();
        let library = site.own_top().is_none().then(|| self.library_of(&site));
        let pending = Promise::pending(at, self.latest_step());
        let promise = Promise { rejected: rejected == Some(true), library, ..pending };
        self.promises.known.insert(id, Known { promise, row: None, awaited_at: None });
        // An `await` makes promises that nobody can get hold of.
        let is_visible = parent == 0 || kind.is_some_and(|kind| kind != JobKind::Await);
        if library.is_none() && is_visible {
            self.promise_row(id);
        }
    }

    pub(super) fn promise_settled(&mut self, id: Id) {
        let (latest, next) = (self.latest_step(), self.builder.next_step());
        let Some(known) = self.promises.known.get_mut(&id) else { return };
        // With no step since a job began to wait for it, it would seem to have been ready.
        let now = if known.awaited_at == Some(latest) { next } else { latest };
        known.promise.settled = Some(now);
        if let Some(row) = known.row {
            self.builder[row].settled = Some(now);
        }
    }

    pub(super) fn promise_row(&mut self, id: Id) -> Option<PromiseId> {
        let known = self.promises.known.get_mut(&id)?;
        if known.row.is_none() {
            let row = PromiseId::push(&mut self.builder.promises, known.promise);
            known.row = Some(row);
            if self.microtasks.rejected.contains_key(&id) {
                self.process.outcomes_seen.push(row);
            }
        }
        known.row
    }

    /// Registers the job that runs once `parent` has settled.
    fn register(&mut self, id: Id, parent: Id, site: &Site, at: Option<PlaceId>) -> JobKind {
        let is_ready =
            self.promises.known.get(&parent).is_none_or(|known| known.promise.settled.is_some());
        let mut job = Job::new(JobKind::Reaction, Queue::Microtask, at, self.builder.next_step());
        job.promise = self.promise_row(parent);

        let callback = if let Some((frame, at)) = self.awaiting(site) {
            let function = self.builder[frame].function;
            (job.kind, job.at, job.name) = (JobKind::Await, Some(at), self.builder[function].name);
            job.created = self.step(Event::Suspend(frame), job.at);
            Some(function)
        } else {
            self.identify(&mut job, site, self.microtasks.rejected.get(&parent).copied())
        };
        if let Some(promise) = job.promise.filter(|_| is_ready) {
            // Its step may have taken a statement's place.
            self.builder[promise].settled = self.builder[promise].settled.min(Some(job.created));
        }
        let row = JobId::push(&mut self.builder.jobs, job);
        if job.kind != JobKind::Await && !is_ready {
            self.builder[row].created = self.step(Event::Wait(row), at);
        }
        if let Some(known) = self.promises.known.get_mut(&parent) {
            known.awaited_at = Some(self.builder[row].created);
        }
        let origin = self.origin(site, job.at);
        self.promises.registered.insert(id, Pending { job: row, callback, origin });
        job.kind
    }

    /// If the user's code awaits here: the frame that leaves the stack, and the `await`.
    fn awaiting(&mut self, site: &Site) -> Option<(FrameId, PlaceId)> {
        if let Some(probed) = self.stack.suspending.take() {
            self.probed_position();
            return Some(probed);
        }
        let top = site.own_top().filter(|_| site.builtin.is_none())?;
        let at = top.awaiting?;
        Some((self.suspend(top.function), at))
    }

    /// Works out the kind of a job that is no `await`, and returns the function that it will call.
    fn identify(
        &mut self,
        job: &mut Job,
        site: &Site,
        is_rejected: Option<bool>,
    ) -> Option<PlaceId> {
        use JobKind::*;
        let Some(top) = site.own_top() else {
            let running = self.builder.running.map(|job| self.builder[job]);
            let is_v8s = site.is_captured && site.frames.is_empty() && site.owner.is_none();
            match running.filter(|_| is_v8s || !site.is_captured) {
                Some(running) if running.kind == Adopt => {
                    (job.kind, job.at) = (Forward, running.at)
                }
                Some(running) if running.kind == Finally && is_v8s => {
                    (job.kind, job.at) = (Restore, running.at);
                }
                _ => job.library = Some(self.library_of(site)),
            }
            return None;
        };
        let handlers = match site.builtin {
            Some("then") => top.call.and_then(|call| call.handlers),
            Some("catch") => Some([false, true]),
            _ => None,
        };
        job.kind = match (site.builtin, handlers, is_rejected) {
            (Some("finally"), ..) => Finally,
            (Some(name @ ("all" | "allSettled" | "any" | "race")), ..) => {
                job.api = Some(self.builder.name(&format!("Promise.{name}")));
                Combinator
            }
            (Some("next" | "return" | "throw"), ..) => Iteration,
            (None, ..) if self.builder[top.function].kind == PlaceKind::AsyncGenerator => Iteration,
            (_, Some([true, _]), Some(false)) | (_, Some([true, true]), None) => Then,
            (Some("catch"), _, Some(true)) => Catch,
            (_, Some([_, true]), Some(true)) => Then,
            (_, Some(_), Some(_)) => PassThrough,
            _ => Reaction,
        };
        // The source names the first of two handlers.
        let is_named = handlers != Some([true, true]) || is_rejected == Some(false);
        if !matches!(job.kind, Then | Catch | Finally) || !is_named {
            return None;
        }
        job.name = top.call.and(self.builder[top.at].name);
        top.call?.callback
    }

    /// Queues the microtasks that join just after the event with this index.
    pub(super) fn queue_microtasks(&mut self, index: usize) {
        while let Some(&stay) = self.microtasks.stays.get(self.promises.joined) {
            let must_wait = stay.basis == Basis::BetweenCallbacks && self.builder.running.is_some();
            if stay.joins > index || (stay.joins == index && must_wait) {
                return;
            }
            self.promises.joined += 1;
            self.queue_microtask(stay);
        }
    }

    fn queue_microtask(&mut self, stay: Stay) {
        let registered = self.promises.registered.remove(&stay.id);
        let pending = registered.unwrap_or_else(|| self.unregistered(stay));
        let job = self.builder[pending.job];
        let is_new = job.created == self.builder.next_step();
        let at = if is_new { job.at } else { self.position.or(job.at) };
        let step = self.step(Event::Enqueue(pending.job), at);
        if is_new {
            self.builder[pending.job].created = step;
        }
        if stay.basis != Basis::Seen {
            self.process.inferred.push(pending.job);
        }
        self.promises.queue.push_back(pending);
    }

    fn unregistered(&mut self, Stay { id, work, .. }: Stay) -> Pending {
        let known = self.promises.known.get(&id).copied().filter(|_| work == Work::Adoption);
        let at = known.and_then(|known| known.promise.at);
        let mut job = Job::new(JobKind::Reaction, Queue::Microtask, at, self.builder.next_step());
        job.library =
            known.map_or_else(|| Some(self.library_of(&Site::default())), |it| it.promise.library);
        if job.library.is_none() {
            (job.kind, job.promise) = (JobKind::Adopt, self.promise_row(id));
        }
        Pending { job: JobId::push(&mut self.builder.jobs, job), callback: None, origin: at }
    }

    /// Microtasks begin in the order of their stays.
    pub(super) fn next_microtask(&mut self) -> Option<Pending> {
        if self.promises.queue.is_empty() {
            let stay = *self.microtasks.stays.get(self.promises.joined)?;
            self.promises.joined += 1;
            self.queue_microtask(stay);
        }
        self.promises.queue.pop_front()
    }

    pub(super) fn latest_step(&self) -> StepId {
        StepId::new(self.builder.steps.len().saturating_sub(1))
    }
}
