//! One of the user's files: which function and statement an offset lies in.

use std::sync::Arc;

use crate::snippet::Snippet;
use crate::syntax::{self, Point, Position, Program, Site, SiteKind};
use crate::trace::{Builder, FileId, Place, PlaceId, PlaceKind, SourceFile, Span};

/// It joins the trace once a step points into it.
pub struct File {
    source: SourceFile,
    lines: Lines,
    program: Option<Program>,
    /// The indices of the points, by where they start; the outer first.
    by_start: Vec<usize>,
    /// Its row in the trace, and that of its first point.
    rows: Option<(FileId, usize)>,
}

/// Where one frame of a captured stack stands.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub function: PlaceId,
    /// The call that starts there or, failing that, the statement.
    pub at: PlaceId,
    /// The `await` that is meant, if the frame is about to wait.
    pub awaiting: Option<PlaceId>,
    pub call: Option<Call>,
}

/// What the source says about a call that schedules something.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub kind: SiteKind,
    /// The callback, if it is written in the call.
    pub callback: Option<PlaceId>,
    /// For `then`, whether it is given a first handler and a second, if that can be told.
    pub handlers: Option<[bool; 2]>,
    pub delay_ms: Option<f64>,
}

impl File {
    pub fn parse(name: String, text: Arc<str>) -> Self {
        let language = Snippet::from_text(&name, "").language;
        let program = syntax::programs(&text, language).into_iter().next();
        Self::new(name, text, program)
    }

    pub fn new(name: String, text: Arc<str>, program: Option<Program>) -> Self {
        let points = program.as_ref().map_or(&[][..], |program| &program.points);
        let mut by_start: Vec<_> = (0..points.len()).collect();
        by_start.sort_by_key(|&index| points[index].span.start);
        let (lines, source) = (Lines::of(&text), SourceFile { name, text });
        Self { source, lines, program, by_start, rows: None }
    }

    pub fn is_module(&self) -> bool {
        let by_name = [".mjs", ".mts"].iter().any(|end| self.source.name.ends_with(end));
        by_name || self.program.as_ref().is_some_and(|program| program.has_module_syntax)
    }

    pub fn offset(&self, position: Position) -> Option<usize> {
        self.lines.offset(&self.source.text, position)
    }

    /// The place of the point with this index.
    pub fn place(&mut self, point: usize, builder: &mut Builder) -> Option<PlaceId> {
        let (_, first) = self.rows(builder);
        (point < self.points().len()).then(|| PlaceId::new(first + point))
    }

    pub fn spot(&mut self, offset: usize, builder: &mut Builder) -> Option<Spot> {
        use PlaceKind::*;
        let (points, offset) = (self.points(), offset as u32);
        let started = self.by_start.partition_point(|&index| points[index].span.start <= offset);
        let around = self.by_start[..started].iter().rev().copied();
        let mut around = around.filter(|&index| offset < points[index].span.end);
        let mut inside = Vec::new();
        let function = around.find(|&index| {
            inside.push(index);
            // Code that has just made a function stands at its start.
            let is_being_made =
                points[index].kind == Function && points[index].span.start == offset;
            is_function(points[index].kind) && !is_being_made
        });
        let innermost = |kinds: &[PlaceKind]| {
            inside.iter().copied().find(|&index| kinds.contains(&points[index].kind))
        };
        // V8 points at the method's name or, if that is a keyword, just after it.
        let is_at_name = |&index: &usize| {
            let passed = self.source.text.get(points[index].span.start as usize..offset as usize);
            matches!(passed, Some("" | "catch" | "finally"))
        };
        let call = innermost(&[Call]).filter(is_at_name);
        let call_start = call.map(|index| points[index].span.start);
        let statement = innermost(&[Statement, Return, Debugger]);
        // V8 may give the start of the statement, where nothing is called before the `await`.
        let awaiting = innermost(&[Await, ForAwait]).or_else(|| {
            let end = points[statement?].span.end;
            let later = self.by_start[started..].iter().copied();
            let mut own = later
                .take_while(|&it| points[it].span.start < end && !is_function(points[it].kind));
            own.find(|&index| points[index].kind == Await)
        });

        let at = match call.or(statement) {
            Some(point) => self.place(point, builder)?,
            None => {
                let (file, _) = self.rows(builder);
                builder.line(file, self.lines.number_at(offset), Statement, None)?
            }
        };
        Some(Spot {
            function: self.place(function.unwrap_or(0), builder)?,
            at,
            awaiting: awaiting.and_then(|point| self.place(point, builder)),
            call: call_start.and_then(|start| self.call_at(start, builder)),
        })
    }

    fn call_at(&mut self, offset: u32, builder: &mut Builder) -> Option<Call> {
        let sites = &self.program.as_ref()?.sites;
        let site = sites[sites.partition_point(|site| site.span.start < offset)..].first()?;
        let &Site { kind, span, callback, delay_ms, .. } = site;
        if span.start != offset {
            return None;
        }
        let handlers = callback.and_then(|callback| self.handlers(span, callback));
        let callback = callback.and_then(|span| self.function_at(span));
        let callback = callback.and_then(|point| self.place(point, builder));
        Some(Call { kind, callback, handlers, delay_ms })
    }

    /// Goes by what stands around the first argument that may be a function.
    fn handlers(&self, call: Span, callback: Span) -> Option<[bool; 2]> {
        let text = &self.source.text;
        let before = text.get(call.start as usize..callback.start as usize)?;
        let after = text.get(callback.end as usize..call.end as usize)?;
        let before: String = before.split_whitespace().collect();
        match (before.as_str(), after.trim_start_matches([',', ' ', '\t', '\r', '\n'])) {
            ("then(", ")") => Some([true, false]),
            ("then(null," | "then(undefined,", _) => Some([false, true]),
            ("then(", rest) if !rest.starts_with('/') => Some([true, true]),
            _ => None,
        }
    }

    fn function_at(&self, span: Span) -> Option<usize> {
        let points = self.points();
        let first = self.by_start.partition_point(|&index| points[index].span.start < span.start);
        let later = self.by_start[first..].iter().copied();
        let mut here = later.take_while(|&index| points[index].span.start == span.start);
        here.find(|&index| points[index].span == span && is_function(points[index].kind))
    }

    fn points(&self) -> &[Point] {
        self.program.as_ref().map_or(&[], |program| &program.points)
    }

    fn rows(&mut self, builder: &mut Builder) -> (FileId, usize) {
        if let Some(rows) = self.rows {
            return rows;
        }
        let file = FileId::push(&mut builder.files, self.source.clone());
        let first = builder.places.len();
        for &Point { span, kind, ref name, .. } in self.points() {
            // A damaged log may pair a text with another's points.
            let span =
                if self.source.text.get(span.range()).is_some() { span } else { Span::default() };
            let name = name.as_deref().map(|name| builder.name(name));
            builder.places.push(Place { file, span, kind, name });
        }
        *self.rows.insert((file, first))
    }
}

fn is_function(kind: PlaceKind) -> bool {
    use PlaceKind::*;
    matches!(kind, TopLevel | Function | AsyncFunction | Generator | AsyncGenerator)
}

/// Where each line of a text starts, as V8 counts them.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        let breaks = text.match_indices(['\n', '\r', '\u{2028}', '\u{2029}']);
        let breaks = breaks.filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Self([0].into_iter().chain(breaks.map(|(at, mark)| at + mark.len())).collect())
    }

    pub fn offset(&self, text: &str, Position { line, column }: Position) -> Option<usize> {
        let start = *self.0.get(line as usize)?;
        let mut units = 0;
        let mut characters = text[start..].char_indices();
        let found = characters.find(|&(_, character)| {
            units += character.len_utf16();
            units > column as usize
        });
        Some(start + found?.0)
    }

    fn number_at(&self, offset: u32) -> u32 {
        self.0.partition_point(|&start| start <= offset as usize) as u32
    }
}
