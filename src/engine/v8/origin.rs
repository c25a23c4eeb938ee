//! The way back from what the engine compiled to what the user wrote.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use rquickjs::{IntoJs, Result, Value};

use super::Replaced;
use crate::engine::inspect::to_string;
use crate::engine::script::head;
use crate::engine::v8::spot::Spot;
use crate::instrument::{self, Goal, Probed};
use crate::syntax::{Mapping, Program};

/// One compiled script or module.
pub struct Origin {
    /// The path or address that stack traces show.
    file: String,
    /// For generated code, the way back, and what to show for each of its sources.
    sources: Option<(Arc<Mapping>, Vec<String>)>,
    pub(super) goal: Goal,
    code: Arc<str>,
    range: Range<usize>,
    /// A package is parsed in full only if something fails in it.
    program: OnceCell<Program>,
    probed: Option<Probed>,
    first_place: Option<u32>,
    /// Where each line of the probed text starts; without one, each line of the file.
    lines: OnceCell<Vec<usize>>,
}

impl Origin {
    /// For `range` of `code`, compiled as it is and on its own lines.
    pub fn new(file: &str, goal: Goal, code: &Arc<str>, range: Range<usize>) -> Self {
        let (program, probed, first_place, lines) = Default::default();
        Self {
            file: file.to_owned(),
            sources: None,
            goal,
            code: Arc::clone(code),
            range,
            program,
            probed,
            first_place,
            lines,
        }
    }

    pub fn map(&mut self, mapping: &Arc<Mapping>, files: Vec<String>) {
        self.sources = Some((Arc::clone(mapping), files));
    }

    /// Says that it was compiled as `probed` instead, from line 1.
    pub fn probe(&mut self, program: Program, probed: Probed, first_place: u32) {
        self.probed = Some(probed);
        if !program.is_outline() {
            (self.program, self.first_place) = (program.into(), Some(first_place));
        }
    }

    /// The source at a line and byte column of the engine's, both from 1.
    pub(super) fn spot(&self, line: usize, column: usize) -> Spot<'_> {
        let text = self.probed.as_ref().map_or(&*self.code, |probed| &probed.text);
        let lines = self.lines.get_or_init(|| line_starts(text).collect());
        let start = lines.get(line.saturating_sub(1)).copied().unwrap_or(text.len());
        let head = if line == 1 { head(self.goal).len() } else { 0 };
        let offset = start + column.saturating_sub(1 + head);
        let offset = self.probed.as_ref().map_or(offset, |probed| probed.original(offset));
        Spot::new(
            &self.program().syntax,
            self.first_place,
            offset.clamp(self.range.start, self.range.end),
        )
    }

    /// The user's file, line and column, in UTF-16 units, for an offset in the code.
    pub(super) fn position(&self, offset: usize) -> (String, u32, usize) {
        let mapped = self.sources.as_ref().and_then(|(mapping, files)| {
            let (source, line, on_line) = mapping.position(offset)?;
            Some((&files[source], line, on_line))
        });
        let (file, line, on_line) = mapped.unwrap_or_else(|| {
            let before = &self.code[..self.code.floor_char_boundary(offset)];
            (
                &self.file,
                self.program().line_of(offset),
                before.rsplit('\n').next().unwrap_or_default(),
            )
        });
        (file.clone(), line, on_line.encode_utf16().count() + 1)
    }

    /// Whether the code at an offset is the compiler's own, in a file that the user never sees.
    pub(super) fn is_synthetic(&self, offset: usize) -> bool {
        let is_own_source = |files: &[String]| files.contains(&self.file);
        self.sources.as_ref().is_some_and(|(mapping, files)| {
            is_own_source(files) && mapping.position(offset).is_none()
        })
    }

    /// The number that probes give the statement around an offset in the user's text.
    pub(super) fn statement(&self, offset: usize) -> Option<u32> {
        Some(self.first_place? + self.program().statement_at(offset)?)
    }

    /// Where the place starts that probes give this number, if it is in this code.
    pub(super) fn place(&self, number: u32) -> Option<Spot<'_>> {
        let index = number.checked_sub(self.first_place?)?;
        Some(Spot::new(
            &self.program().syntax,
            self.first_place,
            self.program().points.get(index as usize)?.span.start as usize,
        ))
    }

    fn program(&self) -> &Program {
        self.program.get_or_init(|| Program::parse(&self.code, self.range.clone()))
    }

    fn unprobed(&self, text: &str) -> Option<&str> {
        let probed = self.probed.as_ref()?;
        let start = probed.text.find(text)?;
        self.code.get(probed.original(start)..probed.original(start + text.len()))
    }
}

/// Where each line starts, as the engine counts lines.
pub(super) fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|(at, _)| at + 1))
}

/// `Function.prototype.toString`.
pub(super) fn function_text(call: Replaced) -> Result<Value> {
    let text = to_string(&call.forward()?)?;
    let Some(function) = call.this.as_object().filter(|it| !it.is_proxy()) else {
        return native("").into_js(&call.ctx);
    };
    if let Some(head) = text.strip_suffix("() {\n    [native code]\n}") {
        let name = head.trim_start_matches("function ");
        return native(if name.starts_with("bound ") { "" } else { name }).into_js(&call.ctx);
    }
    let file = function.get::<_, Value>("fileName")?;
    let origin = file.as_string().and_then(|file| call.state.origin(&file.to_string().ok()?));
    let is_ours = || to_string(&file).is_ok_and(|file| !file.starts_with('<'));
    match origin {
        Some(origin) => origin.unprobed(&text).unwrap_or(&text).into_js(&call.ctx),
        // Pages test for `[native code]` to learn whether the browser has a feature.
        None if text.contains(instrument::PREFIX)
            || call.state.runtime.is_browser() && is_ours() =>
        {
            native(&crate::engine::function_name(&call.this)).into_js(&call.ctx)
        }
        None => text.into_js(&call.ctx),
    }
}

fn native(name: &str) -> String {
    format!("function {name}() {{ [native code] }}")
}
