//! Virtual time. A wait jumps to its deadline, and running code costs a little.

use crate::syntax::Looping;
use crate::trace::Time;

/// Rough costs on a laptop. They are kept low, so that a short program's timers start together.
pub mod cost {
    use super::Time;

    pub const STATEMENT: Time = Time(2);
    pub const EMPTY_ROUND: Time = Time(1);
    pub const CALLBACK: Time = Time(200);
    pub const WRITE: Time = Time::micros(4);
    pub const LAP: Time = Time::micros(5);
    pub const CLOCK_READ: Time = Time(50);
}

/// A read moves the clock on by this fraction of the time that the reads before it took. The more
/// a loop does besides reading, the less sure it is that it only waits, and the gentler the ramp.
const RAMP_BARE: u64 = 16;
const RAMP_ACROSS_MICROTASKS: u64 = 256;
const RAMP_WORKING: u64 = 32_768;

/// More bare reads than this come from a loop that has no probes, such as a package's.
const MAX_READS_IN_STATEMENT: u32 = 16;

/// Enough that rounding cannot leave a loop just short of its deadline.
const OVERSHOOT: Time = Time::micros(1);

/// Holding the thread for less than this is not worth a step.
const NOTICEABLE: Time = Time::micros(500);

#[derive(Debug, Default)]
pub struct Clock {
    now: Time,
    /// Time for which the thread was held, and that no step has reported yet.
    blocked: Time,
    /// When the current series of reads began.
    reading_since: Option<Time>,
    /// All the time that loops with a body have spent reading the clock.
    worked: Time,
    since_read: Activity,
    /// The reads in a row with nothing seen between them.
    bare_reads: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Activity {
    #[default]
    Nothing,
    Statements,
    Microtasks,
}

impl Clock {
    pub fn now(&self) -> Time {
        self.now
    }

    pub fn spend(&mut self, time: Time) {
        self.now += time;
    }

    pub fn advance_to(&mut self, moment: Time) {
        self.now = self.now.max(moment);
    }

    /// Spends time in a way that the user should hear of: a busy loop, or a synchronous call.
    pub fn block(&mut self, time: Time) {
        self.now += time;
        self.blocked += time;
    }

    /// The program reads the clock. Reading it again and again speeds it up, to 1 ms a read, so
    /// that a long busy-wait is over at once, and a short one still ends on time. Code
    /// that is in no open loop is only taking timestamps, unless microtasks are its loop.
    pub fn read(&mut self, looping: Looping) -> Time {
        let spun = self.now - *self.reading_since.get_or_insert(self.now);
        let activity = std::mem::take(&mut self.since_read);
        self.bare_reads =
            if activity == Activity::Nothing { self.bare_reads.saturating_add(1) } else { 0 };
        let looping =
            if self.bare_reads > MAX_READS_IN_STATEMENT { Looping::Open } else { looping };
        let stride = match activity {
            _ if looping == Looping::Counted => Time::ZERO,
            Activity::Statements if looping == Looping::No => Time::ZERO,
            Activity::Nothing => Time(spun.0 / RAMP_BARE),
            Activity::Microtasks => Time(spun.0 / RAMP_ACROSS_MICROTASKS),
            Activity::Statements => {
                let stride = Time((spun.0 / RAMP_BARE).min(self.worked.0 / RAMP_WORKING));
                self.worked += stride.max(cost::CLOCK_READ);
                stride
            }
        };
        // Never stride over a whole number of milliseconds: that is what loops wait for.
        let to_whole_ms = (spun + Time::ms(1)).floor_ms() - spun + OVERSHOOT;
        self.block(stride.min(to_whole_ms).max(cost::CLOCK_READ));
        self.now
    }

    pub fn run_statements(&mut self, count: u64) {
        self.now += cost::STATEMENT * count;
        self.since_read = self.since_read.max(Activity::Statements);
    }

    pub fn start_microtask(&mut self) {
        self.now += cost::CALLBACK;
        self.since_read = Activity::Microtasks;
    }

    /// A task starts, or the program prints: whatever it was doing was no busy-wait.
    pub fn interrupt(&mut self, cost: Time) {
        self.now += cost;
        self.reading_since = None;
    }

    pub fn take_blocked(&mut self) -> Option<Time> {
        Some(std::mem::take(&mut self.blocked)).filter(|&blocked| blocked >= NOTICEABLE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_wait_ends_in_the_millisecond_that_it_waits_for() {
        for (wait, has_body) in
            [(1, false), (20, false), (20, true), (10_000, false), (10_000, true)]
        {
            let mut clock = Clock::default();
            clock.spend(Time::micros(2_300));
            let (start, mut reads) = (clock.read(Looping::Open).whole_ms(), 0);
            while clock.read(Looping::Open).whole_ms() - start < wait {
                reads += 1;
                if has_body {
                    clock.run_statements(1);
                }
            }
            assert_eq!(clock.now().whole_ms() - start, wait);
            assert!(reads < 400_000, "{reads} reads for {wait} ms");
        }
    }

    #[test]
    fn taking_many_timestamps_is_no_busy_wait() {
        let mut clock = Clock::default();
        for _ in 0..10_000 {
            clock.run_statements(1);
            clock.read(Looping::Open);
        }
        assert!(clock.now() < Time::ms(1));
    }
}
