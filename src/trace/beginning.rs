//! The first steps of a long run, as a trace of their own.

use super::{EndReason, Ending, Event, Job, Limit, Promise, Step, StepId, Trace};

impl Trace {
    /// The run up to `until`, where it ends by [`Limit::Recording`]. Every id keeps its meaning.
    pub fn beginning(&self, until: StepId) -> Self {
        let end = StepId::new(until.index() + 1);
        let has_come = |step: &StepId| *step <= until;
        let mut steps = self.steps[..end.index()].to_vec();
        steps.push(Step { event: Event::End, ..self[until] });

        let promise = |promise: &Promise| Promise {
            created: promise.created.min(end),
            settled: promise.settled.filter(has_come),
            ..*promise
        };
        let promises: Vec<_> =
            up_to_last(&self.promises, |it| has_come(&it.created)).iter().map(promise).collect();
        let job = |job: &Job| {
            // A later job can have an earlier number. It comes and goes at the end, and never shows.
            let is_later = !has_come(&job.created);
            let left = job.left.filter(has_come);
            Job {
                created: job.created.min(end),
                queued: job.queued.filter(has_come),
                left: left.or(is_later.then_some(end)),
                cancelled: is_later || job.cancelled && left.is_some(),
                ended: left.and(job.ended).map(|ended| ended.min(until)),
                promise: job.promise.filter(|promise| promise.index() < promises.len()),
                timing: job.timing.filter(|_| !is_later),
                ..*job
            }
        };
        let jobs: Vec<_> =
            up_to_last(&self.jobs, |it| has_come(&it.created)).iter().map(job).collect();

        let facts = steps.iter().filter_map(|step| match step.event {
            Event::Fact(fact) => Some(fact.index()),
            _ => None,
        });
        let frames = steps.iter().flat_map(|step| match step.event {
            Event::Return(left) | Event::Suspend(left) => Some(left).max(step.frame),
            _ => step.frame,
        });
        let mut handles = up_to_last(&self.handles, |handle| has_come(&handle.opened)).to_vec();
        handles.iter_mut().for_each(|handle| handle.closed = handle.closed.filter(has_come));
        Self {
            source: self.source.clone(),
            platform: self.platform.clone(),
            files: self.files.clone(),
            places: self.places.clone(),
            frames: up_to_highest(&self.frames, frames.map(|frame| frame.index())),
            facts: up_to_highest(&self.facts, facts),
            timings: up_to_highest(
                &self.timings,
                jobs.iter().filter_map(|job| Some(job.timing?.index())),
            ),
            holds: self.holds.iter().filter(|hold| has_come(&hold.step)).copied().collect(),
            notes: self.notes.iter().filter(|note| has_come(&note.step)).cloned().collect(),
            output: self.output_until(until).to_vec(),
            laps: self.laps.iter().filter(|(first, _)| has_come(first)).copied().collect(),
            fake_timers: up_to_last(&self.fake_timers, |it| it.job.index() < jobs.len()).to_vec(),
            pool_threads: self.pool_threads,
            ending: Ending {
                reason: EndReason::Limit(Limit::Recording),
                exit_code: Ending::EXIT_STOPPED,
                at: self[until].at,
            },
            texts: self.texts.clone(),
            repeat: None,
            lookup: Default::default(),
            steps,
            jobs,
            promises,
            handles,
        }
    }
}

fn up_to_last<Row>(table: &[Row], is_wanted: impl Fn(&Row) -> bool) -> &[Row] {
    &table[..table.iter().rposition(is_wanted).map_or(0, |last| last + 1)]
}

fn up_to_highest<Row: Clone>(table: &[Row], wanted: impl Iterator<Item = usize>) -> Vec<Row> {
    table[..wanted.max().map_or(0, |highest| highest + 1)].to_vec()
}
