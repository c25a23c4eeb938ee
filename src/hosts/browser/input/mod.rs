//! The user: real clicks, as `--click` gives them.

use rquickjs::{Function, Result};

use super::Browser;
use super::dom::view;
use super::tasks::{Priority, Work};
use crate::runtime::SimulateError;
use crate::runtime::library::Lazy;
use crate::runtime::tracer::NewJob;
use crate::trace::{EndReason, Fact, JobKind, Phase, Queue, Time, Timing};

/// `(selector) => 'clicked' | 'disabled' | 'missing'`
const CLICK_ON: Lazy = Lazy::named("clickOn", "hosts/browser/input/mouse.js");

impl Browser<'_> {
    pub(super) fn schedule_clicks(&self) {
        for (index, click) in self.host.options.model.clicks.iter().enumerate() {
            let api = format!("click {}", click.selector);
            let job = NewJob::new(JobKind::Input, Queue::Input).about(&api);
            let job = self.host.tracer().add_job(job);
            let timing = Timing::Arrival { due: Time::from_ms_f64(click.at_ms) };
            self.post_at(timing, Some(job), Priority::Input, Work::Click(index));
        }
    }

    pub(super) fn click(&self, index: usize) -> Result<()> {
        let click = &self.host.options.model.clicks[index];
        let click_on = Function::from_value(CLICK_ON.load(&self.ctx)?)?;
        let outcome: String = click_on.call((&click.selector,))?;
        if outcome == "missing" {
            return Err(self.host.fail(&self.ctx, SimulateError::NothingToClick(click.clone())));
        }
        if outcome == "disabled" {
            self.host.tracer().fact(Fact::ClickRefused { selector: click.selector.clone() });
        }
        self.frames.borrow_mut().follows_input = true;
        Ok(())
    }

    /// A page has no end. One that listens for clicks and has had none is waiting for its user.
    pub(super) fn come_to_rest(&self) -> Result<()> {
        self.enter(Phase::Idle);
        if self.host.options.model.clicks.is_empty() && view::is_clickable(&self.ctx) {
            return Err(self.host.end(&self.ctx, EndReason::WaitingForClick, 0));
        }
        Ok(())
    }
}
