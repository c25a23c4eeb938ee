//! Runs of steps in which nothing of the user's happens. The cursor takes each as one step.

use super::moves::Direction;
use crate::explain::{Narrator, phase_name};
use crate::tr;
use crate::trace::{Event, Fact, Phase, RenderSkip, StepId, Trace};

/// So many of a passage's jobs are asked which library they belong to.
const JOBS_ASKED: usize = 200;

pub struct Passages {
    folds_jobs: bool,
    all: Vec<Passage>,
    /// The steps at which a job starts that is not folded.
    pub starts: Vec<StepId>,
}

/// The cursor stops only at `last`, which speaks for them all.
#[derive(Clone, Copy)]
struct Passage {
    first: StepId,
    last: StepId,
}

impl Passages {
    /// Empty phases always make a passage, and other people's jobs do if `folds_jobs`.
    pub fn of(trace: &Trace, folds_jobs: bool) -> Self {
        let mut found = Self { folds_jobs, all: Vec::new(), starts: Vec::new() };
        let mut first = None;
        for step in trace.step_ids() {
            if found.is_quiet(trace, step) {
                first.get_or_insert(step);
                continue;
            }
            if let Some(first) = first.take() {
                let last = if found.takes_in(trace, first, step) { step } else { before(step) };
                found.all.push(Passage { first, last });
            }
            if matches!(trace[step].event, Event::Dequeue(_)) {
                found.starts.push(step);
            }
        }
        found
    }

    /// The nearest step that the cursor stops at, from `step` on.
    pub fn stop_from(&self, step: StepId, direction: Direction) -> StepId {
        match (self.around(step), direction) {
            (Some(passage), Direction::Forward) => passage.last,
            (Some(passage), Direction::Back) if step < passage.last => before(passage.first),
            _ => step,
        }
    }

    /// What happened at a step and, if a passage ends there, on the way to it.
    pub fn sentence(&self, narrator: Narrator, step: StepId) -> String {
        let (trace, lang) = (narrator.trace, narrator.lang);
        let Some(passage) = self.around(step).filter(|passage| passage.last == step) else {
            return narrator.step(step);
        };
        let starts = passage.starts(trace);
        if starts.is_empty() {
            return narrator.join([passed_phases(narrator, passage), narrator.step(step)]);
        }
        let some = starts.iter().take(JOBS_ASKED).filter_map(|&start| trace[start].job);
        let jobs = narrator.folded_jobs(some, starts.len());
        let folded = tr!(lang, "Folded: {jobs}.", "已折叠：{jobs}。");
        narrator.join([
            folded,
            match self.is_quiet(trace, step) {
                true => tr!(
                    lang,
                    "None of your code ran. J shows such jobs one by one.",
                    "其中没有你的代码。按 J 可以逐个查看这类任务。"
                ),
                false => narrator.step(step),
            },
        ])
    }

    fn around(&self, step: StepId) -> Option<Passage> {
        let next = self.all.get(self.all.partition_point(|passage| passage.last < step))?;
        (next.first <= step).then_some(*next)
    }

    fn is_quiet(&self, trace: &Trace, id: StepId) -> bool {
        let step = &trace[id];
        match step.event {
            _ if is_empty_phase(trace, id) => true,
            _ if !self.folds_jobs => false,
            Event::Dequeue(_) | Event::Fact(_) => trace.is_foreign_step(id),
            // The first such step of a statement stands for that statement.
            Event::Wait(job) | Event::Enqueue(job) | Event::Cancel(job) => {
                let earlier = &trace[before(id)];
                let is_repeat = (earlier.frame, earlier.at) == (step.frame, step.at);
                trace.is_foreign(job) && (step.frame.is_none() || is_repeat)
            }
            Event::Phase { .. } => {
                id < trace.last_step() && trace.is_foreign_step(StepId::new(id.index() + 1))
            }
            _ => false,
        }
    }

    /// Whether the quiet steps from `first` are not worth a stop of their own before `next`.
    fn takes_in(&self, trace: &Trace, first: StepId, next: StepId) -> bool {
        let mut events = trace.steps[first.index()..next.index()].iter().map(|step| step.event);
        let is_inside_folded_job =
            self.folds_jobs && trace[next].job.is_some_and(|job| trace.is_foreign(job));
        match trace[next].event {
            _ if is_inside_folded_job => true,
            Event::Fact(fact) if matches!(trace[fact], Fact::Sleep { .. }) => {
                events.all(|event| !matches!(event, Event::Dequeue(_)))
            }
            _ => {
                events.all(|it| matches!(it, Event::Wait(_) | Event::Enqueue(_) | Event::Cancel(_)))
            }
        }
    }
}

impl Passage {
    fn starts(self, trace: &Trace) -> &[StepId] {
        let starts = trace.callback_starts();
        let until = &starts[..starts.partition_point(|&start| start <= self.last)];
        &until[until.partition_point(|&start| start < self.first)..]
    }
}

fn is_empty_phase(trace: &Trace, step: StepId) -> bool {
    match trace[step].event {
        Event::Phase { idle } => idle,
        Event::Fact(fact) => matches!(trace[fact], Fact::RenderSkipped(_)),
        _ => false,
    }
}

/// The empty phases before a passage's last step, if there are any.
fn passed_phases(narrator: Narrator, Passage { first, last }: Passage) -> String {
    let (trace, lang) = (narrator.trace, narrator.lang);
    let steps = (first.index()..last.index()).map(StepId::new);
    let empty: Vec<_> =
        steps.filter(|&step| is_empty_phase(trace, step)).take(Phase::NODE_RING.len()).collect();
    let Some((&latest, earlier)) = empty.split_last() else { return String::new() };
    if let Event::Fact(fact) = trace[latest].event {
        return match trace[fact] {
            Fact::RenderSkipped(RenderSkip::NoFrameDue) => {
                tr!(lang, "No frame is due, so render is skipped.", "还没到下一帧，跳过渲染。")
            }
            _ => tr!(
                lang,
                "There is nothing to draw, so render is skipped.",
                "没有要绘制的内容，跳过渲染。"
            ),
        };
    }
    let name = |&step: &StepId| phase_name(trace[step].phase, lang);
    let (latest, earlier) = (name(&latest), earlier.iter().map(name).collect::<Vec<_>>());
    let phases = match earlier.join(lang.pick(", ", "、")) {
        earlier if earlier.is_empty() => latest.to_owned(),
        earlier => tr!(lang, "{earlier} and {latest}", "{earlier}、{latest}"),
    };
    tr!(lang, "The loop passes {phases} with nothing to run.", "{phases}阶段都没有回调，直接跳过。")
}

fn before(step: StepId) -> StepId {
    StepId::new(step.index().saturating_sub(1))
}
