//! Calls into the page's code, and the microtask checkpoint that follows whenever the stack empties.

use rquickjs::function::{Rest, This};
use rquickjs::{Ctx, Function, JsLifetime, Result, Value};

use super::Browser;
use crate::runtime::callback::Callback;
use crate::runtime::microtasks;
use crate::trace::Phase;

#[derive(Default, JsLifetime)]
pub struct Stack {
    /// Calls from the browser into the page that have not returned. A checkpoint counts as one.
    depth: u32,
}

/// How the library calls the page. If nothing of the page's is below on the stack, as under a real
/// click, microtasks run before this returns. Under `click()` they must wait.
pub fn call_listener<'js>(
    ctx: Ctx<'js>,
    listener: Function<'js>,
    this: Value<'js>,
    arguments: Rest<Value<'js>>,
) -> Result<Value<'js>> {
    let (browser, mut result) = (Browser::of(&ctx), Value::new_undefined(ctx));
    browser.call_page(|| listener.call((This(this), arguments)).map(|value| result = value))?;
    browser.microtask_checkpoint()?;
    Ok(result)
}

impl<'js> Browser<'js> {
    /// Runs the page's `code`. What it throws is reported ahead of the microtasks that it queued.
    pub(super) fn call_page(&self, code: impl FnOnce() -> Result<()>) -> Result<()> {
        self.on_the_stack(|| self.report_if_thrown(code()))
    }

    /// Runs a callback as a job of its own, and then its microtasks.
    pub(super) fn run_callback(&self, callback: &Callback<'js>) -> Result<()> {
        self.run_task(Some(callback.job), || self.call_page(|| callback.call()))?;
        self.microtask_checkpoint()
    }

    /// The library stands for the browser's own code, so it does not count as being on the stack.
    pub(super) fn call_library(&self, steps: &Function<'js>) -> Result<()> {
        self.report_if_thrown(steps.call::<_, Value>(()).map(drop))
    }

    pub(super) fn microtask_checkpoint(&self) -> Result<()> {
        if !self.is_stack_empty() {
            return Ok(());
        }
        let phase = self.enter(Phase::Microtasks);
        self.on_the_stack(|| {
            microtasks::run_all(&self.ctx, &self.host, |error| self.report_error(error))
        })?;
        self.queue_rejections()?;
        self.enter(phase);
        Ok(())
    }

    pub(super) fn is_stack_empty(&self) -> bool {
        self.stack.borrow().depth == 0
    }

    pub(super) fn on_the_stack<T>(&self, code: impl FnOnce() -> T) -> T {
        self.stack.borrow_mut().depth += 1;
        let outcome = code();
        self.stack.borrow_mut().depth -= 1;
        outcome
    }

    fn report_if_thrown(&self, outcome: Result<()>) -> Result<()> {
        self.host.thrown(&self.ctx, outcome)?.map_or(Ok(()), |error| self.report_error(error))
    }
}
