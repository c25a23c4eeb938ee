//! When a `MessagePort` gets its messages. The ports themselves are in `hosts/web/ports/index.js`.

use std::collections::{BTreeSet, VecDeque};
use std::mem::take;
use std::num::NonZeroU32;

use rquickjs::function::Func;
use rquickjs::{Ctx, Function, JsLifetime, Object, Result};

use super::Node;
use super::drain::Outcome;
use super::io::{Io, on_behalf};
use crate::engine::Table;
use crate::runtime::callback::Callback;
use crate::runtime::host;
use crate::runtime::tracer::NewJob;
use crate::trace::{JobId, JobKind, Queue};

/// One visit delivers this many, or as many as were waiting if that is more.
const MESSAGES_A_VISIT: usize = 1000;

#[derive(Default, JsLifetime)]
pub struct Ports<'js> {
    /// Numbered in order of creation, which is the order in which poll visits them.
    inboxes: Table<u32, Inbox<'js>>,
    flagged: BTreeSet<u32>,
    /// Made, or received from elsewhere, since poll began its visits. They wait for the next turn.
    newcomers: BTreeSet<u32>,
    visited: Option<u32>,
}

#[derive(Default, JsLifetime)]
struct Inbox<'js> {
    messages: VecDeque<Callback<'js>>,
    /// Those that the trace shows as waiting for a listener.
    unqueued: Vec<JobId>,
    is_started: bool,
    /// The last message says that the other side has closed. It needs no listener to arrive.
    has_farewell: bool,
}

impl<'js> Ports<'js> {
    pub fn any_flagged(&self) -> bool {
        !self.flagged.is_empty()
    }

    pub fn begin_visits(&mut self) {
        self.newcomers.clear();
    }

    fn next_flagged(&self, from: u32) -> Option<u32> {
        self.flagged.range(from..).find(|port| !self.newcomers.contains(port)).copied()
    }

    fn flag_if_ready(&mut self, port: u32) {
        if self.inboxes.get(&port).is_some_and(Inbox::is_ready) {
            self.flagged.insert(port);
        } else {
            self.flagged.remove(&port);
        }
    }

    fn next_message(&mut self, port: u32) -> Option<Callback<'js>> {
        self.inboxes.get_mut(&port).filter(|inbox| inbox.is_ready())?.messages.pop_front()
    }
}

impl Inbox<'_> {
    fn is_ready(&self) -> bool {
        match self.messages.len() {
            0 => false,
            1 => self.is_started || self.has_farewell,
            _ => self.is_started,
        }
    }
}

impl Node<'_> {
    /// A message to a port that has been visited already waits for the next turn.
    pub(super) fn deliver_messages(&self) -> Result<()> {
        let next_flagged = |from| self.io.borrow().ports.next_flagged(from);
        let mut from = 0;
        while let Some(port) = next_flagged(from) {
            let waiting = self.io.borrow().ports.inboxes.get(&port).map(|it| it.messages.len());
            self.io.borrow_mut().ports.visited = Some(port);
            for _ in 0..waiting.unwrap_or(0).max(MESSAGES_A_VISIT) {
                let Some(message) = self.io.borrow_mut().ports.next_message(port) else { break };
                if self.call(&message)? == Outcome::Threw || self.drain()? == Outcome::Threw {
                    break;
                }
            }
            self.io.borrow_mut().ports.visited = None;
            self.io.borrow_mut().ports.flag_if_ready(port);
            from = port + 1;
        }
        Ok(())
    }
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let ports = Object::new(ctx.clone())?;
    let welcome =
        |ctx: Ctx, port: u32| _ = host::state::<Io>(&ctx).borrow_mut().ports.newcomers.insert(port);
    ports.set("welcome", Func::from(welcome))?;
    ports.set("visited", Func::from(|ctx: Ctx| host::state::<Io>(&ctx).borrow().ports.visited))?;
    ports.set("post", Func::from(post))?;
    ports.set("setStarted", Func::from(set_started))?;
    ports.set("dropOldest", Func::from(drop_oldest))?;
    Ok(ports)
}

fn post<'js>(ctx: Ctx<'js>, port: u32, name: String, is_farewell: bool, deliver: Function<'js>) {
    let job = NewJob::new(JobKind::Message, Queue::Poll).named(&name);
    let message = on_behalf(if is_farewell { job.about("close") } else { job }, deliver);
    change(&ctx, port, |inbox| {
        let (job, host) = (message.job, host::get(&ctx));
        host.tracer().job_mut(job).lane = Some(NonZeroU32::MIN.saturating_add(port));
        inbox.messages.push_back(message);
        inbox.has_farewell |= is_farewell;
        if inbox.is_ready() {
            return host.tracer().enqueue(job);
        }
        inbox.unqueued.push(job);
        host.tracer().wait(job, None);
    });
}

fn set_started(ctx: Ctx, port: u32, is_started: bool) {
    change(&ctx, port, |inbox| {
        inbox.is_started = is_started;
        if is_started {
            let host = host::get(&ctx);
            take(&mut inbox.unqueued).into_iter().for_each(|job| host.tracer().enqueue(job));
        }
    });
}

fn drop_oldest(ctx: Ctx, port: u32) {
    change(&ctx, port, |inbox| {
        if let Some(message) = inbox.messages.pop_front() {
            host::get(&ctx).tracer().cancel(message.job);
        }
    });
}

fn change<'js>(ctx: &Ctx<'js>, port: u32, change: impl FnOnce(&mut Inbox<'js>)) {
    let io = host::state::<Io>(ctx);
    let ports = &mut io.borrow_mut().ports;
    change(ports.inboxes.entry(port).or_default());
    ports.flag_if_ready(port);
}
