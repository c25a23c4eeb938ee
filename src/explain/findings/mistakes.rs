//! Code that runs without an error, but not as it reads.

use rustc_hash::FxHashSet;

use super::{FindingKind, Search};
use crate::explain::Narrator;
use crate::explain::causes::is_argument_of;
use crate::tr;
use crate::trace::{
    EndReason, Event, FrameId, Job, JobId, JobKind, NoteKind, PlaceId, PlaceKind, Trace,
};

impl Search<'_> {
    pub(super) fn notes(&mut self) {
        let narrator = self.narrator;
        for note in &narrator.trace.notes {
            let kind = match note.kind {
                NoteKind::NoListener { ref event } if is_named(narrator.trace, event) => {
                    FindingKind::NoListener
                }
                NoteKind::NotACallback { .. } => FindingKind::CalledNotPassed,
                _ => continue,
            };
            self.add(kind, note.step, note.at, || narrator.note_text(&note.kind));
        }
    }

    /// Async functions that `forEach` called, and that were still at work when they came back to it.
    pub(super) fn dropped_promises(&mut self) {
        let &Narrator { trace, lang } = self.narrator;
        let mut examined = FxHashSet::default();
        for job in &trace.jobs {
            let before = &trace.steps[job.created.index().saturating_sub(1)];
            let frame = match (job.kind, trace[job.created].event, before.event) {
                (JobKind::Await, Event::Suspend(frame), _)
                | (JobKind::Adopt, _, Event::Return(frame)) => frame,
                _ => continue,
            };
            if !examined.insert((trace[frame].function, trace[frame].called_from)) {
                continue;
            }
            let Some(at) = for_each_call(trace, frame) else { continue };
            self.add(FindingKind::DroppedPromise, job.created, Some(at), || {
                tr!(
                    lang,
                    "forEach drops the promise of its async callback: the code after it goes on without waiting, and cannot catch its errors. Use for...of, or Promise.all with map.",
                    "forEach 会丢弃 async 回调返回的 Promise：后面的代码不会等它，也捕获不到它的错误。请改用 for...of，或 Promise.all 加 map。"
                )
            });
        }
    }

    /// `then(f())`, where `f` returns no function: the value then passes a `then` that has an argument.
    pub(super) fn results_given_to_then(&mut self) {
        let narrator @ &Narrator { trace, lang } = self.narrator;
        for id in trace.job_ids().filter(|&id| trace[id].kind == JobKind::PassThrough) {
            let Some(at) = trace[id].at else { continue };
            let api = if narrator.follows_rejection(id) { "catch" } else { "then" };
            let arguments =
                trace.source_at(at).strip_prefix(api).and_then(|rest| rest.strip_suffix(')'));
            let is_call = |text: &str| {
                let text = text.trim_start_matches(['(', ' ', '\n']).trim_end();
                // After a comma, the brackets are the second argument's.
                text.ends_with(')') && text.split_once('(').is_some_and(|(it, _)| !it.contains(','))
            };
            if arguments.is_some_and(is_call) {
                self.add(FindingKind::CalledNotPassed, trace[id].created, Some(at), || {
                    tr!(
                        lang,
                        ".{api} ignores an argument that is no function, so the earlier result passes through. The call in its brackets runs at once: put () => before it to run it later.",
                        ".{api} 会忽略不是函数的参数，之前的结果原样传下去。括号里的调用会立即执行：想稍后执行，请在它前面加上 () =>。"
                    )
                });
            }
        }
    }

    pub(super) fn stuck_awaits(&mut self) {
        let narrator @ &Narrator { trace, lang } = self.narrator;
        let is_server = trace.ending.reason == EndReason::WaitingForever;
        if !is_server
            && !matches!(
                trace.ending.reason,
                EndReason::Drained | EndReason::UnsettledTopLevelAwait
            )
        {
            return;
        }
        // Nobody waits for the loser of a race.
        let in_race = |job: &&Job| {
            job.kind == JobKind::Combinator
                && job.api.is_some_and(|api| matches!(&trace[api], "Promise.race" | "Promise.any"))
        };
        let (waiting, decided): (Vec<&Job>, Vec<&Job>) =
            trace.jobs.iter().filter(in_race).partition(|job| job.queued.is_none());
        let decided: FxHashSet<_> = decided.iter().map(|job| job.at).collect();
        let losers = waiting.iter().filter(|job| decided.contains(&job.at));
        let losers: FxHashSet<_> = losers.filter_map(|job| trace[job.promise?].at).collect();
        for id in trace.job_ids() {
            let job = &trace[id];
            let Event::Suspend(frame) = trace[job.created].event else { continue };
            // The rest of a server may rightly wait for what a real client would yet send.
            if job.kind != JobKind::Await
                || job.queued.is_some()
                || is_server && !serves_request(trace, id)
            {
                continue;
            }
            if losers.contains(&trace[frame].function) {
                continue;
            }
            self.add(FindingKind::StuckAwait, job.created, job.at, || {
                let function = narrator.function_phrase(trace[frame].function);
                let promise = match job.promise {
                    Some(_) => narrator.promise_phrase(job.promise),
                    None => tr!(lang, "what it waits for", "它等待的对象"),
                };
                tr!(
                    lang,
                    "This await never resumes, so the rest of {function} never runs: nothing settles {promise}.",
                    "这个 await 始终没有恢复，{function}剩下的代码不会执行：{promise}一直没有被 resolve 或 reject。"
                )
            });
        }
    }
}

/// Whether a job goes back to something that came in over a connection.
fn serves_request(trace: &Trace, job: JobId) -> bool {
    const GENERATIONS: usize = 64;
    let lineage = std::iter::successors(Some(job), |&job| trace.registered_by(job));
    lineage.take(GENERATIONS).any(|job| trace[job].kind == JobKind::Network)
}

/// Where `forEach` was given the function of this frame, if that is how it was called.
fn for_each_call(trace: &Trace, frame: FrameId) -> Option<PlaceId> {
    let (function, caller) = (trace[frame].function, trace[frame].called_from?);
    if trace[function].kind != PlaceKind::AsyncFunction {
        return None;
    }
    if is_argument_of(trace, function, ".forEach") {
        // A `forEach` that the user wrote calls it from elsewhere, and may well wait for it.
        let (outer, inner) = (trace[caller], trace[function]);
        let is_built_in =
            outer.file == inner.file && outer.span.range().contains(&inner.span.range().start);
        return (is_built_in || trace.process().is_some()).then_some(function);
    }
    let by_name = format!(".forEach({})", &trace[trace[function].name?]);
    trace.source_at(caller).contains(&by_name).then_some(caller)
}

/// An event that the user's files never name is a package's own business.
fn is_named(trace: &Trace, event: &str) -> bool {
    let name = event.strip_prefix("Symbol(").map_or(event, |it| it.trim_end_matches(')'));
    let spellings = ["'#'", "\"#\"", "`#`", ".on#"].map(|form| form.replace('#', name));
    trace.files.iter().any(|file| spellings.iter().any(|it| file.text.contains(it)))
}
