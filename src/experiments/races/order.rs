//! The order of a run's tasks, as far as it is worth varying.

use std::hash::{BuildHasher, Hash, Hasher};
use std::iter::successors;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::trace::{Event, Job, JobId, JobKind, PlaceId, StepId, Trace};

/// This many calls can finish in over a hundred orders.
const CROWD: usize = 5;

pub struct Order {
    /// The jobs that took a turn of the loop and can show in the output, each with its start.
    pub tasks: Vec<(StepId, JobId)>,
    /// A *crowd* is many calls that finish with no output between them, and whose callbacks take
    /// the same steps. Its first two and its last stand for it, and these are the rest.
    pub left_out: FxHashSet<JobId>,
    /// The places of those calls. The one that prints, for being the last, is from there too.
    crowded: FxHashSet<Option<PlaceId>>,
}

impl Order {
    pub fn of(trace: &Trace) -> Self {
        let counts = |&(_, job): &(StepId, JobId)| {
            !trace[job].queue.is_micro() && trace.early_trip(job).is_none()
        };
        let mut tasks: Vec<_> = callbacks(trace).filter(counts).collect();
        let (mut left_out, mut crowded) = (FxHashSet::default(), FxHashSet::default());
        for crowd in crowds(trace, &tasks) {
            let [first, _, rest @ .., _] = &crowd[..] else { continue };
            crowded.insert(trace[*first].at);
            left_out.extend(rest.iter().flat_map(|&job| trips(trace, job)));
        }
        tasks.retain(|(_, job)| !left_out.contains(job));
        Self { tasks, left_out, crowded }
    }

    /// Two runs that differ only within their crowds have the same digest.
    pub fn digest(&self, trace: &Trace) -> u64 {
        let mut turns: Vec<_> =
            self.tasks.iter().map(|&(_, job)| (job, !self.is_of_a_crowd(trace, job))).collect();
        turns.dedup_by(|(_, is_alone), (_, was_alone)| !*is_alone && !*was_alone);
        digest(trace, turns.into_iter())
    }

    pub fn is_of_a_crowd(&self, trace: &Trace, job: JobId) -> bool {
        is_call(trace, job) && self.crowded.contains(&trace[job].at)
    }
}

/// A digest of which callbacks of any kind ran, in which order.
pub fn digest_of_callbacks(trace: &Trace) -> u64 {
    digest(trace, callbacks(trace).map(|(_, job)| (job, true)))
}

/// Takes jobs, each with whether it matters which job it is.
fn digest(trace: &Trace, jobs: impl Iterator<Item = (JobId, bool)>) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    // A job's own number shifts with the order, but its rank among those of its place does not.
    let mut made_at = FxHashMap::default();
    let rank = |job: &Job| {
        let count = made_at.entry((job.kind, job.at)).or_insert(0_u32);
        *count += 1;
        *count
    };
    let ranks: Vec<_> = trace.jobs.iter().map(rank).collect();
    for (job, is_named) in jobs {
        is_named.then(|| (trace[job].kind, trace[job].at, ranks[job.index()])).hash(&mut hasher);
    }
    hasher.finish()
}

fn is_call(trace: &Trace, job: JobId) -> bool {
    matches!(trace[job].kind, JobKind::Pool | JobKind::Network) && trace[job].timing.is_some()
}

fn callbacks(trace: &Trace) -> impl Iterator<Item = (StepId, JobId)> {
    trace.callback_starts().iter().filter_map(|&step| match trace[step].event {
        Event::Dequeue(job) => Some((step, job)),
        _ => None,
    })
}

/// A job, and the round trips that led up to it.
fn trips(trace: &Trace, last: JobId) -> impl Iterator<Item = JobId> {
    successors(Some(last), |&job| {
        trace.registered_by(job).filter(|&it| trace.early_trip(it).is_some())
    })
}

fn crowds(trace: &Trace, tasks: &[(StepId, JobId)]) -> Vec<Vec<JobId>> {
    let ends = tasks.iter().skip(1).map(|&(start, _)| start).chain([trace.last_step()]);
    let mut alike = FxHashMap::<_, Vec<JobId>>::default();
    for (&(start, job), end) in tasks.iter().zip(ends) {
        let writes = trace.output_until(start).len();
        if is_call(trace, job) && trace.output_until(end).len() == writes {
            let steps = trace.steps[start.index()..end.index()].iter();
            let own =
                steps.filter(|it| it.frame.is_some() && !matches!(it.event, Event::Enqueue(_)));
            let path = FxBuildHasher.hash_one(own.map(|step| step.at).collect::<Vec<_>>());
            alike.entry((writes, trace[job].at, path)).or_default().push(job);
        }
    }
    alike.into_values().filter(|crowd| crowd.len() >= CROWD).collect()
}
