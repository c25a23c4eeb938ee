//! The jobs that join their queue by themselves, in the order in which they will.

use std::collections::{BTreeMap, VecDeque};

use crate::trace::{JobId, Time};

/// Thousands of timers share a millisecond, so they are grouped by it.
#[derive(Default)]
pub struct Alarms(BTreeMap<Time, VecDeque<JobId>>);

impl Alarms {
    pub fn set(&mut self, due: Time, job: JobId) {
        let jobs = self.0.entry(due).or_default();
        match jobs.back() {
            Some(&last) if job < last => jobs.insert(jobs.partition_point(|&it| it < job), job),
            _ => jobs.push_back(job),
        }
    }

    pub fn next(&self) -> Option<JobId> {
        self.0.first_key_value()?.1.front().copied()
    }

    pub fn last_due(&self, counts: impl Fn(JobId) -> bool) -> Option<Time> {
        let (due, _) = self.0.iter().rfind(|(_, jobs)| jobs.iter().copied().any(&counts))?;
        Some(*due)
    }

    pub fn take_due(&mut self, now: Time) -> Option<JobId> {
        let mut first = self.0.first_entry().filter(|first| *first.key() <= now)?;
        let job = first.get_mut().pop_front();
        if first.get().is_empty() {
            first.remove();
        }
        job
    }
}
