//! The steps at which time passes: code holds the thread, or the runtime starts something up.

use super::Tracer;
use crate::trace::{
    Event, Fact, FactId, Hold, JobId, JobKind, PlaceId, StepId, Time, Timing, Trace,
};

impl Tracer {
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// The program reads the clock.
    pub fn read_clock(&mut self) -> Time {
        self.charge_work();
        self.clock.read()
    }

    /// The loop sleeps until `job` can run.
    pub fn sleep(&mut self, until: Time, job: Option<JobId>) {
        self.fact(Fact::Sleep { until, job });
        self.clock.advance_to(until);
        self.metering.forgive();
        self.catch_up();
    }

    /// How much of a delay from now on anything could notice. The rest is left off the clock, so
    /// that a program which prints and then sets a timer of 100 ms still has it run at 100.
    pub fn measurable(&self, delay: Time) -> Time {
        // Adding an outside event must not change what comes before it.
        let is_own = |job: JobId| self.trace[job].kind != JobKind::Input;
        let last_due = self.alarms.last_due(is_own).unwrap_or_default();
        if self.clock.has_been_read() { delay } else { delay.min(last_due - self.now()) }
    }

    /// The runtime takes `cost` over something that it does only once.
    pub fn start_up(&mut self, cost: Time) -> Time {
        self.catch_up();
        let took = self.measurable(cost);
        self.clock.spend(took);
        took
    }

    /// Gives a cost of starting up a step, which stays only if that cost turns out to matter.
    pub fn show_start_up(&mut self, took: Time, what: StartUp) {
        if took == Time::ZERO || !self.is_recording() {
            return;
        }
        let was_timed = self.clock.has_been_read();
        let (moment, timings) = (self.trace.next_step(), self.trace.timings.len());
        self.start_ups.push(StartUpStep { moment, took, timings, was_timed });
        match what {
            StartUp::Output => {
                let fact = Fact::OutputSetUp { took };
                let fact = FactId::push(&mut self.trace.facts, fact);
                self.append(Event::Fact(fact), self.stack.position());
            }
            StartUp::Call(call) => self.show_hold(took, Some(call), true),
        }
    }

    #[inline]
    pub(super) fn charge_work(&mut self) {
        self.metering.charge(&mut self.clock, self.trace.steps.len() as u32);
    }

    pub(super) fn report_time_passed(&mut self) {
        self.charge_work();
        if let Some(held) = self.clock.take_held() {
            self.show_hold(held.time, held.call(), held.is_estimate());
        }
        self.ring_alarms();
    }

    /// A loop that may only be waiting begins a round. Returns how many rounds were skipped.
    pub(super) fn skip_rounds(&mut self, place: PlaceId, spare: Option<u64>) -> u64 {
        let skipped = self.clock.skip_rounds(place, spare);
        self.stack.fold(skipped.statements);
        skipped.rounds
    }

    fn show_hold(&mut self, time: Time, call: Option<&str>, is_estimate: bool) {
        if !self.is_recording() {
            return;
        }
        let (step, call) = (self.trace.next_step(), call.map(|call| self.trace.name(call)));
        self.trace.holds.push(Hold { step, call, is_estimate });
        let micros = u32::try_from(time.0 / 1000).unwrap_or(u32::MAX);
        self.append(Event::Blocked(micros), self.position());
    }
}

#[derive(Clone, Copy, Debug)]
pub enum StartUp<'a> {
    Output,
    Call(&'a str),
}

pub(super) struct StartUpStep {
    pub moment: StepId,
    took: Time,
    /// How many jobs had been given a time by then.
    timings: usize,
    /// The program had read the clock, and so could see the cost.
    was_timed: bool,
}

impl StartUpStep {
    /// Whether it made a job fall due, or put one that came later behind it. The shortest timers
    /// would have been due by the end of the script anyway.
    pub fn matters(&self, trace: &Trace) -> bool {
        let Some(end) = trace.steps.get(self.moment.index()).map(|step| step.time) else {
            return false;
        };
        let (earlier, later) = trace.timings.split_at(self.timings);
        let is_shortest = |timing: &&Timing| matches!(timing, Timing::Timer { delay_ms: 1, .. });
        let mut waiting: Vec<_> =
            earlier.iter().filter(|it| !is_shortest(it)).map(|it| it.due()).collect();
        waiting.retain(|&due| due > end - self.took);
        waiting.sort_unstable();
        let is_passed = |due: Time| {
            let ahead = &waiting[..waiting.partition_point(|&other| other <= due)];
            ahead.last().is_some_and(|&other| due - other < self.took)
        };
        self.was_timed
            || self.took > Time::ms(2)
                && earlier.iter().any(|it| (end - self.took..=end).contains(&it.due()))
            || later.iter().any(|timing| is_passed(timing.due()))
    }
}
