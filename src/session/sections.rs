//! The body of a handout: what a callback or a step did, and what the queues then held.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use super::columns::Columns;
use super::{Detail, Selection};
use crate::explain::{Narrator, excerpt, grouped, ms, phase_name, printable, queue_name};
use crate::tr;
use crate::trace::{Event, JobId, JobKind, Members, Phase, Queue, StepId, Stream, Time, Timing};

const HEADING_WIDTH: usize = 70;

/// How much of a printed line is kept, in columns.
const LONGEST_PRINTED: usize = 290;

/// How many jobs of a queue, frames of a stack and lines of one write are named.
const NAMED: usize = 5;

/// Of a queue longer than this, only the head is of interest.
const LONG_QUEUE: usize = 50;

/// How far down a queue the user's own jobs are looked for.
const LOOKED_AT: usize = LONG_QUEUE + 1;

/// How many of the things that one callback did are listed.
const MOST_ACTIONS: usize = 60;

#[derive(Default)]
pub struct Section {
    /// With what goes at its right-hand end.
    pub heading: Option<(String, String)>,
    pub sentences: Vec<String>,
    pub rows: Vec<String>,
}

pub struct Sections<'a> {
    narrator: Narrator<'a>,
    columns: Columns,
    /// No section reaches outside these steps.
    bounds: RangeInclusive<StepId>,
    /// The queues as the section before this one listed them.
    last_state: Vec<String>,
    folds: bool,
    is_tour: bool,
    /// The jobs that have run since the last section, with none of the user's code.
    folded: Vec<JobId>,
}

impl<'a> Sections<'a> {
    pub fn new(narrator: Narrator<'a>, selection: &Selection) -> Self {
        let bounds = match selection.visits {
            Some(_) => *selection.range.start()..=narrator.trace.last_step(),
            None => *selection.range.start()..=selection.cut.unwrap_or(*selection.range.end()),
        };
        let columns = match selection.detail {
            Detail::Callbacks => Columns::for_places(narrator),
            Detail::Steps | Detail::Frames => Columns::NARROW,
        };
        let (folds, is_tour) = (selection.folds, selection.visits.is_some());
        Self {
            narrator,
            columns,
            bounds,
            last_state: Vec::new(),
            folds,
            is_tour,
            folded: Vec::new(),
        }
    }

    /// Takes a step that gets no section, if it is one. A step that was visited always gets one.
    pub fn folds_away(&mut self, step: StepId) -> bool {
        let trace = self.narrator.trace;
        let folds = self.folds && !self.is_tour && trace.is_foreign_step(step);
        if let (true, Event::Dequeue(job)) = (folds, trace[step].event) {
            self.folded.push(job);
        }
        folds
    }

    /// One line for the jobs that have been folded away.
    pub fn take_folded(&mut self) -> Option<Section> {
        let (folded, lang) = (std::mem::take(&mut self.folded), self.narrator.lang);
        let jobs = self.narrator.folded_jobs(folded.iter().copied(), folded.len());
        let sentences = vec![tr!(lang, "… {jobs} …", "…… {jobs} ……")];
        (!folded.is_empty()).then(|| Section { sentences, ..Section::default() })
    }

    fn is_folded(&self, job: JobId) -> bool {
        self.folds && self.narrator.trace.is_foreign(job)
    }

    pub fn frame(&self, step: StepId, picture: &str) -> Section {
        let rows = picture.lines().map(|line| line.trim_end().to_owned()).collect();
        Section { heading: Some(self.step_heading(step)), sentences: Vec::new(), rows }
    }

    /// One step. The queues are listed where they have changed.
    pub fn step(&mut self, step: StepId) -> Section {
        let Narrator { trace, lang } = self.narrator;
        let mut rows = Vec::new();
        if trace.depth(step) > 0 {
            let names = trace
                .stack(step)
                .take(NAMED)
                .map(|entry| self.narrator.function_name(entry.function));
            let stack = self.list(names.collect(), trace.depth(step) as usize, " ← ");
            self.columns.push_row(&mut rows, "", lang.pick("stack", "调用栈"), &stack);
        }
        let state = self.state(step, "");
        if state != self.last_state {
            rows.extend_from_slice(&state);
            self.last_state = state;
        }
        Section {
            heading: Some(self.step_heading(step)),
            sentences: vec![self.narrator.step(step)],
            rows,
        }
    }

    /// The unbroken run of steps around this one that belong to one callback, or to none.
    pub fn stretch_around(&self, step: StepId) -> RangeInclusive<StepId> {
        let trace = self.narrator.trace;
        let belongs =
            |other: &StepId| self.bounds.contains(other) && trace[*other].job == trace[step].job;
        let first = (0..step.index()).rev().map(StepId::new).take_while(belongs).last();
        let last = (step.index()..trace.steps.len()).map(StepId::new).take_while(belongs).last();
        first.unwrap_or(step)..=last.unwrap_or(step)
    }

    /// What one stretch did. Between callbacks, that is only what the loop has to report.
    pub fn callback(&self, stretch: RangeInclusive<StepId>) -> Option<Section> {
        let (narrator @ Narrator { trace, lang }, first, last) =
            (self.narrator, *stretch.start(), *stretch.end());
        let steps = (first.index()..=last.index()).map(StepId::new);
        let Some(job) = trace[first].job else {
            let facts = steps.filter(|&step| matches!(trace[step].event, Event::Fact(_)));
            let facts = facts.filter(|&step| !self.folds || !trace.is_foreign_step(step));
            let sentences: Vec<_> = facts.take(NAMED).map(|step| narrator.step(step)).collect();
            return (!sentences.is_empty()).then(|| Section { sentences, ..Section::default() });
        };
        if self.is_folded(job) && !self.is_tour {
            return None;
        }
        let sentence = match trace[first].event {
            Event::Dequeue(_) => narrator.step(first),
            Event::Wait(_) | Event::Enqueue(_) | Event::Cancel(_)
                if trace[first].frame.is_none() =>
            {
                let job = narrator.job_phrase(job);
                tr!(lang, "Back to the task that ran {job}.", "回到执行{job}的那个任务。")
            }
            _ => {
                let job = narrator.job_phrase(job);
                tr!(
                    lang,
                    "Back to {job}, which goes on from where it was.",
                    "回到{job}，从之前的位置继续执行。"
                )
            }
        };
        let mut rows = self.actions(steps);
        rows.extend(self.state(last, lang.pick("now", "此时")));
        Some(Section {
            heading: Some(self.callback_heading(job, first)),
            sentences: vec![sentence],
            rows,
        })
    }

    fn step_heading(&self, step: StepId) -> (String, String) {
        let (number, lang) = (step.number(), self.narrator.lang);
        let mut heading = tr!(lang, "step {number}", "第 {number} 步");
        if let Some(at) = self.narrator.trace[step].at {
            heading = format!("{heading} · {}", self.narrator.line_label(at));
        }
        (heading, self.moment(step))
    }

    fn callback_heading(&self, job: JobId, first: StepId) -> (String, String) {
        let Narrator { trace, lang } = self.narrator;
        let label = self.narrator.tagged_label(job);
        let heading = match trace[job].queue {
            Queue::Direct => label,
            queue => format!("{label} · {}", queue_name(queue, lang)),
        };
        let moment = self.moment(first);
        let is_tight = heading.width() + moment.width() > HEADING_WIDTH;
        let is_plain = trace[job].kind == JobKind::Script || trace.platform.runtime.is_browser();
        (heading, if is_tight || is_plain { ms(trace[first].time) } else { moment })
    }

    /// Where the loop stands, and the time.
    fn moment(&self, step: StepId) -> String {
        let Narrator { trace, lang } = self.narrator;
        let (phase, time) = (phase_name(trace[step].phase, lang), ms(trace[step].time));
        let in_script = trace[step].job.is_some_and(|job| trace[job].kind == JobKind::Script);
        match (trace[step].phase, trace.lap(step)) {
            (Phase::Script, _) if !in_script => {
                tr!(lang, "after the script · {time}", "脚本之后 · {time}")
            }
            (Phase::Exit, _) | (_, None) => format!("{phase} · {time}"),
            (_, Some(lap)) => {
                tr!(lang, "lap {lap} · {phase} · {time}", "第 {lap} 轮 · {phase} · {time}")
            }
        }
    }

    fn actions(&self, steps: impl Iterator<Item = StepId>) -> Vec<String> {
        let Narrator { trace, lang } = self.narrator;
        let is_action = |step: &StepId| {
            !matches!(
                trace[*step].event,
                Event::Statement
                    | Event::Debugger
                    | Event::Call
                    | Event::Return(_)
                    | Event::Resume
                    | Event::Dequeue(_)
                    | Event::Phase { .. }
                    | Event::End
            )
        };
        let steps = steps.filter(|&step| !self.folds || !trace.is_foreign_step(step));
        let (mut rows, mut actions) = (Vec::new(), steps.filter(is_action));
        actions.by_ref().take(MOST_ACTIONS).for_each(|step| self.action(step, &mut rows));
        if let more @ 1.. = actions.count() {
            let more = grouped(more);
            self.columns.push_row(
                &mut rows,
                "",
                "…",
                &tr!(
                    lang,
                    "{more} more, which --detail steps lists",
                    "还有 {more} 项，可用 --detail steps 查看"
                ),
            );
        }
        rows
    }

    fn action(&self, step: StepId, rows: &mut Vec<String>) {
        let narrator @ Narrator { trace, lang } = self.narrator;
        let mut place = trace[step].at.map(|at| narrator.line_label(at)).unwrap_or_default();
        let (english, chinese, text) = match trace[step].event {
            Event::Output(write) => return self.printed(write, &place, rows),
            Event::Wait(job) if trace[job].queue == Queue::Microtask => {
                ("attaches", "注册", self.with_status(job, step))
            }
            Event::Wait(job) if trace[job].kind == JobKind::Pool => {
                ("starts", "发起", self.with_status(job, step))
            }
            Event::Wait(job) => ("sets", "设置", self.with_clamp(job, self.with_status(job, step))),
            Event::Enqueue(job) => {
                let (label, queue) =
                    (narrator.tagged_label(job), queue_name(trace[job].queue, lang));
                let timing = narrator.timing(job).filter(|_| trace[job].waited());
                if timing.is_some() {
                    // The clock did this, not the line that happened to be running.
                    place.clear();
                }
                let (english, chinese) = match timing {
                    Some(Timing::Timer { .. }) => ("falls due", "到期"),
                    Some(_) => ("is ready", "就绪"),
                    None => ("queues", "入队"),
                };
                (english, chinese, format!("{label} → {queue}"))
            }
            Event::Cancel(job) => ("cancels", "取消", narrator.tagged_label(job)),
            Event::Suspend(frame) if trace.awaited_at(step).is_some() => {
                let function = narrator.function_name(trace[frame].function);
                (
                    "awaits",
                    "await",
                    tr!(lang, "{function} leaves the stack", "{function} 暂停并出栈"),
                )
            }
            Event::Suspend(frame) => {
                ("yields", "yield", narrator.function_name(trace[frame].function))
            }
            Event::Blocked(micros) => ("blocks", "阻塞", ms(Time::micros(micros.into()))),
            Event::Folded(count) => {
                let count = grouped(count as usize);
                ("loops", "循环", tr!(lang, "{count} more statements", "又执行了 {count} 条语句"))
            }
            _ => ("!", "!", narrator.step(step)),
        };
        self.columns.push_row(rows, &place, lang.pick(english, chinese), &text);
    }

    fn printed(&self, write: u32, place: &str, rows: &mut Vec<String>) {
        let Narrator { trace, lang } = self.narrator;
        let write = trace.output[write as usize];
        let verb =
            if write.stream == Stream::Stderr { "stderr" } else { lang.pick("prints", "输出") };
        for (index, line) in trace[write.text].lines().take(NAMED + 1).enumerate() {
            let line = match index {
                NAMED => "…".into(),
                _ if line.len() > LONGEST_PRINTED => excerpt(line, LONGEST_PRINTED).into(),
                _ => printable(line),
            };
            if index == 0 {
                self.columns.push_row(rows, place, verb, &line)
            } else {
                self.columns.push_row(rows, "", "", &line)
            }
        }
    }

    /// The microtask queue, every other queue that holds a job of the user's, and what waits outside them.
    fn state(&self, step: StepId, mut lead: &str) -> Vec<String> {
        let narrator @ Narrator { trace, lang } = self.narrator;
        let mut rows = Vec::new();
        let mut add = |name: &str, jobs: Members<JobId>, label: &dyn Fn(JobId) -> String| {
            let named = if jobs.total > LONG_QUEUE { 1 } else { NAMED };
            let (folded, own): (Vec<_>, Vec<_>) =
                jobs.head.iter().partition(|&&job| self.is_folded(job));
            let mut items: Vec<_> = own.into_iter().take(named).map(label).collect();
            items.extend(
                (!folded.is_empty())
                    .then(|| narrator.folded_jobs(folded.iter().copied(), folded.len())),
            );
            let list = self.list(items, jobs.total - folded.len().saturating_sub(1), ", ");
            self.columns.push_row(&mut rows, std::mem::take(&mut lead), name, &list);
        };
        let has_own = |jobs: &Members<JobId>| {
            jobs.total > jobs.head.len() || jobs.head.iter().any(|&job| !self.is_folded(job))
        };
        let label = |job| narrator.tagged_label(job);
        for &queue in Queue::of(trace.platform.runtime) {
            let jobs = trace.queued(queue, step, LOOKED_AT);
            if has_own(&jobs) || queue == Queue::Microtask {
                add(queue_name(queue, lang), jobs, &label);
            }
        }
        let on_clock = trace.waiting_on_clock(step, LOOKED_AT);
        if has_own(&on_clock) {
            add(lang.pick("waiting", "等待中"), on_clock, &|job| match trace.due(job) {
                Some(due) => format!("{} ({})", label(job), ms(due)),
                None => label(job),
            });
        }
        let on_promises = trace.waiting_on_promises(step, LOOKED_AT);
        if has_own(&on_promises) {
            add(lang.pick("on promises", "等 Promise"), on_promises, &label);
        }
        rows
    }

    fn list(&self, mut items: Vec<String>, total: usize, separator: &str) -> String {
        let (lang, more) = (self.narrator.lang, grouped(total - items.len()));
        match total {
            0 => return lang.pick("(empty)", "（空）").to_owned(),
            _ if total > items.len() => items.push(tr!(lang, "{more} more", "另有 {more} 个")),
            _ => {}
        }
        items.join(separator)
    }

    fn with_status(&self, job: JobId, step: StepId) -> String {
        format!("{}: {}", self.narrator.tagged_label(job), self.narrator.job_status(job, step))
    }

    /// Node's rounding of 0 ms to 1 ms is plain from the due time, and would be on every other row.
    fn with_clamp(&self, job: JobId, text: String) -> String {
        match self.narrator.clamp(job).filter(|_| self.narrator.trace.platform.runtime.is_browser())
        {
            Some(clamp) => format!("{text} ({clamp})"),
            None => text,
        }
    }
}
