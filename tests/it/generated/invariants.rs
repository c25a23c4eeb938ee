//! What must hold of every trace.

use std::collections::VecDeque;

use crate::support::search;
use loopscope::experiments::Bounds;
use loopscope::options::Options;
use loopscope::snippet::Snippet;
use loopscope::trace::{Event, JobKind, Queue, Runtime, Trace};

use super::program::{Level, program};
use crate::support::trace_of;

fn traces() -> impl Iterator<Item = (String, Trace)> {
    (0..150).map(|seed| {
        let (level, runtime) = match seed % 3 {
            0 => (Level::Promises, Runtime::Browser),
            1 => (Level::Files, Runtime::Node),
            _ => (Level::Timers, Runtime::Node26),
        };
        let source = program(seed, level);
        let trace = trace_of(&source, runtime);
        (source, trace)
    })
}

#[test]
fn the_micro_queues_are_first_in_first_out_at_every_step() {
    for (source, trace) in traces() {
        for queue in [Queue::Microtask, Queue::NextTick] {
            let mut expected = VecDeque::new();
            for step in trace.step_ids() {
                match trace[step].event {
                    Event::Enqueue(job) if trace[job].queue == queue => expected.push_back(job),
                    Event::Dequeue(job) if trace[job].queue == queue => {
                        assert_eq!(expected.pop_front(), Some(job), "{source}");
                    }
                    _ => {}
                }
                assert_eq!(expected, trace.queued(queue, step, usize::MAX).head, "{source}");
            }
            assert!(expected.is_empty(), "{source}");
        }
    }
}

#[test]
fn a_task_starts_only_on_an_empty_stack_with_no_microtask_queued() {
    for (source, trace) in traces() {
        for &step in trace.callback_starts() {
            let Event::Dequeue(job) = trace[step].event else { unreachable!() };
            assert!(trace.depth(step) <= 1, "{source}");
            if !trace[job].queue.is_micro() {
                assert_eq!(trace.queued(Queue::Microtask, step, 0).total, 0, "{source}");
            }
        }
    }
}

#[test]
fn time_never_runs_back_and_no_job_runs_early() {
    for (source, trace) in traces() {
        assert!(trace.steps.is_sorted_by_key(|step| step.time), "{source}");
        for job in trace.job_ids() {
            let Some(started) = trace[job].started() else { continue };
            let queued = trace[job].queued.unwrap();
            assert!(trace[job].created <= queued && queued <= started, "{source}");
            assert!(trace.due(job).is_none_or(|due| due <= trace[queued].time), "{source}");
        }
    }
}

#[test]
fn every_microtask_of_a_plain_program_is_recognised() {
    for (source, trace) in traces().filter(|(source, _)| !source.contains("require")) {
        assert!(trace.jobs.iter().all(|job| job.kind != JobKind::Internal), "{source}");
    }
}

#[test]
fn a_program_of_promises_alone_has_one_outcome() {
    for seed in 0..30 {
        let snippet = Snippet::from_text("snippet.js", &program(seed, Level::Promises));
        let found = search(&snippet, &Options::default(), &Bounds::default());
        assert!(found.complete && found.outcomes.len() == 1, "{}", snippet.text);
    }
}
