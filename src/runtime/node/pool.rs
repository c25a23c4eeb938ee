//! libuv's thread pool: four threads that take requests in order, and report back in poll.

use rquickjs::{Ctx, Function, JsLifetime, Result};

use super::Node;
use crate::engine::Table;
use crate::runtime::callback::Callback;
use crate::runtime::tracer::NewJob;
use crate::trace::{ChoiceKind, JobId, JobKind, Queue, Time, Timing};

const THREADS: usize = 4;

/// The least that a round trip takes. It outlasts a turn of the loop with nothing to do.
pub const ROUND_TRIP: Time = Time::micros(30);

#[derive(Default, JsLifetime)]
pub struct Pool<'js> {
    free_at: [Time; THREADS],
    /// In order of finishing.
    under_way: Table<(Time, JobId), Request<'js>>,
}

/// One call, such as `fs.readFile`. It may take several round trips, each needing its own turn.
#[derive(JsLifetime)]
pub struct Request<'js> {
    callback: Callback<'js>,
    trips: u16,
    trip: u16,
    /// When the whole call would be done, were a thread always free and the loop always waiting.
    deadline: Time,
    trip_time: Time,
}

/// Calls `callback` after `trips` round trips that take `time` in all. `name` is that of the
/// user's own callback, if `callback` only wraps it.
pub fn submit<'js>(
    ctx: &Ctx<'js>,
    api: &str,
    name: &str,
    trips: u16,
    time: Time,
    callback: Function<'js>,
) {
    let (node, trips) = (Node::of(ctx), trips.max(1));
    let job = NewJob::new(JobKind::Pool, Queue::Poll).about(api).named(name);
    let callback = Callback::new(&node.host, job, callback, Vec::new());
    let deadline = node.host.tracer().now() + time;
    node.start_trip(Request {
        callback,
        trips,
        trip: 1,
        deadline,
        trip_time: Time(time.0 / u64::from(trips)),
    });
}

impl Pool<'_> {
    pub fn is_busy(&self) -> bool {
        !self.under_way.is_empty()
    }

    pub fn next_due(&self) -> Option<(Time, JobId)> {
        self.under_way.keys().next().copied()
    }
}

impl<'js> Node<'js> {
    /// Delivers what had finished by `now`. What those callbacks ask for waits for the next turn.
    pub(super) fn deliver_pool_results(&self, now: Time) -> Result<()> {
        loop {
            let mut pool = self.pool.borrow_mut();
            let Some(first) = pool.under_way.first_entry().filter(|first| first.key().0 <= now)
            else {
                return Ok(());
            };
            let mut request = first.remove();
            drop(pool);
            if request.trip == request.trips {
                self.call_and_drain(&request.callback)?;
                continue;
            }
            self.run_job(request.callback.job, || {
                request.callback.job = self.host.tracer().repeat_job(request.callback.job);
                request.trip += 1;
                self.start_trip(request);
                Ok(())
            })?;
            self.drain()?;
        }
    }

    fn start_trip(&self, request: Request<'js>) {
        let (mut pool, mut tracer) = (self.pool.borrow_mut(), self.host.tracer());
        let Request { callback: Callback { job, .. }, trips, trip, deadline, trip_time } = request;
        let now = tracer.now();
        let thread = (0..THREADS).min_by_key(|&thread| pool.free_at[thread].max(now)).unwrap_or(0);
        let begins = pool.free_at[thread].max(now);
        // Later trips make up for the loop's own delays, so that the call takes what was asked.
        let on_schedule = deadline - trip_time * u64::from(trips - trip);
        let takes = if trip == 1 || begins > now { trip_time } else { on_schedule - now };
        let due = begins + takes.max(ROUND_TRIP) + tracer.delay(ChoiceKind::PoolSlow, job);
        pool.free_at[thread] = due;
        pool.under_way.insert((due, job), request);
        tracer.wait_until_due(
            job,
            Timing::Pool { due, begins, thread: thread as u8 + 1, trip, trips },
        );
    }
}
