//! Callbacks, from being registered to having run.

use std::num::NonZeroU32;

use super::{PlaceId, PromiseId, Runtime, StepId, TextId, Time, TimingId};

/// One run of one callback. Each round of an interval is a job of its own.
///
/// A job is *waiting* from `created` until `queued`, and in its queue from then until `left`.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    pub kind: JobKind,
    pub queue: Queue,
    /// It left by being cancelled, and never ran.
    pub cancelled: bool,
    /// It does not keep Node's loop alive.
    pub unref: bool,
    /// The callback's own name. For an `await`, the function that resumes.
    pub name: Option<TextId>,
    /// What it is about, where the kind does not say: `fs.readFile`, `Promise.all`, `click`.
    pub api: Option<TextId>,
    /// The call or `await` that registered it. Work that the runtime starts on its behalf
    /// inherits this place.
    pub at: Option<PlaceId>,
    /// The promise that it waits for; for [`JobKind::Adopt`], the promise that adopts.
    pub promise: Option<PromiseId>,
    pub timing: Option<TimingId>,
    /// The package whose code registered it; an empty name stands for the runtime. The user has none.
    pub library: Option<TextId>,
    /// Which port or socket it comes by. Jobs of one kind keep their order only within a lane.
    pub lane: Option<NonZeroU32>,
    pub created: StepId,
    pub queued: Option<StepId>,
    /// The step at which it started, or was cancelled.
    pub left: Option<StepId>,
    /// The last step of its run.
    pub ended: Option<StepId>,
}

impl Job {
    /// A job of which no more is known yet.
    pub fn new(kind: JobKind, queue: Queue, at: Option<PlaceId>, created: StepId) -> Self {
        Self {
            kind,
            queue,
            cancelled: false,
            unref: false,
            name: None,
            api: None,
            at,
            promise: None,
            timing: None,
            library: None,
            lane: None,
            created,
            queued: None,
            left: None,
            ended: None,
        }
    }

    pub fn started(&self) -> Option<StepId> {
        self.left.filter(|_| !self.cancelled)
    }

    /// Whether it had to wait for something before it could be queued.
    pub fn waited(&self) -> bool {
        // An `await` takes one step to suspend, and the next to queue what follows it.
        let steps_to_queue = usize::from(self.kind == JobKind::Await);
        self.queued.is_none_or(|queued| queued.index() > self.created.index() + steps_to_queue)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JobKind {
    /// The main script or module, or one `<script>`.
    Script,

    Then,
    Catch,
    Finally,
    /// The rest of an async function.
    Await,
    /// In a real process, a promise job of which no more could be seen.
    Reaction,
    QueueMicrotask,
    MutationObserver,

    // Microtasks that nobody wrote.
    /// Calls `then` on the promise or thenable that another promise was resolved with.
    Adopt,
    /// Hands the adopted promise's result to the promise that adopted it.
    Forward,
    /// A value passes a `catch`, or a rejection passes a `then` that has no second handler.
    PassThrough,
    /// `Promise.all` or one of its kin (`api`) takes note of one input.
    Combinator,
    /// After a `finally` callback, brings back the earlier result.
    Restore,
    /// An async generator or `for await` unwraps a value.
    Iteration,
    /// Any other step of the engine or the runtime, such as loading a module.
    Internal,

    Timeout,
    Interval,
    /// A message to a port or a window.
    Message,
    /// Something on a simulated connection (`api`): a response, data, a finished write.
    Network,
    /// The runtime fires the event `api` by itself: `beforeExit`, `load`, `unhandledrejection`.
    Event,

    NextTick,
    Immediate,
    /// One round trip to the thread pool for the call `api`.
    Pool,
    /// A socket or port has finished closing.
    Close,

    /// An outside event. `api` says which: `click`, `keydown`, `keyup`, `request` or `signal`.
    Input,
    AnimationFrame,
    /// A `ResizeObserver` or `IntersectionObserver` (`api`) reports.
    Observer,
    IdleCallback,
    PostTask,
    /// The continuation of `scheduler.yield()`.
    Yield,

    /// A microtask in which a test runner calls the next hook or test.
    TestRunner,
    /// A timer or tick (`api`) on a test's fake clock.
    FakeTimer,
}

impl JobKind {
    /// Whether this is one of the microtasks that nobody wrote.
    pub fn is_hidden(self) -> bool {
        use JobKind::*;
        matches!(self, Adopt | Forward | PassThrough | Combinator | Restore | Iteration | Internal)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Queue {
    /// No queue at all: the runtime calls it directly, as with the main script or `exit`.
    Direct,
    Microtask,
    NextTick,
    /// Node's timers that are due.
    Timers,
    Pending,
    Poll,
    Check,
    Close,
    Input,
    UserBlocking,
    Continuation,
    /// Chromium's one list of ordinary tasks: due timers, messages, responses.
    Task,
    Background,
    AnimationFrame,
    Idle,
    /// No loop looks at this one. Its jobs run inside the call that advances a test's fake clock.
    FakeTimers,
}

impl Queue {
    pub const COUNT: usize = Self::FakeTimers as usize + 1;

    /// The queues of a runtime, most urgent first.
    pub fn of(runtime: Runtime) -> &'static [Self] {
        use Queue::*;
        if runtime.is_browser() {
            &[Microtask, Input, UserBlocking, Continuation, Task, Background, AnimationFrame, Idle]
        } else {
            &[NextTick, Microtask, Timers, Pending, Poll, Check, Close]
        }
    }

    /// Whether its jobs run as soon as the stack is empty, without a turn of the loop.
    pub fn is_micro(self) -> bool {
        matches!(self, Self::Microtask | Self::NextTick)
    }

    /// The queue's name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Direct => "direct",
            Self::Microtask => "microtask",
            Self::NextTick => "nextTick",
            Self::Timers => "timers",
            Self::Pending => "pending",
            Self::Poll => "poll",
            Self::Check => "check",
            Self::Close => "close",
            Self::Input => "input",
            Self::UserBlocking => "user-blocking",
            Self::Continuation => "continuation",
            Self::Task => "task",
            Self::Background => "background",
            Self::AnimationFrame => "animation-frame",
            Self::Idle => "idle",
            Self::FakeTimers => "fake-timers",
        }
    }
}

/// When a job that waits on the clock may run.
#[derive(Clone, Copy, Debug)]
pub enum Timing {
    /// `delay` differs from `asked_ms` where the runtime clamps it. `nesting` is the browser's
    /// level: 1 for a timer that no timer set.
    Timer { due: Time, asked_ms: f32, delay_ms: u32, nesting: u16 },
    /// Round trip `trip` (from 1) of `trips`, on a thread (from 1) that takes it up at `begins`.
    Pool { due: Time, begins: Time, thread: u8, trip: u16, trips: u16 },
    /// A response, a click, or a deadline.
    Arrival { due: Time },
}

impl Timing {
    pub fn due(self) -> Time {
        let (Self::Timer { due, .. } | Self::Pool { due, .. } | Self::Arrival { due }) = self;
        due
    }

    /// To save power, Chromium lets most delayed tasks be this late, and sorts them by the latest
    /// time at which they may run. So one of them waits for a precise timer that is due soon after.
    pub fn leeway(self, kind: JobKind) -> Time {
        const PRECISE_BELOW_MS: u32 = 32;
        let has_leeway = match self {
            Self::Timer { delay_ms, .. } => delay_ms >= PRECISE_BELOW_MS,
            _ => matches!(kind, JobKind::PostTask | JobKind::Timeout),
        };
        if has_leeway { Time::ms(8) } else { Time::ZERO }
    }
}

/// A stretch during which something that is not a job kept Node's loop alive.
#[derive(Clone, Copy, Debug)]
pub struct Handle {
    /// As the user knows it: `net.Server`, `MessagePort`.
    pub what: TextId,
    pub at: Option<PlaceId>,
    pub opened: StepId,
    pub closed: Option<StepId>,
}
