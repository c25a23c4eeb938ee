//! From the log as it was written to the trace as it is shown.

use std::mem::take;

use super::Tracer;
use super::jobs::UNKNOWN;
use crate::trace::{Ending, Event, Inputs, JobId, Repeat, Step, StepId, Trace};

impl Tracer {
    pub fn finish(&mut self, ending: Ending, inputs: Inputs) -> Trace {
        self.push_step(Event::End, ending.at);
        let idle = self.start_ups.iter().filter(|start_up| !start_up.matters(&self.trace));
        let idle: Vec<_> = idle.map(|start_up| start_up.moment).collect();
        self.trace.holds.retain(|hold| !idle.contains(&hold.step));
        let shown_at = self.splice_in_microtasks(&idle);
        let mut trace = self.trace.finish(ending);
        let (choices, charges) = (self.choices.take_made(), self.metering.take_made());
        trace.repeat = Some(Repeat { inputs, choices, charges, ..take(&mut self.repeat) });
        renumber(&mut trace, &shown_at);
        date_unregistered_jobs(&mut trace);
        trace
    }

    /// Adds a step where each microtask was queued, and drops statements that the next step stands
    /// for, as well as the moments `dropped`. Returns the step at which each moment is shown.
    fn splice_in_microtasks(&mut self, dropped: &[StepId]) -> Vec<StepId> {
        let (mut steps, late) = (take(&mut self.trace.steps), take(&mut self.promises.late));
        // The log moves up to make room, and is rewritten from the front: it may be most of the memory.
        let (logged, room) = (steps.len(), late.len());
        steps.reserve_exact(room);
        steps.resize(logged + room, steps[0]);
        steps.copy_within(..logged, room);

        let mut moments: Vec<u32> = Vec::with_capacity(steps.len());
        let mut shown_at = Vec::with_capacity(logged);
        let mut late = late.into_iter().peekable();
        let mut add = |step: Step, moment: usize, steps: &mut [Step]| {
            if steps[..moments.len()].last().is_some_and(|last| self.stands_for(&step, last)) {
                moments.pop();
            }
            steps[moments.len()] = step;
            StepId::push(&mut moments, moment as u32)
        };
        for moment in 0..logged {
            let step = steps[room + moment];
            let is_dropped = dropped.contains(&StepId::new(moment));
            let shown = shown_at.last().copied().filter(|_| is_dropped);
            shown_at.push(shown.unwrap_or_else(|| add(step, moment, &mut steps)));
            while let Some((_, job)) = late.next_if(|(after, _)| after.index() <= moment) {
                add(self.enqueue_step(job, &step), moment, &mut steps);
            }
        }
        steps.truncate(moments.len());
        (self.trace.steps, self.repeat.moments) = (steps, moments);
        shown_at
    }

    fn enqueue_step(&self, id: JobId, after: &Step) -> Step {
        let job = &self.trace[id];
        let is_registered_here = job.created == UNKNOWN;
        let at = if is_registered_here { job.at } else { self.position_after(after) };
        Step { event: Event::Enqueue(id), at: at.or(job.at), ..*after }
    }

    fn stands_for(&self, step: &Step, before: &Step) -> bool {
        use Event::*;
        let frame = match step.event {
            Suspend(left) => Some(left),
            Output(_) | Wait(_) | Enqueue(_) | Cancel(_) | Blocked(_) => step.frame,
            _ => return false,
        };
        let line = |step: &Step| step.at.map(|at| self.trace[at].span.line);
        before.event == Statement && before.frame == frame && line(before) == line(step)
    }
}

fn renumber(trace: &mut Trace, shown_at: &[StepId]) {
    let last = trace.last_step();
    let renumber =
        |moment: &mut StepId| *moment = shown_at.get(moment.index()).copied().unwrap_or(last);
    let jobs = trace.jobs.iter_mut().map(|job| &mut job.created);
    jobs.filter(|created| **created != UNKNOWN).for_each(renumber);
    for promise in &mut trace.promises {
        renumber(&mut promise.created);
        promise.settled.iter_mut().for_each(renumber);
    }
    for handle in &mut trace.handles {
        renumber(&mut handle.opened);
        handle.closed.iter_mut().for_each(renumber);
    }
    trace.output.iter_mut().for_each(|write| renumber(&mut write.step));
    trace.holds.iter_mut().for_each(|hold| renumber(&mut hold.step));
    trace.notes.iter_mut().for_each(|note| renumber(&mut note.step));
    let choices = trace.repeat.iter_mut().flat_map(|repeat| &mut repeat.choices);
    choices.for_each(|choice| renumber(&mut choice.step));
    trace.laps.iter_mut().for_each(|(first, _)| renumber(first));
}

/// A job whose registration had no step counts as registered when it first shows.
fn date_unregistered_jobs(trace: &mut Trace) {
    let last = trace.last_step();
    for job in trace.jobs.iter_mut().filter(|job| job.created == UNKNOWN) {
        // With no step at all, it was registered as the run was being stopped, and never shows.
        job.left = job.left.or(job.queued.is_none().then_some(last));
        job.cancelled |= job.queued.is_none();
        job.created = job.queued.or(job.left).unwrap_or(last);
    }
}
