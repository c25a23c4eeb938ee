//! Virtual time. It moves by the work done, and a wait jumps to its deadline.

mod busy_wait;
mod metering;

pub use metering::Metering;

use crate::engine::meter;
use crate::trace::Time;

/// Rough costs on a laptop. The engine's meters have those of the built-ins.
pub mod cost {
    use super::Time;

    pub const STATEMENT: Time = Time(2);
    pub const EMPTY_ROUND: Time = Time(1);
    pub const CALLBACK: Time = Time(200);
    pub const CLOCK_READ: Time = Time(200);
    pub const WRITE: Time = Time::micros(4);
    pub const LAP: Time = Time::micros(5);
}

/// Holding the thread for less than this is not worth a step.
const NOTICEABLE: Time = Time::micros(500);

#[derive(Debug)]
pub struct Clock {
    now: Time,
    /// How many times longer than usual work takes in this run.
    pace: f64,
    statement_cost: Time,
    statements: u64,
    /// Since the last step.
    held: Held,
    last_read: Option<Time>,
    wait: busy_wait::BusyWait,
}

/// A stretch of time for which code held the thread.
#[derive(Debug, Default)]
pub struct Held {
    pub time: Time,
    /// The part of it that is no estimate.
    certain: Time,
    /// The call that took the most of it, and how much.
    costliest: Option<(String, Time)>,
}

impl Held {
    pub fn is_estimate(&self) -> bool {
        self.time - self.certain >= NOTICEABLE.min(self.certain)
    }

    /// The call that took most of the time, if one did.
    pub fn call(&self) -> Option<&str> {
        let (call, time) = self.costliest.as_ref()?;
        (*time * 2 > self.time).then_some(call)
    }
}

impl Clock {
    pub fn new(pace: f64) -> Self {
        Self {
            now: Time::ZERO,
            pace,
            statement_cost: scaled(cost::STATEMENT, pace).max(Time(1)),
            statements: 0,
            held: Held::default(),
            last_read: None,
            wait: Default::default(),
        }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    /// The program reads the clock.
    pub fn read(&mut self) -> Time {
        self.work(cost::CLOCK_READ);
        *self.last_read.insert(self.now)
    }

    pub fn has_been_read(&self) -> bool {
        self.last_read.is_some()
    }

    /// The runtime takes this long over business of its own.
    pub fn spend(&mut self, time: Time) {
        self.now += time;
    }

    pub fn advance_to(&mut self, moment: Time) {
        self.now = self.now.max(moment);
    }

    pub fn start_callback(&mut self) {
        self.now += scaled(cost::CALLBACK, self.pace);
    }

    #[inline]
    pub fn run_statements(&mut self, count: u64) {
        self.statements += count;
        self.hold(self.statement_cost * count);
    }

    /// The program does work that we estimate at `time`.
    pub fn work(&mut self, time: Time) {
        self.hold(scaled(time, self.pace));
    }

    /// The same, in a call that can be named, such as `crypto.pbkdf2Sync()`.
    pub fn work_in(&mut self, call: &str, time: Time) {
        self.work(time);
        self.blame(call, scaled(time, self.pace));
    }

    /// A call holds the thread for a time that was asked for, as `Atomics.wait()` does.
    pub fn wait_in(&mut self, call: &str, time: Time) {
        self.hold(time);
        self.held.certain += time;
        self.blame(call, time);
    }

    /// The time for which the thread has been held since this was last asked, if worth a step.
    #[inline]
    pub fn take_held(&mut self) -> Option<Held> {
        if self.held.time < NOTICEABLE {
            meter::forget_calls();
            self.held = Held::default();
            return None;
        }
        if let Some((call, cost)) = meter::take_costliest_call() {
            self.blame(&call, scaled(Time(cost as u64), self.pace));
        }
        Some(std::mem::take(&mut self.held))
    }

    #[inline]
    fn hold(&mut self, time: Time) {
        self.now += time;
        self.held.time += time;
    }

    fn blame(&mut self, call: &str, time: Time) {
        match &mut self.held.costliest {
            Some((known, spent)) if known == call => *spent += time,
            Some((_, spent)) if *spent >= time => {}
            costliest => *costliest = Some((call.to_owned(), time)),
        }
    }
}

fn scaled(time: Time, pace: f64) -> Time {
    Time((time.0 as f64 * pace).round() as u64)
}
