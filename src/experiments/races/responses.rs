//! Responses that cross. A network keeps no order, so this takes none of a run's jitter.

use super::branches::JUST_AFTER;
use super::order::Order;
use crate::trace::{Choice, ChoiceKind, JobId, JobKind, StepId, Time, Trace};

/// A response may be overtaken by that to any request which is sent within this time of it.
const WINDOW: Time = Time::ms(1000);

/// A crossing ranks with a delay of this length.
pub const CROSSING_COST: Time = Time::ms(1);

/// The responses of a run, in the order in which they came.
pub struct Responses<'t> {
    trace: &'t Trace,
    arrivals: Vec<(StepId, JobId)>,
}

impl<'t> Responses<'t> {
    pub fn of(trace: &'t Trace, order: &Order) -> Self {
        let arrivals = order.tasks.iter().copied().filter(|&(_, job)| is_response(trace, job));
        Self { trace, arrivals: arrivals.collect() }
    }

    /// The later responses that could overtake the one at `choice`, and the delay that each takes.
    pub fn crossings(&self, choice: &Choice) -> impl Iterator<Item = (JobId, Time)> {
        let trace = self.trace;
        let is_slow =
            |&job: &JobId| choice.kind == ChoiceKind::ResponseSlow && is_response(trace, job);
        let own =
            choice.job.filter(is_slow).and_then(|job| trace[job].started().zip(trace.due(job)));
        own.into_iter().flat_map(move |(start, due)| {
            let usually_due = due - choice.delay;
            let later = &self.arrivals[self.arrivals.partition_point(|&(it, _)| it <= start)..];
            let sent_in_time = later.iter().take_while(move |&&(_, rival)| {
                trace[trace[rival].created].time <= usually_due + WINDOW
            });
            sent_in_time.map(move |&(at, rival)| (rival, trace[at].time - usually_due + JUST_AFTER))
        })
    }
}

pub fn can_cross(trace: &Trace) -> bool {
    trace.job_ids().filter(|&job| is_response(trace, job)).nth(1).is_some()
}

/// A `FileReader` shows as a response, but asks no network.
fn is_response(trace: &Trace, job: JobId) -> bool {
    trace[job].kind == JobKind::Network
        && trace[job].timing.is_some()
        && trace[job].api.is_none_or(|api| &trace[api] != "FileReader")
}
