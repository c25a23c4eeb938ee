//! Stops a run whose trace has grown too large, or that has reached the moment it was asked for.
//! Time is watched from another thread, by the model's supervisor.

use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use crate::control::Control;
use crate::engine::{Budget, Stop, StopReason};
use crate::trace::Limit;

/// What the host keeps for each thing recorded, in bytes, as counted against the memory limit.
pub mod bytes {
    /// With its number in the log and in the trace, and its share of the lookups.
    pub const STEP: usize = 56;
    pub const MICROTASK: usize = 64;
    /// With its timing, its choices and its place in the loop's queues.
    pub const TASK: usize = 320;
    pub const PROMISE: usize = 32;
}

/// Where a replay stops to be looked at.
#[derive(Clone, Copy, Debug)]
pub struct Pause {
    pub moment: u32,
    /// The moment is the start of a job, and the replay goes on until its callback is entered.
    pub in_callback: bool,
}

pub struct Limiter {
    pub stop: Stop,
    pub budget: Rc<Budget>,
    pub control: Control,
    pub max_steps: usize,
    pub pause: Option<Pause>,
    /// Hears of each moment on the way there. It must not call into JavaScript.
    pub onlooker: Option<Box<dyn Fn(u32)>>,
}

impl Limiter {
    /// `moment` has just been recorded.
    pub fn reach(&self, moment: u32) {
        self.onlooker.iter().for_each(|look| look(moment));
        if self.pause.is_some_and(|pause| moment >= pause.moment + u32::from(pause.in_callback)) {
            self.stop.set(StopReason::Ended);
        }
    }

    /// The job that started at `moment` has entered its callback.
    pub fn enter_callback(&self, moment: u32) {
        if self.pause.is_some_and(|pause| pause.moment == moment) {
            self.stop.set(StopReason::Ended);
        }
    }

    /// The run has taken this many steps so far.
    pub fn count_steps(&self, steps: usize) {
        self.control.steps.store(steps, Relaxed);
        if steps >= self.max_steps {
            self.stop.set(StopReason::Limit(Limit::Steps));
        }
    }
}
