//! Rejections that nobody handles, in each mode of `--unhandled-rejections`.

use rquickjs::{Result, Value};

use super::{EXIT_UNCAUGHT, Origin, plain};
use crate::engine::{inspect, v8};
use crate::hosts::node::Node;
use crate::hosts::node::drain::Outcome;
use crate::hosts::node::process::environment::RejectionMode;
use crate::runtime::host;
use crate::runtime::microtasks::{Rejection, Rejections};
use crate::trace::{Fact, PromiseId};

impl<'js> Node<'js> {
    /// Gives the verdict on each rejection since the last drain. Returns whether there was any.
    pub(in crate::hosts::node) fn report_rejections(&self) -> Result<bool> {
        let rejections = host::state::<Rejections>(&self.ctx);
        let late = rejections.borrow_mut().take_handled_late();
        for Rejection { id, promise, number, .. } in &late {
            self.host.tracer().fact(Fact::HandledLate { promise: *id });
            if !self.has_listeners("rejectionHandled")? {
                self.warn(
                    &format!(
                        "Promise rejection was handled asynchronously (rejection id: {number})"
                    ),
                    "PromiseRejectionHandledWarning",
                )?;
            }
            self.emit_as_job("rejectionHandled", vec![promise.clone()])?;
        }
        let unhandled = rejections.borrow_mut().take_unhandled();
        for rejection in &unhandled {
            // Since Node 15 a handler that an earlier listener has added comes too late.
            if rejections.borrow_mut().report(rejection) || self.version.rejections_are_fatal {
                let context = rejections.borrow_mut().take_context(rejection.id);
                let outer = std::mem::replace(&mut self.host.tracer().context.current, context);
                let outcome = self.unhandled(rejection.clone())?;
                self.host.tracer().context.current = outer;
                // A listener's throw ends the batch, and the rest of it is never reported.
                if outcome == Outcome::Threw && self.version.rejections_are_fatal {
                    break;
                }
            }
        }
        Ok(!late.is_empty() || !unhandled.is_empty())
    }

    fn unhandled(&self, Rejection { id, promise, reason, .. }: Rejection<'js>) -> Result<Outcome> {
        let summary = self.summary(&reason);
        self.host.tracer().fact(Fact::Unhandled { promise: id, reason: summary });
        let asked = self.rejection_mode();
        if asked == Some(RejectionMode::Strict) {
            self.throw_rejection(id, reason.clone())?;
        }
        let is_heard = self.has_listeners("unhandledRejection")?;
        if self.emit_as_job("unhandledRejection", vec![reason.clone(), promise])? == Outcome::Threw
        {
            return Ok(Outcome::Threw);
        }
        match asked.or(self.version.rejections_are_fatal.then_some(RejectionMode::Throw)) {
            Some(RejectionMode::Warn) => self.warn_of_rejection(&reason, false)?,
            _ if is_heard => {}
            Some(RejectionMode::None) => {}
            Some(RejectionMode::Throw) => self.throw_rejection(id, reason)?,
            Some(RejectionMode::Strict) => self.warn_of_rejection(&reason, false)?,
            Some(RejectionMode::WarnWithErrorCode) => {
                self.warn_of_rejection(&reason, false)?;
                self.process().map_or(Ok(()), |process| process.set("exitCode", EXIT_UNCAUGHT))?;
            }
            None => self.warn_of_rejection(&reason, true)?,
        }
        Ok(Outcome::Returned)
    }

    fn warn_of_rejection(&self, reason: &Value<'js>, is_deprecated: bool) -> Result<()> {
        self.warnings("warnOfRejection")?.call((self.describe(reason), is_deprecated))
    }

    fn throw_rejection(&self, id: PromiseId, reason: Value<'js>) -> Result<()> {
        if reason.as_object().map_or(Ok(false), |it| inspect::has_own(it, "stack"))? {
            return self.uncaught(reason, Origin::Rejection(Some(id)));
        }
        let message = format!(
            "This error originated either by throwing inside of an async function without a catch \
             block, or by rejecting a promise which was not handled with .catch(). The promise \
             rejected with the reason \"{}\".",
            v8::shown(&reason).unwrap_or_default()
        );
        let error = plain(&self.ctx, "ERR_UNHANDLED_REJECTION", &message)?;
        error.set("name", "UnhandledPromiseRejection")?;
        self.uncaught(error.into_value(), Origin::Rejection(Some(id)))
    }
}
