//! The most that each pane ever has to show. Sizing by that keeps the layout still while stepping.

use crate::snippet::Snippet;
use crate::syntax::Language;
use crate::trace::{JobId, Members, Queue, Trace};

const STEPS_SAMPLED: usize = 400;
const JOBS_SAMPLED: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Needs {
    pub stack: usize,
    pub waiting: usize,
    /// The longest that each queue gets; 0 for one that the run never uses.
    queues: [usize; Queue::COUNT],
    pub page: bool,
}

impl Needs {
    /// Looks at a bounded number of steps. Asking also builds the trace's own search structures.
    pub fn of(trace: &Trace, snippet: &Snippet) -> Self {
        let in_browser = trace.platform.runtime.is_browser();
        let has_dom = snippet.language == Language::Html || snippet.text.contains("document.");
        let mut needs = Self { page: in_browser && has_dom, ..Self::default() };
        // Other people's jobs fold into one card.
        let cards = |jobs: Members<JobId>| {
            let folded = jobs.head.iter().filter(|&&job| trace.is_foreign(job)).count();
            jobs.total - folded.saturating_sub(1)
        };
        for step in trace.step_ids().step_by(trace.steps.len().div_ceil(STEPS_SAMPLED)) {
            let waiting = cards(trace.waiting_on_clock(step, JOBS_SAMPLED))
                + cards(trace.waiting_on_promises(step, JOBS_SAMPLED))
                + trace
                    .fake_now(step)
                    .map_or(0, |_| 1 + trace.queued(Queue::FakeTimers, step, 0).total)
                + trace.open_handles(step, 0).total;
            needs.waiting = needs.waiting.max(waiting);
            needs.stack = needs.stack.max(trace.depth(step) as usize);
            for &queue in Queue::of(trace.platform.runtime) {
                let longest = &mut needs.queues[queue as usize];
                *longest = cards(trace.queued(queue, step, JOBS_SAMPLED)).max(*longest);
            }
        }
        for job in &trace.jobs {
            needs.queues[job.queue as usize] = needs.queue(job.queue).max(1);
        }
        needs
    }

    pub fn queue(&self, queue: Queue) -> usize {
        self.queues[queue as usize]
    }
}
