//! The program's output as lines, and finding the one that a user means.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::excerpt;
use crate::lang::Lang;
use crate::tr;
use crate::trace::{EndReason, StepId, Stream, Trace};

const CANDIDATES_SHOWN: usize = 20;
const CANDIDATE_WIDTH: usize = 70;

/// One line of output, without its line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<'t> {
    /// The step that began it.
    pub step: StepId,
    pub stream: Stream,
    pub text: Cow<'t, str>,
}

/// Every line on either stream, in the order printed.
pub fn lines(trace: &Trace) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::with_capacity(trace.output.len());
    let mut unfinished: [Option<usize>; 2] = [None; 2];
    for (piece, ends_line) in pieces(trace) {
        let open = &mut unfinished[piece.stream as usize];
        match *open {
            Some(index) => lines[index].text.to_mut().push_str(&piece.text),
            None => lines.push(piece),
        }
        *open = if ends_line { None } else { open.or(Some(lines.len() - 1)) };
    }
    lines
}

pub fn stdout_lines(trace: &Trace) -> Vec<Line<'_>> {
    let mut lines = lines(trace);
    lines.retain(|line| line.stream == Stream::Stdout);
    lines
}

/// The line that `wanted` names: `@3` for the third, or else its text, or a part of its text.
/// If there is not exactly one, the error lists the candidates.
pub fn find_line<'t>(trace: &'t Trace, wanted: &str, lang: Lang) -> Result<Line<'t>, String> {
    let lines = lines(trace);
    let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..lines.len()).filter(|&index| matches(&lines[index].text)).collect()
    };
    let number = wanted.strip_prefix('@').and_then(|number| number.parse::<usize>().ok());
    let mut found = match number {
        Some(number) => number.checked_sub(1).filter(|&it| it < lines.len()).into_iter().collect(),
        None => matching(&|text| text.trim() == wanted.trim()),
    };
    if found.is_empty() && number.is_none() {
        // A program that writes without line ends has several things to say on one line.
        let mut writes = pieces(trace).filter(|(piece, _)| piece.text.trim() == wanted.trim());
        if let (Some((piece, _)), None) = (writes.next(), writes.next()) {
            return Ok(piece);
        }
        found = matching(&|text| text.contains(wanted));
    }
    let shown = excerpt(wanted, CANDIDATE_WIDTH);
    let problem = match found[..] {
        [index] => return Ok(lines[index].clone()),
        _ if lines.is_empty() => {
            return Err(tr!(lang, "the program prints nothing", "程序没有任何输出"));
        }
        [] => {
            found = (0..lines.len()).collect();
            tr!(
                lang,
                "no line of the output matches \"{shown}\". The lines are:",
                "输出中没有与“{shown}”匹配的行。输出如下："
            )
        }
        _ => tr!(
            lang,
            "several lines of the output match \"{shown}\". Name one by its number:",
            "输出中有多行与“{shown}”匹配，请用编号指定其中一行："
        ),
    };
    Err(problem + &candidates(&lines, &found, lang))
}

/// Each write, cut at its line ends, and whether the piece ends a line.
fn pieces(trace: &Trace) -> impl Iterator<Item = (Line<'_>, bool)> {
    trace.output.iter().flat_map(|write| {
        trace[write.text].split_inclusive('\n').map(|piece| {
            let text = piece.strip_suffix('\n');
            let line =
                Line { step: write.step, stream: write.stream, text: text.unwrap_or(piece).into() };
            (line, text.is_some())
        })
    })
}

fn candidates(lines: &[Line], indices: &[usize], lang: Lang) -> String {
    let row = |&index: &usize| {
        format!("\n  @{:<4} {}", index + 1, excerpt(&lines[index].text, CANDIDATE_WIDTH))
    };
    let mut list: String = indices.iter().take(CANDIDATES_SHOWN).map(row).collect();
    if let more @ 1.. = indices.len().saturating_sub(CANDIDATES_SHOWN) {
        list += &tr!(lang, "\n  and {more} more", "\n  还有 {more} 行");
    }
    list
}

/// The output with one line for each error: without stack traces, and without the source line and
/// the version that Node prints as it dies. That of an endless program ends where it repeats.
pub fn lines_to_predict(trace: &Trace) -> Vec<Line<'_>> {
    let mut lines = lines(trace);
    if let EndReason::Uncaught { message } | EndReason::UnhandledRejection { message, .. } =
        &trace.ending.reason
        && let Some(dump) = trace.output.last().filter(|write| write.stream == Stream::Stderr)
    {
        lines.retain(|line| line.step != dump.step);
        lines.push(Line { step: dump.step, stream: dump.stream, text: message.into() });
    }
    lines.dedup_by(|line, above| line.step == above.step && line.text.starts_with("    at "));
    if trace.ending.was_stopped() {
        let mut seen = FxHashSet::default();
        let is_repeat = |line: &Line| {
            let words = line.text.replace(|c: char| c.is_ascii_digit(), "");
            !seen.insert((trace[line.step].at.map(|at| trace[at].span.line), words))
        };
        lines.truncate(lines.iter().position(is_repeat).map_or(usize::MAX, |repeat| repeat + 1));
    }
    lines
}
