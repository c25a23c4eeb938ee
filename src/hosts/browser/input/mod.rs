//! The user: real clicks and keys, as `--click` and `--type` give them.

use rquickjs::Result;

use super::Browser;
use super::dom::view;
use super::tasks::{Priority, Work};
use crate::options::events::{Action, Kind, OutsideEvent};
use crate::runtime::SimulateError;
use crate::runtime::library::Lazy;
use crate::runtime::tracer::NewJob;
use crate::trace::{EndReason, Fact, JobKind, Phase, Queue, Time, Timing};

/// `(selector) => 'clicked' | 'disabled' | 'missing'`
const CLICK_ON: Lazy = Lazy::named("clickOn", "hosts/browser/input/mouse.js");
const AIM_AT: Lazy = Lazy::named("aimAt", "hosts/browser/input/keyboard.js");
const KEY_DOWN: Lazy = Lazy::named("keyDown", "hosts/browser/input/keyboard.js");
const KEY_UP: Lazy = Lazy::named("keyUp", "hosts/browser/input/keyboard.js");

/// One thing that the user does: an outside event by its position, and which of its keystrokes.
#[derive(Clone, Copy, rquickjs::JsLifetime)]
pub struct Input {
    event: usize,
    stroke: usize,
}

impl<'js> Browser<'js> {
    pub(super) fn schedule_input(&self) {
        for (index, event) in self.host.options.model.events.0.iter().enumerate() {
            let schedule = |stroke, after_ms, api: String| {
                let job = NewJob::new(JobKind::Input, Queue::Input).about(&api);
                let job = self.host.tracer().add_job(job);
                let timing = Timing::Arrival { due: Time::from_ms_f64(event.at_ms + after_ms) };
                let work = Work::Input(Input { event: index, stroke });
                self.post_at(timing, Some(job), Priority::Input, work);
            };
            match &event.action {
                Action::Click { selector } => schedule(0, 0.0, format!("click {selector}")),
                Action::Type { keys, .. } => keys.iter().enumerate().for_each(|(stroke, key)| {
                    let way = if key.is_down { "keydown" } else { "keyup" };
                    schedule(stroke, key.after_ms, format!("{way} {}", key.key));
                }),
                _ => {}
            }
        }
    }

    pub(super) fn take_input(&self, Input { event, stroke }: Input) -> Result<()> {
        let event = &self.host.options.model.events.0[event];
        match &event.action {
            Action::Click { selector } => match self.act::<String>(&CLICK_ON, selector)?.as_str() {
                "missing" => return Err(self.no_target(event, selector)),
                "disabled" => {
                    self.host.tracer().fact(Fact::ClickRefused { selector: selector.clone() })
                }
                _ => {}
            },
            Action::Type { selector, keys } => {
                if stroke == 0 && !self.act::<bool>(&AIM_AT, selector)? {
                    return Err(self.no_target(event, selector));
                }
                let key = &keys[stroke];
                self.act::<()>(if key.is_down { &KEY_DOWN } else { &KEY_UP }, &key.key)?;
            }
            _ => {}
        }
        self.frames.borrow_mut().follows_input = true;
        Ok(())
    }

    /// A page has no end. One that listens for clicks and has had no input is waiting for its user.
    pub(super) fn come_to_rest(&self) -> Result<()> {
        self.enter(Phase::Idle);
        let events = &self.host.options.model.events;
        if !events.has(Kind::Click) && !events.has(Kind::Type) && view::is_clickable(&self.ctx) {
            return Err(self.host.end(&self.ctx, EndReason::WaitingForClick, 0));
        }
        Ok(())
    }

    fn act<T: rquickjs::FromJs<'js>>(&self, function: &Lazy, argument: &str) -> Result<T> {
        rquickjs::Function::from_value(function.load(&self.ctx)?)?.call((argument,))
    }

    fn no_target(&self, event: &OutsideEvent, selector: &str) -> rquickjs::Error {
        let (flag, selector, at_ms) = (event.kind.flag(), selector.to_owned(), event.at_ms);
        self.host.fail(&self.ctx, SimulateError::NoTarget { flag, selector, at_ms })
    }
}
