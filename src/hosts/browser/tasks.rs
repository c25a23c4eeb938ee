//! Tasks: those that are ready, by priority and then by age, and those that wait on the clock.

use std::collections::BTreeMap;

use rquickjs::{Ctx, Function, JsLifetime, Result};

use super::Browser;
use crate::engine::{self, Table};
use crate::runtime::microtasks::Rejection;
use crate::runtime::sources::Source;
use crate::runtime::tracer::NewJob;
use crate::trace::{ChoiceKind, JobId, JobKind, Queue, Time, Timing};

pub type TaskId = u32;

/// A `PerformanceObserver` can ask to hear of each task that takes this long.
const LONG_TASK: Time = Time::ms(50);

/// Most urgent first. A continuation is what follows `await scheduler.yield()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Input,
    UserBlockingContinuation,
    UserBlocking,
    Continuation,
    Normal,
    BackgroundContinuation,
    Background,
}

#[derive(JsLifetime)]
pub struct Task<'js> {
    /// The browser's own errands have none, and do not show.
    pub job: Option<JobId>,
    pub work: Work<'js>,
    turn: Turn,
    wait: Option<Wait>,
}

#[derive(Clone, Copy)]
struct Wait {
    due: Time,
    /// Its place among those that wait: `due` and the leeway.
    latest: Time,
    /// Another thread queues it as soon as it is due, even while a task runs.
    is_from_outside: bool,
}

#[derive(JsLifetime)]
pub enum Work<'js> {
    Timer(u32),
    /// Steps of our own library, which may go on to call the page's code.
    Library(Function<'js>),
    Input(super::input::Input),
    IdleTimeout(u32),
    Unhandled(Vec<Rejection<'js>>),
    HandledLate(Rejection<'js>),
    FinishLoading(Option<Box<Source>>),
}

/// A ready task's place in line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    pub priority: Priority,
    pub since: Time,
    ticket: u32,
}

#[derive(Default, JsLifetime)]
pub struct Tasks<'js> {
    all: Table<TaskId, Task<'js>>,
    ready: BTreeMap<Turn, TaskId>,
    /// These two give each task's due time. Only the first of each is ever looked at.
    delayed: BTreeMap<(Time, TaskId), Time>,
    arriving: BTreeMap<(Time, TaskId), Time>,
    tickets: u32,
}

impl Priority {
    /// From the name that `scheduler.postTask` takes.
    pub fn named(name: &str, is_continuation: bool) -> Self {
        match (name, is_continuation) {
            ("user-blocking", true) => Self::UserBlockingContinuation,
            ("user-blocking", false) => Self::UserBlocking,
            ("background", true) => Self::BackgroundContinuation,
            ("background", false) => Self::Background,
            (_, true) => Self::Continuation,
            (_, false) => Self::Normal,
        }
    }

    pub fn queue(self) -> Queue {
        match self {
            Self::Input => Queue::Input,
            Self::UserBlockingContinuation | Self::UserBlocking => Queue::UserBlocking,
            Self::Continuation => Queue::Continuation,
            Self::Normal => Queue::Task,
            Self::BackgroundContinuation | Self::Background => Queue::Background,
        }
    }
}

impl<'js> Tasks<'js> {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn most_urgent(&self) -> Option<(Turn, Option<JobId>)> {
        self.ready.first_key_value().map(|(&turn, id)| (turn, self.all[id].job))
    }

    pub fn next_due(&self) -> Option<(Time, Option<JobId>)> {
        self.first_waiting().map(|(due, id)| (due, self.all[&id].job))
    }

    /// The waiting job that a short stall would put ahead of what the ready tasks go on to queue.
    /// A click is not one: it comes when the user said that it should.
    pub fn next_to_overtake(&self) -> Option<JobId> {
        let (_, id) = self.first_waiting().filter(|_| !self.ready.is_empty())?;
        self.all[&id].job.filter(|_| self.all[&id].turn.priority != Priority::Input)
    }

    /// Whether a short stall before a timer is set could put a waiting task ahead of it.
    pub fn could_be_overtaken(&self, has_delay: bool) -> bool {
        let is_response =
            |&(_, id): &(Time, TaskId)| self.all[&id].turn.priority != Priority::Input;
        if has_delay {
            self.first_waiting().is_some()
        } else {
            self.arriving.keys().next().is_some_and(is_response)
        }
    }

    pub fn has_input(&self, now: Time) -> bool {
        let arrived = self.arriving.keys().take_while(|&&(due, _)| due <= now).map(|(_, id)| id);
        let mut candidates = self.ready.values().take(1).chain(arrived);
        candidates.any(|id| self.all[id].turn.priority == Priority::Input)
    }

    fn add(&mut self, job: Option<JobId>, priority: Priority, work: Work<'js>) -> TaskId {
        self.tickets += 1;
        let turn = Turn { priority, since: Time::ZERO, ticket: self.tickets };
        self.all.insert(self.tickets, Task { job, work, turn, wait: None });
        self.tickets
    }

    fn make_ready(&mut self, id: TaskId, now: Time) -> Option<JobId> {
        let task = self.all.get_mut(&id)?;
        let since = task.wait.take().filter(|it| it.is_from_outside).map_or(now, |it| it.due);
        self.tickets += 1;
        task.turn = Turn { since, ticket: self.tickets, ..task.turn };
        self.ready.insert(task.turn, id);
        task.job
    }

    fn delay(&mut self, id: TaskId, wait: Wait) {
        if let Some(task) = self.all.get_mut(&id) {
            task.wait = Some(wait);
        }
        self.line_of(wait).insert((wait.latest, id), wait.due);
    }

    fn line_of(&mut self, wait: Wait) -> &mut BTreeMap<(Time, TaskId), Time> {
        if wait.is_from_outside { &mut self.arriving } else { &mut self.delayed }
    }

    fn first_waiting(&self) -> Option<(Time, TaskId)> {
        let firsts = [&self.delayed, &self.arriving].map(BTreeMap::first_key_value);
        firsts.into_iter().flatten().map(|(&(_, id), &due)| (due, id)).min()
    }

    fn pop_due(&mut self, now: Time) -> Option<TaskId> {
        let (_, id) = self.first_waiting().filter(|&(due, _)| due <= now)?;
        let wait = self.all[&id].wait?;
        self.line_of(wait).remove(&(wait.latest, id)).map(|_| id)
    }

    fn remove(&mut self, id: TaskId) -> Option<Task<'js>> {
        let task = self.all.remove(&id)?;
        match task.wait {
            Some(wait) => _ = self.line_of(wait).remove(&(wait.latest, id)),
            None => _ = self.ready.remove(&task.turn),
        }
        Some(task)
    }
}

/// For the APIs that both runtimes share: runs the library's `steps` in a task, after `ms`.
pub fn background_timer<'js>(ctx: Ctx<'js>, steps: Function<'js>, ms: f64) {
    let browser = Browser::of(&ctx);
    let name = engine::function_name(&steps);
    let kind = if ms >= 1.0 { JobKind::Timeout } else { JobKind::Event };
    let job = browser.host.tracer().add_job(NewJob::new(kind, Queue::Task).named(&name));
    browser.post_after(Time::from_ms_f64(ms), Some(job), Priority::Normal, Work::Library(steps));
}

impl<'js> Browser<'js> {
    /// Queues a task at once.
    pub(super) fn post(&self, job: Option<JobId>, priority: Priority, work: Work<'js>) -> TaskId {
        self.queue_late_handlers();
        let id = self.tasks.borrow_mut().add(job, priority, work);
        self.queue(id);
        id
    }

    pub(super) fn post_after(
        &self,
        mut delay: Time,
        job: Option<JobId>,
        priority: Priority,
        work: Work<'js>,
    ) -> TaskId {
        if delay == Time::ZERO {
            return self.post(job, priority, work);
        }
        if let (Some(job), Some(JobKind::Network)) = (job, self.kind_of(job)) {
            delay += self.host.tracer().delay(ChoiceKind::ResponseSlow, job);
        }
        self.post_at(Timing::Arrival { due: self.now() + delay }, job, priority, work)
    }

    /// The task waits until the loop finds it due. A click or a response needs no finding.
    pub(super) fn post_at(
        &self,
        timing: Timing,
        job: Option<JobId>,
        priority: Priority,
        work: Work<'js>,
    ) -> TaskId {
        let (kind, due) = (self.kind_of(job), timing.due());
        let is_from_outside = matches!(kind, Some(JobKind::Input | JobKind::Network));
        let latest = due + timing.leeway(kind.unwrap_or(JobKind::Timeout));
        match job {
            Some(job) if is_from_outside => self.host.tracer().wait_until_due(job, timing),
            Some(job) => self.host.tracer().wait(job, Some(timing)),
            None => {}
        }
        let mut tasks = self.tasks.borrow_mut();
        let id = tasks.add(job, priority, work);
        tasks.delay(id, Wait { due, latest, is_from_outside });
        id
    }

    pub(super) fn cancel_task(&self, id: TaskId) {
        let task = self.tasks.borrow_mut().remove(id);
        if let Some(job) = task.and_then(|task| task.job) {
            self.host.tracer().cancel(job);
        }
    }

    /// The task keeps its age, and so may overtake younger ones of its new priority.
    pub(super) fn reprioritize(&self, id: TaskId, priority: Priority) {
        let Tasks { all, ready, .. } = &mut *self.tasks.borrow_mut();
        let Some(task) = all.get_mut(&id) else { return };
        let was_ready = ready.remove(&task.turn).is_some();
        task.turn.priority = priority;
        ready.extend(was_ready.then_some((task.turn, id)));
        if let Some(job) = task.job {
            self.host.tracer().job_mut(job).queue = priority.queue();
        }
    }

    pub(super) fn queue_due_tasks(&self) {
        let now = self.now();
        let pop_due = || self.tasks.borrow_mut().pop_due(now);
        while let Some(id) = pop_due() {
            self.queue(id);
        }
    }

    pub(super) fn take_most_urgent_task(&self) -> Option<Task<'js>> {
        let mut tasks = self.tasks.borrow_mut();
        let (_, id) = tasks.ready.pop_first()?;
        tasks.all.remove(&id)
    }

    /// Does `work` as `job`. No task inherits the priority of the one that queued it.
    pub(super) fn run_task(
        &self,
        job: Option<JobId>,
        work: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        self.timers.borrow_mut().nesting = 0;
        let Some(job) = job else { return work() };
        self.frames.borrow_mut().has_chance = true;
        self.host.run_job(&self.ctx, job, || {
            self.host.tracer().context.current = 0;
            work()
        })
    }

    pub(super) fn report_if_long(&self, began: Time) -> Result<()> {
        let duration = self.now() - began;
        if duration < LONG_TASK {
            return Ok(());
        }
        self.tell::<bool>("longTask", (began.as_ms_f64(), duration.as_ms_f64())).map(drop)
    }

    pub(super) fn now(&self) -> Time {
        self.host.tracer().now()
    }

    fn kind_of(&self, job: Option<JobId>) -> Option<JobKind> {
        job.map(|job| self.host.tracer().so_far()[job].kind)
    }

    fn queue(&self, id: TaskId) {
        let job = self.tasks.borrow_mut().make_ready(id, self.now());
        if let Some(job) = job {
            self.host.tracer().enqueue(job);
        }
    }
}
