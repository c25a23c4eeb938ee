//! A place in the source that schedules something.

use crate::trace::{Queue, Runtime, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub kind: SiteKind,
    /// As people know it: `setTimeout`, `then`, `fs.readFile`, `await`.
    pub api: String,
    /// From the method's name on, so that each link of a chain has its own line.
    pub span: Span,
    pub callback: Option<Span>,
    pub callback_name: Option<String>,
    /// A timer's delay, where it is written as a number.
    pub delay_ms: Option<f64>,
    /// The function around it; `None` at the top level.
    pub function: Option<Span>,
    pub function_name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SiteKind {
    Timeout,
    Interval,
    Immediate,
    NextTick,
    QueueMicrotask,
    /// `then`, `catch` or `finally`.
    Reaction,
    /// `Promise.all` and its kin.
    Combinator,
    /// `await` or `for await`.
    Await,
    /// `import()`.
    Import,
    /// A file, crypto or zlib call that goes to Node's thread pool.
    Pool,
    Network,
    Listener,
    Message,
    MutationObserver,
    /// A `ResizeObserver` or `IntersectionObserver`.
    FrameObserver,
    AnimationFrame,
    IdleCallback,
    PostTask,
    /// `scheduler.yield()`.
    Yield,
}

impl SiteKind {
    /// The queue that its callback usually joins. A listener joins none: whoever fires the event
    /// calls it.
    pub fn queue(self, runtime: Runtime) -> Queue {
        use SiteKind::*;
        match self {
            QueueMicrotask | Reaction | Combinator | Await | Import | MutationObserver => {
                Queue::Microtask
            }
            Timeout | Interval | Network | Message if runtime.is_browser() => Queue::Task,
            Yield if runtime.is_browser() => Queue::Continuation,
            Timeout | Interval => Queue::Timers,
            Pool | Network | Message => Queue::Poll,
            Immediate | Yield => Queue::Check,
            NextTick => Queue::NextTick,
            Listener => Queue::Direct,
            FrameObserver | AnimationFrame => Queue::AnimationFrame,
            IdleCallback => Queue::Idle,
            PostTask => Queue::Task,
        }
    }
}
