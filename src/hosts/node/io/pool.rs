//! libuv's thread pool: four threads that take requests in order, and report back in poll.

use rquickjs::function::{Func, Opt};
use rquickjs::{Ctx, Function, JsLifetime, Object, Result};

use crate::engine::Table;
use crate::hosts::node::{Node, start_up};
use crate::runtime::host;
use crate::runtime::tracer::NewJob;
use crate::trace::{ChoiceKind, JobId, JobKind, Phase, Queue, Time, Timing};

const USUAL_THREADS: u8 = 4;
const SIZE_VARIABLE: &str = "UV_THREADPOOL_SIZE";

/// The least that a round trip takes. It outlasts a turn of the loop with nothing to do.
const ROUND_TRIP: Time = Time::micros(30);

/// For a while after the threads start, Node's own code is cold, and a round trip takes ten times as long.
const WARMING_UP: Time = Time::micros(1150);
const COLD_TRIP: Time = Time::micros(380);

const RESOURCES: [(&str, &str); 3] =
    [("fs.promises", "FSReqPromise"), ("fs", "FSReqCallback"), ("dns", "GetAddrInfoReqWrap")];

#[derive(Default, JsLifetime)]
pub struct Pool<'js> {
    /// One for each thread, once the first request has started them.
    free_at: Vec<Time>,
    /// In order of finishing.
    under_way: Table<(Time, JobId), Request<'js>>,
    /// The resource of the request whose callback is running, which Node still lists.
    reporting: Option<&'static str>,
    warm_at: Time,
    /// The work of the trips that had returned by this time has been done.
    caught_up_to: Time,
    /// The script started the threads after setting a timer. That usually outlasts a 1 ms timer.
    pub delayed_a_timer: bool,
}

/// One call, such as `fs.readFile`. It may take several round trips, each needing its own turn.
#[derive(JsLifetime)]
struct Request<'js> {
    job: JobId,
    /// What Node calls it, if it lists it among the active resources.
    resource: Option<&'static str>,
    /// Called as each trip returns. It says whether another is needed.
    arrive: Function<'js>,
    /// Makes a trip's system call ahead of `arrive`, when the program is about to look at the disk.
    work: Option<Function<'js>>,
    /// As foreseen. A file may turn out to be missing, or to have grown.
    trips: u16,
    trip: u16,
    /// When the whole call would be done, were a thread always free and the loop always waiting.
    deadline: Time,
    trip_time: Time,
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let pool = Object::new(ctx.clone())?;
    pool.set("ioMs", host::get(ctx).options.model.io_ms)?;
    pool.set("submit", Func::from(submit))?;
    pool.set("catchUp", Func::from(catch_up))?;
    pool.set("startUp", Func::from(|ctx: Ctx, call: String| start_up::before_call(&ctx, &call)))?;
    Ok(pool)
}

/// `name` is that of the user's own callback, and `ms` the time of all the trips together.
fn submit<'js>(
    ctx: Ctx<'js>,
    api: String,
    name: String,
    trips: f64,
    ms: f64,
    arrive: Function<'js>,
    Opt(work): Opt<Function<'js>>,
) -> Result<()> {
    let (node, trips, time) = (Node::of(&ctx), (trips as u16).max(1), Time::from_ms_f64(ms));
    node.allow_lateness(ChoiceKind::TimerAlreadyDue);
    let job = NewJob::new(JobKind::Pool, Queue::Poll).about(&api).named(&name);
    let job = node.host.tracer().add_job(job);
    let (deadline, trip_time) = (node.host.tracer().now() + time, Time(time.0 / u64::from(trips)));
    let is_first = node.pool.borrow().free_at.is_empty();
    if is_first {
        let size = node.environment(SIZE_VARIABLE)?.map(|size| size.parse::<f64>().unwrap_or(1.0));
        let threads = size.map_or(USUAL_THREADS, |size| (size as u8).max(1));
        node.pool.borrow_mut().free_at = vec![Time::ZERO; threads.into()];
        node.host.tracer().start_pool(threads);
    }
    let resource = RESOURCES.iter().find(|row| api.starts_with(row.0)).map(|row| row.1);
    node.start_trip(Request { job, resource, arrive, work, trips, trip: 1, deadline, trip_time });
    if is_first && node.host.options.model.io_ms.is_none() {
        node.start_threads();
    }
    Ok(())
}

/// The threads do not wait for poll: what they have finished has happened.
fn catch_up(ctx: Ctx) -> Result<()> {
    let node = Node::of(&ctx);
    let (now, mut pool) = (node.host.tracer().now(), node.pool.borrow_mut());
    let since = (std::mem::replace(&mut pool.caught_up_to, now), JobId::new(0));
    let returned = pool.under_way.range(since..).take_while(|((due, _), _)| *due <= now);
    let works: Vec<_> = returned.filter_map(|(_, request)| request.work.clone()).collect();
    drop(pool);
    works.iter().try_for_each(|work| work.call(()))
}

impl Pool<'_> {
    pub fn is_busy(&self) -> bool {
        !self.under_way.is_empty()
    }

    pub fn resources(&self) -> impl Iterator<Item = &'static str> {
        self.reporting.into_iter().chain(self.under_way.values().filter_map(|it| it.resource))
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
            pool.reporting = request.resource;
            drop(pool);
            let outcome = self.run_job(request.job, || {
                if request.arrive.call::<_, Option<bool>>(())? == Some(true) {
                    request.job = self.host.tracer().repeat_job(request.job);
                    request.trip = request.trip.saturating_add(1);
                    request.trips = request.trips.max(request.trip);
                    self.start_trip(request);
                }
                Ok(())
            })?;
            self.drain_after(outcome)?;
            self.pool.borrow_mut().reporting = None;
        }
    }

    fn start_threads(&self) {
        let (mut pool, mut tracer) = (self.pool.borrow_mut(), self.host.tracer());
        pool.warm_at = tracer.now() + WARMING_UP;
        if tracer.phase() == Phase::Script {
            // Paid as the script ends, so that its timers still start together.
            pool.delayed_a_timer = !self.timers.borrow().is_empty();
        } else {
            tracer.clock.spend(start_up::cost_of(&self.ctx, start_up::POOL));
        }
    }

    fn start_trip(&self, request: Request<'js>) {
        let (mut pool, mut tracer) = (self.pool.borrow_mut(), self.host.tracer());
        let Request { job, trips, trip, deadline, trip_time, .. } = request;
        let now = tracer.now();
        let thread = (0..pool.free_at.len())
            .min_by_key(|&thread| pool.free_at[thread].max(now))
            .unwrap_or(0);
        let begins = pool.free_at[thread].max(now);
        // Later trips make up for the loop's own delays, so that the call takes what was asked.
        let on_schedule = deadline - trip_time * u64::from(trips - trip);
        let takes = if trip == 1 || begins > now { trip_time } else { on_schedule - now };
        let warm_at = if tracer.phase() == Phase::Script { Time::ZERO } else { pool.warm_at };
        let least = (warm_at - begins).min(COLD_TRIP) + ROUND_TRIP;
        let due = begins + takes.max(least) + tracer.delay(ChoiceKind::PoolSlow, job);
        pool.free_at[thread] = due;
        pool.under_way.insert((due, job), request);
        let timing = Timing::Pool { due, begins, thread: thread as u8 + 1, trip, trips };
        tracer.wait_until_due(job, timing);
    }
}
