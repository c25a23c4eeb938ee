//! A finding as a compiler would print it: the source with marks, the steps, and the cure.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::text_width;
use crate::explain::{Finding, Narrator, printable, wrapped};
use crate::tr;
use crate::trace::{FileId, PlaceId, PlaceKind, Trace};

/// About what the line numbers and the bar take up.
const MARGIN: usize = 8;

/// By file and by range, the numbers of the story's steps that happen there.
type Marks = BTreeMap<FileId, BTreeMap<(usize, usize), Vec<String>>>;

/// `given` is the snippet's path as the user gave it.
pub fn finding(narrator: &Narrator, finding: &Finding, given: &str) -> String {
    let &Narrator { trace, lang } = narrator;
    let mut marks = Marks::new();
    let mut mark = |at: PlaceId, focus: &str| {
        let Range { start, end } = focused(trace, at, focus);
        marks.entry(trace[at].file).or_default().entry((start, end)).or_default();
        (trace[at].file, start, end)
    };
    let beats: Vec<_> =
        finding.story.iter().map(|beat| Some(mark(beat.at?, &beat.focus))).collect();
    let own = finding.story.iter().zip(&beats).rfind(|(beat, _)| beat.at == finding.at);
    let primary = own.and_then(|(_, &mark)| mark).or_else(|| Some(mark(finding.at?, "")));
    for ((file, start, end), number) in
        beats.iter().zip(1..).filter_map(|(it, number)| Some(((*it)?, number)))
    {
        marks.entry(file).or_default().entry((start, end)).or_default().push(format!("{number}"));
    }

    let (key, width) = (finding.kind.key(), text_width());
    let lines = |text: &str, used: usize| {
        wrapped(text, width.saturating_sub(used).max(width / 2)).join("\n")
    };
    let title = Level::ERROR.with_name(key).secondary_title(lines(&finding.message, key.len() + 2));
    let mut group = Group::with_title(title);
    if marks.is_empty() {
        group = group.element(Origin::path(path_of(trace, FileId::FIRST, given)));
    }
    let mut files: Vec<_> = marks.into_iter().collect();
    files.sort_by_key(|&(file, _)| Some(file) != primary.map(|it| it.0));
    for (file, ranges) in files {
        let text = &trace[file].text;
        let shown = lines_around(text, ranges.keys());
        let annotations = ranges.into_iter().map(|((start, end), numbers)| {
            let kind = if primary == Some((file, start, end)) {
                AnnotationKind::Primary
            } else {
                AnnotationKind::Context
            };
            kind.span(start - shown.start..end - shown.start)
                .label((!numbers.is_empty()).then(|| numbers.join(", ")))
        });
        group = group.element(
            Snippet::source(harmless(&text[shown.clone()]))
                .line_start(1 + text[..shown.start].matches('\n').count())
                .path(path_of(trace, file, given))
                .annotations(annotations),
        );
    }
    for (beat, number) in finding.story.iter().zip(1..) {
        let (text, step) = (&beat.text, beat.step.number());
        let text = tr!(lang, "{text} (step {step})", "{text}（第 {step} 步）");
        group = group
            .element(Level::NOTE.with_name(format!("{number}")).message(lines(&text, MARGIN + 3)));
    }
    if let Some(cure) = finding.kind.cure(lang) {
        group = group.element(
            Level::HELP.with_name(lang.pick("help", "建议")).message(lines(cure, MARGIN + 6)),
        );
    }
    let is_coloured =
        io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
    renderer.term_width(width.max(annotate_snippets::renderer::DEFAULT_TERM_WIDTH)).render(&[group])
}

/// The whole lines from the first mark to the last, since a long file can have many findings.
fn lines_around<'m>(text: &str, marks: impl Iterator<Item = &'m (usize, usize)>) -> Range<usize> {
    let (first, last) =
        marks.fold((text.len(), 0), |(first, last), mark| (first.min(mark.0), last.max(mark.1)));
    let start = text[..first].rfind('\n').map_or(0, |at| at + 1);
    start..text[last..].find('\n').map_or(text.len(), |at| last + at + 1)
}

/// The part of a place that has this text, or else all of it; in either case, one line of it.
fn focused(trace: &Trace, at: PlaceId, focus: &str) -> Range<usize> {
    let (source, start) = (trace.source_at(at), trace[at].span.start as usize);
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut found = source.match_indices(focus).filter(|_| !focus.is_empty());
    let whole_word = found.find(|&(index, _)| {
        !source[..index].ends_with(is_word) && !source[index + focus.len()..].starts_with(is_word)
    });
    let (offset, text) = whole_word.unwrap_or((0, source));
    // A function is marked at its head, which leaves its body free for other marks.
    let is_function = matches!(trace[at].kind, PlaceKind::Function | PlaceKind::AsyncFunction);
    let head = [" =>", ") {"]
        .iter()
        .filter_map(|end| Some(text.find(end)? + end.trim_end_matches(" {").len()))
        .min();
    let text = &text[..head.filter(|_| is_function).unwrap_or(text.len())];
    start + offset..start + offset + text.lines().next().unwrap_or_default().trim_end().len()
}

/// The files of a run are named from the snippet's folder.
fn path_of(trace: &Trace, file: FileId, given: &str) -> String {
    let name = trace.files.get(file.index()).map_or(given, |file| &file.name);
    let is_snippet = trace.files.first().is_some_and(|first| given.ends_with(&first.name));
    let folder = Path::new(given).parent().filter(|_| is_snippet).unwrap_or(Path::new(""));
    printable(&folder.join(name).to_string_lossy()).into_owned()
}

/// The text with nothing that could steer a terminal, and with every offset as it was.
fn harmless(text: &str) -> String {
    let mut buffer = [0; 4];
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let own: &str = c.encode_utf8(&mut buffer);
        if c == '\r' || printable(own) == own {
            safe.push(c);
        } else {
            safe.push_str(&"?".repeat(own.len()));
        }
    }
    safe
}
