//! Node's event loop, in the shape of libuv's `uv_run`.

use rquickjs::Result;

use super::Node;
use super::perf_hooks::Activity;
use crate::runtime::clock::cost;
use crate::runtime::host;
use crate::runtime::sources::Entry;
use crate::trace::{ChoiceKind, EndReason, Phase};

/// After poll, libuv goes back to the pending queue at most this often.
const PENDING_ROUNDS: usize = 8;

impl Node<'_> {
    pub(super) fn run(&self, entry: Entry) -> Result<()> {
        self.schedule_outside_events()?;
        self.run_main(entry)?;
        self.start_up();
        loop {
            self.run_until_idle()?;
            super::outside::take_fatal_signals(&self.ctx, &self.host)?;
            self.enter(Phase::Exit);
            self.emit_before_exit()?;
            if !self.is_alive() {
                return self.exit();
            }
        }
    }

    fn run_until_idle(&self) -> Result<()> {
        let mut is_alive = self.is_alive();
        if is_alive && self.version.timers_come_last {
            self.timers_phase()?;
        }
        while is_alive {
            self.turn()?;
            is_alive = self.is_alive();
        }
        Ok(())
    }

    fn turn(&self) -> Result<()> {
        if !self.version.timers_come_last {
            self.timers_phase()?;
        }
        self.pending_phase()?;
        self.enter(Phase::IdlePrepare); // libuv's own housekeeping: no callback of the user's.
        self.poll_phase()?;
        self.pending_after_poll()?;
        self.check_phase()?;
        self.close_phase()?;
        if self.version.timers_come_last {
            self.timers_phase()?;
        }
        Ok(())
    }

    fn timers_phase(&self) -> Result<()> {
        self.host.tracer().clock.spend(cost::LAP);
        self.enter(Phase::Timers);
        self.allow_lateness(ChoiceKind::TimerAlreadyDue);
        self.run_due_timers()
    }

    fn pending_phase(&self) -> Result<()> {
        self.enter(Phase::Pending);
        self.run_pending()
    }

    fn poll_phase(&self) -> Result<()> {
        self.enter(Phase::Poll);
        if self.may_block() {
            self.block_until_something_is_due()?;
        }
        self.allow_lateness(ChoiceKind::PoolAlreadyDone);
        self.run_ready_io()
    }

    fn pending_after_poll(&self) -> Result<()> {
        for _ in 0..PENDING_ROUNDS {
            if !self.version.timers_come_last || !self.io.borrow().has_pending() {
                break;
            }
            self.pending_phase()?;
        }
        Ok(())
    }

    fn check_phase(&self) -> Result<()> {
        self.enter(Phase::Check);
        self.run_immediates()
    }

    fn close_phase(&self) -> Result<()> {
        self.enter(Phase::Close);
        self.run_closing()
    }

    /// Promises and ticks never count, nor does anything that is unref'd.
    fn is_alive(&self) -> bool {
        self.timers.borrow().hold_loop()
            || self.immediates.borrow().hold_loop()
            || self.pool.borrow().is_busy()
            || self.io.borrow().holds_loop()
    }

    fn may_block(&self) -> bool {
        self.is_alive() && !self.immediates.borrow().hold_loop() && !self.io.borrow().is_urgent()
    }

    fn block_until_something_is_due(&self) -> Result<()> {
        let next = [
            self.timers.borrow().next_due(),
            self.pool.borrow().next_due(),
            self.io.borrow().next_due(),
        ];
        let Some((due, job)) = next.into_iter().flatten().min() else {
            let last_resort = self.io.borrow_mut().before_waiting_forever.take();
            if let Some(last_resort) = last_resort {
                last_resort.call::<_, ()>(())?;
                return self.block_until_something_is_due();
            }
            return Err(self.host.end(
                &self.ctx,
                EndReason::WaitingForever,
                self.exit_code_when_waiting(),
            ));
        };
        let mut tracer = self.host.tracer();
        if due > tracer.now() {
            host::state::<Activity>(&self.ctx).borrow_mut().idle += due - tracer.now();
            tracer.sleep(due, Some(job));
            // Waking takes a moment, so what finishes almost together arrives together.
            tracer.clock.spend(cost::LAP);
        }
        drop(tracer);
        self.host.check(&self.ctx)
    }

    /// A real process may be held up at any moment, and find more to be due than we would.
    pub(super) fn allow_lateness(&self, kind: ChoiceKind) {
        let next = match kind {
            ChoiceKind::TimerAlreadyDue => self.timers.borrow().next_due(),
            _ => self.pool.borrow().next_due(),
        };
        if let Some((_, job)) = next {
            self.host.tracer().hold_up(kind, job);
        }
    }

    fn enter(&self, phase: Phase) {
        self.host.tracer().enter_phase(phase);
    }
}
