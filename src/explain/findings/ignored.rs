//! `// loopscope-ignore KIND`, at the end of a line or alone above it.

use super::{Finding, FindingKind};
use crate::trace::{PlaceId, Trace};

const MARKER: &str = "loopscope-ignore";

/// Drops the findings that a comment on one of their lines waves through.
pub fn drop_ignored(trace: &Trace, found: &mut Vec<Finding>) {
    if found.is_empty() || !trace.files.iter().any(|file| file.text.contains(MARKER)) {
        return;
    }
    found.retain(|finding| {
        let places = finding.story.iter().map(|beat| beat.at).chain([finding.at]);
        !places.flatten().any(|at| is_ignored(trace, at, finding.kind))
    });
}

/// Each word after the marker that names no kind, with its file and line.
pub fn misspelt_kinds(trace: &Trace) -> impl Iterator<Item = (&str, usize, &str)> {
    let lines =
        trace.files.iter().flat_map(|file| file.text.lines().zip(1..).map(|it| (&*file.name, it)));
    let words =
        lines.flat_map(|(file, (line, number))| named(line).map(move |word| (file, number, word)));
    words.filter(|(.., word)| FindingKind::ALL.iter().all(|kind| kind.key() != *word))
}

fn is_ignored(trace: &Trace, at: PlaceId, kind: FindingKind) -> bool {
    let (text, start) = (&trace[trace[at].file].text, trace[at].span.start as usize);
    let start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let above =
        text[..start].lines().next_back().filter(|line| line.trim_start().starts_with(['/', '<']));
    text[start..].lines().take(1).chain(above).flat_map(named).any(|word| word == kind.key())
}

/// The kinds in a line's comment. A reason may follow, after `--` or a colon.
fn named(line: &str) -> impl Iterator<Item = &str> {
    let is_comment =
        |before: &str| ["//", "/*", "<!--"].iter().any(|it| before.trim_end().ends_with(it));
    let list = line
        .split_once(MARKER)
        .filter(|(before, _)| is_comment(before))
        .map(|(_, list)| list.trim_start_matches(':'));
    let list =
        list.into_iter().filter_map(|list| list.split([':', '*']).next()?.split("--").next());
    let words = list.flat_map(|list| {
        let mut words = list.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        std::iter::once(words.next().unwrap_or_default()).chain(words)
    });
    words.map(str::trim)
}
