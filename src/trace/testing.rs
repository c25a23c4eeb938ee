//! What a test file adds to a trace: how its tests fare, and its fake timers.

use super::{Event, Fact, JobId, Queue, StepId, Time, Trace};

/// A runner that would have loaded the file, where plain Node would not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestStyle {
    Jest,
    Vitest,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TestEvent {
    Started,
    /// The test, or one of its hooks, has failed.
    Error {
        message: String,
    },
    /// An error that no running test can take the blame for. It fails the run.
    StrayError {
        message: String,
    },
    TimedOut {
        after: Time,
    },
    Passed,
    Failed,
    Skipped,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FakeClockChange {
    Installed,
    /// The call `api` has finished moving the clock, and ran so many timers on the way.
    Advanced {
        api: String,
        from: Time,
        ran: u32,
    },
    Removed,
}

/// A job of [`Queue::FakeTimers`]. Its times are the fake clock's, from when that was installed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FakeTimer {
    pub job: JobId,
    pub due: Time,
    pub ran_at: Option<Time>,
}

impl Trace {
    pub fn fake_timer(&self, job: JobId) -> Option<&FakeTimer> {
        let found = self.fake_timers.binary_search_by_key(&job, |timer| timer.job);
        found.ok().map(|index| &self.fake_timers[index])
    }

    /// The queues to show: the runtime's, and the fake timers' if a test has a fake clock.
    pub fn queues(&self) -> impl Iterator<Item = Queue> + use<> {
        let fake = (!self.fake_clock_readings().is_empty()).then_some(Queue::FakeTimers);
        Queue::of(self.platform.runtime).iter().copied().chain(fake)
    }

    /// What the fake clock reads, while there is one.
    pub fn fake_now(&self, step: StepId) -> Option<Time> {
        let readings = self.fake_clock_readings();
        readings[..readings.partition_point(|&(from, _)| from <= step)].last()?.1
    }

    /// All that the test runner reported: the step, the test's name and the event.
    pub fn test_events(&self) -> impl Iterator<Item = (StepId, &str, &TestEvent)> {
        let has_any = self.facts.iter().any(|fact| matches!(fact, Fact::Test { .. }));
        self.step_ids().take_while(move |_| has_any).filter_map(|step| {
            match self.fact_at(step)? {
                Fact::Test { name, event } => Some((step, name.as_str(), event)),
                _ => None,
            }
        })
    }

    fn fake_clock_readings(&self) -> &[(StepId, Option<Time>)] {
        let reading = |step: StepId| match (self[step].event, self.fact_at(step)) {
            (_, Some(Fact::FakeClock { change: FakeClockChange::Removed, .. })) => Some(None),
            (_, Some(Fact::FakeClock { now, .. })) => Some(Some(*now)),
            (Event::Dequeue(job), _) => self.fake_timer(job).map(|timer| timer.ran_at),
            _ => None,
        };
        self.lookup.fake_clock.get_or_init(|| {
            let has_any = self.facts.iter().any(|fact| matches!(fact, Fact::FakeClock { .. }));
            let steps = self.step_ids().take_while(|_| has_any);
            steps.filter_map(|step| Some((step, reading(step)?))).collect()
        })
    }
}
