//! Ticks, timers, immediates, requests and handles.

use super::kinds::{Kind, Life, kind_of};
use super::stack::Site;
use super::{Pending, Reader};
use crate::real::log::{Id, NameId, SiteId};
use crate::syntax::SiteKind;
use crate::trace::{
    Event, Handle, Job, JobId, JobKind, Phase, PlaceId, Queue, TextId, Time, Timing, TimingId,
};

pub struct Resource<'l> {
    kind: Kind<'l>,
    /// What each of its jobs starts out as.
    model: Job,
    callback: Option<PlaceId>,
    origin: Option<PlaceId>,
    /// The job that is to run next, if one is known of.
    next: Option<JobId>,
    /// A timer's delay, and what the source asked for.
    delay: Option<(u32, f32)>,
    /// Its row among the handles, while it keeps the loop alive.
    holding: Option<usize>,
}

impl<'l> Reader<'l> {
    pub(super) fn resource_made(&mut self, id: Id, kind: NameId, site: SiteId) {
        let (kind, site) = (self.kinds.get(kind), self.site(site));
        let at = self.stand_at(&site);
        let mut resource = self.describe(kind, &site, at);
        let is_awaited =
            self.answered.contains(&id) || (kind.life == Life::Request && self.is_cut_short);
        match kind.life {
            Life::Queued if kind.queue == Queue::Microtask => {
                let job = self.add_job(&resource);
                let Resource { callback, origin, .. } = resource;
                self.promises.registered.insert(id, Pending { job, callback, origin });
                self.newest_microtask = Some((id, job));
                return;
            }
            Life::Queued => resource.next = Some(self.announce(&resource, Event::Enqueue, at)),
            Life::Request | Life::MaybeRequest if is_awaited => {
                resource.next = Some(self.announce(&resource, Event::Wait, at));
            }
            _ => {}
        }
        self.resources.insert(id, resource);
    }

    pub(super) fn timer_made(&mut self, id: Id, delay_ms: u32, repeats: bool, site: SiteId) {
        let site = self.site(site);
        let at = self.stand_at(&site);
        let mut timer = self.describe(kind_of("Timeout"), &site, at);
        if repeats {
            timer.model.kind = JobKind::Interval;
        }
        let asked = site.top().and_then(|top| top.call?.delay_ms);
        timer.delay = Some((delay_ms, asked.map_or(delay_ms as f32, |asked| asked as f32)));
        self.resources.insert(id, timer);
        self.arm(id, self.builder.time, at);
    }

    fn describe(&mut self, kind: Kind<'l>, site: &Site, at: Option<PlaceId>) -> Resource<'l> {
        let origin = self.origin(site, at);
        let place = if kind.queue.is_micro() { at } else { origin };
        let mut model = Job::new(kind.job, kind.queue, place, self.builder.next_step());
        let call =
            site.top().and_then(|top| top.call).filter(|call| calls_back(call.kind, kind.job));
        model.api = match kind.job {
            JobKind::Pool => {
                let called = origin.and_then(|origin| self.pool_api(site, origin));
                called.or_else(|| Some(self.builder.name(kind.event)))
            }
            _ if kind.event.is_empty() => None,
            _ => Some(self.builder.name(kind.event)),
        };
        let is_own = match kind.job {
            JobKind::Pool => site.owner.is_none() && site.api.is_some_and(|api| api.contains('.')),
            _ => kind.event.is_empty() && site.is_scheduling(),
        };
        model.library = (!is_own).then(|| self.library_of(site));
        let callback = call.filter(|_| is_own).and_then(|call| call.callback);
        Resource { kind, model, callback, origin, next: None, delay: None, holding: None }
    }

    /// A later round trip is named after the call that the first was for.
    fn pool_api(&mut self, site: &Site, origin: PlaceId) -> Option<TextId> {
        if let Some(api) = site.api.filter(|api| api.contains('.')) {
            self.pool_apis.insert(origin, self.builder.name(api));
        }
        self.pool_apis.get(&origin).copied()
    }

    /// Sets a timer's next round, counting from `start`.
    fn arm(&mut self, id: Id, start: Time, at: Option<PlaceId>) {
        let Some(mut timer) = self.resources.remove(&id) else { return };
        if let Some((delay_ms, asked_ms)) = timer.delay {
            let due = start + Time::ms(delay_ms.into());
            let timing = Timing::Timer { due, asked_ms, delay_ms, nesting: 0 };
            timer.model.timing = Some(TimingId::push(&mut self.builder.timings, timing));
            timer.next = Some(self.announce(&timer, Event::Wait, at));
        }
        self.resources.insert(id, timer);
    }

    fn add_job(&mut self, resource: &Resource) -> JobId {
        let job = Job { created: self.builder.next_step(), ..resource.model };
        JobId::push(&mut self.builder.jobs, job)
    }

    fn announce(
        &mut self,
        resource: &Resource,
        event: fn(JobId) -> Event,
        at: Option<PlaceId>,
    ) -> JobId {
        let job = self.add_job(resource);
        self.builder[job].created = self.step(event(job), at.or(resource.model.at));
        job
    }

    pub(super) fn name_callback(&mut self, id: Id, name: NameId) {
        if let Some((_, job)) = self.newest_microtask.filter(|&(newest, _)| newest == id) {
            self.builder[job].name = Some(self.builder.name(self.log.name(name)));
        }
        let Some(resource) = self.resources.get_mut(&id) else { return };
        resource.model.name = Some(self.builder.name(self.log.name(name)));
        if let Some(job) = resource.next {
            self.builder[job].name = resource.model.name;
        }
    }

    pub(super) fn hold(&mut self, id: Id, holds: bool) {
        let now = self.latest_step();
        let Some(resource) = self.resources.get_mut(&id) else { return };
        if resource.kind.life != Life::Source {
            resource.model.unref = !holds;
            resource.next.inspect(|&job| self.builder[job].unref = !holds);
            return;
        }
        match resource.holding.take() {
            Some(row) if holds => resource.holding = Some(row),
            Some(row) => self.builder.handles[row].closed = Some(now),
            None if holds => {
                let what = self.builder.name(resource.kind.what);
                resource.holding = Some(self.builder.handles.len());
                let handle = Handle { what, at: resource.origin, opened: now, closed: None };
                self.builder.handles.push(handle);
            }
            None => {}
        }
    }

    pub(super) fn refresh(&mut self, id: Id) {
        let at = self.probed_position();
        self.cancel(id, at);
        self.arm(id, self.builder.time, at);
    }

    pub(super) fn gone(&mut self, id: Id, site: SiteId) {
        let site = self.site(site);
        let at = self.stand_at(&site);
        self.cancel(id, at);
        self.hold(id, false);
        self.resources.remove(&id);
    }

    fn cancel(&mut self, id: Id, at: Option<PlaceId>) {
        if let Some(job) = self.resources.get_mut(&id).and_then(|resource| resource.next.take()) {
            self.step(Event::Cancel(job), at.or(self.builder[job].at));
        }
    }

    /// The job that a resource is about to run, without taking it.
    pub(super) fn next_job(&self, id: Id) -> Option<JobId> {
        self.resources.get(&id)?.next
    }

    /// A timer that is about to run joins its queue, if the clock has come to it.
    pub(super) fn queue_if_due(&mut self, id: Id) {
        // Node's timers count whole milliseconds.
        let now = self.builder.time + Time::ms(1);
        if let Some(job) = self.next_job(id).filter(|&job| self.builder.due(job) <= Some(now)) {
            self.queue(job);
        }
    }

    fn queue(&mut self, job: JobId) {
        let Job { queued, created, timing, at, .. } = self.builder[job];
        let is_queued =
            self.builder.steps.get(created.index()).map(|it| it.event) == Some(Event::Enqueue(job));
        if queued.is_some() || is_queued {
            return;
        }
        let now = self.builder.time;
        if let Some(Timing::Timer { due, .. }) = timing.map(|timing| &mut self.builder[timing]) {
            *due = now.min(*due);
        }
        self.builder[job].queued = Some(self.builder.step(Event::Enqueue(job), at));
    }

    /// Takes the job of a callback that is about to begin, and queues it if that is still to do.
    pub(super) fn take_job(&mut self, id: Id, kind: NameId, is_close: bool) -> Pending {
        let kind = self.kinds.get(kind);
        if is_close {
            self.hold(id, false);
        }
        let mut resource = match self.resources.remove(&id) {
            Some(known) => known,
            None => self.describe(kind, &Site::default(), None),
        };
        let job = resource.next.take().unwrap_or_else(|| self.add_job(&resource));
        if is_close {
            let api = self.builder.name(&format!("{} close", kind.what));
            let row = &mut self.builder[job];
            (row.kind, row.queue, row.api) = (JobKind::Close, Queue::Close, Some(api));
        } else if kind.queue == Queue::Poll && self.builder.phase == Phase::Pending {
            self.builder[job].queue = Queue::Pending;
        }
        self.queue(job);
        let pending = Pending { job, callback: resource.callback, origin: resource.origin };
        if !is_close && (kind.life == Life::Source || resource.delay.is_some()) {
            self.resources.insert(id, resource);
        }
        pending
    }

    /// An interval that its callback has not cleared goes round again, counting from that call.
    pub(super) fn repeat(&mut self, id: Id, started: Time) {
        let repeats = |it: &Resource| it.model.kind == JobKind::Interval && it.next.is_none();
        if self.resources.get(&id).is_some_and(repeats) {
            self.arm(id, started, None);
        }
    }
}

/// Whether a job is the one that a call in the source hands its callback to.
fn calls_back(call: SiteKind, job: JobKind) -> bool {
    matches!(
        (call, job),
        (SiteKind::Timeout | SiteKind::Interval, JobKind::Timeout)
            | (SiteKind::Immediate, JobKind::Immediate)
            | (SiteKind::NextTick, JobKind::NextTick)
            | (SiteKind::QueueMicrotask, JobKind::QueueMicrotask)
    )
}
