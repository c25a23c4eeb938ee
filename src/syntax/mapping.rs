//! A source map in bytes, which gives whole spans of the user's text for those of generated code.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;
use rustc_hash::FxHashSet;

use super::compile::parse;
use super::source_map::{Position, SourceMap};
use super::{Program, Site};
use crate::trace::{PlaceKind, Span};

pub struct Mapping {
    originals: Vec<Option<Original>>,
    /// In the order of the generated code.
    marks: Vec<Mark>,
}

/// From `generated` on, the code comes from this offset in this original, or from none.
#[derive(Clone, Copy)]
struct Mark {
    generated: usize,
    original: Option<(usize, usize)>,
}

struct Original {
    text: Arc<str>,
    lines: Lines,
    extents: OnceLock<Extents>,
}

/// Outer ones first. A map says only where things start, and of an arrow function not even that.
#[derive(Default)]
struct Extents {
    nodes: Vec<Range<usize>>,
    arrows: Vec<Range<usize>>,
}

impl Mapping {
    /// A source without its text counts as no source.
    pub fn new(code: &str, map: &SourceMap) -> Self {
        Self::after_prelude(code, 0, &[], map)
    }

    /// For a map of only `code[start..]`. `prelude` pairs earlier offsets with the first source's.
    pub(super) fn after_prelude(
        code: &str,
        start: usize,
        prelude: &[(usize, usize)],
        map: &SourceMap,
    ) -> Self {
        let original =
            |text: Arc<str>| Original { lines: Lines::of(&text), text, extents: OnceLock::new() };
        let originals: Vec<_> =
            map.sources.iter().map(|it| it.text.clone().map(original)).collect();

        // No segment reaches past the end of its line.
        let line_ends = code.match_indices('\n');
        let mut marks: Vec<_> =
            line_ends.map(|(at, _)| Mark { generated: at, original: None }).collect();
        marks.extend(
            prelude.iter().map(|&(generated, at)| Mark { generated, original: Some((0, at)) }),
        );
        let lines = Lines::of(&code[start..]);
        let locate = |(source, position): (usize, Position)| {
            let Original { text, lines, .. } = originals[source].as_ref()?;
            Some((source, text.floor_char_boundary(lines.offset(position)?)))
        };
        marks.extend(map.segments.iter().filter_map(|segment| {
            let generated = start + lines.offset(segment.generated)?;
            Some(Mark { generated, original: segment.original.and_then(locate) })
        }));
        marks.sort_by_key(|mark| mark.generated);
        Self { originals, marks }
    }

    /// The source that an offset comes from, with the line, and the text on it that goes before.
    pub fn position(&self, offset: usize) -> Option<(usize, u32, &str)> {
        let (source, at) = self.start_of(offset..usize::MAX)?;
        let Original { text, lines, .. } = self.originals[source].as_ref()?;
        Some((source, lines.number(at), text[..at].rsplit('\n').next()?))
    }

    /// The source that a stretch of generated code comes from, and the span there.
    pub fn span(&self, generated: Span) -> Option<(usize, Span)> {
        let range = generated.range();
        let (source, start) = self.start_of(range.clone())?;
        let original = self.originals[source].as_ref()?;
        let offset_in_source =
            |mark: &Mark| mark.original.filter(|it| it.0 == source).map(|it| it.1);
        let (first, after) = (self.count_before(range.start), self.count_before(range.end));
        let inside = self.marks[first..after].iter().filter_map(offset_in_source);
        let last = inside.clone().fold(start, usize::max);
        let is_marked = self.marks.get(first).is_some_and(|mark| mark.generated == range.start);
        let inner = inside.min().filter(|_| !is_marked);
        let start =
            inner.and_then(|inner| original.arrow_after(start, inner..last)).unwrap_or(start);
        // The head of a loop or an `if` is no node, and ends where the body starts.
        let next = self.marks[after..].iter().take(2).find_map(offset_in_source);
        let end = original
            .end_of_node(start, last)
            .min(next.filter(|&it| it > last).unwrap_or(usize::MAX));
        let end = start + original.text[start..end].trim_end().len();
        let line = original.lines.number(start);
        Some((source, Span { start: start as u32, end: end as u32, line }))
    }

    /// A site as the user wrote it, with its source.
    pub fn site(&self, site: Site) -> Option<(usize, Site)> {
        let (source, span) = self.span(site.span)?;
        let mapped = |span: Option<Span>| Some(self.span(span?)?.1);
        let (callback, function) = (mapped(site.callback), mapped(site.function));
        Some((source, Site { span, callback, function, ..site }))
    }

    /// For ranges of the one source, in order: only where each starts is still mapped.
    pub(super) fn forget_inside(&mut self, ranges: &[Range<usize>]) {
        let is_inside = |&mut (_, at): &mut (usize, usize)| {
            ranges[..ranges.partition_point(|it| it.start < at)]
                .last()
                .is_some_and(|it| at < it.end)
        };
        for mark in &mut self.marks {
            mark.original.take_if(is_inside);
        }
    }

    /// For a file of one source: points its spans at that, and drops what the compiler added.
    pub(super) fn restore(&self, program: &mut Program, text: &str) {
        program.points.retain_mut(|point| {
            let span = match point.kind {
                PlaceKind::TopLevel => Some(Span { start: 0, end: text.len() as u32, line: 1 }),
                _ => self.span(point.span).map(|(_, span)| span),
            };
            span.inspect(|&span| point.span = span).is_some()
        });
        let sites = program.sites.drain(..).filter_map(|site| self.site(site));
        program.sites = sites.map(|(_, site)| site).collect();
        program.sites.sort_by_key(|site| site.span.start);
    }

    /// Code that starts with something of the compiler's goes by the rest of its first line.
    fn start_of(&self, range: Range<usize>) -> Option<(usize, usize)> {
        let later = self.count_before(range.start + 1);
        let own = self.marks[..later].last().and_then(|mark| mark.original);
        own.or_else(|| self.marks.get(later).filter(|it| it.generated < range.end)?.original)
    }

    fn count_before(&self, offset: usize) -> usize {
        self.marks.partition_point(|mark| mark.generated < offset)
    }
}

impl Original {
    /// The end of the smallest node that holds both offsets; in another language, of the line.
    fn end_of_node(&self, first: usize, last: usize) -> usize {
        let nodes = &self.extents().nodes;
        let mut started = nodes[..nodes.partition_point(|node| node.start <= first)].iter().rev();
        let end_of_line = || self.text[last..].find('\n').map_or(self.text.len(), |it| last + it);
        started.find(|node| node.end > last).map_or_else(end_of_line, |node| node.end)
    }

    /// The start of the first arrow function that begins after `offset`, and holds both ends of `held`.
    fn arrow_after(&self, offset: usize, held: Range<usize>) -> Option<usize> {
        let arrows = &self.extents().arrows;
        let later = arrows[arrows.partition_point(|arrow| arrow.start <= offset)..].iter();
        let mut started = later.take_while(|arrow| arrow.start <= held.start);
        started.find(|arrow| arrow.end > held.end).map(|arrow| arrow.start)
    }

    fn extents(&self) -> &Extents {
        self.extents.get_or_init(|| Extents::of(&self.text))
    }
}

impl Extents {
    fn of(text: &str) -> Self {
        let mut extents = Self::default();
        // The top level spans everything, which says nothing.
        let _ = parse::with(text, |_, parsed| extents.visit_statements(&parsed.program.body));
        for ranges in [&mut extents.nodes, &mut extents.arrows] {
            ranges.sort_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
        }
        extents
    }
}

impl<'a> Visit<'a> for Extents {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let range = node.span().start as usize..node.span().end as usize;
        if matches!(node, AstKind::ArrowFunctionExpression(_)) {
            self.arrows.push(range.clone());
        }
        self.nodes.push(range);
    }
}

/// Turns a map's lines and UTF-16 columns into byte offsets.
struct Lines {
    /// Where each line starts, in UTF-16 units. To a map, a lone CR or U+2028 ends one too.
    starts: Vec<usize>,
    /// The offset after each character that is not ASCII: in UTF-16 units, and in bytes.
    wide: Vec<(usize, usize)>,
    newlines: Vec<usize>,
}

impl Lines {
    fn of(text: &str) -> Self {
        let mut lines = Self { starts: vec![0], wide: vec![(0, 0)], newlines: Vec::new() };
        let mut units = 0;
        for (at, character) in text.char_indices() {
            units += character.len_utf16();
            if !character.is_ascii() {
                lines.wide.push((units, at + character.len_utf8()));
            }
            if character == '\n' {
                lines.newlines.push(at);
            }
            let is_break = matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}');
            if is_break && !text[at..].starts_with("\r\n") {
                lines.starts.push(units);
            }
        }
        lines
    }

    fn offset(&self, Position { line, column }: Position) -> Option<usize> {
        let units = self.starts.get(line as usize)? + column as usize;
        let (known, bytes) = self.wide[self.wide.partition_point(|it| it.0 <= units) - 1];
        Some(bytes + units - known)
    }

    fn number(&self, offset: usize) -> u32 {
        self.newlines.partition_point(|&at| at < offset) as u32 + 1
    }
}

impl Program {
    /// Which points of generated code need their probes, given which are the user's own.
    pub fn needed_points(&self, mut is_needed: Vec<bool>) -> Vec<bool> {
        let mut next_own = usize::MAX;
        let mut functions = FxHashSet::default();
        for (point, is_needed) in self.points.iter().zip(&mut is_needed).rev() {
            let node = self.syntax.node(point.node);
            if *is_needed {
                next_own = node.id;
            }
            *is_needed |= match point.kind {
                PlaceKind::Function => next_own < node.after(),
                PlaceKind::Statement | PlaceKind::Debugger | PlaceKind::Return => false,
                PlaceKind::Call => node.callee().is_some_and(|callee| callee.kind() == "import"),
                // These carry a job's context across an `await`.
                _ => true,
            };
            if *is_needed && node.is_function() && point.kind != PlaceKind::Return {
                functions.insert(node.id);
            }
        }
        // The body of an arrow function is rewritten together with the function, or not at all.
        for (point, is_needed) in self.points.iter().zip(&mut is_needed) {
            let node = self.syntax.node(point.node);
            if point.kind == PlaceKind::Return && !node.is_statement() {
                *is_needed = functions.contains(&node.parent().id);
            }
        }
        is_needed
    }
}
