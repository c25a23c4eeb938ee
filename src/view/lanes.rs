//! The queues as they are shown: only those that matter to a run, and one frame's callbacks apart
//! from the next's.

use super::cards::Card;
use super::scene::Scene;
use crate::explain::queue_name;
use crate::trace::{JobId, Members, Phase, Queue};

/// So many jobs of a queue are looked at, of which many may fold into one card.
const HEAD: usize = 200;

pub struct Lane {
    pub queue: Queue,
    pub name: &'static str,
    pub cards: Vec<Card>,
    /// The jobs behind those.
    pub more: usize,
}

impl Lane {
    pub fn is_empty(&self) -> bool {
        self.cards.is_empty()
    }

    /// How many jobs are left when so many cards are shown.
    pub fn beyond(&self, shown: usize) -> usize {
        self.more + self.cards.iter().skip(shown).map(Card::job_count).sum::<usize>()
    }
}

impl Scene<'_> {
    /// The runtime's queues, most urgent first, but for special ones that the run never uses.
    pub fn queues(self) -> impl Iterator<Item = Queue> {
        use Queue::*;
        let matters = move |&queue: &Queue| {
            !matches!(queue, UserBlocking | Continuation | Background)
                || self.run.needs.queue(queue) > 0
        };
        Queue::of(self.trace().platform.runtime).iter().copied().filter(matters)
    }

    /// The queues that a phase takes its jobs from.
    pub fn queues_of(self, phase: Phase) -> impl Iterator<Item = Queue> {
        let in_browser = self.trace().platform.runtime.is_browser();
        let served_in = move |queue| match queue {
            Queue::Timers => Some(Phase::Timers),
            Queue::Pending => Some(Phase::Pending),
            Queue::Poll => Some(Phase::Poll),
            Queue::Check => Some(Phase::Check),
            Queue::Close => Some(Phase::Close),
            Queue::Microtask | Queue::NextTick => in_browser.then_some(Phase::Microtasks),
            Queue::AnimationFrame => Some(Phase::Render),
            Queue::Idle => Some(Phase::Idle),
            _ => Some(Phase::Task),
        };
        self.queues().filter(move |&queue| served_in(queue) == Some(phase))
    }

    /// A queue's jobs. While a frame is made, those that must wait for the next are a second lane.
    pub fn lanes(self, queue: Queue) -> Vec<Lane> {
        let Members { mut head, total } = self.trace().queued(queue, self.step, HEAD);
        let more = total - head.len();
        let lane =
            |name, jobs: Vec<JobId>, more| Lane { queue, name, cards: self.cards(jobs), more };
        let name = queue_name(queue, self.lang);
        match head.iter().position(|&job| self.misses_this_frame(job)) {
            None => vec![lane(name, head, more)],
            Some(first) => {
                let later = head.split_off(first);
                vec![lane(name, head, 0), lane(self.lang.pick("next frame", "下一帧"), later, more)]
            }
        }
    }

    fn misses_this_frame(self, job: JobId) -> bool {
        let (trace, paints) = (self.trace(), self.trace().paints());
        if trace[job].queue != Queue::AnimationFrame || trace[self.step].phase != Phase::Render {
            return false;
        }
        let paint = paints.get(paints.partition_point(|paint| paint.0 < self.step));
        paint.zip(trace[job].started()).is_some_and(|(paint, started)| started > paint.0)
    }
}
