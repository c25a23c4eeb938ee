//! Exceptions and rejections that nobody caught. Neither stops a page.

use rquickjs::function::Opt;
use rquickjs::{Ctx, JsLifetime, Result, Value};

use super::Browser;
use super::tasks::{Priority, Work};
use crate::engine::{inspect, v8};
use crate::hosts::web::console;
use crate::hosts::web::encoding::Text;
use crate::runtime::microtasks::{Rejection, Rejections};
use crate::runtime::tracer::NewJob;
use crate::runtime::{host, lacking};
use crate::trace::{Fact, JobId, JobKind, PromiseId, Queue, Stream};

/// What the window's listeners are being told of.
#[derive(Default, JsLifetime)]
struct Reporting {
    error: bool,
    rejection: Option<PromiseId>,
}

/// Of an object that was given to `reportError`, and not thrown, Chromium runs no `toString`.
pub fn report_error<'js>(ctx: Ctx<'js>, error: Value<'js>, is_given: Opt<bool>) -> Result<()> {
    let is_error = |object| inspect::has_own(object, "stack").unwrap_or(true);
    let is_plain = is_given.0 == Some(true) && error.as_object().is_some_and(|it| !is_error(it));
    match is_plain.then(|| v8::shown(&error)).flatten() {
        Some(summary) => Browser::of(&ctx).report_as(summary, error),
        None => Browser::of(&ctx).report_error(error),
    }
}

impl<'js> Browser<'js> {
    pub(super) fn report_error(&self, error: Value<'js>) -> Result<()> {
        lacking::end_if_ours(&self.ctx, &error)?;
        self.report_as(self.summary(&error), error)
    }

    /// Fires `error` at the window, and prints the error unless a listener objects. An error in
    /// one of those listeners is only printed.
    fn report_as(&self, summary: String, error: Value<'js>) -> Result<()> {
        let (file, line, column) = self.last_position();
        self.host.tracer().fact(Fact::Uncaught { message: summary.clone(), fatal: false });
        let (reporting, mut is_handled) = (host::state::<Reporting>(&self.ctx), None);
        if !std::mem::replace(&mut reporting.borrow_mut().error, true) {
            let details = (error.clone(), format!("Uncaught {summary}"), file, line, column);
            let heard = self.on_the_stack(|| self.tell("error", details));
            reporting.borrow_mut().error = false;
            is_handled = heard?;
        }
        if is_handled != Some(true) {
            self.print_error("Uncaught", &error);
        }
        self.host.check(&self.ctx)
    }

    /// A checkpoint ends by queueing one task for all the rejections that it leaves unhandled.
    pub(super) fn queue_rejections(&self) -> Result<()> {
        self.queue_late_handlers();
        let rejections = host::state::<Rejections>(&self.ctx);
        let unhandled = rejections.borrow_mut().take_unhandled();
        if unhandled.is_empty() {
            return Ok(());
        }
        let unhandled = self.report_failed_modules(unhandled)?;
        if let Some(first) = unhandled.first() {
            let job = self.event_about("unhandledrejection", first.id);
            self.post(Some(job), Priority::Normal, Work::Unhandled(unhandled));
        }
        Ok(())
    }

    /// Queues `rejectionhandled` for each promise that got a handler after it had been reported.
    pub(super) fn queue_late_handlers(&self) {
        let late = host::state::<Rejections>(&self.ctx).borrow_mut().take_handled_late();
        for rejection in late {
            // A handler that comes from the `unhandledrejection` listener itself is not late.
            if host::state::<Reporting>(&self.ctx).borrow().rejection == Some(rejection.id) {
                continue;
            }
            let job = self.event_about("rejectionhandled", rejection.id);
            self.post(Some(job), Priority::Normal, Work::HandledLate(rejection));
        }
    }

    pub(super) fn report_unhandled(&self, rejections: &[Rejection<'js>]) -> Result<()> {
        let state = host::state::<Rejections>(&self.ctx);
        for rejection @ Rejection { id, promise, reason, .. } in rejections {
            if !state.borrow_mut().report(rejection) {
                continue;
            }
            let fact = Fact::Unhandled { promise: *id, reason: self.summary(reason) };
            self.host.tracer().fact(fact);
            let reporting = host::state::<Reporting>(&self.ctx);
            reporting.borrow_mut().rejection = Some(*id);
            let is_handled = self.tell("rejection", ("unhandledrejection", promise, reason))?;
            reporting.borrow_mut().rejection = None;
            if is_handled != Some(true) {
                self.print_error("Uncaught (in promise)", reason);
            }
        }
        Ok(())
    }

    pub(super) fn report_handled_late(&self, rejection: Rejection<'js>) -> Result<()> {
        let Rejection { id, promise, reason, .. } = rejection;
        self.host.tracer().fact(Fact::HandledLate { promise: id });
        self.tell::<bool>("rejection", ("rejectionhandled", promise, reason)).map(drop)
    }

    fn event_about(&self, event: &str, promise: PromiseId) -> JobId {
        let mut tracer = self.host.tracer();
        let job = tracer.add_job(NewJob::new(JobKind::Event, Queue::Task).about(event));
        let at = tracer.so_far()[promise].at;
        (tracer.job_mut(job).at, tracer.job_mut(job).name) = (at, None);
        job
    }

    fn last_position(&self) -> (String, u32, usize) {
        let tracer = self.host.tracer();
        let Some(place) = tracer.last_position().map(|place| tracer.so_far()[place]) else {
            return (self.host.snippet.name.clone(), 0, 0);
        };
        let file = &tracer.so_far()[place.file];
        let before = file.text[..place.span.start as usize].chars().rev();
        (file.name.clone(), place.span.line, before.take_while(|&it| it != '\n').count() + 1)
    }

    /// One line that says what was thrown.
    fn summary(&self, error: &Value<'js>) -> String {
        if error.is_symbol() {
            return self.inspected(error);
        }
        let text = self.on_the_stack(|| error.get::<Text>());
        self.or_unprintable(text.map(|text| text.0))
    }

    fn print_error(&self, heading: &str, error: &Value<'js>) {
        host::print(&self.ctx, Stream::Stderr, &format!("{heading} {}\n", self.inspected(error)));
    }

    fn inspected(&self, error: &Value<'js>) -> String {
        let options = console::options(&self.ctx);
        self.or_unprintable(inspect::format(&self.ctx, std::slice::from_ref(error), &options))
    }

    fn or_unprintable(&self, text: Result<String>) -> String {
        text.unwrap_or_else(|_| {
            self.ctx.catch();
            "exception".to_owned()
        })
    }
}
