//! Which jobs are the user's own, and the short number that each goes by.

use rustc_hash::FxHashSet;

use super::{Event, Fact, JobId, JobKind, PromiseId, Queue, Step, StepId, Trace};

#[derive(Debug)]
pub(super) struct Roster {
    is_own: Vec<bool>,
    /// Zero for a script.
    numbers: Vec<u32>,
    by_number: Vec<JobId>,
    first_queued: [Option<JobId>; Queue::COUNT],
}

impl Trace {
    /// Whether a job is other people's business: a library or the runtime registered it for itself,
    /// and it runs none of the user's code.
    pub fn is_foreign(&self, job: JobId) -> bool {
        !self.roster().is_own[job.index()]
    }

    /// Whether a step concerns only [foreign](Self::is_foreign) jobs.
    pub fn is_foreign_step(&self, step: StepId) -> bool {
        match self[step].event {
            Event::Wait(job) | Event::Enqueue(job) | Event::Dequeue(job) | Event::Cancel(job) => {
                self.is_foreign(job)
            }
            Event::Fact(fact) => {
                matches!(self[fact], Fact::Sleep { job: Some(job), .. } if self.is_foreign(job))
            }
            _ => false,
        }
    }

    /// The user's own jobs count from 1 in the order in which they appear, and the others follow.
    /// A script needs no number.
    pub fn job_number(&self, job: JobId) -> Option<u32> {
        Some(self.roster().numbers[job.index()]).filter(|&number| number > 0)
    }

    pub fn numbered_job(&self, number: usize) -> Option<JobId> {
        self.roster().by_number.get(number.checked_sub(1)?).copied()
    }

    /// Whether no job of the user's was in this job's queue before it.
    pub fn is_first_in_its_queue(&self, job: JobId) -> bool {
        self.roster().first_queued[self[job].queue as usize] == Some(job)
    }

    /// The promises made by the user's own code that settle at a step.
    pub fn settled_at(&self, step: StepId) -> impl Iterator<Item = PromiseId> {
        let settled = self.lookup.own_settled.get_or_init(|| {
            let is_own = |&id: &PromiseId| self[id].library.is_none() && self[id].at.is_some();
            let promises = (0..self.promises.len()).map(PromiseId::new).filter(is_own);
            let mut settled: Vec<_> =
                promises.filter_map(|id| Some((self[id].settled?, id))).collect();
            settled.sort_unstable();
            settled
        });
        let from = &settled[settled.partition_point(|&(at, _)| at < step)..];
        from.iter().take_while(move |(at, _)| *at == step).map(|&(_, promise)| promise)
    }

    fn roster(&self) -> &Roster {
        self.lookup.roster.get_or_init(|| {
            let is_own = own_jobs(self);
            let mut in_order: Vec<_> =
                self.job_ids().filter(|&job| self[job].kind != JobKind::Script).collect();
            in_order.sort_by_key(|&job| (!is_own[job.index()], self[job].created));
            let mut numbers = vec![0; self.jobs.len()];
            let mut first_queued = [None; Queue::COUNT];
            for (job, number) in in_order.iter().copied().zip(1..) {
                numbers[job.index()] = number;
                let (queued, first) =
                    (self[job].queued, &mut first_queued[self[job].queue as usize]);
                let is_earlier = first.is_none_or(|first: JobId| queued < self[first].queued);
                if is_own[job.index()] && queued.is_some() && is_earlier {
                    *first = Some(job);
                }
            }
            Roster { is_own, numbers, by_number: in_order, first_queued }
        })
    }
}

fn own_jobs(trace: &Trace) -> Vec<bool> {
    // The wait that a call of the user's starts is theirs, with all its trips to the thread pool.
    let mut pool_calls = FxHashSet::default();
    let is_own = |job: JobId| {
        let job = &trace[job];
        let is_waited_for =
            job.timing.is_some() && !job.unref && trace[job.created].frame.is_some();
        let is_own = job.library.is_none()
            || is_waited_for
            || matches!(job.kind, JobKind::Script | JobKind::Input);
        if job.kind == JobKind::Pool && is_own {
            pool_calls.insert(job.at);
        }
        is_own || job.kind == JobKind::Pool && pool_calls.contains(&job.at)
    };
    let mut is_own: Vec<_> = trace.job_ids().map(is_own).collect();
    let is_seen =
        |step: &&Step| step.own_frame().is_some() || matches!(step.event, Event::Output(_));
    for job in trace.steps.iter().filter(is_seen).filter_map(|step| step.job) {
        is_own[job.index()] = true;
    }
    is_own
}
