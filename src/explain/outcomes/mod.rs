//! What other outcomes of a race add to the explanations of one run.

mod causes;
mod results;
mod varied;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::output::stdout_lines;
use super::why::{quote, quote_apart};
use super::{Finding, FindingKind, Line, Narrator, lines};
use crate::tr;
use crate::trace::{Schedule, StepId, Stream, Time, Trace};
pub use varied::Varied;

pub use results::Results;

/// Just under 10 ms: people space timers by 10 ms when they mean them to keep their order.
pub const DEFAULT_JITTER: Time = Time::ms(9);

#[derive(Debug)]
pub struct Races {
    /// False if the search was cut short, and there may be more.
    pub complete: bool,
    pub runs: usize,
    /// The likeliest first. A search for another output than a known one may have none.
    pub outcomes: Vec<Outcome>,
    pub varied: Varied,
}

#[derive(Debug)]
pub struct Outcome {
    pub stdout: String,
    pub exit: i32,
    /// The least delay that gives it.
    pub schedule: Schedule,
    pub trace: Arc<Trace>,
}

/// The first place at which another outcome prints something else, as a finding.
pub fn race_finding(narrator: &Narrator, races: &Races) -> Option<Finding> {
    let trace = narrator.trace;
    let (stdout, exit) = (trace.printed(Stream::Stdout), trace.ending.exit_code);
    let results = Results::of(trace);
    let other = races
        .outcomes
        .iter()
        .find(|other| other.stdout != stdout || other.exit != exit || other.results() != results)?;
    Some(race_with(narrator, other))
}

fn race_with(narrator: &Narrator, other: &Outcome) -> Finding {
    let &Narrator { trace, lang } = narrator;
    let ours = stdout_lines(trace);
    let shared = ours.iter().zip(other.stdout.lines()).take_while(|(a, b)| a.text == *b).count();
    let (here, there) = (ours.get(shared), other.stdout.lines().nth(shared));
    let quoted = match [here.map(|line| &*line.text), there] {
        [Some(here), Some(there)] => quote_apart(narrator, [here, there]).map(Some),
        texts => texts.map(|text| text.map(|text| quote(narrator, text))),
    };
    let results = Results::of(trace);
    let flaky = results.flaky_test(&other.results());
    let what = match quoted {
        [Some(here), Some(there)] => tr!(
            lang,
            "{there} can come in place of {here}",
            "本该输出{here}的地方也可能输出{there}"
        ),
        [Some(here), None] => tr!(lang, "{here} may never be printed", "{here}也可能不会输出"),
        [None, Some(there)] => tr!(lang, "{there} may be printed too", "也可能多输出{there}"),
        [None, None] if flaky.is_some() => {
            let name = results::test_name(flaky.unwrap_or_default(), lang);
            match flaky.is_some_and(|it| results.failed_tests.contains(&it)) {
                true => tr!(lang, "{name} can pass", "{name}也可能通过"),
                false => tr!(lang, "{name} can fail", "{name}也可能失败"),
            }
        }
        [None, None] if other.exit == trace.ending.exit_code => {
            tr!(lang, "the server's answers can differ", "服务器的响应也可能不同")
        }
        [None, None] => tr!(lang, "the exit code can differ", "退出码也可能不同"),
    };
    let schedule = &other.schedule;
    let race =
        tr!(lang, "This is a race: in another run, {what}.", "这里有竞态：再运行一次，{what}。");
    let replay =
        tr!(lang, "--schedule {schedule} shows such a run.", "用 --schedule {schedule} 可以重现。");
    let cause = other.clauses(lang).into_iter().next();
    let cause = cause.map(|cause| tr!(lang, "There, {cause}", "那一次，{cause}"));
    let message = narrator.join([race, replay, cause.unwrap_or_default()]);
    let test = trace.test_events().find(|&(_, name, _)| Some(name) == flaky).map(|it| it.0);
    let step = here.map(|line| line.step).or(test).or(ours.last().map(|line| line.step));
    let step = step.unwrap_or(trace.last_step());
    Finding::new(FindingKind::Race, step, trace[step].at, message)
}

/// The steps at which another run prints two of this one's lines, `ours`, if it does.
///
/// A line is known there by its text, and by how often that text has come before. A race may change
/// the text too, and then the line is known by the call that prints it.
pub(super) fn counterparts(
    trace: &Trace,
    ours: &[Line],
    pair: [(StepId, &str); 2],
    other: &Trace,
) -> [Option<StepId>; 2] {
    let theirs = lines(other);
    pair.map(|(step, text)| {
        let by_text = |lines: &[Line]| -> Vec<_> {
            lines.iter().filter(|it| it.text == text).map(|it| it.step).collect()
        };
        let call = call_at(trace, step);
        let changed = |trace: &Trace, lines: &[Line], elsewhere: &[Line]| -> Vec<_> {
            let kept: FxHashSet<_> = elsewhere.iter().map(|it| &it.text).collect();
            let is_changed =
                |it: &&Line| call_at(trace, it.step) == call && !kept.contains(&it.text);
            lines.iter().filter(is_changed).map(|it| it.step).collect()
        };
        let matching = |here: Vec<StepId>, there: Vec<StepId>| {
            there.get(here.iter().position(|&it| it == step)?).copied()
        };
        matching(by_text(ours), by_text(&theirs))
            .or_else(|| matching(changed(trace, ours, &theirs), changed(other, &theirs, ours)))
    })
}

/// Files may load in another order, so a place's id is of no use in another run.
fn call_at(trace: &Trace, step: StepId) -> Option<(&str, u32)> {
    let place = &trace[trace[step].at?];
    Some((&trace[place.file].name, place.span.start))
}
