//! The queues of libuv's handles: what is pending, what poll will find ready, and what is closing.

use std::mem::take;

use rquickjs::{JsLifetime, Result};

use super::Node;
use crate::engine::Table;
use crate::runtime::callback::Callback;
use crate::trace::{JobId, Time};

#[derive(Default, JsLifetime)]
pub struct Io<'js> {
    /// Finished writes and shutdowns, and errors that the system reported at once.
    pub pending: Vec<Callback<'js>>,
    /// What sockets will report, by when.
    pub arriving: Table<(Time, JobId), Callback<'js>>,
    pub closing: Vec<Callback<'js>>,
    /// How many ref'd servers, sockets and ports are open.
    pub open_handles: usize,
}

impl Io<'_> {
    pub fn holds_loop(&self) -> bool {
        self.open_handles > 0 || self.is_urgent() || !self.arriving.is_empty()
    }

    /// Whether poll must not block.
    pub fn is_urgent(&self) -> bool {
        self.has_pending() || !self.closing.is_empty()
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn next_due(&self) -> Option<(Time, JobId)> {
        self.arriving.keys().next().copied()
    }
}

impl Node<'_> {
    pub(super) fn run_pending(&self) -> Result<()> {
        let pending = take(&mut self.io.borrow_mut().pending);
        pending.iter().try_for_each(|callback| self.call_and_drain(callback))
    }

    /// Poll handles one batch. What becomes ready during its callbacks waits for the next turn.
    pub(super) fn run_ready_io(&self) -> Result<()> {
        let now = self.host.tracer().now();
        let mut ready = Vec::new();
        while let Some(first) =
            self.io.borrow_mut().arriving.first_entry().filter(|it| it.key().0 <= now)
        {
            ready.push(first.remove());
        }
        ready.iter().try_for_each(|callback| self.call_and_drain(callback))?;
        self.deliver_pool_results(now)
    }

    /// Newest first. A handle that is closed meanwhile waits for the next turn.
    pub(super) fn run_closing(&self) -> Result<()> {
        let closing = take(&mut self.io.borrow_mut().closing);
        closing.iter().rev().try_for_each(|callback| self.call_and_drain(callback))
    }
}
