//! A source file, ready to show any of its lines at once.

use std::ops::Range;
use std::sync::Arc;

use ratatui::style::Style;
use ratatui::text::Span;

use super::role::Role;
use super::text::Excerpt;
use super::theme::Theme;
use crate::ir::{self, SiteKind, Token};
use crate::snippet::Language;

pub struct Listing {
    pub text: Arc<str>,
    /// The width in columns that nearly all lines of code stay within.
    pub width: usize,
    line_starts: Vec<usize>,
    tokens: Vec<(Range<usize>, Token)>,
    /// The lines that schedule something, in order.
    sites: Vec<(u32, SiteKind)>,
}

impl Listing {
    /// Without colours, which take a parse.
    pub fn plain(text: Arc<str>) -> Self {
        let ends = text.match_indices('\n').map(|(at, _)| at + 1).filter(|&at| at < text.len());
        let line_starts = std::iter::once(0).chain(ends).collect();
        let code = text.lines().take(200).filter(|line| !line.trim_start().starts_with("//"));
        let width = code.map(str::len).max().unwrap_or(0);
        Self { text, width, line_starts, tokens: Vec::new(), sites: Vec::new() }
    }

    pub fn coloured(text: Arc<str>, language: Language) -> Self {
        let sites = ir::sites(&text, language);
        let mut sites: Vec<_> = sites.iter().map(|site| (site.span.line, site.kind)).collect();
        sites.sort_by_key(|&(line, _)| line);
        Self { tokens: ir::highlight(&text, language), sites, ..Self::plain(text) }
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The bytes of a line (from 1), without its line end.
    pub fn line(&self, line: u32) -> Range<usize> {
        let start_of = |index: usize| *self.line_starts.get(index).unwrap_or(&self.text.len());
        let start = start_of((line as usize).saturating_sub(1));
        start
            ..start + self.text[start..start_of(line as usize)].trim_end_matches(['\n', '\r']).len()
    }

    /// The line (from 1) that holds a byte.
    pub fn line_of(&self, byte: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= byte) as u32
    }

    /// What the first scheduling call on a line schedules.
    pub fn site(&self, line: u32) -> Option<SiteKind> {
        let found = self.sites.get(self.sites.partition_point(|site| site.0 < line))?;
        (found.0 == line).then_some(found.1)
    }

    /// Fills an excerpt with some bytes in their colours, but for the `marked` ones.
    pub fn paint(
        &self,
        bytes: Range<usize>,
        marked: Option<(Range<usize>, Style)>,
        theme: &Theme,
        mut excerpt: Excerpt,
    ) -> Vec<Span<'static>> {
        let (marked, mark) = marked.unwrap_or_default();
        let mut at = bytes.start;
        while at < bytes.end && !excerpt.is_full() {
            let token = self.tokens.get(self.tokens.partition_point(|token| token.0.end <= at));
            let (end, style) = match token {
                _ if marked.contains(&at) => (marked.end, mark),
                Some((range, token)) if range.start <= at => (range.end, theme[Role::from(*token)]),
                Some((range, _)) => (range.start, Style::new()),
                None => (bytes.end, Style::new()),
            };
            let end = if at < marked.start { end.min(marked.start) } else { end }.min(bytes.end);
            excerpt.push(self.text.get(at..end).unwrap_or_default(), style);
            at = end;
        }
        excerpt.into_spans()
    }
}
